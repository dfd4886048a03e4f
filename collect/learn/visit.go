package learn

import (
	"cmp"
	"context"
	"slices"

	"sameshelf/collect/agent"
	"sameshelf/collect/agent/baseline"
	"sameshelf/collect/extract"
	"sameshelf/collect/probe"
	"sameshelf/data/catalog"
	"sameshelf/data/runlog"
)

// A listing is a page of results, with the link on it to a known product.
type listing struct {
	page    *extract.Page
	term    string // "" if it was browsed to
	product catalog.Variant
	link    *extract.Control
}

// A sighting is a known product's page.
type sighting struct {
	page    *extract.Page
	product catalog.Variant
	// variants are those that the page may be showing: one if its options were chosen.
	variants []catalog.Variant
}

// variant returns the one variant that the page shows, if that is known.
func (s sighting) variant() (catalog.Variant, bool) { return s.variants[0], len(s.variants) == 1 }

// visitSamples opens a few samples, and keeps their pages. With thorough, it
// opens them all, and tries their options and tabs.
func (l *learner) visitSamples(ctx context.Context, thorough bool) error {
	enough := scouts
	if thorough {
		enough = len(l.samples)
	}
	l.products, l.lists = nil, nil
	var reached, missed []catalog.Variant
	read := func(s *baseline.PageShopper, v catalog.Variant) {
		reached = append(reached, v)
		if thorough && s.Page.IsProduct {
			l.explore(s, v)
		} else {
			l.products = append(l.products, sighting{s.Page, v, l.Catalog.Siblings(v)})
		}
	}
	record, err := l.Shop(ctx, func(s *baseline.PageShopper, _ agent.Session) {
		s.Dismiss()
		for _, v := range l.samples {
			if len(reached) == enough {
				break
			}
			if l.reach(s, v) {
				read(s, v)
			} else {
				missed = append(missed, v)
			}
		}
	})
	if err != nil {
		return err
	}
	l.notePassed(record)
	for _, v := range missed {
		byLink := l.Visit
		byLink.Start = cmp.Or(l.links[v], probe.Link(l.Catalog, v, l.Language))
		if byLink.Start == "" || len(reached) == enough {
			continue
		}
		_, err := byLink.Shop(ctx, func(s *baseline.PageShopper, _ agent.Session) {
			s.Dismiss()
			if l.isPageOf(s.Page, v) || len(l.pricesOn(s.Page, l.Catalog.Siblings(v))) > 0 && s.Page.IsProduct {
				read(s, v)
			}
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (l *learner) notePassed(record *runlog.Record) {
	for _, step := range record.Steps {
		for _, w := range step.Writes {
			if w.Kind == runlog.WritePassed {
				l.passed = append(l.passed, w.Request)
			}
		}
	}
}

// maxPages bounds the pages of a list that are looked through for a sample.
const maxPages = 4

// reach searches or browses for a product and opens it. It reports whether that led to its page.
func (l *learner) reach(s *baseline.PageShopper, v catalog.Variant) bool {
	page, term := &l.Profile.Page, ""
	if page.SearchBox != "" {
		term = l.name(v)
		if !s.Search(term) {
			return false
		}
	} else if l.home != nil {
		s.BackTo(func() bool {
			return s.Page.Find(extract.Browses) != nil && page.Browse != "" || s.Page.URL == l.home.URL
		})
		s.Click(s.Page.Find(extract.Browses))
	}
	if l.isPageOf(s.Page, v) {
		return true
	}
	for pages := 1; l.linkTo(s.Page, v) == nil; pages++ {
		if pages == maxPages || len(s.Page.Items) == 0 || !s.More() {
			return false
		}
	}
	list := listing{s.Page, term, v, l.linkTo(s.Page, v)}
	if !s.Click(list.link) || s.Page.Root().Text() == list.page.Root().Text() {
		return false
	}
	l.lists = append(l.lists, list)
	return true
}

// maxVariants bounds the variants of one product that are chosen.
const maxVariants = 4

// explore chooses some of a product's variants, and keeps the page as it is for each.
func (l *learner) explore(s *baseline.PageShopper, product catalog.Variant) {
	l.learnOptions(s, product)
	before := len(l.products)
	for _, v := range l.telling(product) {
		set, ok := l.optionsFor(s.Page, v)
		if !ok || !s.Choose(set) {
			continue
		}
		if len(l.products) == before {
			l.learnTabs(s, v)
		}
		l.products = append(l.products, sighting{s.Page, product, []catalog.Variant{v}})
	}
	if len(l.products) == before {
		l.products = append(l.products, sighting{s.Page, product, l.Catalog.Siblings(product)})
	}
}

// telling returns the variants of a product that differ in price or stock, and one more.
func (l *learner) telling(product catalog.Variant) []catalog.Variant {
	c := l.Catalog
	var chosen []catalog.Variant
	for _, column := range []string{catalog.InStock, catalog.Price, catalog.VariantID} {
		for _, v := range c.Siblings(product) {
			isNew := !slices.ContainsFunc(chosen, func(other catalog.Variant) bool { return c.Get(other, column) == c.Get(v, column) })
			if isNew && len(chosen) < maxVariants && (column != catalog.VariantID || len(chosen) < 2) {
				chosen = append(chosen, v)
			}
		}
	}
	return chosen
}
