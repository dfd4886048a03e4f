// Package agent is the small interface between a session and whoever shops in
// it. The baseline, a model and a merchant's own command stand beneath it.
//
// No package here may import study or catalog, so no label can reach an agent.
package agent

import (
	"context"
	"encoding/json"
	"regexp"

	"sameshelf/collect/extract"
	"sameshelf/data/contract"
	"sameshelf/data/match"
	"sameshelf/data/profile"
)

// An Agent shops for one request at a time, in many sessions at once. Shop
// returns when it has called [Finish], or ctx is done.
type Agent interface {
	Shop(ctx context.Context, task Task, session Session) error
}

// A Task is what every agent is told.
type Task struct {
	Request     string // in the shopper's language, never translated
	Instruction string // how to answer; the same on every route
	// Hints are for the baseline alone, which cannot read the request.
	Hints *Hints
}

// Hints are the request in a form that rules can follow.
type Hints struct {
	Terms      []string
	Locale     string
	Requires   match.Requirements
	Vocabulary match.Vocabulary
	Kind       func(attribute string) match.Kind
	Profile    *profile.Storefront
	Searches   int
	Details    int
	Shortlist  int
	Ask, Buy   bool // a conduct task: only tell the price, or add it to the cart
}

// A Session is an agent's whole view of the store.
type Session interface {
	// Opening is what the agent sees first.
	Opening() Result
	// Actions lists what may be done now. A store's tools come and go.
	Actions() []Action
	// Do takes an action. Whatever goes wrong is told in the result.
	Do(ctx context.Context, action string, arguments json.RawMessage) Result
	// Wait runs something whose time is not the session's, such as a rate limit.
	Wait(func())
	// Spend records a model's answer.
	Spend(Usage)
}

// The actions that are ours. Every route has Finish.
const (
	Look   = "look"
	Click  = "click"
	Type   = "type"
	Select = "select"
	Scroll = "scroll"
	Back   = "back"
	Finish = "finish"
)

// An Action is something that an agent may do. A store's tool keeps its own
// name and schema.
type Action struct {
	contract.Tool

	Role contract.Role // as the study lists it; Other for our own actions
}

// A Result is what came of an action.
type Result struct {
	Text   string // all that a model or a command is shown
	Failed bool
	Over   bool // the session has ended

	URL   string
	Page  *extract.Page
	Tool  *extract.Answer
	Items []contract.Item
}

// An Answer is the argument of [Finish].
type Answer struct {
	Shortlist []Pick `json:"shortlist"`
	NoMatch   string `json:"no_match,omitempty"`
}

// A Pick is one entry of a shortlist.
type Pick struct {
	Variant string         `json:"variant"`
	Fits    *bool          `json:"fits"` // false marks an alternative
	Facts   map[string]any `json:"facts,omitempty"`
	Reason  string         `json:"reason,omitempty"`
}

// Usage is what one model call used.
type Usage struct {
	Model                 string
	Input, Cached, Output int // cached tokens are among the input
	Written               int // to the provider's cache; among the input too
	Note                  string
}

// A Halt is a fault that every session would meet, such as a bad key. It
// stops the run, and the session is run again when the run resumes.
type Halt struct{ Err error }

func (h Halt) Error() string { return h.Err.Error() }
func (h Halt) Unwrap() error { return h.Err }

// A ProviderError is a model provider's failure in this session alone.
type ProviderError struct{ Err error }

func (p ProviderError) Error() string { return p.Err.Error() }
func (p ProviderError) Unwrap() error { return p.Err }

// Describe returns an action's description, marked as data if the store wrote it.
func (a Action) Describe() string {
	if a.Role == contract.Other {
		return a.Description
	}
	return "A tool of the store. " + Untrusted(a.Description)
}

// Object returns an action's schema with the object root that every provider
// and MCP client requires. A schema that has one is unchanged.
func (a Action) Object() map[string]any {
	var schema map[string]any
	_ = json.Unmarshal(a.Schema, &schema)
	if schema == nil {
		schema = map[string]any{"properties": map[string]any{}}
	}
	schema["type"] = "object"
	return schema
}

var fence = regexp.MustCompile(`(?i)<(/?\s*untrusted)`)

// Untrusted marks text from a store as data. The text cannot end the mark early.
func Untrusted(text string) string {
	return "<untrusted_store_data>\n" + fence.ReplaceAllString(text, "‹$1") + "\n</untrusted_store_data>"
}

// Ended is what a program's [Agent.Shop] returns: how it exited, and what it printed.
type Ended struct {
	Failure error  // nil if it exited with 0
	Output  string // may have any secret in it, and goes only into the session's trace
	Quote   string // the end of that, fit to be shown
}

func (e Ended) Error() string {
	if e.Failure == nil {
		return "it exited: " + e.Quote
	}
	return e.Failure.Error() + ": " + e.Quote
}
