package catalog

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"sameshelf/data/match"
	"sameshelf/data/table"
)

func isNative(t *table.Table) bool {
	return t.Has(Price) && t.Has(VariantID, SKU, ProductID) || t.Has(VariantID, SKU) && t.Has(InStock) && len(t.Header) == 2
}

// isMapped is looser than isNative, since a person has said what the file is.
func isMapped(t *table.Table) bool { return isNative(t) || t.Has(Price) && t.Has(Name, Handle) }

// columnName spells a header as the catalog does: "Colour @ZH" is color@zh.
func columnName(header string) string {
	name, locale, translated := strings.Cut(match.Fold(header), "@")
	known := slices.Concat(native, directives)
	if i := slices.IndexFunc(known, func(n string) bool { return table.PlainName(n) == table.PlainName(name) }); i >= 0 {
		name = known[i]
	} else if name = match.Attribute(name); name == "" {
		return ""
	}
	if translated {
		return name + "@" + strings.ReplaceAll(strings.TrimSpace(locale), "_", "-")
	}
	return name
}

func columnNames(t *table.Table) []string {
	names := make([]string, len(t.Header))
	for i, header := range t.Header {
		name := columnName(header)
		if name == "" {
			continue
		}
		// A column that is named exactly wins over one that only means the same.
		if table.PlainName(name) != table.PlainName(header) && (t.Has(name) || slices.Contains(names, name)) {
			name = strings.ReplaceAll(match.Fold(header), " ", "_")
		}
		names[i] = name
		t.Column(header) // refuses a name that stands twice
	}
	return names
}

// The columns that say whether a row is for sale, and at what price. They are read, and not kept.
const (
	salePrice       = "sale_price"
	saleStarts      = "sale_starts"
	saleEnds        = "sale_ends"
	discount        = "discount"
	discountPercent = "discount_percent"
	published       = "published"
	hiddenColumn    = "hidden"
	rowKind         = "row_kind"
)

// A table's own header can name the first four. The others could mean several things, so they must be mapped.
var (
	plainDirectives = []string{salePrice, saleStarts, saleEnds, published}
	directives      = append([]string{discount, discountPercent, hiddenColumn, rowKind}, plainDirectives...)
)

func isNativeColumn(name string) bool {
	return slices.Contains(native, name) || slices.Contains(identifiers, name)
}

// newPlainTable looks at a table, and finds which of its columns are directives.
func newPlainTable(t *table.Table, mapped map[string]string) plainTable {
	p := plainTable{Table: t, names: columnNames(t), rows: t.Peek(signSample), mapped: mapped, directs: make([]bool, len(t.Header))}
	for i, name := range p.names {
		p.directs[i] = slices.Contains(plainDirectives, name) || slices.Contains(directives, name) && mapped[t.Header[i]] != ""
		if name == published && mapped[t.Header[i]] == "" && !slices.ContainsFunc(p.cells(table.Column(i)), isState) {
			p.directs[i] = false // a book's year
		}
	}
	return p
}

func isState(cell string) bool {
	_, ok := publishedState(cell)
	return ok
}

var states = map[string]bool{
	"active": true, "published": true, "publish": true, "enabled": true, "visible": true, "live": true, "online": true, "上架": true, "已发布": true,
	"inactive": false, "unpublished": false, "disabled": false, "hidden": false, "draft": false, "archived": false, "private": false, "pending": false,
	"unlisted": false, "offline": false, "deleted": false, "-1": false, "下架": false, "草稿": false,
}

// publishedState reads a flag, or a word for a product's state.
func publishedState(cell string) (isOn, ok bool) {
	if isOn, ok = states[match.Fold(cell)]; ok {
		return isOn, true
	}
	return match.Bool(cell)
}

// notForSale matches the kinds of row that stand for a product with variants, or for a picture.
var notForSale = regexp.MustCompile(`^(parent|variable|configurable|grouped|image|media)$`)

func readNative(t *table.Table, b *builder) {
	p := newPlainTable(t, b.mapped)
	p.refuse(len(b.entries) == 0)
	hasID := t.Has(VariantID)
	for row := range t.Rows() {
		e := b.add(row.Line, nil)
		for i, name := range p.names {
			value := row.Get(table.Column(i))
			switch {
			case value == "" || name == "":
			case p.directs[i]:
				direct(e, row, name, value)
			case name == VariantID || name == ProductID || name == SKU:
				b.set(e, name, row.ID(table.Column(i)))
			default:
				b.set(e, name, value)
				if !hasID && !isNativeColumn(name) && !strings.Contains(name, "@") {
					e.options = append(e.options, value)
				}
			}
		}
	}
	b.withholdParents()
}

// direct applies a cell that says whether a row is for sale, or at what price.
func direct(e *entry, row table.Row, name, value string) {
	switch name {
	case salePrice:
		e.salePrice = value
	case saleStarts:
		e.starts = value
	case saleEnds:
		e.ends = value
	case discount, discountPercent:
		if name == discountPercent {
			value = strings.TrimRight(value, "%％ ") + "%"
		}
		if !isZero(value) {
			e.discount = value
		}
	case rowKind:
		if notForSale.MatchString(match.Fold(value)) {
			e.withheld = notAVariant
		}
	default:
		if isOn, ok := publishedState(value); !ok {
			row.Fail("%s is %q; write yes or no", name, value)
		} else if isOn == (name == hiddenColumn) {
			e.withheld = unpublished
		}
	}
}

// withholdParents finds the rows that have no product of their own, and that
// others name as theirs. Such a row is not for sale, and gives its variants what they leave empty.
func (b *builder) withholdParents() {
	parents := map[string]*entry{}
	for _, e := range b.pending {
		if b.get(e, ProductID) == "" {
			parents[b.get(e, VariantID)], parents[b.get(e, SKU)] = e, e
		}
	}
	delete(parents, "")
	var found []*entry
	for _, e := range b.pending {
		if parent := parents[b.get(e, ProductID)]; parent != nil {
			found = append(found, parent)
			if parent.withheld != notAVariant {
				e.withheld = cmp.Or(e.withheld, parent.withheld)
			}
			for i, value := range parent.cells {
				if name := b.columns[i]; b.get(e, name) == "" && name != VariantID && name != SKU && name != InStock {
					b.set(e, name, value)
				}
			}
		}
	}
	for _, parent := range found {
		parent.withheld = notAVariant
	}
}

// Objects returns the variants for JSON, under the native column names. Stock
// is true, false or null; every other value is text.
func (c *Catalog) Objects() []map[string]any {
	objects := make([]map[string]any, len(c.Rows))
	for v := range c.Rows {
		objects[v] = map[string]any{}
		for _, column := range native {
			objects[v][column] = ""
		}
		for column, value := range c.Text(Variant(v)) {
			objects[v][column] = value
		}
		objects[v][InStock] = map[string]any{"true": true, "false": false}[c.Get(Variant(v), InStock)]
	}
	return objects
}
