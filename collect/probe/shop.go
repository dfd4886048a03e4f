package probe

import (
	"cmp"
	"context"
	"net/url"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"sameshelf/collect/agent"
	"sameshelf/collect/agent/baseline"
	"sameshelf/collect/route"
	"sameshelf/data/catalog"
	"sameshelf/data/contract"
	"sameshelf/data/runlog"
	"sameshelf/data/study"
)

// roomy is a budget that a diagnostic will not reach.
var roomy = study.Budget{Seconds: 60, Searches: 10, Details: 60, Shortlist: 1, Steps: 200}

type shopFunc func(context.Context, agent.Session)

func (f shopFunc) Shop(ctx context.Context, _ agent.Task, s agent.Session) error {
	f(ctx, s)
	return nil
}

// run runs a diagnostic session, and returns its row and the first thing that went wrong in it.
func run(ctx context.Context, store *route.Store, language, via, start string, shop shopFunc) (*runlog.Session, string, error) {
	record, err := store.Run(ctx, route.Trip{Key: study.Key{Language: language, Route: via}, Budget: roomy, Start: start, Agent: shop})
	if err != nil {
		return nil, "", err
	}
	if i := slices.IndexFunc(record.Steps, func(s runlog.Step) bool { return s.Outcome != runlog.OK }); i >= 0 {
		return &record.Session, record.Steps[i].Message, nil
	}
	return &record.Session, "", nil
}

// each runs a function on every element, some at a time.
func each[T any](ctx context.Context, items []T, f func(context.Context, *T) error) error {
	work, ctx := errgroup.WithContext(ctx)
	work.SetLimit(max(4, runtime.NumCPU()))
	for i := range items {
		work.Go(func() error { return f(ctx, &items[i]) })
	}
	return work.Wait()
}

// Search fills in lookups, which name a language, a route and a term. Each is
// followed as far as the study's budget would reach.
func Search(ctx context.Context, store *route.Store, lookups []contract.Lookup) error {
	return each(ctx, lookups, func(ctx context.Context, l *contract.Lookup) error {
		p := baseline.Probe{Locale: store.Study.Languages.Find(l.Language).Locale, Term: l.Term, Pages: store.Study.Budget.Searches}
		row, problem, err := run(ctx, store, l.Language, l.Route, "", func(ctx context.Context, s agent.Session) { l.Pages, _ = p.Run(ctx, s) })
		if err == nil {
			l.Locale, l.Error = row.ResolvedLocale, problem
		}
		return err
	})
}

// Read fills in readings, which name a language, a route and a product. Each
// product is searched for by its own name, and then read whether found or not.
func Read(ctx context.Context, store *route.Store, c *catalog.Catalog, readings []contract.Reading) error {
	return each(ctx, readings, func(ctx context.Context, r *contract.Reading) error {
		v, l := c.Resolve(r.Product)[0], store.Study.Languages.Find(r.Language)
		r.Term = cmp.Or(c.In(v, catalog.Name, l.Locale), c.Get(v, catalog.Name), c.ID(v))
		p := baseline.Probe{
			Locale: l.Locale, Term: r.Term, Pages: store.Study.Budget.Searches, Details: roomy.Details,
			Product: &contract.Item{ID: cmp.Or(c.Get(v, catalog.Handle), c.Get(v, catalog.ProductID)), SKU: c.Get(v, catalog.SKU), URL: c.Get(v, catalog.URL), Name: r.Term},
			Wanted: func(item contract.Item) bool {
				r.Findable = slices.ContainsFunc(c.Identify(item.Reference(), item.ID, item.Name), func(found catalog.Variant) bool { return slices.Contains(c.Siblings(v), found) })
				return r.Findable
			},
		}
		shop := func(ctx context.Context, s agent.Session) { _, r.Items = p.Run(ctx, s) }
		var err error
		if _, r.Error, err = run(ctx, store, r.Language, r.Route, "", shop); err != nil || r.Items != nil || r.Route != study.Page {
			return err
		}
		if link, _ := url.Parse(cmp.Or(c.In(v, catalog.URL, l.Locale), p.Product.URL)); link != nil && link.Path != "" {
			base, _ := url.Parse(route.Address(l, ""))
			p.Term, link.Scheme, link.Host = "", "", ""
			_, r.Error, err = run(ctx, store, r.Language, r.Route, strings.TrimPrefix(strings.TrimPrefix(link.String(), base.Path), "/"), shop)
		}
		return err
	})
}
