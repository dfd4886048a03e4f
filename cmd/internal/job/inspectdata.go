package job

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"time"

	"sameshelf/analyze/audit"
	"sameshelf/analyze/shelf"
	"sameshelf/collect/probe"
	"sameshelf/collect/route"
	"sameshelf/data/catalog"
	"sameshelf/data/contract"
	"sameshelf/data/link"
	"sameshelf/data/owned"
	"sameshelf/data/study"
)

// remoteRate is how many steps a second are taken on a store that is not on this machine.
const remoteRate = 2

// products checks a study's products, and shows what it finds with an audit of the pages.
func (i Inspect) products(ctx context.Context, e *Env, s *setting, store *route.Store, inspection contract.Inspection, known shelf.Known) (*audit.Audit, error) {
	chosen, err := i.choose(s.Catalog)
	if err != nil {
		return nil, err
	}
	plan := shelf.Plan{Conditions: shelfConditions(&s.Study, !i.All), Products: len(chosen), Shard: i.Shard, Inspection: inspection, Languages: len(s.Study.Languages)}
	plan.Hash = i.hash(s, chosen, plan.Conditions)
	if plan.ListsAll, err = listingAll(ctx, s, store, &plan); err != nil {
		return nil, err
	}
	dir := i.Out
	if dir == "" || !i.All {
		if dir, err = os.MkdirTemp("", "sameshelf-shelf-"); err != nil {
			return nil, err
		}
		defer os.RemoveAll(dir)
	}
	journal, err := e.beginJournal(dir, plan)
	if err != nil {
		return nil, err
	}
	defer journal.Close()
	shard, shards, _ := parseShard(i.Shard) // checked with the other flags
	var places []int
	for place := max(shard-1, 0); place < len(chosen); place += max(shards, 1) {
		if !journal.Has(place) {
			places = append(places, place)
		}
	}
	isPaced := i.pace(e, store, len(places), len(plan.Conditions))
	take := stocktake{Inputs: s.Inputs, env: e, store: store, journal: journal, products: chosen, jobs: i.Jobs, isPaced: isPaced}
	if err := cmp.Or(take.run(ctx, places, e.progress("products")), ctx.Err()); err != nil {
		if dir == i.Out {
			e.Err.Printf("%d products are done; the same command goes on from there.", journal.Len())
		}
		return nil, err
	}
	a, err := i.conclude(e, shelf.Journals{journal}, known)
	if err != nil {
		return nil, err
	}
	return a, journal.Remove()
}

// hash identifies all that an entry is judged by.
func (i Inspect) hash(s *setting, chosen []catalog.Variant, conditions []shelf.Condition) string {
	parts := []any{s.Catalog.IDs(chosen), s.Study.Languages, conditions, s.Study.Store.Tax, s.Study.Store.Market}
	for _, source := range s.Study.Catalog {
		parts = append(parts, source.Columns)
	}
	for _, file := range s.Files {
		if file.Role == "catalog" {
			parts = append(parts, study.Hash(file.Data))
		}
	}
	if i.Study != "" { // one that is learned each time may differ in its timings
		parts = append(parts, s.Study.Profile)
	}
	return study.Hash(parts)
}

// pace sets how fast the store is asked, and says what it will be asked.
func (i Inspect) pace(e *Env, store *route.Store, products, conditions int) (isPaced bool) {
	rate := i.Rate
	isRemote := func(l study.Language) bool { return !link.IsLoopback(link.Resolve(l.URL, "")) }
	if rate == 0 && slices.ContainsFunc(store.Study.Languages, isRemote) {
		rate = remoteRate
	}
	requests, how := 2*products*conditions, "as fast as the store answers"
	if rate > 0 {
		store.Pace.Space(time.Duration(float64(time.Second) / rate))
		how = fmt.Sprintf("at most %g steps a second (--rate), so %s or more", rate, (time.Duration(float64(requests)/rate) * time.Second).Round(time.Second))
	}
	e.Err.Printf("Checking %d products: at least %d requests, a search and a view of each in each language and route; %s.", products, requests, how)
	return rate > 0
}

// listingAll names the search tools that take no page, and need none: they gave every hit for the catalog's commonest word.
func listingAll(ctx context.Context, s *setting, store *route.Store, plan *shelf.Plan) ([]string, error) {
	l := s.Study.Languages[0]
	search, found := contract.Find(plan.Opening(0).Tools, s.Study.Store.Tools.Search...)
	lookups := []contract.Lookup{{Language: l.Code, Route: study.Tool, Term: s.Catalog.CommonWord(l.Locale)}}
	if !found || search.Paged() || lookups[0].Term == "" {
		return nil, nil
	}
	if err := probe.Search(ctx, store, s.Catalog, lookups); err != nil || !audit.HasEveryHit(s.Catalog, l.Locale, &lookups[0]) {
		return nil, err
	}
	return []string{search.Name}, nil
}

// conclude sums up a check's journals, and shows and saves the result.
func (i Inspect) conclude(e *Env, journals shelf.Journals, known shelf.Known) (*audit.Audit, error) {
	all, err := shelf.Open(journals)
	if err != nil {
		return nil, err
	}
	summary, err := all.Summarize(known)
	if err != nil {
		return nil, err
	}
	a := audit.Tools(&all.Inspection)
	a.AddShelf(summary, all.ListsAll)
	if !i.All {
		if a.Products, err = all.List(study.Tool); err != nil {
			return nil, err
		}
		return a, i.show(e, a, nil)
	}
	files := owned.Files{shelf.RowsFile: all.WriteRows, shelf.ShardFile: nil, shelf.CarriedFile: nil}
	if i.Shard != "" {
		files[shelf.ShardFile] = journals[0].Copy
	}
	if carried := summary.Carried(); len(carried) > 0 {
		files[shelf.CarriedFile] = carried.Write
	}
	return a, i.show(e, a, files)
}

// choose returns the first variant of every product, of those asked for, or of a sample that is the same every time.
func (i Inspect) choose(c *catalog.Catalog) ([]catalog.Variant, error) {
	var chosen []catalog.Variant
	for _, reference := range i.Products {
		found := c.Resolve(reference)
		if len(found) == 0 {
			return nil, fmt.Errorf("the catalog has no product %q", reference)
		}
		chosen = append(chosen, c.Siblings(found[0])[0])
	}
	if i.All {
		chosen = c.Products()
	} else if chosen == nil {
		chosen = c.Products()
		rand.New(rand.NewPCG(1, 1)).Shuffle(len(chosen), func(a, b int) { chosen[a], chosen[b] = chosen[b], chosen[a] })
		chosen = chosen[:min(len(chosen), max(i.Sample, 0))]
	}
	slices.Sort(chosen)
	return slices.Compact(chosen), nil
}

// readKnown reads the faults of an earlier check of the shelf, given its folder or a file in it.
func readKnown(path string) (shelf.Known, error) {
	if info, err := os.Stat(path); err != nil {
		return nil, err
	} else if info.IsDir() {
		path = filepath.Join(path, shelf.RowsFile)
	} else if filepath.Ext(path) == ".json" {
		path = filepath.Join(filepath.Dir(path), shelf.RowsFile)
	}
	known, err := shelf.ReadKnown(path)
	if err != nil {
		return nil, err
	}
	path = filepath.Join(filepath.Dir(path), shelf.CarriedFile)
	if _, err := os.Stat(path); errors.Is(err, os.ErrNotExist) {
		return known, nil
	}
	carried, err := shelf.ReadKnown(path)
	maps.Copy(known, carried)
	return known, err
}

// mergeShelves joins the shards of a check of the shelf.
func (m Merge) mergeShelves(e *Env) error {
	var journals shelf.Journals
	for _, dir := range m.Shards {
		journal, err := shelf.OpenJournal(filepath.Join(dir, shelf.ShardFile), nil)
		if errors.Is(err, os.ErrNotExist) {
			return fmt.Errorf("%s is not a finished shard of inspect, as %s is", dir, m.Shards[0])
		} else if err != nil {
			return err
		}
		defer journal.Close()
		for n, other := range journals {
			_, of, _ := parseShard(journal.Shard)
			if _, othersOf, _ := parseShard(other.Shard); other.Hash != journal.Hash || of != othersOf {
				return fmt.Errorf("%s and %s are shards of different exports, stores or splits", m.Shards[n], dir)
			} else if other.Shard == journal.Shard {
				return fmt.Errorf("%s and %s are both shard %s; give one", m.Shards[n], dir, journal.Shard)
			}
		}
		journals = append(journals, journal)
	}
	i := Inspect{All: true, Out: m.Out, Against: m.Against, Language: m.Language}
	known, err := i.readAgainst()
	if err != nil {
		return err
	}
	a, err := i.conclude(e, journals, known)
	if err == nil && a.IsNewlyWrong() {
		return Exit(1)
	}
	return err
}
