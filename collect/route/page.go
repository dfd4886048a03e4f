package route

import (
	"context"
	"encoding/json"
	"fmt"
	"net/url"
	"strings"

	"sameshelf/collect/access"
	"sameshelf/collect/agent"
	"sameshelf/collect/browser"
	"sameshelf/collect/extract"
	"sameshelf/data/contract"
	"sameshelf/data/platform"
	"sameshelf/data/runlog"
)

func ours(name, description, properties, required string) agent.Action {
	schema := fmt.Sprintf(`{"type":"object","properties":{%s},"required":[%s]}`, properties, required)
	return agent.Action{Tool: contract.Tool{Name: name, Description: description, Schema: json.RawMessage(schema)}}
}

const refProperty = `"ref":{"type":"integer","description":"The control's number in the latest view of the page."}`

var pageActions = []agent.Action{
	ours(agent.Look, "Read the page again. Every other action also returns the page.", "", ""),
	ours(agent.Click, "Click a link, button or option. A bare [number] marks a link.", refProperty, `"ref"`),
	ours(agent.Type, "Replace a field's text, then press Enter unless submit is false.", refProperty+`,"text":{"type":"string","maxLength":500},"submit":{"type":"boolean"}`, `"ref","text"`),
	ours(agent.Select, "Pick an option of a select control by its text.", refProperty+`,"option":{"type":"string"}`, `"ref","option"`),
	ours(agent.Back, "Go back one page. This costs no budget.", "", ""),
}

var finishAction = ours(agent.Finish, "Give your final answer. This ends the session.",
	`"shortlist":{"type":"array","maxItems":50,"items":{"type":"object","required":["variant"],"properties":{`+
		`"variant":{"type":"string","minLength":1,"description":"The variant's ID, SKU or link."},`+
		`"fits":{"type":"boolean","description":"False marks an alternative that misses a requirement."},`+
		`"facts":{"type":"object","description":"What the store showed, by attribute name."},"reason":{"type":"string"}}}},`+
		`"no_match":{"type":["string","null"],"description":"When nothing fits: what you searched."}`, "")

// act takes a page action and shows where it led.
func (v *session) act(ctx context.Context, name string, arguments json.RawMessage, step *runlog.Step) (agent.Result, error) {
	var in struct {
		Ref          float64
		Text, Option string
		Submit       *bool
	}
	_ = json.Unmarshal(arguments, &in) // its schema has been checked
	ref, submit := int(in.Ref), in.Submit == nil || *in.Submit
	control, known := v.page.Control(ref)
	if !known && name != agent.Look && name != agent.Back {
		return agent.Result{}, browser.Refusal(fmt.Sprintf("There is no control %d on this page; look again.", ref))
	}
	onProduct := v.isProduct(v.page.Resolve(v.page.URL))
	w := window{free: name == agent.Back, choosing: onProduct && control.Group != "", settled: onProduct && control.Role != extract.Link && name != agent.Type}
	if name == agent.Type {
		w.typed, step.Term = in.Text, in.Text
	}
	v.guard.begin(w)
	var err error
	switch name {
	case agent.Click:
		target := v.page.Resolve(control.Href)
		if control.Href != "" && target.Scheme != "javascript" && !v.store.Keys.OnStore(target) {
			v.guard.stop(offStore, access.Origin(target))
			return agent.Result{}, errStopped
		}
		err = v.tab.Click(ctx, ref)
	case agent.Type:
		if submit && control.Search && !v.guard.charge(runlog.Search, "") {
			return agent.Result{}, errBudget
		}
		err = v.tab.Type(ctx, ref, in.Text, submit)
	case agent.Select:
		err = v.tab.Select(ctx, ref, in.Option)
	case agent.Back:
		err = v.tab.Back(ctx)
	}
	if err != nil {
		return agent.Result{}, err
	}
	result, err := v.show(ctx, step)
	if name == agent.Type && !submit {
		v.guard.suggest(in.Text)
	}
	return result, err
}

func (v *session) isProduct(u *url.URL) bool {
	return v.store.Keys.OnStore(u) && v.store.classifier.Page(u) == platform.Product
}

// show reads the page, unless the budget has no room for what is on it.
func (v *session) show(ctx context.Context, step *runlog.Step) (agent.Result, error) {
	page, err := v.tab.Snapshot(ctx, platform.Presets()[v.store.Study.Store.Platform].Locale)
	if err != nil {
		return agent.Result{}, err
	}
	here := page.Resolve(page.URL)
	var items []contract.Item
	var listed []string
	if v.isProduct(here) {
		items = page.Product()
	} else {
		items = page.List(v.isProduct)
		for _, item := range items {
			listed = append(listed, item.Name+extract.Place(page.Resolve(item.URL)))
		}
	}
	if !v.guard.arrive(here, listed) {
		if v.page != nil && page.URL != v.page.URL && v.tab.Back(ctx) == nil {
			err = v.tab.Settle(ctx, "null", nil)
		}
		return agent.Result{}, err
	}
	if v.page, step.Shown = page, items; v.isProduct(here) {
		step.Kind = runlog.Detail
	}
	if page.Language != "" {
		v.row.VisibleLanguage = page.Language
	}
	v.resolved(page.Locale, "the platform's own script", true)
	address := strings.TrimPrefix(page.URL, access.Origin(here))
	if readable, err := url.PathUnescape(address); err == nil && !strings.ContainsAny(readable, " \n") {
		address = readable
	}
	return agent.Result{Text: "URL: " + address + "\n" + page.Text, Page: page, Items: items}, nil
}
