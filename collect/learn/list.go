package learn

import (
	"cmp"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"sameshelf/collect/dom"
	"sameshelf/collect/extract"
	"sameshelf/data/catalog"
	"sameshelf/data/contract"
	"sameshelf/data/link"
	"sameshelf/data/match"
)

// learnAddresses generalises the addresses of the results and the products that were seen.
func (l *learner) learnAddresses() {
	page := &l.Profile.Page
	var products, others []*url.URL
	for _, s := range l.products {
		products = append(products, s.page.Resolve(s.page.URL))
	}
	for _, p := range []*extract.Page{l.home, l.nonsense} {
		if p != nil {
			others = append(others, p.Resolve(p.URL))
		}
	}
	for _, list := range l.lists {
		others = append(others, list.page.Resolve(list.page.URL))
	}
	if l.nonsense != nil {
		page.ResultsAddress = resultsPattern(l.nonsense.Resolve(l.nonsense.URL), l.home.Resolve(l.home.URL), products[0])
	}
	if l.home != nil {
		for _, c := range l.home.Controls {
			if c.Href != "" && l.home.InMenu(c.Node) && len(l.Catalog.Resolve(l.home.Resolve(c.Href).String())) == 0 && len(l.Catalog.Resolve(c.Name)) == 0 {
				others = append(others, l.home.Resolve(c.Href))
			}
		}
	}
	page.ProductAddress = productPattern(products, others)
	if l.givesAway(page.ProductAddress) || l.namesACategory(page.ProductAddress) {
		page.ProductAddress = ""
	}
}

func (l *learner) namesACategory(pattern string) bool {
	return slices.ContainsFunc(strings.Split(pattern, "/"), func(part string) bool { return l.Catalog.Vocabulary().Knows(catalog.Category, part) })
}

// anchor returns how a pattern for an address must begin: at the path, or at a hash route.
func anchor(u *url.URL) string {
	if strings.Contains(link.Target(u), "#") {
		return "#"
	}
	return "^"
}

// resultsPattern generalises the address of a search for nonsense to that of
// any search. It is "" where results have no address of their own.
func resultsPattern(search, home, product *url.URL) string {
	u := link.Route(search)
	path := strings.TrimSuffix(u.EscapedPath(), "/")
	isOwn := func(other *url.URL) bool { return strings.TrimSuffix(link.Route(other).EscapedPath(), "/") != path }
	if before, _, inPath := strings.Cut(path, contract.Nonsense); inPath {
		return anchor(search) + regexp.QuoteMeta(before)
	} else if isOwn(home) && isOwn(product) {
		return anchor(search) + regexp.QuoteMeta(path) + `(/|\?|$)`
	}
	query := u.Query()
	for _, name := range slices.Sorted(maps.Keys(query)) {
		if query.Get(name) == contract.Nonsense {
			return `[?&]` + regexp.QuoteMeta(url.QueryEscape(name)) + "="
		}
	}
	return ""
}

// productPattern generalises some products' addresses to a pattern that none of
// the others match. It is "" where products cannot be told by their addresses.
func productPattern(products, others []*url.URL) string {
	first := link.Route(products[0])
	var candidates []string
	for _, name := range slices.Sorted(maps.Keys(first.Query())) {
		differs := slices.ContainsFunc(products, func(u *url.URL) bool { return link.Route(u).Query().Get(name) != first.Query().Get(name) })
		if link.NamesProduct(name) && (differs || len(products) == 1) {
			candidates = append(candidates, anchor(products[0])+regexp.QuoteMeta(first.EscapedPath())+`\?(.*&)?`+regexp.QuoteMeta(name)+"=")
		}
	}
	folders := strings.SplitAfter(strings.TrimSuffix(first.EscapedPath(), "/"), "/")
	for depth := 2; depth < len(folders); depth++ {
		candidates = append(candidates, anchor(products[0])+regexp.QuoteMeta(strings.Join(folders[:depth], ""))+`[^/?]`)
	}
	if name := link.PathParameter(first); name != "" {
		folders = strings.SplitAfter(first.Query().Get(name), "/")
		for depth := 1; depth < len(folders); depth++ {
			candidates = append(candidates, `[?&]`+regexp.QuoteMeta(name+"="+strings.Join(folders[:depth], ""))+`[^/&]`)
		}
	}
	// Of the folders that all the products share, the deepest leaves the most out.
	slices.Reverse(candidates)
	for _, candidate := range candidates {
		matches := func(u *url.URL) bool { return regexp.MustCompile(candidate).MatchString(link.Target(u)) }
		if !slices.ContainsFunc(products, func(u *url.URL) bool { return !matches(u) }) && !slices.ContainsFunc(others, matches) {
			return candidate
		}
	}
	return ""
}

var resultHint = regexp.MustCompile(`product|result|card|item|title|name`)

// learnLists finds the links that are results, and where each has its name.
func (l *learner) learnLists() {
	var links, names []example
	for _, list := range l.lists {
		links = append(links, example{list.product, []*dom.Node{list.link.Node}})
		names = append(names, example{list.product, showing(list.page, func(text string) bool { return l.has(list.product, catalog.Name, text) })})
	}
	page := &l.Profile.Page
	page.ResultLink = best(l.propose(links, resultHint), func(selector string) int {
		score := 0
		for _, list := range l.lists {
			matched := list.page.Selected(selector)
			if slices.Contains(matched, list.link) {
				score += 10
			}
			for _, c := range matched {
				if !l.opensAProduct(list, c) {
					score -= 4
				}
			}
		}
		if l.nonsense != nil && len(l.nonsense.Selected(selector)) > 0 {
			score-- // better one that leaves out what is shown whatever the term
		}
		if 10*len(l.lists)-score > 10*len(l.lists)/3 {
			return 0
		}
		return score
	})
	misnamed := slices.ContainsFunc(l.lists, func(list listing) bool {
		return !slices.ContainsFunc(list.page.Cards, func(card extract.Card) bool { return l.has(list.product, catalog.Name, card.Name) })
	})
	page.ResultName = ""
	if misnamed {
		page.ResultName = best(l.propose(names, resultHint), func(selector string) int {
			score := 0
			for i, list := range l.lists {
				matched := list.page.Select(selector)
				if slices.ContainsFunc(names[i].nodes, func(n *dom.Node) bool { return slices.Contains(matched, n) && n != list.page.Heading }) && len(matched) <= countTargets(list.page.Selected(page.ResultLink)) {
					score++
				}
			}
			return score
		})
	}
}

// opensAProduct reports whether a control in a list leads to some product, as far as can be told.
func (l *learner) opensAProduct(list listing, c *extract.Control) bool {
	if c.Purpose != "" && c.Purpose != extract.OpensProduct || list.page.InMenu(c.Node) {
		return false
	} else if pattern := l.Profile.Page.ProductAddress; pattern != "" && c.Href != "" {
		return regexp.MustCompile(pattern).MatchString(link.Target(list.page.Resolve(c.Href)))
	}
	isName := func(text string) bool { return len(l.Catalog.Resolve(text)) > 0 }
	return c == list.link || c.Purpose == extract.OpensProduct || isName(c.Name) || slices.ContainsFunc(c.Node.Lines(), isName) || c.Href != "" && c.Href == list.link.Href
}

// learnNothing finds the line by which the search says that it found nothing.
func (l *learner) learnNothing() {
	var others []string
	for _, list := range l.lists {
		others = append(others, list.page.Root().Text())
	}
	if l.wide != nil && len(l.wide.Items) > 0 {
		others = append(others, l.wide.Root().Text())
	}
	if p := l.nonsense; p != nil && others != nil {
		var lines []string
		for _, n := range p.Nodes {
			usesControl := slices.ContainsFunc(p.Controls, func(c *extract.Control) bool { return n.Contains(c.Node) || c.Node.Contains(n) })
			if n.Has(dom.Block) && n.End-n.Index < 12 && p.IsOwn(n) && len(n.Lines()) == 1 && !usesControl {
				lines = append(lines, n.Text())
			}
		}
		l.Profile.Page.Nothing = l.lineOfItsOwn(lines, append(others, l.home.Root().Text()))
	}
}

var (
	digits   = regexp.MustCompile(`\d+`)
	nonsense = regexp.MustCompile("(?i)" + contract.Nonsense)
)

// lineOfItsOwn returns the first line of the answer to nonsense that no other
// answer has, whatever term stands in it. A line with a count is passed over:
// "10 results" has "0 results" in it.
func (l *learner) lineOfItsOwn(lines, others []string) string {
	for _, line := range lines {
		wording := nonsense.ReplaceAllString(dom.Tidy(line), "{}")
		telling := len(match.Slug(wording)) >= 6 && len(wording) < 160 && !digits.MatchString(wording) && !l.givesAway(wording)
		if telling && !slices.ContainsFunc(others, func(other string) bool { return extract.Says(other, wording) }) {
			return wording
		}
	}
	return ""
}

// countTargets counts the places that some controls lead to. A card often links its picture as well as its name.
func countTargets(controls []*extract.Control) int {
	targets := map[string]bool{}
	for _, c := range controls {
		targets[cmp.Or(c.Href, strconv.Itoa(c.Ref))] = true
	}
	return len(targets)
}
