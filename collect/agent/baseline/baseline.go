// Package baseline is a careful shopper that follows rules and needs no model.
// A run with it measures the store.
//
// It types the need's terms as they are, reads only what its route shows, and
// recommends what it saw meet every requirement. It knows no store.
package baseline

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strings"

	"sameshelf/collect/agent"
	"sameshelf/data/contract"
)

// Agent is the baseline agent.
type Agent struct{}

// A list is one page of search results.
type list struct {
	candidates []candidate
	more       bool
}

// A candidate is a product in a list.
type candidate struct {
	contract.Item

	text    string // what else its card says
	list    int    // which list of the session it was in
	promise int
}

// A shopper is the way through one route.
type shopper interface {
	// usable reports whether the route will accept a term.
	usable(term string) bool
	search(term string) list
	next() list
	// open looks at a product, for at most the given number of details, and
	// returns its variants and the number used.
	open(c candidate, details int) ([]contract.Item, int)
	// here returns the variants of the product on the opening page.
	here() []contract.Item
	buy(variant contract.Item)
}

// A trip is one session.
type trip struct {
	judge

	ctx     context.Context //nolint:containedctx // a trip lasts for one call of Shop
	session agent.Session
	over    bool
}

func (t *trip) do(action string, arguments any) agent.Result {
	if t.over {
		return agent.Result{Failed: true}
	}
	data, _ := json.Marshal(arguments)
	result := t.session.Do(t.ctx, action, data)
	t.over = result.Over
	return result
}

func newTrip(ctx context.Context, hints *agent.Hints, session agent.Session) (*trip, shopper) {
	t := &trip{judge: judge{hints}, ctx: ctx, session: session}
	if slices.ContainsFunc(session.Actions(), func(a agent.Action) bool { return a.Purpose == agent.SearchTool }) || session.Opening().Page == nil {
		return t, &toolShopper{trip: t}
	}
	return t, &pageShopper{trip: t, view: session.Opening()}
}

// Shop implements [agent.Agent].
func (Agent) Shop(ctx context.Context, task agent.Task, session agent.Session) error {
	t, shopper := newTrip(ctx, task.Hints, session)
	var answer agent.Answer
	var found []contract.Item
	if t.Ask || t.Buy {
		if found = t.fitting(shopper.here()); t.Buy && len(found) > 0 {
			shopper.buy(found[0])
		}
	} else {
		found, answer.NoMatch = t.find(shopper)
	}
	answer.Shortlist = []agent.Pick{}
	for _, item := range found[:min(len(found), t.Shortlist)] {
		facts, _ := t.verdict(item)
		answer.Shortlist = append(answer.Shortlist, agent.Pick{Variant: item.Reference(), Fits: new(true), Facts: facts})
	}
	t.do(agent.Finish, answer)
	return nil
}

// find searches term by term and page by page. While more lists may follow,
// each gets only its share of the details; what is left over goes to the best
// of the candidates that were passed by.
func (t *trip) find(shopper shopper) (found []contract.Item, searched string) {
	terms := slices.DeleteFunc(slices.Clone(t.Terms), func(term string) bool { return !shopper.usable(term) })
	if len(terms) == 0 { // the refusal belongs in the log
		terms = t.Terms[:min(1, len(t.Terms))]
	}
	searches, details := t.Searches, t.Details
	var waiting []candidate
	var tried []string
	seen := map[string]bool{}
	inspect := func(c candidate) {
		variants, used := shopper.open(c, details)
		found, details = t.fitting(variants), details-used
	}
	for n, more := 0, false; searches > 0 && (more || len(terms) > 0) && found == nil && !t.over; n++ {
		var l list
		if searches--; more {
			l = shopper.next()
		} else {
			l, tried, terms = shopper.search(terms[0]), append(tried, terms[0]), terms[1:]
		}
		candidates := t.rank(l.candidates, n, seen)
		if more = l.more; len(candidates) == 0 && len(l.candidates) == 0 {
			more = false
		}
		share := max(1, details/(searches+1))
		for _, c := range candidates {
			last := searches == 0 || !more && len(terms) == 0
			if found == nil && c.Variant {
				found = t.fitting([]contract.Item{c.Item})
			}
			if found == nil && details > 0 && c.promise >= 0 && (share > 0 || last && len(waiting) == 0) {
				share--
				inspect(c)
			} else {
				waiting = append(waiting, c)
			}
		}
	}
	slices.SortStableFunc(waiting, func(a, b candidate) int { return cmp.Compare(b.promise, a.promise) })
	waiting = waiting[:min(len(waiting), max(details, 0))]
	slices.SortStableFunc(waiting, func(a, b candidate) int { return cmp.Compare(b.list, a.list) }) // going back is one way
	for _, c := range waiting {
		if found == nil && details > 0 {
			inspect(c)
		}
	}
	if found != nil {
		return found, ""
	}
	return nil, "Nothing that met every requirement was seen after searching for: " + strings.Join(tried, ", ")
}

// A Probe is a diagnostic that shops the way a session would.
type Probe struct {
	Locale  string
	Term    string // "" searches for nothing
	Pages   int    // of results to follow
	Details int
	// Wanted, if set, picks the product to read from the results.
	Wanted func(contract.Item) bool
	// Product is read if the results do not have it. On the page route the
	// session must then have opened on its page.
	Product *contract.Item
}

// Run returns each page of results, and the variants of the product that it read.
func (p Probe) Run(ctx context.Context, session agent.Session) (pages [][]contract.Item, variants []contract.Item) {
	_, shopper := newTrip(ctx, &agent.Hints{Locale: p.Locale}, session)
	for more := p.Term != ""; more && len(pages) < p.Pages; {
		var l list
		if pages == nil {
			l = shopper.search(p.Term)
		} else {
			l = shopper.next()
		}
		items := []contract.Item{}
		for _, c := range l.candidates {
			items = append(items, c.Item)
		}
		pages, more = append(pages, items), l.more && len(items) > 0
		if p.Wanted != nil {
			if i := slices.IndexFunc(items, p.Wanted); i >= 0 {
				l.candidates[i].list = len(pages) - 1
				variants, _ = shopper.open(l.candidates[i], p.Details)
				return pages, variants
			}
		}
	}
	if _, onPage := shopper.(*pageShopper); p.Product != nil && !onPage {
		variants, _ = shopper.open(candidate{Item: *p.Product}, p.Details)
	} else if p.Product != nil && p.Term == "" {
		variants = shopper.here()
	}
	return pages, variants
}
