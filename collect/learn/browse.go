package learn

import (
	"context"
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

// learnBrowse finds the link that lists the most of the store's products.
func (l *learner) learnBrowse(ctx context.Context, home *extract.Page) error {
	most, products := len(l.known(home.Items)), len(l.Catalog.Products())
	var tried []string
	_, err := l.Shop(ctx, func(s *baseline.PageShopper, _ agent.Session) {
		s.Dismiss()
		for _, c := range home.Controls {
			leaves := c.Role == extract.Link && c.Purpose == "" && strings.HasPrefix(c.Href, "/") && !home.IsAt(c.Href) && c.Node.Text() != ""
			if !leaves || slices.Contains(tried, c.Href) || len(tried) == 2*maxTries || most == products {
				continue
			}
			tried = append(tried, c.Href)
			if s.Click(s.Page.First(func(now *extract.Control) bool { return now.Href == c.Href })) && !s.Page.IsProduct && len(l.known(s.Page.Items)) > most {
				most, l.Profile.Page.Browse = len(l.known(s.Page.Items)), l.selectorOf(home, c, nil)
			}
			s.BackTo(func() bool { return s.Page.URL == home.URL })
		}
	})
	return err
}

// firstList shows a list that should run to more than a page, and reports whether it could.
func (l *learner) firstList(s *baseline.PageShopper) bool {
	if s.Dismiss(); l.Profile.Page.SearchBox == "" || l.Profile.Page.Browse != "" {
		return s.Click(s.Page.Find(extract.Browses))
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
			if more = l.firstList(s); more {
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
		return !s.Page.IsProduct && slices.ContainsFunc(l.known(s.Page.Items), func(v catalog.Variant) bool { return !slices.Contains(listed, v) })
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
			if !exact && (misses || i >= 2) || !s.Search(c.Localized(v, catalog.Category, l.Language.Locale)) {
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
	if page.CategorySearch = exact; exact {
		l.label(catalog.Category, catalog.Category)
	}
	if err != nil || !misses || page.Browse != "" {
		return err
	}
	return l.learnBrowse(ctx, l.home)
}
