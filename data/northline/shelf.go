package northline

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/goccy/go-yaml"
	"github.com/shopspring/decimal"

	"sameshelf/data/match"
)

type wording struct {
	Labels   map[string][2]string
	Products map[string]struct{ About, Keywords [2]string }
}

var words = sync.OnceValue(func() (w wording) {
	if err := yaml.Unmarshal(file("web/copy.yaml"), &w); err != nil {
		panic(err) // the file is embedded, and tested
	}
	return w
})

// A product is shown in one language. Its JSON is what the tools return.
type product struct {
	ID          string    `json:"id"`
	Name        string    `json:"name"`
	URL         string    `json:"url"`
	Category    string    `json:"category"`
	Price       string    `json:"price_from"`
	Currency    string    `json:"currency"`
	Options     []option  `json:"options"`
	Description string    `json:"description,omitempty"`
	Variants    []variant `json:"variants,omitempty"`

	index string
}

type option struct {
	Key    string   `json:"-"`
	Name   string   `json:"name"`
	Values []string `json:"values"`
}

type variant struct {
	ID       string `json:"id"`
	SKU      string `json:"sku"`
	URL      string `json:"url"`
	Price    string `json:"price"`
	InStock  bool   `json:"in_stock"`
	Color    string `json:"color"`
	Size     string `json:"size,omitempty"`
	Material string `json:"material"`
	Capacity string `json:"capacity_liters"`
	Laptop   string `json:"laptop_inches,omitempty"`

	Name  string `json:"-"`
	Paint string `json:"-"`
	Shape string `json:"-"`
}

var (
	languages = []string{"en", "zh"}
	locales   = []string{"en-US", "zh-CN"}
	paints    = map[string]string{
		"black": "#33373d", "gray": "#9aa0a6", "green": "#4f7d5a", "red": "#b9483c", "navy": "#2c3e66", "pink": "#e9a6b8",
		"yellow": "#e8c547", "white": "#fff", "brown": "#8a5a3b", "orange": "#e58a3a", "blue": "#5b93cf", "beige": "#ddc9a3",
	}
)

// stock builds the shelf in one language, by its index in languages.
func stock(language int, faults []Fault) []product {
	rows := records()
	var shelf []product
	for _, row := range rows[1:] {
		english := func(name string) string { return row[slices.Index(rows[0], name)] }
		local := func(name string) string { return row[slices.Index(rows[0], name)+language] }
		id, root := english("product_id"), "/"+languages[language]
		if len(shelf) == 0 || shelf[len(shelf)-1].ID != id {
			name, text, own := local("name"), words().Products[id], language
			if slices.Contains(faults, MissingTranslation) && slices.Contains(untranslated, id) {
				name, own = english("name"), 0
			}
			shelf = append(shelf, product{
				ID: id, Name: name, URL: root + "/products/" + id, Category: local("category"), Currency: "USD", Price: english("price"),
				Description: text.About[own], index: match.Fold(name + " " + local("category") + " " + text.Keywords[own]),
			})
		}
		p := &shelf[len(shelf)-1]
		p.Price = decimal.Min(decimal.RequireFromString(p.Price), decimal.RequireFromString(english("price"))).StringFixed(2)
		p.Variants = append(p.Variants, variant{
			ID: english("variant_id"), SKU: english("sku"), URL: root + english("url"), Price: english("price"), InStock: english("in_stock") == "true",
			Color: local("color"), Size: local("size"), Material: local("material"), Capacity: english("capacity_liters"), Laptop: english("laptop_inches"),
			Name: p.Name, Paint: paints[english("color")], Shape: english("category"),
		})
		for i, key := range []string{"color", "size"} {
			if local(key) != "" && i == len(p.Options) {
				p.Options = append(p.Options, option{Key: key, Name: words().Labels[key][language]})
			}
			if local(key) != "" && !slices.Contains(p.Options[i].Values, local(key)) {
				p.Options[i].Values = append(p.Options[i].Values, local(key))
			}
		}
	}
	return shelf
}

const pageSize = 3

var word = regexp.MustCompile(`\p{Han}+|[^\p{Han}\s]+`)

// search returns one page of the products that have every word of a term, and
// whether more follow. Without segmentation a run of Chinese must match whole.
func search(shelf []product, term string, page int, segment bool) (found []product, more bool) {
	parts := word.FindAllString(match.Fold(term), -1)
	for _, p := range shelf {
		tokens := word.FindAllString(p.index, -1)
		if len(parts) > 0 && !slices.ContainsFunc(parts, func(part string) bool {
			return !slices.ContainsFunc(tokens, func(token string) bool {
				if match.Script(part) == "Hani" {
					return token == part || segment && strings.Contains(token, part)
				}
				return strings.HasPrefix(token, strings.TrimSuffix(part, "s"))
			})
		}) {
			found = append(found, p)
		}
	}
	from := min((page-1)*pageSize, len(found))
	return found[from:min(from+pageSize, len(found))], from+pageSize < len(found)
}

func pageNumber(text string) int {
	n, _ := strconv.Atoi(text)
	return min(max(n, 1), 1000)
}

// choose picks the variant that a link or the option controls ask for. When no
// variant has both options, the one just changed wins.
func (p *product) choose(get func(string) string) variant {
	score := func(v variant) int {
		points := 0
		for name, value := range map[string]string{"variant": v.ID, "color": v.Color, "size": v.Size} {
			if value != "" && value == get(name) {
				points++
				if name == get("changed") {
					points++
				}
			}
		}
		return points
	}
	return slices.MaxFunc(p.Variants, func(a, b variant) int { return cmp.Compare(score(a), score(b)) })
}

type object = map[string]any

// card is the schema.org data of a product in a list.
func (p *product) card() object {
	return object{
		"@type": "ProductGroup", "productGroupID": p.ID, "name": p.Name, "url": p.URL, "category": p.Category, "color": p.Options[0].Values,
		"offers": object{"@type": "AggregateOffer", "lowPrice": p.Price, "priceCurrency": p.Currency},
	}
}

// detail is the schema.org data of a product's own page.
func (p *product) detail() object {
	var variants []object
	for _, v := range p.Variants {
		availability := "https://schema.org/OutOfStock"
		if v.InStock {
			availability = "https://schema.org/InStock"
		}
		properties := []object{{"@type": "PropertyValue", "propertyID": "capacity_liters", "value": v.Capacity}}
		if v.Laptop != "" {
			properties = append(properties, object{"@type": "PropertyValue", "propertyID": "laptop_inches", "value": v.Laptop})
		}
		variants = append(variants, object{
			"@type": "Product", "sku": v.SKU, "url": v.URL, "color": v.Color, "size": v.Size, "material": v.Material, "additionalProperty": properties,
			"offers": object{"@type": "Offer", "price": v.Price, "priceCurrency": p.Currency, "availability": availability},
		})
	}
	return object{
		"@context": "https://schema.org", "@type": "ProductGroup", "productGroupID": p.ID, "name": p.Name, "url": p.URL,
		"category": p.Category, "hasVariant": variants,
	}
}
