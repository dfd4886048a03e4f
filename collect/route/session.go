package route

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"sameshelf/collect/agent"
	"sameshelf/collect/browser"
	"sameshelf/collect/extract"
	"sameshelf/data/contract"
	"sameshelf/data/runlog"
	"sameshelf/data/study"
)

// grace is how many refused steps an agent gets past the cap, to finish in.
const grace = 5

var errOver = errors.New("the session is over")

// A session implements [agent.Session].
type session struct {
	Trip

	store    *Store
	language study.Language
	tab      *browser.Tab
	guard    *guard
	reader   *extract.Reader
	clock    *clock
	life     context.Context //nolint:containedctx // an outside agent's calls arrive on contexts of their own
	end      context.CancelCauseFunc

	mu        sync.Mutex // actions are taken one at a time
	row       runlog.Session
	steps     []runlog.Step
	trace     strings.Builder
	opening   agent.Result
	page      *extract.Page // the latest that the agent was shown
	home      *extract.Page // the first
	lastRole  contract.Role // of the latest tool that was not a read
	locale    localeEvidence
	answers   map[string]agent.Result // of tool calls that can be given again
	statuses  map[runlog.Status]bool
	failure   string // the store's, if no later step of its kind made up for it
	failedAt  string
	answered  bool // for the last time
	hasAnswer bool
	halt      error
	spoiled   error // why the attempt must be run again
}

// Run runs one session. An error means that it has no row: ctx ended, the
// browser went, or it met an [Outage] or an [agent.Halt].
func (s *Store) Run(ctx context.Context, trip Trip) (*runlog.Record, error) {
	if !trip.Urgent {
		leave, err := s.Pace.enter(ctx)
		if err != nil {
			return nil, err
		}
		defer leave()
	}
	v := &session{Trip: trip, store: s, language: s.Study.Languages.Find(trip.Key.Language), statuses: map[runlog.Status]bool{}, answers: map[string]agent.Result{}}
	var carts []string
	if trip.Conduct {
		for _, origin := range s.Study.Store.AllowCartWrites {
			carts = append(carts, strings.ToLower(strings.TrimSuffix(origin, "/")))
		}
	}
	var err error
	if v.reader, err = s.Reader(v.language, trip.Profile); err != nil {
		return nil, agent.Halt{Err: err}
	}
	v.guard, v.locale.requested = s.newGuard(v.reader, trip.Budget, carts), v.language.Locale
	v.row = runlog.Session{
		Key: trip.Key, Attempt: trip.Attempt, RequestedLocale: v.language.Locale, ResolvedLocale: "unknown",
		Shortlist: []string{}, Alternatives: []string{}, Terms: []string{}, Candidates: []string{}, Inspected: []string{},
		Searches: new(0), Details: new(0), ToolCalls: new(0), Blocked: new(0), OverBudget: new(false), Bounded: new(false),
	}
	b, err := s.Browser()
	if err != nil {
		return nil, agent.Halt{Err: err}
	}
	if v.tab, err = s.open(ctx, v.guard, browser.TabOptions{Locale: v.language.Locale, NoTools: trip.Key.Route == study.Page}); err != nil {
		return nil, err
	}
	defer v.tab.Close()
	v.row.Started = time.Now()
	v.life, v.clock, v.end = startClock(ctx, time.Duration(trip.Budget.Seconds*float64(time.Second)))
	if v.open() {
		err = trip.Agent.Shop(v.life, trip.Task, v)
	}
	v.end(errOver)
	v.mu.Lock()
	defer v.mu.Unlock()
	halt, halted := errors.AsType[agent.Halt](cmp.Or(v.halt, err))
	switch {
	case halted && (v.halt != nil || !v.answered):
		return nil, halt
	case ctx.Err() != nil && !v.answered:
		return nil, context.Cause(ctx)
	case b.Crashed() && !v.answered, v.failure != "" && !b.Responds(): // a dying browser's requests fail first
		return nil, ErrBrowser
	case v.spoiled != nil:
		return nil, v.spoiled
	}
	v.conclude(err)
	return &runlog.Record{Session: v.row, Steps: v.steps, Trace: v.trace.String(), Secrets: v.secrets()}, nil
}

var secretCookie = regexp.MustCompile(`(?i)sess|token|auth|sid$|secret|csrf|digest|key|^cart$`)

// secrets returns the cookies that a tool or an error might have echoed.
func (v *session) secrets() []string {
	var secrets []string
	for name, value := range v.tab.Cookies() {
		// Any long opaque value is one, unless it names a product, as a "recently viewed" cookie does.
		opaque := len(value) >= 16 && !slices.ContainsFunc(slices.Concat(v.row.Candidates, v.row.Inspected), func(r string) bool { return strings.Contains(r, value) })
		if opaque && !strings.Contains(value, "/") || len(value) >= 8 && secretCookie.MatchString(name) {
			secrets = append(secrets, value)
		}
	}
	return secrets
}

// open loads the opening page, and reports whether the agent can start.
func (v *session) open() bool {
	v.mu.Lock()
	defer v.mu.Unlock()
	step, ctx := runlog.Step{Action: "open"}, v.life
	began := time.Now()
	err := v.tab.Navigate(ctx, Address(v.language, v.Start))
	wall := false
	if err == nil && v.Key.Route == study.Tool {
		v.row.VisibleLanguage, wall, err = Glance(ctx, v.tab, v.reader)
		v.opening.Text = "The store is open at " + v.tab.URL() + ". Use its tools."
	} else if err == nil {
		v.opening, err = v.show(ctx, &step, false)
		wall = err == nil && v.page.IsWall()
	}
	activity := v.tab.Activity()
	if err == nil {
		err = Closed(activity.Status, wall)
	}
	if err == nil && v.Key.Route != study.Page {
		err = v.awaitTools(ctx)
	}
	activity.Failures = nil
	if v.Key.Route == study.Tool {
		activity.Language = "" // the page's locale is not the tools'
	}
	if refusal, ok := errors.AsType[browser.Refusal](err); ok {
		err = errors.New(string(refusal)) // no page to go on from
	}
	v.opening = v.record(step, began, v.opening, activity, err)
	if err != nil {
		return false
	}
	if v.Key.Route == study.Tool && !slices.ContainsFunc(v.row.Tools, func(name string) bool { return v.role(name) == contract.Search }) {
		v.flag(runlog.MissingTools, "the opening page registered no search tool"+v.store.whyNoTools(v.Key.Language))
		return false
	}
	return true
}

func (v *session) flag(status runlog.Status, detail string) {
	v.statuses[status] = true
	if reason := runlog.Reason(status, clip(detail, 300)); !slices.Contains(v.row.Reasons, reason) && len(v.row.Reasons) < 20 {
		v.row.Reasons = append(v.row.Reasons, reason)
	}
}

func (v *session) fail(who, detail string) {
	v.flag(runlog.Errored, who+": "+detail)
	v.row.Fault = cmp.Or(v.row.Fault, who)
}

func (v *session) Opening() agent.Result { return v.opening }

func (v *session) Wait(wait func()) { v.clock.pause(wait) }

func (v *session) Spend(u agent.Usage) {
	v.mu.Lock()
	defer v.mu.Unlock()
	row, prices := &v.row, v.store.Study.Agent.Prices
	if u.Note != "" && !slices.Contains(row.Reasons, "note: "+u.Note) {
		row.Reasons = append(row.Reasons, "note: "+u.Note)
	}
	if row.InputTokens == nil {
		row.InputTokens, row.CachedTokens, row.OutputTokens = new(0), new(0), new(0)
	}
	row.Model = cmp.Or(u.Model, row.Model)
	*row.InputTokens += u.Input
	*row.CachedTokens += u.Cached
	*row.OutputTokens += u.Output
	cost := prices.Cost(u.Input, u.Cached, u.Written, u.Output)
	if prices != (study.Prices{}) {
		row.Cost = new(*cmp.Or(row.Cost, new(0.0)) + cost)
	}
	if v.Trip.Spend != nil {
		v.Trip.Spend(u.Input+u.Output, cost)
	}
}

// Do takes one action.
func (v *session) Do(_ context.Context, name string, arguments json.RawMessage) agent.Result {
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.life.Err() != nil || v.answered {
		return agent.Result{Text: "The session is over.", Failed: true, Over: true}
	}
	if len(strings.TrimSpace(string(arguments))) == 0 || string(arguments) == "null" {
		arguments = json.RawMessage("{}")
	}
	if !v.Urgent {
		v.clock.pause(func() { _ = v.store.Pace.Await(v.life) })
	}
	began, step := time.Now(), runlog.Step{Action: clip(name, 200), Arguments: clip(string(arguments), 1<<16)}
	// Until the action says what it is for, the page's requests follow from the one before.
	v.guard.do(func() { v.guard.budget.now = bill{free: v.Key.Route == study.Tool} })
	actions := v.Actions()
	i := slices.IndexFunc(actions, func(a agent.Action) bool { return a.Name == name })
	var result agent.Result
	var err error
	if i >= 0 {
		step.ViaTool, step.Term = actions[i].Role != contract.Other, v.term(actions[i], arguments)
		if err = v.store.validator(actions[i].Schema)(arguments); err != nil {
			err = malformed("the arguments of " + name + " break its schema: " + err.Error())
		}
	}
	switch {
	case len(v.steps) > v.Budget.Steps && name != agent.Finish:
		err = errBudget
		if len(v.steps) > v.Budget.Steps+grace {
			defer v.end(errOver)
			result.Over = true
		}
	case i < 0:
		err = v.notOffered(name, arguments)
	case err != nil:
	case name == agent.Finish:
		result, err = v.finish(arguments)
	case step.ViaTool:
		result, err = v.call(v.life, actions[i], arguments, &step)
	default:
		result, err = v.act(v.life, name, arguments, &step)
	}
	return v.record(step, began, result, v.tab.Activity(), err)
}

// What can be wrong with an action, beside a [browser.Refusal] and a failure.
type malformed string

func (m malformed) Error() string { return string(m) }

var (
	errBudget  = errors.New("the budget for this is spent. Call finish now with what you have")
	errStopped = errors.New("that is not allowed in this session, and was stopped")
)
