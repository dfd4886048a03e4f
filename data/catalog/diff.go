package catalog

import (
	"cmp"
	"slices"
	"strings"

	"sameshelf/data/match"
)

// A Change is a difference between two snapshots of a catalog.
type Change struct {
	Variant string `json:"variant"`
	Column  string `json:"column,omitempty"` // "" when the whole variant came or went
	From    string `json:"from"`
	To      string `json:"to"`
}

// Diff lists what differs between two snapshots.
func Diff(before, after *Catalog) []Change {
	var changes []Change
	old := map[string]Variant{}
	for _, v := range before.All() {
		old[before.ID(v)] = v
	}
	columns := slices.Compact(slices.Sorted(slices.Values(slices.Concat(before.Columns, after.Columns))))
	for _, v := range after.All() {
		id := after.ID(v)
		was, existed := old[id]
		delete(old, id)
		if !existed {
			changes = append(changes, Change{Variant: id, To: id})
			continue
		}
		for _, column := range columns {
			if from, to := before.Get(was, column), after.Get(v, column); from != to {
				changes = append(changes, Change{id, column, from, to})
			}
		}
	}
	for id := range old {
		changes = append(changes, Change{Variant: id, From: id})
	}
	slices.SortStableFunc(changes, func(a, b Change) int { return cmp.Compare(a.Variant, b.Variant) })
	return changes
}

// Updated returns c as a live source now has it. The source may be of another
// format, so only what both give is compared: c keeps its own IDs, and the
// cells that the source leaves empty.
func (c *Catalog) Updated(live *Catalog) *Catalog {
	rows, added := make([][]string, len(c.Rows)), [][]string{}
	for _, v := range live.All() {
		row := make([]string, len(c.Columns))
		own, known := c.counterpart(live, v)
		known = known && rows[own] == nil
		if known {
			copy(row, c.Rows[own])
			rows[own] = row
		} else {
			added = append(added, row)
		}
		for i, column := range c.Columns {
			value := live.Get(v, column)
			if value != "" && value != row[i] && (!known || row[i] != "" && c.isChange(own, column, value)) {
				row[i] = value
			}
		}
	}
	for v, row := range rows {
		if row == nil && c.Get(Variant(v), InStock) == "false" { // a store may hide what is sold out
			rows[v] = c.Rows[v]
		}
	}
	return &Catalog{Columns: c.Columns, Rows: append(slices.DeleteFunc(rows, func(row []string) bool { return row == nil }), added...)}
}

// isChange reports whether a live source's value is another than a variant's.
// Formats spell one value differently, and list several in another order.
func (c *Catalog) isChange(v Variant, column, value string) bool {
	if column == "tags" || slices.Contains(identifiers, column) || strings.Contains(column, alsoSuffix) {
		return false
	}
	return !slices.ContainsFunc(append(c.Values(v, column), c.Get(v, column)), func(own string) bool {
		return c.Kind(column).Same(own, value) || column == Name && match.Slug(own) == match.Slug(value) // WordPress curls its quotes
	})
}

// counterpart finds another catalog's variant in c.
func (c *Catalog) counterpart(other *Catalog, v Variant) (Variant, bool) {
	c.index()
	r := c.references()
	if own, ok := c.exactly(r, other.ID(v)); ok {
		return own, true
	}
	for _, found := range [][]Variant{r.ids[match.Fold(other.ID(v))], r.skus[match.Fold(other.Get(v, SKU))]} {
		if len(found) == 1 {
			return found[0], true
		}
	}
	// By its product, and the cells that tell that product's variants apart.
	found := r.products[match.Fold(other.Get(v, Handle))]
	siblings := found
	for _, column := range c.Attributes() {
		if other.Get(v, column) != "" && column != Price && column != InStock && (other.Varies(other.Siblings(v), column) || c.Varies(siblings, column)) {
			found = slices.DeleteFunc(slices.Clone(found), func(own Variant) bool { return c.isChange(own, column, other.Get(v, column)) })
		}
	}
	if len(found) != 1 {
		return 0, false
	}
	return found[0], true
}

// Varies reports whether some variants differ in a column.
func (c *Catalog) Varies(variants []Variant, column string) bool {
	return slices.ContainsFunc(variants, func(v Variant) bool { return c.Get(v, column) != c.Get(variants[0], column) })
}

func (c Change) String() string {
	switch {
	case c.Column != "":
		return c.Variant + " " + c.Column + ": " + c.From + " → " + c.To
	case c.From == "":
		return c.Variant + " is new"
	}
	return c.Variant + " is gone"
}
