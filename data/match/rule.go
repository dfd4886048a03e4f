package match

import (
	"math"
	"slices"
)

// A PriceRule turns one price into another, as a tax does: times Rate, plus Fixed.
type PriceRule struct{ Rate, Fixed float64 }

// OneRule finds a rule, other than leaving prices as they are, that turns nearly
// all of some known prices into the ones shown. It takes three different prices to tell.
func OneRule(known, shown []float64) (PriceRule, bool) {
	if len(slices.Compact(slices.Sorted(slices.Values(known)))) < 3 {
		return PriceRule{}, false
	}
	var rules []PriceRule
	for i := range known {
		rules = append(rules, PriceRule{Rate: round(shown[i]/known[i], 3)})
	}
	low := slices.Index(known, slices.Min(known))
	for i := range known {
		if known[i] != known[low] {
			rate := round((shown[i]-shown[low])/(known[i]-known[low]), 3)
			rules = append(rules, PriceRule{rate, round(shown[low]-rate*known[low], 2)})
		}
	}
	for _, rule := range rules {
		fits := 0
		for i := range known {
			if rule.Fits(known[i], shown[i]) && known[i] != shown[i] {
				fits++
			}
		}
		if 4*fits >= 3*len(known) && fits >= 3 {
			return rule, true
		}
	}
	return PriceRule{}, false
}

// Fits reports whether the rule turns one price into another, to the cent.
func (r PriceRule) Fits(known, shown float64) bool {
	return math.Abs(known*r.Rate+r.Fixed-shown) < 0.0151
}

func round(x float64, places int) float64 {
	return math.Round(x*math.Pow10(places)) / math.Pow10(places)
}
