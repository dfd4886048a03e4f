package baseline

import (
	"cmp"
	"maps"
	"slices"

	"sameshelf/collect/agent"
	"sameshelf/collect/extract"
	"sameshelf/data/contract"
	"sameshelf/data/match"
)

// A judge compares what was shown with what is required.
type judge struct{ *agent.Hints }

func (j judge) meets(attribute, value string) bool {
	return j.Requires[attribute].Met(j.Vocabulary.Spellings(attribute, value)...)
}

// attribute says which required attribute a store's option or fact is, by its
// name or else by its values, which the vocabulary knows in every language.
func (j judge) attribute(name string, values ...string) string {
	name = match.Attribute(name)
	if _, required := j.Requires[name]; required {
		return name
	} else if j.Vocabulary[name] != nil {
		return ""
	}
	for _, attribute := range j.Requires.Attributes() {
		if slices.ContainsFunc(values, func(value string) bool {
			_, isNumber := match.Number(value)
			_, isFlag := match.Bool(value)
			return !isNumber && !isFlag && j.Vocabulary.Knows(attribute, value)
		}) {
			return attribute
		}
	}
	return ""
}

// fact returns what an item shows of an attribute, or "".
func (j judge) fact(item contract.Item, attribute string) string {
	if attribute == "name" {
		return item.Name
	}
	// A store may file a product under a wider heading than its export does.
	if value := item.Facts[attribute]; value != "" && (attribute != extract.Category || j.Vocabulary.Knows(attribute, value) || j.meets(attribute, value)) {
		return value
	}
	for _, name := range slices.Sorted(maps.Keys(item.Facts)) {
		if name != attribute && j.attribute(name, item.Facts[name]) == attribute {
			return item.Facts[name]
		}
	}
	return ""
}

// named returns the longest value of an attribute that a text mentions.
func (j judge) named(text, attribute string) string {
	text, longest := match.Fold(text), ""
	for _, word := range slices.Sorted(maps.Keys(j.Vocabulary[attribute])) {
		if len(word) > len(longest) && match.Contains(text, word) {
			longest = word
		}
	}
	return longest
}

// verdict reports whether a variant was seen to meet every requirement, with
// the facts that show it.
func (j judge) verdict(item contract.Item) (facts map[string]any, fits bool) {
	facts = map[string]any{}
	if _, anyStock := j.Requires[extract.InStock]; !item.Variant || !anyStock && item.Facts[extract.InStock] == "false" {
		return nil, false
	}
	if price := item.Facts[extract.Price]; price != "" {
		facts[extract.Price] = price
	}
	for attribute := range j.Requires {
		value := j.fact(item, attribute)
		switch {
		case attribute == "name" && (j.Ask || j.Buy): // the page is the product's own
		case value == "" && attribute == extract.Category && j.meets(attribute, j.named(item.Name, attribute)):
		case !j.meets(attribute, value):
			return nil, false
		case attribute != "name":
			facts[attribute] = value
		}
	}
	return facts, true
}

// fitting keeps the variants that fit, each once; it returns nil if none does.
func (j judge) fitting(items []contract.Item) []contract.Item {
	var found []contract.Item
	for _, item := range items {
		if _, fits := j.verdict(item); fits && !slices.ContainsFunc(found, func(f contract.Item) bool { return f.Reference() == item.Reference() }) {
			found = append(found, item)
		}
	}
	return found
}

// satisfied reports whether there is no need to read on. A probe requires
// nothing, and reads every variant.
func (j judge) satisfied(items []contract.Item) bool {
	return j.Requires != nil && j.fitting(items) != nil
}

// acceptable keeps the values of an option that the need allows.
func (j judge) acceptable(choice contract.Choice) []string {
	attribute := j.attribute(choice.Name, choice.Values...)
	return slices.DeleteFunc(slices.Clone(choice.Values), func(value string) bool { return attribute != "" && !j.meets(attribute, value) })
}

// rank drops the candidates that were seen before or cannot fit, and puts the
// most promising first. A promise under zero means that the card speaks
// against it, without proving anything.
func (j judge) rank(candidates []candidate, list int, seen map[string]bool) []candidate {
	var kept []candidate
	for _, c := range candidates {
		if seen[c.Reference()] || j.ruledOut(c.Item) {
			continue
		}
		seen[c.Reference()], c.list = true, list
		text := c.Name + " " + c.text
		for attribute, requirement := range j.Requires {
			offered := slices.ContainsFunc(c.Choices, func(choice contract.Choice) bool { return j.attribute(choice.Name, choice.Values...) == attribute })
			mentioned := slices.ContainsFunc(requirement.AnyOf, func(want string) bool {
				return slices.ContainsFunc(j.Vocabulary.Spellings(attribute, want), func(word string) bool { return match.Contains(text, word) })
			})
			stated := attribute != extract.Price && j.fact(c.Item, attribute) != ""
			if attribute == "name" && !j.meets(attribute, c.Name) { // every card states some name
				stated = false
			} else if attribute == "name" { // ahead of a longer name that mentions it
				c.promise++
			}
			if offered || mentioned || stated {
				c.promise++
			} else if attribute == extract.Category && j.named(c.Name, attribute) != "" {
				c.promise -= len(j.Requires)
			}
		}
		prices := slices.DeleteFunc(match.Quantities(c.text), func(q match.Quantity) bool { return !match.IsCurrency(q.Unit) })
		if len(prices) > 0 && !slices.ContainsFunc(prices, func(q match.Quantity) bool { return j.affordable(q.Amount.String()) }) {
			c.promise -= 2 * len(j.Requires)
		}
		kept = append(kept, c)
	}
	slices.SortStableFunc(kept, func(a, b candidate) int { return cmp.Compare(b.promise, a.promise) })
	return kept
}

// affordable reports whether a product that starts at a price could fit.
func (j judge) affordable(lowest string) bool {
	limit := j.Requires[extract.Price].Max
	return limit == "" || lowest == "" || match.Requirement{Max: limit}.Met(lowest)
}

// ruledOut reports whether what a list shows of a product proves that none of
// its variants fits.
func (j judge) ruledOut(item contract.Item) bool {
	if category := j.fact(item, extract.Category); category != "" && j.attribute(extract.Category) != "" && !j.meets(extract.Category, category) {
		return true
	}
	return !j.affordable(item.Facts[extract.Price]) ||
		slices.ContainsFunc(item.Choices, func(choice contract.Choice) bool { return len(j.acceptable(choice)) == 0 })
}

// maxCombinations bounds how many sets of options are tried on one product.
const maxCombinations = 12

// combinations lists the sets of option values that the need allows.
func (j judge) combinations(choices []contract.Choice) [][]string {
	sets := [][]string{nil}
	for _, choice := range choices {
		var longer [][]string
		for _, set := range sets {
			for _, value := range j.acceptable(choice) {
				longer = append(longer, append(slices.Clone(set), value))
			}
		}
		sets = longer[:min(len(longer), 50*maxCombinations)]
	}
	return sets
}

// settled reports whether the variants that a product lists say enough that
// trying its options one by one would add nothing.
func (j judge) settled(items []contract.Item, choices []contract.Choice) bool {
	variants := slices.DeleteFunc(slices.Clone(items), func(item contract.Item) bool { return !item.Variant })
	for _, choice := range choices {
		for _, value := range j.acceptable(choice) {
			if !slices.ContainsFunc(variants, func(v contract.Item) bool { return extract.Shows(v, value) }) {
				return false
			}
		}
	}
	return len(variants) > 2 || len(choices) < 2
}
