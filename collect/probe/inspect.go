// Package probe gathers live facts about a store for inspect, init and check.
//
// A probe goes through the same browser, guard and shopping code as a session,
// so it sees what a session would. Its calls are logged apart, and nothing
// that it learns reaches an agent.
package probe

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"sameshelf/collect/access"
	"sameshelf/collect/browser"
	"sameshelf/collect/route"
	"sameshelf/data/contract"
	"sameshelf/data/platform"
)

// How gently one host is visited, and how long one page may take.
const (
	perHost      = 2
	hostGap      = 250 * time.Millisecond
	pagePatience = 45 * time.Second
)

// A Page is an address to inspect, and the locale to ask for it in.
type Page struct{ URL, Locale string }

// Inspect lists the tools of pages, some at a time. It calls none of them. A
// page that cannot be opened is recorded with its error.
func Inspect(ctx context.Context, store *route.Store, pages []Page, jobs int, progress func(done, total int)) (*contract.Inspection, error) {
	b, err := store.Browser()
	if err != nil {
		return nil, err
	}
	inspection := &contract.Inspection{Browser: b.Version, Time: time.Now().UTC().Truncate(time.Second), Pages: make([]contract.Visit, len(pages))}
	byHost := map[string][]int{}
	for i, page := range pages {
		u, err := url.Parse(page.URL)
		if err != nil {
			return nil, err
		}
		byHost[u.Host] = append(byHost[u.Host], i)
	}
	var work errgroup.Group
	var mu sync.Mutex
	slots, done := make(chan struct{}, jobs), 0
	for host, own := range byHost {
		queue := make(chan int, len(own))
		for _, i := range own {
			queue <- i
		}
		close(queue)
		lanes, gap := perHost, hostGap
		if strings.HasPrefix(host, "127.0.0.1:") || strings.HasPrefix(host, "localhost:") { // our own machine needs no courtesy
			lanes, gap = jobs, 0
		}
		for range lanes {
			work.Go(func() error {
				for i := range queue {
					slots <- struct{}{}
					inspection.Pages[i] = visit(ctx, store, pages[i])
					<-slots
					mu.Lock()
					done++
					progress(done, len(pages))
					mu.Unlock()
					if ctx.Err() != nil {
						return context.Cause(ctx)
					} else if len(queue) > 0 {
						time.Sleep(gap)
					}
				}
				return nil
			})
		}
	}
	return inspection, work.Wait()
}

func visit(ctx context.Context, store *route.Store, page Page) contract.Visit {
	v := contract.Visit{URL: page.URL, Tools: []contract.Tool{}}
	ctx, cancel := context.WithTimeout(ctx, pagePatience)
	defer cancel()
	if err := read(ctx, store, page, &v); errors.Is(err, context.DeadlineExceeded) {
		v.Error = fmt.Sprintf("it did not finish loading in %s", pagePatience)
	} else if err != nil {
		v.Error = err.Error()
	}
	return v
}

var errWall = errors.New("it shows a password wall or a bot check; give its credentials with --password-env, --basic-auth-env, --header-env or --cookie-env")

func read(ctx context.Context, store *route.Store, page Page, v *contract.Visit) error {
	b, err := store.Browser()
	if err != nil {
		return err
	}
	writes, _ := platform.NewClassifier(platform.Custom, platform.Tools{}, platform.Pages{})
	tab, err := b.Open(ctx, browser.TabOptions{
		Locale: page.Locale, Headers: store.Keys.Headers, Cookies: store.Keys.Cookies, Answered: func(browser.Request) {},
		// The page that was asked for may be a checkout; it still may not write.
		Allow: func(r browser.Request) bool {
			kind := writes.Write(r.Method, r.URL, r.Body, r.Asset)
			return kind == platform.Other || kind == platform.Checkout && r.Method == http.MethodGet
		},
	})
	if err != nil {
		return err
	}
	defer tab.Close()
	if err := tab.Navigate(ctx, page.URL); err != nil {
		return err
	}
	if err := tab.Settle(ctx, "null", nil); err != nil {
		return err
	}
	if status := tab.Activity().Status; status == http.StatusUnauthorized {
		return errWall
	} else if status >= 400 {
		return fmt.Errorf("it answered HTTP %d", status)
	}
	if err := tab.AwaitTool(ctx, route.ToolPatience/2); err != nil {
		return err
	}
	if len(tab.Tools()) == 0 { // only then can it be a wall, which takes reading the whole page to tell
		var wall bool
		if err := tab.Settle(ctx, "__sameshelf.snapshot(1).wall", &wall); err != nil {
			return err
		} else if wall && len(tab.Tools()) == 0 {
			return errWall
		}
	}
	marker := `""`
	for name, preset := range platform.Presets() {
		if preset.Marker != "" {
			marker = fmt.Sprintf("(%s) ? %q : %s", preset.Marker, name, marker)
		}
	}
	err = tab.Settle(ctx, `({api: "modelContext" in document, secure_context: isSecureContext, language: document.documentElement.lang, platform: `+marker+`,
		alternates: Object.fromEntries([...document.querySelectorAll("link[hreflang],a[hreflang]")].map((l) => [l.hreflang, l.href]))})`, v)
	if v.Tools = tab.Tools(); err == nil {
		v.Trials, err = tab.Trials(ctx)
	}
	if u, _ := url.Parse(tab.URL()); u != nil && err == nil {
		v.Origin = access.Origin(u)
	}
	return err
}
