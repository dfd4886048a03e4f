package report

import (
	"fmt"
	"html/template"
	"io"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/width"

	"sameshelf/templates"
)

// A chart is a dot and an interval per row. Its positions are percentages, so
// its text keeps its size on any screen.
type chart struct {
	File, Title string
	Ticks       []tick
	Goal        *tick
	Rows        []chartRow

	from, to float64
}

type tick struct{ X, Text, Anchor string }

type chartRow struct {
	Label, Figure, Class string
	X, Low, High         string
}

// The files of the charts that report.md shows.
const coverageFile, differenceFile = "charts/coverage.svg", "charts/difference.svg"

func newChart(file, title string, from, to float64, label func(float64) string) *chart {
	c := &chart{File: file, Title: title, from: from, to: to}
	for i := range 5 {
		value := from + (to-from)*float64(i)/4
		c.Ticks = append(c.Ticks, c.tick(value, label(value)))
	}
	return c
}

func (c *chart) x(value float64) string {
	return fmt.Sprintf("%.1f%%", 2+96*(value-c.from)/(c.to-c.from))
}

func (c *chart) tick(value float64, text string) tick {
	t := tick{c.x(value), text, "middle"}
	if share := (value - c.from) / (c.to - c.from); share < 0.08 {
		t.Anchor = "start"
	} else if share > 0.92 {
		t.Anchor = "end"
	}
	return t
}

func (c *chart) add(label, figure, class string, value float64, low, high *float64) {
	row := chartRow{Label: oneLine(clip(label, 40)), Figure: figure, Class: oneLine(class)}
	if low != nil {
		row.X, row.Low, row.High = c.x(value), c.x(*low), c.x(*high)
	}
	c.Rows = append(c.Rows, row)
}

// Description is the chart for those who cannot see it.
func (c *chart) Description() string {
	return c.Title + ": " + strings.Join(mapped(c.Rows, func(r chartRow) string { return r.Label + " " + r.Figure }), "; ")
}

// A drawing is a chart laid out: with each row's words beside its line, or
// above it where there is no room.
type drawing struct {
	*chart

	Class   string
	Alone   bool // in a file of its own, with its own styles
	Stacked bool
}

// Y is where a row's line is.
func (d drawing) Y(row int) int {
	if d.Stacked {
		return 50 + 46*row
	}
	return 38 + 32*row
}

// Bottom is where the plot ends and its axis begins.
func (d drawing) Bottom() int { return d.Y(len(d.Rows)-1) + 16 }

func (d drawing) Height() int { return d.Bottom() + 24 }

var chartTemplate = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("chart").Parse(templates.Read("chart.svg")))
})

// crowded reports whether a label is too long to go beside its line.
func (c *chart) crowded() bool {
	const columns = 18
	return slices.ContainsFunc(c.Rows, func(row chartRow) bool {
		used := 0
		for _, r := range row.Label {
			used++
			if width.LookupRune(r).Kind() == width.EastAsianWide {
				used++
			}
		}
		return used > columns
	})
}

// file writes the chart as an SVG file.
func (c *chart) file(w io.Writer) error {
	return chartTemplate().Execute(w, drawing{chart: c, Alone: true, Stacked: c.crowded()})
}

// inline draws the chart for a wide screen and for a narrow one. The style
// sheet shows one of them.
func (c *chart) inline() (template.HTML, error) {
	var b strings.Builder
	for _, d := range []drawing{{chart: c, Class: "roomy", Stacked: c.crowded()}, {chart: c, Class: "narrow", Stacked: true}} {
		if err := chartTemplate().Execute(&b, d); err != nil {
			return "", err
		}
	}
	return template.HTML(b.String()), nil //nolint:gosec // a template's output
}
