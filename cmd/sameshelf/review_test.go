package main

import (
	"encoding/csv"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"sameshelf/analyze"
	"sameshelf/data/runlog"
	"sameshelf/data/study"
)

// reviewRows reads a review sheet.
func reviewRows(t *testing.T, path string) (rows mugRows) {
	t.Helper()
	records, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(read(t, path), "\ufeff"))).ReadAll()
	must(t, err)
	for _, record := range records[1:] {
		row := map[string]string{}
		for i, column := range records[0] {
			row[column] = record[i]
		}
		rows = append(rows, row)
	}
	return rows
}

// claims writes a run's sheet of claims, and returns its rows.
func (m *mugStudy) claims(run string) mugRows {
	m.t.Helper()
	dir := m.t.TempDir()
	sameshelf(m.t, 0, "review", run, "--out", dir)
	return reviewRows(m.t, filepath.Join(dir, "claims.csv"))
}

// rule answers a run's open claims, which must be just those given.
func (m *mugStudy) rule(code int, run string, answers map[string]string) outcome {
	m.t.Helper()
	rows := m.claims(run)
	for _, row := range rows {
		answer, ok := answers[row["claim"]]
		row["ruling"] = answer
		if !ok || len(rows) != len(answers) {
			m.t.Fatalf("the sheet has %v, want %v", rows, answers)
		}
	}
	return sameshelf(m.t, code, "review", run, "--apply", m.sheet(rows), "--by", "Catalog team")
}

// logged makes a run as an outside agent would leave it, with the free text that no worksheet has.
func (m *mugStudy) logged(sessions ...runlog.Session) string {
	m.t.Helper()
	edit(m.t, m.study, "repeats: 2", "repeats: 2\nagent: {kind: command, run: [shopper]}")
	s, given, err := study.Read(m.study)
	must(m.t, err)
	in, err := study.Load(s, given, time.Now(), nil)
	must(m.t, err)
	must(m.t, in.Label(false))
	dir := m.folder()
	folder, err := runlog.Hold(dir, &runlog.Redactor{})
	must(m.t, err)
	defer folder.Close()
	manifest := runlog.Manifest{Phase: runlog.Discovery, Agent: s.Agent, Plan: study.NewPlan(&s, in.Needs, 1)}
	must(m.t, folder.Create(manifest, in, nil, func(yield func(*runlog.Session) error) error {
		for i := range sessions {
			sessions[i].Attempt, sessions[i].Status = 1, runlog.Completed
			must(m.t, yield(&sessions[i]))
		}
		return nil
	}, nil))
	return dir
}

func TestRulingsSettleSessionsAndLeaveTheLogAlone(t *testing.T) {
	m := newMugShop(t)
	run := m.run(flawlessMugs(1, 24).
		set("n1/zh/tool/1", "shortlist", "M1").set("n1/en/page/1", "shortlist", "https://shop.example/mugs/M1").
		set("n2/zh/tool/1", "shortlist", "X9").set("n3/zh/tool/1", "facts", "M3-B:glaze=matte").set("n4/zh/tool/1", "facts", "M4-B:glaze=lead-free").
		set("n5/zh/tool/1", "unverified", "yes").set("n7/zh/tool/1", "unverified", "yes"))
	m.survivesItsWorksheet(run, "--study", m.study)
	log, events := read(t, filepath.Join(run, "sessions.parquet")), read(t, filepath.Join(run, "events.jsonl"))
	m.rule(0, run, map[string]string{"Mug 1": "M1-B", "X9": "no", "M3-B: glaze: matte": "yes", "M4-B: glaze: lead-free": "critical", "M5-B": "yes", "M7-B": "no"})
	if read(t, filepath.Join(run, "sessions.parquet")) != log || !strings.HasPrefix(read(t, filepath.Join(run, "events.jsonl")), events) {
		t.Error("the log was edited")
	}
	latest := m.judge(analyze.Partial, run).Latest()
	c, r := latest.Condition("zh", "tool"), latest.Review
	sameFigure(t, "found, false fits, critical, open", []int{c.Coverage.N, c.FalseFit.N, c.Critical.N, c.Open}, []int{38, 2, 1, 0})
	sameFigure(t, "what review changed", []int{len(r.Rulings), r.Settled, r.Found, r.FalseFit, r.Unsupported}, []int{6, 7, 5, 2, 1})
	if ruling := r.Rulings[0]; ruling.Reviewer != "Catalog team" || ruling.Time.IsZero() {
		t.Errorf("the ruling does not say who and when: %+v", ruling)
	}
	says(t, sameshelf(t, 0, "review", run, "--apply", m.path("sheet.csv")).stdout, "recorded: 0")
	sameFigure(t, "open claims", len(m.claims(run)), 0)
	m.survivesItsWorksheet(run, "--study", m.study)
}

func TestARulingHoldsOnlyForTheSameClaimAndCatalogRow(t *testing.T) {
	m := newMugShop(t)
	rows := func() mugRows {
		return flawlessMugs(1, 24).set("n1/zh/tool/1", "shortlist", "M1", "facts", "M1:color=black").set("n2/zh/tool/1", "shortlist", "M2").set("n3/zh/tool/1", "unverified", "yes")
	}
	first := m.run(rows())
	m.rule(0, first, map[string]string{"Mug 1: color=black": "yes", "Mug 2": "M2-B", "M3-B": "yes"})
	m.judge(analyze.Ship, first)
	sameFigure(t, "asked again", len(m.claims(m.follow("regression", first, rows()))), 0)

	edit(t, m.path("catalog.csv"), "Mug 2,20.00", "Mug 2,21.00")
	changed := rows().set("n1/zh/tool/2", "shortlist", "M1").set("n3/zh/tool/2", "unverified", "yes", "facts", "M3-B:price=20")
	m.rule(0, m.follow("regression", first, changed), map[string]string{"Mug 1": "", "Mug 2": "", "M3-B price=20": ""})
}

func TestABadRulingIsRefusedAndNothingIsRecorded(t *testing.T) {
	m := newMugShop(t)
	edit(t, m.path("cases.yaml"), "{model: m1, color: black}\n  qualifying: [M1-B]", "{model: [m1, m2], color: black}\n  qualifying: [M1-B, M2-B]")
	run := m.run(flawlessMugs(1, 24).set("n1/zh/tool/1", "shortlist", "M1").set("n3/zh/tool/1", "facts", "M3-B:glaze=matte"))
	says(t, m.rule(2, run, map[string]string{"Mug 1": "M2-B", "M3-B: glaze: matte": "yes"}).stderr, "not a variant of the product that was recommended")
	says(t, m.rule(2, run, map[string]string{"Mug 1": "M1-B", "M3-B: glaze: matte": "perhaps"}).stderr, "yes or no")
	says(t, sameshelf(t, 2, "review", m.faulty(), "--apply", write(t, m.path("other.csv"), "id,ruling\nc123,yes\n")).stderr, "another run")
	sameFigure(t, "open claims", len(m.claims(run)), 2)

	sameshelf(t, 0, "review", run)
	write(t, filepath.Join(run, "review", "claims.csv"), read(t, m.sheet(m.claims(run).set("*/*/*/*", "ruling", "yes"))))
	says(t, sameshelf(t, 2, "review", run).stderr, "not applied yet")
}

func TestAFlaggedRowWithNoAnswerIsNotOfferedForARuling(t *testing.T) {
	m := newMugShop(t)
	run := m.run(flawlessMugs(1, 24).prescored().set("n1/*/tool/*", "unverified", "yes"))
	says(t, sameshelf(t, 0, "review", run).all(), "no shortlist to rule on: 4", "claims.csv: 0 to rule on")
}

func TestFreeTextIsReviewedBlind(t *testing.T) {
	m := newMugShop(t)
	key := func(need, route string) study.Key {
		return study.Key{Need: need, Language: "en", Route: route, Repeat: 1}
	}
	run := m.logged(
		runlog.Session{
			Key: key("n1", "tool"), Shortlist: []string{"M1-B"}, Candidates: []string{"M1"}, Terms: []string{"beaker"},
			Prose: []runlog.Fact{{Variant: "M1-B", Value: "find_mugs says unbreakable"}},
		},
		runlog.Session{
			Key: key("n2", "page"), Shortlist: []string{"/mugs/M2?variant=M2-B"}, Candidates: []string{"M2"},
			Prose: []runlog.Fact{{Variant: "/mugs/M2?variant=M2-B", Value: "Black on the page https://shop.example/mugs/M2"}},
		},
		runlog.Session{Key: key("n3", "tool"), Shortlist: []string{"M3-B"}, Candidates: []string{"M9"}},
		runlog.Session{Key: key("n4", "tool"), Shortlist: []string{"M4-B"}, Candidates: []string{"M9"}},
		runlog.Session{Key: key("n6", "tool"), Shortlist: []string{}, Candidates: []string{}, NoMatch: "Nobody makes one", Bounded: new(true)},
	)
	for _, row := range m.claims(run) {
		if text := row["claim"] + row["request"] + row["kind"]; regexp.MustCompile(`tool|page|find_mugs|/mugs/`).MatchString(text) {
			t.Errorf("the route shows in %q", text)
		}
	}
	m.rule(0, run, map[string]string{
		"M1-B: … says unbreakable": "critical", "M2-B: Black on the … …": "yes", "Nobody makes one": "no",
		"M3-B: not shown in this session": "yes", "M4-B: not shown in this session": "no",
	})
	sameshelf(t, 0, "review", run)
	sameFigure(t, "the term", reviewRows(t, filepath.Join(run, "review", "terms.csv"))[0]["claim"], "beaker")
	c := m.judge(analyze.Hold, run).Latest().Condition("en", "tool")
	sameFigure(t, "found, false fits, critical, unclear", []int{c.Coverage.N, c.FalseFit.N, c.Critical.N, c.NoMatch.Unclear}, []int{2, 1, 1, 1})
	m.survivesItsWorksheet(run, "--study", m.study)
}

func TestAStudysRequestsAreReviewedBeforeARun(t *testing.T) {
	m := newMugShop(t)
	edit(t, m.path("cases.yaml"), "id: n1\n", "id: n1\n  draft: true\n")
	sameshelf(t, 0, "review", m.study)
	rows := reviewRows(t, m.path("requests.csv"))
	sameFigure(t, "the first row", []string{rows[0]["request"], rows[0]["claim"]}, []string{"Mug 1 in black", "1号杯子"})
	rows[0]["ruling"], rows[1]["ruling"] = "yes", "no"
	says(t, sameshelf(t, 0, "review", m.study, "--apply", m.sheet(slices.Concat(rows, rows[:1]))).stdout, "recorded: 2")
	sameFigure(t, "warned", warnsOf(m.judge(analyze.Ship, m.run(flawlessMugs(1, 24))), "requests_differ"), true)

	edit(t, m.path("cases.yaml"), "Mug 1 in black", "Mug 1, black")
	m.wants("incomplete", "incomplete:drafts", m.run(flawlessMugs(1, 24)))
	labels := write(t, m.path("labels.csv"), "need,qualifying\nn1,M1-B\nn2,M2-R\n")
	says(t, sameshelf(t, 1, "review", m.study, "--apply", labels).stdout, "n2: the sheet leaves out M2-B", "recorded: 1")
}
