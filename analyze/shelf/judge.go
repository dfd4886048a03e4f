package shelf

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"sameshelf/analyze/proof"
	"sameshelf/analyze/score"
	"sameshelf/data/catalog"
	"sameshelf/data/contract"
	"sameshelf/data/match"
	"sameshelf/data/runlog"
	"sameshelf/data/study"
)

// A Judge compares what one condition showed with the export. It is safe for concurrent use.
type Judge struct {
	Condition

	in      *study.Inputs
	witness proof.Witness
	locale  string
	// translates is set if the export has most products' names in this language.
	translates bool
}

// NewJudge returns the judge of a condition.
func NewJudge(in *study.Inputs, c Condition, witness proof.Witness) *Judge {
	j := &Judge{Condition: c, in: in, witness: witness, locale: in.Study.Languages.Find(c.Language).Locale}
	products := in.Catalog.Products()
	total := len(products)
	named := slices.DeleteFunc(products, func(v catalog.Variant) bool { return witness.Name(v) == "" })
	j.translates = 2*len(named) > total
	return j
}

// NewEntry describes a product, given by its first variant. Its looks are still to be filled in.
func NewEntry(in *study.Inputs, place int, first catalog.Variant, conditions int) *Entry {
	c := in.Catalog
	e := &Entry{
		Place: place, ID: c.Get(first, catalog.ProductID), Handle: c.Get(first, catalog.Handle), Variants: c.IDs(c.Siblings(first)),
		Category: c.Get(first, catalog.Category), Names: map[string]string{}, Categories: map[string]string{}, Looks: make([]Look, conditions),
	}
	for _, l := range in.Study.Languages {
		e.Names[l.Code] = c.Localized(first, catalog.Name, l.Locale)
		if category := c.In(first, catalog.Category, l.Locale); category != "" {
			e.Categories[l.Code] = category
		}
	}
	return e
}

// Variants returns the variants that a reading showed, each with all its facts.
func Variants(c *catalog.Catalog, r *contract.Reading) map[catalog.Variant]contract.Item {
	items, siblings := map[catalog.Variant]contract.Item{}, c.Siblings(c.Resolve(r.Product)[0])
	for _, item := range r.Items {
		if found := c.Seen(item); item.Variant && len(found) == 1 && slices.Contains(siblings, found[0]) {
			if _, known := items[found[0]]; !known {
				items[found[0]] = item
			}
		}
	}
	return items
}

// StoresName returns the name to search for next, or "". Where the export has no
// name in this language, only the store's own is fair to search for.
func (j *Judge) StoresName(r *contract.Reading) string {
	first := j.in.Catalog.Resolve(r.Product)[0]
	if shown := j.shownName(r, first); !r.Findable && j.witness.Name(first) == "" && !match.Same(shown, r.Term) {
		return shown
	}
	return ""
}

// shownName returns the name under which a reading showed its product, or "".
func (j *Judge) shownName(r *contract.Reading, first catalog.Variant) string {
	if c := j.in.Catalog; len(r.Items) > 0 && (c.SameProduct(first, c.Seen(r.Items[0])) || len(Variants(c, r)) > 0) {
		return r.Items[0].Name
	}
	return ""
}

// A hearing is one reading under study.
type hearing struct {
	*Judge

	reading  *contract.Reading
	steps    []runlog.Step
	siblings []catalog.Variant
	items    map[catalog.Variant]contract.Item
	name     string // as the store showed it, or ""
	look     Look
}

// Look judges a reading by its steps, which begin with the opening page's.
func (j *Judge) Look(r *contract.Reading, steps []runlog.Step) Look {
	c := j.in.Catalog
	h := &hearing{Judge: j, reading: r, steps: steps, siblings: c.Siblings(c.Resolve(r.Product)[0]), items: Variants(c, r)}
	h.name = j.shownName(r, h.siblings[0])
	h.look = Look{Term: r.Term, Found: r.Findable, Seen: len(h.items), Traits: h.traits()}
	asked := slices.IndexFunc(steps, func(s runlog.Step) bool { return s.Term == r.Term })
	if !r.Findable {
		h.search(asked)
	} else if r.Browsed && asked >= 0 { // it was in a list that was there before the search
		h.look.Found = false
		h.add(Remark{Result: Unread, Reason: UnreadSearch, Variant: WholeProduct, Export: r.Term, Evidence: EvidenceAt(&steps[asked], "")})
	}
	if len(h.items) == 0 {
		h.add(Remark{Result: Unread, Reason: UnreadProduct, Variant: WholeProduct, Evidence: h.lastWords()})
	} else {
		h.variants()
	}
	h.compareName()
	return h.look
}

// add keeps the evidence of only the first remark of a kind, since a product may have thousands of variants.
func (h *hearing) add(r Remark) {
	if slices.ContainsFunc(h.look.Remarks, func(earlier Remark) bool { return earlier.Result == r.Result && earlier.Reason == r.Reason }) {
		r.Quote = ""
	}
	h.look.Remarks = append(h.look.Remarks, r)
}

// EvidenceAt names a step by its call, or by its page's address.
func EvidenceAt(s *runlog.Step, quote string) Evidence {
	if s.ViaTool {
		return Evidence{Tool: s.Action, Call: s.Action + " " + s.Arguments, Quote: quote}
	}
	return Evidence{Call: s.URL, Quote: quote}
}

// lastWords is the evidence of a reading that came to nothing: its first error, or else where it ended.
func (h *hearing) lastWords() Evidence {
	at := slices.IndexFunc(h.steps, func(s runlog.Step) bool { return s.Message != "" && s.Kind != runlog.Search })
	if at < 0 {
		at = len(h.steps) - 1
	}
	return EvidenceAt(&h.steps[at], cmp.Or(h.steps[at].Message, h.reading.Error))
}

// search says why the product was not among the results for its name. at is the step that searched, or -1.
func (h *hearing) search(at int) {
	remark := Remark{Result: Unread, Reason: UnreadSearch, Variant: WholeProduct, Export: h.reading.Term, Evidence: h.lastWords()}
	defer func() { h.add(remark) }()
	if at < 0 {
		return
	}
	asked := &h.steps[at]
	proved, _, words := h.witness.OnSearch(h.steps, h.siblings[0])
	remark.Evidence = EvidenceAt(asked, cmp.Or(asked.Message, words))
	isOwnName := h.witness.Name(h.siblings[0]) != "" || match.Same(h.name, h.reading.Term)
	wasRefused := asked.ViaTool && (asked.Outcome == runlog.Invalid || asked.Outcome == runlog.Refused)
	switch {
	case !isOwnName:
	case wasRefused && h.witness.SearchWorks():
		remark.Result, remark.Reason = NotFound, Refused
	case proved != nil && proved.Claim == proof.SearchDead:
		remark.Result, remark.Reason = NotFound, SearchDead
	case proved != nil:
		remark.Result, remark.Reason = NotFound, NotReturned
	}
}

// stepOf returns the last step that showed an item.
func (h *hearing) stepOf(item contract.Item) *runlog.Step {
	isIt := func(shown contract.Item) bool { return shown.Reference() == item.Reference() }
	for i := range slices.Backward(h.steps) {
		if slices.ContainsFunc(h.steps[i].Shown, isIt) {
			return &h.steps[i]
		}
	}
	return &h.steps[len(h.steps)-1]
}

func (h *hearing) variants() {
	read := slices.Sorted(maps.Keys(h.items))
	// A variant that was shown and is none of the export's may be the missing one, under another label.
	hasStranger := slices.ContainsFunc(h.reading.Items, func(item contract.Item) bool { return item.Variant && len(h.in.Catalog.Seen(item)) != 1 })
	var showing []*runlog.Step
	for place, v := range h.siblings {
		if item, shown := h.items[v]; shown {
			step := h.stepOf(item)
			h.compare(place, step, catalog.Price, WrongPrice, UnreadPrice)
			h.compare(place, step, catalog.InStock, WrongStock, UnreadStock)
			if !slices.Contains(showing, step) {
				showing = append(showing, step)
			}
		}
	}
	for place, v := range h.siblings {
		if _, shown := h.items[v]; shown {
			continue
		}
		remark := Remark{Result: Unread, Reason: UnreadVariant, Variant: place, Export: strings.Join(h.in.Catalog.Options(v, h.locale), ", "), Evidence: EvidenceAt(showing[0], "")}
		switch isSoldOut := h.isSoldOut(v); {
		case hasStranger || !h.witness.LeftOut(showing, v, read):
		case isSoldOut && h.Route == study.Page: // pages commonly hide what cannot be bought
			continue
		case isSoldOut:
			remark.Result, remark.Reason = MissingVariant, SoldOutGone
		default:
			remark.Result, remark.Reason = MissingVariant, VariantGone
		}
		h.add(remark)
	}
	h.markOnePrice()
}

func (h *hearing) isSoldOut(v catalog.Variant) bool {
	return h.in.Catalog.Get(v, catalog.InStock) == "false"
}

// compare looks at one attribute of a variant that was read.
func (h *hearing) compare(place int, step *runlog.Step, attribute string, wrong Result, unread Reason) {
	c, v := h.in.Catalog, h.siblings[place]
	item := h.items[v]
	remark := Remark{Result: Unread, Reason: unread, Variant: place, Shown: item.Facts[attribute], Export: c.Get(v, attribute), Evidence: EvidenceAt(step, "")}
	if remark.Export == "" { // there is nothing to agree with
		return
	}
	switch verdict := score.Compare(c, &h.in.Study, v, attribute, remark.Shown); {
	case remark.Shown != "" && verdict == score.Supported:
		h.agree(h.witness.Source(item, attribute), place)
		return
	case remark.Shown != "" && verdict == score.Contradicted:
		t := h.witness.OnValue(step, item, v, attribute)
		remark.Reason, remark.Quote = Unsettled, t.Quote
		if t.Said {
			remark.Result, remark.Reason, remark.Source, remark.InWords = wrong, Differs, &t.Source, t.InWords
		}
	}
	h.add(remark)
}

func (h *hearing) agree(source proof.Source, place int) {
	at := slices.IndexFunc(h.look.Agreeing, func(a Agreed) bool { return a.Source == source })
	if at < 0 {
		at, h.look.Agreeing = len(h.look.Agreeing), append(h.look.Agreeing, Agreed{Source: source})
	}
	h.look.Agreeing[at].Variants = append(h.look.Agreeing[at].Variants, place)
}

// markOnePrice gives the wrong prices their reason if every variant has one price, which is right for one of them.
func (h *hearing) markOnePrice() {
	prices := map[string]bool{}
	for _, item := range h.items {
		prices[item.Facts[catalog.Price]] = true
	}
	isRightForOne := slices.ContainsFunc(h.look.Agreeing, func(a Agreed) bool { return a.Source.Attribute == catalog.Price })
	if len(prices) > 1 || !isRightForOne || !h.in.Catalog.Varies(h.siblings, catalog.Price) {
		return
	}
	for i, r := range h.look.Remarks {
		if r.Result == WrongPrice {
			h.look.Remarks[i].Reason = OnePrice
		}
	}
}

func (h *hearing) compareName() {
	if h.name == "" {
		return
	}
	first, step, source := h.siblings[0], h.stepOf(h.reading.Items[0]), proof.Source{Attribute: catalog.Name}
	for _, v := range h.siblings { // each may have a name of its own
		if match.Same(h.witness.Name(v), h.name) {
			first = v
		}
	}
	own := h.witness.Name(first)
	isOther, quote := h.witness.OnName(step, own, h.name)
	isExports := slices.ContainsFunc(h.in.Catalog.Values(first, catalog.Name), func(name string) bool { return match.Same(name, h.name) })
	remark := Remark{Result: WrongName, Variant: WholeProduct, Shown: h.name, Export: own, Evidence: EvidenceAt(step, quote)}
	switch {
	case own == "" && h.translates && isExports && match.Script(h.name) != match.ScriptOf(h.locale):
		remark.Reason = Untranslated
	case own == "":
		return
	case match.Same(own, h.name):
		h.agree(source, WholeProduct)
		return
	case !isOther:
		return
	case isExports:
		remark.Reason = ForeignName
	default:
		remark.Reason, remark.Source = Differs, &source
	}
	h.add(remark)
}

// The lengths, in characters, up to which a name is short and from which it is long.
const (
	shortName = 3
	longName  = 60
)

func (h *hearing) traits() []Trait {
	term, own := h.reading.Term, h.witness.Name(h.siblings[0])
	isShown := func(v catalog.Variant) bool { return match.Contains(h.name, cmp.Or(h.witness.Name(v), own)) }
	has := map[Trait]bool{
		NoTranslation: own == "" && h.translates,
		OtherName:     own != "" && h.name != "" && !slices.ContainsFunc(h.siblings, isShown),
		ShortName:     utf8.RuneCountInString(term) <= shortName,
		LongName:      utf8.RuneCountInString(term) >= longName,
		Punctuated:    strings.ContainsFunc(term, func(r rune) bool { return unicode.IsPunct(r) || unicode.IsSymbol(r) }),
		SoldOut:       !slices.ContainsFunc(h.siblings, func(v catalog.Variant) bool { return !h.isSoldOut(v) }),
	}
	return slices.DeleteFunc(slices.Clone(Traits), func(t Trait) bool { return !has[t] })
}
