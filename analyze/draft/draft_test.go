package draft

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"sameshelf/data/catalog"
	"sameshelf/data/study"
)

func randomCatalog(t *testing.T, seed uint64) *catalog.Catalog {
	t.Helper()
	random := rand.New(rand.NewPCG(seed, 1))
	export := "variant_id,product_id,name,price,currency,in_stock,category,color\n"
	for product := range 8 + random.IntN(30) {
		category := []string{"mug", "teapot", "kettle"}[random.IntN(3)]
		for _, color := range []string{"red", "blue", "green"}[:1+random.IntN(3)] {
			export += fmt.Sprintf("p%d-%s,p%[1]d,Model %[1]d %[3]s,%d,USD,%t,%[3]s,%[2]s\n", product, color, category, 5+random.IntN(90), random.IntN(5) > 0)
		}
	}
	c, _, err := catalog.Load([]catalog.Source{{File: "http://shop.test/export.csv"}}, catalog.Market{}, func(string) ([]byte, error) { return []byte(export), nil })
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestDraftsAreAnswerableAndNeverRepeat(t *testing.T) {
	for seed := range uint64(20) {
		s := study.Default()
		s.Languages, s.Store.Currency = study.Languages{{Code: "en", Locale: "en-US"}}, "USD"
		d := Drafter{
			Catalog: randomCatalog(t, seed), Study: &s,
			Phrase: func(_ string, w Wish) string { return w.Subject }, IsDeep: func(catalog.Variant, []string) bool { return false },
		}
		needs, unsupported := d.Draft(2)
		holdout, _ := d.Draft(1)
		if len(needs) != 12 || len(holdout) != 6 || !slices.Contains(unsupported, Deeper) {
			t.Fatalf("seed %d: %d and %d needs, without %v", seed, len(needs), len(holdout), unsupported)
		}
		if first, second := needs[2].Terms["en"][0], needs[3].Terms["en"][0]; first == second || !slices.Contains(needs[4].Reminders, "not_short") && needs[4].Terms["en"][0] != "mug" {
			t.Errorf("seed %d: the synonyms are of %s and %s, and the first short term is %+v", seed, first, second, needs[4])
		}
		seen := map[string]bool{}
		for _, need := range slices.Concat(needs, holdout) {
			matches := len(d.Catalog.Qualifying(need.Requires))
			if (matches == 0) != (need.Family == NoMatch) || !need.Draft || seen[need.ID] || seen[need.Requires.Signature()] {
				t.Errorf("seed %d: %+v has %d matches, repeats another, or is not marked as a draft", seed, need.Need, matches)
			}
			seen[need.ID], seen[need.Requires.Signature()] = true, true
		}
	}
}
