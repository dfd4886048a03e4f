package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
)

// serveStoreAPI follows WooCommerce's Store API, with one variable product among a page and more of simple ones.
func serveStoreAPI(t *testing.T, bluePrice *atomic.Int32, listsVariations bool) string {
	t.Helper()
	product := func(id int, kind, name string, cents int32) object {
		return object{
			"id": id, "type": kind, "name": name, "sku": "TEE", "permalink": fmt.Sprintf("https://shop.test/product/edited-%d/", id), "is_in_stock": id != 13,
			"prices": object{"price": fmt.Sprint(cents), "currency_code": "EUR", "currency_minor_unit": 2},
		}
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		tee := product(11, "variable", "Kid&#8217;s tee", 1550)
		tee["attributes"] = []object{{"name": "Color", "terms": []object{{"name": "Red", "slug": "rot"}, {"name": "Blue", "slug": "blau"}}}}
		tee["variations"] = []object{{"id": 12, "attributes": []object{{"name": "Color", "value": "rot"}}}, {"id": 13, "attributes": []object{{"name": "Color", "value": "blau"}}}}
		variations := map[string]object{"/12": product(12, "variation", "", 1550), "/13": product(13, "variation", "", bluePrice.Load())}
		list := []object{}
		switch rest, isAPI := strings.CutPrefix(r.URL.Path, "/wp-json/wc/store/v1/products"); {
		case !isAPI:
			http.NotFound(w, r)
			return
		case rest != "":
			replyJSON(w, variations[rest])
			return
		case r.FormValue("type") == "variation":
			if listsVariations {
				list = append(list, variations["/12"], variations["/13"])
			}
		case r.FormValue("page") == "1":
			for id := range 100 {
				list = append(list, product(100+id, "external", "Elsewhere", 100))
			}
		default:
			list = append(list, tee)
		}
		replyJSON(w, list)
	}))
	t.Cleanup(server.Close)
	return server.URL
}

func TestCatalogReadsALiveWooCommerceStore(t *testing.T) {
	var price atomic.Int32
	price.Store(1800)
	for _, listsVariations := range []bool{true, false} {
		catalogShows(t, []string{serveStoreAPI(t, &price, listsVariations), "--tax-rate", "0.2"}, "variant_id product_sku sku name color price currency in_stock url",
			"12 TEE - Kid’s tee Red 15.50 EUR true https://shop.test/product/edited-12/", "13 TEE - Kid’s tee Blue 18.00 EUR false https://shop.test/product/edited-13/")
	}
}

func TestALiveWooCommerceStoreShowsDrift(t *testing.T) {
	t.Parallel()
	var price atomic.Int32
	price.Store(2100)
	address := serveStoreAPI(t, &price, true)
	dir := t.TempDir()
	write(t, filepath.Join(dir, "export.csv"), "ID,Type,Name,In stock?,Regular price,Parent\n11,variable,Kid's tee,1,,\n12,variation,,1,15.50,id:11\n13,variation,,0,18,id:11\n")
	write(t, filepath.Join(dir, "cases.yaml"), "- {id: tee, request: {en: a tee}, terms: {en: [tee]}, requires: {price: 15.5}}\n")
	study := write(t, filepath.Join(dir, "study.yaml"), fmt.Sprintf("catalog: export.csv\ncases: cases.yaml\nlanguages: {en: {url: %q}}\nstore: {platform: woocommerce, live_catalog: %[1]q}\n", address))
	says(t, sameshelf(t, 2, "collect", study, "--out", filepath.Join(dir, "run")).stderr, "(13 price: 18.00 → 21.00)")
}

func TestASaleThatHasEndedHoldsNoStore(t *testing.T) {
	t.Parallel()
	r := mugRig(t, mugShop(""), "routes: [tool]", "mug")
	write(t, r.file("catalog.csv"), "variant_id,name,price,color,sale_price,sale_ends\nMUG-R,Mug,9,red,5,2020-01-31\nMUG-B,Mug,12,blue,9,2100-01-01\n")
	r.collect(t, 0)
	if result, _ := summary(t, r.run); result.Latest().Conditions[0].Unsupported.N != 0 || result.Latest().Conditions[0].Coverage.N != 1 {
		t.Errorf("a sale that has ended was held against the store: %+v", result.Latest().Conditions[0])
	}
}

func TestMinorUnitsAreTheBrowsers(t *testing.T) {
	t.Parallel()
	for _, currency := range []string{"HUF", "UZS", "KWD"} {
		r := mugRig(t, mugShop(`<script>const currency = "`+currency+`";
			const digits = new Intl.NumberFormat("en", {style: "currency", currency}).resolvedOptions().maximumFractionDigits;
			window.act = () => ({products: [{name: "Mug", variants: [{id: "gid://shopify/ProductVariant/1", sku: "MUG-R", color: "red", price: {amount: 9 * 10 ** digits, currency}}]}]})</script>`), "routes: [tool]", "mug")
		write(t, r.file("catalog.csv"), strings.ReplaceAll(read(t, r.file("catalog.csv")), "USD", currency))
		edit(t, r.file("cases.yaml"), "{color: red}", "{color: red, price: 9}")
		r.collect(t, 0)
		if s := sessionsOf(t, r.run)["mug/en/tool/1"]; len(s.Shortlist) != 1 {
			t.Errorf("9 %s was not read: %+v", currency, s.steps[0].Shown)
		}
	}
}

func TestACategoryWithAProductsAddressIsASearch(t *testing.T) {
	t.Parallel()
	shop := http.NewServeMux()
	shop.Handle("/", mugShop(`<a href="/item/kitchen">Kitchen</a>`))
	shop.HandleFunc("/item/kitchen", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `<!doctype html><h1>Kitchen</h1><button>Sort</button><ul><li><a href="/item/mug">Mug</a> $9.00<li><a href="/item/jug">Jug</a> $12.00</ul>`)
	})
	r := mugRig(t, shop, "routes: [page]\n"+scripted(t, func(scene) []move { return []move{{"click", object{"ref": 2}}, finishWith("Mug [red]")} }), "mug")
	r.collect(t, 0)
	if s := sessionsOf(t, r.run)["mug/en/page/1"]; *s.Searches != 1 || *s.Details != 0 || len(s.Candidates) != 2 {
		t.Errorf("%d searches and %d details, with the candidates %v", *s.Searches, *s.Details, s.Candidates)
	}
}

func TestBroadLabelsAreFrozenAndScored(t *testing.T) {
	t.Parallel()
	r := mugRig(t, http.NotFoundHandler(), "routes: [tool]", "mug", "cup")
	export := "variant_id,price,color\n"
	for i := range 1000 {
		export += fmt.Sprintf("V%d,9,%s\n", i, []string{"red", "blue"}[i%2])
	}
	write(t, r.file("catalog.csv"), export)
	write(t, r.file("cases.yaml"), strings.ReplaceAll(read(t, r.file("cases.yaml")), ", qualifying: [MUG-R]", ""))
	sheet := write(t, r.file("log.csv"), "need,language,route,repeat,status,shortlist\nmug,en,tool,1,completed,V998\ncup,en,tool,1,completed,V999\n")
	sameshelf(t, 0, "import", sheet, "--study", r.study, "--out", r.run)
	if result, _ := summary(t, r.run); result.Latest().Conditions[0].Coverage.N != 1 || result.Latest().Conditions[0].FalseFit.N != 1 {
		t.Errorf("scored as %+v", result.Latest().Conditions[0])
	}
}
