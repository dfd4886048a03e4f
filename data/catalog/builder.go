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
	adjustments

	line      int
	cells     []string // by the builder's columns
	options   []string // values that tell it from its siblings
	withheld  Reason   // why search cannot return it, or ""
	linked    bool     // its options are Shopify's handles for their labels
	position  string   // among its product's variants, where the file keeps their order
	derivedID bool
	file      *File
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
	currency   string            // the code or sign that prices have shown
	market     Market

	file    *File
	path    string
	mapped  map[string]string // the file's column map
	pending []*entry
}

func newBuilder(market Market) *builder {
	b := &builder{market: market, position: map[string]int{}, known: map[string]*entry{}, productIDs: map[string]string{}, attributes: map[string]string{}}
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
		usual = match.Attribute(name)
		if slices.Contains(native, usual) || slices.Contains(identifiers, usual) {
			usual = "option_" + usual
		}
		b.attributes[name] = usual
	}
	return usual
}

func (b *builder) option(e *entry, name, value string) {
	if value != "" && value != "Default Title" {
		name = b.attributeName(cmp.Or(name, "option"))
		b.set(e, name, value)
		b.replace(e, name+alsoSuffix, "") // its product's other values are not this variant's
		e.options = append(e.options, value)
	}
}

// also writes values that a variant has besides its own.
func (b *builder) also(e *entry, name string, values ...string) {
	var list []string
	for _, value := range values {
		value = strings.Join(strings.Fields(value), " ")
		if value != "" && value != b.get(e, name) && !slices.Contains(list, value) {
			list = append(list, value)
		}
	}
	if name != "" {
		b.set(e, name+alsoSuffix, strings.Join(list, "\n"))
	}
}

// values writes an attribute with several values, of which the first is the variant's own.
func (b *builder) values(e *entry, name string, values []string) {
	if len(values) > 0 {
		b.set(e, name, values[0])
		b.also(e, name, values[1:]...)
	}
}

// categories reads a list of paths, such as "Bags > Totes, Sale". The first
// path's last level is the variant's own category, and it is in all the others too.
func (b *builder) categories(e *entry, cell, between, levels string) {
	var names []string
	for _, path := range splitEscaped(cell, between) {
		parts := splitEscaped(path, levels)
		slices.Reverse(parts)
		names = append(names, parts...)
	}
	b.values(e, Category, names)
}

// splitEscaped splits a list in which a backslash makes a separator a part of an item. It drops empty items.
func splitEscaped(list, separator string) []string {
	mark := separator[:1]
	var items []string
	for item := range strings.SplitSeq(strings.ReplaceAll(list, `\`+mark, "\x00"), separator) {
		item = strings.TrimSpace(strings.ReplaceAll(item, "\x00", mark))
		if item != "" {
			items = append(items, item)
		}
	}
	return items
}

// add starts an entry on a line, with the cells of its product if it has one.
func (b *builder) add(line int, product *entry) *entry {
	e := &entry{line: line, file: b.file}
	if product != nil {
		e.cells, e.withheld, e.discount = slices.Clone(product.cells), product.withheld, product.discount
	}
	b.pending = append(b.pending, e)
	return e
}

// notice tells the user of something in the file that was not read, or that was settled by a rule.
func (b *builder) notice(format string, args ...any) {
	b.file.Notices = append(b.file.Notices, b.file.Name+": "+fmt.Sprintf(format, args...))
}

func (b *builder) skip(line int, id string, reason Reason) {
	b.file.Skipped = append(b.file.Skipped, Skip{line, id, reason})
}

func (b *builder) begin(file *File, path string) { b.file, b.path, b.pending = file, path, nil }

func (b *builder) fail(e *entry, format string, args ...any) error {
	if e.line == 0 {
		return fmt.Errorf("%s: variant %s: %s", b.path, b.get(e, VariantID), fmt.Sprintf(format, args...))
	}
	return fmt.Errorf("%s:%d: %s", b.path, e.line, fmt.Sprintf(format, args...))
}

func (b *builder) catalog() *Catalog {
	for _, translate := range b.late {
		translate()
	}
	c := &Catalog{}
	for _, e := range b.entries {
		if handle := b.get(e, Handle); handle == b.get(e, ProductID) {
			b.set(e, ProductID, b.productIDs[match.Fold(handle)])
		}
		b.file = e.file
		switch {
		case e.withheld != "":
			b.skip(e.line, b.get(e, VariantID), e.withheld)
		case b.get(e, Price) == "":
			b.skip(e.line, b.get(e, VariantID), noPrice)
		default:
			c.Rows = append(c.Rows, e.cells)
		}
	}
	currency := b.currency
	if !match.IsCode(currency) {
		currency = "" // a sign such as $ names no one currency
	}
	for _, row := range c.Rows {
		row[b.position[Currency]] = currency
	}
	c.Columns = b.columns
	return c
}
