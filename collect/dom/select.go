package dom

import (
	"slices"
	"sync"

	"github.com/andybalholm/cascadia"
	"golang.org/x/net/html"
)

var compiled sync.Map // selector → cascadia.SelectorGroup

// Select returns the elements that match any of some CSS selectors, in reading
// order. A selector goes through frames and shadow roots as if they were not
// there. One that is empty or invalid matches nothing.
func (d *Document) Select(selectors ...string) []*Node {
	var found []*Node
	for _, selector := range selectors {
		if selector != "" {
			found = append(found, d.selectOne(selector)...)
		}
	}
	if len(selectors) > 1 {
		slices.SortFunc(found, func(a, b *Node) int { return a.Index - b.Index })
	}
	return slices.Compact(found)
}

func (d *Document) selectOne(selector string) []*Node {
	d.mirror.Do(d.buildMirror)
	if found, known := d.selected[selector]; known {
		return found
	}
	cached, _ := compiled.Load(selector)
	group, ok := cached.(cascadia.SelectorGroup)
	if !ok {
		group, _ = cascadia.ParseGroup(selector)
		compiled.Store(selector, group)
	}
	var found []*Node
	for i, n := range d.Nodes {
		if n.Tag != "" && group.Match(d.mirrored[i]) {
			found = append(found, n)
		}
	}
	d.selected[selector] = found
	return found
}

// buildMirror copies the tree into the type that selectors are matched against.
func (d *Document) buildMirror() {
	d.mirrored, d.selected = make([]*html.Node, len(d.Nodes)), map[string][]*Node{}
	for i, n := range d.Nodes {
		copied := &html.Node{Type: html.TextNode, Data: n.Data}
		if n.Tag != "" {
			copied.Type, copied.Data = html.ElementNode, n.Tag
		}
		for name, value := range n.Attrs {
			copied.Attr = append(copied.Attr, html.Attribute{Key: name, Val: value})
		}
		d.mirrored[i] = copied
		if n.Parent != nil {
			d.mirrored[n.Parent.Index].AppendChild(copied)
		}
	}
}
