package score

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"sameshelf/data/catalog"
	"sameshelf/data/match"
	"sameshelf/data/study"
)

// Compare checks a stated value against a catalog, as a fair person would.
// Other wording is not another value, and what the words do not settle is left for a person.
func Compare(c *catalog.Catalog, s *study.Study, v catalog.Variant, attribute, value string) Verdict {
	have := c.Values(v, attribute)
	if len(have) > 0 && attribute != catalog.Price && slices.Contains(have, value) {
		return Supported
	}
	currency := cmp.Or(s.Store.Currency, c.Get(v, catalog.Currency))
	switch {
	case match.ClaimsNothing(value):
		return NotChecked
	case attribute == catalog.Currency && currency != "":
		return compareCurrency(currency, value)
	case len(have) == 0 && (attribute == catalog.InStock || attribute == catalog.Currency):
		return NotChecked
	case !c.Has(attribute), len(have) == 0 && match.SaysNone(value):
		return Unresolved
	case len(have) == 0:
		return Contradicted
	case attribute == catalog.InStock:
		return compareStock(have[0] == "true", withoutAside(c, v, value))
	case attribute == catalog.Name:
		return compareName(c, v, value)
	}
	if verdict, isNumeric := compareNumbers(c, v, attribute, value, currency); isNumeric {
		return verdict
	}
	return compareWords(c, v, attribute, value)
}

// compareNumbers checks a text against an attribute whose values are numbers. A
// variant may have several, as one that is sold in any size does, and the nearest decides.
func compareNumbers(c *catalog.Catalog, v catalog.Variant, attribute, value, currency string) (verdict Verdict, isNumeric bool) {
	if attribute != catalog.Price && len(match.Quantities(value)) == 0 {
		return "", false
	}
	kind, stated := c.Kind(attribute), withoutAside(c, v, withoutLabel(value))
	verdict = Contradicted
	for _, spellings := range c.Meanings(v, attribute) {
		own, ok := match.Number(spellings[0])
		if !ok {
			return "", false
		}
		// A bare number's unit is the currency's, or the one in its column's name.
		if own.Unit == "" && attribute == catalog.Price {
			own.Unit = currency
		} else if own.Unit == "" {
			own.Unit = match.UnitInName(attribute)
		}
		switch got := compareNumber(own, stated); {
		case got == Supported && (attribute == catalog.Price || !namesAnotherCode(kind, spellings[0], stated)):
			return Supported, true
		case got == Unresolved:
			verdict = Unresolved
		}
	}
	return verdict, true
}

// codeInText matches a number with any letter that follows it.
var codeInText = regexp.MustCompile(`\d+([.,]\d+)?( ?[a-z]\b)?`)

// namesAnotherCode reports whether a text with the right number has another of the column's values, as 8W is beside 8.
func namesAnotherCode(kind match.Kind, own, text string) bool {
	if _, isAlone := match.Number(text); !isAlone {
		text = codeInText.FindString(match.Fold(text))
		if !kind.IsCode(text) && !kind.IsCode(own) {
			return false
		}
	}
	return match.Same(own, text) && !kind.Same(own, text)
}

func verdictOf(same bool) Verdict {
	if same {
		return Supported
	}
	return Contradicted
}

// clauseBreak matches where a remark begins, after what is stated.
var clauseBreak = regexp.MustCompile(`[(\[;、。]|, |,\p{Han}| [-–—] `)

// head returns what a text states before any remark, and the remark.
func head(text string) (stated, remark string) {
	text = match.Fold(text)
	if at := clauseBreak.FindStringIndex(text); at != nil && at[0] > 0 {
		return strings.TrimSpace(text[:at[0]]), text[at[0]:]
	}
	return text, ""
}

// withoutAside drops a remark that is about the product's other variants, as in "true (green is sold out)".
func withoutAside(c *catalog.Catalog, v catalog.Variant, value string) string {
	stated, remark := head(value)
	ofOthers := false
	for _, attribute := range c.Attributes() {
		if attribute == catalog.InStock || attribute == catalog.Price {
			continue
		}
		own := c.Values(v, attribute)
		for _, sibling := range c.Siblings(v) {
			if theirs := c.Values(sibling, attribute); !slices.Equal(own, theirs) {
				if len(match.Namings(remark, own)) > 0 {
					return value
				}
				ofOthers = ofOthers || len(match.Namings(remark, theirs)) > 0
			}
		}
	}
	if ofOthers {
		return stated
	}
	return value
}

// label matches the store's own label, copied with a value: "Capacity (liters): 30".
var label = regexp.MustCompile(`^[^\d:：]+[:：] ?`)

// withoutLabel drops a label, unless it says something of the number.
func withoutLabel(value string) string {
	words := match.Fold(label.FindString(value))
	if notThisNumber.MatchString(words) || otherBound.MatchString(words) || aside.MatchString(words) {
		return value
	}
	return label.ReplaceAllString(value, "")
}

func compareCurrency(own, value string) Verdict {
	stated, _ := head(value)
	if unit := match.Unit(match.Wording(stated)); unit != "" {
		return verdictOf(match.SameUnit(unit, own))
	}
	return Unresolved
}

var (
	// These add German, and the ways in which an assistant puts it, to what a store's page would say.
	onSale  = regexp.MustCompile(`\b(available|auf lager|vorrätig|lieferbar|verfügbar|erhältlich)|可购买|可購買|可下单|在售|有库存|有庫存`)
	soldOut = regexp.MustCompile(`ausverkauft|vergriffen|卖完|賣完`)
	denied  = regexp.MustCompile(`\b(not|no longer|isn't|nicht( mehr)?)\b|[未不没沒]`)
)

func compareStock(own bool, value string) Verdict {
	stated, remark := head(value)
	if inStock, ok := match.Stock(stated); ok && !soldOutIn(remark, inStock) {
		return verdictOf(inStock == own)
	}
	plain := denied.ReplaceAllString(stated, "")
	inStock, ok := match.StockPhrase(plain)
	if !ok {
		inStock, ok = !soldOut.MatchString(plain), soldOut.MatchString(plain) || onSale.MatchString(plain)
	}
	inStock = inStock != denied.MatchString(stated)
	if !ok || soldOutIn(remark, inStock) {
		return Unresolved
	}
	return verdictOf(inStock == own)
}

// soldOutIn reports whether a remark takes back that something is in stock.
func soldOutIn(remark string, inStock bool) bool {
	said, ok := match.StockPhrase(remark)
	return inStock && !denied.MatchString(remark) && (ok && !said || soldOut.MatchString(remark))
}

var (
	notThisNumber = regexp.MustCompile(`\b(not|no|nicht|kein\w*)\b|不是|并非|不支持|不能|放不下|装不下`)
	atMost        = regexp.MustCompile(`\b(up to|max\w*|at most|or less|or smaller|bis|höchstens)\b|≤|<=|最大|最多|以内|以下|不超过`)
	otherBound    = regexp.MustCompile(`\b(over|under|below|above|more|less|least|min\w*|über|unter|mehr|weniger|off|save)\b|[<>≥+]|以上|超过|低于|高于|至少|不到`)
	// aside matches a remark whose number is not a second claim about the same thing.
	aside = regexp.MustCompile(`\b(was|regular\w*|orig\w*|ursprünglich|list|reduced|down from|instead|budget|under|within|limit|off|save|tax|vat|statt|vorher|uvp|regulär\w*|reduziert|unter|mwst|meets|fits|needs?|required)\b|~~|≤|<|原价|原價|预算|預算|折|省|满足|符合`)
)

// compareNumber checks a text against a number. It may have words around its number, and a remark after it.
func compareNumber(own match.Quantity, value string) Verdict {
	stated, remark := head(value)
	if whole, ok := match.Number(value); ok {
		return compareAmount(own, whole, value)
	}
	numbers := match.Quantities(stated)
	if whole, ok := match.Number(stated); ok {
		numbers = []match.Quantity{whole}
	}
	isOwn := func(q match.Quantity) bool { return q.Equal(own) }
	isRival := func(q match.Quantity) bool { return !isOwn(q) && match.SameUnit(q.Unit, own.Unit) }
	inRemark := match.Quantities(remark)
	switch limited := atMost.MatchString(stated); {
	case len(numbers) == 0:
		return Unresolved
	case len(numbers) > 1 || otherBound.MatchString(stated) && !limited:
		if !slices.ContainsFunc(numbers, isRival) && slices.ContainsFunc(numbers, isOwn) && len(numbers) > 1 {
			return Supported // the others are in other units
		}
		return Unresolved
	case notThisNumber.MatchString(stated) && !limited:
		if isOwn(numbers[0]) {
			return Contradicted
		}
		return Unresolved
	case isOwn(numbers[0]) && slices.ContainsFunc(inRemark, isRival) && !aside.MatchString(remark),
		!isOwn(numbers[0]) && slices.ContainsFunc(inRemark, isOwn) && !aside.MatchString(remark),
		limited && match.IsCurrency(own.Unit) && own.Amount.LessThan(numbers[0].Amount): // true, and not the price
		return Unresolved
	}
	return compareAmount(own, numbers[0], stated)
}

func compareAmount(own, stated match.Quantity, written string) Verdict {
	if other, ok := match.NumberWith(written, ','); own.Equal(stated) || ok && own.Equal(other) {
		return Supported
	} else if !match.SameUnit(own.Unit, stated.Unit) && !match.IsCurrency(own.Unit) && !own.Amount.Equal(stated.Amount) {
		return Unresolved // 0.35 l may be 350 ml
	}
	return Contradicted
}

// compareName checks a name, which may have the variant's options after it.
func compareName(c *catalog.Catalog, v catalog.Variant, value string) Verdict {
	names := c.Values(v, catalog.Name)
	if slices.ContainsFunc(names, func(name string) bool { return match.Same(name, value) }) {
		return Supported
	}
	named := c.Resolve(value)
	if len(named) > 0 && !slices.Contains(named, v) {
		return Contradicted
	}
	own := match.Namings(value, names)
	if len(own) > 0 && own[0].Negated {
		return Contradicted
	} else if len(named) == 0 {
		return Unresolved
	}
	// A product with one variant resolves whatever follows its name.
	for _, n := range own {
		rest := match.Wording(value)[n.End:]
		for _, attribute := range c.Attributes() {
			if catalog.Wordy(c.Get(v, attribute)) && attribute != catalog.Name && compareWords(c, v, attribute, rest) == Contradicted {
				return Unresolved
			}
		}
	}
	return Supported
}

var (
	conjunction = regexp.MustCompile(`^ ?(and|or|und|oder|[/&+,、]|和|或者?|及|与) ?$`)
	// ofAlternatives matches a remark on what else there is to choose.
	ofAlternatives = regexp.MustCompile(`\b(also|other|auch|weitere|andere)\b|[也另]有|还有|還有|其他`)
	// goesOn matches more of a noun after a category's name, as in "backpack cover".
	goesOn = regexp.MustCompile(`^ ?\pL`)
	// qualifies matches what may follow a category's name and leave it the subject.
	qualifies = regexp.MustCompile(`^ ?((for|with|in|für|mit|category|kategorie)\b|[类類])`)
)

// compareWords checks a text by which of an attribute's values it names.
func compareWords(c *catalog.Catalog, v catalog.Variant, attribute, value string) Verdict {
	vocabulary, kind, own := c.Vocabulary(), c.Kind(attribute), c.Values(v, attribute)
	for _, spelling := range c.Values(v, attribute) {
		own = append(own, vocabulary.Spellings(attribute, spelling)...)
	}
	isOwn := func(text string) bool {
		return kind.Meets(match.Requirement{AnyOf: own}, text) || slices.ContainsFunc(own, func(value string) bool { return joined(value) == joined(text) })
	}
	stated, remark := head(value)
	if isOwn(value) || isOwn(stated) && ofAlternatives.MatchString(remark) {
		return Supported
	} else if flag, ok := match.Bool(own[0]); ok && len(own[0]) > 1 && kind.HoldsFlags() {
		if said, ok := match.Bool(stated); ok {
			return verdictOf(said == flag)
		}
		if named := match.Namings(stated, []string{strings.ReplaceAll(attribute, "_", " ")}); len(named) == 1 && !named[0].Hedged {
			return verdictOf(named[0].Negated != flag) // as in "no logo"
		}
		return Unresolved
	}
	var mine, others []match.Naming
	for _, n := range match.Namings(value, append(slices.Sorted(maps.Keys(vocabulary[attribute])), own...)) {
		if isOwn(n.Value) {
			mine = append(mine, n)
		} else if !n.Negated {
			others = append(others, n)
		}
	}
	// A short form may stand for two values, and then it names this one.
	others = slices.DeleteFunc(others, func(other match.Naming) bool {
		return slices.ContainsFunc(mine, func(n match.Naming) bool { return n.Start == other.Start && n.End == other.End })
	})
	return weigh(match.Wording(value), attribute, mine, others)
}

// joined spells T-shirts and Tshirts alike.
func joined(text string) string { return strings.ReplaceAll(match.Wording(text), " ", "") }

// weigh judges a text by where it names the variant's own value, and others.
func weigh(text, attribute string, mine, others []match.Naming) Verdict {
	plain := func(n match.Naming) bool {
		rest := text[n.End:]
		return !n.Hedged && (attribute != catalog.Category || !goesOn.MatchString(rest) || qualifies.MatchString(rest))
	}
	switch {
	case slices.ContainsFunc(mine, func(n match.Naming) bool { return n.Negated }):
		return Contradicted
	case len(mine) == 0 && slices.ContainsFunc(others, func(n match.Naming) bool { return plain(n) && !shade.MatchString(text[:n.Start]) }):
		return Contradicted
	case len(mine) == 0 || !slices.ContainsFunc(mine, plain):
		return Unresolved
	case len(others) == 0:
		return Supported
	}
	first, second := mine[0], others[0]
	if second.Start < first.Start {
		first, second = second, first
	}
	if first.End <= second.Start && conjunction.MatchString(text[first.End:second.Start]) {
		return Contradicted
	}
	return Unresolved // as in "walnut brown"
}

// shade matches what makes another value a part of a synonym, as "blue" is of "dark blue" for navy.
var shade = regexp.MustCompile(`(\b(dark|light|deep|pale|bright|dunkel|hell|extra) ?|[深浅淺藏])$`)
