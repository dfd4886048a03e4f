// Package draft writes needs from a catalog, for a person to confirm.
//
// Every answer is knowable, since requirements come from the catalog's own
// cells, and every need sits beside a near miss where the catalog has one. The
// same catalog and seed give the same drafts.
package draft

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/shopspring/decimal"

	"sameshelf/data/catalog"
	"sameshelf/data/match"
	"sameshelf/data/platform"
	"sameshelf/data/study"
)

// The families.
const (
	Direct   = "direct"
	Synonym  = "everyday synonym"
	Short    = "short term"
	Variants = "variant constraints"
	Deeper   = "deeper candidate"
	NoMatch  = "no match"
)

// A Need is a draft, with what is left for a person to do.
type Need struct {
	study.Need

	Reminders []string // unwritten, synonym, not_short, untranslated, or the kind of near miss
}

// A Wish is a request's parts in one language, to be put into a sentence.
type Wish struct {
	Subject  string
	Named    bool // the subject is one product's name
	Options  [][2]string
	Limit    string
	Currency string
}

// outline lists a wish's parts in no language, marked for a person to write out.
func (w Wish) outline() string {
	parts := []string{w.Subject}
	for _, option := range w.Options {
		parts = append(parts, option[1])
	}
	return study.ToWrite + " " + strings.Join(append(parts, strings.TrimSpace("≤ "+w.Limit+" "+w.Currency)), " · ")
}

// A Drafter drafts needs, none of which repeats an earlier one.
type Drafter struct {
	Catalog *catalog.Catalog
	Study   *study.Study
	// Phrase writes a request in a locale, or returns "" if it has no sentence there.
	Phrase func(locale string, w Wish) string
	// IsDeep reports whether searching for a category shows some variants only after the first page.
	IsDeep  func(category catalog.Variant, qualifying []string) bool
	Earlier []study.Need

	random *rand.Rand
	used   map[string]int // how often each product has been drafted
	asked  map[string]int // and each category, as a need's subject
}

// maxPool bounds the variants that drafts are drawn from.
const maxPool = 400

// Draft returns so many needs of each family. A family that the catalog or the
// store cannot support gives its place to direct needs, and is named.
func (d *Drafter) Draft(each int) (needs []Need, unsupported []string) {
	c := d.Catalog
	if d.random == nil {
		d.random, d.used, d.asked = rand.New(rand.NewPCG(uint64(len(d.Earlier)), 1)), map[string]int{}, map[string]int{}
		for _, need := range d.Earlier { // a holdout starts with the products that no need has had
			for _, v := range c.Qualifying(need.Requires) {
				d.used[c.Get(v, catalog.ProductID)]++
			}
		}
	}
	pool := slices.DeleteFunc(c.All(), func(v catalog.Variant) bool { return c.Get(v, catalog.InStock) == "false" || c.IsFree(v) })
	d.random.Shuffle(len(pool), func(i, j int) { pool[i], pool[j] = pool[j], pool[i] })
	// Untranslated products are where languages part, so some are always in.
	gaps := slices.DeleteFunc(slices.Clone(pool), func(v catalog.Variant) bool { return !d.untranslated(v) })
	pool = pool[:min(len(pool), maxPool)]
	for _, family := range []string{Direct, Synonym, Short, Variants, Deeper, NoMatch} {
		for i := range each {
			from := pool
			if family == Direct && i < each/2 && len(gaps) > 0 {
				from = gaps[:min(len(gaps), maxPool)]
			}
			need, ok := d.one(family, i, from)
			if !ok {
				need, ok = d.one(Direct, i, pool)
				if !slices.Contains(unsupported, family) {
					unsupported = append(unsupported, family)
				}
			}
			if ok {
				needs, d.Earlier = append(needs, need), append(d.Earlier, need.Need)
			}
		}
	}
	return needs, unsupported
}

func (d *Drafter) untranslated(v catalog.Variant) bool {
	return slices.ContainsFunc(d.Study.Languages[1:], func(l study.Language) bool { return d.Catalog.In(v, catalog.Name, l.Locale) == "" })
}

// subjectOf returns the attribute that a family's needs ask for first.
func subjectOf(family string) string {
	if family == Direct || family == Variants || family == NoMatch {
		return catalog.Name
	}
	return catalog.Category
}

// one drafts a need of a family, from the least used category and product that allow one.
func (d *Drafter) one(family string, n int, pool []catalog.Variant) (Need, bool) {
	c := d.Catalog
	pool = slices.Clone(pool)
	slices.SortStableFunc(pool, func(a, b catalog.Variant) int {
		return d.used[c.Get(a, catalog.ProductID)] - d.used[c.Get(b, catalog.ProductID)]
	})
	byCategory := subjectOf(family) == catalog.Category
	if byCategory {
		slices.SortStableFunc(pool, func(a, b catalog.Variant) int {
			return d.asked[c.Get(a, catalog.Category)] - d.asked[c.Get(b, catalog.Category)]
		})
	}
	tried := map[string]bool{} // requirements, by signature
	for _, earlier := range d.Earlier {
		tried[earlier.Requires.Signature()] = true
	}
	for slack := range int64(6) { // a small catalog is asked again, with other budgets
		for _, v := range pool {
			need, ok := d.compose(family, n+int(slack), slack, v)
			if !ok {
				continue
			}
			signature := need.Requires.Signature()
			if tried[signature] {
				continue
			}
			tried[signature] = true
			qualifying := c.IDs(c.Qualifying(need.Requires))
			if (family == NoMatch) != (len(qualifying) == 0) || len(qualifying) > 12 || family == Deeper && !d.IsDeep(v, qualifying) {
				continue
			}
			d.used[c.Get(v, catalog.ProductID)]++
			if byCategory {
				d.asked[c.Get(v, catalog.Category)]++
			}
			need.ID, need.Qualifying = fmt.Sprintf("%s-%d", strings.Fields(strings.Replace(family, "no ", "no-", 1))[0], len(d.Earlier)+1), &qualifying
			return need, true
		}
	}
	return Need{}, false
}

// isShown reports whether the store shows an attribute on some route, in some
// language. Where nothing was learned of the store, any may be asked for.
func (d *Drafter) isShown(attribute string) bool {
	learned := false
	for _, storefront := range d.Study.Profile {
		if slices.Contains(storefront.Shows, attribute) {
			return true
		}
		learned = learned || len(storefront.Shows) > 0
	}
	return !learned || attribute == catalog.Name
}

// options lists the attributes that tell a product's variants apart, or its color.
func (d *Drafter) options(v catalog.Variant) []string {
	c := d.Catalog
	names := slices.DeleteFunc(c.Attributes(), func(name string) bool {
		return !d.isShown(name) || !c.Varies(c.Siblings(v), name) || c.Get(v, name) == "" || slices.Contains([]string{catalog.Name, catalog.Price, catalog.InStock}, name)
	})
	slices.SortStableFunc(names, func(a, b string) int {
		usual := []string{"size", "color"}
		return slices.Index(usual, b) - slices.Index(usual, a)
	})
	return names[:min(len(names), 2)]
}

func (d *Drafter) compose(family string, n int, slack int64, v catalog.Variant) (Need, bool) {
	c := d.Catalog
	need := Need{Need: study.Need{Family: family, Draft: true, Requires: match.Requirements{}, Request: map[string]string{}, Terms: map[string]platform.Names{}}}
	subject, options := subjectOf(family), d.options(v)
	if c.Get(v, subject) == "" || !d.isShown(subject) || family == Variants && len(options) == 0 {
		return need, false
	}
	if family != Variants {
		options = options[:min(len(options), 1)]
	}
	price, _ := match.Number(c.Get(v, catalog.Price))
	limit := price.Amount.Ceil().Add(decimal.NewFromInt(slack)) // so a dearer sibling is just over budget
	source := map[string]catalog.Variant{subject: v}
	for _, name := range options {
		source[name] = v
	}
	if family == NoMatch {
		switch miss := []string{"over_budget", "wrong_option", "unlisted"}[n%3]; {
		case miss == "over_budget" || slack >= 3:
			limit, need.Reminders = price.Amount.Ceil().Sub(decimal.NewFromInt(1+slack)), []string{"over_budget"}
			if !limit.IsPositive() {
				return need, false
			}
		default:
			name, other, ok := d.elsewhere(v, miss == "unlisted")
			if !ok {
				return need, false
			}
			options, source, need.Reminders = []string{name}, map[string]catalog.Variant{subject: v, name: other}, []string{miss}
		}
	}
	for name, from := range source {
		need.Requires[name] = match.Requirement{AnyOf: []string{c.Get(from, name)}}
	}
	if subject == catalog.Name { // no vocabulary carries names, so the need does
		need.Requires[subject] = match.Requirement{AnyOf: c.Values(v, subject)}
	}
	need.Requires[catalog.Price] = match.Requirement{Max: limit.String()}
	for _, l := range d.Study.Languages {
		word := func(name string) string { return c.Localized(source[name], name, l.Locale) }
		wish := Wish{Subject: word(subject), Named: subject == catalog.Name, Limit: limit.String(), Currency: d.Study.Store.Currency}
		for _, name := range options {
			wish.Options = append(wish.Options, [2]string{name, word(name)})
		}
		need.Request[l.Code], need.Terms[l.Code] = d.Phrase(l.Locale, wish), []string{wish.Subject}
		if family == Short {
			need.Terms[l.Code] = slices.Compact([]string{shorten(wish.Subject), wish.Subject})
		}
		if need.Request[l.Code] == "" {
			need.Request[l.Code] = wish.outline()
		}
	}
	if len(need.Unwritten()) > 0 {
		need.Reminders = append(need.Reminders, "unwritten")
	}
	if family == Synonym {
		need.Reminders = append(need.Reminders, "synonym")
	}
	if family == Short && !hasShortTerm(need.Terms) {
		need.Reminders = append(need.Reminders, "not_short")
	}
	if d.untranslated(v) {
		need.Reminders = append(need.Reminders, "untranslated")
	}
	return need, true
}

// elsewhere finds an option value that another product has and v's does not:
// of an attribute that v's product has too or, with unlisted, does not list.
func (d *Drafter) elsewhere(v catalog.Variant, unlisted bool) (attribute string, other catalog.Variant, ok bool) {
	c := d.Catalog
	for other := range catalog.Variant(min(len(c.Rows), maxPool)) {
		for _, name := range d.options(other) {
			if (c.Get(v, name) == "") == unlisted && !slices.ContainsFunc(c.Siblings(v), func(s catalog.Variant) bool { return c.Kind(name).Same(c.Get(s, name), c.Get(other, name)) }) {
				return name, other, true
			}
		}
	}
	return "", 0, false
}

// hasShortTerm reports whether some language begins with a term so short that a search might ignore it.
func hasShortTerm(terms map[string]platform.Names) bool {
	const short = 3 // characters
	for _, list := range terms {
		if utf8.RuneCountInString(list[0]) <= short {
			return true
		}
	}
	return false
}

// shorten returns the head of a category's name: its last word, or in Chinese
// its last two characters where those are a word of their own.
func shorten(category string) string {
	if runes := []rune(category); match.Script(category) == "Hani" && len(runes) >= 4 {
		return string(runes[len(runes)-2:])
	}
	words := strings.Fields(category)
	return words[len(words)-1]
}
