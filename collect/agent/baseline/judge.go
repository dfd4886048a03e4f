package baseline

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"sameshelf/collect/agent"
	"sameshelf/collect/extract"
	"sameshelf/data/contract"
	"sameshelf/data/match"
)

// A judge compares what was shown with what is required.
type judge struct{ *agent.Hints }

func (j judge) meets(attribute, value string) bool {
	return j.Kind(attribute).Meets(j.Requires[attribute], j.Vocabulary.Spellings(attribute, value)...)
}

// attribute says which required attribute a store's option or fact is, by its
// name or else by its values, which the vocabulary knows in every language.
func (j judge) attribute(name string, values ...string) string {
	name = j.Profile.Attribute(name)
	// One label, such as "Choose", may stand for another attribute on each product.
	isOwnValue := func(value string) bool { return j.Vocabulary.Knows(name, value) || !j.Vocabulary.KnowsAny(value) }
	if j.isRequired(name) {
		return name
	} else if j.Vocabulary[name] != nil && (len(values) == 0 || slices.ContainsFunc(values, isOwnValue)) {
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
	value := item.Facts[attribute]
	if attribute == extract.Category {
		value = j.category(value)
	}
	if value != "" {
		return value
	}
	for _, name := range slices.Sorted(maps.Keys(item.Facts)) {
		if name != attribute && j.attribute(name, item.Facts[name]) == attribute {
			return item.Facts[name]
		}
	}
	for _, option := range item.Options {
		if j.isLabelled(item, option) {
			continue
		}
		if value := j.partOf(option, attribute); value != "" {
			return value
		}
	}
	return ""
}

// isLabelled reports whether an item has an option's value under one of the catalog's attributes.
func (j judge) isLabelled(item contract.Item, option string) bool {
	for attribute, value := range item.Facts {
		if value == option && j.Vocabulary.Knows(attribute, value) {
			return true
		}
	}
	return false
}

// partOf returns an attribute's value in an option whose label does not say what it is, or "".
// Such an option may join several values, as "13 inch 8GB" and "Black / Large" do.
func (j judge) partOf(option, attribute string) string {
	if attribute == extract.Category || !strings.ContainsFunc(option, unicode.IsLetter) && !j.Vocabulary.Joins(option) {
		return "" // a bare number could be anything
	}
	return j.Vocabulary.ValueIn(option, attribute)
}

var (
	pathBreak = regexp.MustCompile(` [>›»/] `)
	listBreak = regexp.MustCompile(`, |[，、]`)
)

// category returns the catalog's category that a store's heading names, or "".
// A store may file a product under wider headings than its export does, and under several.
func (j judge) category(heading string) string {
	known := func(text string) bool { return j.Vocabulary.Knows(extract.Category, text) }
	if known(heading) || j.isRequired(extract.Category) && j.meets(extract.Category, heading) {
		return heading
	}
	var named []string
	for _, path := range listBreak.Split(heading, -1) {
		if steps := slices.DeleteFunc(pathBreak.Split(path, -1), func(step string) bool { return !known(step) }); len(steps) > 0 {
			named = append(named, steps[len(steps)-1])
		}
	}
	if len(named) != 1 {
		return ""
	}
	return named[0]
}

// fromList is the place of a category that a product was listed under, and does not state itself.
const fromList = "list"

// listedUnder gives an item the category of the list that it was in, unless it states its own.
func (j judge) listedUnder(item contract.Item, category string) contract.Item {
	if category != "" && j.fact(item, extract.Category) == "" {
		item.Facts, item.From = maps.Clone(item.Facts), maps.Clone(item.From)
		item.Set(extract.Category, category, fromList)
	}
	return item
}

func (j judge) isRequired(attribute string) bool {
	_, required := j.Requires[attribute]
	return required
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
		case attribute != "name" && item.Place(attribute) != fromList:
			facts[attribute] = value
		}
	}
	return facts, true
}

// fails reports whether a variant was seen to miss a requirement. A fact that was not seen misses none.
func (j judge) fails(item contract.Item) bool {
	for attribute := range j.Requires {
		if value := j.fact(item, attribute); value != "" && !j.meets(attribute, value) && (attribute != "name" || !j.Ask && !j.Buy) {
			return true
		}
	}
	return item.Facts[extract.InStock] == "false" && !j.isRequired(extract.InStock)
}

// lacksFacts reports whether a variant could still fit if more of it were seen.
// A probe requires nothing, and wants whatever the profile says that tabs hold.
func (j judge) lacksFacts(item contract.Item) bool {
	if j.Requires == nil {
		return len(j.Profile.Page.Tabs) > 0
	}
	_, fits := j.verdict(item)
	return !fits && !j.fails(item)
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
	return slices.DeleteFunc(slices.Clone(choice.Values), func(value string) bool {
		if attribute != "" {
			return !j.meets(attribute, value)
		}
		isOfAnother := j.Vocabulary.Knows(j.Profile.Attribute(choice.Name), value)
		return !isOfAnother && slices.ContainsFunc(j.Requires.Attributes(), func(required string) bool {
			part := j.partOf(value, required)
			return part != "" && !j.meets(required, part)
		})
	})
}

// affordable reports whether a product that starts at a price could fit.
func (j judge) affordable(lowest string) bool {
	limit := j.Requires[extract.Price].Max
	return limit == "" || lowest == "" || match.Kind{}.Meets(match.Requirement{Max: limit}, lowest)
}

// ruledOut reports whether what a list shows of a product proves that none of
// its variants fits.
func (j judge) ruledOut(item contract.Item) bool {
	if category := j.fact(item, extract.Category); category != "" && j.isRequired(extract.Category) && !j.meets(extract.Category, category) {
		return true
	}
	return item.Place(extract.Price) != extract.OnCard && !j.affordable(item.Facts[extract.Price]) ||
		slices.ContainsFunc(item.Choices, func(choice contract.Choice) bool { return len(j.acceptable(choice)) == 0 })
}

// maxCombinations bounds how many sets of options are tried on one product.
const maxCombinations = 12

// combinations lists the sets of option values that the need allows. An option
// that the catalog knows nothing of keeps its chosen value, or takes its first.
func (j judge) combinations(choices []contract.Choice, chosen []string) [][]string {
	sets := [][]string{nil}
	for i, choice := range choices {
		values := j.acceptable(choice)
		if j.Vocabulary[j.Profile.Attribute(choice.Name)] == nil && !slices.ContainsFunc(values, j.Vocabulary.KnowsAny) && len(choices) > 1 {
			values = values[:min(1, len(values))]
			if i < len(chosen) && chosen[i] != "" {
				values = chosen[i : i+1]
			}
		}
		var longer [][]string
		for _, set := range sets {
			for _, value := range values {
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
