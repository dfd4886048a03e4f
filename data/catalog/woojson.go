package catalog

import (
	"cmp"
	"encoding/json"
	"fmt"
	"html"
	"slices"
	"strconv"
	"strings"

	"github.com/shopspring/decimal"

	"sameshelf/data/match"
)

// A wooProduct is a product or a variation in WooCommerce's Store API.
type wooProduct struct {
	ID, SKU               identifier
	Name, Type, Permalink string
	Prices                struct {
		Price    scalar
		Currency string `json:"currency_code"`
		Digits   int32  `json:"currency_minor_unit"`
	}
	InStock            *bool `json:"is_in_stock"`
	Purchasable        *bool `json:"is_purchasable"`
	Categories, Brands []wooTerm
	Attributes         []struct {
		Name  string
		Terms []wooTerm
	}
	Variations []wooVariation
}

type wooTerm struct{ Name, Slug string }

// A wooVariation is a variation as its product lists it. A value is a term's slug, or empty for any.
type wooVariation struct {
	ID         identifier
	Attributes []struct{ Name, Value string }
}

func termNames(terms []wooTerm) []string {
	names := make([]string, len(terms))
	for i, term := range terms {
		names[i] = html.UnescapeString(term.Name)
	}
	return names
}

// isWooJSON reports whether a text is a list of the Store API's products.
func isWooJSON(text []byte) bool {
	var first [1]struct{ Prices, Permalink json.RawMessage }
	return json.Unmarshal(text, &first) == nil && first[0].Prices != nil && first[0].Permalink != nil
}

// readWooJSON reads a list of products, with their variations among them.
func readWooJSON(name string, text []byte, b *builder) error {
	var products []wooProduct
	if err := json.Unmarshal(text, &products); err != nil {
		return fmt.Errorf("%s is not a list of WooCommerce products: %w", name, err)
	}
	byID := map[identifier]*wooProduct{}
	for i, p := range products {
		byID[p.ID] = &products[i]
	}
	for _, p := range products {
		switch {
		case p.Type == "variation":
		case p.Type == "grouped" || p.Type == "external":
			b.file.Products++
			b.skip(0, string(cmp.Or(p.SKU, p.ID)), notAVariant)
		case len(p.Variations) == 0 && p.Type != "variable":
			b.sellWoo(b.add(0, b.describeWoo(&p)), &p)
		default:
			product := b.describeWoo(&p)
			b.set(product, ProductSKU, string(p.SKU))
			for _, listed := range p.Variations {
				if byID[listed.ID] == nil {
					return fmt.Errorf("%s lacks the variation %s, and so its price; give the store's address instead", name, listed.ID)
				}
				b.addWooVariation(product, &p, listed, byID[listed.ID])
			}
		}
	}
	return nil
}

func (b *builder) describeWoo(p *wooProduct) *entry {
	e := &entry{}
	b.set(e, ProductID, string(p.ID), Name, html.UnescapeString(p.Name), URL, p.Permalink, "brand", strings.Join(termNames(p.Brands), ", "))
	b.values(e, Category, termNames(p.Categories))
	for _, a := range p.Attributes {
		name, values := b.attributeName(html.UnescapeString(a.Name)), termNames(a.Terms)
		if len(values) == 1 {
			b.set(e, name, values[0])
		} else {
			b.also(e, name, values...)
		}
	}
	return e
}

func (b *builder) addWooVariation(product *entry, p *wooProduct, listed wooVariation, own *wooProduct) {
	e := b.add(0, product)
	b.sellWoo(e, own)
	if own.SKU == p.SKU { // one with none of its own is given its product's
		b.replace(e, SKU, "")
	}
	for _, option := range listed.Attributes {
		label := option.Value
		for _, a := range p.Attributes {
			if i := slices.IndexFunc(a.Terms, func(t wooTerm) bool { return t.Slug == option.Value }); i >= 0 && match.Same(a.Name, option.Name) {
				label = a.Terms[i].Name
			}
		}
		b.option(e, html.UnescapeString(option.Name), html.UnescapeString(label))
	}
}

// sellWoo reads what belongs to the one thing on sale.
func (b *builder) sellWoo(e *entry, p *wooProduct) {
	b.set(e, VariantID, string(p.ID), SKU, string(p.SKU), URL, p.Permalink, Currency, p.Prices.Currency)
	e.isGross = true
	price, err := decimal.NewFromString(string(p.Prices.Price))
	if isUnpriced := price.IsZero() && !*cmp.Or(p.Purchasable, new(true)); err == nil && !isUnpriced {
		b.set(e, Price, price.Shift(-max(0, min(p.Prices.Digits, 8))).String())
	}
	if p.InStock != nil {
		b.set(e, InStock, strconv.FormatBool(*p.InStock))
	}
}
