package analyze

import (
	"maps"
	"slices"

	"sameshelf/analyze/code"
	"sameshelf/analyze/score"
	"sameshelf/data/catalog"
	"sameshelf/data/runlog"
)

// These are the links of a diagnosis for a log with no text, such as an imported one. They go by its own columns.

func (d *diagnosis) loggedRetrieval() *Note {
	if !d.unretrieved() || d.Status == runlog.Timeout && len(d.Terms) == 0 {
		return nil
	} else if d.Searches != nil && *d.Searches == 0 {
		return nil // the agent's doing
	}
	results := len(d.Candidates)
	if d.steps != nil {
		results = 0
		for _, s := range d.steps {
			if s.Kind == runlog.Search && s.Charged {
				results += len(s.Shown)
			}
		}
	}
	return d.note(code.CauseNotRetrieved, Args{"count": results})
}

// loggedData finds a fact that the store showed, about a variant that mattered, and that the catalog contradicts.
func (d *diagnosis) loggedData() *Note {
	c := d.scorer.Catalog()
	matters := func(v catalog.Variant) bool {
		return d.missed() && d.scorer.Qualifies(v) || slices.ContainsFunc(d.scorer.Claims, func(claim score.Claim) bool {
			return (claim.Verdict == score.Misfit || claim.Verdict == score.Contradicted) && slices.Contains(claim.Variants, c.ID(v))
		})
	}
	var note *Note
	d.step(func(s *runlog.Step) bool {
		for _, item := range s.Shown {
			variants := c.Seen(item)
			if !item.Variant || len(variants) != 1 || !matters(variants[0]) {
				continue
			}
			for _, attribute := range slices.Sorted(maps.Keys(item.Facts)) {
				if shown := item.Facts[attribute]; d.scorer.IsCritical(attribute) && d.scorer.Compare(variants[0], attribute, shown) == score.Contradicted {
					note = d.wrongValue(s, c.ID(variants[0]), attribute, shown, c.Get(variants[0], attribute))
					return true
				}
			}
		}
		return false
	})
	return note
}
