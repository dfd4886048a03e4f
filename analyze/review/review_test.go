package review

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"sameshelf/analyze/score"
	"sameshelf/data/runlog"
)

func TestASheetGivesOnlyItsNewRulings(t *testing.T) {
	questions := []Question{{ID: "a1", Kind: score.KindRequest}, {ID: "b2", Kind: score.KindRequest}}
	known := map[string]runlog.Ruling{"b2": {Answer: score.Yes}, "gone": {Answer: score.No}}
	for sheet, want := range map[string]string{
		"id,ruling\na1,yes\nb2,":                     "a1 yes ann;",
		"Our review\n\nID;Ruling;Reviewer\nA1;No;bo": "a1 no bo;",
		"id,ruling\nb2,yes\ngone,yes":                "",
		"id,ruling\nb2,no":                           "b2 no ann;",
		"id,ruling\na1,yes\na1,yes":                  "a1 yes ann;",
		"id,ruling\na1,yes\na1,no":                   "twice, with different rulings",
		"id,ruling\nz9,yes":                          "for another run",
		"need,answer\na1,yes":                        "has id and ruling columns",
	} {
		path := filepath.Join(t.TempDir(), "sheet.csv")
		if err := os.WriteFile(path, []byte(sheet), 0o600); err != nil {
			t.Fatal(err)
		}
		rulings, err := Read(path, "", questions, known, "ann", time.Time{})
		got := ""
		for _, r := range rulings {
			got += r.Claim + " " + r.Answer + " " + r.Reviewer + ";"
		}
		if err == nil && got != want || err != nil && (want == "" || !strings.Contains(err.Error(), want)) {
			t.Errorf("%q gave %q and %v, want %q", sheet, got, err, want)
		}
	}
}
