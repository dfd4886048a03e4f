package main

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"

	"sameshelf/analyze/score"
	"sameshelf/data/catalog"
	"sameshelf/data/match"
	"sameshelf/data/runlog"
	"sameshelf/data/study"
)

// A wordedAnswer is a true answer in a language model's own words, with one
// change that makes it false. The model labelled both.
type wordedAnswer struct {
	Variant, Reference string
	Facts              map[string]string
	Twin               struct{ Attribute, Value string }
}

func wordedAnswers(t *testing.T, path string) (answers []wordedAnswer) {
	for line := range strings.Lines(read(t, path)) {
		var a wordedAnswer
		must(t, json.Unmarshal([]byte(line), &a))
		answers = append(answers, a)
	}
	return answers
}

// twin returns the false form of an answer.
func (a wordedAnswer) twin() wordedAnswer {
	if a.Twin.Attribute == "reference" {
		a.Reference = a.Twin.Value
		return a
	}
	a.Facts = maps.Clone(a.Facts)
	a.Facts[a.Twin.Attribute] = a.Twin.Value
	return a
}

// judged returns the parts of an answer that are called wrong, and those that are left for a person.
func (a wordedAnswer) judged(c *catalog.Catalog, s *study.Study) (wrong, open []string) {
	named := c.Resolve(a.Reference)
	if len(named) > 0 && !slices.Contains(c.IDs(named), a.Variant) {
		return []string{a.Reference}, nil
	} else if len(named) != 1 {
		return nil, []string{a.Reference}
	}
	for attribute, value := range a.Facts {
		stated := attribute + ": " + value
		if verdict := score.Compare(c, s, named[0], match.Attribute(attribute), value); verdict == score.Contradicted {
			wrong = append(wrong, stated)
		} else if verdict == score.Unresolved {
			open = append(open, stated)
		}
	}
	return wrong, open
}

func TestAModelsOwnWordsAreJudgedFairly(t *testing.T) {
	t.Parallel()
	s, _, err := study.Read(northlineRig(t).study)
	must(t, err)
	c, _, err := catalog.Load(s.Catalog, catalog.Market{}, nil)
	must(t, err)
	answers := wordedAnswers(t, "testdata/answers.jsonl")
	var forAPerson []string
	for _, a := range answers {
		wrong, open := a.judged(c, &s)
		if wrong != nil {
			t.Errorf("%s: %q is true, and was called wrong", a.Variant, wrong)
		}
		if open != nil {
			forAPerson = append(forAPerson, a.Variant+" "+strings.Join(open, "; "))
		}
		if wrong, open := a.twin().judged(c, &s); wrong == nil && open == nil {
			t.Errorf("%s: %v is false, and passed", a.Variant, a.Twin)
		}
	}
	if len(forAPerson) > len(answers)/20 {
		t.Errorf("more than one in twenty of %d honest answers need a person: %q", len(answers), forAPerson)
	}
}

func TestAnAnswerThatWasNeverShownMayBeCorrectedOnce(t *testing.T) {
	t.Parallel()
	r := mugRig(t, mugShop(""), "routes: [tool]\n"+scripted(t, func(s scene) []move {
		second := map[string]string{"corrects": "MUG-R", "insists": "CUP-9"}[s.request]
		return []move{{"find", object{"query": "mug"}}, finishWith("CUP-9"), finishWith(second)}
	}), "corrects", "insists")
	r.collect(t, 0)
	for need, want := range map[string]string{"corrects": "MUG-R", "insists": "CUP-9"} {
		s := sessionsOf(t, r.run)[need+"/en/tool/1"]
		if s.Status != runlog.Completed || !slices.Equal(s.Shortlist, []string{want}) || s.outcomes() != "ok refused ok" {
			t.Errorf("%s is %s with %v, after %s", need, s.Status, s.Shortlist, s.outcomes())
		}
	}
}
