package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"text/template"

	"sameshelf/data/catalog"
)

// Vrell is a shop in a made-up language, with markup and JSON that follow no convention.

type vrellProduct struct {
	ID                   string
	Name, Kind, Material string
	Was                  int
	Variants             []vrellVariant
}

type vrellVariant struct {
	SKU, Color, Shown string
	Cents             int
	InStock           bool
}

func vrellMoney(cents int) string {
	if cents >= 100000 {
		return fmt.Sprintf("%d.%03d,%02d ŧu", cents/100000, cents/100%1000, cents%100)
	}
	return fmt.Sprintf("%d,%02d ŧu", cents/100, cents%100)
}

// vrellProducts returns the stock. Each variant costs more than the one before, and a product's third is sold out.
func vrellProducts() []vrellProduct {
	var all []vrellProduct
	for i, first := range strings.Fields("Alvo Brin Cudo Dask Elmu Forn Gavi Hult Isko Jorv Kelm Lunt Mave Nilk") {
		kind := []string{"Torbel", "Skuvan"}[i%2]
		p := vrellProduct{ID: fmt.Sprintf("p%dx", 70+i), Name: first + " " + kind, Kind: kind, Material: []string{"Ullu", "Linnu", "Ledru"}[i%3], Was: 250000 + 700*i}
		for n, color := range []string{"Ruvi", "Blanu", "Grenu"}[:1+i%3] {
			cents := 4150 + 9100*i + 650*n
			p.Variants = append(p.Variants, vrellVariant{fmt.Sprintf("V%s-%d", first[:2], n+1), color, vrellMoney(cents), cents, n != 2})
		}
		all = append(all, p)
	}
	return all
}

// A vrell serves the shop. Its change, if set, alters the stock that it shows.
type vrell struct {
	page   *template.Template
	change atomic.Pointer[func([]vrellProduct) []vrellProduct]
}

func (s *vrell) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	const pageSize = 4
	products := vrellProducts()
	if change := s.change.Load(); change != nil {
		products = (*change)(products)
	}
	term := r.FormValue("wo")
	page, _ := strconv.Atoi(cmp.Or(r.FormValue("sd"), r.FormValue("page"), "1"))
	found := slices.DeleteFunc(slices.Clone(products), func(p vrellProduct) bool { return !strings.Contains(strings.ToLower(p.Name), strings.ToLower(term)) })
	found = found[min(len(found), max(page-1, 0)*pageSize):]
	view := object{"Home": r.URL.Path == "/", "Searched": r.URL.Path == "/ul", "Term": term, "Found": found[:min(len(found), pageSize)]}
	if len(found) > pageSize {
		view["Next"] = page + 1
	}
	at := slices.IndexFunc(products, func(p vrellProduct) bool { return p.ID == cmp.Or(r.FormValue("id"), path.Base(r.URL.Path)) })
	switch {
	case r.URL.Path == "/a/ul":
		hits := []object{}
		for _, p := range found[:min(len(found), pageSize)] {
			if r.FormValue("art") == "varu" {
				hits = append(hits, object{"nr": p.ID, "namu": p.Name, "fran": p.Variants[0].Cents})
			}
		}
		replyJSON(w, object{"traffu": hits})
	case r.URL.Path == "/a/v" && at < 0:
		replyJSON(w, object{"error": "nenu"})
	case r.URL.Path == "/a/v":
		var variants []object
		for _, v := range products[at].Variants {
			variants = append(variants, object{"kodu": v.SKU, "hwen": v.Color, "kostu": v.Cents, "fyru": products[at].Was, "lagu": map[bool]string{true: "harvu", false: "borta"}[v.InStock]})
		}
		replyJSON(w, object{"nr": products[at].ID, "namu": products[at].Name, "stoffu": products[at].Material, "slagu": variants})
	default:
		if at >= 0 {
			view["Product"] = products[at]
		}
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		_ = s.page.Execute(w, view) // the browser may have left
	}
}

// vrellRig learns the shop with init, and then gives the study needs for the products that learning did not see.
func vrellRig(t *testing.T) (*rig, *vrell) {
	t.Helper()
	page, err := template.New("vrell.html").Funcs(template.FuncMap{
		"money": vrellMoney, "json": func(v any) (string, error) { data, err := json.Marshal(v); return string(data), err },
	}).ParseFiles("testdata/shops/vrell.html")
	must(t, err)
	shop := &vrell{page: page}
	r := serveRig(t, shop)
	export := "variant_id,product_id,sku,name,price,currency,in_stock,color,material\n"
	for _, p := range vrellProducts() {
		for _, v := range p.Variants {
			export += fmt.Sprintf("%[1]s,%[2]s,%[1]s,%[3]s,%.2[4]f,EUR,%[5]t,%[6]s,%[7]s\n", v.SKU, p.ID, p.Name, float64(v.Cents)/100, v.InStock, v.Color, p.Material)
		}
	}
	export = shopExport(t, export)
	r.study, _ = shopInit(t, r.URL, "--catalog", export)
	edit(t, r.study, "repeats: 2", "repeats: 1")

	c, _, err := catalog.Load([]catalog.Source{{File: export}}, catalog.Market{}, nil)
	must(t, err)
	sampled, cases := c.Sample(10), ""
	for _, p := range vrellProducts() {
		if v := p.Variants[min(1, len(p.Variants)-1)]; !c.SameProduct(c.Resolve(v.SKU)[0], sampled) {
			cases += fmt.Sprintf("- {id: %s, request: {eo: Miru}, terms: {eo: [%s]}, requires: {name: %s, color: %s, material: %s, price: {max: %d}}}\n",
				v.SKU, p.Kind, p.Name, cmp.Or(map[bool]string{true: v.Color}[len(p.Variants) > 1], "[Ruvi]"), p.Material, v.Cents/100+1)
			if len(p.Variants) == 1 { // a lone variant's page names no color
				cases = strings.Replace(cases, " color: [Ruvi],", "", 1)
			}
		}
	}
	cases += "- {id: sold-out, request: {eo: Miru}, terms: {eo: [Cudo]}, requires: {name: Cudo Torbel, color: Grenu}, qualifying: []}\n"
	write(t, r.file("cases.yaml"), cases)
	return r, shop
}

// again collects the study into a new folder.
func (r *rig) again(t *testing.T) {
	t.Helper()
	r.run = filepath.Join(t.TempDir(), "run")
	r.collect(t, 0)
}
