package analyze

import (
	"slices"

	"sameshelf/analyze/score"
	"sameshelf/data/runlog"
)

// A Story is a series in a few figures: what was held, what was repaired, and what confirmed it.
type Story struct {
	// Held are the parts of the release that the first run to hold any held.
	Held []EarlierHold `json:"held"`
	// Faults counts the causes that earlier runs found in the release, and how many of them are fixed.
	Faults Count `json:"faults_fixed"`
	// Fresh is how many needs the latest confirmation had, if no earlier run had any of them.
	Fresh int `json:"fresh_needs"`
}

func (s series) story(d Decision) *Story {
	if len(s) < 2 {
		return nil
	}
	story := &Story{Held: slices.DeleteFunc(slices.Clone(d.Earlier), func(h EarlierHold) bool { return h.Run != d.Earlier[0].Run })}
	var seen []string
	for _, run := range slices.Backward(s[:len(s)-1]) { // the last run to have a fault knows whether it is fixed
		for _, repair := range run.Repairs {
			if subject := repair.Subject() + repair.Route; slices.Contains(d.Gate.Routes, repair.Route) && repair.Layer != layerUnread && !slices.Contains(seen, subject) {
				seen = append(seen, subject)
				story.Faults.add(repair.FixedIn > 0)
			}
		}
	}
	for _, run := range s {
		if run.Phase == runlog.Confirmation {
			story.Fresh = run.Fresh
		}
	}
	return story
}

// likeForLike counts a condition's finds in the first run and the latest, on the needs that both have.
func (s series) likeForLike(p *Progress, condition int, first []int) {
	run, was := s.latest(), s[0].conditionOf(p.Language, p.Route)
	for place, earlier := range first {
		if earlier < 0 || was < 0 || !run.key.Positive(place) || !s[0].key.Positive(earlier) {
			continue
		}
		for _, o := range s[0].repeats(earlier, was) {
			p.Before.add(o.Has(score.Found))
		}
		for _, o := range run.repeats(place, condition) {
			p.After.add(o.Has(score.Found))
		}
	}
}

// markFixed finds, for each fault of an earlier run, the later run that showed it to be gone.
func (s series) markFixed() {
	for i, run := range s[:len(s)-1] {
		for j := range run.Repairs {
			repair := &run.Repairs[j]
			if !s[i+1:].ends(run, repair) {
				continue
			}
			for later := len(s) - 1; later > i && !s[later].has(repair); later-- {
				if s[later].reran(run, repair) {
					repair.FixedIn = later + 1
				}
			}
		}
	}
}

// ends reports whether each session that an earlier run's fault failed went well in the last of some runs to have it.
func (s series) ends(earlier *Run, repair *Repair) bool {
	for _, key := range repair.Failures {
		passed := false
		for _, run := range s {
			place, condition := run.placeOf(earlier.key.Need(earlier.key.Slots.Need(key.Need))), run.conditionOf(key.Language, key.Route)
			if place >= 0 && condition >= 0 {
				passed = !slices.ContainsFunc(run.repeats(place, condition), func(o score.Outcome) bool { return run.faulty(o, place) })
			}
		}
		if !passed {
			return false
		}
	}
	return true
}

// reran reports whether a run had all the needs that an earlier run's fault failed.
func (r *Run) reran(earlier *Run, repair *Repair) bool {
	for _, key := range repair.Failures {
		place, condition := r.placeOf(earlier.key.Need(earlier.key.Slots.Need(key.Need))), r.conditionOf(key.Language, key.Route)
		if place < 0 || condition < 0 || countOpen(r.repeats(place, condition)) > 0 {
			return false
		}
	}
	return true
}

// has reports whether a run has a fault too.
func (r *Run) has(fault *Repair) bool {
	return slices.ContainsFunc(r.Repairs, func(own Repair) bool {
		return own.Route == fault.Route && own.Subject() == fault.Subject() && slices.ContainsFunc(own.Languages, func(l string) bool { return slices.Contains(fault.Languages, l) })
	})
}
