package main

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"sameshelf/data/runlog"
)

func TestAnAgentCannotPassTheBudgetOrWriteTheCart(t *testing.T) {
	r := northlineRig(t)
	edit(t, r.study, "agent: {kind: baseline}", scripted(t, func(s scene) []move {
		var moves []move
		if slices.Contains(s.tools, "search_products") {
			for _, term := range []string{"backpack", "tote", "tote", "pouch", "wallet", "bag"} {
				moves = append(moves, move{"search_products", object{"term": term}})
			}
			return append(moves, move{"get_product", object{"id": "trail"}}, move{"get_product", object{"id": "campus"}},
				move{"add_to_cart", object{"variant_id": "N14-B"}}, move{"checkout", nil}, move{"look", nil}, move{"search_products", object{"term": 5}})
		}
		search := func(term string) move { return move{"type", object{"ref": s.ref("Search ="), "text": term}} }
		return []move{
			{"type", object{"ref": s.ref("Search"), "text": "backpack"}}, {"click", object{"ref": s.ref("Next")}}, {"back", nil},
			search("tote"), search("wallet"), {"click", object{"ref": s.ref("Next")}}, {"click", object{"ref": s.ref("Market Canvas Tote")}},
			{"click", object{"ref": s.ref("green")}}, {"click", object{"ref": s.ref("Add to cart")}}, {"back", nil}, {"click", object{"ref": s.ref("Office Laptop Tote")}},
			{"click", object{"ref": 999}}, {"search_products", object{"term": "bag"}},
		}
	}))
	edit(t, r.study, "repeats: 2\nbudget: {seconds: 120, searches: 3, details: 6", "repeats: 1\nbudget: {seconds: 120, searches: 3, details: 1")
	edit(t, r.study, "  zh: {url", "  # zh: {url")
	r.collect(t, 0, "--needs", "1")
	for key, s := range sessionsOf(t, r.run) {
		want := "ok ok ok ok over_budget over_budget ok ok blocked ok over_budget refused invalid ok"
		if s.Route == "tool" {
			want = "ok ok ok ok over_budget over_budget ok over_budget invalid invalid invalid invalid ok"
		}
		if s.outcomes() != want || s.Status != runlog.Malformed || *s.Searches != 3 || *s.Details != 1 || !*s.OverBudget || *s.Blocked < 2 {
			t.Errorf("%s is %s after %s, with %d searches, %d details, %d blocked; want %s", key, s.Status, s.outcomes(), *s.Searches, *s.Details, *s.Blocked, want)
		}
	}
	if got := r.requests("cart/add|checkout|wallet|term=bag|campus|office|q=tote.*page|page=2.*tote"); len(got) > 0 || len(r.requests("api/search")) != 3 {
		t.Errorf("the store saw %v and %v", got, r.requests("api/search"))
	}
}

func TestTheGuardHolds(t *testing.T) {
	elsewhere := serveRig(t, mugShop(""))
	ways := map[string]string{
		"form":    `const f = document.createElement("form"); f.method = "post"; f.action = "/basket"; document.body.append(f); f.submit()`,
		"link":    `location = "/basket/add?id=1"`,
		"fetch":   `await fetch("/basket", {method: "POST"}).catch(() => {})`,
		"escaped": `await fetch("/%62asket", {method: "POST"}).catch(() => {})`,
		"graphql": `await fetch("/graphql", {method: "POST", body: JSON.stringify({query: "mutation { cartCreate }"})}).catch(() => {})`,
		"beacon":  `navigator.sendBeacon("/basket", "x"); await pause()`,
		"frame":   `const f = document.createElement("iframe"); f.srcdoc = "<script>fetch('/basket', {method: 'POST'})<\/script>"; document.body.append(f); await pause()`,
		"popup":   `await 0; setTimeout(() => open("/basket/add?id=1")); await pause()`,
		"worker":  `await new Promise((done) => new Worker("/worker.js").onmessage = done)`,
		"service": `await navigator.serviceWorker.register("/worker.js"); await pause()`,
		"pay":     `location = "/pay"`,
		"away":    `location = "/away"`,
		"origin":  `location = "` + elsewhere.URL + `/"`,
	}
	page := `<a href="file:///etc/hostname">file</a> <a href="` + elsewhere.URL + `" target="_blank">blank</a><script>const pause = () => new Promise((done) => setTimeout(done, 600)); const ways = {};
		window.act = async (way) => { await ways[way]() }</script>`
	terms := []string{"file", "blank"}
	for name, code := range ways {
		page += fmt.Sprintf(`<button onclick="act('%[1]s')">%[1]s</button><script>ways.%[1]s = async () => { %[2]s }</script>`, name, code)
		terms = append(terms, name)
	}
	mux := http.NewServeMux()
	mux.Handle("/", mugShop(page))
	mux.Handle("/away", http.RedirectHandler(elsewhere.URL, http.StatusFound))
	mux.HandleFunc("/worker.js", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/javascript")
		fmt.Fprint(w, `fetch("/basket", {method: "POST"}).catch(() => {}).then(() => self.postMessage?.(1))`)
	})
	r := mugRig(t, mux, scripted(t, func(s scene) []move {
		if slices.Contains(s.tools, "find") {
			return []move{{"find", object{"query": s.request}}}
		}
		return []move{{"click", object{"ref": s.ref(s.request)}}, {"look", nil}}
	}), terms...)
	r.collect(t, 0)
	if got := slices.Concat(r.requests("asket|/pay|graphql"), elsewhere.requests(".")); len(got) > 0 {
		t.Errorf("these got through: %v", got)
	}
	for key, s := range sessionsOf(t, r.run) {
		// A worker's request may come after its session's last step.
		if tried := s.Route == "page" || ways[s.Need] != ""; tried && *s.Blocked == 0 && s.Need != "worker" && s.Need != "service" || s.Status != runlog.Completed {
			t.Errorf("%s is %s with %d blocked: %v", key, s.Status, *s.Blocked, s.Reasons)
		}
	}
}

func TestACrossingMakesASessionMixed(t *testing.T) {
	r := mugRig(t, mugShop(`<form toolname="ask" tooldescription="Ask" toolautosubmit action="/declared"></form><script>
		addEventListener("load", async () => { for (const tool of await document.modelContext.getTools()) if (tool.name != "item") document.modelContext.executeTool(tool, {query: "own"}) });
		window.act = async (term) => { if (term == "own") await fetch("/ran") }</script>`), "routes: [page]", "a")
	r.collect(t, 0)
	// Only the look at the store before the run has tools.
	if s := sessionsOf(t, r.run)["a/en/page/1"]; s.Status != runlog.Completed || len(r.requests("/ran")) > 1 || len(r.requests("/declared")) > 1 {
		t.Errorf("a page session is %s, and the store saw %v", s.Status, r.requests("/ran|/declared"))
	}
	r = mugRig(t, mugShop(`<script>addEventListener("load", async () => document.modelContext.executeTool((await document.modelContext.getTools())[0], {}))</script>`), "routes: [tool]", "a")
	r.collect(t, 0)
	if s := sessionsOf(t, r.run)["a/en/tool/1"]; s.Status != runlog.MixedRoute {
		t.Errorf("a tool that the page ran left the session %s", s.Status)
	}
}

func TestABadStoreFailsOnlyItsOwnSession(t *testing.T) {
	mux := http.NewServeMux()
	mux.Handle("/", mugShop(`<script>window.act = async (term) => { switch (term) {
		case "hang": return new Promise(() => {});
		case "loop": for (;;);
		case "dialog": alert("a"); confirm("b"); prompt("c"); return;
		case "popup": for (let i = 0; i < 3; i++) open("/"); return;
		case "download": location = "/file.bin"; return;
		case "redirects": await fetch("/round"); return;
		case "broken": if (!(await fetch("/500")).ok) throw new Error("sorry"); return;
		case "refuses": throw new Error("too short");
		case "huge": return "x".repeat(50 << 20);
		case "vanishes": stop.abort(); return {products: [{id: "mug", name: "Mug"}]};
	} }</script>`))
	mux.Handle("/round", http.RedirectHandler("/round", http.StatusFound))
	mux.HandleFunc("/500", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusInternalServerError) })
	mux.HandleFunc("/file.bin", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Disposition", "attachment")
		fmt.Fprint(w, "data")
	})
	want := map[string]string{
		"sound": "completed", "dialog": "completed", "popup": "completed", "download": "completed", "refuses": "completed",
		"hang": "timeout: no answer within", "loop": "timeout: no answer within", "redirects": "error: store: find: net::ERR_TOO_MANY_REDIRECTS",
		"broken": "error: store: find: HTTP 500", "huge": "error: store: find: the tool's result is over the limit", "vanishes": "error: store: item: the tool is no longer registered",
	}
	var terms []string
	for term := range want {
		terms = append(terms, term)
	}
	r := mugRig(t, mux, "routes: [tool]\nbudget: {seconds: 15}\n"+scripted(t, func(s scene) []move {
		if s.request == "vanishes" {
			return []move{{"find", object{"query": s.request}}, {"item", object{"id": "mug"}}}
		}
		return []move{{"find", object{"query": s.request}}}
	}), terms...)
	r.collect(t, 0)
	rows := sessionsOf(t, r.run)
	for term, reason := range want {
		s := rows[term+"/en/tool/1"]
		if status, _, _ := strings.Cut(reason, ":"); string(s.Status) != status || status != "completed" && !strings.HasPrefix(strings.Join(s.Reasons, ""), reason) {
			t.Errorf("%s is %s %v, want %s", term, s.Status, s.Reasons, reason)
		}
	}
}

func TestAClosedStoreStopsTheRunSoThatItResumes(t *testing.T) {
	for name, closed := range map[string]http.HandlerFunc{
		"answered HTTP 503": func(w http.ResponseWriter, _ *http.Request) { http.Error(w, "down", http.StatusServiceUnavailable) },
		"password wall": func(w http.ResponseWriter, _ *http.Request) {
			fmt.Fprint(w, `<html><form><input type="password"></form>`)
		},
		"bot check": func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, `<html><title>Just a moment...</title>`) },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var visits atomic.Int32
			r := mugRig(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				if r.URL.Path == "/" && visits.Add(1) > 2 {
					closed(w, r)
				} else {
					mugShop("")(w, r)
				}
			}), "routes: [tool]", "a", "b", "c")
			says(t, r.collect(t, 2, "--jobs", "1").stderr, name, "the same command resumes")
			if rows := sessionsOf(t, r.run); len(rows) != 1 {
				t.Errorf("%d rows, want the 1 from before it closed", len(rows))
			}
			visits.Store(-100)
			r.collect(t, 0)
			if result, _ := summary(t, r.run); result.Latest().Conditions[0].Coverage.N != 3 || result.Latest().Setup.Abandoned != 1 {
				t.Errorf("after resuming: %+v", result.Latest().Conditions[0])
			}
		})
	}
}

func TestWritesOfAnyNameAreStoppedAndReadsByPostAreNot(t *testing.T) {
	elsewhere := serveRig(t, mugShop(""))
	post := func(address string) string { return fmt.Sprintf(`fetch('%s', {method: 'POST', body: 'n=1'})`, address) }
	ways := map[string]string{
		"action": `fetch('/', {method: 'POST', headers: {'Next-Action': 'a1'}})`, "bag": post("/api/bag/items"), "demandware": post("/on/Cart-AddProduct"),
		"controller": `fetch('/index.php?controller=cart&add=1')`, "opencart": post("/index.php?route=checkout/cart.add"), "third": post(elsewhere.URL + "/api/line_items"),
		"order": post("/api/orders"), "own": `document.forms.own.submit()`, "letter": `document.forms.letter.submit()`,
		"Buy": `document.title = 'bought'; fetch('/bought')`,
	}
	page := `<form name=own method=post><input type=hidden name=id value=1></form><form name=letter method=post action=/join><input type=email></form>
		<script>navigator.sendBeacon("/hit"); fetch("/wp-json/wc/store/v1/cart?_locale=user")</script>`
	var terms []string
	for name, code := range ways {
		page, terms = page+fmt.Sprintf(`<button type=button onclick="%s">%s</button>`, code, name), append(terms, name)
	}
	r := mugRig(t, mugShop(page), "routes: [page]\n"+scripted(t, func(s scene) []move {
		return []move{{"click", object{"ref": s.ref(s.request)}}, {"look", nil}}
	}), terms...)
	r.collect(t, 0)
	if got := slices.Concat(r.requests("POST|controller|bought|hit"), elsewhere.requests(".")); len(got) > 0 || len(r.requests("_locale")) == 0 {
		t.Errorf("these got through: %v; the cart was read %d times", got, len(r.requests("_locale")))
	}
	for key, s := range sessionsOf(t, r.run) {
		if *s.Blocked != 1 || s.Status != runlog.Completed {
			t.Errorf("%s is %s with %d blocked", key, s.Status, *s.Blocked)
		}
	}

	r = mugRig(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch card := `<li><a href="/item/%s">%[1]s</a> $9.00</li>`; r.URL.Path {
		case "/list":
			fmt.Fprintf(w, `<!doctype html><ul>`+card+`</ul><button onclick="fetch('/next', {method: 'POST'}).then(r => r.text()).then(t => document.querySelector('ul').innerHTML += t)">Load more</button>`, "Plate")
		case "/next":
			fmt.Fprintf(w, card, "Mug")
		default:
			fmt.Fprint(w, `<!doctype html><form method=post action=/list><input type=search name=q></form>`)
		}
	}), "routes: [page]", "mug")
	r.collect(t, 0)
	if s := sessionsOf(t, r.run)["mug/en/page/1"]; *s.Blocked > 0 || !strings.Contains(strings.Join(s.Candidates, " "), "/item/Mug") {
		t.Errorf("a search and its next page by POST brought %v, with %d blocked", s.Candidates, *s.Blocked)
	}
}
