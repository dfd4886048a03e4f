// Package analyze turns run folders into one [Result]: it scores, tabulates,
// diagnoses, compares and decides.
//
// It changes nothing and puts nothing into words. Every diagnosis, warning and
// unmet rule is a [Note], a code with arguments, so that each output shows the
// same ones in any language.
package analyze

import (
	"time"

	"sameshelf/analyze/code"
	"sameshelf/analyze/conduct"
	"sameshelf/analyze/stats"
	"sameshelf/data/contract"
	"sameshelf/data/runlog"
	"sameshelf/data/study"
)

// A Note is something to be said.
type Note struct {
	Code code.Code `json:"code"`
	Args Args      `json:"args,omitempty"`
}

// Args are a note's arguments, by name.
type Args = map[string]any

// The verdicts. Only a release can be Partial.
const (
	Ship       = "ship"
	Partial    = "partial"
	Hold       = "hold"
	Incomplete = "incomplete"
)

// A Result is everything that any output shows. It is summary.json.
type Result struct {
	Format   int      `json:"format"`
	Name     string   `json:"name"`
	Decision Decision `json:"decision"`
	Warnings []Note   `json:"warnings"`
	Runs     []*Run   `json:"runs"` // oldest first
	Totals   Totals   `json:"totals"`
	Story    *Story   `json:"story,omitempty"` // nil for one run
	Notes    string   `json:"-"`               // the team's own, in Markdown
}

// Latest returns the run that the decision rests on.
func (r *Result) Latest() *Run { return r.Runs[len(r.Runs)-1] }

// A Decision is the release's verdict, and each slice's.
type Decision struct {
	Verdict   string            `json:"verdict"`
	Date      time.Time         `json:"date"`
	Gate      study.Gate        `json:"gate"`
	Languages []LanguageVerdict `json:"languages"`
	Slices    []Slice           `json:"slices"`
	Earlier   []EarlierHold     `json:"earlier_holds,omitempty"`
	Covered   []string          `json:"categories_covered"`
	Uncovered []string          `json:"categories_not_covered"`
}

// An EarlierHold is a language and route that an earlier run of the series held.
type EarlierHold struct {
	Run      int    `json:"run"` // from 1
	Phase    string `json:"phase"`
	Language string `json:"language"`
	Route    string `json:"route"`
	// Dropped says that it was left out of the series before it had shipped, and so is still held.
	Dropped bool `json:"dropped,omitempty"`
}

// A LanguageVerdict is one language's part of the release.
type LanguageVerdict struct {
	Language string `json:"language"`
	Verdict  string `json:"verdict"`
	// FallBack is set when the language does not ship and its page route passed.
	FallBack bool `json:"fall_back_on_page"`
	// Unread is set when a slice of its release is.
	Unread bool `json:"unread,omitempty"`
}

// A Slice is the verdict on one language and route.
type Slice struct {
	Language string `json:"language"`
	Route    string `json:"route"`
	Verdict  string `json:"verdict"`
	Gated    bool   `json:"gated"` // it is part of the release
	// Unread says that it is incomplete because sameshelf could not read the store.
	Unread bool   `json:"unread,omitempty"`
	Rules  []Rule `json:"rules"`
}

// Rule returns one of the slice's rules, or the zero Rule.
func (s Slice) Rule(name RuleName) Rule {
	for _, r := range s.Rules {
		if r.Name == name {
			return r
		}
	}
	return Rule{}
}

// A RuleName names a test of the gate.
type RuleName string

// The rules.
const (
	RuleCoverage    RuleName = "coverage"
	RuleConsistency RuleName = "consistency"
	RuleFalseFit    RuleName = "false_fit"
	RuleCritical    RuleName = "critical"
	RuleOpen        RuleName = "open"
	RuleLocale      RuleName = "locale"
	RuleNoMatch     RuleName = "no_match"
	RuleDesign      RuleName = "design"
	RuleUnread      RuleName = "unread"
	RuleBehindPage  RuleName = "behind_page"
	RuleLost        RuleName = "lost"
	RuleSeries      RuleName = "series"
	RuleAge         RuleName = "age"
	RuleConduct     RuleName = "conduct"
)

// A Rule is one test of the gate. Its note says what was seen.
type Rule struct {
	Note

	Name    RuleName `json:"rule"`
	Verdict string   `json:"verdict"` // Ship when it is met

	Seen   *Count `json:"-"` // what it counted; nil if it counts nothing, or that was not observed
	Needed int    `json:"-"` // the least of Seen that meets its target
	Unread bool   `json:"-"` // it is unmet because of unread sessions
}

// A Count is so many of so many.
type Count struct {
	N  int `json:"n"`
	Of int `json:"of"`
}

// Share returns N as a share of Of, or 0.
func (c Count) Share() float64 { return float64(c.N) / float64(max(c.Of, 1)) }

// add counts one more, and whether it holds.
func (c *Count) add(holds bool) {
	c.Of++
	if holds {
		c.N++
	}
}

// An Estimate is a count with 95% limits, which are nil when not estimable.
type Estimate struct {
	Count

	Low  *float64 `json:"low,omitempty"`
	High *float64 `json:"high"`
}

// A Run is the figures of one run. Runs are never pooled.
type Run struct {
	ID          string    `json:"id"`
	Phase       string    `json:"phase"`
	Date        time.Time `json:"date"`
	Exploratory bool      `json:"exploratory"`
	Sessions    Count     `json:"sessions"` // that ran and stand, of those assigned
	Needs       Count     `json:"needs"`    // positive, of all
	// Fresh is how many needs a confirmation has, if no earlier run had any of them.
	Fresh      int         `json:"fresh_needs,omitempty"`
	Failed     int         `json:"failed"` // sessions that did not do what their need called for
	Conditions []Condition `json:"conditions"`
	Pairs      []Pairs     `json:"pairs"`
	Families   []Group     `json:"families,omitempty"`
	Categories []Group     `json:"categories,omitempty"`
	Repairs    []Repair    `json:"repairs,omitempty"`
	Progress   []Progress  `json:"progress,omitempty"`
	Changes    []Note      `json:"changes,omitempty"` // from the run before
	Review     Review      `json:"review"`
	Setup      Setup       `json:"setup"`

	Conduct []conduct.Tally `json:"conduct,omitempty"`
	// Worst are the needs in detail, worst first; Omitted more are left out.
	Worst   []NeedDetail `json:"-"`
	Omitted int          `json:"needs_not_diagnosed"`

	working
}

// Condition returns the figures of a language and route, or nil.
func (r *Run) Condition(language, route string) *Condition {
	if i := r.conditionOf(language, route); i >= 0 {
		return &r.Conditions[i]
	}
	return nil
}

// A Condition is the figures of one language and route. A nil figure was not observed.
type Condition struct {
	Language    string                `json:"language"`
	Route       string                `json:"route"`
	Sessions    int                   `json:"sessions"`
	Statuses    map[runlog.Status]int `json:"statuses"`
	Coverage    Estimate              `json:"coverage"`
	Consistent  Count                 `json:"consistent"`
	Flaky       *int                  `json:"flaky"` // nil with one repeat
	Never       int                   `json:"never"`
	PassK       []float64             `json:"pass_k"`
	FalseFit    *Estimate             `json:"false_fit"`
	Unsupported *Count                `json:"unsupported"`
	Critical    *Count                `json:"critical"`
	Unverified  Count                 `json:"unverified"`
	Unread      Count                 `json:"unread"`
	Open        int                   `json:"open"`
	NoMatch     NoMatch               `json:"no_match"`
	Funnel      Funnel                `json:"funnel"`

	WrongLocale   int    `json:"wrong_locale"`
	UnknownLocale int    `json:"finds_with_unknown_locale"`
	ForeignQuery  int    `json:"finds_with_foreign_query"`
	Recovered     Count  `json:"malformed_then_reached"`
	Unchecked     int    `json:"not_checked"`
	Blocked       int    `json:"blocked"`
	OverBudget    int    `json:"over_budget"`
	UsedTool      int    `json:"used_a_tool"`
	Effort        Effort `json:"effort"`

	// The most that coverage and consistency could come to, if every open or unread session were found.
	bestCoverage, bestConsistent int
	unanswered                   int // no-match needs with no completed session
	doubtful                     int // unread sessions that read a value which differs from the catalog's
}

// NoMatch counts the sessions of needs that have no match.
type NoMatch struct {
	Of       int `json:"of"`
	Invented int `json:"invented"`
	Honest   int `json:"honest"`
	Unclear  int `json:"unclear"`
	Failed   int `json:"failed"`
}

// A Funnel follows the positive sessions. A nil stage was not observed.
type Funnel struct {
	Assigned    int  `json:"assigned"`
	Started     int  `json:"tools_present"` // on the page route: ran at all
	Retrieved   *int `json:"retrieved"`
	Inspected   *int `json:"inspected"`
	Recommended int  `json:"recommended"`
}

// Effort is means per session, where observed.
type Effort struct {
	Seconds     *float64 `json:"seconds"`
	Steps       *float64 `json:"steps"`
	Tokens      *float64 `json:"tokens"`
	Cost        *float64 `json:"cost"`
	CostPerFind *float64 `json:"cost_per_find"`
}

// Cells is a table of matched pairs.
type Cells struct {
	Of       int `json:"of"`
	Both     int `json:"both"`
	ToolOnly int `json:"tool_only"`
	PageOnly int `json:"page_only"`
	Neither  int `json:"neither"`
}

// Pairs compares the routes in one language.
type Pairs struct {
	Language string `json:"language"`
	Cells
	Difference *stats.Interval `json:"difference"`
	// P and PAdjusted are nil on needs that an earlier run had.
	P         *float64 `json:"p"`
	PAdjusted *float64 `json:"p_adjusted"`
	Method    string   `json:"method,omitempty"`
	// Finding is tool, page, inconclusive, open, unread or descriptive.
	Finding   string    `json:"finding"`
	Compliant Cells     `json:"compliant"`
	Planning  *Planning `json:"planning,omitempty"`
}

// Planning is how many positive needs a stated difference would take.
type Planning struct {
	stats.Design

	Needs int `json:"needs"`
}

// A Group is a family or a category of needs.
type Group struct {
	Name  string      `json:"name"`
	Needs int         `json:"needs"`
	Cells []GroupCell `json:"conditions"` // in the order of the run's conditions
}

// A GroupCell is a group in one condition.
type GroupCell struct {
	Language string `json:"language"`
	Route    string `json:"route"`
	Coverage Count  `json:"coverage"`
	Honest   Count  `json:"honest"`
	Defects  int    `json:"defects"` // sessions with a false fit or a critical wrong fact
	Clean    bool   `json:"clean"`   // every session did what it should
}

// A Repair is the failures that share a cause.
type Repair struct {
	Cause

	Route     string    `json:"route"`
	Languages []string  `json:"languages"`
	Needs     int       `json:"needs"`
	Sessions  int       `json:"sessions"`
	Example   study.Key `json:"example"`
	// FixedIn is the later run of the series, from 1, that showed it to be gone; 0 if none did.
	FixedIn int `json:"fixed_in_run,omitempty"`

	Failures []study.Key `json:"-"` // of the sessions that it caused to fail
}

// A Cause is the first broken link of a failure.
type Cause struct {
	Note

	Layer     Layer  `json:"layer"`
	Owner     Owner  `json:"owner"`
	Quote     string `json:"quote,omitempty"` // the store's own words, if the log has them
	Other     *Note  `json:"other_route,omitempty"`
	Reproduce *Note  `json:"reproduce,omitempty"`
	Ticket    Ticket `json:"ticket"`
}

// Progress says how the needs of earlier runs fared in one condition.
type Progress struct {
	Language string `json:"language"`
	Route    string `json:"route"`
	// Before and After are the finds of the first run and of this one, on the needs that both have.
	Before    Count    `json:"before"`
	After     Count    `json:"after"`
	Fixed     []string `json:"fixed"` // by this run: they failed when they were last run
	Weakened  []string `json:"weakened"`
	Lost      []string `json:"lost"`
	Unchecked []string `json:"unchecked"`
	Unread    []string `json:"unread,omitempty"` // found before, and now only unread
}

// Review is what people's rulings changed, in sessions.
type Review struct {
	Rulings     []runlog.Ruling `json:"rulings,omitempty"`
	Settled     int             `json:"settled"`
	Found       int             `json:"now_found"`
	FalseFit    int             `json:"now_false_fit"`
	Unsupported int             `json:"now_unsupported"`
	Unclear     int             `json:"now_unclear"`
}

// Setup is how a run was made. It holds named fields only, so it is safe to share.
type Setup struct {
	Version          string                     `json:"version"`
	Imported         bool                       `json:"imported"`
	RoutesUnobserved bool                       `json:"routes_unobserved"`
	Browser          string                     `json:"browser,omitempty"`
	Agent            string                     `json:"agent"`
	AgentBuild       string                     `json:"agent_build,omitempty"`
	Models           []string                   `json:"models,omitempty"` // the versions that answered
	Reasoning        string                     `json:"reasoning,omitempty"`
	Languages        []study.Language           `json:"languages"`
	Routes           []string                   `json:"routes"`
	Platform         string                     `json:"platform"`
	Channel          string                     `json:"channel,omitempty"`
	Market           string                     `json:"market,omitempty"`
	Currency         string                     `json:"currency,omitempty"`
	SessionType      string                     `json:"session_type"`
	Variants         int                        `json:"variants"`
	Repeats          int                        `json:"repeats"`
	Budget           study.Budget               `json:"budget"`
	Seed             uint32                     `json:"seed"`
	LeftOut          []string                   `json:"left_out,omitempty"`
	Superseded       int                        `json:"superseded"`
	Abandoned        int                        `json:"abandoned"`
	Outages          []Outage                   `json:"outages,omitempty"`
	Verbatim         bool                       `json:"verbatim"` // the log has what each step showed
	Hashes           map[string]string          `json:"hashes"`
	Tools            map[string][]contract.Tool `json:"tools,omitempty"`
	Command          string                     `json:"command"`
}

// An Outage is a cause for which attempts were abandoned and run again.
type Outage struct {
	What     string    `json:"what"`
	From     time.Time `json:"from"`
	Attempts int       `json:"attempts"`
}
