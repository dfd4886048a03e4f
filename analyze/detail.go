package analyze

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"sameshelf/analyze/score"
	"sameshelf/data/contract"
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

	steps []runlog.Step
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
	return r.key.Run.Steps(func(s *runlog.Step) error {
		if l := sessions[r.key.Slots.Of(s.Key)]; l != nil && l.Attempt == s.Attempt {
			l.steps = append(l.steps, withoutText([]runlog.Step{*s})...)
		}
		return nil
	})
}

func mark(o score.Outcome, positive bool) string {
	switch {
	case o.Has(score.Unread):
		return "unread"
	case o.Has(score.FalseFit):
		return "false_fit"
	case o.Has(score.Unsupported):
		return "wrong_fact"
	case o.Status() != runlog.Completed:
		return string(o.Status())
	case o.Has(score.Unverified):
		return "unverified"
	case o.Has(score.Found):
		return "found"
	case o.Has(score.Honest):
		return "honest"
	case positive:
		return "missed"
	}
	return "unclear"
}

func (r *Run) evidence(scorer *score.Scorer, place int, l *loaded, all map[int]*loaded) Evidence {
	scorer.Score(&l.Session, place) // for its claims
	slot, positive := r.key.Slots.Of(l.Key), r.key.Positive(place)
	o := r.outcomes[slot]
	e := Evidence{
		Key: l.Key, Mark: mark(o, positive), Failed: failed(o, positive), Status: l.Status, Terms: l.Terms, Claims: scorer.Claims,
		Alternatives: l.Alternatives, Locale: l.ResolvedLocale, Searches: l.Searches, Details: l.Details, Seconds: l.Seconds,
	}
	for _, reason := range l.Reasons {
		e.Reasons = append(e.Reasons, withoutPaths(reason))
	}
	for _, step := range l.steps {
		d := StepDetail{Action: step.Action, Arguments: step.Arguments, Outcome: step.Outcome, Message: withoutPaths(step.Message), Seconds: step.Seconds}
		for _, item := range step.Shown {
			if sighting := sight(scorer, item); !slices.Contains(d.Shown, sighting) {
				d.Shown = append(d.Shown, sighting)
			}
		}
		e.Steps = append(e.Steps, d)
	}
	if r.faulty(o, place) && o.Scored() && r.Conduct == nil {
		e.Cause = (&diagnosis{run: r, scorer: scorer, place: place, loaded: l, outcome: o, all: all, reasons: e.Reasons, finding: r.findings[slot]}).cause()
	}
	return e
}

func sight(scorer *score.Scorer, item contract.Item) Sighting {
	variants := scorer.Catalog().Seen(item)
	s := Sighting{cmp.Or(item.Name, Shareable(item.Reference())), slices.ContainsFunc(variants, scorer.Qualifies)}
	if item.Variant && len(variants) == 1 {
		s.Label = scorer.Catalog().ID(variants[0])
	}
	return s
}

// localPath matches a path on the collecting machine, as an agent's error may hold one.
var localPath = regexp.MustCompile(`(^|[\s"'(=:])(?:file://)?(?:/(?:home|Users|root|tmp|var|usr|opt|mnt|srv|private|work\w*|builds?|runner)/|[A-Z]:\\)[^\s"')]*`)

func withoutPaths(text string) string {
	if !strings.ContainsAny(text, `/\`) {
		return text
	}
	return localPath.ReplaceAllString(text, "$1…")
}

// subject is the same for two causes that one repair would mend.
func (c *Cause) subject() string {
	switch c.Code {
	case "unread":
		return fmt.Sprint(c.Code, c.Args["step"])
	case "wrong_data", "not_stated":
		return fmt.Sprint(c.Code, c.Args["attribute"])
	case "not_retrieved":
		return fmt.Sprint(c.Code, c.Quote != "" && c.Args["count"] == 0)
	}
	return c.Code
}

// groupRepairs gathers the failures that share a cause, largest first. What we could not read comes after all that is proved.
func (r *Run) groupRepairs() {
	for _, need := range r.Worst {
		counted := map[int]bool{}
		for _, e := range slices.Concat(need.Sessions...) {
			if e.Cause == nil {
				continue
			}
			i := slices.IndexFunc(r.Repairs, func(repair Repair) bool { return repair.subject() == e.Cause.subject() && repair.Route == e.Route })
			if i < 0 {
				i, r.Repairs = len(r.Repairs), append(r.Repairs, Repair{Cause: *e.Cause, Route: e.Route, Example: e.Key})
			}
			repair := &r.Repairs[i]
			if repair.Sessions++; !counted[i] {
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
		isOurs := map[string]int{"unread": 1}
		return cmp.Or(isOurs[a.Layer]-isOurs[b.Layer], b.Sessions-a.Sessions)
	})
}
