package match

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/shopspring/decimal"
	"golang.org/x/text/currency"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// A Notation is how a store writes money. Any field may be empty.
type Notation struct {
	Locale   string
	Currency string // the code that prices are expected in; it settles a sign that several currencies share
	Sign     string // the store's own word for its currency
	Mark     string // the decimal mark, where it is known
}

// An Amount is a number that was found in a text.
type Amount struct {
	Value decimal.Decimal
	// Currency is a code, or the sign as written if it could be several
	// currencies'. It is "" for a bare number.
	Currency   string
	Start, End int // in the text, with the sign
}

// CentsMark is a decimal mark that is never a thousands mark. It can stand for
// the one that a page leaves out before raised cents.
const CentsMark = "\u066b"

// signs maps each way to write a currency to its codes.
type signs map[string][]string

func (s signs) add(sign, code string) {
	if !slices.Contains(s[sign], code) {
		s[sign] = append(s[sign], code)
	}
}

// worldSigns are the signs that mean money on a page in any language.
var worldSigns = sync.OnceValue(func() signs {
	all, english := signs{}, message.NewPrinter(language.English)
	for units := currency.Query(); units.Next(); {
		code := units.Unit().String()
		if !isAlsoAWord(code) {
			all.add(code, code)
		}
		for _, sign := range signsOf(units.Unit(), english) {
			// "R" or "KM" beside a number is seldom money, unless it is the page's own.
			if r, _ := utf8.DecodeRuneInString(sign); sign != strings.ToUpper(sign) || r > unicode.MaxASCII || strings.Contains(sign, "$") {
				all.add(sign, code)
			}
		}
	}
	for word, unit := range units {
		if shared[unit] != nil && all[word] == nil {
			all[word] = shared[unit]
		} else if IsCurrency(unit) && all[word] == nil {
			all.add(word, unit)
		}
	}
	all["£"], all["₩"], all["￥"] = []string{"GBP"}, []string{"KRW"}, all["¥"]
	return all
})

func signsOf(unit currency.Unit, p *message.Printer) []string {
	return []string{strings.TrimSuffix(p.Sprint(currency.Symbol(unit)), "."), strings.TrimSuffix(p.Sprint(currency.NarrowSymbol(unit)), ".")}
}

// A reading is a Notation made ready to use.
type reading struct {
	Notation

	own        signs // of the locale's currency and the expected one
	localeMark string
}

var readings sync.Map // Notation → *reading

func (n Notation) reading() *reading {
	cached, _ := readings.Load(n)
	if r, ok := cached.(*reading); ok {
		return r
	}
	tag := language.Make(n.Locale)
	printer := message.NewPrinter(tag)
	r := &reading{Notation: n, own: signs{}, localeMark: "."}
	if strings.Contains(printer.Sprint(1.5), ",") {
		r.localeMark = ","
	}
	learn := func(unit currency.Unit) {
		region, _ := language.ParseRegion(unit.String()[:2]) // a code begins with its country
		native, _ := language.Compose(region)
		base, _ := native.Base()
		for _, p := range []*message.Printer{printer, message.NewPrinter(language.Make(base.String() + "-" + region.String()))} {
			for _, sign := range append(signsOf(unit, p), unit.String()) {
				r.own[sign] = []string{unit.String()}
			}
		}
	}
	if unit, confidence := currency.FromTag(tag); confidence != language.No && n.Locale != "" {
		learn(unit)
		for sign := range r.own { // a page in English does not make "$" American
			if len(worldSigns()[sign]) > 1 {
				delete(r.own, sign)
			}
		}
	}
	if unit, err := currency.ParseISO(n.Currency); err == nil {
		learn(unit)
	}
	if n.Sign != "" {
		r.own[n.Sign] = []string{n.Currency}
	}
	readings.Store(n, r)
	return r
}

// currency returns what a sign stands for, or "" if it is none.
func (r *reading) currency(sign string) string {
	codes := r.own[sign]
	if codes == nil {
		codes = worldSigns()[sign]
	}
	if codes == nil && utf8.RuneCountInString(sign) > 1 {
		if _, listed := units[strings.ToLower(sign)]; listed {
			codes = worldSigns()[strings.ToLower(sign)]
		}
	}
	first, size := utf8.DecodeRuneInString(sign)
	switch {
	case slices.Contains(codes, r.Currency) && r.Currency != "":
		return r.Currency
	case len(codes) == 1 && codes[0] != "":
		return codes[0]
	case codes != nil, size == len(sign) && unicode.Is(unicode.Sc, first):
		return sign
	}
	return ""
}

// maxSign is the most characters in a currency's sign.
const maxSign = 8

// inOneWord reports whether two characters are letters of one word. Chinese and
// Japanese put no space between words, so theirs never are.
func inOneWord(a, b rune) bool {
	spaced := func(r rune) bool { return unicode.In(r, unicode.Latin, unicode.Cyrillic, unicode.Greek) }
	return spaced(a) && spaced(b)
}

func isGap(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) }

// signBefore finds the longest sign that a text ends with, and where it starts.
func (r *reading) signBefore(text string) (code string, start int) {
	text = strings.TrimSuffix(strings.TrimRightFunc(text, isGap), ".")
	for at, n := len(text), 0; at > 0 && n < maxSign; n++ {
		first, size := utf8.DecodeLastRuneInString(text[:at])
		at -= size
		previous, _ := utf8.DecodeLastRuneInString(text[:at])
		if own := r.currency(text[at:]); own != "" && !inOneWord(previous, first) {
			code, start = own, at
		}
	}
	return code, start
}

// signAfter finds the longest sign that a text starts with, and where it ends.
func (r *reading) signAfter(text string) (code string, end int) {
	from := len(text) - len(strings.TrimLeftFunc(noCents.ReplaceAllString(text[:min(len(text), 4)], "")+text[min(len(text), 4):], isGap))
	for at, n := from, 0; at < len(text) && n < maxSign; n++ {
		last, size := utf8.DecodeRuneInString(text[at:])
		at += size
		next, _ := utf8.DecodeRuneInString(text[at:])
		if own := r.currency(text[from:at]); own != "" && !inOneWord(last, next) {
			code, end = own, at
		}
	}
	return code, end
}

var (
	// A space separates thousands only before exactly three digits.
	figures = regexp.MustCompile(`\p{Nd}{1,3}(?:[ \x{a0}\x{202f}\x{2009}]\d{3}\b)+(?:[.,\x{66b}]\p{Nd}+)?|\p{Nd}+(?:[.,'’\x{66b}\x{66c}]\p{Nd}+)*`)
	noCents = regexp.MustCompile(`^[.,:][-–]`) // as in 49,– €
)

// Amounts finds the sums of money in a text.
func (n Notation) Amounts(text string) []Amount {
	return slices.DeleteFunc(n.Numbers(text), func(a Amount) bool { return a.Currency == "" })
}

// Numbers finds the numbers in a text, each with any currency written beside it.
func (n Notation) Numbers(text string) []Amount {
	if !strings.ContainsFunc(text, unicode.IsDigit) {
		return nil
	}
	r, spans := n.reading(), figures.FindAllStringIndex(text, -1)
	after := func(i int) string {
		end := len(text)
		if i+1 < len(spans) {
			end = spans[i+1][0]
		}
		return text[spans[i][1]:min(end, spans[i][1]+48)]
	}
	var found []Amount
	taken := 0 // the text before this belongs to earlier amounts
	for i, span := range spans {
		a := Amount{Start: span[0], End: span[1]}
		from := max(taken, span[0]-48)
		if code, start := r.signBefore(text[from:span[0]]); code != "" {
			a.Currency, a.Start = code, from+start
		}
		if code, end := r.signAfter(after(i)); code != "" {
			// In "2 $20" the sign leads the next number; in "20 € 30 €" and "9,50 € 3 left" it does not.
			leadsNext := i+1 < len(spans) && strings.TrimFunc(text[span[1]+end:spans[i+1][0]], isGap) == ""
			if touchesNext := leadsNext && span[1]+end == spans[i+1][0]; leadsNext && a.Currency == "" {
				nextsOwn, _ := r.signAfter(after(i + 1))
				leadsNext = nextsOwn == "" && (touchesNext || !strings.ContainsAny(text[span[0]:span[1]], ".,"))
			}
			if !leadsNext && (a.Currency == "" || SameUnit(a.Currency, code)) {
				a.End = span[1] + end
				if !IsCode(a.Currency) {
					a.Currency = code
				}
			}
		}
		taken = a.End
		var ok bool
		if a.Value, ok = r.value(text[span[0]:span[1]], a.Currency); ok {
			found = append(found, a)
		}
	}
	return found
}

// value reads a number. Only one mark before three digits is in doubt, as in
// 1.015: that separates thousands unless the currency has three decimals.
func (r *reading) value(written, code string) (decimal.Decimal, bool) {
	written = strings.Map(plainFigure, written)
	if whole, cents, raised := strings.Cut(written, CentsMark); raised {
		written = strings.NewReplacer(".", "", ",", "").Replace(whole) + "." + cents
		value, err := decimal.NewFromString(written)
		return value, err == nil
	}
	mark := r.Mark
	if mark == "" && Decimals(code) == 3 {
		mark = r.localeMark
	}
	if _, doubtful := decimalMark(written); doubtful && (mark == "" || !strings.Contains(written, mark)) {
		written = strings.NewReplacer(".", "", ",", "").Replace(written)
	}
	q, ok := NumberWith(written, (mark + ".")[0])
	return q.Amount, ok
}

// plainFigure turns any script's digit into ASCII, and drops a thousands mark that cannot be a decimal one.
func plainFigure(r rune) rune {
	switch {
	case r <= unicode.MaxASCII && r != ' ' && r != '\'', string(r) == CentsMark:
		return r
	case unicode.IsDigit(r):
		zero := r
		for unicode.IsDigit(zero-1) && r-zero < 9 {
			zero--
		}
		return '0' + r - zero
	}
	return -1
}

// Decimals returns the number of digits in a currency's minor unit; 2 if the code is not known.
func Decimals(code string) int {
	unit, err := currency.ParseISO(code)
	if err != nil {
		return 2
	}
	scale, _ := currency.Standard.Rounding(unit)
	return scale
}

// IsCode reports whether a text is a currency's code, such as USD, and not a sign.
func IsCode(text string) bool {
	_, err := currency.ParseISO(text)
	return err == nil && text == strings.ToUpper(text)
}
