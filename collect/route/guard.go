package route

import (
	"cmp"
	"strings"
	"sync"

	"sameshelf/collect/browser"
	"sameshelf/data/link"
	"sameshelf/data/platform"
	"sameshelf/data/runlog"
)

// A guard puts each request to the write policy and then to the budget. The
// browser calls it from many goroutines, so they are used under its lock.
type guard struct {
	mu       sync.Mutex
	writes   writePolicy
	budget   *budget
	now      intent
	tab      *browser.Tab
	crossing string // the first that happened
}

// An intent is what an action is for. It holds until the next action begins.
type intent struct {
	cause cause
	// byLink says that the action follows a link, so that a new address within the page means loading.
	byLink bool
	// onProduct says that it stays on an open product, whose own fetches cost nothing.
	onProduct bool
	choosing  bool // it picks an option, which may load the product's page again

	from browser.Position
}

// position must be called outside the guard's lock, since the tab calls the guard under its own.
func (g *guard) position() browser.Position {
	var tab *browser.Tab
	g.do(func() { tab = g.tab })
	if tab == nil {
		return browser.Position{}
	}
	return tab.Position()
}

// begin starts an action.
func (g *guard) begin(i intent, b bill) {
	i.from = g.position()
	g.do(func() { g.now, g.budget.now = i, b })
}

// do runs a function under the guard's lock.
func (g *guard) do(f func()) {
	g.mu.Lock()
	defer g.mu.Unlock()
	f()
}

// spend runs a charge under the guard's lock, and reports whether the budget had room.
func (g *guard) spend(charge func(*budget) bool) (ok bool) {
	g.do(func() { ok = charge(g.budget) })
	return ok
}

// end returns what the action came to.
func (g *guard) end() (b bill, writes []runlog.Write) {
	g.do(func() { b, writes = g.budget.now, g.writes.take() })
	return b, writes
}

// note records a call or a click that the browser's requests would not show.
func (g *guard) note(kind, request string, stopped bool) {
	g.do(func() { g.writes.note(kind, request, stopped) })
}

// causeAt returns what a request made at a position follows from.
func (i intent) causeAt(here browser.Position) cause {
	loading := here.Documents > i.from.Documents || i.byLink && here.Moves > i.from.Moves
	if loading && i.cause != offline {
		return reading
	}
	return i.cause
}

// allow is the browser's policy.
func (g *guard) allow(r browser.Request) bool {
	here := g.position()
	g.mu.Lock()
	defer g.mu.Unlock()
	if !g.writes.allow(r, g.now.causeAt(here)) {
		return false
	} else if !r.Page && (!r.Fetch || g.now.onProduct) {
		return true
	}
	switch g.writes.addresses.Page(r.URL) {
	case platform.Product:
		if g.now.choosing {
			g.budget.opened[link.Place(r.URL)] = true
			return true
		} else if r.Page {
			return g.budget.openProduct(link.Place(r.URL))
		}
		return g.budget.spend(runlog.Detail, link.Place(r.URL))
	case platform.Results:
		return g.budget.openList(r.URL, r.Body)
	default:
		return true
	}
}

// answered hears of each request that the store responded to.
func (g *guard) answered(r browser.Request) { g.cross(g.writes.gotThrough(r)) }

// cross records how the session left its route, if it has. It returns the first such crossing, or "".
func (g *guard) cross(how string) (first string) {
	g.do(func() {
		g.crossing = cmp.Or(g.crossing, how)
		first = g.crossing
	})
	return first
}

func clip(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit], "") + "…"
}
