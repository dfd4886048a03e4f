package report

import (
	"bytes"
	"crypto/sha256"
	"encoding/base64"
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

	Lines    []string // the title, where it is several sentences
	Links    []cell   // to other pages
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
	Prose      string // our own Markdown
	Markdown   string // anyone's
	Chart      *chart
	Plot       *plot
	Filters    []*filter // with Aside and Tags as the wording of their count
	Table      *grid
	Summary    *cell // folds Blocks away
	Blocks     []block

	ID, Class, Aside, Tags string
	Links                  []cell // after a text
	Badges                 []cell // before a subheading
}

type grid struct {
	Caption string
	Head    []cell
	Rows    [][]cell
}

type cell struct {
	Text, Href, Class, Pill, ID, Title string

	Skipped bool   // by the Tab key
	Label   string // its column's heading, shown where a narrow screen stacks the row
	Small   []string
	Marks   []cell
}

type filter struct {
	Name, Label string
	Options     []cell // each Href is a tag
}

func note(text string) block { return block{Text: text, Class: "note"} }

// contents links to the sections that have a short name.
func contents(sections []section) block {
	b := block{Class: "contents"}
	for _, s := range sections {
		if s.Nav != "" {
			b.List = append(b.List, cell{Text: s.Nav, Href: "#" + s.ID})
		}
	}
	return b
}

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
		if r != '\n' && unicode.IsControl(r) || r > unicode.MaxLatin1 && unicode.In(r, unicode.Bidi_Control, unicode.Noncharacter_Code_Point) {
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
		"chart":    (*chart).inline,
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
		switch m {
		case "@":
			return "@\u200b" // an escape does not stop a mention
		case "://":
			return `\://`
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

// A blank line ends a block of HTML, and what follows it would be Markdown again.
var blankLine = regexp.MustCompile(`(?m)^([ \t\r]*)\n`)

var markdownPage = sync.OnceValue(func() *plain.Template {
	return plain.Must(plain.New("page").Funcs(plain.FuncMap{
		"text": escapeMarkdown,
		"html": func(s string) string {
			return template.HTMLEscapeString(oneLine(s))
		},
		"code": func(s string) string { return "    " + strings.ReplaceAll(printable(s), "\n", "\n    ") },
		// As HTML, so that what was dropped from the page is dropped here too.
		"markdown": func(source string) (string, error) {
			html, err := markdown(source)
			return blankLine.ReplaceAllString(string(html), "$1&#10;"), err
		},
	}).Parse(templates.Read("page.md")))
})

func (d *document) markdown(w io.Writer) error { return markdownPage().Execute(w, d) }
