package audit

import (
	"sameshelf/analyze/shelf"
	"sameshelf/data/catalog"
	"sameshelf/data/contract"
	"sameshelf/data/study"
)

// Stock returns, by variant ID, the stock that the store showed and the export lacks, for the needs' products.
func Stock(in *study.Inputs, readings []contract.Reading) map[string]string {
	c, stock, needed := in.Catalog, map[string]string{}, map[string]bool{}
	for v := range catalog.Union(in.Labels).All() {
		needed[c.Get(v, catalog.ProductID)] = true
	}
	for i := range readings {
		for v, item := range shelf.Variants(c, &readings[i]) {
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
