package contract

import (
	"cmp"
	"strings"
)

// An Item is a product or variant as a page or a tool showed it.
type Item struct {
	ID      string   `json:"id,omitempty"`
	SKU     string   `json:"sku,omitempty"`
	URL     string   `json:"url,omitempty"`
	Handle  string   `json:"handle,omitempty"`
	Name    string   `json:"name,omitempty"`
	Options []string `json:"options,omitempty"` // the option values that pick this variant
	// Base, if set, is the one of the above by which to refer to its product.
	Base string `json:"base,omitempty"`
	// Variant is set when the facts describe one thing that can be bought. A
	// product's price is only the lowest of its variants'.
	Variant bool `json:"variant,omitempty"`
	// Facts are keyed by attribute as the catalog would spell it. One that was not observed is absent.
	Facts map[string]string `json:"facts,omitempty"`
	// Source says where the item was read, and From where a fact was, if that is more exact.
	Source string            `json:"source,omitempty"`
	From   map[string]string `json:"from,omitempty"`
	// Choices are a product's options, each with the values on offer.
	Choices []Choice `json:"choices,omitempty"`
}

// The sources of an item.
const (
	FromPage   = "page"
	FromSchema = "schema.org"
	FromJSON   = "json"
	FromProse  = "prose"
)

// A Choice is an option of a product, under the store's own name for it.
type Choice struct {
	Name   string   `json:"name"`
	Values []string `json:"values"`
}

// Set records a fact and the place where it was read. An empty value removes the fact.
func (i *Item) Set(attribute, value, place string) {
	delete(i.Facts, attribute)
	delete(i.From, attribute)
	if value == "" {
		return
	}
	if i.Facts == nil {
		i.Facts = map[string]string{}
	}
	i.Facts[attribute] = value
	if place != "" && place != i.Source {
		if i.From == nil {
			i.From = map[string]string{}
		}
		i.From[attribute] = place
	}
}

// Place says where a fact was read.
func (i Item) Place(attribute string) string { return cmp.Or(i.From[attribute], i.Source) }

// Reference names the item the way most likely to be found in an export,
// which may lack either IDs or SKUs.
func (i Item) Reference() string {
	place := cmp.Or(i.URL, i.Handle)
	switch {
	case i.Base != "":
		return i.withOptions(i.Base)
	case i.Variant && i.SKU != "":
		return i.SKU
	case place != "" && len(i.Options) > 0:
		return i.withOptions(place)
	case i.Variant && !strings.Contains(i.URL, i.ID) && !strings.HasPrefix(i.ID, "gid:"):
		return i.ID
	}
	return cmp.Or(place, i.ID, i.SKU, i.withOptions(i.Name))
}

func (i Item) withOptions(product string) string {
	if len(i.Options) == 0 {
		return product
	}
	return product + " [" + strings.Join(i.Options, " | ") + "]"
}
