package learn

import (
	"slices"
	"strings"

	"sameshelf/collect/dom"
	"sameshelf/collect/extract"
	"sameshelf/data/catalog"
	"sameshelf/data/match"
)

// learnStock finds what sold-out variants show and variants on sale do not.
func (l *learner) learnStock() {
	soldOut, onSale, page := l.stocked("false"), l.stocked("true"), &l.Profile.Page
	if len(soldOut) == 0 || len(onSale) == 0 {
		return
	}
	hasBuy := func(s sighting) bool { return len(s.page.Own(page.Buy...)) > 0 }
	count := func(sightings []sighting, test func(sighting) bool) int {
		return len(slices.DeleteFunc(slices.Clone(sightings), func(s sighting) bool { return !test(s) }))
	}
	// One variant on sale may have sold out since the export. That is for check to say.
	strays := len(onSale) / 8
	page.SoldOutHidesBuy = len(page.Buy) > 0 && count(soldOut, hasBuy) < len(soldOut) && len(onSale)-count(onSale, hasBuy) <= strays
	tells := func(s sighting, shows func(sighting) bool) bool {
		isSibling := func(other sighting) bool { return other.product == s.product }
		elsewhere := count(soldOut, func(other sighting) bool { return !isSibling(other) && shows(other) }) > 0
		return count(onSale, shows) <= strays && (elsewhere || count(onSale, isSibling) > 0 && count(onSale, func(o sighting) bool { return isSibling(o) && shows(o) }) == 0)
	}
	for _, s := range soldOut {
		if wording := l.soldOutWording(s, onSale, strays, tells); wording != "" {
			page.SoldOut = append(page.SoldOut, wording)
		}
	}
	page.SoldOut = slices.Compact(slices.Sorted(slices.Values(page.SoldOut)))
	for _, s := range soldOut {
		isDisabled := slices.ContainsFunc(s.page.Selected(page.Buy...), func(c *extract.Control) bool { return c.Disabled })
		if len(page.SoldOut)+len(page.SoldOutMarks) == 0 && !isDisabled && hasBuy(s) == (len(page.Buy) > 0) {
			page.SoldOutMarks = l.soldOutMarks(s, tells)
		}
	}
}

// soldOutWording returns the remark on a sold-out variant's page that says so, or "".
func (l *learner) soldOutWording(s sighting, onSale []sighting, strays int, tells func(sighting, func(sighting) bool) bool) string {
	for _, n := range s.page.Remarks() {
		text := extract.ValueOf(n.Text() + n.Data)
		if digits.MatchString(text) || len(match.Slug(text)) < 2 || l.givesAway(text) || l.mentionsAValue(text, s.variants[0]) {
			continue
		}
		shows := func(other sighting) bool {
			return slices.ContainsFunc(other.page.Remarks(), func(n *dom.Node) bool { return match.Mentions(n.Text()+n.Data, text) })
		}
		if tells(s, shows) || l.replacesAConstant(n, text, onSale) && len(slices.DeleteFunc(slices.Clone(onSale), func(o sighting) bool { return !shows(o) })) <= strays {
			return text
		}
	}
	return ""
}

func (l *learner) mentionsAValue(text string, v catalog.Variant) bool {
	return slices.ContainsFunc(l.facts(), func(attribute string) bool {
		return slices.ContainsFunc(l.Catalog.Values(v, attribute), func(value string) bool { return match.Mentions(text, value) })
	})
}

// replacesAConstant reports whether an element stands where most variants on sale show one and the same other text.
func (l *learner) replacesAConstant(n *dom.Node, text string, onSale []sighting) bool {
	label := strings.TrimSuffix(n.Text(), text)
	counts := map[string]int{}
	for _, s := range onSale {
		seen := map[string]bool{}
		for _, other := range s.page.Remarks() {
			sameKind := other.Tag == n.Tag && (label != "" || firstClass(other) == firstClass(n) && firstClass(other.Parent) == firstClass(n.Parent))
			if said := digits.ReplaceAllString(other.Text(), ""); sameKind && strings.HasPrefix(other.Text(), label) && !seen[said] {
				seen[said] = true
				counts[said]++
			}
		}
	}
	constant, most := mostCommon(counts)
	isGone := !slices.ContainsFunc(n.Parent.Children, func(sibling *dom.Node) bool { return digits.ReplaceAllString(sibling.Text(), "") == constant })
	return 3*most >= 2*len(onSale) && len(onSale) > 2 && isGone
}

func firstClass(n *dom.Node) string {
	first, _, _ := strings.Cut(strings.TrimSpace(n.Attr("class")), " ")
	return first
}

// soldOutMarks returns a selector for a class that only sold-out variants have near their name, or nil.
func (l *learner) soldOutMarks(s sighting, tells func(sighting, func(sighting) bool) bool) []string {
	for _, n := range s.page.Nodes {
		if c := s.page.ControlAt(n); !s.page.IsOwn(n) || c != nil && c.Purpose == extract.Picks {
			continue
		}
		for _, class := range n.Classes() {
			selector := n.Tag + "." + class
			usable := plainName.MatchString(class) && !numbered.MatchString(class) && !l.givesAway(class) && !l.mentionsAValue(class, s.variants[0])
			if usable && tells(s, func(other sighting) bool { return len(other.page.Own(selector)) > 0 }) {
				return []string{selector}
			}
		}
	}
	return nil
}
