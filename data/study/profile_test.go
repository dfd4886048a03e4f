package study

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"sameshelf/data/profile"
)

func profileOf(t *testing.T, text []byte) (profile.Profile, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "study.profile.yaml")
	if err := os.WriteFile(path, text, 0o644); err != nil {
		t.Fatal(err)
	}
	return readProfile(path, []string{"no"})
}

// A store's wording stays text in the profile, whatever it looks like to YAML.
func TestAProfileReadsBackAsItWasWritten(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 4))
	parts := []string{"'", `"`, ": ", " #", "- ", "{}", "[a]", "null", "no", "1.0", "售罄", "&x", "*x", `\n`, "%", "|"}
	wording := func() string {
		return strings.TrimSpace(parts[random.IntN(len(parts))] + parts[random.IntN(len(parts))] + parts[random.IntN(len(parts))])
	}
	for range 100 {
		want := profile.Profile{"no": {
			Labels: map[string]string{wording(): "color"},
			Page:   profile.Page{Nothing: wording(), SoldOut: []string{wording()}, Price: []string{`p[title="a: b"]`}},
			Tools:  map[string]profile.Tool{wording(): {Arguments: map[string]string{"type": wording()}}},
		}}
		got, err := profileOf(t, want.YAML())
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Fatalf("%v\n%s\n%s", err, diff, want.YAML())
		}
	}
}

func TestASlipInAProfileIsNamedByLine(t *testing.T) {
	for text, want := range map[string]string{
		"no:\n  page:\n    price: 'p..x'\n":         ":3: no.page.price is not a CSS selector",
		"no:\n  page:\n    serch_box: input\n":      "search_box",
		"no:\n  tools:\n    get: {takes: number}\n": ":3: no.tools.get.takes",
	} {
		if _, err := profileOf(t, []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", text, err, want)
		}
	}
}
