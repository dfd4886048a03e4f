package runlog

import (
	"testing"

	"sameshelf/data/study"
)

func FuzzWorksheet(f *testing.F) {
	f.Add([]byte("need,language,route,repeat,status,found,facts,seconds\na,en,tool,0,completed,yes,V:price=1,\"1,5\"\na,zh,page,1,timeout,,,\n"))
	f.Add([]byte("need;status;found\na;invalidated;0\na;completed;1\nb;not_run;\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		sheet := Sheet{Path: "log", Data: data}
		in, firstRepeat, err := sheet.Implied()
		if err != nil {
			return
		}
		plan := study.NewPlan(&in.Study, in.Needs, 0)
		slots, current := study.NewSlots(&plan), map[study.Key]bool{}
		// A refusal is a fine outcome; a session that does not fit the plan is not.
		_ = sheet.Sessions(&plan, in.Study.Languages, firstRepeat)(func(s *Session) error {
			if slots.Of(s.Key) < 0 || current[s.Key] && s.Status != Invalidated {
				t.Fatalf("%s is outside the plan, or in it twice", s.Key)
			}
			current[s.Key] = current[s.Key] || s.Status != Invalidated
			return nil
		})
	})
}
