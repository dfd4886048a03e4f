package probe

import (
	"cmp"
	"context"
	"slices"

	"sameshelf/collect/agent"
	"sameshelf/collect/agent/baseline"
	"sameshelf/collect/route"
	"sameshelf/data/catalog"
	"sameshelf/data/contract"
	"sameshelf/data/runlog"
	"sameshelf/data/study"
)

// An Account is a reading, with the steps that made it.
type Account struct {
	contract.Reading

	Steps   []runlog.Step // the opening page's comes first
	Secrets []string      // the cookies that the steps may have echoed
}

// Read fills in readings, which name a language, a route and a product. Each has a session of its own.
func Read(ctx context.Context, store *route.Store, c *catalog.Catalog, readings []contract.Reading) error {
	return Each(ctx, readings, func(ctx context.Context, r *contract.Reading) error {
		v := Visit{Store: store, Catalog: c, Language: store.Study.Languages.Find(r.Language), Route: r.Route}
		account, err := v.ReadAlone(ctx, r.Product, "")
		*r = account.Reading
		return err
	})
}

// ReadAlone searches for a product, given by its first variant's ID, and then reads
// it whether it was found or not. The term is "" for the export's name.
func (v Visit) ReadAlone(ctx context.Context, product, term string) (Account, error) {
	accounts, err := v.read(ctx, []contract.Reading{{Product: product, Term: term}})
	if err != nil {
		return Account{}, err
	}
	a, first := accounts[0], v.Catalog.Resolve(product)[0]
	v.Start, v.Seconds = Link(v.Catalog, first, v.Language), readingSeconds
	if a.Items != nil || v.Route != study.Page || v.Start == "" {
		return a, nil
	}
	record, err := v.Run(ctx, func(ctx context.Context, s agent.Session) {
		a.Items = baseline.Probe{Hints: *v.Hints(), Product: &contract.Item{}}.Run(ctx, s).Variants
	})
	if err == nil {
		a.Error, a.Texts = cmp.Or(a.Error, firstProblem(record.Steps)), excerpts(record.Steps)
		a.Steps, a.Secrets = append(a.Steps, record.Steps...), append(a.Secrets, record.Secrets...)
	}
	return a, err
}

// ReadTogether reads some products one after another in one tab. A page that is not among the results is not opened.
func (v Visit) ReadTogether(ctx context.Context, products []string) ([]Account, error) {
	readings := make([]contract.Reading, len(products))
	for i, product := range products {
		readings[i].Product = product
	}
	return v.read(ctx, readings)
}

func (v Visit) read(ctx context.Context, readings []contract.Reading) ([]Account, error) {
	accounts := make([]Account, len(readings))
	for i, r := range readings {
		first := v.Catalog.Resolve(r.Product)[0]
		r.Language, r.Route = v.Language.Code, v.Route
		r.Term = cmp.Or(r.Term, v.Catalog.Localized(first, catalog.Name, v.Language.Locale), r.Product)
		accounts[i].Reading = r
	}
	taken, ends := 0, make([]int, len(readings)) // steps so far, and by the end of each product
	v.Seconds, v.watch = float64(readingSeconds*len(readings)), func(s runlog.Step) { taken = s.Index + 1 }
	record, err := v.Run(ctx, func(ctx context.Context, s agent.Session) {
		run := baseline.Prober(ctx, v.Hints(), s)
		for i := range accounts {
			v.readOne(run, &accounts[i].Reading)
			ends[i] = taken
		}
	})
	if err != nil {
		return nil, err
	}
	from := 1
	for i := range accounts {
		a, to := &accounts[i], min(max(ends[i], from), len(record.Steps))
		a.Steps, a.Secrets, from = slices.Concat(record.Steps[:1], record.Steps[from:to]), record.Secrets, to
		a.Error, a.Texts = firstProblem(a.Steps), excerpts(a.Steps)
		// A product in a list that no search brought up, such as the opening page's, was not found by one.
		a.Browsed = a.Browsed || a.Findable && !slices.ContainsFunc(a.Steps, func(s runlog.Step) bool { return s.Kind != runlog.Detail && len(s.Shown) > 0 })
	}
	return accounts, nil
}

func (v Visit) readOne(run func(baseline.Probe) baseline.Sighting, r *contract.Reading) {
	c, first := v.Catalog, v.Catalog.Resolve(r.Product)[0]
	r.Findable = false
	seen := run(baseline.Probe{
		Term: r.Term, Pages: v.Store.Study.Budget.Searches,
		Product: &contract.Item{ID: cmp.Or(c.Get(first, catalog.Handle), c.Get(first, catalog.ProductID)), SKU: c.Get(first, catalog.SKU), URL: c.Get(first, catalog.URL), Name: r.Term},
		Wanted: func(item contract.Item) bool {
			r.Findable = c.SameProduct(first, c.Seen(item))
			return r.Findable
		},
	})
	r.Items, r.Browsed = seen.Variants, seen.Browsed
}

// excerpts returns the text in which each variant was last read.
func excerpts(steps []runlog.Step) map[string]contract.Excerpt {
	texts := map[string]contract.Excerpt{}
	for _, s := range steps {
		for _, item := range s.Shown {
			texts[item.Reference()] = contract.Excerpt{Text: s.Text, Arguments: s.Arguments, ViaTool: s.ViaTool}
		}
	}
	return texts
}
