package proof

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"sameshelf/data/catalog"
	"sameshelf/data/link"
	"sameshelf/data/match"
)

// A mark is a text by which a product is known: a name, an SKU, an ID or the end of a link.
type mark struct {
	variant catalog.Variant
	exact   bool // it names this variant, and not just its product
	isName  bool
	text    string
}

// An index finds the catalog's marks in a text.
type index struct {
	marks   map[string][]mark
	lengths map[string][]int // of the marks that begin with some bytes, longest first
}

// prefix is how many bytes a mark is looked up by, and so the fewest that it can have.
const prefix = 3

func newIndex(c *catalog.Catalog) *index {
	x := &index{marks: map[string][]mark{}, lengths: map[string][]int{}}
	for _, first := range c.Products() {
		for _, name := range c.Values(first, catalog.Name) {
			x.add(name, mark{variant: first, isName: true})
		}
		x.addCode(c.Get(first, catalog.ProductID), mark{variant: first})
		x.addCode(c.Get(first, catalog.Handle), mark{variant: first})
		for _, address := range c.Values(first, catalog.URL) {
			if slug := link.Slug(link.Resolve(address, "")); !strings.Contains(slug, ".") { // not index.php
				x.addCode(slug, mark{variant: first})
			}
		}
		siblings := c.Siblings(first)
		ownSKUs := len(siblings) == 1 || c.Varies(siblings, catalog.SKU)
		for _, v := range siblings {
			if c.Get(v, catalog.Name) != c.Get(first, catalog.Name) {
				for _, name := range c.Values(v, catalog.Name) {
					x.add(name, mark{variant: v, isName: true})
				}
			}
			x.addCode(c.Get(v, catalog.VariantID), mark{variant: v, exact: true})
			x.addCode(c.Get(v, catalog.SKU), mark{variant: v, exact: ownSKUs})
		}
	}
	for _, lengths := range x.lengths {
		slices.Sort(lengths)
		slices.Reverse(lengths)
	}
	return x
}

// addCode leaves out a short number, which any price or count could be.
func (x *index) addCode(code string, m mark) {
	if len(code) > 6 || strings.ContainsFunc(code, unicode.IsLetter) {
		x.add(code, m)
	}
}

func (x *index) add(text string, m mark) {
	m.text = fold(text)
	if len(m.text) < prefix || slices.Contains(x.marks[m.text], m) {
		return
	}
	x.marks[m.text] = append(x.marks[m.text], m)
	if start := m.text[:prefix]; !slices.Contains(x.lengths[start], len(m.text)) {
		x.lengths[start] = append(x.lengths[start], len(m.text))
	}
}

// find returns the marks in a folded text. Of two that overlap, as "Hoodie" and "Hoodie with Logo" do, it takes the longer.
func (x *index) find(text string) []mark {
	var found []mark
	for at := 0; at+prefix <= len(text); at++ {
		for _, length := range x.lengths[text[at:at+prefix]] {
			if end := at + length; end <= len(text) && x.marks[text[at:end]] != nil && isBreak(text, at) && isBreak(text, end) {
				found, at = append(found, x.marks[text[at:end]]...), end-1
				break
			}
		}
	}
	return found
}

// isBreak reports whether a word can begin or end at an offset. In a script with no spaces, it can anywhere.
func isBreak(text string, at int) bool {
	inWord := func(r rune) bool {
		return unicode.IsDigit(r) || unicode.In(r, unicode.Latin, unicode.Cyrillic, unicode.Greek)
	}
	before, _ := utf8.DecodeLastRuneInString(text[:at])
	after, _ := utf8.DecodeRuneInString(text[at:])
	return !inWord(before) || !inWord(after)
}

// typography undoes what a site's templates do to a name.
var typography = strings.NewReplacer("–", "-", "—", "-", "’", "'", "‘", "'", "″", `"`, `\"`, `"`, `\/`, "/", "×", "x")

func fold(text string) string { return match.Fold(typography.Replace(text)) }
