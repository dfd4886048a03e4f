package route

import (
	"net/url"
	"slices"
	"strings"

	"sameshelf/data/link"
	"sameshelf/data/match"
	"sameshelf/data/runlog"
	"sameshelf/data/study"
)

// A budget counts a session's searches and details. One serves both routes.
type budget struct {
	left map[string]int // by runlog.Search and runlog.Detail

	opened    map[string]bool // lists and products, which are free to see again
	listed    map[string]bool // products that some list has shown
	typed     map[string]bool // texts whose type-ahead has been charged
	suggested string          // the latest of those, until it is submitted
	withheld  bool            // the page has a list that there was no budget for

	now bill
}

// A bill is what one action costs, however many requests the page makes for it.
type bill struct {
	free  bool   // the opening page, going back, and a tool's own requests
	typed string // the text that the action types

	kind    string // what the action first turned out to be
	term    string
	search  bool // one was charged
	detail  bool
	refused bool
}

func newBudget(b study.Budget) *budget {
	return &budget{
		left:   map[string]int{runlog.Search: b.Searches, runlog.Detail: b.Details},
		opened: map[string]bool{}, listed: map[string]bool{}, typed: map[string]bool{}, now: bill{free: true},
	}
}

// spend opens a list or a product, and reports whether the budget has room for
// it. One with no key is never known to have been opened before.
func (b *budget) spend(kind, key string) bool {
	now := &b.now
	if now.kind == "" && !now.free {
		now.kind = kind
	}
	seen := key != "" && b.opened[key] || now.typed != "" && b.typed[match.Fold(now.typed)]
	if !now.free && !now.search && !now.detail && !seen && !b.charge(kind) {
		return false
	}
	b.opened[key] = true
	return true
}

func (b *budget) charge(kind string) bool {
	now := &b.now
	if now.kind == "" || !now.search {
		now.kind = kind
	}
	if b.left[kind] == 0 {
		now.refused = true
		return false
	}
	b.left[kind]--
	now.search, now.detail = now.search || kind == runlog.Search, now.detail || kind == runlog.Detail
	if now.typed != "" {
		b.typed[match.Fold(now.typed)] = true
	}
	return true
}

// refund takes back the charge for a search that was never made.
func (b *budget) refund() {
	if b.now.search {
		b.left[runlog.Search]++
		delete(b.typed, match.Fold(b.now.typed))
	}
	b.now = bill{}
}

// openProduct spends a detail on a product's own page. A search that leads
// straight there is both a search and a detail.
func (b *budget) openProduct(place string) bool {
	if b.now.kind == runlog.Search && !b.now.free && !b.now.detail && !b.opened[place] && !b.charge(runlog.Detail) {
		return false
	}
	return b.spend(runlog.Detail, place)
}

// notAProduct takes back the detail that was spent on an address, which has turned out to be a list's.
func (b *budget) notAProduct(place string) {
	if b.now.detail {
		b.left[runlog.Detail]++
	}
	delete(b.opened, place)
	b.now.kind, b.now.detail = "", false
}

// openList spends a search on the list at an address.
func (b *budget) openList(u *url.URL, body string) bool {
	query := link.Route(u).Query()
	for name := range query {
		// Submitting what the type-ahead was charged for is the same search.
		if b.suggested != "" && b.now.typed == "" && match.Fold(query.Get(name)) == b.suggested {
			b.suggested, b.now.free, b.now.kind, b.now.term = "", true, runlog.Search, query.Get(name)
		}
	}
	if query.Get("page") == "1" {
		query.Del("page")
	}
	path, _, _ := strings.Cut(link.Target(u), "?")
	return b.spend(runlog.Search, path+"?"+query.Encode()+"\n"+body)
}

// seeList spends a search on a list that no address gave away, as in a
// single-page app. asked says that the action was one for another list; any
// other action is charged only if it brings several products not seen before.
func (b *budget) seeList(products []string, asked bool) bool {
	unseen := slices.DeleteFunc(slices.Clone(products), func(p string) bool { return b.listed[p] })
	isNew := asked || len(unseen) > 1 || len(unseen) == 1 && b.withheld
	b.withheld = isNew && b.now.kind == "" && !b.spend(runlog.Search, "list "+strings.Join(products, " "))
	if b.withheld {
		return false
	}
	for _, p := range unseen {
		b.listed[p] = true
	}
	return true
}

// suggest remembers text that was typed and charged, but not yet submitted.
func (b *budget) suggest(text string) {
	b.suggested = ""
	if b.now.kind == runlog.Search && !b.now.refused {
		b.suggested = match.Fold(text)
	}
}
