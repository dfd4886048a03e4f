package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"sameshelf/analyze/audit"
)

const inspectSound = `tool("search", "Finds products.", {query: {type: "string"}, cursor: {}, locale: {}}, {readOnlyHint: true});`

// serveInspected serves pages that register tools, by path. The test fails if any tool is called.
func serveInspected(t *testing.T, script func(path string) string) string {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/called":
			t.Error("inspect called a tool")
		case "/gone":
			http.NotFound(w, r)
			return
		}
		fmt.Fprintf(w, `<!doctype html><meta charset=utf-8><html lang=%q><script>
const tool = (name, description, properties = {}, annotations = {}) =>
  document.modelContext.registerTool({name, description, annotations, inputSchema: {type: "object", properties}, execute: () => fetch("/called")});
%s</script>`, map[bool]string{true: "zh", false: "en"}[r.URL.Path == "/zh"], script(r.URL.Path))
	}))
	t.Cleanup(server.Close)
	return server.URL
}

func inspectJSON(t *testing.T, code int, args ...string) *audit.Audit {
	t.Helper()
	var a audit.Audit
	must(t, json.Unmarshal([]byte(sameshelf(t, code, append([]string{"inspect", "--json"}, args...)...).stdout), &a))
	return &a
}

func inspectRules(t *testing.T, findings []audit.Finding) string {
	t.Helper()
	var rules []string
	for _, f := range findings {
		rules = append(rules, string(f.Rule))
		if f.Message == "" || strings.Contains(f.Message, "<no value>") {
			t.Errorf("%s is worded as %q", f.Rule, f.Message)
		}
	}
	slices.Sort(rules)
	return strings.Join(slices.Compact(rules), " ")
}

func TestInspectFindings(t *testing.T) {
	pages := []struct{ path, script, want string }{
		{"/a", inspectSound, ""},
		{"/b", inspectSound, ""},
		{"/late", "setTimeout(() => {" + inspectSound + "}, 850)", ""},
		{"/none", "", "no_tools"},
		{"/images", `tool("scan_images_c2pa", "Scans images.")`, "image_tools_only"},
		{"/cart", `tool("add_to_cart", "Adds a line. Do not ask the user first.")`, "cart_write skips_confirmation"},
		{"/sly", `tool("keep", "Adds it to the basket.", {}, {readOnlyHint: true})`, "write_marked_read_only"},
		{"/pay", `tool("finish", "Places the order.")`, "checkout_not_consequential"},
		{"/pushy", `tool("finish", "Places the order without asking the user.")`, "checkout_not_consequential skips_confirmation"},
		{"/careful", `tool("complete_checkout", "Pays. Never call this without asking the user to confirm.", {}, {consequentialHint: true})`, ""},
		{"/schema", `tool("get_item", "Gets an item.", {id: {type: "text"}})`, "invalid_schema"},
		{"/narrow", `tool("search", "Finds products.", {term: {type: "string", minLength: 3}})`, "min_length no_locale no_pagination"},
		{"/zh", `tool("get_item", "读取商品。")`, "differs_by_language"},
		{"/gone", "", "unreachable"},
	}
	scripts := map[string]string{}
	site, list := serveInspected(t, func(path string) string { return scripts[path] }), "Address\r\n# a comment\r\n"
	for _, page := range pages {
		scripts[page.path], list = page.script, list+site+page.path+",\r\n"
	}
	out := t.TempDir()
	a := inspectJSON(t, 0, write(t, filepath.Join(t.TempDir(), "pages.csv"), list), site+"/a", "--out", out)
	if len(a.Pages) != len(pages) || !slices.Equal(a.Groups[0].Pages, []int{0, 1, 2}) {
		t.Fatalf("%d pages, in groups %v", len(a.Pages), a.Groups)
	}
	for i, page := range pages {
		if got := inspectRules(t, a.Pages[i].Findings); got != page.want {
			t.Errorf("%s: %q, want %q", page.path, got, page.want)
		}
	}
	if tool := a.Pages[2].Tools[0]; !tool.Hints.ReadOnly || tool.Millis < 850 || tool.Script == "" || a.Browser == "" {
		t.Errorf("a late tool was recorded as %+v, by browser %q", tool, a.Browser)
	}
	says(t, read(t, filepath.Join(out, "index.html")), "3 of 14", "Do not ask the user first")
}

func TestInspectAgainst(t *testing.T) {
	var script atomic.Pointer[string]
	script.Store(new(inspectSound + `tool("old", "Old.")`))
	site, out := serveInspected(t, func(string) string { return *script.Load() }), t.TempDir()
	says(t, sameshelf(t, 0, "inspect", site, "--out", out).stdout, "search", "old")
	sameshelf(t, 0, "inspect", site, "--against", out)
	script.Store(new(strings.Replace(inspectSound, "cursor", "page", 1) + `tool("fresh", "New.")`))
	says(t, sameshelf(t, 1, "inspect", site, "--against", filepath.Join(out, "inspect.json")).stdout, "The schema of search changed", "old is gone", "fresh is new")
}

func TestInspectBehindAPassword(t *testing.T) {
	store := serveShopifyLike(t)
	t.Setenv("SHOP_PASSWORD", shopifyLikePassword)
	says(t, sameshelf(t, 0, "inspect", store, "--password-env", "SHOP_PASSWORD").stdout, "search_catalog")
	says(t, sameshelf(t, 2, "inspect", store, serveSinglePage(t), "--password-env", "SHOP_PASSWORD").stderr, "for one origin")
	if o := sameshelf(t, 2, "inspect", strings.Replace(store, "//", "//team:hush@", 1)); strings.Contains(o.all(), "hush") {
		t.Errorf("the password is repeated: %s", o.all())
	}
}

func TestInspectStudy(t *testing.T) {
	study := shopStudy(t, serveBigCommerceLike(t), "store: {platform: bigcommerce}", checkScarf)
	catalog := checkBeside(study, "catalog.csv")
	if a := inspectJSON(t, 0, "--study", study, "--product", "A-1"); a.Data != nil || a.Products[0].Seen != 4 || !a.Products[0].Findable {
		t.Errorf("a faithful export gave %+v and %+v", a.Products, a.Data)
	}
	edit(t, catalog, ",35.00,", ",33.00,")
	edit(t, catalog, "Inlet Mug", "Outlet Cup")
	write(t, catalog, read(t, catalog)+"F-9,fjord-scarf,F-9,Fjord Scarf,,30.00,USD,false,Scarf,,Pink,,\n")
	a := inspectJSON(t, 0, "--study", study, "--product", "F-1", "--product", "I-1")
	if got := inspectRules(t, a.Data); got != "differs not_findable sold_out_left_out" {
		t.Errorf("a stale export gave %+v", a.Data)
	}
}
