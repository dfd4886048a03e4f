package catalog

import (
	"slices"
	"sort"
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
	groups  []group
	of      []int                   // by variant: its group
	byKey   func() map[string][]int // the groups with each of [match.Keys]
	kind    func() match.Kind
	numbers func() []numbered // the values that are numbers, lowest first
}

type numbered struct {
	match.Quantity

	group int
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
			for _, key := range match.IndexForms(group.spellings...) {
				byKey[key] = append(byKey[key], i)
			}
		}
		return byKey
	})
	g.numbers = sync.OnceValue(g.readNumbers)
	g.kind = sync.OnceValue(func() match.Kind { return c.readKind(attribute, g) })
	c.groupings.Store(attribute, g)
	return g
}

// Kind says what an attribute's column holds, and so which of its values are the same.
func (c *Catalog) Kind(attribute string) match.Kind {
	if attribute == Price || attribute == InStock || !c.Has(attribute) {
		return match.Kind{}
	}
	return c.grouping(attribute).kind()
}

func (c *Catalog) readKind(attribute string, g *grouping) match.Kind {
	var values []string
	for _, group := range g.groups {
		for _, spellings := range c.Meanings(group.variants[0], attribute) {
			values = append(values, spellings[0])
		}
	}
	// Most products have one of a few sets of values, so each set is compared once.
	var rivals [][]string
	seen := map[string]bool{}
	for _, siblings := range c.products {
		var set []string
		for _, v := range siblings {
			for _, spellings := range c.Meanings(v, attribute) {
				set = append(set, spellings[0])
			}
		}
		set = slices.Compact(slices.Sorted(slices.Values(set)))
		if key := strings.Join(set, "\x00"); len(set) > 1 && !seen[key] {
			seen[key], rivals = true, append(rivals, set)
		}
	}
	return match.KindOf(attribute, values, rivals)
}

// listed returns the groups that may have one of some values, and how many variants are in them.
func (g *grouping) listed(values []string) (groups []int, variants int) {
	for _, key := range match.IndexForms(values...) {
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
		meets := c.test(attribute, requires[attribute])
		left = slices.DeleteFunc(left, func(v Variant) bool { return !meets(v) })
	}
	slices.Sort(left)
	if _, anyStock := requires[InStock]; !anyStock {
		stock := c.position[InStock]
		left = slices.DeleteFunc(left, func(v Variant) bool { return c.cell(v, stock) == "false" })
	}
	if len(left) == 0 {
		return nil
	}
	return left
}

// test returns whether a variant meets a requirement.
func (c *Catalog) test(attribute string, r match.Requirement) func(Variant) bool {
	g, kind := c.grouping(attribute), c.Kind(attribute)
	if r.AnyOf == nil && r.Contains == "" {
		met := g.within(r)
		return func(v Variant) bool { return met[g.of[v]] }
	}
	tested := map[int]bool{}
	return func(v Variant) bool {
		met, known := tested[g.of[v]]
		if !known {
			met = kind.Meets(r, g.groups[g.of[v]].spellings...)
			tested[g.of[v]] = met
		}
		return met
	}
}

func (g *grouping) readNumbers() []numbered {
	var numbers []numbered
	for i, group := range g.groups {
		for _, value := range group.spellings {
			if q, ok := match.Number(value); ok {
				numbers = append(numbers, numbered{q, i})
			}
		}
	}
	slices.SortFunc(numbers, func(a, b numbered) int { return a.Amount.Cmp(b.Amount) })
	return numbers
}

// within says, by group, which have a number from a requirement's Min to its Max.
func (g *grouping) within(r match.Requirement) []bool {
	numbers := g.numbers()
	least, hasMin := match.Number(r.Min)
	most, hasMax := match.Number(r.Max)
	from := sort.Search(len(numbers), func(i int) bool { return !hasMin || numbers[i].Amount.GreaterThanOrEqual(least.Amount) })
	to := sort.Search(len(numbers), func(i int) bool { return hasMax && numbers[i].Amount.GreaterThan(most.Amount) })
	met := make([]bool, len(g.groups))
	for _, n := range numbers[from:max(from, to)] {
		met[n.group] = met[n.group] || match.SameUnit(n.Unit, least.Unit) && match.SameUnit(n.Unit, most.Unit)
	}
	return met
}
