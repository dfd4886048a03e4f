package extract

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"sameshelf/data/contract"
	"sameshelf/data/link"
	"sameshelf/data/match"
)

// controlCharacters are what stores leave raw inside JSON-LD's strings, where search engines forgive them.
var controlCharacters = strings.NewReplacer("\n", " ", "\r", " ", "\t", " ")

// structured returns the products in the page's schema.org data, each followed by its variants.
func (p *Page) structured() [][]contract.Item {
	rr := p.recordReader(contract.FromSchema)
	blocks := slices.Clone(p.Microdata)
	for _, script := range slices.Backward(p.Scripts) {
		blocks = slices.Insert(blocks, 0, json.RawMessage(strings.TrimRight(controlCharacters.Replace(script), "; ")))
	}
	var products [][]contract.Item
	for _, block := range blocks {
		v, ok := decode(block)
		if !ok && strings.Contains(string(block), "Product") {
			p.BrokenData = json.Unmarshal(block, new(any))
		}
		rr.eachProduct(v, func(items []contract.Item) { products = append(products, items) })
	}
	return products
}

// ownData returns what the page's data says of its main product: the product,
// then its variants. A product that is described twice is joined.
func (p *Page) ownData() []contract.Item {
	var own []contract.Item
	for _, items := range p.data {
		product := items[0]
		here := product.URL != "" && link.Place(p.Resolve(product.URL)) == p.place
		named := match.Same(product.Name, p.Heading.Text())
		switch {
		case !here && !named && (len(p.data) > 1 && (own != nil || product.URL != "") || product.Facts[Price] == "" && len(items) == 1):
		case own == nil:
			own = items
		case product.Variant && own[0].Variant && product.SKU != "" && own[0].SKU != "" && product.SKU != own[0].SKU, len(own) > 1 && product.Variant && product.SKU != "":
			own = append(own, product) // each variant is a product of its own
		default:
			own[0].SKU = cmp.Or(own[0].SKU, product.SKU)
			for name, value := range product.Facts {
				if own[0].Facts[name] == "" {
					own[0].Set(name, value, product.Place(name))
				}
			}
			if len(own) == 1 {
				own = append(own, items[1:]...)
			}
		}
	}
	return p.withMeta(own)
}

func (p *Page) recordReader(source string) recordReader {
	return recordReader{Reader: p.reader, notation: p.notation, source: source, whole: true}
}

func (p *Page) meta(name string) string {
	return cmp.Or(p.Meta["product:"+name], p.Meta["og:"+name], p.Meta["og:"+strings.TrimSuffix(name, ":amount")])
}

// withMeta fills in what only the page's Open Graph tags say.
func (p *Page) withMeta(own []contract.Item) []contract.Item {
	meta := p.meta
	if meta("price:amount")+meta("availability") == "" {
		return own
	} else if own == nil {
		own = []contract.Item{{Variant: true, Source: contract.FromSchema}}
	}
	tagged := contract.Item{Source: contract.FromSchema}
	p.recordReader("meta").offer(record{Price: meta("price:amount"), Currency: meta("price:currency"), InStock: meta("availability")}, &tagged)
	for name, value := range tagged.Facts {
		if own[0].Facts[name] == "" {
			own[0].Set(name, value, "meta "+name)
		}
	}
	return own
}
