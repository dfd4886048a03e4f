package learn

import (
	"cmp"
	"regexp"
	"slices"

	"sameshelf/collect/agent/baseline"
	"sameshelf/collect/dom"
	"sameshelf/collect/extract"
	"sameshelf/data/catalog"
	"sameshelf/data/contract"
	"sameshelf/data/match"
	"sameshelf/data/profile"
)

var (
	nameHint = regexp.MustCompile(`title|name|^h1`)
	skuHint  = regexp.MustCompile(`sku|code|model`)
)

func (l *learner) learnName() {
	var examples []example
	for _, s := range l.products {
		nodes := showing(s.page, func(text string) bool { return l.has(s.product, catalog.Name, text) })
		if len(nodes) == 0 && s.page.Heading != nil { // the store may translate a name that the catalog does not
			nodes = []*dom.Node{s.page.Heading}
		}
		examples = append(examples, example{s.product, withAncestors(nodes, 1)})
	}
	l.Profile.Page.Name = best(l.propose(examples, nameHint), func(selector string) int {
		score := 0
		for i, s := range l.products {
			if first := cmp.Or(s.page.Select(selector)...); slices.ContainsFunc(examples[i].nodes, func(n *dom.Node) bool { return n == first && n.Text() == examples[i].nodes[0].Text() }) {
				// A breadcrumb has the name too, but the price follows the heading.
				score += 10
				if first.IsHeading() {
					score += 2
				} else if !s.page.InMenu(first) {
					score++
				}
			}
		}
		return score
	})
}

// An agreement counts how often a place has a variant's value of an attribute.
type agreement struct {
	right, wrong int
	products     map[catalog.Variant]bool
	values       map[string]bool
}

func (a *agreement) add(l *learner, s sighting, attribute, text string) {
	if a.products == nil {
		a.products, a.values = map[catalog.Variant]bool{}, map[string]bool{}
	}
	switch {
	case text == "" || l.Catalog.Get(s.variants[0], attribute) == "":
	case slices.ContainsFunc(s.variants, func(v catalog.Variant) bool { return l.has(v, attribute, text) }):
		a.right++
		a.products[s.product], a.values[match.Fold(text)] = true, true
	case !slices.ContainsFunc(l.Catalog.Values(s.variants[0], attribute), func(value string) bool { return match.Mentions(text, value) }): // a list of all its values
		a.wrong++
	}
}

// holds reports whether the place is the attribute's. One value alone could be
// there by chance, or be the same word on every page, unless nothing speaks against it.
func (a *agreement) holds() bool {
	if len(a.values) == 1 {
		for value := range a.values {
			_, isFlag := match.Bool(value)
			return a.wrong == 0 && (len(a.products) > 1 || !isNumber(value) && !isFlag)
		}
	}
	return a.right > 2*a.wrong
}

// placeOf returns the selector at which products show their value of a column, or "".
func (l *learner) placeOf(column string, hint *regexp.Regexp) string {
	var examples []example
	for _, s := range l.products {
		examples = append(examples, example{s.product, showing(s.page, func(text string) bool {
			return slices.ContainsFunc(s.variants, func(v catalog.Variant) bool { return l.has(v, column, extract.ValueOf(text)) })
		})})
	}
	return best(l.propose(examples, hint), func(selector string) int {
		var a agreement
		for _, s := range l.products {
			a.add(l, s, column, s.page.FactAt(selector))
		}
		if !a.holds() || len(a.products) < min(2, countProducts(l.products)) {
			return 0
		}
		return 100*len(a.products) + a.right - a.wrong
	})
}

func (l *learner) learnSKU() { l.Profile.Page.SKU = l.placeOf(catalog.SKU, skuHint) }

// learnFacts finds each other attribute: by the label that stands beside its values, or else by their place.
func (l *learner) learnFacts() {
	page := &l.Profile.Page
	for _, attribute := range l.facts() {
		byLabel := map[string]*agreement{}
		for _, s := range l.products {
			for _, f := range s.page.Facts() {
				byLabel[f.Label] = cmp.Or(byLabel[f.Label], &agreement{})
				byLabel[f.Label].add(l, s, attribute, f.Value)
			}
		}
		labelled := false
		for label, a := range byLabel {
			if a.holds() && !l.givesAway(label) && !l.Catalog.Vocabulary().KnowsAny(label) && !l.isAnotherAttribute(label, attribute) {
				l.label(label, attribute)
				labelled = true
			}
		}
		isOption := slices.ContainsFunc(l.products, func(s sighting) bool { return s.page.Displayed.Place(attribute) == extract.OnOption })
		if labelled || isOption {
			continue
		}
		if place := l.placeOf(attribute, regexp.MustCompile(regexp.QuoteMeta(attribute)+`|crumb`)); place != "" {
			if page.Facts == nil {
				page.Facts = map[string]string{}
			}
			page.Facts[attribute] = place
			l.label(attribute, attribute)
		}
	}
	for _, s := range l.products {
		l.saw(s.page.Displayed, s.variants[0])
	}
}

func (l *learner) isAnotherAttribute(label, attribute string) bool {
	return match.Attribute(label) != attribute && l.Catalog.Has(match.Attribute(label))
}

// A shown is an item that a route showed, with the variant that it is.
type shown struct {
	item    contract.Item
	variant catalog.Variant
}

// identity returns the name for a product by which the catalog knows the most of some items, or "" if the usual one does.
func (l *learner) identity(items []shown) string {
	counts := func(by string) int {
		n := 1
		for _, s := range items {
			if id := extract.Identifier(s.item, by); id != "" {
				s.item.Base = id
			}
			if slices.Equal(l.Catalog.Resolve(baseline.Reference(s.item, l.Catalog.Vocabulary())), []catalog.Variant{s.variant}) {
				n++
			}
		}
		return n
	}
	return best([]string{"", profile.ByLink, profile.BySKU, profile.ByHandle, profile.ByName, profile.ByID}, counts)
}

func (l *learner) learnIdentity() {
	var items []shown
	for _, s := range l.products {
		if v, one := s.variant(); one && s.page.Displayed.Variant {
			item := s.page.Displayed
			item.SKU = cmp.Or(s.page.FactAt(l.Profile.Page.SKU), item.SKU)
			items = append(items, shown{item, v})
		}
	}
	l.Profile.Page.IdentifyBy = l.identity(items)
}
