package proof

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"sameshelf/data/catalog"
	"sameshelf/data/match"
	"sameshelf/data/runlog"
)

// A scope is the part of a step's text that is about one variant.
type scope struct {
	lines []line
	// own says that the text picks out this variant, and not just its product.
	own     bool
	viaTool bool
}

func (s scope) has(test func(line) bool) bool { return slices.ContainsFunc(s.lines, test) }

func (c *condition) scopeOf(s *runlog.Step, v catalog.Variant) scope {
	var body any
	decoder := json.NewDecoder(strings.NewReader(s.Text))
	decoder.UseNumber()
	found := scope{viaTool: s.ViaTool}
	if s.ViaTool && decoder.Decode(&body) == nil {
		found.lines, found.own = c.inJSON(body, v)
	}
	if found.lines == nil {
		found.lines = c.inLines(linesOf(s), v)
		found.own = c.picks(found.lines, v)
	}
	asked := []line{{folded: fold(s.Arguments)}}
	found.own = found.own || len(c.catalog.Siblings(v)) == 1 || s.ViaTool && c.picks(asked, v)
	return found
}

// telling lists the attributes, other than price and stock, in which a product's variants differ.
func (c *condition) telling(v catalog.Variant) []string {
	return slices.DeleteFunc(c.catalog.Attributes(), func(attribute string) bool {
		return attribute == catalog.Price || attribute == catalog.InStock || !c.catalog.Varies(c.catalog.Siblings(v), attribute)
	})
}

func (c *condition) mentions(l line, v catalog.Variant, attribute string) bool {
	return slices.ContainsFunc(c.catalog.Values(v, attribute), func(value string) bool { return match.Mentions(l.folded, fold(value)) })
}

// picks reports whether some lines leave no other variant than v: by its code, or by the values that are chosen in them.
func (c *condition) picks(lines []line, v catalog.Variant) bool {
	if slices.ContainsFunc(c.marksIn(lines), func(m mark) bool { return m.exact && m.variant == v }) {
		return true
	}
	var sharedNames []string // a value in the name that they all share picks none
	if !c.catalog.Varies(c.catalog.Siblings(v), catalog.Name) {
		for _, name := range c.catalog.Values(v, catalog.Name) {
			sharedNames = append(sharedNames, fold(name))
		}
	}
	var chosen []line
	for _, l := range lines {
		text := chosenIn(l.folded)
		for _, name := range sharedNames {
			text = strings.ReplaceAll(text, name, " ")
		}
		chosen = append(chosen, line{folded: text})
	}
	isRuledOut := func(other catalog.Variant) bool {
		return slices.ContainsFunc(c.telling(v), func(attribute string) bool {
			return slices.ContainsFunc(chosen, func(l line) bool { return c.mentions(l, v, attribute) && !c.namesAnother(l, v, attribute) }) &&
				c.catalog.Get(other, attribute) != c.catalog.Get(v, attribute)
		})
	}
	return !slices.ContainsFunc(c.catalog.Siblings(v), func(other catalog.Variant) bool { return other != v && !isRuledOut(other) })
}

// namesAnother reports whether a line has a sibling's value of an attribute, which is not just a part of v's.
func (c *condition) namesAnother(l line, v catalog.Variant, attribute string) bool {
	return slices.ContainsFunc(c.catalog.Siblings(v), func(other catalog.Variant) bool {
		return !match.Mentions(c.catalog.Get(v, attribute), c.catalog.Get(other, attribute)) && c.mentions(l, other, attribute)
	})
}

// chosenIn returns a line without the values that it only offers: of its controls, only those with a tick stay.
func chosenIn(text string) string {
	parts := strings.FieldsFunc(text, func(r rune) bool { return r == '[' || r == '|' })
	isControl := func(part string) bool {
		return slices.ContainsFunc([]string{"radio", "button", "checkbox"}, func(role string) bool { return strings.HasPrefix(part, role) })
	}
	isList := strings.Contains(text, "[select")
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return (isList || isControl(part)) && !strings.Contains(part, "✓") }), " ")
}

// lookBack is how many lines before a product's name may still be about it.
const lookBack = 3

// inLines returns the lines from each mention of v's product up to the next of another.
func (c *condition) inLines(lines []line, v catalog.Variant) []line {
	keep, within := make([]bool, len(lines)), false
	for i, l := range lines {
		if products := c.productsIn([]line{l}); len(products) > 0 {
			if products[c.productOf(v)] && !within {
				for j := max(0, i-lookBack); j < i; j++ {
					keep[j] = true
				}
			}
			within = products[c.productOf(v)]
		}
		keep[i] = keep[i] || within
	}
	var kept []line
	for i, l := range lines {
		// A banner such as "free shipping over $45" is on the opening page too.
		isBanner := c.opening[l.shape("")] > 0 && len(strings.FieldsFunc(l.folded, func(r rune) bool { return !unicode.IsLetter(r) })) > 2 && len(c.index.find(l.folded)) == 0
		isSiblings := slices.ContainsFunc(c.catalog.Siblings(v), func(other catalog.Variant) bool { return other != v && c.picks([]line{l}, other) }) && !c.picks([]line{l}, v) && !strings.Contains(l.raw, "✓")
		if keep[i] && !isBanner && !isSiblings {
			kept = append(kept, l)
		}
	}
	return kept
}

// inJSON returns the values of the objects that are about v, or else of those that are about its product.
func (c *condition) inJSON(body any, v catalog.Variant) (lines []line, own bool) {
	var ofProduct []line
	var visit func(node any, inProduct bool)
	visit = func(node any, inProduct bool) {
		switch node := node.(type) {
		case []any:
			for _, element := range node {
				visit(element, inProduct)
			}
		case map[string]any:
			flat := flatten(node, false)
			named := c.productsIn(flat)
			inProduct = named[c.productOf(v)] || inProduct && len(named) == 0
			if named[c.productOf(v)] {
				ofProduct = append(ofProduct, flatten(node, true)...)
			}
			// An option's object has its name and value, and nothing more to say.
			if inProduct && len(node) > 1 && (c.picks(flat, v) && len(c.catalog.Siblings(v)) > 1 || hasValue(node, c.catalog.ID(v)) && len(c.catalog.Siblings(v)) > 1) {
				lines = append(lines, flatten(node, !named[c.productOf(v)] || !hasRecords(node))...)
			}
			for _, key := range slices.Sorted(maps.Keys(node)) {
				visit(node[key], inProduct)
			}
		}
	}
	visit(body, false)
	if lines != nil {
		return lines, true
	}
	return ofProduct, false
}

func hasValue(object map[string]any, text string) bool {
	for key, value := range object {
		if strings.HasSuffix(strings.ToLower(key), "id") && fmt.Sprint(value) == text {
			return true
		}
	}
	return false
}

// isRecord reports whether an entry of a list is more than a name and a value, as a variant is.
func isRecord(node any) bool {
	object, ok := node.(map[string]any)
	return ok && len(object) > 2
}

func hasRecords(object map[string]any) bool {
	for _, value := range object {
		if entries, ok := value.([]any); ok && slices.ContainsFunc(entries, isRecord) {
			return true
		}
	}
	return false
}

// flatten writes an object's values as lines. A list of plain values is one line. Lists of records come only with deep.
func flatten(object map[string]any, deep bool) []line {
	var lines []line
	for _, key := range slices.Sorted(maps.Keys(object)) {
		entries, _ := object[key].([]any)
		inner, isObject := object[key].(map[string]any)
		switch {
		case isObject:
			lines = append(lines, flatten(inner, deep)...)
		case slices.ContainsFunc(entries, isRecord):
			for _, entry := range entries {
				if record, ok := entry.(map[string]any); ok && deep {
					lines = append(lines, flatten(record, deep)...)
				}
			}
		default:
			var b strings.Builder
			encoder := json.NewEncoder(&b)
			encoder.SetEscapeHTML(false)
			_ = encoder.Encode(object[key]) // it was just decoded
			raw := fmt.Sprintf("%q: %s,", key, strings.TrimSpace(b.String()))
			lines = append(lines, line{raw, fold(raw)})
		}
	}
	return lines
}
