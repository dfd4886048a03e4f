package browser

import (
	"context"
	"time"
)

// MinorDigits returns the number of digits in each currency's minor unit, as
// the browser has it. A store's script makes its minor units by that table,
// which changes between releases: the forint has had both 2 and 0.
func (b *Browser) MinorDigits() (digits map[string]int, err error) {
	ctx, cancel := context.WithTimeout(b.ctx, 20*time.Second)
	defer cancel()
	tab, err := b.Open(ctx, TabOptions{Allow: func(Request) bool { return false }})
	if err != nil {
		return nil, err
	}
	defer tab.Close()
	const expression = `Object.fromEntries(Intl.supportedValuesOf("currency").map((currency) =>
		[currency, new Intl.NumberFormat("en", {style: "currency", currency}).resolvedOptions().maximumFractionDigits]))`
	err = tab.Evaluate(ctx, expression, &digits)
	return digits, err
}
