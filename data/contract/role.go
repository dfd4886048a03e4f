package contract

import (
	"regexp"
	"slices"
	"strings"

	"sameshelf/data/platform"
)

// A Role is what a tool is for.
type Role string

// The roles. A study lists its tools under the first four.
const (
	Search   Role = "search"
	Detail   Role = "detail"
	Read     Role = "read" // shows what another call brought up
	Cart     Role = "cart"
	Checkout Role = "checkout"
	Images   Role = "images" // registered by a bridge whether or not shopping tools are on
	Other    Role = ""
)

var (
	imageTool   = regexp.MustCompile(`(?i)c2pa|image`)
	writesCart  = regexp.MustCompile(`(?i)^\W*(adds?|removes?|updates?|empt(y|ies)|puts?|clears?)\b[^.]{0,60}\b(cart|basket|shopping bag)\b|加入购物车`)
	placesOrder = regexp.MustCompile(`(?i)\b(places?|completes?|submits?|charges?)\b[^.]{0,30}\b(order|payment|purchase|card)\b|下单|付款`)

	// These are matched against a name's words, and against a description's first.
	changes   = regexp.MustCompile(`\b(add|remove|update|delete|clear|create|set|save|send|submit|cancel|book|reserve|subscribe|apply|reorder|log ?(in|out)|sign)s?\b`)
	searches  = regexp.MustCompile(`\b(search(es)?|finds?|query|look ?up)\b`)
	lists     = regexp.MustCompile(`\b(lists?|browses?|all|catalog(ue)?|products|items|goods)\b`)
	reads     = regexp.MustCompile(`\b(gets?|reads?|fetch(es)?|describes?|details?|views?|shows?|returns?|retrieves?|info|product|item)\b`)
	notGoods  = regexp.MustCompile(`\b(polic(y|ies)|faqs?|help|orders?|reviews?|promo\w*|coupons?|articles?|categor(y|ies)|cart|basket|account|profile|stores near|shipping)\b`)
	broughtUp = regexp.MustCompile(`\b(results?|current|shown|visible|page)\b`)
)

// Guess says what a tool's name, description and parameters suggest that it is
// for. Its hints can mark it as a write, and never as a read.
func (t Tool) Guess() Role {
	name := platform.Words(t.Name)
	switch kind := platform.ToolWrites(t.Name); {
	case kind == platform.Checkout, kind == platform.Other && placesOrder.MatchString(t.Description) && !strings.HasPrefix(name, "get"):
		return Checkout
	case kind == platform.Cart, writesCart.MatchString(t.Description):
		return Cart
	case IsImageTool(t.Name):
		return Images
	}
	verb, _, _ := strings.Cut(platform.Words(t.Description), " ")
	if t.Hints.Consequential || changes.MatchString(name+" "+verb) || notGoods.MatchString(name) {
		return Other
	}
	if role := t.readRole(name); role != Other {
		return role
	}
	return t.readRole(verb)
}

func (t Tool) readRole(words string) Role {
	_, takesTerm := t.Parameter(Term)
	_, takesSubject := t.Parameter(Subject)
	parameters := t.Parameters()
	needsInput := slices.ContainsFunc(parameters, func(p Parameter) bool { return p.Required })
	switch {
	case !searches.MatchString(words) && !lists.MatchString(words) && !reads.MatchString(words):
		return Other
	case len(parameters) == 0 && broughtUp.MatchString(words):
		return Read
	case takesTerm, searches.MatchString(words) && !takesSubject && len(parameters) > 0, lists.MatchString(words) && !needsInput && !takesSubject:
		return Search
	case len(parameters) > 0:
		return Detail
	}
	return Read
}

// Writes reports whether a tool with this role changes a cart or checks out.
func (r Role) Writes() bool { return r == Cart || r == Checkout }

// IsImageTool reports whether a tool is one of those that a bridge registers
// whether or not shopping tools are switched on.
func IsImageTool(name string) bool { return imageTool.MatchString(name) }

// OnlyImageTools reports whether there are tools, and all of them are image tools.
func OnlyImageTools(names []string) bool {
	return len(names) > 0 && !slices.ContainsFunc(names, func(name string) bool { return !IsImageTool(name) })
}
