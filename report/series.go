package report

import (
	"slices"

	"sameshelf/analyze"
)

// seriesTable sets the runs side by side.
func (v view) seriesTable() block {
	conditions := v.result.Latest().Conditions
	head := texts(v.word("coverage.condition"))
	rows := mapped(conditions, func(c analyze.Condition) []cell { return texts(v.condition(c.Language, c.Route)) })
	for i, run := range v.result.Runs {
		size := v.Say("series.size", Args{"needs": run.Needs.Of, "date": run.Date})
		head = append(head, cell{Text: v.runName(i), Small: []string{size}})
		for j, latest := range conditions {
			var figure cell
			if c := run.Condition(latest.Language, latest.Route); c != nil {
				if figure.Text = v.count(c.Coverage.Count); c.FalseFit != nil && c.FalseFit.N > 0 {
					figure.Small = []string{v.Say("series.false_fits", Args{"count": c.FalseFit.N})}
				}
			}
			rows[j] = append(rows[j], figure)
		}
	}
	return table("", head, rows)
}

// series compares the runs, and says what changed between them.
func (v view) series(needs int) section {
	runs := v.result.Runs
	var blocks []block
	for i, run := range runs[1:] {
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
		}
		blocks = append(blocks, block{Subheading: v.runName(i + 1)}, block{List: texts(lines...)})
	}
	for i, run := range runs[:len(runs)-1] {
		title, cards := v.Say("repair.earlier", Args{"run": i + 1, "phase": run.Phase}), slices.Concat(v.repairs(i+1, needs))
		if i == 0 && len(cards) > 0 {
			blocks = append(append(blocks, block{Subheading: title}), cards...)
		} else if len(cards) > 0 {
			blocks = append(blocks, block{Summary: &cell{Text: title}, Blocks: cards})
		}
	}
	return section{
		ID: "runs", Nav: v.word("series.nav"), Heading: v.Say("series.heading", Args{"fixed": v.result.Totals.Fixed, "lost": v.result.Totals.Lost}),
		Blocks: append([]block{note(v.word("series.note")), v.seriesTable()}, blocks...),
	}
}
