package extract

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"sameshelf/data/contract"
	"sameshelf/data/match"
	"sameshelf/data/profile"
)

// The conventional names of a product's fields.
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
	listKeys    = []string{"products", "results", "items", "hits"}
	// readKeys are the fields that are read by name, and so are not facts of their own.
	readKeys = slices.Concat(idKeys, urlKeys, nameKeys, variantKeys, priceKeys, rangeKeys, stockKeys)
	// notFacts are fields that say nothing a need could require.
	notFacts  = regexp.MustCompile(`^@|^\d+$|description|image|thumbnail|html|^(sku|handle|slug|offers|position|success|message|locale|content|excerpt|summary|available_options.*|variant_count|(list|compare_at)_price)$`)
	elsewhere = regexp.MustCompile(`^(collections|articles|pages|policies|breadcrumbs?|categories|facets|filters|suggestions|related.*|recommend.*|is_related_to|is_similar_to|cart|reviews?|brand|seller)$`)
)

// A recordReader reads products out of JSON: a tool's, a page's schema.org
// data, or what was made of prose.
type recordReader struct {
	*Reader

	notation match.Notation
	layout   profile.Tool // where the profile says that fields are
	source   string
	// whole says that nothing more can be asked about these products, so that
	// one which lists no variants is itself a thing to buy.
	whole bool
}

// products returns the products in a JSON value.
func (rr recordReader) products(v any) []contract.Item {
	var items []contract.Item
	add := func(product []contract.Item) {
		if first := product[0]; len(items) < maxItems && first.Name+first.ID+first.URL+first.SKU+first.Handle != "" {
			items = append(items, product...)
		}
	}
	if rr.layout.Products == "" {
		rr.eachProduct(v, add)
		return items
	}
	for _, raw := range At(v, rr.layout.Products) {
		add(rr.product(rr.relabel(raw, rr.layout.Fields)))
	}
	return items
}

// eachProduct visits whatever looks like a product by convention.
func (rr recordReader) eachProduct(v any, visit func([]contract.Item)) {
	if list, ok := v.([]any); ok {
		for _, element := range list {
			rr.eachProduct(element, visit)
		}
		return
	}
	r := asRecord(v)
	kind := fmt.Sprint(r["@type"])
	switch {
	case len(r) == 0 || strings.Contains(kind, "BreadcrumbList"):
	case strings.Contains(kind, "Product") || kind == "ListItem" && r["item"] == nil || r["@type"] == nil && r.isProduct():
		visit(rr.product(rr.relabel(v, rr.layout.Fields)))
	default:
		for _, name := range slices.Sorted(maps.Keys(r)) {
			if !elsewhere.MatchString(name) {
				rr.eachProduct(r[name], visit)
			}
		}
	}
}

func (r record) isProduct() bool {
	identified := r.text(idKeys...)+r.text(urlKeys...)+r.text("sku", "handle", "slug") != ""
	priced := r.first(slices.Concat(priceKeys, rangeKeys, variantKeys)...) != nil
	holdsList := asList(r.first(listKeys...)) != nil
	return !holdsList && (identified && priced || r.text(nameKeys...) != "" && (identified || priced))
}

// placesKey holds, in a record, the path of each field that the profile placed.
const placesKey = "@places"

// relabel returns a record with the fields that the profile places under their conventional names.
func (rr recordReader) relabel(raw any, fields map[string]string) record {
	r := asRecord(raw)
	if variants := At(raw, rr.layout.Variants); rr.layout.Variants != "" && variants != nil {
		r[variantKeys[0]] = variants
		if top := match.Attribute(rr.layout.Variants); top != variantKeys[0] {
			delete(r, top)
		}
	}
	placed := record{}
	for field, path := range fields {
		values := At(raw, path)
		if top := match.Attribute(path); !slices.Contains(readKeys, top) && top != "sku" {
			delete(r, top) // or it would be a fact under the store's own name too
		}
		placed[field] = values
		if len(values) < 2 {
			placed[field] = cmp.Or(values...)
		}
	}
	for field, value := range placed {
		for _, rival := range map[string][]string{Price: priceKeys, InStock: stockKeys}[field] {
			delete(r, rival)
		}
		r[field] = value
	}
	r[placesKey] = fields
	return r
}

func (rr recordReader) place(r record, field, key string) string {
	if fields, _ := r[placesKey].(map[string]string); fields[field] != "" {
		key = fields[field]
	}
	return rr.source + " " + key
}

// product returns a product followed by its variants.
func (rr recordReader) product(r record) []contract.Item {
	p := rr.item(r)
	variants, offers := asList(r.first(variantKeys...)), asList(r["offers"])
	ranged := r.isRanged() || rr.layout.PriceIsLowest || len(rr.notation.Amounts(scalar(r.first(priceKeys...)))) > 1
	if len(offers) == 1 {
		offer := asRecord(offers[0])
		ranged = ranged || offer.text("low_price") != offer.text("high_price")
		rr.offer(offer, &p)
		p.SKU, p.URL = cmp.Or(p.SKU, offer.text("sku")), cmp.Or(offer.text(urlKeys...), p.URL)
		offers = asList(offer["offers"])
	}
	if len(variants) > 0 && namesOptions(variants[0]) {
		rr.bag(variants, &p)
		variants = nil
	} else if len(variants) == 0 {
		variants = offers
	}
	several := slices.ContainsFunc(p.Choices, func(c contract.Choice) bool { return len(c.Values) > 1 })
	p.Variant = len(variants) == 0 && !several && !ranged && (rr.whole || p.SKU != "")
	if len(variants) == 0 && several && !ranged && rr.whole && rr.source != contract.FromSchema {
		return append([]contract.Item{p}, rr.combine(p)...)
	}
	return append([]contract.Item{p}, rr.variants(p, variants[:min(len(variants), maxItems)], ranged)...)
}

func (r record) isRanged() bool {
	return r.first(rangeKeys...) != nil || asRecord(r.first(priceKeys...)).first(rangeKeys...) != nil || strings.Contains(fmt.Sprint(r["@type"]), "Group")
}

// namesOptions reports whether an entry under "variants" is really an option with its values.
func namesOptions(v any) bool {
	r := asRecord(v)
	values, _ := r.first("options", "values").([]any)
	if len(values) == 0 || r.text("name") == "" || r.first(slices.Concat(priceKeys, []string{"sku"})...) != nil {
		return false
	}
	_, isText := values[0].(string)
	return isText
}

// variants reads a product's variants. Each has the product's facts where it
// gives none, but a price or a stock state is never lent by one that varies.
func (rr recordReader) variants(p contract.Item, raw []any, ranged bool) []contract.Item {
	var variants []contract.Item
	for _, entry := range raw {
		r := rr.relabel(entry, rr.layout.VariantFields)
		v := rr.item(r)
		for _, offer := range asList(r["offers"]) {
			rr.offer(asRecord(offer), &v)
			v.URL, v.SKU = cmp.Or(v.URL, asRecord(offer).text(urlKeys...)), cmp.Or(v.SKU, asRecord(offer).text("sku"))
		}
		if v.Options == nil {
			v.Options = optionsOf(v, p.Choices, rr.layout.VariantFields)
		}
		if v.ID+v.SKU+v.URL == "" && v.Options == nil && len(raw) > 1 {
			continue // nothing could name it
		}
		if v.SKU == p.SKU && v.Options != nil && len(raw) > 1 {
			v.Base = v.SKU
		}
		v.Variant, v.Name, v.Handle, v.Choices = true, cmp.Or(p.Name, v.Name), p.Handle, nil
		if v.Options != nil || v.ID+v.SKU == "" {
			v.URL = cmp.Or(v.URL, p.URL)
		}
		variants = append(variants, v)
	}
	ranged = ranged || len(variants) > 1 && slices.ContainsFunc(variants, func(v contract.Item) bool { return v.Facts[Price] != "" })
	for i := range variants {
		for name, value := range p.Facts {
			varies := name == Price && ranged || name == InStock && value == "true" && len(raw) > 1
			if variants[i].Facts[name] == "" && !varies {
				variants[i].Set(name, value, p.Place(name))
			}
		}
	}
	return variants
}

// optionsOf returns a variant's values of its product's options, and of the attributes that the profile places on it.
func optionsOf(v contract.Item, choices []contract.Choice, placed map[string]string) []string {
	var options []string
	for _, name := range slices.Sorted(maps.Keys(v.Facts)) {
		isOption := slices.ContainsFunc(choices, func(c contract.Choice) bool { return match.Attribute(c.Name) == name })
		if isOption || placed[name] != "" && name != Price && name != InStock && name != Currency {
			options = append(options, v.Facts[name])
		}
	}
	return options
}

// maxCombined bounds the variants that are made from a product's options.
const maxCombined = 100

// combine returns a variant for each set of options of a product that has one price for them all.
func (rr recordReader) combine(p contract.Item) []contract.Item {
	whole := p
	whole.Variant, whole.Base, whole.Choices, whole.Options = true, cmp.Or(p.SKU, p.URL, p.Handle, p.ID, p.Name), nil, nil
	variants := []contract.Item{whole}
	for _, choice := range p.Choices {
		var longer []contract.Item
		for _, v := range variants {
			for _, value := range choice.Values {
				v := v
				v.Facts, v.Options = maps.Clone(v.Facts), append(slices.Clone(v.Options), value)
				v.Facts[rr.attribute(choice.Name)] = value
				longer = append(longer, v)
			}
		}
		variants = longer[:min(len(longer), maxCombined)]
	}
	return variants
}

func (rr recordReader) item(r record) contract.Item {
	item := contract.Item{
		ID: r.text(idKeys...), SKU: r.text("sku"), URL: r.text(urlKeys...), Handle: r.text("handle", "slug"),
		Name: r.text(nameKeys...), Facts: map[string]string{}, Source: rr.source,
	}
	rr.offer(r, &item)
	for _, key := range slices.Sorted(maps.Keys(r)) {
		value, name := r[key], rr.attribute(key)
		switch {
		case slices.Contains(optionKeys, key):
			item.Options = rr.bag(value, &item)
		case slices.Contains(bagKeys, key):
			rr.bag(value, &item)
		case notFacts.MatchString(key), slices.Contains(readKeys, key), name == Currency:
		case key == "type" && r.first(Category, "categories", "product_type") != nil: // then it is the kind of record
		case isList(value) && (name == "tags" || name == Category):
			item.Set(name, strings.Join(scalars(value), ", "), "")
		case isList(value):
			if values := scalars(value); len(values) > 0 {
				item.Choices = append(item.Choices, contract.Choice{Name: rr.attribute(strings.TrimSuffix(key, "s")), Values: values})
			}
		default:
			if text := scalar(value); len(text) <= 200 && (item.Facts[name] == "" || key == name && text != "") {
				item.Set(name, text, "")
			}
		}
	}
	for _, choice := range item.Choices {
		if len(choice.Values) == 1 {
			item.Set(rr.attribute(choice.Name), choice.Values[0], "")
		}
	}
	return item
}

// bag reads named values into an item's facts and choices, and returns those that are single.
func (rr recordReader) bag(bag any, item *contract.Item) (single []string) {
	pairs(bag, func(name string, value any) {
		if values := scalars(value); len(values) > 0 {
			item.Choices = append(item.Choices, contract.Choice{Name: name, Values: values})
		} else if text := scalar(value); text != "" && text != "Default Title" {
			item.Set(rr.attribute(name), text, "")
			single = append(single, text)
		}
	})
	return single
}
