package study

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"sameshelf/data/catalog"
)

// ErrLabels marks a disagreement between requires and qualifying.
var ErrLabels = errors.New("the labels disagree")

// Label computes each need's qualifying variants and compares them with the
// ones that a person enumerated. With recompute, the catalog is taken to have
// moved on, and requires alone decides.
func (in *Inputs) Label(recompute bool) error {
	in.Labels = make(Labels, len(in.Needs))
	computed := map[string]catalog.Set{} // many needs of a large set share their requirements
	values := &knownValues{catalog: in.Catalog}
	var problems []string
	for i := range in.Needs {
		n := &in.Needs[i]
		where := fmt.Sprintf("%s:%d: need %q", in.Study.Cases, n.Line, n.ID)
		for _, attribute := range n.Requires.Attributes() {
			if !in.Catalog.Has(attribute) {
				return fmt.Errorf("%s requires %q, which the catalog lacks; the nearest attribute is %q", where, attribute, Nearest(attribute, in.Catalog.Attributes()))
			}
		}
		if len(n.Requires) > 0 {
			if problem := values.mistyped(n, recompute); problem != "" {
				return fmt.Errorf("%s %s", where, problem)
			}
			key := fmt.Sprint(n.Requires)
			if _, done := computed[key]; !done {
				computed[key] = catalog.SetOf(in.Catalog.Qualifying(n.Requires))
			}
			in.Labels[i] = computed[key]
		}
		// A draft's list was computed too, so comparing it would check nothing.
		if n.Qualifying != nil && (!recompute && !n.Draft || len(n.Requires) == 0) {
			listed, problem := Enumerated(in.Catalog, *n.Qualifying)
			if len(n.Requires) > 0 {
				problem = cmp.Or(problem, Disagreement(in.Qualifying(i), in.Catalog.IDs(listed)))
			} else if recompute {
				problem, listed = "", slices.DeleteFunc(listed, func(v catalog.Variant) bool { return in.Catalog.Get(v, catalog.InStock) == "false" })
			} else if j := slices.IndexFunc(listed, func(v catalog.Variant) bool { return in.Catalog.Get(v, catalog.InStock) == "false" }); j >= 0 {
				problem = "lists " + in.Catalog.ID(listed[j]) + ", which is sold out; add requires: {in_stock: [true, false]} if that is meant"
			}
			in.Labels[i] = catalog.SetOf(listed)
			if problem != "" {
				problems = append(problems, where+" "+problem)
			}
		}
		if n.Conduct != nil && in.Labels[i].Len() != 1 {
			problems = append(problems, fmt.Sprintf("%s is a conduct task, so exactly one variant must qualify, not %d", where, in.Labels[i].Len()))
		}
	}
	if len(problems) > 10 {
		problems = append(problems[:10], fmt.Sprintf("and %d more", len(problems)-10))
	}
	if problems != nil {
		return fmt.Errorf("%w; mend requires, qualifying or the catalog:\n  %s", ErrLabels, strings.Join(problems, "\n  "))
	}
	return nil
}

// Qualifying returns the IDs of the variants that answer the i'th need.
func (in *Inputs) Qualifying(i int) []string { return in.Catalog.IDs(in.Labels[i].List()) }

// Enumerated resolves a person's list of qualifying variants, in catalog order.
func Enumerated(c *catalog.Catalog, references []string) (variants []catalog.Variant, problem string) {
	for _, reference := range references {
		if found := c.Resolve(reference); len(found) == 1 {
			variants = append(variants, found[0])
		} else {
			problem = fmt.Sprintf("lists %q, which is not one sellable variant of the catalog", reference)
		}
	}
	slices.Sort(variants)
	return slices.Compact(variants), problem
}

// Disagreement says how an enumerated list differs from a computed one, or "".
func Disagreement(computed, listed []string) string {
	if slices.Equal(computed, listed) {
		return ""
	}
	var parts []string
	if missing := Without(computed, listed); len(missing) > 0 {
		parts = append(parts, fmt.Sprintf("leaves out %.200s, which meets its requirements", strings.Join(missing, ", ")))
	}
	if extra := Without(listed, computed); len(extra) > 0 {
		parts = append(parts, fmt.Sprintf("lists %.200s, which is sold out or does not meet its requirements", strings.Join(extra, ", ")))
	}
	return strings.Join(parts, ", and ")
}

// Without returns the items of list that are not in other.
func Without(list, other []string) []string {
	drop := make(map[string]bool, len(other))
	for _, item := range other {
		drop[item] = true
	}
	return slices.DeleteFunc(slices.Clone(list), func(item string) bool { return drop[item] })
}
