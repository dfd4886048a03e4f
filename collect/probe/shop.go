package probe

import (
	"cmp"
	"context"
	"encoding/json"
	"net/url"
	"path"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"sameshelf/collect/agent"
	"sameshelf/collect/agent/baseline"
	"sameshelf/collect/extract"
	"sameshelf/collect/route"
	"sameshelf/data/catalog"
	"sameshelf/data/contract"
	"sameshelf/data/match"
	"sameshelf/data/platform"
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

// Pages learns a store's results and product pages, by searching its first
// language for a product and opening it. What it cannot learn is left empty.
func Pages(ctx context.Context, store *route.Store, c *catalog.Catalog) (platform.Pages, error) {
	var pages platform.Pages
	l := store.Study.Languages[0]
	base, _ := url.Parse(route.Address(l, ""))
	within := func(address string) *url.URL { // a page's address, below the language's own
		u, _ := url.Parse(address)
		if inner, err := url.Parse(strings.TrimPrefix(u.Fragment, "!")); err == nil && strings.HasPrefix(inner.Path, "/") {
			return inner
		}
		u.Path = "/" + strings.TrimPrefix(strings.TrimPrefix(u.Path, strings.TrimSuffix(base.Path, "/")), "/")
		return u
	}
	products := c.Products()
	for _, v := range products[:min(3, len(products))] {
		name := cmp.Or(c.In(v, catalog.Name, l.Locale), c.Get(v, catalog.Name))
		_, _, err := run(ctx, store, l.Code, study.Page, "", func(ctx context.Context, s agent.Session) {
			baseline.Probe{Term: name, Pages: 1}.Run(ctx, s)
			results := s.Do(ctx, agent.Look, nil).Page
			if results == nil || results.URL == s.Opening().URL {
				return
			}
			pages.Results = pattern(within(results.URL), name, false)
			i := slices.IndexFunc(results.Controls, func(control extract.Control) bool {
				return (control.Role == extract.Link || control.Role == extract.Card) && match.Contains(control.Name, name)
			})
			if i >= 0 {
				click, _ := json.Marshal(map[string]int{"ref": results.Controls[i].Ref})
				if opened := s.Do(ctx, agent.Click, click); opened.URL != results.URL && opened.Page != nil {
					pages.Product = pattern(within(opened.URL), name, true)
				}
			}
		})
		if err != nil || pages.Product != "" {
			return pages, err
		}
	}
	return pages, nil
}

// pattern generalises the address of one list or one product to all of its kind.
func pattern(u *url.URL, term string, product bool) string {
	place := strings.TrimSuffix(u.Path, "/")
	for name, values := range u.Query() {
		if !product && match.Same(values[0], term) && place == "" || product && strings.HasSuffix(extract.Place(u), "?"+values[0]) {
			return regexp.QuoteMeta(place) + `/?\?(.*&)?` + regexp.QuoteMeta(name) + "="
		}
	}
	switch dir := path.Dir(place); {
	case !product && !match.Contains(place, term):
		return regexp.QuoteMeta(place)
	case dir != "/" && dir != ".":
		return "/" + regexp.QuoteMeta(strings.Split(dir, "/")[1]) + "/"
	}
	return `^(/[a-z]{2}(-[A-Za-z]+)?)?/[^/?]*-[^/?]+/?(\?|$)` // a slug at the top level
}

// Roles sorts a page's tools by what their names and schemas suggest.
func Roles(tools []contract.Tool) platform.Tools {
	var roles platform.Tools
	searches := regexp.MustCompile(`(?i)search|find|query|lookup`)
	details := regexp.MustCompile(`(?i)product|item|detail`)
	others := regexp.MustCompile(`(?i)polic|faq|order|review|promo|post|article|cart|basket|navigat|^(view|open|show|go)`)
	for _, tool := range tools {
		_, takesTerm := tool.Parameter(contract.Term)
		_, takesSubject := tool.Parameter(contract.Subject)
		switch {
		case platform.ToolWrites(tool.Name) != platform.Other || tool.Hints.Consequential || others.MatchString(tool.Name) || contract.IsImageTool(tool.Name):
		case takesTerm || searches.MatchString(tool.Name) && !takesSubject && len(tool.Parameters()) > 0:
			roles.Search = append(roles.Search, tool.Name)
		case takesSubject || details.MatchString(tool.Name) && len(tool.Parameters()) > 0:
			roles.Detail = append(roles.Detail, tool.Name)
		case len(tool.Parameters()) == 0 && strings.Contains(strings.ToLower(tool.Name), "result"):
			roles.Read = append(roles.Read, tool.Name)
		}
	}
	return roles
}
