package main

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"html"
	"io"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	renderer "github.com/yuin/goldmark/renderer/html"

	"sameshelf/analyze"
	"sameshelf/data/contract"
	"sameshelf/data/runlog"
	"sameshelf/report"
)

// markupText would become an element, a link or a cell wherever it was not escaped.
const markupText = `"'></script></svg>]]><evil a=1>![i](http://evil.invalid/i) | **evil** @evil {{.x}}`

const markupNotes = "# Ours\n\n**Bold** stays, [as do links](https://example.com/).\n\n<evil a=1>\n\nText <evil a=1> [run](javascript:evil()) ![picture](http://evil.invalid/i)\n\n" +
	"```\ncode\n\n![i](http://evil.invalid/i)\n```\n\n| a | b |\n|---|---|\n| 1 | 2 |\n"

// markupRun has markup in all that a user or an agent writes, and a formula as a search term.
func markupRun(t *testing.T) string {
	t.Helper()
	cell := `"` + strings.ReplaceAll(markupText, `"`, `""`) + `"`
	dir := reportShop{needs: 6, answer: func(s *reportSession) {
		switch s.need {
		case 2:
			s.miss()
			s.terms = cell
		case 3:
			s.shortlist = cell
		case 4:
			s.terms, s.facts = "=1+1;马克杯", `"M4:price=`+cell[1:]
		}
	}}.write(t)
	quoted := fmt.Sprintf("%q", markupText)
	edit(t, filepath.Join(dir, "study.yaml"), "Mug shop", quoted)
	edit(t, filepath.Join(dir, "cases.yaml"), "id: mug-1\n", "id: "+quoted+"\n")
	edit(t, filepath.Join(dir, "sheet.csv"), "mug-1,", cell+",")
	edit(t, filepath.Join(dir, "cases.yaml"), "family: size", "family: "+quoted)
	edit(t, filepath.Join(dir, "cases.yaml"), "A mug that holds 102 ml.", fmt.Sprintf("%q", markupText+"\u202e"+strings.Repeat("w", 200)))
	return importReportShop(t, dir)
}

// markupLogRun has markup in the name of a route, which reaches the charts and JUnit.
func markupLogRun(t *testing.T) string {
	t.Helper()
	var log strings.Builder
	must(t, csv.NewWriter(&log).WriteAll([][]string{{"need", "route", "found"}, {"a", "\uffff<evil a=1>" + markupText, "yes"}, {"b", "\uffff<evil a=1>" + markupText, "no"}}))
	dir := t.TempDir()
	sameshelf(t, 0, "import", write(t, filepath.Join(dir, "log.csv"), log.String()), "--out", filepath.Join(dir, "run"))
	return filepath.Join(dir, "run")
}

// markupStoreReport adds what only a collected run has: a store's tools, its
// products' names and its errors.
func markupStoreReport(t *testing.T, echarts []byte) string {
	t.Helper()
	run, err := runlog.Open(markupRun(t))
	must(t, err)
	result, err := analyze.Analyze([]*runlog.Run{run}, analyze.Options{})
	must(t, err)
	result.Notes = markupNotes
	latest := result.Latest()
	latest.Setup.Models, latest.Setup.Command = []string{markupText}, "sameshelf collect\n\n"+markupText
	latest.Setup.Tools = map[string][]contract.Tool{"en": {{Name: markupText, Description: markupText}}}
	for _, need := range latest.Worst {
		e := &need.Sessions[0][0]
		e.Reasons = []string{markupText, markupText}
		e.Steps = []analyze.StepDetail{
			{Action: markupText, Arguments: markupText, Outcome: "failed", Message: markupText},
			{Action: "find", Outcome: runlog.OK, Shown: []analyze.Sighting{{Label: markupText}, {Label: "M1", Qualifies: true}}},
		}
	}
	words, err := report.NewWords("en")
	must(t, err)
	dir := t.TempDir()
	must(t, report.Write(dir, result, report.Options{Words: words, ECharts: echarts}))
	return dir
}

var liveMarkup = regexp.MustCompile(`(?i)<evil|<strong>evil|(src|href)="(javascript:|http://evil|mailto:)|\x{202e}`)

func TestReportKeepsHostileTextAsText(t *testing.T) {
	t.Parallel()
	notes := write(t, filepath.Join(t.TempDir(), "notes.md"), markupNotes)
	for source, dir := range map[string]string{
		"user":    reportOf(t, markupRun(t), "--notes", notes),
		"chinese": reportOf(t, markupRun(t), "--lang", "zh"),
		"log":     reportOf(t, markupLogRun(t)),
		"store":   markupStoreReport(t, nil),
	} {
		t.Run(source, func(t *testing.T) {
			files := reportFiles(t, dir)
			// As a forge would show it, but with raw HTML let through.
			var rendered bytes.Buffer
			must(t, goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(renderer.WithUnsafe())).Convert([]byte(files["report.md"]), &rendered))
			for name, page := range map[string]string{"index.html": files["index.html"], "explore.html": files["explore.html"], "report.md": rendered.String()} {
				if at := liveMarkup.FindStringIndex(page); at != nil {
					t.Errorf("%s has live markup: %s", name, page[max(at[0]-100, 0):at[1]])
				}
				says(t, strings.ReplaceAll(html.UnescapeString(page), "\u200b", ""), markupText)
			}
			if strings.Contains(regexp.MustCompile(`(?s)<pre>.*?</pre>`).ReplaceAllString(rendered.String(), ""), "@evil") {
				t.Error("report.md would mention someone")
			}
			for _, name := range []string{"junit.xml", "charts/coverage.svg"} {
				d := xml.NewDecoder(strings.NewReader(files[name]))
				for token, err := d.Token(); !errors.Is(err, io.EOF); token, err = d.Token() {
					must(t, err)
					if e, ok := token.(xml.StartElement); ok && e.Name.Local == "evil" {
						t.Errorf("%s has an element of the text's making", name)
					}
				}
			}
			plot := regexp.MustCompile(`data-option="([^"]*)"`).FindStringSubmatch(files["explore.html"])
			var option map[string]any
			must(t, json.Unmarshal([]byte(html.UnescapeString(plot[1])), &option))
			if source == "log" { // whose routes label the chart
				says(t, fmt.Sprint(option["yAxis"]), markupText[:20])
			}
		})
	}
}

func TestReportShowsTheNotesAsMarkdown(t *testing.T) {
	t.Parallel()
	files := reportFiles(t, reportOf(t, reportShop{}.run(t), "--notes", write(t, filepath.Join(t.TempDir(), "notes.md"), markupNotes)))
	for _, name := range []string{"index.html", "report.md"} {
		says(t, files[name], "<h3>Ours</h3>", "<strong>Bold</strong>", `<a href="https://example.com/">`, "<td>2</td>", "picture")
	}
}

func TestReportWorksheetIsSafeInASpreadsheet(t *testing.T) {
	t.Parallel()
	sheet, marked := strings.CutPrefix(read(t, filepath.Join(reportOf(t, markupRun(t)), "worksheet.csv")), "\ufeff")
	if !marked {
		t.Error("without a byte-order mark, Excel garbles Chinese")
	}
	rows, err := csv.NewReader(strings.NewReader(sheet)).ReadAll()
	must(t, err)
	for _, row := range rows {
		for _, cell := range row {
			if strings.IndexAny(cell, "=+-@") == 0 {
				t.Errorf("%q would run as a formula", cell)
			}
		}
	}
	says(t, fmt.Sprint(rows), markupText, "=1+1", "马克杯")
}

func TestReportHoldsNoCredentialOrLocalPath(t *testing.T) {
	t.Parallel()
	dir := troubledReportShop.write(t)
	edit(t, filepath.Join(dir, "study.yaml"), "127.0.0.1:1/en/", "127.0.0.1:1/en/?preview_token=open-sesame")
	files := reportFiles(t, reportOf(t, importReportShop(t, dir)))
	says(t, files["index.html"], "http://127.0.0.1:1/en/")
	for name, content := range files {
		for _, private := range []string{"open-sesame", filepath.Base(filepath.Dir(dir))} {
			if strings.Contains(content, private) {
				t.Errorf("%s has %q", name, private)
			}
		}
	}
}
