package catalog

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"sameshelf/data/match"
	"sameshelf/data/table"
)

func isShopify(t *table.Table) bool {
	return t.Has("Handle", "URL handle") && t.Has("Variant Price", "Option1 Value") || t.Has("URL handle") && t.Has("Price")
}

var metafield = regexp.MustCompile(`\(product\.metafields\.[^.]+\.([^)]+)\)`)

// readShopify reads the product CSV, under its old or its new headers. A
// product's own fields and its option names are on its first row only.
func readShopify(t *table.Table, b *builder) {
	col := t.Column
	handle, sku, price := col("Handle", "URL handle"), col("Variant SKU", "SKU"), col("Variant Price", "Price")
	tracker, count := col("Variant Inventory Tracker", "Inventory tracker"), col("Variant Inventory Qty", "Inventory quantity")
	policy := col("Variant Inventory Policy", "Continue selling when out of stock")
	title, kind, taxonomy, vendor, tags := col("Title"), col("Type"), col("Product Category"), col("Vendor"), col("Tags")
	published, status := col("Published", "Published on online store"), col("Status")
	var optionNames, optionValues [3]table.Column
	for i := range optionNames {
		optionNames[i], optionValues[i] = col(fmt.Sprintf("Option%d Name", i+1)), col(fmt.Sprintf("Option%d Value", i+1))
	}
	metafields := make([]string, len(t.Header))
	for i, header := range t.Header {
		if m := metafield.FindStringSubmatch(match.Fold(header)); m != nil {
			metafields[i] = m[1]
		}
	}
	type product struct {
		entry
		options [3]string
		sold    bool
	}
	products := map[string]*product{}
	var all, owners []*product
	var rows []table.Row
	for row := range t.Rows() {
		// Shopify makes a missing handle from the title.
		id := cmp.Or(match.Fold(row.ID(handle)), match.Slug(row.Get(title)))
		isVariant := row.Get(optionValues[0]) != "" || row.Get(sku) != "" || row.Get(price) != "" // else only an image
		if id == "" {
			if isVariant {
				row.Fail("this row has no handle, so it belongs to no product")
			}
			continue
		}
		p := products[id]
		if p == nil {
			p = &product{entry: entry{line: row.Line}}
			products[id], all = p, append(all, p)
			b.set(&p.entry, Handle, id, URL, "/products/"+id)
		}
		// Gather from every row: a sort in a spreadsheet moves the first one.
		state := match.Fold(row.Get(status))
		p.unpublished = p.unpublished || isNo(row.Get(published)) || state == "draft" || state == "archived"
		b.set(&p.entry, Name, row.Get(title),
			Category, cmp.Or(row.Get(kind), leaf(row.Get(taxonomy), ">", ";")), "brand", row.Get(vendor), "tags", row.Get(tags))
		for i, name := range metafields {
			if name != "" {
				b.attribute(&p.entry, name, row.Get(table.Column(i)))
			}
		}
		for i, name := range optionNames {
			p.options[i] = cmp.Or(p.options[i], row.Get(name))
		}
		if isVariant {
			rows, owners, p.sold = append(rows, row), append(owners, p), true
		}
	}
	for _, p := range all {
		if !p.sold {
			b.file.Products++
			b.skip(p.line, b.get(&p.entry, Handle), "no_price")
		}
	}
	for i, row := range rows {
		p := owners[i]
		e := b.add(row.Line, &p.entry)
		stock := available(row.Get(count))
		oversell, _ := match.Bool(row.Get(policy))
		if tracker != table.Absent && row.Get(tracker) == "" || oversell || match.Fold(row.Get(policy)) == "continue" {
			stock = "true"
		}
		b.set(e, SKU, row.ID(sku), Price, row.Get(price), InStock, stock)
		for i, value := range optionValues {
			b.option(e, p.options[i], row.Get(value))
		}
	}
}

func isShopifyTranslations(t *table.Table) bool {
	return t.Has("Identification") && t.Has("Translated content")
}

// readShopifyTranslations reads the translations CSV. Products join through
// their handle rows; option values name no parent, so they join by text.
func readShopifyTranslations(t *table.Table, b *builder) {
	kind, id, field, locale := t.Column("Type"), t.Column("Identification"), t.Column("Field"), t.Column("Locale")
	market, original, translated := t.Column("Market"), t.Column("Default content"), t.Column("Translated content")
	fields := map[string]string{"title": Name, "product_type": Category, "handle": Handle}
	handles := map[string]string{}
	var rows []table.Row
	for row := range t.Rows() {
		resource := match.Fold(row.Get(kind))
		if resource == "product" && match.Fold(row.Get(field)) == "handle" && row.Get(original) != "" {
			handle := match.Fold(row.Get(original))
			handles[row.ID(id)], b.productIDs[handle] = handle, row.ID(id)
		}
		if row.Get(translated) != "" && row.Get(market) == "" && (strings.HasPrefix(resource, "product") || resource == "metafield") {
			rows = append(rows, row)
		}
	}
	words := glossary{}
	for _, row := range rows {
		switch resource, column := match.Fold(row.Get(kind)), fields[match.Fold(row.Get(field))]; {
		case resource == "product" && column != "":
			words.add(phrase{column, cmp.Or(handles[row.ID(id)], row.ID(id)), ""}, row.Get(locale), row.Get(translated))
		case resource == "product_option_value" || resource == "metafield":
			words.add(phrase{"", "", match.Fold(row.Get(original))}, row.Get(locale), row.Get(translated))
		}
	}
	b.translate(words, nil)
}
