package main

import (
	"maps"
	"path/filepath"
	"strings"
	"testing"
)

func TestNoCommandTouchesAUsersFiles(t *testing.T) {
	m := newMugShop(t)
	run := m.run(flawlessMugs(1, 24).set("n1/zh/tool/1", "shortlist", "M1"))
	for name, c := range map[string]struct{ files, args []string }{
		"report":  {[]string{"worksheet.csv", "notes.txt"}, []string{"report", run}},
		"review":  {[]string{"claims.csv"}, []string{"review", run}},
		"import":  {[]string{"run.json", "tmp/draft.txt", "order.pending"}, []string{"import", m.sheet(flawlessMugs(1, 24)), "--study", m.study}},
		"collect": {[]string{"run.json", "tmp/draft.txt", "order.pending"}, []string{"collect", northlineRig(t).study}},
		"demo":    {[]string{"runs/1-discovery/mine.txt"}, []string{"demo", "--addr", "127.0.0.1:0"}},
	} {
		dir := t.TempDir()
		for _, file := range c.files {
			write(t, filepath.Join(dir, file), "{}")
		}
		before := reportFiles(t, dir)
		sameshelf(t, 2, append(c.args, "--out", dir)...)
		if after := reportFiles(t, dir); !maps.Equal(before, after) {
			t.Errorf("%s left %v of %v", name, after, before)
		}
	}
}

func TestAReportReplacesOnlyItsOwnUnchangedFiles(t *testing.T) {
	m, dir := newMugShop(t), t.TempDir()
	write(t, filepath.Join(dir, "index.html.pending"), "mine")
	sameshelf(t, 0, "report", m.faulty(), "--out", dir)
	sameshelf(t, 0, "report", m.run(flawlessMugs(1, 24)), "--out", dir)
	edit(t, filepath.Join(dir, "worksheet.csv"), "completed", "timeout")
	says(t, sameshelf(t, 2, "report", m.faulty(), "--out", dir).stderr, "worksheet.csv has been changed")
	says(t, read(t, filepath.Join(dir, "index.html"))+read(t, filepath.Join(dir, "index.html.pending")), "Ship the", "mine")
}

func TestAnAppliedSheetStaysSoThatARulingCanBeCorrected(t *testing.T) {
	m := newMugShop(t)
	run := m.run(flawlessMugs(1, 24).set("n1/zh/tool/1", "shortlist", "M1"))
	sameshelf(t, 0, "review", run)
	sheet := filepath.Join(run, "review", "claims.csv")
	write(t, sheet, strings.TrimRight(read(t, sheet), ",\r\n")+",no,\n")
	sameshelf(t, 0, "review", run, "--apply", sheet)
	m.judge("partial", run)
	says(t, sameshelf(t, 0, "review", run).stdout, "to correct a ruling")
	edit(t, sheet, ",no,", ",M1-B,")
	sameshelf(t, 0, "review", run, "--apply", sheet)
	m.judge("ship", run)
}
