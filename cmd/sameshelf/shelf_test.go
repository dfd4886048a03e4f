package main

import (
	"fmt"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"sameshelf/analyze/shelf"
	"sameshelf/data/match"
	"sameshelf/data/northline"
)

// notOK counts the rows of a shelf that are not right, by "language route result".
func notOK(t *testing.T, dir string) map[string]int {
	t.Helper()
	lines := strings.Split(strings.TrimSpace(read(t, filepath.Join(dir, shelf.RowsFile))), "\n")
	says(t, lines[0], "product_id,variant_id,language,route,result,shown,export")
	counts := map[string]int{}
	for _, line := range lines[1:] {
		if cells := strings.Split(line, ","); cells[4] != "ok" {
			counts[strings.Join(cells[2:5], " ")]++
		}
	}
	return counts
}

func TestEachPlantedFaultIsFoundOnTheShelfAndNothingElse(t *testing.T) {
	for _, c := range []struct {
		faults []northline.Fault
		rows   map[string]int
		words  []string
	}{
		{
			[]northline.Fault{northline.ParentPrice, northline.StaleStock, northline.MissingTranslation},
			// One variant has a wrong price and wrong stock, and two a wrong name as well as one of those.
			map[string]int{"en tool price": 8, "zh tool price": 8, "en tool stock": 1, "zh tool stock": 1, "zh page name": 4, "zh tool name": 2},
			[]string{"get_product gives every variant of a product the same price", "where the page and the export agree", "A new export would change nothing", "no translated name"},
		},
		{
			[]northline.Fault{northline.ToolLocale}, map[string]int{"zh tool not_found": 30},
			[]string{"Chinese tools find 0 of 17 products, and the page 17.", "search_products finds no product by its name", "names products in another language"},
		},
	} {
		r := northlineRig(t, c.faults...)
		o := sameshelf(t, 0, "inspect", "--study", r.study, "--all", "--out", r.run)
		says(t, o.stderr, "Checking 17 products: at least 136 requests")
		says(t, o.stdout, c.words...)
		says(t, read(t, filepath.Join(r.run, "index.html")), append(c.words, `href="index.zh.html"`, "gives no release verdict")...)
		says(t, read(t, filepath.Join(r.run, "index.zh.html")), "全店商品审计")
		if got := notOK(t, r.run); !maps.Equal(got, c.rows) {
			t.Errorf("%v: the rows that are not right are %v, want %v", c.faults, got, c.rows)
		}
	}
}

// A stall is a shop whose page and tools are built from a list that a test can change.
type stall struct {
	*rig

	hidden  atomic.Pointer[string] // the tool's search leaves out the names that begin so
	dearer  atomic.Bool            // the tools ask more for the first product
	busy    atomic.Bool            // the tool refuses its next search for the second product
	holding atomic.Pointer[chan struct{}]
}

// stallName gives every fourth product a name with a sign in it.
func stallName(n int) string {
	if n%4 == 0 {
		return fmt.Sprintf("Mug/Cup %c%c", 'A'+n/26, 'a'+n%26)
	}
	return fmt.Sprintf("Teapot %c%c", 'A'+n/26, 'a'+n%26)
}

func serveStall(t *testing.T, products int) *stall {
	t.Helper()
	s := &stall{}
	s.hidden.Store(new("nothing"))
	s.rig = mugRig(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		asked, found := r.FormValue("q"), []map[string]any{}
		if release := s.holding.Load(); release != nil && asked == stallName(products-1) {
			<-*release
		}
		if r.URL.Path == "/api" && asked == stallName(1) && s.busy.Swap(false) {
			replyJSON(w, map[string]any{"error": "busy, try again"})
			return
		}
		page := ""
		for n := range products {
			id, name, price := fmt.Sprint("ware-", n), stallName(n), fmt.Sprint(10+n, ".00")
			if r.URL.Path == "/item/"+id {
				page = fmt.Sprintf("<h1>%s</h1><p>$%s</p><p>In stock</p><button>Add to cart</button>", name, price)
			} else if r.URL.Path == "/search" && strings.Contains(name, asked) {
				page += fmt.Sprintf(`<article><a href="/item/%s">%s</a> $%s</article>`, id, name, price)
			}
			if n == 0 && s.dearer.Load() {
				price = "99.00"
			}
			if asked == id || match.Contains(name, asked) && !strings.HasPrefix(name, *s.hidden.Load()) {
				found = append(found, map[string]any{"id": id, "name": name, "price": price, "in_stock": true})
			}
		}
		if r.URL.Path == "/api" {
			replyJSON(w, map[string]any{"products": found})
			return
		}
		mugShop("<main>"+page+`</main><script>window.act = (q) => fetch("/api?q=" + encodeURIComponent(q)).then((r) => r.json())</script>`)(w, r)
	}), "", "any")
	export := "variant_id,product_id,name,price,currency,in_stock,url,color\n"
	for n := range products {
		export += fmt.Sprintf("ware-%d,ware-%[1]d,%s,%d,USD,true,/item/ware-%[1]d,red\n", n, stallName(n), 10+n)
	}
	write(t, s.file("catalog.csv"), export)
	edit(t, s.file("cases.yaml"), ", qualifying: [MUG-R]", "")
	return s
}

func (s *stall) inspect(t *testing.T, code int, flags ...string) outcome {
	t.Helper()
	return sameshelf(t, code, append([]string{"inspect", "--study", s.study, "--all", "--jobs", "2"}, flags...)...)
}

func TestANightlyShelfFailsOnlyForWhatIsNewlyWrong(t *testing.T) {
	s := serveStall(t, 8)
	s.hidden.Store(new("Mug/"))
	o := s.inspect(t, 0, "--out", s.run)
	says(t, o.stdout, "English tools find 6 of 8 products, and the page 8.", "2 of the 2 missing have punctuation in the name")
	if strings.Contains(o.stdout, "no cursor") {
		t.Errorf("a search that returns every hit is asked for a cursor:\n%s", o.stdout)
	}
	s.busy.Store(true)
	says(t, s.inspect(t, 0, "--out", s.run, "--against", s.run).stdout, "Nothing is newly wrong", "worked when tried again")

	s.hidden.Store(new("nothing"))
	s.dearer.Store(true)
	says(t, s.inspect(t, 1, "--out", s.run, "--against", s.run).stdout, "1 row is newly wrong; 1 is mended", "wrong price, “99” where the export has “10")
	says(t, s.inspect(t, 2, "--against", s.file("catalog.csv")).stderr, "shelf.csv of an earlier inspect")
}

func TestShardsOfAShelfMergeToTheWhole(t *testing.T) {
	s, dir := serveStall(t, 6), t.TempDir()
	s.dearer.Store(true)
	at := func(name string) string { return filepath.Join(dir, name) }
	s.inspect(t, 0, "--out", at("whole"))
	says(t, s.inspect(t, 0, "--shard", "1/2", "--out", at("one")).stdout, "3 products of 6")
	s.inspect(t, 0, "--shard", "2/2", "--out", at("two"))
	sameshelf(t, 0, "merge", at("two"), at("one"), "--out", at("both"), "--against", at("whole"))
	if whole, both := read(t, at("whole/shelf.csv")), read(t, at("both/shelf.csv")); whole != both || !maps.Equal(notOK(t, at("both")), map[string]int{"en tool price": 1}) {
		t.Errorf("the shards give\n%s\nand the whole\n%s", both, whole)
	}
	says(t, sameshelf(t, 2, "merge", at("one"), at("one"), "--out", at("twice")).stderr, "both shard 1/2")
	says(t, sameshelf(t, 2, "merge", at("one"), at("whole"), "--out", at("mixed")).stderr, "not a finished shard")
}

func TestAShelfNeedsOnlyAnAddressAndAnExport(t *testing.T) {
	s := serveStall(t, 4)
	says(t, sameshelf(t, 0, "inspect", s.URL, "--catalog", s.file("catalog.csv"), "--out", s.run).stdout, "4 of 4 products", "Every one agrees")
	entries, err := os.ReadDir(s.run)
	must(t, err)
	if slices.ContainsFunc(entries, func(e os.DirEntry) bool { return strings.HasPrefix(e.Name(), shelf.UnfinishedFile) }) {
		t.Errorf("a finished check left %v", entries)
	}
	for words, args := range map[string][]string{
		"--all needs":            {s.URL, "--all"},
		"goes with one address":  {"--study", s.study, "--catalog", "x.csv"},
		"needs --out":            {"--study", s.study, "--all", "--shard", "1/2"},
		"write I/N":              {"--study", s.study, "--all", "--shard", "3/2", "--out", s.run},
		"in steps a second":      {"--study", s.study, "--all", "--rate", "-1"},
		"--all or --product, an": {"--study", s.study, "--all", "--product", "ware-1"},
	} {
		says(t, sameshelf(t, 2, append([]string{"inspect"}, args...)...).stderr, words)
	}
}

func TestOnlyAFileThatIsTheSameForEveryoneIsFetchedOnce(t *testing.T) {
	headers := map[string][2]string{"/public.js": {"Vary", "Accept-Encoding"}, "/cookie.js": {"Set-Cookie", "seen=1"}, "/own.js": {"Vary", "Cookie"}, "/private.js": {"Cache-Control", "private"}}
	tags := ""
	for path := range headers {
		tags += `<script src="` + path + `"></script>`
	}
	r := mugRig(t, http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		header, isScript := headers[request.URL.Path]
		if !isScript {
			mugShop(tags)(w, request)
			return
		}
		w.Header().Set("Content-Type", "text/javascript; charset=utf-8")
		w.Header().Set("Cache-Control", "max-age=600")
		w.Header().Add(header[0], header[1])
		if request.URL.Path == "/public.js" {
			fmt.Fprint(w, `fetch("/ran/" + "杯")`)
		}
	}), "routes: [tool]", "one", "two", "three", "four", "five", "six")
	r.collect(t, 0)
	ran := len(r.requests("/ran/%E6%9D%AF"))
	for path := range headers {
		// The look at the store before the run shares nothing.
		if got := len(r.requests(path)); ran < 6 || path == "/public.js" && got > ran-5 || path != "/public.js" && got != ran {
			t.Errorf("%s was fetched %d times for %d pages", path, got, ran)
		}
	}
}
