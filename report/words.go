package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"
	"text/template"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/goccy/go-yaml"
	"golang.org/x/text/language"
	"golang.org/x/text/language/display"
	"golang.org/x/text/message"

	"sameshelf/analyze"
	"sameshelf/data/match"
	"sameshelf/data/runlog"
	"sameshelf/templates"
)

// Args are the arguments of a sentence.
type Args = analyze.Args

// Limits on what one sentence quotes of a store, a model or a user.
const (
	maxListed = 8
	maxQuoted = 300
)

// Words puts notes into one language. It is safe for concurrent use.
type Words struct {
	Language string

	entries map[string]map[string]string
	parsed  sync.Map // source → *template.Template
}

// NewWords loads a report language.
func NewWords(code string) (*Words, error) {
	w := &Words{Language: cmp.Or(match.Language(code), code)}
	if !slices.Contains(templates.Languages(), w.Language) {
		return nil, fmt.Errorf("there is no report in %q; the languages are %s", code, strings.Join(templates.Languages(), ", "))
	}
	return w, yaml.Unmarshal([]byte(templates.Read(w.Language+"/words.yaml")), &w.entries)
}

// Say fills in the entry "group.name". A missing entry shows as its name, so
// a route that only an imported log has is called what the log calls it.
func (w *Words) Say(key string, args Args) string {
	group, name, _ := strings.Cut(key, ".")
	source, ok := w.entries[group][name]
	if !ok {
		return name
	} else if !strings.Contains(source, "{{") {
		return source
	}
	cached, _ := w.parsed.Load(source)
	t, ok := cached.(*template.Template)
	if !ok {
		t = template.Must(template.New(key).Option("missingkey=error").Funcs(w.functions()).Parse(source))
		w.parsed.Store(source, t)
	}
	b := w.phrase()
	if err := t.Execute(b, args); err != nil {
		panic(err) // the wording is embedded, and tested
	}
	return b.String()
}

func (w *Words) word(key string) string { return w.Say(key, nil) }

// Note says a note, whose code is an entry of a group.
func (w *Words) Note(group string, n analyze.Note) string {
	return w.Say(group+"."+string(n.Code), n.Args)
}

func (w *Words) functions() template.FuncMap {
	quote := func(text string) string { return w.Say("text.quote", Args{"text": clip(text, maxQuoted)}) }
	return template.FuncMap{
		"w":    func(group, name string) string { return w.word(group + "." + name) },
		"lang": w.languageName,
		// langs is empty for a log that names no language.
		"langs": func(codes any) string {
			return w.list(mapped(slices.DeleteFunc(slices.Clone(asStrings(codes)), func(code string) bool { return code == runlog.Unstated }), w.languageName))
		},
		"list": w.list,
		"q": func(texts any) string {
			terms, isGlossed := texts.([]term)
			if !isGlossed {
				return w.list(mapped(asStrings(texts), quote))
			}
			return w.list(mapped(terms, func(t term) string {
				return w.Say("text.term", Args{"quoted": quote(t.text), "gloss": clip(t.gloss.Text, 80), "partial": t.gloss.Partial})
			}))
		},
		"ws": func(group string, names any) string {
			return w.list(mapped(asStrings(names), func(name string) string { return w.word(group + "." + name) }))
		},
		"apart": func(share float64) string { return fmt.Sprintf("%.1f", math.Abs(share)*100) },
		"n": func(count int, one, many string) string {
			if count == 1 {
				return one
			}
			return many
		},
		"num": message.NewPrinter(language.Make(w.Language)).Sprint,
		"pct": percent,
		"pts": points,
		"gap": func(share float64) string { return strings.TrimSuffix(percent(share), "%") },
		"day": func(t time.Time) string { return t.UTC().Format(time.DateOnly) },
		"money": func(amount, currency string) string {
			if q, ok := match.Number(amount); ok && q.Amount.IsInteger() {
				amount = q.Amount.String()
			}
			return strings.TrimSpace(currency + " " + amount)
		},
	}
}

func asStrings(v any) []string {
	if one, ok := v.(string); ok {
		return []string{one}
	}
	many, _ := v.([]string)
	return many
}

func mapped[T, U any](items []T, f func(T) U) []U {
	out := make([]U, len(items))
	for i, item := range items {
		out[i] = f(item)
	}
	return out
}

func (w *Words) list(items []string) string {
	if len(items) > maxListed+1 {
		items = append(slices.Clone(items[:maxListed]), w.Say("text.more", Args{"count": len(items) - maxListed}))
	}
	items = mapped(items, func(item string) string { return clip(item, maxQuoted+10) })
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	b := w.phrase()
	b.add(strings.Join(items[:len(items)-1], w.word("text.comma")))
	b.add(w.word("text.and"))
	b.add(items[len(items)-1])
	return b.String()
}

// A phrase is text put together from parts. In a language that is written
// without spaces, it puts one where a part in Han characters meets a Latin
// letter or a digit, and none between two parts in Han. It never changes the
// inside of a part, so a search term is quoted as it was typed.
type phrase struct {
	text     string
	unspaced bool
}

func (w *Words) phrase() *phrase { return &phrase{unspaced: w.entries["text"]["space"] == ""} }

func (p *phrase) String() string { return p.text }

// Write takes one part: a template writes each piece of text and each value separately.
func (p *phrase) Write(part []byte) (int, error) {
	p.add(string(part))
	return len(part), nil
}

func (p *phrase) add(part string) {
	left, right := strings.TrimSuffix(p.text, " "), strings.TrimPrefix(part, " ")
	last, _ := utf8.DecodeLastRuneInString(left)
	first, _ := utf8.DecodeRuneInString(right)
	han := func(r rune) bool { return p.unspaced && unicode.Is(unicode.Han, r) }
	latin := func(r rune) bool { return unicode.In(r, unicode.Latin, unicode.Digit) }
	switch {
	case han(last) && han(first):
		p.text = left + right
	case han(last) && latin(first) || latin(last) && han(first):
		p.text = left + " " + right
	default:
		p.text += part
	}
}

// sentences joins the sentences that are not empty.
func (w *Words) sentences(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(s string) bool { return s == "" }), w.word("text.space"))
}

func (w *Words) languageName(code string) string {
	tag, err := language.Parse(code)
	if code == runlog.Unstated {
		return w.word("text.unstated")
	} else if err != nil {
		return code
	}
	return cmp.Or(w.entries["language"][code], display.Tags(language.Make(w.Language)).Name(tag), code)
}

func (w *Words) condition(code, route string) string {
	if code == runlog.Unstated {
		return w.word("route." + route)
	}
	return w.Say("text.condition", Args{"name": w.languageName(code), "route": route})
}

func (w *Words) count(c analyze.Count) string { return w.Say("text.of", Args{"n": c.N, "of": c.Of}) }

// percent keeps a decimal only where there is one, and never rounds to 0 or 100.
func percent(share float64) string {
	tenths := math.Round(share * 1000)
	if share > 0 && share < 1 {
		tenths = min(max(tenths, 1), 999)
	}
	return strconv.FormatFloat(tenths/10, 'f', -1, 64) + "%"
}

func points(share float64) string {
	if math.Round(share*1000) == 0 {
		return "0.0"
	}
	return strings.Replace(fmt.Sprintf("%+.1f", share*100), "-", "−", 1)
}

func clip(text string, limit int) string {
	if len(text) <= limit {
		return text
	} else if runes := []rune(text); len(runes) > limit {
		return string(runes[:limit]) + "…"
	}
	return text
}
