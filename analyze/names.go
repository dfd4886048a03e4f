package analyze

import (
	"cmp"
	"slices"
	"strings"

	"sameshelf/data/catalog"
	"sameshelf/data/match"
)

// These give a run's products, categories and terms in a reader's language, as far as its catalog has that language.

// Request returns a need's request in each language, or nil.
func (r *Run) Request(id string) map[string]string {
	if place := r.key.Slots.Need(id); place >= 0 {
		return r.key.Need(place).Request
	}
	return nil
}

// VariantName returns the name of a variant's product, and the values that
// tell it from its siblings. They are empty if the reference is not one variant.
func (r *Run) VariantName(reference, locale string) (name string, options []string) {
	c := r.key.Run.Latest().Catalog
	found := c.Resolve(reference)
	if len(found) != 1 {
		return "", nil
	}
	return c.Localized(found[0], catalog.Name, locale), c.Options(found[0], locale)
}

// Category returns a category's name.
func (r *Run) Category(name, locale string) string {
	return cmp.Or(r.key.Run.Latest().Catalog.Translate(catalog.Category, name, locale), name)
}

// A Gloss says what a term in another language means.
type Gloss struct {
	Text string
	// Partial says that the catalog has the term only as a part of Text, or Text only as a part of the term.
	Partial bool
}

// Gloss looks a term up in the catalog. about are the variants that it was searched for.
func (r *Run) Gloss(term, locale string, about []string) (gloss Gloss) {
	c := r.key.Run.Latest().Catalog
	if script := match.Script(term); script == "" {
		return gloss
	}
	isForeign := func(text string) bool {
		return text != "" && !match.Contains(text, term) && !match.Contains(term, text)
	}
	for _, attribute := range c.Attributes() {
		if text := c.Translate(attribute, term, locale); text != "" {
			if isForeign(text) {
				gloss.Text = text
			}
			return gloss
		}
	}
	for _, id := range about {
		for _, v := range c.Resolve(id) {
			for _, attribute := range []string{catalog.Name, catalog.Category} {
				overlaps := func(value string) bool { return match.Contains(value, term) || match.Contains(term, value) }
				if own := c.Localized(v, attribute, locale); isForeign(own) && slices.ContainsFunc(c.Values(v, attribute), overlaps) {
					return Gloss{strings.TrimSpace(own), true}
				}
			}
		}
	}
	return gloss
}
