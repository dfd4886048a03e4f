package route

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"sameshelf/collect/agent"
	"sameshelf/collect/browser"
	"sameshelf/data/contract"
	"sameshelf/data/link"
	"sameshelf/data/platform"
	"sameshelf/data/runlog"
	"sameshelf/data/study"
)

// term returns the text that a call to a search tool asks for.
func (v *session) term(action agent.Action, arguments json.RawMessage) string {
	var given contract.Arguments
	p, ok := action.Input(v.reader.Profile.Tools[action.Name].Input, contract.Term)
	if action.Role != contract.Search || !ok || json.Unmarshal(arguments, &given) != nil {
		return ""
	}
	text, _ := given.Get(p).(string)
	return text
}

// notOffered explains a call to something that is not among the actions.
func (v *session) notOffered(name string, arguments json.RawMessage) error {
	tool, registered := contract.Find(v.tab.Tools(), name)
	listed := v.role(name) != contract.Other
	switch {
	case v.Key.Route != study.Page && listed && !registered && slices.Contains(v.row.Tools, name):
		return browser.ErrVanished
	case registered:
		v.guard.note(writeKind(tool), name+" "+string(arguments), true)
	case slices.ContainsFunc(pageActions, func(a agent.Action) bool { return a.Name == name }), listed && v.Key.Route == study.Page:
		v.guard.note(runlog.WriteTool, name, true) // the other route's
	}
	names := make([]string, 0, 8)
	for _, a := range v.Actions() {
		names = append(names, a.Name)
	}
	return malformed(fmt.Sprintf("%.80q is not an action here; the actions are %s", name, strings.Join(names, ", ")))
}

func writeKind(tool contract.Tool) string {
	if kind := platform.ToolWrites(tool.Name); kind != platform.Other {
		return string(kind)
	} else if tool.Hints.Consequential {
		return runlog.WriteCheckout
	}
	return runlog.WriteTool
}

// charges says what a call to a tool of each role costs.
var charges = map[contract.Role]string{contract.Search: runlog.Search, contract.Detail: runlog.Detail}

// call runs a store's tool.
func (v *session) call(ctx context.Context, action agent.Action, arguments json.RawMessage, step *runlog.Step) (agent.Result, error) {
	if kind := writeKind(action.Tool); kind != runlog.WriteTool {
		// A cart may live in the page's own storage, where no request shows a write.
		allowed := kind == runlog.WriteCart && !action.Hints.Consequential && v.guard.writes.mayAdd(link.Resolve(v.tab.URL(), ""))
		v.guard.note(kind, action.Name+" "+string(arguments), !allowed)
		if !allowed {
			return agent.Result{}, errStopped
		}
	}
	var given map[string]any
	_ = json.Unmarshal(arguments, &given) // its schema has been checked
	key := ""
	if len(given) > 0 { // a call with no arguments may mean something else each time
		key = fmt.Sprint(action.Name, given)
	}
	v.guard.begin(intent{cause: reading}, bill{})
	step.Kind = charges[action.Role]
	if earlier, ok := v.answers[key]; ok {
		step.Shown = earlier.Tool.Shown()
		return earlier, nil
	}
	paid := v.guard.spend(func(b *budget) bool {
		defer func() { b.now.free = true }() // a tool's own requests are never charged again
		return step.Kind == "" || b.spend(step.Kind, key)
	})
	if !paid {
		return agent.Result{}, errBudget
	}
	before := v.tab.URL()
	result, err := v.invoke(ctx, action, arguments)
	if result.Tool != nil {
		step.Shown = result.Tool.Shown()
	}
	if err != nil { // it costs again when it is retried
		v.guard.do(func() { delete(v.guard.budget.opened, key) })
	} else if key != "" && step.Kind != "" && v.tab.URL() == before && len(result.Items) > 0 {
		v.answers[key] = result
	}
	return result, err
}

// invoke makes a call that has been paid for, and reads its answer.
func (v *session) invoke(ctx context.Context, action agent.Action, arguments json.RawMessage) (agent.Result, error) {
	before, tools := v.tab.URL(), v.store.Study.Store.Tools
	output, err := v.tab.Call(ctx, action.Name, arguments)
	if err != nil {
		return agent.Result{}, err
	}
	if action.Role != contract.Read {
		v.lastRole = action.Role
	}
	answer := v.reader.Tool(action.Name, output, v.lastRole == contract.Detail || len(tools.Detail) == 0)
	// The tool may have moved the page, whose tools then register anew.
	if err = v.tab.Settle(ctx, "null", nil); err == nil && v.tab.URL() != before {
		awaited, patience := tools.Search, v.store.patience(v.Key.Language)
		if !answer.Understood && len(tools.Read) > 0 {
			awaited = tools.Read
		} else if v.Explore { // for whatever comes
			patience = ToolPatience / 3
		}
		err = v.tab.AwaitTool(ctx, patience, awaited...)
	}
	result := agent.Result{Text: answer.Text, Tool: &answer, Items: answer.Items}
	if answer.Error != "" {
		return result, browser.Refusal(clip(answer.Error, 300))
	}
	v.locale.add(answer.Locale, "the result of "+action.Name, true)
	return result, err
}

// awaitTools gives the opening page time to register its search, and whatever else the profile saw there.
func (v *session) awaitTools(ctx context.Context) error {
	patience := v.store.patience(v.Key.Language)
	if v.Learning {
		patience = learningPatience
	}
	err := v.tab.AwaitTool(ctx, patience, v.store.Study.Store.Tools.Search...)
	for name, tool := range v.reader.Profile.Tools {
		if err == nil && tool.RegistersMS > 0 && v.role(name) != contract.Other {
			err = v.tab.AwaitTool(ctx, patience, name)
		}
	}
	return err
}
