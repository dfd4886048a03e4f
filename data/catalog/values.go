package catalog

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"sameshelf/data/match"
)

// decimalMark decides, from all of a file's prices, how to read one like 1.299.
func (b *builder) decimalMark() (byte, error) {
	var doubtful *entry
	var doubtfulPrice string
	points, commas := b.file.Format == shopifyJSON || b.file.Format == wooJSON, false
	for _, e := range b.pending {
		for _, price := range []string{b.get(e, Price), e.salePrice, e.surcharge} {
			mark, doubt := match.DecimalMark(price)
			if doubt && hasThreeDecimals(price, b.get(e, Currency)) {
				mark, doubt = price[strings.LastIndexAny(price, ".,．，")], false
			}
			points, commas = points || mark == '.', commas || mark == ','
			if doubt && !strings.Contains(doubtfulPrice, ".") {
				doubtful, doubtfulPrice = e, price
			}
		}
	}
	// With no other evidence, 1,299 is how most of the world writes thousands.
	if doubtful != nil && points == commas && (points || strings.Contains(doubtfulPrice, ".")) {
		return 0, b.fail(doubtful, "the price %q could have a decimal mark or a thousands mark; write prices without a thousands mark", doubtfulPrice)
	} else if commas && !points {
		return ',', nil
	}
	return '.', nil
}

func hasThreeDecimals(price, currency string) bool {
	q, _ := match.Number(price)
	return match.Decimals(cmp.Or(q.Unit, match.Unit(currency))) == 3
}

// readValues turns an entry's price, stock and numbers into the catalog's spelling.
func (b *builder) readValues(e *entry, mark byte) error {
	if mark == ',' && b.file.Format == nativeFormat {
		b.pointNumbers(e)
	}
	if err := b.readPrice(e, mark); err != nil {
		return err
	}
	return b.readStock(e)
}

// pointNumbers rewrites the attributes of a sheet that has decimal commas,
// since 1,250 can be read only while the sheet's mark is known.
func (b *builder) pointNumbers(e *entry) {
	for i := len(native); i < len(e.cells); i++ {
		if own, doubtful := match.DecimalMark(e.cells[i]); own == ',' || doubtful {
			if _, ok := match.NumberWith(e.cells[i], ','); ok {
				e.cells[i] = strings.ReplaceAll(strings.ReplaceAll(e.cells[i], ".", ""), ",", ".")
			}
		}
	}
}

func (b *builder) readPrice(e *entry, mark byte) error {
	units := make([]string, 0, 3)
	if written := b.get(e, Currency); written != "" && written != b.currency {
		units = append(units, match.Unit(written))
		if !match.IsCurrency(units[0]) {
			return b.fail(e, "the currency %q is not a code such as USD", written)
		}
	}
	if b.get(e, Price) != "" || e.salePrice != "" {
		price, written, err := b.shownPrice(e, mark)
		if err != nil {
			return err
		}
		if b.get(e, Price) != "" || price.IsPositive() {
			whole, fraction, _ := strings.Cut(price.String(), ".")
			b.set(e, Price, whole+"."+fraction+"00"[min(len(fraction), 2):])
			units = append(units, written...)
		}
	}
	if e.withheld != "" || b.get(e, Price) == "" {
		return nil // not sold, so it says nothing of the market
	}
	for _, unit := range units {
		if !match.SameUnit(unit, b.currency) && (match.IsCode(unit) || match.IsCode(b.currency) || unit == "$" || b.currency == "$") {
			return b.fail(e, "this price is in %s and an earlier one in %s; a catalog covers one market", unit, b.currency)
		} else if match.IsCode(unit) || b.currency == "" {
			b.currency = unit
		}
	}
	return nil
}

func (b *builder) readStock(e *entry) error {
	stock := b.get(e, InStock)
	if stock == "" || stock == "true" || stock == "false" {
		return nil
	}
	if yes, ok := match.Stock(stock); ok {
		b.set(e, InStock, strconv.FormatBool(yes))
	} else if slices.Contains([]string{"unknown", "n/a", "?", "-", "未知"}, match.Fold(stock)) {
		b.replace(e, InStock, "")
	} else {
		return b.fail(e, "the stock %q is not yes, no or a count", stock)
	}
	return nil
}

// available reads a stock count, and leaves anything else as it is.
func available(count string) string {
	n, ok := match.Number(count)
	if !ok {
		return count
	}
	return strconv.FormatBool(n.Amount.IsPositive())
}

// isNo reports whether a flag is explicitly off; a blank one is not.
func isNo(flag string) bool {
	yes, ok := match.Bool(flag)
	return ok && !yes
}
