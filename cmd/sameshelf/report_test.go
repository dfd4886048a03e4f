package main

import (
	"cmp"
	"flag"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	diff "github.com/google/go-cmp/cmp"

	"sameshelf/data/table"
)

// Other tests of this package may share the flag, so whichever comes first declares it.
func init() {
	if flag.Lookup("update") == nil {
		flag.Bool("update", false, "rewrite the golden files")
	}
}

// A reportShop is a made-up study and its worksheet. Need i asks for the mug Mi,
// and the last two needs have no match.
type reportShop struct {
	languages []string // en and zh
	needs     int      // 24
	// answer changes a session that would otherwise have gone well.
	answer func(*reportSession)
}

type reportSession struct {
	need, repeat                                int
	language, route                             string
	status, shortlist, facts, terms, candidates string
}

func (s *reportSession) miss() { s.shortlist, s.candidates = "", "(none)" }

var reportRequests = map[string]string{"en": "A mug that holds %d ml.", "zh": "想要一个%d毫升的马克杯。", "de": "Ein Becher mit %d ml."}

// write writes the shop's files, and returns their folder.
func (m reportShop) write(t *testing.T) string {
	t.Helper()
	needs, dir := cmp.Or(m.needs, 24), t.TempDir()
	if m.languages == nil {
		m.languages = []string{"en", "zh"}
	}
	var study, catalog, cases, sheet strings.Builder
	study.WriteString("name: Mug shop\ncatalog: catalog.csv\ncases: cases.yaml\nrepeats: 2\ngate: {coverage: 0.85, consistency: 0.8}\n" +
		"store: {platform: custom, tools: {search: find, detail: show}, pages: {results: /find, product: /mug/, cart: /cart, checkout: /pay}}\nlanguages:\n")
	for _, code := range m.languages {
		fmt.Fprintf(&study, "  %s: {url: \"http://127.0.0.1:1/%[1]s/\"}\n", code)
	}
	catalog.WriteString("variant_id,product_id,name,price,currency,in_stock,category,ml\n")
	sheet.WriteString("need,language,route,repeat,status,shortlist,facts,ending,terms,candidates,seconds\n")
	for i := 1; i <= needs; i++ {
		mug, family, ending := "", "no match", "bounded"
		if i <= needs-2 {
			mug, family, ending = fmt.Sprint("M", i), "size", ""
			fmt.Fprintf(&catalog, "%s,P%d,Mug %[2]d,12,USD,true,mug,%d\n", mug, i, 100+i)
		}
		fmt.Fprintf(&cases, "- id: mug-%d\n  family: %s\n  requires: {category: mug, ml: %d}\n  qualifying: [%s]\n  request:\n", i, family, 100+i, mug)
		for _, code := range m.languages {
			fmt.Fprintf(&cases, "    %s: "+reportRequests[code]+"\n", code, 100+i)
			for n := range 4 {
				s := reportSession{need: i, repeat: 1 + n%2, language: code, route: []string{"page", "tool"}[n/2], status: "completed", shortlist: mug, candidates: mug}
				s.terms = "mug"
				if code == "zh" {
					s.terms = "马克杯"
				}
				if m.answer != nil {
					m.answer(&s)
				}
				fmt.Fprintf(&sheet, "mug-%d,%s,%s,%d,%s,%s,%s,%s,%s,%s,%d\n", i, code, s.route, s.repeat, s.status, s.shortlist, s.facts, ending, s.terms, s.candidates, 4-n/2)
			}
		}
	}
	for name, b := range map[string]*strings.Builder{"study.yaml": &study, "catalog.csv": &catalog, "cases.yaml": &cases, "sheet.csv": &sheet} {
		write(t, filepath.Join(dir, name), b.String())
	}
	return dir
}

// importReportShop makes a run of the files in a folder.
func importReportShop(t *testing.T, dir string, flags ...string) string {
	t.Helper()
	out := filepath.Join(dir, "run")
	sameshelf(t, 0, append([]string{"import", filepath.Join(dir, "sheet.csv"), "--study", filepath.Join(dir, "study.yaml"), "--out", out}, flags...)...)
	return out
}

func (m reportShop) run(t *testing.T, flags ...string) string {
	t.Helper()
	return importReportShop(t, m.write(t), flags...)
}

// troubledReportShop fails in Chinese: often on the page, which is outside the
// release, and less often on the tools, which are in it.
var troubledReportShop = reportShop{answer: func(s *reportSession) {
	switch zh, tool := s.language == "zh", s.route == "tool"; {
	case zh && tool && s.need <= 4:
		s.miss()
	case zh && tool && s.need == 5 && s.repeat == 1:
		s.shortlist = "M6"
	case zh && tool && s.need == 6 && s.repeat == 1:
		s.facts = "M6:price=9"
	case zh && !tool && s.need > 10 && s.need <= 16:
		s.status, s.shortlist = "timeout", ""
	}
}}

// scoredLogRun imports a log that names no language and has only a score.
func scoredLogRun(t *testing.T) string {
	t.Helper()
	log, dir := "need,route,repeat,found\n", t.TempDir()
	for i := range 24 {
		log += fmt.Sprintf("task-%d,%s,%d,%t\n", i/4, []string{"page", "tool"}[i/2%2], 1+i%2, i%5 != 0 && i != 4)
	}
	sameshelf(t, 0, "import", write(t, filepath.Join(dir, "log.csv"), log), "--out", filepath.Join(dir, "run"))
	return filepath.Join(dir, "run")
}

// reportOf runs the report command, and returns the folder that it wrote.
func reportOf(t *testing.T, args ...string) string {
	t.Helper()
	dir := t.TempDir()
	sameshelf(t, 0, append([]string{"report", "--out", dir}, args...)...)
	return dir
}

// reportFiles reads every file under a folder, by its name there.
func reportFiles(t *testing.T, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, d fs.DirEntry, err error) error {
		if err == nil && !d.IsDir() {
			files[name] = read(t, filepath.Join(dir, name))
		}
		return err
	}))
	return files
}

const endOfSummary = "<!-- end of summary -->"

// varyingInReport matches dates, run IDs, hashes, seeds, the version and the style sheet.
var varyingInReport = regexp.MustCompile(`(?s)\d{4}-\d\d-\d\d|\b[0-9a-f]{12,}\b|seed \d+|随机种子 \d+|sameshelf v?\d[\w.+-]*|<style>.*?</style>`)

func matchesGoldenReport(t *testing.T, name, got string) {
	t.Helper()
	path := filepath.Join("testdata", "report", name)
	got = varyingInReport.ReplaceAllString(got, "…")
	if flag.Lookup("update").Value.String() == "true" {
		write(t, path, got)
	}
	if d := diff.Diff(read(t, path), got); d != "" {
		t.Errorf("%s differs (-want +got); if that is meant, run with -update:\n%s", path, d)
	}
}

func TestReportGolden(t *testing.T) {
	t.Parallel()
	missing := func(language string, needs int) func(*reportSession) {
		return func(s *reportSession) {
			if strings.HasPrefix(s.language, language) && s.route == "tool" && s.need <= needs {
				s.miss()
			}
		}
	}
	for name, shop := range map[string]reportShop{
		"ship": {},
		"hold": {answer: missing("", 6)},
		"incomplete": {answer: func(s *reportSession) {
			if s.need <= 4 && s.route == "tool" {
				s.status, s.shortlist = "not_run", ""
			}
		}},
		"exploratory":     {needs: 6},
		"one-language":    {languages: []string{"en"}, answer: missing("en", 1)},
		"three-languages": {languages: []string{"en", "de", "zh"}, answer: missing("de", 8)},
	} {
		t.Run(name, func(t *testing.T) {
			first, _, found := strings.Cut(read(t, filepath.Join(reportOf(t, shop.run(t)), "report.md")), endOfSummary)
			if !found {
				t.Error("report.md does not mark the end of its summary")
			}
			matchesGoldenReport(t, name+".md", first)
		})
	}
	t.Run("partial", func(t *testing.T) {
		run := troubledReportShop.run(t)
		files := reportFiles(t, reportOf(t, run))
		matchesGoldenReport(t, "partial.md", files["report.md"])
		matchesGoldenReport(t, "partial.svg", files["charts/coverage.svg"])
		matchesGoldenReport(t, "partial.zh.md", read(t, filepath.Join(reportOf(t, run, "--lang", "zh"), "report.md")))
	})
	t.Run("imported", func(t *testing.T) {
		matchesGoldenReport(t, "imported.html", read(t, filepath.Join(reportOf(t, scoredLogRun(t)), "index.html")))
	})
}

func TestReportPutsRepairsInTheReleaseFirst(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	printed := sameshelf(t, 0, "report", troubledReportShop.run(t), "--out", dir).stdout
	first, rest, _ := strings.Cut(read(t, filepath.Join(dir, "report.md")), endOfSummary)
	const largest = "The time ran out" // on the page
	for _, text := range []string{printed, first} {
		says(t, text, "The search does not return the product")
		if strings.Contains(text, largest) {
			t.Errorf("a repair outside the release is among the first:\n%s", text)
		}
	}
	says(t, rest, "1 repair on routes outside the release", largest)
}

func TestReportOfALogWithNoLanguageNamesNone(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	printed := sameshelf(t, 0, "report", scoredLogRun(t), "--out", dir).stdout
	files := reportFiles(t, dir)
	for _, text := range []string{printed, files["index.html"], files["report.md"], files["junit.xml"], files["charts/difference.svg"]} {
		if at := regexp.MustCompile(`.{0,40}\bund\b.{0,40}`).FindString(text); at != "" {
			t.Errorf("the code for no language shows: %s", at)
		}
	}
	says(t, files["report.md"], "| 10 of 10 | not observed |") // locale unknown; query in another language
}

func TestReportGivesTheSameBytesAgain(t *testing.T) {
	t.Parallel()
	run := troubledReportShop.run(t)
	first := reportFiles(t, reportOf(t, run))
	if len(first) != 14 {
		t.Errorf("%d files were written, want five in each language, three more and the ledger", len(first))
	}
	moved := filepath.Join(t.TempDir(), "elsewhere")
	must(t, os.Rename(run, moved))
	if d := diff.Diff(first, reportFiles(t, reportOf(t, moved))); d != "" {
		t.Error(d)
	}
}

func TestReportThatFailsLeavesTheOldOneWhole(t *testing.T) {
	t.Parallel()
	dir, next := reportOf(t, troubledReportShop.run(t)), reportShop{}.run(t)
	for name := range reportFiles(t, dir) {
		// A folder stands where this one file would be staged.
		obstacle := filepath.Dir(write(t, filepath.Join(dir, name+table.Pending, "keep"), ""))
		before := reportFiles(t, dir)
		says(t, sameshelf(t, 2, "report", next, "--out", dir).stderr, "any earlier one is whole")
		if !maps.Equal(before, reportFiles(t, dir)) {
			t.Errorf("a failure to write %s changed the folder", name)
		}
		must(t, os.RemoveAll(obstacle))
	}
}

func TestReportRemovesAChartThatItNoLongerHas(t *testing.T) {
	t.Parallel()
	dir := reportOf(t, troubledReportShop.run(t))
	sameshelf(t, 0, "report", reportShop{}.run(t, "--routes-unobserved"), "--out", dir)
	if files := reportFiles(t, dir); files["charts/difference.svg"] != "" || files["charts/coverage.svg"] == "" {
		t.Error("want a coverage chart, and no chart of a difference")
	}
}

func TestReportJUnitFailsOnlyWhereTheGateDoes(t *testing.T) {
	t.Parallel()
	says(t, read(t, filepath.Join(reportOf(t, troubledReportShop.run(t)), "junit.xml")),
		`name="en.tool" tests="8" failures="0" errors="0" skipped="0"`,
		`name="zh.page" tests="8" failures="0" errors="0" skipped="2"`,
		`name="zh.tool" tests="8" failures="4" errors="0" skipped="0"`,
		`<failure message="found a match in 35 of 44 sessions; the target is 85%, which takes 38">`)
}

func TestReportKeepsToItsSize(t *testing.T) {
	t.Parallel()
	allFail := func(s *reportSession) {
		s.miss()
		s.terms = strings.Repeat("马克杯", 10) + fmt.Sprint(s.repeat)
	}
	if page := read(t, filepath.Join(reportOf(t, reportShop{answer: allFail}.run(t)), "index.html")); len(page) > 300_000 || strings.Contains(page, "are left out") {
		t.Errorf("192 failed sessions took %d bytes, or were not all shown", len(page))
	}

	const needs = 1500
	large := reportShop{needs: needs, answer: func(s *reportSession) {
		allFail(s)
		if s.need == needs-2 {
			s.shortlist = "M1" // the worst need comes late
		}
	}}
	notes := write(t, filepath.Join(t.TempDir(), "notes.md"), strings.Repeat("< ", 500_000))
	files := reportFiles(t, reportOf(t, large.run(t), "--notes", notes))
	page := files["index.html"]
	if first := strings.Index(files["report.md"], endOfSummary); len(page) > 2_000_000 || len(files["report.md"]) > 512_000 || first > 65_536 {
		t.Errorf("index.html has %d bytes and report.md %d, its summary %d", len(page), len(files["report.md"]), first)
	}
	shown := len(regexp.MustCompile(`id="r1_mug-\d+"`).FindAllString(page, -1))
	says(t, page, fmt.Sprintf("; %d more are left out", needs-shown), fmt.Sprintf(`id="r1_mug-%d_zh_tool_2"`, needs-2), "The notes are cut here")
	if rows := strings.Count(files["worksheet.csv"], "\nmug-"); rows != needs*8 {
		t.Errorf("the worksheet has %d sessions, want all %d", rows, needs*8)
	}
}
