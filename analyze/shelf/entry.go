// Package shelf checks products against the export, one by one: is each found by
// its own name, are its variants there, and do price, stock and name agree?
//
// A [Judge] turns what a probe saw into an [Entry], a [Journal] keeps the
// entries, and [Summarize] counts them. An entry needs no catalog to be understood.
// As in a run, a fault is laid on the store only where its own text proves it.
package shelf

import (
	"slices"

	"sameshelf/analyze/proof"
)

// A Result is how a variant fared in one language and route.
type Result string

// The results. A variant with several faults is given the first.
const (
	NotFound       Result = "not_found"
	MissingVariant Result = "missing_variant"
	WrongPrice     Result = "price"
	WrongStock     Result = "stock"
	WrongName      Result = "name"
	Unread         Result = "unread"
	OK             Result = "ok"
)

// Results lists every result, the gravest first.
var Results = []Result{NotFound, MissingVariant, WrongPrice, WrongStock, WrongName, Unread, OK}

// IsFault reports whether a result is the store's to mend.
func (r Result) IsFault() bool { return r != OK && r != Unread }

func (r Result) rank() int { return slices.Index(Results, r) }

// A Reason is what a result comes from.
type Reason string

// The reasons for a fault.
const (
	SearchDead   Reason = "search_dead"  // no name finds anything
	Refused      Reason = "refused"      // the search does not take the name
	NotReturned  Reason = "not_returned" // the search works, and leaves the product out
	SoldOutGone  Reason = "sold_out_left_out"
	VariantGone  Reason = "variants_left_out"
	OnePrice     Reason = "one_price"    // every variant has the first one's price, or the lowest
	RouteDiffers Reason = "route_alone"  // the other route agrees with the export
	StoreDiffers Reason = "store_agrees" // both routes agree, against the export
	Differs      Reason = "differs"      // the other route does not say which is right
	ForeignName  Reason = "foreign_name" // it is the export's name in another language
	Untranslated Reason = "untranslated" // neither the export nor the store has a name in this language
)

// The reasons for [Unread].
const (
	UnreadSearch  Reason = "search"
	UnreadProduct Reason = "product"
	UnreadVariant Reason = "variant"
	UnreadPrice   Reason = "price"
	UnreadStock   Reason = "stock"
	Unsettled     Reason = "unsettled" // a value differs, and may have been misread
)

// A Trait is something about a product that may be why a search misses it.
type Trait string

// The traits. A category is one too, and is named apart.
const (
	NoTranslation Trait = "no_translation"
	OtherName     Trait = "other_name" // the store shows it under another name than the export's
	ShortName     Trait = "short_name"
	LongName      Trait = "long_name"
	Punctuated    Trait = "punctuation"
	SoldOut       Trait = "sold_out"
	InCategory    Trait = "category"
)

// Traits lists every trait.
var Traits = []Trait{NoTranslation, OtherName, ShortName, LongName, Punctuated, SoldOut, InCategory}

// A Condition is a language and a route.
type Condition struct {
	Language string `json:"language"`
	Route    string `json:"route"`
}

// An Entry is one product, as each condition showed it.
type Entry struct {
	Place    int      `json:"place"` // among the products that are checked
	ID       string   `json:"id"`
	Handle   string   `json:"handle,omitempty"`
	Variants []string `json:"variants"`
	// Names and Categories are by the study's languages; Category is the export's own.
	Names      map[string]string `json:"names"`
	Category   string            `json:"category,omitempty"`
	Categories map[string]string `json:"categories,omitempty"`
	Looks      []Look            `json:"looks"` // one for each condition, in order
}

// A Look is one product in one condition.
type Look struct {
	Term     string    `json:"term"`
	Found    bool      `json:"found"`
	Seen     int       `json:"seen"` // variants
	Remarks  []Remark  `json:"remarks,omitempty"`
	Agreeing []Agreed  `json:"agreeing,omitempty"`
	Traits   []Trait   `json:"traits,omitempty"`
	Failed   *Evidence `json:"failed,omitempty"` // a step that failed, and worked when it was tried again
}

// IsUnsure reports whether the search was neither seen to find the product, nor proved to miss it.
func (l *Look) IsUnsure() bool {
	return slices.ContainsFunc(l.Remarks, func(r Remark) bool { return r.Reason == UnreadSearch })
}

// Agreed lists the variants whose value, at one source, was the export's.
type Agreed struct {
	Source   proof.Source `json:"source"`
	Variants []int        `json:"variants"` // places among the entry's
}

// WholeProduct is the variant of a remark that is about them all.
const WholeProduct = -1

// A Remark is a fault, or something that could not be read.
type Remark struct {
	Result  Result `json:"result"`
	Reason  Reason `json:"reason"`
	Variant int    `json:"variant"` // its place among the entry's
	Shown   string `json:"shown,omitempty"`
	Export  string `json:"export,omitempty"`
	// Source is set on a fault that stands only if the rest of the shelf shows that the source can be trusted.
	Source  *proof.Source `json:"source,omitempty"`
	InWords bool          `json:"in_words,omitempty"`

	Evidence
}

// Evidence is a call, or a page's address, and the store's own words there.
type Evidence struct {
	Tool  string `json:"tool,omitempty"`
	Call  string `json:"call,omitempty"`
	Quote string `json:"quote,omitempty"`
}
