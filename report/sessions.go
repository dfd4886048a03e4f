package report

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"sameshelf/analyze"
	"sameshelf/analyze/score"
	"sameshelf/data/study"
)

// marks gives each outcome a sign of its own, so that colour never stands alone.
var marks = []struct{ name, sign, class string }{
	{"found", "✓", "y"}, {"honest", "∅", "y"}, {"missed", "–", "n"}, {"unclear", "~", "n"}, {"false_fit", "!", "f"}, {"wrong_fact", "≠", "f"},
	{"unverified", "?", "o"}, {"unread", "U", "o"}, {"timeout", "T", "o"}, {"error", "E", "o"}, {"malformed", "M", "o"}, {"missing_tools", "N", "o"},
	{"mixed_route", "X", "o"}, {"invalidated", "I", "o"}, {"not_run", "·", "n"},
}

func markOf(name string) cell {
	for _, m := range marks {
		if m.name == name {
			return cell{Text: m.sign, Class: m.class}
		}
	}
	return cell{}
}

var unsafeInAnchor = regexp.MustCompile(`[^A-Za-z0-9-]`)

// anchor names a session, the same in every page of a report.
func anchor(run int, k study.Key) string {
	part := func(text string) string {
		if len(text) > 60 || unsafeInAnchor.MatchString(text) {
			return study.Hash(text)[:10]
		}
		return text
	}
	return fmt.Sprintf("r%d_%s_%s_%s_%d", run, part(k.Need), part(k.Language), part(k.Route), k.Repeat)
}

func (v view) worst(number, needs int) []analyze.NeedDetail {
	all := v.result.Runs[number-1].Worst
	return all[:min(needs, len(all))]
}

// request names a need by its request in the report's language, with the others beneath.
func (v view) request(run *analyze.Run, d analyze.NeedDetail) cell {
	c := cell{Text: d.Request[v.Language]}
	for _, l := range run.Setup.Languages {
		if text := d.Request[l.Code]; c.Text == "" {
			c.Text = text
		} else if text != c.Text && text != "" {
			c.Small = append(c.Small, clip(text, maxQuoted))
		}
	}
	c.Text = clip(cmp.Or(c.Text, d.ID), maxQuoted)
	return c
}

// grid shows every need × condition × repeat of a run.
func (v view) grid(number, needs int) []block {
	run := v.result.Runs[number-1]
	used := map[string]bool{}
	rows := mapped(v.worst(number, needs), func(d analyze.NeedDetail) []cell {
		row := []cell{v.request(run, d)}
		for i, sessions := range d.Sessions {
			c := cell{Marks: mapped(sessions, func(e analyze.Evidence) cell {
				m := markOf(e.Mark)
				m.Href, m.Title, used[e.Mark] = "#"+anchor(number, e.Key), v.word("mark."+e.Mark), true
				return m
			})}
			if d.Found[i].Of > len(sessions) {
				c.Small = []string{v.count(d.Found[i])}
			}
			row = append(row, c)
		}
		return row
	})
	legend := block{Class: "legend"}
	for _, m := range marks {
		if used[m.name] {
			legend.List = append(legend.List, cell{Text: v.word("mark." + m.name), Marks: []cell{markOf(m.name)}})
		}
	}
	return []block{legend, table(map[bool]string{true: "needs tight"}[run.Setup.Repeats <= 3], v.conditionHeads(run, v.word("needs.need")), rows), v.leftOut(number, needs)}
}

func (v view) leftOut(number, needs int) block {
	if n := v.result.Runs[number-1].Needs.Of - len(v.worst(number, needs)); n > 0 {
		return note(v.Say("needs.left_out", Args{"count": n}))
	}
	return block{}
}

func (v view) sessionName(e analyze.Evidence) string {
	return v.Say("evidence.key", Args{"condition": v.condition(e.Language, e.Route), "repeat": e.Repeat})
}

// account says what a session did and answered.
func (v view) account(e analyze.Evidence) string {
	var parts []string
	if len(e.Terms) > 0 {
		parts = append(parts, v.Say("evidence.searched", Args{"terms": e.Terms}))
	}
	for _, c := range e.Claims {
		if c.Verdict != score.Supported && c.Verdict != score.NotChecked && len(parts) < maxListed {
			reference := c.Reference
			if len(c.Variants) == 1 {
				reference = c.Variants[0]
			}
			parts = append(parts, v.Say("claim."+string(c.Verdict), Args{"reference": clip(reference, 120), "attribute": clip(c.Attribute, 60), "text": c.Text}))
		}
	}
	if len(e.Alternatives) > 0 {
		parts = append(parts, v.Say("evidence.alternatives", Args{"variants": e.Alternatives}))
	}
	if e.Searches != nil && e.Details != nil {
		parts = append(parts, v.Say("evidence.counts", Args{"searches": *e.Searches, "details": *e.Details}))
	}
	if e.Locale != "" {
		parts = append(parts, v.Say("evidence.locale", Args{"locale": clip(e.Locale, 20)}))
	}
	return v.sentences(parts...)
}

// why is a failure's diagnosis, then whatever else the log gave as a reason.
func (v view) why(e analyze.Evidence) []string {
	var lines []string
	if e.Cause != nil {
		lines = append(lines, clip(v.cause(e.Cause), 900))
	}
	if len(e.Reasons) > 1 || e.Cause == nil && len(e.Reasons) > 0 {
		lines = append(lines, clip(strings.Join(e.Reasons, "; "), 600))
	}
	return lines
}

// failures lists every failed session; repeats that failed alike share a row.
func (v view) failures(needs int) section {
	number := len(v.result.Runs)
	var rows [][]cell
	for _, d := range v.worst(number, needs) {
		for _, sessions := range d.Sessions {
			from := len(rows)
			for _, e := range sessions {
				if !e.Failed {
					continue
				}
				m, why := markOf(e.Mark), v.why(e)
				m.Href, m.Title = "#"+anchor(number, e.Key), v.word("mark."+e.Mark)
				reason := cell{Text: v.word("mark." + e.Mark)}
				if len(why) > 0 {
					reason = cell{Text: why[0], Small: why[1:]}
				}
				if i := slices.IndexFunc(rows[from:], func(row []cell) bool { return row[1].Text == reason.Text }); i >= 0 {
					rows[from+i][0].Marks = append(rows[from+i][0].Marks, m)
				} else {
					rows = append(rows, []cell{{Text: clip(d.ID, 80), Small: []string{v.condition(e.Language, e.Route)}, Marks: []cell{m}}, reason})
				}
			}
		}
	}
	return section{
		ID: "failures", Nav: v.word("failures.nav"), Heading: v.Say("failures.heading", Args{"count": v.result.Latest().Failed}),
		Blocks: []block{table("dense reasons", v.heads("failures", "session", "why"), rows), v.leftOut(number, needs), v.statuses(), v.effortTable()},
	}
}

// evidence gives each mark of a run's grid somewhere to lead.
func (v view) evidence(number, needs int) []block {
	return mapped(v.worst(number, needs), func(d analyze.NeedDetail) block {
		summary := &cell{Text: clip(d.ID, 80), Small: []string{v.qualifying(d)}}
		return block{Summary: summary, Blocks: []block{table("dense", nil, mapped(slices.Concat(d.Sessions...), func(e analyze.Evidence) []cell {
			return []cell{
				{ID: anchor(number, e.Key), Text: v.sessionName(e), Small: []string{v.word("mark." + e.Mark)}, Marks: []cell{markOf(e.Mark)}},
				{Text: v.account(e), Small: v.why(e)},
			}
		}))}}
	})
}

func (v view) qualifying(d analyze.NeedDetail) string {
	if len(d.Qualifying) > 0 {
		return v.Say("evidence.qualifying", Args{"variants": d.Qualifying, "more": d.QualifyingCount - len(d.Qualifying)})
	} else if d.Positive {
		return ""
	}
	return v.word("needs.no_match")
}
