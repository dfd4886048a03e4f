package report

import (
	"slices"
	"testing"

	"sameshelf/analyze/shelf"
)

func TestASearchThatWasNeverReadHasNoCount(t *testing.T) {
	standing := func(language, route string, found, notFound int) shelf.Standing {
		return shelf.Standing{Condition: shelf.Condition{Language: language, Route: route}, Tally: shelf.Tally{Found: found, NotFound: notFound}}
	}
	got := load(t, "en").shelfLines(&shelf.Summary{Products: 9, Conditions: []shelf.Standing{
		standing("en", "page", 7, 1), standing("en", "tool", 0, 9),
		standing("de", "page", 0, 0), standing("de", "tool", 9, 0),
		standing("fr", "page", 0, 0), standing("fr", "tool", 0, 0),
	}})
	want := []string{
		"English tools find 0 of 9 products, and the page 7; 1 search could not be read.",
		"German tools find 9 of 9 products. In German, sameshelf could not read what a search finds through the page.",
		"In French, sameshelf could not read what a search finds through the page or the tools.",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
