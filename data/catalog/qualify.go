package catalog

import (
	"slices"
	"strings"
	"sync"

	"sameshelf/data/match"
)

// A group is the variants that share one value of an attribute.
type group struct {
	spellings []string
	variants  []Variant
}

// A grouping sorts the variants by one attribute, so that a requirement is
// tested once for each value and not for each variant.
type grouping struct {
	groups []group
	of     []int                   // by variant: its group
	byKey  func() map[string][]int // the groups with each of [match.Keys]
}

func (c *Catalog) grouping(attribute string) *grouping {
	cached, _ := c.groupings.Load(attribute)
	if g, ok := cached.(*grouping); ok {
		return g
	}
	g, at := &grouping{of: make([]int, len(c.Rows))}, map[string]int{}
	for _, v := range c.All() {
		spellings := c.Values(v, attribute)
		key := strings.Join(spellings, "\x00")
		i, seen := at[key]
		if !seen {
			i, at[key], g.groups = len(g.groups), len(g.groups), append(g.groups, group{spellings: spellings})
		}
		g.of[v], g.groups[i].variants = i, append(g.groups[i].variants, v)
	}
	g.byKey = sync.OnceValue(func() map[string][]int {
		byKey := map[string][]int{}
		for i, group := range g.groups {
			for _, key := range match.Keys(group.spellings...) {
				byKey[key] = append(byKey[key], i)
			}
		}
		return byKey
	})
	c.groupings.Store(attribute, g)
	return g
}

// listed returns the groups that may have one of some values, and how many variants are in them.
func (g *grouping) listed(values []string) (groups []int, variants int) {
	for _, key := range match.Keys(values...) {
		groups = append(groups, g.byKey()[key]...)
	}
	slices.Sort(groups)
	groups = slices.Compact(groups)
	for _, i := range groups {
		variants += len(g.groups[i].variants)
	}
	return groups, variants
}

// candidates returns the variants that may meet some requirements: those with
// the rarest value that is asked for, or all if none is.
func (c *Catalog) candidates(requires match.Requirements) []Variant {
	var rarest *grouping
	var groups []int
	fewest := len(c.Rows)
	for attribute, requirement := range requires {
		if requirement.AnyOf != nil {
			if own, n := c.grouping(attribute).listed(requirement.AnyOf); n < fewest {
				rarest, groups, fewest = c.grouping(attribute), own, n
			}
		}
	}
	if rarest == nil {
		return c.All()
	}
	variants := make([]Variant, 0, fewest)
	for _, i := range groups {
		variants = append(variants, rarest.groups[i].variants...)
	}
	return variants
}

// Qualifying lists the variants that meet every requirement. One known to be
// sold out does not qualify, unless stock is itself a requirement.
func (c *Catalog) Qualifying(requires match.Requirements) []Variant {
	// Attributes with few values go first, so that a name or a price is
	// compared only for the variants that are left.
	attributes := requires.Attributes()
	slices.SortStableFunc(attributes, func(a, b string) int { return len(c.grouping(a).groups) - len(c.grouping(b).groups) })
	left := c.candidates(requires)
	for _, attribute := range attributes {
		g, requirement, tested := c.grouping(attribute), requires[attribute], map[int]bool{}
		left = slices.DeleteFunc(left, func(v Variant) bool {
			met, known := tested[g.of[v]]
			if !known {
				met = requirement.Met(g.groups[g.of[v]].spellings...)
				tested[g.of[v]] = met
			}
			return !met
		})
	}
	slices.Sort(left)
	if _, anyStock := requires[InStock]; !anyStock {
		left = slices.DeleteFunc(left, func(v Variant) bool { return c.Get(v, InStock) == "false" })
	}
	return append([]Variant(nil), left...)
}
