package report

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"sameshelf/analyze"
	"sameshelf/data/runlog"
	"sameshelf/data/study"
)

// conditions are the latest run's, less the free route, which is reported apart.
func (v view) conditions() []analyze.Condition {
	all := v.result.Latest().Conditions
	if own := slices.DeleteFunc(slices.Clone(all), func(c analyze.Condition) bool { return c.Route == study.Free }); len(own) > 0 {
		return own
	}
	return all
}

// byCondition makes a table with a row per condition.
func (v view) byCondition(conditions []analyze.Condition, head []cell, row func(*analyze.Condition) []cell) block {
	return table("", append(texts(v.word("coverage.condition")), head...), mapped(conditions, func(c analyze.Condition) []cell {
		return append(texts(v.condition(c.Language, c.Route)), row(&c)...)
	}))
}

func (v view) heads(group string, names ...string) []cell {
	return mapped(names, func(name string) cell { return cell{Text: v.word(group + "." + name)} })
}

func numbers(values ...int) []cell { return texts(mapped(values, strconv.Itoa)...) }

func (v view) maybe(n *int) string {
	if n == nil {
		return v.word("text.unobserved")
	}
	return strconv.Itoa(*n)
}

func (v view) coverageChart() *chart {
	c := newChart(v.file(coverageFile), v.word("coverage.unset"), 0, 1, percent)
	if target := v.result.Decision.Gate.Coverage; target != nil {
		c.Goal = new(c.tick(*target, v.Say("gate.target", Args{"target": *target})))
	}
	for _, condition := range v.conditions() {
		e := condition.Coverage
		c.add(v.condition(condition.Language, condition.Route), v.Say("coverage.figure", Args{"n": e.N, "of": e.Of, "share": e.Share()}), condition.Route, e.Share(), e.Low, e.High)
	}
	return c
}

// showsQueries reports whether the log says what was searched for. One that
// does not must not read as having no query in another language.
func (v view) showsQueries() bool {
	run := v.result.Latest()
	return !run.Setup.Imported || slices.ContainsFunc(run.Conditions, func(c analyze.Condition) bool { return c.ForeignQuery > 0 }) ||
		slices.ContainsFunc(run.Worst, func(d analyze.NeedDetail) bool {
			return slices.ContainsFunc(slices.Concat(d.Sessions...), func(e analyze.Evidence) bool { return len(e.Terms) > 0 })
		})
}

func (v view) coverage() section {
	heading := v.word("coverage.unset")
	if v.result.Decision.Gate.Coverage != nil {
		with := map[string][]string{} // by the rule's verdict
		for _, s := range v.result.Decision.Slices {
			verdict := s.Rule(analyze.RuleCoverage).Verdict
			with[verdict] = append(with[verdict], v.condition(s.Language, s.Route))
		}
		switch {
		case with[analyze.Hold] != nil:
			heading = v.Say("coverage.some_miss", Args{"conditions": with[analyze.Hold]})
		case with[analyze.Incomplete] != nil:
			heading = v.Say("coverage.undecided", Args{"conditions": with[analyze.Incomplete]})
		default:
			heading = v.word("coverage.all_meet")
		}
	}
	head := v.heads("coverage", "interval", "flaky", "pass_k", "bound", "unknown_locale", "foreign_query")
	for i, small := range []string{"pass_k_note", "bound_note", "of_finds", "of_finds"} {
		head[i+2].Small = []string{v.word("coverage." + small)}
	}
	queries := v.showsQueries()
	figures := v.byCondition(v.conditions(), head, func(c *analyze.Condition) []cell {
		interval, flaky, bound := v.word("coverage.not_estimable"), v.word("coverage.not_measured"), v.word("text.unobserved")
		if c.Coverage.Low != nil {
			interval = v.Say("coverage.range", Args{"low": *c.Coverage.Low, "high": *c.Coverage.High})
		}
		if c.Flaky != nil {
			flaky = v.count(analyze.Count{N: *c.Flaky, Of: c.Consistent.Of})
		}
		if c.FalseFit != nil && c.FalseFit.High != nil {
			bound = v.Say("coverage.up_to", Args{"high": *c.FalseFit.High})
		}
		foreign := v.word("text.unobserved")
		if queries {
			foreign = v.count(analyze.Count{N: c.ForeignQuery, Of: c.Coverage.N})
		}
		passK := strings.Join(mapped(c.PassK[:min(len(c.PassK), maxListed)], percent), v.word("text.comma"))
		return texts(interval, flaky, passK, bound, v.count(analyze.Count{N: c.UnknownLocale, Of: c.Coverage.N}), foreign)
	})
	figures.Class += " small"
	return section{ID: "coverage", Nav: v.word("coverage.nav"), Heading: heading, Blocks: []block{
		note(v.Say("coverage.note", Args{"needs": v.result.Latest().Needs.N})), {Chart: v.coverageChart()}, figures,
	}}
}

func (v view) differenceChart() *chart {
	pairs, reach := v.result.Latest().Pairs, 0.5
	if slices.ContainsFunc(pairs, func(p analyze.Pairs) bool {
		return p.Difference != nil && max(-p.Difference.Low, p.Difference.High) > reach
	}) {
		reach = 1
	}
	c := newChart(v.file(differenceFile), v.word("pairs.axis"), -reach, reach, func(share float64) string { return strings.TrimSuffix(points(share), ".0") })
	c.Goal = new(c.tick(0, v.word("pairs.axis")))
	for _, p := range pairs {
		if d := p.Difference; d != nil {
			c.add(v.languageName(p.Language), v.Say("pairs.points", Args{"value": d.Value}), "plain", d.Value, &d.Low, &d.High)
		}
	}
	return c
}

func (v view) pairs() section {
	all := v.result.Latest().Pairs
	if len(all) == 0 || all[0].Difference == nil {
		return section{}
	}
	widest := slices.MaxFunc(all, func(a, b analyze.Pairs) int { return a.ToolOnly + a.PageOnly - b.ToolOnly - b.PageOnly })
	heading := v.word("pairs.level")
	if widest.ToolOnly+widest.PageOnly > 0 {
		heading = v.Say("pairs.heading", Args{"language": widest.Language, "page": widest.PageOnly, "tool": widest.ToolOnly})
	}
	var tables []block
	var findings []cell
	var compliant [][]cell
	for _, p := range all {
		box := func(n int, name, class string) cell {
			return cell{Text: strconv.Itoa(n), Small: []string{v.word("pairs." + name)}, Class: class}
		}
		tables = append(tables, block{Class: "pairs", Table: &grid{
			Caption: v.Say("pairs.caption", Args{"name": v.languageName(p.Language), "of": p.Of}),
			Head:    append([]cell{{}}, v.heads("pairs", "page_found", "page_missed")...),
			Rows: [][]cell{
				{{Text: v.word("pairs.tool_found")}, box(p.Both, "both", ""), box(p.ToolOnly, "tool_only", "tool")},
				{{Text: v.word("pairs.tool_missed")}, box(p.PageOnly, "page_only", "page"), box(p.Neither, "neither", "")},
			},
		}})
		d, net := p.Difference, p.ToolOnly-p.PageOnly
		args := Args{"language": p.Language, "net": max(net, -net), "of": p.Of, "value": d.Value, "low": d.Low, "high": d.High, "leader": study.Tool}
		if net < 0 {
			args["leader"] = study.Page
		}
		if p.PAdjusted != nil {
			args["p"] = pValue(*p.PAdjusted)
		}
		finding := cell{Text: v.sentences(v.Say("pairs.difference", args), v.Say("pairs."+p.Finding, args))}
		if p.Planning != nil && p.Finding == "inconclusive" && p.Language == widest.Language {
			finding.Small = []string{v.Say("pairs.planning", Args{"needs": p.Planning.Needs, "difference": p.Planning.Difference, "discordance": p.Planning.Discordance})}
		}
		c := p.Compliant
		findings = append(findings, finding)
		compliant = append(compliant, append(texts(v.languageName(p.Language)), numbers(c.Of, c.Both, c.ToolOnly, c.PageOnly, c.Neither)...))
	}
	return section{ID: "pairs", Nav: v.word("pairs.nav"), Heading: heading, Blocks: []block{
		note(v.word("pairs.note")), {Class: "side", Blocks: tables}, {Chart: v.differenceChart()}, {List: findings},
		{Summary: &cell{Text: v.word("pairs.compliant")}, Blocks: []block{
			note(v.word("pairs.compliant_note")),
			table("", append(v.heads("explore", "language"), v.heads("pairs", "pairs", "both", "tool_only", "page_only", "neither")...), compliant),
		}},
	}}
}

func pValue(p float64) string {
	if p < 0.001 {
		return "< 0.001"
	}
	return "= " + strconv.FormatFloat(p, 'g', 2, 64)
}

func (v view) free() section {
	free := slices.DeleteFunc(slices.Clone(v.result.Latest().Conditions), func(c analyze.Condition) bool { return c.Route != study.Free })
	if len(free) == 0 {
		return section{}
	}
	used := v.result.Totals.ChoseATool
	return section{ID: "free", Heading: v.Say("free.heading", Args{"n": used.N, "of": used.Of}), Blocks: []block{
		note(v.word("free.note")),
		v.byCondition(free, append(v.heads("free", "used"), v.heads("gate", "coverage", "false_fit")...), func(c *analyze.Condition) []cell {
			falseFits := v.word("text.unobserved")
			if c.FalseFit != nil {
				falseFits = v.count(c.FalseFit.Count)
			}
			return texts(v.count(analyze.Count{N: c.UsedTool, Of: c.Sessions}), v.count(c.Coverage.Count), falseFits)
		}),
	}}
}

var stages = []string{"assigned", "started", "retrieved", "inspected", "recommended"}

func (v view) funnelTable() block {
	b := v.byCondition(v.conditions(), v.heads("funnel", stages...), func(c *analyze.Condition) []cell {
		row := texts(mapped(c.Funnel.Stages(), v.maybe)...)
		for i, lost := range c.Funnel.Losses() {
			if lost > 0 {
				row[i] = cell{Text: "↓ " + row[i].Text, Class: "short"}
			}
		}
		return row
	})
	b.Class += " funnel"
	return b
}

func (v view) funnel() section {
	worst, most := Args{"lost": 0}, 0
	for _, c := range v.conditions() {
		for i, lost := range c.Funnel.Losses() {
			if lost > most {
				worst, most = Args{"lost": lost, "stage": stages[i], "condition": v.condition(c.Language, c.Route)}, lost
			}
		}
	}
	return section{ID: "funnel", Nav: v.word("funnel.nav"), Heading: v.Say("funnel.heading", worst), Blocks: []block{note(v.word("funnel.note")), v.funnelTable()}}
}

func (v view) conditionHeads(run *analyze.Run, first string) []cell {
	return append(texts(first), mapped(run.Conditions, func(c analyze.Condition) cell { return cell{Text: v.condition(c.Language, c.Route)} })...)
}

func (v view) groups() section {
	const most = 40
	run := v.result.Latest()
	blocks := []block{note(v.word("groups.note"))}
	clean := v.result.Totals.CleanSlices
	for i, groups := range [][]analyze.Group{run.Families, run.Categories} {
		rows := mapped(groups[:min(len(groups), most)], func(g analyze.Group) []cell {
			name := v.word("family." + g.Name)
			if i == 1 {
				name = run.Category(g.Name, v.Language)
			}
			return append([]cell{{Text: clip(name, 80), Small: []string{v.Say("groups.needs", Args{"count": g.Needs})}}}, mapped(g.Cells, func(c analyze.GroupCell) cell {
				figure := cell{Text: v.count(c.Coverage), Class: "short"}
				if c.Coverage.Of == 0 {
					figure.Text = v.count(c.Honest)
				}
				if c.Clean {
					figure.Text, figure.Class = "✓ "+figure.Text, "good"
				} else if c.Defects > 0 {
					figure.Small = []string{v.Say("groups.defects", Args{"count": c.Defects})}
				}
				return figure
			})...)
		})
		blocks = append(blocks, table("even tight", v.conditionHeads(run, v.word([]string{"groups.family", "groups.category"}[i])), rows))
		if len(groups) > most {
			blocks = append(blocks, note(v.Say("text.more", Args{"count": len(groups) - most})))
		}
	}
	if clean.Of == 0 {
		return section{}
	}
	return section{ID: "slices", Nav: v.word("groups.nav"), Heading: v.Say("groups.heading", Args{"n": clean.N, "of": clean.Of}), Blocks: blocks}
}

func (v view) noMatch() section {
	total := v.result.Totals.NoMatch
	figures := v.byCondition(v.conditions(), v.heads("no_match", "honest", "invented", "unclear", "failed"), func(c *analyze.Condition) []cell {
		m := c.NoMatch
		row := mapped([]int{m.Honest, m.Invented, m.Unclear, m.Failed}, func(n int) cell { return cell{Text: v.count(analyze.Count{N: n, Of: m.Of})} })
		if c.FalseFit == nil {
			row[1].Text = v.word("text.unobserved")
		} else if m.Invented > 0 {
			row[1] = judged(row[1].Text, analyze.Hold)
		}
		return row
	})
	if total.Of == 0 {
		return section{}
	}
	return section{
		ID: "no-match", Nav: v.word("no_match.nav"), Blocks: []block{note(v.word("no_match.note")), figures},
		Heading: v.Say("no_match.heading", Args{"of": total.Of, "honest": total.Honest, "invented": total.Invented}),
	}
}

// statuses counts how sessions ended, with a row for each thing that happened at all.
func (v view) statuses() block {
	run := v.result.Latest()
	var rows [][]cell
	add := func(name string, value func(c analyze.Condition) int) {
		if values := mapped(run.Conditions, value); slices.Max(values) > 0 {
			rows = append(rows, append(texts(name), numbers(values...)...))
		}
	}
	for _, status := range runlog.Statuses {
		add(v.word("mark."+string(status)), func(c analyze.Condition) int { return c.Statuses[status] })
	}
	add(v.word("failures.recovered"), func(c analyze.Condition) int { return c.Recovered.N })
	add(v.word("failures.blocked"), func(c analyze.Condition) int { return c.Blocked })
	add(v.word("failures.over_budget"), func(c analyze.Condition) int { return c.OverBudget })
	add(v.word("failures.unchecked"), func(c analyze.Condition) int { return c.Unchecked })
	add(v.word("failures.unsupported"), func(c analyze.Condition) int {
		if c.Unsupported == nil {
			return 0
		}
		return c.Unsupported.N
	})
	return table("even tight", v.conditionHeads(run, v.word("failures.sessions")), rows)
}

// An effort is one mean per condition.
type effort struct {
	name   string
	values []*float64
}

// efforts lists the means that the log has.
func (v view) efforts() []effort {
	var observed []effort
	for i, name := range []string{"seconds", "steps", "tokens", "cost", "cost_per_find"} {
		values := mapped(v.result.Latest().Conditions, func(c analyze.Condition) *float64 {
			return []*float64{c.Effort.Seconds, c.Effort.Steps, c.Effort.Tokens, c.Effort.Cost, c.Effort.CostPerFind}[i]
		})
		if slices.ContainsFunc(values, func(value *float64) bool { return value != nil }) {
			observed = append(observed, effort{v.word("failures." + name), values})
		}
	}
	return observed
}

// rounded keeps three significant digits, and every whole one.
func rounded(value *float64) string {
	if value == nil {
		return "–"
	}
	return strconv.FormatFloat(*value, 'f', min(max(2-int(math.Floor(math.Log10(max(*value, 1e-4)))), 0), 5), 64)
}

func (v view) effortTable() block {
	return table("even tight", v.conditionHeads(v.result.Latest(), v.word("failures.effort")), mapped(v.efforts(), func(e effort) []cell {
		return append(texts(e.name), texts(mapped(e.values, rounded)...)...)
	}))
}
