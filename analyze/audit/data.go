package audit

import (
	"cmp"
	"slices"

	"sameshelf/analyze"
	"sameshelf/analyze/score"
	"sameshelf/data/catalog"
	"sameshelf/data/contract"
	"sameshelf/data/match"
	"sameshelf/data/study"
)

// A Product is how one product fared in one language's tools.
type Product struct {
	Product  string `json:"product"`
	Language string `json:"language"`
	Name     string `json:"name"`
	Findable bool   `json:"findable"`
	Variants int    `json:"variants"`
	Seen     int    `json:"variants_seen"`
	Findings int    `json:"findings"`
}

// seen returns the variants that a reading showed, each with all its facts.
func seen(c *catalog.Catalog, r *contract.Reading) map[catalog.Variant]contract.Item {
	items, siblings := map[catalog.Variant]contract.Item{}, c.Siblings(c.Resolve(r.Product)[0])
	for _, item := range r.Items {
		if found := c.Seen(item); item.Variant && len(found) == 1 && slices.Contains(siblings, found[0]) {
			if _, known := items[found[0]]; !known {
				items[found[0]] = item
			}
		}
	}
	return items
}

// contradictions compares the prices and stock that a reading showed with the export and the page.
func contradictions(in *study.Inputs, r *contract.Reading, items, page map[catalog.Variant]contract.Item) []Finding {
	c := in.Catalog
	var findings []Finding
	for _, v := range c.Siblings(c.Resolve(r.Product)[0]) {
		for _, attribute := range []string{catalog.Price, catalog.InStock} {
			shown, onPage := items[v].Facts[attribute], page[v].Facts[attribute]
			if shown != "" && (score.Compare(c, &in.Study, v, attribute, shown) == score.Contradicted || onPage != "" && !c.Kind(attribute).Same(shown, onPage)) {
				findings = append(findings, Finding{Rule: "differs", Args: analyze.Args{
					"variant": c.ID(v), "name": c.Get(v, catalog.Name), "attribute": attribute, "language": r.Language, "route": r.Route, "shown": shown, "export": c.Get(v, attribute), "page": onPage,
				}})
			}
		}
	}
	return findings
}

// AddData audits what the tools say of products, against the export and the page.
func (a *Audit) AddData(in *study.Inputs, readings []contract.Reading) {
	c := in.Catalog
	for i := range readings {
		r := &readings[i]
		if r.Route != study.Tool {
			continue
		}
		first, items := c.Resolve(r.Product)[0], seen(c, r)
		page, pageName := map[catalog.Variant]contract.Item{}, ""
		if j := slices.IndexFunc(readings, func(o contract.Reading) bool {
			return o.Route == study.Page && o.Product == r.Product && o.Language == r.Language
		}); j >= 0 {
			if page = seen(c, &readings[j]); len(readings[j].Items) > 0 {
				pageName = readings[j].Items[0].Name
			}
		}
		findings := contradictions(in, r, items, page)
		add := func(when bool, rule string, args analyze.Args) {
			if args["product"], args["language"] = r.Term, r.Language; when {
				findings = append(findings, Finding{Rule: rule, Args: args})
			}
		}
		add(!r.Findable, "not_findable", analyze.Args{"error": r.Error})
		add(len(r.Items) == 0, "unreadable", analyze.Args{"error": r.Error})
		var soldOut, absent []string
		for _, v := range c.Siblings(first) {
			if _, shown := items[v]; !shown && c.Get(v, catalog.InStock) == "false" {
				soldOut = append(soldOut, c.ID(v))
			} else if !shown {
				absent = append(absent, c.ID(v))
			}
		}
		if len(r.Items) > 0 {
			name := r.Items[0].Name
			add(name != "" && (!match.Same(name, r.Term) || pageName != "" && !match.Same(name, pageName)), "differs", analyze.Args{
				"variant": c.Get(first, catalog.ProductID), "attribute": catalog.Name, "route": r.Route, "shown": name, "export": r.Term, "page": pageName,
			})
			add(soldOut != nil, "sold_out_left_out", analyze.Args{"variants": soldOut})
			add(absent != nil, "variants_left_out", analyze.Args{"variants": absent})
		}
		a.Data = append(a.Data, findings...)
		a.Products = append(a.Products, Product{
			cmp.Or(c.Get(first, catalog.Handle), c.Get(first, catalog.ProductID)), r.Language, r.Term, r.Findable, len(c.Siblings(first)), len(items), len(findings),
		})
	}
}

// Stock returns, by variant ID, the stock that the store showed and the export lacks, for the needs' products.
func Stock(in *study.Inputs, readings []contract.Reading) map[string]string {
	c, stock, needed := in.Catalog, map[string]string{}, map[string]bool{}
	for v := range catalog.Union(in.Labels).All() {
		needed[c.Get(v, catalog.ProductID)] = true
	}
	for i := range readings {
		for v, item := range seen(c, &readings[i]) {
			if !needed[c.Get(v, catalog.ProductID)] {
				continue
			}
			// The page is what a shopper can buy from, so it has the last word.
			if shown := item.Facts[catalog.InStock]; shown != "" && c.Get(v, catalog.InStock) == "" && (stock[c.ID(v)] == "" || readings[i].Route == study.Page) {
				stock[c.ID(v)] = shown
			}
		}
	}
	return stock
}
