package browser

import (
	"cmp"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"sync"
	"time"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/css"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/inspector"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/storage"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/cdproto/webmcp"
	"github.com/chromedp/chromedp"
	"golang.org/x/sync/errgroup"

	"sameshelf/data/link"
)

var (
	//go:embed watch.js
	watchScript string
	//go:embed snapshot.js
	snapshotScript string
)

// ErrCrashed reports that a tab, or the whole browser, has gone.
var ErrCrashed = errors.New("the tab crashed")

// TabOptions set up one isolated tab.
type TabOptions struct {
	Locale   string
	NoTools  bool                       // WebMCP is switched off in the browser
	Diagnose bool                       // for [Tab.Misplaced]; a page could notice it, so no session has it
	Allow    func(Request) bool         // decides each request; called concurrently
	Headers  func(*url.URL) http.Header // to add to a request
	Cookies  map[string][]*http.Cookie  // by origin
	// Answered hears of each request that the store responded to. It must not block.
	Answered func(Request)
}

// Activity is what a tab did since [Tab.Activity] was last called.
type Activity struct {
	Navigated bool
	Status    int // of the latest document
	Failures  []Failure
	Throttles []Throttle
	Language  string // the latest Content-Language there
	Foreign   string // a tool that ran without our asking
	Inputs    int    // key and pointer events in this document
	// Held lists the WebSockets that a message was kept from.
	Held []string
}

// A Throttle is a request that was answered with HTTP 429.
type Throttle struct {
	Request

	RetryAfter string // the header, if there was one
}

// A Failure is a server error, or a failed connection to the page's own origin.
type Failure struct {
	Request

	Reason string
}

// A Tab is a page in a context of its own: it shares no cookie, storage or history
// with any other, and of what it fetches only [staticFiles]. Close discards it all.
// A context is never reused, since clearing one leaves third-party storage behind.
type Tab struct {
	browser *Browser
	options TabOptions
	context cdp.BrowserContextID
	frame   cdp.FrameID
	frames  map[cdp.FrameID]bool // whether each is a popup; guarded by browser.mu
	session *chromedp.Target
	ctx     context.Context //nolint:containedctx // ends when the tab does
	cancel  context.CancelFunc
	nextID  int
	worlds  map[int]runtime.ExecutionContextID // for the elements, by ID, that are in a frame from another origin

	mu        sync.Mutex
	changed   chan struct{} // closed and replaced when any of the below changes
	url       string
	opened    time.Time
	loading   bool
	requested time.Time // when a navigation was asked for that has not begun
	pending   map[network.RequestID]flight
	position  Position
	starts    int // requests and navigations so far
	crashed   bool
	activity  Activity
	tools     toolState
}

type flight struct {
	Request

	since time.Time
}

// Open makes a tab. The caller must Close it.
func (b *Browser) Open(ctx context.Context, o TabOptions) (*Tab, error) {
	made, err := cdp.Call(ctx, b.cdp, target.CreateBrowserContext, target.CreateBrowserContextParams{})
	if err != nil {
		return nil, err
	}
	t := &Tab{
		browser: b, options: o, context: made.BrowserContextID, nextID: 1, changed: make(chan struct{}),
		frames: map[cdp.FrameID]bool{}, pending: map[network.RequestID]flight{},
	}
	b.mu.Lock()
	b.contexts[t.context] = t
	b.mu.Unlock()
	t.ctx, t.cancel = chromedp.NewContext(b.ctx, chromedp.WithExistingBrowserContext(t.context), chromedp.WithNewWindow(true),
		chromedp.WithRuntimeDisabled(), chromedp.WithDetachOnCancel(), chromedp.WithListener(t.handle))
	stop := context.AfterFunc(ctx, t.cancel)
	defer stop()
	if err = chromedp.Do(t.ctx); err == nil {
		t.session = chromedp.FromContext(t.ctx).Target
		t.mu.Lock()
		t.frame = cdp.FrameID(t.session.TargetID)
		t.mu.Unlock()
		b.learn(t.frame, t, false)
		err = t.configure(ctx)
	}
	if err != nil {
		t.Close()
		return nil, err
	}
	return t, nil
}

func (t *Tab) configure(ctx context.Context) error {
	s, b, o := t.session, t.browser, t.options
	extra := ""
	if o.Diagnose {
		extra = misplacedScript
	}
	script := fmt.Sprintf(`(() => { %s; %s; Object.defineProperty(window, "__sameshelf", {value: {...watchPage({noTools: %t}), ...readPage()}}); %s })()`,
		watchScript, snapshotScript, o.NoTools, extra)
	language, _, _ := strings.Cut(o.Locale, "-")
	var cookies []*network.CookieParam
	for origin, list := range o.Cookies {
		for _, c := range list {
			cookies = append(cookies, &network.CookieParam{Name: c.Name, Value: c.Value, URL: origin, Path: "/", SourcePort: portOf(origin)})
		}
	}
	var work errgroup.Group
	for _, command := range []func() error{
		// chromedp switches these on, and they cost time on every page.
		func() error {
			return errors.Join(send(ctx, s, css.Disable, cdp.Empty{}), send(ctx, s, dom.Disable, cdp.Empty{}))
		},
		func() error { return send(ctx, s, log.Disable, cdp.Empty{}) },
		func() error {
			return send(ctx, s, page.SetLifecycleEventsEnabled, page.SetLifecycleEventsEnabledParams{})
		},
		func() error { return send(ctx, s, target.SetDiscoverTargets, target.SetDiscoverTargetsParams{}) },
		func() error { return send(ctx, s, webmcp.Enable, cdp.Empty{}) },
		func() error {
			return send(ctx, s, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: script})
		},
		func() error {
			return send(ctx, s, emulation.SetUserAgentOverride, emulation.SetUserAgentOverrideParams{AcceptLanguage: strings.TrimSuffix(o.Locale+","+language, ","+o.Locale)})
		},
		func() error {
			return send(ctx, s, emulation.SetLocaleOverride, emulation.SetLocaleOverrideParams{Locale: o.Locale})
		},
		func() error {
			return send(ctx, b.cdp, cdpbrowser.SetDownloadBehavior, cdpbrowser.SetDownloadBehaviorParams{Behavior: "deny", BrowserContextID: t.context})
		},
	} {
		work.Go(command)
	}
	if cookies != nil {
		work.Go(func() error {
			return send(ctx, b.cdp, storage.SetCookies, storage.SetCookiesParams{Cookies: cookies, BrowserContextID: t.context})
		})
	}
	return work.Wait()
}

func portOf(origin string) int64 {
	u := link.Resolve(origin, "")
	port, _ := strconv.ParseInt(cmp.Or(u.Port(), map[string]string{"http": "80", "https": "443"}[u.Scheme]), 10, 64)
	return port
}

// Close discards the tab's context, which also ends a page that is stuck.
func (t *Tab) Close() {
	b := t.browser
	b.mu.Lock()
	delete(b.contexts, t.context)
	b.mu.Unlock()
	ctx, cancel := context.WithTimeout(b.ctx, 10*time.Second)
	defer cancel()
	_ = send(ctx, b.cdp, target.DisposeBrowserContext, target.DisposeBrowserContextParams{BrowserContextID: t.context}) // fails only if the browser has gone
	t.cancel()
	b.mu.Lock()
	maps.DeleteFunc(b.frames, func(_ cdp.FrameID, owner *Tab) bool { return owner == t })
	b.mu.Unlock()
}

// Cookies returns the tab's cookies, by name.
func (t *Tab) Cookies() map[string]string {
	ctx, cancel := context.WithTimeout(t.browser.ctx, 5*time.Second)
	defer cancel()
	var jar struct {
		Cookies []struct {
			Name  string `json:"name"`
			Value string `json:"value"`
		} `json:"cookies"`
	}
	_ = t.browser.cdp.Call(ctx, storage.GetCookies.Method, storage.GetCookiesParams{BrowserContextID: t.context}, &jar) // a crashed browser has none
	cookies := map[string]string{}
	for _, c := range jar.Cookies {
		cookies[c.Name] = c.Value
	}
	return cookies
}

// URL returns the address of the page.
func (t *Tab) URL() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.url
}

// A Position counts how often a tab has moved.
type Position struct {
	Documents int // loaded
	Moves     int // new documents, and new addresses within one
}

// Position returns how often the tab has moved so far.
func (t *Tab) Position() Position {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.position
}

// Activity returns what happened since the last call.
func (t *Tab) Activity() Activity {
	t.mu.Lock()
	defer t.mu.Unlock()
	a := t.activity
	t.activity = Activity{}
	return a
}

// handle takes the tab's events. It runs in the loop that reads them, so it
// sends no command itself.
func (t *Tab) handle(event any) {
	t.mu.Lock()
	defer t.mu.Unlock()
	switch e := event.(type) {
	case *page.EventFrameAttached:
		t.browser.learn(e.FrameID, t, false)
	case *page.EventFrameRequestedNavigation:
		if e.FrameID == t.frame && e.Disposition == page.ClientNavigationDispositionCurrentTab {
			t.requested = time.Now()
			t.starts++
		}
	case *page.EventFrameStartedLoading:
		if e.FrameID == t.frame {
			t.loading, t.requested = true, time.Time{}
			t.starts++
		}
	case *page.EventFrameNavigated:
		if e.Frame.ParentID == "" {
			// A new document announces no end to the old one's tools or requests.
			t.url, t.activity.Navigated, t.tools.list = e.Frame.URL+e.Frame.URLFragment, true, nil
			t.position.Moves++
			t.position.Documents++
			maps.DeleteFunc(t.pending, func(_ network.RequestID, f flight) bool { return !f.Page })
		}
	case *page.EventNavigatedWithinDocument:
		if e.FrameID == t.frame {
			t.url, t.activity.Navigated, t.requested = e.URL, true, time.Time{}
			t.position.Moves++
		}
	case *page.EventDomContentEventFired:
		t.loading = false
	case *page.EventFrameStoppedLoading:
		t.loading = t.loading && e.FrameID != t.frame
	case *page.EventJavascriptDialogOpening:
		go func() { // a shopper dismisses it, and does leave a page that asks
			_ = send(t.ctx, t.session, page.HandleJavaScriptDialog, page.HandleJavaScriptDialogParams{Accept: e.Type == page.DialogTypeBeforeunload})
		}()
	case *inspector.EventTargetCrashed:
		t.crashed = true
		go t.cancel()
	default:
		if !t.handleNetwork(event) && !t.handleTools(event) {
			return
		}
	}
	close(t.changed)
	t.changed = make(chan struct{})
}

func (t *Tab) handleNetwork(event any) bool {
	switch e := event.(type) {
	case *network.EventRequestWillBeSent:
		r := newRequest(e.Request, e.Type)
		r.Page = e.Type == network.ResourceTypeDocument && e.FrameID == t.frame
		isCode := e.Type == network.ResourceTypeScript || e.Type == network.ResourceTypeStylesheet
		// A worker's script has no loader, and its end is announced only to the worker.
		if e.Type == network.ResourceTypeDocument || r.Fetch || isCode && e.LoaderID != "" {
			t.pending[e.RequestID] = flight{r, time.Now()}
			t.starts++
		}
	case *network.EventResponseReceived:
		f, ok := t.pending[e.RequestID]
		if !ok {
			return false
		}
		t.options.Answered(f.Request)
		if f.Page {
			t.activity.Status = int(e.Response.Status)
		}
		t.noteResponse(f.Request, int(e.Response.Status), e.Response.Headers)
	case *network.EventResponseReceivedExtraInfo: // all that is seen of an answer that another origin's page may not read
		t.browser.static.hear(e)
		if f, ok := t.pending[e.RequestID]; ok && e.StatusCode == http.StatusTooManyRequests {
			t.noteResponse(f.Request, http.StatusTooManyRequests, e.Headers)
		}
	case *network.EventLoadingFinished:
		delete(t.pending, e.RequestID)
	case *network.EventLoadingFailed:
		if f, ok := t.pending[e.RequestID]; ok && !e.Canceled && e.ErrorText != "net::ERR_ABORTED" && (f.Page || f.Fetch && t.own(f.URL)) {
			t.fail(f.Request, e.ErrorText)
		}
		delete(t.pending, e.RequestID)
	default:
		return false
	}
	return true
}

func (t *Tab) noteResponse(r Request, status int, headers network.Headers) {
	header := http.Header{}
	for name, value := range headers {
		header.Set(name, fmt.Sprint(value))
	}
	if status == http.StatusTooManyRequests && len(t.activity.Throttles) < 20 {
		t.activity.Throttles = append(t.activity.Throttles, Throttle{r, header.Get("Retry-After")})
	} else if status >= 500 && (r.Page || r.Fetch) {
		t.fail(r, fmt.Sprintf("HTTP %d", status))
	}
	if r.Page || r.Fetch && t.own(r.URL) {
		t.activity.Language = cmp.Or(header.Get("Content-Language"), t.activity.Language)
	}
}

func (t *Tab) fail(r Request, reason string) {
	if len(t.activity.Failures) < 20 {
		t.activity.Failures = append(t.activity.Failures, Failure{r, reason + " from " + r.URL.Path})
	}
}

func (t *Tab) own(u *url.URL) bool { return strings.HasPrefix(t.url, u.Scheme+"://"+u.Host+"/") }

// await blocks until ready, which runs with the tab locked, returns no time to
// wait. It is asked again whenever the tab changes, and when that time is up.
func (t *Tab) await(ctx context.Context, ready func() time.Duration) error {
	for {
		t.mu.Lock()
		wait, changed, crashed := ready(), t.changed, t.crashed
		t.mu.Unlock()
		if crashed || t.ctx.Err() != nil {
			return ErrCrashed
		} else if wait <= 0 {
			return nil
		}
		select {
		case <-changed:
		case <-time.After(wait):
		case <-t.ctx.Done():
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}
