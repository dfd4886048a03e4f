// Package review writes the sheets on which people settle what a rule cannot,
// and reads their answers back as rulings.
//
// A sheet is blind: each claim stands once, those that decide the verdict
// first, in an order fixed by their hashes, with nothing that tells the route, the repeat or how often it was made.
package review

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	"sameshelf/analyze/score"
	"sameshelf/data/catalog"
	"sameshelf/data/contract"
	"sameshelf/data/match"
	"sameshelf/data/runlog"
	"sameshelf/data/study"
	"sameshelf/data/table"
)

// A Question is one row of a sheet.
type Question struct {
	ID, Kind string
	Request  string
	Claim    string
	Evidence string
	Shown    string // what the store showed of it, in a session that made the claim
	Ruled    bool
	// Waits says that the verdict cannot be given, or is a hold, until this is ruled on.
	Waits bool

	among   []string // for a reference: the variants that it could mean, if any are known
	fitting []string // and those of them that qualify
	catalog *catalog.Catalog

	reference, attribute string
	about                []string // the variants that it is about, if any are known
}

// Questions returns a run's claims, and the search terms that an agent chose for
// itself. blank counts the imported rows that ask for a ruling and show no answer.
func Questions(key *score.AnswerKey) (claims, terms []Question, blank int, err error) {
	scorer := key.NewScorer()
	scorer.Explain = true
	found, searched := map[string]Question{}, map[[3]string]bool{}
	madeIn := map[runlog.AttemptKey][]string{} // the claims that each session was the first to make
	err = key.Run.Sessions(func(s *runlog.Session) error {
		place := key.Slots.Need(s.Need)
		if !scorer.Score(s, place).Scored() {
			return nil
		}
		need, c := key.Need(place), scorer.Catalog()
		for _, claim := range scorer.Claims {
			if _, asked := found[claim.ID]; claim.ID != "" && !asked && !awaitsItsReference(claim, scorer.Claims) {
				attempt := runlog.AttemptKey{Key: s.Key, Attempt: s.Attempt}
				found[claim.ID], madeIn[attempt] = ask(scorer, need, claim), append(madeIn[attempt], claim.ID)
			} else if claim.ID == "" && claim.Kind == score.KindFlagged {
				blank++
			}
		}
		request, own := need.Request[s.Language], need.Terms[s.Language]
		for _, term := range s.Terms {
			use := [3]string{s.Need, s.Language, term}
			if searched[use] || request == "" {
				continue
			}
			searched[use] = true
			if kept := len(own) > 0 && match.Same(term, own[0]) || match.Contains(request, term); !kept {
				id := score.ClaimID(need, c, nil, score.KindTerm, s.Language, term)
				_, ruled := key.Rulings[id]
				found[id] = Question{ID: id, Kind: score.KindTerm, Request: request, Claim: term, Evidence: requests(need, s.Language), Ruled: ruled}
			}
		}
		return nil
	})
	err = cmp.Or(err, key.Run.Attempts(func(steps []runlog.Step) {
		for _, id := range madeIn[runlog.AttemptKey{Key: steps[0].Key, Attempt: steps[0].Attempt}] {
			q := found[id]
			q.Shown = q.shownIn(steps)
			found[id] = q
		}
	}))
	ids := slices.Sorted(maps.Keys(found))
	slices.SortStableFunc(ids, func(a, b string) int { return strings.Compare(found[a].part(), found[b].part()) })
	for _, id := range ids {
		if q := found[id]; q.Kind == score.KindTerm {
			terms = append(terms, q)
		} else {
			claims = append(claims, q)
		}
	}
	return claims, terms, blank, err
}

// awaitsItsReference reports whether a claim is about a reference that is itself in question. Once that is ruled on, it can be checked.
func awaitsItsReference(claim score.Claim, all []score.Claim) bool {
	return claim.Kind == score.KindFact && slices.ContainsFunc(all, func(other score.Claim) bool {
		return other.Kind == score.KindReference && other.Reference == claim.Reference && other.Verdict == score.Unresolved
	})
}

// part names the part of a sheet that a question is in. The names sort in the sheet's order.
func (q Question) part() string {
	if q.Waits {
		return "decides the verdict"
	}
	return "optional"
}

// maxShown bounds the variants whose facts stand beside a claim.
const maxShown = 8

// shownIn lists the facts that some steps showed of a question's variants, in a form that tells no route.
func (q Question) shownIn(steps []runlog.Step) string {
	rows := map[bool][]string{} // by whether they are of a variant
	for _, step := range steps {
		for _, item := range step.Shown {
			if !q.isAbout(item) {
				continue
			}
			cells := []string{item.Name}
			for _, attribute := range slices.Sorted(maps.Keys(item.Facts)) {
				if q.catalog.Has(attribute) || attribute == q.attribute {
					cells = append(cells, attribute+": "+item.Facts[attribute])
				}
			}
			if row := strings.Join(cells, "; "); !slices.Contains(rows[item.Variant], row) {
				rows[item.Variant] = append(rows[item.Variant], row)
			}
		}
	}
	// A product's own line has only its lowest price, so it stands only where no variant was shown.
	shown := rows[len(rows[true]) > 0]
	return strings.Join(shown[max(0, len(shown)-maxShown):], "\n")
}

// isAbout reports whether a store's item is what a question asks about.
func (q Question) isAbout(item contract.Item) bool {
	if q.about != nil {
		return slices.ContainsFunc(q.catalog.IDs(q.catalog.Seen(item)), func(id string) bool { return slices.Contains(q.about, id) })
	}
	place := catalog.Place(item.URL)
	return match.Contains(q.reference, item.Name) || match.Same(q.reference, item.Reference()) || len(place) > 1 && match.Contains(q.reference, place)
}

// giveaway matches words that would tell a reviewer which route an answer came by.
var giveaway = regexp.MustCompile(`(?i)https?://[!-~]+|\b(web ?mcp|tools?|tool calls?|(web ?)?pages?|search (box|bar)|click(ed|ing)?|[a-z]+(_[a-z]+)+\(\))\b|工具|页面|网页|点击|搜索框`)

func ask(scorer *score.Scorer, need *study.Need, claim score.Claim) Question {
	c, tools := scorer.Catalog(), scorer.Run.Study.Store.Tools
	// A claim can come from sessions in any language, so it stands beside every request.
	q := Question{ID: claim.ID, Kind: claim.Kind, Request: requests(need, ""), Ruled: claim.Ruled, catalog: c}
	variants := claim.Variants
	if claim.Kind == score.KindReference { // as it was given, whatever it has been ruled to mean
		variants = c.IDs(scorer.Resolve(claim.Reference))
		q.among = variants
	}
	q.reference, q.attribute = claim.Reference, claim.Attribute
	q.Waits = claim.Verdict == score.Unresolved || claim.Verdict == score.Contradicted && claim.Critical
	// A reference with an option that the catalog lacks still names a product, whose variants a person can choose from.
	product, options, _ := strings.Cut(claim.Reference, " [")
	listed := variants
	if len(variants) == 0 && claim.Kind == score.KindReference {
		listed = c.IDs(scorer.Resolve(product))
	}
	var rows []string
	for _, id := range listed {
		q.about = append(q.about, id)
		v := scorer.Resolve(id)[0]
		if scorer.Qualifies(v) {
			q.fitting = append(q.fitting, id)
		}
		cells := []string{id}
		for _, attribute := range c.Attributes() {
			if values := c.Values(v, attribute); values != nil {
				cells = append(cells, attribute+": "+strings.Join(values, " / "))
			}
		}
		rows = append(rows, strings.Join(cells, "; "))
	}
	q.Evidence = strings.Join(rows[:min(len(rows), 30)], "\n")
	if rows == nil {
		q.Evidence = "Required: " + strings.TrimPrefix(fmt.Sprint(need.Requires), "map")
	}
	// The page route tends to give links and the tool route IDs, so neither is shown if it can be helped.
	subject := claim.Reference
	switch {
	case claim.Kind == score.KindFlagged: // its text names them
	case len(variants) == 1:
		subject = variants[0]
	case len(variants) > 1:
		subject = c.Get(scorer.Resolve(variants[0])[0], catalog.Name)
	case strings.Contains(product, "/"):
		product, _, _ = strings.Cut(product, "?")
		subject = strings.TrimSuffix(path.Base(product)+" ["+options, " [")
	}
	text := claim.Text
	if claim.Kind == score.KindProse || claim.Kind == score.KindEnding {
		for _, name := range slices.Concat(tools.Search, tools.Detail, tools.Read) {
			text = strings.ReplaceAll(text, name, "…")
		}
		text = giveaway.ReplaceAllString(text, "…")
	}
	q.Claim = strings.Trim(strings.Join(slices.DeleteFunc([]string{subject, claim.Attribute, text}, func(s string) bool { return s == "" }), ": "), " ")
	return q
}

func requests(need *study.Need, except string) string {
	var lines []string
	for _, language := range slices.Sorted(maps.Keys(need.Request)) {
		if language != except {
			lines = append(lines, need.Request[language])
		}
	}
	return strings.Join(lines, "\n")
}

// Requests asks, before any run, whether each need's requests mean the same.
func Requests(in *study.Inputs, rulings map[string]runlog.Ruling) []Question {
	first := in.Study.Languages[0].Code
	questions := make([]Question, len(in.Needs))
	for i := range in.Needs {
		need := &in.Needs[i]
		_, ruled := rulings[score.RequestID(need)]
		questions[i] = Question{
			ID: score.RequestID(need), Kind: score.KindRequest, Request: need.Request[first], Claim: requests(need, first),
			Waits: need.Draft, Evidence: need.ID + " requires " + strings.TrimPrefix(fmt.Sprint(need.Requires), "map"), Ruled: ruled,
		}
	}
	return questions
}

// Pending keeps the questions that nobody has answered.
func Pending(questions []Question) []Question {
	return slices.DeleteFunc(slices.Clone(questions), func(q Question) bool { return q.Ruled })
}

// Write writes a sheet. wording gives the question for a kind of claim.
func Write(w io.Writer, questions []Question, wording func(kind string) string) error {
	sheet := table.NewWriter(w, "id", "part", "kind", "request", "claim", "evidence", "shown", "question", "ruling", "reviewer")
	for _, q := range questions {
		sheet.Write(q.ID, q.part(), q.Kind, q.Request, q.Claim, q.Evidence, q.Shown, wording(q.Kind), "", "")
	}
	return sheet.Flush()
}

// Read returns the new rulings on a sheet; a row with none is left for later.
// reviewer stands for the rows that name nobody.
func Read(path, encoding string, questions []Question, known map[string]runlog.Ruling, reviewer string, now time.Time) ([]runlog.Ruling, error) {
	data, err := table.ReadFile(path, table.MaxBytes)
	if err != nil {
		return nil, err
	}
	t, err := table.Parse(path, data, encoding, func(t *table.Table) bool { return t.Has("id") && t.Has("ruling") })
	if err != nil {
		return nil, fmt.Errorf("%w; a review sheet has id and ruling columns", err)
	}
	byID := map[string]Question{}
	for _, q := range questions {
		byID[q.ID] = q
	}
	id, answer, by := t.Column("id"), t.Column("ruling"), t.Column("reviewer")
	var rulings []runlog.Ruling
	given := map[string]string{}
	for row := range t.Rows() {
		if row.Get(answer) == "" {
			continue
		}
		q, asked := byID[match.Fold(row.Get(id))]
		if _, settled := known[match.Fold(row.Get(id))]; !asked && settled {
			continue // another ruling has since made it moot
		} else if !asked {
			row.Fail("there is no claim %q here; this sheet is for another run, or its id was changed", row.Get(id))
			continue
		}
		ruling, err := q.answer(row.ID(answer))
		if err != nil {
			row.Fail("%v", err)
		} else if earlier, twice := given[q.ID]; twice && earlier != ruling {
			row.Fail("the claim %s is on the sheet twice, with different rulings", q.ID)
		}
		repeated := cmp.Or(given[q.ID], known[q.ID].Answer) == ruling
		given[q.ID] = ruling
		if repeated {
			continue
		}
		rulings = append(rulings, runlog.Ruling{Claim: q.ID, Kind: q.Kind, Text: q.Claim, Answer: ruling, Reviewer: cmp.Or(row.Get(by), reviewer), Time: now})
	}
	return rulings, t.Err()
}

func (q Question) answer(cell string) (string, error) {
	statement := q.Kind == score.KindFact || q.Kind == score.KindProse
	if q.Kind == score.KindReference {
		if variants := q.catalog.Resolve(cell); len(variants) == 1 {
			id := q.catalog.ID(variants[0])
			if len(q.among) > 0 && !slices.Contains(q.among, id) {
				return "", fmt.Errorf("%s is not a variant of the product that was recommended; write one of %.200s, or no", id, strings.Join(q.among, ", "))
			}
			return id, nil
		}
	}
	switch yes, ok := match.Bool(cell); {
	case statement && (match.Same(cell, score.NoCritical) || cell == "严重"):
		return score.NoCritical, nil
	case ok && !yes:
		return score.No, nil
	case q.Kind == score.KindReference && (!ok || len(q.fitting) != 1):
		return "", fmt.Errorf("the ruling %q does not name one variant; write the ID of the variant that was meant, or no", cell)
	case q.Kind == score.KindReference:
		return q.fitting[0], nil
	case !ok:
		return "", errors.New("the ruling must be yes or no, not " + cell)
	}
	return score.Yes, nil
}
