package report

import (
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"regexp"
	"strings"
	"sync"
	plain "text/template"
	"unicode"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"

	"sameshelf/templates"
)

// A document is a page before it is HTML or Markdown. Every string in it is
// plain text, and is escaped by whichever template shows it.
type document struct {
	Language, Name, Title, Kicker, Class string

	Link     *cell
	Sections []section
	Library  *cell // a script to load: its address and integrity hash
	Scripts  []template.JS
}

type section struct {
	ID, Heading, Nav string
	Blocks           []block
	EndsSummary      bool // what comes up to here fits a pull-request comment
}

// A block is one of the things that its fields name, the first that is set.
type block struct {
	Text       string
	Subheading string
	List       []cell
	Code       string
	Markdown   string
	Chart      *chart
	Plot       *plot
	Filters    []filter
	Table      *grid
	Summary    *cell // folds Blocks away
	Blocks     []block

	ID, Class, Aside, Tags string
	Link                   *cell
}

type grid struct {
	Caption string
	Head    []cell
	Rows    [][]cell
}

type cell struct {
	Text, Href, Class, Pill, ID, Title string

	Label string // its column's heading, shown where a narrow screen stacks the row
	Small []string
	Marks []cell
}

type filter struct {
	Name, Label string
	Options     []cell // each Href is a tag
}

func note(text string) block { return block{Text: text, Class: "note"} }

func texts(items ...string) []cell {
	return mapped(items, func(s string) cell { return cell{Text: s} })
}

// table makes a table that a narrow screen stacks. With no rows it is nothing.
func table(class string, head []cell, rows [][]cell) block {
	if len(rows) == 0 {
		return block{}
	}
	for _, row := range rows {
		for i := 1; i < len(row) && len(head) > 2; i++ {
			row[i].Label = strings.Join(append([]string{head[i].Text}, head[i].Small...), " · ")
		}
	}
	return block{Class: strings.TrimSpace("stack " + class), Table: &grid{Head: head, Rows: rows}}
}

func (d *document) Style() template.CSS { return template.CSS(templates.Read("style.css")) } //nolint:gosec // our own file

// Policy lets the page run its own scripts and fetch nothing else, so even
// text that escaped its escaping could do nothing.
func (d *document) Policy() string {
	policy := "default-src 'none'; img-src data:; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'"
	if d.Scripts != nil {
		policy += "; script-src"
	}
	for _, script := range d.Scripts {
		sum := sha256.Sum256([]byte(script))
		policy += " 'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
	}
	if d.Library != nil {
		policy += " " + d.Library.Href
	}
	return policy
}

var (
	chinese  = regexp.MustCompile(`\p{Han}[\p{Han}\x{3000}-\x{303f}\x{ff00}-\x{ffef}0-9]*`)
	japanese = regexp.MustCompile(`[\p{Hiragana}\p{Katakana}]`)
)

// printable drops the characters that could drive a terminal, reorder a line
// or break XML.
func printable(s string) string {
	return strings.Map(func(r rune) rune {
		if r != '\n' && unicode.IsControl(r) || r > unicode.MaxLatin1 && unicode.Is(unicode.Bidi_Control, r) {
			return ' '
		}
		return r
	}, s)
}

func oneLine(s string) string { return strings.Join(strings.Fields(printable(s)), " ") }

// marked escapes text for HTML, and marks its Chinese so that browsers and
// screen readers pick the right glyphs and voice.
func marked(language, s string) template.HTML {
	s = template.HTMLEscapeString(printable(s))
	if language != "zh" && strings.ContainsFunc(s, func(r rune) bool { return r >= 0x2e80 }) && !japanese.MatchString(s) {
		s = chinese.ReplaceAllString(s, `<span lang="zh">$0</span>`)
	}
	return template.HTML(s) //nolint:gosec // escaped above
}

// markdown renders prose. Raw HTML and script links are dropped, an image is
// left as its description, and headings go under the section's own.
func markdown(source string) (template.HTML, error) {
	engine := goldmark.New(goldmark.WithExtensions(extension.Table, extension.Strikethrough, extension.CJK))
	tree := engine.Parser().Parse(text.NewReader([]byte(source)))
	var images []ast.Node
	_ = ast.Walk(tree, func(n ast.Node, entering bool) (ast.WalkStatus, error) {
		if heading, ok := n.(*ast.Heading); ok {
			heading.Level = 3
		} else if n.Kind() == ast.KindImage && entering {
			images = append(images, n)
		}
		return ast.WalkContinue, nil
	})
	for _, image := range images {
		for child := image.FirstChild(); child != nil; child = image.FirstChild() {
			image.Parent().InsertBefore(image.Parent(), image, child)
		}
		image.Parent().RemoveChild(image.Parent(), image)
	}
	var b bytes.Buffer
	err := engine.Renderer().Render(&b, []byte(source), tree)
	return template.HTML(b.String()), err //nolint:gosec // goldmark's safe mode
}

func (d *document) html(w io.Writer) error {
	page, err := template.New("page").Funcs(template.FuncMap{
		"text":     func(s string) template.HTML { return marked(d.Language, s) },
		"markdown": markdown,
		"chart": func(c *chart) (template.HTML, error) {
			var b bytes.Buffer
			err := c.svg(&b, false)
			return template.HTML(b.String()), err //nolint:gosec // a template's output
		},
	}).Parse(templates.Read("page.html"))
	if err != nil {
		return err
	}
	return page.Execute(w, d)
}

// special matches what Markdown, or GitHub on top of it, would act on: markup,
// a link, a mention or a list at the start of a line.
var special = regexp.MustCompile("[\\\\`*\\[\\]<>|~&$#!]|(^|\\W)_|_(\\W|$)|^[-+=]|^\\d+[.)] |@|://|www\\.")

func escapeMarkdown(s string) string {
	return special.ReplaceAllStringFunc(oneLine(s), func(m string) string {
		if m == "@" {
			return "@\u200b" // an escape does not stop a mention
		}
		var b strings.Builder
		for _, r := range m {
			if r < unicode.MaxASCII && (unicode.IsPunct(r) || unicode.IsSymbol(r)) {
				b.WriteByte('\\')
			}
			b.WriteRune(r)
		}
		return b.String()
	})
}

var markdownPage = sync.OnceValue(func() *plain.Template {
	return plain.Must(plain.New("page").Funcs(plain.FuncMap{
		"text": escapeMarkdown,
		"html": func(s string) string {
			return template.HTMLEscapeString(oneLine(s))
		},
		"code": func(s string) string { return "    " + strings.ReplaceAll(printable(s), "\n", "\n    ") },
		// As HTML, so that what was dropped from the page is dropped here too.
		"markdown": markdown,
	}).Parse(templates.Read("page.md")))
})

func (d *document) markdown(w io.Writer) error { return markdownPage().Execute(w, d) }

// A chart is a dot and an interval per row. Its positions are percentages, so
// its text keeps its size on any screen.
type chart struct {
	Name, Title      string
	Alone            bool // in a file of its own, with its own styles
	Height, Baseline int
	Ticks            []tick
	Goal             *tick
	Rows             []chartRow

	from, to float64
}

type tick struct{ X, Text, Anchor string }

type chartRow struct {
	Label, Figure, Class string
	Y                    int
	X, Low, High         string
}

func newChart(name, title string, from, to float64, label func(float64) string) *chart {
	c := &chart{Name: name, Title: title, from: from, to: to, Baseline: 34, Height: 40}
	for i := range 5 {
		value := from + (to-from)*float64(i)/4
		c.Ticks = append(c.Ticks, c.tick(value, label(value)))
	}
	return c
}

func (c *chart) x(value float64) string {
	return fmt.Sprintf("%.1f%%", 1+98*(value-c.from)/(c.to-c.from))
}

func (c *chart) tick(value float64, text string) tick {
	t := tick{c.x(value), text, "middle"}
	if share := (value - c.from) / (c.to - c.from); share < 0.08 {
		t.Anchor = "start"
	} else if share > 0.92 {
		t.Anchor = "end"
	}
	return t
}

func (c *chart) add(label, figure, class string, value float64, low, high *float64) {
	const rowHeight = 48
	row := chartRow{Label: printable(label), Figure: figure, Class: class, Y: c.Baseline - 14}
	if low != nil {
		row.X, row.Low, row.High = c.x(value), c.x(*low), c.x(*high)
	}
	c.Rows, c.Baseline, c.Height = append(c.Rows, row), c.Baseline+rowHeight, c.Height+rowHeight
}

var chartTemplate = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("chart").Parse(templates.Read("chart.svg")))
})

func (c chart) svg(w io.Writer, alone bool) error {
	c.Alone = alone
	return chartTemplate().Execute(w, c)
}
