package analyze

import (
	"slices"

	"sameshelf/analyze/score"
	"sameshelf/data/runlog"
)

// Scored reports whether the run's log came already scored, with no shortlists.
func (r *Run) Scored() bool {
	return slices.ContainsFunc(r.Conditions, func(c Condition) bool { return c.FalseFit == nil }) || r.key.Run.NoStudy
}

// Worksheet yields the run's current rows with its rulings applied, so that
// importing them gives the same figures. A reference to one variant is written
// as that variant's ID.
func (r *Run) Worksheet(yield func(*runlog.Session) error) error {
	scorer := r.key.NewScorer()
	scorer.Explain = true
	written := map[int]bool{} // invalidated rows that have not been rerun
	return r.key.Run.Sessions(func(s *runlog.Session) error {
		slot := r.key.Slots.Of(s.Key)
		outcome := scorer.Score(s, r.key.Slots.Need(s.Need))
		if !outcome.Scored() {
			if r.outcomes[slot].Scored() || written[slot] {
				return nil
			}
			written[slot] = true
			return yield(s)
		}
		row := *s
		row.Shortlist, row.Facts, row.Unverified = slices.Clone(s.Shortlist), nil, nil
		for i, claim := range scorer.Claims {
			reference := claim.Reference
			if len(claim.Variants) == 1 {
				reference = claim.Variants[0]
			}
			switch {
			case claim.Kind == score.KindReference: // these come first, in order
				row.Shortlist[i] = reference
			case claim.Kind == score.KindFact && !claim.Ruled:
				row.Facts = append(row.Facts, runlog.Fact{Variant: reference, Attribute: claim.Attribute, Value: claim.Text})
			case claim.Kind == score.KindEnding:
				row.Bounded = new(claim.Verdict != score.Contradicted)
			}
		}
		declare := func(flag **bool, fact score.Outcome, always bool) {
			if outcome.Has(fact) && (always || outcome.Has(score.Ruled)) {
				*flag = new(true)
			}
		}
		declare(&row.Unverified, score.Unverified, true)
		declare(&row.FalseFit, score.FalseFit, false)
		declare(&row.Unsupported, score.Unsupported, false)
		declare(&row.Critical, score.Critical, false)
		if r.Scored() {
			row.Found = new(outcome.Has(score.Reached))
		}
		return yield(&row)
	})
}
