package audit

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"sameshelf/analyze"
	"sameshelf/analyze/code"
	"sameshelf/analyze/proof"
	"sameshelf/analyze/score"
	"sameshelf/analyze/shelf"
	"sameshelf/data/catalog"
	"sameshelf/data/contract"
	"sameshelf/data/match"
	"sameshelf/data/runlog"
	"sameshelf/data/study"
)

// sampled is how many varied products are read, beside those that the needs are about.
const sampled = 10

// maxPerNeed bounds the qualifying products that are read for one need.
const maxPerNeed = 5

func routes(s *study.Study) []string { return study.Without(s.Routes, []string{study.Free}) }

// Questions lists what must be asked of the live store to check a study.
func Questions(in *study.Inputs) (lookups []contract.Lookup, readings []contract.Reading) {
	c := in.Catalog
	var products []string
	asked := map[[3]string]bool{}
	for i := range in.Needs {
		count := 0
		for v := range in.Labels[i].All() {
			if count == maxPerNeed {
				break
			} else if first := c.ID(c.Siblings(v)[0]); !slices.Contains(products, first) {
				products, count = append(products, first), count+1
			}
		}
		for _, l := range in.Study.Languages {
			for _, route := range routes(&in.Study) {
				// One search in each condition shows its locale, if no deeper need does.
				if terms := in.Needs[i].Terms[l.Code]; len(terms) > 0 && (in.Needs[i].Deeper() || !asked[[3]string{l.Code, route}]) && !asked[[3]string{l.Code, route, terms[0]}] {
					asked[[3]string{l.Code, route}], asked[[3]string{l.Code, route, terms[0]}] = true, true
					lookups = append(lookups, contract.Lookup{Language: l.Code, Route: route, Term: terms[0]})
				}
			}
		}
	}
	for _, id := range c.IDs(c.Sample(sampled)) {
		if !slices.Contains(products, id) {
			products = append(products, id)
		}
	}
	for _, l := range in.Study.Languages {
		for _, route := range routes(&in.Study) {
			if term := c.CommonWord(l.Locale); term != "" && !asked[[3]string{l.Code, route, term}] { // to see a second page
				lookups = append(lookups, contract.Lookup{Language: l.Code, Route: route, Term: term})
			}
			if route == study.Page && in.Study.Profile.Of(l.Code).Page.Browse != "" {
				lookups = append(lookups, contract.Lookup{Language: l.Code, Route: route})
			}
		}
	}
	return lookups, Readings(&in.Study, routes(&in.Study), products)
}

// Readings lists a reading of each product in each language and on some routes.
func Readings(s *study.Study, routes, products []string) []contract.Reading {
	var readings []contract.Reading
	for _, product := range products {
		for _, l := range s.Languages {
			for _, route := range routes {
				readings = append(readings, contract.Reading{Language: l.Code, Route: route, Product: product})
			}
		}
	}
	return readings
}

// Depth returns the page of a lookup, from 1, on which a wanted variant or its product first appears, or 0.
func Depth(c *catalog.Catalog, l *contract.Lookup, wanted []string) int {
	return 1 + slices.IndexFunc(l.Pages, func(page []contract.Item) bool {
		return slices.ContainsFunc(page, func(item contract.Item) bool {
			found := c.Seen(item)
			return len(found) > 0 && slices.ContainsFunc(c.IDs(c.Siblings(found[0])), func(id string) bool { return slices.Contains(wanted, id) })
		})
	})
}

type checker struct {
	*study.Inputs

	probe    *contract.Probe
	witness  func(language, route string, controls []runlog.Control) proof.Witness
	findings []Finding
}

func (k *checker) add(blocks bool, rule code.Code, tool string, args analyze.Args) {
	k.findings = append(k.findings, Finding{Rule: rule, Tool: tool, Args: args, Blocks: blocks})
}

// Check finds what would make a run of a study a waste, blocking findings first.
func Check(in *study.Inputs, probe *contract.Probe, rulings map[string]runlog.Ruling) []Finding {
	k := &checker{Inputs: in, probe: probe, witness: proof.Witnesses(in, nil)}
	drafts, unwritten := 0, map[string]int{}
	for i := range in.Needs {
		need := &in.Needs[i]
		answer := rulings[score.RequestID(need)].Answer
		for _, language := range need.Unwritten() {
			unwritten[language]++
		}
		k.amounts(need)
		if answer == score.No {
			k.add(true, code.FindingRequestsDiffer, "", analyze.Args{"need": need.ID})
		} else if need.Draft && answer != score.Yes {
			drafts++
		}
		if need.Deeper() && in.Labels[i].Len() > 0 {
			k.deeper(need, in.Qualifying(i))
		}
	}
	k.tools()
	for _, p := range Proofs(in, probe) {
		k.proof(p)
	}
	k.live()
	for _, language := range in.Study.Languages.Codes() {
		if unwritten[language] > 0 {
			k.add(false, code.FindingUnwritten, "", analyze.Args{"count": unwritten[language], "language": language})
		}
	}
	if drafts > 0 {
		k.add(false, code.FindingDrafts, "", analyze.Args{"count": drafts})
	}
	if g := in.Study.Gate; (g.Coverage == nil || g.Consistency == nil) && in.Needs[0].Conduct == nil {
		k.add(false, code.FindingGateUnset, "", nil)
	}
	blocking := slices.DeleteFunc(slices.Clone(k.findings), func(f Finding) bool { return !f.Blocks })
	return append(blocking, slices.DeleteFunc(k.findings, func(f Finding) bool { return f.Blocks })...)
}

// amounts checks that every request carries the same numbers and currency.
func (k *checker) amounts(need *study.Need) {
	languages := k.Study.Languages.Codes()
	first := match.Quantities(need.Request[languages[0]])
	lacks := func(have, want []match.Quantity, moneyOnly bool) bool {
		return slices.ContainsFunc(want, func(q match.Quantity) bool {
			return (!moneyOnly || match.IsCurrency(q.Unit)) && !slices.ContainsFunc(have, func(own match.Quantity) bool {
				return own.Amount.Equal(q.Amount) && (!match.IsCurrency(q.Unit) || match.SameUnit(own.Unit, q.Unit))
			})
		})
	}
	for _, language := range languages {
		own := match.Quantities(need.Request[language])
		args := analyze.Args{"need": need.ID, "first": need.Request[languages[0]], "second": need.Request[language], "currency": k.Study.Store.Currency}
		inWords := len(own) < len(first) && strings.ContainsAny(need.Request[language], "十百千两") // 八十美元
		switch {
		case lacks(own, first, false) || lacks(first, own, false):
			k.add(!inWords && (lacks(own, first, true) || lacks(first, own, true) || len(own) == len(first)), code.FindingAmountsDiffer, "", args)
		case slices.ContainsFunc(own, func(q match.Quantity) bool {
			return match.IsCurrency(q.Unit) && !match.SameUnit(q.Unit, k.Study.Store.Currency)
		}):
			k.add(true, code.FindingOtherCurrency, "", args)
			return
		}
	}
}

func (k *checker) deeper(need *study.Need, qualifying []string) {
	for _, language := range k.Study.Languages.Codes() {
		var depths []int
		args := analyze.Args{"need": need.ID, "language": language, "searches": k.Study.Budget.Searches, "term": "", "route": ""}
		for i := range k.probe.Lookups {
			if l := &k.probe.Lookups[i]; l.Language == language && len(need.Terms[language]) > 0 && l.Term == need.Terms[language][0] {
				depths, args["term"] = append(depths, Depth(k.Catalog, l, qualifying)), l.Term
				if depths[len(depths)-1] == 1 {
					args["route"] = l.Route
				}
			}
		}
		if depths == nil {
			k.add(false, code.FindingDeeperUnchecked, "", args)
		} else if slices.Contains(depths, 1) || slices.Max(depths) == 0 { // one route missing it is for the run to show
			k.add(true, code.FindingDeeperUnsupported, "", args)
		}
	}
}

func (k *checker) tools() {
	s := &k.Study
	if slices.Equal(s.Routes, []string{study.Page}) {
		return
	}
	for _, l := range s.Languages {
		tools := k.probe.Visits[l.Code].Tools
		search, ok := contract.Find(tools, s.Store.Tools.Search...)
		if !ok {
			k.add(true, code.FindingSearchMissing, s.Store.Tools.Search[0], analyze.Args{"language": l.Code, "tools": contract.Names(tools), "place": k.probe.Visits[l.Code].Misplaced})
			continue
		} else if search.Manual {
			k.add(true, code.FindingManualForm, search.Name, analyze.Args{"language": l.Code})
			continue
		}
		_, hasDetail := contract.Find(tools, s.Store.Tools.Detail...)
		read := slices.ContainsFunc(k.probe.Readings, func(r contract.Reading) bool {
			return r.Language == l.Code && r.Route == study.Tool && len(r.Items) > 0
		})
		if len(s.Store.Tools.Detail) > 0 && !hasDetail {
			k.add(!read, code.FindingDetailMissing, s.Store.Tools.Detail[0], analyze.Args{"language": l.Code})
		}
		for _, note := range analyze.Fairness(s, tools) {
			if !slices.ContainsFunc(k.findings, func(f Finding) bool { return f.Rule == note.Code }) {
				k.add(false, note.Code, "", note.Args)
			}
		}
		term, _ := search.Main(contract.Term)
		var shutOut []string
		var reachable analyze.Count
		for i := range k.Needs {
			terms := k.Needs[i].Terms[l.Code]
			if k.Labels[i].Len() == 0 {
				continue
			} else if reachable.Of++; len(terms) > 0 && utf8.RuneCountInString(terms[0]) < term.MinLength || k.Needs[i].Deeper() && !search.Paged() {
				shutOut = append(shutOut, k.Needs[i].ID)
			} else {
				reachable.N++
			}
		}
		target := max(*cmp.Or(s.Gate.Coverage, new(0.0)), *cmp.Or(s.Gate.Consistency, new(0.0)))
		if shutOut != nil && reachable.Share() < target {
			k.add(false, code.FindingOutOfReach, search.Name, analyze.Args{"language": l.Code, "needs": shutOut, "best": reachable.Share(), "target": target})
		}
	}
}

// live compares the locale, and each qualifying variant, with what the store showed.
func (k *checker) live() {
	reported := map[[2]string]bool{}
	once := func(key [2]string) bool { first := !reported[key]; reported[key] = true; return first }
	for _, l := range k.probe.Lookups {
		requested := k.Study.Languages.Find(l.Language).Locale
		args := analyze.Args{"language": l.Language, "route": l.Route, "requested": requested, "seen": l.Locale}
		switch {
		case match.SameLanguage(l.Locale, requested) || !once([2]string{l.Language, l.Route}):
		case match.Language(l.Locale) == "":
			k.add(false, code.FindingLocaleUnknown, "", args)
		default:
			k.add(!k.Study.Gate.AllowFallback, code.FindingLocaleWrong, "", args)
		}
	}
	confirmed := map[string]bool{}
	for i := range k.probe.Readings {
		for v := range shelf.Variants(k.Catalog, &k.probe.Readings[i]) {
			confirmed[k.Catalog.ID(v)] = true
		}
	}
	for _, route := range routes(&k.Study) {
		k.compare(route, catalog.Price)
		k.compare(route, catalog.InStock)
	}
	var unseen []string
	for v := range catalog.Union(k.Labels).All() {
		if id := k.Catalog.ID(v); !confirmed[id] {
			unseen = append(unseen, id)
		}
	}
	if unseen != nil {
		k.add(false, code.FindingNotConfirmed, "", analyze.Args{"variants": unseen})
	}
}
