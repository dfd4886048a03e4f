package baseline

import (
	"cmp"
	"encoding/json"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"sameshelf/collect/agent"
	"sameshelf/collect/extract"
	"sameshelf/data/contract"
	"sameshelf/data/match"
)

// A toolShopper builds its calls from the schemas that the store registered.
type toolShopper struct {
	*trip

	term   string
	cursor string
	page   int
	seen   int
}

// tool picks the offered tool of a purpose, preferring one that takes a
// conventional parameter.
func (s *toolShopper) tool(purpose string, suits func(agent.Action) bool) (agent.Action, bool) {
	offered := slices.DeleteFunc(s.session.Actions(), func(a agent.Action) bool { return a.Purpose != purpose })
	if len(offered) == 0 {
		return agent.Action{}, false
	}
	return offered[max(slices.IndexFunc(offered, suits), 0)], true
}

func (s *toolShopper) searchTool() (agent.Action, bool) {
	return s.tool(agent.SearchTool, func(a agent.Action) bool { _, ok := a.Parameter(contract.Term); return ok })
}

func (s *toolShopper) usable(term string) bool {
	tool, _ := s.searchTool()
	p, _ := tool.Main(contract.Term)
	return utf8.RuneCountInString(term) >= p.MinLength
}

// required starts a call with every required parameter that has an obvious value.
func required(tool agent.Action) contract.Arguments {
	arguments := contract.Arguments{}
	for _, p := range tool.Parameters() {
		switch {
		case !p.Required:
		case p.Default != nil:
			arguments.Set(p, p.Default)
		case len(p.Enum) > 0:
			arguments.Set(p, p.Enum[0])
		case contract.Page.MatchString(p.Name()), contract.Quantify.MatchString(p.Name()):
			arguments.Set(p, 1)
		case contract.Limit.MatchString(p.Name()):
			arguments.Set(p, cmp.Or(p.Maximum, 10))
		}
	}
	return arguments
}

// start adds the shopper's locale to a call, where the tool takes one.
func (s *toolShopper) start(tool agent.Action) contract.Arguments {
	arguments := required(tool)
	if p, ok := tool.Parameter(contract.Locale); ok && s.Locale != "" {
		i := slices.IndexFunc(p.Enum, func(v any) bool { text, _ := v.(string); return match.Language(text) == match.Language(s.Locale) })
		if i >= 0 {
			arguments.Set(p, p.Enum[i])
		} else if p.Enum == nil {
			arguments.Set(p, s.Locale)
		}
	}
	return arguments
}

func (s *toolShopper) search(term string) list {
	s.term, s.cursor, s.page, s.seen = term, "", 0, 0
	return s.next()
}

func (s *toolShopper) next() list {
	tool, ok := s.searchTool()
	if !ok {
		return list{}
	}
	arguments := s.start(tool)
	if p, ok := tool.Main(contract.Term); ok {
		arguments.Set(p, s.term)
	}
	if p, ok := tool.Parameter(contract.Limit); ok && p.Maximum > 0 {
		arguments.Set(p, min(p.Maximum, 50))
	}
	cursor, byCursor := tool.Parameter(contract.Cursor)
	if s.page++; s.page > 1 {
		if p, ok := tool.Parameter(contract.Page); byCursor {
			arguments.Set(cursor, typed(cursor, s.cursor))
		} else if ok {
			arguments.Set(p, typed(p, strconv.Itoa(s.page)))
		} else if p, ok := tool.Parameter(contract.Offset); ok {
			arguments.Set(p, typed(p, strconv.Itoa(s.seen)))
		}
	}
	result := s.read(s.do(tool.Name, arguments))
	var l list
	for _, item := range result.Items {
		l.candidates = append(l.candidates, candidate{Item: item})
	}
	s.cursor, s.seen = result.Cursor, s.seen+len(result.Items)
	l.more = tool.Paged() && (!byCursor || s.cursor != "") && (result.More == nil || *result.More)
	return l
}

// read returns a call's result. A tool may only move the page, and leave
// another tool to show what is there.
func (s *toolShopper) read(result agent.Result) extract.Result {
	if result.Failed || result.Tool == nil {
		return extract.Result{}
	}
	if len(result.Items) == 0 {
		if tool, ok := s.tool(agent.ReadTool, func(a agent.Action) bool { return len(a.Parameters()) == 0 }); ok {
			if shown := s.do(tool.Name, required(tool)); shown.Tool != nil {
				return *shown.Tool
			}
		}
	}
	return *result.Tool
}

// typed gives a value the type that its parameter declares.
func typed(p contract.Parameter, value string) any {
	if _, err := strconv.ParseUint(value, 10, 63); err == nil && !strings.Contains(p.Type, "string") && p.Type != "<nil>" {
		return json.Number(value)
	}
	return value
}

// identify returns the name for an item that a parameter asks for.
func identify(p contract.Parameter, item contract.Item) any {
	slug := ""
	if item.URL != "" {
		slug = path.Base(strings.TrimSuffix(strings.Split(item.URL, "?")[0], "/"))
	}
	value := cmp.Or(item.ID, item.Handle, item.SKU, slug, item.Name)
	switch name := strings.ToLower(p.Name()); {
	case strings.HasSuffix(name, "sku"):
		value = cmp.Or(item.SKU, value)
	case strings.HasSuffix(name, "handle"), strings.HasSuffix(name, "slug"):
		value = cmp.Or(item.Handle, slug, value)
	case strings.HasSuffix(name, "url"):
		value = cmp.Or(item.URL, value)
	case strings.HasSuffix(name, "name"):
		value = cmp.Or(item.Name, value)
	}
	if strings.Contains(p.Type, "array") {
		return []string{value}
	}
	return typed(p, value)
}

func (s *toolShopper) open(c candidate, details int) ([]contract.Item, int) {
	tool, ok := s.tool(agent.DetailTool, func(a agent.Action) bool { return strings.Contains(a.Name, "get") })
	if !ok { // the list is all that the store shows
		c.Variant = len(c.Choices) == 0
		return []contract.Item{c.Item}, 0
	}
	arguments := s.start(tool)
	if p, ok := tool.Main(contract.Subject); ok && c.Reference() != "" {
		arguments.Set(p, identify(p, c.Item))
	}
	options, oneACall := tool.Parameter(contract.Options)
	var items []contract.Item
	if !oneACall || len(c.Choices) == 0 {
		result := s.read(s.do(tool.Name, arguments))
		if items = result.Items; !oneACall || len(items) == 0 || s.satisfied(items) || s.settled(items, items[0].Choices) {
			return items, 1
		}
		c.Choices = items[0].Choices
	}
	// This tool gives one variant a call, so ask for each set of options that could fit.
	used := min(len(items), 1)
	var inStock []map[string]string
	for _, set := range s.combinations(c.Choices) {
		selected := make([]map[string]string, len(set))
		for i, value := range set {
			selected[i] = map[string]string{"name": c.Choices[i].Name, "value": value}
		}
		gone := inStock != nil && !slices.ContainsFunc(inStock, func(offer map[string]string) bool {
			return !slices.ContainsFunc(selected, func(o map[string]string) bool { return offer[o["name"]] != o["value"] })
		})
		if used >= details || s.Requires != nil && gone || s.satisfied(items) {
			continue
		}
		arguments.Set(options, selected)
		result := s.read(s.do(tool.Name, arguments))
		items, inStock, used = append(items, result.Items...), result.Combinations, used+1
	}
	return items, used
}

func (s *toolShopper) here() []contract.Item {
	var here contract.Item
	if tool, _ := s.tool(agent.DetailTool, func(agent.Action) bool { return true }); slices.ContainsFunc(tool.Parameters(), func(p contract.Parameter) bool { return p.Required }) {
		here.URL = s.session.Opening().URL
	}
	items, _ := s.open(candidate{Item: here}, s.Details)
	return items
}

func (s *toolShopper) buy(variant contract.Item) {
	tool, ok := s.tool(agent.CartTool, func(a agent.Action) bool { return strings.Contains(a.Name, "add") })
	if p, named := tool.Main(contract.Subject); ok && named {
		arguments := required(tool)
		arguments.Set(p, identify(p, variant))
		s.do(tool.Name, arguments)
	}
}
