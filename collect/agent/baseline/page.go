package baseline

import (
	"regexp"
	"slices"
	"strconv"

	"sameshelf/collect/agent"
	"sameshelf/collect/extract"
	"sameshelf/data/contract"
)

// A pageShopper uses the page's controls, found by what shops usually call them.
type pageShopper struct {
	*trip

	view  agent.Result // the latest that showed a page
	lists []string     // the address of each list so far
}

var (
	opensSearch = regexp.MustCompile(`(?i)search|find|magnif|🔍|搜索|搜尋|查找|検索|검색|such|recherch|busca`)
	dismisses   = regexp.MustCompile(`(?i)reject|decline|necessary|accept|agree|allow|got it|\bok\b|close|×|拒绝|拒絕|接受|同意|知道了|关闭|關閉`)
	goesOn      = regexp.MustCompile(`(?i)\bnext\b|(load|show|view) more|more (results|products)|下一页|下一頁|加载更多|載入更多|显示更多|更多结果|次へ|weiter|suivant|siguiente|^\s*[›»→>]\s*$`)
	addsToCart  = regexp.MustCompile(`(?i)add to (cart|bag|basket)|加入购物|加入購物|カートに`)
)

func (s *pageShopper) act(action string, arguments map[string]any) bool {
	result := s.do(action, arguments)
	if result.Page != nil {
		s.view = result
	}
	return !result.Failed
}

func (s *pageShopper) click(c extract.Control) bool {
	return s.act(agent.Click, map[string]any{"ref": c.Ref})
}

func (s *pageShopper) control(suits func(extract.Control) bool) (extract.Control, bool) {
	controls := s.view.Page.Controls
	if i := slices.IndexFunc(controls, func(c extract.Control) bool { return !c.Disabled && suits(c) }); i >= 0 {
		return controls[i], true
	}
	return extract.Control{}, false
}

func (s *pageShopper) dismiss() {
	if c, ok := s.control(func(c extract.Control) bool {
		return c.Overlay && c.Role == extract.Button && dismisses.MatchString(c.Name)
	}); ok {
		s.click(c)
	}
}

func (s *pageShopper) usable(string) bool { return true }

func (s *pageShopper) search(term string) list {
	isBox := func(c extract.Control) bool { return c.Search }
	if len(s.lists) == 0 {
		s.dismiss()
	}
	box, ok := s.control(isBox)
	if !ok {
		if opener, found := s.control(func(c extract.Control) bool { return opensSearch.MatchString(c.Name + " " + c.Hint + " " + c.Href) }); found {
			s.click(opener)
		}
		if box, ok = s.control(isBox); !ok {
			box, ok = s.control(func(c extract.Control) bool { return c.Role == extract.Input })
		}
	}
	before := s.view.Text
	if !ok || !s.act(agent.Type, map[string]any{"ref": box.Ref, "text": term}) {
		return list{}
	}
	// Some boxes answer only to the button beside them.
	if unmoved := s.view.Page.URL == s.session.Opening().URL && len(s.view.Text) <= len(before)+len(term)+3; unmoved {
		if button, ok := s.control(func(c extract.Control) bool {
			return c.Role == extract.Button && c.Ref > box.Ref && opensSearch.MatchString(c.Name+c.Hint)
		}); ok {
			s.click(button)
		}
	}
	return s.list()
}

func (s *pageShopper) list() list {
	page := s.view.Page
	s.lists = append(s.lists, page.URL)
	_, more := s.onward()
	l := list{more: more}
	for _, item := range s.view.Items {
		c := candidate{Item: item}
		if link, ok := s.link(item); ok {
			c.text = link.Context
		}
		l.candidates = append(l.candidates, c)
	}
	return l
}

// onward finds the way to the next page. A link's address decides before its
// name does, since some themes swap the classes of their arrows.
func (s *pageShopper) onward() (extract.Control, bool) {
	page := s.view.Page
	here := page.Resolve(page.URL)
	n, _ := strconv.Atoi(here.Query().Get("page"))
	if c, ok := s.control(func(c extract.Control) bool {
		u := page.Resolve(c.Href)
		return c.Href != "" && u.Path == here.Path && u.Query().Get("page") == strconv.Itoa(max(n, 1)+1)
	}); ok {
		return c, true
	}
	return s.control(func(c extract.Control) bool {
		return (c.Role == extract.Link || c.Role == extract.Button) && !page.Resolve(c.Href).Query().Has("page") &&
			(goesOn.MatchString(c.Name) || c.Role == extract.Link && goesOn.MatchString(c.Hint)) || c.Role == extract.Button && goesOn.MatchString(c.Name)
	})
}

// returnTo goes back until the page is the one wanted.
func (s *pageShopper) returnTo(arrived func() bool) bool {
	for range 2 * maxCombinations {
		if arrived() || !s.act(agent.Back, nil) {
			break
		}
	}
	return arrived()
}

func (s *pageShopper) next() list {
	address := s.lists[len(s.lists)-1]
	if s.returnTo(func() bool { return s.view.Page.URL == address }) {
		if c, ok := s.onward(); ok && s.click(c) {
			return s.list()
		}
	}
	return list{}
}

func (s *pageShopper) link(item contract.Item) (extract.Control, bool) {
	return s.control(func(c extract.Control) bool {
		return item.URL != "" && c.Href == item.URL || item.URL == "" && c.Role == extract.Card && c.Name == item.Name
	})
}

func (s *pageShopper) open(c candidate, _ int) ([]contract.Item, int) {
	if c.URL != "" && s.view.Page.SamePlace(c.URL, s.view.Page.URL) { // a single hit may lead straight to its page
		return s.here(), 0
	}
	if !s.returnTo(func() bool {
		_, ok := s.link(c.Item)
		return ok || s.view.Page.URL == s.lists[min(c.list, len(s.lists)-1)]
	}) {
		return nil, 0
	}
	link, ok := s.link(c.Item)
	for tries := 0; !ok && tries < c.list; tries++ { // a list that grows may have shrunk again
		if more, found := s.onward(); found && s.click(more) {
			link, ok = s.link(c.Item)
		}
	}
	if !ok || !s.click(link) {
		return nil, 1
	}
	return s.here(), 1
}

// here reads the open product. If its data does not describe its variants, it
// tries each set of options that could fit.
func (s *pageShopper) here() []contract.Item {
	items := s.view.Items
	choices, _ := s.view.Page.Choices()
	if s.satisfied(items) || len(items) > 2 && s.settled(items[:len(items)-1], choices) {
		return items
	}
	sets := s.combinations(choices)
	for _, set := range sets[:min(len(sets), maxCombinations)] {
		if s.choose(choices, set) && len(s.view.Items) > 0 {
			if items = append(items, s.view.Items[len(s.view.Items)-1]); s.satisfied(items) {
				break
			}
		}
	}
	return items
}

func (s *pageShopper) choose(choices []contract.Choice, set []string) bool {
	for i, value := range set {
		c, ok := s.control(func(c extract.Control) bool {
			return c.Group == choices[i].Name && (c.Name == value && c.Role == extract.Radio || slices.Contains(c.Options, value))
		})
		switch {
		case !ok:
			return false
		case c.Checked || c.Role == extract.Select && c.Value == value:
		case c.Role == extract.Select:
			s.act(agent.Select, map[string]any{"ref": c.Ref, "option": value})
		default:
			s.click(c)
		}
	}
	return true
}

func (s *pageShopper) buy(contract.Item) {
	choices, _ := s.view.Page.Choices()
	for _, set := range s.combinations(choices) {
		if s.choose(choices, set) && s.fitting(s.view.Items[max(len(s.view.Items)-1, 0):]) != nil {
			if button, ok := s.control(func(c extract.Control) bool { return addsToCart.MatchString(c.Name) }); ok {
				s.click(button)
			}
			return
		}
	}
}
