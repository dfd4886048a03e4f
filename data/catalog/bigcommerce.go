package catalog

import (
	"cmp"
	"encoding/json"
	"regexp"
	"strings"

	"sameshelf/data/match"
	"sameshelf/data/table"
)

func isBigCommerce(t *table.Table) bool {
	return t.Has("Item") && t.Has("Inventory Tracking", "Options") && t.Has("Price")
}

func isBigCommerceLegacy(t *table.Table) bool { return t.Has("Item Type") && t.Has("Product Name") }

var (
	modernOption = regexp.MustCompile(`\s*Type=[\w ]+\|Name=`)
	legacyOption = regexp.MustCompile(`(^|,)\s*\[[A-Z]+\]`)
	swatch       = regexp.MustCompile(`\[[^\]]*\]$|:(#[0-9a-fA-F|#]+|\S+\.(png|jpe?g|gif))$`)
	priceRule    = regexp.MustCompile(`^\[(FIXED|ADD|REMOVE)\]\s*([^%]+)(%?)$`)
)

// bigCommerceOptions reads either generation's option list as name and value pairs.
func bigCommerceOptions(modern, legacy string) [][2]string {
	var options [][2]string
	list, between := modernOption.Split(modern, -1), "|Value="
	if modern == "" {
		list, between = legacyOption.Split(legacy, -1), "="
	}
	for _, option := range list[1:] {
		name, value, _ := strings.Cut(option, between)
		options = append(options, [2]string{name, swatch.ReplaceAllString(strings.TrimSpace(value), "")})
	}
	return options
}

// readBigCommerce reads both generations of export. Rows belong to the
// product above them, and a product with no variant rows is itself sold.
// Variants are identified by SKU, since each kind of row numbers its own IDs.
func readBigCommerce(t *table.Table, b *builder) {
	col := t.Column
	kind, id, name, sku := col("Item", "Item Type"), col("ID", "Product ID"), col("Name", "Product Name"), col("SKU", "Product Code/SKU")
	price, sale, count := col("Price"), col("Sale Price"), col("Current Stock", "Current Stock Level")
	tracking, visible, purchasable := col("Inventory Tracking", "Track Inventory"), col("Is Visible", "Product Visible?"), col("Allow Purchases?")
	link, options, custom, category, brand := col("Product URL"), col("Options"), col("Custom Fields"), col("Category"), col("Brand Name")
	var product *entry
	var variants []*entry
	var byVariant bool
	var basePrice string
	for row := range t.Rows() {
		rowKind := match.Fold(row.Get(kind))
		if rowKind != "product" && product == nil {
			row.Fail("this row has no Product row above it; export again, and do not sort the rows")
			return
		}
		switch rowKind {
		case "product":
			product, variants, basePrice = b.add(row.Line, nil), nil, row.Get(price)
			product.salePrice, product.unpublished = row.Get(sale), isNo(row.Get(visible)) || isNo(row.Get(purchasable))
			tracked := match.Fold(row.Get(tracking))
			stock := available(row.Get(count))
			if byVariant = tracked == "variant" || tracked == "by option"; tracked == "none" {
				stock = "true"
			}
			b.set(product, ProductID, row.ID(id), SKU, row.ID(sku), URL, row.Get(link), Name, row.Get(name), Price, basePrice,
				InStock, stock, Category, leaf(row.Get(category), "/", ";"), "brand", row.Get(brand))
			var fields []struct{ Name, Value string }
			_ = json.Unmarshal([]byte(row.Get(custom)), &fields) // older exports have none
			for _, field := range fields {
				b.attribute(product, field.Name, field.Value)
			}
		case "variant", "sku":
			if variants == nil {
				b.pending = b.pending[:len(b.pending)-1]
			}
			e := b.add(row.Line, product)
			variants = append(variants, e)
			e.cells[b.position[SKU]] = row.ID(sku)
			if e.salePrice = row.Get(sale); row.Get(price) == "" {
				e.salePrice = cmp.Or(e.salePrice, product.salePrice)
			}
			b.set(e, Price, row.Get(price))
			if byVariant {
				e.cells[b.position[InStock]] = available(row.Get(count))
			}
			for _, option := range bigCommerceOptions(row.Get(options), row.Get(name)) {
				b.option(e, option[0], option[1])
			}
		case "rule":
			for _, e := range variants {
				conditions := bigCommerceOptions("", row.Get(name))
				applies := len(conditions) > 0 || row.Get(sku) != "" && row.Get(sku) == b.get(e, SKU)
				for _, option := range conditions {
					applies = applies && match.Same(b.get(e, match.Attribute(option[0])), option[1])
				}
				if applies {
					e.unpublished = e.unpublished || isNo(row.Get(purchasable))
					b.applyPriceRule(e, row.Get(price))
				}
			}
		}
	}
}

func (b *builder) applyPriceRule(e *entry, rule string) {
	m := priceRule.FindStringSubmatch(strings.ToUpper(rule))
	if m == nil {
		return
	}
	change, _ := match.Number(m[2])
	price, _ := match.Number(b.get(e, Price))
	if sale, ok := match.Number(e.salePrice); ok && sale.Amount.IsPositive() {
		price = sale
	}
	amount := change.Amount
	if m[3] == "%" {
		amount = price.Amount.Mul(amount).Shift(-2)
	}
	switch m[1] {
	case "ADD":
		amount = price.Amount.Add(amount)
	case "REMOVE":
		amount = price.Amount.Sub(amount)
	}
	e.salePrice = ""
	b.set(e, Price, amount.StringFixed(2))
}
