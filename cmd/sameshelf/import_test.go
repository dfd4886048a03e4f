package main

import (
	"path/filepath"
	"slices"
	"testing"

	"sameshelf/analyze"
)

// survivesItsWorksheet imports the worksheet of a run's report, and wants the same figures.
func (m *mugStudy) survivesItsWorksheet(run string, flags ...string) {
	m.t.Helper()
	before, dir := summary(m.t, run)
	out := m.folder()
	sameshelf(m.t, 0, append([]string{"import", filepath.Join(dir, "worksheet.csv"), "--out", out}, flags...)...)
	after, _ := summary(m.t, out)
	sameFigure(m.t, "conditions", after.Latest().Conditions, before.Latest().Conditions)
	sameFigure(m.t, "pairs", after.Latest().Pairs, before.Latest().Pairs)
	sameFigure(m.t, "slices", after.Decision.Slices, before.Decision.Slices)
}

func TestARowOutsideThePlanOrGivenTwiceIsRefusedByLine(t *testing.T) {
	m := newMugShop(t)
	refusal := func(rows mugRows) string {
		return sameshelf(t, 2, "import", m.sheet(rows), "--study", m.study, "--out", m.folder()).stderr
	}
	says(t, refusal(append(flawlessMugs(1, 1), flawlessMugs(1, 1)[0])), "sheet.csv:10", "line 2")
	says(t, refusal(flawlessMugs(1, 1).set("n1/en/page/2", "repeat", "3")), "sheet.csv:3", "outside the plan")
	says(t, refusal(flawlessMugs(25, 25)), "sheet.csv:2", `no need "n25"`)

	superseded := flawlessMugs(1, 1).set("*/*/*/*", "status", "invalidated", "shortlist", "M1-R")
	for _, rows := range []mugRows{slices.Concat(superseded, flawlessMugs(1, 24)), slices.Concat(flawlessMugs(1, 24), superseded)} {
		sameFigure(t, "superseded", m.judge(analyze.Ship, m.run(rows)).Latest().Setup.Superseded, 8)
	}
}

func TestAnotherHarnessesLogImpliesItsPlan(t *testing.T) {
	m := newMugShop(t)
	log := write(t, m.path("log.csv"), `task,arm,repeat,result,status,shortlist
a,mcp,0,pass,completed,sku-1
a,mcp,1,pass,completed,sku-1
a,gui,0,fail,completed,sku-2
a,gui,1,pass,completed,
b,mcp,0,pass,completed,
b,gui,1,fail,timeout,
c,gui,1,fail,not_run,
`)
	args := []string{"import", log, "--map", "need=task,route=arm,found=result", "--values", "found:pass=yes,found:fail=no"}
	says(t, sameshelf(t, 2, append(args, "--out", m.folder())...).stderr, "say which is which")
	run := m.folder()
	sameshelf(t, 0, append(args, "--out", run, "--values", "route:mcp=tool,route:gui=page")...)
	latest := m.judge(analyze.Incomplete, run).Latest()
	tool := latest.Conditions[1]
	sameFigure(t, "coverage and consistency", []analyze.Count{tool.Coverage.Count, tool.Consistent}, []analyze.Count{{N: 3, Of: 6}, {N: 1, Of: 3}})
	sameFigure(t, "pairs", latest.Pairs[0].Cells, analyze.Cells{Of: 6, Both: 1, ToolOnly: 2, Neither: 3})
	if tool.FalseFit != nil || tool.Unsupported != nil || tool.Critical != nil || tool.Funnel.Retrieved != nil {
		t.Errorf("what the log cannot show has a figure: %+v", tool)
	}
	m.survivesItsWorksheet(run)
}

func TestWhatWasNotObservedIsNeverZero(t *testing.T) {
	all := func() mugRows { return flawlessMugs(1, 24) }
	// Whether there is a figure for false fits, unsupported facts, critical facts and retrieval.
	for name, c := range map[string]struct {
		rows mugRows
		want [4]bool
	}{
		"nothing ran":                 {all().without("*/zh/tool/*"), [4]bool{}},
		"a scored log that timed out": {all().prescored().set("*/zh/tool/*", "status", "timeout"), [4]bool{}},
		"one row is scored":           {all().set("n1/zh/tool/1", "shortlist", "", "found", "yes"), [4]bool{}},
		"and another has a false fit": {all().set("n1/zh/tool/1", "shortlist", "", "found", "yes").set("n2/*/*/1", "shortlist", "M2-R"), [4]bool{true}},
		"false fits are declared":     {all().prescored().set("*/*/*/*", "false_fit", "no"), [4]bool{true}},
		"wrong facts, of no kind":     {all().prescored().set("n1/zh/tool/1", "unsupported", "yes"), [4]bool{false, true}},
		"only critical facts":         {all().prescored().set("*/*/*/*", "critical", "no"), [4]bool{false, false, true}},
		"candidates of some misses":   {all().miss("n1/zh/tool/*").set("n1/zh/tool/1", "candidates", "M2"), [4]bool{true, true, true}},
		"candidates of every miss":    {all().miss("n1/zh/tool/*").set("n1/zh/tool/*", "candidates", "M2"), [4]bool{true, true, true, true}},
	} {
		t.Run(name, func(t *testing.T) {
			m := newMugShop(t)
			run := m.run(c.rows)
			result, _ := summary(t, run)
			got := result.Latest().Condition("zh", "tool")
			sameFigure(t, "observed", [4]bool{got.FalseFit != nil, got.Unsupported != nil, got.Critical != nil, got.Funnel.Retrieved != nil}, c.want)
			m.survivesItsWorksheet(run, "--study", m.study)
		})
	}
}

func TestUnobservedRoutesAreNeitherComparedNorReleased(t *testing.T) {
	m := newMugShop(t)
	edit(t, m.study, mugGate, "gate: {coverage: 0.5, consistency: 0.5, behind_page: 0}")
	rows := flawlessMugs(1, 24).miss("n1/*/tool/*")
	result := m.wants("incomplete", "incomplete:routes_unobserved", m.run(rows, "--routes-unobserved"))
	sameFigure(t, "pairs", len(result.Latest().Pairs), 0)
	sameFigure(t, "routes taken as declared", warnsOf(m.judge("hold", m.run(rows)), "routes_declared"), true)
}

func TestImportNeverOverwritesARun(t *testing.T) {
	m := newMugShop(t)
	run := m.faulty()
	says(t, sameshelf(t, 2, "import", m.sheet(flawlessMugs(1, 24)), "--study", m.study, "--out", run).stderr, "never overwritten")
	m.judge(analyze.Partial, run)
}
