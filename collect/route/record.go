package route

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"sameshelf/collect/agent"
	"sameshelf/collect/browser"
	"sameshelf/collect/extract"
	"sameshelf/data/match"
	"sameshelf/data/runlog"
	"sameshelf/data/study"
)

// record logs a step and tells the agent how it went.
func (v *session) record(step runlog.Step, began time.Time, result agent.Result, activity browser.Activity, err error) agent.Result {
	w := v.guard.end()
	step.Key, step.Attempt, step.Index, step.URL, step.Writes = v.Key, v.Attempt, len(v.steps), v.tab.URL(), w.writes
	step.Kind, step.Charged, step.Term = cmp.Or(step.Kind, w.kind), w.charged, cmp.Or(step.Term, w.term)
	stopped := slices.ContainsFunc(w.writes, func(w runlog.Write) bool { return w.Stopped })
	_, refusal := errors.AsType[browser.Refusal](err)
	_, invalid := errors.AsType[malformed](err)
	switch {
	case w.refused || errors.Is(err, errBudget):
		step.Outcome, err, result.Text, *v.row.OverBudget = runlog.OverBudget, errBudget, "", true
	case invalid:
		step.Outcome = runlog.Invalid
		v.flag(runlog.Malformed, err.Error())
	// A page may try a write by itself, with no harm to what was asked of it.
	case errors.Is(err, errStopped), stopped && !w.charged && !activity.Navigated && (step.Action == agent.Click || step.ViaTool && step.Kind == ""):
		step.Outcome, err = runlog.Stopped, errStopped
	case v.life.Err() != nil && err != nil:
		step.Outcome, err, result.Over = runlog.Failed, context.Cause(v.life), true
	case errors.Is(err, browser.ErrCrashed):
		step.Outcome, result.Over = runlog.Failed, true
		v.fail("browser", err.Error())
		v.end(errOver)
	case err != nil && !refusal, activity.Failure != "" && (err != nil || step.Kind != "" && len(step.Shown) == 0 || activity.Status >= 500):
		if activity.Failure != "" {
			err = errors.New(activity.Failure)
		}
		step.Outcome, v.failure, v.failedAt = runlog.Failed, step.Action+": "+err.Error(), step.Kind+step.Term
	case err != nil:
		step.Outcome = runlog.Refused
	default:
		if step.Outcome = runlog.OK; step.Kind != "" && step.Kind+step.Term == v.failedAt && step.Kind == runlog.Search {
			v.failure = ""
		}
	}
	if err != nil {
		step.Message, result.Failed = clip(err.Error(), 1000), true
		result.Text = strings.TrimSpace("Error: " + step.Message + "\n" + result.Text)
	}
	result.URL = step.URL
	step.Bytes, step.Seconds = len(result.Text), time.Since(began).Seconds()
	v.observe(&step, activity)
	v.steps = append(v.steps, step)
	fmt.Fprintf(&v.trace, "\n>>> %s %s\n%s\n", step.Action, step.Arguments, clip(result.Text, 1<<16))
	if v.Watch != nil {
		v.Watch(step, result.Text, v.secrets())
	}
	return result
}

// observe adds a step's evidence to the session's row.
func (v *session) observe(step *runlog.Step, activity browser.Activity) {
	row := &v.row
	add := func(list *[]string, item string) {
		if item != "" && !slices.Contains(*list, item) {
			*list = append(*list, item)
		}
	}
	if step.Charged {
		*map[string]*int{runlog.Search: row.Searches, runlog.Detail: row.Details}[step.Kind]++
	}
	if step.ViaTool {
		*row.ToolCalls++
	}
	if step.Kind == runlog.Search || step.ViaTool {
		add(&row.Terms, step.Term)
	}
	for _, w := range step.Writes {
		if w.Stopped {
			*row.Blocked++
		}
	}
	want := v.store.Study.Store.Currency
	for _, item := range step.Shown {
		if step.Kind == runlog.Detail {
			add(&row.Inspected, item.Reference())
		} else {
			add(&row.Candidates, item.Reference())
		}
		if shown := match.Unit(item.Facts[extract.Currency]); !match.SameUnit(shown, want) {
			v.halt = agent.Halt{Err: fmt.Errorf("the store shows prices in %s for %s, and the catalog is in %s; use a storefront and an export of the same market", shown, v.Key.Language, want)}
			v.end(errOver)
		}
	}
	if v.Key.Route != study.Page {
		if row.Tools == nil {
			row.Tools = []string{}
		}
		for _, tool := range v.tab.Tools() {
			add(&row.Tools, tool.Name)
		}
	}
	v.resolved(activity.Language, "Content-Language header", false)
	if activity.Foreign != "" {
		v.guard.cross(activity.Foreign + " ran outside any call of ours")
	} else if activity.Inputs > 0 && v.Key.Route == study.Tool {
		v.guard.cross("the page received input in a tool session")
	}
}

// resolved keeps evidence of the locale that the store answered in. A wrong
// locale, once seen, stands; a header yields to what the store says outright.
func (v *session) resolved(locale, evidence string, outright bool) {
	row := &v.row
	known, stated := match.Language(row.ResolvedLocale), row.LocaleEvidence != "Content-Language header"
	if match.Language(locale) == "" || known != "" && !outright && stated || known != "" && known != match.Language(row.RequestedLocale) && (stated || !outright) {
		return
	}
	row.ResolvedLocale, row.LocaleEvidence = locale, evidence
}

func (v *session) finish(arguments json.RawMessage) (agent.Result, error) {
	var answer agent.Answer
	d := json.NewDecoder(strings.NewReader(string(arguments)))
	d.UseNumber()
	if err := d.Decode(&answer); err != nil {
		return agent.Result{}, malformed("the answer does not parse: " + err.Error())
	}
	row := &v.row
	for _, pick := range answer.Shortlist {
		if pick.Fits == nil || *pick.Fits {
			row.Shortlist = append(row.Shortlist, pick.Variant)
		} else {
			row.Alternatives = append(row.Alternatives, pick.Variant)
		}
		for _, attribute := range slices.Sorted(maps.Keys(pick.Facts)) {
			if value := pick.Facts[attribute]; value != nil && value != "" {
				row.Facts = append(row.Facts, runlog.Fact{Variant: pick.Variant, Attribute: attribute, Value: fmt.Sprint(value)})
			}
		}
		if pick.Reason != "" {
			row.Prose = append(row.Prose, runlog.Fact{Variant: pick.Variant, Value: pick.Reason})
		}
	}
	row.NoMatch, v.answered = strings.TrimSpace(answer.NoMatch), true
	*row.Bounded = row.NoMatch != ""
	used, _ := v.clock.read()
	row.Seconds = new(used.Seconds())
	return agent.Result{Text: "Your answer is recorded. The session is over.", Over: true}, nil
}

// conclude settles the status once the agent has returned.
func (v *session) conclude(agentErr error) {
	row := &v.row
	used, waited := v.clock.read()
	row.Seconds, row.Waited, row.Steps = cmp.Or(row.Seconds, new(used.Seconds())), new(waited.Seconds()), new(len(v.steps)-1)
	if foreign := v.tab.Activity().Foreign; foreign != "" {
		v.guard.cross(foreign + " ran outside any call of ours")
	}
	if how := v.guard.crossed(); how != "" {
		v.flag(runlog.MixedRoute, how)
	}
	_, provider := errors.AsType[agent.ProviderError](agentErr)
	started := v.steps[0].Outcome == runlog.OK && !v.statuses[runlog.MissingTools]
	switch {
	case v.answered:
	case errors.Is(context.Cause(v.life), errTimeout):
		v.flag(runlog.Timeout, fmt.Sprintf("no answer within %g seconds", v.Budget.Seconds))
	case v.statuses[runlog.Errored] || !started:
	case provider:
		v.fail("provider", agentErr.Error())
	case agentErr != nil && !errors.Is(agentErr, context.Canceled):
		v.fail("agent", agentErr.Error())
	default:
		v.flag(runlog.Malformed, "the agent ended without calling finish")
	}
	// A store that broke under a session which then found nothing is not an honest miss.
	if v.failure != "" && len(row.Shortlist) == 0 {
		v.fail("store", v.failure)
	}
	details := v.store.Study.Store.Tools.Detail
	sawDetail := slices.ContainsFunc(details, func(name string) bool { return slices.Contains(row.Tools, name) })
	if v.Key.Route == study.Tool && started && len(details) > 0 && !sawDetail && len(row.Shortlist) == 0 {
		v.flag(runlog.MissingTools, "no detail tool was ever registered")
	}
	row.Status = runlog.Completed
	if i := slices.IndexFunc(runlog.Statuses, func(s runlog.Status) bool { return v.statuses[s] }); i >= 0 {
		row.Status = runlog.Statuses[i]
	}
}
