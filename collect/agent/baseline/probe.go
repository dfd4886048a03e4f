package baseline

import (
	"context"
	"slices"

	"sameshelf/collect/agent"
	"sameshelf/data/contract"
)

// A Probe is a diagnostic that shops the way a session would. It requires nothing, so it reads every variant.
type Probe struct {
	agent.Hints

	Term   string // "" searches for nothing
	Browse bool   // it takes the store's way to all products instead
	Pages  int    // of results to follow
	// Wanted, if set, picks the product to read from the results.
	Wanted func(contract.Item) bool
	// Product is read if the results do not have it. On the page route the
	// session must then have opened on its page.
	Product *contract.Item
}

// A Sighting is what a probe saw.
type Sighting struct {
	Pages    [][]contract.Item
	Browsed  bool            // the pages are the store's own lists, since it has no search
	Variants []contract.Item // of the product that was read, after the product itself
}

// Run runs the probe in a session.
func (p Probe) Run(ctx context.Context, session agent.Session) Sighting {
	return Prober(ctx, &p.Hints, session)(p)
}

// Prober returns a function that runs probes in one session, each from where the last one ended.
// They all go by the hints that are given here.
func Prober(ctx context.Context, hints *agent.Hints, session agent.Session) func(Probe) Sighting {
	shopper := newShopper(ctx, hints, session)
	return func(p Probe) Sighting {
		p.Hints = *hints
		return p.run(shopper)
	}
}

func (p Probe) run(shopper shopper) (seen Sighting) {
	var l list
	if p.Term != "" {
		l = shopper.search(p.Term)
	}
	if l.free || p.Browse {
		l, seen.Browsed = shopper.browse(func(text string) bool { return text != "" && text == p.Term }, p.Pages), true
	}
	for p.Term != "" || p.Browse {
		items := []contract.Item{}
		for _, c := range l.candidates {
			items = append(items, c.Item)
		}
		if n := len(seen.Pages); n > 0 && (len(items) == 0 || sameProducts(items, seen.Pages[n-1])) {
			break
		}
		seen.Pages = append(seen.Pages, items)
		if i := slices.IndexFunc(items, func(item contract.Item) bool { return p.Wanted != nil && p.Wanted(item) }); i >= 0 {
			l.candidates[i].list = len(seen.Pages) - 1
			seen.Variants, _ = shopper.open(l.candidates[i], p.Details)
			return seen
		}
		if !l.more && !l.mayGrow || len(items) == 0 || len(seen.Pages) == p.Pages {
			break
		}
		l = shopper.next()
	}
	if _, onPage := shopper.(*PageShopper); p.Product != nil && !onPage {
		seen.Variants, _ = shopper.open(candidate{Item: *p.Product, unseen: true}, p.Details)
	} else if p.Product != nil && p.Term == "" {
		seen.Variants = shopper.here()
	}
	return seen
}
