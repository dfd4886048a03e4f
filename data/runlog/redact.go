package runlog

import (
	"bytes"
	"cmp"
	"encoding/json"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"
)

const redacted = "REDACTED"

// A Redactor removes secrets from text: the values that it was told of, and
// anything shaped or labelled like a credential. The zero value knows no value
// yet. It is safe for concurrent use.
type Redactor struct {
	mu     sync.RWMutex
	values []string // longest first
}

// Add makes values secret, as they are and as URLs and JSON escape them. One
// under four characters is passed over: removing it would garble the log.
func (r *Redactor) Add(values ...string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, value := range values {
		quoted, _ := json.Marshal(value)
		for _, form := range []string{value, url.QueryEscape(value), url.PathEscape(value), strings.Trim(string(quoted), `"`)} {
			if len(value) >= 4 && !slices.Contains(r.values, form) {
				r.values = append(r.values, form)
			}
		}
	}
	slices.SortFunc(r.values, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
}

// With returns a redactor that also knows some values.
func (r *Redactor) With(values []string) *Redactor {
	r.mu.RLock()
	defer r.mu.RUnlock()
	more := &Redactor{values: slices.Clone(r.values)}
	more.Add(values...)
	return more
}

const secretName = `(?:[a-z_]*token|secret|passw(?:or)?d|pwd|api[-_]?key|access[-_]?key|authorization|cookies?|session[-_]?(?:id)?|signature|credentials?|csrf|jwt|_bt|preview[-_]?key)` //nolint:gosec // a pattern

// shapes pair a pattern, whose first group is kept, with words that any match
// must contain; most text has none of them and skips the pattern.
var shapes = []struct {
	pattern *regexp.Regexp
	words   []string
}{
	{regexp.MustCompile(`(://)[^/\s@"'<>]+(@)`), []string{"@"}},
	{regexp.MustCompile(`(?i)(\bbearer +)[\w.~+/=-]{10,}()`), []string{"bearer"}},
	{regexp.MustCompile(`(\bBasic +)(?:[A-Za-z0-9+/]{8,}=+|[A-Za-z]*\d[A-Za-z0-9+/]{10,})()`), []string{"basic"}}, // not "Basic Tee"
	{regexp.MustCompile(`(?i)([?&;#](?:[\w.-]*` + secretName + `|key|sig|sid|auth|pass)=)[^&\s"'<>#\\,}\]]+()`), []string{"="}},
	{regexp.MustCompile(`(?i)(` + secretName + `\\*"\s*:\s*\\*")[^"\\]+()`), secretWords},
	{regexp.MustCompile(`(?i)(\b(?:set-)?cookie: *)[\w-]+=[^\n"\\]*()`), []string{"cookie:"}},
	{regexp.MustCompile(`(?i)(` + secretName + `(?:=|: ?))[\w.~+/-]*\d[\w.~+/=-]{5,}()`), secretWords},
	{
		regexp.MustCompile(`()\b(?:sk-(?:ant-|proj-)[\w-]{8,}|sk-[A-Za-z0-9]{20,}|[sr]k_(?:live|test)_\w{10,}|AIza[\w-]{30,}|shp(?:at|ca|pa|ss)_\w{16,}|gh[pousr]_\w{20,}|eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]*)()`),
		[]string{"sk-", "k_live", "k_test", "aiza", "shp", "ghp_", "gho_", "ghu_", "ghs_", "ghr_", "eyj"},
	},
}

// cursor matches a token that only names a page of results, and is logged exactly.
var cursor = regexp.MustCompile(`(?i)^[?&]?[a-z_]*(page|next|continuation|cursor)_?token`)

var secretWords = []string{"token", "secret", "passw", "pwd", "key", "authorization", "cookie", "session", "signature", "credential", "csrf", "jwt"}

// Clean returns text without its secrets.
func (r *Redactor) Clean(text string) string {
	r.mu.RLock()
	for _, value := range r.values {
		text = strings.ReplaceAll(text, value, redacted)
	}
	r.mu.RUnlock()
	if len(text) < 12 {
		return strings.ToValidUTF8(text, "\ufffd")
	}
	lower := strings.ToLower(text)
	for _, shape := range shapes {
		if slices.ContainsFunc(shape.words, func(word string) bool { return strings.Contains(lower, word) }) {
			text = shape.pattern.ReplaceAllStringFunc(text, func(match string) string {
				if cursor.MatchString(match) {
					return match
				}
				return shape.pattern.ReplaceAllString(match, "${1}"+redacted+"${2}")
			})
		}
	}
	return strings.ToValidUTF8(text, "\ufffd")
}

// cleanJSON encodes a value with each string in it cleaned on its own, so that
// the result is still JSON of the same shape.
func cleanJSON(v any, clean func(string) string, indent string) []byte {
	encode := func(v any) []byte {
		var b bytes.Buffer
		e := json.NewEncoder(&b)
		e.SetEscapeHTML(false)
		e.SetIndent("", indent)
		_ = e.Encode(v) // our own types, which always encode
		return bytes.TrimSpace(b.Bytes())
	}
	data := encode(v)
	if clean(string(data)) == string(data) {
		return data
	}
	var tree any
	d := json.NewDecoder(bytes.NewReader(data))
	d.UseNumber()
	_ = d.Decode(&tree)
	var walk func(key string, node any) any
	walk = func(key string, node any) any {
		switch node := node.(type) {
		case string:
			if labelled := `"` + key + `": "a value"`; clean(labelled) != labelled && clean(key) == key {
				return redacted
			}
			return clean(node)
		case []any:
			for i := range node {
				node[i] = walk("", node[i])
			}
		case map[string]any:
			for name := range node {
				node[name] = walk(name, node[name])
			}
		}
		return node
	}
	return encode(walk("", tree))
}

// JSON encodes a value for a file, without its secrets.
func (r *Redactor) JSON(v any) []byte { return append(cleanJSON(v, r.Clean, " "), '\n') }
