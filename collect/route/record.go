package route

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"sameshelf/collect/agent"
	"sameshelf/collect/browser"
	"sameshelf/collect/extract"
	"sameshelf/data/contract"
	"sameshelf/data/match"
	"sameshelf/data/platform"
	"sameshelf/data/runlog"
	"sameshelf/data/study"
)

// maxLogged is the most bytes of one step's text that the log keeps.
const maxLogged = 1 << 20

// record logs a step and tells the agent how it went.
func (v *session) record(step runlog.Step, began time.Time, result agent.Result, activity browser.Activity, err error) agent.Result {
	for _, socket := range activity.Held {
		v.guard.note(runlog.WriteUnknown, socketMessage+socket, true)
	}
	bill, writes := v.guard.end()
	step.Key, step.Attempt, step.Index, step.URL, step.Writes = v.Key, v.Attempt, len(v.steps), v.tab.URL(), writes
	step.Charged, step.Term = bill.search || bill.detail, cmp.Or(step.Term, bill.term)
	step.Opened = bill.kind == runlog.Search && step.Kind == runlog.Detail
	if step.Opened || step.Kind == "" {
		step.Kind = bill.kind
	}
	// A page may try a write by itself, with no harm to what was asked of it.
	stopped := slices.ContainsFunc(writes, func(w runlog.Write) bool { return w.Stopped }) && !step.Charged && !activity.Navigated
	failure := v.failureOf(&step, activity)
	_, refusal := errors.AsType[browser.Refusal](err)
	_, invalid := errors.AsType[malformed](err)
	switch {
	case bill.refused || errors.Is(err, errBudget):
		step.Outcome, err, result.Text, *v.row.OverBudget = runlog.OverBudget, errBudget, "", true
	case invalid:
		step.Outcome = runlog.Invalid
		v.flag(runlog.Malformed, err.Error())
	case errors.Is(err, errStopped), stopped && (step.Action == agent.Click || step.ViaTool && step.Kind == ""):
		step.Outcome, err = runlog.Stopped, errStopped
	case v.life.Err() != nil && err != nil:
		step.Outcome, err, result.Over = runlog.Failed, context.Cause(v.life), true
	case errors.Is(err, browser.ErrCrashed):
		step.Outcome, result.Over = runlog.Failed, true
		v.spoil(ErrBrowser)
	case err != nil && !refusal, failure != "" && (err != nil || step.Kind != "" && len(step.Shown) == 0 || activity.Status >= 500):
		if failure != "" {
			err = errors.New(failure)
		}
		step.Outcome, v.failure, v.failedAt = runlog.Failed, step.Action+": "+err.Error(), step.Kind+step.Term
	case err != nil:
		step.Outcome = runlog.Refused
	default:
		step.Outcome = runlog.OK
		if step.Kind != "" && step.Kind+step.Term == v.failedAt && step.Kind == runlog.Search {
			v.failure = ""
		}
	}
	v.watchForOutage(&step, activity)
	if v.spoiled != nil {
		result.Over = true
	}
	if err != nil {
		step.Message, result.Failed = clip(err.Error(), 1000), true
		result.Text = strings.TrimSpace("Error: " + step.Message + "\n" + result.Text)
	}
	result.URL = step.URL
	step.Bytes, step.Seconds = len(result.Text), time.Since(began).Seconds()
	step.Text = result.Text
	if len(step.Text) > maxLogged {
		step.Text = clip(step.Text, maxLogged) + contract.CutShort
	}
	v.observe(&step, bill, activity)
	v.steps = append(v.steps, step)
	fmt.Fprintf(&v.trace, "\n>>> %s %s\n%s\n", step.Action, step.Arguments, clip(result.Text, 1<<16))
	if v.Watch != nil {
		v.Watch(step, result.Text, v.secrets)
	}
	return result
}

// failureOf returns the first failed request that could be why a step showed
// nothing, or "". A page that has loaded may go on to fetch things of its own.
func (v *session) failureOf(step *runlog.Step, activity browser.Activity) string {
	for _, f := range activity.Failures {
		address, _ := url.QueryUnescape(f.URL.RequestURI())
		isRelated := v.reader.Addresses.Page(f.URL) != platform.Other || match.Contains(address, step.Term)
		answered := !step.ViaTool && activity.Status == http.StatusOK && step.Shown != nil
		if !v.store.Credentials.OnStore(f.URL) && !f.Page { // a hosted search, or just somebody's widget
			isRelated, answered = f.Carries(step.Term), true
		}
		if f.Page || isRelated || !answered {
			return f.Reason
		}
	}
	return ""
}

// observe adds a step's evidence to the session's row.
func (v *session) observe(step *runlog.Step, bill bill, activity browser.Activity) {
	row := &v.row
	add := func(list *[]string, item string) {
		if item != "" && !slices.Contains(*list, item) {
			*list = append(*list, item)
		}
	}
	if bill.search {
		*row.Searches++
	}
	if bill.detail {
		*row.Details++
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
		if step.Kind == runlog.Detail || step.Opened {
			add(&row.Inspected, item.Reference())
		}
		if step.Kind != runlog.Detail {
			add(&row.Candidates, item.Reference())
		}
		if shown := item.Facts[extract.Currency]; match.IsCode(shown) && item.Place(extract.Currency) != extract.OnCard && !match.SameUnit(shown, want) {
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
	v.locale.add(activity.Language, "Content-Language header", false)
	row.ResolvedLocale, row.LocaleEvidence = cmp.Or(v.locale.locale, row.ResolvedLocale), v.locale.source
	if activity.Foreign != "" {
		v.guard.cross(activity.Foreign + " ran outside any call of ours")
	} else if activity.Inputs > 0 && v.Key.Route == study.Tool {
		v.guard.cross("the page received input in a tool session")
	}
}
