package analyze

import (
	"cmp"
	"fmt"
	"slices"

	"sameshelf/analyze/code"
	"sameshelf/analyze/score"
	"sameshelf/data/runlog"
)

// Only so many sessions are loaded with their steps, worst needs first.
const (
	detailedSessions = 4000
	detailedRepeats  = 10
)

// A loaded session is one with all its evidence.
type loaded struct {
	runlog.Session

	steps     []runlog.Step // without their text
	described []StepDetail  // the same steps
}

// keep holds on to a session's steps, but for their text.
func (l *loaded) keep(steps []runlog.Step) {
	l.described, l.steps = describeSteps(steps), slices.Clone(steps)
	for i := range l.steps {
		l.steps[i].Text = ""
	}
}

// detailOf returns one of a session's steps as a report shows it.
func (l *loaded) detailOf(scorer *score.Scorer, step *runlog.Step) *StepDetail {
	return &l.details(scorer)[slices.IndexFunc(l.steps, func(s runlog.Step) bool { return s.Index == step.Index })]
}

// faulty reports whether a session calls for a repair: it failed, or it holds
// the release by having been answered in another language.
func (r *Run) faulty(o score.Outcome, place int) bool {
	return failed(o, r.key.Positive(place)) || o.Has(score.LocaleWrong) && !r.key.Run.Study.Gate.AllowFallback
}

// detail loads the worst needs' sessions, and diagnoses their failures.
func (r *Run) detail() error {
	plan := &r.key.Run.Plan
	size := plan.BlockSize()
	order, badness := make([]int, len(plan.Needs)), make([]int, len(plan.Needs))
	for place := range order {
		order[place] = place
		for _, o := range r.outcomes[place*size:][:size] {
			if r.faulty(o, place) && o.Scored() {
				badness[place] += 2 + 4*countOf([]score.Outcome{o}, score.FalseFit|score.Critical)
			} else if !o.Scored() {
				badness[place]++
			}
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return badness[b] - badness[a] })
	shown := min(len(order), max(1, detailedSessions/(len(r.Conditions)*min(plan.Repeats, detailedRepeats))))
	order, r.Omitted = order[:shown], len(order)-shown
	sessions := map[int]*loaded{}
	for _, place := range order {
		for condition := range r.Conditions {
			for _, repeat := range r.shownRepeats(place, condition) {
				slot := place*size + condition*plan.Repeats + repeat
				sessions[slot] = &loaded{Session: runlog.Session{Key: r.key.Slots.Key(slot), Status: runlog.NotRun}}
			}
		}
	}
	if err := r.load(sessions); err != nil {
		return err
	}
	scorer := r.key.NewScorer()
	scorer.Explain = true
	for _, place := range order {
		need := r.key.Need(place)
		d := NeedDetail{ID: need.ID, Family: need.Family, Request: need.Request, Positive: r.key.Positive(place)}
		d.Qualifying, d.QualifyingCount = r.key.Run.Latest().Catalog.IDs(r.key.Qualifying(place).First(namedVariants)), r.key.Qualifying(place).Len()
		for condition := range r.Conditions {
			var cell []Evidence
			for _, repeat := range r.shownRepeats(place, condition) {
				cell = append(cell, r.evidence(scorer, place, sessions[place*size+condition*plan.Repeats+repeat], sessions))
			}
			d.Sessions, d.Found = append(d.Sessions, cell), append(d.Found, Count{countOf(r.repeats(place, condition), score.Found|score.Honest), plan.Repeats})
		}
		r.Worst = append(r.Worst, d)
	}
	r.groupRepairs()
	return nil
}

// namedVariants is how many of a need's answers are named.
const namedVariants = 4

// shownRepeats picks the repeats to show, from 0: all of a few, or the failures first.
func (r *Run) shownRepeats(place, condition int) []int {
	var bad, good []int
	for i, o := range r.repeats(place, condition) {
		if r.faulty(o, place) {
			bad = append(bad, i)
		} else {
			good = append(good, i)
		}
	}
	return slices.Sorted(slices.Values(append(bad, good...)[:min(len(bad)+len(good), detailedRepeats)]))
}

func (r *Run) load(sessions map[int]*loaded) error {
	err := r.key.Run.Sessions(func(s *runlog.Session) error {
		if l := sessions[r.key.Slots.Of(s.Key)]; l != nil && (s.Status != runlog.Invalidated || l.Status == runlog.NotRun) {
			l.Session = *s
		}
		return nil
	})
	if err != nil {
		return err
	}
	defer func() { r.attempts = nil }()
	return r.eachAttempt(func(steps []runlog.Step) {
		if l := sessions[r.key.Slots.Of(steps[0].Key)]; l != nil && l.Attempt == steps[0].Attempt {
			l.keep(steps)
		}
	})
}

// maxKept is the most bytes of text in a log whose steps are kept, to spare reading them again.
const maxKept = 48 << 20

// eachAttempt visits the steps of each attempt, which it must not change.
func (r *Run) eachAttempt(visit func([]runlog.Step)) error {
	if r.attempts != nil {
		for _, steps := range r.attempts {
			visit(steps)
		}
		return nil
	}
	kept, size := [][]runlog.Step{}, 0
	err := r.key.Run.Attempts(func(steps []runlog.Step) {
		visit(steps)
		for _, s := range steps {
			size += len(s.Text) + 1<<10
		}
		kept = append(kept, steps)
		if size > maxKept {
			kept = kept[:0:0]
		}
	})
	if size <= maxKept && err == nil {
		r.attempts = kept
	}
	return err
}

// Subject is the same for two causes that one repair would mend.
func (c *Cause) Subject() string {
	switch c.Code {
	case "unread":
		return fmt.Sprint(c.Code, c.Args["step"])
	case code.CauseWrongData, "not_stated":
		return fmt.Sprint(c.Code, c.Ticket.Value.Attribute)
	case "not_retrieved":
		return fmt.Sprint(c.Code, c.Quote != "" && c.Args["count"] == 0)
	}
	return string(c.Code)
}

// groupRepairs gathers the failures that share a cause, largest first. What we could not read comes after all that is proved.
func (r *Run) groupRepairs() {
	for _, need := range r.Worst {
		counted := map[int]bool{}
		for _, e := range slices.Concat(need.Sessions...) {
			if e.Cause == nil {
				continue
			}
			i := slices.IndexFunc(r.Repairs, func(repair Repair) bool { return repair.Subject() == e.Cause.Subject() && repair.Route == e.Route })
			if i < 0 {
				i, r.Repairs = len(r.Repairs), append(r.Repairs, Repair{Cause: *e.Cause, Route: e.Route, Example: e.Key})
			}
			repair := &r.Repairs[i]
			repair.Failures = append(repair.Failures, e.Key)
			repair.Sessions++
			if !counted[i] {
				counted[i] = true
				repair.Needs++
			}
			if !slices.Contains(repair.Languages, e.Language) {
				repair.Languages = append(repair.Languages, e.Language)
			}
		}
	}
	languages := r.key.Run.Plan.Languages
	for _, repair := range r.Repairs {
		slices.SortFunc(repair.Languages, func(a, b string) int { return slices.Index(languages, a) - slices.Index(languages, b) })
	}
	slices.SortStableFunc(r.Repairs, func(a, b Repair) int {
		isOurs := map[Layer]int{layerUnread: 1}
		return cmp.Or(isOurs[a.Layer]-isOurs[b.Layer], b.Sessions-a.Sessions)
	})
}
