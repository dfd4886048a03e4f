package shelf

import (
	"cmp"
	"slices"
	"strings"
)

// A Common is a trait that the products which were not found have far more often than the others.
type Common struct {
	Trait    Trait  `json:"trait"`
	Category string `json:"category,omitempty"` // for [InCategory]
	Missing  int    `json:"missing"`            // products that have it, and were not found
	Of       int    `json:"of"`                 // products that have it
}

type traitKey struct {
	trait    Trait
	category string
}

// traitCounts counts, for each trait, the products that were found or proved not to be.
type traitCounts map[traitKey]Common

func (counts traitCounts) add(category string, l *Look) {
	isMissing := l.result() == NotFound
	if !l.Found && !isMissing {
		return
	}
	keys := []traitKey{{InCategory, category}}
	for _, t := range l.Traits {
		keys = append(keys, traitKey{trait: t})
	}
	for _, key := range keys {
		c := counts[key]
		c.Trait, c.Category, c.Of = key.trait, key.category, c.Of+1
		if isMissing {
			c.Missing++
		}
		counts[key] = c
	}
}

const (
	maxCommon = 4
	// fewestInCategory is how many products a category must miss to be named: one or two say nothing of it.
	fewestInCategory = 3
)

// common returns the traits with which at least half of the products are missing, and twice the share that is without.
func (counts traitCounts) common(all Tally) []Common {
	var common []Common
	for _, c := range counts {
		others, missingOthers := all.Found+all.NotFound-c.Of, all.NotFound-c.Missing
		standsOut := others > 0 && 2*c.Missing >= c.Of && c.Missing*others >= 2*missingOthers*c.Of
		if standsOut && (c.Trait != InCategory || c.Category != "" && c.Missing >= fewestInCategory) {
			common = append(common, c)
		}
	}
	slices.SortFunc(common, func(a, b Common) int {
		return cmp.Or(b.Missing-a.Missing, slices.Index(Traits, a.Trait)-slices.Index(Traits, b.Trait), strings.Compare(a.Category, b.Category))
	})
	return common[:min(len(common), maxCommon)]
}
