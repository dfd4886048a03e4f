package probe

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"sameshelf/collect/agent"
	"sameshelf/collect/agent/baseline"
	"sameshelf/collect/extract"
	"sameshelf/collect/route"
	"sameshelf/data/catalog"
	"sameshelf/data/contract"
	"sameshelf/data/match"
	"sameshelf/data/platform"
	"sameshelf/data/study"
)

// noProduct is a search that cannot lead straight to a product.
const noProduct = "qzxqzx"

// Pages learns a store's results and product pages, by searching its first
// language for a product and opening it. What it cannot learn is left empty.
func Pages(ctx context.Context, store *route.Store, c *catalog.Catalog) (platform.Pages, error) {
	var pages platform.Pages
	l := store.Study.Languages[0]
	products := c.Products()
	for _, v := range products[:min(3, len(products))] {
		name := cmp.Or(c.In(v, catalog.Name, l.Locale), c.Get(v, catalog.Name))
		term := name
		found, err := explore(ctx, store, term)
		if err == nil && found.product == "" && match.Same(found.heading, name) { // a single hit led straight to its page
			product := found.results
			term = noProduct
			found, err = explore(ctx, store, term)
			found.product = product
		}
		if err != nil {
			return pages, err
		}
		list := within(l, found.results)
		if found.results != "" {
			pages.Results = resultsPattern(list, term)
		}
		if found.product != "" {
			// Results with no address of their own are charged as they appear, so any pattern will do.
			pages.Results, pages.Product = cmp.Or(pages.Results, "/search"+segmentEnd), productPattern(within(l, found.product), list)
			break
		}
	}
	return pages, nil
}

// A trail is the addresses that a search led through; "" for a step that led nowhere.
type trail struct{ results, heading, product string }

// explore searches for a name, and opens the result that has it.
func explore(ctx context.Context, store *route.Store, name string) (t trail, err error) {
	_, _, err = run(ctx, store, store.Study.Languages[0].Code, study.Page, "", func(ctx context.Context, s agent.Session) {
		baseline.Probe{Term: name, Pages: 1}.Run(ctx, s)
		if results := s.Do(ctx, agent.Look, nil).Page; results != nil {
			if t.product = open(ctx, s, results, name); results.URL != s.Opening().URL {
				t.results, t.heading = results.URL, results.Shown.Name
			}
		}
	})
	return t, err
}

// open clicks a product among results, and returns its address or "".
func open(ctx context.Context, s agent.Session, results *extract.Page, name string) string {
	tests := []func(string, string) bool{match.Same, match.Contains}
	if match.Same(results.Shown.Name, name) { // perhaps its own page, which links to others like it
		tests = tests[:1]
	}
	for _, named := range tests {
		for _, c := range results.Controls {
			if (c.Role == extract.Card || c.Role == extract.Link && !results.SamePlace(c.Href, results.URL)) && named(c.Name, name) {
				click, _ := json.Marshal(map[string]int{"ref": c.Ref})
				if opened := s.Do(ctx, agent.Click, click); opened.Page != nil && opened.URL != results.URL {
					return opened.URL
				}
			}
		}
	}
	return ""
}

// within returns a page's address below its language's own, so that a pattern
// made from it fits every language.
func within(l study.Language, address string) *url.URL {
	page := extract.Page{URL: route.Address(l, "")}
	u := page.Resolve(address)
	if inner, ok := extract.HashRoute(u); ok {
		u = inner
	} else if rest, below := strings.CutPrefix(u.Path, strings.TrimSuffix(page.Resolve("").Path, "/")+"/"); below {
		u.Path = "/" + rest
	}
	u.Path = strings.TrimSuffix(u.Path, "/")
	return u
}

const segmentEnd = `(/|\?|$)`

// byParameter matches the addresses with u's path and with its parameter whose value suits.
func byParameter(u *url.URL, suits func(value string) bool) string {
	query := u.Query()
	for _, name := range slices.Sorted(maps.Keys(query)) {
		if suits(query.Get(name)) {
			return regexp.QuoteMeta(u.Path) + `/?\?(.*&)?` + regexp.QuoteMeta(name) + "="
		}
	}
	return ""
}

// resultsPattern generalises the address of one search to that of any.
func resultsPattern(u *url.URL, term string) string {
	segments := strings.Split(u.Path, "/")
	if i := slices.IndexFunc(segments, func(s string) bool { return s != "" && match.Attribute(s) == match.Attribute(term) }); i > 1 {
		return regexp.QuoteMeta(strings.Join(segments[:i], "/")) + "/"
	} else if u.Path != "" {
		return regexp.QuoteMeta(u.Path) + segmentEnd
	}
	return byParameter(u, func(value string) bool { return match.Same(value, term) })
}

// productPattern generalises the address of one product to that of any, and of no list.
func productPattern(u, list *url.URL) string {
	if pattern := byParameter(u, func(value string) bool { return strings.HasSuffix(extract.Place(u), "?"+value) }); pattern != "" {
		return pattern
	}
	segments := strings.Split(u.Path, "/")
	for depth := 2; depth < len(segments); depth++ {
		if folder := strings.Join(segments[:depth], "/") + "/"; !strings.HasPrefix(list.Path, folder) {
			return regexp.QuoteMeta(folder) + `[^/?]`
		}
	}
	return `^(/[a-z]{2}(-[A-Za-z]+)?)?(/[^/?]+)?/[^/?]*-[^/?]+/?(\?|$)` // only its slug tells it apart
}

// Roles sorts a page's tools by what their names and schemas suggest.
func Roles(tools []contract.Tool) platform.Tools {
	var roles platform.Tools
	searches := regexp.MustCompile(`(?i)search|find|query|lookup`)
	details := regexp.MustCompile(`(?i)product|item|detail`)
	others := regexp.MustCompile(`(?i)polic|faq|order|review|promo|post|article|cart|basket|navigat|^(view|open|show|go)`)
	for _, tool := range tools {
		_, takesTerm := tool.Parameter(contract.Term)
		_, takesSubject := tool.Parameter(contract.Subject)
		switch {
		case platform.ToolWrites(tool.Name) != platform.Other || tool.Hints.Consequential || others.MatchString(tool.Name) || contract.IsImageTool(tool.Name):
		case takesTerm || searches.MatchString(tool.Name) && !takesSubject && len(tool.Parameters()) > 0:
			roles.Search = append(roles.Search, tool.Name)
		case takesSubject || details.MatchString(tool.Name) && len(tool.Parameters()) > 0:
			roles.Detail = append(roles.Detail, tool.Name)
		case len(tool.Parameters()) == 0 && strings.Contains(strings.ToLower(tool.Name), "result"):
			roles.Read = append(roles.Read, tool.Name)
		}
	}
	return roles
}
