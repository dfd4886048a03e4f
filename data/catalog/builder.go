package catalog

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"sameshelf/data/match"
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

	file    *File
	path    string
	pending []*entry
}

func newBuilder() *builder {
	b := &builder{position: map[string]int{}, known: map[string]*entry{}, productIDs: map[string]string{}}
	for _, name := range native {
		b.column(name)
	}
	return b
}

func (b *builder) column(name string) int {
	i, ok := b.position[name]
	if !ok {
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
	for i := 0; i < len(pairs); i += 2 {
		if pairs[i] != "" && pairs[i+1] != "" {
			at := b.column(pairs[i])
			if at >= len(e.cells) {
				e.cells = append(e.cells, make([]string, len(b.columns)-len(e.cells))...)
			}
			e.cells[at] = pairs[i+1]
		}
	}
}

// attribute writes a value under a name that the store chose.
func (b *builder) attribute(e *entry, name, value string) {
	if name = match.Attribute(name); slices.Contains(native, name) || name == Handle {
		name = "option_" + name
	}
	b.set(e, name, value)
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
	return fmt.Errorf("%s:%d: %s", b.path, e.line, fmt.Sprintf(format, args...))
}

// end settles a file's entries and joins them to those of earlier files.
func (b *builder) end() error {
	mark, err := b.decimalMark()
	if err != nil {
		return err
	}
	products, skus := map[string]bool{}, map[string]int{}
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
	b.file.Products, b.file.Variants = len(products), len(b.pending)
	return nil
}

// decimalMark decides, from all of a file's prices, how to read one like 1.299.
func (b *builder) decimalMark() (byte, error) {
	var doubtful *entry
	for _, e := range b.pending {
		price := b.get(e, Price)
		mark, doubt := match.DecimalMark(price)
		if mark != 0 {
			return mark, nil
		}
		threeDecimals := slices.Contains([]string{"KWD", "BHD", "OMR", "JOD", "TND"}, b.get(e, Currency))
		if doubt && doubtful == nil && strings.Contains(price, ".") && !threeDecimals {
			doubtful = e
		}
	}
	if doubtful != nil {
		return 0, b.fail(doubtful, "the price %q could have a decimal point or a thousands mark; write prices without a thousands mark", b.get(doubtful, Price))
	}
	return '.', nil
}

func (b *builder) readValues(e *entry, mark byte) error {
	for _, text := range []string{b.get(e, Price), e.salePrice} {
		if text == "" {
			continue
		}
		price, ok := match.NumberWith(text, mark)
		if !ok || price.Amount.IsNegative() || price.Unit != "" && !match.IsCurrency(price.Unit) {
			return b.fail(e, "the price %q is not an amount of money", text)
		}
		if price.Amount.IsZero() && text == e.salePrice {
			continue // no sale
		}
		b.set(e, Price, price.Amount.StringFixed(max(2, int32(len(strings.TrimPrefix(price.Amount.Sub(price.Amount.Floor()).String(), "0."))))))
		if len(price.Unit) == 3 && price.Unit != "元" && b.get(e, Currency) == "" {
			b.set(e, Currency, price.Unit)
		}
	}
	b.set(e, Currency, strings.ToUpper(match.Unit(b.get(e, Currency))))
	if stock := b.get(e, InStock); stock != "" {
		yes, ok := match.Bool(stock)
		if count, isCount := match.Number(stock); !ok && isCount {
			yes, ok = count.Amount.IsPositive(), true
		}
		if unknown := slices.Contains([]string{"unknown", "n/a", "?", "-", "未知"}, match.Fold(stock)); unknown {
			e.cells[b.position[InStock]] = ""
		} else if !ok {
			return b.fail(e, "the stock %q is not yes, no or a count", stock)
		} else {
			b.set(e, InStock, fmt.Sprint(yes))
		}
	}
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
			return b.fail(e, "the variant %s is on line %d too, with other values; keep one", b.get(e, VariantID), earlier.line)
		}
	}
	if into == e {
		b.entries = append(b.entries, e)
	} else if into.derivedID && !e.derivedID {
		into.derivedID = false
		b.set(into, VariantID, b.get(e, VariantID))
	}
	if handle := b.get(e, Handle); handle != "" && handle != b.get(e, ProductID) {
		b.productIDs[handle] = b.get(e, ProductID)
	}
	for i, value := range e.cells {
		if b.get(into, b.columns[i]) == "" {
			b.set(into, b.columns[i], value)
		}
	}
	for _, key := range keys {
		b.known[key] = into
	}
	return nil
}

func (b *builder) catalog() (*Catalog, error) {
	for _, translate := range b.late {
		translate()
	}
	c := &Catalog{}
	currency := ""
	for _, e := range b.entries {
		b.set(e, ProductID, b.productIDs[b.get(e, Handle)])
		b.file = e.file
		switch own := b.get(e, Currency); {
		case e.unpublished:
			b.skip(e.line, b.get(e, VariantID), "unpublished")
		case b.get(e, Price) == "":
			b.skip(e.line, b.get(e, VariantID), "no_price")
		case own != "" && currency != "" && own != currency:
			return nil, fmt.Errorf("%s:%d: this price is in %s and earlier ones in %s; a catalog covers one market", e.file.Name, e.line, own, currency)
		default:
			currency = cmp.Or(currency, own)
			c.Rows = append(c.Rows, e.cells)
		}
	}
	for _, row := range c.Rows {
		row[b.position[Currency]] = currency
	}
	c.Columns = b.columns
	return c, nil
}

// available reads a stock count: "" when the export does not give it.
func available(count string) string {
	n, ok := match.Number(count)
	if !ok {
		return count
	}
	return fmt.Sprint(n.Amount.IsPositive())
}

// isNo reports whether a flag is explicitly off; a blank one is not.
func isNo(flag string) bool {
	yes, ok := match.Bool(flag)
	return ok && !yes
}

// leaf returns the last level of the first category in "Bags > Totes, Sale".
func leaf(categories, levels, lists string) string {
	first, _, _ := strings.Cut(categories, lists)
	return strings.TrimSpace(first[strings.LastIndex(first, levels)+1:])
}
