package learn

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/shopspring/decimal"

	"sameshelf/collect/dom"
	"sameshelf/collect/extract"
	"sameshelf/data/catalog"
	"sameshelf/data/match"
	"sameshelf/data/profile"
)

var (
	priceHint    = regexp.MustCompile(`price|amount|cost`)
	writtenCents = regexp.MustCompile(`\d([.,])\d\d(\D|$)`)
)

func (l *learner) price(v catalog.Variant) decimal.Decimal {
	price, _ := decimal.NewFromString(l.Catalog.Get(v, catalog.Price))
	return price
}

// isPriceOf reports whether an amount on a page is the price of one of some
// variants, by itself or with the surcharges of the page's chosen options.
func (l *learner) isPriceOf(p *extract.Page, amount decimal.Decimal, variants []catalog.Variant) bool {
	return slices.ContainsFunc(variants, func(v catalog.Variant) bool {
		return l.price(v).Equal(amount) || l.price(v).Equal(amount.Add(p.Surcharges()))
	})
}

// pricesOn returns where a page shows the price of one of some variants. A bare number counts only if no sum of money does.
func (l *learner) pricesOn(p *extract.Page, variants []catalog.Variant) []extract.Sum {
	sums := slices.DeleteFunc(p.OwnNumbers(), func(s extract.Sum) bool { return s.Node.Has(dom.Clipped) || !l.isPriceOf(p, s.Value, variants) })
	if money := slices.DeleteFunc(slices.Clone(sums), func(s extract.Sum) bool { return s.Currency == "" }); len(money) > 0 {
		return money
	}
	return sums
}

// learnNotation finds the decimal mark, and any word for the currency that the reader does not know.
func (l *learner) learnNotation() {
	marks, signs, bare := map[string]int{}, map[string]int{}, 0
	for _, s := range l.products {
		sums := l.pricesOn(s.page, s.variants)
		if len(sums) == 0 {
			continue
		}
		if m := writtenCents.FindStringSubmatch(sums[0].Node.Text()); m != nil {
			marks[m[1]]++
		}
		if sums[0].Currency == "" {
			bare++
			before, after := strings.Fields(sums[0].Before), strings.Fields(sums[0].After)
			for _, word := range slices.Concat(after[:min(1, len(after))], before[max(0, len(before)-1):]) {
				if !strings.HasSuffix(word, ":") && !strings.ContainsFunc(word, unicode.IsDigit) && len([]rune(word)) <= 8 {
					signs[strings.TrimRight(word, ".,")]++
					break
				}
			}
		}
	}
	l.Profile.DecimalMark, _ = mostCommon(marks)
	if sign, n := mostCommon(signs); 2*n > bare && 2*bare > len(l.products) {
		l.Profile.CurrencySign = sign
	}
}

// A tally is how a list of places reads the sightings.
type tally struct{ right, wrong []sighting }

func (l *learner) readPrices(places []string, isRight func(sighting, decimal.Decimal) bool) (t tally) {
	for _, s := range l.products {
		for _, place := range places {
			sum, reading := s.page.PriceAt(place)
			if reading == extract.Clear && isRight(s, sum.Value) {
				t.right = append(t.right, s)
			} else if reading == extract.Clear {
				t.wrong = append(t.wrong, s)
			}
			if reading != extract.Absent {
				break
			}
		}
	}
	return t
}

// learnPrice finds the places of the price. The one that the most products
// agree on comes first. Others are added for the pages that it leaves unread,
// and for a price that comes with the chosen variant, but never because they
// make a product agree that shows another price at the first.
func (l *learner) learnPrice() {
	isRight, page := l.priceTest(), &l.Profile.Page
	examplesOf := func(sightings []sighting) (examples []example) {
		for _, s := range sightings {
			var nodes []*dom.Node
			for _, sum := range s.page.OwnNumbers() {
				if !sum.Ranged && !sum.Node.Has(dom.Clipped) && isRight(s, sum.Value) && (sum.Currency != "" || len(sum.Node.Text()) < 24) {
					nodes = append(nodes, sum.Node)
				}
			}
			examples = append(examples, example{s.product, withAncestors(nodes[:min(len(nodes), 4)], 2)})
		}
		return examples
	}
	main := best(l.propose(examplesOf(l.products), priceHint), func(place string) int {
		t := l.readPrices([]string{place}, isRight)
		if len(t.right) <= len(t.wrong)/2 || countProducts(t.right) < min(2, countProducts(l.products)) {
			return 0
		}
		// Of two places that are right as often, a shopper reads the one that stands out.
		return 1000*countProducts(t.right) + 10*len(t.right) + 2*l.prominent(place, t.right) + tight(place, t.right)
	})
	page.Price = nil
	if main == "" {
		return
	}
	page.Price = []string{main}
	for range 2 {
		now := l.readPrices(page.Price, isRight)
		unread := slices.DeleteFunc(slices.Clone(l.products), func(s sighting) bool { return has(now.right, s) })
		var longer []string
		gain := 0
		for _, place := range l.propose(examplesOf(unread), priceHint) {
			for _, places := range [][]string{append(slices.Clone(page.Price), place), append([]string{place}, page.Price...)} {
				t := l.readPrices(places, isRight)
				excuses := slices.ContainsFunc(now.wrong, func(s sighting) bool { return !has(t.wrong, s) }) && !l.followsTheVariant(place)
				spoils := slices.ContainsFunc(now.right, func(s sighting) bool { return !has(t.right, s) }) || len(t.wrong) > len(now.wrong)+1
				if n := len(t.right) - len(now.right); n > gain && !excuses && !spoils {
					longer, gain = places, n
				}
			}
		}
		if longer != nil {
			page.Price = longer
		}
	}
	l.learnSurcharges()
}

// priceTest returns what counts as the price on a sighting. That is the
// catalog's, unless the prices that stand out are all higher by one rule, as
// with tax: then those are the ones that a shopper reads, and check says so.
func (l *learner) priceTest() func(sighting, decimal.Decimal) bool {
	var known, shown []float64
	for _, s := range l.products {
		if v, ok := s.variant(); ok {
			if sum, sure := s.page.GuessedPrice(); sure && s.page.Surcharges().IsZero() {
				known, shown = append(known, l.price(v).InexactFloat64()), append(shown, sum.Value.InexactFloat64())
			}
		}
	}
	rule, isOff := match.OneRule(known, shown)
	return func(s sighting, amount decimal.Decimal) bool {
		if isOff && rule.Rate > 0.7 && rule.Rate < 1.4 {
			return slices.ContainsFunc(s.variants, func(v catalog.Variant) bool { return rule.Fits(l.price(v).InexactFloat64(), amount.InexactFloat64()) })
		}
		return l.isPriceOf(s.page, amount, s.variants)
	}
}

// prominent is 1 if a place is mostly where a first guess would read the price, and otherwise 0.
func (l *learner) prominent(place string, sightings []sighting) int {
	agree := 0
	for _, s := range sightings {
		guess, _ := s.page.GuessedPrice()
		if sum, _ := s.page.PriceAt(place); sum.Node == guess.Node {
			agree++
		}
	}
	return min(1, 2*agree/(len(sightings)+1))
}

// tight is 1 if a place holds little but the price, and otherwise 0.
func tight(place string, sightings []sighting) int {
	for _, s := range sightings {
		if slices.ContainsFunc(s.page.Own(place), func(n *dom.Node) bool { return len(n.Text()) > 120 }) {
			return 0
		}
	}
	return 1
}

// followsTheVariant reports whether a place shows different prices for two variants of one product.
func (l *learner) followsTheVariant(place string) bool {
	seen := map[catalog.Variant]decimal.Decimal{}
	for _, s := range l.products {
		if sum, reading := s.page.PriceAt(place); reading == extract.Clear {
			if before, ok := seen[s.product]; ok && !before.Equal(sum.Value) {
				return true
			}
			seen[s.product] = sum.Value
		}
	}
	return false
}

// learnSurcharges sees whether the price already has the chosen options' surcharges in it.
func (l *learner) learnSurcharges() {
	votes, page := map[string]int{}, &l.Profile.Page
	for _, s := range l.products {
		v, one := s.variant()
		isSigned, unsigned := !s.page.Surcharges().IsZero(), s.page.OptionAmounts()
		for _, place := range page.Price {
			sum, reading := s.page.PriceAt(place)
			switch {
			case !one || reading != extract.Clear:
			case isSigned && sum.Value.Equal(l.price(v)):
				votes[profile.Included]++
			case isSigned && l.isPriceOf(s.page, sum.Value, s.variants),
				!isSigned && unsigned.IsPositive() && sum.Value.Add(unsigned).Equal(l.price(v)):
				votes[profile.Added]++
			}
		}
	}
	page.Surcharges, _ = mostCommon(votes)
}

func has(sightings []sighting, s sighting) bool {
	return slices.ContainsFunc(sightings, func(other sighting) bool { return other.page == s.page })
}

func countProducts(sightings []sighting) int {
	products := map[catalog.Variant]bool{}
	for _, s := range sightings {
		products[s.product] = true
	}
	return len(products)
}
