package shelf

import (
	"slices"

	"sameshelf/analyze/proof"
	"sameshelf/data/match"
)

// A Shelf is a set of entries, with what they show together of how each condition was read.
type Shelf struct {
	Plan

	journals Journals
	trust    []proof.Trust // by condition
	finds    []bool        // some product was found
}

// Open reads through the journals of one check.
func Open(journals Journals) (*Shelf, error) {
	s := &Shelf{Plan: journals[0].Plan, journals: journals, finds: make([]bool, len(journals[0].Conditions))}
	for range s.Conditions {
		s.trust = append(s.trust, proof.NewTrust())
	}
	return s, journals.each(func(e *Entry) {
		for i, look := range e.Looks {
			s.finds[i] = s.finds[i] || look.Found
			for _, agreed := range look.Agreeing {
				for range agreed.Variants {
					s.trust[i].Count(agreed.Source, true)
				}
			}
			for _, r := range look.Remarks {
				if r.Source != nil {
					s.trust[i].Count(*r.Source, false)
				}
			}
		}
	})
}

// each visits every entry with its remarks settled, the gravest first.
func (s *Shelf) each(visit func(*Entry)) error {
	return s.journals.each(func(e *Entry) {
		for i := range e.Looks {
			for n := range e.Looks[i].Remarks {
				s.settle(e, i, &e.Looks[i].Remarks[n])
			}
			slices.SortStableFunc(e.Looks[i].Remarks, func(a, b Remark) int { return a.Result.rank() - b.Result.rank() })
		}
		visit(e)
	})
}

// settle gives a remark the result and reason that the whole shelf, and the other route, bear out.
func (s *Shelf) settle(e *Entry, condition int, r *Remark) {
	if r.Reason == SearchDead && s.finds[condition] {
		r.Reason = NotReturned
	}
	if r.Source == nil {
		return
	} else if !s.trust[condition].Believes(*r.Source, r.InWords) {
		r.Result, r.Reason = Unread, Unsettled
		return
	}
	own := s.Conditions[condition]
	at := slices.IndexFunc(s.Conditions, func(c Condition) bool { return c.Language == own.Language && c.Route != own.Route })
	if at < 0 {
		return
	}
	other := &e.Looks[at]
	showsTheSame := slices.ContainsFunc(other.Remarks, func(o Remark) bool {
		return o.Source != nil && o.Source.Attribute == r.Source.Attribute && o.Variant == r.Variant && match.Same(o.Shown, r.Shown)
	})
	agreesWithExport := slices.ContainsFunc(other.Agreeing, func(a Agreed) bool {
		return a.Source.Attribute == r.Source.Attribute && slices.Contains(a.Variants, r.Variant)
	})
	if showsTheSame {
		r.Reason = StoreDiffers
	} else if agreesWithExport && r.Reason == Differs {
		r.Reason = RouteDiffers
	}
}

// on returns the gravest of a settled look's remarks on a variant. With none, its result is [OK].
func (l *Look) on(variant int) Remark {
	for _, r := range l.Remarks {
		if r.Variant == variant || r.Variant == WholeProduct {
			return r
		}
	}
	return Remark{Result: OK}
}

// result returns the gravest result of any variant in a settled look.
func (l *Look) result() Result {
	if len(l.Remarks) == 0 {
		return OK
	}
	return l.Remarks[0].Result
}
