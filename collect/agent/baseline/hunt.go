package baseline

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"sameshelf/collect/extract"
	"sameshelf/data/contract"
	"sameshelf/data/match"
)

// A hunt looks for a variant that meets a need, within the budget.
type hunt struct {
	judge

	shopper           shopper
	searches, details int // left
	terms, tried      []string
	browsed           bool

	lists   int
	seen    map[string]bool
	waiting []candidate // passed by, for now
	found   []contract.Item
}

func newHunt(j judge, s shopper) *hunt {
	h := &hunt{judge: j, shopper: s, searches: j.Searches, details: j.Details, seen: map[string]bool{}}
	h.terms = slices.DeleteFunc(slices.Clone(j.Terms), func(term string) bool { return !s.usable(term) })
	if len(h.terms) == 0 { // the refusal belongs in the log
		h.terms = j.Terms[:min(1, len(j.Terms))]
	}
	return h
}

// run searches term by term and page by page, and then browses. It returns
// what fits, or else a sentence on what was searched.
func (h *hunt) run() (found []contract.Item, searched string) {
	for more := false; h.found == nil && h.searches > 0 && (more || len(h.terms) > 0 || h.mayBrowse()); {
		if !more && len(h.terms) == 0 { // browsing may leave these lists behind for good
			h.revisit(1)
			if h.found != nil {
				break
			}
		}
		l := h.nextList(more)
		if !l.free {
			h.searches -= 1 + l.detour
		}
		if l.opened {
			h.details--
		}
		h.consider(l, h.searches == 0 || !l.more && len(h.terms) == 0)
		more = (l.more || l.mayGrow) && len(l.candidates) > 0
	}
	h.revisit(math.MinInt)
	if h.found != nil {
		return h.found, ""
	}
	return nil, "Nothing that met every requirement was seen after searching for: " + strings.Join(h.tried, ", ")
}

// mayBrowse reports whether there is a reason to leave the search: the need
// names a category, or no search could be made.
func (h *hunt) mayBrowse() bool {
	return !h.browsed && (h.isRequired(extract.Category) || h.searches == h.Searches)
}

func (h *hunt) nextList(more bool) list {
	switch {
	case more:
		return h.shopper.next()
	case len(h.terms) > 0:
		term := h.terms[0]
		h.tried, h.terms = append(h.tried, term), h.terms[1:]
		return h.shopper.search(term)
	}
	h.browsed = true
	return h.shopper.browse(func(text string) bool { return h.isRequired(extract.Category) && h.meets(extract.Category, text) }, h.searches)
}

// consider opens the best of a list's products. While more lists may follow,
// each gets only its share of the details.
func (h *hunt) consider(l list, last bool) {
	share := max(1, h.details/(h.searches+1))
	least := 0
	if h.browsed && !last { // nothing chose these products, so a later page may hold a likelier one
		least = 1
	}
	for _, c := range h.rank(l.candidates) {
		if h.found == nil {
			h.found = h.fitting(append([]contract.Item{c.Item}, c.variants...))
		}
		affords := l.opened || h.details > 0 && c.promise >= least && (share > 0 || last && len(h.waiting) == 0)
		if h.found == nil && affords {
			share--
			h.inspect(c)
		} else {
			h.waiting = append(h.waiting, c)
		}
	}
	if len(l.candidates) > 0 || !l.free {
		h.lists++
	}
}

func (h *hunt) inspect(c candidate) {
	variants, used := h.shopper.open(c, h.details)
	for i, v := range variants {
		variants[i] = h.listedUnder(v, c.category)
	}
	h.found, h.details = h.fitting(variants), h.details-used
}

// revisit spends the details that are left on the best of the products that were passed by, of those with some promise.
func (h *hunt) revisit(least int) {
	slices.SortStableFunc(h.waiting, byPromise)
	n := 0
	for n < len(h.waiting) && n < h.details && h.waiting[n].promise >= least {
		n++
	}
	best := h.waiting[:n]
	h.waiting = h.waiting[n:]
	// Later lists come first, since Back cannot go forward again.
	slices.SortStableFunc(best, func(a, b candidate) int { return cmp.Compare(b.list, a.list) })
	for _, c := range best {
		if h.found == nil && h.details > 0 {
			h.inspect(c)
		}
	}
}

func byPromise(a, b candidate) int { return cmp.Compare(b.promise, a.promise) }

// rank drops the candidates that were seen before or cannot fit, and puts the most promising first.
func (h *hunt) rank(candidates []candidate) []candidate {
	isNamed := func(c candidate) bool { return h.isRequired("name") && h.meets("name", c.Name) }
	if slices.ContainsFunc(candidates, isNamed) { // then the others are other products
		candidates = slices.DeleteFunc(slices.Clone(candidates), func(c candidate) bool { return !isNamed(c) })
	}
	var kept []candidate
	for _, c := range candidates {
		if !h.seen[c.Reference()] && !h.ruledOut(c.Item) {
			h.seen[c.Reference()], c.list, c.promise = true, h.lists, h.promise(c)
			kept = append(kept, c)
		}
	}
	slices.SortStableFunc(kept, byPromise)
	return kept
}

// promise scores what a list shows of a product. Under zero means that it
// speaks against the product, without proving anything.
func (h *hunt) promise(c candidate) int {
	promise, text := 0, c.Name+" "+strings.Join(c.lines, " ")
	for attribute, requirement := range h.Requires {
		offered := slices.ContainsFunc(c.Choices, func(choice contract.Choice) bool { return h.attribute(choice.Name, choice.Values...) == attribute })
		mentioned := slices.ContainsFunc(requirement.AnyOf, func(want string) bool {
			return slices.ContainsFunc(h.Vocabulary.Spellings(attribute, want), func(word string) bool { return resembles(text, word) })
		})
		stated := attribute != extract.Price && attribute != "name" && h.fact(c.Item, attribute) != ""
		switch {
		case attribute == "name" && h.meets(attribute, c.Name): // ahead of a longer name that mentions it
			promise += 2
		case offered || mentioned || stated || attribute == extract.Category && c.category != "":
			promise++
		case attribute == extract.Category && h.suggestsCategory(c.Name):
			promise -= len(h.Requires)
		}
	}
	if !h.affordable(c.Facts[extract.Price]) {
		promise -= 2 * len(h.Requires)
	}
	return promise
}

func (h *hunt) suggestsCategory(name string) bool {
	for word := range h.Vocabulary[extract.Category] {
		if resembles(name, word) {
			return true
		}
	}
	return false
}

// resembles reports whether a text has a word, give or take its last letter and
// its hyphens, as "T-Shirt" has "Tshirts". That is reason to look, and no more.
func resembles(text, word string) bool {
	stem := []rune(strings.ReplaceAll(match.Slug(word), "-", ""))
	if len(stem) < 5 {
		return match.Contains(text, word)
	}
	return strings.Contains(strings.ReplaceAll(match.Slug(text), "-", ""), string(stem[:len(stem)-1]))
}
