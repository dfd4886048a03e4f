package baseline

import (
	"slices"

	"sameshelf/collect/agent"
	"sameshelf/collect/extract"
	"sameshelf/data/contract"
	"sameshelf/data/match"
)

// maxTabs bounds the tabs that are opened on one product.
const maxTabs = 4

// here reads the open product: it chooses each set of options that could fit,
// and takes what the page then displays. The variants in the page's data
// follow, where they are other ones.
func (s *PageShopper) here() []contract.Item {
	if !s.Page.IsProduct {
		return nil
	}
	s.Dismiss()
	s.OpenDropdowns()
	first := s.Page
	data := slices.DeleteFunc(slices.Clone(first.Items[1:]), func(item contract.Item) bool { return item.Source != contract.FromSchema })
	items, revealed := first.Items[:1:1], false
	for _, set := range s.worthTrying(data) {
		if !s.Choose(set) || !s.Page.Displayed.Variant {
			continue
		}
		if !revealed && s.lacksFacts(s.displayed()) {
			revealed = true
			s.Reveal()
		}
		items = append(items, s.displayed())
		if s.satisfied(items) {
			return items
		}
	}
	return append(items, slices.DeleteFunc(data, func(listed contract.Item) bool {
		return slices.ContainsFunc(items[1:], func(shown contract.Item) bool { return isSameVariant(listed, shown) })
	})...)
}

func (s *PageShopper) displayed() contract.Item { return s.listedUnder(s.Page.Displayed, s.openedFrom) }

func isSameVariant(a, b contract.Item) bool { return a.ID == b.ID && a.SKU == b.SKU }

// worthTrying lists the sets of options to choose, the one that is chosen
// already first. Data that agrees with the page may rule some out.
func (s *PageShopper) worthTrying(data []contract.Item) [][]string {
	now := s.Page.Displayed
	trusted := s.Requires != nil && slices.ContainsFunc(data, func(v contract.Item) bool {
		return isSameVariant(v, now) && v.Facts[extract.Price] == now.Facts[extract.Price]
	})
	sets := slices.DeleteFunc(s.combinations(s.Page.Choices(), now.Options), func(set []string) bool {
		matching := slices.DeleteFunc(slices.Clone(data), func(v contract.Item) bool {
			return slices.ContainsFunc(set, func(value string) bool { return !extract.Shows(v, value) })
		})
		return trusted && len(matching) == 1 && s.fails(matching[0])
	})
	if i := slices.IndexFunc(sets, func(set []string) bool { return slices.Equal(set, now.Options) }); i > 0 {
		sets[0], sets[i] = sets[i], sets[0]
	}
	return sets[:min(len(sets), maxCombinations)]
}

// OpenDropdowns looks into each dropdown whose values are not known yet.
func (s *PageShopper) OpenDropdowns() {
	for i := 0; i < len(s.Page.Options); i++ {
		if o := s.Page.Options[i]; o.Dropdown != nil && len(o.Values) == 0 && s.Click(o.Dropdown) && i+1 < len(s.Page.Options) {
			s.Click(s.Page.Options[i].Dropdown) // it may cover the next
		}
	}
}

// Reveal opens the tabs that may hold more facts: those that the profile names, or else the first few.
func (s *PageShopper) Reveal() {
	tabs := s.Page.Selected(s.Profile.Page.Tabs...)
	if len(tabs) == 0 {
		tabs = s.Page.Controls
	}
	tabs = slices.DeleteFunc(slices.Clone(tabs), func(c *extract.Control) bool { return c.Purpose != extract.Reveals || c.IsOpen() })
	for _, tab := range tabs[:min(len(tabs), maxTabs)] {
		s.Click(s.Page.Control(tab.Ref))
		if !s.Page.IsProduct { // it was no tab
			s.Act(agent.Back, nil)
			break
		} else if !s.lacksFacts(s.displayed()) {
			break
		}
	}
}

// Choose picks a value of each of the product's options, and reports whether all are now chosen.
func (s *PageShopper) Choose(set []string) bool {
	// A value may be on offer only once another option has changed, or has been cleared.
	for round := 0; round < 3 && s.Page.IsProduct && len(s.Page.Options) == len(set); round++ {
		for i := 0; i < len(s.Page.Options) && i < len(set); i++ {
			if o := s.Page.Options[i]; !match.SameOption(o.Chosen, set[i]) && !s.pick(i, set[i]) && round == 1 {
				s.clear()
				break
			}
		}
		if slices.EqualFunc(s.Page.Displayed.Options, set, match.SameOption) {
			return true
		}
	}
	return false
}

func (s *PageShopper) pick(option int, text string) bool {
	o := s.Page.Options[option]
	if v := o.Value(text); v != nil && v.Control == nil && s.Click(o.Dropdown) && option < len(s.Page.Options) {
		o = s.Page.Options[option]
	}
	v := o.Value(text)
	switch {
	case v == nil || v.Control == nil:
		return false
	case v.Control.Role == extract.Select:
		return s.Act(agent.Select, map[string]any{"ref": v.Control.Ref, "option": v.Label})
	}
	return s.Click(v.Control)
}

// clear sets each list that allows it back to no choice.
func (s *PageShopper) clear() {
	for _, o := range s.Page.Options {
		if o.Blank != "" && o.Chosen != "" {
			s.Act(agent.Select, map[string]any{"ref": o.Values[0].Control.Ref, "option": o.Blank})
		}
	}
}

func (s *PageShopper) buy(variant contract.Item) {
	if len(variant.Options) == 0 || s.Choose(variant.Options) {
		s.Click(s.Page.Buy)
	}
}

// ChooseAny picks the first set of options that leaves the product on sale.
func (s *PageShopper) ChooseAny() {
	s.OpenDropdowns()
	for _, set := range s.worthTrying(nil) {
		if s.Choose(set) && s.Page.Displayed.Facts[extract.InStock] != "false" {
			return
		}
	}
}
