package report

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"sameshelf/analyze"
	"sameshelf/analyze/audit"
	"sameshelf/analyze/shelf"
	"sameshelf/data/contract"
	"sameshelf/data/owned"
	"sameshelf/data/study"
)

// Explain puts findings into words.
func (w *Words) Explain(findings []audit.Finding) {
	for i := range findings {
		f := &findings[i]
		args := Args{"tool": f.Tool}
		maps.Copy(args, f.Args)
		f.Message, f.Fix = w.Say("finding."+string(f.Rule), args), w.entries["fix"][string(f.Rule)]
	}
}

// ExplainAudit puts all of an audit's findings into words.
func (w *Words) ExplainAudit(a *audit.Audit) {
	for _, page := range a.Pages {
		w.Explain(page.Findings)
	}
	w.Explain(a.Changes)
	for i := range a.Data {
		a.Data[i].Message, a.Data[i].Fix = w.causeText(a.Shelf.Causes[i]), w.causeFix(a.Shelf.Causes[i])
	}
}

// shared gathers the findings that pages have in common, the gravest first, with the pages of each.
func shared(a *audit.Audit) (findings []audit.Finding, pages map[string][]string) {
	pages = map[string][]string{}
	for _, page := range a.Pages {
		for _, f := range page.Findings {
			if pages[f.Message] == nil {
				findings = append(findings, f)
			}
			pages[f.Message] = append(pages[f.Message], page.URL)
		}
	}
	slices.SortStableFunc(findings, func(x, y audit.Finding) int { return x.Rank() - y.Rank() })
	return findings, pages
}

func (w *Words) groupTitle(a *audit.Audit, g audit.Group) string {
	if len(a.Pages) == 1 {
		return w.Say("inspect.one", Args{"tools": len(g.Tools)})
	}
	return w.Say("inspect.same", Args{"n": len(g.Pages), "of": len(a.Pages), "tools": len(g.Tools)})
}

// findingsTitle counts the findings on tools. Beside those on products, it says which it counts.
func (w *Words) findingsTitle(a *audit.Audit, count int) string {
	return w.Say("inspect.findings", Args{"count": count, "contract": a.Shelf != nil})
}

func (w *Words) auditKicker(a *audit.Audit) string {
	return w.Say("inspect.kicker", Args{"browser": a.Browser, "date": a.Time, "pages": len(a.Pages)})
}

// WriteAudit writes an audit as a page in each language, and as the JSON that a later one is compared against.
// It leaves the audit explained in the words that it is given.
func WriteAudit(dir string, w *Words, a *audit.Audit, more owned.Files) error {
	editions, err := editionsOf(w)
	if err != nil {
		return err
	}
	outputs := owned.Files{"inspect.json": func(w io.Writer) error { return JSON(w, a) }}
	maps.Copy(outputs, more)
	for _, e := range slices.Backward(editions) {
		e.ExplainAudit(a)
		d := view{edition: e}.auditPage(a)
		if more[shelf.RowsFile] != nil {
			d.Links = append(d.Links, cell{Text: e.word("shelf.rows"), Href: shelf.RowsFile})
		}
		d.Links = append(d.Links, e.translations(Index)...)
		e.add(outputs, Index, d.html)
	}
	return owned.Write(dir, outputs)
}

// findingCards shows findings, each with its fix and, if there are several, the pages that have it.
func (v view) findingCards(a *audit.Audit, findings []audit.Finding, pages map[string][]string) []block {
	return mapped(findings, func(f audit.Finding) block {
		b := block{Class: "fix", Blocks: []block{{Text: f.Message}}}
		if f.Fix != "" {
			b.Blocks = append(b.Blocks, note(v.Say("inspect.fix", Args{"fix": f.Fix})))
		}
		if on := pages[f.Message]; len(a.Pages) > 1 && on != nil {
			b.Blocks = append(b.Blocks, block{Summary: &cell{Text: v.Say("inspect.on_pages", Args{"count": len(on)})}, Blocks: []block{{List: texts(on...)}}})
		}
		return b
	})
}

func (v view) auditPage(a *audit.Audit) *document {
	d := &document{Language: v.Language, Name: v.word("inspect.name"), Title: v.word("inspect.nothing"), Kicker: v.auditKicker(a)}
	if len(a.Groups) > 0 {
		d.Title = v.groupTitle(a, a.Groups[0])
	}
	findings, pages := shared(a)
	if a.Shelf != nil {
		d.Name, d.Class, d.Lines = v.word("shelf.name"), "shelf", v.shelfLines(a.Shelf)
		d.Title = v.sentences(slices.Clone(d.Lines)...)
		lead := v.sentences(v.shelfLead(a.Shelf), v.Say("shelf.also", Args{"count": len(findings)}))
		d.Sections = append([]section{{Blocks: []block{{Text: lead, Class: "lead"}, note(v.word("shelf.no_verdict"))}}}, v.shelfSections(a.Shelf)...)
	}
	if a.Compared {
		d.Sections = append(d.Sections, section{Heading: v.Say("inspect.changes", Args{"count": len(a.Changes)}), Blocks: v.findingCards(a, a.Changes, nil)})
	}
	d.Sections = append(d.Sections, section{ID: "contract", Nav: v.word("shelf.nav_tools"), Heading: v.findingsTitle(a, len(findings)), Blocks: v.findingCards(a, findings, pages)})
	for _, g := range a.Groups {
		visited := mapped(g.Pages, func(i int) cell {
			return cell{Text: a.Pages[i].URL, Small: slices.DeleteFunc([]string{v.api(&a.Pages[i]), v.pageProduct(a.Pages[i].Product)}, func(s string) bool { return s == "" })}
		})
		d.Sections = append(d.Sections, section{Heading: v.groupTitle(a, g), Blocks: []block{
			v.toolTable(a.Pages[g.Pages[0]].Tools),
			{Summary: &cell{Text: v.word("inspect.pages"), Small: []string{strconv.Itoa(len(g.Pages))}}, Blocks: []block{{List: visited}}},
		}})
	}
	if a.Shelf != nil {
		d.Sections[0].Blocks = append(d.Sections[0].Blocks, contents(d.Sections))
	}
	return d
}

func (w *Words) api(page *audit.Page) string {
	state := w.word("inspect.no_api")
	if page.API {
		state = w.word("inspect.has_api")
	}
	parts := []string{w.word("inspect.api") + " " + state}
	for _, trial := range page.Trials {
		parts = append(parts, w.Say("inspect.trial", Args{"feature": trial.Feature, "date": trial.Expires}))
	}
	return w.list(parts)
}

// pageProduct says what was read of the product on a page, or "" if it shows none.
func (w *Words) pageProduct(p *contract.Product) string {
	if p == nil {
		return ""
	}
	args := Args{"name": "", "price": "", "currency": "", "sku": "", "stock": "unknown"}
	for key, value := range map[string]*string{"name": p.Name, "price": (*string)(p.Price), "currency": p.Currency, "sku": p.SKU} {
		if value != nil {
			args[key] = *value
		}
	}
	if p.InStock != nil {
		args["stock"] = strconv.FormatBool(*p.InStock)
	}
	return w.Say("inspect.read", args)
}

// Audit prints an explained audit.
func (t Terminal) Audit(w *Words, a *audit.Audit) {
	t.Printf("%s", w.auditKicker(a))
	for i, g := range a.Groups {
		first := &a.Pages[g.Pages[0]]
		t.Printf("\n%s (%s)", w.groupTitle(a, g), w.api(first))
		for _, tool := range first.Tools {
			t.Printf("  %-32s %-26s %s", clip(tool.Name, 64), w.list(hintNames(tool.Hints)), clip(oneLine(tool.Description), 70))
		}
		for _, page := range g.Pages {
			product := w.pageProduct(a.Pages[page].Product)
			if i > 0 || len(g.Pages) <= 3 || product != "" {
				t.Printf("  → %s", a.Pages[page].URL)
			}
			if product != "" {
				t.Printf("    %s", oneLine(product))
			}
		}
	}
	findings, pages := shared(a)
	for i, f := range findings {
		if on := pages[f.Message]; len(a.Pages) > 1 && len(on) == 1 {
			findings[i].Message += " (" + on[0] + ")"
		} else if len(a.Pages) > 1 {
			findings[i].Message += " (" + w.Say("inspect.on_pages", Args{"count": len(on)}) + ")"
		}
	}
	t.Printf("\n%s", w.findingsTitle(a, len(findings)))
	t.Findings(w, findings)
	if a.Shelf != nil {
		t.shelf(w, a.Shelf)
	}
	if a.Compared {
		t.Printf("\n%s", w.Say("inspect.changes", Args{"count": len(a.Changes)}))
		t.Findings(w, a.Changes)
	}
}

// Findings prints explained findings, each with its fix.
func (t Terminal) Findings(w *Words, findings []audit.Finding) {
	const most = 6 // of one rule in a row
	inRow := 0
	for i, f := range findings {
		inRow++
		if i == 0 || findings[i-1].Rule != f.Rule {
			inRow = 1
		}
		isLast := i+1 == len(findings) || findings[i+1].Rule != f.Rule
		switch {
		case inRow > most && isLast:
			t.Printf("    %s", w.Say("inspect.more_like", Args{"count": inRow - most}))
		case inRow > most:
		case f.Blocks:
			t.Labelled("  ", "✕", analyze.Hold, oneLine(f.Message))
		default:
			t.Labelled("  ", "!", analyze.Incomplete, oneLine(f.Message))
		}
		if f.Fix != "" && isLast {
			t.Printf("    %s", w.Say("inspect.fix", Args{"fix": f.Fix}))
		}
	}
}

// Proofs prints what check proved in each language and on each route, and what each buy control did when it was tried.
func (t Terminal) Proofs(w *Words, proofs []audit.Proof, buys map[string]contract.BuyTrial) {
	for _, p := range proofs {
		text := w.Say("proof.line", Args{
			"language": p.Language, "route": p.Route, "searched": w.count(p.Searched), "browsed": p.Browsed, "paged": p.Paged,
			"opened": w.count(p.Opened), "price": w.count(p.Price), "stock": w.count(p.Stock), "options": w.count(p.Options), "has_options": p.Options.Of > 0,
		})
		if p.CanShop() {
			t.Labelled("  ", "✓", analyze.Ship, text)
		} else {
			t.Labelled("  ", "✕", analyze.Hold, text)
		}
		if p.Route != study.Page || p.Opened.N == 0 {
			continue
		}
		buy, tried := buys[p.Language]
		method, rest, _ := strings.Cut(buy.Request, " ")
		address, _, _ := strings.Cut(rest, " ")
		t.Printf("    %s", w.Say("proof.buy", Args{"tried": tried, "label": buy.Label, "request": strings.TrimSpace(method + " " + address), "in_page": buy.InPage}))
	}
}

// Estimate prints what a run is likely to take.
func (t Terminal) Estimate(w *Words, e audit.Estimate) {
	cost := ""
	if e.Cost != nil {
		cost = fmt.Sprintf("%.2f", *e.Cost)
	}
	t.Printf("%s", w.Say("proof.estimate", Args{"sessions": e.Sessions, "input": (e.Input + 999) / 1000, "output": (e.Output + 999) / 1000, "cost": cost, "minutes": int(e.Time.Minutes()) + 1}))
}
