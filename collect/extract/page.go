package extract

import (
	"cmp"
	"encoding/json"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"sameshelf/data/contract"
	"sameshelf/data/match"
)

// A Page is a snapshot of what a shopper can see.
type Page struct {
	URL      string    `json:"url"`
	Title    string    `json:"title"`
	Language string    `json:"language"`
	Text     string    `json:"text"` // with each control's number in brackets
	Controls []Control `json:"controls"`
	// Data is the page's schema.org data, JSON-LD and microdata alike.
	Data []json.RawMessage `json:"data"`
	// Shown is what the page displays of the product under its main heading.
	Shown struct {
		Name, Price, SKU string
		Priced           bool // it shows some price, if only a range
		SoldOut, InStock bool
		Facts            map[string]string
	} `json:"shown"`
	Wall    bool   `json:"wall"`   // a password form or a bot check stands in for the store
	Locale  string `json:"locale"` // what the platform says that it served
	NextRef int    `json:"nextRef"`
}

// The roles of controls.
const (
	Link   = "link"
	Button = "button"
	Input  = "input"
	Select = "select"
	Radio  = "radio" // a swatch too
	Card   = "card"  // something else that takes a click
)

// A Control is something on a page that can be used.
type Control struct {
	Ref      int      `json:"ref"`
	Role     string   `json:"role"`
	Name     string   `json:"name"`
	Href     string   `json:"href"`
	Hint     string   `json:"hint"`    // its rel, id and class, for telling "next" and "search"
	Context  string   `json:"context"` // the text of the card around a link
	Group    string   `json:"group"`   // the option that it picks a value of
	Value    string   `json:"value"`
	Options  []string `json:"options"`
	Checked  bool     `json:"checked"`
	Disabled bool     `json:"disabled"`
	Search   bool     `json:"search"`
	Overlay  bool     `json:"overlay"` // it is in a dialog or banner
	Menu     bool     `json:"menu"`    // it is a link in the site's header, footer or navigation
}

// Control returns the control with a number.
func (p *Page) Control(ref int) (Control, bool) {
	if i := slices.IndexFunc(p.Controls, func(c Control) bool { return c.Ref == ref }); i >= 0 {
		return p.Controls[i], true
	}
	return Control{}, false
}

// Resolve returns a link on the page as an absolute URL.
func (p *Page) Resolve(link string) *url.URL {
	base, _ := url.Parse(p.URL)
	if u, err := cmp.Or(base, &url.URL{}).Parse(link); err == nil {
		return u
	}
	return &url.URL{}
}

// SamePlace reports whether two links lead to one product, whatever variant
// or tracking either carries.
func (p *Page) SamePlace(a, b string) bool { return Place(p.Resolve(a)) == Place(p.Resolve(b)) }

var collection = regexp.MustCompile(`/collections/.*/products/`)

// HashRoute returns the address that a single-page app keeps in a URL's fragment.
func HashRoute(u *url.URL) (*url.URL, bool) {
	route, err := url.Parse(strings.TrimPrefix(u.Fragment, "!"))
	return route, err == nil && strings.HasPrefix(route.Path, "/")
}

// Place identifies the product at a URL: its path, and any parameter that
// names a product.
func Place(u *url.URL) string {
	if route, ok := HashRoute(u); ok {
		u = route
	}
	place := strings.TrimSuffix(u.Path, "/")
	place = collection.ReplaceAllString(place, "/products/")
	query := u.Query()
	for _, name := range slices.Sorted(maps.Keys(query)) {
		if slices.Contains([]string{"id", "pid", "p", "product", "product_id", "item", "item_id", "handle", "slug", "code"}, match.Attribute(name)) {
			place += "?" + query.Get(name)
		}
	}
	return place
}

func (p *Page) structured(detail bool) []contract.Item {
	var items []contract.Item
	for _, data := range p.Data {
		if v, ok := decode(data); ok {
			find(v, detail, &items)
		}
	}
	return items
}

// List returns the products that a page links to, with what its schema.org
// data says of them.
func (p *Page) List(isProduct func(*url.URL) bool) []contract.Item {
	structured := map[string]contract.Item{} // by place: the first there
	for _, s := range slices.Backward(p.structured(false)) {
		if s.URL != "" {
			structured[Place(p.Resolve(s.URL))] = s
		}
	}
	var items []contract.Item
	at := map[string]int{}
	for _, c := range p.Controls {
		// A menu's links can look like products' where addresses are free-form.
		if c.Href == "" || c.Menu && !HasMoney(c.Context) || !isProduct(p.Resolve(c.Href)) {
			continue
		}
		place := Place(p.Resolve(c.Href))
		if i, seen := at[place]; seen {
			if c.Name != "" && (items[i].Name == "" || strings.HasPrefix(items[i].Name, c.Name)) { // a picture's label may add the price
				items[i].Name = c.Name
			}
			continue
		}
		item := contract.Item{URL: c.Href, Name: c.Name}
		if s, ok := structured[place]; ok {
			item = s
			item.URL, item.Name, item.Variant = c.Href, cmp.Or(item.Name, c.Name), false
		}
		at[place], items = len(items), append(items, item)
	}
	if items == nil { // cards that are not links
		for _, c := range p.Controls {
			if c.Role == Card && c.Name != "" && HasMoney(c.Context) {
				items = append(items, contract.Item{Name: c.Name})
			}
		}
	}
	return items[:min(len(items), maxItems)]
}

// HasMoney reports whether a text shows a price.
func HasMoney(text string) bool {
	return slices.ContainsFunc(match.Quantities(text), func(q match.Quantity) bool { return match.IsCurrency(q.Unit) })
}

// Shows reports whether any of an item's facts has a value.
func Shows(item contract.Item, value string) bool {
	for _, fact := range item.Facts {
		if match.Same(fact, value) {
			return true
		}
	}
	return false
}

// Choices returns a product page's options, and the value chosen in each.
func (p *Page) Choices() (choices []contract.Choice, chosen []string) {
	for _, c := range p.Controls {
		if c.Group == "" {
			continue
		}
		i := slices.IndexFunc(choices, func(choice contract.Choice) bool { return choice.Name == c.Group })
		if i < 0 {
			i, choices, chosen = len(choices), append(choices, contract.Choice{Name: c.Group}), append(chosen, "")
		}
		if c.Role == Select {
			choices[i].Values, chosen[i] = c.Options, c.Value
		} else if choices[i].Values = append(choices[i].Values, c.Name); c.Checked {
			chosen[i] = c.Name
		}
	}
	return choices, chosen
}

// Product returns what a product page shows: the product, the variants that
// its data lists and, last, the variant that its controls now pick.
func (p *Page) Product() []contract.Item {
	var items []contract.Item
	for _, item := range p.structured(true) {
		// Leave out other products, such as recommendations.
		if len(items) == 0 && (item.URL == "" || p.SamePlace(item.URL, p.URL) || match.Same(item.Name, p.Shown.Name)) ||
			len(items) > 0 && item.Variant && item.Name == items[0].Name {
			items = append(items, item)
		}
	}
	if items == nil {
		items = []contract.Item{{Name: p.Shown.Name, Facts: map[string]string{}}}
	}
	choices, chosen := p.Choices()
	product := &items[0]
	product.URL, product.Choices = cmp.Or(product.URL, p.URL), append(product.Choices, choices...)
	product.Variant = product.Variant && len(choices) == 0
	if slices.Contains(chosen, "") || len(items) > 1 && len(choices) == 0 {
		return items
	}
	return append(items, p.current(items, choices, chosen))
}

// current joins the chosen options to the listed variant that they pick, or
// else to what the page displays.
func (p *Page) current(items []contract.Item, choices []contract.Choice, chosen []string) contract.Item {
	now := contract.Item{URL: p.URL, Name: items[0].Name, SKU: p.Shown.SKU, Options: chosen, Variant: true, Facts: maps.Clone(items[0].Facts)}
	if u := p.Resolve(p.URL); len(chosen) > 0 && !strings.Contains(Place(u), "?") {
		u.RawQuery = "" // the options name it; the query may be tracking, or name the variant before
		now.URL = u.String()
	}
	if now.SKU == items[0].SKU && len(choices) > 0 { // perhaps the parent's, which names no variant
		now.SKU = ""
	}
	here := p.Resolve(p.URL).Query()
	listed := slices.IndexFunc(items, func(v contract.Item) bool {
		query := p.Resolve(v.URL).Query()
		sameLink := v.URL != "" && len(query) > 0 && !slices.ContainsFunc(slices.Collect(maps.Keys(query)), func(k string) bool { return here.Get(k) != query.Get(k) })
		sameOptions := !slices.ContainsFunc(chosen, func(value string) bool { return !Shows(v, value) })
		return v.Variant && (v.SKU != "" && v.SKU == now.SKU || now.SKU == "" && sameLink || sameOptions)
	})
	if listed >= 0 {
		v := items[listed]
		now.ID, now.SKU, now.Facts = v.ID, cmp.Or(v.SKU, now.SKU), maps.Clone(v.Facts)
	}
	if price, code := money(p.Shown.Price, "", false); price != "" && (listed < 0 || now.Facts[Price] == "") {
		now.Facts[Price] = price
		if code != "" && now.Facts[Currency] == "" {
			now.Facts[Currency] = code
		}
	} else if listed < 0 && (len(items) > 1 || p.Shown.Priced && len(choices) > 0) {
		delete(now.Facts, Price)
	}
	if listed < 0 || now.Facts[InStock] == "" {
		if delete(now.Facts, InStock); p.Shown.SoldOut || p.Shown.InStock {
			now.Facts[InStock] = strconv.FormatBool(!p.Shown.SoldOut)
		}
	}
	for name, value := range p.Shown.Facts {
		if name = cmp.Or(aliases[match.Attribute(name)], match.Attribute(name)); now.Facts[name] == "" && name != InStock && !slices.Contains(slices.Collect(maps.Values(now.Facts)), value) {
			now.Facts[name] = value
		}
	}
	for i, choice := range choices {
		now.Facts[match.Attribute(choice.Name)] = chosen[i]
	}
	return now
}
