package extract

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/shopspring/decimal"

	"sameshelf/collect/dom"
	"sameshelf/data/contract"
	"sameshelf/data/link"
	"sameshelf/data/match"
	"sameshelf/data/profile"
)

// OnOption is the place of a fact that is the chosen value of an option.
const OnOption = "page option"

// A memory is what the reader keeps of a product between looks at its page.
type memory struct {
	firstSums  map[string]bool     // the amounts on it when it was first seen
	prices     map[string][]string // each displayed price, with the sets of options that it was shown for
	skus       map[string][]string // the same for SKUs
	values     map[string][]Value  // of each dropdown, from when it was open
	clicked    map[string]string   // the value that was last clicked in each option
	facts      map[string]Fact     // from tabs that may since have closed
	factsUnder string              // the options that those were seen with
}

func (r *Reader) remember(p *Page) *memory {
	if r.products == nil {
		r.products = map[string]*memory{}
	}
	key := p.place + "\n" + p.Heading.Text()
	if r.choosing != nil { // a variant may have a name and an address of its own
		r.products[key] = r.choosing
	} else if r.products[key] == nil {
		m := &memory{firstSums: map[string]bool{}, prices: map[string][]string{}, skus: map[string][]string{}, values: map[string][]Value{}, clicked: map[string]string{}}
		for _, s := range p.sums {
			m.firstSums[sumKey(s)] = true
		}
		r.products[key] = m
	}
	return r.products[key]
}

// Used tells the reader that a control is being used, since some pages mark the chosen
// value in no way that it can know. After an option, the next page is of the same product.
func (p *Page) Used(c *Control) {
	p.reader.choosing = nil
	for _, o := range p.Options {
		i := slices.IndexFunc(o.Values, func(v Value) bool { return v.Control == c })
		if i < 0 {
			continue
		}
		p.reader.choosing = p.memory
		if c.Role != Select {
			p.memory.clicked[o.Name] = o.Values[i].Text
		}
	}
}

// recall fills in what the page does not show now: a closed dropdown's values, and which value was clicked.
func (p *Page) recall() {
	m := p.memory
	for _, o := range p.Options {
		if o.Dropdown != nil && len(o.Values) > 0 {
			m.values[o.Name] = o.Values
		} else if o.Dropdown != nil {
			for _, v := range m.values[o.Name] {
				v.Control = nil
				o.Values = append(o.Values, v)
			}
		}
		if o.Dropdown != nil && o.Value(p.ValueIn(ValueOf(o.Dropdown.Node.Text()))) != nil {
			o.Chosen = p.ValueIn(ValueOf(o.Dropdown.Node.Text()))
		} else if o.Chosen == "" && o.Value(m.clicked[o.Name]) != nil {
			o.Chosen = m.clicked[o.Name]
		}
	}
}

// lead returns the range of nodes that sell the product: from its name to the
// first heading after its price and buy control, where other things may follow.
func (p *Page) lead() (from, to int) {
	if p.Heading != nil {
		from = p.Heading.Index
	}
	last := from
	if i := slices.IndexFunc(p.sums, func(s Sum) bool { return s.Node.Index > from && p.IsOwn(s.Node) }); i >= 0 {
		last = p.sums[i].Node.End
	}
	if p.Buy != nil {
		last = max(last, p.Buy.Node.End)
	}
	for _, n := range p.Nodes[min(last+1, len(p.Nodes)):] {
		// A heading may also introduce the options, before there is any buy control to go by.
		followedByOption := func(c *Control) bool { return c.Purpose == Picks && c.Node.Index > n.Index && c.Node.Index < n.End+30 }
		if n.IsHeading() && (p.Buy != nil || p.First(followedByOption) == nil) {
			return from, n.Index
		}
	}
	return from, len(p.Nodes)
}

// product returns what a product's page shows: the product, the variants that
// its data lists and, last, the variant that its controls now pick.
func (p *Page) product(data []contract.Item) []contract.Item {
	p.memory = p.reader.remember(p)
	p.recall()
	items := data
	if items == nil {
		items = []contract.Item{{Source: contract.FromPage}}
	}
	product := &items[0]
	// A heading may add a brand or a badge to the name in the data.
	if heading := p.Heading.Text(); heading != "" && (p.learned.Name != "" || !match.Contains(heading, product.Name)) {
		product.Name = heading
	}
	for i := range items {
		items[i].Name = product.Name
	}
	if product.URL == "" || !p.IsAt(product.URL) {
		product.URL = link.Bare(p.Resolve(p.URL)).String()
	}
	single := len(items) == 1 && product.Variant && len(p.Options) == 0 // its data is about the one thing on sale
	product.Choices, product.Variant = append(product.Choices, p.Choices()...), false
	var chosen []string
	for _, o := range p.Options {
		chosen = append(chosen, o.Chosen)
	}
	p.Displayed = p.current(items, chosen, single)
	if slices.Contains(chosen, "") || len(items) > 2 && len(chosen) == 0 && p.listed(items, p.Displayed) < 0 {
		p.Displayed.Variant = false
		return items
	}
	return append(items, p.Displayed)
}

// listed returns the place among items of the variant that the page has picked, or -1.
func (p *Page) listed(items []contract.Item, now contract.Item) int {
	here := p.Resolve(p.URL).Query()
	for _, same := range []func(contract.Item) bool{
		func(v contract.Item) bool { return v.SKU != "" && v.SKU == now.SKU },
		func(v contract.Item) bool {
			return len(now.Options) > 0 && !slices.ContainsFunc(now.Options, func(value string) bool { return !Shows(v, value) })
		},
		func(v contract.Item) bool {
			query := p.Resolve(v.URL).Query()
			return v.URL != "" && len(query) > 0 && !slices.ContainsFunc(slices.Collect(maps.Keys(query)), func(k string) bool { return here.Get(k) != query.Get(k) })
		},
		func(contract.Item) bool { return len(items) == 2 && len(now.Options) == 0 },
	} {
		if i := slices.IndexFunc(items, func(v contract.Item) bool { return v.Variant && same(v) }); i >= 0 {
			return i
		}
	}
	return -1
}

// current reads the variant that the page's controls pick. What is displayed
// comes first; the page's data fills in only where it is about this very variant.
func (p *Page) current(items []contract.Item, chosen []string, single bool) contract.Item {
	product, under := items[0], strings.Join(chosen, "\n")
	now := contract.Item{URL: p.URL, Name: product.Name, Options: chosen, Variant: true, Source: contract.FromPage}
	if len(chosen) > 0 {
		now.URL = link.Bare(p.Resolve(p.URL)).String() // the query may name the variant before
	}
	now.SKU = p.displayedSKU()
	shared := len(chosen) > 0 && (now.SKU == product.SKU || slices.ContainsFunc(p.memory.skus[now.SKU], func(other string) bool { return other != under }))
	p.memory.skus[now.SKU] = append(p.memory.skus[now.SKU], under)
	if shared && p.learned.IdentifyBy != profile.BySKU {
		now.SKU = "" // the parent's, which names no variant
	}
	about := contract.Item{} // what the data says of this variant
	if i := p.listed(items, now); i >= 0 {
		about = items[i]
	} else if single {
		about = product
	}
	now.ID, now.SKU = about.ID, cmp.Or(about.SKU, now.SKU)
	if about.SKU == "" && now.SKU != "" && len(chosen) > 0 {
		now.Base = now.SKU // it may yet prove to be shared
	}
	for _, source := range []contract.Item{product, about} {
		for name, value := range source.Facts {
			if name != Price && name != InStock {
				now.Set(name, value, source.Place(name))
			}
		}
	}
	p.readFacts(&now, under)
	for _, o := range p.Options {
		now.Set(match.Attribute(o.Name), o.Chosen, OnOption)
	}
	p.readPrice(&now, product, about, under)
	p.readStock(&now, product, about)
	return now
}

func (p *Page) readPrice(now *contract.Item, product, about contract.Item, under string) {
	var stated *decimal.Decimal
	if value, err := decimal.NewFromString(cmp.Or(about.Facts[Price], product.Facts[Price])); err == nil && value.IsPositive() && (about.Facts[Price] != "" || under == "" || len(p.memory.prices) == 0) {
		stated = &value
	}
	price, place, reading := p.displayedPrice(stated)
	if reading != Clear {
		if about.Facts[Price] != "" && stated != nil {
			now.Set(Price, about.Facts[Price], about.Place(Price))
		}
		return
	}
	m, key := p.memory, price.Value.String()
	m.prices[key] = append(m.prices[key], under)
	if extra := p.Surcharges(); !extra.IsZero() {
		changes := len(m.prices) > 1 || about.Facts[Price] == key
		if p.learned.Surcharges == profile.Added {
			price.Value, place = price.Value.Add(extra), place+contract.Summed
		} else if p.learned.Surcharges != profile.Included && !changes {
			return // a base price beside a surcharge is not this variant's
		}
	}
	for _, o := range p.Options {
		// Beside a value that has a price of its own, a price that never changes is only the lowest.
		if v := o.chosen(); v != nil && v.Price.IsPositive() && !v.Price.Equal(price.Value) && len(m.prices) == 1 {
			if len(p.Options) > 1 {
				return
			}
			price.Value, place = v.Price, OnOption
		}
	}
	setPrice(now, price.Amount, place)
}

// An SKU is called that on most pages, in any language.
var (
	skuLabels = []string{"sku", "货号", "貨號"}
	skuInText = regexp.MustCompile(`\bSKU\s*[:：#]?\s*([A-Za-z0-9][\w.-]*\w)`)
)

func (p *Page) displayedSKU() string {
	if p.learned.SKU != "" {
		return p.FactAt(p.learned.SKU)
	}
	for _, f := range p.Facts() {
		if slices.Contains(skuLabels, p.reader.attribute(f.Label)) && !strings.ContainsAny(f.Value, " /") {
			return f.Value
		}
	}
	for _, n := range p.Nodes {
		if n.Tag == "" && strings.Contains(n.Data, "SKU") && p.IsOwn(n) && skuInText.MatchString(n.Data) {
			return skuInText.FindStringSubmatch(n.Data)[1]
		}
	}
	if marked := p.Root().Find(func(n *dom.Node) bool { return slices.Contains(n.Classes(), "sku") && p.IsOwn(n) }); marked != nil && !strings.ContainsAny(ValueOf(marked.Text()), " /") {
		return ValueOf(marked.Text())
	}
	return ""
}
