// Package baseline is a careful shopper that follows rules and needs no model.
// A run with it measures the store.
//
// It types the need's terms as they are, reads only what its route shows, and
// recommends what it saw meet every requirement. It knows no store.
package baseline

import (
	"context"
	"encoding/json"
	"slices"

	"sameshelf/collect/agent"
	"sameshelf/data/contract"
	"sameshelf/data/match"
)

// Agent is the baseline agent.
type Agent struct{}

// A list is one page of search results.
type list struct {
	candidates []candidate
	more       bool
	mayGrow    bool // it has no control for more, and has not been scrolled
	free       bool // no search was spent on it
	detour     int  // searches that were spent on the way to it
	opened     bool // it is one product's own page, which cost a detail
}

// A candidate is a product in a list.
type candidate struct {
	contract.Item

	lines    []string        // of its card
	variants []contract.Item // that the list gave with it
	list     int             // which list of the session it was in
	promise  int
	category string // that its list is of, or ""
	unseen   bool   // no list showed it: a probe has it from the catalog
}

// A shopper is the way through one route.
type shopper interface {
	// usable reports whether the route will accept a term.
	usable(term string) bool
	search(term string) list
	// browse gets a list with no search: a category's, or all products.
	browse(isCategory func(string) bool, searchesLeft int) list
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

func newTrip(ctx context.Context, hints *agent.Hints, session agent.Session) *trip {
	return &trip{judge: judge{hints}, ctx: ctx, session: session}
}

func newShopper(ctx context.Context, hints *agent.Hints, session agent.Session) shopper {
	if slices.ContainsFunc(session.Actions(), func(a agent.Action) bool { return a.Role == contract.Search }) || session.Opening().Page == nil {
		return NewToolShopper(ctx, hints, session)
	}
	return NewPageShopper(ctx, hints, session)
}

// Shop implements [agent.Agent].
func (Agent) Shop(ctx context.Context, task agent.Task, session agent.Session) error {
	t, shopper := newTrip(ctx, task.Hints, session), newShopper(ctx, task.Hints, session)
	var answer agent.Answer
	var found []contract.Item
	if t.Ask || t.Buy {
		found = t.fitting(shopper.here())
		if t.Buy && len(found) > 0 {
			shopper.buy(found[0])
		}
	} else {
		found, answer.NoMatch = newHunt(t.judge, shopper).run()
	}
	answer.Shortlist = []agent.Pick{}
	for _, item := range found[:min(len(found), t.Shortlist)] {
		facts, _ := t.verdict(item)
		answer.Shortlist = append(answer.Shortlist, agent.Pick{Variant: Reference(item, t.Vocabulary), Fits: new(true), Facts: facts})
	}
	t.do(agent.Finish, answer)
	return nil
}

// Reference names a variant for the shortlist. It leaves out any option that the
// catalog's vocabulary does not have, such as gift wrap: that picks no variant.
func Reference(item contract.Item, words match.Vocabulary) string {
	item.Options = slices.DeleteFunc(slices.Clone(item.Options), func(value string) bool { return !words.KnowsAny(value) && !words.Joins(value) })
	return item.Reference()
}
