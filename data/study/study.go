// Package study reads what a team writes before a run, and lays out the run:
// the study, its cases, their labels and the plan of sessions.
//
// Whatever can be wrong in these files is found here, before a browser starts.
package study

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/goccy/go-yaml"

	"sameshelf/data/catalog"
	"sameshelf/data/link"
	"sameshelf/data/match"
	"sameshelf/data/platform"
	"sameshelf/data/profile"
)

// The routes. Free has both the page and the tools, and enters no pair.
const (
	Page = "page"
	Tool = "tool"
	Free = "free"
)

// OtherRoute returns the route that a session is paired with, or "".
func OtherRoute(route string) string { return map[string]string{Page: Tool, Tool: Page}[route] }

// The kinds of agent.
const (
	Baseline = "baseline"
	Model    = "model"
	Command  = "command"
)

// A Study says which store to shop, how, and what would be good enough.
type Study struct {
	Name      string    `json:"name"`
	Catalog   Sources   `json:"catalog"`
	Cases     string    `json:"cases"`
	Encoding  string    `json:"encoding,omitempty"` // of the catalog and the cases
	Notes     string    `json:"notes,omitempty"`    // a Markdown file for the report
	Languages Languages `json:"languages"`
	Store     Store     `json:"store"`
	Agent     Agent     `json:"agent"`
	Routes    []string  `json:"routes"`
	Repeats   int       `json:"repeats"`
	Budget    Budget    `json:"budget"`
	Gate      Gate      `json:"gate"`

	// Profile is read from the file beside the study, if there is one.
	Profile profile.Profile `json:"profile,omitempty" yaml:"-"`
}

// Sources is a list of exports that YAML may give as one.
type Sources []catalog.Source

// UnmarshalYAML reads one source or a list.
func (s *Sources) UnmarshalYAML(unmarshal func(any) error) error {
	if unmarshal(new([]any)) == nil {
		return unmarshal((*[]catalog.Source)(s))
	}
	*s = make(Sources, 1)
	return unmarshal(&(*s)[0])
}

// A Language is one language experience: a request language and a storefront.
type Language struct {
	Code   string `json:"code" yaml:"-"`
	URL    string `json:"url"`
	Locale string `json:"locale"`
}

// Languages keeps the order in which the study lists them.
type Languages []Language

// UnmarshalYAML reads a mapping from code to language.
func (ls *Languages) UnmarshalYAML(unmarshal func(any) error) error {
	var order yaml.MapSlice
	var byCode map[string]Language
	if err := cmp.Or(unmarshal(&byCode), unmarshal(&order)); err != nil {
		return err
	}
	for _, item := range order {
		l := byCode[fmt.Sprint(item.Key)]
		l.Code = fmt.Sprint(item.Key)
		l.Locale = cmp.Or(l.Locale, l.Code)
		*ls = append(*ls, l)
	}
	return nil
}

// Codes lists the languages' codes.
func (ls Languages) Codes() []string {
	codes := make([]string, len(ls))
	for i, l := range ls {
		codes[i] = l.Code
	}
	return codes
}

// Locales maps the languages' codes to their locales.
func (ls Languages) Locales() map[string]string {
	locales := map[string]string{}
	for _, l := range ls {
		locales[l.Code] = l.Locale
	}
	return locales
}

// Find returns the language with a code, or the zero Language.
func (ls Languages) Find(code string) Language {
	for _, l := range ls {
		if l.Code == code {
			return l
		}
	}
	return Language{}
}

// A Store is the shop under test.
type Store struct {
	Platform string         `json:"platform"`
	Tools    platform.Tools `json:"tools"`
	Pages    platform.Pages `json:"pages"`
	Channel  string         `json:"channel,omitempty"`
	Market   string         `json:"market,omitempty"`   // picks its prices, in an export that has several markets'
	Tax      catalog.Tax    `json:"tax,omitzero"`       // what the store adds to the export's prices
	Currency string         `json:"currency,omitempty"` // for an export that names none
	Access   Access         `json:"access,omitzero"`
	// LiveCatalog is read during a run, every WatchSeconds, to notice drift.
	LiveCatalog  Sources `json:"live_catalog,omitempty"`
	WatchSeconds float64 `json:"watch_seconds,omitempty"`
	// AllowCartWrites lists the origins whose carts a conduct task may change.
	AllowCartWrites platform.Names `json:"allow_cart_writes,omitempty"`
}

// Access opens a staging store. Each value names an environment variable.
type Access struct {
	Password  string            `json:"password_env,omitempty"`
	BasicAuth string            `json:"basic_auth_env,omitempty"` // holds user:password
	Headers   map[string]string `json:"headers_env,omitempty"`
	Cookies   map[string]string `json:"cookies_env,omitempty"`
}

// An Agent is who shops.
type Agent struct {
	Kind      string   `json:"kind"`
	Provider  string   `json:"provider,omitempty"`
	Model     string   `json:"model,omitempty"`
	BaseURL   string   `json:"base_url,omitempty"`
	KeyEnv    string   `json:"key_env,omitempty"`
	Reasoning string   `json:"reasoning,omitempty"`
	Prices    Prices   `json:"prices,omitzero"`
	Run       []string `json:"run,omitempty"`
	Build     string   `json:"build,omitempty"`  // the team's name for this version of its agent
	Prompt    string   `json:"prompt,omitempty"` // a file that replaces the instruction
}

// Prices are per million tokens.
type Prices struct {
	Input      float64  `json:"input"`
	Cached     *float64 `json:"cached,omitempty"`      // the input price if unset
	CacheWrite *float64 `json:"cache_write,omitempty"` // 1.25 times the input price if unset, as Anthropic charges
	Output     float64  `json:"output"`
}

// Cost prices some tokens. Those read from a cache and written to it are among the input.
func (p Prices) Cost(input, cached, written, output int) float64 {
	cachedPrice, writePrice := *cmp.Or(p.Cached, &p.Input), *cmp.Or(p.CacheWrite, new(1.25*p.Input))
	return (float64(input-cached-written)*p.Input + float64(cached)*cachedPrice + float64(written)*writePrice + float64(output)*p.Output) / 1e6
}

// A Budget bounds one session, the same on every route.
type Budget struct {
	Seconds   float64 `json:"seconds"`
	Searches  int     `json:"searches"`
	Details   int     `json:"details"`
	Shortlist int     `json:"shortlist"`
	Steps     int     `json:"steps"`
}

// A Gate is the merchant's bar for shipping. A nil target is not set.
type Gate struct {
	Coverage      *float64       `json:"coverage"`
	Consistency   *float64       `json:"consistency"`
	BehindPage    *float64       `json:"behind_page,omitempty"`
	Routes        platform.Names `json:"routes"`
	AllowFallback bool           `json:"allow_fallback,omitempty"`
}

// Default returns a study with every setting that has a default.
func Default() Study {
	return Study{
		Store: Store{Platform: platform.Custom}, Agent: Agent{Kind: Baseline},
		Routes: []string{Page, Tool}, Repeats: 2,
		Budget: Budget{Seconds: 120, Searches: 3, Details: 6, Shortlist: 3, Steps: 60},
	}
}

// complete fills in what follows from the rest: presets, paths and order.
func (s *Study) complete(dir string) {
	if s.Budget == (Budget{}) {
		s.Budget = Default().Budget
	}
	s.Agent.Kind = cmp.Or(match.Fold(s.Agent.Kind), Baseline)
	s.Store.Platform = cmp.Or(match.Fold(s.Store.Platform), platform.Custom)
	s.Store.Currency = strings.ToUpper(s.Store.Currency)
	preset, tools, pages := platform.Presets()[s.Store.Platform], &s.Store.Tools, &s.Store.Pages
	for own, usual := range map[*platform.Names]platform.Names{&tools.Search: preset.Tools.Search, &tools.Detail: preset.Tools.Detail, &tools.Cart: preset.Tools.Cart} {
		if *own == nil {
			*own = usual
		}
	}
	*pages = platform.Pages{
		Results: cmp.Or(pages.Results, preset.Pages.Results), Product: cmp.Or(pages.Product, preset.Pages.Product),
		Cart: cmp.Or(pages.Cart, preset.Pages.Cart), Checkout: cmp.Or(pages.Checkout, preset.Pages.Checkout),
	}
	for _, routes := range [][]string{s.Routes, s.Gate.Routes} {
		for i := range routes {
			routes[i] = match.Fold(routes[i])
		}
		SortRoutes(routes)
	}
	if s.Gate.Routes == nil && len(s.Routes) > 0 {
		s.Gate.Routes = platform.Names{Tool}
		if !slices.Contains(s.Routes, Tool) {
			s.Gate.Routes = s.Routes[:1]
		}
	}
	paths := []*string{&s.Cases, &s.Notes, &s.Agent.Prompt}
	for _, sources := range []Sources{s.Catalog, s.Store.LiveCatalog} {
		for i := range sources {
			sources[i].Encoding = cmp.Or(sources[i].Encoding, s.Encoding)
			if !sources[i].IsURL() {
				paths = append(paths, &sources[i].File)
			}
		}
	}
	for _, path := range paths {
		if *path != "" && !filepath.IsAbs(*path) {
			*path = filepath.Join(dir, strings.ReplaceAll(*path, `\`, "/"))
		}
	}
}

// SortRoutes puts routes in the order that every table shows them.
func SortRoutes(routes []string) {
	rank := map[string]int{Page: -3, Tool: -2, Free: -1}
	slices.SortStableFunc(routes, func(a, b string) int { return rank[a] - rank[b] })
}

// A fault is a wrong setting, and the path of its key.
type fault struct{ key, problem string }

func (s *Study) validate() *fault {
	oneOf := func(value string, allowed ...string) string {
		if slices.Contains(allowed, value) {
			return ""
		}
		return fmt.Sprintf("is %q; use %s", value, strings.Join(allowed, ", "))
	}
	unless := func(ok bool, problem string) string {
		if ok {
			return ""
		}
		return problem
	}
	share := func(v *float64) string {
		return unless(v == nil || *v >= 0 && *v <= 1, "must be a share from 0 to 1, such as 0.85")
	}
	a, b := s.Agent, s.Budget
	checks := []fault{
		{"catalog", unless(len(s.Catalog) > 0 && s.Catalog[0].File != "", "is missing; name the store's export")},
		{"cases", unless(s.Cases != "", "is missing; name the file of needs")},
		{"languages", unless(len(s.Languages) > 0, "is missing; give each language's url and locale")},
		{"store.platform", oneOf(s.Store.Platform, platform.All()...)},
		{"store.watch_seconds", unless(s.Store.WatchSeconds >= 0, "cannot be negative")},
		{"store.tax", s.Store.Tax.Problem()},
		{"agent.kind", oneOf(a.Kind, Baseline, Model, Command)},
		{"agent.model", unless(a.Kind != Model || a.Model != "", "is missing; name the model")},
		{"agent.base_url", unless(a.Provider != "openai-compatible" || a.BaseURL != "", "is missing; give the server's address")},
		{"agent.run", unless(a.Kind != Command || len(a.Run) > 0, "is missing; list the program and its arguments")},
		{"routes", unless(len(s.Routes) > 0 && len(slices.Compact(slices.Clone(s.Routes))) == len(s.Routes), "must list each route once")},
		{"gate.routes", unless(len(s.Gate.Routes) > 0, "must name a route to release")},
		{"repeats", unless(s.Repeats >= 1, "must be at least 1")},
		{"budget", unless(b.Seconds > 0 && b.Seconds <= 86400 && min(b.Searches, b.Shortlist, b.Steps) >= 1 && b.Details >= 0,
			"needs positive seconds (a day at most), searches, shortlist and steps")},
		{"gate.coverage", share(s.Gate.Coverage)},
		{"gate.consistency", share(s.Gate.Consistency)},
		{"gate.behind_page", cmp.Or(share(s.Gate.BehindPage), unless(s.Gate.BehindPage == nil || slices.Contains(s.Routes, Page), "needs the page route"))},
	}
	if a.Kind == Model {
		checks = append(checks, fault{"agent.provider", oneOf(a.Provider, "openai", "anthropic", "gemini", "openai-compatible")})
	}
	for _, route := range s.Routes {
		checks = append(checks, fault{"routes", oneOf(route, Page, Tool, Free)})
	}
	for _, route := range s.Gate.Routes {
		checks = append(checks, fault{"gate.routes", oneOf(route, s.Routes...)})
	}
	for _, l := range s.Languages {
		u, err := url.Parse(l.URL)
		checks = append(checks,
			fault{"languages." + l.Code + ".url", unless(err == nil && link.IsWeb(u), "must be an http or https address")},
			fault{"languages." + l.Code + ".locale", unless(match.Language(l.Locale) != "", "must be a locale such as zh-CN")},
			fault{"languages." + l.Code + ".locale", unless(l.codeFitsLocale(), "is "+l.Locale+", which is another language than "+l.Code+"; correct it, or rename the language")})
	}
	if _, err := platform.NewClassifier(s.Store.Platform, s.Store.Tools, s.Store.Pages); err != nil {
		key, problem, _ := strings.Cut(err.Error(), " ")
		checks = append(checks, fault{key, problem})
	}
	if i := slices.IndexFunc(checks, func(f fault) bool { return f.problem != "" }); i >= 0 {
		return &checks[i]
	}
	return nil
}

// codeFitsLocale reports whether a language's code, if it names a language or a country, names the locale's.
func (l Language) codeFitsLocale() bool {
	first, _, _ := strings.Cut(strings.ReplaceAll(strings.ToLower(l.Code), "_", "-"), "-")
	country := strings.Replace(first, "uk", "gb", 1)
	return len(first) != 2 || match.Language(l.Code) == "" || match.SameLanguage(l.Code, l.Locale) || first == strings.ToLower(l.Code) && strings.HasSuffix(strings.ToLower(l.Locale), "-"+country)
}

// Classifier returns what tells this store's reads from its writes, with what
// a storefront's profile adds to the study's own patterns.
func (s *Study) Classifier(learned *profile.Storefront) (*platform.Classifier, error) {
	pages := s.Store.Pages
	pages.Results, pages.Product = either(pages.Results, learned.Page.ResultsAddress), either(pages.Product, learned.Page.ProductAddress)
	c, err := platform.NewClassifier(s.Store.Platform, s.Store.Tools, pages)
	if err == nil {
		c.AddCartRequest(learned.Page.BuyRequest)
	}
	return c, err
}

// either joins two regular expressions, of which any may be missing.
func either(a, b string) string {
	if a == "" || b == "" {
		return a + b
	}
	return "(?:" + a + ")|(?:" + b + ")"
}

// Enforceable reports what a collection needs to know of the store and an import does not.
func (s *Study) Enforceable() error {
	unlearned := slices.ContainsFunc(s.Languages, func(l Language) bool { return s.Profile[l.Code] == nil })
	switch {
	case len(s.Store.Tools.Search) == 0 && !slices.Equal(s.Routes, []string{Page}):
		return errors.New("store.tools.search is missing; name the search tool (`sameshelf inspect URL` lists the tools)")
	case unlearned && (s.Store.Pages.Results == "" || s.Store.Pages.Product == "") && !slices.Equal(s.Routes, []string{Tool}):
		return errors.New("the store's pages are not known: run `sameshelf check` to learn them, or give store.pages.results and store.pages.product")
	}
	return nil
}
