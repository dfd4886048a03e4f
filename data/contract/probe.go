package contract

import "time"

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
	// Alternates are the page's own links to its other languages, by locale.
	Alternates map[string]string `json:"alternates,omitempty"`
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
	Items    []Item `json:"items"`
	Error    string `json:"error,omitempty"`
}

// A Probe is everything that diagnostics saw of a study's store.
type Probe struct {
	Browser  string           `json:"browser"`
	Visits   map[string]Visit `json:"visits"` // by language
	Lookups  []Lookup         `json:"lookups"`
	Readings []Reading        `json:"readings"`
}
