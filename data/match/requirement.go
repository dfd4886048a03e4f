package match

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// A Requirement is a hard constraint on one attribute. Every part that is set
// must hold.
type Requirement struct {
	AnyOf    []string `json:"any_of,omitempty" yaml:"-"`
	Min      string   `json:"min,omitempty"` // inclusive
	Max      string   `json:"max,omitempty"` // inclusive
	Contains string   `json:"contains,omitempty"`
}

// Requirements are a need's constraints, by attribute.
type Requirements map[string]Requirement

// Attributes lists the constrained attributes in order.
func (rs Requirements) Attributes() []string { return slices.Sorted(maps.Keys(rs)) }

// Signature is equal for requirements that differ only in spelling or order.
func (rs Requirements) Signature() string {
	usual := func(value string) string {
		if q, ok := Number(value); ok {
			return q.Amount.String()
		}
		return Fold(value)
	}
	var b strings.Builder
	for _, attribute := range rs.Attributes() {
		r := rs[attribute]
		values := make([]string, len(r.AnyOf))
		for i, value := range r.AnyOf {
			values[i] = usual(value)
		}
		slices.Sort(values)
		fmt.Fprintf(&b, "%q %q %s %s %q;", attribute, values, usual(r.Min), usual(r.Max), Fold(r.Contains))
	}
	return b.String()
}

// Meets reports whether a value, given in each of its spellings, meets a
// requirement. An empty value meets none.
func (k Kind) Meets(r Requirement, spellings ...string) bool {
	return slices.ContainsFunc(spellings, func(value string) bool {
		if value == "" || r.Contains != "" && !Contains(value, r.Contains) {
			return false
		}
		if r.AnyOf != nil && !slices.ContainsFunc(r.AnyOf, func(want string) bool { return k.Same(value, want) }) {
			return false
		}
		return within(value, r.Min, -1) && within(value, r.Max, 1)
	})
}

// within reports whether value is not beyond bound on the given side.
func within(value, bound string, side int) bool {
	if bound == "" {
		return true
	}
	v, ok := Number(value)
	b, _ := Number(bound)
	return ok && SameUnit(v.Unit, b.Unit) && v.Amount.Cmp(b.Amount) != side
}

// String writes the requirement as a sheet's cell would.
func (r Requirement) String() string {
	var parts []string
	for _, p := range [][2]string{{"", strings.Join(r.AnyOf, " | ")}, {">= ", r.Min}, {"<= ", r.Max}, {"contains ", r.Contains}} {
		if p[1] != "" {
			parts = append(parts, p[0]+p[1])
		}
	}
	return strings.Join(parts, "; ")
}

// UnmarshalYAML reads a value, a list, {min, max} or {contains}.
func (r *Requirement) UnmarshalYAML(unmarshal func(any) error) error {
	var raw any
	if err := unmarshal(&raw); err != nil {
		return err
	}
	switch raw := raw.(type) {
	case map[string]any:
		var bounds struct{ Min, Max, Contains string }
		if err := unmarshal(&bounds); err != nil {
			return err
		}
		r.Min, r.Max, r.Contains = bounds.Min, bounds.Max, bounds.Contains
	case []any:
		for _, value := range raw {
			r.AnyOf = append(r.AnyOf, fmt.Sprint(value))
		}
	case nil:
	default:
		r.AnyOf = []string{fmt.Sprint(raw)}
	}
	return nil
}

// MarshalYAML writes the shortest form that UnmarshalYAML reads.
func (r Requirement) MarshalYAML() ([]byte, error) {
	switch len(r.AnyOf) {
	case 0:
		return json.Marshal(r)
	case 1:
		return json.Marshal(r.AnyOf[0])
	}
	return json.Marshal(r.AnyOf)
}

// ParseRequirement reads a sheet's cell: "black", "black | gray", "<= 80",
// ">= 14; <= 16" or "contains zip".
func ParseRequirement(parts []string) Requirement {
	var r Requirement
	for _, part := range parts {
		operand := func(prefixes ...string) string {
			for _, prefix := range prefixes {
				if rest, ok := strings.CutPrefix(Fold(part), prefix); ok {
					return strings.TrimSpace(rest)
				}
			}
			return ""
		}
		if v := operand(">=", "≥", "min "); v != "" {
			r.Min = v
		} else if v := operand("<=", "≤", "max "); v != "" {
			r.Max = v
		} else if v := operand("contains "); v != "" {
			r.Contains = v
		} else {
			for value := range strings.SplitSeq(strings.ReplaceAll(part, "｜", "|"), "|") {
				r.AnyOf = append(r.AnyOf, strings.TrimSpace(value))
			}
		}
	}
	return r
}

// Validate reports a requirement that is empty or that no value could meet.
func (r Requirement) Validate() error {
	if r.String() == "" {
		return errors.New("is empty; give a value, a list, {min, max} or {contains}")
	}
	for _, bound := range []string{r.Min, r.Max} {
		if _, ok := Number(bound); bound != "" && !ok {
			return fmt.Errorf("has the bound %q, which is not a number", bound)
		}
	}
	if r.Min != "" && !within(r.Min, r.Max, 1) {
		return fmt.Errorf("has min %s above max %s", r.Min, r.Max)
	}
	return nil
}
