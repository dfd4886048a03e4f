package learn

import (
	"context"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"sameshelf/collect/dom"
	"sameshelf/collect/extract"
	"sameshelf/collect/probe"
	"sameshelf/data/catalog"
	"sameshelf/data/platform"
)

var buyHint = regexp.MustCompile(`cart|buy|basket`)

// stocked returns the sightings of one variant whose stock state in the catalog is "true" or "false".
func (l *learner) stocked(state string) []sighting {
	return slices.DeleteFunc(slices.Clone(l.products), func(s sighting) bool {
		v, one := s.variant()
		return !one || !s.page.IsProduct || l.Catalog.Get(v, catalog.InStock) != state
	})
}

// learnBuy finds the buy control by trying a product's buttons, each offline in a session that is then thrown away.
func (l *learner) learnBuy(ctx context.Context) error {
	onSale := slices.DeleteFunc(slices.Clone(l.products), func(s sighting) bool {
		return !s.page.IsProduct || l.Catalog.Get(s.variants[0], catalog.InStock) == "false"
	})
	isKnown := len(l.Profile.Page.Buy) > 0 && !slices.ContainsFunc(onSale, func(s sighting) bool { return s.page.Buy == nil })
	if len(onSale) == 0 || isKnown {
		return nil
	}
	// A product with no options to choose is the least likely to refuse the click.
	slices.SortStableFunc(onSale, func(a, b sighting) int { return len(a.page.Options) - len(b.page.Options) })
	first, v := onSale[0].page, l.Visit
	v.Start = probe.Relative(first.URL, l.Language)
	buy, request := first.Buy, ""
	candidates := l.buyCandidates(first)
	for i, c := range candidates[:min(len(candidates), maxTries)] {
		trial, err := probe.TryBuy(ctx, v, func(p *extract.Page) *extract.Control {
			if now := l.buyCandidates(p); p.IsProduct && i < len(now) {
				return now[i]
			}
			return nil
		})
		if err != nil {
			return err
		}
		if trial != nil && (trial.Request != "" || trial.InPage) {
			buy, request = c, trial.Request
			break
		}
	}
	if buy != nil {
		l.describeBuy(onSale, buy, request)
	}
	return nil
}

// buyCandidates lists the controls that may be a product's buy control, a first guess first.
func (l *learner) buyCandidates(p *extract.Page) []*extract.Control {
	others := slices.DeleteFunc(p.BuyCandidates(), func(c *extract.Control) bool { return c == p.Buy || l.Catalog.Vocabulary().KnowsAny(c.Name) })
	if p.Buy == nil {
		return others
	}
	return append([]*extract.Control{p.Buy}, others...)
}

// describeBuy puts the first sighting's buy control into the profile, as the other products have it too.
func (l *learner) describeBuy(onSale []sighting, buy *extract.Control, request string) {
	page := &l.Profile.Page
	selector := best(l.propose([]example{{nodes: []*dom.Node{buy.Node}}}, buyHint), func(selector string) int {
		if own := onSale[0].page.Own(selector); len(own) == 0 || own[0] != buy.Node {
			return 0
		}
		score := 1
		for _, s := range l.products {
			own := s.page.Own(selector)
			if slices.ContainsFunc(own, func(n *dom.Node) bool { return n.Text() != own[0].Text() }) {
				return 0 // it takes in other controls
			} else if len(own) > 0 {
				score++
			}
		}
		return score
	})
	if selector != "" {
		page.Buy = []string{selector}
	}
	if label := buy.Node.Text(); label != "" && !l.givesAway(label) && !digits.MatchString(label) {
		page.BuyLabels = []string{label}
	}
	page.BuyRequest = l.generalRequest(request)
}

// generalRequest reduces a request to its method, path and routing. It returns
// "" for one that names a product, or that browsing the store also sends.
func (l *learner) generalRequest(request string) string {
	parts := strings.SplitN(request, " ", 3)
	if len(parts) < 2 || !strings.HasPrefix(parts[1], "/") {
		return ""
	}
	u, err := url.Parse(parts[1])
	if err != nil {
		return ""
	}
	general := parts[0] + " " + u.EscapedPath()
	for pair := range strings.SplitSeq(u.RawQuery, "&") {
		if name, _, _ := strings.Cut(pair, "="); platform.IsRouting(name) {
			general += "?" + pair
			break
		}
	}
	isPage := slices.ContainsFunc(l.products, func(s sighting) bool { return s.page.Resolve("").Path == u.Path }) && !strings.Contains(general, "?")
	isShared := slices.ContainsFunc(l.passed, func(read string) bool { return strings.HasPrefix(read, general) }) || sharedEndpoint.MatchString(general)
	if isPage || isShared || l.givesAway(general) {
		return ""
	}
	return general
}

// sharedEndpoint matches the addresses that take reads and writes alike.
var sharedEndpoint = regexp.MustCompile(`(?i)(graphql(\.json)?|gql|rpc|mcp|ajax(\.php)?|batch|api|/)$`)
