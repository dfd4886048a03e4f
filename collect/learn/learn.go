// Package learn works out a store's profile from its catalog.
//
// It shops for about ten products whose names, prices and stock the catalog
// gives, and looks for where those values appear. A place that most of the
// products agree on goes into the profile; one product that disagrees there is
// left for `check` to report. Nothing here depends on the store's language.
//
// Learning goes through the same guard as a session, and never writes.
package learn

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"sameshelf/collect/extract"
	"sameshelf/collect/probe"
	"sameshelf/collect/route"
	"sameshelf/data/catalog"
	"sameshelf/data/contract"
	"sameshelf/data/match"
	"sameshelf/data/platform"
	"sameshelf/data/profile"
	"sameshelf/data/study"
)

// Samples is how many products a store is learned from.
const Samples = 10

// A Result is what was learned.
type Result struct {
	// Profile has each language in which any product was reached.
	Profile profile.Profile
	// Tools are those that worked, by role. If no search did, it has those that look like one.
	Tools    platform.Tools
	Currency string // the code that the store showed, or ""
}

// A learner learns one language of a store.
type learner struct {
	probe.Visit // its Profile is the one being learned

	samples []catalog.Variant
	roles   platform.Tools
	// links are addresses of samples that another language was seen to have.
	links map[catalog.Variant]string

	home     *extract.Page // the opening page, once any overlay is gone
	nonsense *extract.Page // what a search for nonsense showed
	wide     *extract.Page // and one for a common word
	tabTries int
	lists    []listing
	products []sighting
	passed   []string // requests other than GET that browsing the store set off

	mu       sync.Mutex // the page and the tools are learned at once, and both add to these
	labels   map[string]string
	shows    map[string]bool
	currency string
}

// Options say what to learn.
type Options struct {
	Languages study.Languages
	// Given has what a person has already said of how to get about, and may be nil.
	Given profile.Profile
	// Explore also tries the tools that the study does not list, if they are plainly searches or reads.
	Explore bool
}

// Store learns a store on its study's routes.
func Store(ctx context.Context, store *route.Store, c *catalog.Catalog, o Options) (Result, error) {
	routes, languages, known := store.Study.Routes, o.Languages, o.Given
	learners, tools := make([]*learner, len(languages)), make([]map[string]profile.Tool, len(languages))
	work, inner := errgroup.WithContext(ctx)
	samples := c.Sample(Samples)
	for i, language := range languages {
		l := &learner{samples: samples, labels: map[string]string{}, shows: map[string]bool{}}
		l.Visit = probe.Visit{Store: store, Catalog: c, Language: language, Profile: waysOf(known.Of(language.Code)), Explore: o.Explore}
		learners[i] = l
		if !slices.Equal(routes, []string{study.Tool}) {
			work.Go(func() error { return l.page(inner) })
		}
		if !slices.Equal(routes, []string{study.Page}) {
			work.Go(func() (err error) {
				tools[i], err = l.tools(inner, known.Of(language.Code))
				return err
			})
		}
	}
	if err := work.Wait(); err != nil {
		return Result{}, err
	}
	result := Result{Profile: profile.Profile{}}
	for i, l := range learners {
		if err := l.borrow(ctx, learners); err != nil {
			return result, err
		}
		if len(result.Tools.Search) == 0 || len(tools[i]) > 0 && len(result.Tools.Detail)+len(result.Tools.Read) == 0 {
			result.Tools = l.roles
		}
		// Where one language's search finds nothing, its tools are still built like the others'.
		l.Profile.Tools = tools[i]
		for _, other := range tools {
			if len(l.Profile.Tools) == 0 {
				l.Profile.Tools = other
			}
		}
		if len(l.Profile.Tools) > 0 || l.Profile.Page.Name != "" {
			result.Profile[l.Language.Code], result.Currency = l.finish(), cmp.Or(result.Currency, l.currency)
		}
	}
	return result, nil
}

// waysOf returns the lines of a profile that say how to reach products, which learning starts from.
func waysOf(known *profile.Storefront) *profile.Storefront {
	p := known.Page
	return &profile.Storefront{Page: profile.Page{Dismiss: p.Dismiss, SearchOpener: p.SearchOpener, SearchBox: p.SearchBox, SearchButton: p.SearchButton, Browse: p.Browse}}
}

// page learns the visible store: first enough from a few products to tell its
// pages apart, and then everything from them all.
func (l *learner) page(ctx context.Context) error {
	if err := l.findWayIn(ctx); err != nil {
		return err
	}
	return l.readSamples(ctx)
}

// scouts is how many products are opened before any address is known.
const scouts = 3

func (l *learner) readSamples(ctx context.Context) error {
	// A third round is for when the first left the reader unable to tell a product's page.
	for round := 0; round < 2 || round == 2 && slices.ContainsFunc(l.products, func(s sighting) bool { return !s.page.IsProduct }); round++ {
		if err := l.visitSamples(ctx, round > 0); err != nil || len(l.products) == 0 {
			return err
		}
		l.learnAddresses()
		l.learnLists()
		l.learnName()
		l.learnNotation()
		l.learnPrice()
		// Other buttons are tried in the next round, so the one that buys must be known by then.
		if round == 0 {
			if err := cmp.Or(l.reread(), l.learnBuy(ctx)); err != nil {
				return err
			}
		}
	}
	l.learnSKU()
	l.learnFacts()
	l.learnNothing()
	if err := cmp.Or(l.learnBuy(ctx), l.learnCategories(ctx), l.learnPaging(ctx)); err != nil {
		return err
	}
	l.learnStock()
	l.learnIdentity()
	return nil
}

// reread reads the sightings again, by what has been learned since they were seen.
func (l *learner) reread() error {
	for i := range l.products {
		reader, err := l.Store.Reader(l.Language, l.Profile)
		if err != nil {
			return err
		}
		l.products[i].page = reader.Page(l.products[i].page.Document)
	}
	return nil
}

// borrow helps a language in which no product was reached. It tries the
// addresses that worked in another, and failing that takes that one's places.
func (l *learner) borrow(ctx context.Context, all []*learner) error {
	i := slices.IndexFunc(all, func(other *learner) bool { return len(other.products) > 0 })
	if i < 0 || len(l.products) > 0 {
		return nil
	}
	l.links = map[catalog.Variant]string{}
	for _, s := range all[i].products {
		l.links[s.product] = probe.Relative(s.page.URL, all[i].Language)
	}
	if err := l.readSamples(ctx); err != nil {
		return err
	}
	own, lent := &l.Profile.Page, all[i].Profile.Page
	if len(l.products) == 0 {
		lent.ResultsAddress, lent.ProductAddress, lent.Nothing, lent.SoldOut, lent.BuyLabels = own.ResultsAddress, "", own.Nothing, nil, nil
		*own = lent
	}
	own.SearchBox, own.SearchOpener = cmp.Or(own.SearchBox, lent.SearchBox), cmp.Or(own.SearchOpener, lent.SearchOpener)
	own.ResultLink, own.More = cmp.Or(own.ResultLink, lent.ResultLink), cmp.Or(own.More, lent.More)
	return nil
}

func (l *learner) finish() *profile.Storefront {
	maps.DeleteFunc(l.labels, func(_, attribute string) bool { return attribute == "" })
	if len(l.labels) > 0 {
		l.Profile.Labels = l.labels
	}
	l.Profile.Shows = slices.DeleteFunc(l.Catalog.Attributes(), func(attribute string) bool { return !l.shows[attribute] })
	return l.Profile
}

// saw records the attributes that an item shows as the catalog has them, and its currency.
func (l *learner) saw(item contract.Item, v catalog.Variant) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, attribute := range l.Catalog.Attributes() {
		inName := attribute == catalog.Category && slices.ContainsFunc(l.Catalog.Values(v, attribute), func(value string) bool { return match.Mentions(item.Name, value) })
		shown := slices.ContainsFunc(l.Catalog.Values(v, attribute), func(value string) bool {
			return extract.Shows(item, value) || match.Mentions(item.Facts[attribute], value) || match.Mentions(strings.Join(item.Options, " "), value)
		})
		l.shows[attribute] = l.shows[attribute] || shown || inName || attribute == catalog.Name
	}
	if code := item.Facts[extract.Currency]; match.IsCode(code) {
		l.currency = cmp.Or(l.currency, code)
	}
}

// label records that the store calls an attribute by a word of its own.
func (l *learner) label(word, attribute string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.shows[attribute] = true
	if earlier, seen := l.labels[word]; seen && earlier != attribute {
		l.labels[word] = "" // it names no one attribute
	} else if match.Attribute(word) != attribute && match.Attribute(word) != "" {
		l.labels[word] = attribute
	}
}

func (l *learner) name(v catalog.Variant) string {
	return l.Catalog.Localized(v, catalog.Name, l.Language.Locale)
}

// has reports whether a text is a variant's value of an attribute, in any language.
func (l *learner) has(v catalog.Variant, attribute, text string) bool {
	return slices.ContainsFunc(l.Catalog.Values(v, attribute), func(value string) bool { return l.Catalog.Kind(attribute).Same(value, text) })
}

// facts lists the attributes that are neither a name, a price nor a stock state.
func (l *learner) facts() []string {
	return study.Without(l.Catalog.Attributes(), []string{catalog.Name, catalog.Price, catalog.Currency, catalog.InStock, "tags"})
}

// givesAway reports whether a piece of markup or wording has one of the samples' own values in it.
func (l *learner) givesAway(text string) bool {
	c, slug := l.Catalog, "-"+match.Slug(text)+"-"
	for _, first := range l.samples {
		for _, v := range c.Siblings(first) {
			for _, column := range []string{catalog.VariantID, catalog.ProductID, catalog.SKU, catalog.Handle, catalog.Name} {
				if slices.ContainsFunc(c.Values(v, column), func(value string) bool { return len(value) > 1 && strings.Contains(slug, "-"+match.Slug(value)+"-") }) {
					return true
				}
			}
		}
	}
	return false
}

func (l *learner) commonTerm() string { return l.Catalog.CommonWord(l.Language.Locale) }

// mostCommon returns the key with the highest count, and of several such the first in order.
func mostCommon(counts map[string]int) (key string, count int) {
	for k, n := range counts {
		if n > count || n == count && k < key {
			key, count = k, n
		}
	}
	return key, count
}
