package main

import (
	"testing"

	"sameshelf/analyze"
)

func (m *mugStudy) follow(phase, after string, rows mugRows) string {
	m.t.Helper()
	return m.run(rows, "--phase", phase, "--after", after)
}

func (m *mugStudy) confirm(after string, rows mugRows) string {
	m.t.Helper()
	return m.run(rows, "--phase", "confirmation", "--after", after, "--cases", m.path("fresh.yaml"))
}

// faulty is a discovery run in which the Chinese tools miss four needs.
func (m *mugStudy) faulty() string { return m.run(flawlessMugs(1, 24).miss("n[1-4]/zh/tool/*")) }

// wants checks a series' verdict, and the rules that the Chinese tools do not meet.
func (m *mugStudy) wants(verdict, unmet string, runs ...string) *analyze.Result {
	m.t.Helper()
	result := m.judge(verdict, runs...)
	sameFigure(m.t, "unmet", unmetRules(result, "zh", "tool"), unmet)
	return result
}

func TestARepairShipsOnARegressionAndThenAConfirmation(t *testing.T) {
	m := newMugShop(t)
	first := m.faulty()
	second := m.follow("regression", first, flawlessMugs(1, 24))
	third := m.confirm(second, flawlessMugs(25, 36))
	m.wants("incomplete", "incomplete:needs_confirmation", first, second)
	result := m.wants("ship", "", first, second, third)
	sameFigure(t, "the first run's coverage", result.Runs[0].Condition("zh", "tool").Coverage.Count, analyze.Count{N: 32, Of: 40})
	sameFigure(t, "the confirmation's", result.Latest().Condition("zh", "tool").Coverage.Count, analyze.Count{N: 20, Of: 20})
	sameFigure(t, "tested", []bool{result.Runs[0].Pairs[0].P != nil, result.Runs[1].Pairs[0].P != nil, result.Runs[2].Pairs[0].P != nil}, []bool{true, false, true})

	for _, runs := range [][]string{{third}, {first, third}, {second, third}} {
		m.wants("incomplete", "incomplete:runs_missing", runs...)
	}
	says(t, sameshelf(t, 2, "gate", second, first, third).stderr, "oldest first")
	says(t, sameshelf(t, 2, "gate", first, first).stderr, "the same run")
	skipped := m.confirm(first, flawlessMugs(25, 36))
	m.wants("incomplete", "incomplete:needs_regression", first, skipped)
}

func TestARegressionMustPassOnAllTheOriginalNeeds(t *testing.T) {
	m := newMugShop(t)
	first := m.faulty()
	for _, c := range []struct {
		rows           mugRows
		cases          string
		verdict, unmet string
	}{
		{flawlessMugs(1, 24).miss("n[1-4]/zh/tool/*"), m.path("cases.yaml"), "partial", "incomplete:regression_failed"},
		{flawlessMugs(1, 24).without("n1/zh/tool/1"), m.path("cases.yaml"), "partial", "incomplete:regression_failed"},
		{flawlessMugs(1, 24).miss("n5/zh/tool/*"), m.path("cases.yaml"), "partial", "hold:lost incomplete:held_earlier"},
		{append(flawlessMugs(5, 24), flawlessMugs(37, 40)...), write(t, m.path("other.yaml"), read(t, m.cases("a.yaml", 5, 24))+read(t, m.cases("b.yaml", 37, 40))), "incomplete", "incomplete:not_all_needs"},
	} {
		second := m.run(c.rows, "--phase", "regression", "--after", first, "--cases", c.cases)
		m.wants(c.verdict, c.unmet, first, second, m.confirm(second, flawlessMugs(25, 36)))
	}
}

func TestNeedsAreFixedWeakenedLostOrUnchecked(t *testing.T) {
	m := newMugShop(t)
	first := m.run(flawlessMugs(1, 24).miss("n[1-4]/zh/tool/*").without("n9/zh/tool/1"))
	second := m.follow("regression", first, flawlessMugs(1, 24).miss("n5/zh/tool/* n[78]/zh/tool/1").without("n8/zh/tool/2 n10/zh/tool/*"))
	result := m.judge("hold", first, second)
	sameFigure(t, "progress", result.Latest().Progress[3], analyze.Progress{
		Language: "zh", Route: "tool", Fixed: []string{"n1", "n2", "n3", "n4"}, Lost: []string{"n5"}, Weakened: []string{"n7", "n8"}, Unchecked: []string{"n10"},
		Before: analyze.Count{N: 31, Of: 40}, After: analyze.Count{N: 33, Of: 40},
	})
	third := m.follow("regression", second, flawlessMugs(1, 24).miss("n1/zh/tool/*"))
	progress := m.wants("hold", "hold:lost incomplete:needs_confirmation", first, second, third).Latest().Progress[3]
	sameFigure(t, "fixed, then lost", progress.Lost, []string{"n1"})
	sameFigure(t, "fixed by this run, and not by the one before", progress.Fixed, []string{"n5", "n7", "n8"})
}

func TestAHoldoutIsSpentByAnEarlierIDRequestOrRequirement(t *testing.T) {
	m := newMugShop(t)
	first := m.faulty()
	second := m.follow("regression", first, flawlessMugs(1, 24))
	for _, c := range []struct {
		from, to string
		rows     mugRows
	}{
		{"id: n25", "id: n1", flawlessMugs(25, 36).set("n25/*/*/*", "need", "n1")},
		{"Mug 25 in black", "MUG 1  in black", flawlessMugs(25, 36)},
		{"{model: m30, color: green}", "{color: Green, model: m6}", flawlessMugs(25, 36)},
	} {
		edit(t, m.cases("fresh.yaml", 25, 36), c.from, c.to)
		result := m.wants("incomplete", "incomplete:holdout_spent", first, second, m.confirm(second, c.rows))
		sameFigure(t, "finding", result.Latest().Pairs[0].Finding, "descriptive")
	}
}

func TestAConfirmationThatHeldCallsForAnotherRegression(t *testing.T) {
	m := newMugShop(t)
	first := m.faulty()
	second := m.follow("regression", first, flawlessMugs(1, 24))
	held := m.confirm(second, flawlessMugs(25, 36).miss("*/zh/tool/*"))
	m.cases("fresh.yaml", 37, 48)
	for _, after := range []string{held, second} {
		m.wants("partial", "incomplete:regression_failed", first, second, held, m.confirm(after, flawlessMugs(37, 48)))
	}
	again := m.follow("regression", held, flawlessMugs(1, 24))
	m.wants("ship", "", first, second, held, again, m.confirm(again, flawlessMugs(37, 48)))
}

func TestARunFromOutsideTheSeriesCannotHelpIt(t *testing.T) {
	m := newMugShop(t)
	first := m.faulty()
	for unmet, missed := range map[string]string{"incomplete:regression_failed": "n[1-4]/zh/tool/*", "hold:lost": "n5/zh/tool/*"} {
		failed := m.follow("regression", first, flawlessMugs(1, 24).miss(missed))
		passed := m.follow("regression", first, flawlessMugs(1, 24))
		m.wants("partial", unmet, first, failed, passed, m.confirm(failed, flawlessMugs(25, 36)))
	}
	good := m.run(flawlessMugs(1, 24))
	says(t, sameshelf(t, 2, "gate", m.faulty(), good).stderr, "oldest first")
}

func TestAMonitorFollowsOnlyASeriesThatShipped(t *testing.T) {
	m := newMugShop(t)
	monitor := func(code int, after string) outcome {
		return sameshelf(t, code, "import", m.sheet(flawlessMugs(1, 24)), "--study", m.study, "--out", m.folder(), "--phase", "monitor", "--after", after)
	}
	says(t, monitor(2, m.faulty()).stderr, "a series that shipped")

	first := m.run(flawlessMugs(1, 24))
	night := m.follow("monitor", first, flawlessMugs(1, 24).miss("n5/zh/tool/*"))
	result := m.wants("partial", "hold:lost", first, night)
	sameFigure(t, "finding", result.Latest().Pairs[0].Finding, "descriptive")
	m.judge("incomplete", night)

	// A fault that a monitor found is repaired like any other, and monitoring goes on.
	second := m.follow("regression", night, flawlessMugs(1, 24))
	says(t, monitor(2, second).stderr, "verdict is incomplete")
	third := m.confirm(second, flawlessMugs(25, 36))
	edit(t, m.path("catalog.csv"), "Mug 1,20.00,USD,true", "Mug 1,20.00,USD,false")
	later := m.follow("monitor", third, flawlessMugs(1, 24).miss("n1/*/*/*"))
	run := m.wants("ship", "", first, night, second, third, later).Latest()
	sameFigure(t, "positive needs", run.Needs, analyze.Count{N: 19, Of: 24})
	sameFigure(t, "changes", changeCodes(run), []string{"catalog", "labels"})
}

func changeCodes(run *analyze.Run) (codes []string) {
	for _, note := range run.Changes {
		codes = append(codes, string(note.Code))
	}
	return codes
}

func TestWhatChangedBetweenRunsIsListed(t *testing.T) {
	m := newMugShop(t)
	first := m.faulty()
	edit(t, m.path("catalog.csv"), "Mug 1,22.00", "Mug 1,23.00")
	second := m.run(flawlessMugs(1, 24), "--phase", "regression", "--after", first, "--note", "repriced")
	result := m.judge("incomplete", first, second)
	sameFigure(t, "changes", changeCodes(result.Latest()), []string{"catalog", "note"})
	sameFigure(t, "warned", warnsOf(result, "several_layers") || warnsOf(result, "languages_dropped"), false)

	edit(t, m.study, mugGate, "gate: {coverage: 0.5, consistency: 0.5}\nbudget: {searches: 9}")
	edit(t, m.study, `  zh: {url: "http://127.0.0.1:1/zh/", locale: zh-CN}`+"\n", "")
	result = m.judge("hold", first, second, m.follow("regression", second, flawlessMugs(1, 24).without("*/zh/*/*")))
	sameFigure(t, "changes", changeCodes(result.Latest()), []string{"locale", "budget", "gate"})
	sameFigure(t, "warned", warnsOf(result, "several_layers") && warnsOf(result, "languages_dropped"), true)
}

func TestAnOldRunDoesNotPassForTodays(t *testing.T) {
	m := newMugShop(t)
	run := m.run(flawlessMugs(1, 24))
	sameshelf(t, 0, "gate", run, "--max-age", "7d")
	says(t, sameshelf(t, 3, "gate", run, "--max-age", "0s").stdout, "too long ago")
	sameshelf(t, 1, "gate", m.run(flawlessMugs(1, 24).miss("*/*/*/*")), "--max-age", "0s")
	says(t, sameshelf(t, 2, "gate", run, "--max-age", "yesterday").stderr, "such as 90m")
}
