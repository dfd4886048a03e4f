package match

import (
	"fmt"
	"strings"
	"testing"

	"github.com/shopspring/decimal"
	"pgregory.net/rapid"
)

func TestNumber(t *testing.T) {
	for text, want := range map[string]string{
		"$1,299.00": "1299 $", "1.299,00 €": "1299 EUR", "1 299,5": "1299.5 ", "1'299.50 CHF": "1299.5 CHF", "1,23,456": "123456 ",
		"１４英寸": "14 in", "USD $76": "76 USD", "1.25E+01": "12.5 ", "-0,5 kg": "-0.5 kg", "58.120000000000005": "58.12 ",
		"2E5": "", "1.2.3": "", "12 apples": "", "$5 EUR": "", "10-20": "", "NaN": "",
	} {
		got := ""
		if q, ok := Number(text); ok {
			got = q.Amount.String() + " " + q.Unit
		}
		if got != want {
			t.Errorf("Number(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestPricesReadTheSameInEveryStyle(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := decimal.New(rapid.Int64Range(0, 1e11).Draw(t, "cents"), -2)
		marks := rapid.SampledFrom([][2]string{{"", "."}, {"", ","}, {",", "."}, {".", ","}, {" ", ","}, {"\u202f", ","}, {"'", "."}, {"，", "．"}}).Draw(t, "marks")
		whole, cents, _ := strings.Cut(want.StringFixed(2), ".")
		for i := len(whole) - 3; i > 0; i -= 3 {
			whole = whole[:i] + marks[0] + whole[i:]
		}
		text := strings.Replace(rapid.SampledFrom([]string{"#", "$#", "# €", "USD #", "#元"}).Draw(t, "form"), "#", whole+marks[1]+cents, 1)
		if got, ok := Number(text); !ok || !got.Amount.Equal(want) {
			t.Fatalf("Number(%q) = %v, %v", text, got, ok)
		}
	})
}

func TestRequirementCells(t *testing.T) {
	for _, c := range []struct{ cell, meets, fails string }{
		{"black ｜ gray", "GRAY", "grey"}, {"≤ 80", "$80.00", "80.01"}, {">= 14 in;<= 16 in", "15.6英寸", "15 cm"}, {"contains zip", "Two Zips", ""}, {"yes", "TRUE", "no"},
	} {
		if r := ParseRequirement(strings.Split(c.cell, ";")); !(Kind{}).Meets(r, c.meets) || (Kind{}).Meets(r, c.fails) {
			t.Errorf("%q must be met by %q and not by %q", c.cell, c.meets, c.fails)
		}
	}
}

func FuzzSame(f *testing.F) {
	f.Add("$1,299.00", "1.299,00")
	f.Add("1E+03", "有货")
	f.Fuzz(func(t *testing.T, a, b string) {
		if Same(a, b) != Same(b, a) || Same(a, a) != (Fold(a) != "") {
			t.Fatalf("Same is not symmetric and reflexive for %q and %q", a, b)
		}
		if found := Quantities(a); len(found) > len(Fold(a)) {
			t.Fatalf("found %v in %q", found, a)
		}
	})
}

func TestALanguageIsGuessedFromItsScript(t *testing.T) {
	for want, names := range map[string][]string{
		"en": {"Mug", "茶杯", "Pot", "42"}, "zh": {"USB收纳包", "茶杯", "iPhone"}, "ja": {"茶碗", "マグカップ"}, "ko": {"머그컵"}, "ru": {"Кружка"},
	} {
		if got := LikelyLanguage(names); got != want {
			t.Errorf("%q is taken for %s", names, got)
		}
	}
}

func TestAnOptionMayJoinSeveralValues(t *testing.T) {
	words := Vocabulary{}
	for attribute, values := range map[string][]string{"color": {"Black", "Off-Black"}, "ram": {"8GB", "18GB"}} {
		for _, value := range values {
			words.Add(attribute, value)
		}
	}
	for text, want := range map[string]string{"Black / 18GB": "black 18gb true", "Off-Black 8GB": "off black 8gb true", "8GB": " 8gb false", "Gift wrap": "  false"} {
		if got := fmt.Sprintf("%s %s %t", words.ValueIn(text, "color"), words.ValueIn(text, "ram"), words.Joins(text)); got != want {
			t.Errorf("%s gives %q, want %q", text, got, want)
		}
	}
}
