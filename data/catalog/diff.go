package catalog

import (
	"cmp"
	"slices"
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
