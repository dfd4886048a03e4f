package proof

import (
	"slices"
	"strings"

	"sameshelf/analyze/score"
	"sameshelf/data/catalog"
	"sameshelf/data/contract"
	"sameshelf/data/match"
	"sameshelf/data/runlog"
	"sameshelf/data/study"
)

// A Witness tells, outside any run, what the texts of one language and route bear out.
// It is safe for concurrent use.
type Witness struct{ condition *condition }

// Witnesses returns a function that gives the witness of a language and route. tools are those on each
// language's opening page. Only a witness with controls can prove that a search left a product out.
func Witnesses(in *study.Inputs, tools map[string][]contract.Tool) func(language, route string, controls []runlog.Control) Witness {
	run := &runlog.Run{Study: in.Study, Snapshots: []runlog.Snapshot{{Catalog: in.Catalog}}}
	run.Tools = tools
	e := newExaminer(&score.AnswerKey{Run: run})
	return func(language, route string, controls []runlog.Control) Witness {
		return Witness{e.newCondition(language, route, controls)}
	}
}

// Name returns a product's name in the witness's language, or "" if the catalog may not have it so.
func (w Witness) Name(v catalog.Variant) string { return w.condition.native(v, catalog.Name) }

// A Testimony is what a text says of a value that the reader took from it.
type Testimony struct {
	Source Source
	// Said is set if the text gives that value for this very variant, and not the catalog's as well.
	Said    bool
	InWords bool // see [Trust.Believes]
	Quote   string
}

// Source returns where an item's attribute was read.
func (Witness) Source(item contract.Item, attribute string) Source { return sourceOf(item, attribute) }

// OnValue examines an item's value of an attribute, which differs from the catalog's for a variant.
func (w Witness) OnValue(step *runlog.Step, item contract.Item, v catalog.Variant, attribute string) Testimony {
	about := w.condition.scopeOf(step, v)
	return Testimony{
		Source: sourceOf(item, attribute), Said: w.condition.isSaid(about, item, v, attribute),
		InWords: about.spellsOutStock(), Quote: about.quoteValue(attribute, item.Facts[attribute]),
	}
}

// OnName reports whether a step calls a product by another name and nowhere by its own, and quotes it.
func (w Witness) OnName(step *runlog.Step, own, shown string) (isOther bool, words string) {
	lines := slices.DeleteFunc(linesOf(step), line.isAddress)
	has := func(name string) func(line) bool {
		return func(l line) bool { return strings.Contains(l.folded, fold(name)) }
	}
	isOther = slices.ContainsFunc(lines, has(shown)) && !slices.ContainsFunc(lines, has(own))
	return isOther, quote(around(lines, has(shown)), step.ViaTool)
}

// OnSearch examines the steps of a search for a product, which the reader did not find among the results.
// If they do not prove that the store left it out, the proof is nil, and the gap says where to look.
func (w Witness) OnSearch(steps []runlog.Step, v catalog.Variant) (proof *Proof, gap Gap, words string) {
	x := &examination{condition: w.condition, steps: steps, need: &study.Need{}, qualifying: w.condition.catalog.Siblings(v)}
	x.lists = x.listsOf(steps)
	if x.listed() {
		gap, words = x.gapAtList()
		return nil, gap, words
	} else if proof = x.notReturned(); proof != nil {
		return proof, "", proof.Quote
	}
	gap, words = x.gapAtSearch()
	return nil, gap, words
}

// SearchWorks reports whether a control search brought a known product.
func (w Witness) SearchWorks() bool { return w.condition.alive }

// LeftOut reports whether the steps that showed a product prove that one of its variants is not there:
// they give the code, or the value of an option, of each variant that was read, and nowhere this one's.
func (w Witness) LeftOut(steps []*runlog.Step, v catalog.Variant, read []catalog.Variant) bool {
	if len(read) == 0 || slices.ContainsFunc(steps, isCut) {
		return false
	}
	c := w.condition
	var lines []line
	for _, s := range steps {
		lines = append(lines, linesOf(s)...)
	}
	coded := set{}
	for _, m := range c.marksIn(lines) {
		coded[m.variant] = coded[m.variant] || m.exact
	}
	singlesOut := func(shows func(catalog.Variant) bool) bool {
		return !shows(v) && !slices.ContainsFunc(read, func(other catalog.Variant) bool { return !shows(other) })
	}
	// Codes settle it only in a single answer: over several, a variant may just not have been asked for.
	if coded[v] || len(steps) == 1 && steps[0].ViaTool && !offersChoices(steps[0], len(read)) && singlesOut(func(x catalog.Variant) bool { return coded[x] }) {
		return !coded[v]
	}
	states := func(x catalog.Variant, attribute string) bool {
		return slices.ContainsFunc(lines, func(l line) bool { return c.mentions(l, x, attribute) })
	}
	// A page gives some things, such as a variant's own name, only for the one that is chosen. So
	// nothing is proved by their absence if the values that it does give can only be this variant's.
	others := slices.DeleteFunc(slices.Clone(c.catalog.Siblings(v)), func(x catalog.Variant) bool { return x == v })
	telling := c.telling(v)
	for _, attribute := range telling {
		if states(v, attribute) {
			others = slices.DeleteFunc(others, func(x catalog.Variant) bool { return c.catalog.Get(x, attribute) != c.catalog.Get(v, attribute) })
		}
	}
	return len(others) > 0 && slices.ContainsFunc(telling, func(attribute string) bool {
		_, isNumber := match.Number(c.catalog.Get(v, attribute))
		isOption := !isNumber && attribute != catalog.Name && c.native(v, attribute) != ""
		return isOption && singlesOut(func(x catalog.Variant) bool { return states(x, attribute) })
	})
}

// offersChoices reports whether an answer has options that come to more variants than were read in it.
func offersChoices(step *runlog.Step, read int) bool {
	return slices.ContainsFunc(step.Shown, func(item contract.Item) bool {
		return slices.ContainsFunc(item.Choices, func(choice contract.Choice) bool { return len(choice.Values) > read })
	})
}
