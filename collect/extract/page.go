package extract

import (
	"cmp"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"sameshelf/collect/dom"
	"sameshelf/data/contract"
	"sameshelf/data/link"
	"sameshelf/data/match"
	"sameshelf/data/platform"
	"sameshelf/data/profile"
)

// A Page is a document that has been read.
type Page struct {
	*dom.Document
	Observation

	IsProduct bool
	Controls  []*Control
	// Cards are the products that it links to. On a product's page they are other products.
	Cards   []Card
	Heading *dom.Node // the main one, which on a product's page is its name; nil if there is none
	Options []*Option // of the product
	Buy     *Control  // the product's own buy control, or nil
	// Displayed is what a product's page shows as it is set now. It is a variant once every option is chosen.
	Displayed  contract.Item
	BrokenData error // why a block of JSON-LD about a product does not parse

	reader        *Reader
	learned       *profile.Page
	notation      match.Notation
	origin, place string
	zones         []*dom.Node // by node: the menu, overlay or side panel that it is in, or nil
	inCard        []bool      // by node
	control       map[*dom.Node]*Control
	menuLinks     map[string]int // how many there have been so far of each
	sums          []Sum
	data          [][]contract.Item // each product in its schema.org data
	facts         []Fact
	memory        *memory
}

// Page reads a document.
func (r *Reader) Page(d *dom.Document) *Page {
	p := &Page{Document: d, reader: r, learned: &r.Profile.Page, notation: r.notation(d.Language), inCard: make([]bool, len(d.Nodes)), menuLinks: map[string]int{}}
	p.Observation.Locale, p.origin, p.place = d.Locale, link.Origin(p.Resolve("")), link.Place(p.Resolve(d.URL))
	p.findZones()
	p.findControls()
	p.sums = p.findSums(p.Root(), false)
	if p.notation.Sign == "" {
		p.notation.Sign = p.guessSign()
		if p.notation.Sign != "" {
			p.sums = p.findSums(p.Root(), false)
		}
	}
	p.data = p.structured()
	p.Heading = p.findHeading()
	own := p.ownData()
	p.IsProduct = p.isProduct(own)
	if p.IsProduct {
		p.Items, p.Understood = p.product(own), true
	} else {
		p.Options, p.Buy = nil, nil
		p.list()
	}
	r.choosing = nil
	identify(p.Items, p.learned.IdentifyBy)
	p.Displayed.Base = cmp.Or(Identifier(p.Displayed, p.learned.IdentifyBy), p.Displayed.Base)
	p.findPurposes()
	return p
}

// Resolve returns a link on the page as an absolute URL.
func (p *Page) Resolve(address string) *url.URL { return link.Resolve(p.URL, address) }

// IsAt reports whether a link leads to this page's product, whatever variant or tracking it carries.
func (p *Page) IsAt(address string) bool { return link.Place(p.Resolve(address)) == p.place }

// isProduct decides whether the page is about one product. It finds the
// product's cards, options and buy control on the way, as if it were.
func (p *Page) isProduct(own []contract.Item) bool {
	kind := p.reader.Addresses.Page(p.Resolve(p.URL))
	if kind == platform.Results || p.Heading == nil && own == nil && kind != platform.Product {
		return false
	}
	p.setCards(p.otherProducts())
	p.findOptions()
	explicitBuy := p.findBuy()
	p.keepOptionsNearBuy()
	price, _, confident := p.guessPrice(nil)
	// On a list, the box around the heading and any stray amount has the cards in it too.
	standsAlone := confident && p.Heading != nil && !slices.ContainsFunc(p.Cards, func(c Card) bool { return p.Heading.Around(price.Node).Contains(c.Node) })
	switch {
	case own != nil && (match.Contains(p.Heading.Text(), own[0].Name) || kind == platform.Product || len(p.data) <= 1):
		return true
	case kind == platform.Product: // a loose pattern can take in a category
		return len(p.Cards) == 0 || explicitBuy || standsAlone || (len(p.Cards) == 1 || p.Buy != nil) && p.showsAnOwnSum()
	case p.sellsFromACard(), p.place == "" && len(p.Cards) > 1: // a list of one, or a home page that features some
		return false
	case p.learned.ProductAddress != "":
		return explicitBuy && confident && len(p.Own(p.learned.Name)) > 0
	case p.learned.Name != "" && len(p.learned.Price) > 0:
		return len(p.Own(p.learned.Name)) > 0 && slices.ContainsFunc(p.learned.Price, p.showsAmountAt) || standsAlone
	}
	return explicitBuy && p.showsAnOwnSum() || strings.Contains(p.Meta["og:type"], "product") || standsAlone
}

var (
	consentMarkup = regexp.MustCompile(`cookie|consent`)
	challenge     = regexp.MustCompile(`(?i)just a moment|attention required|verify you are|are you a (human|robot)|captcha`)
)

func isHeadline(n *dom.Node) bool { return n.Tag == "h1" }

func isOverlay(n *dom.Node) bool {
	if n.Tag == "" || n.Parent == nil {
		return false
	} else if n.Tag == "dialog" || strings.HasSuffix(n.Attr("role"), "dialog") {
		return true
	}
	// A whole app may be fixed, or marked for its consent state.
	suspect := n.Has(dom.Covering) || consentMarkup.MatchString(strings.ToLower(n.Attr("class")+n.Attr("id")))
	return suspect && n.Find(func(inner *dom.Node) bool { return inner.Is("main", "h1", "nav", "header") }) == nil
}

func isMenu(n *dom.Node) bool {
	if n.Is("header", "footer") {
		return n.Closest(func(above *dom.Node) bool { return above.Is("main", "article", "li", "section") }) == nil
	}
	return n.Is("nav", "search") || slices.Contains([]string{"navigation", "search", "banner", "contentinfo"}, n.Attr("role"))
}

func (p *Page) findZones() {
	p.zones = make([]*dom.Node, len(p.Nodes))
	for i, n := range p.Nodes {
		if n.Parent != nil {
			p.zones[i] = p.zones[n.Parent.Index]
		}
		if n.Tag != "" && (isOverlay(n) || p.zones[i] == nil && (isMenu(n) || n.Tag == "aside")) {
			p.zones[i] = n
		}
	}
}

// InOverlay reports whether a node is in a dialog or a banner over the page.
func (p *Page) InOverlay(n *dom.Node) bool {
	return p.zones[n.Index] != nil && isOverlay(p.zones[n.Index])
}

// InMenu reports whether a node is in the site's header, footer, navigation or a side panel.
func (p *Page) InMenu(n *dom.Node) bool {
	zone := p.zones[n.Index]
	return zone != nil && !p.InOverlay(n) && !zone.Contains(p.Heading)
}

// IsOwn reports whether a node belongs to the page's own subject: it is in no
// menu or overlay, and in no other product's card.
func (p *Page) IsOwn(n *dom.Node) bool {
	zone := p.zones[n.Index]
	// Some themes put the price and the buy control in a side panel.
	return !p.inCard[n.Index] && (zone == nil || zone.Contains(p.Heading) || zone.Tag == "aside" && p.sellsFrom(zone))
}

func (p *Page) sellsFrom(panel *dom.Node) bool {
	return slices.ContainsFunc(p.Controls, func(c *Control) bool { return c.buys && panel.Contains(c.Node) && !p.inCard[c.Node.Index] })
}

// Own returns the page's own elements that match any of some selectors.
func (p *Page) Own(selectors ...string) []*dom.Node {
	return slices.DeleteFunc(p.Select(selectors...), func(n *dom.Node) bool { return !p.IsOwn(n) })
}

// findHeading returns the element that names the page's subject.
func (p *Page) findHeading() *dom.Node {
	if named := p.Select(p.learned.Name); len(named) > 0 && named[0].Text() != "" {
		return named[0]
	}
	var best *dom.Node
	most := 0
	for _, n := range p.Nodes {
		if score := p.headingScore(n); score > most {
			best, most = n, score
		}
	}
	return best
}

// headingScore is higher for an element that is more likely to name the page's subject, and 0 for one that cannot.
func (p *Page) headingScore(n *dom.Node) int {
	isMarked := n.IsHeading() || n.Attr("itemprop") == "name"
	if !isMarked && (len(n.Children) != 1 || n.Children[0].Tag != "" || len(n.Children[0].Data) < 8 || p.zones[n.Index] != nil) || n.Text() == "" || p.InOverlay(n) {
		return 0
	}
	isLink := func(a *dom.Node) bool { return a.Tag == "a" && a.HasAttr("href") && !p.IsAt(a.Attr("href")) }
	if n.Closest(isLink) != nil || n.Find(isLink).Text() == n.Text() { // a logo, or another product
		return 0
	}
	score := 0
	if isHeadline(n) {
		score = 4
	}
	inTitle := len(n.Text()) > 3 && match.Contains(p.Title+" "+p.Meta["og:title"], n.Text())
	switch fillsTitle := inTitle && 5*len(n.Text()) > 2*len(cmp.Or(p.Meta["og:title"], p.Title)); {
	case inTitle && isHeadline(n):
		score += 4
	case fillsTitle && isMarked:
		score += 5
	case fillsTitle:
		score++
	}
	if isMarked && len(p.data) == 1 && match.Same(p.data[0][0].Name, n.Text()) {
		score += 3
	}
	if score > 1 && p.zones[n.Index] != nil {
		score--
	}
	return score
}

// IsWall reports whether a password form or a bot check stands in for the store.
func (p *Page) IsWall() bool {
	if len(p.Controls) >= 12 || p.Find(Searches) != nil {
		return false
	}
	text := p.Root().Text()
	return challenge.MatchString(p.Title+text[:min(len(text), 300)]) || p.Root().Find(func(n *dom.Node) bool { return n.Attr("type") == "password" }) != nil
}

// IsPlaceholder reports whether the page has next to nothing to do on it, as a
// "coming soon" page has: no search, no product, and hardly a link into the store.
func (p *Page) IsPlaceholder() bool {
	inward := 0
	for _, c := range p.Controls {
		if p.leadsOn(c) {
			inward++
		}
	}
	return inward <= 1 && len(p.Items) == 0 && p.Find(Searches) == nil && p.Find(OpensSearch) == nil
}

// OwnText returns the text of the page's own content.
func (p *Page) OwnText() string {
	var b strings.Builder
	for _, n := range p.Nodes {
		if n.Tag == "" && p.IsOwn(n) {
			b.WriteString(n.Data + " ")
		}
	}
	return b.String()
}
