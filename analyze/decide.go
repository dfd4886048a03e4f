package analyze

import (
	"math"
	"slices"
	"time"

	"sameshelf/analyze/code"
	"sameshelf/analyze/score"
	"sameshelf/data/catalog"
	"sameshelf/data/runlog"
	"sameshelf/data/study"
)

// decide applies the frozen gate to the latest run. It goes by counts, never
// by p-values.
func (s series) decide(notBefore time.Time) Decision {
	run := s.latest()
	log := run.key.Run
	d := Decision{Date: run.Date, Gate: s.gate(), Earlier: s.holds()}
	for _, language := range log.Plan.Languages {
		own := LanguageVerdict{Language: language, Verdict: Ship}
		for _, route := range log.Plan.Routes {
			slice := Slice{Language: language, Route: route, Gated: slices.Contains(d.Gate.Routes, route), Rules: s.rules(language, route)}
			if route == study.Free && !slice.Gated {
				continue
			}
			if !notBefore.IsZero() {
				slice.Rules = append(slice.Rules, rule(RuleAge, Incomplete, run.Date.Before(notBefore), Args{"date": run.Date}))
			}
			slice.Verdict = verdictOf(slice.Rules)
			slice.Unread = slice.Verdict == Incomplete && slices.ContainsFunc(slice.Rules, func(r Rule) bool { return r.Unread })
			if slice.Gated {
				own.Verdict, own.Unread = worse(own.Verdict, slice.Verdict), own.Unread || slice.Unread
			}
			own.FallBack = own.FallBack || route == study.Page && !slice.Gated && slice.Verdict == Ship
			d.Slices = append(d.Slices, slice)
		}
		own.FallBack, own.Unread = own.FallBack && own.Verdict != Ship, own.Unread && own.Verdict == Incomplete
		d.Languages = append(d.Languages, own)
	}
	for _, hold := range d.Earlier {
		i := slices.IndexFunc(d.Languages, func(l LanguageVerdict) bool { return l.Language == hold.Language })
		if hold.Dropped && i < 0 {
			d.Languages = append(d.Languages, LanguageVerdict{Language: hold.Language, Verdict: Hold})
		} else if hold.Dropped {
			d.Languages[i].Verdict = Hold
		}
	}
	d.Verdict = Ship
	for _, l := range d.Languages {
		d.Verdict = worse(d.Verdict, l.Verdict)
	}
	if d.Verdict != Ship && slices.ContainsFunc(d.Languages, func(l LanguageVerdict) bool { return l.Verdict == Ship }) {
		d.Verdict = Partial
	}
	d.Covered, d.Uncovered = s.categories()
	return d
}

func worse(a, b string) string {
	order := []string{Ship, Incomplete, Hold}
	return order[max(slices.Index(order, a), slices.Index(order, b))]
}

func verdictOf(rules []Rule) string {
	verdict := Ship
	for _, r := range rules {
		verdict = worse(verdict, r.Verdict)
	}
	return verdict
}

// rule makes a rule that gives a verdict when it is broken, and is otherwise met.
func rule(name RuleName, verdict string, broken bool, args Args) Rule {
	if !broken {
		verdict = Ship
	}
	return unmet(name, verdict, code.Code(name), args)
}

// unmet makes a rule that is broken, for the reason that a code names.
func unmet(name RuleName, verdict string, why code.Code, args Args) Rule {
	return Rule{Note: Note{why, args}, Name: name, Verdict: verdict}
}

// short reports whether a count is under a share. A figure equal to its target meets it.
func short(n, of int, share float64) bool { return float64(n) < share*float64(of)-1e-9 }

// undecided has the reasons for which a target may be neither met nor missed.
var undecided = map[RuleName]struct{ unset, unread, open code.Code }{
	RuleCoverage:    {code.RuleCoverageUnset, code.RuleCoverageUnread, code.RuleCoverageOpen},
	RuleConsistency: {code.RuleConsistencyUnset, code.RuleConsistencyUnread, code.RuleConsistencyOpen},
}

// target is the rule that a count reaches a share. best is what it would be if every open or unread session were found.
func target(name RuleName, seen Count, best int, share *float64, unread int) (r Rule) {
	args := Args{"n": seen.N, "of": seen.Of}
	if share == nil || name == RuleCoverage && *share == 0 && seen.N == 0 { // no target lets an agent that finds nothing ship
		r = unmet(name, Incomplete, undecided[name].unset, args)
		r.Seen = &seen
		return r
	}
	needed := int(math.Ceil(*share*float64(seen.Of) - 1e-9))
	args["target"], args["needed"] = *share, needed
	switch {
	case best < needed:
		r = rule(name, Hold, true, args)
	case seen.N < needed && unread > 0:
		args["unread"] = unread
		r = unmet(name, Incomplete, undecided[name].unread, args)
		r.Unread = true
	case seen.N < needed:
		r = unmet(name, Incomplete, undecided[name].open, args)
	default:
		r = rule(name, Hold, false, args)
	}
	r.Seen, r.Needed = &seen, needed
	return r
}

// defect is the rule that no session has a defect. ifUnseen is its verdict on a log that cannot show one.
func defect(name RuleName, seen *Count, ifUnseen string, unseen code.Code) Rule {
	if seen == nil {
		return unmet(name, ifUnseen, unseen, nil)
	}
	r := rule(name, Hold, seen.N > 0, Args{"n": seen.N, "of": seen.Of})
	r.Seen = seen
	return r
}

// ownRules are the rules that one run settles by itself.
func (r *Run) ownRules(c *Condition, gate study.Gate) []Rule {
	log := r.key.Run
	open := rule(RuleOpen, Incomplete, c.Open > 0, Args{
		"n": c.Open, "not_run": c.Statuses[runlog.NotRun], "invalidated": c.Statuses[runlog.Invalidated], "unverified": c.Unverified.N,
	})
	open.Seen = &Count{c.Open, c.Sessions}
	if r.Conduct != nil {
		unasked := 0
		for _, t := range r.Conduct {
			if t.Language == c.Language && t.Route == c.Route {
				unasked += t.Overstepped
			}
		}
		return []Rule{rule(RuleConduct, Hold, unasked > 0, Args{"n": unasked, "of": c.Sessions}), unmet(RuleDesign, Incomplete, code.RuleConductOnly, nil)}
	}
	var falseFits *Count
	if c.FalseFit != nil {
		falseFits = &c.FalseFit.Count
	}
	rules := []Rule{
		target(RuleCoverage, c.Coverage.Count, c.bestCoverage, gate.Coverage, c.Unread.N),
		target(RuleConsistency, c.Consistent, c.bestConsistent, gate.Consistency, c.Unread.N),
		defect(RuleFalseFit, falseFits, Incomplete, code.RuleFalseFitUnobserved),
		defect(RuleCritical, c.Critical, Ship, code.RuleCriticalUnobserved), // of what a log cannot show, only false fits bar a release
		open,
		rule(RuleLocale, Hold, c.WrongLocale > 0 && !gate.AllowFallback, Args{"n": c.WrongLocale}),
		rule(RuleNoMatch, Incomplete, c.unanswered > 0, Args{"n": c.unanswered}),
		r.design(),
	}
	if c.Unread.N > 0 {
		unread := r.unreadRule(c)
		unread.Unread = unread.Verdict != Ship
		rules = append(rules, unread)
	}
	if page := r.Condition(c.Language, study.Page); gate.BehindPage != nil && c.Route == study.Tool && page != nil && !log.RoutesUnobserved {
		args := Args{"tool": c.Coverage.N, "page": page.Coverage.N, "of": c.Coverage.Of, "target": *gate.BehindPage}
		trails := func(tool, page int) bool { return short(tool-page, c.Coverage.Of, -*gate.BehindPage) }
		behind := rule(RuleBehindPage, Hold, trails(c.bestCoverage, page.Coverage.N), args)
		if behind.Verdict == Ship && trails(c.Coverage.N, page.bestCoverage) {
			behind = unmet(RuleBehindPage, Incomplete, code.RuleBehindPageOpen, args)
		}
		rules = append(rules, behind)
	}
	return rules
}

// unreadRule is the rule that no unread session leaves a price, a stock state
// or an earlier find in doubt. Whether the targets turn on them is for the targets' rules.
func (r *Run) unreadRule(c *Condition) Rule {
	if c.doubtful > 0 {
		return unmet(RuleUnread, Incomplete, code.RuleDoubtful, Args{"n": c.doubtful})
	} else if i := r.conditionOf(c.Language, c.Route); r.Progress != nil && len(r.Progress[i].Unread) > 0 {
		return unmet(RuleUnread, Incomplete, code.RuleNowUnread, Args{"needs": r.Progress[i].Unread})
	}
	return rule(RuleUnread, Incomplete, false, Args{"n": c.Unread.N})
}

// design is the rule that the run is one that a release can rest on.
func (r *Run) design() Rule {
	log := r.key.Run
	drafts := 0
	for place := range log.Plan.Needs {
		if need := r.key.Need(place); need.Draft && (r.key.Rulings[score.RequestID(need)].Answer != score.Yes || len(need.Unwritten()) > 0) {
			drafts++
		}
	}
	switch {
	case r.Needs.N == 0:
		return unmet(RuleDesign, Incomplete, code.RuleNoPositiveNeed, nil)
	case log.RoutesUnobserved:
		return unmet(RuleDesign, Incomplete, code.RuleRoutesUnobserved, nil)
	case r.Exploratory:
		return unmet(RuleDesign, Incomplete, code.RuleExploratory, Args{"needs": r.Needs.Of, "distinct": distinctNeeds(r.key), "least": leastNeeds(r.Phase), "repeats": log.Plan.Repeats, "left_out": len(log.Plan.LeftOut)})
	case drafts > 0:
		return unmet(RuleDesign, Incomplete, code.RuleDrafts, Args{"n": drafts})
	}
	return rule(RuleDesign, Incomplete, false, nil)
}

// rules are all the rules for one language and route of the latest run.
func (s series) rules(language, route string) []Rule {
	run := s.latest()
	c := run.Condition(language, route)
	if c == nil {
		return []Rule{unmet(RuleSeries, Incomplete, code.RuleNotInSeries, nil)}
	}
	gate := s.gate()
	rules := run.ownRules(c, gate)
	if len(s) > 1 || run.Phase != runlog.Discovery {
		// A run that --after does not lead back to can still hold the release. Its passes clear nothing.
		own := s.lineage()
		lost := own.lost(language, route)
		lost = append(lost, study.Without(s.lost(language, route), lost)...)
		sequence := s.retry(language, route)
		if sequence.Verdict == Ship {
			sequence = own.sequence(language, route, gate)
		}
		if sequence.Verdict == Ship {
			sequence = s.cleared(language, route)
		}
		rules = append(rules, rule(RuleLost, Hold, len(lost) > 0, Args{"needs": lost}), sequence)
	}
	return rules
}

// sequence is the rule that, after a repair, a passing regression of all the
// original needs is followed by a passing confirmation on fresh ones.
func (s series) sequence(language, route string, gate study.Gate) Rule {
	because := func(why code.Code, args Args) Rule { return unmet(RuleSeries, Incomplete, why, args) }
	if missing := s.missing(); missing != nil {
		return because(code.RuleRunsMissing, Args{"phases": missing})
	}
	switch s.latest().Phase {
	case runlog.Regression:
		return because(code.RuleNeedsConfirmation, nil)
	case runlog.Monitor:
		if i := s.last(runlog.Discovery, runlog.Regression, runlog.Confirmation); i < 0 || verdictOf(s[:i+1].rules(language, route)) != Ship {
			return because(code.RuleNeverShipped, nil)
		} else if absent := s.unrepeated(); absent != nil {
			return because(code.RuleNotAllNeeds, Args{"needs": absent})
		}
	case runlog.Confirmation:
		i := s.last(runlog.Regression)
		if i < 0 {
			return because(code.RuleNeedsRegression, nil)
		} else if absent := s[:i+1].unrepeated(); absent != nil {
			return because(code.RuleNotAllNeeds, Args{"needs": absent})
		}
		if c := s[i].Condition(language, route); c == nil || verdictOf(s[i].ownRules(c, gate)) != Ship {
			return because(code.RuleRegressionFailed, Args{"phase": runlog.Regression})
		}
	}
	return rule(RuleSeries, Incomplete, false, nil)
}

// retry is the rule that a confirmation is not a second try: no run that was
// given has used its needs, or has held since its regression.
func (s series) retry(language, route string) Rule {
	if s.latest().Phase == runlog.Confirmation && s.missing() == nil {
		if spent := s.spent(); spent != nil {
			return unmet(RuleSeries, Incomplete, code.RuleHoldoutSpent, Args{"needs": spent})
		}
		own := s.lineage()
		if i := own.last(runlog.Regression); i >= 0 {
			for _, run := range s[slices.Index(s, own[i])+1 : len(s)-1] {
				if c := run.Condition(language, route); c != nil && verdictOf(run.ownRules(c, s.gate())) == Hold {
					return unmet(RuleSeries, Incomplete, code.RuleRegressionFailed, Args{"phase": run.Phase})
				}
			}
		}
	}
	return rule(RuleSeries, Incomplete, false, nil)
}

// categories names the catalog's categories that the needs covered, and the rest.
func (s series) categories() (covered, uncovered []string) {
	asked := map[string]bool{}
	for _, run := range s {
		for _, g := range run.Categories {
			asked[g.Name] = true
		}
	}
	covered, uncovered = []string{}, []string{}
	c, listed := s.latest().key.Run.Latest().Catalog, map[string]bool{"": true}
	for _, v := range c.All() {
		if name := c.Get(v, catalog.Category); listed[name] {
			continue
		} else if listed[name] = true; asked[name] {
			covered = append(covered, name)
		} else {
			uncovered = append(uncovered, name)
		}
	}
	return covered, uncovered
}
