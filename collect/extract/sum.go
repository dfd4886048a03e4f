package extract

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"sameshelf/collect/dom"
	"sameshelf/data/match"
)

// A Sum is an amount where it stands on a page.
type Sum struct {
	match.Amount

	Node          *dom.Node // the smallest element that holds all of it
	Before, After string    // the rest of its line
	Ranged        bool      // it is one end of a range
}

var (
	isSurcharge = regexp.MustCompile(`(\+|^\s*[-−]|\(\s*[-−])\s*$`)
	perUnit     = regexp.MustCompile(`^\s*(/\s*\d*\s*\pL|[x×]\s*\d)`)
	rangeJoin   = regexp.MustCompile(`^\s*([-–—~～]|\p{Ll}{1,8})\s*$`)
	raisedCents = regexp.MustCompile(`^\d\d($|\D)`)
	thousands   = regexp.MustCompile(`^\d{3}($|\D)`)
	hasCents    = regexp.MustCompile(`[.,]\d\d$`)
)

// isPrice reports whether a sum could be what the product costs: it is not
// struck out, zero or a surcharge.
func (s Sum) isPrice() bool {
	return !s.Node.Has(dom.Struck) && s.Value.IsPositive() && !isSurcharge.MatchString(s.Before)
}

// isRate reports whether a sum is so much for each of something, such as a month, a kilo or a piece.
func (s Sum) isRate() bool { return perUnit.MatchString(s.After) }

// prefer keeps the sums that pass a test, unless none does.
func prefer(sums []Sum, test func(Sum) bool) []Sum {
	if slices.ContainsFunc(sums, test) {
		return slices.DeleteFunc(slices.Clone(sums), func(s Sum) bool { return !test(s) })
	}
	return sums
}

// A lineBuilder lays out text in lines, and keeps where each text node went.
type lineBuilder struct {
	text   []byte
	starts []int
	nodes  []*dom.Node
	gap    string // owed before the next text
}

// maxPriceBox is the most characters in a box whose blocks are parts of one amount, as "$", "45" and "99" are.
const maxPriceBox = 14

func (b *lineBuilder) add(n *dom.Node) {
	if n.Tag == "" {
		b.write(n)
		return
	}
	gap := n.Gap()
	if gap == "" && n.Parent != nil && (n.Flags^n.Parent.Flags)&(dom.Struck|dom.Clipped) != 0 {
		gap = " "
	} else if gap == "\n" && n.Parent != nil && n.Parent.End-n.Parent.Index < 16 && utf8.RuneCountInString(n.Parent.Text()) <= maxPriceBox {
		gap = " "
	}
	b.owe(gap)
	if n.Tag != "select" {
		for _, child := range n.Children {
			b.add(child)
		}
	}
	b.owe(gap)
}

func (b *lineBuilder) owe(gap string) {
	if b.gap != "\n" && gap != "" {
		b.gap = gap
	}
}

func (b *lineBuilder) write(n *dom.Node) {
	text := strings.TrimLeft(n.Data, " ")
	if text != n.Data {
		b.owe(" ")
	}
	if text == "" {
		return
	}
	b.text = append(b.text, b.joint(n, text)...)
	b.starts, b.nodes, b.gap = append(b.starts, len(b.text)), append(b.nodes, n), ""
	b.text = append(b.text, strings.TrimRight(text, " ")...)
	if strings.HasSuffix(text, " ") {
		b.gap = " "
	}
}

// joint returns what stands between the text so far and a node's. A shop may
// draw a price's cents apart from it, with or without the decimal mark.
func (b *lineBuilder) joint(n *dom.Node, text string) string {
	if b.gap == "\n" || len(b.nodes) == 0 {
		return b.gap
	}
	previous, tail := b.nodes[len(b.nodes)-1], string(b.text[max(0, len(b.text)-4):])
	endsInDigit := unicode.IsDigit(rune(tail[len(tail)-1]))
	switch {
	case previous.Parent == n.Parent && b.gap == "":
	case endsInDigit && !hasCents.MatchString(tail) && raisedCents.MatchString(text) && (b.gap == "" || n.Size < previous.Size || n.Parent.Tag == "sup"):
		return match.CentsMark
	case endsInDigit && strings.ContainsAny(text[:1], ".,") && raisedCents.MatchString(text[1:]), strings.ContainsAny(tail[len(tail)-1:], ".,") && raisedCents.MatchString(text):
		return ""
	case endsInDigit && unicode.IsDigit(rune(text[0])) && (hasCents.MatchString(tail) || !thousands.MatchString(text)):
		return " · " // two numbers
	}
	return b.gap
}

func (b *lineBuilder) nodeAt(offset int) *dom.Node {
	i, exact := slices.BinarySearch(b.starts, offset)
	if !exact {
		i--
	}
	return b.nodes[max(i, 0)].Parent
}

// findSums returns the amounts below an element, in reading order. With bare, it takes numbers with no currency too.
func (p *Page) findSums(root *dom.Node, bare bool) []Sum {
	var b lineBuilder
	b.add(root)
	var sums []Sum
	offset := 0
	for line := range strings.Lines(string(b.text)) {
		numbers := p.notation.Numbers(line)
		for i, a := range numbers {
			if a.Currency == "" && !bare {
				continue
			}
			s := Sum{Amount: a, Node: b.nodeAt(offset + a.Start).Around(b.nodeAt(offset + a.End - 1)), Before: line[:a.Start], After: strings.TrimSpace(line[a.End:])}
			isRange := func(low, high match.Amount) bool {
				joint := line[low.End:high.Start]
				struck := b.nodeAt(offset+low.Start).Has(dom.Struck) || b.nodeAt(offset+high.Start).Has(dom.Struck)
				bothMoney := low.Currency != "" && high.Currency != ""
				return !struck && low.Value.LessThan(high.Value) && rangeJoin.MatchString(joint) && (bothMoney || !strings.ContainsFunc(joint, unicode.IsLetter) && !strings.HasPrefix(line[high.End:], "%"))
			}
			s.Ranged = i > 0 && isRange(numbers[i-1], a) || i+1 < len(numbers) && isRange(a, numbers[i+1])
			sums = append(sums, s)
		}
		offset += len(line)
	}
	slices.SortStableFunc(sums, func(a, b Sum) int { return a.Node.Index - b.Node.Index })
	return sums
}

// guessSign finds a currency's word that the reader does not know: on a page
// whose price boxes have no known sign, the short word beside their numbers.
func (p *Page) guessSign() string {
	if slices.ContainsFunc(p.sums, func(s Sum) bool { return isPriceBox(s.Node) }) {
		return ""
	}
	counts, common := map[string]int{}, ""
	for _, n := range p.Nodes {
		if n.Tag == "" || n.End-n.Index > 6 || !isPriceBox(n) {
			continue
		}
		if m := numberAndWord.FindStringSubmatch(n.Text()); m != nil && (m[1] == "") != (m[2] == "") {
			counts[m[1]+m[2]]++
			if counts[m[1]+m[2]] > counts[common] {
				common = m[1] + m[2]
			}
		}
	}
	return common
}

var numberAndWord = regexp.MustCompile(`^(\pL{0,4})\.? ?\d[\d .,]*? ?(\pL{0,4})\.?$`)

func isPriceBox(n *dom.Node) bool {
	return priceMarkup.MatchString(n.Markup()) || n.Parent != nil && priceMarkup.MatchString(n.Parent.Markup())
}

// sumsIn returns the page's amounts that are at or below a node.
func (p *Page) sumsIn(n *dom.Node) []Sum {
	at := func(index int) int {
		i, _ := slices.BinarySearchFunc(p.sums, index, func(s Sum, index int) int { return s.Node.Index - index })
		return i
	}
	return p.sums[at(n.Index):at(n.End)]
}

// OwnNumbers lists every number in the page's own content that is not struck out, money or not.
func (p *Page) OwnNumbers() []Sum {
	return slices.DeleteFunc(p.findSums(p.Root(), true), func(s Sum) bool { return !p.IsOwn(s.Node) || s.Node.Has(dom.Struck) })
}

func (p *Page) showsAnOwnSum() bool {
	return slices.ContainsFunc(p.sums, func(s Sum) bool { return p.IsOwn(s.Node) })
}
