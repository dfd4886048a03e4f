package extract

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"sameshelf/data/contract"
	"sameshelf/data/match"
)

// An Answer is what a tool's output says.
type Answer struct {
	Observation

	Tool   string // that gave it
	Output []byte // as the browser returned it

	Text string // the whole output, with no character escaped that need not be
	// Body is the JSON inside any envelope, or the records that were made of prose.
	Body   any
	Prose  string // what it says in words, outside any JSON
	Cursor string
	More   *bool  // nil when the output does not say whether another page follows
	Error  string // the store's refusal
	// Combinations are the option sets in stock, for a tool that gives one variant a call.
	Combinations []map[string]string
}

var embeddedJSON = regexp.MustCompile(`(?s)[\[{].*[\]}]`)

// Tool reads a tool's output: plain JSON, an MCP envelope, or prose. whole says
// that no other tool would tell more of its products.
func (r *Reader) Tool(name string, output []byte, whole bool) Answer {
	v, _ := decode(output)
	a, failed := open(v)
	a.Tool, a.Output = name, output
	body := asRecord(a.Body)
	if failed || body.text("success", "ok") == "false" || body.text("status") == "error" || body["error"] != nil && body.text("error") != "false" {
		a.Error = cmp.Or(body.text("error", "message"), asRecord(body["error"]).text("message"), a.Prose, "the tool reported an error")
		return a
	}
	layout := r.Profile.Tools[name]
	rr := recordReader{Reader: r, notation: r.notation(""), layout: layout, source: contract.FromJSON, whole: whole}
	if a.Body == nil {
		a.Body, rr.source, rr.layout.Products = proseRecords(a.Prose, rr.notation), contract.FromProse, "."
	}
	a.Items = rr.products(a.Body)
	identify(a.Items, layout.IdentifyBy)
	a.Understood = len(a.Items) > 0 || rr.source == contract.FromJSON && listsNothing(a.Body, layout.Products) || Says(a.Prose, layout.Nothing)
	a.readContext(body, 0)
	if layout.Cursor != "" {
		a.Cursor = scalar(cmp.Or(At(a.Body, layout.Cursor)...))
	}
	return a
}

// open takes an answer out of any MCP envelope, and reports whether that says the call failed.
func open(v any) (a Answer, failed bool) {
	envelope := asRecord(v)
	a.Prose, _ = v.(string)
	parts, _ := envelope["content"].([]any)
	for _, part := range parts {
		object, _ := part.(map[string]any)
		if text, ok := object["text"].(string); ok {
			if inner, isJSON := decode([]byte(text)); isJSON && strings.Contains(text, `\u`) { // the store escaped what an agent should read
				text = encode(inner)
				object["text"] = text
			}
			a.Prose += text + "\n"
		}
	}
	a.Text, a.Prose = a.Prose, strings.TrimSpace(a.Prose)
	if _, isText := v.(string); !isText {
		a.Text = encode(v)
	}
	embedded := embeddedJSON.FindString(a.Prose)
	inner, hasJSON := decode([]byte(embedded))
	switch {
	case envelope["structured_content"] != nil:
		a.Body = envelope["structured_content"]
	case hasJSON && (strings.Contains(embedded, `"`) || embedded == "[]"): // "[1]" only numbers a line
		a.Body = inner
	case a.Prose == "":
		a.Body = v
	}
	return a, envelope.text("is_error") == "true"
}

// listsNothing reports whether JSON has an empty list where its products would be.
func listsNothing(body any, path string) bool {
	if list, ok := body.([]any); ok {
		return len(list) == 0
	}
	object, _ := body.(map[string]any)
	key, rest, _ := strings.Cut(path, ".")
	for name, value := range object {
		holdsProducts := name == key || path == "" && (slices.Contains(listKeys, match.Attribute(name)) || slices.Contains([]string{"edges", "nodes", "data"}, name))
		if holdsProducts && listsNothing(value, rest) {
			return true
		}
	}
	return false
}

// readContext finds paging and locale, which stand beside the products.
func (a *Answer) readContext(r record, depth int) {
	a.Cursor = cmp.Or(a.Cursor, r.text("next_cursor", "end_cursor", "next_page_token", "next_token", "continuation", "cursor", "next"))
	if more, ok := match.Bool(r.text("has_next_page", "has_more", "has_next", "more")); ok && a.More == nil {
		a.More = &more
	}
	if page, ok := match.Number(r.text("page", "current_page")); ok && a.More == nil {
		if pages, ok := match.Number(r.text("pages", "total_pages", "page_count", "last_page")); ok {
			a.More = new(page.Amount.LessThan(pages.Amount))
		}
	}
	if locale := cmp.Or(r.text("resolved_locale", "locale", "language", "lang"), asRecord(r["locale"]).text("resolved")); match.Language(locale) != "" {
		a.Locale = cmp.Or(a.Locale, locale)
	}
	for _, combination := range asList(r["available_options"]) {
		options := map[string]string{}
		pairs(combination, func(name string, value any) { options[name] = scalar(value) })
		a.Combinations = append(a.Combinations, options)
	}
	for _, name := range slices.Sorted(maps.Keys(r)) {
		// A book has a language too, so a product is not searched for one.
		if inner := asRecord(r[name]); depth < 3 && len(inner) > 0 {
			locale := a.Locale
			a.readContext(inner, depth+1)
			if inner.isProduct() {
				a.Locale = locale
			}
		}
	}
}
