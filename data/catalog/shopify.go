package catalog

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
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
	title, kind, taxonomy, vendor, tags := col("Title"), col("Type", "Custom Product Type"), col("Product Category", "Standardized Product Type", "Standard Product Type"), col("Vendor"), col("Tags")
	published, status := col("Published", "Published on online store"), col("Status")
	market := b.shopifyMarket(t)
	var optionNames, optionValues, optionLinks [3]table.Column
	for i := range optionNames {
		optionNames[i], optionValues[i] = col(fmt.Sprintf("Option%d Name", i+1)), col(fmt.Sprintf("Option%d Value", i+1))
		optionLinks[i] = col(fmt.Sprintf("Option%d Linked To", i+1))
	}
	metafields := make([]string, len(t.Header))
	for i, header := range t.Header {
		if m := metafield.FindStringSubmatch(match.Fold(header)); m != nil {
			metafields[i] = m[1]
		}
	}
	type product struct {
		entry
		options        [3]string
		variants, read int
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
			written := cmp.Or(strings.ToLower(row.Get(handle)), id) // folding would make 360º into 360o
			b.set(&p.entry, Handle, written, URL, "/products/"+written)
		}
		// Gather from every row: a sort in a spreadsheet moves the first one.
		p.withheld = cmp.Or(p.withheld, shopifyWithheld(row.Get(status)))
		if p.withheld == "" && isNo(row.Get(published)) {
			p.withheld = unpublished
		} else if p.withheld == "" && isNo(row.Get(market.included)) {
			p.withheld = notInMarket
		}
		b.set(&p.entry, Name, row.Get(title),
			Category, cmp.Or(row.Get(kind), taxonomyLeaf(row.Get(taxonomy))), "brand", row.Get(vendor), "tags", row.Get(tags))
		for i, name := range metafields {
			if name != "" {
				b.attribute(&p.entry, name, row.Get(table.Column(i)))
			}
		}
		for i, name := range optionNames {
			p.options[i], p.linked = cmp.Or(p.options[i], row.Get(name)), p.linked || row.Get(optionLinks[i]) != ""
		}
		if isVariant {
			rows, owners = append(rows, row), append(owners, p)
			p.variants++
		}
	}
	for _, p := range all {
		if p.variants == 0 {
			b.file.Products++
			b.skip(p.line, b.get(&p.entry, Handle), noPrice)
		}
	}
	hasOwnPrices := b.noteMarkets(t, rows, market)
	for i, row := range rows {
		p := owners[i]
		e := b.add(row.Line, &p.entry)
		e.linked, e.position = p.linked, fmt.Sprint(p.read, " of ", p.variants)
		p.read++
		stock := available(row.Get(count))
		oversell, _ := match.Bool(row.Get(policy))
		if tracker != table.Absent && row.Get(tracker) == "" || oversell || match.Fold(row.Get(policy)) == "continue" {
			stock = "true"
		}
		b.set(e, SKU, row.ID(sku), Price, row.Get(price), InStock, stock)
		// Where a market's price is left empty, Shopify converts the main one at a rate that is not in the file.
		b.set(e, Price, row.Get(market.price))
		if hasOwnPrices && row.Get(market.price) == "" {
			e.withheld = cmp.Or(e.withheld, noMarketPrice)
		}
		for i, value := range optionValues {
			b.option(e, p.options[i], row.Get(value))
		}
	}
}

func shopifyWithheld(status string) Reason {
	return map[string]Reason{"draft": unpublished, "archived": unpublished, "unlisted": unlisted}[match.Fold(status)]
}

// taxonomyLeaf returns the last level of a path in Google's or Shopify's taxonomy. One that is given by its number has no name.
func taxonomyLeaf(path string) string {
	first, _, _ := strings.Cut(path, ";")
	leaf := taxonomyNumber.ReplaceAllString(strings.TrimSpace(first[strings.LastIndex(first, ">")+1:]), "")
	if strings.HasPrefix(leaf, "gid://") {
		return ""
	}
	return leaf
}

var taxonomyNumber = regexp.MustCompile(`^\d+(\.0)?$|^\d+ - `)

// marketHeader matches a market's own column, such as "Price / Sweden".
var marketHeader = regexp.MustCompile(`(?i)^(price|included)\s*/\s*(.+)$`)

type marketColumns struct{ price, included table.Column }

// shopifyMarket finds the columns of the study's market.
func (b *builder) shopifyMarket(t *table.Table) marketColumns {
	own := marketColumns{table.Absent, table.Absent}
	for i, header := range t.Header {
		if m := marketHeader.FindStringSubmatch(header); m != nil && b.market.isCalled(m[2]) && strings.EqualFold(m[1], Price) {
			own.price = table.Column(i)
		} else if m != nil && b.market.isCalled(m[2]) {
			own.included = table.Column(i)
		}
	}
	return own
}

// noteMarkets reports whether the study's market has prices of its own. If not, it names the markets that do.
func (b *builder) noteMarkets(t *table.Table, rows []table.Row, own marketColumns) bool {
	isFilled := func(column table.Column) bool {
		return slices.ContainsFunc(rows, func(row table.Row) bool { return row.Get(column) != "" })
	}
	var others []string
	for i, header := range t.Header {
		if m := marketHeader.FindStringSubmatch(header); m != nil && strings.EqualFold(m[1], Price) && isFilled(table.Column(i)) {
			others = append(others, strconv.Quote(header))
		}
	}
	if others != nil && own == (marketColumns{table.Absent, table.Absent}) {
		b.notice("the main prices were used, and not those under %s; to use a market's, name it (store.market, or --market)", strings.Join(others, " or "))
	}
	return isFilled(own.price)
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
