package study

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"

	"sameshelf/data/catalog"
	"sameshelf/data/match"
)

// knownValues are the values that a catalog's variants have, gathered for each attribute as it is asked about.
type knownValues struct {
	catalog *catalog.Catalog
	lists   map[string][]string
	byKey   map[[2]string][]string // by attribute and [match.Keys]
}

func (k *knownValues) of(attribute string) []string {
	if k.lists == nil {
		k.lists, k.byKey = map[string][]string{}, map[[2]string][]string{}
	}
	if _, gathered := k.lists[attribute]; !gathered {
		var values []string
		for _, v := range k.catalog.All() {
			values = append(values, k.catalog.Values(v, attribute)...)
		}
		slices.Sort(values)
		k.lists[attribute] = slices.Compact(values)
		for _, value := range k.lists[attribute] {
			for _, key := range match.IndexForms(value) {
				k.byKey[[2]string{attribute, key}] = append(k.byKey[[2]string{attribute, key}], value)
			}
		}
	}
	return k.lists[attribute]
}

func (k *knownValues) has(attribute, value string) bool {
	wanted, all := match.Requirement{AnyOf: []string{value}}, k.of(attribute)
	kind := k.catalog.Kind(attribute)
	return slices.ContainsFunc(match.IndexForms(value), func(key string) bool { return kind.Meets(wanted, k.byKey[[2]string{attribute, key}]...) }) || kind.Meets(wanted, all...)
}

// expression matches a value that was probably meant as a bound or a list.
var expression = regexp.MustCompile(`^[<>≤≥＜＞“‘]|\pL\s*[,，、|]`)

// mistyped finds a required value that no variant has, and that may be a slip.
// Taken literally, it would quietly make a no-match need. movedOn says that
// the catalog may have had the value when the need was written.
func (k *knownValues) mistyped(n *Need, movedOn bool) string {
	meantToHaveNone := n.Qualifying != nil && len(*n.Qualifying) == 0
	for _, attribute := range n.Requires.Attributes() {
		wanted := n.Requires[attribute].AnyOf
		for _, value := range wanted {
			if attribute == catalog.InStock || k.has(attribute, value) {
				continue
			}
			_, isNumber := match.Number(value)
			near := slices.IndexFunc(k.of(attribute), func(known string) bool { return isNear(value, known) })
			unknown := fmt.Sprintf("requires %s to be exactly %q, which no variant has", attribute, value)
			switch {
			case !isNumber && (attribute == catalog.Price || expression.MatchString(value)):
				return unknown + `; write a bound as {min: 1, max: 5} and a choice as [a, b], or in a sheet ">= 1; <= 5" and "a | b"`
			case movedOn, near >= 0 && k.catalog.Kind(attribute).Meets(n.Requires[attribute], k.of(attribute)[near]): // it lists both spellings
			case near >= 0:
				return fmt.Sprintf("%s; the catalog spells it %q", unknown, k.of(attribute)[near])
			case !meantToHaveNone:
				return fmt.Sprintf(`%s (the nearest is %q); correct it, or if nothing should match write qualifying: [], or "none" in a sheet`, unknown, Nearest(value, k.of(attribute)))
			}
		}
	}
	return ""
}

// isNear reports whether two values are one slip apart: a plural, a space, or
// a letter or two in a long word. Numbers that differ are never a slip.
func isNear(a, b string) bool {
	digits := func(s string) string {
		return strings.Join(strings.FieldsFunc(s, func(r rune) bool { return !unicode.IsDigit(r) }), " ")
	}
	x, y := []rune(strings.ReplaceAll(match.Slug(a), "-", "")), []rune(strings.ReplaceAll(match.Slug(b), "-", ""))
	if len(x) > len(y) {
		x, y = y, x
	}
	ending, extends := strings.CutPrefix(string(y), string(x))
	switch {
	case len(x) < 2 || len(y)-len(x) > 2 || digits(a) != digits(b):
		return false
	case match.Script(a) == "Hani": // one character is a whole word
		return extends && len(y)-len(x) <= 1
	case extends && slices.Contains([]string{"", "s", "es"}, ending) && len(x) > 2:
		return true
	}
	distance := levenshtein.ComputeDistance(string(x), string(y))
	swapped := slices.Equal(slices.Sorted(slices.Values(x)), slices.Sorted(slices.Values(y)))
	return len(y) >= 4 && len(x) >= 3 && !strings.HasPrefix(string(x), "xx") && (distance == 1 || distance == 2 && (swapped || len(x) >= 8))
}
