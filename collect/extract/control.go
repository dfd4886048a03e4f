package extract

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"sameshelf/collect/dom"
	"sameshelf/data/link"
)

// A Role is the kind of a control, as an agent is told it.
type Role string

// The roles.
const (
	Link     Role = "link"
	Button   Role = "button"
	Input    Role = "input"
	Select   Role = "select"
	Radio    Role = "radio" // a swatch too
	Checkbox Role = "checkbox"
	Box      Role = "box" // something else that takes a click
)

// A Control is something on a page that can be used.
type Control struct {
	Ref      int // its number in the page's text, the same for as long as it stays on the page
	Node     *dom.Node
	Role     Role
	Purpose  Purpose
	Name     string
	Href     string // without the page's own origin
	Checked  bool
	Disabled bool

	label *dom.Node // that is drawn for it, or nil
	buys  bool      // its markup, wording or form says so
}

// maxControls bounds the controls of one page.
const maxControls = 3000

var (
	buttonTypes = []string{"submit", "button", "image", "reset"}
	buttonRoles = []string{"button", "tab", "menuitem", "switch", "checkbox", "combobox"}
	chosenClass = regexp.MustCompile(`(^|[\s_-])(selected|active|checked|current|chosen)($|\s)`)
	offClass    = regexp.MustCompile(`(^|\s|--|is-)disabled($|\s)`)
)

func isSwatch(n *dom.Node) bool { return strings.Contains(strings.ToLower(n.Attr("class")), "swatch") }

// roleOf says what kind of control an element is by its markup, or "".
func roleOf(n *dom.Node) Role {
	role, kind := n.Attr("role"), strings.ToLower(n.Attr("type"))
	switch {
	case n.Tag == "input" && (kind == "radio" || kind == "checkbox"):
		return Role(kind)
	case n.Tag == "input" && slices.Contains(buttonTypes, kind):
		return Button
	case n.Tag == "select":
		return Select
	case n.Is("input", "textarea") || role == "searchbox" || role == "textbox":
		return Input
	case role == "radio" || role == "option" || isToggle(n):
		return Radio
	case n.Tag == "a" && n.HasAttr("href"):
		return Link
	case role == "link":
		return Box
	case n.Is("button", "summary") || slices.Contains(buttonRoles, role):
		if n.Tag != "summary" && n.Find((*dom.Node).IsHeading) != nil {
			return Box
		}
		return Button
	}
	return ""
}

// isToggle reports whether an element is marked as one that can be chosen, as a swatch is.
func isToggle(n *dom.Node) bool {
	if n.Attrs == nil || !n.Is("a", "button", "li", "span") && !n.HasAttr("tabindex") && !n.HasAttr("onclick") {
		return false
	}
	return n.HasAttr("aria-pressed") || n.HasAttr("aria-checked") || isSwatch(n) && !slices.ContainsFunc(n.All()[1:], func(inner *dom.Node) bool { return isSwatch(inner) || inner.Tag == "input" })
}

// isUnmarkedBuy reports whether an element is a buy control that only a script
// makes one: a picture or a bare box that its author named for the purpose.
func isUnmarkedBuy(n *dom.Node) bool {
	if !n.Is("img", "div", "span") || len(n.Elements()) > 0 || !buyMarkup.MatchString(n.Markup()) {
		return false
	}
	label := cmp.Or(n.Text(), n.Attr("alt"))
	return len(label) < 40 && strings.ContainsFunc(label, unicode.IsLetter) && !strings.ContainsFunc(label, unicode.IsDigit)
}

// wrapsThePage reports whether an element holds the page's landmarks, or nearly all of it. Such an
// element takes clicks only to hand them on to what is inside, as the root of a React app does.
func (p *Page) wrapsThePage(n *dom.Node) bool {
	isNearlyAll := 10*(n.End-n.Index) >= 9*(len(p.Nodes)-1) && n.Find(func(inner *dom.Node) bool { return roleOf(inner) != "" }) != nil
	return isNearlyAll || n.Find(func(inner *dom.Node) bool { return inner.Is("main", "nav") }) != nil
}

// findControls numbers the controls. An element that the profile names is one, whatever its markup.
func (p *Page) findControls() {
	l := p.learned
	named := map[*dom.Node]Role{}
	for _, n := range p.Select(slices.Concat([]string{l.Dismiss, l.SearchOpener, l.SearchButton, l.More, l.Browse}, l.Tabs, l.Dropdowns, l.Buy, l.Options)...) {
		named[n] = Button
	}
	labels := map[int]*dom.Node{}
	for _, n := range slices.Backward(p.Nodes) {
		if n.For != 0 {
			labels[n.For] = n
		}
	}
	p.control = map[*dom.Node]*Control{}
	var around *Control // the link or box that the walk is inside
	for i := 1; i < len(p.Nodes) && len(p.Controls) < maxControls; i++ {
		n := p.Nodes[i]
		if around != nil && !around.Node.Contains(n) {
			around = nil
		}
		role := cmp.Or(roleOf(n), named[n])
		if role == "" && around == nil && n.Has(dom.Pointer) && !n.Is("label", "option") && !p.wrapsThePage(n) {
			role = Box
		} else if role == "" && around == nil && isUnmarkedBuy(n) {
			role = Button
		}
		if role == "" || n.Tag == "" {
			continue
		}
		c := p.newControl(n, role, labels[n.ID])
		p.Controls, p.control[n] = append(p.Controls, c), c
		if role == Link || role == Box {
			around = cmp.Or(around, c)
		} else if role != Button || n.Find(func(inner *dom.Node) bool { return inner != n && roleOf(inner) != "" }) == nil {
			i = n.End - 1
		}
	}
}

// refOf numbers a control. A link in the site's menus keeps its number from page to page, so that a menu need be shown only once.
func (p *Page) refOf(n *dom.Node, role Role) int {
	r, key := p.reader, strconv.Itoa(n.ID)
	if role == Link && n.Attr("href") != "" && p.inSiteMenu(n) {
		key = n.Attr("href") + "\n" + n.Text()
		p.menuLinks[key]++
		key += "\n" + strconv.Itoa(p.menuLinks[key])
	}
	if r.refs == nil {
		r.refs = map[string]int{}
	}
	if r.refs[key] == 0 {
		r.refs[key] = len(r.refs) + 1
	}
	return r.refs[key]
}

func (p *Page) inSiteMenu(n *dom.Node) bool { return p.zones[n.Index] != nil && !p.InOverlay(n) }

func (p *Page) newControl(n *dom.Node, role Role, label *dom.Node) *Control {
	c := &Control{Ref: p.refOf(n, role), Node: n, Role: role, label: label}
	c.Name = c.name()
	c.Disabled = n.Has(dom.Disabled|dom.Inert) || n.Attr("aria-disabled") == "true" || role == Button && offClass.MatchString(n.Attr("class"))
	c.Checked = n.Has(dom.Checked) || n.Tag != "input" && isMarkedChosen(n)
	if n.Tag == "a" && n.HasAttr("href") {
		c.Href = n.Attr("href")
		if rest, own := strings.CutPrefix(c.Href, p.origin); own && strings.HasPrefix(rest, "/") {
			c.Href = rest
		}
	}
	c.buys = p.looksLikeBuy(c)
	return c
}

func isMarkedChosen(n *dom.Node) bool {
	for _, state := range []string{"aria-checked", "aria-pressed", "aria-selected", "aria-current"} {
		if n.HasAttr(state) {
			return n.Attr(state) != "false"
		}
	}
	isAlone := n.Parent.Tag == "li" && len(n.Parent.Elements()) == 1 // then the mark may be on its list item
	return chosenClass.MatchString(n.Attr("class")) || isAlone && chosenClass.MatchString(n.Parent.Attr("class"))
}

// name returns what a shopper would call a control.
func (c *Control) name() string {
	n := c.Node
	drawn := ""
	switch {
	case c.Role == Box:
		drawn = cmp.Or(titleIn(n).Text(), n.Text())
	case !n.Is("input", "select", "textarea"):
		drawn = n.Text()
	}
	if drawn != "" && (c.Role == Link || c.Role == Radio) {
		return drawn
	} else if name := cmp.Or(n.Label, drawn); name != "" {
		return name
	}
	for _, holder := range []*dom.Node{n, c.label} {
		if holder == nil {
			continue
		}
		if described := holder.Find(func(d *dom.Node) bool { return d.Attr("title")+d.Attr("alt")+d.Label != "" }); described != nil {
			return dom.Tidy(cmp.Or(described.Attr("title"), described.Attr("alt"), described.Label))
		}
	}
	if c.Role == Input || c.Role == Select {
		return dom.Tidy(cmp.Or(n.Attr("placeholder"), n.Attr("name")))
	}
	return dom.Tidy(cmp.Or(n.Attr("data-value"), n.Data, n.Attr("value")))
}

var titleMarkup = regexp.MustCompile(`title|name`)

// titleIn returns the element that names a card, or nil.
func titleIn(card *dom.Node) *dom.Node {
	return cmp.Or(
		card.Find(func(n *dom.Node) bool { return n.IsHeading() && n.Text() != "" }),
		card.Find(func(n *dom.Node) bool { return n != card && titleMarkup.MatchString(n.Attr("class")) && n.Text() != "" }))
}

// Control returns the control with a number, or nil.
func (p *Page) Control(ref int) *Control {
	return p.First(func(c *Control) bool { return c.Ref == ref })
}

// First returns the first control that passes a test, or nil.
func (p *Page) First(test func(*Control) bool) *Control {
	if i := slices.IndexFunc(p.Controls, test); i >= 0 {
		return p.Controls[i]
	}
	return nil
}

// Find returns the first control with a purpose that can be used now, or nil.
func (p *Page) Find(purpose Purpose) *Control {
	return p.First(func(c *Control) bool { return c.Purpose == purpose && !c.Disabled })
}

// ControlAt returns the control that a click on a node would use, or nil.
func (p *Page) ControlAt(n *dom.Node) *Control {
	for above := range n.Ancestry() {
		if c := p.control[above]; c != nil {
			return c
		} else if above.For != 0 {
			return p.First(func(c *Control) bool { return c.Node.ID == above.For })
		}
	}
	return nil
}

// controlsIn returns the controls at or below a node.
func (p *Page) controlsIn(n *dom.Node) []*Control {
	at := func(index int) int {
		i, _ := slices.BinarySearchFunc(p.Controls, index, func(c *Control, index int) int { return c.Node.Index - index })
		return i
	}
	return p.Controls[at(n.Index):at(n.End)]
}

// Selected returns the controls that some selectors name. A selector may name a control or the element around it.
func (p *Page) Selected(selectors ...string) []*Control {
	var found []*Control
	for _, n := range p.Select(selectors...) {
		if inside := p.controlsIn(n); len(inside) > 0 {
			found = append(found, inside[0])
		} else if c := p.ControlAt(n); c != nil {
			found = append(found, c)
		}
	}
	return slices.Compact(found)
}

// leadsOn reports whether a control is a link to another page of this origin.
func (p *Page) leadsOn(c *Control) bool {
	if c.Href == "" || strings.HasPrefix(c.Href, "#") && !strings.Contains(c.Href, "/") {
		return false
	}
	u := p.Resolve(c.Href)
	return link.IsWeb(u) && link.Origin(u) == p.origin && link.Target(u) != link.Target(p.Resolve(p.URL))
}

// form returns the form that a control is in, or nil.
func (c *Control) form() *dom.Node {
	return c.Node.Closest(func(n *dom.Node) bool { return n.Tag == "form" })
}

// submits reports whether a click on the control submits its form.
func (c *Control) submits() bool {
	kind := strings.ToLower(c.Node.Attr("type"))
	return c.form() != nil && (kind == "submit" || kind == "image" || c.Node.Tag == "button" && kind == "")
}

// postsByScript reports whether a control is all that a shopper can use of a form that posts, so that it must be what sends it.
func (p *Page) postsByScript(c *Control) bool {
	form := c.form()
	return form != nil && strings.EqualFold(form.Attr("method"), "post") && len(p.controlsIn(form)) == 1
}

// Submitter returns the button that Enter in a field would press, or nil.
func (p *Page) Submitter(field *Control) *Control {
	if form := field.form(); form != nil {
		controls := p.controlsIn(form)
		if i := slices.IndexFunc(controls, (*Control).submits); i >= 0 {
			return controls[i]
		}
	}
	return nil
}

// AsksAboutThePerson reports whether the control is in a form for signing up, writing in or reviewing.
func (c *Control) AsksAboutThePerson() bool {
	form := c.form()
	return form != nil && form.Find(isHeadline) == nil && form.Find(func(n *dom.Node) bool { return n.Attr("type") == "email" || n.Attr("type") == "password" }) != nil
}

// decoration matches what a menu puts around a name: an icon, an arrow or a count.
var decoration = regexp.MustCompile(`^[^\pL\pN]+|\s*[(（]\d+[)）]$|[\s\p{So}\p{Sm}>»›-]+$`)

// Caption returns a control's name without its decoration.
func (c *Control) Caption() string { return decoration.ReplaceAllString(c.Name, "") }

// IsOpen reports whether a tab or a fold is open already.
func (c *Control) IsOpen() bool {
	return c.Checked || c.Node.Attr("aria-expanded") == "true" || c.Node.Tag == "summary" && c.Node.Parent.HasAttr("open")
}
