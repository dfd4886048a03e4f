package catalog

import (
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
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
	priceRule    = regexp.MustCompile(`^(?:\[(FIXED|ADD|REMOVE)\])?\s*([^%]*)(%?)$`)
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
	var rules []table.Row // kept to the product's end, since they may stand above its SKU rows
	applyRules := func() {
		for _, row := range rules {
			conditions := bigCommerceOptions("", row.Get(name))
			for _, e := range variants {
				if b.meets(e, conditions) || row.Get(sku) != "" && row.ID(sku) == b.get(e, SKU) {
					if isNo(row.Get(purchasable)) {
						e.withheld = unpublished
					}
					b.applyPriceRule(e, row, row.Get(price))
				}
			}
		}
		rules = nil
	}
	defer applyRules()
	for row := range t.Rows() {
		rowKind := match.Fold(row.Get(kind))
		if !slices.Contains([]string{"product", "variant", "sku", "rule", "image", "video"}, rowKind) {
			row.Fail("%s is %q; it must be Product, Variant, SKU, Rule, Image or Video", t.Header[kind], row.Get(kind))
			return
		} else if rowKind != "product" && product == nil {
			row.Fail("this row has no Product row above it; export again, and do not sort the rows")
			return
		}
		switch rowKind {
		case "product":
			applyRules()
			product, variants = b.add(row.Line, nil), nil
			product.adjustments = adjustments{salePrice: row.Get(sale), anySalePrice: true}
			if isNo(row.Get(visible)) || isNo(row.Get(purchasable)) {
				product.withheld = unpublished
			}
			tracked := match.Fold(row.Get(tracking))
			stock := available(row.Get(count))
			byVariant = tracked == "variant" || tracked == "by option"
			if tracked == "none" || tracked+stock == "" && tracking != table.Absent {
				stock = "true" // untracked, which is the default
			}
			b.set(product, ProductID, row.ID(id), SKU, row.ID(sku), URL, row.Get(link), Name, row.Get(name), Price, row.Get(price),
				InStock, stock, "brand", row.Get(brand))
			b.categories(product, row.Get(category), ";", "/")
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
			b.set(e, ProductID, cmp.Or(b.get(e, ProductID), b.get(e, SKU), b.get(e, Name)))
			b.set(e, ProductSKU, b.get(e, SKU))
			b.replace(e, SKU, row.ID(sku))
			e.adjustments = adjustments{salePrice: row.Get(sale), anySalePrice: true}
			if own := row.Get(price); strings.HasPrefix(own, "[") {
				b.applyPriceRule(e, row, own)
			} else if b.set(e, Price, own); own == "" && (e.salePrice == "" || available(e.salePrice) == "false") {
				e.salePrice = product.salePrice
			}
			if byVariant {
				b.replace(e, InStock, row.Get(count))
			}
			for _, option := range bigCommerceOptions(row.Get(options), row.Get(name)) {
				b.option(e, option[0], option[1])
			}
		case "rule":
			rules = append(rules, row)
		}
	}
}

// meets reports whether a variant has, for each option that a rule names, one
// of the values that it names.
func (b *builder) meets(e *entry, conditions [][2]string) bool {
	met := map[string]bool{}
	for _, option := range conditions {
		met[option[0]] = met[option[0]] || match.Same(b.get(e, b.attributeName(option[0])), option[1])
	}
	for _, ok := range met {
		if !ok {
			return false
		}
	}
	return len(met) > 0
}

func (b *builder) applyPriceRule(e *entry, row table.Row, rule string) {
	m := priceRule.FindStringSubmatch(strings.ToUpper(rule))
	if rule == "" {
		return
	} else if m == nil {
		m = make([]string, 4)
	}
	change, ok := match.Number(m[2])
	if !ok {
		row.Fail("the price rule %q is not [FIXED], [ADD] or [REMOVE] and an amount", rule)
	}
	if m[1] == "" && change.Amount.IsZero() {
		return // a spreadsheet's way to leave it blank
	}
	price, priced := match.Number(b.get(e, Price))
	if !priced && (m[1] == "ADD" || m[1] == "REMOVE" || m[3] == "%") {
		return // the product's own price is skipped or refused in its turn
	}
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
