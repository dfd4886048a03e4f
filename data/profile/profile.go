// Package profile holds what has been learned of a store: where its pages and
// tools show names, prices and stock, and how a shopper gets about.
//
// A profile has patterns and the store's own wording, and never a product's
// value or address, so it gives away no answer. Every line is optional. Where
// one is missing, the reader goes on a first guess. docs/profile.md is the manual.
package profile

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/andybalholm/cascadia"

	"sameshelf/data/match"
	"sameshelf/data/platform"
)

// A Profile has a storefront for each language, by the study's code for it.
type Profile map[string]*Storefront

// Of returns a language's storefront, which is empty if nothing was learned of it.
func (p Profile) Of(language string) *Storefront {
	if s := p[language]; s != nil {
		return s
	}
	return &Storefront{}
}

// A Storefront is one language of a store.
type Storefront struct {
	DecimalMark  string `json:"decimal_mark,omitempty"`
	CurrencySign string `json:"currency_sign,omitempty"`
	// Labels give the catalog's attribute for the store's name of a fact or an option.
	Labels map[string]string `json:"labels,omitempty"`
	// Shows lists the attributes that were seen on some route. Needs are drafted from them.
	Shows platform.Names  `json:"shows,omitempty"`
	Page  Page            `json:"page,omitzero"`
	Tools map[string]Tool `json:"tools,omitempty"`
}

// Attribute returns the catalog's name for what the store calls a fact or an option.
func (s *Storefront) Attribute(label string) string {
	name := match.Attribute(label)
	for word, attribute := range s.Labels {
		if match.Attribute(word) == name {
			return attribute
		}
	}
	return name
}

// Scroll is the value of [Page.More] for a list that grows as it is scrolled.
const Scroll = "scroll"

// The values of [Page.Surcharges].
const (
	Added    = "added"    // the price stays as it is, and a shopper adds them
	Included = "included" // the price changes with the option
)

// The values of IdentifyBy and [Tool.Takes].
const (
	ByID     = "id"
	BySKU    = "sku"
	ByLink   = "link"
	ByHandle = "handle"
	ByName   = "name"
)

// Identifiers lists the ways to name a product.
var Identifiers = []string{ByID, BySKU, ByHandle, ByLink, ByName}

// A Page describes the visible store. Its values are CSS selectors, except
// where a comment says otherwise.
type Page struct {
	Dismiss      string `json:"dismiss,omitempty"`       // closes an overlay on the opening page
	SearchOpener string `json:"search_opener,omitempty"` // brings up the search box
	SearchBox    string `json:"search_box,omitempty"`
	SearchButton string `json:"search_button,omitempty"` // for a box that ignores Enter
	Browse       string `json:"browse,omitempty"`        // leads to all products, where a search will not do
	// CategorySearch says that a search for a category's name brings that category's products and no others.
	CategorySearch bool   `json:"category_search,omitempty"`
	More           string `json:"more,omitempty"` // or Scroll

	// These two are regular expressions, as a study's store.pages are.
	ResultsAddress string `json:"results_address,omitempty"`
	ProductAddress string `json:"product_address,omitempty"`

	ResultLink string `json:"result_link,omitempty"`
	ResultName string `json:"result_name,omitempty"`
	// Nothing is the store's wording when a search finds nothing, with {} for the term.
	Nothing string `json:"nothing,omitempty"`

	Name string `json:"name,omitempty"`
	SKU  string `json:"sku,omitempty"`
	// Price lists places in order: the first that shows an amount decides.
	Price      platform.Names    `json:"price,omitempty"`
	Surcharges string            `json:"surcharges,omitempty"` // Added or Included
	Facts      map[string]string `json:"facts,omitempty"`      // by attribute
	Tabs       platform.Names    `json:"tabs,omitempty"`       // open more facts

	Options   platform.Names `json:"options,omitempty"`   // each match picks one value
	Dropdowns platform.Names `json:"dropdowns,omitempty"` // each match opens a list of options
	// OptionLabels are the wording around a value, as in "Select {} color".
	OptionLabels platform.Names `json:"option_labels,omitempty"`

	Buy       platform.Names `json:"buy,omitempty"`
	BuyLabels platform.Names `json:"buy_labels,omitempty"` // the wording of such controls, wherever they are
	// BuyRequest is what the buy control sent when it was tried offline: a
	// method and a path. It is stopped wherever it comes from.
	BuyRequest string `json:"buy_request,omitempty"`

	SoldOut      platform.Names `json:"sold_out,omitempty"`       // wording
	SoldOutMarks platform.Names `json:"sold_out_marks,omitempty"` // present only when sold out
	// SoldOutHidesBuy says that a product with no buy control is sold out.
	SoldOutHidesBuy bool `json:"sold_out_hides_buy,omitempty"`

	// IdentifyBy is the name for a product that the catalog also has: one of Identifiers.
	IdentifyBy string `json:"identify_by,omitempty"`
}

// A Tool describes how to call one of the store's tools, and how to read it.
//
// A path is keys joined by dots, and goes through any list on its way. In an
// answer in prose, a product's keys are its labels, and 1, 2, 3… for the parts
// of its first line.
type Tool struct {
	// RegistersMS is how long the opening page took to register it; 0 if it comes on a later page.
	RegistersMS int               `json:"registers_ms,omitempty"`
	Input       string            `json:"input,omitempty"`     // the parameter for the term, or for the product
	Takes       string            `json:"takes,omitempty"`     // which of Identifiers a detail tool is given
	Arguments   map[string]string `json:"arguments,omitempty"` // sent with every call
	PageInput   string            `json:"page_input,omitempty"`
	Cursor      string            `json:"cursor,omitempty"` // the path to PageInput's next value, if it is not a page number
	Then        string            `json:"then,omitempty"`   // the tool that shows what this one brought up

	Products      string            `json:"products,omitempty"` // a path; "." is the whole answer
	Fields        map[string]string `json:"fields,omitempty"`   // paths within a product, by attribute
	Variants      string            `json:"variants,omitempty"` // a path within a product
	VariantFields map[string]string `json:"variant_fields,omitempty"`
	MinorUnits    bool              `json:"minor_units,omitempty"` // prices are in cents
	// MinorDigits is how many digits such prices are shifted by, where that is not what the browser has for the currency.
	MinorDigits int `json:"minor_digits,omitempty"`
	// PriceIsLowest says that a product's own price is only that of its cheapest variant.
	PriceIsLowest bool           `json:"price_is_lowest,omitempty"`
	SoldOut       platform.Names `json:"sold_out,omitempty"` // values of the in_stock field
	Nothing       string         `json:"nothing,omitempty"`  // as in Page
	IdentifyBy    string         `json:"identify_by,omitempty"`
}

// A Fault is a line of a profile that cannot be used.
type Fault struct{ Key, Problem string }

// Validate returns the first line that cannot be used, or nil.
func (p Profile) Validate() *Fault {
	for _, language := range slices.Sorted(maps.Keys(p)) {
		for _, f := range p.Of(language).faults() {
			if f.Problem != "" {
				return &Fault{language + "." + f.Key, f.Problem}
			}
		}
	}
	return nil
}

// faults checks every line. One with no problem is sound.
func (s *Storefront) faults() []Fault {
	page := &s.Page
	faults := []Fault{
		{"decimal_mark", oneOf(s.DecimalMark, ".", ",")},
		{"page.surcharges", oneOf(page.Surcharges, Added, Included)},
		{"page.identify_by", oneOf(page.IdentifyBy, Identifiers...)},
		{"page.results_address", pattern(page.ResultsAddress)},
		{"page.product_address", pattern(page.ProductAddress)},
	}
	selectors := map[string][]string{
		"dismiss": {page.Dismiss}, "search_opener": {page.SearchOpener}, "search_box": {page.SearchBox}, "search_button": {page.SearchButton},
		"browse": {page.Browse}, "more": {page.More}, "result_link": {page.ResultLink}, "result_name": {page.ResultName}, "name": {page.Name}, "sku": {page.SKU},
		"price": page.Price, "tabs": page.Tabs, "options": page.Options, "dropdowns": page.Dropdowns, "buy": page.Buy, "sold_out_marks": page.SoldOutMarks,
	}
	for attribute, selector := range page.Facts {
		selectors["facts."+attribute] = []string{selector}
	}
	for _, key := range slices.Sorted(maps.Keys(selectors)) {
		for _, selector := range selectors[key] {
			if _, err := cascadia.ParseGroup(selector); selector != "" && err != nil {
				faults = append(faults, Fault{"page." + key, fmt.Sprintf("is not a CSS selector: %v", err)})
			}
		}
	}
	for _, label := range page.OptionLabels {
		if strings.Count(label, "{}") != 1 {
			faults = append(faults, Fault{"page.option_labels", `must have {} once, where the value stands, as in "Select {} color"`})
		}
	}
	for _, name := range slices.Sorted(maps.Keys(s.Tools)) {
		faults = append(faults,
			Fault{"tools." + name + ".takes", oneOf(s.Tools[name].Takes, Identifiers...)},
			Fault{"tools." + name + ".identify_by", oneOf(s.Tools[name].IdentifyBy, Identifiers...)})
	}
	return faults
}

func oneOf(value string, allowed ...string) string {
	if value == "" || slices.Contains(allowed, value) {
		return ""
	}
	return fmt.Sprintf("is %q; use one of %q", value, allowed)
}

func pattern(text string) string {
	if _, err := regexp.Compile(text); err != nil {
		return "is not a regular expression: " + err.Error()
	}
	return ""
}
