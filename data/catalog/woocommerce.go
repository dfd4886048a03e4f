package catalog

import (
	"cmp"
	"strings"

	"sameshelf/data/match"
	"sameshelf/data/table"
)

// A wooReader reads WooCommerce's product CSV.
type wooReader struct {
	*builder

	layout wooLayout
}

func readWooCommerce(t *table.Table, b *builder) {
	w := wooReader{b, b.layOutWoo(t)}
	parents := map[string]*entry{}
	var units []table.Row
	var variable []*entry
	for row := range t.Rows() {
		switch kind := match.Fold(w.cell(row, wooType)); {
		case strings.Contains(kind, "variable"):
			parent := &entry{line: row.Line}
			variable = append(variable, parent)
			w.describe(parent, row, true)
			b.set(parent, ProductSKU, w.id(row, wooSKU))
			parents["id:"+w.id(row, wooID)], parents[w.id(row, wooSKU)] = parent, parent
		case strings.Contains(kind, "grouped") || strings.Contains(kind, "external"):
			b.file.Products++
			b.skip(row.Line, cmp.Or(w.cell(row, wooSKU), w.cell(row, wooID)), notAVariant)
		default:
			units = append(units, row)
		}
	}
	for _, row := range units {
		var e *entry
		switch {
		case !strings.Contains(match.Fold(w.cell(row, wooType)), "variation"):
			e = b.add(row.Line, nil)
			w.describe(e, row, false)
		case w.layout.column(wooParent) == table.Absent:
			row.Fail("this variation names no parent; export again, with the Parent column")
			return
		case w.cell(row, wooParent) == "": // its product has been deleted
			b.skip(row.Line, cmp.Or(w.cell(row, wooID), w.cell(row, wooSKU)), noProduct)
			continue
		default:
			e = w.variation(row, parents)
		}
		e.adjustments = adjustments{salePrice: w.cell(row, wooSalePrice), starts: w.cell(row, wooSaleStarts), ends: w.cell(row, wooSaleEnds)}
		b.set(e, VariantID, w.id(row, wooID), SKU, w.id(row, wooSKU), Price, w.cell(row, wooPrice), InStock, w.cell(row, wooInStock))
	}
	sold := map[string]bool{}
	for _, e := range b.pending {
		sold[b.get(e, ProductID)] = true
	}
	for _, parent := range variable {
		if id := b.get(parent, ProductID); !sold[id] {
			b.file.Products++
			b.skip(parent.line, id, noPrice)
		}
	}
}

func (w wooReader) cell(row table.Row, field wooField) string { return row.Get(w.layout.column(field)) }
func (w wooReader) id(row table.Row, field wooField) string   { return row.ID(w.layout.column(field)) }

// withheld says why search cannot return a row's product, or "".
func (w wooReader) withheld(row table.Row) Reason {
	state, _ := match.Number(w.cell(row, wooPublished))
	switch visibility := match.Fold(w.cell(row, wooVisibility)); {
	case state.Amount.IntPart() == 2:
		return pending
	case state.Amount.IsNegative() || isNo(w.cell(row, wooPublished)):
		return unpublished
	case visibility == "hidden":
		return hidden
	case visibility == "catalog":
		return notInSearch
	}
	return ""
}

// describe reads a product's own fields.
func (w wooReader) describe(e *entry, row table.Row, isVariable bool) {
	e.withheld = w.withheld(row)
	w.set(e, ProductID, cmp.Or(w.id(row, wooID), w.id(row, wooSKU)), Name, w.cell(row, wooName), "tags", w.cell(row, wooTags), "brand", w.cell(row, wooBrands))
	w.categories(e, w.cell(row, wooCategories), ",", ">")
	for _, a := range w.layout.attributes {
		name, written := w.attributeName(row.Get(a.name)), row.Get(a.values)
		values := splitEscaped(written, ", ")
		if len(values) == 1 || !isVariable {
			w.set(e, name, strings.ReplaceAll(written, `\,`, ","))
		}
		if len(values) > 1 {
			w.also(e, name, values...)
		}
	}
}

// variation reads a variation's row. An option that it leaves empty is sold with any of its parent's values.
func (w wooReader) variation(row table.Row, parents map[string]*entry) *entry {
	reference := w.id(row, wooParent)
	parent := cmp.Or(parents[reference], parents["id:"+strings.TrimSpace(strings.TrimPrefix(reference, "id:"))])
	if parent == nil { // an export of some rows only
		parent = &entry{}
		w.set(parent, ProductID, strings.TrimPrefix(reference, "id:"), Name, w.cell(row, wooName))
	}
	e := w.add(row.Line, parent)
	e.withheld = cmp.Or(e.withheld, w.withheld(row))
	for _, a := range w.layout.attributes {
		w.option(e, row.Get(a.name), strings.ReplaceAll(row.Get(a.values), `\,`, ","))
	}
	return e
}
