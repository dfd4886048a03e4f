package learn

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/shopspring/decimal"

	"sameshelf/collect/extract"
	"sameshelf/data/catalog"
	"sameshelf/data/contract"
	"sameshelf/data/match"
	"sameshelf/data/profile"
)

// A leaf is a value in a record, with its path there.
type leaf struct{ path, text string }

// leaves lists the plain values of an object, and with inLists those in its lists too.
func leaves(object map[string]any, inLists bool) []leaf {
	var found []leaf
	var visit func(path string, v any)
	visit = func(path string, v any) {
		switch v := v.(type) {
		case map[string]any:
			for _, key := range slices.Sorted(maps.Keys(v)) {
				visit(strings.TrimPrefix(path+"."+key, "."), v[key])
			}
		case []any:
			for _, element := range v {
				if inLists {
					visit(path, element)
				}
			}
		default:
			if text := extract.Text(v); text != "" {
				found = append(found, leaf{path, text})
			}
		}
	}
	visit("", object)
	return found
}

// A record is the object in an answer that is about one product or variant.
type record struct {
	path     string
	object   map[string]any
	variants []catalog.Variant
}

// objects lists the objects in a JSON value, outer ones first, and says which are entries of a list.
func objects(v any, path string, inList bool, visit func(path string, object map[string]any, inList bool)) {
	switch v := v.(type) {
	case []any:
		for _, element := range v {
			objects(element, path, true, visit)
		}
	case map[string]any:
		visit(cmp.Or(path, "."), v, inList)
		for _, key := range slices.Sorted(maps.Keys(v)) {
			objects(v[key], strings.TrimPrefix(path+"."+key, "."), false, visit)
		}
	}
}

// recordOf finds a product in an answer by its name: the entry of a list that
// has it, or else the object that does. An echo of the term is no record.
func (l *learner) recordOf(body any, v catalog.Variant) *record {
	var entry, holder *record
	objects(body, "", false, func(path string, object map[string]any, inList bool) {
		own := leaves(object, false)
		i := slices.IndexFunc(own, func(f leaf) bool { return l.has(v, catalog.Name, f.text) })
		if i < 0 {
			return
		}
		r := &record{path, object, l.Catalog.Siblings(v)}
		priced := slices.ContainsFunc(leaves(object, true), func(f leaf) bool { return l.priceScale(f.text, r.variants) != "" })
		if inList && entry == nil {
			entry = r
		} else if priced && strings.Count(own[i].path, ".") <= 1 {
			holder = r // the innermost that has a price
		}
	})
	// A product's own list of variants may repeat its name.
	if holder != nil && entry != nil && len(leaves(holder.object, false)) < 4 {
		return entry
	} else if holder != nil && entry != nil && !slices.ContainsFunc(leaves(holder.object, false), func(f leaf) bool { return l.identifies(f.text, v) }) {
		return entry
	}
	return cmp.Or(holder, entry)
}

// identifies reports whether a text is one of a product's IDs or its link.
func (l *learner) identifies(text string, v catalog.Variant) bool {
	return !l.has(v, catalog.Name, text) && l.Catalog.SameProduct(v, l.Catalog.Resolve(text))
}

// The units that a price may be given in.
const (
	wholeUnits = "whole"
	minorUnits = "minor"
	hundredths = "hundredths" // of a currency that has no such unit in the browser's table
)

// priceScale says in which units a text is the price of one of some variants, or "".
func (l *learner) priceScale(text string, variants []catalog.Variant) string {
	numbers := match.Notation{Locale: l.Language.Locale}.Numbers(text)
	if len(numbers) == 0 || len(text) > 40 {
		return ""
	}
	equals := func(amount decimal.Decimal) bool {
		return slices.ContainsFunc(variants, func(v catalog.Variant) bool { return l.price(v).Equal(amount) })
	}
	switch {
	case equals(numbers[0].Value):
		return wholeUnits
	case equals(numbers[0].Value.Shift(-int32(l.Store.MinorDigits(l.Store.Study.Store.Currency)))):
		return minorUnits
	case equals(numbers[0].Value.Shift(-2)):
		return hundredths
	}
	return ""
}

// variantRecords finds, in a product's record, the list whose entries are its variants.
func (l *learner) variantRecords(product *record) []record {
	byPath := map[string][]record{}
	counts := map[string]int{}
	objects(product.object, "", false, func(path string, object map[string]any, inList bool) {
		own := leaves(object, true)
		left := slices.DeleteFunc(slices.Clone(product.variants), func(v catalog.Variant) bool {
			shows := func(column string) bool {
				return slices.ContainsFunc(own, func(f leaf) bool { return l.has(v, column, f.text) })
			}
			byOptions := len(l.varying(v)) > 0 && !slices.ContainsFunc(l.varying(v), func(attribute string) bool { return !shows(attribute) })
			return !byOptions && !shows(catalog.VariantID) && (!shows(catalog.SKU) || len(product.variants) > 1 && !l.Catalog.Varies(product.variants, catalog.SKU))
		})
		// A variant's own list of options singles it out too.
		isInAVariant := slices.ContainsFunc(slices.Collect(maps.Keys(byPath)), func(outer string) bool { return strings.HasPrefix(path, outer+".") })
		if inList && len(left) == 1 && len(own) > 1 && !isInAVariant {
			byPath[path] = append(byPath[path], record{path, object, left})
			counts[path]++
		}
	})
	path, _ := mostCommon(counts)
	return byPath[path]
}

// learnLayout finds where a tool's answers have each field, wherever the reader
// would not find it by convention. It returns the answers as they then read.
func (t *toolLearner) learnLayout(called string, answers []answered, whole bool) []answered {
	if len(answers) == 0 {
		return nil
	}
	name := answers[0].answer.Tool
	if name != called { // another tool showed what it brought up
		t.edit(called, func(p *profile.Tool) { p.Then = name })
		if _, ok := t.learned.Tools[name]; !ok {
			t.learned.Tools[name], t.roles.Read = profile.Tool{}, append(t.roles.Read, name)
		}
	}
	reread := func() {
		for i := range answers {
			answers[i] = t.reread(answers[i], whole)
		}
	}
	var products, variants []record
	for _, a := range answers {
		if r := t.recordOf(a.answer.Body, a.product); r != nil {
			products, variants = append(products, *r), append(variants, t.variantRecords(r)...)
		}
	}
	reread()
	if named := slices.DeleteFunc(slices.Clone(answers), func(a answered) bool { return !t.has(a.product, catalog.Name, t.itemOf(a).Name) }); 2*len(named) < len(products) {
		t.edit(name, func(p *profile.Tool) {
			p.Products, p.Fields = commonPath(products), with(p.Fields, catalog.Name, t.pathOf(products, catalog.Name))
		})
		reread()
	}
	if seen := t.variantsIn(answers); len(variants) > 0 && 2*len(seen) < len(variants) {
		t.edit(name, func(p *profile.Tool) { p.Variants = commonPath(variants) })
	}
	t.learnFields(name, answers, products, variants, whole)
	reread()
	seen := t.variantsIn(answers)
	for _, s := range seen {
		t.saw(s.item, s.variant)
	}
	for _, a := range answers {
		t.saw(t.itemOf(a), a.product)
	}
	t.edit(name, func(p *profile.Tool) {
		p.IdentifyBy, p.PriceIsLowest = t.identity(seen), p.PriceIsLowest || t.lendsLowest(seen) && len(variants) == 0
	})
	reread()
	return answers
}

func commonPath(records []record) string {
	counts := map[string]int{}
	for _, r := range records {
		counts[r.path]++
	}
	path, _ := mostCommon(counts)
	return path
}

// variantsIn returns the items of some answers that are each one variant of the product that was asked for.
func (t *toolLearner) variantsIn(answers []answered) []shown {
	var seen []shown
	for _, a := range answers {
		for _, item := range a.answer.Items {
			if found := t.Catalog.Seen(item); item.Variant && len(found) == 1 && t.Catalog.SameProduct(a.product, found) {
				seen = append(seen, shown{item, found[0]})
			}
		}
	}
	return seen
}

// lendsLowest reports whether a product whose variants differ in price was read as if its lowest were every variant's.
func (t *toolLearner) lendsLowest(seen []shown) bool {
	return slices.ContainsFunc(seen, func(s shown) bool {
		price, err := decimal.NewFromString(s.item.Facts[catalog.Price])
		return err == nil && s.item.Base != "" && price.LessThan(t.price(s.variant)) && t.priceScale(price.String(), t.Catalog.Siblings(s.variant)) == wholeUnits
	})
}

// isValue reports whether a text is some variants' value of a field.
func (l *learner) isValue(text, field string, variants []catalog.Variant) bool {
	switch field {
	case catalog.Price:
		return l.priceScale(text, variants) != ""
	case catalog.URL:
		return strings.Contains(text, "/") && l.identifies(text, variants[0])
	case "id":
		return slices.ContainsFunc(variants, func(v catalog.Variant) bool {
			return l.has(v, catalog.VariantID, text) || l.has(v, catalog.ProductID, text)
		})
	case catalog.InStock:
		inStock, ok := match.Stock(text)
		return ok && slices.ContainsFunc(variants, func(v catalog.Variant) bool { return l.Catalog.Get(v, field) == strconv.FormatBool(inStock) })
	}
	return slices.ContainsFunc(variants, func(v catalog.Variant) bool { return l.has(v, field, text) })
}

// pathOf returns the path at which most records have their value of a field, or "".
func (l *learner) pathOf(records []record, field string) string {
	counts, able := map[string]int{}, 0
	for _, r := range records {
		if field == "id" || field == catalog.URL || l.Catalog.Get(r.variants[0], field) != "" {
			able++
		}
		texts := map[string][]string{}
		for _, f := range leaves(r.object, true) {
			texts[f.path] = append(texts[f.path], f.text)
		}
		for path, all := range texts {
			isOwn := len(all) == 1 || !slices.Contains([]string{catalog.Name, catalog.Price, catalog.SKU, catalog.URL, "id"}, field)
			right := len(slices.DeleteFunc(slices.Clone(all), func(text string) bool { return !l.isValue(text, field, r.variants) }))
			// A store may file a product under wider headings than its export does.
			if isOwn && (right == len(all) || field == catalog.Category && right > 0) {
				counts[path] += 10 - min(strings.Count(path, "."), 4)
				if field == catalog.Price && !l.isValue(all[0], field, l.cheapest(r.variants)) {
					counts[path]-- // a product's price is taken for its lowest
				}
			}
		}
	}
	if path, n := mostCommon(counts); n > 4*able {
		return path
	}
	return ""
}

func (l *learner) cheapest(variants []catalog.Variant) []catalog.Variant {
	return []catalog.Variant{slices.MinFunc(variants, func(a, b catalog.Variant) int { return l.price(a).Cmp(l.price(b)) })}
}

// stockPath returns the path that tells sold-out variants from the rest, with
// the words for sold out if they are the store's own.
func (l *learner) stockPath(records []record) (string, []string) {
	gone, there := map[string][]string{}, map[string][]string{}
	for _, r := range records {
		into := map[string]map[string][]string{"false": gone, "true": there}[l.Catalog.Get(r.variants[0], catalog.InStock)]
		for _, f := range leaves(r.object, false) {
			if into != nil && !l.Catalog.Varies(r.variants, catalog.InStock) {
				into[f.path] = append(into[f.path], f.text)
			}
		}
	}
	distinct := func(texts []string) []string { return slices.Compact(slices.Sorted(slices.Values(texts))) }
	for _, path := range slices.Sorted(maps.Keys(gone)) {
		words := distinct(gone[path])
		if len(words) > 1 || len(there[path]) < 3 || slices.Contains(there[path], words[0]) {
			continue
		}
		if inStock, ok := match.Stock(words[0]); ok && !inStock {
			return path, nil
		} else if len(distinct(there[path])) <= 2 && !l.Catalog.Vocabulary().KnowsAny(words[0]) { // not just the color that happens to be sold out
			return path, words
		}
	}
	return "", nil
}

// learnFields places each field that convention reads wrongly or not at all
// for most products. One that it reads rightly for most stays as it is, so that
// a wrong value there is found and not explained away.
func (t *toolLearner) learnFields(name string, answers []answered, products, variants []record, whole bool) {
	for _, field := range slices.Concat([]string{catalog.SKU, catalog.URL, "id"}, t.facts(), []string{catalog.Price, catalog.InStock}) {
		for _, level := range []struct {
			records    []record
			ofVariants bool
		}{{variants, true}, {products, false}} {
			path, words := t.pathOf(level.records, field), []string(nil)
			if field == catalog.InStock {
				path, words = t.stockPath(level.records)
			}
			inVariants := !level.ofVariants && len(variants) > 0 && strings.HasPrefix(path, commonPath(variants)+".")
			if path == "" || inVariants || t.readsField(answers, field, level.ofVariants, whole) {
				continue
			}
			t.edit(name, func(p *profile.Tool) {
				if level.ofVariants {
					p.VariantFields = with(p.VariantFields, field, path)
				} else {
					p.Fields = with(p.Fields, field, path)
				}
				p.SoldOut = append(p.SoldOut, words...)
				if field == catalog.Price {
					first := level.records[0]
					scale := t.priceScale(extract.Text(cmp.Or(extract.At(first.object, path)...)), first.variants)
					p.MinorUnits = scale == minorUnits
					if scale == hundredths {
						p.MinorDigits = 2
					}
				}
			})
		}
	}
}

// readsField reports whether the answers, read as they now are, give a field rightly for most of their products or variants.
func (t *toolLearner) readsField(answers []answered, field string, ofVariants, whole bool) bool {
	var right, all, unlikeRight, unlike int // the last two count variants that differ from their product's first
	for _, a := range answers {
		a = t.reread(a, whole)
		items := []shown{{t.itemOf(a), a.product}}
		if ofVariants {
			items = t.variantsIn([]answered{a})
			if len(items) == 0 {
				all++
			}
		}
		for _, s := range items {
			variants := []catalog.Variant{s.variant}
			if !ofVariants {
				variants = t.Catalog.Siblings(s.variant)
			}
			text := cmp.Or(map[string]string{"id": s.item.ID + s.item.SKU, catalog.SKU: s.item.SKU, catalog.URL: s.item.URL}[field], s.item.Facts[field])
			isChoice := slices.ContainsFunc(s.item.Choices, func(c contract.Choice) bool { return t.isValue(c.Values[0], field, variants) })
			isIdentifier := field == "id" || field == catalog.SKU || field == catalog.URL
			if !isIdentifier && t.Catalog.Get(s.variant, field) == "" {
				continue
			}
			reads := 0
			if isIdentifier && text != "" || isChoice || t.isValue(text, field, variants) && (field != catalog.Price || t.priceScale(text, variants) == wholeUnits) {
				reads = 1
			}
			right, all = right+reads, all+1
			if t.Catalog.Get(s.variant, field) != t.Catalog.Get(a.product, field) {
				unlikeRight, unlike = unlikeRight+reads, unlike+1
			}
		}
	}
	// A value that every variant takes from its product is right for most of them too.
	return 2*right > all && (unlike == 0 || unlikeRight > 0)
}
