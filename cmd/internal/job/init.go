package job

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/language"

	"sameshelf/analyze/audit"
	"sameshelf/analyze/draft"
	"sameshelf/analyze/review"
	"sameshelf/collect/learn"
	"sameshelf/collect/probe"
	"sameshelf/collect/route"
	"sameshelf/data/catalog"
	"sameshelf/data/contract"
	"sameshelf/data/link"
	"sameshelf/data/match"
	"sameshelf/data/owned"
	"sameshelf/data/platform"
	"sameshelf/data/profile"
	"sameshelf/data/study"
	"sameshelf/data/table"
	"sameshelf/report"
)

// Init writes a study and drafts its needs, or drafts another holdout.
type Init struct {
	Exports

	Dir, Store string
	Languages  map[string]string // locale → address, beside those that the store links to
	Access     study.Access
	Holdout    bool
}

// liveProducts is init's copy of a Shopify store's products.json.
const liveProducts = "live-products.json"

// Run does the job.
func (i Init) Run(ctx context.Context, e *Env) error {
	if i.Holdout {
		return i.holdout(ctx, e)
	}
	u, err := url.Parse(i.Store)
	if err != nil || !link.IsWeb(u) || len(i.Files) == 0 {
		return errors.New("init needs --store with the store's http or https address, and --catalog with its export")
	} else if u.User != nil {
		return errors.New("--store has a password in it, which would be written to the study; put user:password in a variable, and name it with --basic-auth-env")
	} else if _, err := os.Stat(filepath.Join(i.Dir, "study.yaml")); err == nil {
		return fmt.Errorf("%s already has a study, and nothing is overwritten; name another folder, or draft fresh needs with --holdout", i.Dir)
	}
	s := study.Default()
	s.Name, s.Catalog, s.Store.Access, s.Languages = u.Hostname()+" discovery", i.sources(), i.Access, study.Languages{{URL: i.Store}}
	keys, err := e.unlock(ctx, &s)
	if err != nil {
		return err
	}
	s.Store.Market, s.Store.Tax = i.Market.Name, i.Market.Tax
	c, _, err := i.read(e, keys.Fetch(ctx))
	if err != nil {
		return err
	}
	store, err := e.store(&s, keys, "")
	if err != nil {
		return err
	}
	defer store.Close()
	e.Err.Printf("Looking at %s…", i.Store)
	if err := i.survey(ctx, e, store, c); err != nil {
		return err
	}
	outputs := owned.Files{"study.schema.json": table.Bytes(study.StudySchema), "cases.schema.json": table.Bytes(study.CasesSchema)}
	if joined, feed := i.joinLive(ctx, e, store); joined != nil {
		c, outputs[liveProducts] = joined, table.Bytes(feed)
	}
	if err := i.learn(ctx, e, store, c); err != nil {
		return err
	}
	if len(s.Profile) > 0 {
		outputs[study.ProfileFile("study.yaml")] = table.Bytes(append([]byte(profile.Heading+"\n"), s.Profile.YAML()...))
	}
	d, err := drafter(ctx, store, c)
	if err != nil {
		return err
	}
	if s.Store.Currency == "" {
		e.Out.Printf("To fill in: store.currency, which neither the export nor the store names; add it to the requests too.")
	}
	dir, _ := filepath.Abs(i.Dir)
	for n, source := range s.Catalog {
		if path, _ := filepath.Abs(source.File); !source.IsURL() {
			path, _ = filepath.Rel(dir, path)
			s.Catalog[n].File = filepath.ToSlash(path)
		}
	}
	if s.Store.LiveCatalog != nil {
		s.Catalog = append(s.Catalog, catalog.Source{File: liveProducts})
	}
	outputs["study.yaml"] = english().Starter("study.yaml", s)
	return i.write(e, d, outputs, "labels.csv", batch{"cases.yaml", 4}, batch{"confirmation.yaml", 2})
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
		joined, files, err := catalog.Load(slices.Concat(s.Catalog, live), s.Market(time.Now()), store.Keys.Fetch(ctx))
		if failure = cmp.Or(failure, err); err == nil {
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
		if u, _ := url.Parse(links[locale]); store.Keys.Given() && !store.Keys.OnStore(u) {
			e.Out.Printf("%s is on another origin, and is left out; to send it the same credentials, give --language %s=%s.", locale, locale, links[locale])
			delete(links, locale)
		}
	}
	if s.Languages, err = languages(visit, i.Languages, links, c); err != nil {
		return err
	}
	if store.Keys, err = e.unlock(ctx, s); err != nil {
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

// learn fills in a study's profile, tools and currency by shopping its store.
func (i Init) learn(ctx context.Context, e *Env, store *route.Store, c *catalog.Catalog) error {
	s := store.Study
	e.Err.Printf("Learning the store from %d of its products…", len(c.Sample(learn.Samples)))
	explore := len(s.Store.Tools.Search) == 0
	result, err := learn.Store(ctx, store, c, learn.Options{Languages: s.Languages, Explore: explore})
	if err != nil {
		return err
	}
	if s.Profile, s.Store.Currency = result.Profile, cmp.Or(s.Store.Currency, result.Currency); explore {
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
			if links[locale] = address; link.Origin(u) == live {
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
	own := "en"
	if match.Language(visit.Language) != "" {
		own = visit.Language
	}
	add(own, cmp.Or(links[own], visit.URL))
	for _, locale := range slices.Sorted(maps.Keys(links)) {
		add(locale, links[locale])
	}
	translated := func(l study.Language) int {
		return len(slices.DeleteFunc(c.Locales(), func(locale string) bool { return !match.SameLanguage(locale, l.Locale) }))
	}
	foreign := func(l study.Language) int { return map[bool]int{false: 1}[l.Code == match.Language(own)] }
	slices.SortStableFunc(list, func(a, b study.Language) int { return cmp.Or(translated(a)-translated(b), foreign(a)-foreign(b)) })
	return list, nil
}

// sameScript reports whether two locales are most likely written alike, as zh and zh-CN are, and zh-TW is not.
func sameScript(a, b string) bool {
	x, _ := language.Make(a).Script()
	y, _ := language.Make(b).Script()
	return x == y
}

// maxCategories bounds the searches that look for deeper candidates.
const maxCategories = 6

// drafter prepares to draft needs, after seeing how deep the largest categories go.
func drafter(ctx context.Context, store *route.Store, c *catalog.Catalog) (*draft.Drafter, error) {
	s := store.Study
	sizes, example := map[string]int{}, map[string]catalog.Variant{}
	for _, v := range c.Products() {
		if name := c.Get(v, catalog.Category); name != "" && s.Enforceable() == nil {
			sizes[name]++
			example[name] = v
		}
	}
	largest := slices.SortedFunc(maps.Keys(sizes), func(a, b string) int { return cmp.Or(sizes[b]-sizes[a], cmp.Compare(a, b)) })
	var lookups []contract.Lookup
	var category []string // of each lookup
	for _, name := range largest[:min(len(largest), maxCategories)] {
		for _, l := range s.Languages {
			for _, via := range s.Routes {
				lookups = append(lookups, contract.Lookup{Language: l.Code, Route: via, Term: c.Localized(example[name], catalog.Category, l.Locale)})
				category = append(category, name)
			}
		}
	}
	if err := probe.Search(ctx, store, c, lookups); err != nil {
		return nil, err
	}
	wording := map[string]*report.Words{}
	return &draft.Drafter{
		Catalog: c, Study: s,
		Phrase: func(locale string, w draft.Wish) string {
			if _, looked := wording[locale]; !looked {
				wording[locale], _ = report.NewWords(locale)
			}
			// The Chinese wording is simplified.
			if wording[locale] == nil || match.Language(locale) == "zh" && !match.SameLanguage(locale, "zh-Hans") {
				return ""
			}
			return wording[locale].Say("draft.request", report.Args{"subject": w.Subject, "named": w.Named, "options": w.Options, "limit": w.Limit, "currency": w.Currency})
		},
		IsDeep: func(v catalog.Variant, qualifying []string) bool {
			searched := false
			for n := range lookups {
				if category[n] == c.Get(v, catalog.Category) {
					if searched = true; audit.Depth(c, &lookups[n], qualifying) < 2 {
						return false
					}
				}
			}
			return searched
		},
	}, nil
}

// A batch is a file of so many needs in each family.
type batch struct {
	file string
	each int
}

func (i Init) write(e *Env, d *draft.Drafter, outputs owned.Files, labels string, batches ...batch) error {
	known := len(d.Earlier)
	var lines []string
	for _, b := range batches {
		needs, unsupported := d.Draft(b.each)
		if needs == nil {
			return errors.New("no fresh need can be drafted: the catalog has too few named variants in stock")
		}
		outputs[b.file] = english().Starter("cases.yaml", needs)
		lines = append(lines, fmt.Sprintf("%s: %d drafted needs", filepath.Join(i.Dir, b.file), len(needs)))
		if unsupported != nil {
			lines[len(lines)-1] += "; direct needs stand in where this store cannot support a family: " + strings.Join(unsupported, ", ")
		}
	}
	outputs[labels] = func(w io.Writer) error { return review.WriteLabels(w, d.Study.Languages.Codes(), d.Earlier[known:]) }
	if err := owned.Create(i.Dir, outputs); err != nil {
		return err
	}
	path := filepath.Join(i.Dir, "study.yaml")
	e.Out.Printf("%s", strings.Join(lines, "\n"))
	e.Out.Printf("%s: for a second person to list the qualifying variants; take it back with review --apply", filepath.Join(i.Dir, labels))
	if i.Holdout {
		e.next("check", path, "--cases", filepath.Join(i.Dir, batches[0].file))
	} else {
		if len(d.Study.Profile) > 0 {
			e.Out.Printf("%s: what was learned of the store; you can correct any line", study.ProfileFile(path))
		}
		e.Out.Printf("%s: set the gate's two targets, at its end", path)
		e.next("check", path)
	}
	return nil
}

func (i Init) holdout(ctx context.Context, e *Env) error {
	s, err := e.load(ctx, i.Dir, "", true)
	if err != nil {
		return err
	}
	earlier := s.Needs
	others, _ := filepath.Glob(filepath.Join(i.Dir, "confirmation*"))
	for _, path := range others {
		other, err := e.load(ctx, i.Dir, path, true)
		if err != nil {
			return err
		}
		earlier = append(earlier, other.Needs...)
	}
	store, err := e.store(&s.Study, s.keys, "")
	if err != nil {
		return err
	}
	defer store.Close()
	d, err := drafter(ctx, store, s.Catalog)
	if err != nil {
		return err
	}
	d.Earlier = earlier
	return i.write(e, d, owned.Files{}, fmt.Sprintf("labels-%d.csv", len(others)+1), batch{fmt.Sprintf("confirmation-%d.yaml", len(others)+1), 2})
}
