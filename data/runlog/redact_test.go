package runlog

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"sameshelf/data/catalog"
	"sameshelf/data/study"
)

// Any part of the answer key may be somebody's password. It stays, and a secret that is no part of it goes.
func TestRedactionTakesSecretsAndLeavesTheAnswerKey(t *testing.T) {
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 2))
		cells := []string{
			fmt.Sprintf("SKU-%d", random.IntN(1e6)), fmt.Sprintf("%d.00", 1000+random.IntN(9000)), "true", "backpack",
			fmt.Sprintf("https://shop.test/item?key=mug-%d", random.IntN(1e3)), "Secret: 100200 Garden",
		}
		cell := cells[random.IntN(len(cells))]
		from := random.IntN(len(cell) - 3)
		common, opaque := cell[from:from+4+random.IntN(len(cell)-from-3)], fmt.Sprintf("z%xq", random.Uint64()>>random.IntN(50))
		var r Redactor
		r.Add(common)
		r.Spare(&study.Inputs{Catalog: &catalog.Catalog{Rows: [][]string{cells}}})
		session := r.With([]string{opaque})
		for _, cell := range cells {
			if got := session.Clean(cell + " " + opaque); got != cell+" REDACTED" {
				t.Fatalf("with the secrets %q and %q, %q became %q", common, opaque, cell, got)
			}
		}
		if got := session.Scrub("password " + common); strings.Contains(strings.TrimPrefix(got, "password "), common) {
			t.Fatalf("a setting kept %q: %q", common, got)
		}
	}
}

func TestAWrongPriceThatIsThePasswordIsStillScored(t *testing.T) {
	var r Redactor
	r.Add("4711", "k3y-4-the-store")
	record := Record{Session: Session{Facts: []Fact{{Attribute: "price", Value: "4711.00"}, {Attribute: "name", Value: "k3y-4-the-store"}}}}
	if got := r.sparing(record.plainValues()).Clean("4711.00 k3y-4-the-store"); got != "4711.00 REDACTED" {
		t.Errorf("got %q", got)
	}
}
