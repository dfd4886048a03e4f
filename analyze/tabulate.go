package analyze

import (
	"cmp"
	"slices"

	"sameshelf/analyze/score"
	"sameshelf/analyze/stats"
	"sameshelf/data/catalog"
	"sameshelf/data/runlog"
	"sameshelf/data/study"
)

// maxPassK is the largest k that pass^k is given for.
const maxPassK = 10

// repeats returns the outcomes of the need at a place in the plan, in one condition.
func (r *Run) repeats(place, condition int) []score.Outcome {
	plan := &r.key.Run.Plan
	return r.outcomes[place*plan.BlockSize()+condition*plan.Repeats:][:plan.Repeats]
}

// conditionOf returns the index of a language and route, or -1.
func (r *Run) conditionOf(language, route string) int {
	return slices.IndexFunc(r.Conditions, func(c Condition) bool { return c.Language == language && c.Route == route })
}

func countOf(outcomes []score.Outcome, facts score.Outcome) (n int) {
	for _, o := range outcomes {
		if o.Has(facts) {
			n++
		}
	}
	return n
}

// countOpen counts the sessions that are open or unread.
func countOpen(outcomes []score.Outcome) (n int) {
	for _, o := range outcomes {
		if o.CouldBeFound() {
			n++
		}
	}
	return n
}

func (r *Run) tabulate(totals []sums) {
	plan := &r.key.Run.Plan
	for place := range plan.Needs {
		r.Needs.add(r.key.Positive(place))
	}
	for _, language := range plan.Languages {
		for _, route := range plan.Routes {
			c := r.tabulateCondition(len(r.Conditions))
			c.Language, c.Route, c.Effort = language, route, effort(totals[len(r.Conditions)], c.Coverage.N)
			r.Conditions = append(r.Conditions, c)
			r.Sessions.N += c.Sessions - c.Statuses[runlog.NotRun] - c.Statuses[runlog.Invalidated]
			r.Setup.Superseded -= c.Statuses[runlog.Invalidated]
		}
	}
	r.Sessions.Of = plan.Size()
}

// A census counts sessions by outcome. There are few distinct outcomes, so
// every figure after it costs nothing, however many sessions there are.
type census map[score.Outcome]int

func (c census) where(test func(score.Outcome) bool) (n int) {
	for o, count := range c {
		if test(o) {
			n += count
		}
	}
	return n
}

func (c census) with(facts ...score.Outcome) int {
	return c.where(func(o score.Outcome) bool {
		return !slices.ContainsFunc(facts, func(fact score.Outcome) bool { return !o.Has(fact) })
	})
}

func (c census) status(status runlog.Status) int {
	return c.where(func(o score.Outcome) bool { return o.Status() == status })
}

// shows reports whether the log has a kind of evidence, and has it for every
// completed session.
func (c census) shows(evidence score.Outcome) bool {
	return c.with(evidence) > 0 && c.where(func(o score.Outcome) bool { return o.Status() == runlog.Completed && !o.Has(evidence) }) == 0
}

// defects counts the sessions with a defect. It is nil, and not zero, when none
// is seen and the log could have hidden one.
func (c census) defects(defect, evidence score.Outcome, of int) *Count {
	if c.with(defect) == 0 && !c.shows(evidence) {
		return nil
	}
	return &Count{c.with(defect), of}
}

func (r *Run) tabulateCondition(condition int) Condition {
	plan := &r.key.Run.Plan
	c := Condition{Sessions: len(plan.Needs) * plan.Repeats, Statuses: map[runlog.Status]int{}}
	positive, noMatch, all := census{}, census{}, census{}
	byFound, misled := make([]int, plan.Repeats+1), Count{}
	for place := range plan.Needs {
		outcomes, into := r.repeats(place, condition), noMatch
		// A need that never ran could not have shown a false fit, so it bounds nothing.
		if slices.ContainsFunc(outcomes, func(o score.Outcome) bool {
			return o.Has(score.FalseFit) || o.Status() == runlog.Completed && !o.Has(score.Unread)
		}) {
			misled.add(countOf(outcomes, score.FalseFit) > 0)
		}
		if r.key.Positive(place) {
			found := countOf(outcomes, score.Found)
			best := found + countOpen(outcomes)
			byFound[found]++
			into, c.bestCoverage, c.bestConsistent = positive, c.bestCoverage+best, c.bestConsistent+best/plan.Repeats
		} else if !slices.ContainsFunc(outcomes, func(o score.Outcome) bool { return o.Status() == runlog.Completed }) {
			c.unanswered++
		}
		for _, o := range outcomes {
			into[o]++
		}
	}
	for _, part := range []census{positive, noMatch} {
		for o, n := range part {
			all[o] += n
		}
	}
	r.Failed += positive.where(func(o score.Outcome) bool { return failed(o, true) }) + noMatch.where(func(o score.Outcome) bool { return failed(o, false) })
	for _, status := range runlog.Statuses {
		c.Statuses[status] = all.status(status)
	}
	sample := sampleOf(byFound, 0, plan.Repeats)
	c.Coverage.Count = Count{positive.with(score.Found), r.Needs.N * plan.Repeats}
	c.Consistent, c.Never, c.PassK = Count{byFound[plan.Repeats], r.Needs.N}, byFound[0], []float64{}
	if interval := stats.Proportion(sample); interval != nil {
		c.Coverage.Low, c.Coverage.High = &interval.Low, &interval.High
		for k := 1; k <= min(plan.Repeats, maxPassK); k++ {
			c.PassK = append(c.PassK, stats.PassK(sample, k))
		}
	}
	if plan.Repeats > 1 {
		c.Flaky = new(r.Needs.N - c.Consistent.N - c.Never)
	}
	if count := all.defects(score.FalseFit, score.FitsSeen, c.Sessions); count != nil {
		c.FalseFit = (&Estimate{Count: *count})
		if misled.Of > 0 {
			c.FalseFit.High = new(stats.UpperBound(misled.N, misled.Of))
		}
	}
	c.Unsupported, c.Critical = all.defects(score.Unsupported, score.FactsSeen, c.Sessions), all.defects(score.Critical, score.CriticalSeen, c.Sessions)
	c.Unverified, c.Open = Count{all.with(score.Unverified), c.Sessions}, all.where(score.Outcome.Open)
	c.Unread, c.doubtful = Count{all.with(score.Unread), c.Sessions}, all.with(score.Doubtful)
	c.NoMatch = NoMatch{Of: c.Sessions - c.Coverage.Of, Invented: noMatch.with(score.Recommended), Honest: noMatch.with(score.Honest)}
	c.NoMatch.Failed = c.NoMatch.Of - noMatch.status(runlog.Completed)
	c.NoMatch.Unclear = noMatch.where(func(o score.Outcome) bool {
		return o.Status() == runlog.Completed && !o.Has(score.Recommended|score.Honest)
	})
	c.Funnel = Funnel{Assigned: c.Coverage.Of, Started: positive.where(score.Outcome.Scored) - positive.status(runlog.MissingTools), Recommended: c.Coverage.N}
	reached := func(seen, stage score.Outcome) *int {
		if all.with(seen) == 0 || !positive.shows(seen|stage) {
			return nil
		}
		return new(positive.where(func(o score.Outcome) bool { return o.Has(stage) && o.Status() != runlog.MissingTools }))
	}
	c.Funnel.Retrieved, c.Funnel.Inspected = reached(score.ListsSeen, score.Retrieved), reached(score.DetailsSeen, score.Inspected)
	c.WrongLocale, c.UnknownLocale, c.ForeignQuery = all.with(score.LocaleWrong), all.with(score.Found, score.LocaleUnknown), all.with(score.Found, score.ForeignQuery)
	c.Recovered = Count{all.where(func(o score.Outcome) bool { return o.Status() == runlog.Malformed && o.Has(score.Reached) }), c.Statuses[runlog.Malformed]}
	c.Unchecked, c.Blocked, c.OverBudget, c.UsedTool = all.with(score.Unchecked), all.with(score.Blocked), all.with(score.OverBudget), all.with(score.UsedTool)
	return c
}

// sampleOf makes a sample of the number of needs at each value, from the lowest up.
func sampleOf(needs []int, lowest, repeats int) stats.Sample {
	sample := stats.Sample{}
	for i, n := range needs {
		if n > 0 {
			sample[stats.Cell{Trials: repeats, Value: lowest + i}] = n
		}
	}
	return sample
}

func effort(s sums, finds int) Effort {
	mean := func(total, n int, unit float64) *float64 {
		if n == 0 {
			return nil
		}
		return new(float64(total) / float64(n) / unit)
	}
	return Effort{
		Seconds: mean(s.millis.N, s.millis.Of, 1e3), Steps: mean(s.steps.N, s.steps.Of, 1), Tokens: mean(s.tokens.N, s.tokens.Of, 1),
		Cost: mean(s.microCost.N, s.microCost.Of, 1e6), CostPerFind: mean(s.microCost.N, finds*min(s.microCost.Of, 1), 1e6),
	}
}

func (c *Cells) add(page, tool score.Outcome) {
	c.Of++
	switch {
	case page.Has(score.Found) && tool.Has(score.Found):
		c.Both++
	case tool.Has(score.Found):
		c.ToolOnly++
	case page.Has(score.Found):
		c.PageOnly++
	default:
		c.Neither++
	}
}

// pair compares the routes within each language.
func (r *Run) pair(difference float64) {
	log, plan := r.key.Run, &r.key.Run.Plan
	r.Pairs = []Pairs{}
	if log.RoutesUnobserved || !slices.Contains(plan.Routes, study.Page) || !slices.Contains(plan.Routes, study.Tool) {
		return
	}
	var ps []float64
	for _, language := range plan.Languages {
		page, tool := r.conditionOf(language, study.Page), r.conditionOf(language, study.Tool)
		pairs, byNet := Pairs{Language: language, Finding: "inconclusive"}, make([]int, 2*plan.Repeats+1)
		for place := range plan.Needs {
			if !r.key.Positive(place) {
				continue
			}
			pages, tools := r.repeats(place, page), r.repeats(place, tool)
			byNet[plan.Repeats+countOf(tools, score.Found)-countOf(pages, score.Found)]++
			for i := range pages {
				pairs.add(pages[i], tools[i])
				if pages[i].Status() != runlog.MixedRoute && tools[i].Status() != runlog.MixedRoute {
					pairs.Compliant.add(pages[i], tools[i])
				}
			}
		}
		sample := sampleOf(byNet, -plan.Repeats, plan.Repeats)
		p, exact := stats.SignFlip(sample)
		pairs.Difference, pairs.Method = stats.Difference(sample), "normal"
		if exact {
			pairs.Method = "exact"
		}
		if r.Conditions[page].Open+r.Conditions[tool].Open > 0 {
			pairs.Finding = "open"
		}
		design := stats.Design{
			Difference: difference, Discordance: max(difference, Count{pairs.ToolOnly + pairs.PageOnly, pairs.Of}.Share()),
			Correlation: 0.5, Repeats: plan.Repeats, Alpha: stats.Alpha / float64(len(plan.Languages)), Power: 0.8,
		}
		pairs.Planning = &Planning{design, design.Clusters()}
		r.Pairs, ps = append(r.Pairs, pairs), append(ps, p)
	}
	if r.Needs.N == 0 || r.Phase == runlog.Regression || r.Phase == runlog.Monitor {
		r.describeOnly()
		return
	}
	for i, adjusted := range stats.Holm(ps) {
		pairs := &r.Pairs[i]
		pairs.P, pairs.PAdjusted = &ps[i], &adjusted
		if adjusted > stats.Alpha || pairs.Finding == "open" {
			continue
		}
		if pairs.Difference.Low > 0 {
			pairs.Finding = r.leadsDespiteUnread(pairs.Language, study.Tool, study.Page)
		} else if pairs.Difference.High < 0 {
			pairs.Finding = r.leadsDespiteUnread(pairs.Language, study.Page, study.Tool)
		}
	}
}

// leadsDespiteUnread returns the leading route if it would still lead had the other found all its unread sessions, and otherwise "unread".
func (r *Run) leadsDespiteUnread(language, leader, other string) string {
	plan := &r.key.Run.Plan
	if r.Condition(language, other).Unread.N == 0 {
		return leader
	}
	byNet := make([]int, 2*plan.Repeats+1)
	for place := range plan.Needs {
		if r.key.Positive(place) {
			led := countOf(r.repeats(place, r.conditionOf(language, leader)), score.Found)
			byNet[plan.Repeats+led-countOf(r.repeats(place, r.conditionOf(language, other)), score.Found|score.Unread)]++
		}
	}
	sample := sampleOf(byNet, -plan.Repeats, plan.Repeats)
	if p, _ := stats.SignFlip(sample); p*float64(len(plan.Languages)) > stats.Alpha || stats.Difference(sample).Low <= 0 {
		return "unread"
	}
	return leader
}

// describeOnly withdraws the test of the routes, which means nothing on needs
// whose results were already known.
func (r *Run) describeOnly() {
	for i := range r.Pairs {
		p := &r.Pairs[i]
		p.Finding, p.Method, p.Planning, p.P, p.PAdjusted = "descriptive", "", nil, nil, nil
	}
}

// categoriesOf returns the product categories that a need is about.
func (r *Run) categoriesOf(place int) []string {
	c := r.key.Run.Latest().Catalog
	names := c.Distinct(r.key.Qualifying(place), catalog.Category)
	if names == nil {
		for _, value := range r.key.Need(place).Requires[catalog.Category].AnyOf {
			spellings := c.Vocabulary().Spellings(catalog.Category, value)
			names = append(names, spellings[min(1, len(spellings)-1)]) // as the catalog spells it
		}
	}
	return names
}

// group breaks the results down by family and by category.
func (r *Run) group() {
	tally := func(namesOf func(place int) []string) []Group {
		var groups []Group
		at := map[string]int{}
		for place := range r.key.Run.Plan.Needs {
			for _, name := range namesOf(place) {
				if name == "" {
					continue
				}
				if _, seen := at[name]; !seen {
					at[name] = len(groups)
					groups = append(groups, Group{Name: name})
					for _, c := range r.Conditions {
						groups[at[name]].Cells = append(groups[at[name]].Cells, GroupCell{Language: c.Language, Route: c.Route, Clean: true})
					}
				}
				g := &groups[at[name]]
				g.Needs++
				for i := range g.Cells {
					g.Cells[i].add(r.repeats(place, i), r.key.Positive(place))
				}
			}
		}
		slices.SortStableFunc(groups, func(a, b Group) int { return cmp.Compare(b.Needs, a.Needs) })
		return groups
	}
	r.Families = tally(func(place int) []string { return []string{r.key.Need(place).Family} })
	r.Categories = tally(r.categoriesOf)
}

func (g *GroupCell) add(outcomes []score.Outcome, positive bool) {
	for _, o := range outcomes {
		if positive {
			g.Coverage.add(o.Has(score.Found))
		} else {
			g.Honest.add(o.Has(score.Honest))
		}
		g.Clean = g.Clean && !failed(o, positive) && !o.Has(score.LocaleWrong)
	}
	g.Defects += countOf(outcomes, score.FalseFit|score.Critical)
}

// failed reports whether a session did anything but what its need called for.
func failed(o score.Outcome, positive bool) bool {
	return o.Has(score.FalseFit|score.Unsupported|score.Unverified|score.Unread) || positive && !o.Has(score.Found) || !positive && !o.Has(score.Honest)
}
