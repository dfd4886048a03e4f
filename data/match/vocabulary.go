package match

import (
	"maps"
	"slices"
)

// A Vocabulary holds, for each attribute, the spellings that mean the same:
// black and 黑色. It is tied to no variant, so an agent may have it.
type Vocabulary map[string]map[string][]string

// Add records that the spellings mean one value of the attribute.
func (v Vocabulary) Add(attribute string, spellings ...string) {
	if v[attribute] == nil {
		v[attribute] = map[string][]string{}
	}
	for _, word := range spellings {
		key := unhyphenated(Fold(word))
		for _, other := range spellings {
			if !slices.Contains(v[attribute][key], other) {
				v[attribute][key] = append(v[attribute][key], other)
			}
		}
	}
}

// Spellings returns a value and every other way to say it.
func (v Vocabulary) Spellings(attribute, value string) []string {
	return append([]string{value}, v[attribute][unhyphenated(Fold(value))]...)
}

// Knows reports whether the value is one that the attribute takes.
func (v Vocabulary) Knows(attribute, value string) bool {
	return v[attribute][unhyphenated(Fold(value))] != nil
}

// KnowsAny reports whether the value, or its handle, is one that some attribute takes.
func (v Vocabulary) KnowsAny(value string) bool {
	for attribute := range v {
		if v.Knows(attribute, value) || v.Knows(attribute, Handle(value)) {
			return true
		}
	}
	return false
}

// ValueIn returns the one value of an attribute that a text names, or "".
func (v Vocabulary) ValueIn(text, attribute string) string {
	if named := Namings(text, slices.Collect(maps.Keys(v[attribute]))); len(named) == 1 {
		return named[0].Value
	}
	return ""
}

// Joins reports whether a text names values of several attributes, as "Black / Large" does.
func (v Vocabulary) Joins(text string) bool {
	values := map[string]bool{"": true}
	for attribute := range v {
		values[v.ValueIn(text, attribute)] = true
	}
	return len(values) > 2
}
