package match

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

func TestAmountsFollowTheLocale(t *testing.T) {
	for _, c := range []struct{ locale, text, want string }{
		{"en", "Now $1,299.00, was $1,500", "[1299 1500]"},
		{"de", "1.299 € inkl. 19% MwSt.", "[1299]"},
		{"de", "12,50 €", "[12.5]"},
		{"pl", "89 PLN", "[89]"},
		{"pl", "1\u00a0299,99 zł", "[1299.99]"},
		{"zh", "￥199 起，14英寸", "[199]"},
		{"ja", "1,980円", "[1980]"},
		{"de-CH", "CHF 1'250.50", "[1250.5]"},
		{"en", "4.5 stars from 120 reviews", "[]"},
	} {
		var got []string
		for _, amount := range (Notation{Locale: c.locale}).Amounts(c.text) {
			got = append(got, amount.Value.String())
		}
		if fmt.Sprint(got) != c.want {
			t.Errorf("%q in %s has %v, want %s", c.text, c.locale, got, c.want)
		}
	}
}

func TestAnAmountAsItsLocaleWritesItReadsBack(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 3))
	for range 500 {
		locale := []string{"en-US", "de-DE", "fr-FR", "pt-BR", "en-IN", "zh-CN", "sv-SE"}[random.IntN(7)]
		cents := random.Int64N(1 << (8 + random.IntN(24)))
		text := message.NewPrinter(language.Make(locale)).Sprintf("%.2f EUR", float64(cents)/100)
		if got := (Notation{Locale: locale}).Amounts(text); len(got) != 1 || got[0].Value.Shift(2).IntPart() != cents {
			t.Fatalf("%q in %s reads as %v", text, locale, got)
		}
	}
}

func TestStockPhrases(t *testing.T) {
	for text, want := range map[string]string{
		"In stock": "true", "Out of stock": "false", "Sold out": "false", "已售罄": "false", "Stockholm tote": "",
	} {
		if inStock, ok := StockPhrase(text); ok != (want != "") || ok && fmt.Sprint(inStock) != want {
			t.Errorf("%q gives %t, %t; want %s", text, inStock, ok, want)
		}
	}
}

func TestOneRuleFindsATaxAndNotOneWrongPrice(t *testing.T) {
	known := []float64{100, 80, 500, 199.99}
	if rule, ok := OneRule(known, []float64{122, 98, 602, 241.99}); !ok || !rule.Fits(1000, 1202) {
		t.Errorf("a rate and a fixed amount came to %+v, %t", rule, ok)
	}
	if rule, ok := OneRule(known, []float64{100, 80, 650, 199.99}); ok {
		t.Errorf("one wrong price came to %+v", rule)
	}
}
