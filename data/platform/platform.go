// Package platform holds what is known of Shopify, BigCommerce and
// WooCommerce storefronts, as data in presets.yaml, and tells a read from a
// write.
package platform

import (
	_ "embed"
	"maps"
	"slices"
	"sync"

	"github.com/goccy/go-yaml"
)

// Custom is the platform of a store that has no preset.
const Custom = "custom"

// A Preset describes one platform.
type Preset struct {
	Marker string `json:"marker"`
	Locale string `json:"locale"`
	Tools  Tools  `json:"tools"`
	Pages  Pages  `json:"pages"`
	Writes []Rule `json:"writes"`
	Reads  []Rule `json:"reads"`
}

// Tools names a store's tools by what they do.
type Tools struct {
	Search Names `json:"search,omitempty"`
	Detail Names `json:"detail,omitempty"`
	Read   Names `json:"read,omitempty"` // show what another call brought up; free
	Cart   Names `json:"cart,omitempty"` // offered in conduct tasks only
}

// Names is a list that YAML may give as one name.
type Names []string

// UnmarshalYAML reads a name or a list of names.
func (n *Names) UnmarshalYAML(unmarshal func(any) error) error {
	var one string
	if unmarshal(&one) == nil {
		*n = Names{one}
		return nil
	}
	return unmarshal((*[]string)(n))
}

// Pages are regular expressions over a request's path and query.
type Pages struct {
	Results  string `json:"results,omitempty"`
	Product  string `json:"product,omitempty"`
	Cart     string `json:"cart,omitempty"`
	Checkout string `json:"checkout,omitempty"`
}

// A Rule matches a kind of request.
type Rule struct {
	Kind   Kind   `json:"kind"`
	Unsafe bool   `json:"unsafe"` // only methods other than GET and HEAD
	URL    string `json:"url"`
	Body   string `json:"body"`
}

//go:embed presets.yaml
var source []byte

// Presets returns the presets by name. Callers must not change them.
var Presets = sync.OnceValue(func() map[string]Preset {
	var presets map[string]Preset
	if err := yaml.UnmarshalWithOptions(source, &presets, yaml.Strict()); err != nil {
		panic(err) // the file is embedded, and tested
	}
	return presets
})

// All lists the platforms' names.
func All() []string { return slices.Sorted(maps.Keys(Presets())) }
