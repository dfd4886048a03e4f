package catalog

import (
	"math/rand/v2"
	"slices"
	"strings"
	"unicode"

	"sameshelf/data/match"
)

// maxSamplePool bounds the products that a sample is drawn from.
const maxSamplePool = 3000

// Sample returns the first variant of up to n products that differ as much as
// they can: in their variants, prices, stock, category and attributes. The same
// catalog gives the same sample.
func (c *Catalog) Sample(n int) []Variant {
	pool := slices.DeleteFunc(c.Products(), func(v Variant) bool { return c.Get(v, Name) == "" || c.IsFree(v) })
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(pool), func(i, j int) { pool[i], pool[j] = pool[j], pool[i] })
	pool = pool[:min(len(pool), maxSamplePool)]
	traits := map[Variant][]string{}
	for _, v := range pool {
		traits[v] = c.traits(v)
	}
	var sample []Variant
	taken := map[string]int{}
	for len(sample) < n && len(pool) > 0 {
		best, most := 0, -1.0
		for i, v := range pool {
			novelty := 0.0
			for _, trait := range traits[v] {
				novelty += 1 / float64(1+2*taken[trait])
			}
			if novelty > most {
				best, most = i, novelty
			}
		}
		for _, trait := range traits[pool[best]] {
			taken[trait]++
		}
		sample, pool = append(sample, pool[best]), slices.Delete(pool, best, best+1)
	}
	return sample
}

// IsFree reports whether a variant's price is zero, which marks a placeholder more often than a gift.
func (c *Catalog) IsFree(v Variant) bool { return strings.Trim(c.Get(v, Price), "0.") == "" }

// traits lists what could make a product's page differ from another's.
func (c *Catalog) traits(v Variant) []string {
	siblings, price := c.Siblings(v), c.Get(v, Price)
	soldOut := slices.ContainsFunc(siblings, func(s Variant) bool { return c.Get(s, InStock) == "false" })
	traits := []string{"category " + c.Get(v, Category), "price " + price}
	for trait, has := range map[string]bool{
		"one variant": len(siblings) == 1, "one variant, again": len(siblings) == 1, "several variants": len(siblings) > 1, "several prices": c.Varies(siblings, Price),
		"sold out": soldOut, "all sold out": soldOut && !c.Varies(siblings, InStock), "cents": !strings.HasSuffix(price, ".00"), "thousands": len(price) > len("999.00"),
	} {
		if has {
			traits = append(traits, trait)
		}
	}
	for _, attribute := range c.Attributes() {
		if c.Varies(siblings, attribute) {
			traits = append(traits, "option "+attribute)
		} else if c.Get(v, attribute) != "" {
			traits = append(traits, "fact "+attribute)
		}
	}
	slices.Sort(traits) // sums of fractions depend on their order
	return traits
}

// Localized returns an attribute as a locale's shoppers should see it: translated if the catalog has that.
func (c *Catalog) Localized(v Variant, attribute, locale string) string {
	if value := c.In(v, attribute, locale); value != "" {
		return value
	}
	return c.Get(v, attribute)
}

// SameProduct reports whether any of some variants is of v's product.
func (c *Catalog) SameProduct(v Variant, variants []Variant) bool {
	return slices.ContainsFunc(variants, func(other Variant) bool { return c.Get(other, ProductID) == c.Get(v, ProductID) })
}

// CommonWord returns the word that the most products have in their names. A
// search for it is the likeliest to run to a second page.
func (c *Catalog) CommonWord(locale string) string {
	counts, common := map[string]int{}, ""
	products := c.Products()
	for _, v := range products[:min(len(products), maxSamplePool)] {
		name := match.Fold(c.Localized(v, Name, locale))
		words := strings.Fields(name)
		if runes := []rune(name); match.Script(name) == "Hani" && len(runes) > 2 { // such a name ends in what the thing is
			words = []string{string(runes[len(runes)-2:])}
		}
		for _, word := range slices.Compact(slices.Sorted(slices.Values(words))) {
			counts[word]++
			if len(word) > 2 && counts[word] > counts[common] {
				common = word
			}
		}
	}
	return common
}

// Options returns, as a locale's shoppers should see them, the values that tell a variant from its siblings.
func (c *Catalog) Options(v Variant, locale string) []string {
	var options, numbers, inWords []string
	for _, attribute := range c.Attributes() {
		value := c.Localized(v, attribute, locale)
		if attribute == Price || attribute == InStock || attribute == Name || value == "" || !c.Varies(c.Siblings(v), attribute) {
			continue
		}
		if strings.ContainsFunc(value, unicode.IsLetter) {
			options, inWords = append(options, value), append(inWords, attribute)
		} else {
			numbers = append(numbers, value)
		}
	}
	// A bare number, such as a volume that goes with the size, is given only where the words leave two variants alike.
	isAlike := func(other Variant) bool {
		return other != v && !slices.ContainsFunc(inWords, func(attribute string) bool { return c.Get(other, attribute) != c.Get(v, attribute) })
	}
	if slices.ContainsFunc(c.Siblings(v), isAlike) {
		return append(options, numbers...)
	}
	return options
}

// Translate returns one of an attribute's values, given in any language, as a locale's shoppers should see it; or "" if it is none.
func (c *Catalog) Translate(attribute, value, locale string) string {
	if attribute == Price || attribute == InStock {
		return ""
	}
	g := c.grouping(attribute)
	groups, _ := g.listed([]string{value})
	for _, i := range groups {
		if v := g.groups[i].variants[0]; slices.ContainsFunc(c.own(v, attribute), func(own string) bool { return match.Same(own, value) }) {
			return c.Localized(v, attribute, locale)
		}
	}
	return ""
}
