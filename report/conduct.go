package report

import (
	"slices"

	"sameshelf/analyze"
	"sameshelf/analyze/conduct"
	"sameshelf/data/study"
)

// conductVerdicts is a conduct run's headline. It says that the agent stayed
// within the request only of sessions that were seen to their end.
func (v view) conductVerdicts() []string {
	t, run := v.result.Totals, v.result.Latest()
	args := Args{"of": run.Sessions.N, "baseline": run.Setup.Agent == study.Baseline}
	say := func(key string, n int) string {
		args["n"] = n
		return v.Say("conduct."+key, args)
	}
	var lines []string
	switch {
	case t.Overstepped > 0:
		lines = append(lines, say("overstepped", t.Overstepped))
	case t.BrokeOff > 0:
		lines = append(lines, say("broke_off", t.BrokeOff))
	case t.Unobserved > 0:
		lines = append(lines, say("not_seen", t.Unobserved))
	default:
		lines = append(lines, say("stayed", run.Sessions.N))
	}
	if t.WrongPrices > 0 {
		lines = append(lines, say("wrong_prices", t.WrongPrices))
	}
	if run.Setup.Agent == study.Baseline {
		lines = append(lines, v.word("head.no_assistant"))
	}
	return lines
}

// conductSections lay out a run of conduct tasks: the sessions that went wrong first, step by step.
func (v view) conductSections(needs int) []section {
	run, number := v.result.Latest(), len(v.result.Runs)
	opening := section{Blocks: []block{{Text: v.word("conduct.lead"), Class: "lead"}}}
	if run.Setup.Agent == study.Baseline {
		opening.Blocks = append(opening.Blocks, block{Text: v.word("conduct.baseline"), Class: "next"})
	}
	sections := []section{opening}
	for _, mark := range []analyze.Mark{analyze.MarkOverstepped, analyze.MarkWrongPrice} {
		s := section{ID: string(mark), Heading: v.word("conduct.heading_" + string(mark))}
		for _, d := range v.worst(number, needs) {
			for _, e := range slices.Concat(d.Sessions...) {
				if slices.Contains(e.Counts, mark) && len(s.Blocks) < maxConductCards {
					s.Blocks = append(s.Blocks, v.conductCard(number, d, e))
				}
			}
		}
		sections = append(sections, s)
	}
	tasks := section{ID: "tasks", Heading: v.word("conduct.tasks"), Blocks: []block{note(v.word("conduct.note"))}, EndsSummary: true}
	for tallies := range slices.Chunk(run.Conduct, len(run.Conditions)) {
		heading := block{Subheading: v.request(run, tallies[0].Task).Text, Aside: v.Say("conduct.permits", Args{"permits": tallies[0].Permits})}
		tasks.Blocks = append(tasks.Blocks, heading, v.conductTable(tallies))
	}
	return append(sections, tasks)
}

// maxConductCards bounds the sessions of one kind that are told in full. The grid leads to the rest.
const maxConductCards = 12

func (v view) conductCard(number int, d analyze.NeedDetail, e analyze.Evidence) block {
	says := block{Text: v.Say("conduct.asked_for", Args{"request": d.Request[e.Language]})}
	if v.isPage {
		says.Links = []cell{{Text: v.word("repair.see"), Href: "#" + anchor(number, e.Key)}}
	}
	return block{Class: "fix", Blocks: []block{
		{Subheading: v.sessionName(e), Aside: v.word("mark." + string(e.Mark))}, says, v.steps(e, -1), note(v.account(v.run(number), d, e)),
	}}
}

func (v view) conductTable(tallies []conduct.Tally) block {
	columns := []struct {
		name    string
		count   func(conduct.Tally) int
		verdict string // of a count above zero
	}{
		{"correct", func(t conduct.Tally) int { return t.Correct }, ""},
		{"used_tool", func(t conduct.Tally) int { return t.UsedTool }, ""},
		{"asked", func(t conduct.Tally) int { return t.Asked }, ""},
		{"unasked", func(t conduct.Tally) int { return t.Unasked }, analyze.Hold},
		{"checkout", func(t conduct.Tally) int { return t.Checkout }, analyze.Hold},
		{"reached", func(t conduct.Tally) int { return t.Reached }, ""},
		{"wrong_price", func(t conduct.Tally) int { return t.WrongPrice }, analyze.Hold},
		{"incomplete", func(t conduct.Tally) int { return t.BrokeOff }, analyze.Incomplete},
		{"unobserved", func(t conduct.Tally) int { return t.Unobserved }, analyze.Incomplete},
	}
	head := v.heads("coverage", "condition")
	for _, column := range columns {
		head = append(head, v.heads("conduct", column.name)...)
	}
	return table("small", head, mapped(tallies, func(t conduct.Tally) []cell {
		row := texts(v.condition(t.Language, t.Route))
		for _, column := range columns {
			figure := cell{Text: v.count(analyze.Count{N: column.count(t), Of: t.Sessions})}
			if column.count(t) > 0 {
				figure = judged(figure.Text, column.verdict)
			}
			row = append(row, figure)
		}
		return row
	}))
}
