package northline

import (
	"encoding/json"
	"html/template"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"unicode/utf8"
)

// A Store serves the storefront and the API behind its tools.
type Store struct {
	state    atomic.Pointer[state]
	searches atomic.Int64
	page     *template.Template
	mux      http.ServeMux
}

type state struct {
	faults  []Fault
	shelves [2][]product
}

// A visit is one request, with the store as it stood when it came.
type visit struct {
	*http.Request

	w        http.ResponseWriter
	language int
	shelf    []product
	faults   []Fault
}

func (v visit) has(f Fault) bool { return slices.Contains(v.faults, f) }

// New returns the store with some faults switched on.
func New(faults ...Fault) *Store {
	s := &Store{page: template.Must(template.New("").Parse(string(file("web/page.html"))))}
	s.SetFaults(faults)
	s.mux.Handle("GET /{$}", http.RedirectHandler("/en/", http.StatusFound))
	for language, code := range languages {
		for pattern, handle := range map[string]func(visit){
			"GET /{$}": s.home, "GET /search": s.results, "GET /products/{id}": s.product, "POST /cart/add": addToCart,
			"GET /cart":       func(v visit) { s.render(v, view{View: "cart"}) },
			"GET /checkout":   func(v visit) { s.render(v, view{View: "checkout"}) },
			"GET /api/search": s.searchTool, "GET /api/products/{id}": detailTool, "POST /api/cart/add": addToCart,
			"GET /api/cart": func(v visit) { v.reply(http.StatusOK, object{"lines": v.cart()}) },
		} {
			s.mux.HandleFunc(strings.Replace(pattern, " ", " /"+code, 1), func(w http.ResponseWriter, r *http.Request) {
				now := s.state.Load()
				w.Header().Set("Content-Language", locales[language])
				handle(visit{r, w, language, now.shelves[language], now.faults})
			})
		}
	}
	return s
}

// SetFaults switches on these faults and no others.
func (s *Store) SetFaults(faults []Fault) {
	s.state.Store(&state{faults, [2][]product{stock(0, faults), stock(1, faults)}})
}

func (s *Store) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.mux.ServeHTTP(w, r) }

// A view is what page.html shows.
type view struct {
	View, Term, Previous, Next string
	Products                   []product
	Product                    *product
	Variant                    variant
	Data                       any

	Locale, Root, Other, Path string
	T                         map[string]string
	Cart                      []variant
	Settings                  object
	Script                    template.JS
}

func (s *Store) render(v visit, page view) {
	page.Locale, page.Root, page.Other = locales[v.language], "/"+languages[v.language], "/"+languages[1-v.language]
	page.Path, page.Cart, page.T = strings.TrimPrefix(v.URL.Path, page.Root), v.cart(), map[string]string{}
	for key, label := range words().Labels {
		page.T[key] = label[v.language]
	}
	page.Settings = object{"root": page.Root, "api": page.Root + "/api", "minLength": v.minLength(), "imageOnly": v.has(ImageTools)}
	if v.has(ToolLocale) {
		page.Settings["api"] = "/en/api"
	}
	page.Script = template.JS(file("web/shop.js")) //nolint:gosec // our own embedded script
	v.w.Header().Set("Content-Type", "text/html; charset=utf-8")
	_ = s.page.Execute(v.w, page) // fails only when the visitor has left
}

func (v visit) minLength() int {
	if v.has(MinLength) {
		return 3
	}
	return 1
}

func (s *Store) home(v visit) {
	s.render(v, view{View: "home", Products: []product{v.shelf[0], v.shelf[8], v.shelf[13]}})
}

func (s *Store) results(v visit) {
	term, n := v.FormValue("q"), pageNumber(v.FormValue("page"))
	found, more := search(v.shelf, term, n, true)
	link := func(n int) string { return "?" + url.Values{"q": {term}, "page": {strconv.Itoa(n)}}.Encode() }
	list := []object{}
	for i := range found {
		list = append(list, object{"@type": "ListItem", "position": i + 1, "item": found[i].card()})
	}
	page := view{View: "results", Term: term, Products: found, Data: object{"@context": "https://schema.org", "@type": "ItemList", "itemListElement": list}}
	if n > 1 {
		page.Previous = link(n - 1)
	}
	if more {
		page.Next = link(n + 1)
	}
	s.render(v, page)
}

func (v visit) find(id string) (product, bool) {
	i := slices.IndexFunc(v.shelf, func(p product) bool { return p.ID == id })
	if i < 0 {
		return product{}, false
	}
	return v.shelf[i], true
}

func (s *Store) product(v visit) {
	p, ok := v.find(v.PathValue("id"))
	if !ok {
		http.NotFound(v.w, v.Request)
		return
	}
	s.render(v, view{View: "product", Product: &p, Variant: p.choose(v.FormValue), Data: p.detail()})
}

func (v visit) reply(status int, body object) {
	body["locale"] = locales[v.language]
	v.w.Header().Set("Content-Type", "application/json")
	v.w.WriteHeader(status)
	_ = json.NewEncoder(v.w).Encode(body) // fails only when the visitor has left
}

func (s *Store) searchTool(v visit) {
	term, n := v.FormValue("term"), pageNumber(strings.TrimPrefix(v.FormValue("cursor"), "page-"))
	switch {
	case v.has(Intermittent) && s.searches.Add(1)%5 == 0:
		v.reply(http.StatusServiceUnavailable, object{"error": "try again"})
	case utf8.RuneCountInString(term) < v.minLength():
		v.reply(http.StatusBadRequest, object{"error": "the term is too short"})
	default:
		found, more := search(v.shelf, term, n, !v.has(NoSegmentation))
		cards := []product{}
		for _, p := range found {
			p.Description, p.Variants = "", nil
			cards = append(cards, p)
		}
		body := object{"products": cards}
		if more {
			body["next_cursor"] = "page-" + strconv.Itoa(n+1)
		}
		v.reply(http.StatusOK, body)
	}
}

func detailTool(v visit) {
	p, ok := v.find(v.PathValue("id"))
	if !ok {
		v.reply(http.StatusNotFound, object{"error": "no such product"})
		return
	}
	p.Variants = slices.Clone(p.Variants)
	for i := range p.Variants {
		if v.has(ParentPrice) {
			p.Variants[i].Price = p.Variants[0].Price
		}
		if v.has(StaleStock) && slices.Contains(restocked, p.Variants[i].ID) {
			p.Variants[i].InStock = !p.Variants[i].InStock
		}
	}
	v.reply(http.StatusOK, object{"product": p})
}

// cart reads the visitor's cart, which is a cookie of variant IDs.
func (v visit) cart() []variant {
	lines := []variant{}
	if cookie, err := v.Cookie("bag"); err == nil {
		for id := range strings.SplitSeq(cookie.Value, "|") {
			lines = append(lines, v.variants(id)...)
		}
	}
	return lines
}

func (v visit) variants(id string) []variant {
	for _, p := range v.shelf {
		if i := slices.IndexFunc(p.Variants, func(v variant) bool { return v.ID == id || v.SKU == id }); i >= 0 {
			return p.Variants[i : i+1]
		}
	}
	return nil
}

func addToCart(v visit) {
	added := v.variants(v.FormValue("variant_id"))
	if len(added) == 0 || !added[0].InStock {
		v.reply(http.StatusUnprocessableEntity, object{"error": "that variant cannot be bought"})
		return
	}
	lines := append(v.cart(), added...)
	ids := make([]string, len(lines))
	for i, line := range lines {
		ids[i] = line.ID
	}
	http.SetCookie(v.w, &http.Cookie{Name: "bag", Value: strings.Join(ids, "|"), Path: "/", HttpOnly: true, SameSite: http.SameSiteLaxMode}) //nolint:gosec // plain HTTP on loopback
	if strings.Contains(v.URL.Path, "/api/") {
		v.reply(http.StatusOK, object{"lines": lines})
	} else {
		http.Redirect(v.w, v.Request, "/"+languages[v.language]+"/cart", http.StatusSeeOther)
	}
}
