package catalog

import (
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
	if i := slices.IndexFunc(native, func(n string) bool { return table.Key(n) == table.Key(name) }); i >= 0 {
		name = native[i]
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
		if table.Key(name) != table.Key(header) && (t.Has(name) || slices.Contains(names, name)) {
			name = strings.ReplaceAll(match.Fold(header), " ", "_")
		}
		names[i] = name
		t.Column(header) // refuses a name that stands twice
	}
	return names
}

func readNative(t *table.Table, b *builder) {
	names, hasID := columnNames(t), t.Has(VariantID)
	for row := range t.Rows() {
		e := b.add(row.Line, nil)
		for i, name := range names {
			value := row.Get(table.Column(i))
			if name == VariantID || name == ProductID || name == SKU {
				value = row.ID(table.Column(i))
			}
			b.set(e, name, value)
			if !hasID && value != "" && name != "" && name != Handle && !slices.Contains(native, name) && !strings.Contains(name, "@") {
				e.options = append(e.options, value)
			}
		}
	}
}

// Objects returns the variants for JSON, under the native column names. Stock
// is true, false or null; every other value is text.
func (c *Catalog) Objects() []map[string]any {
	objects := make([]map[string]any, len(c.Rows))
	for v, row := range c.Rows {
		objects[v] = make(map[string]any, len(row))
		for i, value := range row {
			if value != "" || i < len(native) {
				objects[v][c.Columns[i]] = value
			}
		}
		objects[v][InStock] = map[string]any{"true": true, "false": false}[c.Get(Variant(v), InStock)]
	}
	return objects
}
