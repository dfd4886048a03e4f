package report

import (
	"maps"
	"regexp"
	"slices"
	"testing"
	"text/template"

	"sameshelf/templates"
)

func load(t *testing.T, code string) *Words {
	t.Helper()
	w, err := NewWords(code)
	if err != nil {
		t.Fatal(err)
	}
	return w
}

var (
	action   = regexp.MustCompile(`\{\{.*?\}\}`)
	argument = regexp.MustCompile(`[{ ($]\.([a-z_]+)`)
)

// arguments lists the names that an entry reads.
func arguments(source string) (names []string) {
	for _, a := range action.FindAllString(source, -1) {
		for _, m := range argument.FindAllStringSubmatch(a, -1) {
			names = append(names, m[1])
		}
	}
	return names
}

func TestEveryLanguageHasEveryEntry(t *testing.T) {
	english := load(t, "en")
	if !slices.Contains(templates.Languages(), "zh") {
		t.Error("there is no Chinese")
	}
	for _, code := range templates.Languages() {
		w := load(t, code)
		if templates.Read(code+"/limits.md") == "" || templates.Read(code+"/method.md") == "" || templates.Read(code+"/conduct-limits.md") == "" || templates.Read(code+"/conduct-method.md") == "" {
			t.Errorf("%s lacks its limits or its method", code)
		}
		if len(w.entries) != len(english.entries) {
			t.Errorf("%s has %d groups, and English %d", code, len(w.entries), len(english.entries))
		}
		for group, entries := range english.entries {
			if got, want := slices.Sorted(maps.Keys(w.entries[group])), slices.Sorted(maps.Keys(entries)); group != "language" && !slices.Equal(got, want) {
				t.Errorf("%s %s has %v, want %v", code, group, got, want)
			}
			for name, source := range w.entries[group] {
				if _, err := template.New(name).Funcs(w.functions()).Parse(source); err != nil || source == "" && name != "space" {
					t.Errorf("%s %s.%s is empty or does not parse: %v", code, group, name, err)
				}
				for _, used := range arguments(source) {
					if !slices.Contains(arguments(entries[name]), used) {
						t.Errorf("%s %s.%s reads .%s, which the English does not", code, group, name, used)
					}
				}
			}
		}
	}
}

func TestEveryCauseAndMarkHasItsWords(t *testing.T) {
	w := load(t, "en")
	for from, to := range map[string]string{"cause": "title", "title": "cause", "layer": "next"} {
		for name := range w.entries[from] {
			if w.entries[to][name] == "" {
				t.Errorf("%s.%s has no %s", from, name, to)
			}
		}
	}
	for _, m := range marks {
		if w.entries["mark"][string(m.name)] == "" {
			t.Errorf("the mark %s has no name", m.name)
		}
	}
}

func TestSpacesGoBetweenHanAndLatinOnly(t *testing.T) {
	for _, c := range []struct {
		language, key string
		args          Args
		want          string
	}{
		{"zh", "evidence.alternatives", Args{"variants": []string{"A1", "B2", "C3"}}, "备选：A1、B2 和 C3。"},
		{"zh", "evidence.alternatives", Args{"variants": []string{"红杯", "蓝杯"}}, "备选：红杯和蓝杯。"},
		{"zh", "evidence.searched", Args{"terms": []string{"USB线 收纳"}}, "搜索了“USB线 收纳”。"},
		{"zh", "claim.unresolved", Args{"reference": "A1", "attribute": "price"}, "A1 的价格尚未确定。"},
		{"zh", "claim.unresolved", Args{"reference": "A1", "attribute": "ml"}, "A1 的 ml 尚未确定。"},
		{"en", "claim.unresolved", Args{"reference": "红杯", "attribute": "容量"}, "红杯 容量 is unresolved."},
	} {
		if got := load(t, c.language).Say(c.key, c.args); got != c.want {
			t.Errorf("%s %s = %q, want %q", c.language, c.key, got, c.want)
		}
	}
}
