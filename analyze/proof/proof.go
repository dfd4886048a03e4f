// Package proof examines a session against the text that it was shown, and says
// what that text proves of the store.
//
// It knows the catalog and does not share the shopper's reader, so a mistake of
// that reader cannot become an accusation. What the reader made of a step is
// used to find a claim worth testing, or to withhold proof, and never as proof.
package proof

import (
	"slices"

	"sameshelf/analyze/score"
	"sameshelf/data/catalog"
	"sameshelf/data/runlog"
	"sameshelf/data/study"
)

// A Claim is something that the log can prove of a store.
type Claim string

// The claims.
const (
	NotReturned Claim = "not_retrieved"
	SearchDead  Claim = "search_dead"
	WrongValue  Claim = "wrong_value"
	NotStated   Claim = "not_stated"
	DetailFails Claim = "detail_fails"
)

// A Proof is a claim, with the store's own words.
type Proof struct {
	Claim Claim
	Step  int // the index of the step that is quoted
	Quote string

	Results                          int    // how many products came instead, for NotReturned
	Variant, Attribute, Shown, Right string // for WrongValue and NotStated
}

// A Gap is the step of shopping at which the reader may have failed.
type Gap string

// The gaps, in the order of a session.
const (
	AtSearch   Gap = "search"
	AtResults  Gap = "results"
	AtBrowsing Gap = "browse"
	AtMore     Gap = "more"
	AtOpening  Gap = "open"
	AtOptions  Gap = "options"
	AtPrice    Gap = "price"
	AtStock    Gap = "stock"
	AtFact     Gap = "fact"
)

// A Finding is what one session's text comes to.
type Finding struct {
	// Listed and Opened say how far a qualifying product got.
	Listed, Opened bool
	Proof          *Proof // nil if nothing is proved
	// Doubt is a value that the reader took to differ from the catalog's, where the text does not prove it.
	Doubt *Proof
	// Spent says that the budget went on shopping that made sense, and ran out.
	Spent bool
	// Understood says that its searches were real ones, and that the reader followed their answers.
	Understood bool
	// SearchWorks says that some search in its language and route brought a known product.
	SearchWorks bool
	// RefusesPlainly says that the search tool refuses exact names even with no line of the profile in the call.
	RefusesPlainly bool
	// Stopped is a request that the guard stopped, and that the store may have needed in order to answer.
	Stopped string
	// Gap, with the words at it, is where to look if nothing is proved.
	Gap   Gap
	Quote string
}

// An Examiner examines the sessions of one run. Give every session to
// [Examiner.Survey] first, since a proof rests on what the others saw.
type Examiner struct {
	key        *score.AnswerKey
	catalog    *catalog.Catalog
	index      *index
	conditions map[[2]string]*condition
}

// New returns an examiner that has read the run's controls.
func New(key *score.AnswerKey) *Examiner {
	var controls []runlog.Control
	for _, event := range key.Run.Events() {
		if event.Control != nil {
			controls = append(controls, *event.Control)
		}
	}
	e := newExaminer(key)
	for _, language := range key.Run.Plan.Languages {
		for _, route := range key.Run.Plan.Routes {
			e.conditions[[2]string{language, route}] = e.newCondition(language, route, controls)
		}
	}
	return e
}

func newExaminer(key *score.AnswerKey) *Examiner {
	c := key.Run.Latest().Catalog
	return &Examiner{key: key, catalog: c, index: newIndex(c), conditions: map[[2]string]*condition{}}
}

// HasText reports whether a session's steps were logged word for word.
func HasText(steps []runlog.Step) bool {
	return slices.ContainsFunc(steps, func(s runlog.Step) bool { return s.Text != "" })
}

// Survey takes note of what a session shows about its language and route. It
// returns the locale that its products were named in, if that is the wrong one.
func (e *Examiner) Survey(steps []runlog.Step) (foreign string) {
	c := e.conditions[[2]string{steps[0].Language, steps[0].Route}]
	if c == nil {
		return ""
	}
	c.survey(steps)
	return c.surveyNames(steps)
}

// NamesAreForeign reports whether most products were named in another language in a session's condition.
func (e *Examiner) NamesAreForeign(key study.Key) bool {
	c := e.conditions[[2]string{key.Language, key.Route}]
	return len(c.foreignNames) > max(len(c.nativeNames), 1)
}

// QuoteResults quotes the first products that a session was shown.
func (e *Examiner) QuoteResults(steps []runlog.Step) string {
	for i := range steps {
		named := slices.DeleteFunc(withoutEcho(&steps[i], steps[i].Term), func(l line) bool {
			return !slices.ContainsFunc(e.index.find(l.folded), func(m mark) bool { return m.isName })
		})
		if steps[i].Kind != "" && len(named) > 0 {
			return quote(named, steps[i].ViaTool)
		}
	}
	return ""
}

// An examination is one session under study.
type examination struct {
	*condition

	session    *runlog.Session
	steps      []runlog.Step
	need       *study.Need
	qualifying []catalog.Variant
	lists      []list
}

// Examine studies a session of the need at a place in the plan. claims are the scorer's, of that session.
func (e *Examiner) Examine(session *runlog.Session, steps []runlog.Step, place int, claims []score.Claim) Finding {
	x := &examination{condition: e.conditions[[2]string{session.Language, session.Route}], session: session, steps: steps, need: e.key.Need(place)}
	x.qualifying, x.lists = e.key.Qualifying(place).List(), x.listsOf(steps)
	f := Finding{Listed: x.listed(), Opened: len(x.openings(x.qualifying...)) > 0, Understood: x.understood(), Stopped: stoppedRead(steps)}
	f.Listed, f.SearchWorks, f.RefusesPlainly = f.Listed || f.Opened, x.alive, x.refusesPlainly

	var disputed []catalog.Variant
	for _, claim := range claims {
		if claim.Verdict == score.Misfit || claim.Verdict == score.Contradicted {
			disputed = append(disputed, e.variants(claim.Variants)...)
		}
	}
	f.Proof, f.Doubt = x.wrongValue(disputed)
	if len(disputed) > 0 {
		f.Gap, f.Quote = x.gapAtProduct(disputed, f.Doubt)
		return f
	}
	f.Proof, f.Doubt = x.wrongValue(x.qualifying)
	switch {
	case f.Proof != nil:
	case f.Opened:
		f.Gap, f.Quote = x.gapAtProduct(x.qualifying, f.Doubt)
		if f.Doubt == nil {
			f.Proof = x.notStated()
		}
	case f.Listed:
		f.Gap, f.Quote = x.gapAtList()
		f.Proof, f.Spent = x.detailFails(), f.Gap == AtOpening && x.detailsSpent()
		if f.Proof == nil && f.Gap == AtOpening && x.hasNoDetailTool() {
			f.Proof = x.notStated()
		}
	default:
		f.Gap, f.Quote = x.gapAtSearch()
		f.Proof, f.Spent = x.notReturned(), x.searchesSpent()
	}
	return f
}

func (e *Examiner) variants(ids []string) []catalog.Variant {
	var variants []catalog.Variant
	for _, id := range ids {
		if found := e.catalog.Resolve(id); len(found) == 1 {
			variants = append(variants, found[0])
		}
	}
	return variants
}

// productOf returns the variant that stands for v's product.
func (e *Examiner) productOf(v catalog.Variant) catalog.Variant { return e.catalog.Siblings(v)[0] }

// stoppedRead returns a request that the guard stopped while a session searched or read, or "".
func stoppedRead(steps []runlog.Step) string {
	for _, s := range steps {
		for _, w := range s.Writes {
			reading := s.Kind != "" && (s.ViaTool || s.Term != "") && w.Kind != runlog.WriteOffStore
			// A click on a list may have been for more of it.
			mayBeMore := w.Kind == runlog.WriteUnknown && s.Kind != runlog.Detail && len(s.Shown) > 0
			if w.Stopped && (reading && len(s.Shown) == 0 || mayBeMore || w.Kind == runlog.WriteUnknown && reading) {
				return w.Request
			}
		}
	}
	return ""
}
