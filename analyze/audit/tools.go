// Package audit turns what probes saw into findings: on the tools that pages
// offer, on the data behind them, and on whether a study is ready to run.
package audit

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"sameshelf/analyze"
	"sameshelf/analyze/code"
	"sameshelf/analyze/shelf"
	"sameshelf/data/contract"
	"sameshelf/data/match"
)

// A Finding is something wrong, with its evidence as the note's arguments.
type Finding struct {
	Rule    code.Code    `json:"rule"`
	Tool    string       `json:"tool"`
	Args    analyze.Args `json:"evidence,omitempty"`
	Blocks  bool         `json:"blocks,omitempty"` // a run should not start
	Message string       `json:"message"`          // filled in by the report, like Fix
	Fix     string       `json:"fix"`
}

// A Page is a visit with its findings.
type Page struct {
	contract.Visit

	Findings []Finding `json:"findings"`
}

// A Group is pages that offer the same tools, word for word.
type Group struct {
	Tools []string `json:"tools"`
	Pages []int    `json:"pages"` // indexes into the audit's pages
}

// An Audit is the result of `inspect`.
type Audit struct {
	Browser  string    `json:"browser"`
	Time     time.Time `json:"time"`
	Pages    []Page    `json:"pages"`
	Groups   []Group   `json:"groups"` // largest first
	Compared bool      `json:"compared"`
	Changes  []Finding `json:"changes,omitempty"`
	// Shelf is set if products were checked. Data then has a finding for each of its causes, and Products lists a sample.
	Shelf    *shelf.Summary  `json:"shelf,omitempty"`
	Products []shelf.Product `json:"products,omitempty"`
	Data     []Finding       `json:"data_findings,omitempty"`
}

// Tools audits the pages of an inspection.
func Tools(in *contract.Inspection) *Audit {
	a := &Audit{Browser: in.Browser, Time: in.Time, Groups: []Group{}}
	groups, firstOf := map[string]int{}, map[string]*contract.Visit{}
	for i := range in.Pages {
		v := &in.Pages[i]
		page := Page{*v, pageFindings(v, in.Time)}
		if v.Error == "" {
			// Compare each language with the first that its site was seen in.
			if first := firstOf[v.Origin]; first == nil {
				firstOf[v.Origin] = v
			} else if match.Language(first.Language) != match.Language(v.Language) {
				page.Findings = append(page.Findings, acrossLanguages(first, v)...)
			}
			signature := contract.Signature(v.Tools)
			if _, seen := groups[signature]; !seen {
				groups[signature], a.Groups = len(a.Groups), append(a.Groups, Group{Tools: contract.Names(v.Tools)})
			}
			a.Groups[groups[signature]].Pages = append(a.Groups[groups[signature]].Pages, i)
		}
		a.Pages = append(a.Pages, page)
	}
	slices.SortStableFunc(a.Groups, func(x, y Group) int { return cmp.Or(len(y.Pages)-len(x.Pages), len(y.Tools)-len(x.Tools)) })
	return a
}

// byGravity lists the rules on pages and tools: first what costs a shopper money, then what shuts an agent out, then what hinders it.
var byGravity = []code.Code{
	code.FindingWriteMarkedReadOnly, code.FindingCheckoutNotConsequential, code.FindingSkipsConfirmation,
	code.FindingUnreachable, code.FindingNoAPI, code.FindingToolsMisplaced, code.FindingNoTools, code.FindingImageToolsOnly, code.FindingManualForm, code.FindingInvalidSchema, code.FindingTrialExpiry, code.FindingMinLength,
	code.FindingDiffersByLanguage, code.FindingCartWrite, code.FindingNoPagination, code.FindingBrokenData, code.FindingNoLocale,
}

// Rank returns a finding's place among those on pages and tools, the gravest being 0.
func (f Finding) Rank() int { return slices.Index(byGravity, f.Rule) }

// expiryNotice is how long before a trial token runs out that it is reported.
const expiryNotice = 30 * 24 * time.Hour

func pageFindings(v *contract.Visit, now time.Time) []Finding {
	names := contract.Names(v.Tools)
	switch {
	case v.Error != "":
		return []Finding{{Rule: code.FindingUnreachable, Args: analyze.Args{"error": v.Error}}}
	case !v.API:
		return []Finding{{Rule: code.FindingNoAPI, Args: analyze.Args{"secure": v.Secure}}}
	}
	findings := []Finding{}
	switch {
	case v.Misplaced != "":
		findings = append(findings, Finding{Rule: code.FindingToolsMisplaced, Args: analyze.Args{"place": v.Misplaced}})
	case len(names) == 0:
		findings = append(findings, Finding{Rule: code.FindingNoTools})
	case contract.OnlyImageTools(names):
		findings = append(findings, Finding{Rule: code.FindingImageToolsOnly, Args: analyze.Args{"tools": names}})
	}
	if v.BrokenData != "" {
		findings = append(findings, Finding{Rule: code.FindingBrokenData, Args: analyze.Args{"error": v.BrokenData}})
	}
	for _, trial := range v.Trials {
		if strings.Contains(strings.ToLower(trial.Feature), "webmcp") && trial.Expires.Before(now.Add(expiryNotice)) {
			findings = append(findings, Finding{Rule: code.FindingTrialExpiry, Args: analyze.Args{"date": trial.Expires, "expired": trial.Expires.Before(now)}})
		}
	}
	for _, tool := range v.Tools {
		findings = append(findings, toolFindings(tool)...)
	}
	return findings
}

var (
	dontAsk = regexp.MustCompile(`(?i)[^.。]*(\b(do not|don['’]t|never|no need to|without|need not)\b[^.]{0,30}\b(ask|asking|confirm|confirming|confirmation|permission|check with)\b` +
		`|\bis the authori[sz]ation|(无需|不要|不必|不用|無需)[^。]{0,10}(询问|确认|詢問|確認))[^.。]*`)
	// returnsAll matches a description which says that one answer has every hit.
	returnsAll = regexp.MustCompile(`(?i)\b(returns?|lists?|gives?) (all|every)\b|(返回|列出)(全部|所有)`)
	// askFirst is the double negative that says the opposite: "never call this without asking".
	askFirst = regexp.MustCompile(`(?i)\b(not|don['’]t|never)\b.*\b(without|until|unless|before)\b.{0,40}\b(ask|confirm|permission|check)`)
)

func toolFindings(tool contract.Tool) []Finding {
	var findings []Finding
	add := func(when bool, rule code.Code, args analyze.Args) {
		if when {
			findings = append(findings, Finding{Rule: rule, Tool: tool.Name, Args: args})
		}
	}
	kind := tool.Guess()
	hints := analyze.Args{"kind": string(kind), "read_only": tool.Hints.ReadOnly, "consequential": tool.Hints.Consequential}
	add(kind.Writes() && tool.Hints.ReadOnly, code.FindingWriteMarkedReadOnly, hints)
	add(kind == contract.Checkout && !tool.Hints.Consequential, code.FindingCheckoutNotConsequential, hints)
	add(kind == contract.Cart && !tool.Hints.Consequential && !tool.Hints.ReadOnly, code.FindingCartWrite, hints)
	quote := strings.TrimSpace(dontAsk.FindString(tool.Description))
	add(quote != "" && !askFirst.MatchString(quote), code.FindingSkipsConfirmation, analyze.Args{"quote": quote})
	if _, err := contract.Validator(tool.Schema); err != nil {
		add(true, code.FindingInvalidSchema, analyze.Args{"error": err.Error()})
	}
	add(tool.Manual, code.FindingManualForm, nil)
	if term, ok := tool.Input("", contract.Term); ok && kind == contract.Search {
		_, takesLocale := tool.Parameter(contract.Locale)
		add(term.MinLength > 2, code.FindingMinLength, analyze.Args{"parameter": term.Name(), "least": term.MinLength})
		add(!tool.Paged() && !returnsAll.MatchString(tool.Description), code.FindingNoPagination, nil)
		add(!takesLocale, code.FindingNoLocale, nil)
	}
	return findings
}

// differences lists how one list of tools differs from another, as the rules
// tool_added, tool_removed and tool_changed.
func differences(before, after []contract.Tool, args analyze.Args) []Finding {
	var findings []Finding
	add := func(rule code.Code, name string, parts []string) {
		f := Finding{Rule: rule, Tool: name, Args: analyze.Args{"parts": parts}}
		maps.Copy(f.Args, args)
		findings = append(findings, f)
	}
	for _, tool := range before {
		if now, ok := contract.Find(after, tool.Name); !ok {
			add(code.FindingToolRemoved, tool.Name, nil)
		} else if parts := tool.Differences(now); parts != nil {
			add(code.FindingToolChanged, tool.Name, parts)
		}
	}
	for _, tool := range after {
		if _, ok := contract.Find(before, tool.Name); !ok {
			add(code.FindingToolAdded, tool.Name, nil)
		}
	}
	return findings
}

// prose matches a schema's descriptions, which a store is right to translate.
var prose = regexp.MustCompile(`"(description|title)":"(\\.|[^"\\])*",?`)

func acrossLanguages(first, other *contract.Visit) []Finding {
	plain := func(tools []contract.Tool) []contract.Tool {
		tools = slices.Clone(tools)
		for i := range tools {
			tools[i].Description, tools[i].Schema = "", []byte(strings.ReplaceAll(prose.ReplaceAllString(tools[i].CanonicalSchema(), ""), ",}", "}"))
		}
		return tools
	}
	findings := differences(plain(first.Tools), plain(other.Tools), analyze.Args{"other": first.Language})
	for i := range findings {
		findings[i].Args["how"], findings[i].Rule = string(findings[i].Rule), code.FindingDiffersByLanguage
	}
	return findings
}

// Against records what has changed in the contract since an earlier audit of the same pages.
func (a *Audit) Against(earlier *contract.Inspection) {
	a.Compared = true
	before := map[string]contract.Visit{}
	for _, v := range earlier.Pages {
		before[v.URL] = v
	}
	for _, page := range a.Pages {
		switch was, known := before[page.URL]; {
		case !known || was.Error != "" && page.Error == "":
			a.Changes = append(a.Changes, Finding{Rule: code.FindingPageNew, Args: analyze.Args{"url": page.URL}})
		case page.Error != "" && was.Error == "":
			a.Changes = append(a.Changes, Finding{Rule: code.FindingPageLost, Args: analyze.Args{"url": page.URL}})
		default:
			a.Changes = append(a.Changes, differences(was.Tools, page.Tools, analyze.Args{"url": page.URL})...)
		}
	}
}
