package job

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"sameshelf/analyze/audit"
	"sameshelf/analyze/draft"
	"sameshelf/analyze/review"
	"sameshelf/collect/probe"
	"sameshelf/collect/route"
	"sameshelf/data/catalog"
	"sameshelf/data/contract"
	"sameshelf/data/match"
	"sameshelf/data/owned"
	"sameshelf/data/profile"
	"sameshelf/data/study"
	"sameshelf/data/table"
	"sameshelf/report"
)

// Init writes a study and drafts its needs, or drafts another holdout.
type Init struct {
	Exports

	Dir, Store string
	Languages  map[string]string // locale → address, beside those that the store links to
	Access     study.Access
	Holdout    bool
}

// liveProducts is init's copy of a Shopify store's products.json.
const liveProducts = "live-products.json"

// Run does the job.
func (i Init) Run(ctx context.Context, e *Env) error {
	if i.Holdout {
		return i.holdout(ctx, e)
	}
	if _, err := os.Stat(filepath.Join(i.Dir, "study.yaml")); err == nil {
		return fmt.Errorf("%s already has a study, and nothing is overwritten; name another folder, or draft fresh needs with --holdout", i.Dir)
	}
	met, err := i.meet(ctx, e)
	if err != nil {
		return err
	}
	defer met.store.Close()
	s, c, store := met.store.Study, met.Catalog, met.store
	outputs := owned.Files{"study.schema.json": table.Bytes(study.StudySchema), "cases.schema.json": table.Bytes(study.CasesSchema)}
	if met.feed != nil {
		outputs[liveProducts] = table.Bytes(met.feed)
	}
	if len(s.Profile) > 0 {
		outputs[study.ProfileFile("study.yaml")] = table.Bytes(append([]byte(profile.Heading+"\n"), s.Profile.YAML()...))
	}
	d, err := drafter(ctx, store, c)
	if err != nil {
		return err
	}
	if s.Store.Currency == "" {
		e.Out.Printf("To fill in: store.currency, which neither the export nor the store names; add it to the requests too.")
	}
	dir, _ := filepath.Abs(i.Dir)
	for n, source := range s.Catalog {
		if path, _ := filepath.Abs(source.File); !source.IsURL() {
			path, _ = filepath.Rel(dir, path)
			s.Catalog[n].File = filepath.ToSlash(path)
		}
	}
	if s.Store.LiveCatalog != nil {
		s.Catalog = append(s.Catalog, catalog.Source{File: liveProducts})
	}
	outputs["study.yaml"] = english().Starter("study.yaml", *s)
	return i.write(e, d, outputs, "labels.csv", batch{"cases.yaml", 4}, batch{"confirmation.yaml", 2})
}

// maxCategories bounds the searches that look for deeper candidates.
const maxCategories = 6

// drafter prepares to draft needs, after seeing how deep the largest categories go.
func drafter(ctx context.Context, store *route.Store, c *catalog.Catalog) (*draft.Drafter, error) {
	s := store.Study
	sizes, example := map[string]int{}, map[string]catalog.Variant{}
	for _, v := range c.Products() {
		if name := c.Get(v, catalog.Category); name != "" && s.Enforceable() == nil {
			sizes[name]++
			example[name] = v
		}
	}
	largest := slices.SortedFunc(maps.Keys(sizes), func(a, b string) int { return cmp.Or(sizes[b]-sizes[a], cmp.Compare(a, b)) })
	var lookups []contract.Lookup
	var category []string // of each lookup
	for _, name := range largest[:min(len(largest), maxCategories)] {
		for _, l := range s.Languages {
			for _, via := range s.Routes {
				lookups = append(lookups, contract.Lookup{Language: l.Code, Route: via, Term: c.Localized(example[name], catalog.Category, l.Locale)})
				category = append(category, name)
			}
		}
	}
	if err := probe.Search(ctx, store, c, lookups); err != nil {
		return nil, err
	}
	wording := map[string]*report.Words{}
	return &draft.Drafter{
		Catalog: c, Study: s,
		Phrase: func(locale string, w draft.Wish) string {
			if _, looked := wording[locale]; !looked {
				wording[locale], _ = report.NewWords(locale)
			}
			// The Chinese wording is simplified.
			if wording[locale] == nil || match.Language(locale) == "zh" && !match.SameLanguage(locale, "zh-Hans") {
				return ""
			}
			return wording[locale].Say("draft.request", report.Args{"subject": w.Subject, "named": w.Named, "options": w.Options, "limit": w.Limit, "currency": w.Currency})
		},
		IsDeep: func(v catalog.Variant, qualifying []string) bool {
			searched := false
			for n := range lookups {
				if category[n] == c.Get(v, catalog.Category) {
					searched = true
					if audit.Depth(c, &lookups[n], qualifying) < 2 {
						return false
					}
				}
			}
			return searched
		},
	}, nil
}

// A batch is a file of so many needs in each family.
type batch struct {
	file string
	each int
}

func (i Init) write(e *Env, d *draft.Drafter, outputs owned.Files, labels string, batches ...batch) error {
	known := len(d.Earlier)
	var lines []string
	for _, b := range batches {
		needs, unsupported := d.Draft(b.each)
		if needs == nil {
			return errors.New("no fresh need can be drafted: the catalog has too few named variants in stock")
		}
		outputs[b.file] = english().Starter("cases.yaml", needs)
		lines = append(lines, fmt.Sprintf("%s: %d drafted needs", filepath.Join(i.Dir, b.file), len(needs)))
		if unsupported != nil {
			lines[len(lines)-1] += ". This store allows too few of some kinds (" + strings.Join(unsupported, ", ") + "), so more ask for a product by name"
		}
	}
	outputs[labels] = func(w io.Writer) error { return review.WriteLabels(w, d.Study.Languages.Codes(), d.Earlier[known:]) }
	if err := owned.Create(i.Dir, outputs); err != nil {
		return err
	}
	path := filepath.Join(i.Dir, "study.yaml")
	e.Out.Printf("%s", strings.Join(lines, "\n"))
	e.Out.Printf("%s: optional, for a second person to list the qualifying variants; take it back with review --apply", filepath.Join(i.Dir, labels))
	if i.Holdout {
		e.next("check", path, "--cases", filepath.Join(i.Dir, batches[0].file))
	} else {
		if len(d.Study.Profile) > 0 {
			e.Out.Printf("%s: what was learned of the store; you can correct any line", study.ProfileFile(path))
		}
		e.Out.Printf("%s: set the gate's two targets, at its end", path)
		e.Out.Printf("Drafts can be run at once. For a release, reword each as a shopper would, and delete its `draft: true`.")
		e.next("check", path)
	}
	return nil
}

func (i Init) holdout(ctx context.Context, e *Env) error {
	s, err := e.load(ctx, i.Dir, "", true)
	if err != nil {
		return err
	}
	earlier := s.Needs
	others, _ := filepath.Glob(filepath.Join(i.Dir, "confirmation*"))
	for _, path := range others {
		other, err := e.load(ctx, i.Dir, path, true)
		if err != nil {
			return err
		}
		earlier = append(earlier, other.Needs...)
	}
	store, err := e.store(&s.Study, s.keys, "")
	if err != nil {
		return err
	}
	defer store.Close()
	d, err := drafter(ctx, store, s.Catalog)
	if err != nil {
		return err
	}
	d.Earlier = earlier
	return i.write(e, d, owned.Files{}, fmt.Sprintf("labels-%d.csv", len(others)+1), batch{fmt.Sprintf("confirmation-%d.yaml", len(others)+1), 2})
}
