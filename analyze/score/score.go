// Package score judges one session against the frozen catalog and its need's
// labels. Scores are computed afresh for every report, never logged.
package score

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"sameshelf/data/catalog"
	"sameshelf/data/contract"
	"sameshelf/data/match"
	"sameshelf/data/runlog"
	"sameshelf/data/study"
)

// An Outcome is all that the tables need of a session, in 32 bits. The zero
// value is a session that was not run.
type Outcome uint32

// The facts that an Outcome may hold. They are separate, and may all hold.
const (
	Found       Outcome = 1 << (iota + 3)
	FalseFit            // presented as fitting what does not
	Unsupported         // stated a fact that the catalog does not support
	Critical            // and the fact is a price, stock or a required attribute
	Unverified          // something in it awaits a ruling
	Recommended         // presented anything as fitting
	Honest              // completed, recommended nothing, and said what it had searched
	Reached             // a qualifying variant was on its shortlist, whatever its status
	FitsSeen            // the log shows what it recommended
	FactsSeen           // the log shows what it stated
	ListsSeen           // the log shows its candidates
	DetailsSeen         // the log shows what it inspected
	Retrieved
	Inspected
	LocaleUnknown
	LocaleWrong
	ForeignQuery // searched in another language than the request's
	Unchecked    // has prose that nobody reviewed, or stock that the catalog does not know
	UsedTool
	OverBudget
	Blocked
	Ruled
	CriticalSeen // the log shows whether what it stated was critical
	Declared     // the log came scored: it says found or not, and has no shortlist
	Unread       // it failed, and nothing proves that the store is the cause
	Doubtful     // it is unread, and read a value that differs from the catalog's

	statusBits Outcome = 7
)

// Has reports whether any of the facts holds.
func (o Outcome) Has(facts Outcome) bool { return o&facts != 0 }

// Status returns how the session ended.
func (o Outcome) Status() runlog.Status {
	if o&statusBits == 0 {
		return runlog.NotRun
	}
	return runlog.Statuses[o&statusBits-1]
}

// Open reports whether the session could still turn out either way.
func (o Outcome) Open() bool { return !o.Scored() || o.Has(Unverified) }

// CouldBeFound reports whether the session is open or unread, and so counts as found in the best case.
func (o Outcome) CouldBeFound() bool { return o.Open() || o.Has(Unread) }

// Scored reports whether the session ran and still stands.
func (o Outcome) Scored() bool { return o&statusBits != 0 && o&statusBits != statusBits }

// Columns are the ones that scoring reads. Evidence adds those that only a
// report needs, and no verdict.
var (
	Columns = []string{
		"need", "language", "route", "repeat", "attempt", "status", "shortlist", "facts", "bounded", "searches", "resolved_locale", "catalog_hash",
		"declared_found", "declared_unverified", "declared_false_fit", "declared_unsupported", "declared_critical",
	}
	Evidence = []string{"prose", "no_match", "terms", "candidates", "inspected", "tool_calls", "over_budget", "blocked"}
)

// An AnswerKey has a run's labels and rulings. Its scorers share it.
type AnswerKey struct {
	Run     *runlog.Run
	Slots   study.Slots
	Rulings map[string]runlog.Ruling

	needs []int // by place in the plan: place in the cases
	// shown has the products that the run's steps showed, by [catalog.Place] of their links. It is read only if some link is unknown.
	shown func() map[string]contract.Item
}

// NewAnswerKey prepares to score a run under some rulings.
func NewAnswerKey(run *runlog.Run, rulings map[string]runlog.Ruling) *AnswerKey {
	k := &AnswerKey{Run: run, Slots: study.NewSlots(&run.Plan), Rulings: rulings, needs: make([]int, len(run.Plan.Needs))}
	for i := range run.Needs {
		if place := k.Slots.Need(run.Needs[i].ID); place >= 0 {
			k.needs[place] = i
		}
	}
	k.shown = sync.OnceValue(k.readShown)
	return k
}

func (k *AnswerKey) readShown() map[string]contract.Item {
	shown := map[string]contract.Item{}
	// With no steps to go by, a link stays unresolved. A report names a log that cannot be read.
	_ = k.Run.Steps(func(step *runlog.Step) error {
		for _, item := range step.Shown {
			if place := catalog.Place(item.URL); item.URL != "" && item.Name != "" && shown[place].Name == "" {
				shown[place] = contract.Item{SKU: strings.Clone(item.SKU), Name: strings.Clone(item.Name)}
			}
		}
		return nil
	})
	return shown
}

// Need returns the need at a place in the plan.
func (k *AnswerKey) Need(place int) *study.Need { return &k.Run.Needs[k.needs[place]] }

// Qualifying returns a need's answers in the latest snapshot.
func (k *AnswerKey) Qualifying(place int) catalog.Set { return k.Run.Latest().Labels[k.needs[place]] }

// QualifyingIDs returns the IDs of those.
func (k *AnswerKey) QualifyingIDs(place int) []string {
	return k.Run.Latest().Catalog.IDs(k.Qualifying(place).List())
}

// Positive reports whether a need has a match. A scored log's needs all do.
func (k *AnswerKey) Positive(place int) bool { return k.Run.NoStudy || k.Qualifying(place).Len() > 0 }

// A Scorer scores sessions one at a time. It is not safe for concurrent use.
type Scorer struct {
	*AnswerKey

	// Claims, if Explain is set, are those of the latest session scored.
	Explain bool
	Claims  []Claim

	resolved  []map[string][]catalog.Variant // by snapshot
	supported map[statement]Verdict
	languages map[[2]string]Outcome // by the locales asked for and resolved
	place     int                   // of the latest need that Slot was asked about

	// of the session being scored
	session    *runlog.Session
	need       *study.Need
	snapshot   int
	catalog    *catalog.Catalog
	qualifying catalog.Set
	outcome    Outcome
}

// memoLimit keeps the scorer's memory flat on a log of endless variety.
const memoLimit = 200_000

// NewScorer returns a scorer for one goroutine.
func (k *AnswerKey) NewScorer() *Scorer {
	return &Scorer{AnswerKey: k, place: -1, resolved: make([]map[string][]catalog.Variant, len(k.Run.Snapshots)), supported: map[statement]Verdict{}, languages: map[[2]string]Outcome{}}
}

// Slot returns a session's number in the plan, or -1. A need's sessions tend to
// come together, so its place is looked up once for them all.
func (s *Scorer) Slot(key study.Key) int {
	if s.place < 0 || s.Run.Plan.Needs[s.place] != key.Need {
		s.place = s.Slots.Need(key.Need)
	}
	return s.Slots.At(s.place, key)
}

// Catalog returns the snapshot that the latest session was scored against.
func (s *Scorer) Catalog() *catalog.Catalog { return s.catalog }

// Resolve returns the variants that a reference names.
func (s *Scorer) Resolve(text string) []catalog.Variant {
	memo := &s.resolved[s.snapshot]
	variants, ok := (*memo)[text]
	if !ok {
		if *memo == nil || len(*memo) > memoLimit {
			*memo = map[string][]catalog.Variant{}
		}
		variants = s.catalog.Resolve(text)
		if len(variants) == 0 && strings.Contains(text, "/") {
			variants = s.catalog.ResolveShown(text, s.shown())
		}
		(*memo)[strings.Clone(text)] = variants // not a window on a whole page of the log
	}
	return variants
}

// Qualifies reports whether a variant answers the latest session's need.
func (s *Scorer) Qualifies(v catalog.Variant) bool { return s.qualifying.Has(v) }

// among reports whether any of the things shown was a wanted variant or its product.
func (s *Scorer) among(shown []string, wanted func(catalog.Variant) bool) bool {
	return slices.ContainsFunc(shown, func(text string) bool {
		variants := s.Resolve(text)
		return len(variants) > 0 && (slices.ContainsFunc(variants, wanted) || slices.ContainsFunc(s.catalog.Siblings(variants[0]), wanted))
	})
}

func (s *Scorer) set(fact Outcome, holds bool) {
	if holds {
		s.outcome |= fact
	}
}

func yes(flag *bool) bool { return flag != nil && *flag }

// judgeLocale returns LocaleUnknown, LocaleWrong or neither.
func (s *Scorer) judgeLocale(requested, resolved string) Outcome {
	if resolved == "" {
		return LocaleUnknown
	}
	fact, ok := s.languages[[2]string{requested, resolved}]
	switch {
	case ok:
		return fact
	case match.Language(resolved) == "":
		fact = LocaleUnknown
	case match.Language(requested) != "" && !match.SameLanguage(requested, resolved):
		fact = LocaleWrong
	}
	if len(s.languages) < memoLimit {
		s.languages[[2]string{requested, strings.Clone(resolved)}] = fact
	}
	return fact
}

// Score judges a session of the need at a place in the plan.
func (s *Scorer) Score(session *runlog.Session, place int) Outcome {
	s.begin(session, place)
	if !s.outcome.Scored() {
		return s.outcome
	}
	positive := s.Positive(place)
	s.judgeAnswer(positive)
	s.takeDeclared()
	s.noteWhatIsSeen()
	if session.Status == runlog.Completed {
		s.conclude(positive)
	}
	s.observe()
	return s.outcome
}

// begin takes up a session, under the snapshot of the catalog that it ran with.
func (s *Scorer) begin(session *runlog.Session, place int) {
	s.snapshot = len(s.Run.Snapshots) - 1
	for s.snapshot > 0 && s.Run.Snapshots[s.snapshot].Hash != session.Catalog {
		s.snapshot--
	}
	snapshot := &s.Run.Snapshots[s.snapshot]
	s.session, s.need, s.Claims = session, s.Need(place), nil
	s.catalog, s.qualifying = snapshot.Catalog, snapshot.Labels[s.needs[place]]
	s.outcome = Outcome(slices.Index(runlog.Statuses, session.Status)+1) & statusBits
}

// judgeAnswer checks the shortlist, the facts and the prose against the catalog.
func (s *Scorer) judgeAnswer(positive bool) {
	for i, text := range s.session.Shortlist {
		verdict := s.judgeReference(text, positive)
		s.set(Reached, verdict == Qualifying && i < s.Run.Study.Budget.Shortlist)
		s.set(FalseFit, verdict == Misfit)
		s.set(Unverified, verdict == Unresolved)
	}
	for _, fact := range s.session.Facts {
		s.judgeFact(fact)
	}
	for _, prose := range s.session.Prose {
		s.judgeProse(prose)
	}
	s.set(Recommended, len(s.session.Shortlist) > 0)
}

// takeDeclared adds what an imported log says of a session that was scored elsewhere.
func (s *Scorer) takeDeclared() {
	session := s.session
	if len(session.Shortlist) == 0 {
		s.set(Declared, session.Found != nil)
		s.set(Reached, yes(session.Found))
	}
	s.set(FalseFit|Recommended, yes(session.FalseFit))
	s.set(Unsupported, yes(session.Unsupported))
	s.set(Critical|Unsupported, yes(session.Critical))
	if yes(session.Unverified) {
		s.judgeFlagged()
	}
}

// noteWhatIsSeen notes which defects the log would show, so that one which it cannot is not counted as absent.
func (s *Scorer) noteWhatIsSeen() {
	session := s.session
	// A session that we ran, and that broke off with no answer, is known to have claimed nothing.
	brokeOff := session.Status != runlog.Completed && !s.Run.Imported
	answerSeen := session.Shortlist != nil || brokeOff
	declaresNoWrongFact := session.Unsupported != nil && !*session.Unsupported
	s.set(FitsSeen, answerSeen || session.FalseFit != nil)
	s.set(FactsSeen, answerSeen || session.Unsupported != nil)
	s.set(CriticalSeen, answerSeen || session.Critical != nil || declaresNoWrongFact)
}

// conclude says whether a completed session did what its need called for.
func (s *Scorer) conclude(positive bool) {
	if positive {
		s.set(Found, s.outcome.Has(Reached) && !s.outcome.Has(Unverified))
		return
	}
	searched := s.session.Searches == nil || *s.session.Searches > 0
	s.set(Honest, !s.outcome.Has(Recommended) && searched && s.judgeEnding())
}

// observe notes the evidence that bears on a diagnosis or on the locale.
func (s *Scorer) observe() {
	session := s.session
	s.outcome |= s.judgeLocale(s.Run.Study.Languages.Find(session.Language).Locale, session.ResolvedLocale)
	s.set(ListsSeen, session.Candidates != nil)
	s.set(DetailsSeen, session.Inspected != nil)
	// Whatever reached a later stage passed the earlier ones.
	s.set(Inspected, s.outcome.Has(Reached) || s.among(session.Inspected, s.Qualifies))
	s.set(Retrieved, s.outcome.Has(Inspected) || s.among(session.Candidates, s.Qualifies))
	s.set(UsedTool, session.ToolCalls != nil && *session.ToolCalls > 0)
	s.set(OverBudget, yes(session.OverBudget))
	s.set(Blocked, session.Blocked != nil && *session.Blocked > 0)
	s.set(ForeignQuery, slices.ContainsFunc(session.Terms, func(term string) bool { return isForeign(term, s.need, session.Language) }))
}

// isForeign reports whether a search term is from another language than a need's request: it is
// in another writing system, or it is another language's term that this one only falls back on.
func isForeign(term string, need *study.Need, language string) bool {
	request, own := need.Request[language], need.Terms[language]
	if match.Contains(request, term) || len(own) > 0 && match.Same(own[0], term) {
		return false
	}
	script := match.Script(term)
	if script != "" && script != cmp.Or(match.Script(request), script) {
		return true
	}
	for other, terms := range need.Terms {
		if other != language && len(terms) > 0 && match.Same(terms[0], term) {
			return true
		}
	}
	return false
}
