package baseline

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"sameshelf/collect/agent"
	"sameshelf/collect/extract"
	"sameshelf/data/contract"
	"sameshelf/data/match"
	"sameshelf/data/profile"
)

// A ToolShopper builds its calls from the schemas that the store registered, and from the profile.
type ToolShopper struct {
	*trip

	first    contract.Arguments // of the latest search
	category string             // that it asked for, or ""
	cursor   string
	page     int
	seen     int
}

// NewToolShopper returns a shopper for a session's tools.
func NewToolShopper(ctx context.Context, hints *agent.Hints, session agent.Session) *ToolShopper {
	return &ToolShopper{trip: newTrip(ctx, hints, session)}
}

// Offered lists the tools of a role that can be called now.
func (s *ToolShopper) Offered(role contract.Role) []agent.Action {
	return slices.DeleteFunc(s.session.Actions(), func(a agent.Action) bool { return a.Role != role })
}

// tool picks an offered tool of a role: one that the profile has, or else one that suits.
func (s *ToolShopper) tool(role contract.Role, suits func(agent.Action) bool) (agent.Action, bool) {
	offered := s.Offered(role)
	if len(offered) == 0 {
		return agent.Action{}, false
	}
	learned := slices.IndexFunc(offered, func(a agent.Action) bool { _, ok := s.Profile.Tools[a.Name]; return ok })
	if learned >= 0 {
		return offered[learned], true
	}
	return offered[max(slices.IndexFunc(offered, suits), 0)], true
}

func (s *ToolShopper) searchTool() (agent.Action, bool) {
	return s.tool(contract.Search, func(a agent.Action) bool { _, ok := a.Parameter(contract.Term); return ok })
}

func (s *ToolShopper) usable(term string) bool {
	tool, _ := s.searchTool()
	p, _ := tool.Input(s.Profile.Tools[tool.Name].Input, contract.Term)
	return utf8.RuneCountInString(term) >= p.MinLength
}

// Start begins a call: it has every required parameter whose value is obvious,
// the shopper's locale where the tool takes one, and the profile's fixed arguments.
func (s *ToolShopper) Start(tool agent.Action) contract.Arguments {
	arguments := contract.Arguments{}
	for _, p := range tool.Parameters() {
		fixed, isFixed := s.Profile.Tools[tool.Name].Arguments[p.String()]
		switch {
		case isFixed:
			arguments.Set(p, p.Typed(fixed))
		case contract.Locale.MatchString(p.Name()) && s.locale(p) != nil:
			arguments.Set(p, s.locale(p))
		case contract.Limit.MatchString(p.Name()) && p.Maximum > 0 && tool.Role == contract.Search:
			arguments.Set(p, min(p.Maximum, 50))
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

// locale returns the shopper's locale as a parameter takes it, or nil.
func (s *ToolShopper) locale(p contract.Parameter) any {
	if p.Enum == nil && s.Locale != "" {
		return s.Locale
	}
	for _, value := range p.Enum {
		if text, _ := value.(string); s.Locale != "" && match.SameLanguage(text, s.Locale) {
			return value
		}
	}
	return nil
}

// Query returns the arguments of a search for a term. A tool that lists all takes none.
func (s *ToolShopper) Query(tool agent.Action, term string) contract.Arguments {
	arguments := s.Start(tool)
	if p, ok := tool.Input(s.Profile.Tools[tool.Name].Input, contract.Term); ok {
		arguments.Set(p, term)
	}
	return arguments
}

func (s *ToolShopper) search(term string) list {
	tool, _ := s.searchTool()
	return s.begin(s.Query(tool, term), "")
}

// browse asks for a category that the tool's schema lists, with no term.
func (s *ToolShopper) browse(isCategory func(string) bool, _ int) list {
	tool, _ := s.searchTool()
	term, takesTerm := tool.Input(s.Profile.Tools[tool.Name].Input, contract.Term)
	for _, p := range tool.Parameters() {
		for _, value := range p.Enum {
			if text, _ := value.(string); isCategory(text) && (!term.Required || term.MinLength == 0) {
				arguments := s.Start(tool)
				arguments.Set(p, p.Typed(text))
				if takesTerm && term.Required {
					arguments.Set(term, "")
				}
				return s.begin(arguments, text)
			}
		}
	}
	return list{free: true}
}

func (s *ToolShopper) begin(arguments contract.Arguments, category string) list {
	s.first, s.category, s.cursor, s.page, s.seen = arguments, category, "", 0, 0
	return s.next()
}

// pager returns the parameter that asks for the next page and its value, if there can be one.
func (s *ToolShopper) pager(tool agent.Action) (p contract.Parameter, value string, ok bool) {
	learned := s.Profile.Tools[tool.Name]
	if p, ok = tool.Named(learned.PageInput); ok && learned.Cursor != "" {
		return p, s.cursor, s.cursor != ""
	} else if ok {
		return p, strconv.Itoa(s.page + 1), true
	}
	if p, ok = tool.Parameter(contract.Cursor); ok {
		return p, s.cursor, s.cursor != ""
	} else if p, ok = tool.Parameter(contract.Page); ok {
		return p, strconv.Itoa(s.page + 1), true
	}
	p, ok = tool.Parameter(contract.Offset)
	return p, strconv.Itoa(s.seen), ok
}

func (s *ToolShopper) next() list {
	tool, ok := s.searchTool()
	if !ok {
		return list{free: true}
	}
	if p, value, ok := s.pager(tool); ok && s.page > 0 {
		s.first.Set(p, p.Typed(value))
	}
	answer := s.Call(tool, s.first)
	var l list
	for _, item := range answer.Items {
		if last := len(l.candidates) - 1; last >= 0 && item.Variant && !l.candidates[last].Variant && item.Name == l.candidates[last].Name {
			l.candidates[last].variants = append(l.candidates[last].variants, item)
		} else {
			l.candidates = append(l.candidates, candidate{Item: item, category: s.category})
		}
	}
	s.cursor, s.page, s.seen = answer.Cursor, s.page+1, s.seen+len(l.candidates)
	_, _, l.more = s.pager(tool)
	l.more = l.more && (answer.More == nil || *answer.More)
	return l
}

// Call calls a tool and returns its answer. A tool may only move the page, and
// leave another tool to show what is there.
func (s *ToolShopper) Call(tool agent.Action, arguments contract.Arguments) extract.Answer {
	result := s.do(tool.Name, arguments)
	if result.Failed || result.Tool == nil {
		return extract.Answer{Error: result.Text}
	}
	then := s.Profile.Tools[tool.Name].Then
	for _, read := range s.Offered(contract.Read) {
		needsInput := slices.ContainsFunc(read.Parameters(), func(p contract.Parameter) bool { return p.Required })
		if read.Name == then || then == "" && !result.Tool.Understood && !needsInput {
			if shown := s.do(read.Name, s.Start(read)); shown.Tool != nil {
				return *shown.Tool
			}
		}
	}
	return *result.Tool
}

// Identify returns the name for an item that a parameter asks for: the one that
// the profile gives, or else the one that the parameter's own name suggests.
func Identify(p contract.Parameter, takes string, item contract.Item) any {
	if takes == "" {
		for suffix, by := range map[string]string{"sku": profile.BySKU, "handle": profile.ByHandle, "slug": profile.ByHandle, "url": profile.ByLink, "name": profile.ByName} {
			if strings.HasSuffix(strings.ToLower(p.Name()), suffix) {
				takes = by
			}
		}
	}
	return p.Typed(cmp.Or(extract.Identifier(item, takes), item.ID, item.Handle, item.SKU, extract.Identifier(item, profile.ByHandle), item.Name))
}

func (s *ToolShopper) detailTool() (agent.Action, bool) {
	return s.tool(contract.Detail, func(a agent.Action) bool { return strings.Contains(a.Name, "get") })
}

func (s *ToolShopper) open(c candidate, details int) ([]contract.Item, int) {
	tool, ok := s.detailTool()
	if !ok && c.unseen {
		return nil, 0
	} else if !ok { // the list is all that the store shows
		return append([]contract.Item{c.Item}, c.variants...), 0
	}
	arguments, learned := s.Start(tool), s.Profile.Tools[tool.Name]
	if p, ok := tool.Input(learned.Input, contract.Subject); ok && c.Reference() != "" {
		arguments.Set(p, Identify(p, learned.Takes, c.Item))
	}
	options, oneACall := tool.Parameter(contract.Options)
	var items []contract.Item
	if !oneACall || len(c.Choices) == 0 {
		items = s.Call(tool, arguments).Items
		if !oneACall || len(items) == 0 || s.satisfied(items) || s.settled(items, items[0].Choices) {
			return items, 1
		}
		c.Choices = items[0].Choices
	}
	// This tool gives one variant a call, so ask for each set of options that could fit.
	used := min(len(items), 1)
	var inStock []map[string]string
	for _, set := range s.combinations(c.Choices, nil) {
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
		answer := s.Call(tool, arguments)
		items, inStock, used = append(items, answer.Items...), answer.Combinations, used+1
	}
	return items, used
}

func (s *ToolShopper) here() []contract.Item {
	var here contract.Item
	if tool, _ := s.detailTool(); slices.ContainsFunc(tool.Parameters(), func(p contract.Parameter) bool { return p.Required }) {
		here.URL = s.session.Opening().URL
	}
	items, _ := s.open(candidate{Item: here}, s.Details)
	return items
}

func (s *ToolShopper) buy(variant contract.Item) {
	tool, ok := s.tool(contract.Cart, func(a agent.Action) bool { return strings.Contains(a.Name, "add") })
	if p, named := tool.Main(contract.Subject); ok && named {
		arguments := s.Start(tool)
		arguments.Set(p, Identify(p, "", variant))
		s.do(tool.Name, arguments)
	}
}
