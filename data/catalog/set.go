package catalog

import (
	"bytes"
	"io"
	"iter"
	"slices"

	"github.com/RoaringBitmap/roaring/v2"
)

// A Set is some of one catalog's variants. It is small in memory even when it
// has most of a large catalog, and does not change. The zero Set is empty.
type Set struct{ rows *roaring.Bitmap }

// SetOf makes a set of some variants.
func SetOf(variants []Variant) Set {
	if len(variants) == 0 {
		return Set{}
	}
	rows := make([]uint32, len(variants))
	for i, v := range variants {
		rows[i] = uint32(v)
	}
	return Set{roaring.BitmapOf(rows...)}
}

// Union returns the variants that are in any of some sets.
func Union(sets []Set) Set {
	all := roaring.New()
	for _, s := range sets {
		if s.rows != nil {
			all.Or(s.rows)
		}
	}
	return Set{all}
}

// Len counts the variants.
func (s Set) Len() int {
	if s.rows == nil {
		return 0
	}
	return int(s.rows.GetCardinality())
}

// Has reports whether a variant is in the set.
func (s Set) Has(v Variant) bool { return s.rows != nil && s.rows.Contains(uint32(v)) }

// All yields the variants in the catalog's order.
func (s Set) All() iter.Seq[Variant] {
	return func(yield func(Variant) bool) {
		if s.rows != nil {
			s.rows.Iterate(func(row uint32) bool { return yield(Variant(row)) })
		}
	}
}

// First lists the first n variants, or all if there are fewer.
func (s Set) First(n int) []Variant {
	variants := make([]Variant, 0, min(n, s.Len()))
	for v := range s.All() {
		if len(variants) == n {
			break
		}
		variants = append(variants, v)
	}
	return variants
}

// List lists the variants.
func (s Set) List() []Variant { return s.First(s.Len()) }

// EncodeSets writes sets that are not empty one after another, in the portable Roaring format.
func EncodeSets(sets []Set) []byte {
	size := uint64(0)
	for _, s := range sets {
		size += s.rows.GetSerializedSizeInBytes()
	}
	b := bytes.NewBuffer(make([]byte, 0, size))
	for _, s := range sets {
		_, _ = s.rows.WriteTo(b) // a buffer takes everything
	}
	return b.Bytes()
}

// ReadSet reads the next of the sets that [EncodeSets] wrote.
func ReadSet(r io.Reader) (Set, error) {
	rows := roaring.New()
	_, err := rows.ReadFrom(r)
	return Set{rows}, err
}

// Distinct lists the different values that a set's variants have in a column, in the catalog's order.
func (c *Catalog) Distinct(s Set, column string) []string {
	g, values := c.grouping(column), []string(nil)
	seen := make([]bool, len(g.groups))
	for v := range s.All() {
		if seen[g.of[v]] {
			continue
		}
		seen[g.of[v]] = true
		if value := c.Get(v, column); value != "" && !slices.Contains(values, value) {
			values = append(values, value)
		}
	}
	return values
}
