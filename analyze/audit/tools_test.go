package audit_test

import (
	"testing"
	"time"

	"sameshelf/analyze/audit"
	"sameshelf/data/contract"
)

// A local page can show neither: it is always a secure context, and cannot sign a token.
func TestFindingsOnTheAPIItself(t *testing.T) {
	now := time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)
	trial := func(feature string, days int) contract.Visit {
		return contract.Visit{API: true, Tools: []contract.Tool{{Name: "get_item"}}, Trials: []contract.Trial{{Feature: feature, Expires: now.AddDate(0, 0, days)}}}
	}
	a := audit.Tools(&contract.Inspection{Time: now, Pages: []contract.Visit{{}, trial("WebMCP", -1), trial("WebMCP", 10), trial("WebMCP", 90), trial("Other", -1)}})
	for i, want := range []string{"no_api", "trial_expiry", "trial_expiry", "", ""} {
		got := ""
		for _, f := range a.Pages[i].Findings {
			got += string(f.Rule)
		}
		if got != want {
			t.Errorf("page %d: %q, want %q", i, got, want)
		}
	}
	if a.Pages[1].Findings[0].Args["expired"] != true || a.Pages[2].Findings[0].Args["expired"] != false {
		t.Error("an expired token is not told from an expiring one")
	}
}
