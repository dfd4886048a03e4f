package catalog

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"sameshelf/data/match"
)

func qualifying(c *Catalog, attribute, value string) []string {
	return c.IDs(c.Qualifying(match.Requirements{attribute: {AnyOf: []string{value}}}))
}

func TestValuesThatTellVariantsApartAreNeverTheSame(t *testing.T) {
	lookAlikes := strings.Split("8,8W,8M,8 cm,08,8.0,1.1,1.10,N,F,Y,T,X,1,0,yes,no,A-B,A B,a+,a,6-5,6.5,6/5,32G,32,café,cafe", ",")
	rapid.Check(t, func(t *rapid.T) {
		attribute := rapid.SampledFrom([]string{"size", "width", "model"}).Draw(t, "attribute")
		values := rapid.SliceOfNDistinct(rapid.SampledFrom(lookAlikes), 2, 6, rapid.ID).Draw(t, "values")
		export := "variant_id,product_id,price," + attribute + "\n"
		for i, value := range values {
			export += fmt.Sprintf("V%d,P,1,%s\n", i, value)
		}
		c := load(t, export)
		for i, value := range values {
			want := []string{fmt.Sprint("V", i)}
			if got := qualifying(c, attribute, value); !slices.Equal(got, want) {
				t.Fatalf("%s is met by %v in\n%s", value, got, export)
			}
			if got := c.IDs(c.Resolve("P [" + value + "]")); !slices.Equal(got, want) {
				t.Fatalf("%s names %v in\n%s", value, got, export)
			}
		}
	})
}

func TestAValueIsReadByWhatItsColumnHolds(t *testing.T) {
	for _, c := range []struct{ attribute, cells, wanted, want string }{
		{"size", "8W,9W", "8", ""}, {"size", "8,9", "8W", ""}, {"size", "8,8W", "8.0", "8"}, {"shoe", "7,8W", "8", ""}, {"screen_size", "14,16", "14 inches", "14"},
		{"power", "8W,12W", "8", "8W"}, {"power", "8W,12W", "8 watts", "8W"}, {"capacity", "20,30", "20L", "20"}, {"capacity_liters", "20,30L", "20 l", "20"},
		{"width", "F,M", "N", ""}, {"width", "N,F", "no", ""}, {"waterproof", "Y,N", "false", "N"}, {"seats", "1,2", "yes", ""},
		{"size", "size-6,size-6-5", "Size 6.5", "size-6-5"}, {"color", "azul-marino,rose-gold", "Rosé Gold", "rose-gold"}, {"grade", "a,b", "A+", ""},
	} {
		export := "variant_id,price," + c.attribute + "\n"
		for cell := range strings.SplitSeq(c.cells, ",") {
			export += cell + ",1," + cell + "\n"
		}
		if got := strings.Join(qualifying(load(t, export), c.attribute, c.wanted), ","); got != c.want {
			t.Errorf("among %s, the %s %s is %q, want %q", c.cells, c.attribute, c.wanted, got, c.want)
		}
	}
}

func TestLinkedOptionsJoinTheirLabels(t *testing.T) {
	const export = "Handle,Option1 Name,Option1 Value,Option1 Linked To,Variant Price\nring,Color,rose-gold,product.metafields.shopify.color-pattern,5\nring,,navy,,6\n"
	const feed = `[{"handle": "ring", "options": [{"name": "Color"}], "variants": [{"id": 1, "option1": "Rosé/Gold", "price": 5}, {"id": 2, "option1": "藏青", "price": 6}]}]`
	for _, files := range [][]string{{export, feed}, {feed, export}} {
		if got := shows(Market{}, "variant_id color", files...); got != "1 Rosé/Gold; 2 藏青" {
			t.Errorf("joined, they are %s", got)
		}
	}
	if got := qualifying(load(t, export, feed), "color", "navy"); !slices.Equal(got, []string{"2"}) {
		t.Errorf("a need written with the handle is met by %v", got)
	}
}

func TestShopifysAndGooglesCorners(t *testing.T) {
	for export, want := range map[string]string{
		"Handle,Custom Product Type,Variant Price\nCesta-360º,Beef,1":                       "/products/cesta-360º Beef",
		"id\tlink\tprice\tgoogle_product_category\nA\t/a\t1 USD\t2271":                      "/a ",
		"id\tlink\tprice\tgoogle_product_category\nA\t/a\t1 USD\t2271 - Clothing > Dresses": "/a Dresses",
	} {
		if got := shows(Market{}, "url category", export); got != want {
			t.Errorf("%s\ngave %q, want %q", export, got, want)
		}
	}
}
