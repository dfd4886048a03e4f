// Package match says when two values are the same, and whether a value meets
// a requirement.
//
// Labels, scoring and the baseline agent all compare through this package, so
// they cannot disagree over case, character width, number format or unit
// spelling. It knows no catalog and no need.
package match

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/language"
	"golang.org/x/text/unicode/norm"
)

// Fold removes differences of case, character width and spacing.
func Fold(s string) string {
	if !strings.ContainsFunc(s, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return strings.ToLower(s) // most IDs and keywords
	}
	s = strings.ToLower(norm.NFKC.String(s))
	if !strings.ContainsFunc(s, unicode.IsSpace) {
		return s
	}
	return strings.Join(strings.Fields(s), " ")
}

var truths = index(map[string]string{
	"true": "true|yes|y|t|1|1.0|x|✓|是|有|真|对|支持|pass|passed|success|wahr|vrai|ja|oui|" +
		"instock|available|availablefororder|buildtoorder|madetoorder|onlineonly|limitedavailability|backorder|onbackorder|preorder|presale|有货|有貨|现货|現貨|有库存|有庫存",
	"false": "false|no|n|f|0|0.0|✗|否|无|無|假|错|不支持|fail|failed|failure|falsch|faux|nein|non|" +
		"outofstock|soldout|unavailable|discontinued|缺货|缺貨|无货|無貨|售罄|已售罄|售完",
})

var separators = strings.NewReplacer(" ", "", "_", "", "-", "")

// Bool reads yes or no as people, spreadsheets and stock feeds spell it.
func Bool(s string) (value, ok bool) {
	s = Fold(s)
	if _, term, found := strings.Cut(s, "schema.org/"); found {
		s = term
	}
	if strings.HasPrefix(s, "-") {
		return false, false
	}
	truth, ok := truths[separators.Replace(s)]
	return truth == "true", ok
}

var wordHyphen = regexp.MustCompile(`(\pL)-([\pL\pN])`)

// unhyphenated spells a handle such as "size-6" as the label that it stands for.
func unhyphenated(folded string) string {
	for strings.Contains(folded, "-") && wordHyphen.MatchString(folded) {
		folded = wordHyphen.ReplaceAllString(folded, "$1 $2")
	}
	return folded
}

// IndexForms returns what to index some values under: two that are [Same] share a key.
func IndexForms(values ...string) []string {
	var keys []string
	for _, value := range values {
		value = Fold(value)
		keys = append(keys, unhyphenated(value), Handle(value))
		if q, ok := Number(value); ok {
			keys = append(keys, q.Amount.String())
		}
		if flag, ok := Bool(value); ok {
			keys = append(keys, strconv.FormatBool(flag))
		}
	}
	return keys
}

// Contains reports whether text holds part, however either is cased or spaced.
func Contains(text, part string) bool {
	return part != "" && strings.Contains(Fold(text), Fold(part))
}

// Mentions reports whether text holds part as whole words: "Red mug" mentions
// red, and "Tired mug" does not.
func Mentions(text, part string) bool {
	text, part = Fold(text), Fold(part)
	first, _ := utf8.DecodeRuneInString(part)
	last, _ := utf8.DecodeLastRuneInString(part)
	joins := func(a, b rune) bool { return inOneWord(a, b) || unicode.IsDigit(a) && unicode.IsDigit(b) }
	for from := 0; part != ""; {
		i := strings.Index(text[from:], part)
		if i < 0 {
			break
		}
		before, _ := utf8.DecodeLastRuneInString(text[:from+i])
		after, _ := utf8.DecodeRuneInString(text[from+i+len(part):])
		if !joins(before, first) && !joins(last, after) {
			return true
		}
		from += i + utf8.RuneLen(first)
	}
	return false
}

// Slug spells a name as shops do in a link: "Kid's Mug" is kids-mug.
func Slug(name string) string {
	name = strings.NewReplacer("'", "", "’", "").Replace(Fold(name))
	return strings.Join(strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }), "-")
}

var (
	synonyms = index(map[string]string{
		"color":    "colour|颜色|顏色",
		"size":     "尺寸|尺码|尺碼",
		"material": "材质|材質",
		"price":    "价格|價格|售价",
		"category": "分类|分類|类别|類別|品类",
		"in_stock": "stock|instock|availability|available|库存|庫存",
	})
	notWord = regexp.MustCompile(`[^\pL\pN]+`)
	camel   = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)
)

// Attribute returns the catalog's spelling of an attribute name: "Laptop
// inches" and "laptopInches" are both laptop_inches.
func Attribute(name string) string {
	if strings.ContainsFunc(name, func(r rune) bool { return (r < 'a' || r > 'z') && r != '_' }) {
		name = strings.Trim(notWord.ReplaceAllString(Fold(camel.ReplaceAllString(name, "$1 $2")), "_"), "_")
	}
	if usual, ok := synonyms[name]; ok {
		return usual
	}
	return name
}

// Language returns the language of a locale: zh for zh-CN, zh_TW and ZH. It
// returns "" for anything else, "unknown" included.
func Language(locale string) string {
	tag, err := language.Parse(locale)
	if err != nil || tag == language.Und {
		return ""
	}
	base, _ := tag.Base()
	return base.String()
}

var scripts = []struct {
	name   string
	tables []*unicode.RangeTable
}{
	{"Hani", []*unicode.RangeTable{unicode.Han, unicode.Hiragana, unicode.Katakana}},
	{"Kore", []*unicode.RangeTable{unicode.Hangul}},
	{"Cyrl", []*unicode.RangeTable{unicode.Cyrillic}},
	{"Arab", []*unicode.RangeTable{unicode.Arabic}},
	{"Thai", []*unicode.RangeTable{unicode.Thai}},
	{"Grek", []*unicode.RangeTable{unicode.Greek}},
	{"Hebr", []*unicode.RangeTable{unicode.Hebrew}},
	{"Deva", []*unicode.RangeTable{unicode.Devanagari}},
}

// Script names the writing system of a text, or "" if it has no letters.
// Latin counts only alone, since "USB收纳包" is Chinese.
func Script(text string) string {
	script := ""
	for _, r := range text {
		if !unicode.IsLetter(r) {
			continue
		}
		script = "Latn"
		for _, s := range scripts {
			if r > unicode.MaxLatin1 && unicode.IsOneOf(s.tables, r) {
				return s.name
			}
		}
	}
	return script
}

// LikelyLanguage returns the commonest language of the script that most of some texts are in.
func LikelyLanguage(texts []string) string {
	counts, common := map[string]int{}, "Latn"
	for _, text := range texts {
		script := Script(text)
		counts[script]++
		if script != "" && counts[script] > counts[common] {
			common = script
		}
	}
	isKana := func(r rune) bool { return unicode.In(r, unicode.Hiragana, unicode.Katakana) }
	if common == "Hani" && strings.ContainsFunc(strings.Join(texts, ""), isKana) {
		common = "Jpan"
	}
	base, _ := language.Make("und-" + common).Base()
	return base.String()
}

// ScriptOf names the writing system of a locale, as [Script] would.
func ScriptOf(locale string) string {
	script, _ := language.Make(locale).Script()
	if name := script.String(); name != "Hans" && name != "Hant" && name != "Jpan" {
		return name
	}
	return "Hani"
}

// index inverts a table of "a|b|c" spellings.
func index(spellings map[string]string) map[string]string {
	usual := map[string]string{}
	for name, list := range spellings {
		for spelling := range strings.SplitSeq(list, "|") {
			usual[spelling] = name
		}
	}
	return usual
}

// SameLanguage reports whether a reader of one locale is served by the other.
// Script counts where both locales settle it: zh-TW is not zh-CN, but zh may be either.
func SameLanguage(a, b string) bool {
	if Language(a) != Language(b) {
		return false
	}
	x, y := statedScript(a), statedScript(b)
	return x == "" || y == "" || x == y
}

func statedScript(locale string) string {
	tag := language.Make(locale)
	if _, script, region := tag.Raw(); script == (language.Script{}) && region == (language.Region{}) {
		return ""
	}
	script, _ := tag.Script()
	return script.String()
}
