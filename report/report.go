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
	"sameshelf/templates"
)

// Options say how a report is written.
type Options struct {
	Words   *Words // the language that index.html is in
	ECharts []byte // the script to inline in explore.html; nil is the build's own, or else a link to the pinned release
}

// Limits on the size of a page. Past them it shows fewer needs, the worst.
const (
	maxPage     = 1900 << 10
	maxExplore  = 8 << 20
	maxMarkdown = 450 << 10 // GitHub stops rendering at 512 KB
)

// The report's pages, as they are named in the language that it opens in.
const (
	Index    = "index.html"
	Explorer = "explore.html"
	Markdown = "report.md"
)

// Write writes every file of a report into a folder, in every language.
// Nothing there changes until all of them have been written.
func Write(dir string, result *analyze.Result, o Options) error {
	editions, err := editionsOf(o.Words)
	if err != nil {
		return err
	}
	if o.ECharts == nil {
		o.ECharts = templates.ECharts
	}
	latest := result.Latest()
	outputs := owned.Files{
		"summary.json":  func(w io.Writer) error { return JSON(w, result) },
		"junit.xml":     view{edition: editions[0], result: result}.junit,
		"worksheet.csv": func(w io.Writer) error { return runlog.WriteWorksheet(w, latest.Scored(), latest.Worksheet) },
	}
	for _, e := range editions {
		page, text := view{edition: e, result: result, isPage: true}, view{edition: e, result: result}
		e.add(outputs, Index, page.fit(maxPage, page.index, (*document).html))
		e.add(outputs, Markdown, text.fit(maxMarkdown, text.index, (*document).markdown))
		e.add(outputs, Explorer, page.fit(maxExplore+len(o.ECharts), func(needs int) *document { return page.explore(needs, o.ECharts) }, (*document).html))
		for name, c := range map[string]*chart{coverageFile: text.coverageChart(), differenceFile: text.differenceChart()} {
			e.add(outputs, name, nil)
			if len(c.Rows) > 0 { // or else an earlier report's goes
				e.add(outputs, name, c.file)
			}
		}
	}
	return owned.Write(dir, outputs)
}

// fit renders a document with ever fewer needs, until it is small enough.
func (v view) fit(limit int, build func(needs int) *document, render func(*document, io.Writer) error) func(io.Writer) error {
	return func(w io.Writer) error {
		needs := 0
		for _, run := range v.result.Runs {
			needs = max(needs, len(run.Worst))
		}
		for {
			var b bytes.Buffer
			if err := render(build(needs), &b); err != nil || b.Len() <= limit || needs == 0 {
				_, written := b.WriteTo(w)
				return errors.Join(err, written)
			}
			needs = min(needs-1, int(0.9*float64(needs)*float64(limit)/float64(b.Len())))
		}
	}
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
	edition

	result *analyze.Result
	isPage bool // it is HTML, which has each session's evidence to link to
}
