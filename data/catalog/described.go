package catalog

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"sameshelf/data/match"
)

// maxDescription is the longest reference, in bytes, that is read as a description.
const maxDescription = 300

// filler matches the words around a variant's values that say nothing themselves.
var filler = regexp.MustCompile(`\b(in|the|and|with|size|colou?r|variant|variation|product|item|option|sku|id|farbe|größe|variante|mit|und)\b|颜色|顏色|尺码|尺寸|规格|款式|[的款色]`)

// described resolves a product's name or ID with some of a variant's values
// around it, as in "Tote - Black / Large". Every word must be accounted for.
func (c *Catalog) described(r *references, reference string) []Variant {
	if len(reference) > maxDescription || strings.Contains(reference, "://") && !strings.Contains(reference, " ") {
		return nil
	}
	// A store labels an SKU in its own language. A product's name in that place is no label, and must agree.
	if label, sku, _ := strings.Cut(reference, ": "); r.skus[sku] != nil && c.described(r, label) == nil {
		return r.skus[sku]
	}
	var starts []int
	previous := ' '
	for i, letter := range reference + " " {
		if !isInWord(letter) || !isInWord(previous) {
			starts = append(starts, i)
		}
		previous = letter
	}
	// The longest name wins, so that "Hoodie with Logo" is not a Hoodie.
	var product []Variant
	from, to := 0, 0
	for n, start := range starts[:min(len(starts), 12)] {
		for _, end := range starts[n+1:] {
			if part := reference[start:end]; end-start > to-from && part == strings.TrimSpace(part) {
				if found := c.head(r, reference[:start], part); found != nil {
					product, from, to = found, start, end
				}
			}
		}
	}
	if product == nil {
		return nil
	}
	rest := ownLink.ReplaceAllStringFunc(reference[:from]+" "+reference[to:], func(address string) string {
		linked := c.resolve(r, address)
		if both := slices.DeleteFunc(slices.Clone(product), func(v Variant) bool { return !slices.Contains(linked, v) }); len(both) > 0 {
			product, address = both, ""
		}
		return address
	})
	return slices.DeleteFunc(slices.Clone(product), func(v Variant) bool { return !c.accountsFor(v, rest) })
}

// ownLink matches what may be a link beside a name.
var ownLink = regexp.MustCompile(`(https?:/)?/[^\s()\[\]]+`)

// head resolves the part of a description that names the product. A name may
// stand anywhere, and may have lost its article. An ID comes first, or after a
// word such as "variant", which a short one needs to be told from a size.
func (c *Catalog) head(r *references, before, part string) []Variant {
	introduced := before != "" && strings.Trim(filler.ReplaceAllString(before, ""), " :#") == ""
	if r.names[part] != nil || introduced || before == "" && len(part) > 3 {
		if found := c.resolve(r, part); found != nil {
			return found
		}
	}
	return r.names["the "+part]
}

func isInWord(r rune) bool {
	return !unicode.Is(unicode.Han, r) && (unicode.IsLetter(r) || unicode.IsDigit(r))
}

// accountsFor reports whether a text has nothing in it but a variant's own values, and names no sibling's.
func (c *Catalog) accountsFor(v Variant, text string) bool {
	valuesOf := func(variants ...Variant) (values []string) {
		for _, v := range variants {
			for _, attribute := range append(c.Attributes(), VariantID, SKU) {
				if attribute != InStock && attribute != Price {
					values = append(values, c.Values(v, attribute)...)
				}
			}
		}
		return values
	}
	own, left := valuesOf(v), []byte(match.Wording(text))
	namings := match.Namings(text, slices.Concat(valuesOf(c.Siblings(v)...), c.Attributes()))
	for _, n := range namings {
		isOwn := slices.ContainsFunc(namings, func(same match.Naming) bool {
			return same.Start == n.Start && same.End == n.End && (slices.Contains(own, same.Value) || c.Has(same.Value))
		})
		if !isOwn || n.Negated {
			return false
		}
		copy(left[n.Start:n.End], strings.Repeat(" ", n.End-n.Start))
	}
	rest := filler.ReplaceAllString(string(left), " ")
	for _, amount := range slices.Backward(match.Notation{}.Amounts(rest)) { // a price is a claim, and picks nothing
		rest = rest[:amount.Start] + rest[amount.End:]
	}
	return !strings.ContainsFunc(rest, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
}
