package analyze

import (
	"slices"

	"sameshelf/analyze/score"
	"sameshelf/data/runlog"
)

// ruledOut stands in a worksheet for a variant that qualifies and that a person
// ruled against, since its ID would count as found again.
const ruledOut = "(ruled out)"

// Scored reports whether the run's log came already scored, in any of its rows.
func (r *Run) Scored() bool {
	return r.key.Run.NoStudy || countOf(r.outcomes, score.Declared) > 0
}

// Worksheet yields the run's current rows with its rulings applied, so that
// importing them gives the same figures. A reference to one variant is written
// as that variant's ID.
func (r *Run) Worksheet(yield func(*runlog.Session) error) error {
	scorer, scored := r.key.NewScorer(), r.Scored()
	scorer.Explain = true
	written := map[int]bool{} // invalidated rows that have not been rerun
	err := r.key.Run.Sessions(func(s *runlog.Session) error {
		slot := scorer.Slot(s.Key)
		outcome := scorer.Score(s, slot/r.key.Run.Plan.BlockSize())
		if !outcome.Scored() {
			if r.outcomes[slot].Scored() || written[slot] {
				return nil
			}
			written[slot] = true
			return yield(s)
		}
		row := ruled(*s, scorer)
		declare(&row, outcome, scored)
		return yield(&row)
	})
	// With no study, the plan is what the rows imply, so none can be left out.
	for slot := 0; r.key.Run.NoStudy && slot < len(r.outcomes) && err == nil; slot++ {
		if r.outcomes[slot].Status() == runlog.NotRun {
			err = yield(&runlog.Session{Key: r.key.Slots.Key(slot), Status: runlog.NotRun})
		}
	}
	return err
}

// ruled returns the row that a scorer has just scored, with its answer as the rulings left it.
func ruled(row runlog.Session, scorer *score.Scorer) runlog.Session {
	row.Shortlist, row.Facts = slices.Clone(row.Shortlist), nil
	for i, claim := range scorer.Claims {
		reference := claim.Reference
		if len(claim.Variants) == 1 {
			reference = claim.Variants[0]
		}
		switch {
		case claim.Kind == score.KindReference: // these come first, in order
			row.Shortlist[i] = reference
			if claim.Verdict == score.Misfit && len(claim.Variants) == 1 && scorer.Qualifies(scorer.Resolve(reference)[0]) {
				row.Shortlist[i] = ruledOut
			}
		case claim.Kind == score.KindFlagged && claim.Verdict == score.Misfit:
			row.Shortlist = []string{ruledOut}
		case claim.Kind == score.KindFact && !claim.Ruled:
			row.Facts = append(row.Facts, runlog.Fact{Variant: reference, Attribute: claim.Attribute, Value: claim.Text})
		case claim.Kind == score.KindEnding:
			row.Bounded = new(claim.Verdict != score.Contradicted)
		}
	}
	return row
}

// declare fills in the flags for what a row's answer will not show: all that
// was observed in a scored log, and otherwise what was ruled.
func declare(row *runlog.Session, outcome score.Outcome, scored bool) {
	row.Unverified = nil
	if outcome.Has(score.Unverified) {
		row.Unverified = new(true)
	}
	if scored {
		row.Found = new(outcome.Has(score.Reached))
	}
	for _, f := range []struct {
		flag         **bool
		defect, seen score.Outcome
	}{
		{&row.FalseFit, score.FalseFit, score.FitsSeen},
		{&row.Unsupported, score.Unsupported, score.FactsSeen},
		{&row.Critical, score.Critical, score.CriticalSeen},
	} {
		if holds := outcome.Has(f.defect); scored && outcome.Has(f.seen) || holds && outcome.Has(score.Ruled) {
			*f.flag = &holds
		}
	}
}
