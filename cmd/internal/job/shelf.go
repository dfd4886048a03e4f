package job

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"sameshelf/analyze/proof"
	"sameshelf/analyze/shelf"
	"sameshelf/collect/probe"
	"sameshelf/collect/route"
	"sameshelf/data/catalog"
	"sameshelf/data/contract"
	"sameshelf/data/runlog"
	"sameshelf/data/study"
)

// A stocktake checks products in every condition, and writes an entry for each.
type stocktake struct {
	*study.Inputs

	env      *Env
	store    *route.Store
	journal  *shelf.Journal
	products []catalog.Variant // the first variant of each
	jobs     int
	isPaced  bool
}

// The most products that are read in one tab. Opening a tab costs as much as ten products
// through the tools, and a kill loses the work of the tabs that are open.
const (
	perTab      = 40
	perQuickTab = 250 // with no page to read, and no pace to keep
)

// shelfConditions lists each language on each route that a study uses. withPage adds the page, to compare the tools with.
func shelfConditions(s *study.Study, withPage bool) []shelf.Condition {
	var all []shelf.Condition
	for _, language := range s.Languages.Codes() {
		for _, via := range []string{study.Page, study.Tool} {
			if slices.Contains(s.Routes, via) || slices.Contains(s.Routes, study.Free) || via == study.Page && withPage {
				all = append(all, shelf.Condition{Language: language, Route: via})
			}
		}
	}
	return all
}

// run checks the products at some places.
func (t *stocktake) run(ctx context.Context, places []int, progress func(done, total int)) error {
	readers := t.readers(ctx)
	work, ctx := errgroup.WithContext(ctx)
	work.SetLimit(t.jobs)
	var mu sync.Mutex
	done := 0
	progress(0, len(places))
	size := perTab
	if !t.isPaced && !slices.ContainsFunc(t.journal.Conditions, func(c shelf.Condition) bool { return c.Route == study.Page }) {
		size = perQuickTab
	}
	size = min(size, 1+len(places)*len(readers)/(2*t.jobs)) // small shelves keep every tab busy too
	for batch := range slices.Chunk(places, size) {
		if ctx.Err() != nil {
			break
		}
		entries, ids := make([]*shelf.Entry, len(batch)), make([]string, len(batch))
		for i, place := range batch {
			entries[i], ids[i] = shelf.NewEntry(t.Inputs, place, t.products[place], len(readers)), t.Catalog.ID(t.products[place])
		}
		var finished atomic.Int64
		for condition, r := range readers {
			work.Go(func() error {
				looks, err := r.read(ctx, ids)
				for i, look := range looks {
					entries[i].Looks[condition] = look
				}
				if err != nil || int(finished.Add(1)) < len(readers) {
					return err
				}
				mu.Lock()
				defer mu.Unlock()
				done += len(entries)
				progress(done, len(places))
				return t.journal.Add(entries)
			})
		}
	}
	return work.Wait()
}

// A shelfReader reads and judges products in one condition.
type shelfReader struct {
	visit   probe.Visit
	secrets *runlog.Redactor
	judge   *shelf.Judge
	// controlled returns a judge that has seen the control searches. They are made only if a search misses.
	controlled func() (*shelf.Judge, error)
}

func (t *stocktake) readers(ctx context.Context) []shelfReader {
	tools := map[string][]contract.Tool{}
	for i, l := range t.Study.Languages {
		tools[l.Code] = t.journal.Opening(i).Tools
	}
	witness := proof.Witnesses(t.Inputs, tools)
	var readers []shelfReader
	for _, c := range t.journal.Conditions {
		readers = append(readers, shelfReader{
			visit:   probe.Visit{Store: t.store, Catalog: t.Catalog, Language: t.Study.Languages.Find(c.Language), Route: c.Route},
			secrets: t.env.secrets,
			judge:   shelf.NewJudge(t.Inputs, c, witness(c.Language, c.Route, nil)),
			controlled: sync.OnceValues(func() (*shelf.Judge, error) {
				controls, err := probe.Controls(ctx, t.store, t.Catalog, tools[c.Language], c.Language, c.Route)
				return shelf.NewJudge(t.Inputs, c, witness(c.Language, c.Route, controls)), err
			}),
		})
	}
	return readers
}

// tries is how often a tab is opened, or a product read again, while that fails.
const tries = 3

func (r shelfReader) read(ctx context.Context, products []string) ([]shelf.Look, error) {
	accounts, err := r.visit.ReadTogether(ctx, products)
	for try := 1; try < tries && err == nil && closed(accounts[0]) != nil; try++ {
		accounts, err = r.visit.ReadTogether(ctx, products)
	}
	if err != nil {
		return nil, err
	} else if err := closed(accounts[0]); err != nil {
		return nil, err
	}
	looks := make([]shelf.Look, len(accounts))
	for i, account := range accounts {
		if looks[i], err = r.settle(ctx, account); err != nil {
			return nil, err
		}
	}
	return looks, nil
}

// closed returns an error if an account's opening page did not load. The check then stops, and can be resumed.
func closed(account probe.Account) error {
	if opening := account.Steps[0]; opening.Outcome != runlog.OK {
		return fmt.Errorf("cannot open the store in %s: %s", account.Language, opening.Message)
	}
	return nil
}

// settle judges an account. What the products before it in its tab, or a passing
// failure, may have spoilt is read again in a fresh tab, and that reading counts.
func (r shelfReader) settle(ctx context.Context, account probe.Account) (shelf.Look, error) {
	look, err := r.look(account)
	failure, secrets := failedStep(account), r.secrets.With(account.Secrets)
	hasNoTools := r.visit.Route == study.Tool && len(account.Steps) == 1
	mayBeSpoilt := len(look.Remarks) > 0 && (r.visit.Route == study.Page || look.IsUnsure())
	if err != nil || hasNoTools || failure == nil && !mayBeSpoilt {
		return look, err
	}
	term := r.judge.StoresName(&account.Reading)
	for range tries {
		if account, err = r.visit.ReadAlone(ctx, account.Product, term); err != nil {
			return look, err
		}
		if own := r.judge.StoresName(&account.Reading); term == "" && own != "" {
			term = own
		} else if failedStep(account) == nil {
			break
		}
	}
	look, err = r.look(account)
	if failure != nil && failedStep(account) == nil {
		look.Failed = new(runlog.Cleaned(secrets, shelf.EvidenceAt(failure, failure.Message)))
	}
	return look, cmp.Or(err, closed(account))
}

func (r shelfReader) look(account probe.Account) (look shelf.Look, err error) {
	judge := r.judge
	if !account.Findable {
		if judge, err = r.controlled(); err != nil {
			return look, err
		}
	}
	look = judge.Look(&account.Reading, account.Steps)
	if len(look.Remarks) > 0 {
		look.Remarks = runlog.Cleaned(r.secrets.With(account.Secrets), look.Remarks)
	}
	return look, nil
}

// failedStep returns the first step that might go through on another try, or nil. A tool may refuse a search just for being busy.
func failedStep(account probe.Account) *runlog.Step {
	for i, s := range account.Steps {
		if s.Outcome == runlog.Failed || s.Outcome == runlog.Refused && s.ViaTool && s.Kind == runlog.Search {
			return &account.Steps[i]
		}
	}
	return nil
}

// resumable is how long after its last entry a check is taken up again. Later, its entries are out of date.
const resumable = 24 * time.Hour

// beginJournal opens a folder's unfinished check if it is of the same plan, and otherwise begins one.
func (e *Env) beginJournal(dir string, plan shelf.Plan) (*shelf.Journal, error) {
	if err := os.MkdirAll(dir, 0o750); err != nil {
		return nil, err
	}
	path := filepath.Join(dir, shelf.UnfinishedFile)
	before, absent := os.Stat(path)
	journal, err := shelf.OpenJournal(path, &plan)
	if err != nil || absent != nil {
		return journal, err
	} else if journal.Hash == plan.Hash && journal.Shard == plan.Shard && time.Since(before.ModTime()) < resumable {
		e.Err.Printf("Resuming: %d products are done.", journal.Len())
		return journal, nil
	}
	e.Err.Printf("The unfinished check in %s is of another export, store or shard, or over a day old. Beginning again.", dir)
	if err := journal.Remove(); err != nil {
		return nil, err
	}
	return shelf.OpenJournal(path, &plan)
}
