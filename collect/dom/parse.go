package dom

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
)

var (
	blocks  = strings.Fields("body main header footer nav aside section article div p ul ol li dl dt dd form fieldset legend table tbody thead tr h1 h2 h3 h4 h5 h6 details summary dialog figure blockquote")
	undrawn = strings.Fields("head title script style noscript template meta link")
)

// Parse reads HTML as a browser with no style sheet or script would draw it.
// It is for HTML inside a tool's answer, and for tests that need no browser.
func Parse(address, source string) *Document {
	root, _ := html.Parse(strings.NewReader(source)) // reading a string cannot fail
	d := &Document{URL: address, Meta: map[string]string{}}
	for n := range root.Descendants() {
		attrs := attributes(n)
		switch {
		case n.Type != html.ElementNode:
		case n.Data == "html":
			d.Language = attrs["lang"]
		case n.Data == "title":
			d.Title = content(n)
		case n.Data == "meta":
			d.Meta[attrs["property"]+attrs["name"]] = attrs["content"]
		case n.Data == "script" && attrs["type"] == "application/ld+json":
			d.Scripts = append(d.Scripts, content(n))
		case n.Data == "body":
			d.add(n, 0)
		}
	}
	d.Link()
	d.joinLabels()
	return d
}

func attributes(n *html.Node) map[string]string {
	attrs := map[string]string{}
	for _, a := range n.Attr {
		attrs[a.Key] = a.Val
	}
	return attrs
}

func content(n *html.Node) string {
	if n.FirstChild == nil {
		return ""
	}
	return n.FirstChild.Data
}

func (d *Document) add(from *html.Node, parent int) {
	if from.Type == html.TextNode {
		d.Nodes = append(d.Nodes, &Node{Up: parent, Data: strings.ReplaceAll(from.Data, "\n", " ")})
		return
	}
	n := &Node{Up: parent, Tag: from.Data, Attrs: attributes(from), Size: 16, ID: len(d.Nodes) + 1}
	if from.Type != html.ElementNode || n.Is(undrawn...) || n.HasAttr("hidden") || n.Attr("type") == "hidden" {
		return
	}
	n.Data, n.Label = n.Attr("value"), n.Attr("aria-label")
	for flag, set := range map[Flags]bool{
		Block: n.Is(blocks...), Spaced: n.Is("button", "input", "select"), Cell: n.Is("td", "th"), Struck: n.Is("s", "del", "strike"),
		Pointer: n.HasAttr("onclick"), Checked: n.HasAttr("checked") || n.HasAttr("selected"), Disabled: n.HasAttr("disabled"), Inert: n.HasAttr("inert"),
	} {
		if set {
			n.Flags |= flag
		}
	}
	index := len(d.Nodes)
	d.Nodes = append(d.Nodes, n)
	for child := range from.ChildNodes() {
		d.add(child, index)
	}
}

// joinLabels ties each label to its control, and chooses a list's first option if none is chosen.
func (d *Document) joinLabels() {
	for _, n := range d.Nodes {
		if options := n.Elements(); n.Tag == "select" && len(options) > 0 && !slices.ContainsFunc(options, func(o *Node) bool { return o.Has(Checked) }) {
			options[0].Flags |= Checked
		}
		if n.Tag != "label" {
			continue
		}
		control := n.Find(func(c *Node) bool { return c.Is("input", "select") })
		if n.HasAttr("for") {
			control = d.Root().Find(func(c *Node) bool { return c.Attr("id") == n.Attr("for") })
		}
		if control != nil {
			n.For, control.Label = control.ID, n.Text()
		}
	}
}
