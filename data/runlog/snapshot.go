package runlog

import (
	"bytes"
	"fmt"
	"slices"

	"sameshelf/data/catalog"
	"sameshelf/data/study"
)

// A Snapshot is a catalog as it was understood, with the labels that it gave.
type Snapshot struct {
	Hash    string
	Catalog *catalog.Catalog
	Labels  study.Labels // in the order of the cases
}

// A frozenSnapshot is a snapshot as it is written. Each need's labels are
// variant IDs, except that a need with more than maxListed is named in Broad,
// and has its rows in a second file.
type frozenSnapshot struct {
	Catalog *catalog.Catalog `json:"catalog"`
	Labels  [][]string       `json:"labels"`
	Broad   []int            `json:"broad_labels,omitempty"` // places in the cases

	rows []byte // the second file: a set for each of Broad
}

const maxListed = 200

func isBroad(labels catalog.Set) bool { return labels.Len() > maxListed }

func snapshotFile(i int) string { return fmt.Sprintf("frozen/catalog-%d.json", i+1) }
func broadFile(i int) string    { return fmt.Sprintf("frozen/broad-labels-%d.roaring", i+1) }

func freezeSnapshot(in *study.Inputs) *frozenSnapshot {
	f := &frozenSnapshot{Catalog: in.Catalog, Labels: make([][]string, len(in.Labels))}
	var broad []catalog.Set
	for i, set := range in.Labels {
		if isBroad(set) {
			f.Broad, broad = append(f.Broad, i), append(broad, set)
		} else {
			f.Labels[i] = in.Catalog.IDs(set.List())
		}
	}
	f.rows = catalog.EncodeSets(broad)
	return f
}

func (f *frozenSnapshot) labelsHash() string {
	if f.Broad == nil {
		return study.Hash(f.Labels)
	}
	return study.Hash([]any{f.Labels, f.Broad, study.Hash(f.rows)})
}

// thaw fills in a snapshot's catalog and labels.
func (f *frozenSnapshot) thaw(s *Snapshot) error {
	byID := make(map[string]catalog.Variant, len(f.Catalog.Rows))
	for _, v := range f.Catalog.All() {
		byID[f.Catalog.ID(v)] = v
	}
	s.Catalog, s.Labels = f.Catalog, make(study.Labels, len(f.Labels))
	var variants []catalog.Variant
	for i, ids := range f.Labels {
		variants = slices.Grow(variants[:0], len(ids))
		for _, id := range ids {
			variants = append(variants, byID[id])
		}
		s.Labels[i] = catalog.SetOf(variants)
	}
	rows := bytes.NewReader(f.rows)
	for _, i := range f.Broad {
		var err error
		if s.Labels[i], err = catalog.ReadSet(rows); err != nil {
			return err
		}
	}
	return nil
}
