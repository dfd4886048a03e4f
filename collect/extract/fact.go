package extract

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"sameshelf/collect/dom"
	"sameshelf/data/contract"
	"sameshelf/data/match"
)

// A Fact is a value that a page shows beside a label.
type Fact struct {
	Label, Value string
	// Loose marks two neighbouring elements with nothing to say that one labels
	// the other. They count only if the profile knows the label.
	Loose bool
}

var labelledLine = regexp.MustCompile(`^([\pL\pM][\pL\pM .()/-]{1,29}?) ?[:：] *([^:：|]{1,80})$`)

// ValueOf returns a text without any label before it.
func ValueOf(text string) string {
	if m := labelledLine.FindStringSubmatch(text); m != nil {
		return m[2]
	}
	return text
}

// maxFacts bounds the labelled values that are taken from one page.
const maxFacts = 80

// Facts lists the labelled values in the page's own content: in tables, in
// definition lists, and on lines such as "Material: oak".
func (p *Page) Facts() []Fact {
	if p.facts != nil {
		return p.facts
	}
	p.facts = []Fact{}
	var taken *dom.Node
	for _, n := range p.Nodes {
		if n.Tag == "" || n.End-n.Index > 40 || taken.Contains(n) || !p.IsOwn(n) || len(p.facts) == maxFacts {
			continue
		}
		if slices.ContainsFunc(p.controlsIn(n), func(c *Control) bool { return c.Role != Link }) {
			continue
		}
		if f, ok := p.pair(n); ok {
			p.facts = append(p.facts, f)
			if !f.Loose {
				taken = n
			}
			continue
		}
		if lines := n.Lines(); n.Has(dom.Block|dom.Spaced) && (len(lines) == 1 || n.Find(func(b *dom.Node) bool { return b != n && b.Has(dom.Block) }) == nil) || len(lines) == 1 && labelledLine.MatchString(lines[0]) {
			for _, line := range lines {
				if m := labelledLine.FindStringSubmatch(line); m != nil {
					p.facts, taken = append(p.facts, Fact{Label: m[1], Value: strings.TrimSpace(m[2])}), n
				}
			}
		}
	}
	return p.facts
}

// pair reads an element as a label and a value, if it is a term or has just those two in it.
func (p *Page) pair(n *dom.Node) (Fact, bool) {
	label, value := n, n.Beside(1)
	if n.Tag != "dt" {
		parts := slices.DeleteFunc(slices.Clone(n.Children), func(child *dom.Node) bool { return child.Text() == "" })
		if len(parts) != 2 {
			return Fact{}, false
		}
		label, value = parts[0], parts[1]
	}
	name := strings.TrimRight(label.Text(), ":： ")
	f := Fact{Label: name, Value: strings.TrimLeft(value.Text(), ":： "), Loose: !n.Is("dt", "tr") && name == label.Text() && !strings.HasPrefix(value.Text(), ":")}
	hasControls := value != nil && slices.ContainsFunc(p.controlsIn(value), func(c *Control) bool { return c.Role != Link })
	return f, name != "" && len(name) <= 40 && !strings.ContainsAny(name, ":：") && f.Value != "" && len(f.Value) <= 80 && !hasControls
}

// FactAt reads the text at a selector. A menu counts, since a breadcrumb is one.
func (p *Page) FactAt(selector string) string {
	found := slices.DeleteFunc(p.Select(selector), func(n *dom.Node) bool { return p.inCard[n.Index] || n.Text() == "" })
	if len(found) == 0 || slices.ContainsFunc(found, func(n *dom.Node) bool { return n.Text() != found[0].Text() }) {
		return ""
	}
	return ValueOf(found[0].Text())
}

// readFacts adds the facts that the page displays, and those that it did under the same options.
func (p *Page) readFacts(now *contract.Item, under string) {
	m := p.memory
	if m.facts == nil || m.factsUnder != under {
		m.facts, m.factsUnder = map[string]Fact{}, under
	}
	for _, f := range slices.Backward(p.Facts()) {
		name := p.reader.attribute(f.Label)
		known := name != match.Attribute(f.Label) || slices.Contains(p.reader.Profile.Shows, name)
		if (known || !f.Loose) && name != "" && !slices.Contains([]string{Price, InStock, Currency, "sku"}, name) {
			m.facts[name] = f
		}
	}
	for _, name := range slices.Sorted(maps.Keys(m.facts)) {
		now.Set(name, m.facts[name].Value, "page label "+m.facts[name].Label)
	}
	for name, selector := range p.learned.Facts {
		if value := p.FactAt(selector); value != "" {
			now.Set(name, value, "page "+selector)
		}
	}
}
