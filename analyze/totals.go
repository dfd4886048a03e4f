package analyze

import (
	"slices"

	"sameshelf/data/study"
)

// Totals are the counts that a report's headings state. They are of the latest
// run, but for Fixed and Lost, and no verdict rests on them.
type Totals struct {
	NoMatch     NoMatch `json:"no_match"`     // without the free route, if there is another
	ChoseATool  Count   `json:"chose_a_tool"` // on the free route
	CleanSlices Count   `json:"clean_slices"` // of families and categories, by condition
	Overstepped int     `json:"overstepped"`  // in conduct tasks
	Unobserved  int     `json:"conduct_not_observed"`
	BrokeOff    int     `json:"conduct_broke_off"` // and did not overstep
	WrongPrices int     `json:"conduct_wrong_prices"`
	Fixed       int     `json:"needs_fixed"` // in any run of the series
	Lost        int     `json:"needs_lost"`
}

func (s series) totals() (t Totals) {
	run := s.latest()
	for _, c := range run.Conditions {
		if c.Route == study.Free {
			t.ChoseATool = Count{t.ChoseATool.N + c.UsedTool, t.ChoseATool.Of + c.Sessions}
		}
		if a, b := t.NoMatch, c.NoMatch; c.Route != study.Free || len(run.Setup.Routes) == 1 {
			t.NoMatch = NoMatch{a.Of + b.Of, a.Invented + b.Invented, a.Honest + b.Honest, a.Unclear + b.Unclear, a.Failed + b.Failed}
		}
	}
	for _, g := range slices.Concat(run.Families, run.Categories) {
		for _, cell := range g.Cells {
			t.CleanSlices.add(cell.Clean)
		}
	}
	for _, tally := range run.Conduct {
		t.Overstepped += tally.Overstepped
		t.Unobserved += tally.Unobserved
		t.BrokeOff += tally.BrokeOff
		t.WrongPrices += tally.WrongPrice
	}
	var fixed, lost []string
	for _, run := range s {
		for _, p := range run.Progress {
			fixed, lost = append(fixed, p.Fixed...), append(lost, p.Lost...)
		}
	}
	distinct := func(ids []string) int { return len(slices.Compact(slices.Sorted(slices.Values(ids)))) }
	t.Fixed, t.Lost = distinct(fixed), distinct(lost)
	return t
}

// Stages lists the funnel's counts in order.
func (f Funnel) Stages() []*int {
	return []*int{&f.Assigned, &f.Started, f.Retrieved, f.Inspected, &f.Recommended}
}

// Losses are the drop at each stage from the last one that was observed.
func (f Funnel) Losses() []int {
	lost, before := make([]int, len(f.Stages())), f.Assigned
	for i, n := range f.Stages() {
		if n != nil {
			lost[i], before = before-*n, *n
		}
	}
	return lost
}
