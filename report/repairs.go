package report

import (
	"slices"

	"sameshelf/analyze"
)

// cause is a failure's first broken link, and what the other route did.
func (v view) cause(c *analyze.Cause) string {
	if c.Other == nil {
		return v.Note("cause", c.Note)
	}
	return v.sentences(v.Note("cause", c.Note), v.Note("other", *c.Other))
}

// blocks reports whether a repair is in a part of the release that does not ship.
func (v view) blocks(r analyze.Repair) bool {
	return slices.ContainsFunc(v.result.Decision.Slices, func(s analyze.Slice) bool {
		return s.Gated && s.Verdict != analyze.Ship && s.Route == r.Route && slices.Contains(r.Languages, s.Language)
	})
}

// ranked parts a run's repairs into those on the release's routes, with
// whatever blocks it first, and the others.
func (v view) ranked(run *analyze.Run) (inside, outside []analyze.Repair) {
	var minor []analyze.Repair
	for _, r := range run.Repairs {
		switch {
		case v.blocks(r):
			inside = append(inside, r)
		case slices.Contains(v.result.Decision.Gate.Routes, r.Route):
			minor = append(minor, r)
		default:
			outside = append(outside, r)
		}
	}
	return append(inside, minor...), outside
}

// extent says where a repair is, and how much it would mend.
func (v view) extent(r analyze.Repair) string {
	return v.Say("repair.aside", Args{"layer": r.Layer, "languages": r.Languages, "route": r.Route, "needs": r.Needs, "sessions": r.Sessions})
}

func (v view) repairCard(number, needs int, r analyze.Repair) block {
	says := block{Text: clip(v.cause(&r.Cause), 900)}
	if slices.ContainsFunc(v.worst(number, needs), func(d analyze.NeedDetail) bool { return d.ID == r.Example.Need }) {
		says.Link = &cell{Text: v.word("repair.see"), Href: "#" + anchor(number, r.Example)}
	}
	card := block{Class: "fix minor", Blocks: []block{
		{Subheading: v.word("title." + r.Code), Aside: v.extent(r)},
		says,
		note(v.Say("repair.next", Args{"owner": r.Owner, "next": v.word("next." + r.Layer)})),
	}}
	if r.Quote != "" {
		card.Blocks = slices.Insert(card.Blocks, 2, block{Text: v.Say("repair.quote", Args{"text": r.Quote}), Class: "quote"})
	}
	if r.Layer == "unread" {
		card.Class = "fix unread"
	} else if number == len(v.result.Runs) && v.blocks(r) {
		card.Class = "fix"
	}
	if r.Reproduce != nil {
		card.Blocks = append(card.Blocks, note(clip(v.Note("reproduce", *r.Reproduce), 600)))
	}
	return card
}

// repairs shows a run's failures by cause: the first few in full, and the rest folded.
func (v view) repairs(number, needs int) (first, rest []block) {
	const inFull = 3
	run := v.result.Runs[number-1]
	inside, outside := v.ranked(run)
	cards := func(repairs []analyze.Repair) []block {
		return mapped(repairs, func(r analyze.Repair) block { return v.repairCard(number, needs, r) })
	}
	fold := func(key string, repairs []analyze.Repair) {
		if len(repairs) > 0 {
			rest = append(rest, block{Summary: &cell{Text: v.Say(key, Args{"count": len(repairs)})}, Blocks: cards(repairs)})
		}
	}
	if len(inside) > inFull+1 {
		fold("repair.more", inside[inFull:])
		inside = inside[:inFull]
	}
	if first = cards(inside); len(inside) == 0 && len(outside) > 0 {
		first = []block{{Text: v.word("repair.none")}}
	}
	fold("repair.outside", outside)
	if len(first) > 0 && run.Omitted > 0 {
		first = append(first, note(v.Say("repair.partial", Args{"count": run.Omitted})))
	}
	return first, rest
}
