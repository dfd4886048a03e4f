package main

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"sameshelf/data/study"
)

var (
	joinedProducts = strings.Fields("Alvo Brin Cudo Dask Elmu Forn")
	joinedOptions  = [][2]string{{"Ruvi", "8 du"}, {"Ruvi", "16 du"}, {"Blanu", "8 du"}, {"Blanu", "16 du"}}
)

func joinedPrice(product, variant int) int { return 100 + 20*product + 3*variant }

const joinedTools = `<script>for (const [name, key] of [["search_products", "term"], ["get_product", "slug"]]) document.modelContext.registerTool({
	name, description: name, inputSchema: {type: "object", properties: {[key]: {type: "string"}}},
	execute: async (input) => (await fetch("/api?" + new URLSearchParams(input))).json()})</script>`

// serveJoined is a shop with one list of whole variants on each page. Its search tool gives a range
// of prices, and in its detail tool each value of a variant points to its option.
func serveJoined(w http.ResponseWriter, r *http.Request) {
	page, answer := `<!doctype html><html lang=en><form action=/search><input type=search name=term></form>`+joinedTools, []object{}
	for i, product := range joinedProducts {
		var entries string
		var variants []object
		for n, o := range joinedOptions {
			entries += fmt.Sprintf(`<option value=%d>%s %s %s`, joinedPrice(i, n), product, o[0], o[1])
			variants = append(variants, object{"sku": fmt.Sprint(product, n), "gross": joinedPrice(i, n), "options": []object{
				{"name": o[0], "group": object{"name": "color"}}, {"name": o[1], "group": object{"name": "load"}},
			}})
		}
		switch product {
		case r.FormValue("term"):
			page += fmt.Sprintf(`<ul><li><a href=/p/%[1]s>%[1]s</a> from $%[2]d</ul>`, product, joinedPrice(i, 0))
			answer = append(answer, object{"slug": product, "name": product, "gross": object{"max": joinedPrice(i, 3), "min": joinedPrice(i, 0)}})
		case r.FormValue("slug"):
			answer = append(answer, object{"slug": product, "name": product, "variants": variants})
		case strings.TrimPrefix(r.URL.Path, "/p/"):
			page += fmt.Sprintf(`<h1>%s</h1><select onchange="cost.textContent = '$' + value">%s</select><p id=cost>$%d</p><button>Add to cart</button>`, product, entries, joinedPrice(i, 0))
		}
	}
	if r.URL.Path == "/api" {
		replyJSON(w, object{"products": answer})
		return
	}
	fmt.Fprint(w, page)
}

func TestShopThatJoinsItsOptions(t *testing.T) {
	r := serveRig(t, http.HandlerFunc(serveJoined))
	export := "sku,handle,product_id,name,price,currency,color,load\n"
	for i, product := range joinedProducts {
		for n, o := range joinedOptions {
			export += fmt.Sprintf("%[1]s%[2]d,%[1]s,%[1]s,%[1]s,%[3]d,USD,%[4]s,%[5]s\n", product, n, joinedPrice(i, n), o[0], o[1])
		}
	}
	r.study, _ = shopInit(t, r.URL, "--catalog", shopExport(t, export))
	says(t, read(t, study.ProfileFile(r.study)), "gross.min")
	says(t, read(t, r.file("cases.yaml")), `"load":`)
	shopFindsAll(t, r.study, 2)
}
