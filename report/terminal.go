package report

import (
	"fmt"
	"io"
	"slices"

	"sameshelf/analyze"
	"sameshelf/analyze/code"
	"sameshelf/data/runlog"
)

// A Terminal prints for a person. Whatever a store or a model wrote reaches it
// as plain text, never as a control sequence.
type Terminal struct {
	Out   io.Writer
	Color bool
	// Clean removes secrets from each line.
	Clean func(string) string
}

// Printf prints a line.
func (t Terminal) Printf(format string, args ...any) {
	_, _ = fmt.Fprintln(t.Out, printable(t.Clean(fmt.Sprintf(format, args...))))
}

var colors = map[string]string{analyze.Ship: "32", analyze.Hold: "31", analyze.Partial: "31", analyze.Incomplete: "33"}

// Labelled prints a line behind a word in the colour of a verdict.
func (t Terminal) Labelled(indent, word, verdict, text string) {
	if t.Color {
		word = "\x1b[1;" + colors[verdict] + "m" + word + "\x1b[0m"
	}
	_, _ = fmt.Fprintln(t.Out, indent+word+" "+printable(t.Clean(text)))
}

// Verdict prints the decision, the run's date, and a line for each unmet rule of the release.
func (t Terminal) Verdict(w *Words, result *analyze.Result) {
	v := view{edition: edition{Words: w}, result: result}
	t.Labelled("", result.Decision.Verdict+":", result.Decision.Verdict, v.headline())
	t.Printf("%s", v.kicker())
	for _, s := range result.Decision.Slices {
		if !s.Gated {
			continue
		}
		for _, r := range s.Rules {
			if r.Verdict != analyze.Ship {
				t.Labelled("  ", fmt.Sprintf("%-10s", r.Verdict), r.Verdict, sliceName(s, " ")+": "+v.Note("rule", r.Note))
			}
		}
		if c := result.Latest().Condition(s.Language, s.Route); s.Verdict == analyze.Ship {
			t.Labelled("  ", fmt.Sprintf("%-10s", s.Verdict), s.Verdict, sliceName(s, " ")+": "+v.word("gate.coverage")+" "+v.count(c.Coverage.Count))
		}
	}
	for _, hold := range result.Decision.Earlier {
		t.Printf("  %-10s %s", v.word("gate.earlier"), v.earlierHold(hold))
	}
	for i, run := range result.Runs {
		for _, change := range run.Changes {
			t.Printf("  %-10s %s", v.word("gate.changed"), v.Say("gate.change", Args{"run": i + 1, "what": v.Note("change", change)}))
		}
	}
	for _, warning := range result.Warnings {
		if warning.Code == code.WarningOutage {
			t.Printf("  %-10s %s", v.word("gate.outage"), v.Note("warning", warning))
		}
	}
	repairs := slices.Concat(v.ranked(result.Latest()))
	for _, r := range repairs[:min(3, len(repairs))] {
		t.Printf("  %-10s %s (%s)", v.word("repair.verb"), v.word("title."+string(r.Code)), v.extent(r))
	}
}

// sliceName names a slice by its codes, for a script to match.
func sliceName(s analyze.Slice, between string) string {
	if s.Language == runlog.Unstated {
		return s.Route
	}
	return s.Language + between + s.Route
}
