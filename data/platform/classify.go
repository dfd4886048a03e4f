package platform

import (
	"cmp"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"sameshelf/data/link"
)

// A Kind is what a request or a tool does.
type Kind string

// The kinds. Other is anything that is not known to be one of the rest.
const (
	Other    Kind = ""
	Results  Kind = "results"
	Product  Kind = "product"
	Cart     Kind = "cart"
	Checkout Kind = "checkout"
	Read     Kind = "read" // known to change nothing, whatever its method
)

// A Classifier tells what a store's requests do.
type Classifier struct {
	results, product, cart, checkout *regexp.Regexp
	writes, reads                    []rule
	readTools                        []string // tools that the study lists as reads
}

type rule struct {
	Rule
	url, body *regexp.Regexp
}

func (r Rule) compile() rule { return rule{r, regexp.MustCompile(r.URL), regexp.MustCompile(r.Body)} }

func (r rule) matches(safe bool, target, body string) bool {
	return (!safe || !r.Unsafe) && r.url.MatchString(target) && r.body.MatchString(body)
}

// NewClassifier joins a study's patterns to its platform's rules.
func NewClassifier(name string, tools Tools, pages Pages) (*Classifier, error) {
	c := &Classifier{readTools: slices.Concat(tools.Search, tools.Detail, tools.Read)}
	for _, p := range []struct {
		name, pattern string
		into          **regexp.Regexp
	}{{"results", pages.Results, &c.results}, {"product", pages.Product, &c.product}, {"cart", pages.Cart, &c.cart}, {"checkout", pages.Checkout, &c.checkout}} {
		var err error
		if *p.into, err = regexp.Compile(cmp.Or(p.pattern, `$.^`)); err != nil {
			return nil, fmt.Errorf("store.pages.%s is not a regular expression: %w", p.name, err)
		}
	}
	for _, w := range slices.Concat(Presets()[name].Writes, Presets()[Custom].Writes) {
		c.writes = append(c.writes, w.compile())
	}
	for _, r := range Presets()[name].Reads {
		c.reads = append(c.reads, r.compile())
	}
	return c, nil
}

// AddCartRequest adds a request that is known to change the cart: a method and
// a path, with any part of a query that it must have.
func (c *Classifier) AddCartRequest(request string) {
	if method, target, ok := strings.Cut(request, " "); ok {
		path, query, _ := strings.Cut(target, "?")
		pattern := "^" + regexp.QuoteMeta(path) + `(\?|$)`
		if query != "" {
			pattern += "(.*&)?" + regexp.QuoteMeta(query)
		}
		c.writes = append(c.writes, Rule{Kind: Cart, Unsafe: !IsSafe(method), URL: pattern}.compile())
	}
}

// IsSafe reports whether an HTTP method only asks for something.
func IsSafe(method string) bool {
	return method == http.MethodGet || method == http.MethodHead || method == http.MethodOptions
}

// Page tells a list of products from one product. A product wins, since it
// may stand under a collection's path.
func (c *Classifier) Page(u *url.URL) Kind {
	switch target := link.Target(u); {
	case c.product.MatchString(target):
		return Product
	case c.results.MatchString(target):
		return Results
	}
	return Other
}
