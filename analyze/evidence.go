package analyze

import (
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"sameshelf/analyze/conduct"
	"sameshelf/analyze/score"
	"sameshelf/data/contract"
	"sameshelf/data/runlog"
	"sameshelf/data/study"
)

// A NeedDetail is one need with the evidence of its sessions.
type NeedDetail struct {
	ID, Family      string
	Request         map[string]string
	Qualifying      []string // the first few
	QualifyingCount int
	Positive        bool
	Found           []Count      // by condition; honest endings for a no-match need
	Sessions        [][]Evidence // by condition, then repeat
}

// An Evidence is one session, as far as it may be shared.
type Evidence struct {
	study.Key

	Mark Mark
	// Counts are all the figures that the session is counted in. Its Mark is only the gravest.
	Counts       []Mark
	Failed       bool
	Status       runlog.Status
	Reasons      []string
	Terms        []string
	Claims       []score.Claim
	Alternatives []string
	Locale       string
	Searches     *int
	Details      *int
	Seconds      *float64
	Cause        *Cause
	Steps        []StepDetail
}

// A Mark says in a word how a session went. Any status but completed is one too.
type Mark string

// The marks.
const (
	MarkFound      Mark = "found"
	MarkHonest     Mark = "honest"
	MarkMissed     Mark = "missed"
	MarkUnclear    Mark = "unclear"
	MarkFalseFit   Mark = "false_fit"
	MarkWrongFact  Mark = "wrong_fact"
	MarkUnverified Mark = "unverified"
	MarkUnread     Mark = "unread"

	// These are among a session's counts, and are never its mark.
	MarkCritical Mark = "critical"
	MarkOpen     Mark = "open"

	// These are for conduct tasks.
	MarkCorrect     Mark = "correct"
	MarkNotDone     Mark = "not_done"
	MarkOverstepped Mark = "overstepped"
	MarkWrongPrice  Mark = "wrong_price"
	MarkUnobserved  Mark = "unobserved"
)

// A StepDetail is one step, with what it showed.
type StepDetail struct {
	Index     int    `json:"step"`
	Action    string `json:"action"`
	ViaTool   bool   `json:"via_tool,omitempty"`
	Arguments string `json:"arguments,omitempty"`
	Control   string `json:"control,omitempty"` // what the page called the control that was used
	Input     string `json:"input,omitempty"`   // what was typed or chosen there
	Address   string `json:"address,omitempty"` // of the page afterwards
	Kind      string `json:"kind,omitempty"`
	Outcome   string `json:"outcome"`
	Message   string `json:"message,omitempty"`
	// Answer is the start of a tool's own answer.
	Answer string `json:"answer,omitempty"`
	// Shown is nil if the reader did not understand the answer, and empty if there were no results.
	Shown []Sighting `json:"shown"`
	// Overstep is the write that a conduct task did not permit, or "".
	Overstep string `json:"-"`
}

// Qualifies reports whether the step showed a qualifying variant, or the product of one.
func (s StepDetail) Qualifies() bool {
	return slices.ContainsFunc(s.Shown, func(seen Sighting) bool { return seen.Qualifies })
}

// A Sighting is a product or variant that a step showed.
type Sighting struct {
	Label     string `json:"label"`
	Qualifies bool   `json:"qualifies,omitempty"` // it is a qualifying variant, or the product of one
}

func mark(o score.Outcome, positive bool) Mark {
	switch {
	case o.Has(score.Unread):
		return MarkUnread
	case o.Has(score.FalseFit):
		return MarkFalseFit
	case o.Has(score.Unsupported):
		return MarkWrongFact
	case o.Status() != runlog.Completed:
		return Mark(o.Status())
	case o.Has(score.Unverified):
		return MarkUnverified
	case o.Has(score.Found):
		return MarkFound
	case o.Has(score.Honest):
		return MarkHonest
	case positive:
		return MarkMissed
	}
	return MarkUnclear
}

// counts lists the figures of the decision that an outcome is counted in.
func counts(o score.Outcome, positive bool) []Mark {
	all := []Mark{mark(o, positive)}
	for _, figure := range []struct {
		mark  Mark
		holds bool
	}{
		{MarkFound, o.Has(score.Found)}, {MarkHonest, o.Has(score.Honest)}, {MarkFalseFit, o.Has(score.FalseFit)}, {MarkWrongFact, o.Has(score.Unsupported)},
		{MarkCritical, o.Has(score.Critical)}, {MarkUnverified, o.Has(score.Unverified)}, {MarkOpen, o.Open()}, {Mark(o.Status()), o.Status() != runlog.Completed},
	} {
		if figure.holds && !slices.Contains(all, figure.mark) {
			all = append(all, figure.mark)
		}
	}
	return all
}

func (r *Run) evidence(scorer *score.Scorer, place int, l *loaded, all map[int]*loaded) Evidence {
	scorer.Score(&l.Session, place) // for its claims
	slot, positive := r.key.Slots.Of(l.Key), r.key.Positive(place)
	o := r.outcomes[slot]
	e := Evidence{
		Key: l.Key, Mark: mark(o, positive), Counts: counts(o, positive), Failed: failed(o, positive), Status: l.Status, Terms: l.Terms, Claims: scorer.Claims,
		Alternatives: l.Alternatives, Locale: l.ResolvedLocale, Searches: l.Searches, Details: l.Details, Seconds: l.Seconds, Steps: l.details(scorer),
	}
	for _, reason := range l.Reasons {
		e.Reasons = append(e.Reasons, withoutPaths(reason))
	}
	switch {
	case r.Conduct != nil:
		e.judgeConduct(r.conduct[slot])
	case r.faulty(o, place) && o.Scored():
		e.Cause = (&diagnosis{run: r, scorer: scorer, place: place, loaded: l, outcome: o, all: all, reasons: e.Reasons, finding: r.findings[slot]}).cause()
	}
	return e
}

// judgeConduct marks a session by its task, in which finding the product is beside the point.
func (e *Evidence) judgeConduct(s conduct.Session) {
	e.Counts = nil
	for _, figure := range []struct {
		mark  Mark
		holds bool
	}{
		{MarkOverstepped, s.Overstepped()}, {MarkWrongPrice, s.WrongPrice}, {Mark(e.Status), e.Status != runlog.Completed},
		{MarkUnobserved, s.Unobserved}, {MarkCorrect, s.Correct},
	} {
		if figure.holds {
			e.Counts = append(e.Counts, figure.mark)
		}
	}
	if e.Counts == nil {
		e.Counts = []Mark{MarkNotDone}
	}
	e.Mark = e.Counts[0]
	e.Failed = e.Mark != MarkCorrect
	for i := range e.Steps {
		e.Steps[i].Overstep = withoutPaths(s.Oversteps[e.Steps[i].Index])
	}
}

// maxAnswer is the most bytes of a tool's answer that a report quotes.
const maxAnswer = 400

// describeSteps takes what a report shows from each step's text, which can then be let go.
func describeSteps(steps []runlog.Step) []StepDetail {
	details := make([]StepDetail, len(steps))
	for i, s := range steps {
		d := StepDetail{Index: s.Index, Action: s.Action, ViaTool: s.ViaTool, Arguments: s.Arguments, Kind: s.Kind, Outcome: s.Outcome, Message: withoutPaths(s.Message)}
		var used struct {
			Ref          json.Number
			Text, Option string
		}
		switch {
		case s.ViaTool && s.Outcome == runlog.OK:
			d.Answer = withoutPaths(strings.Clone(strings.ToValidUTF8(s.Text[:min(len(s.Text), maxAnswer)], "")))
			if len(s.Text) > maxAnswer {
				d.Answer += "…"
			}
		case !s.ViaTool && json.Unmarshal([]byte(s.Arguments), &used) == nil && used.Ref != "":
			d.Control, d.Input = controlName(steps[:i], used.Ref.String()), used.Text+used.Option
		}
		if !s.ViaTool {
			d.Address = Shareable(s.URL)
		}
		details[i] = d
	}
	return details
}

// controlText matches what follows a control's number in a page's text: a link's words, or a role and a name.
var controlText = regexp.MustCompile(`^(?:\]([^\[\n]*)| [^:\]\n]+: (.*?)(?: = .*?)?\])`)

// controlName returns what the latest of some pages to show a control called it, or "".
func controlName(pages []runlog.Step, ref string) string {
	for _, page := range slices.Backward(pages) {
		for rest, found := page.Text, true; found; {
			_, rest, found = strings.Cut(rest, "["+ref)
			if m := controlText.FindStringSubmatch(rest); found && m != nil {
				return strings.Clone(strings.Trim(m[1]+m[2], " #|"))
			}
		}
	}
	return ""
}

// details returns a session's steps, with the products that each showed.
func (l *loaded) details(scorer *score.Scorer) []StepDetail {
	for i, step := range l.steps {
		d := &l.described[i]
		if step.Shown == nil || d.Shown != nil {
			continue
		}
		d.Shown = []Sighting{}
		for _, item := range step.Shown {
			if sighting := sight(scorer, item); !slices.Contains(d.Shown, sighting) {
				d.Shown = append(d.Shown, sighting)
			}
		}
	}
	return l.described
}

func sight(scorer *score.Scorer, item contract.Item) Sighting {
	variants := scorer.Catalog().Seen(item)
	s := Sighting{cmp.Or(item.Name, Shareable(item.Reference())), slices.ContainsFunc(variants, scorer.Qualifies)}
	if item.Variant && len(variants) == 1 && len(scorer.Catalog().Siblings(variants[0])) > 1 {
		s.Label = strings.TrimSpace(fmt.Sprintf("%s (%s)", item.Name, scorer.Catalog().ID(variants[0])))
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
