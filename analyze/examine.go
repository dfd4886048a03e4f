package analyze

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"sameshelf/analyze/code"
	"sameshelf/analyze/proof"
	"sameshelf/analyze/score"
	"sameshelf/data/link"
	"sameshelf/data/match"
	"sameshelf/data/runlog"
	"sameshelf/data/study"
)

// examine holds each session that was logged word for word against its text.
// It finds those that were answered in the wrong language, and those whose
// failure is not proved to be the store's, and amends their outcomes.
func (r *Run) examine() error {
	log := r.key.Run
	if log.Imported {
		return nil
	}
	var examiner *proof.Examiner
	sessions, named := map[int]*loaded{}, map[runlog.AttemptKey]string{}
	err := log.Sessions(func(s *runlog.Session) error {
		if s.Status != runlog.Invalidated {
			sessions[r.key.Slots.Of(s.Key)] = &loaded{Session: *s}
		}
		return nil
	})
	// current visits the sessions that stand and have text.
	current := func(visit func(slot int, l *loaded, steps []runlog.Step)) error {
		return r.eachAttempt(func(steps []runlog.Step) {
			slot := r.key.Slots.Of(steps[0].Key)
			if l := sessions[slot]; l != nil && l.Attempt == steps[0].Attempt && proof.HasText(steps) {
				visit(slot, l, steps)
			}
		})
	}
	r.findings, r.languages = map[int]*proof.Finding{}, map[int]wrongLanguage{}
	err = cmp.Or(err, current(func(slot int, l *loaded, steps []runlog.Step) {
		if examiner == nil {
			examiner, r.Setup.Verbatim = proof.New(r.key), true
		}
		named[runlog.AttemptKey{Key: l.Key}] = examiner.Survey(steps)
		if note := redirect(&log.Study, &l.Session, steps); note != nil {
			r.languages[slot] = wrongLanguage{Note: *note}
		}
	}))
	if err != nil || examiner == nil || log.Needs[0].Conduct != nil {
		return err
	}
	scorer := r.key.NewScorer()
	scorer.Explain = true
	err = current(func(slot int, l *loaded, steps []runlog.Step) {
		place, outcome := slot/log.Plan.BlockSize(), &r.outcomes[slot]
		if locale := named[runlog.AttemptKey{Key: l.Key}]; locale != "" && examiner.NamesAreForeign(l.Key) {
			r.languages[slot] = wrongLanguage{Note{code.CauseForeignNames, Args{"seen": locale}}, examiner.QuoteResults(steps)}
		}
		if _, wrong := r.languages[slot]; wrong {
			*outcome = *outcome&^score.LocaleUnknown | score.LocaleWrong
		}
		if !r.faulty(*outcome, place) && r.key.Positive(place) {
			return
		}
		scorer.Score(&l.Session, place)
		f := examiner.Examine(&l.Session, steps, place, scorer.Claims)
		r.findings[slot] = &f
		l.keep(steps)
		if f.Listed {
			*outcome |= score.Retrieved
		}
		if f.Opened {
			*outcome |= score.Inspected
		}
	})
	r.markUnread(scorer, sessions)
	return err
}

// markUnread takes the failures that nothing proves off the store's account.
func (r *Run) markUnread(scorer *score.Scorer, sessions map[int]*loaded) {
	const defects = score.FalseFit | score.Unsupported | score.Critical
	for slot, f := range r.findings {
		place, outcome := slot/r.key.Run.Plan.BlockSize(), &r.outcomes[slot]
		scorer.Score(&sessions[slot].Session, place)
		d := &diagnosis{run: r, scorer: scorer, place: place, loaded: sessions[slot], outcome: *outcome, all: sessions, reasons: sessions[slot].Reasons, finding: f}
		if !d.isUnread() {
			continue
		} else if outcome.Has(defects) || f.Doubt != nil && (f.Gap == proof.AtPrice || f.Gap == proof.AtStock) {
			*outcome |= score.Doubtful
		}
		*outcome = *outcome&^(defects|score.Found|score.Honest|score.Recommended) | score.Unread
	}
}

// redirect notes that the store took a session into another language's storefront, or returns nil.
func redirect(s *study.Study, session *runlog.Session, steps []runlog.Step) *Note {
	own := s.Languages.Find(session.Language)
	if match.Language(session.VisibleLanguage) != "" && match.SameLanguage(session.VisibleLanguage, own.Locale) {
		return nil // some stores keep the language in a cookie, and all at one address
	}
	for _, step := range steps {
		// Where an agent went by a link of its own choosing says nothing.
		if step.Index > 0 && step.Action != "type" || step.Outcome != runlog.OK {
			continue
		}
		seen := ""
		if step.Index == 0 && !isUnder(step.URL, own.URL) && match.Language(session.VisibleLanguage) != "" && link.Resolve(own.URL, "").RawQuery == "" {
			seen = session.VisibleLanguage
		}
		i := slices.IndexFunc(s.Languages, func(other study.Language) bool {
			// One storefront at the root has every other's addresses under it.
			return !match.SameLanguage(other.Locale, own.Locale) && isUnder(step.URL, other.URL) && !isUnder(own.URL, other.URL)
		})
		if i >= 0 {
			seen = s.Languages[i].Locale
		}
		if seen != "" {
			return &Note{code.CauseRedirected, Args{"seen": seen, "from": Shareable(own.URL), "to": Shareable(step.URL)}}
		}
	}
	return nil
}

// isUnder reports whether an address is in the storefront that has a root.
func isUnder(address, root string) bool {
	u, r := link.Resolve(address, ""), link.Resolve(root, "")
	hasQuery := func(want url.Values) bool {
		for name := range want {
			if u.Query().Get(name) != want.Get(name) {
				return false
			}
		}
		return true
	}
	return link.Origin(u) == link.Origin(r) && strings.HasPrefix(u.Path+"/", strings.TrimSuffix(r.Path, "/")+"/") && hasQuery(r.Query())
}

// Uncontrolled lists the languages and routes of a run whose failures still lack the controls that a proof needs.
func Uncontrolled(log *runlog.Run) ([]study.Key, error) {
	run, err := analyzeRun(NewAnswerKey([]*runlog.Run{log}), Options{VerdictOnly: true})
	if err != nil {
		return nil, err
	}
	var conditions []study.Key
	for slot := range run.outcomes {
		f, outcome := run.findings[slot], run.outcomes[slot]
		if f == nil || !run.faulty(outcome, slot/log.Plan.BlockSize()) {
			continue
		}
		// Another agent's miss counts whatever its cause, so a control is worth making only for a search that it gave a fair try.
		gaveUp := f.Listed || f.Proof != nil || outcome.Status() != runlog.Completed || outcome.Has(score.OverBudget) || f.Quote == ""
		if log.Agent.Kind != study.Baseline && f.Doubt == nil && gaveUp {
			continue
		}
		key := run.key.Slots.Key(slot)
		key = study.Key{Language: key.Language, Route: key.Route}
		controlled := slices.ContainsFunc(log.Events(), func(e runlog.Event) bool {
			return e.Control != nil && e.Control.Language == key.Language && e.Control.Route == key.Route
		})
		if !controlled && !slices.Contains(conditions, key) && run.outcomes[slot].Status() != runlog.MissingTools {
			conditions = append(conditions, key)
		}
	}
	return conditions, nil
}

// A wrongLanguage is what a session's text shows of another language than the one asked for.
type wrongLanguage struct {
	Note

	quote string
}
