package catalog

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"sameshelf/data/contract"
	"sameshelf/data/match"
)

const fixtures = "../../cmd/sameshelf/testdata/catalogs"

func fixture(t testing.TB, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(fixtures, name))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// parse joins exports that are in memory.
func parse(exports ...string) (*Catalog, error) { return parseIn(Market{}, exports...) }

func parseIn(market Market, exports ...string) (*Catalog, error) {
	sources := slices.Repeat([]Source{{File: "http://store.test/export.txt"}}, len(exports))
	c, _, err := Load(sources, market, func(string) (data []byte, err error) {
		data, exports = []byte(exports[0]), exports[1:]
		return data, nil
	})
	return c, err
}

func load(t interface{ Fatal(...any) }, exports ...string) *Catalog {
	c, err := parse(exports...)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestResolve(t *testing.T) {
	const small, large, red = "40700000000001", "40700000000002", "40700000000003"
	for c, references := range map[*Catalog]map[string]string{
		load(t, fixture(t, "shopify.csv"), fixture(t, "products.json")): {
			"gid://shopify/ProductVariant/" + large: large, "ｔｏｔｅ-rl": red, "gid://shopify/Product/8100000000001": small + " " + large + " " + red,
			"https://shop.example/zh-cn/collections/new/products/tote?utm_source=x&variant=" + small: small,
			"/products/tote?variant=99": "", "/products/cap": "40700000000004", "tote [Black | Large]": large, "/products/tote [Black Large]": large, "tote (size: Large)": large + " " + red,
			"tote [Green]": "", "SCARF": "", "Canvas tote": "40700000000001 40700000000002 40700000000003",
		},
		load(t, fixture(t, "woocommerce.csv")): {
			"/product/tee/?attribute_pa_color=blue": "13", "/product/gift-card/": "14", "/?p=11&variation_id=12": "12", "11": "12 13", "TEE [Blue]": "13", "SKU: TEE-R": "12", "Gift card: TEE-R": "",
			"/product/hat/": "",
		},
		load(t, "variant_id,product_id,url,price,size\naB,P,/p/台灯,1,\"W32, L34\"\nAb,P,/p/台灯,1,W30\n"): {
			"Ab": "Ab", "ab": "aB Ab", "/zh/p/%E5%8F%B0%E7%81%AF/": "aB Ab", "P [W32, L34]": "aB", "/de/artikel/台灯 [W30]": "Ab",
		},
	} {
		for reference, want := range references {
			if got := strings.Join(c.IDs(c.Resolve(reference)), " "); got != want {
				t.Errorf("Resolve(%q) = %q, want %q", reference, got, want)
			}
		}
	}
}

func TestUpdatedFromAnotherFormat(t *testing.T) {
	frozen, live := load(t, fixture(t, "shopify.csv")), fixture(t, "products.json")
	onlySmall := `[{"handle": "tote", "options": [{"name": "Color"}, {"name": "Size"}], "variants": [{"id": 1, "option1": "Black", "option2": "Small", "price": 20}]}]`
	for _, c := range [][2]string{
		{live, "[]"},
		{strings.ReplaceAll(live, "Black", "BLACK"), "[]"},
		{strings.Replace(live, "20.00", "21.00", 1), "[tote/Black/Small price: 20.00 → 21.00]"},
		{strings.Replace(live, "false", "true", 1), "[tote/Black/Large in_stock: false → true]"},
		{strings.Replace(live, `"Small"`, `"Tiny"`, 1), "[40700000000001 is new tote/Black/Small is gone]"},
		{onlySmall, "[CAP is gone TOTE-RL is gone]"},
	} {
		if got := fmt.Sprint(Diff(frozen, frozen.Updated(load(t, c[0])))); got != c[1] {
			t.Errorf("got %s, want %s", got, c[1])
		}
	}
}

func TestQualifyingAgreesWithCheckingEveryVariant(t *testing.T) {
	color := rapid.SampledFrom([]string{"red", "Blue", "ｂｌｕｅ", "14", "14.0 in", "14英寸", "14 cm", "1", "1.00", "yes", "有", "0"})
	rapid.Check(t, func(t *rapid.T) {
		text := "variant_id,price,color,in_stock\n"
		for i := range rapid.IntRange(1, 12).Draw(t, "variants") {
			text += fmt.Sprintf("V%d,%d,%s,%s\n", i, rapid.IntRange(1, 9).Draw(t, "price"), color.Draw(t, "color"), rapid.SampledFrom([]string{"yes", "no", ""}).Draw(t, "stock"))
		}
		c := load(t, text)
		requires := match.Requirements{"color": {AnyOf: rapid.SliceOfN(color, 1, 3).Draw(t, "wanted")}, Price: {Max: fmt.Sprint(rapid.IntRange(0, 9).Draw(t, "budget"))}}
		want := slices.DeleteFunc(c.All(), func(v Variant) bool {
			return c.Get(v, InStock) == "false" || !c.Kind("color").Meets(requires["color"], c.Get(v, "color")) || !c.Kind(Price).Meets(requires[Price], c.Get(v, Price))
		})
		if got := c.Qualifying(requires); !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v in\n%s", got, want, text)
		}
	})
}

func FuzzLoad(f *testing.F) {
	for _, name := range []string{"native.csv", "shopify.csv", "shopify-new.csv", "products.json", "bigcommerce.csv", "bigcommerce-legacy.csv", "woocommerce.csv", "magento.csv", "wix.csv", "wix-new.csv", "squarespace.csv", "google.tsv", "google-atom.xml"} {
		f.Add(fixture(f, name), fixture(f, "shopify-translations.csv"), "/products/tote?size=Large [Red]")
		f.Add(fixture(f, name), "attribute,text,text@zh\ncolor,Red,红\n", "gid://shopify/Product/7")
	}
	f.Fuzz(func(t *testing.T, export, second, reference string) {
		c, err := parse(export, second)
		if err != nil {
			return
		}
		for _, v := range c.All() {
			if _, priced := match.Number(c.Get(v, Price)); !priced && len(c.Get(v, Price)) < 60 {
				t.Fatalf("%s has the price %q", c.ID(v), c.Get(v, Price))
			}
			if found := c.Resolve(c.ID(v)); !slices.Equal(found, []Variant{v}) {
				t.Fatalf("%q resolves to %v, not %d", c.ID(v), found, v)
			}
		}
		if found := c.Resolve(reference); !slices.IsSorted(found) {
			t.Fatalf("%q resolves out of order: %v", reference, found)
		}
		if changes := Diff(c, c.Updated(c)); changes != nil {
			t.Fatalf("a catalog differs from itself: %v", changes)
		}
	})
}

func TestAProductMayBeNamedInALinksQuery(t *testing.T) {
	c, err := parseIn(Market{}, "variant_id,product_id,name,price\n7,3,Pear,5\nB,7,Lime,6\nC,8,Lime,7")
	if err != nil {
		t.Fatal(err)
	}
	for address, want := range map[string]string{
		"/info.php?products_id=7&sort=1": "B", "/info.php?goods_id=3": "7", "/?s=goods/index/id/8.html": "C", "/info.php?variant=7&id=8": "7", "/info.php?page=7": "",
	} {
		if got := strings.Join(c.IDs(c.Resolve(address)), " "); got != want {
			t.Errorf("%s names %q, want %q", address, got, want)
		}
	}
	shown := map[string]contract.Item{Place("/info.php?code=x1"): {Name: "Pear"}}
	if own, other := c.ResolveShown("/info.php?code=x1", shown), c.ResolveShown("/info.php?code=x2", shown); len(own) != 1 || len(other) != 0 {
		t.Errorf("the link that was shown names %v, and another %v", own, other)
	}
}
