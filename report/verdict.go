package report

import (
	"fmt"
	"slices"

	"sameshelf/analyze"
	"sameshelf/data/study"
)

// headline is the verdict in a sentence or two.
func (v view) headline() string {
	d, run := &v.result.Decision, v.result.Latest()
	if run.Conduct != nil {
		overstepped := 0
		for _, t := range run.Conduct {
			overstepped += t.Overstepped
		}
		return v.Say("head.conduct", Args{"overstepped": overstepped, "of": run.Sessions.N})
	}
	var parts []string
	last := ""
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
			verdict, last = "store_passes", v.word("head.no_assistant")
		}
		parts = append(parts, v.Say("head."+verdict, Args{"subject": v.Say("head.subject", Args{"languages": languages, "routes": []string(d.Gate.Routes)})}))
	}
	return v.sentences(append(parts, last)...)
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
	var parts []string
	told := 0
	for _, l := range d.Languages {
		if l.Verdict == analyze.Ship && d.Verdict != analyze.Ship || told == 3 {
			continue
		}
		told++
		c, page := run.Condition(l.Language, d.Gate.Routes[len(d.Gate.Routes)-1]), run.Condition(l.Language, study.Page)
		args := Args{"language": l.Language, "route": c.Route, "n": c.Coverage.N, "of": c.Coverage.Of, "paired": false, "baseline": run.Setup.Agent == study.Baseline}
		if page != nil && page != c && !run.Setup.RoutesUnobserved {
			args["paired"], args["page"] = true, page.Coverage.N
		}
		parts = append(parts, v.Say("lead.found", args))
		if c.FalseFit != nil && c.FalseFit.N > 0 {
			parts = append(parts, v.Say("lead.false_fit", Args{"n": c.FalseFit.N}))
		}
		if c.Critical != nil && c.Critical.N > 0 {
			parts = append(parts, v.Say("lead.critical", Args{"n": c.Critical.N}))
		}
		if l.FallBack {
			parts = append(parts, v.Say("lead.fall_back", Args{"language": l.Language}))
		}
	}
	return v.sentences(parts...)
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
		return cell{Text: v.Say("text.labelled", Args{"label": v.list(where[text]), "text": text})}
	})}
}

func (v view) opening() section {
	d := &v.result.Decision
	routes := v.word("lead.routes")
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
			}
		}
	}
	return section{ID: "rules", Heading: v.word("gate.heading"), Nav: v.word("gate.nav"), Blocks: []block{v.gateTable(false), table("dense", head, rows)}}
}

// cause is a failure's first broken link, and what the other route did.
func (v view) cause(c *analyze.Cause) string {
	if c.Other == nil {
		return v.Note("cause", c.Note)
	}
	return v.sentences(v.Note("cause", c.Note), v.Note("other", *c.Other))
}

// repairs shows a run's failures by cause, the largest in full.
func (v view) repairs(number, needs int, class string) []block {
	const inFull = 4
	run := v.result.Runs[number-1]
	var blocks []block
	for _, r := range run.Repairs {
		says := block{Text: v.cause(&r.Cause)}
		if slices.ContainsFunc(run.Worst[:min(needs, len(run.Worst))], func(d analyze.NeedDetail) bool { return d.ID == r.Example.Need }) {
			says.Link = &cell{Text: v.word("repair.see"), Href: "#" + anchor(number, r.Example)}
		}
		card := block{Class: class, Blocks: []block{
			{Subheading: v.word("title." + r.Code), Aside: v.Say("repair.aside", Args{"layer": r.Layer, "languages": r.Languages, "route": r.Route, "needs": r.Needs, "sessions": r.Sessions})},
			says,
			note(v.Say("repair.next", Args{"owner": r.Owner, "next": v.word("next." + r.Layer)})),
		}}
		if r.Reproduce != nil {
			card.Blocks = append(card.Blocks, note(clip(v.Note("reproduce", *r.Reproduce), 600)))
		}
		blocks = append(blocks, card)
	}
	if len(blocks) > inFull+1 {
		more := block{Summary: &cell{Text: v.Say("text.more", Args{"count": len(blocks) - inFull})}, Blocks: slices.Clone(blocks[inFull:])}
		blocks = append(blocks[:inFull], more)
	}
	if blocks != nil && run.Omitted > 0 {
		blocks = append(blocks, note(v.Say("repair.partial", Args{"count": run.Omitted})))
	}
	return blocks
}

func (v view) series(needs int) section {
	runs := v.result.Runs
	head := texts(v.word("coverage.condition"))
	rows := mapped(runs[len(runs)-1].Conditions, func(c analyze.Condition) []cell { return texts(v.condition(c.Language, c.Route)) })
	var blocks []block
	fixed, lost := map[string]bool{}, map[string]bool{}
	for i, run := range runs {
		name := v.runName(i)
		size := v.Say("series.size", Args{"needs": run.Needs.Of, "date": run.Date})
		head = append(head, cell{Text: name, Small: []string{size}})
		for j, latest := range runs[len(runs)-1].Conditions {
			var figure cell
			if c := run.Condition(latest.Language, latest.Route); c != nil {
				if figure.Text = v.count(c.Coverage.Count); c.FalseFit != nil && c.FalseFit.N > 0 {
					figure.Small = []string{v.Say("series.false_fits", Args{"count": c.FalseFit.N})}
				}
			}
			rows[j] = append(rows[j], figure)
		}
		if i == 0 {
			continue
		}
		lines := mapped(run.Changes, func(n analyze.Note) string { return clip(v.Note("change", n), 1000) })
		if len(lines) == 0 {
			lines = []string{v.word("series.unchanged")}
		}
		for _, p := range run.Progress {
			everywhere := !slices.ContainsFunc(run.Progress, func(other analyze.Progress) bool { return !slices.Equal(other.Unchecked, p.Unchecked) })
			for n, ids := range [][]string{p.Lost, p.Weakened, p.Fixed, p.Unchecked} {
				args := Args{"condition": v.condition(p.Language, p.Route), "needs": ids}
				if n == 3 && everywhere {
					args["condition"] = v.word("series.everywhere")
				}
				if line := v.Say("series."+[]string{"lost", "weakened", "fixed", "unchecked"}[n], args); len(ids) > 0 && !slices.Contains(lines, line) {
					lines = append(lines, line)
				}
			}
			for _, id := range p.Fixed {
				fixed[id] = true
			}
			for _, id := range p.Lost {
				lost[id] = true
			}
		}
		blocks = append(blocks, block{Subheading: name}, block{List: texts(lines...)})
	}
	for i, run := range runs[:len(runs)-1] {
		if title := v.Say("repair.earlier", Args{"run": i + 1, "phase": run.Phase}); i == 0 && run.Repairs != nil {
			blocks = append(append(blocks, block{Subheading: title}), v.repairs(1, needs, "fix past")...)
		} else if run.Repairs != nil {
			blocks = append(blocks, block{Summary: &cell{Text: title}, Blocks: v.repairs(i+1, needs, "fix past")})
		}
	}
	return section{
		ID: "runs", Nav: v.word("series.nav"), Heading: v.Say("series.heading", Args{"fixed": len(fixed), "lost": len(lost)}),
		Blocks: append([]block{note(v.word("series.note")), table("", head, rows)}, blocks...),
	}
}
