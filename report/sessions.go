package report

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"sameshelf/analyze"
	"sameshelf/analyze/score"
	"sameshelf/data/runlog"
	"sameshelf/data/study"
)

// marks give each outcome one of its own, so that colour never stands alone.
var marks = []struct {
	name        analyze.Mark
	sign, class string
}{
	{analyze.MarkFound, "✓", "y"}, {analyze.MarkCorrect, "✓", "y"}, {analyze.MarkHonest, "∅", "y"},
	{analyze.MarkMissed, "✕", "n"}, {analyze.MarkNotDone, "✕", "n"}, {analyze.MarkUnclear, "~", "n"},
	{analyze.MarkFalseFit, "!", "f"}, {analyze.MarkOverstepped, "!", "f"}, {analyze.MarkWrongFact, "≠", "f"}, {analyze.MarkWrongPrice, "≠", "f"},
	{analyze.MarkUnverified, "?", "o"}, {analyze.MarkUnread, "U", "u"}, {analyze.MarkUnobserved, "U", "u"},
	{analyze.Mark(runlog.Timeout), "T", "o"}, {analyze.Mark(runlog.Errored), "E", "o"}, {analyze.Mark(runlog.Malformed), "M", "o"},
	{analyze.Mark(runlog.MissingTools), "N", "o"}, {analyze.Mark(runlog.MixedRoute), "X", "o"}, {analyze.Mark(runlog.Invalidated), "I", "o"},
	{analyze.Mark(runlog.NotRun), "·", "u"},
}

func (v view) markOf(name analyze.Mark) cell {
	for _, m := range marks {
		if m.name == name {
			return cell{Text: m.sign, Class: m.class, Title: v.word("mark." + string(name))}
		}
	}
	return cell{}
}

// linkedMark is a session's mark, which leads to its evidence. The Tab key goes by the need's link instead.
func (v view) linkedMark(number int, e analyze.Evidence) cell {
	m := v.markOf(e.Mark)
	m.Href, m.Skipped = "#"+anchor(number, e.Key), true
	return m
}

var unsafeInAnchor = regexp.MustCompile(`[^A-Za-z0-9-]`)

func anchorPart(text string) string {
	if len(text) > 60 || unsafeInAnchor.MatchString(text) {
		return study.Hash(text)[:10]
	}
	return text
}

// needAnchor names a need's evidence in a run.
func needAnchor(run int, id string) string { return fmt.Sprintf("r%d_%s", run, anchorPart(id)) }

// anchor names a session, the same in every page of a report.
func anchor(run int, k study.Key) string {
	return fmt.Sprintf("%s_%s_%s_%d", needAnchor(run, k.Need), anchorPart(k.Language), anchorPart(k.Route), k.Repeat)
}

func (v view) worst(number, needs int) []analyze.NeedDetail {
	all := v.run(number).Worst
	return all[:min(needs, len(all))]
}

// request names a need by its request in the report's language, with the others beneath.
func (v view) request(run *analyze.Run, id string) cell {
	requests := run.Request(id)
	c := cell{Text: requests[v.Language]}
	for _, l := range run.Setup.Languages {
		if text := requests[l.Code]; c.Text == "" {
			c.Text = text
		} else if text != c.Text && text != "" {
			c.Small = append(c.Small, clip(text, maxQuoted))
		}
	}
	c.Text = clip(cmp.Or(c.Text, id), maxQuoted)
	return c
}

// grid shows every need × condition × repeat of a run.
func (v view) grid(number, needs int) []block {
	run := v.run(number)
	used := map[analyze.Mark]bool{}
	rows := mapped(v.worst(number, needs), func(d analyze.NeedDetail) []cell {
		row := []cell{v.request(run, d.ID)}
		row[0].ID = needAnchor(number, d.ID) + "_row"
		if v.isPage {
			row[0].Href = "#" + needAnchor(number, d.ID)
		}
		for i, sessions := range d.Sessions {
			c := cell{Marks: mapped(sessions, func(e analyze.Evidence) cell {
				used[e.Mark] = true
				return v.linkedMark(number, e)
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
			legend.List = append(legend.List, cell{Text: v.word("mark." + string(m.name)), Marks: []cell{v.markOf(m.name)}})
		}
	}
	class := ""
	if run.Setup.Repeats <= 3 {
		class = "needs tight"
	}
	return []block{legend, table(class, v.conditionHeads(run, v.word("needs.need")), rows), v.leftOut(number, needs)}
}

func (v view) leftOut(number, needs int) block {
	if n := v.run(number).Needs.Of - len(v.worst(number, needs)); n > 0 {
		return note(v.Say("needs.left_out", Args{"count": n}))
	}
	return block{}
}

func (v view) sessionName(e analyze.Evidence) string {
	return v.Say("evidence.key", Args{"condition": v.condition(e.Language, e.Route), "repeat": e.Repeat})
}

// account says what a session did and answered.
func (v view) account(run *analyze.Run, d analyze.NeedDetail, e analyze.Evidence) string {
	var parts []string
	if len(e.Terms) > 0 {
		parts = append(parts, v.Say("evidence.searched", Args{"terms": v.glossed(run, e.Language, e.Terms, d.Qualifying)}))
	}
	for _, c := range e.Claims {
		if c.Verdict != score.Supported && c.Verdict != score.NotChecked && len(parts) < maxListed {
			reference := clip(c.Reference, 120)
			if len(c.Variants) == 1 {
				reference = v.product(run, c.Variants[0])
			}
			parts = append(parts, v.Say("claim."+string(c.Verdict), Args{"reference": reference, "attribute": clip(c.Attribute, 60), "text": c.Text, "catalog": c.Catalog}))
		}
	}
	if len(e.Alternatives) > 0 {
		parts = append(parts, v.Say("evidence.alternatives", Args{"variants": v.products(run, e.Alternatives)}))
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
func (v view) why(run *analyze.Run, e analyze.Evidence) []string {
	var lines []string
	if e.Cause != nil {
		lines = append(lines, v.cause(run, e.Language, e.Cause))
	}
	if len(e.Reasons) > 1 || e.Cause == nil && len(e.Reasons) > 0 {
		lines = append(lines, clip(strings.Join(e.Reasons, "; "), 600))
	}
	return lines
}

// failure tells a failed session as its repair does, and links to that repair in a page.
func (v view) failure(number int, e analyze.Evidence, page string) block {
	says := block{Text: v.sentences(v.why(v.run(number), e)...)}
	if e.Cause == nil {
		return says
	}
	says.Links = []cell{{Text: v.word("evidence.to_repair"), Href: page + "#" + repairAnchor(number, e.Cause, e.Route)}}
	title := block{Subheading: v.word("title." + string(e.Cause.Code)), Badges: []cell{v.ownerBadge(e.Cause)}}
	card := block{Class: "fix minor", Blocks: append([]block{title, says}, v.ticket(v.run(number), e.Key, e.Cause)...)}
	if e.Cause.IsUnread() {
		card.Class = "fix unread"
	}
	return card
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
				m, why := v.linkedMark(number, e), v.why(v.run(number), e)
				reason := cell{Text: m.Title}
				if len(why) > 0 {
					reason = cell{Text: why[0], Small: why[1:]}
				}
				if i := slices.IndexFunc(rows[from:], func(row []cell) bool { return row[1].Text == reason.Text }); i >= 0 {
					rows[from+i][0].Marks = append(rows[from+i][0].Marks, m)
				} else {
					rows = append(rows, []cell{{Text: v.request(v.run(number), d.ID).Text, Small: []string{v.condition(e.Language, e.Route)}, Marks: []cell{m}}, reason})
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
	run := v.run(number)
	return mapped(v.worst(number, needs), func(d analyze.NeedDetail) block {
		links := []cell{{Text: v.word("evidence.to_grid"), Href: "#" + needAnchor(number, d.ID) + "_row"}}
		opening := block{Class: "landing", ID: needAnchor(number, d.ID), Blocks: []block{{Text: v.qualifying(run, d) + " ", Class: "note", Links: links}}}
		b := block{Summary: &cell{Text: v.request(run, d.ID).Text, Small: []string{clip(d.ID, 80)}}, Blocks: []block{opening}}
		for _, repeats := range d.Sessions {
			for i := range repeats {
				b.Blocks = append(b.Blocks, v.sessionEvidence(number, d, repeats[:i+1]))
			}
		}
		return b
	})
}

// sessionEvidence tells the last of some repeats. It does not tell again a failure that an earlier one shares.
func (v view) sessionEvidence(number int, d analyze.NeedDetail, repeats []analyze.Evidence) block {
	run, e := v.run(number), repeats[len(repeats)-1]
	id := anchor(number, e.Key)
	line := cell{Text: v.sessionName(e) + " · " + v.word("mark."+string(e.Mark)), Marks: []cell{v.markOf(e.Mark)}, Small: []string{v.account(run, d, e)}}
	why := v.why(run, e)
	same := slices.IndexFunc(repeats, func(earlier analyze.Evidence) bool {
		return slices.Equal(v.why(run, earlier), why) && v.account(run, d, earlier) == line.Small[0]
	})
	isRepetition := same < len(repeats)-1
	if isRepetition {
		line.Small = []string{v.Say("evidence.same", Args{"repeat": repeats[same].Repeat})}
	}
	b := block{Class: "session", ID: id, Blocks: []block{{Class: "line", List: []cell{line}}}}
	if why != nil && !isRepetition {
		card := v.failure(number, e, "")
		if slices.ContainsFunc(repeats[:len(repeats)-1], func(earlier analyze.Evidence) bool { return earlier.Cause != nil }) {
			// The request and what should have come back stand just above.
			card.Blocks = slices.DeleteFunc(card.Blocks, func(b block) bool { return b.Table != nil })
		}
		b.Blocks = append(b.Blocks, card)
	}
	if e.Failed && run.Conduct != nil {
		b.Blocks = append(b.Blocks, v.steps(e, -1))
	} else if e.Failed && len(e.Steps) > 0 {
		b.Blocks = append(b.Blocks, block{Text: " ", Class: "note screen", Links: []cell{{Text: v.word("evidence.steps"), Href: v.file(Explorer) + "#" + id}}})
	}
	return b
}

func (v view) qualifying(run *analyze.Run, d analyze.NeedDetail) string {
	if len(d.Qualifying) > 0 {
		return v.Say("evidence.qualifying", Args{"variants": v.products(run, d.Qualifying), "more": d.QualifyingCount - len(d.Qualifying)})
	} else if d.Positive {
		return ""
	}
	return v.word("needs.no_match")
}
