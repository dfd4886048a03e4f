package runlog

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"sameshelf/data/link"
	"sameshelf/data/study"
)

const redacted = study.Redacted

// A Redactor removes secrets from text: the values that it was told of, and
// anything shaped or labelled like a credential. The zero value knows no value
// yet. It is safe for concurrent use.
//
// It spares whatever the answer key has too. A password of 1234 cannot be told
// from a price of 1234, and taking the price out would change a score.
type Redactor struct {
	mu     sync.RWMutex
	values []string        // longest first
	spared []string        // texts whose parts are no secret
	kept   map[string]bool // the values that are parts of those
}

// ownWords are those that the log's columns are told apart by.
const ownWords = "true false null page tool free search detail open click type select scroll back look finish refused failed invalid blocked over_budget " +
	"store browser agent provider error timeout malformed mixed_route missing_tools cart checkout off_store write passed json prose schema.org unknown"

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
				r.sort(form)
			}
		}
	}
	slices.SortFunc(r.values, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
}

// sort notes whether a value is to be kept.
func (r *Redactor) sort(value string) {
	if r.kept == nil {
		r.kept = map[string]bool{}
	}
	r.kept[value] = r.isSpared(value)
}

func (r *Redactor) isSpared(value string) bool {
	return strings.Contains(ownWords, value) || slices.ContainsFunc(r.spared, func(text string) bool { return strings.Contains(text, value) })
}

// Spare makes a study's answer key, and the names that its log goes by, no secret.
func (r *Redactor) Spare(in *study.Inputs) {
	var key strings.Builder
	for _, row := range in.Catalog.Rows {
		for _, cell := range row {
			key.WriteString(cell)
			key.WriteByte('\n')
		}
	}
	store := in.Study.Store
	key.Write(cleanJSON([]any{in.Catalog.Columns, in.Needs, store.Tools, store.Currency}, same[string], ""))
	for _, l := range in.Study.Languages {
		key.WriteString(l.Code + "\n" + l.Locale + "\n" + link.Bare(link.Resolve(l.URL, "")).Path + "\n" + link.Origin(link.Resolve(l.URL, "")) + "\n")
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.spared = append(r.spared, key.String())
	for _, value := range r.values {
		r.sort(value)
	}
}

// With returns a redactor that also knows some values.
func (r *Redactor) With(values []string) *Redactor {
	r.mu.RLock()
	defer r.mu.RUnlock()
	more := &Redactor{values: slices.Clone(r.values), spared: r.spared, kept: maps.Clone(r.kept)}
	more.Add(values...)
	return more
}

// sparing returns a redactor that leaves a short secret alone if some values that are to be scored have it.
// A long one is there because the store gave it away, and not by chance.
func (r *Redactor) sparing(scored string) *Redactor {
	more := r.With(nil)
	for _, value := range more.values {
		isPlain := !strings.ContainsFunc(value, unicode.IsLetter) || !strings.ContainsFunc(value, unicode.IsDigit)
		if len(value) <= 8 && isPlain && strings.Contains(scored, value) {
			more.kept[value] = true
		}
	}
	return more
}

// plainValues joins the values in a record that are compared with the catalog.
func (r *Record) plainValues() string {
	values := slices.Concat(r.Session.Terms, r.Session.Shortlist, []string{r.Session.ResolvedLocale})
	for _, fact := range r.Session.Facts {
		values = append(values, fact.Attribute, fact.Value)
	}
	for _, step := range r.Steps {
		for _, item := range step.Shown {
			// A price is read as 45, and may be written 45.00.
			values = append(append(values, item.Name, item.Facts["price"]+".00", item.Facts["price"]+"00", item.Facts["in_stock"]), item.Options...)
		}
	}
	return strings.Join(values, "\n")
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

// Clean returns text without its secrets, other than those that are spared.
func (r *Redactor) Clean(text string) string { return r.remove(text, true) }

// Scrub returns text without any secret. It is for text that no score rests on.
func (r *Redactor) Scrub(text string) string { return r.remove(text, false) }

func (r *Redactor) remove(text string, spare bool) string {
	r.mu.RLock()
	defer r.mu.RUnlock()
	for _, value := range r.values {
		if !spare || !r.kept[value] {
			text = replace(text, value)
		}
	}
	if len(text) < 12 {
		return strings.ToValidUTF8(text, "\ufffd")
	}
	lower := strings.ToLower(text)
	for _, shape := range shapes {
		if !slices.ContainsFunc(shape.words, func(word string) bool { return strings.Contains(lower, word) }) {
			continue
		}
		text = shape.pattern.ReplaceAllStringFunc(text, func(match string) string {
			parts := shape.pattern.FindStringSubmatch(match)
			if parts == nil || cursor.MatchString(match) {
				return match
			}
			// A link to a product may have ?key=blue-mug in it.
			if value := match[len(parts[1]) : len(match)-len(parts[2])]; spare && len(r.spared) > 0 && r.isSpared(value) {
				return match
			}
			return parts[1] + redacted + parts[2]
		})
	}
	return strings.ToValidUTF8(text, "\ufffd")
}

// replace takes a value out of a text. Of a query's "name=value", the name stays.
func replace(text, value string) string {
	if name, rest, isPair := strings.Cut(value, "="); isPair && strings.Trim(rest, "=") != "" && strings.Contains(text, value) {
		text = strings.NewReplacer("?"+value, "?"+name+"="+redacted, "&"+value, "&"+name+"="+redacted).Replace(text)
	}
	return strings.ReplaceAll(text, value, redacted)
}

// Cleaned returns a copy of a value that encodes as JSON, without the secrets in its texts.
func Cleaned[T any](r *Redactor, v T) (clean T) {
	_ = json.Unmarshal(cleanJSON(v, r.Clean, ""), &clean) // cleaning keeps its shape
	return clean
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
