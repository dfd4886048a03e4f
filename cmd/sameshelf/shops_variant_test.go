package main

import (
	"fmt"
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"sameshelf/data/study"
)

// A shop in which each variant has a name and a page of its own. Its search lists one variant
// of a product, the others are a button away, and nothing marks the button that is chosen.
var (
	ownPageProducts = strings.Fields("Alvo Brin Cudo Dask Elmu Forn")
	ownPageColors   = strings.Fields("Ruvi Blanu Grenu")
)

func serveOwnPages(w http.ResponseWriter, r *http.Request) {
	fmt.Fprint(w, `<!doctype html><html lang=en><form action=/search><input type=search name=q></form>`)
	for i, product := range ownPageProducts {
		if r.URL.Path == "/search" && strings.Contains(r.FormValue("q"), product) {
			fmt.Fprintf(w, `<ul><li><h3><a href=/%[1]s-%[2]s>%[1]s - %[2]s</a></h3>$%[3]d.00 <button>Add to cart</button></ul>`, product, ownPageColors[2], 10*i+12)
		}
		for n, color := range ownPageColors {
			if r.URL.Path != "/"+product+"-"+color {
				continue
			}
			fmt.Fprintf(w, `<h1>%[1]s - %[2]s</h1><p class=price>$%[3]d.00</p><p>SKU: %[1]s%[4]d</p><div class=hues><span>Color</span><div>`, product, color, 10*i+10+n, n)
			for _, other := range ownPageColors {
				fmt.Fprintf(w, `<button onclick="location = '/%s-%s'">%[2]s</button>`, product, other)
			}
			fmt.Fprint(w, `</div></div><button>Add to cart</button>`)
		}
	}
}

func TestShopWithAPageForEachVariant(t *testing.T) {
	r := serveRig(t, http.HandlerFunc(serveOwnPages))
	export := "sku,product_id,name,price,currency,in_stock,color\n"
	for i, product := range ownPageProducts {
		for n, color := range ownPageColors {
			export += fmt.Sprintf("%[1]s%[2]d,g%[3]d,%[1]s - %[4]s,%[5]d,USD,true,%[4]s\n", product, n, i, color, 10*i+10+n)
		}
	}
	r.study, _ = shopInit(t, r.URL, "--catalog", shopExport(t, export))
	says(t, shopFindsAll(t, r.study, 1).stdout, "options on 6 of 6")
	says(t, sameshelf(t, 0, "inspect", "--study", r.study, "--all", "--out", r.run).stdout, "Every one agrees.")

	// With its buttons unknown, the other variants are unread, and the shop is not said to leave them out.
	edit(t, study.ProfileFile(r.study), "div.hues", "div.gone")
	unread := filepath.Join(t.TempDir(), "shelf")
	sameshelf(t, 0, "inspect", "--study", r.study, "--all", "--out", unread)
	sameFigure(t, "the rows that are not right", notOK(t, unread), map[string]int{"en page unread": 12})
}
