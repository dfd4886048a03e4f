package contract

import (
	"encoding/json"
	"time"
)

// An Inspection is what a set of pages offered, as `inspect --json` saves it.
type Inspection struct {
	Browser string    `json:"browser"`
	Time    time.Time `json:"time"`
	Pages   []Visit   `json:"pages"`
}

// A Visit is what one page offered.
type Visit struct {
	URL      string  `json:"url"`
	Origin   string  `json:"origin,omitempty"` // after any redirect
	Error    string  `json:"error,omitempty"`
	API      bool    `json:"api"` // the page has document.modelContext
	Secure   bool    `json:"secure_context"`
	Language string  `json:"language,omitempty"` // as the page declares it
	Platform string  `json:"platform,omitempty"`
	Trials   []Trial `json:"origin_trials,omitempty"`
	Tools    []Tool  `json:"tools"`
	// Misplaced says where the page put tools that no agent can see, such as [OnNavigator].
	Misplaced string `json:"misplaced_tools,omitempty"`
	// Product is nil if the page shows none.
	Product *Product `json:"product"`
	// BrokenData says what is wrong with any JSON-LD that does not parse.
	BrokenData string `json:"broken_data,omitempty"`
	// Alternates are the page's own links to its other languages, by locale.
	Alternates map[string]string `json:"alternates,omitempty"`
}

// The places where a page may register tools in vain.
const (
	OnNavigator      = "navigator.modelContext"
	OnProvideContext = "modelContext.provideContext"
	OnReplacement    = "a replaced document.modelContext"
)

// A Product is what was read of the product on a page. Nil is not observed.
type Product struct {
	Name     *string      `json:"name"`
	Price    *json.Number `json:"price"`
	Currency *string      `json:"currency"`
	InStock  *bool        `json:"in_stock"`
	SKU      *string      `json:"sku"`
}

// A Trial is an origin-trial token that a page carries.
type Trial struct {
	Feature string    `json:"feature"`
	Origin  string    `json:"origin"`
	Expires time.Time `json:"expires"`
}

// A Lookup is a diagnostic search, followed through its result pages. It is
// logged apart from sessions and never reaches an agent.
type Lookup struct {
	Language string   `json:"language"`
	Route    string   `json:"route"`
	Term     string   `json:"term"`
	Pages    [][]Item `json:"pages"`
	Browsed  bool     `json:"browsed,omitempty"` // the pages are the store's own lists, since no search could be made
	Locale   string   `json:"resolved_locale,omitempty"`
	Error    string   `json:"error,omitempty"`
}

// A Reading is a diagnostic look at one product.
type Reading struct {
	Language string `json:"language"`
	Route    string `json:"route"`
	Product  string `json:"product"` // its first variant's ID in the catalog
	Term     string `json:"term"`    // its name, which was searched for
	Findable bool   `json:"findable"`
	Browsed  bool   `json:"browsed,omitempty"` // it was reached through the store's lists, with no search
	Items    []Item `json:"items"`
	Error    string `json:"error,omitempty"`
	// Texts has what was shown where each item was read, by the item's reference.
	Texts map[string]Excerpt `json:"-"`
}

// An Excerpt is what one step showed, word for word.
type Excerpt struct {
	Text      string
	Arguments string // of the call, if it is a tool's answer
	ViaTool   bool
}

// A Door is what an opening page offers as a way to the products.
type Door struct {
	SearchBox   bool   `json:"search_box"`
	Browse      bool   `json:"browse"`      // a link to all products, which the profile names
	Placeholder bool   `json:"placeholder"` // it has next to nothing on it, like a "coming soon" page
	Heading     string `json:"heading,omitempty"`
}

// A BuyTrial is what came of clicking a store's buy control with the network off.
type BuyTrial struct {
	Label string `json:"label"`
	// Request is the first that it tried to send, or "".
	Request string `json:"request,omitempty"`
	InPage  bool   `json:"in_page,omitempty"` // it changed the page's own storage or content
}

// A Probe is everything that diagnostics saw of a study's store.
type Probe struct {
	Browser  string              `json:"browser"`
	Visits   map[string]Visit    `json:"visits"`          // by language
	Doors    map[string]Door     `json:"doors,omitempty"` // by language
	Buys     map[string]BuyTrial `json:"buys,omitempty"`  // by language
	Lookups  []Lookup            `json:"lookups"`
	Readings []Reading           `json:"readings"`
}
