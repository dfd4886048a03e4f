package match

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Naming is a place where a text names a value.
type Naming struct {
	Value      string
	Start, End int // in the folded text
	// Negated says that the text denies the value, and Hedged that it names only something like it.
	Negated, Hedged bool
}

// These know English, Chinese and German. In another language a denial is not seen as one.
var (
	denialBefore = regexp.MustCompile(`(\b(not|no|non|never|without|isn't|aren't|except|excluding|nicht|kein\w*|ohne|au(ss|ß)er|rather than|instead of|other than|(an)?statt)\b[ -]*(\pL+ ){0,2}|(不|非|无|無|没|沒|除了?)\p{Han}{0,2} ?)$`)
	denialAfter  = regexp.MustCompile(`^[ -]*(free\b|frei\b|以外|除外|[:：] ?(no|nein|否)\b)`)
	hedgeBefore  = regexp.MustCompile(`(\b(faux|fake|imitation|vegan|synthetic|artificial|pu|off|almost|nearly|maybe|probably|possibly|like|similar to|kunst|fast|vermutlich|vielleicht)[ -]*|(仿|人造|类似|類似|接近|可能是?) ?)$`)
	hedgeAfter   = regexp.MustCompile(`^[ -]*(like|look|effect|style|ish|imitat|optik|ähnlich|\?)`)
	endings      = regexp.MustCompile(`^(e?s|e[mnr]?)?`)
	hanEnding    = regexp.MustCompile(`[色号號款]$`)
)

// Namings finds where a text names any of some values: as whole words, give or
// take an ending. A value that stands inside a longer one is not named.
func Namings(text string, values []string) []Naming {
	text = Wording(text)
	var found []Naming
	for _, value := range values {
		for _, form := range formsOf(value) {
			found = append(found, namingsOf(text, form, value)...)
		}
	}
	slices.SortStableFunc(found, func(a, b Naming) int { return a.Start - b.Start })
	return slices.DeleteFunc(slices.Clone(found), func(n Naming) bool {
		return slices.ContainsFunc(found, func(outer Naming) bool {
			return outer.Start <= n.Start && n.End <= outer.End && outer.End-outer.Start > n.End-n.Start
		})
	})
}

// Wording returns a text as [Namings] reads it.
func Wording(text string) string { return oneSpelling.Replace(unhyphenated(Fold(text))) }

var oneSpelling = strings.NewReplacer("’", "'", "grey", "gray")

// formsOf returns a value, and its shorter forms: 藏青 for 藏青色, and hoodie for hoodies.
func formsOf(value string) []string {
	whole := Wording(value)
	forms := []string{whole}
	if stem := hanEnding.ReplaceAllString(whole, ""); stem != whole && stem != "" {
		forms = append(forms, stem)
	} else if stem, plural := strings.CutSuffix(whole, "s"); plural && len(stem) > 2 {
		forms = append(forms, stem)
	}
	return forms
}

func namingsOf(text, form, value string) []Naming {
	var found []Naming
	first, _ := utf8.DecodeRuneInString(form)
	last, _ := utf8.DecodeLastRuneInString(form)
	joins := func(a, b rune) bool {
		return inOneWord(a, b) || unicode.IsDigit(a) && unicode.IsDigit(b) || a == '\'' && unicode.IsLetter(b)
	}
	for from := 0; form != ""; {
		i := strings.Index(text[from:], form)
		if i < 0 {
			break
		}
		n := Naming{Value: value, Start: from + i, End: from + i + len(form)}
		from = n.End
		if len(form) > 2 && unicode.IsLetter(last) {
			n.End += len(endings.FindString(text[n.End:]))
		}
		before, _ := utf8.DecodeLastRuneInString(text[:n.Start])
		after, _ := utf8.DecodeRuneInString(text[n.End:])
		// One character such as 大 or 白 is a part of too many words.
		isPartOfAWord := utf8.RuneCountInString(form) == 1 && unicode.Is(unicode.Han, first) && form != Wording(value) && (unicode.Is(unicode.Han, before) || unicode.Is(unicode.Han, after))
		if !joins(before, first) && !joins(last, after) && !isPartOfAWord {
			n.Negated = denialBefore.MatchString(text[:n.Start]) || denialAfter.MatchString(text[n.End:])
			n.Hedged = hedgeBefore.MatchString(text[:n.Start]) || hedgeAfter.MatchString(text[n.End:])
			found = append(found, n)
		}
	}
	return found
}

var (
	noClaim = regexp.MustCompile(`^([\pP\s]*|n/?a|k\. ?a\.?|null|(unknown|unstated|unspecified|unlisted|unbekannt|keine angaben?|ohne angabe|未知|不详|不詳|不明).*|` +
		`(\pL+ ){0,2}(not|none|nicht) (\pL+ )?(stated|shown|listed|specified|mentioned|given|provided|displayed|indicated|known|seen|visible|confirmed|applicable|angegeben|genannt|angezeigt|ersichtlich|bekannt)\b.*|` +
		`(no|keine?) (\pL+ )?(information|data|details?|indication|angaben?)\b.*|` +
		`\p{Han}{0,4}(未|没有?|沒有?)(标注|標註|标明|標明|注明|註明|说明|說明|显示|顯示|提及|提供|列出|写明|给出|看到).*)$`)
	denial = regexp.MustCompile(`^(none|no|keine?[rs]?|无|無|没有|沒有)$`)
)

// ClaimsNothing reports whether a text only says that a value was not given.
func ClaimsNothing(text string) bool { return noClaim.MatchString(Fold(text)) }

// SaysNone reports whether a text says that there is no such thing.
func SaysNone(text string) bool { return denial.MatchString(Fold(text)) }
