package extract

import (
	"cmp"
	"slices"
	"strings"

	"sameshelf/collect/dom"
	"sameshelf/data/contract"
	"sameshelf/data/link"
	"sameshelf/data/platform"
)

// A Card is a product in a list.
type Card struct {
	Node  *dom.Node
	Links []*Control // that open the product
	Name  string
}

// Href returns the product's address, or "" for a card that is no link.
func (c Card) Href() string { return c.Links[0].Href }

// OnCard is the place of a price that is only the lowest amount on a card.
const OnCard = "page card"

// maxCardNodes bounds how large an element can be and still be one product's card.
const maxCardNodes = 250

// list reads a page that is not about one product.
func (p *Page) list() {
	for _, c := range p.Controls {
		c.Purpose = ""
	}
	if Says(p.Root().Text(), p.learned.Nothing) { // whatever it shows instead is not a result
		p.setCards(nil)
		p.Understood = true
		return
	}
	links := p.Selected(p.learned.ResultLink)
	if len(links) == 0 {
		links = p.addressedLinks()
	}
	if len(links) == 0 {
		links = p.pricedLinks(false)
	}
	p.setCards(p.cardsOf(links))
	described := map[string]contract.Item{}
	for _, items := range slices.Backward(p.data) {
		if items[0].URL != "" {
			described[link.Place(p.Resolve(items[0].URL))] = items[0]
		}
	}
	for _, card := range p.Cards[:min(len(p.Cards), maxItems)] {
		item := contract.Item{Source: contract.FromPage}
		if known, ok := described[link.Place(p.Resolve(card.Href()))]; ok && card.Href() != "" {
			item = known
		}
		item.URL, item.Name, item.Variant = card.Href(), cmp.Or(item.Name, card.Name), false
		if lowest, ok := p.cardPrice(card); ok {
			setPrice(&item, lowest.Amount, OnCard)
		}
		p.Items = append(p.Items, item)
	}
	p.Understood = len(p.Items) > 0
}

// cardPrice returns the lowest price on a card.
func (p *Page) cardPrice(card Card) (lowest Sum, ok bool) {
	for _, s := range prefer(p.sumsIn(card.Node), func(s Sum) bool { return !s.isRate() }) {
		if s.isPrice() && (!ok || s.Value.LessThan(lowest.Value)) {
			lowest, ok = s, true
		}
	}
	return lowest, ok
}

func (p *Page) setCards(cards []Card) {
	p.Cards = cards
	clear(p.inCard)
	for _, card := range cards {
		for i := card.Node.Index; i < card.Node.End; i++ {
			p.inCard[i] = true
		}
	}
}

// otherProducts returns the cards on a product's page. A box that could be the
// product's own is not taken for one: a card there stands among others like it.
func (p *Page) otherProducts() []Card {
	links := slices.Concat(p.addressedLinks(), p.pricedLinks(true))
	slices.SortFunc(links, func(a, b *Control) int { return a.Node.Index - b.Node.Index })
	cards := p.cardsOf(slices.DeleteFunc(slices.Compact(links), func(c *Control) bool { return c.Href != "" && p.IsAt(c.Href) }))
	for i, card := range cards {
		if card.Node.Closest(func(n *dom.Node) bool { return n.Is("li", "article") && !n.Contains(p.Heading) }) == nil && !p.isRepeated(card.Node) {
			cards[i].Node = card.Links[0].Node
		}
	}
	return cards
}

// sellsFromACard reports whether the page's buy control is on the card of a product that has a page of its
// own, as in a list with one result. The card's title is a link, and it is a list's item or links its picture too.
func (p *Page) sellsFromACard() bool {
	if p.Buy == nil {
		return false
	}
	return slices.ContainsFunc(p.cardsOf(p.pricedLinks(false)), func(card Card) bool {
		title := card.Links[0]
		isTitled := title.Href != "" && (title.Node.Parent.IsHeading() || title.Node.Find((*dom.Node).IsHeading) != nil)
		linksTwice := slices.ContainsFunc(p.controlsIn(card.Node), func(c *Control) bool { return c != title && c.Href == title.Href })
		return isTitled && card.Node.Contains(p.Buy.Node) && (card.Node.Tag == "li" || linksTwice)
	})
}

// addressedLinks returns the links whose addresses are products'.
func (p *Page) addressedLinks() []*Control {
	return slices.DeleteFunc(slices.Clone(p.Controls), func(c *Control) bool {
		// A menu's links can look like products' where addresses are free-form.
		inMenu := p.zones[c.Node.Index] != nil && len(p.sumsIn(c.Node.Parent)) == 0
		return inMenu || c.buys || !p.leadsOn(c) || p.reader.Addresses.Page(p.Resolve(c.Href)) != platform.Product
	})
}

// pricedLinks guesses at products from structure alone: for each price, the link that titles the box around it.
func (p *Page) pricedLinks(repeatedOnly bool) []*Control {
	var links []*Control
	var taken *dom.Node
	for _, s := range p.sums {
		if taken.Contains(s.Node) || p.zones[s.Node.Index] != nil && !repeatedOnly {
			continue
		}
		for box := range s.Node.Ancestry() {
			if !p.couldBeCard(box) {
				break
			}
			repeated := p.isRepeated(box)
			if c := p.titleLink(box, repeated); c != nil && (repeated || !repeatedOnly) {
				links, taken = append(links, c), box
				break
			}
		}
	}
	return slices.Compact(links)
}

func (p *Page) couldBeCard(n *dom.Node) bool {
	isList := n.Is("ul", "ol") && len(n.Elements()) == 1 && n.Find(func(inner *dom.Node) bool { return inner.Tag == "a" }) != nil
	return n.Parent != nil && !n.Is("main", "tbody") && !isList && n.End-n.Index <= maxCardNodes && !n.Contains(p.Heading) && n.Find(isHeadline) == nil
}

// signature is the same for elements that one template drew.
func signature(n *dom.Node) string { return n.Tag + "." + cmp.Or(n.Classes()...) }

// isRepeated reports whether an element has a neighbour like it that also shows a price.
func (p *Page) isRepeated(n *dom.Node) bool {
	return slices.ContainsFunc([]*dom.Node{n.Beside(-1), n.Beside(1)}, func(other *dom.Node) bool {
		if other == nil || signature(other) != signature(n) || len(p.sumsIn(other)) == 0 || other.Contains(p.Heading) {
			return false
		}
		return slices.ContainsFunc(p.controlsIn(other), p.couldOpenProduct)
	})
}

func (p *Page) couldOpenProduct(c *Control) bool {
	if c.buys {
		return false
	}
	return c.Role == Box && len(p.sumsIn(c.Node)) > 0 && len(c.Node.Lines()) > 1 || p.leadsOn(c) && p.reader.Addresses.Page(p.Resolve(c.Href)) != platform.Results
}

// titleLink returns the link in a box that most likely opens its product, or
// nil. A plain text link counts only in a box that is plainly one of a list.
func (p *Page) titleLink(box *dom.Node, repeated bool) *Control {
	var best *Control
	most := 0
	for _, c := range p.controlsIn(box) {
		if !p.couldOpenProduct(c) {
			continue
		}
		score := 0
		switch n := c.Node; {
		case n.Find((*dom.Node).IsHeading) != nil || n.Parent.IsHeading():
			score = 3000
		case len(p.sumsIn(n)) > 0 && len(n.Text()) > 12:
			score = 2000
		case n.Find(func(inner *dom.Node) bool { return inner.Tag == "img" }) != nil:
			score = 1000
		case repeated || box.Is("li", "article", "tr"):
			score = min(len(c.Name), 999)
		}
		if score > most {
			best, most = c, score
		}
	}
	return best
}

// cardsOf gathers links, given in reading order, into a card for each product.
func (p *Page) cardsOf(links []*Control) []Card {
	var cards []Card
	at := map[string]int{}
	places := make([]string, len(links))
	for i, c := range links {
		places[i] = "box " + c.Name
		if c.Href != "" {
			places[i] = link.Place(p.Resolve(c.Href))
		}
	}
	for i, c := range links {
		if j, seen := at[places[i]]; seen {
			cards[j].Links = append(cards[j].Links, c)
			continue
		}
		next := i + 1
		for next < len(links) && places[next] == places[i] {
			next++
		}
		neighbours := slices.Concat(links[max(i-1, 0):i], links[next:min(next+1, len(links))])
		box := c.Node
		for p.couldBeCard(box.Parent) && !box.Is("li", "article") && !slices.ContainsFunc(neighbours, func(o *Control) bool { return box.Parent.Contains(o.Node) }) {
			box = box.Parent
		}
		at[places[i]], cards = len(cards), append(cards, Card{Node: box, Links: []*Control{c}})
	}
	for i := range cards {
		cards[i].Name = p.cardName(cards[i])
	}
	return cards
}

func (p *Page) cardName(card Card) string {
	for _, n := range p.Select(p.learned.ResultName) {
		if card.Node.Contains(n) {
			return n.Text()
		}
	}
	withoutPrice := func(text string) string {
		if amounts := p.notation.Amounts(text); len(amounts) > 0 {
			text = text[:amounts[0].Start]
		}
		return strings.TrimRight(text, " ,-–")
	}
	if title := card.Node.Find(func(n *dom.Node) bool { return n.IsHeading() && withoutPrice(n.Text()) != "" }); title != nil {
		return withoutPrice(title.Text())
	}
	for _, c := range card.Links {
		if title := withoutPrice(titleIn(c.Node).Text()); title != "" {
			return title
		} else if lines := c.Node.Lines(); len(lines) > 0 && withoutPrice(lines[0]) != "" {
			return withoutPrice(lines[0])
		}
	}
	return withoutPrice(cmp.Or(titleIn(card.Node).Text(), card.Links[0].Name))
}
