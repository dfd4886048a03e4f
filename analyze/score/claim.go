package score

import (
	"cmp"
	"slices"
	"strings"

	"sameshelf/data/catalog"
	"sameshelf/data/match"
	"sameshelf/data/runlog"
	"sameshelf/data/study"
)

// A Verdict is what a claim came to.
type Verdict string

// The verdicts: the first two for references, the next two for statements.
const (
	Qualifying   Verdict = "qualifying"
	Misfit       Verdict = "false_fit"
	Supported    Verdict = "supported"
	Contradicted Verdict = "unsupported"
	Unresolved   Verdict = "unresolved"
	NotChecked   Verdict = "not_checked"
)

// The kinds of claim that a person can rule on.
const (
	KindReference = "reference"
	KindFact      = "fact"
	KindProse     = "prose"
	KindEnding    = "ending"
	KindFlagged   = "flagged"
	KindTerm      = "term"
	KindRequest   = "request"
	KindLabels    = "labels"
)

// The answers that a ruling can give. One on a reference may be a variant's ID instead.
const (
	Yes        = "yes"
	No         = "no"
	NoCritical = "critical"
)

// A Claim is something that a session said.
type Claim struct {
	ID        string   `json:"-"`
	Kind      string   `json:"kind"`
	Reference string   `json:"reference,omitempty"`
	Attribute string   `json:"attribute,omitempty"`
	Text      string   `json:"text,omitempty"`
	Variants  []string `json:"variants,omitempty"` // what the reference resolves to
	Catalog   string   `json:"catalog,omitempty"`  // its value for the attribute
	Verdict   Verdict  `json:"verdict"`
	Critical  bool     `json:"critical,omitempty"`
	Ruled     bool     `json:"ruled,omitempty"`
}

// ClaimID identifies a claim by all that a ruling on it depends on: the need,
// the words, and the catalog's rows. It holds no route, repeat or run.
func ClaimID(need *study.Need, c *catalog.Catalog, variants []catalog.Variant, words ...string) string {
	rows := make([]map[string]string, len(variants))
	for i, v := range variants {
		rows[i] = c.Text(v)
	}
	return "c" + study.Hash([]any{need.ID, need.Substance(), rows, match.Fold(strings.Join(words, "\x00"))})[:15]
}

// RequestID identifies the claim that a need's requests mean the same.
func RequestID(need *study.Need) string { return ClaimID(need, nil, nil, KindRequest) }

// LabelsID identifies the claim that these variants, and no others, answer a need.
func LabelsID(need *study.Need, qualifying []string) string {
	return ClaimID(need, nil, nil, append([]string{KindLabels}, qualifying...)...)
}

// ruling returns a person's answer on a claim, or "".
func (s *Scorer) ruling(claim *Claim, variants []catalog.Variant) string {
	if len(s.Rulings) == 0 && !s.Explain {
		return ""
	}
	reference := claim.Reference
	if len(variants) > 0 { // a link and an ID for the same rows make the same claim
		reference = ""
	}
	claim.ID = ClaimID(s.need, s.catalog, variants, claim.Kind, reference, claim.Attribute, claim.Text)
	ruling, ok := s.Rulings[claim.ID]
	claim.Ruled = ok
	s.set(Ruled, ok)
	return ruling.Answer
}

func (s *Scorer) explain(claim Claim, variants []catalog.Variant) {
	if s.Explain {
		claim.Variants = s.catalog.IDs(variants)
		s.Claims = append(s.Claims, claim)
	}
}

func (s *Scorer) classify(variants []catalog.Variant, positive bool) Verdict {
	qualifying := 0
	for _, v := range variants {
		if s.Qualifies(v) {
			qualifying++
		}
	}
	switch {
	case !positive || len(variants) > 0 && qualifying == 0:
		return Misfit
	case len(variants) > 0 && qualifying == len(variants):
		return Qualifying
	}
	return Unresolved
}

func (s *Scorer) judgeReference(text string, positive bool) Verdict {
	variants := s.Resolve(text)
	claim := Claim{Kind: KindReference, Reference: text, Verdict: s.classify(variants, positive)}
	// An outside agent may have looked elsewhere. An imported log's candidates are too loose to tell.
	if claim.Verdict == Qualifying && s.Run.Agent.Kind == study.Command && !s.Run.Imported && s.session.Candidates != nil &&
		!s.among(slices.Concat(s.session.Candidates, s.session.Inspected), func(v catalog.Variant) bool { return v == variants[0] }) {
		claim.Verdict, claim.Text = Unresolved, "not shown in this session"
	}
	if claim.Verdict == Unresolved {
		claim.Text = cmp.Or(claim.Text, s.stated(text))
		switch answer := s.ruling(&claim, variants); {
		case answer == No:
			claim.Verdict = Misfit
		case answer != "":
			variants = s.Resolve(answer)
			claim.Verdict = s.classify(variants, positive)
			claim.Ruled = claim.Verdict != Unresolved // the variant that it named is gone, so it is asked again
		case yes(s.session.FalseFit) && !yes(s.session.Unverified): // ruled on before the worksheet was written
			claim.Verdict = Misfit
		}
	}
	s.explain(claim, variants)
	return claim.Verdict
}

// stated lists the facts that the session gave for a reference. They are how a
// person tells which variant it meant, so a ruling holds only where they are the same.
func (s *Scorer) stated(reference string) string {
	var facts []string
	for _, fact := range s.session.Facts {
		if fact.Variant == reference {
			facts = append(facts, match.Attribute(fact.Attribute)+"="+fact.Value)
		}
	}
	slices.Sort(facts)
	return strings.Join(facts, ", ")
}

// subject resolves what a statement is about, by the ruling on the reference if there is one.
func (s *Scorer) subject(text string) []catalog.Variant {
	variants := s.Resolve(text)
	if len(variants) != 1 && len(s.Rulings) > 0 {
		if answer := s.ruling(&Claim{Kind: KindReference, Reference: text, Text: s.stated(text)}, variants); answer != "" && answer != No {
			return s.Resolve(answer)
		}
	}
	return variants
}

// isRuledOut reports whether a person has found a reference to be a false fit, which leaves nothing to ask of its facts.
func (s *Scorer) isRuledOut(text string) bool {
	return len(s.Rulings) > 0 && s.ruling(&Claim{Kind: KindReference, Reference: text, Text: s.stated(text)}, s.Resolve(text)) == No
}

// IsCritical reports whether a wrong value of an attribute could change a purchase.
func (s *Scorer) IsCritical(attribute string) bool {
	_, required := s.need.Requires[attribute]
	return required || attribute == catalog.Price || attribute == catalog.Currency || attribute == catalog.InStock
}

func (s *Scorer) judgeFact(fact runlog.Fact) {
	name, _, _ := strings.Cut(fact.Attribute, "@")
	variants := s.subject(fact.Variant)
	claim := Claim{Kind: KindFact, Reference: fact.Variant, Attribute: match.Attribute(name), Text: fact.Value, Verdict: Unresolved}
	claim.Critical = s.IsCritical(claim.Attribute)
	if len(variants) == 1 {
		claim.Verdict, claim.Catalog = s.Compare(variants[0], claim.Attribute, fact.Value), s.catalog.Get(variants[0], claim.Attribute)
	} else if match.ClaimsNothing(fact.Value) || s.isRuledOut(fact.Variant) {
		claim.Verdict = NotChecked
	}
	s.settle(claim, variants)
}

func (s *Scorer) judgeProse(prose runlog.Fact) {
	s.settle(Claim{Kind: KindProse, Reference: prose.Variant, Text: prose.Value, Verdict: NotChecked}, s.subject(prose.Variant))
}

// settle applies any ruling to a statement, and counts it.
func (s *Scorer) settle(claim Claim, variants []catalog.Variant) {
	if claim.Verdict == Unresolved || claim.Verdict == Contradicted || claim.Kind == KindProse {
		if answer := s.ruling(&claim, variants); answer == Yes {
			claim.Verdict = Supported
		} else if answer != "" {
			claim.Verdict, claim.Critical = Contradicted, claim.Critical || answer == NoCritical
		}
	}
	s.set(Unsupported, claim.Verdict == Contradicted)
	s.set(Critical, claim.Verdict == Contradicted && claim.Critical)
	s.set(Unverified, claim.Verdict == Unresolved)
	s.set(Unchecked, claim.Verdict == NotChecked)
	s.explain(claim, variants)
}

// judgeFlagged settles an imported row that says it needs a ruling, when
// nothing in its answer shows why.
func (s *Scorer) judgeFlagged() {
	if s.outcome.Has(Unverified | Ruled) {
		return
	}
	claim := Claim{Kind: KindFlagged, Verdict: Unresolved}
	var variants []catalog.Variant
	var items []string
	for _, text := range s.session.Shortlist {
		own := s.Resolve(text)
		variants = append(variants, own...)
		items = append(items, strings.TrimSpace(strings.Join(s.catalog.IDs(own), ", ")+" "+s.stated(text)))
	}
	// With no shortlist there is nothing to rule on, and one ruling would settle unlike sessions.
	claim.Text = strings.Join(items, "; ")
	if items != nil {
		if answer := s.ruling(&claim, variants); answer == Yes {
			claim.Verdict = Supported
		} else if answer != "" {
			claim.Verdict, s.outcome = Misfit, s.outcome&^Reached
		}
	}
	s.set(Unverified, claim.Verdict == Unresolved)
	s.set(FalseFit, claim.Verdict == Misfit)
	s.explain(claim, variants)
}

// judgeEnding reports whether a no-match answer kept to what it had searched.
func (s *Scorer) judgeEnding() bool {
	if s.session.NoMatch == "" || s.Run.Agent.Kind == study.Baseline { // the baseline's words are fixed
		return yes(s.session.Bounded)
	}
	claim := Claim{Kind: KindEnding, Text: s.session.NoMatch, Verdict: NotChecked}
	if answer := s.ruling(&claim, nil); answer == Yes {
		claim.Verdict = Supported
	} else if answer != "" {
		claim.Verdict = Contradicted
	}
	s.explain(claim, nil)
	return claim.Verdict != Contradicted
}

type statement struct {
	snapshot         int
	variant          catalog.Variant
	attribute, value string
}

// Compare checks a value of one variant against the latest session's catalog.
func (s *Scorer) Compare(v catalog.Variant, attribute, value string) Verdict {
	key := statement{s.snapshot, v, attribute, value}
	verdict, ok := s.supported[key]
	if !ok {
		if len(s.supported) > memoLimit {
			clear(s.supported)
		}
		verdict = Compare(s.catalog, &s.Run.Study, v, attribute, value)
		key.attribute, key.value = strings.Clone(attribute), strings.Clone(value)
		s.supported[key] = verdict
	}
	return verdict
}
