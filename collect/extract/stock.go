package extract

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"sameshelf/collect/dom"
	"sameshelf/data/contract"
	"sameshelf/data/match"
)

// stockWording reads a stock state in a short text, by the store's own wording and then by a first guess.
func (p *Page) stockWording(text string) (inStock, ok bool) {
	if p.saysSoldOut(text) {
		return false, true
	}
	return match.StockPhrase(text)
}

func (p *Page) saysSoldOut(text string) bool {
	return slices.ContainsFunc(p.learned.SoldOut, func(wording string) bool { return match.Mentions(text, wording) })
}

// maxRemark is the most bytes in a text that states a stock state, and is not a description.
const maxRemark = 80

// Remarks lists the elements around the product's name, price and buy control
// that have a short text of their own. A stock state is among them.
func (p *Page) Remarks() []*dom.Node {
	from, to := p.lead()
	var remarks []*dom.Node
	for _, n := range p.Nodes[max(0, from-20):to] { // a badge may come just before the name
		isButton := n.Tag == "input" && p.control[n] != nil && p.control[n].Role == Button
		if n.Tag == "" && n.Text() != "" && n.Parent.Tag != "option" {
			n = n.Parent
		} else if !isButton {
			continue
		}
		if p.IsOwn(n) && len(n.Text()) <= maxRemark && !p.inOption(n) && !n.Has(dom.Struck) && !p.Heading.Contains(n) && !slices.Contains(remarks, n) {
			remarks = append(remarks, n)
		}
	}
	return remarks
}

// A sign is something on a page that tells a stock state.
type sign struct {
	inStock, seen bool
	place         string
}

// readStock takes the first sign that tells this variant's state. The profile's
// come first, then the page's data on this very variant, then first guesses.
func (p *Page) readStock(now *contract.Item, product, about contract.Item) {
	remarks, l := p.Remarks(), p.learned
	said := func(n *dom.Node) string { return n.Text() + n.Data }
	settled := !slices.Contains(now.Options, "")
	worded, buyOff := p.guessStock(remarks), p.Buy != nil && p.Buy.Disabled && !p.Buy.Node.Has(dom.Inert) && settled
	saysGone := worded.seen && !worded.inStock
	for _, s := range []sign{
		{false, slices.ContainsFunc(remarks, func(n *dom.Node) bool { return p.saysSoldOut(said(n)) }), "page wording"},
		{false, len(p.Own(l.SoldOutMarks...)) > 0, "page mark"},
		{false, l.SoldOutHidesBuy && p.Buy == nil && settled, "page buy control"},
		{false, slices.ContainsFunc(p.Options, func(o *Option) bool { return o.chosen() != nil && o.chosen().SoldOut }), OnOption},
		{false, saysGone && (p.Buy == nil || buyOff), worded.place},
		{false, buyOff && (about.Facts[InStock] != "true" || len(l.Buy) > 0), "page buy control"},
		{about.Facts[InStock] == "true", about.Facts[InStock] != "" && !buyOff, about.Place(InStock)},
		{false, product.Facts[InStock] == "false" && p.Buy == nil, product.Place(InStock)},
		{product.Facts[InStock] == "true", product.Facts[InStock] != "" && !settled, product.Place(InStock)},
		worded,
		{true, p.Buy != nil && !p.Buy.Disabled, "page buy control"},
	} {
		if s.seen {
			now.Set(InStock, strconv.FormatBool(s.inStock), s.place)
			return
		}
	}
}

// guessStock looks for a stock state in the remarks' words, and in what their elements are called.
func (p *Page) guessStock(remarks []*dom.Node) sign {
	var found sign
	for _, n := range remarks {
		if p.isAboutAControl(n) {
			continue
		}
		inStock, ok := match.StockPhrase(n.Text() + n.Data)
		if !ok && (p.Buy == nil || p.Buy.Disabled) { // a class alone does not outweigh a control that sells
			inStock, ok = match.StockPhrase(strings.ReplaceAll(n.Attr("class"), "_", "-"))
		}
		if ok && found.seen && inStock != found.inStock {
			return sign{} // it says both
		} else if ok {
			found = sign{inStock, true, "page guess"}
		}
	}
	return found
}

var quotation = regexp.MustCompile(`["“„«「](.+?)["”“»」]`)

// isAboutAControl reports whether a remark quotes a control's name, as in
// “Gift wrap” is unavailable. It then says nothing of the product.
func (p *Page) isAboutAControl(remark *dom.Node) bool {
	quoted := quotation.FindStringSubmatch(remark.Text())
	return quoted != nil && p.First(func(c *Control) bool { return c.Purpose != Picks && !c.buys && match.Same(c.Name, quoted[1]) }) != nil
}
