package route

import (
	"net/url"
	"slices"
	"strings"
	"sync"

	"sameshelf/collect/access"
	"sameshelf/collect/browser"
	"sameshelf/collect/extract"
	"sameshelf/data/match"
	"sameshelf/data/platform"
	"sameshelf/data/runlog"
	"sameshelf/data/study"
)

// The kinds of write, beside the platform's cart and checkout.
const (
	offStore      = "off_store"
	forbiddenTool = "tool"
)

// A guard decides what may leave the browser, and keeps the budget. One serves
// both routes. The browser calls it from many goroutines.
type guard struct {
	store     *Store
	mayAddTo  []string // origins whose carts this session may change
	mu        sync.Mutex
	left      map[string]int  // by runlog.Search and runlog.Detail
	opened    map[string]bool // lists and products that are free to see again
	suggested string          // text whose type-ahead was charged, and whose submission is not
	now       window
	crossing  string
}

// A window is one action, from its start to the start of the next. It is
// charged at most once, however many requests the page makes for it.
type window struct {
	free     bool // the opening page, going back, and a tool's own requests
	choosing bool // an option of the open product is being picked
	settled  bool // a fetch is the open product's own business
	typed    string

	kind    string
	term    string
	charged bool
	refused bool
	writes  []runlog.Write
}

func newGuard(store *Store, budget study.Budget, mayAddTo []string) *guard {
	return &guard{
		store: store, mayAddTo: mayAddTo, opened: map[string]bool{}, now: window{free: true},
		left: map[string]int{runlog.Search: budget.Searches, runlog.Detail: budget.Details},
	}
}

// begin starts an action. Writes that came late pass on to it.
func (g *guard) begin(w window) {
	g.mu.Lock()
	defer g.mu.Unlock()
	w.writes = g.now.writes
	g.now = w
}

// end returns what the action came to. Its rules stay in force until the next.
func (g *guard) end() window {
	g.mu.Lock()
	defer g.mu.Unlock()
	w := g.now
	g.now.writes = nil
	return w
}

func (g *guard) note(kind, request string, stopped bool) {
	if len(g.now.writes) < 50 {
		g.now.writes = append(g.now.writes, runlog.Write{Kind: kind, Request: clip(request, 400), Stopped: stopped})
	}
}

// stop records something that was refused before the browser saw it.
func (g *guard) stop(kind, request string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.note(kind, request, true)
}

func (g *guard) mayWrite(kind platform.Kind, u *url.URL) bool {
	return kind == platform.Cart && slices.Contains(g.mayAddTo, access.Origin(u))
}

// allow is the browser's policy.
func (g *guard) allow(r browser.Request) bool {
	kind := g.store.classifier.Write(r.Method, r.URL, r.Body, r.Asset)
	g.mu.Lock()
	defer g.mu.Unlock()
	switch {
	case kind != platform.Other:
		allowed := g.mayWrite(kind, r.URL) && !r.InPopup
		g.note(string(kind), strings.TrimSpace(r.Method+" "+r.URL.RequestURI()+" "+r.Body), !allowed)
		return allowed
	case (r.Page || r.InPopup) && !g.store.Keys.OnStore(r.URL):
		g.note(offStore, access.Origin(r.URL), true)
		return false
	case r.Page || r.Fetch && !g.now.settled:
		return g.visit(r.URL, r.Body)
	}
	return true
}

// answered notices a write that the policy never saw: a WebSocket, or one that
// a service worker took.
func (g *guard) answered(r browser.Request) {
	if kind := g.store.classifier.Write(r.Method, r.URL, r.Body, r.Asset); kind != platform.Other && !g.mayWrite(kind, r.URL) {
		g.cross("a " + string(kind) + " write got through: " + r.Method + " " + r.URL.Path)
	}
}

func (g *guard) cross(how string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.crossing == "" {
		g.crossing = how
	}
}

func (g *guard) crossed() string {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.crossing
}

// visit charges a list or a product by its address.
func (g *guard) visit(u *url.URL, body string) bool {
	switch g.store.classifier.Page(u) {
	case platform.Product:
		if g.now.choosing {
			g.opened[extract.Place(u)] = true
			return true
		}
		return g.spend(runlog.Detail, extract.Place(u))
	case platform.Results:
		query := u.Query()
		if _, route, ok := strings.Cut(u.Fragment, "?"); ok {
			query, _ = url.ParseQuery(route)
		}
		for name := range query {
			// Submitting what the type-ahead was charged for is the same search.
			if g.suggested != "" && g.now.typed == "" && match.Fold(query.Get(name)) == g.suggested {
				g.suggested, g.now.free, g.now.kind, g.now.term = "", true, runlog.Search, query.Get(name)
			}
		}
		if query.Get("page") == "1" {
			query.Del("page")
		}
		place, _, _ := strings.Cut(platform.Target(u), "?")
		return g.spend(runlog.Search, place+"?"+query.Encode()+"\n"+body)
	default:
		return true
	}
}

// spend opens a list or a product, if the budget has room for it. One with no
// key is never known to have been opened before.
func (g *guard) spend(kind, key string) bool {
	w := &g.now
	if w.kind == "" && !w.free {
		w.kind = kind
	}
	typedKey := "typed " + match.Fold(w.typed)
	if !w.free && !w.charged && (key == "" || !g.opened[key]) && (w.typed == "" || !g.opened[typedKey]) {
		if w.kind = kind; g.left[kind] == 0 {
			w.refused = true
			return false
		}
		g.left[kind]--
		w.charged, g.opened[typedKey] = true, true
	}
	g.opened[key] = true
	return true
}

// charge is spend for what is known without a request.
func (g *guard) charge(kind, key string) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.spend(kind, key)
}

// arrive charges for where an action ended, which a single-page app can reach
// with no request at all: its address, or products that were not shown before.
func (g *guard) arrive(u *url.URL, products []string) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	if !g.visit(u, "") {
		return false
	}
	unseen := slices.DeleteFunc(products, func(p string) bool { return g.opened["listed "+p] })
	if len(unseen) > 1 && g.now.kind == "" && g.store.classifier.Page(u) != platform.Product && !g.spend(runlog.Search, strings.Join(unseen, " ")) {
		return false
	}
	for _, p := range unseen {
		g.opened["listed "+p] = true
	}
	return true
}

// suggest remembers text that was typed and charged, but not yet submitted.
func (g *guard) suggest(text string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.suggested = ""; g.now.kind == runlog.Search && !g.now.refused {
		g.suggested = match.Fold(text)
	}
}

func clip(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit], "") + "…"
}

// release lets the rest of the action through free: a tool's own requests are
// never charged again.
func (g *guard) release() {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.now.free = true
}

// forget makes a call that failed cost again when it is retried.
func (g *guard) forget(key string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	delete(g.opened, key)
}

// allowed records a tool's change to the cart, unless its request already has.
func (g *guard) allowed(kind, call string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if len(g.now.writes) == 0 {
		g.note(kind, call, false)
	}
}
