package extract

import (
	"bytes"
	"encoding/json"
	"fmt"
	"html"
	"maps"
	"slices"
	"strings"

	"sameshelf/collect/dom"
	"sameshelf/data/match"
)

func decode(data []byte) (v any, ok bool) {
	d := json.NewDecoder(bytes.NewReader(data))
	d.UseNumber()
	return v, d.Decode(&v) == nil && !d.More()
}

// encode writes JSON with no character escaped that need not be.
func encode(v any) string {
	var b strings.Builder
	e := json.NewEncoder(&b)
	e.SetEscapeHTML(false)
	_ = e.Encode(v) // it was decoded from JSON
	return strings.TrimSpace(b.String())
}

// A record is a JSON object whose keys are spelled as attributes are.
type record map[string]any

func asRecord(v any) record {
	if r, ok := v.(record); ok {
		return r
	}
	object, _ := v.(map[string]any)
	if inner, ok := object["node"].(map[string]any); ok { // a GraphQL edge
		object = inner
	}
	r := make(record, len(object))
	for _, key := range slices.Sorted(maps.Keys(object)) {
		name := key
		if !strings.HasPrefix(key, "@") {
			name = match.Attribute(key)
		}
		if r[name] == nil {
			r[name] = object[key]
		}
	}
	return r
}

func asList(v any) []any {
	switch v := v.(type) {
	case []any:
		return v
	case map[string]any:
		for _, connection := range []string{"edges", "nodes"} {
			if v[connection] != nil {
				return asList(v[connection])
			}
		}
		return []any{v}
	}
	return nil
}

func isList(v any) bool {
	_, ok := v.([]any)
	return ok
}

// scalar returns a value as text, or the name or value of an object.
func scalar(v any) string {
	switch v := v.(type) {
	case string:
		if strings.Contains(v, "</") {
			return dom.Parse("", v).Root().Text()
		}
		if strings.Contains(v, ";") && !strings.Contains(v, "://") {
			v = html.UnescapeString(v)
		}
		return strings.TrimSpace(v)
	case json.Number, bool:
		return fmt.Sprint(v)
	case map[string]any:
		return asRecord(v).text("value", "label", "name", "title", "rendered")
	}
	return ""
}

func scalars(v any) []string {
	var values []string
	list, _ := v.([]any)
	for _, element := range list {
		if text := scalar(element); text != "" {
			values = append(values, text)
		}
	}
	return values
}

func (r record) text(names ...string) string {
	for _, name := range names {
		if s := scalar(r[name]); s != "" {
			return s
		}
	}
	return ""
}

// key returns the first of some names that has a value, or "".
func (r record) key(names ...string) string {
	if i := slices.IndexFunc(names, func(name string) bool { return r[name] != nil }); i >= 0 {
		return names[i]
	}
	return ""
}

func (r record) first(names ...string) any { return r[r.key(names...)] }

// At returns the values at a path: keys joined by dots, through any list on the
// way. The path "." is the value itself.
func At(v any, path string) []any {
	if list, ok := v.([]any); ok {
		var found []any
		for _, element := range list {
			found = append(found, At(element, path)...)
		}
		return found
	}
	if v == nil {
		return nil
	} else if path == "" || path == "." {
		return []any{v}
	}
	key, rest, _ := strings.Cut(path, ".")
	object, _ := v.(map[string]any)
	return At(object[key], rest)
}

// Text returns a JSON value as the reader takes it.
func Text(v any) string { return scalar(v) }

// pairs visits a bag of named values: an object, or a list of name and value.
func pairs(bag any, visit func(name string, value any)) {
	if object, ok := bag.(map[string]any); ok && object["edges"] == nil && object["@type"] == nil {
		for _, name := range slices.Sorted(maps.Keys(object)) {
			visit(name, object[name])
		}
		return
	}
	for _, element := range asList(bag) {
		r := asRecord(element)
		value := r.first("values", "terms", "options", "value", "option", "label")
		if edges, ok := value.(map[string]any); ok && edges["edges"] != nil {
			// GraphQL lists even the one value that a variant has.
			if list := asList(edges); len(list) == 1 {
				value = list[0]
			} else {
				value = list
			}
		}
		name := r.text("property_id", "name", "display_name", "key", "attribute")
		// An entry may be the value itself, and point to the option that it is a value of.
		for _, owner := range []string{"group", "option", "option_type"} {
			if _, isObject := r[owner].(map[string]any); isObject && r.text(owner) != "" {
				name, value = r.text(owner), r.first("value", "name", "label")
			}
		}
		if name != "" {
			visit(name, value)
		}
	}
}
