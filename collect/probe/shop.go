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
	"sameshelf/collect/extract"
	"sameshelf/collect/route"
	"sameshelf/data/catalog"
	"sameshelf/data/contract"
	"sameshelf/data/link"
	"sameshelf/data/profile"
	"sameshelf/data/runlog"
	"sameshelf/data/study"
)

// roomy is a budget that a diagnostic will not reach.
var roomy = study.Budget{Seconds: 600, Searches: 20_000, Details: 20_000, Shortlist: 1, Steps: 100_000}

// readingSeconds is how long one search, or the reading of one product, may take.
const readingSeconds = 90

// A Visit is a diagnostic session. It never enters a run.
type Visit struct {
	Store    *route.Store
	Catalog  *catalog.Catalog
	Language study.Language
	Route    string
	Start    string              // the opening page, relative to the language's url
	Profile  *profile.Storefront // nil for the study's
	Explore  bool                // see [route.Trip]
	Seconds  float64             // 0 for plenty

	urgent bool
	watch  func(runlog.Step) // sees each step as it ends
}

type shopFunc func(context.Context, agent.Session)

func (f shopFunc) Shop(ctx context.Context, _ agent.Task, s agent.Session) error {
	f(ctx, s)
	return nil
}

// Hints returns what the baseline is told in a diagnostic: no need, and the catalog's vocabulary.
func (v Visit) Hints() *agent.Hints {
	return &agent.Hints{Locale: v.Language.Locale, Vocabulary: v.Catalog.Vocabulary(), Kind: v.Catalog.Kind, Details: 60, Profile: cmp.Or(v.Profile, v.Store.Study.Profile.Of(v.Language.Code))}
}

// Run opens the session and, if the store can be opened, calls shop.
func (v Visit) Run(ctx context.Context, shop func(context.Context, agent.Session)) (record *runlog.Record, err error) {
	budget := roomy
	budget.Seconds = cmp.Or(v.Seconds, budget.Seconds)
	err = route.Retry(func() (err error) {
		record, err = v.Store.Run(ctx, route.Trip{
			Key: study.Key{Language: v.Language.Code, Route: v.Route}, Budget: budget, Start: v.Start, Agent: shopFunc(shop),
			Profile: v.Profile, Learning: v.Profile != nil, Explore: v.Explore, Urgent: v.urgent,
			Watch: func(s runlog.Step, _ string, _ func() []string) {
				if v.watch != nil {
					v.watch(s)
				}
			},
		})
		return err
	})
	return record, err
}

// Shop is [Visit.Run] on the page route, with the baseline's way of using a page.
func (v Visit) Shop(ctx context.Context, shop func(*baseline.PageShopper, agent.Session)) (*runlog.Record, error) {
	v.Route = study.Page
	return v.Run(ctx, func(ctx context.Context, s agent.Session) { shop(baseline.NewPageShopper(ctx, v.Hints(), s), s) })
}

// firstProblem returns the first thing that went wrong in some steps, or "".
func firstProblem(steps []runlog.Step) string {
	if i := slices.IndexFunc(steps, func(s runlog.Step) bool { return s.Outcome != runlog.OK && s.Outcome != runlog.Stopped }); i >= 0 {
		return steps[i].Message
	}
	return ""
}

// Each runs a function on every element, some at a time.
func Each[T any](ctx context.Context, items []T, f func(context.Context, *T) error) error {
	work, ctx := errgroup.WithContext(ctx)
	work.SetLimit(max(4, runtime.NumCPU()))
	for i := range items {
		work.Go(func() error { return f(ctx, &items[i]) })
	}
	return work.Wait()
}

// Search fills in lookups, which name a language, a route and a term, or no term
// for the list of all products. Each is followed as far as the study's budget would reach.
func Search(ctx context.Context, store *route.Store, c *catalog.Catalog, lookups []contract.Lookup) error {
	return Each(ctx, lookups, func(ctx context.Context, l *contract.Lookup) error {
		v := Visit{Store: store, Catalog: c, Language: store.Study.Languages.Find(l.Language), Route: l.Route, Seconds: readingSeconds}
		p := baseline.Probe{Hints: *v.Hints(), Term: l.Term, Browse: l.Term == "", Pages: store.Study.Budget.Searches}
		record, err := v.Run(ctx, func(ctx context.Context, s agent.Session) {
			seen := p.Run(ctx, s)
			l.Pages, l.Browsed = seen.Pages, seen.Browsed
		})
		if err == nil {
			l.Locale, l.Error = record.Session.ResolvedLocale, firstProblem(record.Steps)
		}
		return err
	})
}

// Link returns the catalog's address for a product, relative to a language's url, or "".
func Link(c *catalog.Catalog, v catalog.Variant, l study.Language) string {
	return Relative(c.Localized(v, catalog.URL, l.Locale), l)
}

// Relative returns an address as [Visit.Start] takes it, whatever its host.
func Relative(address string, l study.Language) string {
	u, err := url.Parse(address)
	if err != nil || u.Path == "" && u.RawQuery == "" {
		return ""
	}
	root := link.Resolve(route.Address(l, ""), ".").Path
	if !strings.HasSuffix(link.Resolve(l.URL, "").Path, "/") && !strings.Contains(link.Slug(link.Resolve(l.URL, "")), ".") {
		root = link.Resolve(l.URL, "").Path + "/"
	}
	return "./" + strings.TrimPrefix(strings.TrimPrefix(link.Target(u), root), "/")
}

// Door looks at a language's opening page for a way to its products.
func Door(ctx context.Context, store *route.Store, c *catalog.Catalog, l study.Language) (door contract.Door, err error) {
	_, err = Visit{Store: store, Catalog: c, Language: l, Seconds: readingSeconds}.Shop(ctx, func(s *baseline.PageShopper, _ agent.Session) {
		s.Dismiss()
		door.Placeholder, door.Heading = s.Page.IsPlaceholder(), s.Page.Heading.Text()
		door.Browse = s.Page.Find(extract.Browses) != nil
		door.SearchBox = s.Search(contract.Nonsense)
	})
	return door, err
}

// TryBuy opens a product, chooses its first options and clicks a buy control offline.
// pick chooses the control, and may return nil; then so is the trial.
func TryBuy(ctx context.Context, v Visit, pick func(*extract.Page) *extract.Control) (trial *contract.BuyTrial, err error) {
	v.Seconds = readingSeconds
	_, err = v.Shop(ctx, func(s *baseline.PageShopper, session agent.Session) {
		s.Dismiss()
		s.ChooseAny()
		if c := pick(s.Page); c != nil {
			if tried, err := route.TryOffline(ctx, session, c); err == nil {
				trial = &tried
			}
		}
	})
	return trial, err
}

// Buy tries the buy control of a product that was read as on sale in a language. The trial is nil if there was none.
func Buy(ctx context.Context, store *route.Store, c *catalog.Catalog, l study.Language, readings []contract.Reading) (*contract.BuyTrial, error) {
	var onSale []contract.Item
	for _, r := range readings {
		if i := slices.IndexFunc(r.Items, func(item contract.Item) bool { return item.Variant && item.Facts[extract.InStock] == "true" }); r.Language == l.Code && r.Route == study.Page && i >= 0 {
			onSale = append(onSale, r.Items[i])
		}
	}
	if len(onSale) == 0 {
		return nil, nil //nolint:nilnil // nothing to try
	}
	simplest := slices.MinFunc(onSale, func(a, b contract.Item) int { return len(a.Options) - len(b.Options) })
	return TryBuy(ctx, Visit{Store: store, Catalog: c, Language: l, Start: Relative(simplest.URL, l)}, func(p *extract.Page) *extract.Control { return p.Buy })
}
