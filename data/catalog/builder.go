package catalog

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"sameshelf/data/match"
	"sameshelf/data/table"
)

// An entry is a variant as a reader found it, with its cells still as written.
type entry struct {
	line        int
	cells       []string // by the builder's columns
	options     []string // values that tell it from its siblings
	salePrice   string
	unpublished bool
	derivedID   bool
	file        *File
}

// A builder gathers entries from each file in turn.
type builder struct {
	columns    []string
	position   map[string]int
	entries    []*entry
	known      map[string]*entry // by each key that identifies one
	productIDs map[string]string // by handle, which is all that some files know
	late       []func()          // translations, which wait for every variant
	attributes map[string]string // by the name that the store chose
	money      string            // the currency or sign that prices have shown

	file    *File
	path    string
	pending []*entry
}

func newBuilder() *builder {
	b := &builder{position: map[string]int{}, known: map[string]*entry{}, productIDs: map[string]string{}, attributes: map[string]string{}}
	for _, name := range native {
		b.column(name)
	}
	return b
}

func (b *builder) column(name string) int {
	i, ok := b.position[name]
	if !ok && len(b.columns) > table.MaxColumns {
		return table.MaxColumns // end refuses the file
	} else if !ok {
		i = len(b.columns)
		b.position[name], b.columns = i, append(b.columns, name)
	}
	return i
}

func (b *builder) get(e *entry, name string) string {
	if i, ok := b.position[name]; ok && i < len(e.cells) {
		return e.cells[i]
	}
	return ""
}

// set writes name and value pairs; an empty name or value changes nothing.
func (b *builder) set(e *entry, pairs ...string) {
	for ; len(pairs) > 1; pairs = pairs[2:] {
		if name, value := pairs[0], pairs[1]; name != "" && value != "" {
			at := b.column(name)
			if at >= len(e.cells) {
				// Room for the common columns at once, and for rare ones only when used.
				e.cells = append(e.cells, make([]string, max(at+1, min(len(b.columns), 16))-len(e.cells))...)
			}
			e.cells[at] = value
		}
	}
}

// replace writes a cell, even an empty one.
func (b *builder) replace(e *entry, name, value string) {
	if b.get(e, name) != "" {
		e.cells[b.position[name]] = ""
	}
	b.set(e, name, value)
}

// attribute writes a value under a name that the store chose.
func (b *builder) attribute(e *entry, name, value string) {
	if value != "" {
		b.set(e, b.attributeName(name), value)
	}
}

func (b *builder) attributeName(name string) string {
	usual, ok := b.attributes[name]
	if !ok {
		if usual = match.Attribute(name); slices.Contains(native, usual) || usual == Handle {
			usual = "option_" + usual
		}
		b.attributes[name] = usual
	}
	return usual
}

func (b *builder) option(e *entry, name, value string) {
	if value != "" && value != "Default Title" {
		b.attribute(e, cmp.Or(name, "option"), value)
		e.options = append(e.options, value)
	}
}

// add starts an entry on a line, with the cells of its product if it has one.
func (b *builder) add(line int, product *entry) *entry {
	e := &entry{line: line, file: b.file}
	if product != nil {
		e.cells, e.unpublished = slices.Clone(product.cells), product.unpublished
	}
	b.pending = append(b.pending, e)
	return e
}

func (b *builder) skip(line int, id, reason string) {
	b.file.Skipped = append(b.file.Skipped, Skip{line, id, reason})
}

func (b *builder) begin(file *File, path string) { b.file, b.path, b.pending = file, path, nil }

func (b *builder) fail(e *entry, format string, args ...any) error {
	if e.line == 0 {
		return fmt.Errorf("%s: variant %s: %s", b.path, b.get(e, VariantID), fmt.Sprintf(format, args...))
	}
	return fmt.Errorf("%s:%d: %s", b.path, e.line, fmt.Sprintf(format, args...))
}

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
		if e.derivedID = b.get(e, VariantID) == ""; e.derivedID {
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
		if err := b.join(e, keys); err != nil {
			return err
		}
	}
	b.file.Products, b.file.Variants = b.file.Products+len(products), len(b.pending)
	return nil
}

// join adds an entry, or fills the gaps of the same variant from an earlier file.
func (b *builder) join(e *entry, keys []string) error {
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
	if into == e {
		b.entries = append(b.entries, e)
	} else if into.derivedID && !e.derivedID {
		into.derivedID = false
		b.set(into, VariantID, b.get(e, VariantID), URL, b.get(e, URL)) // a link that can name the variant
	}
	if handle := b.get(e, Handle); handle != "" && handle != b.get(e, ProductID) {
		b.productIDs[handle] = b.get(e, ProductID)
	}
	for i, value := range e.cells {
		if into != e && b.get(into, b.columns[i]) == "" {
			b.set(into, b.columns[i], value)
		}
	}
	for _, key := range keys {
		b.known[key] = into
	}
	return nil
}

func (b *builder) catalog() *Catalog {
	for _, translate := range b.late {
		translate()
	}
	c := &Catalog{}
	for _, e := range b.entries {
		b.set(e, ProductID, b.productIDs[b.get(e, Handle)])
		b.file = e.file
		switch {
		case e.unpublished:
			b.skip(e.line, b.get(e, VariantID), "unpublished")
		case b.get(e, Price) == "":
			b.skip(e.line, b.get(e, VariantID), "no_price")
		default:
			c.Rows = append(c.Rows, e.cells)
		}
	}
	currency := b.money
	if !match.IsCode(currency) {
		currency = "" // a sign such as $ names no one currency
	}
	for _, row := range c.Rows {
		row[b.position[Currency]] = currency
	}
	c.Columns = b.columns
	return c
}

// leaf returns the last level of the first category in "Bags > Totes, Sale".
func leaf(categories, levels, lists string) string {
	first, _, _ := strings.Cut(categories, lists)
	return strings.TrimSpace(first[strings.LastIndex(first, levels)+1:])
}
