package probe

import (
	"context"
	"fmt"
	"slices"

	"sameshelf/collect/agent"
	"sameshelf/collect/agent/baseline"
	"sameshelf/collect/route"
	"sameshelf/data/catalog"
	"sameshelf/data/contract"
	"sameshelf/data/profile"
	"sameshelf/data/runlog"
	"sameshelf/data/study"
)

// Works reports whether a search gets an answer in any of a few tries. It does not wait for the store's pace.
func Works(ctx context.Context, v Visit, term string) (works bool, err error) {
	v.Seconds, v.urgent = readingSeconds, true
	for try := 0; try < 3 && !works && err == nil; try++ {
		var record *runlog.Record
		record, err = v.Run(ctx, func(ctx context.Context, s agent.Session) {
			baseline.Probe{Hints: *v.Hints(), Term: term, Pages: 1}.Run(ctx, s)
		})
		works = err == nil && !slices.ContainsFunc(record.Steps, func(s runlog.Step) bool { return s.Outcome == runlog.Failed })
	}
	return works, err
}

// controlled is how many products a control searches for by name.
const controlled = 3

// Controls searches one language and route for nonsense, and for some exact
// names, whose products it then reads. If none is found, it does so again without the profile.
func Controls(ctx context.Context, store *route.Store, c *catalog.Catalog, tools []contract.Tool, language, via string) ([]runlog.Control, error) {
	v := Visit{Store: store, Catalog: c, Language: store.Study.Languages.Find(language), Route: via, Seconds: readingSeconds}
	controls, err := v.controls(ctx)
	found := slices.ContainsFunc(controls, func(control runlog.Control) bool {
		return slices.ContainsFunc(control.Steps, func(s runlog.Step) bool { return s.Kind == runlog.Detail })
	})
	if err != nil || found {
		return controls, err
	}
	for _, v.Profile = range guesses(tools, store.Study.Store.Tools.Search) {
		plain, err := v.controls(ctx)
		controls = append(controls, plain...)
		if err != nil || via == study.Page {
			return controls, err
		}
	}
	return controls, nil
}

// maxGuesses bounds the ways in which a search is made without the profile.
const maxGuesses = 8

// guesses returns an empty profile, and then one for each value that the search tool offers for a parameter.
func guesses(tools []contract.Tool, names []string) []*profile.Storefront {
	all := []*profile.Storefront{{}}
	search, _ := contract.Find(tools, names...)
	for _, p := range search.Parameters() {
		for _, value := range p.Enum {
			all = append(all, &profile.Storefront{Tools: map[string]profile.Tool{search.Name: {Arguments: map[string]string{p.String(): fmt.Sprint(value)}}}})
		}
	}
	return all[:min(len(all), maxGuesses)]
}

func (v Visit) controls(ctx context.Context) ([]runlog.Control, error) {
	controls := []runlog.Control{{Term: contract.Nonsense}}
	for _, product := range v.Catalog.Sample(controlled) {
		controls = append(controls, runlog.Control{Term: v.Catalog.Localized(product, catalog.Name, v.Language.Locale)})
	}
	err := Each(ctx, controls, func(ctx context.Context, control *runlog.Control) error {
		wanted := v.Catalog.Resolve(control.Term)
		p := baseline.Probe{Hints: *v.Hints(), Term: control.Term, Pages: 1, Wanted: func(item contract.Item) bool {
			return len(wanted) > 0 && v.Catalog.SameProduct(wanted[0], v.Catalog.Seen(item))
		}}
		record, err := v.Run(ctx, func(ctx context.Context, s agent.Session) { p.Run(ctx, s) })
		if err != nil {
			return err
		}
		control.Language, control.Route, control.Plain, control.Tools, control.Steps = v.Language.Code, v.Route, v.Profile != nil, record.Session.Tools, record.Steps
		for i, s := range control.Steps {
			if s.Kind == runlog.Detail || i == 0 && control.Term != contract.Nonsense { // only what was read there is of use
				control.Steps[i].Text = ""
			}
		}
		return nil
	})
	return controls, err
}
