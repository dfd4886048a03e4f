package browser

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/target"

	"sameshelf/data/match"
)

// A Request is about to leave the browser.
type Request struct {
	Method   string
	URL      *url.URL
	Body     string
	Page     bool // it would become the tab's own document
	Fetch    bool // a script asked for data, and not just in case
	Asset    bool // a script, style, image or font
	Beacon   bool // the page wants no answer, as for analytics
	InPopup  bool // it would become a popup's document; it is refused whatever the policy says
	Redirect bool
}

// Carries reports whether a request has a term in its address or its body.
func (r Request) Carries(term string) bool {
	sent := r.URL.RequestURI() + " " + r.Body
	plain, _ := url.QueryUnescape(sent)
	return term != "" && match.Contains(sent+" "+plain, term)
}

func newRequest(r *network.Request, kind network.ResourceType) Request {
	u, err := url.Parse(r.URL + r.URLFragment)
	if err != nil { // the browser sends a stray % as it is
		u, _ = url.Parse(strings.ReplaceAll(r.URL, "%", "%25"))
	}
	request := Request{Method: r.Method, URL: u}
	if u == nil {
		request.URL = &url.URL{}
	}
	for _, entry := range r.PostDataEntries {
		request.Body += string(entry.Bytes)
	}
	switch kind {
	case network.ResourceTypeXHR, network.ResourceTypeFetch:
		request.Fetch = true
		for name := range r.Headers {
			name = strings.ToLower(name)
			request.Fetch = request.Fetch && !strings.HasSuffix(name, "prefetch") && !strings.HasSuffix(name, "purpose")
		}
	case network.ResourceTypeScript, network.ResourceTypeStylesheet, network.ResourceTypeImage, network.ResourceTypeFont:
		request.Asset = true
	case network.ResourceTypePing, network.ResourceTypeCSPViolationReport:
		request.Beacon = true
	default:
	}
	return request
}

// handle takes the browser's events. It runs in the loop that reads them, so
// it sends no command itself.
func (b *Browser) handle(event any) {
	switch e := event.(type) {
	case *target.EventTargetCreated:
		b.mu.Lock()
		t := b.contexts[e.TargetInfo.BrowserContextID]
		b.mu.Unlock()
		if t == nil {
			return
		}
		popup := e.TargetInfo.Type == "page" && e.TargetInfo.OpenerID != ""
		b.learn(cdp.FrameID(e.TargetInfo.TargetID), t, popup)
		if popup {
			// Late enough for its first request to be seen and counted.
			time.AfterFunc(200*time.Millisecond, func() {
				_ = send(b.ctx, b.cdp, target.CloseTarget, target.CloseTargetParams{TargetID: e.TargetInfo.TargetID})
			})
		}
	case *fetch.EventRequestPaused:
		go b.decide(e)
	}
}

func (b *Browser) learn(frame cdp.FrameID, t *Tab, popup bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.contexts[t.context] == t {
		b.frames[frame], t.frames[frame] = t, popup
		close(b.learned)
		b.learned = make(chan struct{})
	}
}

// owner finds the tab that a frame belongs to. A request can arrive before the
// event that announces its frame, so it waits a moment.
func (b *Browser) owner(frame cdp.FrameID) (t *Tab, popup bool) {
	for limit := time.After(2 * time.Second); ; {
		b.mu.Lock()
		t, learned := b.frames[frame], b.learned
		popup = t != nil && t.frames[frame]
		b.mu.Unlock()
		if t != nil {
			return t, popup
		}
		select {
		case <-learned:
		case <-limit:
			return nil, false
		}
	}
}

// decide lets a paused request go on, or refuses it. A request that belongs
// to no tab is refused. Errors mean that its tab has closed.
func (b *Browser) decide(e *fetch.EventRequestPaused) {
	isStatic := (e.ResponseErrorReason != "" || e.ResponseStatusCode != 0) && b.static.keep(e, func() ([]byte, bool) {
		got, err := cdp.Call(b.ctx, b.cdp, fetch.GetResponseBody, fetch.GetResponseBodyParams{RequestID: e.RequestID})
		if err != nil {
			return nil, false
		}
		return got.Body, got.Base64encoded // text would have been decoded, and might not be the same bytes
	})
	if e.ResponseErrorReason != "" {
		_ = send(b.ctx, b.cdp, fetch.FailRequest, fetch.FailRequestParams{RequestID: e.RequestID, ErrorReason: e.ResponseErrorReason})
		return
	}
	if isStatic {
		_ = send(b.ctx, b.cdp, fetch.ContinueRequest, fetch.ContinueRequestParams{RequestID: e.RequestID})
		return
	}
	if e.ResponseStatusCode != 0 { // a document of a tab that has no tools
		headers := append(e.ResponseHeaders, &fetch.HeaderEntry{Name: "Permissions-Policy", Value: "tools=()"}) //nolint:gocritic // the event is ours
		_ = send(b.ctx, b.cdp, fetch.ContinueResponse, fetch.ContinueResponseParams{RequestID: e.RequestID, ResponseCode: e.ResponseStatusCode, ResponsePhrase: e.ResponseStatusText, ResponseHeaders: headers})
		return
	}
	t, popup := b.owner(e.FrameID)
	document := e.ResourceType == network.ResourceTypeDocument
	r := newRequest(e.Request, e.ResourceType)
	r.Page, r.InPopup, r.Redirect = t != nil && document && e.FrameID == t.frame, popup && document, e.RedirectedRequestID != ""
	if t == nil || !t.options.Allow(r) || r.InPopup || e.ResourceType == network.ResourceTypeMedia {
		// "Aborted" leaves the tab on the page that it was showing.
		_ = send(b.ctx, b.cdp, fetch.FailRequest, fetch.FailRequestParams{RequestID: e.RequestID, ErrorReason: network.ErrorReasonAborted})
		return
	}
	params := fetch.ContinueRequestParams{RequestID: e.RequestID}
	if document && t.options.NoTools {
		params.InterceptResponse = new(true)
	}
	// A diagnosis times the page's own loading, so it shares nothing.
	if key := staticKey(e.Request, e.ResourceType, t.options.Locale); key != "" && e.NetworkID != "" && !t.options.Diagnose {
		file, wantsAnswer := b.static.lookUp(key, e.NetworkID)
		if file != nil {
			_ = send(b.ctx, b.cdp, fetch.FulfillRequest, fetch.FulfillRequestParams{RequestID: e.RequestID, ResponseCode: http.StatusOK, ResponseHeaders: file.headers, Body: file.body})
			return
		}
		params.InterceptResponse = new(wantsAnswer)
	}
	if extra := t.options.Headers(r.URL); len(extra) > 0 { // these do not follow a redirect
		for name, value := range e.Request.Headers {
			if extra.Get(name) == "" {
				params.Headers = append(params.Headers, &fetch.HeaderEntry{Name: name, Value: fmt.Sprint(value)})
			}
		}
		for name := range extra {
			params.Headers = append(params.Headers, &fetch.HeaderEntry{Name: name, Value: extra.Get(name)})
		}
	}
	_ = send(b.ctx, b.cdp, fetch.ContinueRequest, params)
}
