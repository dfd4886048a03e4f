package score

import (
	"testing"

	"sameshelf/data/platform"
	"sameshelf/data/study"
)

func TestATermIsForeignByItsScriptOrByItsOwner(t *testing.T) {
	need := &study.Need{
		Request: map[string]string{"en": "A warm beanie", "de": "Eine warme Mütze mit USB", "zh": "一顶 USB 帽子"},
		Terms:   map[string]platform.Names{"en": {"Beanie", "hat"}, "de": {"Mütze", "Haube", "Beanie"}, "zh": {"帽子"}},
	}
	for _, c := range []struct {
		language, term string
		want           bool
	}{
		{"de", "Mütze", false}, {"de", "Haube", false}, {"de", "beanie", true}, {"en", "hat", false},
		{"zh", "帽子", false}, {"zh", "cap", true}, {"zh", "USB", false}, {"en", "帽子", true},
	} {
		if got := isForeign(c.term, need, c.language); got != c.want {
			t.Errorf("%s in %s: foreign is %t", c.term, c.language, got)
		}
	}
}
