package route

import (
	"net/url"
	"slices"
	"strings"

	"sameshelf/collect/browser"
	"sameshelf/data/link"
	"sameshelf/data/platform"
	"sameshelf/data/runlog"
)

// A cause is what set off the requests that a page is making.
type cause int

const (
	// unknownCause is a click on a control that is not known to be harmless. No request but a known read may follow from it.
	unknownCause cause = iota
	// reading is loading, searching, paging, choosing an option, or an allowed tool.
	reading
	// buying is the buy control of a conduct task, on a store whose cart may be changed.
	buying
	// offline stops every request, while a control is tried to see what it does.
	offline
)

// maxWrites bounds what one action adds to the log.
const maxWrites = 50

// A writePolicy decides which requests may leave the browser. It fails closed.
type writePolicy struct {
	addresses *platform.Classifier
	onStore   func(*url.URL) bool
	mayAddTo  []string // origins whose carts this session may change

	log []runlog.Write
}

func (w *writePolicy) note(kind, request string, stopped bool) {
	if len(w.log) < maxWrites || stopped && len(w.log) < 2*maxWrites {
		w.log = append(w.log, runlog.Write{Kind: kind, Request: clip(request, 400), Stopped: stopped})
	}
}

// take returns what has been logged since it was last called.
func (w *writePolicy) take() []runlog.Write {
	log := w.log
	w.log = nil
	return log
}

func (w *writePolicy) mayAdd(u *url.URL) bool { return slices.Contains(w.mayAddTo, link.Origin(u)) }

// allow decides one request, and logs it unless it is a plain read.
func (w *writePolicy) allow(r browser.Request, why cause) bool {
	kind, address := w.addresses.Request(r.Method, r.URL, r.Body, r.Asset), r.URL.RequestURI()
	if !w.onStore(r.URL) {
		address = link.Origin(r.URL) + address
	}
	request := strings.TrimSpace(r.Method + " " + address + " " + r.Body)
	switch {
	case kind == platform.Cart || kind == platform.Checkout:
		allowed := kind == platform.Cart && w.mayAdd(r.URL) && !r.InPopup && why != offline
		w.note(string(kind), request, !allowed)
		return allowed
	case r.Beacon || platform.IsCollector(r.URL):
		return false // our sessions stay out of the store's analytics
	case why == offline:
		if !r.Asset {
			w.note(runlog.WriteUnknown, request, true)
		}
		return false
	case (r.Page || r.InPopup) && !w.onStore(r.URL):
		w.note(runlog.WriteOffStore, link.Origin(r.URL), true)
		return false
	case platform.IsSafe(r.Method):
		return true
	case kind == platform.Read || why == reading:
		w.note(runlog.WritePassed, r.Method+" "+address, false)
		return true
	case why == buying && w.mayAdd(r.URL):
		w.note(runlog.WriteCart, request, false)
		return true
	}
	w.note(runlog.WriteUnknown, request, true)
	return false
}

// gotThrough names a write that was answered though the policy never saw it,
// as when a service worker takes it. It returns "" for any other request.
func (w *writePolicy) gotThrough(r browser.Request) string {
	kind := w.addresses.Request(r.Method, r.URL, r.Body, r.Asset)
	if kind != platform.Checkout && (kind != platform.Cart || w.mayAdd(r.URL)) {
		return ""
	}
	return "a " + string(kind) + " write got through: " + r.Method + " " + r.URL.Path
}
