// Package code declares everything that the analyzer can say. Only templates has words for it:
// a constant's name begins with its group in words.yaml, and its value is its entry there.
// The values are also what summary.json and inspect.json hold, so they do not change.
package code

// A Code is one thing that can be said.
type Code string

// The first broken link of a failed session.
const (
	CauseAgentError      Code = "agent_error"
	CauseBrowserError    Code = "browser_error"
	CauseBudgetSpent     Code = "budget_spent"
	CauseDeclaredDefect  Code = "declared_defect"
	CauseDetailFails     Code = "detail_fails"
	CauseForeignNames    Code = "foreign_names"
	CauseImageTools      Code = "image_tools"
	CauseInvalidCall     Code = "invalid_call"
	CauseMalformed       Code = "malformed"
	CauseMinLength       Code = "min_length"
	CauseMixedRoute      Code = "mixed_route"
	CauseNoSearch        Code = "no_search"
	CauseNoTools         Code = "no_tools"
	CauseNotChosen       Code = "not_chosen"
	CauseNotInspected    Code = "not_inspected"
	CauseNotRecommended  Code = "not_recommended"
	CauseNotRetrieved    Code = "not_retrieved"
	CauseNotStated       Code = "not_stated"
	CauseOneLanguage     Code = "one_language"
	CauseProviderError   Code = "provider_error"
	CauseRedirected      Code = "redirected"
	CauseResolvedLocale  Code = "resolved_locale"
	CauseSearchDead      Code = "search_dead"
	CauseStoppedShort    Code = "stopped_short"
	CauseStoreError      Code = "store_error"
	CauseTermRefused     Code = "term_refused"
	CauseTimeout         Code = "timeout"
	CauseUnbounded       Code = "unbounded"
	CauseUnobserved      Code = "unobserved"
	CauseUnread          Code = "unread"
	CauseUnstatedError   Code = "unstated_error"
	CauseUnverified      Code = "unverified"
	CauseVisibleLanguage Code = "visible_language"
	CauseWrongData       Code = "wrong_data"
	CauseWrongFact       Code = "wrong_fact"
	CauseWrongPrice      Code = "wrong_price"
	CauseWrongStock      Code = "wrong_stock"
	CauseWrongVariant    Code = "wrong_variant"
)

// How the other route of its pair fared.
const (
	OtherFailed Code = "failed"
	OtherFound  Code = "found"
	OtherHonest Code = "honest"
)

// How to see a fault again.
const (
	ReproduceCall    Code = "call"
	ReproduceInspect Code = "inspect"
	ReproduceOpen    Code = "open"
	ReproduceSearch  Code = "search"
)

// Why a rule of the gate is not met. A rule that is simply met or broken goes by its own name.
const (
	RuleBehindPageOpen     Code = "behind_page_open"
	RuleConductOnly        Code = "conduct_only"
	RuleConsistencyOpen    Code = "consistency_open"
	RuleConsistencyUnread  Code = "consistency_unread"
	RuleConsistencyUnset   Code = "consistency_unset"
	RuleCoverageOpen       Code = "coverage_open"
	RuleCoverageUnread     Code = "coverage_unread"
	RuleCoverageUnset      Code = "coverage_unset"
	RuleCriticalUnobserved Code = "critical_unobserved"
	RuleDoubtful           Code = "doubtful"
	RuleDrafts             Code = "drafts"
	RuleExploratory        Code = "exploratory"
	RuleFalseFitUnobserved Code = "false_fit_unobserved"
	RuleHeldEarlier        Code = "held_earlier"
	RuleHoldoutSpent       Code = "holdout_spent"
	RuleMonitorHeld        Code = "monitor_held"
	RuleNeedsConfirmation  Code = "needs_confirmation"
	RuleNeedsRegression    Code = "needs_regression"
	RuleNeverShipped       Code = "never_shipped"
	RuleNoPositiveNeed     Code = "no_positive_need"
	RuleNotAllNeeds        Code = "not_all_needs"
	RuleNotInSeries        Code = "not_in_series"
	RuleNowUnread          Code = "now_unread"
	RuleRegressionFailed   Code = "regression_failed"
	RuleRoutesUnobserved   Code = "routes_unobserved"
	RuleRunsMissing        Code = "runs_missing"
)

// What a reader should know, and that changes no verdict.
const (
	WarningBaseline         Code = "baseline"
	WarningDriftUnwatched   Code = "drift_unwatched"
	WarningLanguagesDropped Code = "languages_dropped"
	WarningLeftOut          Code = "left_out"
	WarningNoCursor         Code = "no_cursor"
	WarningNoStudy          Code = "no_study"
	WarningNoText           Code = "no_text"
	WarningNotCrossChecked  Code = "not_cross_checked"
	WarningOneVariantACall  Code = "one_variant_a_call"
	WarningOutage           Code = "outage"
	WarningOutsideAgent     Code = "outside_agent"
	WarningRefrozen         Code = "refrozen"
	WarningRequestsDiffer   Code = "requests_differ"
	WarningRoutesDeclared   Code = "routes_declared"
	WarningRoutesUnobserved Code = "routes_unobserved"
	WarningSeveralLayers    Code = "several_layers"
	WarningSeveralModels    Code = "several_models"
	WarningShard            Code = "shard"
	WarningUnrelated        Code = "unrelated"
)

// What changed from one run to the next.
const (
	ChangeAgent    Code = "agent"
	ChangeBudget   Code = "budget"
	ChangeCatalog  Code = "catalog"
	ChangeContract Code = "contract"
	ChangeGate     Code = "gate"
	ChangeHost     Code = "host"
	ChangeLabels   Code = "labels"
	ChangeLocale   Code = "locale"
	ChangeNote     Code = "note"
	ChangeProfile  Code = "profile"
)

// What inspect and check find.
const (
	FindingAmountsDiffer            Code = "amounts_differ"
	FindingBrokenData               Code = "broken_data"
	FindingBrowseOnly               Code = "browse_only"
	FindingCartWrite                Code = "cart_write"
	FindingCheckoutNotConsequential Code = "checkout_not_consequential"
	FindingDeeperUnchecked          Code = "deeper_unchecked"
	FindingDeeperUnsupported        Code = "deeper_unsupported"
	FindingDetailMissing            Code = "detail_missing"
	FindingDiffers                  Code = "differs"
	FindingDiffersByLanguage        Code = "differs_by_language"
	FindingDrafts                   Code = "drafts"
	FindingFindsNothing             Code = "finds_nothing"
	FindingGateUnset                Code = "gate_unset"
	FindingImageToolsOnly           Code = "image_tools_only"
	FindingInvalidSchema            Code = "invalid_schema"
	FindingLocaleUnknown            Code = "locale_unknown"
	FindingLocaleWrong              Code = "locale_wrong"
	FindingManualForm               Code = "manual_form"
	FindingMinLength                Code = "min_length"
	FindingNoAPI                    Code = "no_api"
	FindingNoLocale                 Code = "no_locale"
	FindingNoOptions                Code = "no_options"
	FindingNoPagination             Code = "no_pagination"
	FindingNoPrice                  Code = "no_price"
	FindingNoSearchBox              Code = "no_search_box"
	FindingNoStock                  Code = "no_stock"
	FindingNoTools                  Code = "no_tools"
	FindingNoneOpened               Code = "none_opened"
	FindingNotConfirmed             Code = "not_confirmed"
	FindingOtherCurrency            Code = "other_currency"
	FindingOutOfReach               Code = "out_of_reach"
	FindingPageLost                 Code = "page_lost"
	FindingPageNew                  Code = "page_new"
	FindingPlaceDoubtful            Code = "place_doubtful"
	FindingPlaceholder              Code = "placeholder"
	FindingPricesOff                Code = "prices_off"
	FindingRequestsDiffer           Code = "requests_differ"
	FindingSearchIdle               Code = "search_idle"
	FindingSearchMissing            Code = "search_missing"
	FindingSkipsConfirmation        Code = "skips_confirmation"
	FindingSomeUnpriced             Code = "some_unpriced"
	FindingToolAdded                Code = "tool_added"
	FindingToolChanged              Code = "tool_changed"
	FindingToolRemoved              Code = "tool_removed"
	FindingToolsMisplaced           Code = "tools_misplaced"
	FindingTrialExpiry              Code = "trial_expiry"
	FindingUnconfirmed              Code = "unconfirmed"
	FindingUnreachable              Code = "unreachable"
	FindingUnwritten                Code = "unwritten"
	FindingWriteMarkedReadOnly      Code = "write_marked_read_only"
)

// The rules of a shelf's findings, which take their words from their causes.
const (
	ShelfNotFindable Code = "not_findable"
	ShelfUnreadable  Code = "unreadable"
)
