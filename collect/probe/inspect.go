// Package probe gathers live facts about a store for inspect, init and check.
//
// A probe goes through the same browser, guard and shopping code as a session,
// so it sees what a session would. Its calls are logged apart, and nothing
// that it learns reaches an agent.
package probe

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"sameshelf/collect/browser"
	"sameshelf/collect/extract"
	"sameshelf/collect/route"
	"sameshelf/data/contract"
	"sameshelf/data/link"
	"sameshelf/data/platform"
	"sameshelf/data/profile"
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
		if link.IsLoopback(&url.URL{Host: host}) { // our own machine needs no courtesy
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

func read(ctx context.Context, store *route.Store, page Page, v *contract.Visit) error {
	b, err := store.Browser()
	if err != nil {
		return err
	}
	// With no study's patterns and no profile: the page may be any store's.
	addresses, _ := platform.NewClassifier(platform.Custom, platform.Tools{}, platform.Pages{})
	reader := &extract.Reader{Profile: &profile.Storefront{}, Addresses: addresses}
	tab, err := b.Open(ctx, browser.TabOptions{
		Locale: page.Locale, Diagnose: true, Headers: store.Credentials.Headers, Cookies: store.Credentials.Cookies, Answered: func(browser.Request) {},
		// The page that was asked for may be a checkout; it still may not write.
		Allow: func(r browser.Request) bool {
			kind := addresses.Request(r.Method, r.URL, r.Body, r.Asset)
			return !r.Beacon && !platform.IsCollector(r.URL) && kind != platform.Cart && (kind != platform.Checkout || r.Method == http.MethodGet)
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
	if err := cmp.Or(route.Closed(tab.Activity().Status, false), tab.AwaitTool(ctx, route.ToolPatience/2)); err != nil {
		return err
	}
	document, err := tab.Snapshot(ctx, "")
	if err != nil {
		return err
	}
	shown := reader.Page(document)
	v.Tools, v.Product = tab.Tools(), productOn(shown)
	if shown.BrokenData != nil {
		v.BrokenData = shown.BrokenData.Error()
	}
	if len(v.Tools) == 0 {
		if v.Misplaced, err = tab.Misplaced(ctx); err != nil || shown.IsWall() {
			return cmp.Or(err, route.Closed(0, true))
		}
	}
	marker := `""`
	for name, preset := range platform.Presets() {
		if preset.Marker != "" {
			marker = fmt.Sprintf("(%s) ? %q : %s", preset.Marker, name, marker)
		}
	}
	v.Origin = link.Origin(shown.Resolve(""))
	err = tab.Settle(ctx, `({api: "modelContext" in document, secure_context: isSecureContext, language: document.documentElement.lang, platform: `+marker+`,
		alternates: Object.fromEntries([...document.querySelectorAll("link[hreflang],a[hreflang]")].map((l) => [l.hreflang, l.href]))})`, v)
	if err == nil {
		v.Trials, err = tab.Trials(ctx)
	}
	return err
}

// productOn returns what a page shows of its product, or nil if it shows none.
func productOn(p *extract.Page) *contract.Product {
	if !p.IsProduct {
		return nil
	}
	observed := func(text string) *string {
		if text == "" {
			return nil
		}
		return &text
	}
	shown := p.Displayed
	product := &contract.Product{Name: observed(shown.Name), Currency: observed(shown.Facts[extract.Currency]), SKU: observed(cmp.Or(shown.SKU, p.Items[0].SKU))}
	if price := shown.Facts[extract.Price]; price != "" {
		product.Price = new(json.Number(price))
	}
	if stock := shown.Facts[extract.InStock]; stock != "" {
		product.InStock = new(stock == "true")
	}
	return product
}
