package route

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"sameshelf/collect/agent"
	"sameshelf/collect/browser"
	"sameshelf/collect/extract"
	"sameshelf/data/contract"
	"sameshelf/data/platform"
	"sameshelf/data/runlog"
	"sameshelf/data/study"
)

// purpose says what the study lists a tool for, or "" if it may not be called.
func (v *session) purpose(name string) string {
	tools := v.store.Study.Store.Tools
	switch {
	case v.Conduct && slices.Contains(tools.Cart, name):
		return agent.CartTool
	case slices.Contains(tools.Search, name):
		return agent.SearchTool
	case slices.Contains(tools.Detail, name):
		return agent.DetailTool
	case slices.Contains(tools.Read, name):
		return agent.ReadTool
	}
	return ""
}

// term returns the text that a call to a search tool asks for.
func term(action agent.Action, arguments json.RawMessage) string {
	var given contract.Arguments
	p, ok := action.Main(contract.Term)
	if action.Purpose != agent.SearchTool || !ok || json.Unmarshal(arguments, &given) != nil {
		return ""
	}
	text, _ := given.Get(p).(string)
	return text
}

// notOffered explains a call to something that is not among the actions.
func (v *session) notOffered(name string, arguments json.RawMessage) error {
	tool, registered := contract.Find(v.tab.Tools(), name)
	switch {
	case v.Key.Route != study.Page && v.purpose(name) != "" && !registered && slices.Contains(v.row.Tools, name):
		return browser.ErrVanished
	case registered:
		v.guard.stop(writeKind(tool), name+" "+string(arguments))
	case slices.ContainsFunc(pageActions, func(a agent.Action) bool { return a.Name == name }), v.purpose(name) != "" && v.Key.Route == study.Page:
		v.guard.stop(forbiddenTool, name) // the other route's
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
		return string(platform.Checkout)
	}
	return forbiddenTool
}

// call runs a store's tool.
func (v *session) call(ctx context.Context, action agent.Action, arguments json.RawMessage, step *runlog.Step) (agent.Result, error) {
	if kind := writeKind(action.Tool); kind != forbiddenTool {
		// A cart may live in the page's own storage, where no request shows a write.
		if kind != string(platform.Cart) || action.Hints.Consequential || !v.guard.mayWrite(platform.Cart, (&extract.Page{}).Resolve(v.tab.URL())) {
			v.guard.stop(kind, action.Name+" "+string(arguments))
			return agent.Result{}, errStopped
		}
		defer v.guard.allowed(kind, action.Name+" "+string(arguments))
	}
	var given map[string]any
	_ = json.Unmarshal(arguments, &given) // its schema has been checked
	key := ""
	if len(given) > 0 { // a call with no arguments may mean something else each time
		key = fmt.Sprint(action.Name, given)
	}
	v.guard.begin(window{})
	step.Kind = map[string]string{agent.SearchTool: runlog.Search, agent.DetailTool: runlog.Detail}[action.Purpose]
	if earlier, ok := v.answers[key]; ok {
		step.Shown = earlier.Items
		return earlier, nil
	}
	if step.Kind != "" && !v.guard.charge(step.Kind, key) {
		return agent.Result{}, errBudget
	}
	v.guard.release()
	before := v.tab.URL()
	output, err := v.tab.Call(ctx, action.Name, arguments)
	if err != nil {
		v.guard.forget(key)
		return agent.Result{}, err
	}
	// The tool may have moved the page, whose tools then register anew.
	if err = v.tab.Settle(ctx, "null", nil); err == nil && v.tab.URL() != before {
		err = v.awaitSearch(ctx)
	}
	read := extract.Tool(output, action.Purpose == agent.DetailTool)
	result := agent.Result{Text: read.Text, Tool: &read, Items: read.Items}
	if step.Shown = read.Items; read.Error != "" {
		v.guard.forget(key)
		return result, browser.Refusal(clip(read.Error, 300))
	}
	v.resolved(read.Locale, "the result of "+action.Name, true)
	if err == nil && key != "" && step.Kind != "" && v.tab.URL() == before && len(read.Items) > 0 {
		v.answers[key] = result
	}
	return result, err
}
