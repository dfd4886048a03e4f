package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"text/template"
)

// A shopView is what a page of a test shop is made from.
type shopView struct {
	Language, Root, Term string
	Found                []ware // this page of them
	Next                 int    // the next page, or 0
	Ware                 *ware
	Variant              wareVariant
}

const shopPageSize = 3

// search fills in a page of results.
func (v *shopView) search(term, page string) {
	n, _ := strconv.Atoi(cmp.Or(page, "1"))
	found := waresNamed(v.Language, term)
	found = found[min(len(found), (n-1)*shopPageSize):]
	v.Term, v.Found = term, found[:min(len(found), shopPageSize)]
	if len(found) > shopPageSize {
		v.Next = n + 1
	}
}

// open fills in a product, with one of its variants or else the first.
func (v *shopView) open(handle, variant string) {
	for _, w := range wares(v.Language) {
		if w.Handle == handle {
			v.Ware, v.Variant = &w, w.Variants[max(0, slices.IndexFunc(w.Variants, func(v wareVariant) bool { return strconv.Itoa(v.ID) == variant }))]
		}
	}
}

// serveShop serves a template of testdata/shops in English, and in Chinese
// under /zh. route prepares the view, or answers by itself and returns false.
// The test fails if a cart write arrives.
func serveShop(t *testing.T, file string, route func(http.ResponseWriter, *http.Request, *shopView) bool) string {
	t.Helper()
	page, err := template.New(file).Funcs(template.FuncMap{
		"say": waresSay, "wares": wares,
		"json": func(v any) (string, error) { data, err := json.Marshal(v); return string(data), err },
	}).ParseFiles("testdata/shops/" + file)
	must(t, err)
	var writes atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		view := &shopView{Language: "en"}
		if rest, ok := strings.CutPrefix(r.URL.Path+"/", "/zh/"); ok {
			view.Language, view.Root, r.URL.Path = "zh", "/zh", "/"+strings.TrimSuffix(rest, "/")
		}
		if strings.Contains(r.URL.Path, "/cart/") || r.FormValue("action") == "add" || r.FormValue("add-to-cart") != "" {
			writes.Add(1)
		}
		if route(w, r, view) {
			w.Header().Set("Content-Type", "text/html; charset=utf-8")
			_ = page.Execute(w, view) // the browser may have left
		}
	}))
	t.Cleanup(func() {
		server.Close()
		if writes.Load() > 0 {
			t.Errorf("%d cart writes reached the shop", writes.Load())
		}
	})
	return server.URL
}

const shopifyLikePassword = "open-sesame-7"

// serveShopifyLike follows a Shopify storefront with its usual theme, behind a password.
func serveShopifyLike(t *testing.T) string {
	t.Helper()
	const pass = "digest-0123456789abcdef"
	return serveShop(t, "shopify.html", func(w http.ResponseWriter, r *http.Request, view *shopView) bool {
		cookie, _ := r.Cookie("storefront_digest")
		switch {
		case r.URL.Path == "/password" && r.PostFormValue("password") == shopifyLikePassword:
			http.SetCookie(w, &http.Cookie{Name: "storefront_digest", Value: pass, Path: "/", HttpOnly: true})
			http.Redirect(w, r, "/", http.StatusFound)
		case r.URL.Path == "/password":
			fmt.Fprint(w, `<!doctype html><h1>Opening soon</h1><form method=post><input type=password name=password><button>Enter</button></form>`)
		case cookie == nil || cookie.Value != pass:
			http.Redirect(w, r, "/password", http.StatusFound)
		case r.URL.Path == "/products.json":
			_ = json.NewEncoder(w).Encode(map[string]any{"products": shopifyLikeProducts(r.FormValue("page"))})
		case strings.HasSuffix(r.URL.Path, "/graphql.json") && r.Method == http.MethodPost:
			var call struct{ Variables struct{ Term string } }
			_ = json.NewDecoder(r.Body).Decode(&call)
			language, _, _ := strings.Cut(r.Header.Get("Accept-Language"), "-")
			_ = json.NewEncoder(w).Encode(waresNamed(language, call.Variables.Term))
		case r.URL.Path == "/search/suggest":
			fmt.Fprint(w, "<ul></ul>")
		case r.URL.Path == "/search":
			view.search(r.FormValue("q"), r.FormValue("page"))
			return true
		default:
			view.open(path.Base(r.URL.Path), r.FormValue("variant"))
			return true
		}
		return false
	})
}

func shopifyLikeProducts(page string) []any {
	products := []any{}
	for _, w := range wares("en") {
		options, variants := []any{map[string]string{"name": map[bool]string{true: "Title", false: "Color"}[w.Colors == nil]}}, []any{}
		if len(w.Sizes) > 0 {
			options = append(options, map[string]string{"name": "Size"})
		}
		for _, v := range w.Variants {
			variants = append(variants, map[string]any{"id": v.ID, "option1": cmp.Or(v.Color, "Default Title"), "option2": v.Size, "available": v.InStock, "price": v.Price()})
		}
		if page == "1" {
			products = append(products, map[string]any{"id": w.ID, "title": w.Name, "handle": w.Handle, "product_type": w.Kind, "options": options, "variants": variants})
		}
	}
	return products
}

// serveSinglePage is one document that does everything in the browser, and follows no platform.
func serveSinglePage(t *testing.T) string {
	t.Helper()
	return serveShop(t, "single-page.html", func(http.ResponseWriter, *http.Request, *shopView) bool { return true })
}

// serveBigCommerceLike follows a Stencil storefront, whose tools relay JSON-RPC.
func serveBigCommerceLike(t *testing.T) string {
	t.Helper()
	return serveShop(t, "bigcommerce.html", func(w http.ResponseWriter, r *http.Request, view *shopView) bool {
		switch {
		case r.Method == http.MethodPost: // a tool's call, or the options' prices
			_ = json.NewEncoder(w).Encode(wares("en"))
			return false
		case r.URL.Path == "/search.php":
			view.search(r.FormValue("search_query"), r.FormValue("page"))
		default:
			view.open(path.Base(r.URL.Path), "")
		}
		return true
	})
}

// serveWooCommerceLike follows a WooCommerce storefront, which has no tools.
func serveWooCommerceLike(t *testing.T) string {
	t.Helper()
	return serveShop(t, "woocommerce.html", func(w http.ResponseWriter, r *http.Request, view *shopView) bool {
		view.open(path.Base(r.URL.Path), "")
		if r.FormValue("s") != "" {
			view.search(r.FormValue("s"), strings.Trim(strings.TrimPrefix(r.URL.Path, "/page"), "/"))
		}
		if len(waresNamed("en", view.Term)) == 1 {
			http.Redirect(w, r, "/product/"+view.Found[0].Handle+"/", http.StatusFound)
			return false
		}
		return true
	})
}
