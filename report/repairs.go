package report

import (
	"fmt"
	"slices"

	"sameshelf/analyze"
	"sameshelf/data/study"
)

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
	return v.Say("repair.aside", Args{"layer": string(r.Layer), "languages": r.Languages, "route": r.Route, "needs": r.Needs, "sessions": r.Sessions})
}

// repairAnchor names the repair that a cause on a route belongs to.
func repairAnchor(run int, c *analyze.Cause, route string) string {
	return fmt.Sprintf("fix%d_%s", run, study.Hash(c.Subject() + route)[:8])
}

// ownerBadge says who can act on a cause.
func (v view) ownerBadge(c *analyze.Cause) cell {
	return cell{Text: v.word("owner." + string(c.Owner)), Pill: "owner"}
}

func (v view) repairCard(number, needs int, r analyze.Repair) block {
	run := v.run(number)
	title := block{Subheading: v.word("title." + string(r.Code)), Aside: v.extent(r), Badges: []cell{v.ownerBadge(&r.Cause)}}
	card := block{Class: "fix minor", ID: repairAnchor(number, &r.Cause, r.Route)}
	next := block{Text: v.Say("repair.next", Args{"next": v.word("next." + string(r.Layer))}), Class: "next"}
	switch {
	case r.FixedIn > 0:
		card.Class, next = "fix fixed", block{}
		title.Badges = append([]cell{{Text: v.Say("repair.fixed", Args{"run": r.FixedIn}), Pill: analyze.Ship}}, title.Badges...)
	case r.IsUnread():
		card.Class = "fix unread"
	case number == len(v.result.Runs) && v.blocks(r):
		card.Class = "fix"
	}
	says := block{Text: v.cause(run, r.Example.Language, &r.Cause)}
	if v.isPage && slices.ContainsFunc(v.worst(number, needs), func(d analyze.NeedDetail) bool { return d.ID == r.Example.Need }) {
		says.Links = []cell{{Text: v.word("repair.see"), Href: "#" + anchor(number, r.Example)}}
	}
	card.Blocks = slices.Concat([]block{title, says, next}, v.ticket(run, r.Example, &r.Cause))
	if ids := slices.Compact(mapped(r.Failures, func(k study.Key) string { return k.Need })); len(ids) > 1 {
		card.Blocks = append(card.Blocks, block{Summary: &cell{Text: v.Say("repair.needs", Args{"count": len(ids)})}, Blocks: []block{v.needList(number, needs, ids)}})
	}
	return card
}

// repairs shows a run's failures by cause: the first few in full, and the rest folded.
func (v view) repairs(number, needs int) (first, rest []block) {
	const inFull = 3
	run := v.run(number)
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
	first = cards(inside)
	if len(inside) == 0 && len(outside) > 0 {
		first = []block{{Text: v.word("repair.none")}}
	}
	fold("repair.outside", outside)
	if len(first) > 0 && run.Omitted > 0 {
		first = append(first, note(v.Say("repair.partial", Args{"count": run.Omitted})))
	}
	return first, rest
}
