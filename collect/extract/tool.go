package extract

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"

	"sameshelf/data/contract"
	"sameshelf/data/match"
)

// A Result is what a tool's output says.
type Result struct {
	Text   string // the whole output, with no character escaped that need not be
	Items  []contract.Item
	Cursor string
	More   *bool  // nil when the output does not say whether another page follows
	Locale string // the one that the store says it answered in
	Error  string // the store's refusal
	// Combinations are the option sets in stock, for a tool that gives one variant a call.
	Combinations []map[string]string
}

func decode(data []byte) (v any, ok bool) {
	d := json.NewDecoder(bytes.NewReader(data))
	d.UseNumber()
	return v, d.Decode(&v) == nil && !d.More()
}

var (
	embeddedJSON = regexp.MustCompile(`(?s)[\[{].*[\]}]`)
	link         = regexp.MustCompile(`https?://[^\s"'<>)\]]+`)
)

// Tool reads a tool's output: plain JSON, an MCP envelope, or prose.
func Tool(output []byte, detail bool) Result {
	v, _ := decode(output)
	var r Result
	if text, ok := v.(string); ok {
		r.Text = text
	} else {
		var b strings.Builder
		e := json.NewEncoder(&b)
		e.SetEscapeHTML(false)
		_ = e.Encode(v) // it was just decoded
		r.Text = strings.TrimSpace(b.String())
	}
	envelope := asNode(v)
	prose, _ := v.(string)
	for _, part := range asList(envelope["content"]) {
		prose += asNode(part).text("text") + "\n"
	}
	if structured := envelope["structured_content"]; structured != nil {
		v = structured
	} else if inner, ok := decode([]byte(embeddedJSON.FindString(prose))); ok {
		v = inner
	}
	body := asNode(v)
	if envelope.text("is_error") == "true" || body.text("success", "ok") == "false" || body["error"] != nil && body.text("error") != "false" {
		r.Error = cmp.Or(body.text("error", "message"), asNode(body["error"]).text("message"), strings.TrimSpace(prose), "the tool reported an error")
		return r
	}
	if find(v, detail, &r.Items); r.Items == nil {
		for _, address := range link.FindAllString(prose, maxItems) {
			r.Items = append(r.Items, contract.Item{URL: strings.TrimRight(address, ".,;")})
		}
	}
	r.readContext(body, 0)
	return r
}

// readContext finds paging and locale, which stand beside the products.
func (r *Result) readContext(n node, depth int) {
	r.Cursor = cmp.Or(r.Cursor, n.text("next_cursor", "end_cursor", "next_page_token", "next_token", "continuation", "cursor", "next"))
	if more, ok := match.Bool(n.text("has_next_page", "has_more", "has_next", "more")); ok && r.More == nil {
		r.More = &more
	}
	if page, ok := match.Number(n.text("page", "current_page")); ok && r.More == nil {
		if pages, ok := match.Number(n.text("pages", "total_pages", "page_count", "last_page")); ok {
			r.More = new(page.Amount.LessThan(pages.Amount))
		}
	}
	if locale := cmp.Or(n.text("resolved_locale", "locale", "language", "lang"), asNode(n["locale"]).text("resolved")); match.Language(locale) != "" {
		r.Locale = cmp.Or(r.Locale, locale)
	}
	for _, combination := range asList(n["available_options"]) {
		options := map[string]string{}
		pairs(combination, func(name string, value any) { options[name] = scalar(value) })
		r.Combinations = append(r.Combinations, options)
	}
	for _, name := range slices.Sorted(maps.Keys(n)) {
		// A book has a language too, so a product is not searched for one.
		if inner := asNode(n[name]); depth < 3 && len(inner) > 0 {
			locale := r.Locale
			if r.readContext(inner, depth+1); inner.isProduct() {
				r.Locale = locale
			}
		}
	}
}
