package match

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// A Kind is what one attribute's column holds. It settles what two values mean
// there: 8W is eight watts among lamps, and a wide shoe among sizes.
//
// The zero Kind knows no column, and takes every reading that could be meant.
type Kind struct {
	noFlags     bool            // it is not a column of yes and no, so 1 is not "yes"
	coded       bool            // a letter after a number is a part of the value, and not its unit
	unitsDiffer bool            // it has one amount both with a unit and without
	distinct    map[string]bool // folded values that look like another, which the catalog tells apart from it
	handles     map[string]bool // values that may be a shop's handle for a label
}

var (
	// codedNumber matches a number with one letter, such as 8W or 32G.
	codedNumber = regexp.MustCompile(`^[\d.,]+ ?[a-z]$`)
	handle      = regexp.MustCompile(`^[a-z0-9]+(-[a-z0-9]+)*$`)
)

// KindOf reads a column. values are its different cells. rivals are sets of
// cells that tell one product's variants apart, and so are never the same.
func KindOf(attribute string, values []string, rivals [][]string) Kind {
	k := Kind{distinct: map[string]bool{}, handles: map[string]bool{}}
	k.noFlags = len(values) > 0 && !areFlags(values)
	for _, value := range values {
		if handle.MatchString(value) && strings.Trim(value, "0123456789") != "" {
			k.handles[value] = true
		}
	}
	if UnitInName(attribute) == "" {
		k.coded, k.unitsDiffer = readNumbers(values)
		k.coded = k.coded || strings.Contains(attribute, "size")
	}
	for _, set := range rivals {
		for _, value := range k.lookAlikes(set) {
			k.distinct[value] = true
		}
	}
	return k
}

// areFlags reports whether all of some values are a yes or a no. N and F both
// read as no, so a column with both holds codes.
func areFlags(values []string) bool {
	letters := map[bool]string{}
	for _, value := range values {
		flag, ok := Bool(value)
		if !ok {
			return false
		}
		value = Fold(value)
		if len(value) == 1 {
			if letters[flag] != "" && letters[flag] != value {
				return false
			}
			letters[flag] = value
		}
	}
	return true
}

// readNumbers says whether a column's letters after numbers are codes, and
// whether it has an amount both with a unit and without.
func readNumbers(values []string) (coded, unitsDiffer bool) {
	letters, others := map[string]bool{}, false
	bare, measured := map[string]bool{}, map[string]bool{}
	for _, value := range values {
		q, isNumber := Number(value)
		value = Fold(value)
		if codedNumber.MatchString(value) {
			letters[value[len(value)-1:]] = true
		} else if q.Unit == "" {
			others = true
		}
		if amount := q.Amount.String(); isNumber {
			bare[amount], measured[amount] = bare[amount] || q.Unit == "", measured[amount] || q.Unit != ""
			unitsDiffer = unitsDiffer || bare[amount] && measured[amount]
		}
	}
	return len(letters) > 1 || len(letters) == 1 && others, unitsDiffer
}

// lookAlikes returns, folded, those of some values that are written differently and would be taken for the same.
func (k Kind) lookAlikes(values []string) []string {
	var found []string
	byKey := map[string][]string{}
	for _, value := range values {
		value = Fold(value)
		for _, key := range IndexForms(value) {
			for _, other := range byKey[key] {
				if other != value && k.resembles(value, other) {
					found = append(found, value, other)
				}
			}
			if !slices.Contains(byKey[key], value) {
				byKey[key] = append(byKey[key], value)
			}
		}
	}
	return found
}

// UnitInName returns the unit that an attribute's name ends in, as laptop_inches does, or "".
func UnitInName(attribute string) string {
	return Unit(attribute[strings.LastIndex(attribute, "_")+1:])
}

// SameOption reports whether two of a store's own texts are one value of an option, where 8 and 8W are two.
func SameOption(a, b string) bool { return Kind{coded: true}.Same(a, b) }

// Same reports whether two values say the same thing, where no column is known.
func Same(a, b string) bool { return Kind{}.Same(a, b) }

// Same reports whether two values of the column say the same thing. Nothing is
// the same as an empty value.
func (k Kind) Same(a, b string) bool {
	a, b = Fold(a), Fold(b)
	switch {
	case a == "" || b == "":
		return false
	case a == b:
		return true
	case k.distinct[a] && k.distinct[b]:
		return false
	}
	return k.resembles(a, b)
}

// resembles reports whether two folded values differ only in how they are spelled.
func (k Kind) resembles(a, b string) bool {
	if unhyphenated(a) == unhyphenated(b) || k.handles[a] && isHandleOf(a, b) || k.handles[b] && isHandleOf(b, a) {
		return true
	}
	x, isNumber := Number(a)
	y, alsoNumber := Number(b)
	if isNumber && alsoNumber {
		return x.Equal(y) && (x.Unit == y.Unit || !k.unitsDiffer && !k.IsCode(a) && !k.IsCode(b))
	}
	if k.noFlags || len(a) == 1 && len(b) == 1 && !isNumber && !alsoNumber { // two letters are two codes
		return false
	}
	yes, isFlag := Bool(a)
	alsoYes, alsoFlag := Bool(b)
	return isFlag && alsoFlag && yes == alsoYes
}

// IsCode reports whether a value that reads as a number and a unit is, in this column, a code such as the shoe size 8W.
func (k Kind) IsCode(value string) bool { return k.coded && codedNumber.MatchString(Fold(value)) }

// HoldsFlags reports whether the column may be one of yes and no.
func (k Kind) HoldsFlags() bool { return !k.noFlags }

// isHandleOf reports whether a handle is what a shop would make of a label. A
// sign at the label's end, as in A+ or 10", is a part of what it says.
func isHandleOf(handle, label string) bool {
	isSign := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != ')' }
	return label == strings.TrimFunc(label, isSign) && Handle(label) == handle
}

// Handle is [Slug] without accents, as Shopify and WordPress write one: "Café / Crème" is cafe-creme.
func Handle(label string) string {
	return Slug(strings.Map(func(r rune) rune {
		if r >= '\u0300' && r <= '\u036f' {
			return -1
		}
		return r
	}, norm.NFD.String(label)))
}
