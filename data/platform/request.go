package platform

import (
	"cmp"
	"encoding/json"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"sameshelf/data/link"
)

var (
	asset    = regexp.MustCompile(`(?i)\.(m?js|css|svg|png|jpe?g|webp|gif|woff2?|map)$`)
	mutation = regexp.MustCompile(`(^|\})\s*mutation\b`)
	query    = regexp.MustCompile(`^\s*(\{|query\b|fragment\b)`)
	comment  = regexp.MustCompile(`(?m)#.*$`)
	// routing matches the parameters by which some platforms choose what a request does.
	routing = regexp.MustCompile(`(?i)^(route|rest_route|controller|action|act|do|cmd|op|mode|task|dispatch|fc|fnc|wc-ajax)$`)

	// These are matched against [Words].
	writeVerb    = regexp.MustCompile(`\b(add|change|update|edit|clear|remove|delete|empty|put)\b`)
	cartNoun     = regexp.MustCompile(`\b((mini|shopping)?(cart|basket)s?|bag (items?|lines?)|line items?)\b`)
	orderNoun    = regexp.MustCompile(`\b(orders?|payments?|purchase)\b`)
	readsName    = regexp.MustCompile(`\b(get|view|show|display|list|read|search|find|open|status|info)\b`)
	checkoutName = regexp.MustCompile(`\b(check ?out|pay|payment|purchase|buy|(place|confirm|submit|complete|create) order)\b`)
	cartName     = regexp.MustCompile(`\b(cart|basket)\b|\b(add|remove|update|clear)\b.*\bbag\b`)
	tokenName    = regexp.MustCompile(`\b(guest|anonymous|visitor)\b.*\b(token|session)\b|\b(token|session)\b.*\b(guest|anonymous|visitor)\b`)

	wordBreak = regexp.MustCompile(`([a-z])([A-Z])|[^a-zA-Z]+`)
)

// IsRouting reports whether a query parameter is one by which a platform chooses what a request does.
func IsRouting(parameter string) bool { return routing.MatchString(parameter) }

// Words spells a name such as "Cart-AddProduct" as "cart add product".
func Words(name string) string {
	return strings.ToLower(strings.TrimSpace(wordBreak.ReplaceAllString(name, "$1 $2")))
}

// Request says what a request is known to do: Cart or Checkout for one that
// must not reach the store, Read for one that changes nothing, and otherwise
// Other. isAsset says that the page asked for a script, style or image.
func (c *Classifier) Request(method string, u *url.URL, body string, isAsset bool) Kind {
	safe := IsSafe(method)
	// A file may be called add-to-cart.js, but /cart/add.js is no file.
	stem, _, _ := strings.Cut(strings.ToLower(path.Base(u.Path)), ".")
	if safe && isAsset && asset.MatchString(u.Path) && (writeVerb.FindString(stem) != stem || !cartNoun.MatchString(Words(path.Base(path.Dir(u.Path))))) {
		return Read
	}
	called := c.call(u, body)
	if called == Cart || called == Checkout {
		return called
	}
	// A server decodes /%63art and folds //cart before it routes them.
	target := link.Target(&url.URL{Path: strings.ReplaceAll(u.Path, "//", "/"), RawQuery: u.RawQuery, Fragment: u.Fragment})
	page := c.Page(u)
	matches := func(pattern *regexp.Regexp) bool {
		at := pattern.FindStringIndex(target)
		// "/cart" is not meant to match a product called /products/cartoon-mug.
		return at != nil && (!safe || page != Product || !midWord(target, at[1]))
	}
	if matches(c.checkout) {
		return Checkout
	}
	for _, r := range c.writes {
		if r.matches(safe, target, body) {
			return r.Kind
		}
	}
	if matches(c.cart) && (!safe || actsOnCart(u, target[c.cart.FindStringIndex(target)[1]-1:])) {
		return Cart
	}
	if kind := byWording(safe, u, page); kind != Other {
		return kind
	}
	if safe || called == Read || page == Results || slices.ContainsFunc(c.reads, func(r rule) bool { return r.matches(safe, target, body) }) {
		return Read
	}
	return Other
}

// viewParameter matches the parameters that only say how to show a cart.
var viewParameter = regexp.MustCompile(`^(_.*|t|ts|v|locale|lang(uage)?|currency|view|format|fields|include|sections?|section_id)$`)

// actsOnCart reports whether a GET at the cart's address does more than show
// the cart. rest is the address from the last character that the cart's pattern matched.
func actsOnCart(u *url.URL, rest string) bool {
	rest, _, _ = strings.Cut(rest, "?")
	if _, below, _ := strings.Cut(rest, "/"); below != "" {
		return true // such as /cart/123:1
	}
	for name, values := range u.Query() {
		if routing.MatchString(name) && writeVerb.MatchString(Words(values[0])) || !routing.MatchString(name) && !viewParameter.MatchString(name) {
			return true
		}
	}
	return false
}

// byWording tells a write by the words in its path and routing parameters.
func byWording(safe bool, u *url.URL, page Kind) Kind {
	route, names := link.Route(u).Path, ""
	if page == Product || page == Results { // the path may hold a product's name, or a term
		route = ""
	}
	for name, values := range link.Route(u).Query() {
		names += " " + name
		if routing.MatchString(name) {
			route += "/" + values[0]
		}
	}
	words := Words(route)
	switch {
	case cartNoun.MatchString(words) && (!safe || writeVerb.MatchString(words+" "+Words(names))):
		return Cart
	case !safe && orderNoun.MatchString(words), strings.HasSuffix(words, "checkout checkout"):
		return Checkout
	}
	return Other
}

func midWord(s string, at int) bool {
	word := func(b byte) bool { return b >= 'a' && b <= 'z' || b == '-' }
	return at > 0 && at < len(s) && word(s[at-1]) && word(s[at])
}

// An operation is a call in GraphQL or JSON-RPC, where reads and writes share an address and a method.
type operation struct {
	Query, Method, OperationName, JSONRPC string
	Params                                struct{ Name string }
}

// call says what the operations in a request do. It is Read only if all of them are.
func (c *Classifier) call(u *url.URL, body string) Kind {
	var operations []operation
	body = strings.TrimSpace(body)
	if strings.HasPrefix(body, "{") {
		_ = json.Unmarshal([]byte("["+body+"]"), &operations)
	} else if strings.HasPrefix(body, "[") {
		_ = json.Unmarshal([]byte(body), &operations)
	}
	if strings.Contains(strings.ToLower(u.Path), "graphql") {
		form, _ := url.ParseQuery(body)
		if operations == nil && body != "" {
			operations = append(operations, operation{Query: cmp.Or(form.Get("query"), body)})
		}
		if asked := (operation{Query: u.Query().Get("query"), OperationName: u.Query().Get("operationName")}); asked != (operation{}) {
			operations = append(operations, asked)
		}
	}
	reads := 0
	for _, op := range operations {
		if kind := c.operation(op); kind == Read {
			reads++
		} else if kind != Other {
			return kind
		}
	}
	if reads > 0 && reads == len(operations) {
		return Read
	}
	return Other
}

func (c *Classifier) operation(op operation) Kind {
	text := comment.ReplaceAllString(op.Query, "")
	switch {
	case strings.Contains(text, "{") && mutation.MatchString(text):
		words := Words(text)
		if strings.Contains(words, "checkout c") { // checkoutCreate, checkoutComplete
			return Checkout
		} else if tokenName.MatchString(words) && !cartNoun.MatchString(words) {
			return Other // a store may need a guest's token before it will search
		}
		return Cart
	case strings.Contains(text, "{") && query.MatchString(text), slices.Contains(c.readTools, op.Params.Name), op.Method == "tools/list", op.Method == "initialize":
		return Read
	case op.Query != "":
		return Other
	case op.JSONRPC != "" && op.Params.Name == "":
		return ToolWrites(op.Method)
	}
	return ToolWrites(cmp.Or(op.Params.Name, op.OperationName)) // a call or a persisted query, known only by its name
}

// ToolWrites says what a tool's name suggests that it changes.
func ToolWrites(name string) Kind {
	words := Words(name)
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
