package analyze

import (
	"slices"

	"sameshelf/analyze/code"
	"sameshelf/data/runlog"
	"sameshelf/data/study"
)

// These are the rules by which every run that is given counts, however the latest went.

// gate returns the strictest gate that the series has had, on the routes that its latest run has.
func (s series) gate() study.Gate {
	log := s.latest().key.Run
	gate := log.Study.Gate
	stricter := func(a, b *float64, sign float64) *float64 {
		if a == nil || b != nil && sign**b > sign**a {
			return b
		}
		return a
	}
	for _, run := range s[:len(s)-1] {
		earlier := run.key.Run.Study.Gate
		gate.Coverage, gate.Consistency = stricter(gate.Coverage, earlier.Coverage, 1), stricter(gate.Consistency, earlier.Consistency, 1)
		gate.BehindPage, gate.AllowFallback = stricter(gate.BehindPage, earlier.BehindPage, -1), gate.AllowFallback && earlier.AllowFallback
		added := slices.DeleteFunc(study.Without(earlier.Routes, gate.Routes), func(route string) bool { return !slices.Contains(log.Plan.Routes, route) })
		gate.Routes = slices.Concat(added, gate.Routes)
	}
	return gate
}

// verdictAt returns what the i'th run came to by itself in a language and route, under a gate; "" if it did not have them.
func (s series) verdictAt(i int, language, route string, gate study.Gate) string {
	c := s[i].Condition(language, route)
	if c == nil {
		return ""
	} else if condition := s[i].conditionOf(language, route); s[i].Progress != nil && len(s[i].Progress[condition].Lost) > 0 {
		return Hold
	}
	return verdictOf(s[i].ownRules(c, gate))
}

// cleared is the rule that each earlier hold was cleared in the one way that
// counts. Running the same thing again until it passes is not that way.
func (s series) cleared(language, route string) Rule {
	gate := s.gate()
	// passing returns the first run after the i'th that passes a test, and is the latest or was not held; or len(s).
	passing := func(i int, test func(later int) bool) int {
		for i++; i < len(s); i++ {
			if verdict := s.verdictAt(i, language, route, gate); test(i) && (verdict == Ship || i == len(s)-1) {
				break
			}
		}
		return min(i, len(s))
	}
	for i, held := range s[:len(s)-1] {
		if s.verdictAt(i, language, route, gate) != Hold {
			continue
		}
		regression := passing(i, func(later int) bool {
			return s[later].Phase == runlog.Regression && (held.Phase != runlog.Discovery || series{held, s[later]}.unrepeated() == nil)
		})
		confirmed := passing(regression, func(later int) bool { return s[later].Phase == runlog.Confirmation }) < len(s)
		noted := passing(i, func(later int) bool { return s[later].Phase == runlog.Monitor && s[later].key.Run.Note != "" }) < len(s)
		if held.Phase == runlog.Monitor && !confirmed && !noted {
			return unmet(RuleSeries, Incomplete, code.RuleMonitorHeld, Args{"run": i + 1})
		} else if held.Phase != runlog.Monitor && !confirmed {
			return unmet(RuleSeries, Incomplete, code.RuleHeldEarlier, Args{"run": i + 1, "phase": held.Phase})
		}
	}
	return rule(RuleSeries, Incomplete, false, nil)
}

// holds lists what each earlier run held in its release.
func (s series) holds() []EarlierHold {
	var holds []EarlierHold
	for i, run := range s[:len(s)-1] {
		gate := s[:i+1].gate()
		for _, c := range run.Conditions {
			if !slices.Contains(gate.Routes, c.Route) || s.verdictAt(i, c.Language, c.Route, gate) != Hold {
				continue
			}
			hold := EarlierHold{Run: i + 1, Phase: run.Phase, Language: c.Language, Route: c.Route}
			if s.latest().Condition(c.Language, c.Route) == nil {
				last := len(s) - 1
				for s[last].Condition(c.Language, c.Route) == nil {
					last--
				}
				hold.Dropped = verdictOf(s[:last+1].rules(c.Language, c.Route)) != Ship
			}
			holds = append(holds, hold)
		}
	}
	return holds
}
