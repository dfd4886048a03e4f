package proof

import (
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"sameshelf/data/contract"
	"sameshelf/data/match"
	"sameshelf/data/runlog"
)

// A list is the answers to one search, or the pages of one category.
type list struct {
	term     string // "" if it was browsed to
	pages    []*runlog.Step
	scrolled bool // its last page was scrolled to the end, and did not grow

	brought  []int // by page: how many products were new to the list
	products set
}

func (l *list) last() *runlog.Step { return l.pages[len(l.pages)-1] }

// splitLists gathers a session's searches with their later pages.
func splitLists(steps []runlog.Step) []list {
	var lists []list
	for i := range steps {
		s := &steps[i]
		var l *list
		if len(lists) > 0 {
			l = &lists[len(lists)-1]
		}
		// A tool may only bring its results up for another to show, and a search box may wait for its button.
		finishes := l != nil && l.last() == &steps[i-1] && s.Kind != runlog.Detail && !s.Charged && (s.ViaTool && s.Kind == "" || s.Action == "click" && l.last().Action == "type")
		switch {
		case s.Outcome != runlog.OK || i == 0:
		case finishes:
			l.pages[len(l.pages)-1] = s
		case s.Action == "scroll" && !s.Charged:
			if l != nil && s.URL == l.last().URL {
				l.scrolled = true
			}
		case s.Kind != runlog.Search || !s.Charged:
		case l != nil && l.isContinuedBy(s):
			l.pages, l.scrolled = append(l.pages, s), false
		case s.ViaTool || s.Action == "type":
			lists = append(lists, list{term: s.Term, pages: []*runlog.Step{s}})
		default:
			lists = append(lists, list{pages: []*runlog.Step{s}})
		}
	}
	return lists
}

var pageInPath = regexp.MustCompile(`(/page)?/\d+/?$|/$`)

// isContinuedBy reports whether a step asks for more of a list, and not for another.
func (l *list) isContinuedBy(s *runlog.Step) bool {
	if s.ViaTool || s.Action == "type" {
		return s.ViaTool && s.Term == l.term
	} else if s.Action == "select" {
		return false
	}
	was, _ := url.QueryUnescape(l.last().URL)
	is, _ := url.QueryUnescape(s.URL)
	path := func(address string) string {
		address, _, _ = strings.Cut(address, "?")
		return pageInPath.ReplaceAllString(address, "")
	}
	return path(was) == path(is) && match.Contains(is, l.term) == match.Contains(was, l.term)
}

// listsOf is splitLists, with the products that each page brought.
func (c *condition) listsOf(steps []runlog.Step) []list {
	lists := splitLists(steps)
	for i := range lists {
		l := &lists[i]
		l.products = set{}
		for _, page := range l.pages {
			before := len(l.products)
			if page.Opened { // the other products on a product's page are no results
				maps.Copy(l.products, c.subjectOf(page))
			} else if !c.isOpeningPage(page, l.term) {
				maps.Copy(l.products, c.results(page, l.term))
			}
			l.brought = append(l.brought, len(l.products)-before)
		}
	}
	return lists
}

// isOpeningPage reports whether a search left the opening page as it was.
func (c *condition) isOpeningPage(s *runlog.Step, term string) bool {
	return !s.ViaTool && term != "" && maps.Equal(shapes(s, ""), c.opening)
}

// subjectOf returns the product that a product's page or a detail's answer is about.
func (c *condition) subjectOf(s *runlog.Step) set {
	lines := linesOf(s)
	if s.ViaTool {
		return c.productsIn(lines)
	}
	for _, l := range lines {
		if products := c.productsIn([]line{l}); len(products) > 0 && (l.isAddress() || strings.HasPrefix(l.raw, "# ")) {
			return products
		}
	}
	if len(s.Shown) > 0 {
		if found := c.catalog.Seen(s.Shown[0]); len(found) > 0 {
			return set{c.productOf(found[0]): true}
		}
	}
	return nil
}

var (
	saysMore   = regexp.MustCompile(`"(has_?(more|next\w*)|more)" ?: ?true|"(next|continuation|cursor)\w*" ?: ?("[^"]|[1-9])`)
	saysNoMore = regexp.MustCompile(`"(has_?(more|next\w*)|more)" ?: ?false|"(next|continuation|cursor)\w*" ?: ?(null|"")`)
	hasControl = regexp.MustCompile(`\[\d+(\]| button:)`)
)

// isWhole reports whether a list was seen to its end.
func (c *condition) isWhole(l *list) bool {
	last, brought := l.last(), l.brought[len(l.brought)-1]
	switch {
	case slices.ContainsFunc(l.pages, isCut):
		return false
	case last.Opened:
		return true
	case brought == 0:
		return c.isEmpty(last, l.term)
	case last.ViaTool:
		text := fold(last.Text)
		tool, isKnown := contract.Find(c.key.Run.Tools[c.language.Code], c.key.Run.Study.Store.Tools.Search...)
		isShort := max(brought, countProducts(last.Shown)) < c.pageSize
		return !saysMore.MatchString(text) && (isShort || saysNoMore.MatchString(text) || isKnown && !takesANumber(tool))
	}
	isShort := max(brought, len(last.Shown)) < c.pageSize || len(l.pages) > 1 && brought < l.brought[0]
	return isShort || (l.scrolled || brought == 1) && !c.hasControlBelow(l)
}

// takesANumber reports whether a tool has any parameter that could lead to more results.
func takesANumber(tool contract.Tool) bool {
	return tool.Paged() || strings.Contains(string(tool.Schema), `"integer"`) || strings.Contains(string(tool.Schema), `"number"`)
}

func countProducts(items []contract.Item) int {
	names := map[string]bool{}
	for _, item := range items {
		names[item.Name] = true
	}
	return len(names)
}

// hasControlBelow reports whether a list's last page has a link or button
// after its products, other than one that each product or every page has.
func (c *condition) hasControlBelow(l *list) bool {
	lines := c.resultLines(l.last(), l.term)
	counts := shapes(l.last(), l.term)
	for _, below := range slices.Backward(lines) {
		if len(c.index.find(below.folded)) > 0 {
			break
		}
		shape := below.shape(l.term)
		onEachCard := counts[shape] >= l.brought[len(l.brought)-1] && strings.ContainsFunc(shape, func(r rune) bool { return r > '9' })
		if hasControl.MatchString(below.raw) && c.opening[shape] == 0 && !onEachCard {
			return true
		}
	}
	return false
}
