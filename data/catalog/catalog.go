// Package catalog holds a store's sellable variants: the answer key that
// sessions are scored against.
//
// [Load] reads exports as merchants have them. A reader per format turns rows
// into entries under the native column names; one builder then decides what is
// sellable, reads prices and stock, and joins files. To add a format, write
// its reader and list it in formats.
package catalog

import (
	"slices"
	"strings"
	"sync"

	"sameshelf/data/match"
)

// The native columns. Any other column is an attribute, and attribute@zh holds
// its Chinese. attribute+ lists, a line for each, other values that the variant
// has as well: its parent categories, or each size of one that is sold in any.
const (
	VariantID = "variant_id"
	ProductID = "product_id"
	SKU       = "sku"
	// ProductSKU is the SKU of a variant's product, which a store shows for a variant with none of its own.
	ProductSKU = "product_sku"
	URL        = "url"
	Handle     = "handle"
	Name       = "name"
	Price      = "price"
	Currency   = "currency"
	InStock    = "in_stock" // "true", "false", or "" when unknown
	Category   = "category"
)

var (
	native      = []string{VariantID, ProductID, SKU, URL, Name, Price, Currency, InStock}
	identifiers = []string{VariantID, ProductID, SKU, ProductSKU, URL, Handle}
)

// alsoSuffix ends the name of a column of further values.
const alsoSuffix = "+"

// A Catalog is a row of text per sellable variant. It does not change once
// built, and is safe for concurrent use.
type Catalog struct {
	Columns []string   `json:"columns"`
	Rows    [][]string `json:"rows"` // a row may stop short of the last columns

	once       sync.Once
	position   map[string]int
	spellings  map[string][]int // an attribute's column, then its translations
	also       map[string][]int // the same for its further values
	products   map[string][]Variant
	vocabulary func() match.Vocabulary
	references func() *references
	groupings  sync.Map // attribute → *grouping
}

// A Variant is a row of one Catalog.
type Variant int

func (c *Catalog) index() {
	c.once.Do(func() {
		c.position, c.spellings, c.products = map[string]int{}, map[string][]int{}, map[string][]Variant{}
		for i, column := range c.Columns {
			c.position[column] = i
			if attribute, _, translated := strings.Cut(column, "@"); translated {
				c.spellings[attribute] = append(c.spellings[attribute], i)
			} else {
				c.spellings[attribute] = slices.Insert(c.spellings[attribute], 0, i)
			}
		}
		c.also = map[string][]int{}
		for name, columns := range c.spellings {
			if attribute, isFurther := strings.CutSuffix(name, alsoSuffix); isFurther {
				c.also[attribute] = columns
			}
		}
		for v := range c.Rows {
			product := c.cell(Variant(v), c.position[ProductID])
			c.products[product] = append(c.products[product], Variant(v))
		}
		c.vocabulary, c.references = sync.OnceValue(c.buildVocabulary), sync.OnceValue(c.buildReferences)
	})
}

func (c *Catalog) cell(v Variant, column int) string {
	if column >= len(c.Rows[v]) {
		return ""
	}
	return c.Rows[v][column]
}

// All lists the variants.
func (c *Catalog) All() []Variant {
	all := make([]Variant, len(c.Rows))
	for i := range all {
		all[i] = Variant(i)
	}
	return all
}

// Get returns one cell, or "" if the catalog has no such column.
func (c *Catalog) Get(v Variant, column string) string {
	c.index()
	if i, ok := c.position[column]; ok {
		return c.cell(v, i)
	}
	return ""
}

// ID returns a variant's ID.
func (c *Catalog) ID(v Variant) string { return c.Rows[v][0] }

// IDs returns the variants' IDs.
func (c *Catalog) IDs(variants []Variant) []string {
	ids := make([]string, len(variants))
	for i, v := range variants {
		ids[i] = c.ID(v)
	}
	return ids
}

// Siblings lists the variants of v's product, v included.
func (c *Catalog) Siblings(v Variant) []Variant {
	product := c.Get(v, ProductID)
	return c.products[product]
}

// Products returns the first variant of each product.
func (c *Catalog) Products() []Variant {
	return slices.DeleteFunc(c.All(), func(v Variant) bool { return c.Siblings(v)[0] != v })
}

// Has reports whether the catalog has the attribute in any language.
func (c *Catalog) Has(attribute string) bool {
	c.index()
	return c.spellings[attribute] != nil || c.also[attribute] != nil
}

// Attributes lists what a shopper can require or an agent can state.
func (c *Catalog) Attributes() []string {
	var names []string
	for _, column := range c.Columns {
		name, _, _ := strings.Cut(column, "@")
		name = strings.TrimSuffix(name, alsoSuffix)
		if !slices.Contains(identifiers, name) && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// Values returns each value that a variant has for an attribute, in each language. Its own comes first.
func (c *Catalog) Values(v Variant, attribute string) []string {
	values := c.own(v, attribute)
	for _, spellings := range c.further(v, attribute) {
		values = append(values, spellings...)
	}
	return values
}

// Meanings returns the same as [Catalog.Values], with each value's translations together.
func (c *Catalog) Meanings(v Variant, attribute string) [][]string {
	if own := c.own(v, attribute); own != nil {
		return append([][]string{own}, c.further(v, attribute)...)
	}
	return c.further(v, attribute)
}

func (c *Catalog) further(v Variant, attribute string) [][]string {
	var meanings [][]string
	for _, column := range c.also[attribute] {
		if c.cell(v, column) == "" {
			continue
		}
		for i, value := range strings.Split(c.cell(v, column), "\n") {
			if i == len(meanings) {
				meanings = append(meanings, nil)
			}
			if value != "" {
				meanings[i] = append(meanings[i], value)
			}
		}
	}
	return meanings
}

func (c *Catalog) own(v Variant, attribute string) []string {
	c.index()
	var values []string
	for _, column := range c.spellings[attribute] {
		if value := c.cell(v, column); value != "" {
			values = append(values, value)
		}
	}
	return values
}

// In returns an attribute as it was translated for a locale, or "".
func (c *Catalog) In(v Variant, attribute, locale string) string {
	if value := c.Get(v, attribute+"@"+strings.ToLower(locale)); value != "" {
		return value
	}
	for _, column := range c.spellings[attribute] {
		if _, tag, translated := strings.Cut(c.Columns[column], "@"); translated && c.cell(v, column) != "" && match.SameLanguage(tag, locale) {
			return c.cell(v, column)
		}
	}
	return ""
}

// Currency returns the currency of the prices, or "" if the export has none.
func (c *Catalog) Currency() string {
	if len(c.Rows) == 0 {
		return ""
	}
	return c.Get(0, Currency)
}

// Text returns a variant's cells that are not empty, by column, as a person would read them.
func (c *Catalog) Text(v Variant) map[string]string {
	cells := map[string]string{}
	for i, value := range c.Rows[v] {
		name := c.Columns[i]
		if value != "" && strings.Contains(name, alsoSuffix) {
			value = strings.ReplaceAll(value, "\n", " | ")
			if plain := strings.Replace(name, alsoSuffix, "", 1); c.Get(v, plain) == "" {
				name = plain
			}
		}
		if value != "" {
			cells[name] = value
		}
	}
	return cells
}

// Vocabulary pairs each attribute value with its translations. It leaves out
// names, which would point at products.
func (c *Catalog) Vocabulary() match.Vocabulary {
	c.index()
	return c.vocabulary()
}

func (c *Catalog) buildVocabulary() match.Vocabulary {
	words := match.Vocabulary{}
	for _, attribute := range c.Attributes() {
		if attribute != Name && attribute != Price {
			for _, g := range c.grouping(attribute).groups {
				for _, spellings := range c.Meanings(g.variants[0], attribute) {
					words.Add(attribute, spellings...)
				}
			}
		}
	}
	return words
}
