package audit

import (
	"slices"

	"sameshelf/analyze"
	"sameshelf/analyze/code"
	"sameshelf/analyze/shelf"
	"sameshelf/data/catalog"
	"sameshelf/data/contract"
	"sameshelf/data/study"
)

// A Proof is what check showed that a shopper can do in one language, on one route.
type Proof struct {
	Language string `json:"language"`
	Route    string `json:"route"`
	// Searched counts the products that a search for their own names found.
	Searched analyze.Count `json:"searched"`
	Browsed  int           `json:"browsed"` // products that were reached through a list instead
	Paged    bool          `json:"paged"`
	Opened   analyze.Count `json:"opened"`
	Price    analyze.Count `json:"price"`
	Stock    analyze.Count `json:"stock"`
	// Options counts, of the products with several variants, those whose variants could be told apart.
	Options analyze.Count `json:"options"`

	unpriced []string // the products that were opened and gave no price
	problem  string   // the first error that a step met
}

// CanShop reports whether a run would read anything.
func (p Proof) CanShop() bool {
	return p.Searched.N+p.Browsed > 0 && p.Price.N > 0 && (p.Options.Of == 0 || p.Options.N > 0)
}

// Proofs counts what the probe's readings showed, for each language and route.
func Proofs(in *study.Inputs, probe *contract.Probe) []Proof {
	var proofs []Proof
	for _, language := range in.Study.Languages.Codes() {
		for _, route := range routes(&in.Study) {
			p := Proof{Language: language, Route: route}
			for i := range probe.Readings {
				if r := &probe.Readings[i]; r.Language == language && r.Route == route {
					p.add(in.Catalog, r)
				}
			}
			p.Paged = slices.ContainsFunc(probe.Lookups, func(l contract.Lookup) bool { return l.Language == language && l.Route == route && len(l.Pages) > 1 })
			proofs = append(proofs, p)
		}
	}
	return proofs
}

func (p *Proof) add(c *catalog.Catalog, r *contract.Reading) {
	count := func(into *analyze.Count, holds bool) {
		into.Of++
		if holds {
			into.N++
		}
	}
	variants, siblings := shelf.Variants(c, r), c.Siblings(c.Resolve(r.Product)[0])
	shows := func(attribute string) bool {
		return slices.ContainsFunc(siblings, func(v catalog.Variant) bool { return variants[v].Facts[attribute] != "" })
	}
	count(&p.Searched, r.Findable && !r.Browsed)
	count(&p.Opened, len(r.Items) > 0)
	count(&p.Price, shows(catalog.Price))
	count(&p.Stock, shows(catalog.InStock))
	// A store may leave its sold-out variants out.
	if onSale := slices.DeleteFunc(slices.Clone(siblings), func(v catalog.Variant) bool { return c.Get(v, catalog.InStock) == "false" }); len(onSale) > 1 {
		count(&p.Options, len(variants) > 1)
	}
	if r.Findable && r.Browsed {
		p.Browsed++
	}
	if len(r.Items) > 0 && !shows(catalog.Price) {
		p.unpriced = append(p.unpriced, r.Term)
	}
	if p.problem == "" {
		p.problem = r.Error
	}
}

// proof names the first step at which a shopper fails in one language and route, and what it reads only in part.
func (k *checker) proof(p Proof) {
	door, onPage := k.probe.Doors[p.Language], p.Route == study.Page
	args := analyze.Args{"language": p.Language, "route": p.Route, "error": p.problem, "heading": door.Heading, "products": p.unpriced, "count": p.Opened.Of}
	reached := p.Searched.N+p.Browsed > 0
	switch {
	case !onPage && k.hasBlockingFinding(p.Language, code.FindingSearchMissing, code.FindingManualForm):
	case !reached && door.Placeholder:
		k.add(true, code.FindingPlaceholder, "", args)
	case !reached && onPage && !door.SearchBox:
		k.add(true, code.FindingNoSearchBox, "", args)
	case !reached:
		k.add(true, code.FindingFindsNothing, "", args)
	case p.Opened.N == 0:
		k.add(true, code.FindingNoneOpened, "", args)
	case p.Price.N == 0:
		k.add(true, code.FindingNoPrice, "", args)
	case !p.CanShop():
		k.add(true, code.FindingNoOptions, "", args)
	default:
		if p.Searched.N == 0 && door.SearchBox && !door.Browse {
			k.add(false, code.FindingSearchIdle, "", args)
		} else if p.Searched.N == 0 {
			k.add(false, code.FindingBrowseOnly, "", args)
		}
		if p.unpriced != nil {
			k.add(false, code.FindingSomeUnpriced, "", args)
		}
		if p.Stock.N == 0 {
			k.add(false, code.FindingNoStock, "", args)
		}
	}
}

func (k *checker) hasBlockingFinding(language string, rules ...code.Code) bool {
	return slices.ContainsFunc(k.findings, func(f Finding) bool {
		return f.Blocks && f.Args["language"] == language && slices.Contains(rules, f.Rule)
	})
}
