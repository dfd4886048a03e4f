// Package route runs one session: it offers an agent the actions of its route,
// holds it to the budget and the guard, and records what happened.
//
// Restrictions are enforced in the browser and here, never by asking. The same
// code serves every agent and both routes.
package route

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"sync"

	"sameshelf/collect/access"
	"sameshelf/collect/agent"
	"sameshelf/collect/browser"
	"sameshelf/collect/extract"
	"sameshelf/data/contract"
	"sameshelf/data/match"
	"sameshelf/data/platform"
	"sameshelf/data/profile"
	"sameshelf/data/runlog"
	"sameshelf/data/study"
)

// A Store is a study's shop, ready for sessions. It is safe for concurrent use.
type Store struct {
	Study       *study.Study
	Credentials *access.Credentials
	Pace        Pace

	options     browser.Options
	validators  sync.Map // schema → func([]byte) error
	classifiers sync.Map // by the patterns that each was made from
	// toolless has each language whose page had all its patience and showed no
	// search tool, with where it misplaced its tools, or "".
	toolless sync.Map
	digits   func() (map[string]int, error) // the browser's minor units

	mu      sync.Mutex
	browser *browser.Browser
}

// NewStore starts a browser for a study. The caller must Close the store.
func NewStore(s *study.Study, keys *access.Credentials, options browser.Options) (*Store, error) {
	store := &Store{Study: s, Credentials: keys, options: options}
	store.digits = sync.OnceValues(func() (map[string]int, error) {
		b, err := store.Browser()
		if err != nil {
			return nil, err
		}
		return b.MinorDigits()
	})
	_, err := store.Browser()
	return store, err
}

// MinorDigits returns the number of digits in a currency's minor unit, as the store's scripts would have it.
func (s *Store) MinorDigits(currency string) int {
	if !match.IsCode(currency) {
		return match.Decimals(currency)
	}
	table, _ := s.digits() // a browser that cannot answer is about to end its sessions too
	if digits, known := table[currency]; known {
		return digits
	}
	return match.Decimals(currency)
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
	// Profile, if set, stands in for the study's while the store is being learned.
	Profile *profile.Storefront
	// Learning gives tools longer to register. With Explore, any tool that is
	// plainly a search or a read may be called, listed or not.
	Learning, Explore bool
	// Watch, if set, sees each step as it ends, with the text that the agent got
	// and the secrets that the session has met.
	Watch func(step runlog.Step, shown string, secrets func() []string)
	// Spend, if set, hears of each model call, and may stop the run.
	Spend func(tokens int, cost float64)
	// Suspect, if set, hears that the store failed a step. An error says that it
	// is failing everyone, and ends the session.
	Suspect func(context.Context) error
	Urgent  bool // it does not wait for the store's [Pace]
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
	base.User = nil
	if relative == "" {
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

// Reader returns a new reader for a language. learned is nil for the study's own profile.
func (s *Store) Reader(l study.Language, learned *profile.Storefront) (*extract.Reader, error) {
	r := &extract.Reader{Profile: cmp.Or(learned, s.Study.Profile.Of(l.Code)), Locale: l.Locale, Currency: s.Study.Store.Currency, MinorDigits: s.MinorDigits}
	page := r.Profile.Page
	key := fmt.Sprint(s.Study.Store.Platform, s.Study.Store.Tools, s.Study.Store.Pages, page.ResultsAddress, "\n", page.ProductAddress, "\n", page.BuyRequest)
	cached, _ := s.classifiers.Load(key)
	var err error
	r.Addresses, _ = cached.(*platform.Classifier)
	if r.Addresses == nil {
		if r.Addresses, err = s.Study.Classifier(r.Profile); err == nil {
			s.classifiers.Store(key, r.Addresses)
		}
	}
	return r, err
}

func (s *Store) newGuard(r *extract.Reader, b study.Budget, mayAddTo []string) *guard {
	return &guard{writes: writePolicy{addresses: r.Addresses, onStore: s.Credentials.OnStore, mayAddTo: mayAddTo}, budget: newBudget(b), now: intent{cause: reading}}
}

// open makes a tab that a guard watches.
func (s *Store) open(ctx context.Context, g *guard, o browser.TabOptions) (*browser.Tab, error) {
	b, err := s.Browser()
	if err != nil {
		return nil, err
	}
	o.Allow, o.Answered, o.Headers, o.Cookies = g.allow, g.answered, s.Credentials.Headers, s.Credentials.Cookies
	tab, err := b.Open(ctx, o)
	if err != nil && ctx.Err() == nil {
		return nil, fmt.Errorf("%w: %w", ErrBrowser, err)
	}
	g.do(func() { g.tab = tab })
	return tab, err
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
