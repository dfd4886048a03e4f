// Package report writes a result as HTML, Markdown, JSON, JUnit and CSV.
//
// It computes no figure: every output lays out the one [analyze.Result], in
// words from package templates. It shows named fields only, so a report is
// safe to share, and the same run always gives the same bytes.
package report

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"

	"sameshelf/analyze"
	"sameshelf/data/owned"
	"sameshelf/data/runlog"
)

// Options say how a report is written.
type Options struct {
	Words   *Words
	ECharts []byte // the script to inline in explore.html; nil links to a pinned release
}

// Limits on the size of a page. Past them it shows fewer needs, the worst.
const (
	maxPage     = 1900 << 10
	maxExplore  = 8 << 20
	maxMarkdown = 450 << 10 // GitHub stops rendering at 512 KB
)

// Index is the name of the report's main page.
const Index = "index.html"

// Write writes every file of a report into a folder. Nothing there changes
// until all of them have been written.
func Write(dir string, result *analyze.Result, o Options) error {
	v := view{o.Words, result}
	most := 0
	for _, run := range result.Runs {
		most = max(most, len(run.Worst))
	}
	// fit renders with ever fewer needs until the output is small enough.
	fit := func(limit int, build func(needs int) *document, render func(*document, io.Writer) error) func(io.Writer) error {
		return func(w io.Writer) error {
			for needs := most; ; {
				var b bytes.Buffer
				if err := render(build(needs), &b); err != nil || b.Len() <= limit || needs == 0 {
					_, written := b.WriteTo(w)
					return errors.Join(err, written)
				}
				needs = min(needs-1, int(0.9*float64(needs)*float64(limit)/float64(b.Len())))
			}
		}
	}
	latest := result.Latest()
	outputs := owned.Files{
		Index:           fit(maxPage, func(needs int) *document { return v.index(needs, true) }, (*document).html),
		"report.md":     fit(maxMarkdown, func(needs int) *document { return v.index(needs, false) }, (*document).markdown),
		"explore.html":  fit(maxExplore+len(o.ECharts), func(needs int) *document { return v.explore(needs, o.ECharts) }, (*document).html),
		"summary.json":  func(w io.Writer) error { return JSON(w, result) },
		"junit.xml":     v.junit,
		"worksheet.csv": func(w io.Writer) error { return runlog.WriteWorksheet(w, latest.Scored(), latest.Worksheet) },
	}
	for _, c := range []*chart{v.coverageChart(), v.differenceChart()} {
		outputs["charts/"+c.Name+".svg"] = nil // an earlier report's goes
		if len(c.Rows) > 0 {
			outputs["charts/"+c.Name+".svg"] = c.file
		}
	}
	return owned.Write(dir, outputs)
}

// JSON writes a value as indented JSON, with its text as it is.
func JSON(w io.Writer, v any) error {
	e := json.NewEncoder(w)
	e.SetEscapeHTML(false)
	e.SetIndent("", " ")
	return e.Encode(v)
}

// A view is a result in one language.
type view struct {
	*Words

	result *analyze.Result
}
