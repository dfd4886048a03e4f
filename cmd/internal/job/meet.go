package job

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/language"

	"sameshelf/collect/learn"
	"sameshelf/collect/probe"
	"sameshelf/collect/route"
	"sameshelf/data/catalog"
	"sameshelf/data/contract"
	"sameshelf/data/link"
	"sameshelf/data/match"
	"sameshelf/data/platform"
	"sameshelf/data/study"
)

// A meeting is a store that has been learned from its address and its export alone.
type meeting struct {
	*study.Inputs // with no needs

	store *route.Store
	feed  []byte // its own list of products, if it has one
}

// meet makes a study of a store. The caller must close the meeting's store.
func (i Init) meet(ctx context.Context, e *Env) (*meeting, error) {
	u, err := url.Parse(i.Store)
	if err != nil || !link.IsWeb(u) || len(i.Files) == 0 {
		return nil, errors.New("init needs --store with the store's http or https address, and --catalog with its export")
	} else if u.User != nil {
		return nil, errors.New("--store has a password in it, which would be written to the study; put user:password in a variable, and name it with --basic-auth-env")
	}
	met := &meeting{Inputs: &study.Inputs{Study: study.Default()}}
	s := &met.Study
	s.Name, s.Catalog, s.Store.Access, s.Languages = u.Hostname()+" discovery", i.sources(), i.Access, study.Languages{{URL: i.Store}}
	keys, err := e.unlock(ctx, s)
	if err != nil {
		return nil, err
	}
	s.Store.Market, s.Store.Tax = i.Market.Name, i.Market.Tax
	c, files, err := i.read(e, keys.Fetch(ctx))
	if err != nil {
		return nil, err
	}
	for _, file := range files {
		met.Files = append(met.Files, study.File{Role: "catalog", Data: file.Data})
	}
	if met.store, err = e.store(s, keys, ""); err != nil {
		return nil, err
	}
	e.Err.Printf("Looking at %s…", i.Store)
	if err = i.survey(ctx, e, met.store, c); err == nil {
		joined, feed := i.joinLive(ctx, e, met.store)
		met.Catalog, met.feed = cmp.Or(joined, c), feed
		err = i.learn(ctx, e, met.store, met.Catalog)
	}
	if err != nil {
		met.store.Close()
		return nil, err
	}
	return met, nil
}

// joinLive adds the store's own feed of products to the export, and has the study
// watch it. It has the IDs, links and stock that an export lacks. It returns nil if there is none.
func (i Init) joinLive(ctx context.Context, e *Env, store *route.Store) (joined *catalog.Catalog, feed []byte) {
	s := store.Study
	path := map[string]string{"shopify": catalog.ShopifyFeed, "woocommerce": catalog.WooFeed}[s.Store.Platform]
	if path == "" || slices.ContainsFunc(s.Catalog, catalog.Source.IsURL) {
		return nil, nil
	}
	// The feed is at the store's root, except that a market's is in its own folder, and WordPress may be in one.
	addresses := []string{link.Resolve(i.Store, "/"+path).String(), route.Address(study.Language{URL: i.Store}, path)}
	if s.Store.Market != "" {
		slices.Reverse(addresses)
	}
	var failure error
	for _, address := range slices.Compact(addresses) {
		live := []catalog.Source{{File: address}}
		joined, files, err := catalog.Load(slices.Concat(s.Catalog, live), s.Market(time.Now()), store.Credentials.Fetch(ctx))
		failure = cmp.Or(failure, err)
		if err == nil {
			s.Store.LiveCatalog = live
			return joined, files[len(files)-1].Data
		}
	}
	e.Out.Printf("Warning: /%s failed (%v). The study goes without its IDs, links and stock, and drift will not be watched. "+
		"If the store throttles bots, send its crawler signature with --header-env, and run init again.", path, failure)
	return nil, nil
}

// survey fills in a study's languages and platform from its opening page.
func (i Init) survey(ctx context.Context, e *Env, store *route.Store, c *catalog.Catalog) error {
	s := store.Study
	inspection, err := probe.Inspect(ctx, store, []probe.Page{{URL: i.Store, Locale: "en-US"}}, 1, func(int, int) {})
	if err != nil {
		return err
	}
	visit := inspection.Pages[0]
	if visit.Error != "" {
		return fmt.Errorf("cannot open the store at %s: %s", i.Store, visit.Error)
	}
	links := alternates(visit)
	for _, locale := range slices.Sorted(maps.Keys(links)) {
		// Only the merchant can say that another origin may have the store's credentials.
		if u, _ := url.Parse(links[locale]); store.Credentials.Given() && !store.Credentials.OnStore(u) {
			e.Out.Printf("%s is on another origin, and is left out; to send it the same credentials, give --language %s=%s.", locale, locale, links[locale])
			delete(links, locale)
		}
	}
	if match.Language(visit.Language) == "" {
		visit.Language = i.unstatedLanguage(e, c)
	}
	if s.Languages, err = languages(visit, i.Languages, links, c); err != nil {
		return err
	}
	if store.Credentials, err = e.unlock(ctx, s); err != nil {
		return err
	}
	s.Store.Platform, s.Store.Currency = cmp.Or(visit.Platform, platform.Custom), c.Currency()
	preset := platform.Presets()[s.Store.Platform]
	s.Store.Pages = preset.Pages
	if _, usual := contract.Find(visit.Tools, preset.Tools.Search...); usual {
		s.Store.Tools = preset.Tools
	}
	if !visit.API || visit.Misplaced != "" {
		s.Routes = []string{study.Page}
	}
	if visit.Misplaced != "" {
		e.Out.Printf("The page registers its tools with %s, which browsers do not read; use document.modelContext.registerTool.", visit.Misplaced)
	}
	return store.Look(ctx, s.Languages[0], nil) // a wall, or a redirect off the store
}

// unstatedLanguage returns the locale of an opening page that does not state one:
// the one that was given for its address, or else a guess from the script of the products' names.
func (i Init) unstatedLanguage(e *Env, c *catalog.Catalog) string {
	for _, locale := range slices.Sorted(maps.Keys(i.Languages)) {
		if strings.TrimSuffix(i.Languages[locale], "/") == strings.TrimSuffix(i.Store, "/") {
			return locale
		}
	}
	var names []string
	for _, v := range c.Sample(learn.Samples) {
		names = append(names, c.Get(v, catalog.Name))
	}
	guess := match.LikelyLanguage(names)
	e.Out.Printf("The page does not state its language, which is taken to be %s. For another, give --language LOCALE=%s.", guess, i.Store)
	return guess
}

// learn fills in a study's profile, tools and currency by shopping its store.
func (i Init) learn(ctx context.Context, e *Env, store *route.Store, c *catalog.Catalog) error {
	s := store.Study
	e.Err.Printf("Learning the store from %d of its products…", len(c.Sample(learn.Samples)))
	explore := len(s.Store.Tools.Search) == 0
	result, err := learn.Store(ctx, store, c, learn.Options{Languages: s.Languages, Explore: explore})
	if err != nil {
		return err
	}
	s.Profile, s.Store.Currency = result.Profile, cmp.Or(s.Store.Currency, result.Currency)
	if explore {
		s.Store.Tools = result.Tools
	}
	e.Out.Printf("Platform: %s. Languages: %s. Search: %s. Details: %s.", s.Store.Platform, strings.Join(s.Languages.Codes(), ", "),
		cmp.Or(strings.Join(s.Store.Tools.Search, ", "), "none found"), cmp.Or(strings.Join(s.Store.Tools.Detail, ", "), "none found"))
	if len(s.Store.Tools.Search) == 0 {
		s.Routes = []string{study.Page}
		e.Out.Printf("The page registers no search tool, so the study has the page route alone; `sameshelf inspect %s` shows what it does register.", i.Store)
	}
	for _, l := range s.Languages {
		if s.Profile.Of(l.Code).Page.Name == "" {
			e.Out.Printf("No product was reached on the page in %s; `sameshelf check` says which step fails.", l.Code)
		}
	}
	if len(s.Languages) == 1 {
		e.Out.Printf("The page links to no other language; add one under languages, or with --language zh-CN=URL.")
	}
	return nil
}

// alternates returns a page's links to its other languages. A staging store
// often links to its live twin, and such links are brought back to staging.
func alternates(visit contract.Visit) map[string]string {
	live, links := visit.Origin, map[string]string{}
	if u, err := url.Parse(cmp.Or(visit.Alternates[visit.Language], visit.Alternates[match.Language(visit.Language)])); err == nil && link.IsWeb(u) {
		live = link.Origin(u)
	}
	for locale, address := range visit.Alternates {
		if u, err := url.Parse(address); err == nil && link.IsWeb(u) && locale != "x-default" {
			links[locale] = address
			if link.Origin(u) == live {
				links[locale] = visit.Origin + u.RequestURI()
			}
		}
	}
	return links
}

// languages lists a store's storefronts, one to a language and script: those given, then
// those linked to. The language of the catalog's own columns comes first.
func languages(visit contract.Visit, given, links map[string]string, c *catalog.Catalog) (study.Languages, error) {
	var list study.Languages
	add := func(locale, address string) {
		code := match.Language(locale)
		if code == "" || slices.ContainsFunc(list, func(l study.Language) bool {
			return match.Language(l.Locale) == code && (l.URL == address || sameScript(l.Locale, locale))
		}) {
			return
		} else if slices.Contains(list.Codes(), code) { // in another script
			code = locale
		}
		list = append(list, study.Language{Code: code, URL: address, Locale: locale})
	}
	for _, locale := range slices.Sorted(maps.Keys(given)) {
		if u, err := url.Parse(given[locale]); err != nil || !link.IsWeb(u) || u.User != nil || match.Language(locale) == "" {
			return nil, errors.New("--language takes a locale and an address with no password, such as zh-CN=https://example.com/zh")
		}
		add(locale, given[locale])
	}
	own := visit.Language
	add(own, cmp.Or(links[own], visit.URL))
	for _, locale := range slices.Sorted(maps.Keys(links)) {
		add(locale, links[locale])
	}
	translated := func(l study.Language) int {
		return len(slices.DeleteFunc(c.Locales(), func(locale string) bool { return !match.SameLanguage(locale, l.Locale) }))
	}
	foreign := func(l study.Language) int {
		if l.Code == match.Language(own) {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(list, func(a, b study.Language) int { return cmp.Or(translated(a)-translated(b), foreign(a)-foreign(b)) })
	return list, nil
}

// sameScript reports whether two locales are most likely written alike, as zh and zh-CN are, and zh-TW is not.
func sameScript(a, b string) bool {
	x, _ := language.Make(a).Script()
	y, _ := language.Make(b).Script()
	return x == y
}
