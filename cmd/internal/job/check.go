package job

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"

	"sameshelf/analyze/audit"
	"sameshelf/analyze/code"
	"sameshelf/collect"
	program "sameshelf/collect/agent/command"
	"sameshelf/collect/agent/model"
	"sameshelf/collect/probe"
	"sameshelf/collect/route"
	"sameshelf/data/catalog"
	"sameshelf/data/contract"
	"sameshelf/data/runlog"
	"sameshelf/data/study"
	"sameshelf/data/table"
)

// Check finds all that can be known before a run is paid for.
type Check struct {
	Study, Cases string
	Relearn      bool
}

// A checkLog is what check saw and found, kept beside the study.
type checkLog struct {
	contract.Probe

	Proofs   []audit.Proof   `json:"proofs"`
	Findings []audit.Finding `json:"findings"`
	// Unsupported gives the substance of each deeper need that was not deeper, by ID.
	Unsupported map[string]string `json:"unsupported"`
}

// readCheckLog returns the latest check's log, which is empty if there has been none. Any other file in its place is an error.
func readCheckLog(studyPath string) (log checkLog, err error) {
	path := study.ProbeFile(studyPath)
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return log, nil
	} else if err == nil && (json.Unmarshal(data, &log) != nil || log.Unsupported == nil) {
		err = fmt.Errorf("%s is not the log of a check, and check would write over it; move it", path)
	}
	return log, err
}

// searched identifies what a need asks, and the terms that it was searched by.
func searched(n *study.Need) string { return study.Hash([]any{n.Substance(), n.Terms}) }

// blocked refuses a study with a deeper need that the latest check found not to be.
func blocked(s *setting) error {
	if log, err := readCheckLog(s.path); err == nil {
		for i := range s.Needs {
			if n := &s.Needs[i]; n.Deeper() && log.Unsupported[n.ID] == searched(n) {
				return fmt.Errorf("check found that %q is not a deeper candidate on this store; replace it or change its family, or run check again", n.ID)
			}
		}
	}
	return nil
}

// Run does the job.
func (c Check) Run(ctx context.Context, e *Env) error {
	s, err := e.load(ctx, c.Study, c.Cases, true)
	if err != nil {
		return err
	}
	if _, err := readCheckLog(s.path); err != nil {
		return err
	}
	// From here on, what goes wrong is what check is for.
	err = c.check(ctx, e, s)
	if _, explained := errors.AsType[Exit](err); err == nil || explained || ctx.Err() != nil || errors.Is(err, errNoBrowser) {
		return err
	}
	e.Out.Labelled("  ", "✕", "hold", err.Error())
	return c.verdict(e, s, 1)
}

var errNoBrowser = errors.New("cannot check the store")

func (c Check) check(ctx context.Context, e *Env, s *setting) error {
	if err := cmp.Or(s.Label(false), collect.Runnable(s.Inputs)); err != nil {
		return err
	}
	plan := study.NewPlan(&s.Study, s.Needs, 0)
	e.Out.Printf("%d sessions: %d needs × %d languages × %d routes × %d repeats, on %d variants.",
		plan.Size(), len(plan.Needs), len(plan.Languages), len(plan.Routes), plan.Repeats, len(s.Catalog.Rows))
	if err := e.prove(ctx, s); err != nil {
		return err
	}
	store, err := e.store(&s.Study, s.keys, "")
	if err != nil {
		return fmt.Errorf("%w: %w", errNoBrowser, err)
	}
	defer store.Close()
	if len(s.Study.Store.Tools.Search) == 0 && !slices.Equal(s.Study.Routes, []string{study.Page}) {
		return s.Study.Enforceable()
	}
	for _, l := range s.Study.Languages { // a wall is told at once, and not after learning from it
		if err := store.Look(ctx, l, nil); err != nil {
			return err
		}
	}
	if err := e.learn(ctx, s, store, c.Relearn); err != nil {
		return err
	}
	log := checkLog{Unsupported: map[string]string{}}
	if log.Probe, err = e.probe(ctx, s, store); err != nil {
		return err
	}
	if stock := audit.Stock(s.Inputs, log.Readings); len(stock) > 0 {
		if err := saveStock(study.StockFile(s.path), stock); err != nil {
			return err
		}
		e.Out.Printf("The export lacks the stock of %d variants; it is now in %s.", len(stock), study.StockFile(s.path))
		if s, err = e.load(ctx, c.Study, c.Cases, true); err != nil {
			return err
		} else if err := s.Label(false); err != nil {
			return err
		}
	}
	events, err := s.rulings()
	if err != nil {
		return err
	}
	words, blocking := english(), 0
	log.Findings = audit.Check(s.Inputs, &log.Probe, runlog.Rulings(events))
	log.Proofs = audit.Proofs(s.Inputs, &log.Probe)
	words.Explain(log.Findings)
	e.Out.Proofs(words, log.Proofs, log.Buys)
	for _, f := range log.Findings {
		if f.Blocks {
			blocking++
		}
		if i := slices.IndexFunc(s.Needs, func(n study.Need) bool { return f.Rule == code.FindingDeeperUnsupported && n.ID == f.Args["need"] }); i >= 0 {
			log.Unsupported[s.Needs[i].ID] = searched(&s.Needs[i])
		}
	}
	e.Out.Findings(words, log.Findings)
	if s.Study.Agent.Kind != study.Baseline {
		e.Out.Estimate(words, audit.Estimated(s.Inputs, &log.Probe, len(s.Prompt), defaultJobs(s.Study.Agent.Kind)))
	}
	if err := cmp.Or(table.Replace(study.ProbeFile(s.path), table.Bytes(e.secrets.JSON(log))), c.drifted(ctx, s)); err != nil {
		return err
	}
	return c.verdict(e, s, blocking)
}

// probe shops the live store for what a check needs to know.
func (e *Env) probe(ctx context.Context, s *setting, store *route.Store) (contract.Probe, error) {
	p := contract.Probe{Visits: map[string]contract.Visit{}, Doors: map[string]contract.Door{}, Buys: map[string]contract.BuyTrial{}}
	tools, err := preflight(ctx, store)
	if err != nil {
		return p, err
	}
	b, _ := store.Browser()
	p.Browser = b.Version
	p.Lookups, p.Readings = audit.Questions(s.Inputs)
	e.Err.Printf("Making %d searches and reading %d products on the store…", len(p.Lookups), len(p.Readings))
	if err := cmp.Or(probe.Search(ctx, store, s.Catalog, p.Lookups), probe.Read(ctx, store, s.Catalog, p.Readings)); err != nil {
		return p, err
	}
	for _, l := range s.Study.Languages {
		p.Visits[l.Code] = contract.Visit{Tools: tools[l.Code], Misplaced: store.Misplaced(l.Code)}
		if p.Doors[l.Code], err = probe.Door(ctx, store, s.Catalog, l); err != nil {
			return p, err
		}
		trial, err := probe.Buy(ctx, store, s.Catalog, l, p.Readings)
		if err != nil {
			return p, err
		} else if trial != nil {
			p.Buys[l.Code] = *trial
		}
	}
	return p, nil
}

func (c Check) drifted(ctx context.Context, s *setting) error {
	if s.Study.Store.LiveCatalog == nil {
		return nil
	}
	live, err := s.live(ctx)
	if err != nil {
		return err
	} else if changes := catalog.Diff(s.Catalog, s.Catalog.Updated(live)); changes != nil {
		return fmt.Errorf("the live catalog does not match the export (%s); export it again, or if the store adds tax, declare it as store.tax", collect.Describe(changes))
	}
	return nil
}

func (c Check) verdict(e *Env, s *setting, blocking int) error {
	again := []string{s.path}
	if c.Cases != "" {
		again = append(again, "--cases", c.Cases)
	}
	if blocking > 0 {
		e.Out.Printf("Not ready: mend what is marked ✕.")
		e.next(append([]string{"check"}, again...)...)
		return Exit(1)
	}
	e.Out.Printf("Ready to run.")
	e.next(slices.Concat([]string{"collect"}, again, []string{"--out", "run-1"})...)
	return nil
}

// prove shows that the agent can be started, with one small call for a model or one start of a program.
func (e *Env) prove(ctx context.Context, s *setting) error {
	shopper, release, err := e.shopper(s)
	if err != nil {
		return err
	}
	defer release()
	if m, ok := shopper.(*model.Agent); ok {
		version, err := m.Prove(ctx)
		if err != nil {
			return err
		}
		e.Out.Printf("The key works, and %s answered.", cmp.Or(version, m.Model))
	}
	if p, ok := shopper.(*program.Agent); ok {
		if err := p.Prove(ctx); err != nil {
			return err
		}
		e.Out.Printf("The agent's program started, and made a call.")
	}
	return nil
}

// saveStock adds rows to the stock that earlier checks found, and leaves those as they are.
func saveStock(path string, stock map[string]string) error {
	var rows bytes.Buffer
	sheet := table.NewWriter(&rows, catalog.VariantID, catalog.InStock)
	for _, id := range slices.Sorted(maps.Keys(stock)) {
		sheet.Write(id, stock[id])
	}
	if err := sheet.Flush(); err != nil {
		return err
	}
	before, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return table.Replace(path, table.Bytes(rows.Bytes()))
	}
	header, added, _ := bytes.Cut(rows.Bytes(), []byte("\n"))
	if err != nil || !bytes.HasPrefix(before, header) || !bytes.HasSuffix(before, []byte("\n")) {
		return cmp.Or(err, fmt.Errorf("%s has been saved in another form, so the stock of %d more variants cannot be added to it; list it under catalog by another name", path, len(stock)))
	}
	return table.Replace(path, table.Bytes(slices.Concat(before, added)))
}
