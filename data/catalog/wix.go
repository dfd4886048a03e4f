package catalog

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"sameshelf/data/match"
	"sameshelf/data/table"
)

func isWix(t *table.Table) bool { return t.Has("handleId", "handle") && t.Has("fieldType") }

// wixColor matches the color that is written before a swatch's label.
var wixColor = regexp.MustCompile(`^(#[0-9a-fA-F]{3,8}|rgba?\([^)]*\)):`)

// readWix reads both generations of export. In the older, a variant has a
// surcharge and its product a discount; in the newer, each has its own price.
func readWix(t *table.Table, b *builder) {
	col := t.Column
	handle, kind, sku, price, stock, visible := col("handleId", "handle"), col("fieldType"), col("sku"), col("price"), col("inventory"), col("visible")
	name, brand, surcharge, mode, discount := col("name"), col("brand"), col("surcharge"), col("discountMode"), col("discountValue")
	categories, firstCategory := col("collection", "categorySlugs"), col("primaryCategorySlug")
	var optionNames, optionValues []table.Column
	for n := 1; t.Has(fmt.Sprint("productOptionName", n)); n++ {
		optionNames = append(optionNames, col(fmt.Sprint("productOptionName", n)))
		optionValues = append(optionValues, col(fmt.Sprint("productOptionDescription", n), fmt.Sprint("productOptionChoices", n)))
	}
	var products []table.Row
	variants := map[string][]table.Row{}
	for row := range t.Rows() {
		switch match.Fold(row.Get(kind)) {
		case "product":
			products = append(products, row)
		case "variant":
			variants[match.Fold(row.ID(handle))] = append(variants[match.Fold(row.ID(handle))], row)
		case "media":
		default:
			row.Fail("fieldType is %q; it must be Product, Variant or Media", row.Get(kind))
		}
	}
	for _, row := range products {
		product := &entry{withheld: hiddenUnless(row.Get(visible))}
		product.discount = row.Get(discount)
		if product.discount != "" && match.Fold(row.Get(mode)) == "percent" {
			product.discount += "%"
		}
		b.set(product, ProductID, row.ID(handle), Name, row.Get(name), SKU, row.ID(sku), Price, row.Get(price), InStock, row.Get(stock), "brand", row.Get(brand))
		b.values(product, Category, splitEscaped(row.Get(firstCategory)+";"+row.Get(categories), ";"))
		key := match.Fold(row.ID(handle))
		if variants[key] == nil { // it is sold with any of its options, at one price
			e := b.add(row.Line, product)
			for i, values := range optionValues {
				choices := splitEscaped(row.Get(values), ";")
				for j := range choices {
					choices[j] = wixColor.ReplaceAllString(choices[j], "")
				}
				b.also(e, b.attributeName(row.Get(optionNames[i])), choices...)
			}
		}
		for _, own := range variants[key] {
			e := b.add(own.Line, product)
			e.surcharge, e.withheld = own.Get(surcharge), cmp.Or(e.withheld, hiddenUnless(own.Get(visible)))
			b.replace(e, SKU, own.ID(sku))
			b.set(e, ProductSKU, row.ID(sku), Price, own.Get(price), InStock, own.Get(stock))
			for i, value := range optionValues {
				b.option(e, cmp.Or(own.Get(optionNames[i]), row.Get(optionNames[i])), strings.TrimSpace(wixColor.ReplaceAllString(own.Get(value), "")))
			}
		}
		delete(variants, key)
	}
	var first *table.Row
	for _, orphans := range variants {
		if first == nil || orphans[0].Line < first.Line {
			first = &orphans[0]
		}
	}
	if first != nil {
		first.Fail("this variant has no Product row with its %s", t.Header[handle])
	}
}

// hiddenUnless withholds what a flag says is not visible. A blank flag says nothing.
func hiddenUnless(visible string) Reason {
	if isNo(visible) {
		return hidden
	}
	return ""
}
