package job

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"sameshelf/analyze"
	"sameshelf/collect"
	"sameshelf/collect/probe"
	"sameshelf/collect/route"
	"sameshelf/data/catalog"
	"sameshelf/data/contract"
	"sameshelf/data/runlog"
	"sameshelf/data/shell"
	"sameshelf/data/study"
)

// Collect runs a study, or resumes a run of it.
type Collect struct {
	Place

	Study     string
	Jobs      int
	Affected  bool
	Needs     int
	Seed      uint32
	Shard     string
	Refreeze  bool
	MaxCost   float64
	MaxTokens int
}

// Run does the job.
func (c Collect) Run(ctx context.Context, e *Env) error {
	run, err := c.collect(ctx, e)
	switch {
	case errors.Is(err, errFinished) && run.Phase == runlog.Monitor:
		return fmt.Errorf("nothing was collected: %s is a finished monitor run, from %s; give each one a new folder, as in --out monitor-$(date +%%F)",
			c.Out, run.Created.Format(time.DateOnly))
	case errors.Is(err, errFinished):
		e.Out.Printf("Nothing was collected: %s has all its sessions already. To run the study again, name a new folder.", c.Out)
	case err != nil:
		return err
	default:
		e.Out.Printf("%s has all its sessions.", c.Out)
	}
	if c.Shard != "" {
		e.next("merge", c.Out, "OTHER-SHARDS...", "--out", "RUN")
	} else {
		e.next(slices.Concat([]string{"report"}, seriesOf(run), []string{"--out", "report", "--open"})...)
	}
	return nil
}

// errFinished reports that a folder had no session left to run.
var errFinished = errors.New("the run is finished")

// defaultJobs is how many sessions of an agent run at once. A model's mostly wait.
func defaultJobs(kind string) int {
	return map[string]int{study.Baseline: min(3*runtime.NumCPU(), 16), study.Model: 16, study.Command: 8}[kind]
}

func (c Collect) options(s *study.Study) (o collect.Options, err error) {
	o = collect.Options{Jobs: cmp.Or(c.Jobs, defaultJobs(s.Agent.Kind)), MaxCost: c.MaxCost, MaxTokens: c.MaxTokens}
	if o.Shard, o.Shards, err = parseShard(c.Shard); err != nil {
		return o, err
	}
	switch {
	case o.Jobs < 1 || o.Jobs > 256:
		err = errors.New("--jobs must be from 1 to 256")
	case c.Needs < 0 || c.MaxCost < 0 || c.MaxTokens < 0:
		err = errors.New("--needs, --max-cost and --max-tokens cannot be negative")
	case c.Affected && c.Phase != runlog.Regression:
		err = errors.New("--affected goes with --phase regression")
	case (c.MaxCost > 0 || c.MaxTokens > 0) && s.Agent.Kind != study.Model:
		err = errors.New("--max-cost and --max-tokens need agent.kind: model; no other agent's spending can be seen")
	case c.MaxCost > 0 && s.Agent.Prices == study.Prices{}:
		err = errors.New("--max-cost needs agent.prices in the study")
	}
	return o, err
}

func (c Collect) collect(ctx context.Context, e *Env) (*runlog.Run, error) {
	if err := c.check(); err != nil {
		return nil, err
	}
	day := time.Now()
	if run, err := runlog.Open(c.Out); err == nil && !c.Refreeze {
		day = run.Frozen() // a sale that has since ended does not change the inputs
	}
	s, err := e.loadOn(ctx, day, c.Study, c.Cases, true)
	if err != nil {
		return nil, err
	}
	o, err := c.options(&s.Study)
	if err = cmp.Or(err, s.Study.Enforceable(), collect.Runnable(s.Inputs), blocked(s)); err != nil {
		return nil, err
	}
	folder, err := runlog.Hold(c.Out, e.secrets)
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	if s.Study.Store.LiveCatalog != nil {
		o.Live = func() (*catalog.Catalog, error) { return s.live(ctx) }
	}
	shopper, release, err := e.shopper(s)
	if err != nil {
		return nil, err
	}
	defer release()
	if err := c.label(s, folder, o.Live); err != nil {
		return nil, err
	}
	var begun *start
	if folder.Run == nil {
		begun, err = c.plan(e, s)
	} else {
		err = c.resume(s, folder)
	}
	if err != nil {
		return nil, err
	}
	var finished error
	if folder.Run != nil {
		left, err := collect.Left(folder, o)
		if err != nil {
			return nil, err
		} else if left == 0 && folder.IsFinished() {
			finished = errFinished
		}
		// With a live catalog, a change since then may still call for some sessions again.
		if uncontrolled, err := analyze.Uncontrolled(folder.Run); err != nil || left == 0 && uncontrolled == nil && (o.Live == nil || c.Phase == runlog.Monitor && finished != nil) {
			return folder.Run, cmp.Or(err, folder.Finish(), finished)
		}
	}
	store, err := e.store(&s.Study, s.keys, folder.Scratch())
	if err != nil {
		return nil, err
	}
	defer store.Close()
	tools, err := preflight(ctx, store)
	if err != nil {
		return nil, err
	}
	if begun != nil {
		b, _ := store.Browser()
		begun.manifest.Browser, begun.manifest.Tools = b.Version, tools
		if err := folder.Create(begun.manifest, s.Inputs, begun.carried, nil, nil); err != nil {
			return nil, err
		}
	}
	if name := changedTool(folder.Tools, tools, e.secrets); name != "" {
		return nil, fmt.Errorf("the tool %s has changed since %s began, so its sessions would not be comparable; collect into a new folder", name, c.Out)
	}
	o.Progress = e.progress("sessions")
	if err = collect.Run(ctx, folder, store, shopper, o); err == nil {
		err = control(ctx, folder, store)
	}
	return folder.Run, cmp.Or(c.explain(err), finished)
}

// control makes the searches that tell a store's fault from our own, wherever a session failed.
func control(ctx context.Context, folder *runlog.Folder, store *route.Store) error {
	conditions, err := analyze.Uncontrolled(folder.Run)
	if err != nil {
		return err
	}
	return probe.Each(ctx, conditions, func(ctx context.Context, key *study.Key) error {
		controls, err := probe.Controls(ctx, store, folder.Latest().Catalog, folder.Tools[key.Language], key.Language, key.Route)
		if err != nil {
			return err
		}
		events := make([]runlog.Event, len(controls))
		for i := range controls {
			events[i] = runlog.Event{Kind: runlog.EventControl, Control: &controls[i]}
		}
		return folder.Append(events...)
	})
}

// changedTool names a tool that is not as a run logged it. Tools may still be
// registering, so only those that both lists have are compared.
func changedTool(logged, live map[string][]contract.Tool, secrets *runlog.Redactor) string {
	for language, list := range runlog.Cleaned(secrets, live) { // as they would be logged
		for _, tool := range list {
			if was, ok := contract.Find(logged[language], tool.Name); ok && tool.Differences(was) != nil {
				return tool.Name
			}
		}
	}
	return ""
}

// explain says how to go on after a run has stopped.
func (c Collect) explain(err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, collect.ErrDrift):
		return fmt.Errorf("%w. Run the same command with --refreeze", err)
	case errors.Is(err, collect.ErrLimit):
		return fmt.Errorf("%w. Finished sessions are kept in %s; run the command again with a higher limit", err, c.Out)
	}
	return fmt.Errorf("the run stopped: %w. Finished sessions are kept in %s; the same command resumes it", err, c.Out)
}

// label labels the needs, on the live catalog when the run is to be refrozen.
func (c Collect) label(s *setting, folder *runlog.Folder, live func() (*catalog.Catalog, error)) error {
	refrozen := folder.Run != nil && len(folder.Snapshots) > 1
	if live != nil && (c.Refreeze || folder.Run == nil) {
		now, err := live()
		if err != nil {
			return err
		}
		updated := s.Catalog.Updated(now)
		if changes := catalog.Diff(s.Catalog, updated); changes != nil && !c.Refreeze && c.Phase != runlog.Monitor {
			return fmt.Errorf("the store no longer matches the export (%s); export it again, or take the store's values with --refreeze", collect.Describe(changes))
		} else if changes != nil {
			s.Catalog = updated
		}
	} else if live != nil && (refrozen || folder.Hashes["catalog"] != study.Hash(s.Catalog)) {
		s.Catalog = folder.Latest().Catalog // the watch compares it with the store, whatever the export says by now
	}
	return s.Label(c.Phase == runlog.Monitor || c.Refreeze || refrozen || folder.Run != nil && live != nil)
}

func (c Collect) plan(e *Env, s *setting) (*start, error) {
	rulings, err := s.rulings()
	if err != nil {
		return nil, err
	}
	begun, err := e.begin(&c.Place, rulings)
	if err != nil {
		return nil, err
	}
	// From the cases, so that shards agree with no flag.
	derived, _ := strconv.ParseUint(study.Hash(s.Needs)[:7], 16, 32)
	m := &begun.manifest
	m.Plan, m.Shard = study.NewPlan(&s.Study, s.Needs, cmp.Or(c.Seed, uint32(derived))), c.Shard
	words := slices.Concat([]string{"collect", filepath.Base(s.path)}, c.words(), []string{"--seed", fmt.Sprint(m.Plan.Seed)})
	if c.Affected {
		result, err := analyze.Analyze(begun.earlier, analyze.Options{VerdictOnly: true})
		if err != nil {
			return nil, err
		}
		m.Plan.Keep(result.Latest().Affected())
		if len(m.Plan.Needs) == 0 {
			return nil, fmt.Errorf("none of these needs failed in %s, so --affected has nothing to rerun", c.After)
		}
		words = append(words, "--affected")
	}
	if c.Needs > 0 {
		m.Plan.Draw(s.Needs, c.Needs)
		words = append(words, "--needs", strconv.Itoa(c.Needs))
	}
	m.Command = shell.Command(words...)
	if c.Phase == runlog.Confirmation {
		if stale := analyze.Stale(s.Needs, begun.earlierNeeds()); stale != nil {
			e.Err.Printf("Warning: %d of these needs appeared earlier in the series, so this run cannot confirm. Give fresh ones with --cases.", len(stale))
		}
	}
	return begun, nil
}

// resume checks that a run is being continued under the inputs that it began with.
func (c Collect) resume(s *setting, folder *runlog.Folder) error {
	switch {
	case folder.Imported:
		return fmt.Errorf("%s was imported, so it cannot be resumed; name a new folder", c.Out)
	case folder.Phase != c.Phase || folder.Shard != c.Shard || c.Seed != 0 && c.Seed != folder.Plan.Seed || c.Needs > 0 && min(c.Needs, len(s.Needs)) != len(folder.Plan.Needs) && !c.Affected:
		return fmt.Errorf("%s was begun with other flags (%s); use those, or name a new folder", c.Out, strings.TrimSpace(folder.Command+" "+folder.Shard))
	}
	now := runlog.Hashes(s.Inputs)
	for _, name := range append(slices.Sorted(maps.Keys(now)), "profile") { // which has no hash if it has gone
		same := now[name] == folder.Hashes[name]
		if name == "catalog" {
			same = c.Refreeze || now[name] == folder.Latest().Hash || now[name] == study.Hash(folder.Latest().Catalog)
		}
		if !same && name == "catalog" {
			return fmt.Errorf("the catalog has changed since %s began; rerun what the change touches with --refreeze, or name a new folder", c.Out)
		} else if !same && name != "labels" {
			return fmt.Errorf("the %s has changed since %s began, and a run is never resumed under changed inputs; restore it, or name a new folder", strings.Replace(name, "cases", "cases file", 1), c.Out)
		}
	}
	if c.Refreeze {
		return collect.Refreeze(folder, s.Inputs)
	}
	return nil
}

// preflight opens each language's page before any session is spent, and returns its tools.
func preflight(ctx context.Context, store *route.Store) (map[string][]contract.Tool, error) {
	languages := store.Study.Languages
	lists := make([][]contract.Tool, len(languages))
	problems := make([]error, len(languages))
	var work errgroup.Group
	for i, l := range languages {
		work.Go(func() error {
			lists[i], problems[i] = store.Tools(ctx, l, !slices.Equal(store.Study.Routes, []string{study.Page}))
			return nil
		})
	}
	_ = work.Wait() // the first language's problem is told, not the fastest
	tools := map[string][]contract.Tool{}
	for i, l := range languages {
		tools[l.Code] = lists[i]
	}
	return tools, cmp.Or(problems...)
}
