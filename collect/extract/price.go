package extract

import (
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/shopspring/decimal"

	"sameshelf/collect/dom"
)

// A Reading is what one place on a page came to.
type Reading int

// The readings.
const (
	Absent  Reading = iota // the place shows no amount
	Unclear                // it shows a range, or amounts that differ
	Clear
)

// cannotBeThePrice reports whether a sum is struck out, a surcharge, another product's or an option's.
func (p *Page) cannotBeThePrice(s Sum) bool {
	return !s.isPrice() || !p.IsOwn(s.Node) || p.inOption(s.Node)
}

// PriceAt reads the price at a selector.
func (p *Page) PriceAt(selector string) (Sum, Reading) {
	var sums []Sum
	for _, n := range p.Own(selector) {
		inside := p.sumsIn(n)
		if len(inside) == 0 && len(n.Text()) <= 40 { // the sign may be a picture, or stand outside
			inside = p.findSums(n, true)
		}
		sums = append(sums, slices.DeleteFunc(slices.Clone(inside), p.cannotBeThePrice)...)
	}
	sums = prefer(sums, func(s Sum) bool { return s.Currency != "" }) // a wide selector also holds boxes of other numbers
	sums = prefer(prefer(sums, func(s Sum) bool { return !s.Node.Has(dom.Clipped) }), func(s Sum) bool { return !s.isRate() })
	switch {
	case len(sums) == 0:
		return Sum{}, Absent
	case slices.ContainsFunc(sums, func(s Sum) bool { return s.Ranged || !s.Value.Equal(sums[0].Value) }):
		return Sum{}, Unclear
	}
	return sums[0], Clear
}

// displayedPrice returns the one price that the page displays for the product
// as it is now set, and where. stated is the price in its schema.org data, if any.
func (p *Page) displayedPrice(stated *decimal.Decimal) (price Sum, place string, reading Reading) {
	for _, selector := range p.learned.Price {
		price, reading = p.PriceAt(selector)
		if reading != Absent {
			return price, "page " + selector, reading
		}
	}
	price, reading, confident := p.guessPrice(stated)
	if reading == Clear && stated != nil && !price.Value.Equal(*stated) && !p.isTagged(price) && (!confident || p.showsBare(*stated)) {
		return Sum{}, "", Absent
	} else if reading != Clear {
		return price, "", reading
	}
	return price, "page guess " + signature(price.Node), Clear
}

// showsBare reports whether the page shows an amount in a price's box, with no sign that we know.
func (p *Page) showsBare(amount decimal.Decimal) bool {
	return slices.ContainsFunc(p.OwnNumbers(), func(s Sum) bool {
		return s.Currency == "" && s.Value.Equal(amount) && priceMarkup.MatchString(markupAround(s.Node))
	})
}

var (
	priceMarkup   = regexp.MustCompile(`price|prei?[sc]|prix|prezzo|cena|amount|cost`)
	currentMarkup = regexp.MustCompile(`sale|special|final|current|\bnow|new|our|actual|main|selling|offer`)
	formerMarkup  = regexp.MustCompile(`(^|[^bcfghs])old|\bwas|[_-]was|regular|list.?price|rrp|msrp|compare|strike|cross|before|previous|original|retail|market`)
	taxMarkup     = regexp.MustCompile(`tax|vat\b`)
	otherMarkup   = regexp.MustCompile(`sav(e|ing)|ship|deliver|per.?unit|unit.?price|month|instal|financ|klarna|afterpay|total|mini.?cart|banner|header|footer|navbar`)
)

// markupAround returns what an amount's element and the small boxes around it are called.
func markupAround(n *dom.Node) string {
	markup := n.Markup()
	for above, steps := n.Parent, 0; above != nil && steps < 3 && above.End-above.Index < 40 && len(above.Text()) <= 100; above, steps = above.Parent, steps+1 {
		markup += " " + above.Markup()
	}
	return markup
}

// The scores at which a guess is taken, and at which it is trusted over the page's data.
const (
	likely = -1
	sure   = 3
)

// guessPrice picks the amount that stands out as a shopper would see it: near
// the product's name, alone on its line, and large.
func (p *Page) guessPrice(stated *decimal.Decimal) (best Sum, reading Reading, confident bool) {
	candidates := slices.DeleteFunc(slices.Clone(p.sums), p.cannotBeThePrice)
	if len(candidates) == 0 {
		return best, Absent, false
	}
	scores, top := make([]float64, len(candidates)), 0
	first := max(0, slices.IndexFunc(candidates, func(s Sum) bool { return p.Heading == nil || s.Node.Index >= p.Heading.Index }))
	for i, s := range candidates {
		scores[i] = p.prominence(s) - math.Min(0.4*math.Abs(float64(i-first)), 2)
		if (stated != nil && s.Value.Equal(*stated) || p.isTagged(s)) && !s.Ranged {
			scores[i] += 5
		}
		if p.memory != nil && len(p.Options) > 0 && !p.memory.firstSums[sumKey(s)] { // it came with the chosen options
			scores[i] += 4
		}
		if scores[i] > scores[top] {
			top = i
		}
	}
	best = candidates[top]
	// Of two alike and side by side, the higher is the former price.
	if next := top + 1; next < len(candidates) && scores[top]-scores[next] <= 0.5 && isReduction(best, candidates[next]) {
		best = candidates[next]
	}
	switch {
	case scores[top] < likely:
		return best, Absent, false
	case best.Ranged:
		return best, Unclear, scores[top] >= sure-2
	}
	return best, Clear, scores[top] >= sure
}

func isReduction(from, to Sum) bool {
	near := to.Node.Index-from.Node.Index < 12 && !taxMarkup.MatchString(markupAround(to.Node)) && !to.isRate()
	return near && !from.Ranged && to.Value.LessThan(from.Value) && to.Value.Mul(decimal.NewFromInt(5)).GreaterThan(from.Value.Mul(decimal.NewFromInt(2)))
}

func sumKey(s Sum) string {
	return signature(s.Node.Parent) + signature(s.Node) + s.Before + s.Value.String()
}

// prominence scores how much an amount looks like the product's price.
func (p *Page) prominence(s Sum) float64 {
	score := math.Max(-1, math.Min(3, (s.Node.Size-16)/4))
	markup := markupAround(s.Node)
	for _, sign := range []struct {
		present bool
		worth   float64
	}{
		{priceMarkup.MatchString(markup), 3},
		{currentMarkup.MatchString(s.Node.Markup() + s.Node.Parent.Markup()), 0.75},
		{formerMarkup.MatchString(s.Node.Markup() + s.Node.Parent.Markup()), -2},
		{otherMarkup.MatchString(markup), -2.5},
		{taxMarkup.MatchString(markup), -1.5},
		{s.isRate(), -3},
		{s.Node.Has(dom.Clipped), -1},
		{p.Buy != nil && p.Buy.Node.Contains(s.Node), 1},
	} {
		if sign.present {
			score += sign.worth
		}
	}
	switch words := letters(s.Before + s.After); {
	case words == 0:
		score += 3
	case words <= 12:
		score += 1.5
	case words > 30:
		score -= 2.5
	}
	if p.Heading != nil {
		distance := float64(s.Node.Index - p.Heading.Index)
		if distance < 0 {
			distance = 40 - 3*distance
		}
		score -= math.Min(7, math.Max(0, distance-40)/60)
	}
	return score
}

func letters(text string) int {
	return len([]rune(strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) {
			return r
		}
		return -1
	}, text)))
}

// Surcharges returns what the chosen options say that they add to the price.
func (p *Page) Surcharges() decimal.Decimal {
	return p.sumOfChosen(func(v *Value) decimal.Decimal { return v.Surcharge })
}

// OptionAmounts adds up the amounts that the chosen options' labels give with no sign. Each may be a price, or a surcharge.
func (p *Page) OptionAmounts() decimal.Decimal {
	return p.sumOfChosen(func(v *Value) decimal.Decimal { return v.unsigned })
}

func (p *Page) sumOfChosen(amount func(*Value) decimal.Decimal) (total decimal.Decimal) {
	for _, o := range p.Options {
		if v := o.chosen(); v != nil {
			total = total.Add(amount(v))
		}
	}
	return total
}

// GuessedPrice returns the amount that stands out, whatever the profile says, and whether it does so clearly.
func (p *Page) GuessedPrice() (Sum, bool) {
	sum, reading, confident := p.guessPrice(nil)
	return sum, reading == Clear && confident
}

func (p *Page) showsAmountAt(selector string) bool {
	_, reading := p.PriceAt(selector)
	return reading != Absent
}

// isTagged reports whether an amount is the price in the page's Open Graph tags, and that can be its only one.
func (p *Page) isTagged(s Sum) bool {
	tagged, ok := p.recordReader("meta").amount(p.meta("price:amount"))
	return ok && !slices.ContainsFunc(p.Options, func(o *Option) bool { return o.Chosen != "" }) && s.Value.Equal(tagged.Value)
}
