package report

import (
	"fmt"
	"io"

	"sameshelf/analyze"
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
	v := view{w, result}
	t.Labelled("", result.Decision.Verdict+":", result.Decision.Verdict, v.headline())
	t.Printf("%s", v.kicker())
	for _, s := range result.Decision.Slices {
		if !s.Gated {
			continue
		}
		for _, r := range s.Rules {
			if r.Verdict != analyze.Ship {
				t.Labelled("  ", fmt.Sprintf("%-10s", r.Verdict), r.Verdict, s.Language+" "+s.Route+": "+v.Note("rule", r.Note))
			}
		}
		if c := result.Latest().Condition(s.Language, s.Route); s.Verdict == analyze.Ship {
			t.Labelled("  ", fmt.Sprintf("%-10s", s.Verdict), s.Verdict, s.Language+" "+s.Route+": "+v.word("gate.coverage")+" "+v.count(c.Coverage.Count))
		}
	}
	for _, r := range result.Latest().Repairs[:min(3, len(result.Latest().Repairs))] {
		t.Printf("  %-10s %s (%s)", v.word("repair.verb"), v.word("title."+r.Code),
			v.Say("repair.aside", Args{"layer": r.Layer, "languages": r.Languages, "route": r.Route, "needs": r.Needs, "sessions": r.Sessions}))
	}
}
