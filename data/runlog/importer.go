package runlog

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"sameshelf/data/catalog"
	"sameshelf/data/match"
	"sameshelf/data/study"
	"sameshelf/data/table"
)

// Unstated is the language of a log that names none.
const Unstated = "und"

// A numbering counts the repeats of a log that numbers none.
type numbering map[study.Key]int

// next returns the first repeat of a session's need and condition that is still free.
func (n numbering) next(s *Session) int {
	repeat := n[s.Key] + 1
	if s.Status != Invalidated { // which the next row runs again
		n[s.Key] = repeat
	}
	return repeat
}

// Implied returns the study that a scored log implies: every need, condition
// and repeat that it mentions, with no catalog and no gate. firstRepeat is the
// number that the log counts repeats from.
func (sh Sheet) Implied() (in *study.Inputs, firstRepeat int, err error) {
	in = &study.Inputs{Study: study.Default(), Catalog: &catalog.Catalog{}}
	s := &in.Study
	s.Routes, s.Repeats, s.Agent.Kind, firstRepeat = nil, 0, "", 1
	needs, unnumbered := map[string]bool{}, numbering{}
	err = sh.each(func(session *Session, row table.Row) {
		if session.Found == nil && session.Shortlist != nil {
			row.Fail("a shortlist is scored against a catalog; give --study, or a found column")
		}
		if !needs[session.Need] {
			needs[session.Need] = true
			in.Needs = append(in.Needs, study.Need{ID: session.Need})
		}
		code := cmp.Or(session.Language, Unstated)
		if !slices.ContainsFunc(s.Languages, func(l study.Language) bool { return strings.EqualFold(l.Code, code) }) {
			s.Languages = append(s.Languages, study.Language{Code: code, Locale: code})
		}
		if route := cmp.Or(session.Route, study.Tool); !slices.Contains(s.Routes, route) {
			s.Routes = append(s.Routes, route)
		}
		if len(s.Languages)*len(s.Routes) > 1000 {
			row.Fail("over the limit of 1000 conditions; check the language and route columns")
		}
		if session.Repeat < 0 {
			session.Repeat = unnumbered.next(session)
		}
		s.Repeats, firstRepeat = max(s.Repeats, session.Repeat), min(firstRepeat, session.Repeat)
	})
	if err != nil {
		return nil, 0, err
	}
	if unknown := study.Without(s.Routes, []string{study.Page, study.Tool, study.Free}); len(unknown) > 0 && len(s.Routes) > 1 {
		return nil, 0, fmt.Errorf("%s has the routes %s; say which is which, as in --values route:%s=tool",
			sh.Path, strings.Join(s.Routes, ", "), unknown[0])
	}
	// Sorted, so that the order of the rows changes nothing.
	slices.SortFunc(in.Needs, func(a, b study.Need) int { return cmp.Or(len(a.ID)-len(b.ID), cmp.Compare(a.ID, b.ID)) })
	slices.SortFunc(s.Languages, func(a, b study.Language) int { return cmp.Compare(a.Code, b.Code) })
	study.SortRoutes(s.Routes)
	s.Repeats += 1 - firstRepeat
	s.Gate.Routes = s.Routes[:1]
	if slices.Contains(s.Routes, study.Tool) {
		s.Gate.Routes = []string{study.Tool}
	}
	in.Labels = make(study.Labels, len(in.Needs))
	return in, firstRepeat, study.CheckSize(len(in.Needs), len(s.Languages), len(s.Routes), s.Repeats)
}

// Sessions returns the sheet's rows as sessions of a plan. A row outside the
// plan, or a second current row for a key, is an error that names its lines.
func (sh Sheet) Sessions(plan *study.Plan, languages study.Languages, firstRepeat int) func(func(*Session) error) error {
	return func(yield func(*Session) error) error {
		slots := study.NewSlots(plan)
		spelled := map[string]string{}
		for _, id := range plan.Needs {
			spelled[match.Fold(id)] = id
		}
		lines, attempts := make([]int32, plan.Size()), make([]int32, plan.Size())
		var failed error
		unnumbered := numbering{}
		err := sh.each(func(s *Session, row table.Row) {
			if slots.Need(s.Need) < 0 {
				s.Need = cmp.Or(spelled[match.Fold(s.Need)], s.Need)
			}
			for _, l := range languages {
				if strings.EqualFold(s.Language, l.Code) || !slices.Contains(plan.Languages, s.Language) && (table.PlainName(s.Language) == table.PlainName(l.Locale) || table.PlainName(s.Language) == table.PlainName(l.Code)) ||
					s.Language == "" && len(languages) == 1 {
					s.Language, s.RequestedLocale = l.Code, l.Locale
				}
			}
			if s.Route == "" && len(plan.Routes) == 1 {
				s.Route = plan.Routes[0]
			}
			if s.Repeat >= 0 {
				s.Repeat += 1 - firstRepeat
			} else {
				s.Repeat = unnumbered.next(s)
			}
			slot := slots.Of(s.Key)
			switch {
			case slot < 0:
				row.Fail("%s is outside the plan: %s", s.Key, slots.Why(s.Key))
				return
			case s.Status == Invalidated:
			case lines[slot] != 0:
				row.Fail("%s is on line %d too; keep one row, or mark the earlier one invalidated", s.Key, lines[slot])
				return
			default:
				lines[slot] = int32(row.Line)
			}
			attempts[slot]++
			s.Attempt = int(attempts[slot])
			if s.Status != NotRun {
				failed = yield(s)
				if failed != nil {
					row.Fail("%v", failed)
				}
			}
		})
		return cmp.Or(failed, err)
	}
}
