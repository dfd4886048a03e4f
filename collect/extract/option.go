package extract

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/shopspring/decimal"

	"sameshelf/collect/dom"
	"sameshelf/data/contract"
	"sameshelf/data/match"
	"sameshelf/data/profile"
)

// An Option is one thing to choose about a product, such as its size.
type Option struct {
	Name   string // as the store calls it, or the catalog's attribute if the profile gives one
	Label  string // as the store calls it
	Values []Value
	Chosen string // "" until one is
	// Dropdown, if set, must be clicked before the values can be.
	Dropdown *Control
	Blank    string // the text of a list's entry that chooses nothing

	box *dom.Node
}

// A Value is one choice of an option.
type Value struct {
	Text      string // without any price or remark
	Label     string // as it is shown
	Control   *Control
	Surcharge decimal.Decimal
	Price     decimal.Decimal // an amount that its label sets apart and that is no surcharge, or zero
	unsigned  decimal.Decimal // that, or one that just ends the label, which may be an add-on's
	SoldOut   bool
}

// Value returns the option's value with a text, or else with another spelling of it, or nil.
func (o *Option) Value(text string) *Value {
	for _, same := range []func(a, b string) bool{func(a, b string) bool { return a == b }, match.SameOption} {
		if i := slices.IndexFunc(o.Values, func(v Value) bool { return same(v.Text, text) }); i >= 0 {
			return &o.Values[i]
		}
	}
	return nil
}

func (o *Option) chosen() *Value { return o.Value(o.Chosen) }

// Choices returns the product's options as a log has them.
func (p *Page) Choices() []contract.Choice {
	var choices []contract.Choice
	for _, o := range p.Options {
		choice := contract.Choice{Name: o.Name}
		for _, v := range o.Values {
			choice.Values = append(choice.Values, v.Text)
		}
		choices = append(choices, choice)
	}
	return choices
}

var notOption = regexp.MustCompile(`(?i)sort|orderby|qty|quantity|countr|currenc|locale|\blang|rating|wish|favou?rite|thumb|gallery`)

// findOptions gathers the page's own lists, swatches and dropdowns into options.
func (p *Page) findOptions() {
	learned, dropdowns := p.Selected(p.learned.Options...), p.Selected(p.learned.Dropdowns...)
	var pickers []*Control
	for _, c := range p.Controls {
		n := c.Node
		named := slices.Contains(learned, c)
		floats := n.Attr("role") == "option" // an open list may be drawn at the end of the page
		switch {
		case !p.IsOwn(n) && !floats && (!named || p.inCard[n.Index] || p.InMenu(n)), c.buys:
		case !named && (notOption.MatchString(n.Markup()+n.Label) || c.AsksAboutThePerson() || isSearchForm(c.form())):
		case c.Role == Select:
			p.addList(c)
		case slices.Contains(dropdowns, c) || c.Role == Button && (n.Attr("role") == "combobox" || n.Attr("aria-haspopup") == "listbox"):
			p.Options = append(p.Options, &Option{Label: cmp.Or(n.Label, p.caption(n)), Dropdown: c, box: n})
		case named || c.Role == Radio:
			pickers = append(pickers, c)
		}
	}
	p.addPickers(pickers, learned)
	slices.SortStableFunc(p.Options, func(a, b *Option) int { return a.box.Index - b.box.Index })
	for i, o := range p.Options {
		o.Label = strings.Trim(cmp.Or(beforeColon(o.Label), "option"), " *")
		o.Name = o.Label
		if p.reader.attribute(o.Label) != match.Attribute(o.Label) {
			o.Name = p.reader.attribute(o.Label)
		}
		if slices.ContainsFunc(p.Options[:i], func(other *Option) bool { return other.Name == o.Name }) {
			o.Name += " " + strconv.Itoa(i+1)
		}
		p.markPicks(o, Picks)
	}
}

func (p *Page) markPicks(o *Option, purpose Purpose) {
	if o.Dropdown != nil {
		o.Dropdown.Purpose = purpose
	}
	for _, v := range o.Values {
		if v.Control != nil {
			v.Control.Purpose = purpose
		}
	}
}

func beforeColon(text string) string {
	if i := strings.IndexAny(text, ":："); i >= 0 {
		text = text[:i]
	}
	return strings.TrimSpace(text)
}

// Entries returns the options of a select element.
func Entries(list *dom.Node) []*dom.Node {
	return slices.DeleteFunc(slices.Clone(list.All()), func(n *dom.Node) bool { return n.Tag != "option" })
}

// EntryText returns what an entry of a list says, or its value while a script has emptied it to translate it.
func EntryText(entry *dom.Node) string { return cmp.Or(entry.Text(), entry.Attr("value")) }

// IsBlank reports whether an entry of a list chooses nothing.
func IsBlank(entry *dom.Node) bool { return entry.HasAttr("value") && entry.Attr("value") == "" }

func (p *Page) addList(c *Control) {
	o := &Option{Label: cmp.Or(c.Node.Label, p.caption(c.Node), c.Node.Attr("name")), box: c.Node}
	counts := true
	for _, entry := range Entries(c.Node) {
		if IsBlank(entry) {
			o.Blank = entry.Text()
		} else if v := p.value(EntryText(entry), c); !entry.Has(dom.Disabled) {
			o.Values = append(o.Values, v)
			counts = counts && v.Text == strconv.Itoa(len(o.Values))
			if entry.Has(dom.Checked) {
				o.Chosen = v.Text
			}
		}
	}
	// A list of 1, 2, 3… is the quantity, unless the profile says otherwise.
	if len(o.Values) > 0 && !counts || len(o.Values) == 0 && o.Blank != "" || slices.Contains(p.Selected(p.learned.Options...), c) {
		p.Options = append(p.Options, o)
	}
}

// addPickers groups controls that each pick one value.
func (p *Page) addPickers(pickers, learned []*Control) {
	groups := map[*dom.Node][]*Control{}
	var boxes []*dom.Node
	for _, c := range pickers {
		box := groupBox(c, pickers)
		if groups[box] == nil {
			boxes = append(boxes, box)
		}
		groups[box] = append(groups[box], c)
	}
	for _, box := range boxes {
		members := groups[box]
		first := members[0].Node
		// A button that stands alone and stays pressed is more often a wish list's.
		if len(members) == 1 && first.HasAttr("aria-pressed") && !slices.Contains(learned, members[0]) && !strings.Contains(first.Markup(), "colo") && !isSwatch(first) {
			continue
		}
		o := p.dropdownOf(box)
		if o == nil {
			label := cmp.Or(box.Label, box.Find(func(n *dom.Node) bool { return n.Tag == "legend" }).Text(), box.Attr("data-option-name"), box.Attr("data-option"))
			o = &Option{Label: cmp.Or(label, p.caption(first), first.Attr("name")), box: box}
			p.Options = append(p.Options, o)
		}
		for i, label := range p.pickerLabels(members) {
			v := p.value(label, members[i])
			if v.Text == "" || members[i].Disabled && !members[i].Checked {
				continue
			}
			o.Values = append(o.Values, v)
			if members[i].Checked {
				o.Chosen = v.Text
			}
		}
		if len(o.Values) == 0 && o.Dropdown == nil {
			p.Options = p.Options[:len(p.Options)-1]
		}
	}
}

// groupBox returns the element that holds a picker and the others of its option.
func groupBox(c *Control, pickers []*Control) *dom.Node {
	n := c.Node
	alike := func(other *Control) bool {
		return other != c && other.Node.Tag == n.Tag && (n.Tag != "input" || other.Node.Attr("name") == n.Attr("name"))
	}
	steps := 0
	for box := range n.Parent.Ancestry() {
		if slices.Contains([]string{"radiogroup", "listbox"}, box.Attr("role")) || box.Tag == "fieldset" && n.Tag != "input" {
			return box
		}
		if slices.ContainsFunc(pickers, func(other *Control) bool { return alike(other) && box.Contains(other.Node) }) {
			return cmp.Or(box.Closest(func(above *dom.Node) bool { return isGroup(above) && above.End-above.Index < 2*(box.End-box.Index)+10 }), box)
		}
		steps++
		if steps == 2 && n.Tag != "input" || steps == 4 {
			break
		}
	}
	return cmp.Or(n.Closest(isGroup), n.Parent)
}

func isGroup(n *dom.Node) bool {
	return n.Tag == "fieldset" || n.Attr("role") == "radiogroup" || n.Attr("role") == "group" || n.HasAttr("data-option-name") || n.HasAttr("data-option")
}

// dropdownOf returns the option whose open list a box is, or nil.
func (p *Page) dropdownOf(box *dom.Node) *Option {
	var nearest *Option
	for _, o := range p.Options {
		switch d := o.Dropdown; {
		case d == nil || len(o.Values) > 0:
		case box.Attr("id") != "" && d.Node.Attr("aria-controls") == box.Attr("id"), box.Label != "" && box.Label == d.Node.Label, d.Node.Attr("aria-expanded") == "true":
			return o
		case d.Node.Parent.Contains(box) && d.Node.Index <= box.Index:
			nearest = o
		}
	}
	return nearest
}

// pickerLabels returns each picker's value. Labels that are only spoken often
// share a sentence, as in "Select Tan color", which is taken off.
func (p *Page) pickerLabels(members []*Control) []string {
	words := make([][]string, len(members))
	spoken := len(members) > 1
	for i, c := range members {
		words[i] = strings.Fields(c.Name)
		spoken = spoken && c.Node.HasAttr("aria-label") && c.Node.Text() == "" && len(p.learned.OptionLabels) == 0
	}
	shared := func(word func([]string) string) bool {
		return spoken && !slices.ContainsFunc(words, func(w []string) bool { return len(w) < 2 || word(w) != word(words[0]) })
	}
	for shared(func(w []string) string { return w[0] }) {
		for i := range words {
			words[i] = words[i][1:]
		}
	}
	for shared(func(w []string) string { return w[len(w)-1] }) {
		for i := range words {
			words[i] = words[i][:len(words[i])-1]
		}
	}
	labels := make([]string, len(members))
	for i := range words {
		labels[i] = strings.Join(words[i], " ")
	}
	return labels
}

// remark matches what a shop may add to a value: something in brackets, or after a dash or a plus.
var remark = regexp.MustCompile(`\s*([(（\[][^()（）\[\]]*[)）\]]|\s[–—-]\s.*|\s\+.*)$`)

// ValueIn returns the value that an option's label names.
func (p *Page) ValueIn(label string) string { return p.value(label, nil).Text }

func (p *Page) value(label string, c *Control) Value {
	v := Value{Text: label, Label: label, Control: c}
	for {
		at := remark.FindStringIndex(v.Text)
		if at == nil || at[0] == 0 {
			break
		}
		said := v.Text[at[0]:]
		amounts := p.notation.Amounts(said)
		inStock, isStock := p.stockWording(said)
		if len(amounts) == 0 && !isStock {
			break
		}
		if len(amounts) > 0 && isSurcharge.MatchString(strings.TrimPrefix(said[:amounts[0].Start], " - ")) {
			v.Surcharge = amounts[0].Value
			if !strings.Contains(said, "+") {
				v.Surcharge = v.Surcharge.Neg()
			}
		} else if len(amounts) == 1 {
			v.Price = amounts[0].Value
		}
		v.Text, v.SoldOut = v.Text[:at[0]], v.SoldOut || isStock && !inStock
	}
	v.unsigned = v.Price
	if amounts := p.notation.Amounts(v.Text); len(amounts) > 0 && amounts[0].Start > 0 && amounts[0].End == len(v.Text) {
		v.Text, v.unsigned = strings.TrimSpace(v.Text[:amounts[0].Start]), amounts[0].Value
	}
	if p.learned.Surcharges == profile.Added && v.Surcharge.IsZero() { // this store writes them with no sign
		v.Surcharge, v.Price = v.unsigned, decimal.Zero
	}
	// A list of variants may give each its whole name.
	if rest, ok := strings.CutPrefix(v.Text, p.Heading.Text()+" "); ok && p.Heading != nil {
		v.Text = cmp.Or(strings.TrimLeft(rest, " -–—,:/"), v.Text)
	}
	for _, wording := range p.learned.OptionLabels {
		before, after, _ := strings.Cut(wording, "{}")
		if inner, ok := strings.CutPrefix(v.Text, before); ok && strings.HasSuffix(inner, after) && len(inner) > len(after) {
			v.Text = strings.TrimSuffix(inner, after)
			break
		}
	}
	return v
}

// caption returns the short text that stands before a control and those like it.
func (p *Page) caption(n *dom.Node) string {
	for steps := 0; n.Parent != nil && steps < 4 && n.Parent.End-n.Parent.Index < maxCardNodes; n, steps = n.Parent, steps+1 {
		for before := n.Beside(-1); before != nil; before = before.Beside(-1) {
			if text := before.Text(); len(p.controlsIn(before)) > 0 || before.For != 0 || text == "" {
				continue
			} else if len(beforeColon(text)) <= 30 && len(p.sumsIn(before)) == 0 && !before.Contains(p.Heading) {
				return text
			}
			return ""
		}
	}
	return ""
}

// keepOptionsNearBuy drops what looked like an option but stands away from the product's name and buy control.
func (p *Page) keepOptionsNearBuy() {
	from, to := p.lead()
	learned := p.Selected(slices.Concat(p.learned.Options, p.learned.Dropdowns)...)
	p.Options = slices.DeleteFunc(p.Options, func(o *Option) bool {
		near := o.box.End > from && o.box.Index < to || p.Buy != nil && p.Buy.form().Contains(o.box)
		if near || slices.ContainsFunc(learned, func(c *Control) bool { return o.box.Contains(c.Node) }) {
			return false
		}
		p.markPicks(o, "")
		return true
	})
}

// inOption reports whether a node is part of an option's label.
func (p *Page) inOption(n *dom.Node) bool {
	c := p.ControlAt(n)
	return c != nil && c.Purpose == Picks
}
