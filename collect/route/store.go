// Package route runs one session: it offers an agent the actions of its route,
// holds it to the budget and the guard, and records what happened.
//
// Restrictions are enforced in the browser and here, never by asking. The same
// code serves every agent and both routes.
package route

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"

	"sameshelf/collect/access"
	"sameshelf/collect/agent"
	"sameshelf/collect/browser"
	"sameshelf/data/contract"
	"sameshelf/data/platform"
	"sameshelf/data/runlog"
	"sameshelf/data/study"
)

// ToolPatience is how long a page gets to register its tools.
const ToolPatience = 5 * time.Second

// A Store is a study's shop, ready for sessions. It is safe for concurrent use.
type Store struct {
	Study *study.Study
	Keys  *access.Keys

	classifier *platform.Classifier
	options    browser.Options
	validators sync.Map // schema → func([]byte) error
	toolless   sync.Map // language → true, once its page had all its patience and showed no search tool

	mu      sync.Mutex
	browser *browser.Browser
}

// NewStore starts a browser for a study. The caller must Close the store.
func NewStore(s *study.Study, keys *access.Keys, options browser.Options) (*Store, error) {
	store := &Store{Study: s, Keys: keys, options: options}
	if err := store.Reclassify(); err != nil {
		return nil, err
	}
	_, err := store.Browser()
	return store, err
}

// Browser returns the browser, starting another if it has crashed.
func (s *Store) Browser() (*browser.Browser, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.browser != nil && !s.browser.Crashed() {
		return s.browser, nil
	} else if s.browser != nil {
		s.browser.Close()
	}
	var err error
	s.browser, err = browser.Launch(s.options)
	return s.browser, err
}

// Close ends the browser.
func (s *Store) Close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.browser != nil {
		s.browser.Close()
	}
}

// A Trip is one session to run.
type Trip struct {
	Key     study.Key
	Attempt int
	Agent   agent.Agent
	Task    agent.Task
	Budget  study.Budget
	Start   string // the opening page, relative to the language's url
	Conduct bool   // cart tools are offered, and the study's allowed carts may change
	// Watch, if set, sees each step as it ends, with the text that the agent got
	// and the secrets that the session has met.
	Watch func(step runlog.Step, shown string, secrets []string)
	// Spend, if set, hears of each model call, and may stop the run.
	Spend func(tokens int, cost float64)
}

// ErrBrowser reports that the whole browser went, through no fault of the
// session that returns it.
var ErrBrowser = errors.New("the browser crashed")

// Address returns a page of a language's storefront, without any credentials.
func Address(l study.Language, relative string) string {
	base, err := url.Parse(l.URL)
	if err != nil {
		return l.URL
	}
	if base.User = nil; relative == "" {
		return base.String()
	}
	if !strings.HasSuffix(base.Path, "/") {
		base.Path += "/"
	}
	if page, err := base.Parse(relative); err == nil {
		return page.String()
	}
	return base.String()
}

// Look opens a page as a session would, and hands the tab to visit. Its error
// says why no session could start there.
func (s *Store) Look(ctx context.Context, l study.Language, visit func(*browser.Tab) error) error {
	ctx, cancel := context.WithTimeout(ctx, 45*time.Second)
	defer cancel()
	g := newGuard(s, study.Budget{}, nil)
	tab, err := s.open(ctx, l, g, false)
	if err != nil && errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return errors.New("the browser opened no tab in 45 seconds; name another with --browser")
	} else if err != nil {
		return err
	}
	defer tab.Close()
	address := Address(l, "")
	if err = tab.Navigate(ctx, address); err == nil {
		var wall bool
		if err = tab.Settle(ctx, "__sameshelf.snapshot(1).wall", &wall); err == nil {
			err = closed(tab.Activity().Status, wall)
		}
	}
	switch writes := g.end().writes; {
	case err != nil && len(writes) > 0 && writes[0].Kind == offStore:
		return fmt.Errorf("%s redirects to %s, which is another origin; use that address", address, writes[0].Request)
	case err != nil && len(writes) > 0:
		return fmt.Errorf("%s counts as a %s page, so no session may open it; check store.pages", address, writes[0].Kind)
	case errors.Is(err, context.DeadlineExceeded):
		return fmt.Errorf("the store at %s did not finish loading in 45 seconds", address)
	case err != nil:
		return fmt.Errorf("cannot open the store at %s: %w", address, err)
	}
	return visit(tab)
}

// closed says why an opening page is not the store, or returns nil.
func closed(status int, wall bool) error {
	switch {
	case wall || status == http.StatusUnauthorized || status == http.StatusForbidden:
		return errors.New("it shows a password wall or a bot check; give its credentials under store.access, or let this machine through")
	case status >= 400:
		return fmt.Errorf("it answered HTTP %d", status)
	}
	return nil
}

func (s *Store) open(ctx context.Context, l study.Language, g *guard, noTools bool) (*browser.Tab, error) {
	b, err := s.Browser()
	if err != nil {
		return nil, err
	}
	tab, err := b.Open(ctx, browser.TabOptions{
		Locale: l.Locale, NoTools: noTools, Allow: g.allow, Answered: g.answered, Headers: s.Keys.Headers, Cookies: s.Keys.Cookies,
	})
	if err != nil && ctx.Err() == nil {
		return nil, fmt.Errorf("%w: %w", ErrBrowser, err)
	}
	return tab, err
}

// Tools opens a language's page and returns its tools. It fails when a session
// could only fail for a reason that is not the store's.
func (s *Store) Tools(ctx context.Context, l study.Language, needed bool) (tools []contract.Tool, err error) {
	search := s.Study.Store.Tools.Search
	err = s.Look(ctx, l, func(tab *browser.Tab) error {
		var has struct{ API, Secure bool }
		if err := tab.Evaluate(ctx, `({api: "modelContext" in document, secure: isSecureContext})`, &has); err != nil || !needed {
			return err
		} else if !has.Secure {
			return fmt.Errorf("%s is plain HTTP, where browsers have no WebMCP; serve it over HTTPS or on localhost", Address(l, ""))
		} else if !has.API {
			return fmt.Errorf("%s has no WebMCP in this browser; it needs a newer Chromium, or the page sends Origin-Agent-Cluster: ?0", Address(l, ""))
		}
		if err := tab.AwaitTool(ctx, ToolPatience, search...); err != nil {
			return err
		}
		tools = tab.Tools()
		return nil
	})
	if _, found := contract.Find(tools, search...); found || err != nil || !needed {
		return tools, err
	}
	s.toolless.Store(l.Code, true)
	for _, tool := range tools {
		if _, takesTerm := tool.Parameter(contract.Term); takesTerm && !strings.Contains(tool.Name, "polic") {
			return nil, fmt.Errorf("%s registers no tool called %s, but it has %s; correct store.tools.search", Address(l, ""), search[0], tool.Name)
		}
	}
	return tools, nil
}

// validator returns the check for a schema. A schema that is itself invalid
// checks nothing: that is the store's fault, and `inspect` reports it.
func (s *Store) validator(schema []byte) func([]byte) error {
	cached, _ := s.validators.Load(string(schema))
	if check, ok := cached.(func([]byte) error); ok {
		return check
	}
	check, err := contract.Validator(schema)
	if err != nil {
		check, _ = contract.Validator(nil)
	}
	s.validators.Store(string(schema), check)
	return check
}

// Reclassify takes up a change to the study's platform, tools or pages. No
// session may be under way.
func (s *Store) Reclassify() (err error) {
	s.classifier, err = s.Study.Classifier()
	return err
}
