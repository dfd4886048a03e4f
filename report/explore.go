package report

import (
	"cmp"
	"encoding/json"
	"fmt"
	"html/template"
	"regexp"
	"slices"
	"strings"

	"github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"

	"sameshelf/analyze"
	"sameshelf/data/runlog"
	"sameshelf/data/study"
	"sameshelf/templates"
)

// The pinned ECharts release. package.json installs the same one for the tests.
const (
	echartsURL       = "https://cdn.jsdelivr.net/npm/echarts@5.6.0/dist/echarts.min.js"
	echartsIntegrity = "sha384-pPi0zxBAoDu6+JXW/C68UZLvBUUtU+7zonhif43rqj7pxsGyqyqzcian2Rj37Rss"
)

// A plot is an ECharts option. It reaches the page as JSON in an attribute:
// go-echarts' own renderer would write labels into a script unescaped.
type plot struct {
	Option string
	Height int
}

func newPlot(height int, c interface {
	Validate()
	JSON() map[string]any
},
) block {
	c.Validate()
	option, _ := json.Marshal(c.JSON()) // plain numbers and strings
	return block{Plot: &plot{string(option), height}}
}

const orange, blue, red, grey = "#a85400", "#1f62b8", "#b3261e", "#56616f"

var (
	palette     = opts.Colors{grey, "#7a4fb5", "#17703f", "#0b7285", blue, orange}
	routeColors = map[string]string{study.Page: orange, study.Tool: blue}
	fitLabels   = charts.WithGridOpts(opts.Grid{ContainLabel: new(true), Left: "8", Right: "40", Top: "36", Bottom: "8"})
	// In an inline script these would end it, or keep it from ending.
	scriptBreak = regexp.MustCompile(`(?i)<(/script|!--)`)
)

// explore lays out the engineer's page. Each chart has its table, so the page
// is whole without a script.
func (v view) explore(needs int, echarts []byte) *document {
	d := &document{
		Language: v.Language, Name: clip(v.result.Name, 120), Title: v.word("explore.title"), Kicker: v.kicker(), Class: "wide",
		Link: &cell{Text: v.word("head.back"), Href: Index}, Library: &cell{Href: echartsURL, Text: echartsIntegrity},
		Scripts: []template.JS{template.JS(templates.Read("explore.js"))}, //nolint:gosec // our own file
	}
	if echarts != nil {
		inline := scriptBreak.ReplaceAllString(strings.ReplaceAll(string(echarts), "\r\n", "\n"), `\x3C$1`)
		d.Library, d.Scripts = nil, append([]template.JS{template.JS(inline)}, d.Scripts...) //nolint:gosec // the user's own choice of script
	}
	add := func(name string, blocks ...block) {
		d.Sections = append(d.Sections, section{ID: name, Nav: v.word("explore." + name), Heading: v.word("explore." + name), Blocks: blocks})
	}
	last := len(v.result.Runs)
	if v.result.Latest().Conduct == nil {
		add("heatmap", append([]block{v.heatmap(needs)}, v.grid(last, needs)...)...)
		add("flow", v.flow(), v.funnelTable())
	}
	if efforts := v.efforts(); efforts != nil {
		add("effort", block{Class: "side", Blocks: mapped(efforts, v.effortPlot)}, v.effortTable())
	}
	if last > 1 {
		add("runs", note(v.word("series.note")), v.runsPlot(), v.seriesTable())
	}
	add("sessions", v.browser(needs)...)
	d.Sections = slices.Insert(d.Sections, 0, section{Blocks: []block{contents(d.Sections)}})
	return d
}

func (v view) conditionNames() []string {
	return mapped(v.result.Latest().Conditions, func(c analyze.Condition) string { return v.condition(c.Language, c.Route) })
}

// axisNames name the conditions on two lines, so that they fit side by side.
func (v view) axisNames() []string {
	return mapped(v.result.Latest().Conditions, func(c analyze.Condition) string {
		if c.Language == runlog.Unstated {
			return v.condition(c.Language, c.Route)
		}
		return v.languageName(c.Language) + "\n" + v.word("route."+c.Route)
	})
}

// everyLabel stops an axis from dropping the labels that it finds crowded.
func everyLabel() *opts.AxisLabel {
	return &opts.AxisLabel{Show: new(true), Interval: "0", ShowMinLabel: new(true), ShowMaxLabel: new(true)}
}

func (v view) heatmap(needs int) block {
	const most = 60
	worst := v.worst(len(v.result.Runs), min(needs, most))
	var data []opts.HeatMapData
	for y, d := range worst {
		for x, found := range d.Found {
			data = append(data, opts.HeatMapData{Name: v.count(found), Value: []any{x, y, found.Share()}})
		}
	}
	c := charts.NewHeatMap()
	c.SetGlobalOptions(fitLabels, charts.WithLegendOpts(opts.Legend{Show: new(false)}),
		charts.WithXAxisOpts(opts.XAxis{Type: "category", Position: "top", Data: v.axisNames(), AxisLabel: everyLabel()}),
		charts.WithYAxisOpts(opts.YAxis{Type: "category", Inverse: new(true), Data: mapped(worst, func(d analyze.NeedDetail) string { return clip(d.ID, 22) })}),
		charts.WithVisualMapOpts(opts.VisualMap{Show: new(false), Min: 0, Max: 1, InRange: &opts.VisualMapInRange{Color: []string{"#f0a8a2", "#fdf0c8", "#cfead9"}}}))
	c.AddSeries("", data,
		charts.WithLabelOpts(opts.Label{Show: new(true), Formatter: "{b}", Color: "#1b2430"}), charts.WithItemStyleOpts(opts.ItemStyle{BorderColor: "#fff", BorderWidth: 1}))
	return newPlot(80+22*len(worst), c)
}

// flow follows each condition's sessions through the funnel.
func (v view) flow() block {
	var nodes []opts.SankeyNode
	var links []opts.SankeyLink
	node := func(name, color string) {
		if !slices.ContainsFunc(nodes, func(node opts.SankeyNode) bool { return node.Name == name }) {
			nodes = append(nodes, opts.SankeyNode{Name: name, ItemStyle: &opts.ItemStyle{Color: color}})
		}
	}
	link := func(from, to, color string, n int) {
		if n <= 0 {
			return
		}
		node(to, color)
		if i := slices.IndexFunc(links, func(l opts.SankeyLink) bool { return l.Source == from && l.Target == to }); i >= 0 {
			links[i].Value += float32(n)
		} else {
			links = append(links, opts.SankeyLink{Source: from, Target: to, Value: float32(n)})
		}
	}
	for _, c := range v.conditions() {
		from, lost := v.condition(c.Language, c.Route), c.Funnel.Losses()
		node(from, cmp.Or(routeColors[c.Route], grey))
		for i, n := range c.Funnel.Stages() {
			if i > 0 && n != nil {
				link(from, v.word("loss."+stages[i]), red, lost[i])
				link(from, v.word("funnel."+stages[i]), grey, *n)
				from = v.word("funnel." + stages[i])
				node(from, grey)
			}
		}
	}
	c := charts.NewSankey()
	c.SetGlobalOptions(charts.WithLegendOpts(opts.Legend{Show: new(false)}))
	c.AddSeries("", nodes, links, charts.WithLabelOpts(opts.Label{Show: new(true), Formatter: "{b}: {c}"}),
		charts.WithLineStyleOpts(opts.LineStyle{Color: "gradient", Opacity: new(float32(0.3))}))
	b := newPlot(340, c)
	b.Class = "roomy" // its labels collide on a phone, where its table serves
	return b
}

func (v view) effortPlot(e effort) block {
	c := charts.NewBar()
	c.SetGlobalOptions(fitLabels, charts.WithColorsOpts(opts.Colors{blue}), charts.WithYAxisOpts(opts.YAxis{Inverse: new(true)}))
	c.SetXAxis(v.conditionNames()).AddSeries(e.name, mapped(e.values, func(value *float64) opts.BarData { return opts.BarData{Value: rounded(value)} }),
		charts.WithLabelOpts(opts.Label{Show: new(true), Position: "right"})).XYReversal()
	return newPlot(70+34*len(e.values), c)
}

func (v view) runsPlot() block {
	c := charts.NewBar()
	c.SetGlobalOptions(fitLabels, charts.WithColorsOpts(slices.Clone(palette)),
		charts.WithXAxisOpts(opts.XAxis{AxisLabel: everyLabel()}), charts.WithLegendOpts(opts.Legend{Type: "scroll"}),
		charts.WithYAxisOpts(opts.YAxis{Min: 0, Max: 100, AxisLabel: &opts.AxisLabel{Formatter: "{value}%"}}))
	c.SetXAxis(v.axisNames())
	for i, run := range v.result.Runs {
		c.AddSeries(v.runName(i), mapped(v.result.Latest().Conditions, func(latest analyze.Condition) opts.BarData {
			if own := run.Condition(latest.Language, latest.Route); own != nil {
				return opts.BarData{Value: strings.TrimSuffix(percent(own.Coverage.Share()), "%")}
			}
			return opts.BarData{}
		}), charts.WithLabelOpts(opts.Label{Show: new(true), Position: "insideTop"}))
	}
	return newPlot(320, c)
}

func (v view) runName(i int) string {
	run := v.result.Runs[i]
	return v.Say("series.run", Args{"run": i + 1, "phase": run.Phase, "exploratory": run.Exploratory})
}

// browser lists each need, language and repeat, with its routes side by side.
func (v view) browser(needs int) []block {
	all := cell{Text: v.word("explore.all")}
	runs, languages := filter{"run", v.word("explore.run"), []cell{all}}, filter{"language", v.word("explore.language"), []cell{all}}
	outcomes := filter{"outcome", v.word("explore.outcome"), []cell{all, {Text: v.word("explore.failed"), Href: "failed"}}}
	offer := func(f *filter, text, tag string) string {
		if !slices.ContainsFunc(f.Options, func(c cell) bool { return c.Href == tag }) {
			f.Options = append(f.Options, cell{Text: text, Href: tag})
		}
		return " " + tag
	}
	var pairs []block
	for i, run := range slices.Backward(v.result.Runs) {
		for _, d := range v.worst(i+1, needs) {
			at := map[string]int{}
			for _, e := range slices.Concat(d.Sessions...) {
				pair := fmt.Sprint(e.Language, " ", e.Repeat)
				if _, seen := at[pair]; !seen {
					at[pair] = len(pairs)
					summary := &cell{Text: clip(d.ID, 80), Small: []string{v.Say("evidence.key", Args{"condition": v.languageName(e.Language), "repeat": e.Repeat})}}
					if len(v.result.Runs) > 1 {
						summary.Small = append(summary.Small, v.runName(i))
					}
					request := note(v.sentences(clip(d.Request[e.Language], maxQuoted), v.qualifying(d)))
					tags := offer(&runs, v.runName(i), "run-"+run.ID) + offer(&languages, v.languageName(e.Language), "in-"+strings.ReplaceAll(e.Language, " ", "-"))
					pairs = append(pairs, block{Summary: summary, Tags: tags, Blocks: []block{request, {Class: "side"}}})
				}
				p := &pairs[at[pair]]
				if p.Tags += offer(&outcomes, v.word("mark."+e.Mark), e.Mark); e.Failed {
					p.Tags += " failed"
				}
				p.Summary.Marks, p.Blocks[1].Blocks = append(p.Summary.Marks, markOf(e.Mark)), append(p.Blocks[1].Blocks, v.session(i+1, e))
			}
		}
		pairs = append(pairs, v.leftOut(i+1, needs))
	}
	return append([]block{note(v.word("explore.note")), {Filters: []filter{runs, languages, outcomes, {Name: "words", Label: v.word("explore.words")}}}}, pairs...)
}

func (v view) session(number int, e analyze.Evidence) block {
	const mostSteps = 40
	id := anchor(number, e.Key)
	steps := block{Class: "steps", List: mapped(e.Steps[:min(len(e.Steps), mostSteps)], func(s analyze.StepDetail) cell {
		c := cell{Text: clip(strings.TrimSpace(s.Action+" "+s.Arguments), 240)}
		if s.Outcome != runlog.OK {
			c.Small = append(c.Small, clip(v.word("outcome."+s.Outcome)+": "+s.Message, 300))
		}
		if shown := mapped(s.Shown[:min(len(s.Shown), 30)], func(seen analyze.Sighting) string {
			return map[bool]string{true: "★ "}[seen.Qualifies] + clip(seen.Label, 60)
		}); len(shown) > 0 {
			c.Small = append(c.Small, strings.Join(shown, " · "))
		}
		if slices.ContainsFunc(s.Shown, func(seen analyze.Sighting) bool { return seen.Qualifies }) {
			c.Marks = []cell{{Text: "★", Class: "y"}}
		}
		return c
	})}
	if len(e.Steps) == 0 {
		steps = note(v.word("explore.no_steps"))
	}
	return block{Class: "session", ID: id, Blocks: []block{
		{Subheading: v.word("route." + e.Route), Aside: v.word("mark." + e.Mark)},
		{Text: v.sentences(v.why(e)...)},
		steps,
		{Text: v.account(e) + " ", Class: "note", Link: &cell{Text: v.word("explore.link"), Href: "#" + id}},
	}}
}
