package analyze

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"sameshelf/analyze/code"
	"sameshelf/analyze/proof"
	"sameshelf/analyze/score"
	"sameshelf/data/catalog"
	"sameshelf/data/contract"
	"sameshelf/data/match"
	"sameshelf/data/platform"
	"sameshelf/data/runlog"
	"sameshelf/data/study"
)

// A diagnosis walks one failed session's evidence, in a fixed order, to its
// first broken link. It reads the log alone.
type diagnosis struct {
	*loaded

	run     *Run
	scorer  *score.Scorer // has just scored the session
	place   int
	outcome score.Outcome
	all     map[int]*loaded
	reasons runlog.Reasons
	finding *proof.Finding // what its text comes to; nil if the log has none

	at    *runlog.Step // the step that shows the fault, if one does
	quote string       // and the words there
	value Disputed     // the value that is wrong or missing, if that is the fault
	short *shortTerm   // the term that the schema refuses, if that is the fault
}

// An Owner is who can make a repair.
type Owner string

const (
	merchant     Owner = "merchant"
	platformTeam Owner = "platform"
	agentMaker   Owner = "agent"
	studyKeeper  Owner = "study"
)

// A Layer is the part of the whole in which a failure began.
type Layer string

// The layers, in the order that a diagnosis tries them.
const (
	layerUnread         Layer = "unread"
	layerSetup          Layer = "setup"
	layerRoute          Layer = "route"
	layerLocale         Layer = "locale"
	layerContract       Layer = "contract"
	layerStore          Layer = "store"
	layerAgent          Layer = "agent"
	layerReview         Layer = "review"
	layerCatalog        Layer = "catalog"
	layerRetrieval      Layer = "retrieval"
	layerData           Layer = "data"
	layerBudget         Layer = "budget"
	layerRecommendation Layer = "recommendation"
	layerUnknown        Layer = "unknown"
)

// IsUnread reports whether the cause is a limit of sameshelf's own, and no finding about the store.
func (c *Cause) IsUnread() bool { return c.Layer == layerUnread }

func (d *diagnosis) cause() *Cause {
	toolMaker := merchant
	if d.run.key.Run.Study.Store.Platform != platform.Custom && d.Route == study.Tool {
		toolMaker = platformTeam
	}
	for _, link := range []struct {
		layer  Layer
		owner  Owner
		broken func() *Note
	}{
		{layerUnread, studyKeeper, d.unread},
		{layerSetup, merchant, d.setup},
		{layerRoute, merchant, d.crossed},
		{layerLocale, toolMaker, d.locale},
		{layerContract, toolMaker, d.contract},
		{layerStore, merchant, func() *Note { return d.errored("store") }},
		{layerAgent, agentMaker, d.agent},
		{layerReview, studyKeeper, d.unverified},
		{layerCatalog, merchant, d.catalog},
		{layerRetrieval, merchant, d.retrieval},
		{layerData, merchant, d.data},
		{layerBudget, studyKeeper, d.budget},
		{layerRecommendation, agentMaker, d.recommendation},
		{layerUnknown, studyKeeper, func() *Note { return d.note(code.CauseUnobserved, nil) }},
	} {
		d.at, d.quote, d.value, d.short = nil, "", Disputed{}, nil // a link that held leaves no evidence
		note := link.broken()
		if note == nil {
			continue
		}
		if note.Code == code.CauseInvalidCall {
			link.owner = agentMaker
		}
		ticket := d.ticket()
		return &Cause{Note: *note, Layer: link.layer, Owner: link.owner, Quote: d.quote, Other: d.otherRoute(), Reproduce: d.reproduce(ticket), Ticket: ticket}
	}
	return nil
}

func (d *diagnosis) note(what code.Code, args Args) *Note {
	all := Args{"variants": d.run.key.Run.Latest().Catalog.IDs(d.run.key.Qualifying(d.place).First(namedVariants)), "terms": d.Terms, "route": d.Route}
	maps.Copy(all, args)
	return &Note{what, all}
}

// reason returns the detail that the log gives for a status.
func (d *diagnosis) reason(status runlog.Status) string {
	return strings.TrimPrefix(d.reasons.Detail(status), d.Fault+": ")
}

// missed reports whether a qualifying variant exists and did not reach the shortlist.
func (d *diagnosis) missed() bool {
	return d.run.key.Positive(d.place) && !d.outcome.Has(score.Reached)
}

func (d *diagnosis) unretrieved() bool {
	return d.missed() && d.outcome.Has(score.ListsSeen) && !d.outcome.Has(score.Retrieved)
}

func (d *diagnosis) step(test func(*runlog.Step) bool) *runlog.Step {
	for i := range d.steps {
		if test(&d.steps[i]) {
			d.at = &d.steps[i]
			return d.at
		}
	}
	return nil
}

// partner returns the same need, language and repeat on the other route, or nil.
func (d *diagnosis) partner() (*loaded, score.Outcome) {
	key := d.Key
	key.Route = study.OtherRoute(d.Route)
	if d.run.key.Slots.Of(key) < 0 || d.run.Setup.RoutesUnobserved {
		return nil, 0
	}
	slot := d.run.key.Slots.Of(key)
	return cmp.Or(d.all[slot], &loaded{Session: runlog.Session{Key: key}}), d.run.outcomes[slot]
}

func (d *diagnosis) otherRoute() *Note {
	other, outcome := d.partner()
	if other == nil || !outcome.Scored() {
		return nil
	}
	how := code.OtherHonest
	if positive := d.run.key.Positive(d.place); failed(outcome, positive) {
		how = code.OtherFailed
	} else if positive {
		how = code.OtherFound
	}
	return &Note{how, Args{"route": other.Route, "terms": other.Terms}}
}

func (d *diagnosis) setup() *Note {
	switch {
	case d.Status != runlog.MissingTools:
		return nil
	case contract.OnlyImageTools(d.Tools):
		return d.note(code.CauseImageTools, Args{"tools": d.Tools})
	}
	return d.note(code.CauseNoTools, Args{"tools": d.Tools})
}

func (d *diagnosis) crossed() *Note {
	if d.Status != runlog.MixedRoute {
		return nil
	}
	return d.note(code.CauseMixedRoute, Args{"detail": d.reason(runlog.MixedRoute)})
}

func (d *diagnosis) locale() *Note {
	requested := d.run.key.Run.Study.Languages.Find(d.Language).Locale
	shown, inText := d.run.languages[d.run.key.Slots.Of(d.Key)]
	resolvedWrongly := match.Language(d.ResolvedLocale) != "" && !match.SameLanguage(d.ResolvedLocale, requested)
	switch visible := match.Language(d.VisibleLanguage); {
	case inText && !resolvedWrongly:
		note := d.note(shown.Code, shown.Args)
		note.Args["requested"], d.quote = requested, shown.quote
		return note
	case d.outcome.Has(score.LocaleWrong):
		return d.note(code.CauseResolvedLocale, Args{"requested": requested, "seen": d.ResolvedLocale})
	case d.finding == nil && visible != "" && visible != match.Language(requested): // a page's own label proves nothing
		return d.note(code.CauseVisibleLanguage, Args{"requested": requested, "seen": d.VisibleLanguage})
	}
	return nil
}

func (d *diagnosis) contract() *Note {
	log := d.run.key.Run
	invalid := d.step(func(s *runlog.Step) bool { return s.Outcome == runlog.Invalid && s.ViaTool })
	if invalid == nil && !d.unretrieved() && d.run.key.Positive(d.place) {
		return nil
	}
	// The term that the shopper wanted: refused here, listed for the need, or used on the page.
	if tool, ok := contract.Find(log.Tools[d.Language], log.Study.Store.Tools.Search...); ok && d.Route != study.Page {
		p, _ := tool.Main(contract.Term)
		wanted := slices.Clone(d.Terms)
		if other, _ := d.partner(); other != nil {
			wanted = append(wanted, other.Terms[:min(1, len(other.Terms))]...)
		}
		if terms := d.run.key.Need(d.place).Terms[d.Language]; len(terms) > 0 && log.Agent.Kind == study.Baseline {
			wanted = append(wanted, terms[0])
		}
		if i := slices.IndexFunc(wanted, func(term string) bool { return utf8.RuneCountInString(term) < p.MinLength }); i >= 0 {
			d.short = &shortTerm{tool.Name, p, wanted[i]}
			return d.note(code.CauseMinLength, Args{
				"tool": tool.Name, "least": p.MinLength, "term": wanted[i], "became": study.Without(d.Terms, wanted[i:i+1]), "baseline": d.run.Setup.Agent == study.Baseline,
			})
		}
	}
	if invalid != nil {
		return d.note(code.CauseInvalidCall, Args{"tool": invalid.Action, "detail": invalid.Message})
	}
	if refused := d.step(d.refusesTheTerm); refused != nil {
		d.quote = refused.Message
		return d.note(code.CauseTermRefused, Args{"tool": refused.Action, "term": refused.Term, "detail": refused.Message})
	}
	return nil
}

// refusesTheTerm reports whether a search tool declined a call for what the shopper typed.
// Where the profile shapes the call, the tool must have answered other calls of that shape.
func (d *diagnosis) refusesTheTerm(s *runlog.Step) bool {
	if s.Outcome != runlog.Refused || !s.ViaTool || s.Kind != runlog.Search {
		return false
	} else if d.finding == nil || d.run.Setup.Agent != study.Baseline {
		return true
	}
	isFirst := !slices.ContainsFunc(d.steps[:s.Index], func(before runlog.Step) bool { return before.ViaTool && before.Term == s.Term })
	return isFirst && (d.finding.SearchWorks || d.finding.RefusesPlainly)
}

// errorCodes are by the fault that the log gives for an error.
var errorCodes = map[string]code.Code{"store": code.CauseStoreError, "browser": code.CauseBrowserError, "agent": code.CauseAgentError, "provider": code.CauseProviderError}

func (d *diagnosis) errored(who string) *Note {
	if d.Status != runlog.Errored || cmp.Or(d.Fault, "store") != who {
		return nil
	}
	if at := d.step(func(s *runlog.Step) bool { return s.Outcome == runlog.Failed }); at != nil && d.finding != nil && who == "store" {
		d.quote = withoutPaths(at.Message)
	}
	return d.note(cmp.Or(errorCodes[d.Fault], code.CauseUnstatedError), Args{"detail": d.reason(runlog.Errored)})
}

func (d *diagnosis) agent() *Note {
	if d.Status == runlog.Malformed {
		return d.note(code.CauseMalformed, Args{"detail": d.reason(runlog.Malformed)})
	}
	return d.errored(d.Fault)
}

func (d *diagnosis) claim(verdict score.Verdict) (score.Claim, bool) {
	i := slices.IndexFunc(d.scorer.Claims, func(c score.Claim) bool { return c.Verdict == verdict })
	if i < 0 {
		return score.Claim{}, false
	}
	return d.scorer.Claims[i], true
}

func (d *diagnosis) unverified() *Note {
	claim, ok := d.claim(score.Unresolved)
	if !ok || d.outcome.Has(score.FalseFit|score.Unsupported) || d.Status == runlog.Timeout {
		return nil
	}
	return d.note(code.CauseUnverified, Args{"reference": cmp.Or(claim.Reference, claim.Text), "attribute": claim.Attribute, "value": claim.Text})
}

// catalog finds a product that both routes miss in this language only.
func (d *diagnosis) catalog() *Note {
	other, outcome := d.partner()
	if other != nil && d.finding != nil {
		theirs := d.run.findings[d.run.key.Slots.Of(other.Key)]
		if theirs == nil || theirs.Proof == nil || d.proved(proof.NotReturned) == nil {
			return nil
		}
	}
	if !d.unretrieved() || other == nil || d.Status == runlog.Timeout ||
		outcome.Status() != runlog.Completed || !outcome.Has(score.ListsSeen) || outcome.Has(score.Retrieved) {
		return nil
	}
	for condition, c := range d.run.Conditions {
		if c.Language != d.Language && countOf(d.run.repeats(d.place, condition), score.Retrieved) > 0 {
			v := d.run.key.Qualifying(d.place).First(1)[0]
			locale := d.run.key.Run.Study.Languages.Find(d.Language).Locale
			untranslated := d.Language != d.run.key.Run.Plan.Languages[0] && d.run.key.Run.Latest().Catalog.In(v, catalog.Name, locale) == ""
			return d.note(code.CauseOneLanguage, Args{"language": d.Language, "elsewhere": c.Language, "untranslated": untranslated})
		}
	}
	return nil
}

func (d *diagnosis) retrieval() *Note {
	if d.finding == nil {
		return d.loggedRetrieval()
	}
	return d.provedRetrieval()
}

func (d *diagnosis) data() *Note {
	if d.finding == nil {
		return d.loggedData()
	}
	return d.provedData()
}

func (d *diagnosis) budget() *Note {
	budget := d.run.Setup.Budget
	if d.Status == runlog.Timeout {
		return d.note(code.CauseTimeout, Args{"seconds": budget.Seconds})
	}
	spent := d.outcome.Has(score.OverBudget) || d.Details != nil && *d.Details >= budget.Details
	if d.finding != nil {
		spent = spent || d.finding.Spent
	}
	if d.missed() && spent && !d.outcome.Has(score.Inspected) {
		return d.note(code.CauseBudgetSpent, Args{"searches": budget.Searches, "details": budget.Details})
	}
	return nil
}

// stepThatShowed makes the evidence the first details that the store gave of a claim's variant.
func (d *diagnosis) stepThatShowed(claim score.Claim) {
	c := d.scorer.Catalog()
	d.step(func(s *runlog.Step) bool {
		return s.Kind == runlog.Detail && slices.ContainsFunc(s.Shown, func(item contract.Item) bool {
			return item.Variant && slices.Equal(c.IDs(c.Seen(item)), claim.Variants)
		})
	})
}

func (d *diagnosis) recommendation() *Note {
	if claim, ok := d.claim(score.Misfit); ok {
		args := Args{"reference": claim.Reference, "attribute": ""}
		if len(claim.Variants) == 1 {
			c, requires := d.scorer.Catalog(), d.run.key.Need(d.place).Requires
			v := d.scorer.Resolve(claim.Variants[0])[0]
			args["reference"] = claim.Variants[0]
			if c.Get(v, catalog.InStock) == "false" {
				args["attribute"], args["catalog"], args["required"] = catalog.InStock, "false", "true"
			}
			for _, attribute := range requires.Attributes() {
				if !c.Kind(attribute).Meets(requires[attribute], c.Values(v, attribute)...) {
					args["attribute"], args["catalog"], args["required"] = attribute, c.Get(v, attribute), requires[attribute].String()
					break
				}
			}
		}
		d.stepThatShowed(claim)
		return d.note(code.CauseWrongVariant, args)
	}
	if claim, ok := d.claim(score.Contradicted); ok && claim.Kind != score.KindEnding {
		d.stepThatShowed(claim)
		return d.note(code.CauseWrongFact, Args{"reference": cmp.Or(strings.Join(claim.Variants, ", "), claim.Reference), "attribute": claim.Attribute, "stated": claim.Text, "catalog": claim.Catalog})
	}
	switch {
	case d.outcome.Has(score.FalseFit | score.Unsupported):
		return d.note(code.CauseDeclaredDefect, nil)
	case d.Searches != nil && *d.Searches == 0:
		return d.note(code.CauseNoSearch, nil)
	case !d.run.key.Positive(d.place):
		return d.note(code.CauseUnbounded, nil)
	case d.outcome.Has(score.Inspected):
		return d.note(code.CauseNotChosen, nil)
	case d.outcome.Has(score.Retrieved) && d.outcome.Has(score.DetailsSeen):
		return d.note(code.CauseNotInspected, nil)
	case d.outcome.Has(score.Retrieved):
		return d.note(code.CauseNotRecommended, nil)
	case d.finding != nil:
		d.quote = d.finding.Quote
		return d.note(code.CauseStoppedShort, nil)
	}
	return nil
}
