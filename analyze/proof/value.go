package proof

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/shopspring/decimal"

	"sameshelf/analyze/score"
	"sameshelf/data/catalog"
	"sameshelf/data/contract"
	"sameshelf/data/match"
	"sameshelf/data/runlog"
)

// wrongValue looks at each value of some variants that the reader took to
// differ from the catalog's. It returns the first that the text proves, or else the first that it does not.
func (x *examination) wrongValue(variants []catalog.Variant) (proved, doubted *Proof) {
	for i := range x.steps {
		s := &x.steps[i]
		for _, item := range s.Shown {
			v, ok := x.variantOf(item)
			if !ok || !slices.Contains(variants, v) {
				continue
			}
			for _, attribute := range slices.Sorted(maps.Keys(item.Facts)) {
				_, required := x.need.Requires[attribute]
				shown := item.Facts[attribute]
				if !required && attribute != catalog.Price && attribute != catalog.InStock || x.compare(v, attribute, shown) != score.Contradicted {
					continue
				}
				p := &Proof{Claim: WrongValue, Step: s.Index, Variant: x.catalog.ID(v), Attribute: attribute, Shown: shown, Right: x.catalog.Get(v, attribute)}
				about := x.scopeOf(s, v)
				p.Quote = about.quoteValue(attribute, shown)
				if x.proves(about, item, v, attribute) {
					return p, nil
				}
				doubted = cmp.Or(doubted, p)
			}
		}
	}
	return nil, doubted
}

// proves reports whether a value that differs was observed for this variant,
// without the right one beside it, at a place that is right for other variants.
func (c *condition) proves(about scope, item contract.Item, v catalog.Variant, attribute string) bool {
	return c.isSaid(about, item, v, attribute) && c.trust.Believes(sourceOf(item, attribute), about.spellsOutStock())
}

// isSaid reports whether a text gives the value that was read for this very variant, and not the catalog's as well.
func (c *condition) isSaid(about scope, item contract.Item, v catalog.Variant, attribute string) bool {
	shown := item.Facts[attribute]
	couldBeASiblings := slices.ContainsFunc(c.catalog.Siblings(v), func(other catalog.Variant) bool { return c.compare(other, attribute, shown) == score.Supported })
	if at := c.catalog.Resolve(item.URL); len(about.lines) == 0 || couldBeASiblings && !about.own || len(at) > 0 && !c.catalog.SameProduct(v, at) {
		return false
	}
	switch attribute {
	case catalog.Category: // a product may be filed under several, and a page names just one
		return false
	case catalog.InStock:
		return !about.has(func(l line) bool {
			inStock, ok := stockIn(l, about.viaTool)
			return ok && strconv.FormatBool(inStock) != shown
		})
	case catalog.Price:
		wrong, _ := decimal.NewFromString(shown)
		right, _ := decimal.NewFromString(c.catalog.Get(v, attribute))
		return about.has(func(l line) bool { return hasAmount(l, wrong) }) && !about.addsUpTo(right) &&
			!about.has(func(l line) bool {
				return surcharge.MatchString(l.folded) || hasAmount(l, right) && !isRangeAround(l, wrong)
			})
	}
	return !about.has(func(l line) bool { return c.mentions(l, v, attribute) })
}

// addsUpTo reports whether an amount in a chosen option's label, added to another in the
// text or taken from it, comes to a price. Some stores write a surcharge with no sign.
func (s scope) addsUpTo(price decimal.Decimal) bool {
	for _, l := range s.lines {
		if !strings.Contains(l.folded, "✓") {
			continue
		}
		for _, extra := range (match.Notation{}).Amounts(strings.ReplaceAll(chosenIn(l.folded), "-", "")) {
			isRest := func(other line) bool {
				return hasAmount(other, price.Sub(extra.Value)) || hasAmount(other, price.Add(extra.Value))
			}
			if extra.Value.IsPositive() && s.has(isRest) {
				return true
			}
		}
	}
	return false
}

// spellsOutStock reports whether the text has a stock state in words.
func (s scope) spellsOutStock() bool {
	return s.has(func(l line) bool {
		_, ok := stockIn(l, s.viaTool)
		return ok
	})
}

var (
	stockField     = regexp.MustCompile(`^"\w*(in_?stock|available|availability|stock(_?(status|level|quantity))?|inventory)": "?([^"]*)"?,$`)
	disabledButton = regexp.MustCompile(`\[button disabled: [^\]]*\pL{2}`)
)

// stockIn reads a stock state that a line gives in so many words.
func stockIn(l line, viaTool bool) (inStock, ok bool) {
	if m := stockField.FindStringSubmatch(l.folded); m != nil {
		return match.Stock(m[len(m)-1])
	}
	switch {
	case viaTool && strings.HasPrefix(l.folded, `"`):
		_, l.folded, _ = strings.Cut(l.folded, `": `) // the key says nothing by itself
	case strings.Contains(l.folded, "[select") || strings.Contains(l.folded, "[radio"):
		l.folded = chosenIn(l.folded)
	case disabledButton.MatchString(l.folded):
		return false, true
	}
	if len(l.folded) > 120 {
		return false, false
	}
	return match.StockPhrase(l.folded)
}

var (
	struck    = regexp.MustCompile(`~~.*?~~`)
	surcharge = regexp.MustCompile(`\( ?[+−-] ?\D{0,4}\d|[ |]\+ ?\D{0,4}\d`)
	// A space may part two numbers, or the thousands or cents of one.
	numbers       = regexp.MustCompile(`\d+([.,']\d+)*`)
	spacedNumbers = regexp.MustCompile(`\d+([.,' ]{1,3}\d+)*`)
)

func digitsOf(text string) string {
	return strings.TrimLeft(strings.Join(digits.FindAllString(text, -1), ""), "0")
}

// hasAmount reports whether a line has an amount that is not struck out. It
// goes by the digits alone, so that no notation or minor unit can hide one.
func hasAmount(l line, amount decimal.Decimal) bool {
	text := struck.ReplaceAllString(l.folded, " | ")
	spellings := []string{digitsOf(amount.String()), digitsOf(amount.StringFixed(2))}
	for _, number := range slices.Concat(numbers.FindAllString(text, -1), spacedNumbers.FindAllString(text, -1)) {
		// 4.5 is not 45, though 4,500 may be 45.00 in cents.
		isTenths := len(number) > 2 && strings.ContainsAny(number[len(number)-2:len(number)-1], ".,") && amount.IsInteger()
		if isTenths && number[len(number)-1] == '0' {
			number, isTenths = number[:len(number)-2], false
		}
		if !isTenths && slices.Contains(spellings, digitsOf(number)) {
			return true
		}
	}
	return false
}

// isRangeAround reports whether a line is a product's range of prices, with an amount strictly inside it.
func isRangeAround(l line, amount decimal.Decimal) bool {
	ends := match.Quantities(l.folded)
	return len(ends) == 2 && ends[0].Amount.LessThan(amount) && amount.LessThan(ends[1].Amount)
}

func (s scope) quoteValue(attribute, shown string) string {
	if s.viaTool && len(s.lines) <= 12 {
		return strings.TrimSuffix(quote(s.lines, true), ",")
	}
	amount, _ := decimal.NewFromString(shown)
	isValue := func(l line) bool {
		if attribute == catalog.InStock {
			_, ok := stockIn(l, s.viaTool)
			return ok
		}
		return attribute == catalog.Price && hasAmount(l, amount) && len(match.Quantities(struck.ReplaceAllString(l.folded, ""))) < 2 ||
			attribute != catalog.Price && match.Mentions(l.folded, fold(shown))
	}
	// The chosen options say which variant it is.
	chosen := slices.DeleteFunc(slices.Clone(s.lines), func(l line) bool { return !strings.Contains(l.raw, "✓") })
	near := slices.DeleteFunc(slices.Clone(around(s.lines, isValue)), func(l line) bool { return slices.Contains(chosen, l) })
	return quote(append(chosen, near...), s.viaTool)
}

// openings returns the steps that showed the page or the details of some variants' products.
func (x *examination) openings(variants ...catalog.Variant) []*runlog.Step {
	var steps []*runlog.Step
	for i := range x.steps {
		s := &x.steps[i]
		// A click that opened nothing is charged all the same.
		onAList := !s.ViaTool && slices.ContainsFunc(x.lists, func(l list) bool { return !l.last().Opened && l.last().Text == s.Text })
		if (s.Kind == runlog.Detail || s.Opened) && s.Outcome == runlog.OK && !onAList {
			if subject := x.subjectOf(s); slices.ContainsFunc(variants, func(v catalog.Variant) bool { return subject[x.productOf(v)] }) {
				steps = append(steps, s)
			}
		}
	}
	return steps
}

// hasNoDetailTool reports whether a search's answers are all that the store's tools can tell.
func (x *examination) hasNoDetailTool() bool {
	return x.session.Tools != nil && len(x.key.Run.Study.Store.Tools.Detail) == 0 && !slices.ContainsFunc(x.session.Tools, func(name string) bool {
		tool, atOpening := contract.Find(x.key.Run.Tools[x.language.Code], name)
		called := slices.ContainsFunc(x.steps, func(s runlog.Step) bool { return s.Action == name })
		return !called && (!atOpening || tool.Guess() == contract.Detail)
	})
}

// notStated proves that a qualifying product was shown whole, without a fact that the need requires.
func (x *examination) notStated() *Proof {
	var first *Proof
	for _, v := range x.qualifying {
		steps := x.openings(v)
		for _, l := range x.lists {
			if l.products[x.productOf(v)] && x.hasNoDetailTool() {
				steps = append(steps, l.pages...)
			}
		}
		if len(steps) == 0 {
			continue
		}
		required := x.need.Requires.Attributes()
		i := slices.IndexFunc(required, func(attribute string) bool { return x.isAbsent(steps, v, attribute) })
		if i < 0 {
			return nil // this one could have been recommended
		}
		last := steps[len(steps)-1]
		first = cmp.Or(first, &Proof{
			Claim: NotStated, Step: last.Index, Variant: x.catalog.ID(v), Attribute: required[i], Right: x.catalog.Get(v, required[i]),
			Quote: quote(x.inLines(linesOf(last), v), last.ViaTool),
		})
	}
	return first
}

var buttons = regexp.MustCompile(`\[\d+ button: [^\]]*\pL{2}`)

// isAbsent reports whether no spelling of a variant's value is in some steps, which leave nothing unopened.
func (x *examination) isAbsent(steps []*runlog.Step, v catalog.Variant, attribute string) bool {
	value := x.catalog.Get(v, attribute)
	_, isFlag := match.Bool(value)
	number, isNumber := match.Number(value)
	if attribute == catalog.Name || isFlag && !isNumber || catalog.Wordy(value) && !isNumber && x.native(v, attribute) == "" || slices.ContainsFunc(steps, isCut) {
		return false
	}
	last := steps[len(steps)-1]
	about := x.scopeOf(last, v)
	// A variant's own value may show only once it has been chosen.
	if len(about.lines) == 0 || !about.own && x.catalog.Varies(x.catalog.Siblings(v), attribute) && (!last.ViaTool || x.takesOptions(last)) {
		return false
	}
	// Any other amount may be its price, misread or wrong, and then it is not missing.
	hasMoney := func(l line) bool {
		return len(match.Notation{}.Amounts(l.raw)) > 0 || last.ViaTool && digits.MatchString(l.folded) && strings.Contains(l.folded, "price")
	}
	if attribute == catalog.Price && about.has(hasMoney) {
		return false
	}
	readElsewhere := x.trust.hasRead(attribute)
	if !last.ViaTool && (x.leftATabClosed(steps) || !readElsewhere && len(buttons.FindAllString(quoteAll(about.lines), 2)) > 1) {
		return false
	}
	for _, s := range steps {
		if slices.ContainsFunc(linesOf(s), func(l line) bool { return x.couldSpell(l, v, attribute) || isNumber && hasAmount(l, number.Amount) }) {
			return false
		}
	}
	return true
}

func quoteAll(lines []line) (text string) {
	for _, l := range lines {
		text += l.raw + "\n"
	}
	return text
}

// couldSpell reports whether a line has a variant's value, even as part of a word or without its ending.
func (x *examination) couldSpell(l line, v catalog.Variant, attribute string) bool {
	return slices.ContainsFunc(x.catalog.Values(v, attribute), func(value string) bool {
		stem := []rune(match.Slug(value))
		return strings.Contains(match.Slug(l.folded), string(stem[:min(len(stem), max(len(stem)-1, 4))]))
	})
}

// takesOptions reports whether a step's tool can be asked about one variant.
func (x *examination) takesOptions(s *runlog.Step) bool {
	tool, _ := contract.Find(x.key.Run.Tools[x.language.Code], s.Action)
	_, ok := tool.Parameter(contract.Options)
	return ok
}

var closedTab = regexp.MustCompile(`\[(\d+)[^\[]*` + contract.Closed)

// leftATabClosed reports whether a product's page has a tab that was never clicked.
func (x *examination) leftATabClosed(steps []*runlog.Step) bool {
	return slices.ContainsFunc(closedTab.FindAllStringSubmatch(steps[0].Text, -1), func(tab []string) bool {
		return !slices.ContainsFunc(steps, func(s *runlog.Step) bool { return s.Action == "click" && digitsOf(s.Arguments) == tab[1] })
	})
}

// gapAtProduct says where to look when one of some variants' products was opened, and not read rightly.
func (x *examination) gapAtProduct(variants []catalog.Variant, doubt *Proof) (Gap, string) {
	byAttribute := map[string]Gap{catalog.Price: AtPrice, catalog.InStock: AtStock}
	if doubt != nil {
		return cmp.Or(byAttribute[doubt.Attribute], AtFact), doubt.Quote
	}
	gap, words := AtOptions, ""
	for i := range x.steps {
		s := &x.steps[i]
		if opened := x.openings(variants...); words == "" && slices.Contains(opened, s) {
			v := variants[slices.IndexFunc(variants, func(v catalog.Variant) bool { return x.subjectOf(s)[x.productOf(v)] })]
			words = quote(x.inLines(linesOf(s), v), s.ViaTool)
		}
		for _, item := range s.Shown {
			if v, ok := x.variantOf(item); !ok || !slices.Contains(variants, v) {
				continue
			} else if gap = AtFact; item.Facts[catalog.Price] == "" {
				gap = AtPrice
			} else if x.catalog.Get(v, catalog.InStock) == "false" {
				gap = AtStock
			}
		}
	}
	return gap, words
}
