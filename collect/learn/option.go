package learn

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"sameshelf/collect/agent"
	"sameshelf/collect/agent/baseline"
	"sameshelf/collect/dom"
	"sameshelf/collect/extract"
	"sameshelf/data/catalog"
	"sameshelf/data/match"
)

var (
	optionHint = regexp.MustCompile(`option|swatch|variant|colou?r|size|select|dropdown`)
	tabHint    = regexp.MustCompile(`tab|accordion|spec|detail|information`)
)

// varying lists the attributes that tell a product's variants apart.
func (l *learner) varying(product catalog.Variant) []string {
	return slices.DeleteFunc(l.facts(), func(attribute string) bool { return !l.Catalog.Varies(l.Catalog.Siblings(product), attribute) })
}

// valuesOf lists every spelling of the values that a product's variants have of an attribute.
func (l *learner) valuesOf(product catalog.Variant, attribute string) []string {
	var values []string
	for _, v := range l.Catalog.Siblings(product) {
		values = append(values, l.Catalog.Values(v, attribute)...)
	}
	return slices.Compact(slices.Sorted(slices.Values(values)))
}

// attributeOf returns the attribute whose values an option offers the most of, or "".
func (l *learner) attributeOf(o *extract.Option, product catalog.Variant) string {
	counts := map[string]int{}
	for _, attribute := range l.facts() {
		for _, value := range o.Values {
			if slices.ContainsFunc(l.valuesOf(product, attribute), func(known string) bool { return l.Catalog.Kind(attribute).Same(known, value.Text) }) {
				counts[attribute] += 2
			}
		}
	}
	if counts[match.Attribute(o.Label)] > 0 {
		counts[match.Attribute(o.Label)]++
	}
	attribute, _ := mostCommon(counts)
	return attribute
}

// optionsFor returns the values that pick a variant, and whether the page has them all.
func (l *learner) optionsFor(p *extract.Page, v catalog.Variant) ([]string, bool) {
	if whole := l.wholeValue(p, v); whole != "" {
		return []string{whole}, true
	}
	var set []string
	left := slices.Clone(l.Catalog.Siblings(v))
	for _, o := range p.Options {
		attribute := l.attributeOf(o, v)
		if len(o.Values) == 0 {
			return nil, false
		} else if attribute == "" || l.Catalog.Get(v, attribute) == "" {
			set = append(set, cmp.Or(o.Chosen, o.Values[0].Text))
			continue
		}
		// A value may be off the list only while another option is set as it is.
		text := l.Catalog.Localized(v, attribute, l.Language.Locale)
		if i := slices.IndexFunc(o.Values, func(value extract.Value) bool { return l.has(v, attribute, value.Text) }); i >= 0 {
			text = o.Values[i].Text
		}
		set, left = append(set, text), slices.DeleteFunc(left, func(other catalog.Variant) bool { return !l.has(other, attribute, text) })
	}
	return set, len(left) == 1
}

// wholeValue returns the one value of a page's only option that names all of a variant's several, as "Black / Large" does, or "".
func (l *learner) wholeValue(p *extract.Page, v catalog.Variant) string {
	varying := l.varying(v)
	if len(p.Options) != 1 || len(varying) < 2 {
		return ""
	}
	naming := slices.DeleteFunc(slices.Clone(p.Options[0].Values), func(value extract.Value) bool {
		return slices.ContainsFunc(varying, func(attribute string) bool {
			return !slices.ContainsFunc(l.Catalog.Values(v, attribute), func(own string) bool { return match.Mentions(value.Text, own) })
		})
	})
	if len(naming) != 1 {
		return ""
	}
	return naming[0].Text
}

// learnOptions makes sure that the reader sees a control for each attribute
// that a product's variants differ in, and notes what the store calls each.
func (l *learner) learnOptions(s *baseline.PageShopper, product catalog.Variant) {
	s.OpenDropdowns()
	for _, attribute := range l.varying(product) {
		covered := func() bool {
			return slices.ContainsFunc(s.Page.Options, func(o *extract.Option) bool { return l.attributeOf(o, product) == attribute })
		}
		values := l.valuesOf(product, attribute)
		l.learnLabels(s.Page, values)
		if !covered() && l.picksEveryVariant(s.Page, product) {
			continue
		}
		if !covered() && (l.learnPickers(s.Page, values) || len(l.Profile.Page.OptionLabels) > 0) {
			s.Act(agent.Look, nil)
		}
		if !covered() {
			l.learnDropdown(s, values)
		}
	}
	for _, o := range s.Page.Options {
		if attribute := l.attributeOf(o, product); attribute != "" {
			l.label(o.Label, attribute)
			if c := o.Values[0].Control; c != nil && c.Role == extract.Radio && c.Node.HasAttr("aria-pressed") {
				l.learnPickers(s.Page, l.valuesOf(product, attribute)) // so that one that stands alone is known too
			}
		}
	}
}

// picksEveryVariant reports whether the page's options already tell a product's
// variants apart. Any other attribute that they differ in then follows from those.
func (l *learner) picksEveryVariant(p *extract.Page, product catalog.Variant) bool {
	return len(p.Options) > 0 && !slices.ContainsFunc(l.Catalog.Siblings(product), func(v catalog.Variant) bool {
		_, ok := l.optionsFor(p, v)
		return !ok
	})
}

// learnLabels finds the wording that stands around a value in an option's label.
func (l *learner) learnLabels(p *extract.Page, values []string) {
	counts := map[string]int{}
	for _, c := range p.Controls {
		for _, value := range values {
			if p.IsOwn(c.Node) && c.Role != extract.Select && c.Role != extract.Link && match.Mentions(c.Name, value) && !match.Same(c.Name, value) && strings.Count(c.Name, value) == 1 {
				counts[strings.Replace(c.Name, value, "{}", 1)]++
			}
		}
	}
	page := &l.Profile.Page
	if wording, n := mostCommon(counts); n > 1 && !slices.Contains(page.OptionLabels, wording) && !l.givesAway(wording) && !strings.ContainsAny(wording, "0123456789") {
		page.OptionLabels = append(page.OptionLabels, wording)
	}
}

// pickers returns the groups of like elements on a page that some values name.
func (l *learner) pickers(p *extract.Page, values []string) [][]*dom.Node {
	isValue := func(text string) bool {
		return slices.ContainsFunc(values, func(value string) bool { return match.Same(value, p.ValueIn(text)) })
	}
	nodes := showing(p, isValue)
	for _, n := range p.Nodes {
		if n.Tag != "" && n.Text() == "" && isValue(cmp.Or(n.Label, n.Attr("title"), n.Attr("alt"), n.Attr("data-value"))) {
			nodes = append(nodes, n)
		}
	}
	// Those that one template drew are one group; the chosen value is often repeated in a caption.
	groups := map[string][]*dom.Node{}
	var order []string
	for _, n := range nodes {
		if c := p.ControlAt(n); c != nil && c.Node.Text() == n.Text() {
			n = c.Node
		}
		if n.Parent != nil && n.Parent.Parent != nil && p.IsOwn(n) {
			key := n.Parent.Tag + " " + n.Tag + " " + n.Parent.Parent.Attr("class")
			groups[key], order = append(groups[key], n), append(order, key)
		}
	}
	var found [][]*dom.Node
	for _, key := range order {
		if len(groups[key]) > 1 {
			found = append(found, groups[key])
			delete(groups, key)
		}
	}
	return found
}

// learnPickers adds a selector for the elements that pick some values, and reports whether it found one.
func (l *learner) learnPickers(p *extract.Page, values []string) bool {
	groups, page := l.pickers(p, values), &l.Profile.Page
	if len(groups) == 0 {
		return false
	}
	nodes := groups[0]
	box := nodes[0].Around(nodes[len(nodes)-1])
	selector := best(l.propose([]example{{nodes: nodes[:1]}}, optionHint), func(selector string) int {
		matched := p.Own(selector)
		if slices.ContainsFunc(nodes, func(n *dom.Node) bool { return !slices.Contains(matched, n) }) {
			return 0
		}
		// It may also match another option's values, which stand in a box like this one, but nothing else.
		if slices.ContainsFunc(matched, func(n *dom.Node) bool {
			return !box.Contains(n) && !l.Catalog.Vocabulary().KnowsAny(p.ValueIn(n.Text()))
		}) {
			return 0
		}
		return 1
	})
	if selector != "" && !slices.Contains(page.Options, selector) && len(p.Own(page.Options...)) < len(p.Own(append(slices.Clone(page.Options), selector)...)) {
		page.Options = append(page.Options, selector)
	}
	return selector != ""
}

// learnDropdown clicks the product's other controls, to find one that brings up some values.
func (l *learner) learnDropdown(s *baseline.PageShopper, values []string) {
	first, page := s.Page, &l.Profile.Page
	candidates := slices.DeleteFunc(slices.Clone(first.Controls), func(c *extract.Control) bool {
		near := first.Heading != nil && c.Node.Index > first.Heading.Index && (first.Buy == nil || c.Node.Index < first.Buy.Node.Index)
		return !near || !first.IsOwn(c.Node) || c.Role != extract.Button && c.Role != extract.Box || c.Purpose != "" && c.Purpose != extract.Reveals
	})
	for _, c := range candidates[:min(len(candidates), 3)] {
		s.Click(s.Page.Control(c.Ref))
		if s.Page.IsProduct && l.learnPickers(s.Page, values) {
			selectors := slices.DeleteFunc(l.propose([]example{{nodes: []*dom.Node{c.Node}}}, optionHint), func(selector string) bool {
				return slices.ContainsFunc(values, func(value string) bool { return match.Mentions(selector, value) })
			})
			selector := best(selectors, func(selector string) int {
				if matched := first.Selected(selector); slices.Contains(matched, c) && !slices.ContainsFunc(matched, func(other *extract.Control) bool { return !slices.Contains(candidates, other) }) {
					return 1
				}
				return 0
			})
			page.Dropdowns = append(page.Dropdowns, selector)
			s.Act(agent.Look, nil)
			return
		}
	}
}

// learnTabs opens the product's tabs while a fact of the variant is not on the
// page, and keeps any that shows one. Other buttons are tried on the first few products only.
func (l *learner) learnTabs(s *baseline.PageShopper, v catalog.Variant) {
	missing := func() int {
		text, n := s.Page.OwnText(), 0
		for _, attribute := range l.facts() {
			values := l.Catalog.Values(v, attribute)
			if len(values) > 0 && !slices.ContainsFunc(values, func(value string) bool { return match.Mentions(text, value) || extract.Shows(s.Page.Displayed, value) }) {
				n++
			}
		}
		return n
	}
	page, first := &l.Profile.Page, s.Page
	candidates := first.Selected(page.Tabs...)
	if len(candidates) == 0 && missing() > 0 && l.tabTries < 3 {
		l.tabTries++
		for _, purpose := range []extract.Purpose{extract.Reveals, ""} {
			for _, c := range first.Controls {
				below := c.Role != extract.Link && c.Role != extract.Input && c.Role != extract.Checkbox && first.Buy != nil && c.Node.Index > first.Buy.Node.Index && c.Node.Text() != ""
				if c.Purpose == purpose && (purpose != "" || below) && first.IsOwn(c.Node) && !c.IsOpen() && !c.AsksAboutThePerson() {
					candidates = append(candidates, c)
				}
			}
		}
	}
	for _, c := range candidates[:min(len(candidates), 5)] {
		before := missing()
		if before == 0 || !s.Page.IsProduct {
			break
		}
		s.Click(s.Page.Control(c.Ref))
		if s.Page.IsProduct && missing() < before {
			if !slices.Contains(first.Selected(page.Tabs...), c) {
				page.Tabs = append(page.Tabs, l.selectorOf(first, c, tabHint))
			}
			return // the next tab might close this one
		}
	}
}
