package match

import (
	"regexp"
	"slices"
	"strings"

	"github.com/shopspring/decimal"
	"golang.org/x/text/currency"
)

// A Quantity is an amount with the unit or currency that was written by it.
type Quantity struct {
	Amount decimal.Decimal
	Unit   string // in its usual spelling; "" if none was written
}

var units = index(map[string]string{
	"in": `in|inch|inches|"|''|′′|”|英寸|寸|吋|英吋`,
	"cm": "cm|centimeter|centimeters|centimetre|centimetres|厘米|公分",
	"mm": "mm|millimeter|millimeters|millimetre|millimetres|毫米",
	"m":  "m|meter|meters|metre|metres|米|公尺",
	"l":  "l|liter|liters|litre|litres|升|公升",
	"ml": "ml|milliliter|milliliters|millilitre|millilitres|毫升",
	"kg": "kg|kilogram|kilograms|千克|公斤",
	"g":  "g|gram|grams|克",
	"lb": "lb|lbs|pound|pounds|磅",
	"oz": "oz|ounce|ounces|盎司",
	"w":  "w|watt|watts|瓦|瓦特",
	"v":  "v|volt|volts|伏",
	"gb": "gb", "tb": "tb", "mah": "mah|毫安时", "%": "%|percent",
	"USD": "us$|美元|美金|us dollar|us dollars", "EUR": "€|欧元|歐元|euro|euros", "GBP": "£|英镑|英鎊",
	"CNY": "rmb|cn¥|人民币|yuan", "JPY": "円|日元|日圓|yen|jp¥", "TWD": "nt$|新台幣|新台币|台幣",
	"HKD": "hk$|港元|港币|港幣", "CAD": "ca$|c$|加元", "AUD": "a$|au$|澳元", "INR": "₹|rs", "KRW": "₩|원", "RUB": "руб", "UAH": "грн",
	"$": "$|dollar|dollars", "¥": "¥", "元": "元|块",
})

// shared lists the currencies that one sign may stand for.
var shared = map[string][]string{
	"$": {"USD", "CAD", "AUD", "NZD", "HKD", "TWD", "SGD", "MXN"},
	"¥": {"CNY", "JPY"},
	"元": {"CNY", "TWD", "HKD"},
}

// Unit returns the usual spelling of a unit or currency, or "" for a word
// that is neither.
func Unit(word string) string {
	word = strings.TrimRight(strings.Trim(Fold(word), " -"), ".")
	if unit, ok := units[word]; ok || len(word) != 3 {
		return unit
	}
	if code, err := currency.ParseISO(word); err == nil {
		return code.String()
	}
	return ""
}

// IsCurrency reports whether a unit from [Unit] is money.
func IsCurrency(unit string) bool {
	return shared[unit] != nil || len(unit) == 3 && unit == strings.ToUpper(unit)
}

// SameUnit reports whether two units can be the same; a missing one can be any.
func SameUnit(a, b string) bool {
	return a == "" || b == "" || a == b || slices.Contains(shared[a], b) || slices.Contains(shared[b], a)
}

// Equal reports whether two quantities are the same amount of the same unit.
func (q Quantity) Equal(other Quantity) bool {
	return q.Amount.Equal(other.Amount) && SameUnit(q.Unit, other.Unit)
}

const digits = `\d+(?:[ '’]\d{3})*(?:[.,]\d+)*`

var (
	quantity  = regexp.MustCompile(`^([^\d.,-]{0,12}?)(-?(?:` + digits + `|[.,]\d+))([^\d]{0,16})$`)
	grouped   = regexp.MustCompile(`^-?[1-9]\d{0,2}[.,]\d{3}$`)
	thousands = regexp.MustCompile(`^-?\d{1,3}([.,]\d{2,3})*[.,]\d{3}$`)
	numeral   = regexp.MustCompile(`\d+(?:[.,]\d+)*`)
	// The sign tells a spreadsheet's 1.25E+01 from a model called 2E5.
	scientific = regexp.MustCompile(`^-?\d([.,]\d{1,20})?[eE][+-]\d{1,2}$`)
	spacing    = strings.NewReplacer(" ", "", "'", "", "’", "")
)

// Number reads an amount such as 76, $1,299.00, 1.299,00 € or 14英寸. One
// mark before three digits is read the English way; see [DecimalMark].
func Number(s string) (Quantity, bool) { return NumberWith(s, '.') }

// NumberWith is [Number] for a file whose decimal mark is known.
func NumberWith(s string, mark byte) (Quantity, bool) {
	if strings.ContainsAny(s, "+-") && scientific.MatchString(s) {
		value, err := decimal.NewFromString(strings.Replace(s, ",", ".", 1))
		return Quantity{Amount: value.Round(6)}, err == nil
	}
	before, amount, after, ok := split(s)
	if !ok {
		return Quantity{}, false
	}
	var q Quantity
	for _, word := range []string{before, after} {
		word = strings.TrimSpace(word)
		if word == "" {
			continue
		}
		unit := Unit(word)
		if code, cut := strings.CutSuffix(word, "$"); unit == "" && cut {
			unit = Unit(code) // "USD $76"
		}
		if unit == "" || !SameUnit(q.Unit, unit) {
			return Quantity{}, false
		}
		if q.Unit == "" || shared[q.Unit] != nil {
			q.Unit = unit
		}
	}
	if own, _ := decimalMark(amount); own != 0 {
		mark = own
	}
	whole, fraction, _ := strings.Cut(amount, string(mark))
	if strings.ContainsAny(fraction, ".,") || strings.ContainsAny(whole, ".,") && !thousands.MatchString(whole) {
		return Quantity{}, false
	}
	if strings.ContainsAny(whole, ".,") {
		whole = strings.ReplaceAll(strings.ReplaceAll(whole, ",", ""), ".", "")
	}
	value, err := decimal.NewFromString(whole + "." + fraction)
	if len(fraction) > 6 {
		value = value.Round(6) // 58.120000000000005 is a float's noise
	}
	q.Amount = value
	return q, err == nil
}

func split(s string) (before, amount, after string, ok bool) {
	if len(s) > 64 || !strings.ContainsAny(s, "0123456789０１２３４５６７８９") {
		return "", "", "", false
	}
	if strings.Trim(s, "0123456789.") == "" {
		return "", s, "", true
	}
	m := quantity.FindStringSubmatch(strings.Replace(Fold(s), ",-", "", 1)) // as in 25,-
	if m == nil {
		return "", "", "", false
	}
	return m[1], spacing.Replace(m[2]), m[3], true
}

// DecimalMark returns the decimal mark that a number shows, or 0. It is
// doubtful for 1,299 and 1.299, where the mark may separate thousands.
func DecimalMark(s string) (mark byte, doubtful bool) {
	_, amount, _, _ := split(s)
	return decimalMark(amount)
}

func decimalMark(amount string) (mark byte, doubtful bool) {
	last := strings.LastIndexAny(amount, ".,")
	switch {
	case last < 0:
		return 0, false
	case len(amount)-last == 4 && grouped.MatchString(amount):
		return 0, true
	case strings.IndexByte(amount, amount[last]) < last:
		return '.' + ',' - amount[last], false // a repeated mark groups thousands
	}
	return amount[last], false
}

// Quantities finds the numbers in prose, each with the unit written beside it.
func Quantities(text string) []Quantity {
	text = Fold(text)
	var found []Quantity
	for _, at := range numeral.FindAllStringIndex(text, -1) {
		q, ok := Number(text[at[0]:at[1]])
		if !ok {
			continue
		}
		before, after := []rune(strings.TrimSpace(text[:at[0]])), []rune(strings.TrimLeft(text[at[1]:], " -"))
		for n := 8; n > 0 && q.Unit == ""; n-- {
			if start := len(before) - n; start >= 0 && (start == 0 || !inOneWord(before[start-1], before[start])) {
				if unit := Unit(string(before[start:])); IsCurrency(unit) && !isAlsoAWord(unit) {
					q.Unit = unit
				}
			}
			if q.Unit == "" && n <= len(after) && (n == len(after) || !inOneWord(after[n-1], after[n])) {
				if unit := Unit(string(after[:n])); !IsCurrency(unit) || !isAlsoAWord(unit) {
					q.Unit = unit
				}
			}
		}
		found = append(found, q)
	}
	return found
}

// isAlsoAWord reports whether a currency's code, such as ALL or TOP, is more often a word in prose.
func isAlsoAWord(code string) bool {
	return slices.Contains([]string{"ALL", "TOP", "TRY", "CUP", "PEN", "MAD", "GEL", "BOB", "MOP", "SOS", "BAM", "RUB"}, code)
}
