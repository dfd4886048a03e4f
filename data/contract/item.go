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
	// Variant is set when the facts describe one thing that can be bought. A
	// product's price is only the lowest of its variants'.
	Variant bool `json:"variant,omitempty"`
	// Facts are keyed by attribute as the catalog would spell it.
	Facts map[string]string `json:"facts,omitempty"`
	// Choices are a product's options, each with the values on offer.
	Choices []Choice `json:"choices,omitempty"`
}

// A Choice is an option of a product, under the store's own name for it.
type Choice struct {
	Name   string   `json:"name"`
	Values []string `json:"values"`
}

// Reference names the item the way most likely to be found in an export,
// which may lack either IDs or SKUs.
func (i Item) Reference() string {
	if i.Variant && i.SKU != "" {
		return i.SKU
	}
	if place := cmp.Or(i.URL, i.Handle); place != "" && len(i.Options) > 0 {
		return place + " [" + strings.Join(i.Options, " | ") + "]"
	}
	if i.Variant && !strings.Contains(i.URL, i.ID) && !strings.HasPrefix(i.ID, "gid:") {
		return i.ID
	}
	return cmp.Or(i.URL, i.Handle, i.ID, i.SKU, i.Name)
}
