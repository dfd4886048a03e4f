package catalog

import (
	"cmp"
	"fmt"
	"strings"

	"sameshelf/data/match"
	"sameshelf/data/table"
)

func isSquarespace(t *table.Table) bool {
	return t.Has("Product ID [Non Editable]", "Variant ID [Non Editable]") || t.Has("Product URL") && t.Has("On Sale") && t.Has("Title")
}

// readSquarespace reads the product CSV. A product's row is its first variant
// too, and the rows below it that have no product of their own are the others.
func readSquarespace(t *table.Table, b *builder) {
	col := t.Column
	productID, variantID, slug, title := col("Product ID [Non Editable]"), col("Variant ID [Non Editable]"), col("Product URL"), col("Title")
	sku, price, sale, onSale, stock := col("SKU"), col("Price"), col("Sale Price"), col("On Sale"), col("Stock")
	categories, tags, visible := col("Categories"), col("Tags"), col("Visible")
	var options [][2]table.Column
	for n := 1; t.Has(fmt.Sprint("Option Name ", n)); n++ {
		options = append(options, [2]table.Column{col(fmt.Sprint("Option Name ", n)), col(fmt.Sprint("Option Value ", n))})
	}
	var product *entry
	var first table.Row
	for row := range t.Rows() {
		id := cmp.Or(row.ID(productID), row.Get(slug), row.Get(title))
		if id != "" && (product == nil || id != b.get(product, ProductID)) {
			product, first = &entry{withheld: hiddenUnless(row.Get(visible))}, row
			// Its link is not known: the page above it is named differently by each version of Squarespace.
			b.set(product, ProductID, id, Handle, strings.Trim(row.Get(slug), "/"), Name, row.Get(title), "tags", row.Get(tags))
			b.categories(product, row.Get(categories), ",", "/")
		} else if product == nil {
			row.Fail("this variant has no product's row above it; export again, and do not sort the rows")
			return
		}
		e := b.add(row.Line, product)
		if !isNo(row.Get(onSale)) && (row.Get(onSale) != "" || onSale == table.Absent) { // the price of a past sale stays in the file
			e.salePrice = row.Get(sale)
		}
		b.set(e, VariantID, row.ID(variantID), SKU, row.ID(sku), Price, row.Get(price), InStock, row.Get(stock))
		if match.Fold(row.Get(stock)) == "unlimited" {
			b.set(e, InStock, "true")
		}
		for _, option := range options {
			b.option(e, cmp.Or(row.Get(option[0]), first.Get(option[0])), row.Get(option[1]))
		}
	}
}
