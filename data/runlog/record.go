// Package runlog owns the run folder: its records, the journal that a
// collection appends to, the Parquet files that it ends with, and worksheets.
//
// The log holds facts and never scores. Nothing in it is edited: whatever
// happens later is an appended [Event]. Secrets are removed as records are
// written, in [Redactor]. docs/run-folder.md specifies the format.
package runlog

import (
	"strings"
	"time"

	"sameshelf/data/contract"
	"sameshelf/data/study"
)

// A Status says how a session ended.
type Status string

// The statuses.
const (
	Completed    Status = "completed"
	MixedRoute   Status = "mixed_route"
	MissingTools Status = "missing_tools"
	Timeout      Status = "timeout"
	Malformed    Status = "malformed"
	Errored      Status = "error"
	Invalidated  Status = "invalidated"
	NotRun       Status = "not_run"
)

// Statuses lists the statuses. When several apply to a session, Invalidated
// wins, and then the first after Completed.
var Statuses = []Status{Completed, MixedRoute, MissingTools, Timeout, Malformed, Errored, Invalidated, NotRun}

// A Session is one attempt at one key. A nil pointer or slice is evidence that
// was not observed.
type Session struct {
	study.Key

	Attempt int
	Status  Status
	Reasons []string // see [Reasons]
	Fault   string   // who failed: store, browser, agent or provider

	Shortlist    []string // presented as fitting, in order
	Alternatives []string
	Facts        []Fact
	Prose        []Fact // each item's reason, as its Value
	NoMatch      string
	Bounded      *bool // it said that nothing was found within its search

	// What an imported log declares, on top of what its answer shows.
	Found, Unverified, FalseFit, Unsupported, Critical *bool

	Searches, Details, Steps, ToolCalls, Blocked *int
	OverBudget                                   *bool
	Terms, Candidates, Inspected, Tools          []string

	RequestedLocale, VisibleLanguage, ResolvedLocale, LocaleEvidence string

	Started                                 time.Time
	Seconds, Waited                         *float64
	Model                                   string // the version that answered
	InputTokens, CachedTokens, OutputTokens *int   // cached tokens are among the input
	Cost                                    *float64
	Catalog                                 string // the hash of its snapshot
}

// A Fact is something that an agent stated about a reference.
type Fact struct {
	Variant   string `json:"variant"`
	Attribute string `json:"attribute,omitempty"`
	Value     string `json:"value"`
}

// What a step was charged as.
const (
	Search = "search"
	Detail = "detail"
)

// How a step ended.
const (
	OK         = "ok"
	Refused    = "refused"     // the store declined a valid call, or a reference was stale
	Failed     = "failed"      // the store or the browser broke
	Invalid    = "invalid"     // the call was malformed
	Stopped    = "blocked"     // the guard stopped it
	OverBudget = "over_budget" // the budget stopped it
)

// A Step is one action of a session. Step 0 is the opening page.
type Step struct {
	study.Key `json:"-"`

	Attempt   int             `json:"-"`
	Index     int             `json:"step"`
	Action    string          `json:"action"`
	ViaTool   bool            `json:"via_tool,omitempty"`
	Arguments string          `json:"arguments,omitempty"` // JSON, exactly as sent
	Kind      string          `json:"kind,omitempty"`      // Search, Detail or ""
	Charged   bool            `json:"charged,omitempty"`
	Opened    bool            `json:"opened,omitempty"` // a search led straight to a product, and was charged a detail too
	Term      string          `json:"term,omitempty"`
	Outcome   string          `json:"outcome"`
	Message   string          `json:"message,omitempty"`
	URL       string          `json:"url,omitempty"`
	Text      string          `json:"text,omitempty"` // what the agent was shown, word for word
	Shown     []contract.Item `json:"shown"`          // nil if the reader did not understand the answer
	Writes    []Write         `json:"writes,omitempty"`
	Bytes     int             `json:"-"` // of text given to the agent
	Seconds   float64         `json:"-"`
}

// A Control is a search that is no session of the plan: for nonsense, or for a
// product's exact name. It shows what the answers of a language and route look like.
type Control struct {
	Language string   `json:"language"`
	Route    string   `json:"route"`
	Term     string   `json:"term"`
	Plain    bool     `json:"plain,omitempty"` // it went on first guesses, without the profile
	Tools    []string `json:"tools,omitempty"` // all that were registered at any time
	Steps    []Step   `json:"steps"`
}

// The kinds of write.
const (
	WriteCart     = "cart"
	WriteCheckout = "checkout"
	WriteOffStore = "off_store"
	WriteTool     = "tool"   // a tool or an action that is not the session's to use
	WriteUnknown  = "write"  // not known to be a read, and so stopped
	WriteUnseen   = "unseen" // a click on a product's control whose purpose is not known; it may change a cart inside the page
	WritePassed   = "passed" // a request other than GET that was taken for a read
)

// A Write is a request, call or click that could change something or leave the store.
type Write struct {
	Kind    string `json:"kind"`
	Request string `json:"request"`
	Stopped bool   `json:"stopped"`
}

// A Record is a finished session with all that it left.
type Record struct {
	Session Session
	Steps   []Step
	Trace   string   // what the agent sent and was shown
	Secrets []string // met during the session, such as its cookies
}

// The kinds of event.
const (
	EventCreated     = "created"
	EventStart       = "start"
	EventAttempt     = "attempt"
	EventAbandoned   = "abandoned"
	EventInvalidated = "invalidated"
	EventWatched     = "catalog_checked"
	EventRefrozen    = "refrozen"
	EventRuling      = "ruling"
	EventControl     = "control"
)

// An Event is something that happened to a run.
type Event struct {
	Kind    string     `json:"kind"`
	Time    time.Time  `json:"time"`
	Key     *study.Key `json:"key,omitempty"`
	Attempt int        `json:"attempt,omitempty"`
	Detail  string     `json:"detail,omitempty"`
	// Frozen gives the hashes of files that this event froze, by path.
	Frozen map[string]string `json:"frozen,omitempty"`
	// Catalog is the hash of a snapshot: the one frozen, or the live one seen.
	Catalog string  `json:"catalog,omitempty"`
	Ruling  *Ruling `json:"ruling,omitempty"`
	Spent   *Spend  `json:"spent,omitempty"` // by an abandoned attempt
	// Outage is set when an attempt was abandoned because the store was failing or refusing every shopper.
	Outage  bool     `json:"outage,omitempty"`
	Control *Control `json:"control,omitempty"`
}

// A Spend is what model calls have used.
type Spend struct {
	Tokens int     `json:"tokens"`
	Cost   float64 `json:"cost"`
}

// A Ruling is a person's answer on one claim. The claim's ID covers the need,
// the claim and the catalog row, so the ruling holds in any run with all three.
type Ruling struct {
	Claim    string    `json:"claim"`
	Kind     string    `json:"kind"`
	Text     string    `json:"text"`
	Answer   string    `json:"answer"`
	Reviewer string    `json:"reviewer"`
	Time     time.Time `json:"time"`
}

// Reasons say why a session has its status. The log keeps each as "status: detail".
type Reasons []string

// Reason returns a reason as the log keeps it.
func Reason(status Status, detail string) string { return string(status) + ": " + detail }

// Detail returns the first detail that is given for a status, or "".
func (reasons Reasons) Detail(status Status) string {
	for _, reason := range reasons {
		if detail, ok := strings.CutPrefix(reason, Reason(status, "")); ok {
			return detail
		}
	}
	return ""
}
