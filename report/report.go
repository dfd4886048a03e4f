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
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"sameshelf/analyze"
	"sameshelf/data/runlog"
	files "sameshelf/data/table"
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
	outputs := map[string]func(io.Writer) error{
		Index:           fit(maxPage, func(needs int) *document { return v.index(needs, true) }, (*document).html),
		"report.md":     fit(maxMarkdown, func(needs int) *document { return v.index(needs, false) }, (*document).markdown),
		"explore.html":  fit(maxExplore+len(o.ECharts), func(needs int) *document { return v.explore(needs, o.ECharts) }, (*document).html),
		"summary.json":  func(w io.Writer) error { return JSON(w, result) },
		"junit.xml":     v.junit,
		"worksheet.csv": func(w io.Writer) error { return runlog.WriteWorksheet(w, latest.Scored(), latest.Worksheet) },
	}
	for _, c := range []*chart{v.coverageChart(), v.differenceChart()} {
		if len(c.Rows) > 0 {
			outputs["charts/"+c.Name+".svg"] = c.file
		}
	}
	if err := WriteFiles(dir, outputs); err != nil {
		return err
	}
	if outputs["charts/difference.svg"] == nil {
		_ = os.Remove(filepath.Join(dir, "charts", "difference.svg")) // an earlier report's, if there is one
	}
	return nil
}

// WriteFiles writes files together: a failure leaves all the old ones whole.
func WriteFiles(dir string, outputs map[string]func(io.Writer) error) error {
	var work errgroup.Group
	var mu sync.Mutex
	var commits []func() error
	for name, write := range outputs {
		work.Go(func() error {
			path := filepath.Join(dir, name)
			if info, err := os.Stat(path); err == nil && info.IsDir() {
				return fmt.Errorf("%s is a folder, and the report has a file of that name", path)
			}
			commit, err := files.Stage(path, write)
			mu.Lock()
			defer mu.Unlock()
			commits = append(commits, commit)
			return err
		})
	}
	err := work.Wait()
	for commit := range slices.Values(commits) {
		if err == nil {
			err = commit()
		}
	}
	for name := range outputs {
		_ = os.Remove(filepath.Join(dir, name) + files.Pending) // left only by a failure
	}
	return err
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
