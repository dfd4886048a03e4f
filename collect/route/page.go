package route

import (
	"context"
	"encoding/json"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"time"

	"sameshelf/collect/agent"
	"sameshelf/collect/browser"
	"sameshelf/collect/dom"
	"sameshelf/collect/extract"
	"sameshelf/data/link"
	"sameshelf/data/match"
	"sameshelf/data/platform"
	"sameshelf/data/runlog"
)

// pageArguments are those of any page action.
type pageArguments struct {
	Ref          float64
	Text, Option string
	Submit       *bool
}

// act takes a page action and shows where it led.
func (v *session) act(ctx context.Context, name string, arguments json.RawMessage, step *runlog.Step) (agent.Result, error) {
	var in pageArguments
	_ = json.Unmarshal(arguments, &in) // its schema has been checked
	c := v.page.Control(int(in.Ref))
	if c == nil && (name == agent.Click || name == agent.Type || name == agent.Select) {
		return agent.Result{}, browser.Refusal(fmt.Sprintf("There is no control %d on this page; look again.", int(in.Ref)))
	}
	var err error
	switch name {
	case agent.Click:
		err = v.click(ctx, c)
	case agent.Type:
		err = v.write(ctx, c, in, step)
	case agent.Select:
		err = v.choose(ctx, c, in.Option)
	case agent.Scroll:
		v.guard.begin(intent{cause: reading, onProduct: v.page.IsProduct}, bill{})
		err = v.tab.Scroll(ctx)
	case agent.Back:
		v.guard.begin(intent{cause: reading}, bill{free: true})
		err = v.tab.Back(ctx)
	}
	if err != nil {
		return agent.Result{}, err
	}
	asksForList := name == agent.Scroll || name != agent.Type && c != nil && (c.Purpose == extract.PagesOn || c.Purpose == extract.Filters)
	result, err := v.show(ctx, step, asksForList)
	if name == agent.Type && in.Submit != nil && !*in.Submit {
		v.guard.do(func() { v.guard.budget.suggest(in.Text) })
	}
	return result, err
}

// reads lists the purposes that a request of any method may follow from.
var reads = []extract.Purpose{extract.Searches, extract.SubmitsSearch, extract.PagesOn, extract.Filters, extract.Browses, extract.OpensProduct, extract.Picks}

// use begins an action on a control, and returns the element to act on.
func (v *session) use(c *extract.Control, b bill) browser.Target {
	i := intent{byLink: c.Href != "", choosing: c.Purpose == extract.Picks}
	i.onProduct = v.page.IsProduct && (i.choosing || c.Role != extract.Link && c.Role != extract.Input && c.Purpose != extract.SubmitsSearch && c.Purpose != extract.OpensProduct)
	if slices.Contains(reads, c.Purpose) {
		i.cause = reading
	} else if c.Purpose == extract.Buys {
		i.cause = buying
	}
	v.guard.begin(i, b)
	return browser.Target{ID: c.Node.ID, MayWrite: i.cause != unknownCause}
}

// refuse stops a buy or checkout control before it is used, since a cart may
// live in the page or behind a socket, where no request would show the write.
func (v *session) refuse(c *extract.Control) error {
	if c == nil || c.Purpose != extract.Buys && c.Purpose != extract.ChecksOut {
		return nil
	}
	kind := runlog.WriteCheckout
	if c.Purpose == extract.Buys {
		kind = runlog.WriteCart
	}
	allowed := kind == runlog.WriteCart && v.guard.writes.mayAdd(v.page.Resolve(""))
	v.guard.note(kind, strings.TrimSpace(fmt.Sprintf("click %q %s", c.Name, c.Href)), !allowed)
	if !allowed {
		return errStopped
	}
	return nil
}

func (v *session) click(ctx context.Context, c *extract.Control) error {
	to := v.page.Resolve(c.Href)
	if c.Href != "" && to.Scheme != "javascript" && !v.store.Credentials.OnStore(to) {
		v.guard.note(runlog.WriteOffStore, link.Origin(to), true)
		return errStopped
	} else if err := v.refuse(c); err != nil {
		return err
	}
	target := v.use(c, bill{})
	if c.Purpose == extract.OpensProduct && !v.guard.spend(func(b *budget) bool { return b.openProduct(productKey(v.page, c.Href, c.Name)) }) {
		return errBudget
	}
	if c.Purpose == "" && c.Role == extract.Button && v.page.IsProduct && v.page.IsOwn(c.Node) {
		v.guard.note(runlog.WriteUnseen, fmt.Sprintf("click %q", c.Name), false)
	}
	v.page.Used(c)
	from := v.tab.Position()
	if err := v.tab.Click(ctx, target); err != nil || c.Purpose != extract.OpensProduct || c.Href == "" {
		return err
	}
	// An app may take a moment to follow a link, with no request or timer to show that it will.
	return v.tab.AwaitMove(ctx, from, linkPatience)
}

const linkPatience = 2 * time.Second

// productKey names a product in a list to the budget.
func productKey(p *extract.Page, address, name string) string {
	if address == "" {
		return "card " + name
	}
	return link.Place(p.Resolve(address))
}

func (v *session) write(ctx context.Context, c *extract.Control, in pageArguments, step *runlog.Step) error {
	submit := in.Submit == nil || *in.Submit
	if c.Role != extract.Input {
		return browser.Refusal(fmt.Sprintf("Control %d is not a text field.", c.Ref))
	} else if submit && c.Purpose != extract.Searches {
		if err := v.refuse(v.page.Submitter(c)); err != nil {
			return err
		}
	}
	target := v.use(c, bill{typed: in.Text})
	if submit && c.Purpose == extract.Searches && !v.guard.spend(func(b *budget) bool { return b.spend(runlog.Search, "") }) {
		step.Term = in.Text
		return errBudget
	}
	if err := v.tab.Type(ctx, target, in.Text, submit); err != nil {
		v.guard.do(v.guard.budget.refund)
		return err
	}
	step.Term = in.Text
	return nil
}

func (v *session) choose(ctx context.Context, c *extract.Control, text string) error {
	if c.Role != extract.Select {
		return browser.Refusal(fmt.Sprintf("Control %d is not a list; click it instead.", c.Ref))
	}
	entry := findEntry(v.page, c, strings.TrimSuffix(dom.Tidy(text), " ✓"))
	if entry == nil || entry.Has(dom.Disabled) {
		return browser.Refusal(fmt.Sprintf("Control %d does not offer “%s”.", c.Ref, text))
	}
	target := v.use(c, bill{})
	target.ID = entry.ID
	v.page.Used(c)
	return v.tab.Choose(ctx, target)
}

// findEntry returns a list's entry by its text, with or without a surcharge, or else by its value.
func findEntry(p *extract.Page, list *extract.Control, text string) *dom.Node {
	labels := []string{text}
	for _, o := range p.Options {
		for _, value := range o.Values {
			if value.Control == list && match.Fold(value.Text) == match.Fold(text) {
				labels = append(labels, value.Label)
			}
		}
	}
	for _, label := range labels {
		if entry := list.Node.Find(func(n *dom.Node) bool {
			return n.Tag == "option" && match.Fold(extract.EntryText(n)) == match.Fold(label)
		}); entry != nil {
			return entry
		}
	}
	return list.Node.Find(func(n *dom.Node) bool { return n.Tag == "option" && n.Attr("value") == text })
}

// read settles the page and reads it.
func (v *session) read(ctx context.Context) (*extract.Page, error) {
	document, err := v.tab.Snapshot(ctx, platform.Presets()[v.store.Study.Store.Platform].Locale)
	if err != nil {
		return nil, err
	}
	return v.reader.Page(document), nil
}

// show reads the page, unless the budget has no room for what is on it.
func (v *session) show(ctx context.Context, step *runlog.Step, asksForList bool) (agent.Result, error) {
	page, err := v.read(ctx)
	if err != nil {
		return agent.Result{}, err
	}
	here, listed := page.Resolve(page.URL), listedOn(page)
	if !v.guard.spend(func(b *budget) bool { return v.arrive(b, page, asksForList && !slices.Equal(listed, listedOn(v.page))) }) {
		if v.page != nil && page.URL != v.page.URL && v.tab.Back(ctx) == nil {
			v.page, err = v.read(ctx) // so that its controls' numbers hold
		}
		return agent.Result{}, err
	}
	v.page = page
	if v.home == nil {
		v.home = page
	}
	// What the opening page lists is no result, even after a search that left it as it was.
	if page.IsProduct || page.URL != v.home.URL || !slices.Equal(listed, listedOn(v.home)) {
		step.Shown = page.Shown()
	}
	if page.IsProduct {
		step.Kind = runlog.Detail
	}
	if page.Language != "" {
		v.row.VisibleLanguage = page.Language
	}
	v.locale.add(page.Observation.Locale, "the platform's own script", true)
	address := strings.TrimPrefix(page.URL, link.Origin(here))
	if readable, err := url.PathUnescape(address); err == nil && !strings.ContainsAny(readable, " \n") {
		address = readable
	}
	text := page.Text
	if v.Task.Instruction != "" && page != v.home && step.Action != agent.Look { // a model pays for each byte, on every later turn
		text = func() string { return page.TextAfter(v.home) }
	}
	return agent.Result{Text: "URL: " + address + "\n" + text(), Page: page, Items: page.Items}, nil
}

// arrive charges for where an action ended, which a single-page app can reach with no request at all.
func (v *session) arrive(b *budget, page *extract.Page, askedForList bool) bool {
	here := page.Resolve(page.URL)
	switch {
	case page.IsProduct && v.guard.now.choosing:
		b.opened[link.Place(here)] = true
		return true
	case page.IsProduct:
		return b.openProduct(link.Place(here))
	case v.reader.Addresses.Page(here) == platform.Results && !b.openList(here, ""):
		return false
	case b.now.kind == runlog.Detail && len(page.Items) > 0 && v.reader.Addresses.Page(here) == platform.Product:
		// A category's address can look like a product's, as on BigCommerce.
		b.notAProduct(link.Place(here))
		askedForList = true
	}
	if askedForList && !b.now.search {
		b.now.kind = "" // the address was paid for, but this list was not
	}
	return b.seeList(listedOn(page), askedForList)
}

func listedOn(p *extract.Page) []string {
	if p == nil || p.IsProduct {
		return nil
	}
	listed := make([]string, len(p.Items))
	for i, item := range p.Items {
		listed[i] = productKey(p, item.URL, item.Name)
	}
	return listed
}
