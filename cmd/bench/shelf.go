//go:build linux

package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
)

// stockedPage registers a search and a detail tool, which ask the server.
const stockedPage = `<!doctype html><html lang="en"><h1>Wares</h1><script>
for (const [name, key] of [["search_products", "query"], ["get_product", "id"]])
  document.modelContext.registerTool({name, description: name, inputSchema: {type: "object", properties: {[key]: {type: "string"}}},
    execute: (input) => fetch("/api?q=" + encodeURIComponent(input[key])).then((r) => r.json())});
</script>`

var sizes = []string{"small", "medium", "large", "huge"}

// stocked is a shop with a product for any number, in each size. Every hundredth has a wrong price.
func stocked(w http.ResponseWriter, r *http.Request) {
	var n int
	if r.URL.Path != "/api" {
		fmt.Fprint(w, stockedPage)
		return
	} else if _, err := fmt.Sscanf(strings.ToLower(strings.ReplaceAll(r.FormValue("q"), "-", " ")), "ware %d", &n); err != nil {
		fmt.Fprint(w, `{"products":[]}`)
		return
	}
	var variants []string
	for i, size := range sizes {
		if n%100 == 0 && i == 0 {
			i = 50
		}
		variants = append(variants, fmt.Sprintf(`{"sku":"W%d-%s","size":%[2]q,"price":"%d.25","in_stock":true}`, n, size, 10+i))
	}
	fmt.Fprintf(w, `{"products":[{"id":"ware-%d","name":"Ware %[1]d","variants":[%s]}]}`, n, strings.Join(variants, ",")) //nolint:gosec // our own text
}

// shelf times a check of every product through the tools, beside sessions on the same shop.
func (b *bench) shelf() {
	const needs = 96
	server := httptest.NewServer(http.HandlerFunc(stocked))
	defer server.Close()
	save := func(name, text string) { check(os.WriteFile(b.path("work", name), []byte(text), 0o644)) }
	save("study.yaml", fmt.Sprintf("catalog: catalog.csv\ncases: cases.yaml\nlanguages: {en: {url: %q, locale: en-US}}\nroutes: [tool]\nrepeats: 1\n"+
		"store: {tools: {search: search_products, detail: get_product}}\n", server.URL))
	var cases strings.Builder
	for n := 1; n <= needs; n++ {
		fmt.Fprintf(&cases, "- {id: n%d, request: {en: Ware %[1]d}, terms: {en: [Ware %[1]d]}, requires: {name: Ware %[1]d, size: large}}\n", n)
	}
	save("cases.yaml", cases.String())
	study, perSession := b.path("work", "study.yaml"), 0.0
	for _, products := range []int{2500, 25_000} {
		var export strings.Builder
		export.WriteString("variant_id,product_id,name,price,currency,in_stock,size\n")
		for n := 1; n <= products; n++ {
			for i, size := range sizes {
				fmt.Fprintf(&export, "W%d-%s,ware-%[1]d,Ware %[1]d,%[3]d.25,USD,true,%[2]s\n", n, size, 10+i)
			}
		}
		save("catalog.csv", export.String())
		if perSession == 0 {
			perSession = b.ours("collect", study, "--out", b.fresh("run")).seconds / needs
		}
		t := b.ours("inspect", "--study", study, "--all", "--out", b.fresh("shelf"))
		rows := string(must(os.ReadFile(b.path("work", "shelf", "shelf.csv"))))
		if wrong, right := strings.Count(rows, ",price,"), strings.Count(rows, ",ok,"); wrong != products/100 || wrong+right != products*len(sizes) {
			check(fmt.Errorf("%d rows have a wrong price and %d are right, of %d products", wrong, right, products))
		}
		fmt.Printf("%d variants: %.1f s, %.0f MB; %.1f products in the time of one session\n", products*len(sizes), t.seconds, t.ownMB, perSession*float64(products)/t.seconds)
	}
}
