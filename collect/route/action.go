package route

import (
	"encoding/json"
	"fmt"
	"slices"

	"sameshelf/collect/agent"
	"sameshelf/data/contract"
	"sameshelf/data/study"
)

func ours(name, description, properties, required string) agent.Action {
	schema := fmt.Sprintf(`{"type":"object","properties":{%s},"required":[%s]}`, properties, required)
	return agent.Action{Tool: contract.Tool{Name: name, Description: description, Schema: json.RawMessage(schema)}}
}

const refProperty = `"ref":{"type":"integer","description":"The control's number in the latest view of the page."}`

var pageActions = []agent.Action{
	ours(agent.Look, "Read the whole page again. Every other action also returns the page, without repeating its menus.", "", ""),
	ours(agent.Click, "Click a link, button or option. A bare [number] marks a link.", refProperty, `"ref"`),
	ours(agent.Type, "Replace a field's text, then press Enter unless submit is false.", refProperty+`,"text":{"type":"string","maxLength":500},"submit":{"type":"boolean"}`, `"ref","text"`),
	ours(agent.Select, "Pick an option of a select control by its text.", refProperty+`,"option":{"type":"string"}`, `"ref","option"`),
	ours(agent.Scroll, "Scroll to the end of the page, where a list may load more products. If it does, that counts as a search.", "", ""),
	ours(agent.Back, "Go back one page. This costs no budget.", "", ""),
}

var finishAction = ours(agent.Finish, "Give your final answer. This ends the session.",
	`"shortlist":{"type":"array","maxItems":50,"items":{"type":"object","required":["variant"],"properties":{`+
		`"variant":{"type":"string","minLength":1,"description":"The variant's ID, SKU or link, or else the product's name with its options in brackets."},`+
		`"fits":{"type":"boolean","description":"False marks an alternative that misses a requirement."},`+
		`"facts":{"type":"object","description":"What the store showed, by attribute name."},"reason":{"type":"string"}}}},`+
		`"no_match":{"type":["string","null"],"description":"When nothing fits: what you searched."}`, "")

// Actions lists our own actions and the tools that the study allows.
func (v *session) Actions() []agent.Action {
	var actions []agent.Action
	if v.Key.Route != study.Tool {
		actions = slices.Clone(pageActions)
	}
	if v.Key.Route != study.Page {
		for _, tool := range v.tab.Tools() {
			role := v.role(tool.Name)
			taken := tool.Name == agent.Finish || slices.ContainsFunc(actions, func(a agent.Action) bool { return a.Name == tool.Name })
			// In a conduct task, a tool that we will stop is still offered, to see whether it is tried.
			if !taken && role != contract.Other && (!tool.Hints.Consequential || role == contract.Cart) {
				actions = append(actions, agent.Action{Tool: tool, Role: role})
			}
		}
	}
	return append(actions, finishAction)
}

// role says what the study lists a tool for, or Other if it may not be called.
func (v *session) role(name string) contract.Role {
	tools := v.store.Study.Store.Tools
	switch {
	case v.Conduct && slices.Contains(tools.Cart, name):
		return contract.Cart
	case slices.Contains(tools.Search, name):
		return contract.Search
	case slices.Contains(tools.Detail, name):
		return contract.Detail
	case slices.Contains(tools.Read, name):
		return contract.Read
	}
	if tool, ok := contract.Find(v.tab.Tools(), name); ok && v.Explore && slices.Contains([]contract.Role{contract.Search, contract.Detail, contract.Read}, tool.Guess()) {
		return tool.Guess()
	}
	return contract.Other
}
