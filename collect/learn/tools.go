package learn

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"sameshelf/collect/agent"
	"sameshelf/collect/agent/baseline"
	"sameshelf/collect/extract"
	"sameshelf/collect/probe"
	"sameshelf/data/catalog"
	"sameshelf/data/contract"
	"sameshelf/data/profile"
	"sameshelf/data/study"
)

// A toolLearner learns one language's tools. It calls only those that the study lists.
type toolLearner struct {
	*learner

	shopper *baseline.ToolShopper
	learned *profile.Storefront // the session's own, since the page is being learned beside it
	given   *profile.Storefront // what a person has said
	reader  *extract.Reader
}

// An answered is what a tool said when it was asked for a known product.
type answered struct {
	product catalog.Variant
	answer  extract.Answer
}

func (l *learner) tools(ctx context.Context, known *profile.Storefront) (map[string]profile.Tool, error) {
	t := &toolLearner{learner: l, given: known, learned: &profile.Storefront{Tools: map[string]profile.Tool{}}}
	v := probe.Visit{Store: l.Store, Catalog: l.Catalog, Language: l.Language, Route: study.Tool, Profile: t.learned, Explore: l.Explore}
	var err error
	if t.reader, err = l.Store.Reader(l.Language, t.learned); err != nil {
		return nil, err
	}
	_, err = v.Run(ctx, func(ctx context.Context, s agent.Session) {
		t.shopper = baseline.NewToolShopper(ctx, v.Hints(), s)
		opening := s.Actions()
		searches := t.shopper.Offered(contract.Search)
		// One that takes a term comes before one that lists all.
		slices.SortStableFunc(searches, func(a, b agent.Action) int { return takesTerm(b) - takesTerm(a) })
		for _, tool := range searches {
			l.roles.Search = append(l.roles.Search, tool.Name)
			if found := t.learnSearch(tool); found != nil {
				l.roles.Search = []string{tool.Name}
				t.learnDetail(found)
				break
			}
		}
		for _, tool := range opening {
			t.edit(tool.Name, func(p *profile.Tool) { p.RegistersMS = (tool.Millis + 99) / 100 * 100 })
		}
	})
	return t.learned.Tools, err
}

func takesTerm(tool agent.Action) int {
	if _, ok := tool.Parameter(contract.Term); ok {
		return 1
	}
	return 0
}

// edit changes a tool's lines in the profile, if it has any.
func (t *toolLearner) edit(name string, change func(*profile.Tool)) {
	if p, ok := t.learned.Tools[name]; ok {
		change(&p)
		t.learned.Tools[name] = p
	}
}

// mentions reports whether an answer has a record of a product.
func (t *toolLearner) mentions(a extract.Answer, v catalog.Variant) bool {
	return a.Error == "" && (t.Catalog.SameProduct(v, t.known(a.Items)) || t.recordOf(a.Body, v) != nil)
}

// ways lists the ways to call a search tool: as it looks, then with each other
// text parameter for the term, then with each value of each choice that it has.
func (t *toolLearner) ways(tool agent.Action) []profile.Tool {
	given := t.given.Tools[tool.Name]
	term, _ := tool.Input(given.Input, contract.Term)
	usual := profile.Tool{Input: term.String(), Arguments: given.Arguments}
	ways := []profile.Tool{usual}
	for _, p := range tool.Parameters() {
		if strings.Contains(p.Type, "string") && p.Enum == nil && p.String() != term.String() && !contract.Cursor.MatchString(p.Name()) && !contract.Locale.MatchString(p.Name()) {
			ways = append(ways, profile.Tool{Input: p.String(), Arguments: given.Arguments})
		}
	}
	for _, p := range tool.Parameters() {
		for _, value := range p.Enum {
			// A category would find some products, and hide the rest.
			if text := extract.Text(value); text != "" && !t.Catalog.Vocabulary().KnowsAny(text) && !contract.Locale.MatchString(p.Name()) {
				ways = append(ways, profile.Tool{Input: usual.Input, Arguments: map[string]string{p.String(): text}})
			}
		}
	}
	return ways[:min(len(ways), maxTries)]
}

// learnSearch finds how to call a tool so that it returns known products, and
// how to read it. It returns the samples' items, or nil if the tool finds none.
func (t *toolLearner) learnSearch(tool agent.Action) map[catalog.Variant]answered {
	search := func(term string) extract.Answer { return t.shopper.Call(tool, t.shopper.Query(tool, term)) }
	works := slices.ContainsFunc(t.ways(tool), func(way profile.Tool) bool {
		t.learned.Tools[tool.Name] = way
		return slices.ContainsFunc(t.samples[:min(len(t.samples), 3)], func(v catalog.Variant) bool { return t.mentions(search(t.name(v)), v) })
	})
	if !works {
		delete(t.learned.Tools, tool.Name)
		return nil
	}
	var answers []answered
	var texts []string
	for _, v := range t.samples {
		if a := search(t.name(v)); t.mentions(a, v) {
			answers, texts = append(answers, answered{v, a}), append(texts, a.Prose)
		}
	}
	if len(answers) == 0 {
		return nil
	}
	answers = t.learnLayout(tool.Name, answers, false)
	if nothing := search(contract.Nonsense); !nothing.Understood && nothing.Tool != "" {
		t.edit(nothing.Tool, func(p *profile.Tool) { p.Nothing = t.lineOfItsOwn(strings.Split(nothing.Prose, "\n"), texts) })
	}
	t.learnPager(tool, search(t.commonTerm()))
	found := map[catalog.Variant]answered{}
	for _, a := range answers {
		found[a.product] = a
	}
	return found
}

// learnPager tries a tool's other parameters for one that brings a next page, if none is named as such.
func (t *toolLearner) learnPager(tool agent.Action, first extract.Answer) {
	listed := t.known(first.Items)
	if tool.Paged() && first.Cursor != "" || len(listed) == 0 {
		return
	} else if _, byNumber := tool.Parameter(contract.Page); byNumber {
		return
	}
	// A cursor is any text that stands beside the products.
	cursors := map[string]string{"": "2"}
	if object, ok := first.Body.(map[string]any); ok {
		for _, f := range leaves(object, false) {
			cursors[f.path] = f.text
		}
	}
	tries := 0
	for _, p := range tool.Parameters() {
		if p.String() == t.learned.Tools[tool.Name].Input || p.Enum != nil || contract.Limit.MatchString(p.Name()) || contract.Offset.MatchString(p.Name()) || contract.Locale.MatchString(p.Name()) {
			continue
		}
		for _, path := range slices.Sorted(maps.Keys(cursors)) {
			if isText := strings.Contains(p.Type, "string"); isText == (path == "") || tries == maxTries {
				continue
			}
			tries++
			arguments := t.shopper.Query(tool, t.commonTerm())
			arguments.Set(p, p.Typed(cursors[path]))
			next := t.known(t.shopper.Call(tool, arguments).Items)
			if len(next) > 0 && !slices.ContainsFunc(next, func(v catalog.Variant) bool { return slices.Contains(listed, v) }) {
				t.edit(tool.Name, func(learned *profile.Tool) { learned.PageInput, learned.Cursor = p.String(), path })
				return
			}
		}
	}
}

// itemOf returns a product's item in an answer.
func (t *toolLearner) itemOf(a answered) contract.Item {
	for _, item := range a.answer.Items {
		if t.has(a.product, catalog.Name, item.Name) || t.Catalog.SameProduct(a.product, t.Catalog.Seen(item)) {
			return item
		}
	}
	return contract.Item{}
}

// learnDetail finds the tool that tells more of a product, what to give it, and how to read it.
func (t *toolLearner) learnDetail(found map[catalog.Variant]answered) {
	products := slices.Sorted(maps.Keys(found))
	for _, tool := range t.shopper.Offered(contract.Detail) {
		given := t.given.Tools[tool.Name]
		p, ok := tool.Input(given.Input, contract.Subject)
		if !ok && len(tool.Parameters()) > 0 {
			p = tool.Parameters()[0]
		} else if !ok {
			continue
		}
		t.learned.Tools[tool.Name] = profile.Tool{Input: p.String(), Arguments: given.Arguments}
		ask := func(value any) extract.Answer {
			arguments := t.shopper.Start(tool)
			arguments.Set(p, value)
			return t.shopper.Call(tool, arguments)
		}
		if !t.learnSubject(tool.Name, p, found, ask) {
			delete(t.learned.Tools, tool.Name)
			continue
		}
		var answers []answered
		for _, v := range products {
			if a := ask(baseline.Identify(p, t.learned.Tools[tool.Name].Takes, t.itemOf(t.reread(found[v], false)))); t.mentions(a, v) {
				answers = append(answers, answered{v, a})
			}
		}
		t.learnLayout(tool.Name, answers, true)
		t.roles.Detail = []string{tool.Name}
		return
	}
	// With no tool for details, the list is all that there is to know.
	answers := slices.Collect(maps.Values(found))
	slices.SortFunc(answers, func(a, b answered) int { return cmp.Compare(a.product, b.product) })
	t.learnLayout(answers[0].answer.Tool, answers, true)
}

// learnSubject finds which of a search result's values a detail tool takes: a
// name that the reader already has for it, or else any other of its fields.
func (t *toolLearner) learnSubject(name string, p contract.Parameter, found map[catalog.Variant]answered, ask func(any) extract.Answer) bool {
	first := found[slices.Min(slices.Collect(maps.Keys(found)))]
	item := t.itemOf(first)
	tried := map[string]bool{"": true}
	works := func(value string) bool {
		isNew := !tried[value]
		tried[value] = true
		return isNew && len(tried) <= maxTries+1 && t.mentions(ask(p.Typed(value)), first.product)
	}
	usual := extract.Text(baseline.Identify(contract.Parameter{Path: p.Path, Type: "string"}, "", item))
	order := slices.Clone(profile.Identifiers)
	if i := slices.IndexFunc(order, func(by string) bool { return extract.Identifier(item, by) == usual }); i > 0 {
		order[0], order[i] = order[i], order[0]
	}
	for _, by := range order {
		if works(extract.Identifier(item, by)) {
			t.edit(name, func(learned *profile.Tool) { learned.Takes = by })
			return true
		}
	}
	if r := t.recordOf(first.answer.Body, first.product); r != nil {
		for _, f := range leaves(r.object, false) {
			if len(f.text) < 80 && works(f.text) {
				t.edit(name, func(learned *profile.Tool) { learned.Takes = profile.ByID })
				t.edit(first.answer.Tool, func(learned *profile.Tool) { learned.Fields = with(learned.Fields, "id", f.path) })
				return true
			}
		}
	}
	return false
}

func with(m map[string]string, key, value string) map[string]string {
	longer := map[string]string{key: value}
	for k, v := range m {
		longer[k] = cmp.Or(longer[k], v)
	}
	return longer
}

// reread reads an answer again, by the profile as it is now.
func (t *toolLearner) reread(a answered, whole bool) answered {
	return answered{a.product, t.reader.Tool(a.answer.Tool, a.answer.Output, whole)}
}
