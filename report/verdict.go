package report

import (
	"slices"

	"sameshelf/analyze"
	"sameshelf/analyze/code"
	"sameshelf/data/study"
)

// headline is the verdict in a sentence or two.
func (v view) headline() string { return v.sentences(v.verdicts()...) }

func (v view) verdicts() []string {
	d, run := &v.result.Decision, v.result.Latest()
	if run.Conduct != nil {
		return v.conductVerdicts()
	}
	var parts, last []string
	for _, verdict := range []string{analyze.Ship, analyze.Hold, analyze.Incomplete, unread} {
		var languages []string
		for _, l := range d.Languages {
			if shownAs(l.Verdict, l.Unread) == verdict {
				languages = append(languages, l.Language)
			}
		}
		if languages == nil {
			continue
		} else if verdict == analyze.Ship && run.Setup.Agent == study.Baseline {
			verdict, last = "store_passes", []string{v.word("head.no_assistant")}
		}
		parts = append(parts, v.Say("head."+verdict, Args{"subject": v.Say("head.subject", Args{"languages": languages, "routes": []string(d.Gate.Routes)})}))
	}
	return append(parts, last...)
}

// unread is how an incomplete verdict is shown when it is so because sameshelf could not read the store.
const unread = "unread"

func shownAs(verdict string, isUnread bool) string {
	if isUnread {
		return unread
	}
	return verdict
}

func (v view) kicker() string {
	run := v.result.Latest()
	return v.Say("head.kicker", Args{
		"name": clip(v.result.Name, 120), "phase": run.Phase, "exploratory": run.Exploratory, "date": run.Date, "n": run.Sessions.N, "of": run.Sessions.Of,
	})
}

// lead tells the story of the languages that do not ship, or of all if all do.
func (v view) lead() string {
	d, run := &v.result.Decision, v.result.Latest()
	var parts, fallBack []string
	told := 0
	for _, l := range d.Languages {
		if l.FallBack {
			fallBack = append(fallBack, l.Language)
		}
		if l.Verdict == analyze.Ship && d.Verdict != analyze.Ship || told == 3 || run.Condition(l.Language, d.Gate.Routes[0]) == nil {
			continue
		}
		told++
		c, page := run.Condition(l.Language, d.Gate.Routes[len(d.Gate.Routes)-1]), run.Condition(l.Language, study.Page)
		args := Args{"language": l.Language, "route": c.Route, "n": c.Coverage.N, "of": c.Coverage.Of, "paired": false, "again": told > 1, "baseline": run.Setup.Agent == study.Baseline}
		if page != nil && page != c && !run.Setup.RoutesUnobserved {
			args["paired"], args["page"] = true, page.Coverage.N
		}
		parts = append(parts, v.Say("lead.found", args))
		if c.ForeignQuery > 0 {
			parts = append(parts, v.Say("lead.foreign_query", Args{"n": c.ForeignQuery, "route": c.Route}))
		}
		if c.Unread.N > 0 {
			parts = append(parts, v.Say("lead.unread", Args{"n": c.Unread.N}))
		}
		if c.FalseFit != nil && c.FalseFit.N > 0 {
			parts = append(parts, v.Say("lead.false_fit", Args{"n": c.FalseFit.N, "route": c.Route}))
		}
		if c.Critical != nil && c.Critical.N > 0 {
			parts = append(parts, v.Say("lead.critical", Args{"n": c.Critical.N, "route": c.Route, "again": c.FalseFit != nil && c.FalseFit.N > 0}))
		}
	}
	for _, hold := range d.Earlier {
		if dropped := v.earlierHold(hold); hold.Dropped && !slices.Contains(parts, dropped) {
			parts = append(parts, dropped)
		}
	}
	if fallBack != nil {
		parts = append(parts, v.Say("lead.fall_back", Args{"languages": fallBack}))
	}
	return v.sentences(parts...)
}

func (v view) earlierHold(h analyze.EarlierHold) string {
	return v.Say("lead.earlier_hold", Args{"run": h.Run, "phase": h.Phase, "condition": v.condition(h.Language, h.Route), "dropped": h.Dropped})
}

var signs = map[string]cell{analyze.Hold: {Text: "✕ ", Class: "bad"}, analyze.Incomplete: {Text: "? ", Class: "open"}, unread: {Text: "? ", Class: "unread"}}

// judged shows a figure with the sign and colour of its rule's verdict.
func judged(text, verdict string) cell {
	c := signs[verdict]
	c.Text += text
	return c
}

// columnRules are the rules that have a column in the first table.
var columnRules = []analyze.RuleName{analyze.RuleCoverage, analyze.RuleConsistency, analyze.RuleFalseFit, analyze.RuleCritical, analyze.RuleOpen}

func isTarget(name analyze.RuleName) bool {
	return name == analyze.RuleCoverage || name == analyze.RuleConsistency
}

// gateHead says what a column counts, and how many are needed or allowed. Every slice has the same totals.
func (v view) gateHead(r analyze.Rule) cell {
	d := &v.result.Decision
	limit := v.word("gate.allowed")
	if share := map[analyze.RuleName]*float64{analyze.RuleCoverage: d.Gate.Coverage, analyze.RuleConsistency: d.Gate.Consistency}[r.Name]; share != nil {
		limit = v.Say("gate.needed", Args{"needed": r.Needed, "of": r.Seen.Of, "target": *share})
	} else if isTarget(r.Name) {
		limit = v.word("gate.unset")
	}
	return cell{Text: v.word("gate." + string(r.Name)), Small: []string{v.word("means." + string(r.Name)), limit}}
}

func (v view) gateTable(gated bool) block {
	all := v.result.Decision.Slices
	head := v.heads("gate", "compared", "verdict")
	if gated {
		head = v.heads("gate", "release", "verdict")
	}
	for _, name := range columnRules {
		head = append(head, v.gateHead(all[0].Rule(name)))
	}
	var rows [][]cell
	for _, s := range all {
		if s.Gated != gated {
			continue
		}
		row := []cell{{Text: v.condition(s.Language, s.Route)}, v.pill(s)}
		for _, name := range columnRules {
			r, text := s.Rule(name), v.word("text.unobserved")
			if r.Seen != nil {
				text = v.count(*r.Seen)
			}
			figure := judged(text, shownAs(r.Verdict, r.Unread))
			if n := v.result.Latest().Condition(s.Language, s.Route).Unread; name == analyze.RuleCoverage && n.N > 0 {
				figure.Small = []string{v.Say("gate.not_read", Args{"n": n.N, "of": n.Of})}
			}
			row = append(row, figure)
		}
		rows = append(rows, row)
	}
	return table("gate", head, rows)
}

func (v view) pill(s analyze.Slice) cell {
	if !s.Gated && s.Verdict == analyze.Ship {
		return cell{Text: v.word("verdict.passes"), Pill: s.Verdict}
	}
	verdict := shownAs(s.Verdict, s.Unread)
	return cell{Text: v.word("verdict." + verdict), Pill: verdict}
}

// unmet lists the release's broken rules that the first table does not explain,
// each once, with the conditions that break it.
func (v view) unmet() block {
	var order []string
	where := map[string][]string{}
	for _, s := range v.result.Decision.Slices {
		for _, r := range s.Rules {
			explained := r.Verdict == analyze.Hold && slices.Contains(columnRules, r.Name) || r.Code == code.RuleCoverageOpen || r.Code == code.RuleConsistencyOpen
			if !s.Gated || r.Verdict == analyze.Ship || explained {
				continue
			}
			text := v.Note("rule", r.Note)
			if where[text] == nil {
				order = append(order, text)
			}
			where[text] = append(where[text], v.condition(s.Language, s.Route))
		}
	}
	return block{List: mapped(order, func(text string) cell {
		return cell{Text: v.Say("text.labelled", Args{"label": v.list(where[text]), "each": len(where[text]) > 1, "text": text})}
	})}
}

// whatNext says what to do after a baseline pass, or when the store could not be read. A repair says so for a hold.
func (v view) whatNext() block {
	languages := v.result.Decision.Languages
	var parts []string
	if slices.ContainsFunc(languages, func(l analyze.LanguageVerdict) bool { return l.Unread }) {
		parts = append(parts, v.word("lead.next_unread"))
	}
	if v.result.Latest().Setup.Agent == study.Baseline && v.result.Decision.Verdict == analyze.Ship {
		parts = append(parts, v.word("lead.next_baseline"))
	}
	return block{Text: v.sentences(parts...), Class: "next"}
}

func (v view) opening() section {
	d := &v.result.Decision
	category := func(name string) string { return v.result.Latest().Category(name, v.Language) }
	var routes string
	if slices.Contains(v.result.Latest().Setup.Routes, study.Tool) {
		routes = v.word("lead.routes")
	}
	if len(d.Covered) > 0 {
		routes = v.sentences(routes, v.Say("lead.categories", Args{"covered": mapped(d.Covered, category), "uncovered": mapped(d.Uncovered, category)}))
	}
	lead := v.storyLead()
	if lead == "" || d.Verdict != analyze.Ship {
		lead = v.sentences(lead, v.lead())
	}
	return section{Blocks: []block{{Text: lead, Class: "lead"}, v.timeline(), v.gateTable(true), v.unmet(), v.whatNext(), note(routes)}}
}

// rules shows every rule for every slice, the ones outside the release too.
func (v view) rules() section {
	all := v.result.Decision.Slices
	head, rows := texts(v.word("gate.rule")), [][]cell{}
	var names []analyze.RuleName
	for i, s := range all {
		head = append(head, cell{Text: v.condition(s.Language, s.Route)})
		for _, r := range s.Rules {
			if slices.Contains(columnRules, r.Name) {
				continue
			}
			at := slices.Index(names, r.Name)
			if at < 0 {
				at, names = len(names), append(names, r.Name)
				rows = append(rows, append(texts(v.word("gate."+string(r.Name))), make([]cell, len(all))...))
			}
			rows[at][i+1] = (cell{Text: "✓ " + v.word("gate.met"), Class: "good"})
			if r.Verdict != analyze.Ship {
				rows[at][i+1] = judged(v.Note("rule", r.Note), shownAs(r.Verdict, r.Unread))
			} else if r.Name == analyze.RuleBehindPage {
				rows[at][i+1].Small = []string{v.Note("rule", r.Note)}
			}
		}
	}
	return section{ID: "rules", Heading: v.word("gate.heading"), Nav: v.word("gate.nav"), Blocks: []block{v.gateTable(false), table("dense", head, rows)}}
}
