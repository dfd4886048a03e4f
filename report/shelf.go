package report

import (
	"cmp"
	"slices"

	"sameshelf/analyze"
	"sameshelf/analyze/shelf"
	"sameshelf/data/study"
)

// shelfLines has one sentence for each language.
func (w *Words) shelfLines(s *shelf.Summary) []string {
	var lines []string
	for from := 0; from < len(s.Conditions); {
		to := from + 1 // a language's routes are next to each other
		for to < len(s.Conditions) && s.Conditions[to].Language == s.Conditions[from].Language {
			to++
		}
		lines, from = append(lines, w.shelfLine(s.Conditions[from:to], s.Products)), to
	}
	return lines
}

// shelfLine says what one language's routes find. A route on which no search could be read has no count, and not one of zero.
func (w *Words) shelfLine(routes []shelf.Standing, products int) string {
	args := Args{"language": routes[0].Language, "of": products, "page": 0, "has_page": false, "tool": 0, "has_tool": false}
	untold := 0 // searches that were neither seen to find their product, nor proved to miss it
	var unread []string
	for _, c := range routes {
		if c.Found+c.NotFound == 0 {
			unread = append(unread, c.Route)
			continue
		}
		args[c.Route], args["has_"+c.Route] = c.Found, true
		untold += products - c.Found - c.NotFound
	}
	var parts []string
	if len(unread) < len(routes) {
		args["untold"] = untold
		parts = append(parts, w.Say("shelf.finds", args))
	}
	if unread != nil {
		parts = append(parts, w.Say("shelf.finds_unread", Args{"language": routes[0].Language, "routes": unread}))
	}
	return w.sentences(parts...)
}

// shelfLead says what else is wrong, and what could not be read.
func (w *Words) shelfLead(s *shelf.Summary) string {
	args := Args{"products": s.Products, "variants": s.Variants, "planned": s.Planned, "partial": s.Planned > s.Products}
	faults := slices.DeleteFunc(slices.Clone(s.Causes), func(c shelf.Cause) bool { return !c.Result.IsFault() })
	args["causes"], args["unread"] = len(faults), len(faults) < len(s.Causes)
	return w.Say("shelf.lead", args)
}

func (w *Words) causeArgs(c shelf.Cause) Args {
	where := cmp.Or(c.Tool, w.word("shelf.store"))
	if c.Tool == "" && c.Route != "" {
		where = w.word("shelf.by_" + c.Route)
	}
	return Args{
		"place": cmp.Or(c.Tool, w.word("the_route."+c.Route)), "where": where, "languages": c.Languages, "products": c.Products, "variants": c.Variants, "route": c.Route,
		"other": study.OtherRoute(c.Route), "what": w.word("shelf_result." + string(c.Result)),
	}
}

// causeText says what a cause is, and how much of the shelf it touches.
func (w *Words) causeText(c shelf.Cause) string {
	args := w.causeArgs(c)
	return w.sentences(w.Say("shelf_cause."+string(c.Reason), args), w.Say("shelf.extent", args))
}

func (w *Words) causeFix(c shelf.Cause) string {
	return w.Say("shelf_fix."+string(c.Reason), w.causeArgs(c))
}

// inOwn picks the report's language from texts in a study's languages.
func (w *Words) inOwn(texts map[string]string, otherwise string) string {
	return cmp.Or(texts[w.Language], otherwise)
}

// shelfValue puts a stock state into words, and leaves any other value as it is.
func (w *Words) shelfValue(value string) string {
	if value == "true" || value == "false" {
		return w.word("shelf.stock_" + value)
	}
	return clip(value, 120)
}

// commonTo says what the products that a condition misses have in common.
func (w *Words) commonTo(s *shelf.Summary, c shelf.Standing) []string {
	return mapped(c.Common, func(common shelf.Common) string {
		category := common.Category
		if at := slices.IndexFunc(s.Categories, func(a shelf.Aisle) bool { return a.Category == category }); at >= 0 {
			category = w.inOwn(s.Categories[at].Names, category)
		}
		trait := w.Say("shelf_trait."+string(common.Trait), Args{"language": c.Language, "category": category})
		return w.Say("shelf.common", Args{"n": common.Missing, "missing": c.NotFound, "trait": trait, "of": common.Of})
	})
}

func (w *Words) retried(c shelf.Standing) string {
	return w.Say("shelf.retried", Args{"condition": w.condition(c.Language, c.Route), "count": c.Retried, "call": clip(c.Failure.Call, 200), "error": c.Failure.Quote})
}

func (w *Words) tallyCell(t shelf.Tally, products int, href string) cell {
	c := cell{Text: w.count(analyze.Count{N: t.OK, Of: products}), Class: "good"}
	for _, part := range []struct {
		name, class string
		n           int
	}{{"unread", unread, t.Unread}, {"wrong", "bad", t.Wrong}, {"not_found", "bad", t.NotFound}} {
		if part.n > 0 {
			c.Class, c.Href = part.class, href
			c.Small = slices.Insert(c.Small, 0, w.Say("shelf."+part.name, Args{"count": part.n}))
		}
	}
	return c
}

// maxAisles is how many categories the map shows.
const maxAisles = 40

// shelfMap shows how many products are wholly right, by category and condition.
func (v view) shelfMap(s *shelf.Summary) section {
	head, total := v.heads("shelf", "category"), []cell{{Text: v.word("shelf.all")}}
	for _, c := range s.Conditions {
		head, total = append(head, cell{Text: v.condition(c.Language, c.Route)}), append(total, v.tallyCell(c.Tally, s.Products, ""))
	}
	rows := [][]cell{total}
	for _, aisle := range s.Categories[:min(len(s.Categories), maxAisles)] {
		name := cell{Text: clip(cmp.Or(v.inOwn(aisle.Names, aisle.Category), v.word("shelf.no_category")), 80)}
		rows = append(rows, append([]cell{name}, mapped(aisle.Tallies, func(t shelf.Tally) cell { return v.tallyCell(t, aisle.Products, "") })...))
	}
	if len(s.Categories) == 1 {
		rows = rows[:1]
	}
	return section{ID: "map", Nav: v.word("shelf.nav_map"), Heading: v.word("shelf.map"), Blocks: []block{
		note(v.Say("shelf.map_note", Args{"more": max(len(s.Categories)-maxAisles, 0)})), table("map", head, rows),
	}}
}

func (v view) causeCard(s *shelf.Summary, c shelf.Cause) block {
	card := block{Class: "fix", Blocks: []block{{Subheading: v.Say("shelf_cause."+string(c.Reason), v.causeArgs(c))}, {Text: v.Say("shelf.extent", v.causeArgs(c))}}}
	if !c.Result.IsFault() {
		card.Class = "fix unread"
	}
	for _, standing := range s.Conditions {
		// Said once, at the condition's largest cause.
		isOwn := func(o shelf.Cause) bool {
			return o.Result == shelf.NotFound && o.Route == standing.Route && o.Languages[0] == standing.Language
		}
		if at := slices.IndexFunc(s.Causes, isOwn); at >= 0 && isOwn(c) && s.Causes[at].Reason == c.Reason {
			card.Blocks = append(card.Blocks, block{List: texts(v.commonTo(s, standing)...)})
		}
	}
	head := v.heads("shelf", "product", "shown", "export")
	if c.Result == shelf.NotFound || c.Reason == shelf.UnreadSearch {
		head = v.heads("shelf", "product", "shown", "searched")
	}
	rows := mapped(c.Examples, func(e shelf.Example) []cell {
		return []cell{
			{Text: clip(v.inOwn(e.Names, e.Names[e.Language]), 120), Small: []string{clip(cmp.Or(e.Variant, e.Product), 120)}},
			{Text: cmp.Or(v.shelfValue(e.Shown), "–")}, {Text: cmp.Or(v.shelfValue(e.Export), "–")},
		}
	})
	if c.Result == shelf.NotFound || c.Reason == shelf.UnreadSearch {
		head = slices.Delete(head, 1, 2)
		rows = mapped(rows, func(row []cell) []cell { return slices.Delete(row, 1, 2) })
	}
	first := c.Examples[0]
	evidence := block{Class: "exchange", Blocks: []block{{Text: v.Say("shelf.evidence", Args{"condition": v.condition(first.Language, first.Route)}), Class: "label"}, {Code: clip(first.Call, 400)}}}
	if first.Quote != "" {
		evidence.Blocks = append(evidence.Blocks, block{Text: v.Say("ticket.quote", Args{"text": first.Quote}), Class: "quote"})
	}
	card.Blocks = append(card.Blocks, table("", head, rows))
	if more := c.Products - len(c.Examples); more > 0 {
		card.Blocks = append(card.Blocks, note(v.Say("shelf.more", Args{"count": more})))
	}
	card.Blocks = append(card.Blocks, evidence, block{Text: v.Say("inspect.fix", Args{"fix": v.causeFix(c)})})
	return card
}

func (w *Words) newRow(r shelf.Row) string {
	return w.Say("shelf.row", Args{
		"name": clip(r.Name, 120), "id": clip(r.Variant, 120), "condition": w.condition(r.Language, r.Route), "what": w.word("shelf_wrong." + string(r.Result)),
		"shown": w.shelfValue(r.Shown), "export": w.shelfValue(r.Export),
	})
}

func (w *Words) newlyTitle(c *shelf.Comparison) string {
	return w.Say("shelf.newly", Args{"count": c.NewlyWrong, "mended": c.Mended})
}

// shelfSections are the newly wrong rows, the map, the faults, and what was not read.
func (v view) shelfSections(s *shelf.Summary) []section {
	var sections []section
	if c := s.Against; c != nil {
		blocks := []block{{List: texts(mapped(c.Rows, v.newRow)...)}}
		if more := c.NewlyWrong - len(c.Rows); more > 0 {
			blocks = append(blocks, note(v.Say("inspect.more_like", Args{"count": more})))
		}
		sections = append(sections, section{ID: "new", Heading: v.newlyTitle(c), Blocks: blocks})
	}
	faults := section{ID: "faults", Nav: v.word("shelf.nav_faults"), Heading: v.word("shelf.faults")}
	doubts := section{ID: "unread", Nav: v.word("shelf.nav_unread"), Heading: v.word("shelf.doubts"), Blocks: []block{note(v.word("shelf.doubts_note"))}}
	for _, c := range s.Causes {
		if c.Result.IsFault() {
			faults.Blocks = append(faults.Blocks, v.causeCard(s, c))
		} else {
			doubts.Blocks = append(doubts.Blocks, v.causeCard(s, c))
		}
	}
	for _, c := range s.Conditions {
		if c.Retried > 0 {
			faults.Blocks = append(faults.Blocks, block{Class: "fix", Blocks: []block{{Text: v.retried(c)}}})
		}
	}
	sections = append(sections, v.shelfMap(s))
	if len(faults.Blocks) > 0 {
		sections = append(sections, faults)
	}
	if len(doubts.Blocks) > 1 {
		sections = append(sections, doubts)
	}
	return sections
}

// maxNewLines is how many newly wrong rows the terminal lists.
const maxNewLines = 20

func (t Terminal) shelf(w *Words, s *shelf.Summary) {
	t.Printf("")
	for _, line := range w.shelfLines(s) {
		t.Printf("%s", line)
	}
	t.Printf("%s", w.shelfLead(s))
	for _, c := range s.Causes {
		if c.Result.IsFault() {
			t.Labelled("  ", "✕", analyze.Hold, oneLine(w.causeText(c)))
		} else {
			t.Labelled("  ", "?", analyze.Incomplete, oneLine(w.causeText(c)))
		}
		e := c.Examples[0]
		t.Printf("    %s", oneLine(w.Say("shelf.example", Args{
			"name": clip(e.Names[e.Language], 120), "id": clip(cmp.Or(e.Variant, e.Product), 120), "shown": w.shelfValue(e.Shown), "export": w.shelfValue(e.Export),
		})))
		t.Printf("    %s", w.Say("inspect.fix", Args{"fix": w.causeFix(c)}))
	}
	for _, c := range s.Conditions {
		for _, text := range w.commonTo(s, c) {
			t.Printf("  %s", oneLine(w.condition(c.Language, c.Route)+" · "+text))
		}
		if c.Retried > 0 {
			t.Labelled("  ", "!", analyze.Incomplete, oneLine(w.retried(c)))
		}
	}
	if c := s.Against; c != nil {
		t.Printf("\n%s", w.newlyTitle(c))
		for _, row := range c.Rows[:min(len(c.Rows), maxNewLines)] {
			t.Labelled("  ", "✕", analyze.Hold, oneLine(w.newRow(row)))
		}
		if c.NewlyWrong > maxNewLines {
			t.Printf("    %s", w.Say("inspect.more_like", Args{"count": c.NewlyWrong - maxNewLines}))
		}
	}
}
