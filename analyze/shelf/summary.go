package shelf

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// A Summary is what a shelf comes to.
type Summary struct {
	Products int `json:"products"`
	// Planned is more than Products for a shard, and for shards with one missing.
	Planned    int        `json:"planned"`
	Variants   int        `json:"variants"`
	Conditions []Standing `json:"conditions"`
	Categories []Aisle    `json:"categories"` // those with the most faults first
	Causes     []Cause    `json:"causes"`     // the gravest first
	// Against is set if there is an earlier check to compare with.
	Against *Comparison `json:"against,omitempty"`
}

// A Tally counts products in one condition. Each is under its gravest result.
type Tally struct {
	Found    int `json:"found"` // by name, whatever else is wrong
	NotFound int `json:"not_found"`
	Wrong    int `json:"wrong"` // in a variant, a price, the stock or the name
	Unread   int `json:"unread"`
	OK       int `json:"ok"`
}

func (t *Tally) add(l *Look) {
	if l.Found {
		t.Found++
	}
	switch l.result() {
	case OK:
		t.OK++
	case Unread:
		t.Unread++
	case NotFound:
		t.NotFound++
	default:
		t.Wrong++
	}
}

// A Standing is one condition's count.
type Standing struct {
	Condition
	Tally

	// Common is what the products that were not found have in common.
	Common []Common `json:"common,omitempty"`
	// Retried counts the products for which a step failed and then worked; Failure is the first such step.
	Retried int       `json:"retried"`
	Failure *Evidence `json:"failure,omitempty"`
}

// An Aisle is one category's count in each condition.
type Aisle struct {
	Category string            `json:"category"`
	Names    map[string]string `json:"names,omitempty"` // by language
	Products int               `json:"products"`
	Tallies  []Tally           `json:"conditions"`
}

// Faults counts an aisle's faulty products, once for each condition.
func (a Aisle) Faults() (n int) {
	for _, t := range a.Tallies {
		n += t.NotFound + t.Wrong
	}
	return n
}

// A Cause is the remarks that have one explanation.
type Cause struct {
	Result    Result    `json:"result"`
	Reason    Reason    `json:"reason"`
	Route     string    `json:"route"` // "" if both routes show it
	Tool      string    `json:"tool"`
	Languages []string  `json:"languages"`
	Products  int       `json:"products"`
	Variants  int       `json:"variants"`
	Examples  []Example `json:"examples"`
}

// An Example is a remark, with what it is about.
type Example struct {
	Product string            `json:"product_id"`
	Variant string            `json:"variant_id,omitempty"` // "" for the whole product
	Names   map[string]string `json:"names"`                // by language

	Condition

	Shown  string `json:"shown"`
	Export string `json:"export"`

	Evidence
}

// A Comparison is what has changed since an earlier check.
type Comparison struct {
	NewlyWrong int   `json:"newly_wrong"` // rows
	Rows       []Row `json:"rows"`        // the first of them
	Mended     int   `json:"mended"`      // rows that had a fault, and are now right

	unsettled Known // the earlier faults whose rows have not been read again
}

// Carried returns the earlier faults that this check neither saw again nor saw mended.
func (sum *Summary) Carried() Known {
	if sum.Against == nil {
		return nil
	}
	return sum.Against.unsettled
}

// The most that a summary names. The rows have the rest.
const (
	maxExamples = 5
	maxNewRows  = 200
)

// Summarize counts the shelf. known is nil if there is no earlier check.
func (s *Shelf) Summarize(known Known) (*Summary, error) {
	sum := &Summary{Planned: s.Products, Causes: []Cause{}}
	traits := make([]traitCounts, len(s.Conditions))
	for i, c := range s.Conditions {
		sum.Conditions, traits[i] = append(sum.Conditions, Standing{Condition: c}), traitCounts{}
	}
	if known != nil {
		sum.Against = &Comparison{Rows: []Row{}, unsettled: maps.Clone(known)}
	}
	aisles := map[string]int{}
	err := s.each(func(e *Entry) {
		sum.Products, sum.Variants = sum.Products+1, sum.Variants+len(e.Variants)
		if _, seen := aisles[e.Category]; !seen {
			aisles[e.Category] = len(sum.Categories)
			sum.Categories = append(sum.Categories, Aisle{Category: e.Category, Names: e.Categories, Tallies: make([]Tally, len(s.Conditions))})
		}
		aisle := &sum.Categories[aisles[e.Category]]
		aisle.Products++
		for i := range e.Looks {
			sum.Conditions[i].count(&e.Looks[i])
			aisle.Tallies[i].add(&e.Looks[i])
			traits[i].add(e.Category, &e.Looks[i])
		}
		sum.addCauses(e)
		if known != nil {
			s.rows(e, func(r Row) { sum.Against.add(known, r) })
		}
	})
	for i := range sum.Conditions {
		sum.Conditions[i].Common = traits[i].common(sum.Conditions[i].Tally)
	}
	slices.SortStableFunc(sum.Categories, func(a, b Aisle) int {
		return cmp.Or(b.Faults()-a.Faults(), b.Products-a.Products, strings.Compare(a.Category, b.Category))
	})
	slices.SortStableFunc(sum.Causes, func(a, b Cause) int { return cmp.Or(a.Result.rank()-b.Result.rank(), b.Products-a.Products) })
	return sum, err
}

func (s *Standing) count(l *Look) {
	s.add(l)
	if l.Failed != nil {
		s.Retried, s.Failure = s.Retried+1, cmp.Or(s.Failure, l.Failed)
	}
}

// addCauses counts a product, and each of its variants, once under each cause, however many conditions show it.
func (sum *Summary) addCauses(e *Entry) {
	counted := map[int]map[int]bool{} // cause → variant
	for i, look := range e.Looks {
		c := sum.Conditions[i].Condition
		for _, r := range look.Remarks {
			// That a product which was not found could not be opened either is no news.
			if r.Reason == UnreadProduct && !look.Found {
				continue
			}
			at := sum.causeOf(c, r)
			cause := &sum.Causes[at]
			if !slices.Contains(cause.Languages, c.Language) {
				cause.Languages = append(cause.Languages, c.Language)
			}
			if counted[at] == nil {
				counted[at] = map[int]bool{}
				cause.addProduct(e, c, r)
			}
			for place := range e.Variants {
				if (r.Variant == place || r.Variant == WholeProduct) && !counted[at][place] {
					counted[at][place] = true
					cause.Variants++
				}
			}
		}
	}
}

// causeOf returns the place of a remark's cause, which it adds if it is new.
func (sum *Summary) causeOf(c Condition, r Remark) int {
	cause := Cause{Result: r.Result, Reason: r.Reason}
	if r.Reason != StoreDiffers && r.Reason != Untranslated {
		cause.Route, cause.Tool = c.Route, r.Tool
	}
	// A search has an index for each language, so each is a cause of its own.
	at := slices.IndexFunc(sum.Causes, func(o Cause) bool {
		return o.Result == cause.Result && o.Reason == cause.Reason && o.Route == cause.Route && o.Tool == cause.Tool && (r.Result != NotFound || o.Languages[0] == c.Language)
	})
	if at < 0 {
		at, sum.Causes = len(sum.Causes), append(sum.Causes, cause)
	}
	return at
}

func (cause *Cause) addProduct(e *Entry, c Condition, r Remark) {
	cause.Products++
	if len(cause.Examples) == maxExamples {
		return
	}
	example := Example{Product: e.ID, Names: e.Names, Condition: c, Shown: r.Shown, Export: r.Export, Evidence: r.Evidence}
	if r.Variant != WholeProduct {
		example.Variant = e.Variants[r.Variant]
	}
	cause.Examples = append(cause.Examples, example)
}

func (c *Comparison) add(known Known, r Row) {
	if r.Result == Unread {
		return
	}
	// A graver fault hides the lesser ones, which may still be there.
	for _, was := range Results {
		if r.Result == OK || was.rank() <= r.Result.rank() {
			delete(c.unsettled, faultOf(r.Variant, r.Condition, was))
		}
	}
	if r.Result.IsFault() && !known.has(r, r.Result) {
		c.NewlyWrong++
		if len(c.Rows) < maxNewRows {
			c.Rows = append(c.Rows, r)
		}
	} else if r.Result == OK && slices.ContainsFunc(Results, func(was Result) bool { return known.has(r, was) }) {
		c.Mended++
	}
}

// A Product is how one product fared in one language's tools.
type Product struct {
	Product  string `json:"product"`
	Language string `json:"language"`
	Name     string `json:"name"`
	Findable bool   `json:"findable"`
	Variants int    `json:"variants"`
	Seen     int    `json:"variants_seen"`
	Findings int    `json:"findings"`
}

// List returns each product in each language of a route.
func (s *Shelf) List(route string) (products []Product, err error) {
	err = s.each(func(e *Entry) {
		for i, c := range s.Conditions {
			if look := &e.Looks[i]; c.Route == route {
				products = append(products, Product{cmp.Or(e.Handle, e.ID), c.Language, look.Term, look.Found, len(e.Variants), look.Seen, len(look.Remarks)})
			}
		}
	})
	return products, err
}
