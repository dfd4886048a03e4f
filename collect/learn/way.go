package learn

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"

	"sameshelf/collect/agent"
	"sameshelf/collect/agent/baseline"
	"sameshelf/collect/extract"
	"sameshelf/data/catalog"
	"sameshelf/data/contract"
	"sameshelf/data/link"
)

var (
	searchHint  = regexp.MustCompile(`search|name="[qs]"`)
	dismissHint = regexp.MustCompile(`close|accept|reject|dismiss|consent|cookie`)
	moreHint    = regexp.MustCompile(`next|more`)
)

// maxTries bounds the controls that are tried for one purpose.
const maxTries = 8

// findWayIn learns how a shopper gets from the opening page to a known product.
func (l *learner) findWayIn(ctx context.Context) error {
	page := &l.Profile.Page
	var home *extract.Page
	_, err := l.Shop(ctx, func(s *baseline.PageShopper, _ agent.Session) {
		l.learnDismiss(s)
		home = s.Page
	})
	l.home = home
	if err != nil || home == nil || page.Browse != "" && page.SearchBox == "" {
		return err
	}
	for _, opener := range l.openers(home) {
		// Each is tried in a session of its own, since a wrong control can leave the page anywhere.
		for field, more := 0, true; more && field < 3; field++ {
			var works bool
			if _, err := l.Shop(ctx, func(s *baseline.PageShopper, _ agent.Session) { works, more = l.trySearch(s, opener, field) }); err != nil || works {
				return err
			}
		}
	}
	return l.learnBrowse(ctx, home)
}

// learnDismiss finds the control that takes an overlay away.
func (l *learner) learnDismiss(s *baseline.PageShopper) {
	page, first := &l.Profile.Page, s.Page
	if page.Dismiss != "" {
		s.Dismiss()
		return
	}
	candidates := first.OverlayButtons()
	if guess := first.Find(extract.Dismisses); guess != nil {
		candidates = slices.Insert(candidates, 0, guess)
	}
	for _, c := range candidates[:min(len(candidates), 4)] {
		s.Click(s.Page.Control(c.Ref))
		if s.Page.Control(c.Ref) == nil && len(s.Page.OverlayButtons()) < len(first.OverlayButtons()) {
			page.Dismiss = l.selectorOf(first, c, dismissHint)
			return
		}
	}
}

// openers lists the ways that a search box might be reached: "" for none, then
// selectors for the controls that look like a search's, then for others at the top of the page.
func (l *learner) openers(home *extract.Page) []string {
	if opener := l.Profile.Page.SearchOpener; opener != "" {
		return []string{opener}
	}
	var likely, others []*extract.Control
	for i, c := range home.Controls {
		isIcon := c.Role == extract.Link && len([]rune(c.Node.Text())) < 2
		switch {
		case c.Disabled:
		case c.Purpose == extract.OpensSearch:
			likely = append(likely, c)
		case c.Purpose == "" && i < 25 && (c.Role == extract.Button || c.Role == extract.Box || isIcon) && !c.AsksAboutThePerson():
			others = append(others, c)
		}
	}
	openers := []string{""}
	for _, c := range slices.Concat(likely, others)[:min(len(likely)+len(others), maxTries)] {
		openers = append(openers, l.selectorOf(home, c, searchHint))
	}
	return openers
}

// fields lists the text fields that could be a search box, the likeliest first.
func fields(p *extract.Page) []*extract.Control {
	found := slices.DeleteFunc(slices.Clone(p.Controls), func(c *extract.Control) bool { return !c.IsTextField() || c.Disabled || c.AsksAboutThePerson() })
	slices.SortStableFunc(found, func(a, b *extract.Control) int { return cmp.Compare(b.Purpose, a.Purpose) })
	return found
}

// trySearch tries one field behind one opener. A search works if it shows a
// known product that a nonsense term does not. more says that there are other fields.
func (l *learner) trySearch(s *baseline.PageShopper, opener string, field int) (works, more bool) {
	s.Dismiss()
	home, page := s.Page, &l.Profile.Page
	reach := func() []*extract.Control {
		if opener == "" {
			return fields(s.Page)
		}
		before := fields(s.Page)
		s.Click(cmp.Or(s.Page.Selected(opener)...))
		return slices.DeleteFunc(fields(s.Page), func(c *extract.Control) bool {
			return slices.ContainsFunc(before, func(old *extract.Control) bool { return old.Ref == c.Ref })
		})
	}
	candidates := reach()
	if field >= len(candidates) {
		return false, false
	}
	box := l.selectorOf(s.Page, candidates[field], searchHint)
	search := func(term string) *extract.Page {
		if len(s.Page.Selected(box)) == 0 {
			s.BackTo(func() bool { return s.Page.URL == home.URL })
			reach()
		}
		s.Enter(cmp.Or(s.Page.Selected(box)...), term)
		return s.Page
	}
	nonsense := search(contract.Nonsense)
	for _, v := range l.samples[:min(len(l.samples), 4)] {
		if found := search(l.name(v)); l.offers(found, v) && !l.offers(nonsense, v) {
			page.SearchOpener, page.SearchBox = opener, box
			l.nonsense = nonsense
			return true, false
		}
	}
	return false, field+1 < len(candidates)
}

// offers reports whether a page is a product's own, or links to it.
func (l *learner) offers(p *extract.Page, v catalog.Variant) bool {
	return l.isPageOf(p, v) || l.linkTo(p, v) != nil
}

// isPageOf reports whether a page is a product's own. A page of results may have the name as its heading too.
func (l *learner) isPageOf(p *extract.Page, v catalog.Variant) bool {
	named := l.has(v, catalog.Name, p.Heading.Text()) && (p.IsProduct || l.linkTo(p, v) == nil && len(l.pricesOn(p, l.Catalog.Siblings(v))) > 0)
	return named || p.IsProduct && l.isAddressOf(link.Bare(p.Resolve("")).String(), v)
}

func (l *learner) isAddressOf(address string, v catalog.Variant) bool {
	found := l.Catalog.Resolve(address)
	return len(found) <= len(l.Catalog.Siblings(v)) && l.Catalog.SameProduct(v, found)
}

// linkTo returns the control on a page that opens a product, or nil.
func (l *learner) linkTo(p *extract.Page, v catalog.Variant) *extract.Control {
	opens := func(c *extract.Control) bool {
		elsewhere := c.Role == extract.Box || c.Role == extract.Link && !strings.HasPrefix(c.Href, "#") && !p.IsAt(c.Href) || strings.HasPrefix(c.Href, "#/")
		return c.Purpose == extract.OpensProduct || c.Purpose == "" && elsewhere && !p.InMenu(c.Node)
	}
	isName := func(text string) bool { return l.has(v, catalog.Name, text) }
	for _, test := range []func(*extract.Control) bool{
		func(c *extract.Control) bool { return isName(c.Name) || slices.ContainsFunc(c.Node.Lines(), isName) },
		func(c *extract.Control) bool {
			return c.Purpose == extract.OpensProduct && c.Href != "" && l.isAddressOf(p.Resolve(c.Href).String(), v)
		},
		func(c *extract.Control) bool {
			return slices.ContainsFunc(p.Cards, func(card extract.Card) bool { return card.Links[0] == c && isName(card.Name) })
		},
	} {
		if c := p.First(func(c *extract.Control) bool { return opens(c) && test(c) }); c != nil {
			return c
		}
	}
	// The name may stand beside a link that has only a picture, or only "more".
	for _, n := range showing(p, isName) {
		for box, steps := n, 0; box != nil && steps < 4 && !box.Contains(p.Heading) && !p.InMenu(n); box, steps = box.Parent, steps+1 {
			if c := p.First(func(c *extract.Control) bool { return opens(c) && (box.Contains(c.Node) || c.Node.Contains(box)) }); c != nil {
				return c
			}
		}
	}
	return nil
}

// known returns the catalog's products that a page lists, by their first variants.
func (l *learner) known(items []contract.Item) []catalog.Variant {
	var known []catalog.Variant
	for _, item := range items {
		if found := l.Catalog.Seen(item); len(found) > 0 && !slices.Contains(known, l.Catalog.Siblings(found[0])[0]) {
			known = append(known, l.Catalog.Siblings(found[0])[0])
		}
	}
	return known
}
