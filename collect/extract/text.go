package extract

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"sameshelf/collect/dom"
	"sameshelf/data/contract"
)

// maxText is the most of a page that an agent is shown, in bytes.
const maxText = 90000

// Text returns the page as an agent is shown it: compact, with each control's number in brackets.
func (p *Page) Text() string { return p.join(p.write().lines) }

// menusLeftOut stands for the lines that [Page.TextAfter] does not repeat.
const menusLeftOut = "(Menus and footer as on the first page, with the same numbers.)"

// TextAfter is [Page.Text] without the menus and footer that an earlier page has shown. A field or a button stays.
func (p *Page) TextAfter(first *Page) string {
	before, w := first.write(), p.write()
	var lines []string
	for i, line := range w.lines {
		if !w.inMenu[i] || !slices.Contains(before.lines, line) || namedControl.MatchString(line) {
			lines = append(lines, line)
		}
	}
	if len(strings.Join(w.lines, "\n")) <= len(strings.Join(lines, "\n"))+len(menusLeftOut) {
		return p.join(w.lines)
	}
	return p.join(append(lines, menusLeftOut))
}

var namedControl = regexp.MustCompile(`\[\d+ `)

func (p *Page) write() *writer {
	w := &writer{page: p}
	w.node(p.Root())
	w.endLine()
	if w.line != "" { // a last line of marks alone
		w.lines, w.inMenu = append(w.lines, dom.Tidy(w.line)), append(w.inMenu, false)
	}
	return w
}

func (p *Page) join(lines []string) string {
	text := strings.Join(lines, "\n")
	if len(text) > maxText || p.Cut {
		text = strings.ToValidUTF8(text[:min(len(text), maxText)], "") + "\n" + contract.CutShort
	}
	return text
}

type writer struct {
	page     *Page
	lines    []string
	inMenu   []bool // by line: all of it is in the site's menus or footer
	line     string
	isOwn    bool // the line has something in it that is not
	previous *Control
}

var marksAlone = regexp.MustCompile(`^(\s|#|\[\d+\])*$`)

func (w *writer) endLine() {
	line := strings.TrimSuffix(dom.Tidy(w.line), " |")
	if line != "" && strings.ContainsAny(line[:1], "#[") && marksAlone.MatchString(line) {
		return // a mark with no text yet belongs to the block that follows
	}
	if line != "" && (len(w.lines) == 0 || line != w.lines[len(w.lines)-1]) {
		w.lines, w.inMenu = append(w.lines, line), append(w.inMenu, !w.isOwn)
	}
	w.line, w.isOwn = "", false
}

func (w *writer) node(n *dom.Node) {
	if n.Tag == "img" || n.Tag == "" && strings.TrimSpace(n.Data) != "" {
		w.isOwn = w.isOwn || !w.page.InMenu(n) || w.page.IsOwn(n)
	}
	switch {
	case n.Tag == "":
		w.line += n.Data
		return
	case n.Tag == "svg":
		w.line += n.Attr("aria-label")
		return
	case n.For != 0: // its text is its control's name
		for _, c := range w.page.controlsIn(n) {
			w.node(c.Node)
		}
		return
	}
	block := n.Has(dom.Block) && !n.Is("dd", "input", "select", "button", "a")
	if n.Tag == "br" {
		w.line += " "
	}
	if block || n.Tag == "br" && !strings.HasPrefix(w.line, "#") {
		w.endLine()
	}
	if n.IsHeading() {
		w.line = "# " + w.line
	}
	c := w.page.control[n]
	if c != nil && !w.mark(c) {
		w.closed(c)
		return
	}
	w.content(n, c)
	w.closed(c)
	switch {
	case n.Has(dom.Cell):
		w.line += " | "
	case n.Tag == "dt":
		w.line = strings.TrimRight(w.line, ":： ") + ": "
	case block || n.Tag == "dd":
		w.endLine()
	case n.Has(dom.Block | dom.Spaced):
		w.line += " "
	}
}

// closed marks a product's tab or fold that has more behind it.
func (w *writer) closed(c *Control) {
	if c != nil && w.page.IsProduct && isTab(c) && !c.IsOpen() && w.page.IsOwn(c.Node) {
		w.line += " " + contract.Closed + " "
	}
}

func (w *writer) content(n *dom.Node, c *Control) {
	if alt := dom.Tidy(n.Attr("alt")); n.Tag == "img" && alt != "" && !saidNearby(n, alt) {
		w.line += " (" + alt + ") "
	}
	strike := ""
	if n.Has(dom.Struck) && (n.Parent == nil || !n.Parent.Has(dom.Struck)) {
		strike = "~~"
	}
	before := len(w.line) + len(w.lines)
	w.line += strike
	for _, child := range n.Children {
		w.node(child)
	}
	w.line += strike
	if c != nil && before == len(w.line)+len(w.lines) {
		w.line += c.Name
	}
}

// saidNearby reports whether the text around a picture already has its description.
func saidNearby(picture *dom.Node, alt string) bool {
	box := picture.Closest(func(n *dom.Node) bool {
		return n.Is("li", "article", "main") || n.Parent == nil || n.Parent.End-n.Parent.Index > maxCardNodes
	})
	return strings.Contains(box.Text(), alt)
}

// mark writes a control's number, and reports whether its content is still to be written.
func (w *writer) mark(c *Control) bool {
	// A card often links its picture and then its title to the same page.
	if c.Href != "" && w.previous != nil && c.Href == w.previous.Href {
		w.line = strings.Replace(w.line, fmt.Sprintf("[%d]", w.previous.Ref), "", 1)
	}
	w.previous = c
	if c.Role == Link || c.Role == Box || len(w.page.controlsIn(c.Node)) > 1 {
		w.line += fmt.Sprintf(" [%d]", c.Ref)
		return true
	}
	state := ""
	if c.Checked && (c.Role == Radio || c.Role == Checkbox) {
		state = " ✓"
	}
	if c.Disabled {
		state += " disabled"
	}
	w.line += fmt.Sprintf(" [%d %s%s: %s%s] ", c.Ref, c.Role, state, w.name(c), detail(c))
	return false
}

// name calls a list with no label of its own by its option's.
func (w *writer) name(c *Control) string {
	if i := slices.IndexFunc(w.page.Options, func(o *Option) bool { return o.box == c.Node }); i >= 0 && c.Role == Select {
		return cmp.Or(c.Node.Label, w.page.Options[i].Label)
	}
	return c.Name
}

// detail returns what a control holds beside its name.
func detail(c *Control) string {
	switch c.Role {
	case Input:
		if c.Node.Data == "" {
			return ""
		}
		return " = " + dom.Tidy(c.Node.Data)
	case Select:
		var entries []string
		for _, entry := range slices.DeleteFunc(Entries(c.Node), IsBlank) {
			text := EntryText(entry)
			if entry.Has(dom.Checked) {
				text += " ✓"
			} else if entry.Has(dom.Disabled) {
				text += " (disabled)"
			}
			entries = append(entries, text)
		}
		return " = " + strings.Join(entries[:min(len(entries), 100)], " | ")
	default:
		// A name given for screen readers can leave out what is drawn, such as a price or "sold out".
		drawn := cmp.Or(c.label, c.Node).Text()
		if strings.Contains(c.Name, drawn) || !strings.ContainsFunc(drawn, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }) {
			return ""
		}
		return " (" + dom.Tidy(strings.Replace(drawn, c.Name, "", 1)) + ")"
	}
}
