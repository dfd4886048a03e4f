package report

import (
	"fmt"
	"slices"

	"sameshelf/analyze"
	"sameshelf/data/study"
)

// headline is the verdict in a sentence or two.
func (v view) headline() string { return v.sentences(v.verdicts()...) }

func (v view) verdicts() []string {
	d, run := &v.result.Decision, v.result.Latest()
	if run.Conduct != nil {
		return []string{v.Say("head.conduct", Args{"overstepped": v.result.Totals.Overstepped, "unobserved": v.result.Totals.Unobserved, "of": run.Sessions.N})}
	}
	var parts, last []string
	for _, verdict := range []string{analyze.Ship, analyze.Hold, analyze.Incomplete} {
		var languages []string
		for _, l := range d.Languages {
			if l.Verdict == verdict {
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

var signs = map[string]cell{analyze.Hold: {Text: "✕ ", Class: "bad"}, analyze.Incomplete: {Text: "? ", Class: "open"}}

// judged shows a figure with the sign and colour of its rule's verdict.
func judged(text, verdict string) cell {
	c := signs[verdict]
	c.Text += text
	return c
}

// columnRules are the rules that have a column in the first table.
var columnRules = []string{"coverage", "consistency", "false_fit", "critical", "open"}

func (v view) gateTable(gated bool) block {
	d := &v.result.Decision
	target := func(share *float64) []string {
		if share == nil {
			return []string{v.word("gate.unset")}
		}
		return []string{v.Say("gate.target", Args{"target": *share})}
	}
	head := texts(v.word(map[bool]string{true: "gate.release", false: "gate.compared"}[gated]), v.word("gate.verdict"))
	allowed := []string{v.word("gate.allowed")}
	for i, small := range [][]string{target(d.Gate.Coverage), target(d.Gate.Consistency), allowed, allowed, allowed} {
		head = append(head, cell{Text: v.word("gate." + columnRules[i]), Small: small})
	}
	var rows [][]cell
	for _, s := range d.Slices {
		if s.Gated != gated {
			continue
		}
		row := []cell{{Text: v.condition(s.Language, s.Route)}, v.pill(s)}
		for _, r := range s.Rules[:len(columnRules)] {
			n, seen := r.Args["n"].(int)
			text := fmt.Sprint(n)
			if of, ok := r.Args["of"].(int); ok {
				text = v.count(analyze.Count{N: n, Of: of})
			} else if !seen {
				text = v.word("text.unobserved")
			}
			row = append(row, judged(text, r.Verdict))
		}
		rows = append(rows, row)
	}
	return table("gate", head, rows)
}

func (v view) pill(s analyze.Slice) cell {
	if !s.Gated && s.Verdict == analyze.Ship {
		return cell{Text: v.word("verdict.passes"), Pill: s.Verdict}
	}
	return cell{Text: v.word("verdict." + s.Verdict), Pill: s.Verdict}
}

// unmet lists the release's broken rules that the first table does not show,
// each once, with the conditions that break it.
func (v view) unmet() block {
	var order []analyze.Rule
	where := map[string][]string{}
	for _, s := range v.result.Decision.Slices {
		for _, r := range s.Rules {
			inTable := slices.Contains(columnRules[:4], r.Code) || r.Code == "coverage_open" || r.Code == "consistency_open"
			if text := v.Note("rule", r.Note); s.Gated && r.Verdict != analyze.Ship && !inTable {
				if where[text] == nil {
					order = append(order, r)
				}
				where[text] = append(where[text], v.condition(s.Language, s.Route))
			}
		}
	}
	return block{List: mapped(order, func(r analyze.Rule) cell {
		text := v.Note("rule", r.Note)
		return cell{Text: v.Say("text.labelled", Args{"label": v.list(where[text]), "each": len(where[text]) > 1, "text": text})}
	})}
}

func (v view) opening() section {
	d := &v.result.Decision
	var routes string
	if slices.Contains(v.result.Latest().Setup.Routes, study.Tool) {
		routes = v.word("lead.routes")
	}
	if len(d.Covered) > 0 {
		routes = v.sentences(routes, v.Say("lead.categories", Args{"covered": d.Covered, "uncovered": d.Uncovered}))
	}
	return section{Blocks: []block{{Text: v.lead(), Class: "lead"}, v.gateTable(true), v.unmet(), note(routes)}}
}

// rules shows every rule for every slice, the ones outside the release too.
func (v view) rules() section {
	all := v.result.Decision.Slices
	head, rows := texts(v.word("gate.rule")), [][]cell{}
	var names []string
	for i, s := range all {
		head = append(head, cell{Text: v.condition(s.Language, s.Route)})
		for _, r := range s.Rules[len(columnRules):] {
			at := slices.Index(names, r.Name)
			if at < 0 {
				at, names = len(names), append(names, r.Name)
				rows = append(rows, append(texts(v.word("gate."+r.Name)), make([]cell, len(all))...))
			}
			if rows[at][i+1] = (cell{Text: "✓ " + v.word("gate.met"), Class: "good"}); r.Verdict != analyze.Ship {
				rows[at][i+1] = judged(v.Note("rule", r.Note), r.Verdict)
			} else if r.Name == "behind_page" {
				rows[at][i+1].Small = []string{v.Note("rule", r.Note)}
			}
		}
	}
	return section{ID: "rules", Heading: v.word("gate.heading"), Nav: v.word("gate.nav"), Blocks: []block{v.gateTable(false), table("dense", head, rows)}}
}
