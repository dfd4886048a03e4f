package extract

import (
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/shopspring/decimal"

	"sameshelf/data/contract"
	"sameshelf/data/match"
)

// offer takes price, currency and stock from a product, a variant or an offer.
func (rr recordReader) offer(r record, item *contract.Item) {
	code := strings.ToUpper(r.text(Currency, "price_currency", "currency_code"))
	if match.IsCode(code) {
		item.Set(Currency, code, "")
	}
	for _, key := range slices.Concat(priceKeys, rangeKeys, []string{"price_specification"}) {
		// Shopify and UCP give amounts in minor units, and do not say so.
		minor := rr.layout.MinorUnits || rr.layout.MinorDigits > 0 || strings.HasPrefix(item.ID, "gid://") && isMoneyObject(r[key]) || namesMinorUnits(key)
		if amount, ok := rr.money(r[key], code, minor); ok && (key != "sale_price" || !amount.Value.IsZero()) {
			setPrice(item, amount, rr.place(r, Price, key))
			break
		}
	}
	key := r.key(stockKeys...)
	stock := r[key]
	if inner := asRecord(stock); len(inner) > 0 {
		stock = inner.first(append(stockKeys, "status", "quantity")...)
	}
	if inStock, ok := rr.stock(scalar(stock)); ok {
		item.Set(InStock, strconv.FormatBool(inStock), rr.place(r, InStock, key))
	} else if gone, ok := match.Bool(r.text("sold_out", "out_of_stock")); ok {
		item.Set(InStock, strconv.FormatBool(!gone), rr.place(r, InStock, "sold_out"))
	}
}

// leadingCount matches a count with a word after it, as in "24 pcs".
var leadingCount = regexp.MustCompile(`^\d+\b`)

func (rr recordReader) stock(value string) (inStock, ok bool) {
	if value == "" {
		return false, false
	} else if soldOut := rr.layout.SoldOut; len(soldOut) > 0 {
		return !slices.ContainsFunc(soldOut, func(word string) bool { return match.Same(word, value) }), true
	}
	if inStock, ok = match.Stock(value); ok {
		return inStock, true
	} else if inStock, ok = match.StockPhrase(value); ok {
		return inStock, true
	}
	return match.Stock(leadingCount.FindString(value))
}

func namesMinorUnits(key string) bool {
	return strings.Contains(key, "cent") || strings.Contains(key, "minor")
}

func isMoneyObject(v any) bool {
	r := asRecord(v)
	return r[Currency] != nil || r["min"] != nil && isMoneyObject(r["min"])
}

// formerPrice matches the kinds of schema.org price that nobody is charged.
var formerPrice = regexp.MustCompile(`(?i)list|strike|msrp|srp|minimumadvertised`)

// money reads a number, a written amount, or an object or list that holds one.
func (rr recordReader) money(v any, code string, minor bool) (match.Amount, bool) {
	for _, entry := range asList(v) {
		r := asRecord(entry)
		if len(r) == 0 {
			return rr.money(entry, code, minor)
		} else if formerPrice.MatchString(r.text("price_type")) {
			continue
		}
		if own := strings.ToUpper(r.text(Currency, "currency_code", "price_currency")); own != "" {
			code = own
		}
		if shown, ok := rr.money(r.text("display", "formatted"), code, false); ok && !minor {
			return shown, true
		}
		for _, key := range []string{"sale_price", "price", "amount", "value", "min", "min_variant_price", "cents", "cent_amount", "minor_units", "amount_minor"} {
			digits, stated := match.Number(r.text("currency_minor_unit", "fraction_digits"))
			amount, ok := rr.money(r[key], code, !stated && (minor || namesMinorUnits(key)))
			if stated {
				amount.Value = amount.Value.Shift(-int32(digits.Amount.IntPart()))
			}
			if ok && (key != "sale_price" || !amount.Value.IsZero()) {
				return amount, true
			}
		}
	}
	if asList(v) != nil {
		return match.Amount{}, false
	}
	amount, ok := rr.amount(v)
	if match.IsCode(code) && !match.IsCode(amount.Currency) {
		amount.Currency = code
	}
	if minor {
		amount.Value = amount.Value.Shift(-int32(rr.minorDigits(firstCode(amount.Currency, rr.Currency))))
	}
	return amount, ok
}

func (rr recordReader) minorDigits(currency string) int {
	switch {
	case rr.layout.MinorDigits > 0:
		return rr.layout.MinorDigits
	case rr.MinorDigits != nil:
		return rr.MinorDigits(currency)
	}
	return match.Decimals(currency)
}

func firstCode(a, b string) string {
	if match.IsCode(a) {
		return a
	}
	return b
}

// plainNumber matches a number as a program writes it.
var plainNumber = regexp.MustCompile(`^\d+(\.\d+)?$`)

func (rr recordReader) amount(v any) (match.Amount, bool) {
	text := scalar(v)
	_, isNumber := v.(json.Number)
	if isNumber || plainNumber.MatchString(text) && rr.source != contract.FromProse && !isGrouped(text) {
		value, err := decimal.NewFromString(text)
		return match.Amount{Value: value.Round(6)}, err == nil && !value.IsNegative()
	}
	if amounts := rr.notation.Amounts(text); len(amounts) > 0 {
		return amounts[0], true
	}
	if numbers := rr.notation.Numbers(text); len(numbers) == 1 && len(text) <= 32 {
		return numbers[0], true
	}
	return match.Amount{}, false
}

// isGrouped reports whether a plain number such as 1.299 more likely has a thousands mark than three decimals.
func isGrouped(text string) bool {
	_, doubtful := match.DecimalMark(text)
	return doubtful && !strings.HasSuffix(text, "0")
}
