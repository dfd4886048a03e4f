package report

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"sameshelf/analyze"
	"sameshelf/data/contract"
	"sameshelf/data/runlog"
	"sameshelf/templates"
)

// index lays out the stakeholder's report, with at most so many needs of each
// run. The decision comes first and the method last, and then the evidence that the rest links to.
func (v view) index(needs int) *document {
	var top, rest []section
	if v.result.Latest().Conduct != nil {
		top, rest = v.conductSections(needs), []section{v.needs(needs), {Blocks: []block{v.statuses(), v.effortTable()}}}
	} else {
		first, folded := v.repairs(len(v.result.Runs), needs)
		repairs := section{EndsSummary: true}
		if len(first) > 0 {
			repairs.ID, repairs.Heading, repairs.Blocks = "repairs", v.word("repair.heading"), slices.Concat(first, []block{note(v.word("repair.lead"))})
		}
		top, rest = []section{v.opening(), repairs, {Blocks: folded}}, v.findings(needs)
	}
	rest = slices.Concat([]section{v.notes()}, rest, []section{v.limits(), v.setup()})
	d := &document{Language: v.Language, Name: clip(v.result.Name, 120), Title: v.headline(), Lines: v.verdicts(), Kicker: v.kicker(), Links: v.translations(Markdown)}
	if v.isPage {
		rest = append(rest, section{ID: "evidence", Nav: v.word("evidence.nav"), Heading: v.word("evidence.heading"), Blocks: v.everyRun(needs, v.evidence)})
		d.Links = append([]cell{{Text: v.word("head.explore"), Href: v.file(Explorer)}}, v.translations(Index)...)
		top = append(top, section{Blocks: []block{contents(rest)}})
	}
	d.Sections = slices.DeleteFunc(append(top, rest...), func(s section) bool { return s.Blocks == nil && !s.EndsSummary })
	return d
}

// findings are the sections between the decision and the method.
func (v view) findings(needs int) []section {
	var sections []section
	if len(v.result.Runs) > 1 {
		sections = append(sections, v.series(needs))
	}
	return append(sections, v.coverage(), v.pairs(), v.free(), v.funnel(), v.needs(needs), v.groups(), v.noMatch(), v.failures(needs), v.rules(), v.review())
}

// everyRun shows the latest run, and each earlier one folded.
func (v view) everyRun(needs int, show func(number, needs int) []block) []block {
	last := len(v.result.Runs)
	blocks := show(last, needs)
	for i, run := range v.result.Runs[:last-1] {
		blocks = append(blocks, block{Summary: &cell{Text: v.Say("needs.earlier", Args{"run": i + 1, "phase": run.Phase})}, Blocks: show(i+1, needs)})
	}
	return blocks
}

func (v view) needs(needs int) section {
	s := section{ID: "needs", Nav: v.word("needs.nav"), Heading: v.word("needs.heading"), Blocks: v.everyRun(needs, v.grid)}
	if v.isPage {
		const past = "past-needs"
		skip := block{Text: v.word("needs.note"), Class: "note", Links: []cell{{Text: v.word("needs.skip"), Href: "#" + past}}}
		s.Blocks = slices.Concat([]block{skip}, s.Blocks, []block{{ID: past, Class: "landing", Blocks: []block{{}}}})
	}
	return s
}

// prose returns the method or the limits of the report's kind of run.
func (v view) prose(name string) block {
	if v.result.Latest().Conduct != nil {
		name = "conduct-" + name
	}
	return block{Prose: templates.Read(v.Language + "/" + name + ".md")}
}

// notes are the team's own, cut where they would crowd out the findings.
func (v view) notes() section {
	const most = 50_000
	if strings.TrimSpace(v.result.Notes) == "" {
		return section{}
	}
	s := section{ID: "notes", Nav: v.word("setup.notes"), Heading: v.word("setup.notes"), Blocks: []block{{Markdown: clip(v.result.Notes, most)}}}
	if s.Blocks[0].Markdown != v.result.Notes {
		s.Blocks = append(s.Blocks, note(v.Say("setup.notes_cut", Args{"count": most})))
	}
	return s
}

func (v view) review() section {
	const most = 200
	r := v.result.Latest().Review
	if r.Rulings == nil && r.Settled == 0 {
		return section{}
	}
	return section{ID: "review", Heading: v.Say("review.heading", Args{"settled": r.Settled}), Blocks: []block{
		note(v.Say("review.note", Args{"found": r.Found, "false_fit": r.FalseFit, "unsupported": r.Unsupported, "unclear": r.Unclear})),
		table("dense", v.heads("review", "claim", "ruling", "reviewer"), mapped(r.Rulings[:min(len(r.Rulings), most)], func(ruling runlog.Ruling) []cell {
			return []cell{{Text: clip(ruling.Text, maxQuoted)}, {Text: v.word("word." + ruling.Answer)}, {Text: clip(ruling.Reviewer, 80), Small: []string{ruling.Time.Format("2006-01-02")}}}
		})),
	}}
}

func (v view) limits() section {
	blocks := []block{v.prose("limits")}
	if warnings := mapped(v.result.Warnings, func(n analyze.Note) string { return v.Note("warning", n) }); len(warnings) > 0 {
		blocks = append(blocks, block{Subheading: v.word("warning.heading")}, block{List: texts(warnings...)})
	}
	return section{ID: "limits", Nav: v.word("setup.limits_nav"), Heading: v.word("setup.limits"), Blocks: blocks}
}

func (v view) setup() section {
	run := v.result.Latest()
	s, b := &run.Setup, run.Setup.Budget
	var rows [][]cell
	add := func(name, value string) {
		if value != "" && value != "0" {
			rows = append(rows, texts(name, clip(value, 500)))
		}
	}
	fact := func(name string, args Args) { add(v.word("setup."+name), v.Say("setup."+name+"_value", args)) }
	fact("design", Args{"needs": run.Needs.Of, "positive": run.Needs.N, "languages": len(s.Languages), "routes": len(s.Routes), "repeats": s.Repeats, "seed": s.Seed})
	fact("agent", Args{"kind": s.Agent, "build": s.AgentBuild, "models": s.Models, "reasoning": s.Reasoning})
	add(v.word("setup.browser"), s.Browser)
	if s.Variants > 0 {
		fact("store", Args{"platform": s.Platform, "variants": s.Variants, "currency": s.Currency, "market": s.Market, "channel": s.Channel, "session": s.SessionType})
		fact("budget", Args{"seconds": b.Seconds, "searches": b.Searches, "details": b.Details, "shortlist": b.Shortlist, "steps": b.Steps})
	}
	var folds []block
	for _, l := range s.Languages {
		if l.URL != "" {
			add(v.languageName(l.Code), l.URL+" · "+l.Locale)
		}
		if tools := s.Tools[l.Code]; tools != nil {
			folds = append(folds, block{Summary: &cell{Text: v.Say("setup.tools", Args{"language": l.Code, "count": len(tools)})}, Blocks: []block{v.toolTable(tools)}})
		}
	}
	add(v.word("setup.abandoned"), strconv.Itoa(s.Abandoned))
	add(v.word("setup.run"), run.ID+" · sameshelf "+s.Version)
	hashes := mapped(slices.Sorted(maps.Keys(s.Hashes)), func(name string) []cell { return texts(v.word("word."+name), s.Hashes[name]) })
	return section{ID: "setup", Nav: v.word("setup.nav"), Heading: v.word("setup.heading"), Blocks: slices.Concat(
		[]block{v.prose("method"), {Class: "facts", Table: &grid{Rows: rows}}},
		folds,
		[]block{
			{Summary: &cell{Text: v.word("setup.hashes")}, Blocks: []block{{Class: "facts", Table: &grid{Rows: hashes}}}},
			{Text: v.word("setup.command")},
			{Code: strings.Join(mapped(v.result.Runs, func(r *analyze.Run) string { return r.Setup.Command }), "\n")},
		})}
}

// toolTable shows tools' contracts: what each says of itself, and what it takes.
func (w *Words) toolTable(tools []contract.Tool) block {
	const most = 50
	return table("dense", nil, mapped(tools[:min(len(tools), most)], func(t contract.Tool) []cell {
		details := []string{clip(t.CanonicalSchema(), 1500)}
		if t.Millis > 0 {
			details = append(details, w.Say("inspect.registered", Args{"script": clip(t.Script, 200), "ms": t.Millis}))
		}
		return []cell{{Text: clip(t.Name, 130), Small: hintNames(t.Hints)}, {Text: cmp.Or(clip(t.Description, 1000), "–"), Small: details}}
	}))
}

func hintNames(h contract.Hints) []string {
	var names []string
	for i, set := range []bool{h.ReadOnly, h.UntrustedContent, h.Consequential, h.Debugging} {
		if set {
			names = append(names, []string{"readOnly", "untrustedContent", "consequential", "debugging"}[i])
		}
	}
	return names
}
