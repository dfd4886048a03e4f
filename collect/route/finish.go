package route

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"sameshelf/collect/agent"
	"sameshelf/collect/browser"
	"sameshelf/data/contract"
	"sameshelf/data/link"
	"sameshelf/data/match"
	"sameshelf/data/runlog"
	"sameshelf/data/study"
)

// afterProduct matches where a reference's options begin.
var afterProduct = regexp.MustCompile(`\s*[\[(（,，]|\s[-–—/|]\s`)

// wasShown reports whether this session has shown what a reference names. It goes by the session alone, never the catalog.
func (v *session) wasShown(reference string) bool {
	product := cmp.Or(afterProduct.Split(reference, 2)[0], reference)
	place := link.Place(link.Resolve(v.tab.URL(), product))
	isIt := func(item contract.Item) bool {
		return item.URL != "" && link.Place(link.Resolve(v.tab.URL(), item.URL)) == place || match.Mentions(reference, item.Name) ||
			slices.ContainsFunc([]string{item.ID, item.SKU, item.Handle}, func(id string) bool { return match.Same(id, product) })
	}
	return slices.ContainsFunc(v.steps, func(s runlog.Step) bool {
		return s.Action != agent.Finish && (match.Mentions(s.Text, product) || slices.ContainsFunc(s.Shown, isIt) || link.Place(link.Resolve(s.URL, "")) == place)
	})
}

func (v *session) finish(arguments json.RawMessage) (agent.Result, error) {
	var answer agent.Answer
	d := json.NewDecoder(strings.NewReader(string(arguments)))
	d.UseNumber()
	if err := d.Decode(&answer); err != nil {
		return agent.Result{}, malformed("the answer does not parse: " + err.Error())
	}
	row, isFirst := &v.row, !v.hasAnswer
	row.Shortlist, row.Alternatives, row.Facts, row.Prose = []string{}, []string{}, nil, nil
	var unseen []string
	for _, pick := range answer.Shortlist {
		if isFirst && v.Task.Instruction != "" && !v.wasShown(pick.Variant) {
			unseen = append(unseen, pick.Variant)
		}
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
	row.NoMatch, v.hasAnswer, v.answered = strings.TrimSpace(answer.NoMatch), true, unseen == nil
	*row.Bounded = row.NoMatch != ""
	used, _ := v.clock.read()
	row.Seconds = new(used.Seconds())
	if unseen != nil { // the answer stands unless another comes
		return agent.Result{}, browser.Refusal(fmt.Sprintf("This session never showed %q. Call finish once more, with names, IDs or links as the store showed them. That answer will be final.", unseen))
	}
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
	if how := v.guard.cross(""); how != "" {
		v.flag(runlog.MixedRoute, how)
	}
	ended, isProgram := errors.AsType[agent.Ended](agentErr)
	if isProgram {
		fmt.Fprintf(&v.trace, "\n>>> the program's output\n%s\n", ended.Output)
	}
	if isProgram && ended.Failure == nil {
		agentErr = nil
	}
	_, provider := errors.AsType[agent.ProviderError](agentErr)
	started := v.steps[0].Outcome == runlog.OK && !v.statuses[runlog.MissingTools]
	switch {
	case v.hasAnswer:
	case errors.Is(context.Cause(v.life), errTimeout):
		v.flag(runlog.Timeout, fmt.Sprintf("no answer within %g seconds", v.Budget.Seconds))
	case v.statuses[runlog.Errored] || !started:
	case provider:
		v.fail("provider", agentErr.Error())
	case agentErr != nil && !errors.Is(agentErr, context.Canceled):
		v.fail("agent", agentErr.Error())
	default:
		v.flag(runlog.Malformed, strings.TrimSuffix("the agent ended without calling finish: "+ended.Quote, ": "))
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
