package extract

import (
	"cmp"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"sameshelf/collect/dom"
	"sameshelf/data/link"
	"sameshelf/data/match"
	"sameshelf/data/platform"
)

// A Purpose is what a control does. The guard and the baseline agent both go by it.
type Purpose string

// The purposes. A control with none is not known to be harmless.
const (
	Searches      Purpose = "search"        // a field
	SubmitsSearch Purpose = "submit search" // the button beside it
	OpensSearch   Purpose = "open search"
	Dismisses     Purpose = "dismiss"
	Browses       Purpose = "browse"
	Filters       Purpose = "filter"
	PagesOn       Purpose = "more"
	OpensProduct  Purpose = "open product"
	Picks         Purpose = "option" // it picks a value, or opens the list of them
	Reveals       Purpose = "tab"
	Buys          Purpose = "buy"
	ChecksOut     Purpose = "checkout"
)

// First guesses. Markup is a page's class names and IDs, which are mostly
// English in any language; the wording only adds to it.
var (
	searchMarkup = regexp.MustCompile(`(?i)search|find|magnif|🔍|搜索|搜尋|查找|検索|검색|such|recherch|busca`)
	searchNames  = regexp.MustCompile(`^(q|s|kw|query|term|keywords?)$`)
	dismissWords = regexp.MustCompile(`(?i)reject|decline|necessary|accept|agree|allow|got it|\bok\b|close|dismiss|×|✕|拒绝|拒絕|接受|同意|知道了|关闭|關閉`)
	moreWords    = regexp.MustCompile(`(?i)\bnext\b|(load|show|view)[ _-]?more|more (results|products)|下一页|下一頁|加载更多|載入更多|显示更多|更多结果|次へ|^\s*[›»→>]\s*$`)
	buyMarkup    = regexp.MustCompile(`add.?(to.?)?(cart|bag|basket|trolley)|to.?(cart|basket)|buy.?(now|btn|button)|(btn|button).?(buy|cart|purchase)|quick.?add|(cart|basket).?add|(^|[ _-])(buy|atc) `)
	buyWords     = regexp.MustCompile(`(?i)\badd\b.{0,60}\b(cart|bag|basket|trolley)\b|^\W*(buy|purchase|pre-?order|order now|quick add)\b|加入[购購]物|[购購][买買]|カートに|warenkorb|panier|carrito|carrello|корзин`)
	payWords     = regexp.MustCompile(`(?i)check.?out|place.{0,6}order|pay now|(complete|confirm).{0,6}(purchase|order)|结算|結帳|提交订单`)
)

// looksLikeBuy reports whether a control's own markup, wording or destination says that it adds to the cart.
func (p *Page) looksLikeBuy(c *Control) bool {
	if kind := p.destination(c); kind != platform.Read && kind != platform.Other {
		return kind == platform.Cart
	}
	if c.Role == Input || c.Role == Select || p.leadsOn(c) || len(c.Name) > 120 {
		return false
	}
	inMenu := p.zones[c.Node.Index] != nil && isMenu(p.zones[c.Node.Index]) // there it opens the cart
	label := func(wording string) bool { return match.Same(wording, c.Name) || match.Same(wording, c.Node.Text()) }
	return buyWords.MatchString(c.Name) || slices.ContainsFunc(p.learned.BuyLabels, label) || !inMenu && c.Role != Box && buyMarkup.MatchString(c.Node.Markup())
}

// destination says what the request that a link or a submit button makes is known to do.
func (p *Page) destination(c *Control) platform.Kind {
	switch {
	case p.leadsOn(c):
		return p.reader.Addresses.Request(http.MethodGet, p.Resolve(c.Href), "", false)
	case c.submits() && cmp.Or(c.Node.Attr("formaction"), c.form().Attr("action")) != "":
		action := p.Resolve(cmp.Or(c.Node.Attr("formaction"), c.form().Attr("action")))
		return p.reader.Addresses.Request(strings.ToUpper(cmp.Or(c.form().Attr("method"), http.MethodGet)), action, "", false)
	}
	return platform.Other
}

// findBuy finds the product's own buy control, and reports whether anything but its place says that it is one.
func (p *Page) findBuy() (explicit bool) {
	own := func(c *Control) bool { return p.IsOwn(c.Node) && c.Purpose == "" }
	learned := slices.DeleteFunc(p.Selected(p.learned.Buy...), func(c *Control) bool { return !own(c) })
	marked := slices.DeleteFunc(slices.Clone(p.Controls), func(c *Control) bool { return !own(c) || !c.buys })
	for _, candidates := range [][]*Control{learned, marked} {
		if len(candidates) > 0 { // a bar that repeats it may come before the heading
			after := slices.IndexFunc(candidates, func(c *Control) bool { return p.Heading == nil || c.Node.Index > p.Heading.Index })
			p.Buy = candidates[max(after, 0)]
			return true
		}
	}
	if len(p.learned.Buy) > 0 {
		return false
	}
	buttons := p.BuyCandidates()
	submitting := slices.DeleteFunc(slices.Clone(buttons), func(c *Control) bool { return !c.submits() && !p.postsByScript(c) })
	if len(submitting) == 1 {
		p.Buy = submitting[0]
	} else if len(buttons) == 1 {
		p.Buy = buttons[0]
	}
	return false
}

// BuyCandidates lists the buttons near the product's name that have no other known purpose.
func (p *Page) BuyCandidates() []*Control {
	from, to := p.lead()
	return slices.DeleteFunc(slices.Clone(p.Controls), func(c *Control) bool {
		n := c.Node
		clickable := c.Role == Button || c.Role == Link && !p.leadsOn(c) && !isTab(c) || c.Role == Box && len(n.Text()) < 40
		return !clickable || n.Index < from || n.Index >= to || !p.IsOwn(n) || c.Purpose != "" && c.Purpose != Buys || isTab(c) || isSearchForm(c.form()) ||
			!strings.ContainsFunc(cmp.Or(n.Text(), n.Data), unicode.IsLetter)
	})
}

func isTab(c *Control) bool {
	n := c.Node
	return n.Tag == "summary" || n.Attr("role") == "tab" || n.HasAttr("aria-expanded") && !n.HasAttr("aria-haspopup") ||
		len(c.Href) > 1 && c.Href[0] == '#' && !strings.Contains(c.Href, "/") || strings.Contains(n.Attr("data-bs-toggle")+n.Attr("data-toggle"), "tab")
}

// IsTextField reports whether a control takes free text, as a search box must.
func (c *Control) IsTextField() bool {
	return c.Role == Input && c.Node.Tag != "textarea" && slices.Contains([]string{"", "text", "search"}, strings.ToLower(c.Node.Attr("type")))
}

func isSearchForm(n *dom.Node) bool {
	if n == nil {
		return false
	} else if n.Attr("role") == "search" || n.Tag == "search" {
		return true
	}
	// The rest of an action's query may only carry on the search that led to the page.
	return n.Tag == "form" && strings.Contains(n.Markup()+link.Place(link.Resolve("", n.Attr("action"))), "search")
}

func (p *Page) looksLikeSearchBox(c *Control) bool {
	n := c.Node
	toResults := c.form() != nil && c.form().Attr("action") != "" && p.reader.Addresses.Page(p.Resolve(c.form().Attr("action"))) == platform.Results
	return c.IsTextField() && (n.Attr("type") == "search" || n.Attr("role") == "searchbox" || searchNames.MatchString(n.Attr("name")) || toResults ||
		n.Closest(isSearchForm) != nil || searchMarkup.MatchString(c.Name+" "+n.Attr("placeholder")+" "+n.Markup()))
}

func (p *Page) looksLikeSearchOpener(c *Control) bool {
	to := p.Resolve(cmp.Or(c.Href, "/"))
	named := c.Name + " " + c.Node.Markup()
	if to.RawQuery == "" {
		named += " " + link.Slug(to)
	}
	return c.Role != Input && c.Role != Select && len(c.Name) < 30 && searchMarkup.MatchString(named)
}

// findPurposes gives each control the first purpose that fits it.
func (p *Page) findPurposes() {
	give := func(purpose Purpose, controls ...*Control) {
		for _, c := range controls {
			if c != nil && c.Purpose == "" {
				c.Purpose = purpose
			}
		}
	}
	where := func(test func(*Control) bool) []*Control {
		return slices.DeleteFunc(slices.Clone(p.Controls), func(c *Control) bool { return c.Purpose != "" || !test(c) })
	}
	// orGuess goes by the profile where its selector matches on this page.
	orGuess := func(selector string, test func(*Control) bool) []*Control {
		if learned := p.Selected(selector); len(learned) > 0 {
			return learned
		}
		return where(test)
	}
	l := p.learned
	give(Buys, p.Buy)
	give(ChecksOut, where(func(c *Control) bool {
		return p.destination(c) == platform.Checkout || (c.Role == Button || c.Role == Link && !p.leadsOn(c)) && payWords.MatchString(c.Name)
	})...)
	give(Buys, where(func(c *Control) bool { return c.buys })...)
	for _, card := range p.Cards {
		give(OpensProduct, card.Links...)
	}
	give(Searches, orGuess(l.SearchBox, p.looksLikeSearchBox)...)
	give(SubmitsSearch, orGuess(l.SearchButton, p.submitsSearch)...)
	give(Dismisses, p.dismisser())
	give(Browses, p.Selected(l.Browse)...)
	if !p.IsProduct {
		give(PagesOn, p.findMore())
	}
	give(OpensSearch, orGuess(l.SearchOpener, p.looksLikeSearchOpener)...)
	if p.IsProduct {
		give(Reveals, p.Selected(l.Tabs...)...)
		give(Reveals, where(func(c *Control) bool { return isTab(c) && p.IsOwn(c.Node) })...)
		return
	}
	give(Filters, where(func(c *Control) bool {
		return (c.Role == Select || c.Role == Checkbox || c.Role == Radio) && !p.inCard[c.Node.Index] && !p.InOverlay(c.Node) && !c.AsksAboutThePerson()
	})...)
}

// submitsSearch reports whether a button is the one that follows a search box.
func (p *Page) submitsSearch(c *Control) bool {
	before := p.Controls[:slices.Index(p.Controls, c)]
	for _, box := range slices.Backward(before[max(0, len(before)-3):]) {
		if box.Purpose == Searches && c.Role == Button {
			beside := box == before[len(before)-1] && len(p.controlsIn(box.Node.Around(c.Node))) == 2
			return box.form() != nil && p.Submitter(box) == c || beside || searchMarkup.MatchString(c.Name+c.Node.Markup())
		}
	}
	return false
}

// dismisser returns the control that closes an overlay, or nil.
func (p *Page) dismisser() *Control {
	if learned := cmp.Or(p.Selected(p.learned.Dismiss)...); learned != nil {
		return learned
	}
	buttons := p.OverlayButtons()
	if i := slices.IndexFunc(buttons, func(c *Control) bool { return dismissWords.MatchString(c.Name + " " + c.Node.Markup()) }); i >= 0 {
		return buttons[i]
	}
	return cmp.Or(buttons...)
}

// OverlayButtons lists the controls that might close a dialog or banner.
func (p *Page) OverlayButtons() []*Control {
	return slices.DeleteFunc(slices.Clone(p.Controls), func(c *Control) bool {
		clickable := c.Role == Button || c.Role == Box || c.Role == Link && !p.leadsOn(c) && !link.IsWeb(link.Resolve("", c.Href))
		if !clickable || !p.InOverlay(c.Node) || c.Purpose != "" && c.Purpose != Dismisses || c.submits() && c.AsksAboutThePerson() {
			return true
		}
		return slices.ContainsFunc(p.controlsIn(p.zones[c.Node.Index]), func(other *Control) bool { return other.Purpose == Searches })
	})
}

var pageNumber = regexp.MustCompile(`(?i)(?:[?&#/_-](?:p|pg|page[_-]?(?:d|no|num|number|index)?)[=/_-]?)(\d+)`)

// numberOf returns the page of a list that an address names, from 1.
func numberOf(target string) int {
	if m := pageNumber.FindStringSubmatch(target); m != nil {
		n, _ := strconv.Atoi(m[1])
		return n
	}
	return 1
}

// step returns how many pages on from this one a link leads.
func (p *Page) step(c *Control) int {
	return numberOf(link.Target(p.Resolve(c.Href))) - numberOf(link.Target(p.Resolve(p.URL)))
}

func (p *Page) goesBack(c *Control) bool { return p.step(c) < 0 }

// MoreCandidates lists the controls that might bring more results: those that
// follow the list, nearest first, and then those before it that say so.
func (p *Page) MoreCandidates() []*Control {
	if len(p.Cards) == 0 {
		return nil
	}
	first, last := p.Cards[0].Node, p.Cards[len(p.Cards)-1].Node
	var after, before []*Control
	for _, c := range p.Controls {
		n := c.Node
		switch {
		case c.Disabled || c.Purpose != "" && c.Purpose != PagesOn || p.inCard[n.Index] || p.InOverlay(n) || c.Role == Input || c.Role == Select || c.Role == Checkbox:
		case n.Closest(func(above *dom.Node) bool { return above.Is("header", "footer") && isMenu(above) }) != nil:
		case c.Href != "" && p.goesBack(c), c.AsksAboutThePerson():
		case n.Index >= last.End:
			after = append(after, c)
		case n.Index < first.Index && c.Href != "" && p.step(c) == 1:
			before = append(before, c)
		}
	}
	return append(after[:min(len(after), 20)], before...)
}

// findMore finds the way to more results. In a guess, a link's address decides
// before its name does, since some themes swap the classes of their arrows.
func (p *Page) findMore() *Control {
	if more := cmp.Or(p.Selected(p.learned.More)...); more != nil && (more.Href == "" || !p.goesBack(more)) {
		return more
	}
	candidates := p.MoreCandidates()
	next := strconv.Itoa(numberOf(link.Target(p.Resolve(p.URL))) + 1)
	for _, test := range []func(*Control) bool{
		func(c *Control) bool { return p.leadsOn(c) && p.step(c) == 1 },
		func(c *Control) bool { return moreWords.MatchString(c.Name) || moreWords.MatchString(c.Node.Markup()) },
		func(c *Control) bool { return c.Name == next && !c.Checked },
		// A lone button right below the list can be little else.
		func(c *Control) bool {
			last := p.Cards[len(p.Cards)-1].Node
			between := slices.ContainsFunc(p.Nodes[min(last.End, c.Node.Index):c.Node.Index], func(n *dom.Node) bool { return n.IsHeading() })
			return c == candidates[0] && c.Role == Button && len(p.Cards) > 1 && !between && !p.InMenu(c.Node) && c.Node.Index-last.End < 12 &&
				!slices.ContainsFunc(candidates[1:], func(other *Control) bool { return other.Node.Parent == c.Node.Parent })
		},
	} {
		if i := slices.IndexFunc(candidates, test); i >= 0 {
			return candidates[i]
		}
	}
	return nil
}
