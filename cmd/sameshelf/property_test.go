package main

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"sameshelf/analyze"
	"sameshelf/data/study"
)

// forRandomMugRuns tries a property on seeded worksheets, from flawless to dire.
func forRandomMugRuns(t *testing.T, property func(*testing.T, *mugStudy, mugRows, *rand.Rand)) {
	t.Helper()
	mishaps := [][]string{
		{"shortlist", ""}, {"shortlist", "M#-R"}, {"shortlist", "M#"}, {"shortlist", "S#B;X9"}, {"ending", ""}, {"searches", "0"},
		{"status", "timeout"}, {"status", "mixed_route"}, {"status", "malformed"}, {"status", "invalidated"}, {"status", "not_run"},
		{"facts", "M#-B:price=1"}, {"facts", `M#-B:glaze=a\;b`}, {"unverified", "yes"}, {"resolved_locale", "en"}, {"seconds", "0.1"},
	}
	for seed := range uint64(10) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			random, rows := rand.New(rand.NewPCG(seed, 1)), flawlessMugs(1, 24)
			for range seed * seed * 2 {
				row, mishap := rows[random.IntN(len(rows))], mishaps[random.IntN(len(mishaps))]
				row[mishap[0]] = strings.ReplaceAll(mishap[1], "#", row["need"][1:])
			}
			property(t, newMugShop(t), rows, random)
		})
	}
}

func TestPairCellsAndStatusesAddUpToThePlan(t *testing.T) {
	forRandomMugRuns(t, func(t *testing.T, m *mugStudy, rows mugRows, _ *rand.Rand) {
		result, _ := summary(t, m.run(rows))
		run := result.Latest()
		sameFigure(t, "languages", len(run.Pairs), 2)
		for _, p := range run.Pairs {
			page, tool := run.Condition(p.Language, "page"), run.Condition(p.Language, "tool")
			sameFigure(t, "cells", []int{p.Of, p.Both + p.ToolOnly + p.PageOnly + p.Neither, p.Both + p.PageOnly, p.Both + p.ToolOnly}, []int{40, 40, page.Coverage.N, tool.Coverage.N})
			sessions := 0
			for _, n := range tool.Statuses {
				sessions += n
			}
			sameFigure(t, "sessions", sessions, 48)
		}
	})
}

func TestRowOrderChangesNoFigure(t *testing.T) {
	forRandomMugRuns(t, func(t *testing.T, m *mugStudy, rows mugRows, random *rand.Rand) {
		before, _ := summary(t, m.run(rows))
		random.Shuffle(len(rows), func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })
		after, _ := summary(t, m.run(rows))
		a, b := after.Latest(), before.Latest()
		sameFigure(t, "figures", []any{a.Conditions, a.Pairs, a.Families, a.Repairs, after.Decision.Slices}, []any{b.Conditions, b.Pairs, b.Families, b.Repairs, before.Decision.Slices})
	})
}

func TestRemovingARowNeverRaisesCoverageOrShipsItsSlice(t *testing.T) {
	forRandomMugRuns(t, func(t *testing.T, m *mugStudy, rows mugRows, random *rand.Rand) {
		// The tempting row to remove is the only false fit.
		at := random.IntN(len(rows))
		gone := rows[at]
		if random.IntN(2) == 0 {
			gone["shortlist"] = "T1"
		}
		before, _ := summary(t, m.run(rows))
		after, _ := summary(t, m.run(slices.Delete(rows, at, at+1)))
		for i, c := range after.Latest().Conditions {
			if was := before.Latest().Conditions[i].Coverage; c.Coverage.N > was.N || c.Coverage.Of != was.Of {
				t.Errorf("coverage went from %v to %v", was.Count, c.Coverage.Count)
			}
		}
		says(t, unmetRules(after, gone["language"], gone["route"]), "incomplete:open")
	})
}

func TestAReportsWorksheetImportsToTheSameFigures(t *testing.T) {
	forRandomMugRuns(t, func(t *testing.T, m *mugStudy, rows mugRows, random *rand.Rand) {
		run := m.run(rows)
		if claims := m.claims(run); claims != nil {
			for _, claim := range claims {
				answers := []string{"", "no", "yes"}
				if claim["claim"] == "X9" { // yes would name no variant
					answers[2] = "M1-B"
				}
				claim["ruling"] = answers[random.IntN(len(answers))]
			}
			sameshelf(t, 0, "review", run, "--apply", m.sheet(claims))
		}
		m.survivesItsWorksheet(run, "--study", m.study)
	})
}

func TestAnAgentThatDoesNothingNeverShips(t *testing.T) {
	for _, target := range []string{"0", "0.01", "1"} {
		m := newMugShop(t)
		edit(t, m.study, mugGate, "gate: {coverage: "+target+", consistency: 0}")
		for name, rows := range map[string]mugRows{
			"gives up":    flawlessMugs(1, 24).set("*/*/*/*", "shortlist", "", "ending", "bounded"),
			"times out":   flawlessMugs(1, 24).set("*/*/*/*", "status", "timeout"),
			"never began": flawlessMugs(1, 24).set("*/*/*/*", "status", "not_run"),
		} {
			result, _ := summary(t, m.run(rows))
			if slices.ContainsFunc(result.Decision.Slices, func(s analyze.Slice) bool { return s.Verdict == analyze.Ship }) {
				t.Errorf("an agent that %s ships at a target of %s", name, target)
			}
		}
	}
}

func TestBlocksAreShuffledByTheirSeedAndBalanced(t *testing.T) {
	orders := map[string]bool{}
	for seed := range uint32(60) {
		shape := int(seed % 12) // one to three languages, with one to four repeats
		plan := study.Plan{Languages: []string{"en", "zh", "de"}[:1+shape%3], Routes: []string{"page", "tool"}, Repeats: 1 + shape/3, Seed: seed}
		for i := range 24 {
			plan.Needs = append(plan.Needs, fmt.Sprint("n", i))
		}
		slots, seen, toolFirst := study.NewSlots(&plan), map[study.Key]bool{}, map[string]int{}
		for i, need := range plan.Needs {
			block := plan.Block(i)
			sameFigure(t, "the same seed", plan.Block(i), block)
			for _, key := range block {
				if key.Need != need || slots.Of(key) < 0 || seen[key] {
					t.Fatalf("seed %d: the block of %s has %s", seed, need, key)
				}
				page := key
				page.Route, seen[key] = "page", true
				if !seen[page] {
					toolFirst[key.Language]++
				}
			}
			if plan.BlockSize() == 8 {
				orders[strings.ReplaceAll(fmt.Sprint(block), need, "")] = true
			}
		}
		sameFigure(t, "sessions", len(seen), plan.Size())
		for _, language := range plan.Languages {
			sameFigure(t, "pairs with the tool route first", toolFirst[language], 12*plan.Repeats)
		}
	}
	if len(orders) < 100 {
		t.Errorf("only %d orders came up", len(orders))
	}
}
