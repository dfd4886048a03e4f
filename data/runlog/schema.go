package runlog

import (
	"time"

	"sameshelf/data/contract"
)

// sessionColumns and stepColumns are the schema. Each line ties a column to a
// field, for writing and reading alike.
var sessionColumns = columns[Session]{
	text("need", func(s *Session) *string { return &s.Need }),
	text("language", func(s *Session) *string { return &s.Language }),
	text("route", func(s *Session) *string { return &s.Route }),
	count("repeat", func(s *Session) *int { return &s.Repeat }),
	count("attempt", func(s *Session) *int { return &s.Attempt }),
	text("status", func(s *Session) *string { return (*string)(&s.Status) }),
	list("reasons", func(s *Session) *[]string { return &s.Reasons }),
	text("fault", func(s *Session) *string { return &s.Fault }),
	list("shortlist", func(s *Session) *[]string { return &s.Shortlist }),
	list("alternatives", func(s *Session) *[]string { return &s.Alternatives }),
	encoded("facts", func(s *Session) *[]Fact { return &s.Facts }),
	encoded("prose", func(s *Session) *[]Fact { return &s.Prose }),
	text("no_match", func(s *Session) *string { return &s.NoMatch }),
	maybeFlag("bounded", func(s *Session) **bool { return &s.Bounded }),
	maybeFlag("declared_found", func(s *Session) **bool { return &s.Found }),
	maybeFlag("declared_unverified", func(s *Session) **bool { return &s.Unverified }),
	maybeFlag("declared_false_fit", func(s *Session) **bool { return &s.FalseFit }),
	maybeFlag("declared_unsupported", func(s *Session) **bool { return &s.Unsupported }),
	maybeFlag("declared_critical", func(s *Session) **bool { return &s.Critical }),
	maybeCount("searches", func(s *Session) **int { return &s.Searches }),
	maybeCount("details", func(s *Session) **int { return &s.Details }),
	maybeCount("steps", func(s *Session) **int { return &s.Steps }),
	maybeCount("tool_calls", func(s *Session) **int { return &s.ToolCalls }),
	maybeCount("blocked", func(s *Session) **int { return &s.Blocked }),
	maybeFlag("over_budget", func(s *Session) **bool { return &s.OverBudget }),
	list("terms", func(s *Session) *[]string { return &s.Terms }),
	list("candidates", func(s *Session) *[]string { return &s.Candidates }),
	list("inspected", func(s *Session) *[]string { return &s.Inspected }),
	list("tools", func(s *Session) *[]string { return &s.Tools }),
	text("requested_locale", func(s *Session) *string { return &s.RequestedLocale }),
	text("visible_language", func(s *Session) *string { return &s.VisibleLanguage }),
	text("resolved_locale", func(s *Session) *string { return &s.ResolvedLocale }),
	text("locale_evidence", func(s *Session) *string { return &s.LocaleEvidence }),
	instant("started", func(s *Session) *time.Time { return &s.Started }),
	maybeNumber("seconds", func(s *Session) **float64 { return &s.Seconds }),
	maybeNumber("waited_seconds", func(s *Session) **float64 { return &s.Waited }),
	text("model", func(s *Session) *string { return &s.Model }),
	maybeCount("input_tokens", func(s *Session) **int { return &s.InputTokens }),
	maybeCount("cached_tokens", func(s *Session) **int { return &s.CachedTokens }),
	maybeCount("output_tokens", func(s *Session) **int { return &s.OutputTokens }),
	maybeNumber("cost", func(s *Session) **float64 { return &s.Cost }),
	text("catalog_hash", func(s *Session) *string { return &s.Catalog }),
}

var stepColumns = columns[Step]{
	text("need", func(s *Step) *string { return &s.Need }),
	text("language", func(s *Step) *string { return &s.Language }),
	text("route", func(s *Step) *string { return &s.Route }),
	count("repeat", func(s *Step) *int { return &s.Repeat }),
	count("attempt", func(s *Step) *int { return &s.Attempt }),
	count("step", func(s *Step) *int { return &s.Index }),
	text("action", func(s *Step) *string { return &s.Action }),
	flag("via_tool", func(s *Step) *bool { return &s.ViaTool }),
	text("arguments", func(s *Step) *string { return &s.Arguments }),
	text("kind", func(s *Step) *string { return &s.Kind }),
	flag("charged", func(s *Step) *bool { return &s.Charged }),
	text("term", func(s *Step) *string { return &s.Term }),
	text("outcome", func(s *Step) *string { return &s.Outcome }),
	text("message", func(s *Step) *string { return &s.Message }),
	text("url", func(s *Step) *string { return &s.URL }),
	encoded("shown", func(s *Step) *[]contract.Item { return &s.Shown }),
	encoded("writes", func(s *Step) *[]Write { return &s.Writes }),
	count("bytes", func(s *Step) *int { return &s.Bytes }),
	number("seconds", func(s *Step) *float64 { return &s.Seconds }),
	flag("opened", func(s *Step) *bool { return &s.Opened }),
	text("text", func(s *Step) *string { return &s.Text }),
}
