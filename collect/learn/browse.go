package learn

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"sameshelf/collect/agent"
	"sameshelf/collect/agent/baseline"
	"sameshelf/collect/extract"
	"sameshelf/data/catalog"
	"sameshelf/data/link"
	"sameshelf/data/match"
	"sameshelf/data/profile"
)

var browseHint = regexp.MustCompile(`(?i)site.?map|\ball\b|_all|shop|catalog|collections|categories|products`)

// learnBrowse finds the link that leads to the most of the store's products: by listing them, or their categories.
func (l *learner) learnBrowse(ctx context.Context, home *extract.Page) error {
	candidates := slices.DeleteFunc(slices.Clone(home.Controls), func(c *extract.Control) bool {
		return c.Role != extract.Link || c.Purpose != "" || !strings.HasPrefix(c.Href, "/") && !strings.HasPrefix(c.Href, "#/") || home.IsAt(c.Href) || c.Node.Text() == ""
	})
	likely := slices.DeleteFunc(slices.Clone(candidates), func(c *extract.Control) bool { return !browseHint.MatchString(c.Href) })
	slices.SortStableFunc(likely, func(a, b *extract.Control) int { return len(a.Href) - len(b.Href) })
	_, err := l.Shop(ctx, func(s *baseline.PageShopper, _ agent.Session) {
		s.Dismiss()
		// The opening page is read anew, since more of it may be understood by now.
		most, tried := l.reachFrom(s.Page), []string{}
		for _, c := range slices.Concat(likely[:min(len(likely), maxTries)], candidates) {
			if slices.Contains(tried, c.Href) || len(tried) == 2*maxTries || most == len(l.Catalog.Products()) {
				continue
			}
			tried = append(tried, c.Href)
			if s.Click(s.Page.First(func(now *extract.Control) bool { return now.Href == c.Href })) && !s.Page.IsProduct && l.reachFrom(s.Page) > most {
				most, l.Profile.Page.Browse = l.reachFrom(s.Page), l.selectorOf(home, c, nil)
			}
			s.BackTo(func() bool { return s.Page.URL == home.URL })
		}
	})
	return err
}

// reachFrom counts the products that a page lists or, if the store has a search for the rest, whose categories it offers.
func (l *learner) reachFrom(p *extract.Page) int {
	listed, offered, n := l.known(p.Items), map[string]bool{}, 0
	for _, v := range l.Catalog.Products() {
		category := l.Catalog.Get(v, catalog.Category)
		if _, looked := offered[category]; !looked && l.Profile.Page.SearchBox != "" && len(offered) < 200 {
			offered[category] = baseline.CategoryControl(p, func(text string) bool { return l.has(v, catalog.Category, text) }) != nil
		}
		if offered[category] || slices.Contains(listed, v) {
			n++
		}
	}
	return n
}

// firstList shows a list that should run to more than a page, and reports whether it could.
func (l *learner) firstList(s *baseline.PageShopper) bool {
	s.Dismiss()
	if browsed := s.Click(s.Page.Find(extract.Browses)); l.Profile.Page.SearchBox == "" || browsed && s.Page.Find(extract.PagesOn) != nil {
		return browsed
	}
	if !s.Search(l.commonTerm()) || s.Page.IsProduct {
		return false
	}
	l.wide = s.Page
	return true
}

// learnPaging finds what brings known products that the first page of results did not have.
func (l *learner) learnPaging(ctx context.Context) error {
	for try, more := 0, true; more && try < 4; try++ {
		_, err := l.Shop(ctx, func(s *baseline.PageShopper, _ agent.Session) {
			more = l.firstList(s)
			if more {
				more = l.tryPaging(s, try)
			}
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// tryPaging tries one way to more results, and reports whether another should be tried.
func (l *learner) tryPaging(s *baseline.PageShopper, try int) bool {
	first, page := s.Page, &l.Profile.Page
	listed := l.known(first.Items)
	grew := func() bool {
		wentHome := l.home != nil && link.Target(s.Page.Resolve("")) == link.Target(l.home.Resolve("")) && first.URL != l.home.URL
		return !s.Page.IsProduct && !wentHome && slices.ContainsFunc(l.known(s.Page.Items), func(v catalog.Variant) bool { return !slices.Contains(listed, v) })
	}
	guess := first.Find(extract.PagesOn)
	if try == 0 && guess == nil && s.More() && grew() {
		page.More = profile.Scroll
		return false
	}
	// Any other link may lead to other products without being a next page, so only one with the same term is tried.
	candidates := slices.DeleteFunc(first.MoreCandidates(), func(c *extract.Control) bool {
		keepsTerm := page.SearchBox != "" && match.Contains(first.Resolve(c.Href).String(), link.Slug(first.Resolve(""))) && strings.Contains(c.Href, "?") && strings.Contains(first.URL, "?")
		return c == guess || c.Href != "" && !strings.HasPrefix(c.Href, "#") && !keepsTerm || first.InMenu(c.Node) && c.Href == ""
	})
	if guess != nil {
		candidates = slices.Insert(candidates, 0, guess)
	}
	if try >= len(candidates) || len(listed) == 0 {
		return false
	}
	c := candidates[try]
	if !s.Click(s.Page.Control(c.Ref)) || !grew() {
		return try+1 < len(candidates)
	}
	// Of the controls that lead there, one that is not a page's number leads on from any page.
	for _, other := range slices.Backward(first.Controls) {
		if c.Href != "" && other.Href == c.Href && !isNumber(other.Name) {
			c = other
			break
		}
	}
	if !isNumber(c.Name) {
		page.More = l.selectorOf(first, c, moreHint)
	}
	return false
}

func isNumber(text string) bool {
	_, ok := match.Number(text)
	return ok
}

// maxCategories is the most categories that are all searched for.
const maxCategories = 12

// learnCategories sees what a search for a category's name is worth. If it
// misses the category's products, a shopper needs a way to browse. If it brings
// those and no others, it tells a product's category where the page does not.
func (l *learner) learnCategories(ctx context.Context) error {
	c, page := l.Catalog, &l.Profile.Page
	var examples []catalog.Variant
	for _, v := range c.Products() {
		same := func(other catalog.Variant) bool { return c.Get(other, catalog.Category) == c.Get(v, catalog.Category) }
		if c.Get(v, catalog.Category) != "" && len(examples) <= maxCategories && !slices.ContainsFunc(examples, same) {
			examples = append(examples, v)
		}
	}
	if len(examples) == 0 || page.SearchBox == "" {
		return nil
	}
	stated := page.Facts[catalog.Category] != "" || slices.ContainsFunc(l.products, func(s sighting) bool {
		return extract.Shows(s.page.Displayed, c.Localized(s.product, catalog.Category, l.Language.Locale))
	})
	exact, misses := !stated && len(examples) <= maxCategories, false
	_, err := l.Shop(ctx, func(s *baseline.PageShopper, _ agent.Session) {
		for i, v := range examples {
			if !exact && (misses || i >= 5) || !s.Search(c.Localized(v, catalog.Category, l.Language.Locale)) {
				exact = false
				break
			}
			items := s.Page.Items
			if s.Page.IsProduct {
				items = items[:1]
			}
			own := slices.DeleteFunc(l.known(items), func(other catalog.Variant) bool { return c.Get(other, catalog.Category) != c.Get(v, catalog.Category) })
			exact, misses = exact && len(own) > 0 && len(own) == len(items), misses || len(own) == 0
		}
	})
	page.CategorySearch = exact
	if exact {
		l.label(catalog.Category, catalog.Category)
	}
	if err != nil || !misses || page.Browse != "" {
		return err
	}
	return l.learnBrowse(ctx, l.home)
}
