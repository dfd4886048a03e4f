package analyze

import (
	"math/rand/v2"
	"testing"

	"sameshelf/analyze/code"
)

func TestATargetIsMetMissedOrUndecided(t *testing.T) {
	for _, c := range []struct {
		name                string
		found, best, unread int // of 40
		share               *float64
		verdict             string
		why                 code.Code
	}{
		{"exactly met", 34, 34, 0, new(0.85), Ship, "coverage"},
		{"one short", 33, 33, 0, new(0.85), Hold, "coverage"},
		{"an open session could meet it", 33, 34, 0, new(0.85), Incomplete, code.RuleCoverageOpen},
		{"an unread session could meet it", 33, 34, 1, new(0.85), Incomplete, code.RuleCoverageUnread},
		{"short even with the unread ones", 30, 33, 3, new(0.85), Hold, "coverage"},
		{"no target", 40, 40, 0, nil, Incomplete, code.RuleCoverageUnset},
		{"nothing found against a target of nothing", 0, 0, 0, new(0.0), Incomplete, code.RuleCoverageUnset},
	} {
		if r := target(RuleCoverage, Count{c.found, 40}, c.best, c.share, c.unread); r.Verdict != c.verdict || r.Code != c.why {
			t.Errorf("%s: %s for %s, want %s for %s", c.name, r.Verdict, r.Code, c.verdict, c.why)
		}
	}
}

// Whatever the open sessions turn out to be, a verdict that was given stands.
func TestSettlingOpenSessionsNeverReversesAVerdict(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 2000 {
		of := 1 + random.IntN(60)
		best := random.IntN(of + 1)
		found, share := random.IntN(best+1), float64(1+random.IntN(100))/100
		settled := found + random.IntN(best-found+1)
		before, after := target(RuleCoverage, Count{found, of}, best, &share, 0), target(RuleCoverage, Count{settled, of}, settled, &share, 0)
		if after.Verdict == Incomplete || before.Verdict != Incomplete && before.Verdict != after.Verdict {
			t.Fatalf("%d to %d of %d against %v is %s, and %d is %s", found, best, of, share, before.Verdict, settled, after.Verdict)
		}
	}
}

func TestADefectThatTheLogCannotShowIsNotCountedAsAbsent(t *testing.T) {
	for seen, want := range map[*Count]string{nil: Incomplete, {0, 48}: Ship, {1, 48}: Hold} {
		if r := defect(RuleFalseFit, seen, Incomplete, code.RuleFalseFitUnobserved); r.Verdict != want {
			t.Errorf("%v false fits are %s, want %s", seen, r.Verdict, want)
		}
	}
}
