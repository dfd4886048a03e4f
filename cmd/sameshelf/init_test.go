package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"
)

func TestInitDraftsAndOverwritesNothing(t *testing.T) {
	store, export := serveSinglePage(t), shopExport(t, waresNative())
	study, _ := shopInit(t, store, "--catalog", export)
	dir := filepath.Dir(study)
	cases := read(t, filepath.Join(dir, "cases.yaml"))
	says(t, cases, "draft: true", "no translation of this product", "just over budget", "does not come in this", "does not list this attribute", "夹克")

	labels := strings.Split(strings.TrimSpace(read(t, filepath.Join(dir, "labels.csv"))), "\n")
	if len(labels) != 1+24+12 || regexp.MustCompile(`\b[A-J]-\d\b`).MatchString(strings.Join(labels, "")) {
		t.Errorf("labels.csv should have a row for each need, and none of our answers:\n%s", strings.Join(labels, "\n"))
	}

	says(t, sameshelf(t, 0, "init", dir, "--holdout").stdout, "confirmation-2.yaml: 12 drafted needs", "labels-2.csv")
	all := cases + read(t, filepath.Join(dir, "confirmation.yaml")) + read(t, filepath.Join(dir, "confirmation-2.yaml"))
	distinct := map[string]bool{}
	for _, line := range regexp.MustCompile(`(?m)^(- id|  requires): .*`).FindAllString(all, -1) {
		distinct[line] = true
	}
	if len(distinct) != 2*48 {
		t.Errorf("48 needs have %d distinct IDs and requirements", len(distinct))
	}

	again := []string{"init", dir, "--store", store, "--catalog", export}
	says(t, sameshelf(t, 2, again...).stderr, "nothing is overwritten")
	must(t, os.Remove(study))
	write(t, filepath.Join(dir, "cases.yaml"), "mine")
	says(t, sameshelf(t, 2, again...).stderr, "never overwritten")
	if _, err := os.Stat(study); err == nil || read(t, filepath.Join(dir, "cases.yaml")) != "mine" {
		t.Error("a refused init wrote files")
	}
}

func TestInitKeepsCredentialsOnStaging(t *testing.T) {
	var strays atomic.Int32
	count := http.HandlerFunc(func(http.ResponseWriter, *http.Request) { strays.Add(1) })
	live, french := httptest.NewServer(count), httptest.NewServer(count)
	defer live.Close()
	defer french.Close()
	staging := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		user, password, _ := r.BasicAuth()
		if cookie, err := r.Cookie("preview"); err != nil || user+password+r.Header.Get("X-Token")+cookie.Value != "teamhush-hushtoken-1234cookie-5678" {
			http.Error(w, "no", http.StatusForbidden)
			return
		}
		fmt.Fprintf(w, `<!doctype html><html lang=en><link hreflang=en href=%[1]s/><link hreflang=zh href=%[1]s/zh/><link hreflang=fr href=%[2]s/>
<script>document.modelContext.registerTool({name: "search", description: "Search", inputSchema: {properties: {q: {}}}, execute() {}})</script>`, live.URL, french.URL)
	}))
	defer staging.Close()
	t.Setenv("SHOP_AUTH", "team:hush-hush")
	t.Setenv("SHOP_TOKEN", "token-1234")
	t.Setenv("SHOP_COOKIE", "cookie-5678")
	study, o := shopInit(t, staging.URL, "--catalog", shopExport(t, waresNative()),
		"--basic-auth-env", "SHOP_AUTH", "--header-env", "X-Token=SHOP_TOKEN", "--cookie-env", "preview=SHOP_COOKIE")
	says(t, o.stdout, "fr is on another origin", "Languages: en, zh.", "No product was reached")
	says(t, read(t, study), staging.URL+"/zh/")
	says(t, sameshelf(t, 0, "inspect", "--study", study, "--sample", "0").stdout, "search") // with the access that init wrote
	if strays.Load() > 0 || regexp.MustCompile(`hush|1234\b|5678\b`).MatchString(strings.ReplaceAll(read(t, study), staging.URL, "")) {
		t.Errorf("%d requests left staging, or a secret is in:\n%s", strays.Load(), read(t, study))
	}
}

// A platform with no preset, whose only hit leads straight to the product.
func TestInitLearnsPagesFromASingleHit(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if hits := waresNamed("en", r.FormValue("kw")); len(hits) == 1 {
			http.Redirect(w, r, fmt.Sprint("/view.php?pid=", hits[0].ID), http.StatusFound)
			return
		}
		fmt.Fprint(w, `<!doctype html><form action=/><input type=search name=kw></form>`)
		for _, ware := range wares("en") {
			if r.FormValue("pid") == fmt.Sprint(ware.ID) {
				fmt.Fprintf(w, `<h1>%s</h1><p>$%s</p><button>Add to cart</button>`, ware.Name, ware.Cheapest().Price())
			}
		}
	}))
	defer server.Close()
	study, _ := shopInit(t, server.URL, "--catalog", shopExport(t, waresNative()))
	says(t, read(t, strings.Replace(study, ".yaml", ".profile.yaml", 1)), `results_address: '[?&]kw='`, `product_address: '^/view\.php`)
}

func TestInitKeepsEachScriptOfALanguageAndSaysWhatFailed(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/products.json" {
			http.Error(w, "no bots", http.StatusForbidden)
			return
		}
		fmt.Fprint(w, `<!doctype html><html lang=en><link hreflang=zh-CN href=/cn/><link hreflang=zh-TW href=/tw/><link hreflang=zh href=/cn/><script>Shopify = {shop: "x"}</script>`)
	}))
	defer server.Close()
	_, o := shopInit(t, server.URL, "--catalog", shopExport(t, waresNative()))
	says(t, o.stdout, "Languages: en, zh, zh-TW.", "/products.json failed", "403")
}
