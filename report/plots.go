package report

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"

	"sameshelf/analyze"
)

// A plot is an ECharts option. It reaches the page as JSON in an attribute:
// go-echarts' own renderer would write labels into a script unescaped.
type plot struct {
	Option string
	Height int
}

const orange, blue, red, grey, green, purple = "#a85400", "#1f62b8", "#b3261e", "#56616f", "#17703f", "#7a4fb5"

// newBars starts a chart with a row of bars for each of some labels.
func newBars(labels []string, colors ...string) *charts.Bar {
	c := charts.NewBar()
	c.SetGlobalOptions(
		charts.WithGridOpts(opts.Grid{ContainLabel: new(true), Left: "8", Right: "56", Top: "56", Bottom: "8"}),
		charts.WithColorsOpts(opts.Colors(slices.Clone(colors))),
		charts.WithLegendOpts(opts.Legend{Left: "0"}),
		charts.WithYAxisOpts(opts.YAxis{Inverse: new(true)}))
	return c.SetXAxis(labels)
}

func plotOf(c *charts.Bar, rows, rowHeight int) block {
	c.XYReversal().Validate()
	option, _ := json.Marshal(c.JSON()) // plain numbers and strings
	return block{Plot: &plot{string(option), 90 + rowHeight*rows}}
}

func (v view) conditionNames(conditions []analyze.Condition) []string {
	return mapped(conditions, func(c analyze.Condition) string { return v.condition(c.Language, c.Route) })
}

// lossPlot splits each condition's sessions into those that found a match, and those lost at each stage.
func (v view) lossPlot() block {
	conditions := v.conditions()
	c := newBars(v.conditionNames(conditions))
	add := func(name, color string, count func(analyze.Condition) int) {
		if counts := mapped(conditions, count); slices.Max(counts) > 0 {
			c.AddSeries(name, mapped(counts, func(n int) opts.BarData {
				return opts.BarData{Value: n, Label: &opts.Label{Show: new(n > 0), Color: "#fff"}}
			}), charts.WithBarChartOpts(opts.BarChart{Stack: "sessions"}), charts.WithItemStyleOpts(opts.ItemStyle{Color: color}))
		}
	}
	add(v.word("mark.found"), green, func(c analyze.Condition) int { return c.Funnel.Recommended })
	for i, color := range []string{grey, red, orange, purple} {
		add(v.word("loss."+stages[i+1]), color, func(c analyze.Condition) int { return c.Funnel.Losses()[i+1] })
	}
	return plotOf(c, len(conditions), 36)
}

func (v view) effortPlot(e effort) block {
	c := newBars(v.conditionNames(v.result.Latest().Conditions), blue)
	c.AddSeries(e.name, mapped(e.values, func(value *float64) opts.BarData { return opts.BarData{Value: rounded(value)} }),
		charts.WithLabelOpts(opts.Label{Show: new(true), Position: "right"}))
	return plotOf(c, len(e.values), 32)
}

// runsPlot sets each rerun beside the first run's result on the same needs.
func (v view) runsPlot() block {
	var labels []string
	var before, after []opts.BarData
	bar := func(c analyze.Count) opts.BarData {
		return opts.BarData{Name: v.count(c), Value: strings.TrimSuffix(percent(c.Share()), "%")}
	}
	for i, run := range v.result.Runs {
		for _, k := range v.followed() {
			if p := progressOf(run, k.Language, k.Route); p != nil && p.After.Of > 0 {
				labels = append(labels, v.Say("explore.run_label", Args{"run": i + 1})+"\n"+v.condition(k.Language, k.Route))
				before, after = append(before, bar(p.Before)), append(after, bar(p.After))
			}
		}
	}
	if labels == nil {
		return block{}
	}
	c := newBars(labels, grey, blue)
	c.SetGlobalOptions(charts.WithXAxisOpts(opts.XAxis{Min: 0, Max: 100, AxisLabel: &opts.AxisLabel{Formatter: "{value}%"}}))
	counts := charts.WithLabelOpts(opts.Label{Show: new(true), Position: "right", Formatter: "{b}"})
	c.AddSeries(v.word("explore.before"), before, counts).AddSeries(v.word("explore.after"), after, counts)
	return plotOf(c, len(labels), 60)
}
