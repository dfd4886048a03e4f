package platform

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// A Kind is what a request or a tool does.
type Kind string

// The kinds. Other is harmless and costs nothing.
const (
	Other    Kind = ""
	Results  Kind = "results"
	Product  Kind = "product"
	Cart     Kind = "cart"
	Checkout Kind = "checkout"
)

// A Classifier tells what a store's requests do.
type Classifier struct {
	results, product, cart, checkout *regexp.Regexp
	writes                           []rule
	reads                            []string // tools that the study lists as reads
}

type rule struct {
	Write
	url, body *regexp.Regexp
}

// NewClassifier joins a study's patterns to its platform's rules.
func NewClassifier(name string, tools Tools, pages Pages) (*Classifier, error) {
	c := &Classifier{reads: slices.Concat(tools.Search, tools.Detail, tools.Read)}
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
		c.writes = append(c.writes, rule{w, regexp.MustCompile(w.URL), regexp.MustCompile(w.Body)})
	}
	return c, nil
}

// Target is the text that patterns are matched against: the path and query,
// and the route of a single-page app that keeps it in the fragment.
func Target(u *url.URL) string {
	if route := strings.TrimPrefix(u.Fragment, "!"); strings.HasPrefix(route, "/") {
		return u.RequestURI() + "#" + route
	}
	return u.RequestURI()
}

// Page tells a list of products from one product. A product wins, since it
// may stand under a collection's path.
func (c *Classifier) Page(u *url.URL) Kind {
	switch target := Target(u); {
	case c.product.MatchString(target):
		return Product
	case c.results.MatchString(target):
		return Results
	}
	return Other
}

var (
	cartView  = regexp.MustCompile(`(?i)/(shopping[-_]?)?(cart|basket|bag)s?(\.\w+|/)?(\?(_|t|ts|v|locale|lang|view|sections?|section_id)=[^&]*)?$`)
	asset     = regexp.MustCompile(`(?i)\.(m?js|css|svg|png|jpe?g|webp|gif|woff2?|map)$`)
	writeVerb = regexp.MustCompile(`(?i)\b(add|change|update|clear|remove|delete|empty)\b`)
	mutation  = regexp.MustCompile(`(^|\})\s*mutation\b`)
	comment   = regexp.MustCompile(`(?m)#.*$`)
)

// Write returns Cart or Checkout for a request that must not reach the store
// unless the study allows it, and Other for a read. isAsset says that the
// page asked for a script, style or image.
func (c *Classifier) Write(method string, u *url.URL, body string, isAsset bool) Kind {
	safe := method == http.MethodGet || method == http.MethodHead
	if safe && isAsset && asset.MatchString(u.Path) && !writeVerb.MatchString(u.Path) {
		return Other
	}
	if kind := c.call(u, body); kind != Other {
		return kind
	}
	// A server decodes /%63art and folds //cart before it routes them.
	decoded := url.URL{Path: strings.ReplaceAll(u.Path, "//", "/"), RawQuery: u.RawQuery, Fragment: u.Fragment}
	target := Target(&decoded)
	matches := func(pattern *regexp.Regexp) bool {
		at := pattern.FindStringIndex(target)
		// "/cart" is not meant to match a product called /products/cartoon-mug.
		return at != nil && (!safe || c.Page(u) != Product || !midWord(target, at[1]))
	}
	if matches(c.checkout) {
		return Checkout
	}
	for _, r := range c.writes {
		if (!safe || !r.Unsafe) && r.url.MatchString(target) && r.body.MatchString(body) {
			return r.Kind
		}
	}
	if matches(c.cart) && (!safe || !cartView.MatchString(target)) {
		return Cart
	}
	return Other
}

func midWord(s string, at int) bool {
	word := func(b byte) bool { return b >= 'a' && b <= 'z' || b == '-' }
	return at > 0 && at < len(s) && word(s[at-1]) && word(s[at])
}

// call looks inside GraphQL and JSON-RPC, where reads and writes share a URL
// and a method.
func (c *Classifier) call(u *url.URL, body string) Kind {
	type operation struct {
		Query, Method, OperationName, JSONRPC string
		Params                                struct{ Name string }
	}
	var operations []operation
	if body = strings.TrimSpace(body); strings.HasPrefix(body, "{") {
		_ = json.Unmarshal([]byte("["+body+"]"), &operations)
	} else if strings.HasPrefix(body, "[") {
		_ = json.Unmarshal([]byte(body), &operations)
	}
	if strings.Contains(strings.ToLower(u.Path), "graphql") {
		form, _ := url.ParseQuery(body)
		operations = append(operations, operation{Query: body}, operation{Query: form.Get("query")},
			operation{Query: u.Query().Get("query"), OperationName: u.Query().Get("operationName")})
	}
	for _, op := range operations {
		switch {
		case strings.Contains(op.Query, "{") && mutation.MatchString(comment.ReplaceAllString(op.Query, "")):
			if strings.Contains(strings.ToLower(op.Query), "checkoutc") { // checkoutCreate, checkoutComplete
				return Checkout
			}
			return Cart
		case op.Query == "" && !slices.Contains(c.reads, op.Params.Name): // a call or a persisted query, known only by its name
			if kind := ToolWrites(cmp.Or(op.Params.Name, op.OperationName)); kind != Other {
				return kind
			} else if kind := ToolWrites(op.Method); op.JSONRPC != "" && kind != Other {
				return kind
			}
		}
	}
	return Other
}

var (
	wordBreak    = regexp.MustCompile(`([a-z])([A-Z])|[^a-zA-Z]+`)
	readsName    = regexp.MustCompile(`\b(get|view|show|list|read|search|find|open|status|info)\b`)
	checkoutName = regexp.MustCompile(`\b(check ?out|pay|payment|purchase|buy|(place|confirm|submit|complete|create) order)\b`)
	cartName     = regexp.MustCompile(`\b(cart|basket)\b|\b(add|remove|update|clear)\b.*\bbag\b`)
)

// ToolWrites says what a tool's name suggests that it changes.
func ToolWrites(name string) Kind {
	words := strings.ToLower(wordBreak.ReplaceAllString(name, "$1 $2"))
	switch {
	case readsName.MatchString(words) && !writeVerb.MatchString(words):
		return Other
	case checkoutName.MatchString(words):
		return Checkout
	case cartName.MatchString(words):
		return Cart
	}
	return Other
}
