package baseline

import (
	"context"
	"slices"

	"sameshelf/collect/agent"
	"sameshelf/collect/dom"
	"sameshelf/collect/extract"
	"sameshelf/data/contract"
	"sameshelf/data/link"
	"sameshelf/data/profile"
)

// A PageShopper uses a page's controls, by the purposes that the reader gave them.
type PageShopper struct {
	*trip

	Page       *extract.Page // the latest that it was shown
	lists      []string      // the address of each list so far
	category   string        // that the latest list is of, if the store says so
	openedFrom string        // the same for the list that the open product was in
	paged      bool          // the latest search has had a control for more results
}

// NewPageShopper returns a shopper at a session's opening page.
func NewPageShopper(ctx context.Context, hints *agent.Hints, session agent.Session) *PageShopper {
	return &PageShopper{trip: newTrip(ctx, hints, session), Page: session.Opening().Page}
}

// Act takes an action, and reports whether it went through.
func (s *PageShopper) Act(action string, arguments map[string]any) bool {
	result := s.do(action, arguments)
	if result.Page != nil {
		s.Page = result.Page
	}
	return !result.Failed
}

// Click clicks a control, and reports whether there was one and that went through.
func (s *PageShopper) Click(c *extract.Control) bool {
	return c != nil && s.Act(agent.Click, map[string]any{"ref": c.Ref})
}

// Dismiss closes what stands over the page.
func (s *PageShopper) Dismiss() {
	var tried []int
	for c := s.Page.Find(extract.Dismisses); c != nil && len(tried) < 3 && !slices.Contains(tried, c.Ref); c = s.Page.Find(extract.Dismisses) {
		tried = append(tried, c.Ref)
		s.Click(c)
	}
}

// BackTo goes back until the page is the one wanted, and reports whether it got there.
func (s *PageShopper) BackTo(arrived func() bool) bool {
	for range 2 * maxCombinations {
		if arrived() || !s.Act(agent.Back, nil) {
			break
		}
	}
	return arrived()
}

func (s *PageShopper) usable(string) bool { return true }

// searchBox finds the search box, opening it if it must be.
func (s *PageShopper) searchBox() *extract.Control {
	s.BackTo(func() bool {
		home := s.session.Opening().Page
		return s.Page.Find(extract.Searches) != nil || s.Page.Find(extract.OpensSearch) != nil || s.Page.URL == home.URL
	})
	if s.Page.Find(extract.Searches) == nil {
		s.Click(s.Page.Find(extract.OpensSearch))
	}
	if box := s.Page.Find(extract.Searches); box != nil || s.Profile.Page.Browse != "" {
		return box
	}
	return s.Page.First(func(c *extract.Control) bool { return c.IsTextField() && !c.Disabled && !c.AsksAboutThePerson() })
}

// Search types a term into the search box, and reports whether there was one that took it.
func (s *PageShopper) Search(term string) bool {
	s.Dismiss()
	return s.Enter(s.searchBox(), term)
}

// Enter types a term into a field and submits it.
func (s *PageShopper) Enter(box *extract.Control, term string) bool {
	before := s.Page
	if box == nil || !s.Act(agent.Type, map[string]any{"ref": box.Ref, "text": term}) {
		return false
	}
	// Some boxes answer only to the button beside them.
	if s.Page.URL == before.URL && s.Page.Root().Text() == before.Root().Text() {
		s.Click(s.Page.First(func(c *extract.Control) bool {
			return c.Purpose == extract.SubmitsSearch && c.Node.Index > box.Node.Index
		}))
	}
	return true
}

func (s *PageShopper) search(term string) list {
	s.paged, s.category = false, ""
	if !s.Search(term) {
		return list{free: true}
	}
	if s.Profile.Page.CategorySearch && s.Vocabulary.Knows(extract.Category, term) {
		s.category = term
	}
	return s.list()
}

// CategoryControl returns the link, button or list by which a page offers a category, or nil.
func CategoryControl(p *extract.Page, isCategory func(string) bool) *extract.Control {
	return p.First(func(c *extract.Control) bool {
		staysHere := c.Role == extract.Link && c.Href != "" && c.Href != "#" && link.Target(p.Resolve(c.Href)) == link.Target(p.Resolve(""))
		isWay := c.Purpose == "" && c.Role != extract.Input && !staysHere || c.Purpose == extract.Filters
		return !c.Disabled && isWay && (isCategory(c.Name) || isCategory(c.Caption()) || c.Purpose == extract.Filters && categoryEntry(c, isCategory) != "")
	})
}

// browse follows a link or a list's entry that names a category, or else the way to all products.
func (s *PageShopper) browse(isCategory func(string) bool, searchesLeft int) list {
	s.paged, s.category = false, ""
	named := func() *extract.Control { return CategoryControl(s.Page, isCategory) }
	home := s.session.Opening().Page
	s.BackTo(func() bool { return named() != nil && leavesTheSearch(named()) || s.Page.URL == home.URL })
	browsed := named() == nil && s.Click(s.Page.Find(extract.Browses))
	c, detour := named(), 0
	if browsed && len(s.Page.Items) > 1 { // that list has cost a search already
		detour = 1
		if searchesLeft < 2 || c == nil {
			return s.list()
		}
	}
	if box := s.Page.Find(extract.Searches); c != nil && c.Purpose == extract.Filters && box != nil && box.Node.Data != "" {
		s.Act(agent.Type, map[string]any{"ref": box.Ref, "text": "", "submit": false})
		c = named()
	}
	switch {
	case c != nil && c.Role == extract.Select:
		s.category = categoryEntry(c, isCategory)
		s.Act(agent.Select, map[string]any{"ref": c.Ref, "option": s.category})
	case s.Click(c):
		s.category = c.Name
		if !isCategory(c.Name) {
			s.category = c.Caption()
		}
	case browsed:
	case len(s.lists) == 0 && len(s.Page.Items) > 0: // the opening page is all that there is
		l := s.list()
		l.free = true
		return l
	default:
		return list{free: true}
	}
	l := s.list()
	l.detour = detour
	return l
}

// leavesTheSearch reports whether a category's control can be used to see more than a search's results.
// A button beside those may only narrow them, and a list in a form waits for the form.
func leavesTheSearch(c *extract.Control) bool {
	inForm := c.Node.Closest(func(n *dom.Node) bool { return n.Tag == "form" && n.Attr("action") != "" }) != nil
	return c.Role == extract.Link || c.Purpose == extract.Filters && !inForm
}

func categoryEntry(c *extract.Control, isCategory func(string) bool) string {
	for _, entry := range extract.Entries(c.Node) {
		if isCategory(entry.Text()) {
			return entry.Text()
		}
	}
	return ""
}

func (s *PageShopper) list() list {
	page := s.Page
	s.lists = append(s.lists, page.URL)
	if page.IsProduct { // a single hit may lead straight to its page
		return list{candidates: []candidate{{Item: page.Items[0], category: s.category}}, opened: true}
	}
	s.paged = s.paged || page.Find(extract.PagesOn) != nil
	// Nothing says that a list grows as it is scrolled, so a shopper tries.
	l := list{more: page.Find(extract.PagesOn) != nil, mayGrow: !s.paged && len(page.Cards) > 1}
	l.more = l.more || l.mayGrow && s.Profile.Page.More == profile.Scroll
	for i, item := range page.Items {
		l.candidates = append(l.candidates, candidate{Item: item, lines: page.Cards[i].Node.Lines(), category: s.category})
	}
	return l
}

// More asks for more results, by the page's control for them or else by scrolling. It reports whether any came.
func (s *PageShopper) More() bool {
	before := s.Page
	if c := before.Find(extract.PagesOn); c != nil {
		return s.Click(c)
	}
	return s.Act(agent.Scroll, nil) && !sameProducts(before.Items, s.Page.Items)
}

func sameProducts(a, b []contract.Item) bool {
	return slices.EqualFunc(a, b, func(x, y contract.Item) bool { return x.Reference() == y.Reference() })
}

func (s *PageShopper) next() list {
	address := s.lists[len(s.lists)-1]
	if !s.BackTo(func() bool { return s.Page.URL == address }) {
		return list{free: true}
	}
	before := s.Page.Items
	if !s.More() {
		return list{free: true}
	} else if sameProducts(before, s.Page.Items) { // the control leads nowhere
		return list{}
	}
	return s.list()
}

func (s *PageShopper) link(item contract.Item) *extract.Control {
	for _, card := range s.Page.Cards {
		if card.Href() == item.URL && (item.URL != "" || card.Name == item.Name) && !s.Page.IsProduct {
			return card.Links[0]
		}
	}
	return nil
}

func (s *PageShopper) open(c candidate, _ int) ([]contract.Item, int) {
	s.openedFrom = c.category
	if c.URL != "" && s.Page.IsProduct && s.Page.IsAt(c.URL) {
		return s.here(), 0
	}
	if !s.BackTo(func() bool { return s.link(c.Item) != nil || s.Page.URL == s.lists[min(c.list, len(s.lists)-1)] }) {
		return nil, 0
	}
	for range c.list { // a list that grows may have shrunk again
		if s.link(c.Item) != nil || !s.More() {
			break
		}
	}
	if !s.Click(s.link(c.Item)) {
		return nil, 1
	}
	return s.here(), 1
}
