// Package extract reads products and their facts out of what a store shows:
// tool results, schema.org data and a page's controls.
//
// It goes by conventional field names and knows no store. The route logs what
// it finds, the baseline agent shops by it, and probes compare it with the
// catalog, so all three see the same thing.
package extract

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/currency"

	"sameshelf/data/contract"
	"sameshelf/data/match"
)

// The facts that every store has some name for.
const (
	Price    = "price"
	Currency = "currency"
	InStock  = "in_stock"
	Category = "category"
)

// maxItems bounds what one result can put in the log.
const maxItems = 500

// A node is a JSON object whose keys are spelled as attributes are.
type node map[string]any

func asNode(v any) node {
	object, _ := v.(map[string]any)
	if inner, ok := object["node"].(map[string]any); ok { // a GraphQL edge
		object = inner
	}
	n := make(node, len(object))
	for key, value := range object {
		if name, ok := strings.CutPrefix(key, "@"); ok {
			n["@"+name] = value
		} else {
			n[match.Attribute(key)] = value
		}
	}
	return n
}

func asList(v any) []any {
	switch v := v.(type) {
	case []any:
		return v
	case map[string]any:
		if inner := cmp.Or(key(v, "edges"), key(v, "nodes")); inner != "" {
			return asList(v[inner])
		}
		return []any{v}
	}
	return nil
}

func key(object map[string]any, name string) string {
	if object[name] == nil {
		return ""
	}
	return name
}

// scalar returns a value as text, or the name or value of an object.
func scalar(v any) string {
	switch v := v.(type) {
	case string:
		return strings.TrimSpace(v)
	case json.Number, bool:
		return fmt.Sprint(v)
	case map[string]any:
		return asNode(v).text("value", "label", "name", "title")
	}
	return ""
}

func (n node) text(names ...string) string {
	for _, name := range names {
		if s := scalar(n[name]); s != "" {
			return s
		}
	}
	return ""
}

func (n node) first(names ...string) any {
	for _, name := range names {
		if n[name] != nil {
			return n[name]
		}
	}
	return nil
}

var (
	idKeys      = []string{"id", "variant_id", "product_id", "product_group_id", "entity_id", "item_id", "code", "ref"}
	urlKeys     = []string{"url", "link", "href", "path", "permalink", "product_url", "online_store_url"}
	nameKeys    = []string{"name", "title", "product_name", "label"}
	variantKeys = []string{"variants", "has_variant", "variations", "skus"}
	priceKeys   = []string{"sale_price", "current_price", "price", "prices", "unit_price", "cost", "price_cents", "price_in_cents", "price_minor", "price_usd"}
	rangeKeys   = []string{"price_range", "price_from", "from_price", "min_price", "price_min", "low_price", "starting_price"}
	stockKeys   = []string{InStock, "available_for_sale", "is_in_stock", "is_available", "stock_status", "inventory", "inventory_quantity", "stock_level", "quantity_available"}
	optionKeys  = []string{"selected_options", "option_values", "options", "product_options"}
	bagKeys     = []string{"attributes", "attrs", "specs", "specifications", "properties", "additional_property", "custom_fields", "facts", "details"}
	aliases     = map[string]string{"product_type": Category, "type": Category, "categories": Category, "vendor": "brand", "currency_code": Currency, "price_currency": Currency}
	// readKeys are the fields that are read by name, and so are not facts of their own.
	readKeys = slices.Concat(idKeys, urlKeys, nameKeys, variantKeys, priceKeys, rangeKeys, stockKeys)
	// notFacts are fields that say nothing a need could require.
	notFacts  = regexp.MustCompile(`^@|description|image|thumbnail|html|^(sku|handle|slug|offers|position|success|message|locale|content|excerpt|summary|available_options.*|variant_count|(list|compare_at)_price)$`)
	elsewhere = regexp.MustCompile(`^(collections|articles|pages|policies|breadcrumbs?|categories|facets|filters|suggestions|related.*|recommend.*|is_related_to|is_similar_to|cart|reviews?|brand|seller)$`)
)

// find gathers the products in any JSON value. detail says that the value is
// about one product, so that one with no options is a thing to buy.
func find(v any, detail bool, items *[]contract.Item) {
	if list, ok := v.([]any); ok {
		for _, element := range list {
			find(element, detail, items)
		}
		return
	}
	n := asNode(v)
	kind := fmt.Sprint(n["@type"])
	switch {
	case len(n) == 0 || len(*items) >= maxItems || strings.Contains(kind, "BreadcrumbList"):
	case strings.Contains(kind, "Product") || kind == "ListItem" && n["item"] == nil || n["@type"] == nil && n.isProduct():
		*items = append(*items, n.product(detail)...)
	default:
		for _, name := range slices.Sorted(maps.Keys(n)) {
			if !elsewhere.MatchString(name) {
				find(n[name], detail, items)
			}
		}
	}
}

func (n node) isProduct() bool {
	identified := n.text(idKeys...)+n.text(urlKeys...)+n.text("sku", "handle", "slug") != ""
	priced := n.first(slices.Concat(priceKeys, rangeKeys, variantKeys)...) != nil
	holdsList := asList(n.first("products", "results", "items", "hits")) != nil
	return !holdsList && (identified && priced || n.text(nameKeys...) != "" && (identified || priced))
}

// product returns a product followed by its variants.
func (n node) product(detail bool) []contract.Item {
	p := n.item()
	variants := asList(n.first(variantKeys...))
	offers := asList(n["offers"])
	ranged := n.first(rangeKeys...) != nil || strings.Contains(fmt.Sprint(n["@type"]), "Group")
	if len(offers) == 1 {
		offer := asNode(offers[0])
		ranged = ranged || offer.text("low_price") != offer.text("high_price")
		offer.read(&p)
		p.SKU, p.URL = cmp.Or(p.SKU, offer.text("sku")), cmp.Or(offer.text(urlKeys...), p.URL)
		offers = asList(offer["offers"])
	}
	if variants == nil {
		variants = offers
	}
	several := slices.ContainsFunc(p.Choices, func(c contract.Choice) bool { return len(c.Values) > 1 })
	p.Variant = len(variants) == 0 && !several && !ranged && (detail || p.SKU != "")
	items := []contract.Item{p}
	for _, raw := range variants[:min(len(variants), maxItems)] {
		vn := asNode(raw)
		v := vn.item()
		for _, offer := range asList(vn["offers"]) {
			asNode(offer).read(&v)
			v.URL, v.SKU = cmp.Or(v.URL, asNode(offer).text(urlKeys...)), cmp.Or(v.SKU, asNode(offer).text("sku"))
		}
		if v.ID+v.SKU+v.URL == "" && v.Options == nil && len(variants) > 1 {
			continue // nothing could name it
		}
		v.Variant, v.Name, v.Handle, v.Choices = true, cmp.Or(p.Name, v.Name), p.Handle, nil
		if v.Options != nil || v.ID+v.SKU == "" {
			v.URL = cmp.Or(v.URL, p.URL)
		}
		for name, value := range p.Facts {
			if v.Facts[name] == "" && (name != Price || !ranged) {
				v.Facts[name] = value
			}
		}
		items = append(items, v)
	}
	return items
}

func (n node) item() contract.Item {
	item := contract.Item{
		ID: n.text(idKeys...), SKU: n.text("sku"), URL: n.text(urlKeys...), Handle: n.text("handle", "slug"),
		Name: n.text(nameKeys...), Facts: map[string]string{},
	}
	n.read(&item)
	for _, name := range slices.Sorted(maps.Keys(n)) {
		value := n[name]
		switch {
		case slices.Contains(optionKeys, name), slices.Contains(bagKeys, name):
			pairs(value, func(name string, value any) {
				if values := texts(value); len(values) > 1 || isList(value) && len(values) > 0 {
					item.Choices = append(item.Choices, contract.Choice{Name: name, Values: values})
				} else if text := scalar(value); text != "" && text != "Default Title" {
					item.Facts[match.Attribute(name)] = text
				}
			})
			if slices.Contains(optionKeys, name) {
				pairs(value, func(_ string, value any) {
					if text := scalar(value); text != "" && text != "Default Title" {
						item.Options = append(item.Options, text)
					}
				})
			}
		case notFacts.MatchString(name), slices.Contains(readKeys, name):
		case isList(value) && (name == "tags" || aliases[name] != "" || name == Category):
			item.Facts[cmp.Or(aliases[name], name)] = strings.Join(texts(value), ", ")
		case isList(value):
			if values := texts(value); len(values) > 0 {
				item.Choices = append(item.Choices, contract.Choice{Name: strings.TrimSuffix(name, "s"), Values: values})
			}
		default:
			if text, name := scalar(value), cmp.Or(aliases[name], name); text != "" && len(text) <= 200 && item.Facts[name] == "" {
				item.Facts[name] = text
			}
		}
	}
	return item
}

func isList(v any) bool { _, ok := v.([]any); return ok }

func texts(v any) []string {
	var values []string
	list, _ := v.([]any)
	for _, element := range list {
		if text := scalar(element); text != "" {
			values = append(values, text)
		}
	}
	return values
}

// pairs visits a bag of named values: an object, or a list of name and value.
func pairs(bag any, visit func(name string, value any)) {
	if object, ok := bag.(map[string]any); ok && object["edges"] == nil && object["@type"] == nil {
		for _, name := range slices.Sorted(maps.Keys(object)) {
			visit(name, object[name])
		}
		return
	}
	for _, element := range asList(bag) {
		n := asNode(element)
		value := n.first("values", "value", "option", "label")
		if edges, ok := value.(map[string]any); ok && edges["edges"] != nil {
			// GraphQL lists even the one value that a variant has.
			if list := asList(edges); len(list) == 1 {
				value = list[0]
			} else {
				value = list
			}
		}
		if name := n.text("property_id", "name", "display_name", "key", "attribute"); name != "" {
			visit(name, value)
		}
	}
}

// read takes price, currency and stock from a product, a variant or an offer.
func (n node) read(item *contract.Item) {
	code := n.text(Currency, "price_currency", "currency_code")
	for _, name := range slices.Concat(priceKeys, rangeKeys, []string{"price_specification"}) {
		// Shopify and UCP give amounts in minor units, and do not say so.
		minor := strings.HasPrefix(item.ID, "gid://") && isMoneyObject(n[name]) || strings.Contains(name, "cents") || strings.Contains(name, "minor")
		if amount, own := money(n[name], code, minor); amount != "" && (name != "sale_price" || !match.Same(amount, "0")) {
			item.Facts[Price], code = amount, cmp.Or(own, code)
			break
		}
	}
	if code != "" {
		item.Facts[Currency] = strings.ToUpper(code)
	}
	stock := n.first(stockKeys...)
	if inner := asNode(stock); len(inner) > 0 {
		stock = inner.first(append(stockKeys, "status", "quantity")...)
	}
	if yes, ok := match.Bool(scalar(stock)); ok {
		item.Facts[InStock] = fmt.Sprint(yes)
	} else if count, ok := match.Number(scalar(stock)); ok {
		item.Facts[InStock] = fmt.Sprint(count.Amount.IsPositive())
	} else if gone, ok := match.Bool(n.text("sold_out", "out_of_stock")); ok {
		item.Facts[InStock] = fmt.Sprint(!gone)
	}
}

func isMoneyObject(v any) bool {
	n := asNode(v)
	return n[Currency] != nil || n["min"] != nil && isMoneyObject(n["min"])
}

func money(v any, code string, minor bool) (amount, ownCode string) {
	if list := asList(v); len(list) > 0 {
		n := asNode(list[0])
		code = cmp.Or(n.text(Currency, "currency_code", "price_currency"), code)
		if shown := n.text("display", "formatted"); shown != "" && !minor {
			amount, _ = money(shown, code, false)
		}
		for _, name := range []string{"sale_price", "price", "amount", "value", "min", "min_variant_price", "cents", "cent_amount", "minor_units", "amount_minor"} {
			if amount == "" {
				amount, ownCode = money(n[name], code, minor || strings.Contains(name, "cent") || strings.Contains(name, "minor") || n["currency_minor_unit"] != nil)
			}
		}
		return amount, cmp.Or(ownCode, code)
	}
	q, ok := match.Number(scalar(v))
	if !ok {
		return "", ""
	}
	if minor {
		scale := 2
		if unit, err := currency.ParseISO(code); err == nil {
			scale, _ = currency.Standard.Rounding(unit)
		}
		q.Amount = q.Amount.Shift(int32(-scale))
	}
	if _, err := currency.ParseISO(q.Unit); err == nil {
		ownCode = q.Unit
	}
	return q.Amount.String(), ownCode
}
