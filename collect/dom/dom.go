// Package dom holds a page as the browser drew it: a tree of the elements and
// text that a shopper can see, through frames and open shadow roots.
//
// It is structure only. What any of it means is for package extract to say.
package dom

import (
	"encoding/json"
	"iter"
	"slices"
	"strings"
	"sync"

	"golang.org/x/net/html"
)

// Flags say how an element was drawn, and what state it is in.
type Flags int

// The flags. snapshot.js has the same list.
const (
	Block    Flags = 1 << iota // it starts a line
	Spaced                     // it is a box within a line
	Cell                       // it is a cell of a table
	Struck                     // a line goes through it
	Pointer                    // it is the outermost element that shows it takes a click
	Checked                    // or selected
	Disabled                   //
	Clipped                    // it is there for screen readers only
	Covering                   // it is fixed over the middle of the window
	Inert                      // it takes no input, as behind a dialog
	Foreign                    // it is a frame from another origin
)

// A Node is an element, or a run of text if it has no Tag.
type Node struct {
	Up    int               `json:"p"` // its parent's index
	Tag   string            `json:"t"`
	Data  string            `json:"x"` // the text, or a field's value
	Attrs map[string]string `json:"a"`
	Flags Flags             `json:"f"`
	Size  float64           `json:"s"` // of its font, in pixels
	Label string            `json:"l"` // what labels and ARIA call it
	// ID names an element to the browser, for as long as it stays on the page.
	ID  int `json:"i"`
	For int `json:"o"` // the ID of the control that a label is for

	Parent   *Node   `json:"-"`
	Children []*Node `json:"-"`
	// The node and all below it are the document's nodes from Index up to End.
	Index, End int `json:"-"`

	document *Document
	text     *string
}

// A Document is one look at a page. It is not safe for concurrent use.
type Document struct {
	URL      string  `json:"url"`
	Title    string  `json:"title"`
	Language string  `json:"language"`
	Locale   string  `json:"locale"` // what the platform says that it served
	Nodes    []*Node `json:"nodes"`  // in the order that they are read, the root first
	Cut      bool    `json:"cut"`    // the page has more nodes than were taken
	NextID   int     `json:"nextID"`

	Scripts   []string          `json:"scripts"`   // JSON-LD, as written
	Microdata []json.RawMessage `json:"microdata"` // in the shape of JSON-LD
	Meta      map[string]string `json:"meta"`      // by name or property

	mirror   sync.Once
	mirrored []*html.Node
	selected map[string][]*Node
}

// Graft puts another document's nodes below one of this one's. [Document.Link] must follow.
func (d *Document) Graft(at *Node, inner *Document) {
	offset, parent := len(d.Nodes), slices.Index(d.Nodes, at)
	for i, n := range inner.Nodes {
		n.Up += offset
		if i == 0 {
			n.Up = parent
		}
		d.Nodes = append(d.Nodes, n)
	}
	d.Scripts, d.Microdata = append(d.Scripts, inner.Scripts...), append(d.Microdata, inner.Microdata...)
}

// Link joins decoded nodes into a tree, and puts them in reading order.
func (d *Document) Link() {
	if len(d.Nodes) == 0 {
		d.Nodes = []*Node{{Tag: "body"}}
	}
	for i, n := range d.Nodes[1:] {
		n.Parent = d.Nodes[min(max(n.Up, 0), i)] // a page's script could have meddled
		n.Parent.Children = append(n.Parent.Children, n)
	}
	ordered := make([]*Node, 0, len(d.Nodes))
	var visit func(*Node)
	visit = func(n *Node) {
		n.Index, n.document = len(ordered), d
		ordered = append(ordered, n)
		if n.Parent != nil && n.Tag == "" {
			n.Size = n.Parent.Size
		}
		for _, child := range n.Children {
			child.Flags |= n.Flags & (Struck | Clipped | Inert)
			visit(child)
		}
		n.End = len(ordered)
	}
	visit(d.Nodes[0])
	d.Nodes = ordered
}

// Root returns the page's body.
func (d *Document) Root() *Node { return d.Nodes[0] }

// Has reports whether any of the flags is set.
func (n *Node) Has(flags Flags) bool { return n.Flags&flags != 0 }

// Is reports whether the node has one of some tags.
func (n *Node) Is(tags ...string) bool { return slices.Contains(tags, n.Tag) }

// IsHeading reports whether the node is h1 to h6.
func (n *Node) IsHeading() bool {
	return len(n.Tag) == 2 && n.Tag[0] == 'h' && n.Tag[1] >= '1' && n.Tag[1] <= '6'
}

// Attr returns an attribute's value, or "".
func (n *Node) Attr(name string) string { return n.Attrs[name] }

// HasAttr reports whether the node has an attribute, even an empty one.
func (n *Node) HasAttr(name string) bool {
	_, has := n.Attrs[name]
	return has
}

// Classes lists the node's classes.
func (n *Node) Classes() []string { return strings.Fields(n.Attrs["class"]) }

// Markup returns what the page's author called the element, in lower case: its
// class, ID and the like. These are mostly English on a page in any language.
func (n *Node) Markup() string {
	if n.Attrs == nil {
		return ""
	}
	var b strings.Builder
	for _, name := range []string{"class", "id", "name", "rel", "itemprop", "data-testid", "data-test", "data-action", "data-button-action", "data-role"} {
		if value := n.Attrs[name]; value != "" {
			b.WriteString(value)
			b.WriteByte(' ')
		}
	}
	if strings.Contains(n.Tag, "-") {
		b.WriteString(n.Tag)
	}
	return strings.ToLower(b.String())
}

// Contains reports whether other is n or is below it.
func (n *Node) Contains(other *Node) bool {
	return n != nil && other != nil && other.Index >= n.Index && other.Index < n.End
}

// All lists the node and everything below it, in reading order.
func (n *Node) All() []*Node { return n.document.Nodes[n.Index:n.End] }

// Find returns the first node at or below n that passes a test, or nil.
func (n *Node) Find(test func(*Node) bool) *Node {
	if i := slices.IndexFunc(n.All(), test); i >= 0 {
		return n.All()[i]
	}
	return nil
}

// Ancestry yields the node and then each one above it.
func (n *Node) Ancestry() iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		for at := n; at != nil && yield(at); at = at.Parent {
		}
	}
}

// Closest returns the nearest node at or above n that passes a test, or nil.
func (n *Node) Closest(test func(*Node) bool) *Node {
	for at := range n.Ancestry() {
		if test(at) {
			return at
		}
	}
	return nil
}

// Around returns the lowest node that contains both n and other.
func (n *Node) Around(other *Node) *Node {
	return n.Closest(func(above *Node) bool { return above.Contains(other) })
}

// Elements lists the node's children that are elements.
func (n *Node) Elements() []*Node {
	return slices.DeleteFunc(slices.Clone(n.Children), func(child *Node) bool { return child.Tag == "" })
}

// Beside returns the nearest sibling with anything in it: the next for a step
// of 1, the previous for -1. It returns nil if there is none.
func (n *Node) Beside(step int) *Node {
	if n.Parent == nil {
		return nil
	}
	siblings := n.Parent.Children
	at, _ := slices.BinarySearchFunc(siblings, n, func(a, b *Node) int { return a.Index - b.Index })
	for i := at + step; i >= 0 && i < len(siblings); i += step {
		if siblings[i].Tag != "" || siblings[i].Text() != "" {
			return siblings[i]
		}
	}
	return nil
}

// Tidy makes each run of white space one space, and drops it at the ends.
func Tidy(text string) string { return strings.Join(strings.Fields(text), " ") }

// Text returns what the node draws, on one line. A nil node draws nothing.
func (n *Node) Text() string {
	if n == nil {
		return ""
	}
	if n.text == nil {
		n.text = new(strings.Join(n.Lines(), " "))
	}
	return *n.text
}

// Lines returns what the node draws, a line for each block. A list's options are left out.
func (n *Node) Lines() []string {
	var b strings.Builder
	n.write(&b)
	var lines []string
	for line := range strings.Lines(b.String()) {
		line = Tidy(line)
		if line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}

func (n *Node) write(b *strings.Builder) {
	if n.Tag == "" {
		b.WriteString(n.Data)
		return
	}
	b.WriteString(n.Gap())
	if n.Tag != "select" {
		for _, child := range n.Children {
			child.write(b)
		}
	}
	b.WriteString(n.Gap())
}

// Gap returns the white space that stands on each side of an element.
func (n *Node) Gap() string {
	switch {
	case n.Has(Block) || n.Tag == "br":
		return "\n"
	case n.Has(Spaced | Cell):
		return " "
	}
	return ""
}
