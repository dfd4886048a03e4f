package catalog

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"sameshelf/data/match"
	"sameshelf/data/table"
)

// end settles a file's entries and joins them to those of earlier files.
func (b *builder) end() error {
	if len(b.columns) > table.MaxColumns {
		return fmt.Errorf("%s is over the limit of %d attributes", b.path, table.MaxColumns)
	}
	mark, err := b.decimalMark()
	if err != nil {
		return err
	}
	if len(b.known) == 0 {
		b.known = make(map[string]*entry, 2*len(b.pending))
	}
	products, skus := map[string]bool{}, make(map[string]int, len(b.pending))
	for _, e := range b.pending {
		skus[b.get(e, SKU)]++
	}
	for _, e := range b.pending {
		sku := b.get(e, SKU)
		if skus[sku] > 1 {
			sku = ""
		}
		product := cmp.Or(b.get(e, Handle), b.get(e, ProductID), b.get(e, Name))
		byOptions := strings.Join(append([]string{product}, e.options...), "/")
		e.derivedID = b.get(e, VariantID) == ""
		if e.derivedID {
			b.set(e, VariantID, cmp.Or(sku, byOptions))
		}
		id := b.get(e, VariantID)
		if id == "" {
			return b.fail(e, "this row has no variant_id, sku or name")
		}
		b.set(e, ProductID, cmp.Or(b.get(e, ProductID), b.get(e, Handle), id))
		products[b.get(e, ProductID)] = true
		if err := b.readValues(e, mark); err != nil {
			return err
		}
		keys := []string{"id " + id}
		if sku != "" {
			keys = append(keys, "sku "+sku)
		}
		if b.get(e, Handle) != "" {
			keys = append(keys, "options "+match.Fold(byOptions))
		}
		if err := b.join(e, keys, b.looseKeys(e)); err != nil {
			return err
		}
	}
	b.file.Products, b.file.Variants = b.file.Products+len(products), len(b.pending)
	return nil
}

// looseKeys are what a variant with linked options has in common with the same
// one in another file, which has their labels: their handles, or else its place and price.
func (b *builder) looseKeys(e *entry) []string {
	if e.position == "" {
		return nil
	}
	handles := make([]string, len(e.options))
	for i, option := range e.options {
		handles[i] = match.Handle(option)
	}
	product := match.Fold(b.get(e, Handle))
	return []string{"handles " + product + "/" + strings.Join(handles, "/"), "position " + product + "/" + e.position + "/" + b.get(e, Price)}
}

// join adds an entry, or fills the gaps of the same variant from an earlier file.
func (b *builder) join(e *entry, keys, looseKeys []string) error {
	into := e
	for _, key := range keys {
		if earlier := b.known[key]; earlier != nil && earlier.file != e.file {
			into = earlier
			break
		} else if earlier != nil && key == keys[0] {
			if slices.Equal(earlier.cells, e.cells) {
				return nil
			}
			if earlier.line == 0 {
				return b.fail(e, "it is listed twice, with other values; keep one")
			}
			return b.fail(e, "the variant %s is on line %d too, with other values; keep one", b.get(e, VariantID), earlier.line)
		}
	}
	for _, key := range looseKeys {
		if earlier := b.known[key]; into == e && earlier != nil && earlier.file != e.file && earlier.linked != e.linked {
			into = earlier
		}
	}
	if into.linked && !e.linked && len(e.options) == len(into.options) {
		b.takeLabels(into, e)
	}
	if into == e {
		b.entries = append(b.entries, e)
	} else if into.derivedID && !e.derivedID {
		into.derivedID = false
		b.set(into, VariantID, b.get(e, VariantID), URL, b.get(e, URL)) // a link that can name the variant
	}
	if handle := b.get(e, Handle); handle != "" && handle != b.get(e, ProductID) {
		b.productIDs[match.Fold(handle)] = b.get(e, ProductID)
	}
	for i, value := range e.cells {
		if into != e && b.get(into, b.columns[i]) == "" {
			b.set(into, b.columns[i], value)
		}
	}
	for _, key := range append(keys, looseKeys...) {
		b.known[key] = into
	}
	return nil
}

// takeLabels puts the labels that another file gives for a variant's options in place of their handles.
// A handle that its label does not spell stays as a further value, since needs may be written with it.
func (b *builder) takeLabels(linked, labelled *entry) {
	for i, label := range labelled.options {
		handle := linked.options[i]
		for column, value := range labelled.cells {
			if name := b.columns[column]; value == label && b.get(linked, name) == handle && column >= len(native) {
				b.set(linked, name, label)
				if !match.Same(label, handle) {
					b.also(linked, name, handle)
				}
			}
		}
	}
	linked.linked = false
}
