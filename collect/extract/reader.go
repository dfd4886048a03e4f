// Package extract reads what a store shows. Pages, schema.org data, JSON and
// prose all become one kind of [Observation].
//
// A [Reader] goes by the store's profile where that has a line, and otherwise
// by a first guess from structure and convention. It knows no store and no
// catalog. The route logs what it finds, the baseline agent shops by it, and
// probes compare it with the catalog, so all three see the same thing.
package extract

import (
	"cmp"
	"net/url"
	"strings"

	"sameshelf/data/contract"
	"sameshelf/data/link"
	"sameshelf/data/match"
	"sameshelf/data/platform"
	"sameshelf/data/profile"
)

// The facts that every store has some name for.
const (
	Price    = "price"
	Currency = "currency"
	InStock  = "in_stock"
	Category = "category"
)

// maxItems bounds what one answer can put in the log.
const maxItems = 500

// An Observation is what one page, or one answer of a tool, says of products.
type Observation struct {
	// Items are the products, each followed by its variants.
	Items []contract.Item
	// Understood is false when there are no items and the reader cannot tell
	// whether the store said "nothing" or said something that it cannot read.
	Understood bool
	Locale     string // the one that the store says it answered in
}

// Shown returns the items as they are logged: nil if the answer was not understood.
func (o Observation) Shown() []contract.Item {
	if o.Understood && o.Items == nil {
		return []contract.Item{}
	}
	return o.Items
}

// A Reader reads one session's pages and answers, in order. It remembers what a
// product showed before its options changed. It is not safe for concurrent use.
type Reader struct {
	Profile   *profile.Storefront
	Addresses *platform.Classifier
	// Locale and Currency are what the session expects. They settle how an amount is written.
	Locale, Currency string
	// MinorDigits, if set, stands in for [match.Decimals] where a price is in minor units.
	MinorDigits func(currency string) int

	refs     map[string]int // a control's number, by its element's ID, or for a menu's link by what it is
	products map[string]*memory
	choosing *memory // of the product whose option was just used
}

func (r *Reader) notation(pageLanguage string) match.Notation {
	locale := r.Locale
	if pageLanguage != "" && match.Language(pageLanguage) != match.Language(locale) {
		locale = pageLanguage
	}
	return match.Notation{Locale: locale, Currency: r.Currency, Sign: r.Profile.CurrencySign, Mark: r.Profile.DecimalMark}
}

// aliases are other usual names for attributes.
var aliases = map[string]string{"product_type": Category, "type": Category, "categories": Category, "vendor": "brand", "currency_code": Currency, "price_currency": Currency}

// attribute returns the catalog's name for what the store calls a fact or an option.
func (r *Reader) attribute(label string) string {
	name := r.Profile.Attribute(label)
	return cmp.Or(aliases[name], name)
}

// Identifier returns one of the names that an item goes by, or "". by is one of [profile.Identifiers].
func Identifier(item contract.Item, by string) string {
	switch by {
	case profile.ByID:
		return item.ID
	case profile.BySKU:
		return item.SKU
	case profile.ByLink:
		return item.URL
	case profile.ByName:
		return item.Name
	case profile.ByHandle:
		if u, err := url.Parse(item.URL); err == nil && item.Handle == "" {
			return link.Slug(u)
		}
		return item.Handle
	}
	return ""
}

// identify makes items go by the name that the profile says the catalog has.
func identify(items []contract.Item, by string) {
	for i := range items {
		items[i].Base = cmp.Or(Identifier(items[i], by), items[i].Base)
	}
}

// Says reports whether a text has a piece of the store's wording, in which {} stands for anything.
func Says(text, wording string) bool {
	text = match.Fold(text)
	for part := range strings.SplitSeq(match.Fold(wording), "{}") {
		var found bool
		_, text, found = strings.Cut(text, part)
		if !found {
			return false
		}
	}
	return wording != ""
}

// Shows reports whether any of an item's facts has a value.
func Shows(item contract.Item, value string) bool {
	for _, fact := range item.Facts {
		if match.SameOption(fact, value) {
			return true
		}
	}
	return false
}

// setPrice records an amount, and its currency if that is known for certain.
func setPrice(item *contract.Item, amount match.Amount, place string) {
	item.Set(Price, amount.Value.String(), place)
	if known := item.Facts[Currency]; amount.Currency != "" && (known == "" || match.IsCode(amount.Currency)) {
		item.Set(Currency, amount.Currency, place)
	}
}
