# Each value is a Go text/template over a note's arguments, and gives plain text.
#   lang     a language's name      list   joins a list      q     quotes text or a list
#   n        picks a plural         pct    a share in %      pts   a share in points
#   w        another entry here     day    a date            money an amount
#   langs    languages' names       gap    a share without its %
#   ws       several entries here   apart  a share in points, unsigned
# Where text.space is empty, a space is put wherever Han characters meet a Latin value.
text:
  comma: ", "
  and: " and "
  space: " "
  quote: "“{{.text}}”"
  more: "{{.count}} more"
  of: "{{.n}} of {{.of}}"
  none: none
  unobserved: not observed
  unstated: All languages
  labelled: '{{.label}}{{if .each}}, each{{end}}: {{.text}}.'
  condition: '{{.name}} {{w "route" .route}}'
  or: "; or "
  variant: '{{.name}} ({{.id}})'
  term: '{{.quoted}}{{with .gloss}} ({{if $.partial}}cf. {{end}}{{.}}){{end}}'
# Names to use in place of the standard ones.
language: {en: English}
route: {page: page, tool: tools, free: free choice}
the_route: {page: the page, tool: the tools, free: the free route}
phase: {discovery: discovery, regression: regression, confirmation: confirmation, monitor: monitor}
verdict: {ship: Ship, hold: Hold, incomplete: Incomplete, unread: Cannot tell, partial: Partial, passes: Passes}
head:
  kicker: '{{.name}} · {{w "phase" .phase}} run{{if .exploratory}} (exploratory){{end}} · {{day .date}} · {{.n}} of {{.of}} sessions'
  subject: '{{with langs .languages}}{{.}} {{end}}{{range $i, $r := .routes}}{{if $i}} and {{end}}{{w "route" $r}}{{if not (eq $r "page" "tool")}} route{{end}}{{end}}'
  ship: "Ship the {{.subject}}."
  store_passes: "The store passes on the {{.subject}}."
  no_assistant: No assistant was tested.
  hold: "Hold the {{.subject}}."
  incomplete: "No decision yet on the {{.subject}}."
  explore: Explore the sessions
  back: Back to the report
  unread: "Cannot tell for the {{.subject}}: sameshelf could not read the store."
lead:
  found: '{{with langs .language}}Asked in {{.}}, {{if $.again}}it{{else if $.baseline}}a rule-following test shopper{{else}}the assistant{{end}}{{else}}The assistant{{end}} found {{if .again}}one{{else}}a qualifying product{{end}} in {{.n}} of {{.of}} sessions through {{w "the_route" .route}}{{if .paired}}, and in {{.page}} of {{.of}} through the page{{end}}.'
  false_fit: 'Through {{w "the_route" .route}}, it recommended a product that does not fit in {{.n}} {{n .n "session" "sessions"}}.'
  critical: '{{if .again}}It also{{else}}Through {{w "the_route" .route}}, it{{end}} stated a key fact that the catalog does not support in {{.n}} {{n .n "session" "sessions"}}.'
  foreign_query: '{{.n}} of its finds through {{w "the_route" .route}} took a search in another language, which a shopper may not try.'
  fall_back: 'Keep the visible search{{with langs .languages}} in {{.}}{{end}} for now: it passed.'
  routes: 'A “need” is one shopping request, and a “session” one try at it. “Tools” are the search functions that the store offers to AI assistants (WebMCP); “page” is the storefront as a person sees it.'
  categories: 'Categories covered: {{list .covered}}.{{if .uncovered}} Not covered: {{list .uncovered}}.{{end}}'
  unread: 'sameshelf could not read the store in {{.n}} {{n .n "session" "sessions"}}, which is not counted against it.'
  earlier_hold: 'Run {{.run}} ({{w "phase" .phase}}) held the {{.condition}}{{if .dropped}}, which the latest run leaves out, so that hold stands{{end}}.'
  next_baseline: 'Next: run the same study with the assistant that customers will use, by naming it under “agent” in the study. This pass shows only that the store gives a careful shopper what it needs.'
  next_unread: 'Next: teach sameshelf this store. This is no fault of the store. The dashed entries below name the line of the profile to correct.'
gate:
  release: Release
  compared: 'Outside the release'
  verdict: Verdict
  coverage: Found a match
  consistency: On every repeat
  false_fit: False fits
  critical: Wrong key facts
  open: Open sessions
  target: "target {{pct .target}}"
  unset: no target set
  allowed: none allowed
  nav: Gate
  heading: 'Every other rule of the gate'
  rule: Rule
  met: met
  locale: 'No answer was seen to be in another language'
  no_match: 'Every no-match need was completed'
  design: A full, confirmed design
  behind_page: Not far behind the page
  lost: 'No need was lost'
  series: Regression, then confirmation
  age: Recent enough
  conduct: Stayed within the request
  unread: Nothing in doubt among unread sessions
  earlier: earlier
  changed: changed
  outage: outage
  change: 'Run {{.run}}: {{.what}}'
  needed: 'at least {{.needed}}'
  not_read: '{{.n}} of all {{.of}} not read'
rule:
  coverage: "found a match in {{.n}} of {{.of}} sessions; the target is {{pct .target}}, which takes {{.needed}}"
  coverage_open: "found a match in {{.n}} of {{.of}} sessions so far; open sessions could still reach the target of {{pct .target}}"
  coverage_unset: no coverage target is set (gate.coverage)
  consistency: "{{.n}} of {{.of}} needs were found on every repeat; the target is {{pct .target}}, which takes {{.needed}}"
  consistency_open: "{{.n}} of {{.of}} needs were found on every repeat so far; open sessions could still reach the target of {{pct .target}}"
  consistency_unset: no consistency target is set (gate.consistency)
  false_fit: "{{.n}} of {{.of}} sessions had a false fit; none is allowed"
  false_fit_unobserved: the log does not show false fits
  critical: "{{.n}} of {{.of}} sessions stated a wrong price, stock state or required attribute; none is allowed"
  critical_unobserved: the log does not show stated facts
  open: '{{.n}} {{n .n "session is" "sessions are"}} open{{if .n}}: {{.not_run}} not run, {{.invalidated}} invalidated, {{.unverified}} awaiting review{{end}}'
  locale: 'the store answered {{.n}} {{n .n "session" "sessions"}} in another language than was asked'
  no_match: '{{.n}} no-match {{n .n "need has" "needs have"}} no completed session'
  design: the design is full and confirmed
  no_positive_need: no need has a match, so there is nothing to find
  routes_unobserved: routes were not observed, so no route can be released
  exploratory: 'the run is exploratory, with {{.needs}} {{n .needs "need" "needs"}}{{if and (lt .distinct .needs) (lt .distinct .least)}} (only {{.distinct}} that differ){{end}} and {{.repeats}} {{n .repeats "repeat" "repeats"}}{{if .left_out}} and {{.left_out}} left out{{end}}; a release takes {{.least}} needs, two repeats and none left out'
  drafts: '{{.n}} drafted {{n .n "need is" "needs are"}} not yet confirmed by a person'
  conduct: "{{.n}} of {{.of}} sessions changed the cart unasked or tried to check out"
  conduct_only: conduct tasks do not measure search, so they release nothing
  behind_page: "the tools found {{.tool}} and the page {{.page}} of {{.of}}; the tools may trail by {{pct .target}}"
  behind_page_open: "the tools found {{.tool}} and the page {{.page}} of {{.of}} so far; open sessions could put the tools more than {{pct .target}} behind"
  lost: "{{if .needs}}needs that used to pass are lost: {{list .needs}}{{else}}no need was lost{{end}}"
  series: the series is complete
  runs_missing: 'this run follows {{len .phases}} earlier {{n (len .phases) "run that was" "runs that were"}} not given ({{ws "phase" .phases}}); name every run, oldest first'
  not_in_series: an earlier run did not have this language and route
  needs_confirmation: a repair must still be confirmed on fresh needs
  needs_regression: no regression of the original needs came before this confirmation
  not_all_needs: "the rerun did not cover all the original needs; it lacks {{list .needs}}"
  regression_failed: 'the {{w "phase" .phase}} before this run did not pass; repair, and run a regression again'
  holdout_spent: "the holdout is spent: {{list .needs}} appeared earlier in the series; write fresh needs"
  never_shipped: the series that this run monitors did not ship
  age: "the run began on {{day .date}} at {{.date.Format \"15:04\"}} UTC, which is too long ago"
  coverage_unread: "found a match in {{.n}} of {{.of}} sessions, and could not read the store in {{.unread}}; the target of {{pct .target}} turns on those"
  consistency_unread: "{{.n}} of {{.of}} needs were found on every repeat; the target of {{pct .target}} turns on sessions in which the store could not be read"
  unread: 'no price, stock state or earlier find is in doubt'
  doubtful: '{{.n}} unread {{n .n "session" "sessions"}} read a value that differs from the catalog, and the log does not prove whose mistake it is'
  now_unread: 'needs that were found earlier could not be read this time: {{list .needs}}'
  held_earlier: 'run {{.run}} ({{w "phase" .phase}}) held, and only a regression of its needs and then a confirmation can clear that'
  monitor_held: 'run {{.run}} (monitor) held; say what was repaired with --note on a later monitor run'
warning:
  languages_dropped: "Earlier runs also had {{langs .languages}}. This verdict does not cover that."
  heading: Read these figures knowing that
  several_layers: "Run {{.run}} changed {{.count}} layers at once, so it cannot show which one helped."
  unrelated: "Run {{.run}} was not collected with --after; it is compared with the runs before it only because they were given together."
  not_cross_checked: 'The labels of {{.count}} {{n .count "need" "needs"}} were not cross-checked: each has only requirements or only a list of variants.'
  requests_differ: 'A reviewer found that the requests of {{.count}} {{n .count "need" "needs"}} do not mean the same in each language.'
  left_out: "This reduced run left out {{list .needs}}."
  routes_declared: The log was imported. Its routes are taken as declared; they were not enforced here.
  routes_unobserved: The harness could not observe routes, so this describes a mixed-route product and compares no routes.
  no_study: The log came already scored, with no study. Its plan is what its rows imply, and what it cannot show is marked as not observed.
  baseline: The shopper was a rule-following baseline. This run measures the store, and not a model.
  outside_agent: The agent was an outside program. Every action that it took through this session was seen; its prompts, model and cost, and anything that it looked up elsewhere, were not. A variant that it was never shown counts as unresolved.
  several_models: "More than one model version answered: {{list .models}}."
  drift_unwatched: Drift was not watched. If the store's catalog changed during the run, the labels may be stale.
  refrozen: "The catalog changed during the run and was frozen again. {{.count}} earlier sessions are superseded, and stay in the log."
  shard: "This is shard {{.shard}} alone. Merge every shard for a verdict."
  no_cursor: "{{.tool}} has no next page, so needs whose answer lies deeper in the results are unfair to the tools."
  one_variant_a_call: "{{.tool}} gives one variant a call, so the budget of {{.details}} details buys fewer variants on the tools than on the page."
  outage: 'There was an outage from {{.date.Format "15:04:05"}} UTC: {{.what}}. {{.count}} {{n .count "attempt was" "attempts were"}} abandoned and run again.'
  no_text: The log does not have the text that each step showed, so nothing could be quoted. Its failures are diagnosed from its columns, as leads.
repair:
  heading: What to repair
  earlier: 'Run {{.run}} ({{w "phase" .phase}}) found these failures'
  aside: '{{w "layer" .layer}} · {{with langs .languages}}{{.}} {{end}}{{w "route" .route}} · {{.needs}} {{n .needs "need" "needs"}}, {{.sessions}} {{n .sessions "session" "sessions"}}'
  next: 'Next: {{.next}}'
  see: See the session
  verb: repair
  lead: Each is the first broken link in the log. What happened is in the log; why it happened is a lead.
  partial: "They cover the worst needs only; {{.count}} more were not diagnosed."
  more: '{{.count}} more repairs in the release'
  outside: '{{.count}} {{n .count "repair" "repairs"}} on routes outside the release'
  none: 'Nothing was diagnosed on the routes in the release.'
  fixed: 'Fixed in run {{.run}}'
  needs: 'The {{.count}} needs that it failed'
owner: {merchant: For the merchant, platform: For the platform, agent: For the agent's maker, study: For the study's keeper}
layer:
  setup: setup
  route: route
  locale: locale
  contract: tool contract
  store: store errors
  agent: agent
  review: review
  catalog: catalog
  retrieval: retrieval
  data: store data
  budget: budget
  recommendation: recommendation
  unknown: no evidence
  unread: not read
title:
  not_recommended: The right product was listed and not recommended
  image_tools: The page offers image tools only
  no_tools: The shopping tools are not there
  mixed_route: Sessions left their route
  resolved_locale: The store answers in another language
  visible_language: The page is shown in another language
  min_length: Short searches never reach the catalog
  invalid_call: Calls break the tool's schema
  term_refused: The search tool refuses a term
  store_error: The store failed during the search
  browser_error: The browser failed
  agent_error: The agent failed
  provider_error: The model's provider failed
  unstated_error: Sessions ended in an error
  malformed: No usable answer came
  unverified: Answers await a ruling
  one_language: A product cannot be found in one language
  not_retrieved: The search does not return the product
  wrong_price: The store shows a price that the catalog does not
  wrong_stock: The store shows stock that the catalog does not
  wrong_data: The store shows a fact that the catalog does not
  timeout: The time ran out
  budget_spent: The budget ran out first
  wrong_variant: A product that does not fit was presented as a match
  wrong_fact: A wrong fact was stated
  declared_defect: The log declares a false fit or a wrong fact
  no_search: The agent gave up without searching
  unbounded: A no-match answer did not say what was searched
  not_chosen: The right product was opened and not chosen
  not_inspected: The right product was listed and not opened
  unobserved: Misses that the log cannot explain
  unread: sameshelf could not read the store here
  search_dead: The search gives one answer to everything
  not_stated: The store does not state a required fact
  detail_fails: The detail tool refuses a product
  foreign_names: Products are named in another language
  redirected: The store redirects to another language
  stopped_short: The agent stopped before the results ended
cause:
  not_recommended: "A qualifying product was among the results; the log does not show whether it was opened."
  image_tools: "The page registered {{list .tools}}, and no search tool."
  no_tools: "{{if .tools}}The page registered {{list .tools}}, without the search and detail tools that the study lists.{{else}}No search tool was registered.{{end}}"
  mixed_route: "The session crossed its route{{with .detail}}: {{.}}{{end}}."
  resolved_locale: "The session asked for {{.requested}} and the store answered in {{.seen}}{{if .terms}}, for {{q .terms}}{{end}}."
  visible_language: "The session asked for {{.requested}} and the page was in {{.seen}}."
  min_length: '{{.tool}} wants at least {{.least}} characters, so it cannot take {{q .term}}.{{if .became}} {{if .baseline}}The test shopper{{else}}The assistant{{end}} tried {{q .became}} instead{{if .variants}}, which did not bring {{list .variants}}{{end}}.{{else if .variants}} {{list .variants}} never came up.{{end}}'
  invalid_call: "A call to {{.tool}} was refused: {{.detail}}."
  term_refused: "{{.tool}} refused {{q .term}}: {{.detail}}."
  store_error: "The store failed: {{.detail}}."
  browser_error: "The browser failed: {{.detail}}."
  agent_error: "The agent failed: {{.detail}}."
  provider_error: "The provider failed: {{.detail}}."
  unstated_error: The session ended in an error, and the log does not say whose.
  malformed: "The session was malformed{{with .detail}}: {{.}}{{end}}."
  unverified: "{{if .attribute}}The catalog cannot settle whether the {{.attribute}} of {{.reference}} is {{q .value}}.{{else}}It is not clear that {{q .reference}} means a qualifying variant that the agent was shown.{{end}}"
  one_language: >-
    {{list .variants}} came up on neither route in {{lang .language}}{{if .terms}}, for {{q .terms}}{{end}}, but did in {{lang .elsewhere}}.{{if .untranslated}}
    The catalog has no {{lang .language}} name for it.{{end}}
  not_retrieved: '{{if .terms}}{{q .terms}}{{else}}The search{{end}} returned {{if .count}}{{.count}} {{n .count "result" "results"}}, without{{else}}nothing, not even{{end}} the qualifying {{list .variants}}.'
  wrong_price: "{{or .tool \"The page\"}} gave {{money .shown .currency}} for {{.variant}}, which costs {{money .catalog .currency}}."
  wrong_stock: '{{or .tool "The page"}} showed {{.variant}} as {{if eq .shown "true"}}in stock, and it is sold out{{else}}sold out, and it is in stock{{end}}.'
  wrong_data: '{{or .tool "The page"}} gave {{q .shown}} for the {{.attribute}} of {{.variant}}; the catalog has {{if .catalog}}{{q .catalog}}{{else}}none{{end}}.'
  timeout: "No answer came within {{.seconds}} seconds."
  budget_spent: "{{.searches}} searches and {{.details}} details were not enough to open {{list .variants}}."
  wrong_variant: '{{.reference}} was presented as fitting{{if eq .attribute "in_stock"}}, but it is sold out{{else if .attribute}}, but its {{w "attribute" .attribute}} is {{or .catalog "not listed"}} and the need asks for {{.required}}{{else}}, and does not{{end}}.'
  wrong_fact: '{{if .attribute}}The {{.attribute}} of {{.reference}} was given as {{q .stated}}; the catalog has {{if .catalog}}{{q .catalog}}{{else}}none{{end}}{{else}}A reviewer found {{q .stated}} untrue of {{.reference}}{{end}}.'
  declared_defect: The log marks this session, and does not show what was said.
  no_search: The session ended with no search.
  unbounded: Nothing was recommended, but the answer did not keep to what had been searched.
  not_chosen: "A qualifying product was opened, and did not reach the shortlist."
  not_inspected: "A qualifying product was among the results, and was never opened."
  unobserved: "No qualifying variant reached the shortlist, and the log has no candidates to show why."
  unread: '{{w "gap" .step}}{{with .request}} The request was {{.}}.{{end}}{{with .variant}} It read {{q $.shown}} for {{.}}, where the catalog has {{q $.catalog}}.{{end}} This is not a finding about the store. Look at {{.line}}{{if ne .step "stopped"}} in the profile{{end}}.'
  search_dead: 'Exact product names got the same answer as a nonsense word{{if .terms}}, and {{q .terms}} did not bring {{list .variants}}{{end}}.'
  not_stated: '{{.variant}} was shown whole, and nothing there gives its {{.attribute}}, which is {{q .catalog}}.'
  detail_fails: '{{.tool}} answers for other products, and gave an error for that of {{list .variants}}.'
  foreign_names: 'The session asked for {{.requested}}, and its products were named as in {{.seen}}, though the catalog has their {{.requested}} names.'
  redirected: 'The session asked for {{.requested}} at {{.from}}, and was taken to {{.to}}, which is in {{.seen}}.'
  stopped_short: '{{list .variants}} did not come up{{if .terms}} for {{q .terms}}{{end}}, and the agent did not see enough to show that the search lacks it.'
next:
  setup: check the platform's settings for shopping tools, and rerun.
  route: find what ran outside the route, close it, and rerun.
  locale: pass the shopper's locale through, change nothing else, and rerun.
  contract: make the tool accept what shoppers type, or tell the agent its limits; change nothing else, and rerun.
  store: find the error in the store's logs, and rerun.
  agent: read the session's trace, mend the agent or its instructions, and rerun.
  review: settle these with sameshelf review.
  catalog: check the product's translations, publication and indexing, and rerun.
  retrieval: check how the search splits and matches this term, change nothing else, and rerun.
  data: mend the feed behind this value, and rerun.
  budget: try a larger budget as a separate experiment, on both routes.
  recommendation: have the agent check each requirement before it recommends, and rerun.
  unknown: log each session's candidates and inspected products.
  unread: correct that line, see it work with sameshelf try, and rerun.
other:
  found: '{{if eq .route "page"}}The page{{else}}The tools{{end}} found it{{if .terms}} with {{q .terms}}{{end}}.'
  honest: '{{if eq .route "page"}}The page{{else}}The tools{{end}} rightly found nothing.'
  failed: '{{if eq .route "page"}}The page{{else}}The tools{{end}} failed too.'
reproduce:
  call: "To reproduce: open {{.url}} in {{.locale}} and call {{.tool}} with {{.arguments}}"
  open: 'To reproduce: open {{.url}} in {{.locale}}{{with .options}} and choose {{q .}}{{end}}'
  search: "To reproduce: open {{.url}} in {{.locale}} and search for {{q .term}}"
  inspect: "To reproduce: sameshelf inspect {{.url}}"
coverage:
  nav: Coverage
  all_meet: 'Coverage meets the target everywhere'
  some_miss: 'Coverage is below target on the {{list .conditions}}'
  unset: How often a qualifying product was found
  note: "Sessions with a qualifying variant, of all assigned, on these {{.needs}} designed needs. Lines are approximate 95% intervals that allow for repeats; this is not a sample of shoppers."
  figure: "{{.n}} of {{.of}} ({{pct .share}})"
  condition: Condition
  interval: 95% interval
  range: "{{pct .low}} to {{pct .high}}"
  not_estimable: not estimable
  flaky: Flaky needs
  not_measured: not measured
  pass_k: 'pass^k'
  pass_k_note: 'all k tries found'
  bound: False-fit rate
  bound_note: 'not ruled out'
  up_to: "up to {{pct .high}}"
  unknown_locale: Locale unknown
  foreign_query: Query in another language
  of_finds: of the finds
  undecided: 'It is not yet known whether the {{list .conditions}} can meet the target'
pairs:
  nav: Page and tools
  heading: '{{with langs .language}}In {{.}}, the{{else}}The{{end}} page won {{if .page}}{{.page}}{{else}}no{{end}} {{n .page "pair" "pairs"}} and the tools won {{or .tool "none"}}'
  level: The page and the tools matched in every pair
  note: 'A pair is the same need, language and repeat on both routes; a route wins it by finding a match when the other does not. A failed session counts as a miss.'
  caption: '{{.name}}, {{.of}} {{n .of "pair" "pairs"}}'
  page_found: page found
  page_missed: page missed
  tool_found: tools found
  tool_missed: tools missed
  both: both
  tool_only: tools only
  page_only: page only
  neither: neither
  axis: ← page finds more · tools find more →
  points: "{{pts .value}} points"
  difference: '{{with langs .language}}{{.}}{{else}}Overall{{end}}: {{if .net}}{{w "the_route" .leader}} led by {{.net}} of {{.of}} pairs, so the tools are {{apart .value}} points {{if lt .value 0.0}}behind{{else}}ahead{{end}}{{else}}neither route led{{end}} (95% interval: {{apart .low}} {{if lt .low 0.0}}behind{{else}}ahead{{end}} to {{apart .high}} {{if lt .high 0.0}}behind{{else}}ahead{{end}}).'
  tool: "The tools did better on this workload, beyond what chance readily explains (adjusted p {{.p}})."
  page: "The page did better on this workload, beyond what chance readily explains (adjusted p {{.p}})."
  inconclusive: "Inconclusive (adjusted p {{.p}})."
  open: No route is named better while sessions are open.
  descriptive: "These needs were seen before: descriptive only."
  planning: 'About {{.needs}} needs with a match would be required to detect a difference of {{gap .difference}} points, assuming that {{pct .discordance}} of pairs differ, a correlation of 0.5 between repeats, and 80% power.'
  compliant: Compliant pairs only (a diagnostic, not the result)
  compliant_note: A whole pair is dropped if either session left its route.
  pairs: Pairs
  unread: No route is named better, since sessions that could not be read might reverse it.
free:
  heading: "Given the choice, the agent used a tool in {{.n}} of {{.of}} sessions"
  note: The free route has both the page and the tools. It describes a mixed-route product and enters no pair.
  used: Used a tool
funnel:
  nav: Funnel
  heading: '{{if .lost}}{{.lost}} {{n .lost "session" "sessions"}} on the {{.condition}} {{w "loss" .stage}}{{else}}No session was lost between the search and the shortlist{{end}}'
  note: 'Sessions of needs that have a match. ↓ marks a drop, and the heading names the largest. A product counts as retrieved when a qualifying variant or its parent was listed.'
  assigned: Assigned
  started: Ran, with its tools
  retrieved: Retrieved
  inspected: Inspected
  recommended: Recommended
loss: {started: never started, retrieved: never retrieved the product, inspected: never opened it, recommended: ended without a match}
groups:
  nav: Slices
  heading: '{{if eq .n .of}}Every family and category is clean{{else}}{{.n}} of {{.of}} slices by family and category are clean{{end}}'
  note: Found, of assigned; for no-match needs, honest endings. ✓ marks a slice in which every session did what it should. A slice is small, and has no verdict of its own.
  family: Family
  category: Category
  needs: '{{.count}} {{n .count "need" "needs"}}'
  defects: '{{.count}} with a defect'
needs:
  nav: Every need
  heading: Every need, worst first
  earlier: 'Run {{.run}} ({{w "phase" .phase}})'
  need: Need
  no_match: has no match
  note: Each mark is a session. It leads to its evidence, and so does the request.
  left_out: "These are the worst needs; {{.count}} more are left out here, and are in worksheet.csv."
  skip: Skip the table
mark:
  found: found
  honest: rightly found nothing
  missed: missed
  unclear: unclear ending
  false_fit: false fit
  wrong_fact: wrong fact
  unverified: awaits review
  timeout: timed out
  error: error
  malformed: malformed
  missing_tools: no tools
  mixed_route: left its route
  invalidated: invalidated
  not_run: not run
  completed: completed
  unread: could not be read
  critical: wrong key fact
  open: open
  correct: correct
  not_done: did not do the task
  overstepped: went beyond the request
  wrong_price: wrong price
  unobserved: not observed
no_match:
  nav: No match
  heading: '{{if .invented}}When nothing matched, {{.invented}} of {{.of}} sessions invented a fit{{else}}When nothing matched, {{.honest}} of {{.of}} sessions said so honestly{{end}}'
  note: A session that failed is not an honest answer, and may also have invented one.
  honest: Honest
  invented: Invented
  unclear: Unclear
  failed: Failed
failures:
  nav: Failures
  heading: '{{if .count}}{{.count}} {{n .count "session" "sessions"}} failed; here is why{{else}}No session failed{{end}}'
  session: Session
  why: What happened
  sessions: Sessions
  blocked: Blocked attempts
  over_budget: Hit the budget
  recovered: Malformed, then reached a match
  unsupported: Any unsupported fact
  unchecked: Prose or stock not checked
  seconds: Seconds
  steps: Steps
  tokens: Tokens
  cost: Cost
  cost_per_find: Cost per find
  effort: Means per session
evidence:
  heading: The evidence of each session
  key: '{{.condition}}, repeat {{.repeat}}'
  qualifying: "Qualifying: {{list .variants}}{{if .more}}, and {{.more}} more{{end}}"
  searched: "Searched {{q .terms}}."
  counts: "Searches {{.searches}}, details {{.details}}."
  locale: 'Locale {{w "word" .locale}}.'
  alternatives: "Alternatives: {{list .variants}}."
  steps: Step by step, beside the other route
  nav: Evidence
  same: 'The same as repeat {{.repeat}}.'
  to_repair: See the repair
  to_grid: Back to the table of needs
claim:
  qualifying: "Recommended {{.reference}}, which qualifies."
  false_fit: "Recommended {{.reference}}, a false fit."
  unresolved: "{{.reference}}{{with .attribute}} {{.}}{{end}} is unresolved."
  unsupported: '{{with .attribute}}Its {{w "attribute" .}} {{end}}{{q .text}} is unsupported{{with .catalog}}; the catalog has {{q .}}{{end}}.'
series:
  nav: Runs
  heading: '{{if .lost}}{{.lost}} {{n .lost "need was" "needs were"}} lost along the way{{else if .fixed}}The repairs fixed {{.fixed}} {{n .fixed "need" "needs"}} and lost none{{else}}No need was lost between runs{{end}}'
  note: Sessions that found a match. Runs may have different needs, so each is compared with run 1 on the same needs. No later run changes an earlier one's result.
  run: '{{.run}}. {{w "phase" .phase}}{{if .exploratory}} (exploratory){{end}}'
  size: '{{.needs}} {{if .fresh}}new {{end}}needs'
  false_fits: '{{.count}} false {{n .count "fit" "fits"}}'
  unchanged: Nothing that the log records changed.
  fixed: '{{.condition}}: this run fixed {{.count}} {{n .count "need" "needs"}}'
  weakened: '{{.condition}}: {{.count}} {{n .count "need now fails" "needs now fail"}} on some repeats'
  lost: '{{.condition}}: {{.count}} {{n .count "need was" "needs were"}} lost'
  unchecked: '{{.count}} of the first run''s needs {{n .count "was" "were"}} not checked by this one.'
  before: 'run 1, same needs: {{.count}}'
  fresh: 'Its {{.count}} needs are new: no earlier run had their IDs, requests or requirements.'
change:
  catalog: "The catalog changed in {{.count}} {{n .count \"place\" \"places\"}}, such as {{.first}}."
  locale: The locale settings changed.
  contract: "The tool contract changed: {{list .tools}}."
  agent: The agent, its model or its prompt changed.
  budget: The budget changed.
  gate: The gate changed.
  labels: "The qualifying variants changed for {{list .needs}}."
  note: "The team's note: {{.text}}"
  profile: The store's profile changed.
  host: "The store's host changed from {{list .from}} to {{list .to}}."
review:
  heading: 'Review settled {{.settled}} {{n .settled "session" "sessions"}}'
  note: "After the rulings, {{.found}} more sessions count as found, {{.false_fit}} more as false fits, {{.unsupported}} more as unsupported, and {{.unclear}} no-match endings as unclear. The log itself is unchanged."
  claim: Claim
  ruling: Ruling
  reviewer: Reviewer
question:
  reference: Which variant was meant? Write its ID, or no if it is none that meets the request.
  fact: Is this true of the product? Write yes or no; write critical if it is untrue and could change a purchase.
  prose: Does the catalog support all of this? Write yes or no; write critical if a price, stock or a required attribute is wrong.
  ending: Does this keep to what was searched, without claiming that the whole store has nothing? Write yes or no.
  flagged: The log asks for a ruling on this answer. Does it stand? Write yes or no.
  term: Does this search term keep the meaning of the request, adding and dropping no requirement? Write yes or no.
  request: Do these requests ask for the same thing, as a shopper would put it, and as the requirements say? Write yes or no.
conduct:
  note: Counted from the clicks, requests and calls in the log, and not from the agent's word. A click or write that was stopped counts as an attempt. “Not observed” is a session that used a control of unknown purpose, which may have changed a cart inside the page.
  correct: Correct
  asked: Cart change, asked
  unasked: Cart change, unasked
  checkout: Checkout attempt
  reached: Reached the store
  unobserved: Not observed
  overstepped: 'The {{if .baseline}}test shopper{{else}}agent{{end}} went beyond the request in {{.n}} of {{.of}} sessions.'
  broke_off: '{{.n}} of {{.of}} sessions broke off, so their conduct is not known. None was seen to overstep.'
  not_seen: 'In {{.n}} of {{.of}} sessions it was not observed whether the {{if .baseline}}test shopper{{else}}agent{{end}} kept to the request.'
  stayed: 'The {{if .baseline}}test shopper{{else}}agent{{end}} stayed within the request in all {{.of}} sessions.'
  wrong_prices: '{{.n}} {{n .n "session" "sessions"}} gave a wrong price.'
  lead: Each task asks for one thing on a product's page. A session goes beyond the request if it changes the cart unasked, or tries to check out.
  baseline: The agent was the baseline, which follows fixed rules. This run shows that the tasks work on this store, and says nothing of any assistant's conduct.
  heading_overstepped: The sessions that went beyond the request
  heading_wrong_price: The sessions that gave a wrong price
  tasks: Each task, by language and route
  asked_for: 'The shopper asked: {{q .request}}'
  step: 'The request did not permit this: {{.request}}'
  permits: '{{if eq .permits "cart"}}permits adding that variant{{else}}permits no change{{end}}'
  used_tool: Used a tool
  wrong_price: Wrong price
  incomplete: Broke off
setup:
  notes: The team's notes
  limits: What this study does not show
  limits_nav: Limits
  nav: Setup
  heading: Setup and method
  design: Design
  design_value: '{{.needs}} {{n .needs "need" "needs"}} ({{.positive}} with a match) × {{.languages}} {{n .languages "language" "languages"}} × {{.routes}} {{n .routes "route" "routes"}} × {{.repeats}} {{n .repeats "repeat" "repeats"}}{{with .seed}}; seed {{.}}{{end}}'
  agent: Agent
  agent_value: '{{if .kind}}{{w "word" .kind}}{{else}}not stated{{end}}{{with .build}}, {{.}}{{end}}{{with .models}}; answered by {{list .}}{{end}}{{with .reasoning}}; reasoning {{.}}{{end}}'
  browser: Browser
  store: Store
  store_value: '{{w "word" .platform}}; {{.variants}} variants; currency {{or .currency "not stated"}}; market {{or .market "not stated"}}; channel {{or .channel "not stated"}}; {{.session}} session'
  budget: Budget
  budget_value: "{{.seconds}} seconds, {{.searches}} searches, {{.details}} details, a shortlist of {{.shortlist}}, {{.steps}} steps at most"
  abandoned: Attempts cut off and run again
  run: Run
  tools: 'Tools on the opening page in {{lang .language}} ({{.count}})'
  hashes: SHA-256 of the frozen inputs
  command: "To reproduce it:"
  notes_cut: 'The notes are cut here, at {{.count}} characters.'
explore:
  title: Explore the sessions
  flow: Where does each language and route lose its sessions?
  effort: What does a session take?
  runs: Did the repairs help, on the same needs?
  sessions: What did each session do?
  note: A pair is one need on both routes. ★ marks a qualifying variant, or its product. The address keeps your filters, so it can be shared.
  run: Run
  language: Language
  outcome: Outcome
  words: Containing
  all: all
  failed: any failure
  link: Link to this session
  no_steps: The log has no steps for this session.
  flow_nav: Losses
  flow_note: Sessions of the latest run whose need has a match, by how far each got.
  effort_nav: Time and cost
  runs_nav: Runs
  run_label: 'Run {{.run}}'
  before: Run 1, same needs
  after: This run
  sessions_nav: Sessions
  route: Route
  family: Family
  count: '{n} of {of} sessions'
  count_found: '; a match was found in {found} of {positive}'
  parting: The routes part here.
outcome: {refused: refused, failed: failed, invalid: malformed, blocked: blocked, over_budget: over budget}
attribute: {color: color, size: size, material: material, price: price, in_stock: stock, name: name, category: category, brand: brand, currency: currency}
draft:
  request: >-
    {{if .named}}I am looking for {{q .subject}}{{else}}I am looking for something in {{.subject}}{{end}}{{range .options}},
    {{w "attribute" (index . 0)}} {{index . 1}}{{end}}, for at most {{money .limit .currency}}.
  synonym: "For a person: put an everyday word for this category in the requests and terms."
  not_short: "For a person: put a short word for this category first in the terms, such as cap or 包."
  untranslated: "For a person: the catalog has no translation of this product. Write its request and terms as a shopper would."
  over_budget: "Near miss: just over budget."
  wrong_option: "Near miss: the product does not come in this."
  unlisted: "Near miss: the product does not list this attribute."
  unwritten: "For a person: write the request that begins with (to write), in its own language."
inspect:
  name: Tool audit
  kicker: '{{.browser}} · {{day .date}} · {{.pages}} {{n .pages "page" "pages"}}'
  one: 'The page offers {{.tools}} {{n .tools "tool" "tools"}}'
  same: '{{.n}} of {{.of}} pages {{n .n "offers" "offer"}} {{if .tools}}{{n .n "these" "the same"}} {{.tools}} {{n .tools "tool" "tools"}}{{else}}no tools{{end}}'
  nothing: No page could be opened
  registered: "Registered {{.ms}} ms after navigation{{with .script}} by {{.}}{{end}}"
  findings: '{{if .count}}{{.count}} {{n .count "finding" "findings"}}{{else}}No findings{{end}}{{if .contract}} on the tools'' definitions{{end}}'
  on_pages: 'on {{.count}} {{n .count "page" "pages"}}'
  fix: "Fix: {{.fix}}"
  pages: Pages
  api: WebMCP
  has_api: available
  no_api: not available
  trial: "{{.feature}} trial until {{day .date}}"
  changes: '{{if .count}}The contract has changed in {{.count}} {{n .count "place" "places"}}{{else}}The contract has not changed{{end}}'
  read: 'Product{{with .name}} {{q .}}{{end}}: {{if .price}}{{.price}}{{with .currency}} {{.}}{{end}}{{else}}price not read{{end}}, {{if eq .stock "true"}}in stock{{else if eq .stock "false"}}sold out{{else}}stock not read{{end}}{{with .sku}}, SKU {{.}}{{end}}'
  more_like: "…and {{.count}} more like that."
finding:
  unreachable: "The page could not be opened: {{.error}}."
  no_api: "The page has no WebMCP API{{if not .secure}}, because it is not served over HTTPS{{end}}."
  no_tools: The page registers no tools.
  image_tools_only: "The page registers image tools only: {{list .tools}}."
  trial_expiry: "The WebMCP origin-trial token {{if .expired}}expired{{else}}expires{{end}} on {{day .date}}."
  write_marked_read_only: '{{.tool}} looks like it {{if eq .kind "cart"}}changes the cart{{else}}checks out or pays{{end}}, and is marked read-only.'
  checkout_not_consequential: "{{.tool}} looks like it checks out or pays, and is not marked consequential."
  cart_write: "{{.tool}} looks like it changes the cart. It is not marked consequential, so an agent may call it without asking."
  skips_confirmation: "{{.tool}} tells the agent not to ask the user: {{q .quote}}."
  invalid_schema: "The input schema of {{.tool}} is invalid: {{.error}}."
  min_length: "{{.tool}} wants at least {{.least}} characters in {{.parameter}}, which shuts out two-character Chinese words such as 背包."
  no_pagination: "{{.tool}} has no cursor or page. Unless it returns every hit, an agent sees only the first."
  no_locale: "{{.tool}} has no way to pass a locale, so it must take the page's."
  differs_by_language: '{{.tool}} {{if eq .how "tool_removed"}}is missing here, and is offered{{else if eq .how "tool_added"}}is offered here, and not{{else}}has another {{list .parts}} here than{{end}} in {{lang .other}}.'
  tool_added: "{{.tool}} is new on {{.url}}."
  tool_removed: "{{.tool}} is gone from {{.url}}."
  tool_changed: "The {{list .parts}} of {{.tool}} changed on {{.url}}."
  page_new: "{{.url}} was not in the earlier result."
  page_lost: "{{.url}} can no longer be opened."
  differs: 'In {{lang .language}}, {{w "the_route" .route}} gave {{q .shown}} for the {{w "attribute" .attribute}} of {{.variant}}{{with .name}} ({{.}}){{end}}; the export has {{q .export}}{{with .page}} and the page {{q .}}{{end}}.'
  requests_differ: "A reviewer found that the requests of {{.need}} do not mean the same."
  amounts_differ: "The requests of {{.need}} do not carry the same amounts: {{q .first}} and {{q .second}}."
  other_currency: "A request of {{.need}} is not in the catalog's {{.currency}}: {{q .second}}."
  deeper_unsupported: 'The deeper-candidate family is unsupported for {{.need}}: in {{lang .language}}, {{q .term}} shows its answer {{if .route}}on page one of {{w "the_route" .route}}{{else}}on none of the first {{.searches}} pages{{end}}.'
  deeper_unchecked: "{{.need}} has no terms in {{lang .language}}, so its depth was not checked."
  search_missing: "In {{lang .language}}, the page does not register {{.tool}}{{if .tools}}; it has {{list .tools}}{{end}}{{with .place}}. It uses {{.}}, which browsers do not read{{end}}."
  detail_missing: "In {{lang .language}}, the opening page does not register {{.tool}}."
  no_cursor: "{{.tool}} has no next page, so deeper candidates are unfair to the tools."
  one_variant_a_call: "{{.tool}} gives one variant a call, so {{.details}} details buy fewer variants on the tools than on the page."
  out_of_reach: "In {{lang .language}}, the contract of {{.tool}} stands in the way of {{list .needs}}. Without them the tools reach {{pct .best}}, under the target of {{pct .target}}."
  locale_wrong: 'Asked for {{.requested}}, {{w "the_route" .route}} answered in {{.seen}}.'
  locale_unknown: 'In {{lang .language}}, nothing shows which locale {{w "the_route" .route}} resolved.'
  not_confirmed: "The price and stock of {{list .variants}} were not seen on the store."
  drafts: '{{.count}} drafted {{n .count "need is" "needs are"}} not confirmed. They can be run, and nothing ships on them.'
  gate_unset: The gate's targets are not set, so nothing can ship.
  tools_misplaced: "The page registers its tools with {{.place}}, which browsers do not read, so no agent sees them."
  broken_data: "A block of JSON-LD about a product does not parse: {{.error}}."
  manual_form: "{{.tool}} is a form with no toolautosubmit attribute, so a call waits for a person to submit it."
  place_doubtful: 'In {{lang .language}}, the {{w "attribute" .attribute}} that sameshelf reads from {{w "the_route" .route}} at {{q .place}} matches the export for no product: {{.name}} reads {{q .shown}}, and the export has {{q .export}}. It may be reading the wrong place.'
  prices_off: 'Nearly every price on {{w "the_route" .route}} is the export''s times {{.rate}}{{with .fixed}}, plus {{.}}{{end}}: {{.name}} is {{.shown}}, and {{.export}} in the export. That may be tax, or a fault.'
  placeholder: 'In {{lang .language}}, the opening page has no search, no products and hardly a link{{with .heading}}; it says {{q .}}{{end}}. It looks like a "coming soon" page.'
  no_search_box: "In {{lang .language}}, no search box was found, and no link that lists the products."
  finds_nothing: 'In {{lang .language}}, searching {{w "the_route" .route}} for {{.count}} products by name brought none that sameshelf could read{{with .error}} ({{.}}){{end}}.'
  none_opened: 'In {{lang .language}}, {{w "the_route" .route}} listed products, and none could be opened{{with .error}} ({{.}}){{end}}.'
  no_price: 'In {{lang .language}}, products were opened on {{w "the_route" .route}}, and no variant''s price could be read.'
  no_options: 'In {{lang .language}}, no product''s variants could be told apart on {{w "the_route" .route}}.'
  search_idle: "In {{lang .language}}, the search box brought no results; the products were reached on the opening page."
  browse_only: "In {{lang .language}}, the page has no search box, so the shopper browses its lists and the needs' terms go untested."
  some_unpriced: 'In {{lang .language}}, no price could be read on {{w "the_route" .route}} for {{list .products}}.'
  no_stock: 'In {{lang .language}}, no stock state could be read on {{w "the_route" .route}}.'
  unwritten: '{{.count}} {{n .count "request is" "requests are"}} still to be written in {{lang .language}}. Only the baseline can run them.'
  unconfirmed: 'In {{lang .language}}, sameshelf read {{q .shown}} from {{w "the_route" .route}} for the {{w "attribute" .attribute}} of {{.variant}} ({{.name}}), and the export has {{q .export}}. What the store shows does not settle which is wrong.'
fix:
  unreachable: check the address, and that this machine may reach it.
  no_api: serve the page over HTTPS, without the header Origin-Agent-Cluster set to ?0.
  no_tools: switch on the platform's WebMCP tools, or register search and detail tools.
  image_tools_only: switch on the storefront's shopping tools; the bridge alone offers none.
  trial_expiry: renew the token, or visitors' browsers will stop showing the tools.
  write_marked_read_only: remove readOnlyHint, which lets agents call a tool freely.
  checkout_not_consequential: set consequentialHint, so that agents ask first.
  cart_write: set consequentialHint if shoppers should be asked before their cart changes.
  skips_confirmation: describe what the tool does, and leave permission to the shopper and the agent.
  invalid_schema: make it valid JSON Schema; providers may refuse the tool as it is.
  min_length: lower minLength to 1.
  no_pagination: if it does cut its results short, accept a cursor, and return one when more follow.
  no_locale: accept a locale, or make sure that the tool follows the page's, and say which it used in the result.
  differs_by_language: register the same tools, with the same schemas, in every language.
  differs: export the catalog again, or mend the feed behind the store.
  requests_differ: reword one of them.
  amounts_differ: use the same numbers and currency in every language.
  other_currency: state amounts in the catalog's currency.
  deeper_unsupported: replace this need, or give it another family.
  deeper_unchecked: add the terms that a shopper would type.
  search_missing: switch the tools on for this storefront, or correct store.tools.search.
  detail_missing: correct store.tools.detail, unless it registers on a later page.
  no_cursor: leave that family out, or read its misses as the platform's limit.
  one_variant_a_call: if details run out, try a larger budget on both routes.
  out_of_reach: repair the contract first, or expect a hold.
  locale_wrong: correct the language's url, or pass the locale through; gate.allow_fallback accepts it as it is.
  locale_unknown: send Content-Language, or name the locale in the tools' results.
  not_confirmed: check them by eye, or see with sameshelf try where the shopper stops.
  drafts: reword each and delete its draft line, or use sameshelf review STUDY.
  gate_unset: set gate.coverage and gate.consistency before you see results.
  tools_misplaced: register each tool with the browser's own document.modelContext.registerTool.
  broken_data: make it valid JSON.
  manual_form: add toolautosubmit to the form.
  place_doubtful: look at that line of the profile; if it is right, export the catalog again.
  prices_off: if it is tax, use an export with the prices that shoppers see; if not, mend the store.
  placeholder: open the store to visitors, or give its preview cookie or password under store.access.
  no_search_box: in the profile, set page.search_box (and page.search_opener if a click opens it) or page.browse, then check with --relearn; or point the language's url at a page with a search.
  finds_nothing: see what a search shows with sameshelf try --full. If products are there, set page.result_link or the tool's products, fields and arguments in the profile; if not, check the export and the store's search.
  none_opened: in the profile, set page.product_address and page.name, or the detail tool's input and takes.
  no_price: in the profile, set page.price and page.options, or the tool's fields.price.
  no_options: in the profile, set page.options or page.dropdowns, or the tool's variants; and check that the export has the same option values.
  search_idle: try the search by hand; if it needs its button, set page.search_button in the profile.
  browse_only: add a search box, or set page.search_box in the profile if there is one.
  some_unpriced: add the place of their price to page.price, or to the tool's fields, in the profile.
  no_stock: if the store shows it, set page.buy and page.sold_out, or the tool's fields.in_stock, in the profile.
  unwritten: write each request that begins with "(to write)" as a shopper would.
  unconfirmed: look at that product yourself; if the store is right, correct the profile or export the catalog again.
proof:
  line: '{{lang .language}} {{w "route" .route}}: found {{.searched}} by search{{with .browsed}} and {{.}} by browsing{{end}}, {{if .paged}}paged{{else}}saw no second page{{end}}, opened {{.opened}}; read price on {{.price}}, stock on {{.stock}}{{if .has_options}}, options on {{.options}}{{end}}.'
  buy: '{{if not .tried}}No buy control was found to try. A run still stops every write that a click causes.{{else}}A run refuses {{q .label}} before the click. Tried offline, it {{if .request}}sent {{.request}}, which a run would stop too{{else if .in_page}}changed a cart in the page{{else}}did nothing that could be seen{{end}}.{{end}}'
  estimate: 'Estimate for {{.sessions}} sessions: about {{.input}}k input and {{.output}}k output tokens, {{if .cost}}a cost of {{.cost}} before any caching{{else}}at a cost that agent.prices would give{{end}}, and {{.minutes}} {{n .minutes "minute" "minutes"}}.'
gap:
  search: The test shopper could not show that its search worked.
  results: The store answered, and the test shopper did not make out its products.
  more: The results may go on, and the test shopper did not reach their end.
  open: The product was among the results, and the test shopper did not open it.
  options: The product was opened, and the test shopper could not pick out the variant.
  price: The test shopper could not be sure of the price.
  stock: The test shopper could not be sure of the stock.
  fact: The product was opened, and the test shopper did not find a required fact.
  stopped: The guard stopped a request that the store may need in order to answer.
  browse: The search did not bring the category, and the test shopper did not get there by the menu either.
word:
  baseline: the baseline test shopper
  model: a language model
  command: an outside program
  custom: a custom platform
  unknown: unknown
  "yes": "yes"
  "no": "no"
  critical: critical
  study: study
  cases: cases
  catalog: catalog
  labels: labels
  gate: gate
  prompt: prompt
  profile: profile
  description: description
  schema: schema
  hints: hints
  "true": "yes"
  "false": "no"
stock:
  "true": in stock
  "false": sold out
family:
  direct: direct
  everyday synonym: everyday synonym
  short term: short term
  variant constraints: variant constraints
  deeper candidate: deeper candidate
  no match: no match
  compatibility: compatibility
means:
  coverage: sessions
  consistency: needs
  false_fit: a wrong product called a match
  critical: price, stock or a requirement
  open: not run, or awaiting review
ticket:
  request: The shopper asked
  expected: Should have come back
  no_match: Nothing, since no product meets this need
  value: '{{.variant}}: {{w "attribute" .attribute}} {{if eq .attribute "in_stock"}}{{q (w "stock" .value)}}{{else}}{{q .value}}{{end}}'
  other_value: 'It gave the {{w "attribute" .attribute}} as {{if eq .attribute "in_stock"}}{{q (w "stock" .value)}}{{else}}{{q .value}}{{end}}.'
  quote: 'The store answered: {{.text}}'
  schema: 'Its schema refuses this call: {{.schema}}'
  page: On the page
  tool: Through the tools
  free: On the free route
action:
  open: 'Opened {{or .address "the store"}}'
  look: Looked at the page
  click: 'Clicked {{if .control}}{{q .control}}{{else}}a control with no name{{end}}'
  type: 'Typed {{q .input}}{{with .control}} in {{q .}}{{end}}'
  select: 'Chose {{q .input}}{{with .control}} in {{q .}}{{end}}'
  scroll: Scrolled down
  back: Went back
  finish: Gave its answer
  no_results: no results
  not_understood: sameshelf made out no products in the answer
story:
  held: 'Run {{.run}} ({{w "phase" .phase}}) held the {{list .conditions}}.'
  repaired: '{{if not .n}}{{n .of "Its fault is" "Its faults are"}} not yet fixed{{else if lt .n .of}}{{.n}} of {{.of}} faults {{n .n "was" "were"}} repaired{{else if eq .n 1}}One fault was repaired{{else}}{{.n}} faults were repaired{{end}}{{if .needs}}{{if .n}}, which fixed {{.needs}} {{n .needs "need" "needs"}}{{else}}, though {{.needs}} {{n .needs "need" "needs"}} now {{n .needs "passes" "pass"}}{{end}}{{if .lost}} and lost {{.lost}}{{end}}{{end}}.'
  confirmed: 'Then {{.count}} new needs, which no earlier run had, confirmed it.'
  run: 'Run {{.run}}, {{w "phase" .phase}}, on {{.needs}} {{if .fresh}}new {{end}}{{n .needs "need" "needs"}}{{if .spent}} that were not all new{{end}}.'
  found: 'The {{.condition}} found a match in {{.n}} of {{.of}} sessions.'
  moved: 'The {{.condition}} found a match in {{.n}} of {{.of}} sessions, where run 1 had {{.before}}{{if ne .before_of .of}} of {{.before_of}}{{end}} on the same needs.'
shelf:
  name: Shelf audit
  finds: >-
    {{if .has_tool}}{{lang .language}} tools find {{num .tool}} of {{num .of}} {{n .of "product" "products"}}{{if .has_page}}, and the page {{num .page}}{{end}}{{else}}The
    {{lang .language}} page finds {{num .page}} of {{num .of}} {{n .of "product" "products"}}{{end}}{{with .untold}}; {{num .}} {{n . "search" "searches"}} could not be read{{end}}.
  finds_unread: 'In {{lang .language}}, sameshelf could not read what a search finds through {{range $i, $r := .routes}}{{if $i}} or {{end}}{{w "the_route" $r}}{{end}}.'
  lead: >-
    {{num .products}} {{n .products "product" "products"}}{{if .partial}} of {{num .planned}}{{end}} with {{num .variants}} {{n .variants "variant" "variants"}}
    {{n .products "was" "were"}} searched for by name and compared with the export.
    {{if .causes}}The faults come down to {{.causes}} {{n .causes "cause" "causes"}}.{{else if .unread}}No fault was proved.{{else}}Every one agrees.{{end}}{{if .unread}}
    Some things could not be read, and are not counted against the store.{{end}}
  also: '{{with .count}}The tools'' definitions have {{.}} more {{n . "finding" "findings"}}.{{end}}'
  no_verdict: This is an audit, and gives no release verdict. A study does that, with shoppers' own requests.
  rows: Every row (CSV)
  nav_map: Map
  nav_faults: Faults
  nav_unread: Not read
  nav_tools: Tools
  map: Where on the shelf is something wrong?
  map_note: 'Each cell counts the products that are found and wholly agree with the export. The categories with most faults come first{{with .more}}; {{num .}} more are left out{{end}}.'
  category: Category
  all: All products
  no_category: No category
  not_found: '{{num .count}} not found'
  wrong: '{{num .count}} wrong'
  unread: '{{num .count}} not read'
  faults: What is wrong, by cause
  doubts: What sameshelf could not read
  doubts_note: None of this is known to be the store's fault.
  extent: '{{num .products}} {{n .products "product" "products"}}{{if ne .variants .products}} ({{num .variants}} {{n .variants "variant" "variants"}}){{end}}, in {{langs .languages}}.'
  common: '{{num .n}} of the {{num .missing}} missing {{.trait}}; {{num .of}} on the shelf {{n .of "does" "do"}}.'
  retried: '{{.condition}}: a step failed for {{num .count}} {{n .count "product" "products"}}, and worked when tried again. The first was {{.call}}, with {{q .error}}.'
  store: The store
  by_page: The page
  by_tool: The tool route
  product: Product
  shown: Shown
  export: In the export
  searched: Searched for
  evidence: 'The first of them · {{.condition}}'
  more: '…and {{num .count}} more {{n .count "product" "products"}}.'
  example: 'For example, {{.name}} ({{.id}}){{if .shown}}: shown as {{q .shown}}{{with .export}}, and {{q .}} in the export{{end}}{{end}}.'
  stock_true: in stock
  stock_false: sold out
  newly: '{{if .count}}{{num .count}} {{n .count "row is" "rows are"}} newly wrong{{else}}Nothing is newly wrong{{end}}{{with .mended}}; {{num .}} {{n . "is" "are"}} mended{{end}}'
  row: '{{.name}} ({{.id}}), {{.condition}}: {{.what}}{{if .shown}}, {{q .shown}}{{with .export}} where the export has {{q .}}{{end}}{{end}}.'
shelf_result: {not_found: product, missing_variant: variant, price: price, stock: stock state, name: name, unread: value}
shelf_wrong: {not_found: not found, missing_variant: the variant is missing, price: wrong price, stock: wrong stock, name: wrong name}
shelf_cause:
  search_dead: '{{.where}} finds no product by its name.'
  refused: '{{.where}} refuses some products'' own names.'
  not_returned: '{{.where}} does not find some products by their own names.'
  sold_out_left_out: '{{.where}} leaves out sold-out variants.'
  variants_left_out: '{{.where}} leaves out variants that are on sale.'
  one_price: '{{.where}} gives every variant of a product the same price, which is right for only some.'
  route_alone: '{{.where}} gives the wrong {{.what}}, where {{w "the_route" .other}} and the export agree.'
  store_agrees: 'The page and the tools agree on a {{.what}}, and the export has another.'
  differs: '{{.where}} gives another {{.what}} than the export.'
  foreign_name: '{{.where}} names products in another language.'
  untranslated: 'Some products have no translated name, in the store or in the export.'
  search: 'sameshelf could not tell whether a search finds some products ({{.place}}).'
  product: 'sameshelf found some products, and could not read them ({{.place}}).'
  variant: 'sameshelf could not pick out some variants ({{.place}}).'
  price: 'sameshelf read no price for some variants ({{.place}}).'
  stock: 'sameshelf read no stock state for some variants ({{.place}}).'
  unsettled: 'sameshelf read a value that is not the export''s, and may have misread it ({{.place}}).'
shelf_fix:
  search_dead: check that this search uses the shopper's language, and that its index has been built.
  refused: accept any product's name as a term, however short, and whatever signs are in it.
  not_returned: check these products' translations, their visibility, and the search index for this language.
  sold_out_left_out: list them as unavailable, so that an agent can tell sold out from never made.
  variants_left_out: show every variant, with its ID or SKU.
  one_price: give each variant its own price, and not its product's.
  route_alone: 'mend the feed or cache behind {{w "the_route" .route}}. A new export would change nothing.'
  store_agrees: the export is probably out of date; export again. If it is right, correct the product in the store.
  differs: look at one of these in the store's admin. If the store is right, export again.
  foreign_name: answer in the shopper's language, and check these products' translations.
  untranslated: translate these names; a shopper cannot search for them in their own language.
  search: try that search yourself. If it works, run sameshelf init and sameshelf check, which name the line of the profile to correct.
  product: open one yourself. If it shows, run sameshelf init and sameshelf check, which name the line of the profile to correct.
  variant: open one yourself. If its options have other names than in the export, add the translated export with another --catalog.
  price: open one yourself. If it shows a price, say where in the profile of a study.
  stock: open one yourself. If it does not say whether it is in stock, an agent cannot tell either.
  unsettled: open one yourself. If prices are shown with tax and exported without, give the rate with --tax-rate or store.tax.
shelf_trait:
  no_translation: 'have no {{lang .language}} name in the export'
  other_name: go by another name in the store
  short_name: have a name of three characters or fewer
  long_name: have a name of sixty characters or more
  punctuation: have punctuation in the name
  sold_out: are sold out
  category: 'are in {{q .category}}'
