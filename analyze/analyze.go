package analyze

import (
	"cmp"
	"fmt"
	"maps"
	"net/url"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"sameshelf/analyze/conduct"
	"sameshelf/analyze/proof"
	"sameshelf/analyze/score"
	"sameshelf/data/contract"
	"sameshelf/data/runlog"
	"sameshelf/data/study"
)

// Options adjust an analysis.
type Options struct {
	// VerdictOnly skips the evidence that no verdict rests on.
	VerdictOnly bool
	// Difference is the one, as a share, that the planning figure is for.
	Difference float64
	// NotBefore, if set, makes a latest run that began earlier incomplete.
	NotBefore time.Time
}

// Analyze judges a series of runs, given oldest first.
func Analyze(runs []*runlog.Run, o Options) (*Result, error) {
	if err := checkOrder(runs); err != nil {
		return nil, err
	}
	latest := runs[len(runs)-1]
	if len(latest.Study.Gate.Routes) == 0 { // with no rule to break, it would ship
		return nil, fmt.Errorf("%s was frozen with an empty gate.routes, so it has no release to judge; name a route, and make a new run", latest.Dir)
	}
	result := &Result{Format: 1, Name: latest.Study.Name, Notes: latest.Notes}
	for i := range runs {
		run, err := analyzeRun(NewAnswerKey(runs[:i+1]), o)
		if err != nil {
			return nil, err
		}
		result.Runs = append(result.Runs, run)
	}
	s := series(result.Runs)
	s.compare()
	result.Decision = s.decide(o.NotBefore)
	s.markFixed()
	result.Warnings, result.Totals, result.Story = s.warnings(), s.totals(), s.story(result.Decision)
	return result, nil
}

// NewAnswerKey returns the answer key of the last of some runs, with the rulings of
// them all: nobody answers twice.
func NewAnswerKey(runs []*runlog.Run) *score.AnswerKey {
	var events [][]runlog.Event
	for _, run := range runs {
		events = append(events, run.Events())
	}
	return score.NewAnswerKey(runs[len(runs)-1], runlog.Rulings(events...))
}

// leastNeeds is the fewest needs with which a run of a phase is not exploratory.
func leastNeeds(phase string) int {
	if phase == runlog.Confirmation {
		return 12
	}
	return 24
}

// distinctNeeds counts a run's needs, up to the number that a release takes. Those that ask for the same count once.
func distinctNeeds(key *score.AnswerKey) int {
	seen := map[string]bool{}
	for place := 0; place < len(key.Run.Plan.Needs) && len(seen) < leastNeeds(key.Run.Phase); place++ {
		switch need := key.Need(place); {
		case len(need.Requires) > 0 && need.Conduct == nil:
			seen[need.Requires.Signature()] = true
		case key.Qualifying(place).Len() > 0 && need.Conduct == nil:
			seen[fmt.Sprint(key.QualifyingIDs(place))] = true
		case len(need.Request) > 0:
			seen[fmt.Sprint(need.Request)] = true
		default:
			seen[need.ID] = true
		}
	}
	return len(seen)
}

func analyzeRun(key *score.AnswerKey, o Options) (*Run, error) {
	log := key.Run
	run := &Run{
		ID: log.ID, Phase: log.Phase, Date: log.Created, working: working{key: key}, Setup: setup(log),
		Exploratory: distinctNeeds(key) < leastNeeds(log.Phase) || log.Plan.Repeats < 2 || len(log.Plan.LeftOut) > 0,
	}
	sums, err := run.fold(o.VerdictOnly)
	if err != nil {
		return nil, err
	}
	if err := run.examine(); err != nil {
		return nil, err
	}
	run.tabulate(sums)
	run.pair(cmp.Or(o.Difference, 0.1))
	if log.Needs[0].Conduct != nil {
		if run.Conduct, run.conduct, err = conduct.Score(key); err != nil {
			return nil, err
		}
	}
	if o.VerdictOnly {
		run.attempts = nil
		return run, nil
	}
	run.group()
	return run, run.detail()
}

// sums are a condition's totals, in whole units so that no order of rows rounds differently.
type sums struct {
	millis, steps, tokens, microCost Count
}

func (c *Count) sum(value int) { c.N, c.Of = c.N+value, c.Of+1 }

// A part is what one goroutine gathered.
type part struct {
	sums        []sums
	models      map[string]bool
	review      Review
	invalidated int
}

// fold streams the sessions into an outcome per planned slot.
func (r *Run) fold(verdictOnly bool) ([]sums, error) {
	log, plan := r.key.Run, &r.key.Run.Plan
	columns := score.Columns
	if !verdictOnly || len(r.key.Rulings) > 0 || log.Agent.Kind == study.Command {
		columns = slices.Concat(columns, score.Evidence, []string{"seconds", "steps", "model", "input_tokens", "output_tokens", "cost"})
	}
	r.outcomes = make([]score.Outcome, plan.Size())
	unruled := *r.key
	unruled.Rulings = nil
	var mu sync.Mutex
	var parts []*part
	err := log.Scan(columns, func() func(*runlog.Session) error {
		p, scorer, plain := &part{sums: make([]sums, plan.BlockSize()/plan.Repeats), models: map[string]bool{}}, r.key.NewScorer(), unruled.NewScorer()
		mu.Lock()
		defer mu.Unlock()
		parts = append(parts, p)
		return func(s *runlog.Session) error {
			slot := scorer.Slot(s.Key)
			if slot < 0 || !slices.Contains(runlog.Statuses, s.Status) {
				return fmt.Errorf("%s: the row for %s is outside the plan, or has an unknown status", log.Dir, s.Key)
			}
			outcome := scorer.Score(s, slot/plan.BlockSize())
			cell := (*uint32)(&r.outcomes[slot])
			if !outcome.Scored() { // it stands only until its rerun comes
				p.invalidated++
				atomic.CompareAndSwapUint32(cell, 0, uint32(outcome))
				return nil
			}
			if score.Outcome(atomic.SwapUint32(cell, uint32(outcome))).Scored() {
				return fmt.Errorf("%s has two current rows for %s", log.Dir, s.Key)
			}
			if outcome.Has(score.Ruled) {
				p.review.count(plain.Score(s, slot/plan.BlockSize()), outcome)
			}
			p.add(s, slot%plan.BlockSize()/plan.Repeats)
			return nil
		}
	})
	total, models := make([]sums, plan.BlockSize()/plan.Repeats), map[string]bool{}
	for _, p := range parts {
		for i, s := range p.sums {
			t := &total[i]
			for into, from := range map[*Count]Count{&t.millis: s.millis, &t.steps: s.steps, &t.tokens: s.tokens, &t.microCost: s.microCost} {
				into.N, into.Of = into.N+from.N, into.Of+from.Of
			}
		}
		maps.Copy(models, p.models)
		a, b := &r.Review, p.review
		a.Settled, a.Found, a.FalseFit, a.Unsupported, a.Unclear = a.Settled+b.Settled, a.Found+b.Found, a.FalseFit+b.FalseFit, a.Unsupported+b.Unsupported, a.Unclear+b.Unclear
		r.Setup.Superseded += p.invalidated
	}
	r.Setup.Models = slices.Sorted(maps.Keys(models))
	r.Review.Rulings = slices.SortedFunc(maps.Values(runlog.Rulings(log.Events())), func(a, b runlog.Ruling) int {
		return cmp.Or(a.Time.Compare(b.Time), cmp.Compare(a.Claim, b.Claim))
	})
	return total, err
}

func (p *part) add(s *runlog.Session, condition int) {
	sum := &p.sums[condition]
	if s.Seconds != nil {
		sum.millis.sum(int(*s.Seconds * 1e3))
	}
	if s.Steps != nil {
		sum.steps.sum(*s.Steps)
	}
	if s.InputTokens != nil && s.OutputTokens != nil {
		sum.tokens.sum(*s.InputTokens + *s.OutputTokens)
	}
	if s.Cost != nil {
		sum.microCost.sum(int(*s.Cost*1e6 + 0.5))
	}
	if s.Model != "" {
		p.models[s.Model] = true
	}
}

func (r *Review) count(before, after score.Outcome) {
	for counter, changed := range map[*int]bool{
		&r.Settled: (before &^ after).Has(score.Unverified), &r.Unclear: (before &^ after).Has(score.Honest),
		&r.Found: (after &^ before).Has(score.Found), &r.FalseFit: (after &^ before).Has(score.FalseFit), &r.Unsupported: (after &^ before).Has(score.Unsupported),
	} {
		if changed {
			*counter++
		}
	}
}

func setup(log *runlog.Run) Setup {
	s, a := &log.Study, log.Agent
	out := Setup{
		Version: log.Version, Imported: log.Imported, RoutesUnobserved: log.RoutesUnobserved, Browser: log.Browser,
		Agent: a.Kind, AgentBuild: a.Build, Reasoning: a.Reasoning, Routes: log.Plan.Routes,
		Platform: s.Store.Platform, Channel: s.Store.Channel, Market: s.Store.Market, Currency: s.Store.Currency, SessionType: log.SessionType,
		Variants: len(log.Latest().Catalog.Rows), Repeats: log.Plan.Repeats, Budget: s.Budget, Seed: log.Plan.Seed, LeftOut: log.Plan.LeftOut,
		Hashes: log.Hashes, Command: log.Command, Tools: map[string][]contract.Tool{},
	}
	switch {
	case log.Imported && a.Kind == study.Baseline: // a worksheet was filled in by some other shopper
		out.Agent = ""
	case a.Kind == study.Model:
		out.AgentBuild = cmp.Or(a.Build, a.Provider+" "+a.Model)
	case a.Kind == study.Command:
		out.AgentBuild = cmp.Or(a.Build, filepath.Base(a.Run[0]))
	}
	for _, l := range s.Languages {
		l.URL = Shareable(l.URL)
		out.Languages = append(out.Languages, l)
		for _, tool := range log.Tools[l.Code] {
			tool.Script, tool.Millis = Shareable(tool.Script), 0
			out.Tools[l.Code] = append(out.Tools[l.Code], tool)
		}
	}
	for _, e := range log.Events() {
		if e.Kind == runlog.EventAbandoned {
			out.Abandoned++
		}
		if e.Outage {
			out.Outages = addOutage(out.Outages, e)
		}
	}
	return out
}

func addOutage(outages []Outage, abandoned runlog.Event) []Outage {
	i := slices.IndexFunc(outages, func(o Outage) bool { return o.What == abandoned.Detail })
	if i < 0 {
		return append(outages, Outage{What: abandoned.Detail, From: abandoned.Time, Attempts: 1})
	}
	outages[i].Attempts++
	return outages
}

// Shareable returns an address without its credentials and query.
func Shareable(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return ""
	}
	u.User, u.RawQuery = nil, ""
	return u.String()
}

// working is the analyzer's state for one run. None of it is part of the result.
type working struct {
	key       *score.AnswerKey
	outcomes  []score.Outcome         // by slot
	conduct   map[int]conduct.Session // by slot, in a run of conduct tasks
	attempts  [][]runlog.Step         // each attempt's steps, if the log is small enough to keep
	findings  map[int]*proof.Finding  // by slot, of the sessions that were examined
	languages map[int]wrongLanguage   // by slot
}
