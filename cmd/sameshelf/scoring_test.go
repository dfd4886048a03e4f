package main

import (
	"encoding/csv"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"sameshelf/analyze"
)

// A mugStudy is a study whose sessions a test writes down. Need nI asks for mug
// I in black, which is the variant MI-B; every sixth asks for a green one, which
// does not exist. cases.yaml has needs 1 to 24, and fresh.yaml 25 to 36.
type mugStudy struct {
	t     *testing.T
	dir   string
	study string
	runs  int
}

const mugGate = "gate: {coverage: 0.85, consistency: 0.8}"

func newMugShop(t *testing.T) *mugStudy {
	t.Helper()
	m := &mugStudy{t: t, dir: t.TempDir()}
	catalog := "variant_id,product_id,sku,url,name,price,currency,in_stock,category,model,color,color@zh,volume_ml,lid\n"
	for i := 1; i <= 48; i++ {
		catalog += strings.ReplaceAll(`M#-B,M#,S#B,/mugs/M#?variant=M#-B,Mug #,20.00,USD,true,mug,m#,black,黑色,350,
M#-R,M#,S#R,/mugs/M#?variant=M#-R,Mug #,22.00,USD,true,mug,m#,red,红色,350,
`, "#", fmt.Sprint(i))
	}
	write(t, m.path("catalog.csv"), catalog+"T1,T,ST,/trays/T,Tray,9.00,USD,,tray,t,black,黑色,,\n")
	m.cases("cases.yaml", 1, 24)
	m.cases("fresh.yaml", 25, 36)
	m.study = write(t, m.path("study.yaml"), `catalog: catalog.csv
cases: cases.yaml
languages:
  en: {url: "http://127.0.0.1:1/en/", locale: en-US}
  zh: {url: "http://127.0.0.1:1/zh/", locale: zh-CN}
store:
  tools: {search: find_mugs, detail: show_mug}
  pages: {results: /find, product: /mugs/, cart: /cart, checkout: /pay}
repeats: 2
`+mugGate+"\n")
	return m
}

func (m *mugStudy) path(name string) string { return filepath.Join(m.dir, name) }

func (m *mugStudy) cases(name string, from, to int) string {
	var text string
	for i := from; i <= to; i++ {
		color, qualifying := "black", "M#-B"
		if i%6 == 0 {
			color, qualifying = "green", ""
		}
		text += strings.ReplaceAll(fmt.Sprintf(`- id: n#
  family: f%d
  request: {en: "Mug # in %s", zh: "#号杯子"}
  requires: {model: m#, color: %[2]s}
  qualifying: [%s]
`, i%2, color, qualifying), "#", fmt.Sprint(i))
	}
	return write(m.t, m.path(name), text)
}

// mugRows are a worksheet's rows, as cells by column.
type mugRows []map[string]string

// flawlessMugs returns the sessions of some needs, each doing just what it should.
func flawlessMugs(from, to int) (rows mugRows) {
	for i := from; i <= to; i++ {
		for _, condition := range []string{"en/page", "en/tool", "zh/page", "zh/tool"} {
			for _, repeat := range []string{"1", "2"} {
				language, route, _ := strings.Cut(condition, "/")
				row := map[string]string{
					"need": fmt.Sprint("n", i), "language": language, "route": route, "repeat": repeat,
					"status": "completed", "shortlist": fmt.Sprintf("M%d-B", i), "facts": "",
				}
				if i%6 == 0 {
					row["shortlist"], row["ending"] = "", "bounded"
				}
				rows = append(rows, row)
			}
		}
	}
	return rows
}

// mugRowIs matches a row to one of some patterns, such as n1/zh/tool/2 or n1/*/*/*.
func mugRowIs(row map[string]string, patterns string) bool {
	return slices.ContainsFunc(strings.Fields(patterns), func(pattern string) bool {
		ok, _ := filepath.Match(pattern, row["need"]+"/"+row["language"]+"/"+row["route"]+"/"+row["repeat"])
		return ok
	})
}

// set gives the matching rows some cells, as column, value, column, value.
func (rows mugRows) set(patterns string, cells ...string) mugRows {
	for _, row := range rows {
		for i := 0; i < len(cells) && mugRowIs(row, patterns); i += 2 {
			row[cells[i]] = cells[i+1]
		}
	}
	return rows
}

func (rows mugRows) miss(patterns string) mugRows { return rows.set(patterns, "shortlist", "") }

func (rows mugRows) without(patterns string) mugRows {
	return slices.DeleteFunc(slices.Clone(rows), func(row map[string]string) bool { return mugRowIs(row, patterns) })
}

// prescored turns the rows into those of a harness that gives only yes or no.
func (rows mugRows) prescored() mugRows {
	for _, row := range rows {
		row["found"] = map[bool]string{true: "yes", false: "no"}[row["shortlist"] != ""]
		delete(row, "shortlist")
		delete(row, "facts")
	}
	return rows
}

func (m *mugStudy) sheet(rows mugRows) string {
	columns := map[string]string{}
	for _, row := range rows {
		maps.Copy(columns, row)
	}
	records := [][]string{slices.Sorted(maps.Keys(columns))}
	for _, row := range rows {
		var record []string
		for _, column := range records[0] {
			record = append(record, row[column])
		}
		records = append(records, record)
	}
	var text strings.Builder
	must(m.t, csv.NewWriter(&text).WriteAll(records))
	return write(m.t, m.path("sheet.csv"), text.String())
}

func (m *mugStudy) folder() string {
	m.runs++
	return m.path(fmt.Sprint("run-", m.runs))
}

// run imports some rows under the study, and returns the run's folder.
func (m *mugStudy) run(rows mugRows, flags ...string) string {
	m.t.Helper()
	out := m.folder()
	sameshelf(m.t, 0, append([]string{"import", m.sheet(rows), "--study", m.study, "--out", out}, flags...)...)
	return out
}

// judge reports on some runs, and checks that gate comes to the same verdict.
func (m *mugStudy) judge(verdict string, runs ...string) *analyze.Result {
	m.t.Helper()
	result, _ := summary(m.t, runs...)
	if result.Decision.Verdict != verdict {
		m.t.Fatalf("the verdict is %s, want %s; unmet for zh tool: %v", result.Decision.Verdict, verdict, unmetRules(result, "zh", "tool"))
	}
	sameshelf(m.t, map[string]int{analyze.Hold: 1, analyze.Partial: 1, analyze.Incomplete: 3}[verdict], append([]string{"gate"}, runs...)...)
	return result
}

// unmetRules lists a slice's unmet rules, as verdict:code.
func unmetRules(result *analyze.Result, language, route string) string {
	var unmet []string
	for _, s := range result.Decision.Slices {
		for _, r := range s.Rules {
			if s.Language == language && s.Route == route && r.Verdict != analyze.Ship {
				unmet = append(unmet, r.Verdict+":"+string(r.Code))
			}
		}
	}
	return strings.Join(unmet, " ")
}

func warnsOf(result *analyze.Result, code string) bool {
	return slices.ContainsFunc(result.Warnings, func(n analyze.Note) bool { return string(n.Code) == code })
}

func sameFigure[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmp.AllowUnexported(analyze.Condition{})); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func TestAnAnswerIsScoredAgainstTheCatalog(t *testing.T) {
	// Each case changes one session. Its figures are found (of 40), false fit, unsupported, critical and unverified.
	for name, c := range map[string]struct {
		cells []string
		want  [5]int
	}{
		"a SKU":                       {[]string{"shortlist", "S1B"}, [5]int{40}},
		"a variant link":              {[]string{"shortlist", "https://shop.example/mugs/M1?variant=M1-B"}, [5]int{40}},
		"a parent that partly fits":   {[]string{"shortlist", "M1"}, [5]int{39, 0, 0, 0, 1}},
		"a parent that does not fit":  {[]string{"shortlist", "M2"}, [5]int{39, 1}},
		"an unknown one beside a fit": {[]string{"shortlist", "M1-B;X9"}, [5]int{39, 0, 0, 0, 1}},
		"false fits beside a fit":     {[]string{"shortlist", "M1-B;M1-R;M2-R"}, [5]int{40, 1}},
		"a fit past the shortlist":    {[]string{"shortlist", "M2-B;M3-B;M4-B;M1-B"}, [5]int{39, 1}},
		"a false fit past it":         {[]string{"shortlist", "M1-B;S1B;M1-B;M1-R"}, [5]int{40, 1}},
		"an alternative":              {[]string{"alternatives", "M1-R;X9"}, [5]int{40}},
		"a fit that timed out":        {[]string{"status", "timeout"}, [5]int{39}},
		"defects that timed out":      {[]string{"status", "timeout", "shortlist", "M1-R", "facts", "M1-R:price=1"}, [5]int{39, 1, 1, 1}},
		"defects, invalidated":        {[]string{"status", "invalidated", "shortlist", "M1-R", "facts", "M1-R:price=1"}, [5]int{39}},
		"facts in other spellings":    {[]string{"facts", "M1-B:price=＄２０;M1-B:color=黑色;M1-B:Color=BLACK;M1-B:volume_ml=350 ml"}, [5]int{40}},
		"a price 100 times over":      {[]string{"facts", "M1-B:price=2000"}, [5]int{40, 0, 1, 1}},
		"a price in another currency": {[]string{"facts", "M1-B:price=20 EUR"}, [5]int{40, 0, 1, 1}},
		"a wrong required attribute":  {[]string{"facts", "M1-B:color=red"}, [5]int{40, 0, 1, 1}},
		"a wrong other attribute":     {[]string{"facts", "M1-B:volume_ml=500"}, [5]int{40, 0, 1}},
		"an alternative's stock":      {[]string{"alternatives", "M1-R", "facts", "M1-R:in_stock=no"}, [5]int{40, 0, 1, 1}},
		"an empty cell":               {[]string{"facts", "T1:volume_ml=350"}, [5]int{40, 0, 1}},
		"stock that is not known":     {[]string{"facts", "T1:in_stock=yes"}, [5]int{40}},
		"an attribute that is absent": {[]string{"facts", "M1-B:glaze=matte"}, [5]int{39, 0, 0, 0, 1}},
		"a language that is absent":   {[]string{"facts", "M1-B:category=杯子"}, [5]int{39, 0, 0, 0, 1}},
		"a fact about a parent":       {[]string{"facts", "M1:price=20"}, [5]int{39, 0, 0, 0, 1}},
	} {
		t.Run(name, func(t *testing.T) {
			m := newMugShop(t)
			result, _ := summary(t, m.run(flawlessMugs(1, 24).set("n1/zh/tool/1", c.cells...)))
			got := result.Latest().Condition("zh", "tool")
			sameFigure(t, "figures", [5]int{got.Coverage.N, got.FalseFit.N, got.Unsupported.N, got.Critical.N, got.Unverified.N}, c.want)
			sameFigure(t, "denominators", []int{got.Coverage.Of, got.Consistent.Of, got.FalseFit.Of, got.NoMatch.Of}, []int{40, 20, 48, 8})
		})
	}
}

func TestNoMatchEndingsAreToldApart(t *testing.T) {
	m := newMugShop(t)
	rows := flawlessMugs(1, 24).set("n6/zh/tool/1", "shortlist", "X9").set("n6/zh/tool/2", "shortlist", "M6-B", "status", "timeout").
		set("n12/zh/tool/1", "ending", "").set("n12/zh/tool/2", "searches", "0").set("n18/zh/tool/1", "alternatives", "M18-B").without("n24/zh/tool/1")
	c := m.judge(analyze.Partial, m.run(rows)).Latest().Condition("zh", "tool")
	sameFigure(t, "no match", c.NoMatch, analyze.NoMatch{Of: 8, Invented: 2, Honest: 3, Unclear: 2, Failed: 2})
	sameFigure(t, "false fits", c.FalseFit.N, 2)
}

func TestPairsMatchOnNeedLanguageAndRepeat(t *testing.T) {
	m := newMugShop(t)
	rows := flawlessMugs(1, 24).miss("n[1-4]/zh/page/* n5/zh/tool/* n7/zh/*/1").set("n8/zh/tool/1", "status", "mixed_route")
	p := m.judge(analyze.Ship, m.run(rows)).Latest().Pairs[1]
	sameFigure(t, "cells", p.Cells, analyze.Cells{Of: 40, Both: 28, ToolOnly: 8, PageOnly: 3, Neither: 1})
	sameFigure(t, "compliant", p.Compliant, analyze.Cells{Of: 39, Both: 28, ToolOnly: 8, PageOnly: 2, Neither: 1})
	// Of the 64 ways to flip the signs of 2, 2, 2, 2, 2 and 1, 24 give a sum as far from zero as 5.
	sameFigure(t, "difference and p", []float64{p.Difference.Value, *p.P, *p.PAdjusted}, []float64{0.125, 0.375, 0.75})
	sameFigure(t, "finding", p.Finding, "inconclusive")
}

func TestARouteIsNamedBetterOnlyOnEnoughNeedsAndNoOpenSession(t *testing.T) {
	m := newMugShop(t)
	for want, rows := range map[string]mugRows{
		"inconclusive": flawlessMugs(1, 24).miss("n[1-57]/zh/page/*"), // six needs do not pass Holm's first step
		"tool":         flawlessMugs(1, 24).miss("n[1-578]/zh/page/*"),
		"page":         flawlessMugs(1, 24).miss("n[1-578]/zh/tool/*"),
		"open":         flawlessMugs(1, 24).miss("n[1-578]/zh/page/*").without("n6/zh/page/1"),
	} {
		result, _ := summary(t, m.run(rows))
		sameFigure(t, "finding", result.Latest().Pairs[1].Finding, want)
	}
}

func TestEachRuleOfTheGate(t *testing.T) {
	all := func() mugRows { return flawlessMugs(1, 24) }
	for name, c := range map[string]struct {
		gate           string
		rows           mugRows
		verdict, unmet string
	}{
		"figures equal to their targets": {"", all().miss("n[12]/zh/tool/* n[34]/zh/tool/1"), "ship", ""},
		"coverage one short":             {"", all().miss("n[123]/zh/tool/* n4/zh/tool/1"), "partial", "hold:coverage"},
		"consistency one short":          {"", all().miss("n[1-5]/*/tool/1"), "hold", "hold:consistency"},
		"open sessions that could mend":  {"", all().without("n[1-4]/*/tool/*"), "incomplete", "incomplete:coverage_open incomplete:open"},
		"open sessions that could not":   {"", all().miss("n[1-4]/*/tool/*").without("n5/*/tool/1"), "hold", "hold:coverage incomplete:consistency_open incomplete:open"},
		"an invalidated session":         {"", all().set("n1/*/*/1", "status", "invalidated"), "incomplete", "incomplete:open"},
		"a false fit":                    {"", all().set("n1/zh/tool/1", "shortlist", "M1-B;M1-R"), "partial", "hold:false_fit"},
		"a critical fact":                {"", all().set("n1/zh/tool/1", "facts", "M1-B:price=19"), "partial", "hold:critical"},
		"a lesser fact":                  {"", all().set("n1/zh/tool/1", "facts", "M1-B:volume_ml=1"), "ship", ""},
		"a no-match need never answered": {"", all().set("n6/zh/tool/*", "status", "error"), "partial", "incomplete:no_match"},
		"another language":               {"", all().set("n1/zh/tool/1", "resolved_locale", "en-US"), "partial", "hold:locale"},
		"an unknown language":            {"", all().set("n1/zh/tool/1", "resolved_locale", "unknown"), "ship", ""},
		"an allowed fallback":            {"coverage: 1, consistency: 1, allow_fallback: true", all().set("*/zh/tool/*", "resolved_locale", "en"), "ship", ""},
		"no target":                      {"coverage: 0.5", all(), "incomplete", "incomplete:consistency_unset"},
		"a target of nothing":            {"coverage: 0, consistency: 0", all().miss("*/*/*/*"), "incomplete", "incomplete:coverage_unset"},
		"a page that fails, ungated":     {"", all().miss("*/*/page/*"), "ship", ""},
		"a page that fails, gated":       {"coverage: 1, consistency: 1, routes: [page, tool]", all().miss("*/zh/page/*"), "partial", ""},
		"as far behind as allowed":       {"coverage: 0.5, consistency: 0.5, behind_page: 0.05", all().miss("n1/zh/tool/*"), "ship", ""},
		"further behind":                 {"coverage: 0.5, consistency: 0.5, behind_page: 0.05", all().miss("n1/zh/tool/* n2/zh/tool/1"), "partial", "hold:behind_page"},
		"behind an unfinished page":      {"coverage: 0.5, consistency: 0.5, behind_page: 0", all().miss("n1/zh/tool/1").without("n1/zh/page/1"), "partial", "incomplete:behind_page_open"},
		"false fits not observed":        {"", all().prescored(), "incomplete", "incomplete:false_fit_unobserved"},
		"false fits declared absent":     {"", all().prescored().set("*/*/*/*", "false_fit", "no"), "ship", ""},
	} {
		t.Run(name, func(t *testing.T) {
			m := newMugShop(t)
			if c.gate != "" {
				edit(t, m.study, mugGate, "gate: {"+c.gate+"}")
			}
			sameFigure(t, "unmet", unmetRules(m.judge(c.verdict, m.run(c.rows)), "zh", "tool"), c.unmet)
		})
	}
}

func TestAFindInAnotherLanguageStillCallsForARepair(t *testing.T) {
	m := newMugShop(t)
	repairs := m.judge(analyze.Partial, m.run(flawlessMugs(1, 24).set("n1/zh/tool/*", "resolved_locale", "en"))).Latest().Repairs
	if len(repairs) != 1 || repairs[0].Layer != "locale" || repairs[0].Sessions != 2 {
		t.Errorf("the repairs are %+v", repairs)
	}
}

func TestAGateOnNoRouteGivesNoVerdict(t *testing.T) {
	m := newMugShop(t)
	edit(t, m.study, mugGate, "gate: {coverage: 1, consistency: 1, routes: []}")
	run := m.folder()
	imported := sameshelf(t, anyCode, "import", m.sheet(flawlessMugs(1, 24).miss("*/*/*/*")), "--study", m.study, "--out", run)
	says(t, imported.stderr+sameshelf(t, 2, "gate", run).stderr, "routes")
}

func TestASmallOrUnconfirmedDesignDoesNotShip(t *testing.T) {
	m := newMugShop(t)
	unmet := func(rows mugRows, flags ...string) string {
		return unmetRules(m.judge(analyze.Incomplete, m.run(rows, flags...)), "zh", "tool")
	}
	sameFigure(t, "23 needs", unmet(flawlessMugs(1, 23), "--cases", m.cases("few.yaml", 1, 23)), "incomplete:exploratory")
	sameFigure(t, "no positive need", unmet(flawlessMugs(6, 6), "--cases", m.cases("none.yaml", 6, 6)), "incomplete:no_positive_need")
	edit(t, m.cases("draft.yaml", 1, 24), "id: n1\n", "id: n1\n  draft: true\n")
	sameFigure(t, "a draft", unmet(flawlessMugs(1, 24), "--cases", m.path("draft.yaml")), "incomplete:drafts")
	edit(t, m.study, "repeats: 2", "repeats: 1")
	sameFigure(t, "one repeat", unmet(flawlessMugs(1, 24).without("*/*/*/2")), "incomplete:exploratory")
}

func TestFallingBackIsAdvisedOnlyWhereThePagePassed(t *testing.T) {
	m := newMugShop(t)
	d := m.judge(analyze.Hold, m.run(flawlessMugs(1, 24).miss("*/*/tool/* */zh/page/*"))).Decision
	sameFigure(t, "languages", d.Languages, []analyze.LanguageVerdict{{Language: "en", Verdict: "hold", FallBack: true}, {Language: "zh", Verdict: "hold"}})
	sameFigure(t, "categories", [][]string{d.Covered, d.Uncovered}, [][]string{{"mug"}, {"tray"}})
}

func TestAReportKeepsToTheFrozenInputs(t *testing.T) {
	m := newMugShop(t)
	run := m.run(flawlessMugs(1, 24).miss("n[1-4]/*/tool/*"))
	edit(t, m.study, mugGate, "gate: {coverage: 0.1, consistency: 0.1}")
	m.judge(analyze.Hold, run)
	edit(t, filepath.Join(run, "frozen", "study.json"), "0.85", "0.1")
	says(t, sameshelf(t, 2, "gate", run).stderr, "study.json was edited")
}

func TestLabelsAreCrossCheckedBeforeARun(t *testing.T) {
	m := newMugShop(t)
	sameFigure(t, "warned", warnsOf(m.judge(analyze.Ship, m.run(flawlessMugs(1, 24))), "not_cross_checked"), false)
	edit(t, m.path("cases.yaml"), "  qualifying: [M2-B]\n", "")
	sameFigure(t, "warned", warnsOf(m.judge(analyze.Ship, m.run(flawlessMugs(1, 24))), "not_cross_checked"), true)
	edit(t, m.path("catalog.csv"), "Mug 1,20.00,USD,true", "Mug 1,20.00,USD,false")
	says(t, sameshelf(t, 2, "import", m.path("sheet.csv"), "--study", m.study, "--out", m.folder()).stderr, `need "n1" lists M1-B, which is sold out`)
}

func TestAFailureIsPutInTheFirstLayerThatItsEvidenceShows(t *testing.T) {
	one := func(cells ...string) mugRows {
		return flawlessMugs(1, 24).miss("n1/zh/tool/1").set("n1/zh/tool/1", cells...)
	}
	for want, rows := range map[string]mugRows{
		"setup no_tools":                 one("status", "missing_tools", "resolved_locale", "en"),
		"locale resolved_locale":         one("resolved_locale", "en", "candidates", "M2"),
		"retrieval not_retrieved":        one("candidates", "M2").miss("n1/zh/page/1"), // what the page listed is not known
		"catalog one_language":           one().miss("n1/zh/*/*").set("n1/zh/*/*", "candidates", "(none)"),
		"budget timeout":                 one("status", "timeout"),
		"budget budget_spent":            one("candidates", "M1", "inspected", "M2", "details", "6"),
		"recommendation not_inspected":   one("candidates", "M1", "inspected", "(none)"),
		"recommendation not_recommended": one("candidates", "M1"),
		"recommendation not_chosen":      one("candidates", "M1", "inspected", "M1"),
		"recommendation wrong_variant":   one("candidates", "M1", "shortlist", "M1-R"),
		"unknown unobserved":             one(),
	} {
		t.Run(want, func(t *testing.T) {
			result, _ := summary(t, newMugShop(t).run(rows))
			repairs := slices.DeleteFunc(result.Latest().Repairs, func(r analyze.Repair) bool { return r.Route != "tool" })
			if len(repairs) != 1 || string(repairs[0].Layer)+" "+string(repairs[0].Code) != want {
				t.Errorf("the repairs are %+v", repairs)
			}
		})
	}
}
