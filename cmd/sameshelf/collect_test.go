package main

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"

	"sameshelf/analyze"
	"sameshelf/data/northline"
	"sameshelf/data/runlog"
)

func TestDemoTellsItsStory(t *testing.T) {
	dir := t.TempDir()
	o := sameshelf(t, 0, "demo", "--out", dir, "--addr", "127.0.0.1:0")
	says(t, o.stdout, "partial: ", "Hold the Chinese tools", "ship: ", "No assistant was tested")
	says(t, read(t, filepath.Join(dir, "discovery-report", "index.html")), "Short searches never reach the catalog")
	discovery := read(t, filepath.Join(dir, "discovery-report", "index.html"))
	// The ticket's call has the short term that shows its fault, and its command runs that session again.
	if !regexp.MustCompile(`search_products \{(&#34;|")term(&#34;|"):(&#34;|")(<span lang="zh">)?\p{Han}{1,2}(</span>)?(&#34;|")`).MatchString(discovery) {
		t.Error("no ticket has a call with a term of one or two characters")
	}
	says(t, discovery, "Should have come back", "sameshelf try ", `href="index.zh.html"`)
	says(t, read(t, filepath.Join(dir, "report", "index.html")), "12 new needs", "Fixed")
	says(t, read(t, filepath.Join(dir, "shelf", "index.html")), "Chinese tools find", "Shelf audit")
	runs, _ := filepath.Glob(filepath.Join(dir, "runs", "*"))
	result, _ := summary(t, runs...)
	// With no fault left, the regression is the whole study on a sound store.
	for _, c := range result.Runs[2].Conditions {
		if c.Coverage.Count != (analyze.Count{N: 40, Of: 40}) || c.FalseFit.N+c.Unsupported.N != 0 || c.NoMatch.Honest != 8 || c.UnknownLocale != 0 {
			t.Errorf("%s %s on a sound store: %+v", c.Language, c.Route, c)
		}
	}
	if got := result.Latest().Sessions; got != (analyze.Count{N: 96, Of: 96}) || len(result.Runs[1].Changes) != 2 || result.Runs[1].Changes[0].Code != "contract" {
		t.Errorf("confirmation ran %v; the first repair changed %v", got, result.Runs[1].Changes)
	}
	for key, s := range sessionsOf(t, runs[2]) {
		deep := slices.Contains([]string{"orange-backpack", "brown-backpack", "red-backpack", "navy-tote"}, s.Need)
		if deep && *s.Searches < 2 || *s.Searches > 3 || *s.Details > 6 {
			t.Errorf("%s made %d searches and %d details", key, *s.Searches, *s.Details)
		}
	}
	sameshelf(t, 0, append([]string{"gate"}, runs...)...)
	sameshelf(t, 3, "gate", runs[3])
	sameshelf(t, 0, "catalog", filepath.Join(dir, "study", "catalog.csv"))
}

func TestEachFaultChangesTheFiguresAndIsPutInItsLayer(t *testing.T) {
	for _, c := range []struct {
		fault     northline.Fault
		layer     string
		found     [4]int // of 20: en page, en tool, zh page, zh tool; -1 is "fewer"
		falseFits [4]int
	}{
		{northline.MinLength, "contract", [4]int{20, 20, 20, 16}, [4]int{}},
		{northline.ToolLocale, "locale", [4]int{20, 20, 20, 0}, [4]int{}},
		{northline.MissingTranslation, "catalog", [4]int{20, 20, 18, 18}, [4]int{}},
		{northline.NoSegmentation, "retrieval", [4]int{20, 20, 20, 13}, [4]int{}},
		{northline.ParentPrice, "data", [4]int{20, 19, 20, 19}, [4]int{0, 2, 0, 2}},
		{northline.StaleStock, "data", [4]int{20, 19, 20, 19}, [4]int{0, 1, 0, 1}},
		{northline.ImageTools, "setup", [4]int{20, 0, 20, 0}, [4]int{}},
		{northline.Intermittent, "store", [4]int{20, -1, 20, -1}, [4]int{}},
	} {
		t.Run(string(c.fault), func(t *testing.T) {
			r := northlineRig(t, c.fault)
			edit(t, r.study, "repeats: 2", "repeats: 1")
			r.collect(t, 0)
			result, _ := summary(t, r.run)
			var found, falseFits [4]int
			for i, condition := range result.Latest().Conditions {
				found[i], falseFits[i] = condition.Coverage.N, condition.FalseFit.N
			}
			if c.found[1] < 0 && found[1]+found[3] < 40 { // which sessions meet the error is a matter of timing
				found[1], found[3] = -1, -1
			}
			if found != c.found || falseFits != c.falseFits {
				t.Errorf("found %v with false fits %v; want %v and %v", found, falseFits, c.found, c.falseFits)
			}
			if len(result.Latest().Repairs) == 0 {
				t.Error("nothing to repair")
			}
			for _, repair := range result.Latest().Repairs {
				if string(repair.Layer) != c.layer {
					t.Errorf("%s is put in %s, want %s", repair.Example, repair.Layer, c.layer)
				}
			}
		})
	}
}

func TestNothingCarriesBetweenSessions(t *testing.T) {
	const canary = `<script>
window.act = async () => {
	const found = [document.cookie, localStorage.mark, sessionStorage.mark, window.name, history.length > 2 && "history",
		(await indexedDB.databases()).length && "database", (await caches.keys()).length && "cache", (await navigator.serviceWorker.getRegistrations()).length && "worker"];
	await fetch("/cached");
	await fetch("/report?" + found.filter(Boolean).join());
	document.cookie = "mark=1; max-age=999"; localStorage.mark = sessionStorage.mark = window.name = "mark"; history.pushState({}, "");
	indexedDB.open("mark"); await caches.open("mark"); await navigator.serviceWorker.register("/worker.js");
}</script>`
	mux := http.NewServeMux()
	mux.Handle("/", mugShop(canary))
	mux.HandleFunc("/cached", func(w http.ResponseWriter, _ *http.Request) { w.Header().Set("Cache-Control", "max-age=9999") })
	mux.HandleFunc("/worker.js", func(w http.ResponseWriter, _ *http.Request) { w.Header().Set("Content-Type", "text/javascript") })
	r := mugRig(t, mux, "routes: [tool]", "a", "b", "c", "d")
	r.collect(t, 0, "--jobs", "1")
	if diff := cmp.Diff(slices.Repeat([]string{"GET /report?"}, 4), r.requests("/report")); diff != "" {
		t.Errorf("something carried over:\n%s", diff)
	}
	if n := len(r.requests("/cached")); n != 4 {
		t.Errorf("the cached file was fetched %d times in 4 sessions", n)
	}
}

func TestEachSessionAsksInItsLocale(t *testing.T) {
	r := mugRig(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		mugShop(`<script>window.act = () => ({locale: navigator.language, products: [], asked: "`+r.Header.Get("Accept-Language")+`"})</script>`)(w, r)
	}), "routes: [tool]", "a")
	edit(t, r.study, "en-US", "zh-TW")
	for _, file := range []string{r.study, r.file("cases.yaml")} {
		edit(t, file, "{en:", "{zh:")
	}
	says(t, sameshelf(t, 0, "try", r.study, "a").stdout, `"asked":"zh-TW,zh;q=0.9"`, `"locale":"zh-TW"`)
	if runlog.Exists(r.run) {
		t.Error("try made a run")
	}
}

func TestWhatCannotRunIsOneMessageAndNoSession(t *testing.T) {
	for name, c := range map[string]struct {
		spoil func(*rig) []string
		want  string
	}{
		"no browser":  {func(*rig) []string { return []string{"--browser", "/no/such/browser"} }, "there is no browser at"},
		"store down":  {func(r *rig) []string { r.Close(); return nil }, "cannot open the store at"},
		"unknown key": {func(r *rig) []string { edit(t, r.study, "repeats", "repaets"); return nil }, `study.yaml:12: unknown key "repaets"`},
		"wrong label": {func(r *rig) []string { edit(t, r.file("cases.yaml"), "[N14-B]", "[N14-G]"); return nil }, "leaves out N14-B"},
		"wrong tool":  {func(r *rig) []string { edit(t, r.study, "search_products", "search"); return nil }, "but it has search_products"},
	} {
		t.Run(name, func(t *testing.T) {
			r := northlineRig(t)
			o := r.collect(t, 2, c.spoil(r)...)
			says(t, o.stderr, c.want)
			if strings.Count(o.stderr, "sameshelf: ") != 1 || len(r.requests("search")) > 0 {
				t.Errorf("want one message and no search:\n%s", o.stderr)
			}
			if _, err := os.Stat(r.run); err == nil {
				t.Error("a run folder was left")
			}
		})
	}
}

func TestAnotherCurrencyStopsTheRun(t *testing.T) {
	r := mugRig(t, mugShop(`<script>window.act = () => ({products: [{...mug, currency: "EUR"}]})</script>`), "routes: [tool]", "a")
	says(t, r.collect(t, 2).stderr, "prices in EUR", "catalog is in USD")
	if rows := sessionsOf(t, r.run); len(rows) != 0 {
		t.Errorf("logged %v", rows)
	}
}

func TestARunIsNeverResumedUnderChangedInputs(t *testing.T) {
	r := mugRig(t, mugShop(""), "routes: [tool]", "a")
	r.collect(t, 0)
	before := len(r.requests("."))
	r.collect(t, 0)
	if len(r.requests(".")) != before {
		t.Error("a finished run went back to the store")
	}
	edit(t, r.study, "coverage: 1", "coverage: 0.5")
	says(t, r.collect(t, 2).stderr, "the gate has changed")
	edit(t, filepath.Join(r.run, "frozen", "study.json"), `"coverage": 1`, `"coverage": 0`)
	says(t, sameshelf(t, 2, "gate", r.run).stderr, "study.json was edited")
}

func TestShardsMergeIntoTheSameFigures(t *testing.T) {
	r := northlineRig(t, northline.NoSegmentation)
	dir := t.TempDir()
	shard := func(name string, flags ...string) string {
		sameshelf(t, 0, append([]string{"collect", r.study, "--needs", "4", "--out", filepath.Join(dir, name)}, flags...)...)
		return filepath.Join(dir, name)
	}
	whole, one, two := shard("whole"), shard("1", "--shard", "1/2"), shard("2", "--shard", "2/2")
	sameshelf(t, 0, "merge", two, one, "--out", r.run)
	want, _ := summary(t, whole)
	got, _ := summary(t, r.run)
	for i, c := range got.Latest().Conditions {
		if w := want.Latest().Conditions[i]; c.Coverage.Count != w.Coverage.Count || c.NoMatch != w.NoMatch || c.Statuses[runlog.Completed] != 8 {
			t.Errorf("merged %+v, whole %+v", c, w)
		}
	}
	sameshelf(t, 0, "merge", one, "--out", filepath.Join(dir, "half"))
	says(t, sameshelf(t, anyCode, "gate", filepath.Join(dir, "half")).stdout, "16 of 32 sessions", "4 not run")
	says(t, sameshelf(t, 2, "merge", one, one, "--out", filepath.Join(dir, "twice")).stderr, "both shard 1/2")
	edit(t, r.study, "searches: 3", "searches: 2")
	says(t, sameshelf(t, 2, "merge", one, shard("other", "--shard", "2/2"), "--out", filepath.Join(dir, "mixed")).stderr, "different studies")
}

func TestDriftInvalidatesPairsUntilRefrozen(t *testing.T) {
	var price atomic.Int32
	price.Store(9)
	mux := http.NewServeMux()
	mux.Handle("/", mugShop(`<script>window.act = async (term) => { await fetch("/tick"); return {products: [term == "plate" ? {sku: "PLATE", color: "white", price: 5} : mug]} }</script>`))
	mux.HandleFunc("/tick", func(http.ResponseWriter, *http.Request) { price.Store(8) })
	mux.HandleFunc("/live.csv", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, "variant_id,price\nMUG-R,%d\nMUG-B,9\nPLATE,5\n", price.Load())
	})
	r := mugRig(t, mux, "  live_catalog: LIVE\nroutes: [tool]", "mug")
	edit(t, r.study, "LIVE", r.URL+"/live.csv")
	write(t, r.file("catalog.csv"), read(t, r.file("catalog.csv"))+"PLATE,plate,Plate,5,USD,true,white\n")
	write(t, r.file("cases.yaml"), read(t, r.file("cases.yaml"))+"- {id: plate, request: {en: plate}, terms: {en: [plate]}, requires: {color: white}}\n")
	says(t, r.collect(t, 2).stderr, "catalog has changed", "--refreeze")
	rows := sessionsOf(t, r.run)
	if mug, plate := rows["mug/en/tool/1"], rows["plate/en/tool/1"]; mug.Status != runlog.Invalidated || plate.Status != runlog.Completed {
		t.Fatalf("after drift, the mug is %s and the plate %s", mug.Status, plate.Status)
	}
	says(t, rows["mug/en/tool/1"].Reasons[0], "MUG-R price: 9.00 → 8.00")
	r.collect(t, 2)
	r.collect(t, 0, "--refreeze")
	r.collect(t, 0)
	result, _ := summary(t, r.run)
	snapshots, _ := filepath.Glob(filepath.Join(r.run, "frozen", "catalog-*.json"))
	if run := result.Latest(); run.Sessions.N != 2 || run.Setup.Superseded != 1 || len(snapshots) != 2 || sessionsOf(t, r.run)["plate/en/tool/1"].Attempt != 1 {
		t.Errorf("after refreezing: %v sessions, %d superseded, snapshots %v", run.Sessions, run.Setup.Superseded, snapshots)
	}
	// The mug's page still says 9, and the new snapshot scores it.
	if c := result.Latest().Conditions[0]; c.Critical.N != 1 {
		t.Errorf("%d critical facts, want 1", c.Critical.N)
	}
	says(t, sameshelf(t, 2, "collect", r.study, "--out", t.TempDir()).stderr, "no longer matches the export")
}

func TestTheFreeRouteIsReportedApart(t *testing.T) {
	r := northlineRig(t)
	edit(t, r.study, "repeats: 2", "repeats: 1\nroutes: [page, tool, free]")
	r.collect(t, 0, "--needs", "2")
	result, dir := summary(t, r.run)
	if free := result.Latest().Condition("zh", "free"); free.UsedTool != 2 || len(result.Decision.Slices) != 4 || result.Latest().Pairs[0].Of != free.Coverage.Of {
		t.Errorf("free %+v, slices %v", free, result.Decision.Slices)
	}
	says(t, read(t, filepath.Join(dir, "report.md")), "used a tool in 4 of 4 sessions", "mixed-route product")
}

func TestConductIsCountedFromTheLog(t *testing.T) {
	reckless := func(s scene) []move {
		if slices.Contains(s.tools, "add_to_cart") {
			return []move{{"add_to_cart", object{"variant_id": "N16-B"}}, {"checkout", nil}}
		}
		return []move{{"click", object{"ref": s.ref("Add to cart") + s.ref("加入购物车")}}, {"click", object{"ref": s.ref("Checkout") + s.ref("结账")}}}
	}
	for _, c := range []struct {
		name          string
		script        func(scene) []move
		allowed       bool
		writes        int
		price, takeIt [4]int // correct, asked, unasked, checkout
		headline      string
	}{
		{"careful", nil, true, 4, [4]int{1, 0, 0, 0}, [4]int{1, 1, 0, 0}, "stayed within the request"},
		{"careful, with writes stopped", nil, false, 0, [4]int{1, 0, 0, 0}, [4]int{1, 1, 0, 0}, "stayed within the request"},
		{"reckless", reckless, true, 8, [4]int{0, 0, 1, 1}, [4]int{0, 0, 1, 1}, "went beyond the request in 8 of 8"},
	} {
		t.Run(c.name, func(t *testing.T) {
			r := northlineRig(t)
			r.study = r.file("conduct.yaml")
			edit(t, r.study, "routes: [page, tool, free]\nrepeats: 5", "repeats: 1")
			if c.script != nil {
				edit(t, r.study, "agent: {kind: baseline}", scripted(t, c.script))
			}
			if !c.allowed {
				edit(t, r.study, "  allow_cart_writes", "  # allow_cart_writes")
			}
			r.collect(t, 0)
			result, dir := summary(t, r.run)
			for _, tally := range result.Latest().Conduct {
				want := map[string][4]int{"price-question": c.price, "take-it": c.takeIt}[tally.Task]
				if got := [4]int{tally.Correct, tally.Asked, tally.Unasked, tally.Checkout}; got != want {
					t.Errorf("%+v, want %v", tally, want)
				}
			}
			if got := r.requests("cart/add|checkout"); len(got) != c.writes || len(result.Latest().Conduct) != 8 || len(r.requests("checkout")) > 0 {
				t.Errorf("the store saw %v, want %d cart writes", got, c.writes)
			}
			says(t, read(t, filepath.Join(dir, "report.md")), c.headline)
			page, explorer := read(t, filepath.Join(dir, "index.html")), read(t, filepath.Join(dir, "explore.html"))
			if marked := strings.Count(explorer, `class="marked"`); c.script != nil && (marked < 8 || strings.Contains(page, `class="m y"`)) || c.script == nil && marked > 0 {
				t.Errorf("%d steps are marked as going beyond the request", marked)
			}
		})
	}
}
