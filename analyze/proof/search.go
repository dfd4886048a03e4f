package proof

import (
	"slices"
	"strings"

	"sameshelf/data/catalog"
	"sameshelf/data/contract"
	"sameshelf/data/runlog"
)

func (x *examination) anyQualifies(products set) bool {
	return slices.ContainsFunc(x.qualifying, func(v catalog.Variant) bool { return products[x.productOf(v)] })
}

// wanted reports whether the reader took an item for a qualifying product.
func (x *examination) wanted(item contract.Item) bool {
	found := x.catalog.Seen(item)
	return len(found) > 0 && x.anyQualifies(set{x.productOf(found[0]): true})
}

// listed reports whether a qualifying product was among the results.
func (x *examination) listed() bool {
	return slices.ContainsFunc(x.lists, func(l list) bool {
		return x.anyQualifies(l.products) || slices.ContainsFunc(l.pages, func(page *runlog.Step) bool { return slices.ContainsFunc(page.Shown, x.wanted) })
	})
}

// understood reports whether the session searched, and the reader took in whatever came.
func (x *examination) understood() bool {
	followed := func(l list) bool {
		first := l.pages[0]
		return len(first.Shown) > 0 || l.brought[0] == 0 && x.isEmpty(first, l.term)
	}
	browsed := slices.ContainsFunc(x.lists, func(l list) bool { return l.term == "" && len(l.products) > 0 })
	// With no control there was no failure to examine, so the search found what it should.
	works := x.alive || x.dead != "" || browsed || x.nonsense == nil && len(x.lists) > 0
	return works && !slices.ContainsFunc(x.lists, func(l list) bool { return len(l.products) > 0 && !followed(l) })
}

// notReturned proves that no search brought a qualifying product, or returns nil.
func (x *examination) notReturned() *Proof {
	first := slices.IndexFunc(x.lists, func(l list) bool { return l.term != "" })
	if first < 0 || len(x.qualifying) == 0 || x.leftAWayUntried() {
		return nil
	}
	answer := x.lists[first].pages[0]
	if x.dead != "" && !x.alive {
		return &Proof{Claim: SearchDead, Step: answer.Index, Quote: x.dead}
	}
	results := 0
	for i := range x.lists {
		l := &x.lists[i]
		if !x.isWhole(l) || x.couldHide(l) {
			return nil
		} else if l.term != "" {
			results += len(l.products)
		}
	}
	if !x.alive {
		return nil
	}
	return &Proof{Claim: NotReturned, Step: answer.Index, Quote: x.quoteAnswer(answer, x.lists[first].term), Results: results}
}

// leftAWayUntried reports whether the page had a way to the need's category, by which the shopper got no list.
func (x *examination) leftAWayUntried() bool {
	_, byCategory := x.need.Requires[catalog.Category]
	if !byCategory || x.session.Tools != nil || slices.ContainsFunc(x.lists, func(l list) bool { return l.term == "" && len(l.products) > 0 }) {
		return false
	}
	inMenu := slices.ContainsFunc(linesOf(&x.steps[0]), func(l line) bool {
		return x.mentions(l, x.qualifying[0], catalog.Category) && len(x.index.find(l.folded)) == 0
	})
	knowsAWay := x.key.Run.Study.Profile.Of(x.language.Code).Page.Browse != ""
	return (inMenu || knowsAWay) && *x.session.Searches < x.key.Run.Study.Budget.Searches
}

// couldHide reports whether a list could have a qualifying product in it, by a name that we would not know.
func (x *examination) couldHide(l *list) bool {
	for _, page := range l.pages {
		switch {
		case x.isEmpty(page, l.term):
			continue
		case !page.Opened && x.anyQualifies(x.productsIn(withoutEcho(page, l.term))):
			return true // among what nonsense shows too
		case page.Opened && x.anyQualifies(x.results(page, l.term)) && !x.isHeadedByAnother(page):
			return true // the reader may have taken a list for a product's page
		}
		for _, v := range x.qualifying {
			name := fold(x.native(v, catalog.Name))
			couldBe := func(item contract.Item) bool {
				return len(x.catalog.Seen(item)) == 0 && (name == "" || strings.HasPrefix(name, fold(strings.TrimRight(item.Name, ".… "))))
			}
			if slices.ContainsFunc(page.Shown, couldBe) || name == "" && len(page.Shown) < len(x.results(page, l.term)) {
				return true
			}
		}
	}
	return false
}

// isHeadedByAnother reports whether a page's own words make it the page of a product that does not qualify:
// its address names that product, or its first heading does.
func (x *examination) isHeadedByAnother(page *runlog.Step) bool {
	lines := linesOf(page)
	heading := slices.IndexFunc(lines, func(l line) bool { return strings.HasPrefix(l.raw, "# ") })
	subject := x.productsIn(slices.DeleteFunc(slices.Clone(lines), func(l line) bool { return !l.isAddress() }))
	if len(subject) == 0 && heading >= 0 && !hasControl.MatchString(lines[heading].raw) { // a card's title is a link
		subject = x.productsIn(lines[heading : heading+1])
	}
	return len(subject) > 0 && !x.anyQualifies(subject)
}

// searchesSpent reports whether every search was spent, each on a list that was then followed.
func (x *examination) searchesSpent() bool {
	if *x.session.Searches < x.key.Run.Study.Budget.Searches || !x.understood() {
		return false
	}
	paid := 0
	for i := range x.lists {
		l := &x.lists[i]
		leftEarly := i+1 < len(x.lists) && !x.isWhole(l)
		paid += len(l.pages)
		if leftEarly || slices.Contains(l.brought[1:], 0) || x.couldHide(l) {
			return false
		}
	}
	return paid == *x.session.Searches
}

// detailsSpent reports whether every detail was spent, each on a product.
func (x *examination) detailsSpent() bool {
	opened := set{}
	for i := range x.steps {
		if s := &x.steps[i]; (s.Kind == runlog.Detail || s.Opened) && s.Outcome == runlog.OK {
			for product := range x.subjectOf(s) {
				opened[product] = true
			}
		} else if s.Kind == runlog.Detail && s.Outcome != runlog.OverBudget {
			return false
		}
	}
	return *x.session.Details >= x.key.Run.Study.Budget.Details && len(opened) > 0
}

// detailFails proves that a detail tool which answers for other products refuses a qualifying one.
func (x *examination) detailFails() *Proof {
	for _, s := range x.steps {
		asked := x.productsIn([]line{{folded: fold(s.Arguments)}})
		if s.ViaTool && s.Kind == runlog.Detail && s.Outcome == runlog.Refused && x.detailed && x.anyQualifies(asked) {
			return &Proof{Claim: DetailFails, Step: s.Index, Quote: clip(s.Message)}
		}
	}
	return nil
}

// gapAtSearch says where to look when no qualifying product came up.
func (x *examination) gapAtSearch() (Gap, string) {
	for i := range x.lists {
		l := &x.lists[i]
		if len(l.products) > 0 && len(l.pages[0].Shown) == 0 || x.couldHide(l) {
			return AtResults, x.quoteAnswer(l.pages[0], l.term)
		} else if len(l.products) > 0 && !x.isWhole(l) {
			return AtMore, x.quoteAnswer(l.last(), l.term)
		}
	}
	if len(x.lists) == 0 {
		return AtSearch, ""
	} else if len(x.qualifying) > 0 && x.leftAWayUntried() {
		return AtBrowsing, x.quoteAnswer(x.lists[0].pages[0], x.lists[0].term)
	}
	return AtSearch, x.quoteAnswer(x.lists[0].pages[0], x.lists[0].term)
}

// gapAtList says where to look when a qualifying product was listed, and not opened.
func (x *examination) gapAtList() (gap Gap, words string) {
	for _, l := range x.lists {
		for _, page := range l.pages {
			lines := x.resultLines(page, l.term)
			if !x.anyQualifies(x.productsIn(lines)) && !slices.ContainsFunc(page.Shown, x.wanted) {
				continue
			}
			words = quote(around(lines, func(at line) bool { return x.anyQualifies(x.productsIn([]line{at})) }), page.ViaTool)
			if slices.ContainsFunc(page.Shown, func(item contract.Item) bool { return x.wanted(item) && x.isRightlyNamed(item) }) {
				return AtOpening, words
			}
		}
	}
	return AtResults, words
}

// isRightlyNamed reports whether the reader had a product's name, by which the shopper chooses what to open.
func (x *examination) isRightlyNamed(item contract.Item) bool {
	name := x.native(x.catalog.Seen(item)[0], catalog.Name)
	return item.Name != "" && (name == "" || strings.Contains(fold(item.Name), fold(name)))
}
