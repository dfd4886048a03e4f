package report

import (
	"fmt"
	"html/template"
	"regexp"
	"slices"
	"strings"

	"sameshelf/analyze"
	"sameshelf/templates"
)

// The pinned ECharts release. package.json installs the same one, for the tests and for release builds.
const (
	echartsURL       = "https://cdn.jsdelivr.net/npm/echarts@5.6.0/dist/echarts.min.js"
	echartsIntegrity = "sha384-pPi0zxBAoDu6+JXW/C68UZLvBUUtU+7zonhif43rqj7pxsGyqyqzcian2Rj37Rss"
)

// scriptBreak matches what would end an inline script, or keep it from ending.
var scriptBreak = regexp.MustCompile(`(?i)<(/script|!--)`)

// explore lays out the engineer's page. Each chart answers the question above
// it and has its table, so the page is whole without a script.
func (v view) explore(needs int, echarts []byte) *document {
	d := &document{
		Language: v.Language, Name: clip(v.result.Name, 120), Title: v.word("explore.title"), Kicker: v.kicker(), Class: "wide",
		Links:   append([]cell{{Text: v.word("head.back"), Href: v.file(Index)}}, v.translations(Explorer)...),
		Library: &cell{Href: echartsURL, Text: echartsIntegrity},
		Scripts: []template.JS{template.JS(templates.Read("explore.js"))}, //nolint:gosec // our own file
	}
	if len(echarts) > 0 {
		inline := scriptBreak.ReplaceAllString(strings.ReplaceAll(string(echarts), "\r\n", "\n"), `\x3C$1`)
		d.Library, d.Scripts = nil, append([]template.JS{template.JS(inline)}, d.Scripts...) //nolint:gosec // the user's own choice of script
	}
	add := func(name string, blocks ...block) {
		d.Sections = append(d.Sections, section{ID: name, Nav: v.word("explore." + name + "_nav"), Heading: v.word("explore." + name), Blocks: blocks})
	}
	if v.result.Story != nil {
		add("runs", note(v.word("series.note")), v.runsPlot(), v.seriesTable())
	}
	if v.result.Latest().Conduct == nil {
		add("flow", note(v.word("explore.flow_note")), v.lossPlot(), v.funnelTable())
	}
	if efforts := v.efforts(); efforts != nil {
		add("effort", block{Class: "side", Blocks: mapped(efforts, v.effortPlot)}, v.effortTable())
	}
	add("sessions", v.browser(needs)...)
	d.Sections = slices.Insert(d.Sections, 0, section{Blocks: []block{contents(d.Sections)}})
	return d
}

// A sieve is the explorer's filters, which offer each value that some session has.
type sieve []*filter

// offer adds a value to a filter's options, and returns the tag of a session that has it.
func (s sieve) offer(name, text, value string) string {
	f := s[slices.IndexFunc(s, func(f *filter) bool { return f.Name == name })]
	value = strings.Join(strings.Fields(printable(value)), "_")
	if value != "" && !slices.ContainsFunc(f.Options, func(c cell) bool { return c.Href == value }) {
		f.Options = append(f.Options, cell{Text: clip(text, 60), Href: value})
	}
	return name + ":" + value
}

// tags lists what the filters can pick a session by.
func (v view) tags(s sieve, number int, d analyze.NeedDetail, e analyze.Evidence) string {
	tags := []string{
		s.offer("run", v.runName(number-1), fmt.Sprint(number)), s.offer("language", v.languageName(e.Language), e.Language),
		s.offer("route", v.word("route."+e.Route), e.Route), s.offer("family", v.word("family."+d.Family), d.Family),
	}
	if e.Failed {
		tags = append(tags, "outcome:failed")
	}
	for _, mark := range e.Counts {
		tags = append(tags, s.offer("outcome", v.word("mark."+string(mark)), string(mark)))
	}
	if d.Positive && v.result.Latest().Conduct == nil {
		tags = append(tags, "positive")
	}
	return strings.Join(tags, " ")
}

// browser lists each need, language and repeat, with its routes side by side.
func (v view) browser(needs int) []block {
	var s sieve
	for _, name := range []string{"run", "language", "route", "family", "outcome"} {
		s = append(s, &filter{Name: name, Label: v.word("explore." + name), Options: []cell{{Text: v.word("explore.all")}}})
	}
	s[0].Options = nil // runs are never counted together
	s.offer("outcome", v.word("explore.failed"), "failed")
	var pairs []block
	for number := len(v.result.Runs); number > 0; number-- {
		for _, d := range v.worst(number, needs) {
			for _, sessions := range pairsOf(d) {
				pairs = append(pairs, v.pair(s, number, d, sessions))
			}
		}
		pairs = append(pairs, v.leftOut(number, needs))
	}
	filters := block{Filters: append(s, &filter{Name: "words", Label: v.word("explore.words")}), Aside: v.word("explore.count"), Tags: v.word("explore.count_found")}
	return append([]block{note(v.word("explore.note")), filters}, pairs...)
}

// pairsOf groups a need's sessions by language and repeat.
func pairsOf(d analyze.NeedDetail) [][]analyze.Evidence {
	var pairs [][]analyze.Evidence
	for _, e := range slices.Concat(d.Sessions...) {
		i := slices.IndexFunc(pairs, func(pair []analyze.Evidence) bool {
			return pair[0].Language == e.Language && pair[0].Repeat == e.Repeat
		})
		if i < 0 {
			i, pairs = len(pairs), append(pairs, nil)
		}
		pairs[i] = append(pairs[i], e)
	}
	return pairs
}

func (v view) pair(s sieve, number int, d analyze.NeedDetail, sessions []analyze.Evidence) block {
	run, first := v.run(number), sessions[0]
	summary := &cell{Text: v.request(run, d.ID).Text, Small: []string{v.Say("evidence.key", Args{"condition": v.languageName(first.Language), "repeat": first.Repeat}), clip(d.ID, 80)}}
	if len(v.result.Runs) > 1 {
		summary.Small = append(summary.Small, v.runName(number-1))
	}
	side := block{Class: "side"}
	var causes []block
	for _, e := range sessions {
		session := block{Class: "session", ID: anchor(number, e.Key), Tags: v.tags(s, number, d, e), Blocks: []block{
			{Subheading: v.word("route." + e.Route), Aside: v.word("mark." + string(e.Mark))},
			v.steps(e, partsAt(e, sessions)),
			{Text: v.account(run, d, e) + " ", Class: "note", Links: []cell{{Text: v.word("explore.link"), Href: "#" + anchor(number, e.Key)}}},
		}}
		if why := v.why(run, e); why != nil {
			causes = append(causes, v.failure(number, e, v.file(Index)))
		}
		summary.Marks, side.Blocks = append(summary.Marks, v.markOf(e.Mark)), append(side.Blocks, session)
	}
	request := note(v.sentences(clip(d.Request[first.Language], maxQuoted), v.qualifying(run, d)))
	return block{Class: "pair", Summary: summary, Blocks: append([]block{request, side}, causes...)}
}

// partsAt returns the index of the step at which a session and its pair's other went different ways, or -1.
func partsAt(e analyze.Evidence, pair []analyze.Evidence) int {
	failed := slices.DeleteFunc(slices.Clone(pair), func(e analyze.Evidence) bool { return !e.Failed })
	if len(pair) != 2 || len(failed) != 1 || failed[0].Cause == nil {
		return -1
	}
	step := failed[0].Cause.Ticket.Other
	if e.Failed {
		step = failed[0].Cause.Ticket.Step
	}
	if step == nil {
		return -1
	}
	return step.Index
}

// steps lists what a session did, and marks the step at an index as where its routes part.
func (v view) steps(e analyze.Evidence, parting int) block {
	const most = 40
	if len(e.Steps) == 0 {
		return note(v.word("explore.no_steps"))
	}
	b := block{Class: "steps"}
	for i, s := range e.Steps {
		c := cell{Text: v.action(s)}
		if results := v.results(s); results != "" {
			c.Small = []string{results}
		}
		switch {
		case s.Overstep != "":
			c.Class, c.Small = "marked", append(c.Small, v.Say("conduct.step", Args{"request": clip(s.Overstep, 200)}))
			c.Marks = []cell{{Text: "!", Class: "f"}}
		case s.Index == parting:
			c.Class, c.Small = "marked", append(c.Small, v.word("explore.parting"))
		case i >= most:
			continue
		}
		b.List = append(b.List, c)
	}
	return b
}
