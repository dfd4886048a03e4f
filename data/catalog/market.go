package catalog

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/shopspring/decimal"
	"golang.org/x/text/language"
	"golang.org/x/text/language/display"

	"sameshelf/data/match"
	"sameshelf/data/table"
)

// A Market says which of an export's prices shoppers see. Its zero value takes
// the export's own prices, as they are today.
type Market struct {
	Name     string // picks a price column or a store view, in an export that has them
	Currency string
	Tax      Tax
	Day      time.Time         // decides which sales are on
	Locales  map[string]string // of the study's languages, by code
}

// Tax is what a store adds to the prices in its export before it shows them.
type Tax struct {
	Rate  float64 `json:"rate,omitempty"`  // a share of the price
	Fixed float64 `json:"fixed,omitempty"` // added after that
}

// Problem says why a tax cannot be meant, or returns "".
func (t Tax) Problem() string {
	if t.Rate >= 0 && t.Rate < 1 && t.Fixed >= 0 && t.Fixed < 1e12 {
		return ""
	}
	return "needs a rate from 0 to 1, such as 0.2 for 20%, and a fixed amount that is not negative"
}

// isCalled reports whether an export's name for a market is this one's. A country's code stands for its English name.
func (m Market) isCalled(name string) bool {
	if region, err := language.ParseRegion(m.Name); err == nil && match.Same(display.English.Regions().Name(region), name) {
		return true
	}
	return match.Same(m.Name, name)
}

// Adjustments are the cells, as written, that turn a variant's listed price into the one that shoppers pay.
type adjustments struct {
	surcharge    string
	salePrice    string
	discount     string // an amount, or a share with a percent sign
	starts, ends string // the first and last days of the sale price or the discount
	anySalePrice bool   // the platform takes a sale price even if it is the higher
	isGross      bool   // the price is as shown, with any tax
}

// money reads one of an entry's amounts. An empty cell is zero.
func (b *builder) money(e *entry, text string, mark byte) (match.Quantity, error) {
	amount, ok := match.NumberWith(cmp.Or(text, "0"), mark)
	if !ok || amount.Unit != "" && !match.IsCurrency(amount.Unit) || amount.Amount.IsNegative() && text != e.surcharge {
		return amount, b.fail(e, "the price %q is not an amount of money; leave it empty to skip the variant", text)
	}
	return amount, nil
}

// shownPrice works out what a shopper is asked to pay, and returns the currencies that were written.
func (b *builder) shownPrice(e *entry, mark byte) (price decimal.Decimal, units []string, err error) {
	written := []string{b.get(e, Price), e.surcharge, e.salePrice, strings.TrimRight(e.discount, "%％ ")}
	amounts := make([]decimal.Decimal, len(written))
	for i, text := range written {
		if text == "" {
			continue
		}
		amount, err := b.money(e, text, mark)
		if err != nil {
			return price, nil, err
		}
		amounts[i], units = amount.Amount, append(units, amount.Unit)
	}
	price, salePrice, discount := amounts[0].Add(amounts[1]), amounts[2], amounts[3]
	digits := int32(match.Decimals(cmp.Or(b.market.Currency, b.currency)))
	reduced := price
	switch isShare := len(written[3]) < len(e.discount); {
	case salePrice.IsPositive() && (salePrice.LessThan(price) || e.anySalePrice || written[0] == ""): // a sale price of 0 is no sale
		reduced = salePrice
	case isShare && discount.IsPositive():
		reduced = price.Sub(price.Mul(discount).Shift(-2)).Round(digits)
	default:
		reduced = price.Sub(discount)
	}
	if reduced.IsNegative() {
		return price, nil, b.fail(e, "the price is below zero after its discount or surcharge")
	}
	if !reduced.Equal(price) {
		if isOn, err := b.isSaleOn(e); err != nil {
			return price, nil, err
		} else if isOn {
			price = reduced
		}
	}
	if tax := b.market.Tax; tax != (Tax{}) && !e.isGross && price.IsPositive() {
		price = price.Add(price.Mul(decimal.NewFromFloat(tax.Rate))).Add(decimal.NewFromFloat(tax.Fixed)).Round(digits)
	}
	return price, units, nil
}

// isSaleOn reports whether the market's day is within a sale's dates, both included.
func (b *builder) isSaleOn(e *entry) (bool, error) {
	year, month, day := cmp.Or(b.market.Day, time.Now()).Date()
	today := time.Date(year, month, day, 0, 0, 0, 0, time.UTC)
	var doubt error
	for _, limit := range []struct {
		cell     string
		excludes func(time.Time) bool
	}{{e.ends, today.After}, {e.starts, today.Before}} {
		if strings.Trim(limit.cell, "0-: ") == "" { // a database's way to write no date
			continue
		}
		readings := table.Days(limit.cell)
		switch open := slices.DeleteFunc(slices.Clone(readings), limit.excludes); {
		case len(readings) == 0:
			return false, b.fail(e, "the sale date %q is not a date; write it as 2027-01-31", limit.cell)
		case len(open) == 0:
			return false, nil
		case len(open) < len(readings):
			doubt = b.fail(e, "the sale date %q could have the day or the month first, and the price depends on which; write it as 2027-01-31", limit.cell)
		}
	}
	return true, doubt
}
