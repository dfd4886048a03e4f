package learn

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"sameshelf/collect/dom"
	"sameshelf/collect/extract"
	"sameshelf/data/catalog"
)

var (
	plainName = regexp.MustCompile(`^[A-Za-z_][\w-]*$`)
	// numbered matches a name that was made for one product or one page load.
	numbered = regexp.MustCompile(`\d{3}|[-_]\d+$|^_?ng|^radix|^react-`)
	// fleeting matches a class that says what state an element is in, and not what it is.
	fleeting   = regexp.MustCompile(`(^|[-_])(active|selected|current|disabled|first|last|open|checked|focus|hover|loaded|visible|needed|odd|even)($|[-_])`)
	telling    = []string{"itemprop", "name", "type", "role", "rel", "data-testid", "data-test", "aria-label", "aria-haspopup", "title", "placeholder"}
	landmarks  = []string{"main", "form", "article", "header", "nav", "h1", "h2", "h3", "table", "dl", "li", "ins"}
	plainValue = regexp.MustCompile(`^[^"\\\n]{1,40}$`)
)

// names returns the simple selectors that an element answers to, its bare tag last.
func (l *learner) names(n *dom.Node) []string {
	if !plainName.MatchString(n.Tag) {
		return []string{"*"}
	}
	var names, classes []string
	usable := func(name string) bool {
		return plainName.MatchString(name) && !numbered.MatchString(name) && !l.givesAway(name)
	}
	for _, class := range n.Classes() {
		if len(classes) < 6 && usable(class) && !fleeting.MatchString(class) {
			classes, names = append(classes, class), append(names, n.Tag+"."+class)
		}
	}
	if len(classes) > 1 {
		names = append(names, n.Tag+"."+strings.Join(classes[:min(len(classes), 4)], "."))
	}
	if usable(n.Attr("id")) {
		names = append(names, n.Tag+"#"+n.Attr("id"))
	}
	for _, attribute := range telling {
		if value := n.Attr(attribute); plainValue.MatchString(value) && !numbered.MatchString(value) && !l.givesAway(value) {
			names = append(names, fmt.Sprintf(`%s[%s="%s"]`, n.Tag, attribute, value))
		}
	}
	for _, attribute := range slices.Sorted(maps.Keys(n.Attrs)) {
		if strings.HasPrefix(attribute, "data-") && usable(attribute) && len(names) < 12 && !strings.Contains(attribute, "translat") {
			names = append(names, n.Tag+"["+attribute+"]")
		}
	}
	return append(names, n.Tag)
}

// selectors returns many ways to pick out an element: by its own names, by
// those of what is around it, and as a last resort by its position.
func (l *learner) selectors(n *dom.Node) []string {
	own := l.names(n)
	found := slices.Clone(own)
	path := n.Tag + position(n)
	for above, steps := n.Parent, 0; above != nil && steps < 6; above, steps = above.Parent, steps+1 {
		for _, outer := range l.names(above) {
			if outer == above.Tag && steps > 0 && !slices.Contains(landmarks, outer) && !strings.Contains(outer, "-") {
				continue
			}
			for _, inner := range own {
				found = append(found, outer+" "+inner)
				if steps == 0 {
					found = append(found, outer+" > "+inner)
				}
			}
			if steps < 4 {
				found = append(found, outer+" > "+path)
			}
		}
		path = above.Tag + position(above) + " > " + path
	}
	if before := previousElement(n); before != nil {
		for _, neighbour := range l.names(before) {
			found = append(found, neighbour+" + "+n.Tag)
		}
	}
	return found
}

func previousElement(n *dom.Node) *dom.Node {
	before := n.Beside(-1)
	for before != nil && before.Tag == "" {
		before = before.Beside(-1)
	}
	return before
}

// position returns a pseudo-class for an element's place among its siblings, or "" if it has none.
func position(n *dom.Node) string {
	if n.Parent == nil || len(n.Parent.Elements()) == 1 {
		return ""
	}
	siblings := n.Parent.Elements()
	i := slices.Index(siblings, n)
	if 2*i >= len(siblings) {
		return fmt.Sprintf(":nth-last-child(%d)", len(siblings)-i)
	}
	return fmt.Sprintf(":nth-child(%d)", i+1)
}

var quoted = regexp.MustCompile(`"[^"]*"`)

// awkwardness is lower for a selector that a person would sooner have written,
// and that is likelier to hold on other pages. hint matches names that say what is looked for.
func awkwardness(selector string, hint *regexp.Regexp) float64 {
	parts := strings.Fields(quoted.ReplaceAllString(selector, ""))
	score := float64(len(parts)) + float64(len(selector))/60 + 6*float64(strings.Count(selector, ":nth")) + 3*float64(strings.Count(selector, ":contains"))
	if !strings.ContainsAny(selector, ".#[") && selector != "h1" {
		score += 3
	}
	for _, worded := range []string{"[aria-label", "[title", "[placeholder", "[data-"} {
		score += 0.7 * float64(strings.Count(selector, worded))
	}
	if hint != nil && hint.MatchString(strings.ToLower(selector)) {
		score -= 2.5
	}
	return score
}

// An example is where one product's known value was seen.
type example struct {
	product catalog.Variant
	nodes   []*dom.Node
}

// maxProposed bounds the selectors that are tried against every page.
const maxProposed = 300

// propose returns selectors for some examples: those that the most products
// have first, and of those the least awkward.
func (l *learner) propose(examples []example, hint *regexp.Regexp) []string {
	support := map[string]map[catalog.Variant]bool{}
	for _, e := range examples {
		for _, n := range e.nodes[:min(len(e.nodes), 12)] {
			for _, selector := range l.selectors(n) {
				if support[selector] == nil {
					support[selector] = map[catalog.Variant]bool{}
				}
				support[selector][e.product] = true
			}
		}
	}
	order := map[string]float64{}
	for selector := range support {
		order[selector] = awkwardness(selector, hint)
	}
	proposed := slices.SortedFunc(maps.Keys(support), func(a, b string) int {
		return cmp.Or(len(support[b])-len(support[a]), cmp.Compare(order[a], order[b]), strings.Compare(a, b))
	})
	proposed = proposed[:min(len(proposed), maxProposed)]
	slices.SortStableFunc(proposed, func(a, b string) int { return cmp.Compare(order[a], order[b]) })
	return proposed
}

// best returns the first selector with the highest score, if that is above zero.
func best(selectors []string, score func(selector string) int) string {
	winner, most := "", 0
	for _, selector := range selectors {
		if n := score(selector); n > most {
			winner, most = selector, n
		}
	}
	return winner
}

// selectorOf returns a selector that picks one control on a page, and if it can no other.
func (l *learner) selectorOf(p *extract.Page, c *extract.Control, hint *regexp.Regexp) string {
	selectors := l.propose([]example{{nodes: []*dom.Node{c.Node}}}, hint)
	if text := c.Node.Text(); plainValue.MatchString(text) && !l.givesAway(text) {
		worded := fmt.Sprintf(`%s:contains("%s")`, c.Node.Tag, text)
		at := slices.IndexFunc(selectors, func(s string) bool { return awkwardness(s, hint) > awkwardness(worded, hint) })
		selectors = slices.Insert(selectors, max(at, 0), worded)
	}
	return best(selectors, func(selector string) int {
		found := p.Selected(selector)
		switch {
		case len(found) == 0 || found[0] != c && (c.Href == "" || found[0].Href != c.Href):
			return 0
		case slices.ContainsFunc(found, func(other *extract.Control) bool { return other != c && (c.Href == "" || other.Href != c.Href) }):
			return 1
		}
		return 2
	})
}

// withAncestors returns some elements and the small boxes around each.
func withAncestors(nodes []*dom.Node, levels int) []*dom.Node {
	all := slices.Clone(nodes)
	for _, n := range nodes {
		for above, i := n.Parent, 0; above != nil && i < levels && len(above.Text()) < 150; above, i = above.Parent, i+1 {
			all = append(all, above)
		}
	}
	return all
}

// showing returns the innermost elements of a page whose whole text passes a test.
func showing(p *extract.Page, test func(text string) bool) []*dom.Node {
	var found []*dom.Node
	for _, n := range slices.Backward(p.Nodes) {
		inner := len(found) > 0 && n.Contains(found[len(found)-1])
		if n.Tag != "" && n.Tag != "option" && n.End-n.Index < 20 && !inner && !n.Has(dom.Struck|dom.Clipped) && n.Text() != "" && test(n.Text()) {
			found = append(found, n)
		}
	}
	slices.Reverse(found)
	return found
}
