package report

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"sameshelf/analyze"
	"sameshelf/data/match"
	"sameshelf/data/runlog"
	"sameshelf/data/study"
)

// A term is a search term, with its meaning if it is in another language than the report.
type term struct {
	text  string
	gloss analyze.Gloss
}

// run returns the run with a number, from 1.
func (v view) run(number int) *analyze.Run { return v.result.Runs[number-1] }

// product names a variant in the report's language, and by its ID. A reference that is not one variant stays as it is.
func (v view) product(run *analyze.Run, reference string) string {
	name, options := run.VariantName(reference, v.Language)
	if name == "" || name == reference {
		return clip(reference, 120)
	}
	return v.Say("text.variant", Args{"name": clip(strings.Join(append([]string{name}, options...), v.word("text.comma")), 120), "id": clip(reference, 120)})
}

func (v view) products(run *analyze.Run, ids []string) []string {
	return mapped(ids, func(id string) string { return v.product(run, id) })
}

// glossed adds their meanings to a session's terms. about are the variants that it was looking for.
func (v view) glossed(run *analyze.Run, language string, terms, about []string) []term {
	isForeign := match.Language(language) != v.Language
	return mapped(terms, func(text string) term {
		if !isForeign {
			return term{text: text}
		}
		return term{text, run.Gloss(text, v.Language, about)}
	})
}

// inWords returns a diagnosis's arguments with names for its variants, and meanings for its terms.
func (v view) inWords(run *analyze.Run, language string, c *analyze.Cause, args Args) Args {
	args = maps.Clone(args)
	about := mapped(c.Ticket.Expected, func(p analyze.Product) string { return p.ID })
	for key, value := range args {
		switch texts := asStrings(value); {
		case len(texts) == 0 || texts[0] == "":
		case key == "variants": // one stands for them all, and the ticket lists the rest
			args[key] = v.products(run, texts[:1])
		case key == "variant" || key == "reference":
			args[key] = v.product(run, texts[0])
		case key == "term" || key == "terms" || key == "became":
			args[key] = v.glossed(run, language, texts, about)
		}
	}
	return args
}

// cause is a failure's first broken link, and what the other route did.
func (v view) cause(run *analyze.Run, language string, c *analyze.Cause) string {
	text := v.Say("cause."+string(c.Code), v.inWords(run, language, c, c.Args))
	if c.Other != nil {
		text = v.sentences(text, v.Note("other", *c.Other))
	}
	return clip(text, 900)
}

// ticket lays out what an engineer needs to see a failure again: what was asked,
// what each route was sent and answered, and what should have come back.
func (v view) ticket(run *analyze.Run, key study.Key, c *analyze.Cause) []block {
	t := c.Ticket
	var rows [][]cell
	if t.Request != "" {
		request := cell{Text: clip(t.Request, maxQuoted)}
		if own := run.Request(key.Need)[v.Language]; own != "" && own != t.Request {
			request.Small = []string{clip(own, maxQuoted)}
		}
		rows = append(rows, []cell{{Text: v.word("ticket.request")}, request})
	}
	if expected := v.expected(run, c); expected != "" {
		rows = append(rows, texts(v.word("ticket.expected"), expected))
	}
	var blocks, routes []block
	if rows != nil {
		blocks = append(blocks, block{Class: "facts ticket", Table: &grid{Rows: rows}})
	}
	if t.Step != nil {
		routes = append(routes, v.exchange(key.Route, t.Step, v.ownAnswer(c)))
	} else if c.Quote != "" {
		blocks = append(blocks, block{Text: v.Say("ticket.quote", Args{"text": c.Quote}), Class: "quote"})
	}
	if t.Other != nil {
		answer := v.results(*t.Other)
		if t.OtherValue != "" {
			answer = v.Say("ticket.other_value", Args{"attribute": t.Value.Attribute, "value": t.OtherValue})
		}
		routes = append(routes, v.exchange(study.OtherRoute(key.Route), t.Other, answer))
	}
	blocks = append(blocks, block{Class: "side", Blocks: routes})
	if c.Reproduce != nil {
		blocks = append(blocks, note(clip(v.Note("reproduce", *c.Reproduce), 600)))
	}
	return append(blocks, block{Code: t.Try, Class: "command"})
}

// expected says what should have come back.
func (v view) expected(run *analyze.Run, c *analyze.Cause) string {
	if value := c.Ticket.Value; value.Right != "" {
		return v.Say("ticket.value", v.inWords(run, v.Language, c, Args{"variant": value.Variant, "attribute": value.Attribute, "value": value.Right}))
	} else if len(c.Ticket.Expected) == 0 && run.Setup.Variants > 0 {
		return v.word("ticket.no_match")
	}
	return strings.Join(mapped(c.Ticket.Expected, func(p analyze.Product) string { return v.product(run, p.ID) }), v.word("text.or"))
}

// ownAnswer gives the store's own words at the step that shows a fault.
func (v view) ownAnswer(c *analyze.Cause) string {
	step := c.Ticket.Step
	if c.Ticket.Schema != "" {
		return v.Say("ticket.schema", Args{"schema": c.Ticket.Schema})
	} else if words := cmp.Or(c.Quote, step.Answer); words != "" {
		return v.Say("ticket.quote", Args{"text": words})
	}
	return v.results(*step)
}

// exchange shows one route's call and its answer.
func (v view) exchange(route string, step *analyze.StepDetail, answer string) block {
	call := block{Text: v.action(*step)}
	if step.ViaTool {
		call = block{Code: call.Text}
	}
	return block{Class: "exchange", Blocks: []block{{Text: v.word("ticket." + route), Class: "label"}, call, {Text: answer, Class: "quote"}}}
}

// action says what a step did.
func (v view) action(s analyze.StepDetail) string {
	if _, known := v.entries["action"][s.Action]; s.ViaTool || !known {
		return clip(strings.TrimSpace(s.Action+" "+s.Arguments), 300)
	}
	return v.Say("action."+s.Action, Args{"control": clip(s.Control, 80), "input": s.Input, "address": s.Address})
}

// maxResults is how many of a step's products are named.
const maxResults = 12

// results says what a step brought, or "" if it was none that brings products.
func (v view) results(s analyze.StepDetail) string {
	switch {
	case s.Outcome != runlog.OK:
		return clip(v.Say("text.labelled", Args{"label": v.word("outcome." + s.Outcome), "each": false, "text": strings.TrimSuffix(s.Message, ".")}), 300)
	case s.Kind == "" && len(s.Shown) == 0:
		return ""
	case s.Shown == nil:
		return v.word("action.not_understood")
	case len(s.Shown) == 0:
		return v.word("action.no_results")
	}
	// What qualifies is named even if it comes late.
	named := slices.Clone(s.Shown[:min(len(s.Shown), maxResults)])
	if i := slices.IndexFunc(s.Shown, func(seen analyze.Sighting) bool { return seen.Qualifies }); i >= maxResults {
		named[maxResults-1] = s.Shown[i]
	}
	labels := mapped(named, func(seen analyze.Sighting) string {
		if seen.Qualifies {
			return "★ " + clip(seen.Label, 80)
		}
		return clip(seen.Label, 80)
	})
	if more := len(s.Shown) - len(named); more > 0 {
		labels = append(labels, v.Say("text.more", Args{"count": more}))
	}
	return strings.Join(labels, " · ")
}
