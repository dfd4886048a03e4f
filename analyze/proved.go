package analyze

import (
	"cmp"
	"slices"

	"sameshelf/analyze/code"
	"sameshelf/analyze/proof"
	"sameshelf/analyze/score"
	"sameshelf/data/catalog"
	"sameshelf/data/runlog"
	"sameshelf/data/study"
)

// These are the links of a diagnosis that rest on a session's text. A log without any has its own, in columns.go.

// isUnread reports whether a session failed through a limit of ours: nothing in its text proves a fault of the store.
func (d *diagnosis) isUnread() bool {
	f, hasDefect := d.finding, d.outcome.Has(score.FalseFit|score.Unsupported)
	switch {
	case d.Status == runlog.MissingTools || d.Status == runlog.MixedRoute || d.outcome.Has(score.Unverified):
		return false
	case d.run.Setup.Agent != study.Baseline:
		return f.Stopped != "" && d.missed() && !hasDefect && d.Status == runlog.Completed
	case hasDefect:
		return f.Proof == nil
	case d.outcome.Has(score.LocaleWrong), d.errored("store") != nil, d.Status == runlog.Timeout, d.termWasRefused():
		return false
	case f.Stopped != "" && !d.outcome.Has(score.Found), d.Status != runlog.Completed:
		return true
	case !d.run.key.Positive(d.place):
		return !f.Understood
	}
	return d.missed() && f.Proof == nil && !f.Spent
}

// termWasRefused reports whether a tool's schema or its own error kept a term from the catalog.
func (d *diagnosis) termWasRefused() bool {
	note := d.contract()
	return note != nil && note.Code != code.CauseInvalidCall && d.finding.Stopped == ""
}

func (d *diagnosis) unread() *Note {
	if !d.outcome.Has(score.Unread) {
		return nil
	}
	f := d.finding
	gap := f.Gap
	if !d.run.key.Positive(d.place) && !d.outcome.Has(score.Doubtful) && gap != proof.AtResults {
		gap = proof.AtSearch
	}
	args := Args{"step": string(gap), "line": d.Language + "." + d.profileLine(gap), "request": f.Stopped, "variant": ""}
	if gap == proof.AtOptions || gap == proof.AtPrice || gap == proof.AtStock || gap == proof.AtFact {
		d.step(func(s *runlog.Step) bool { return s.Kind == runlog.Detail && d.detailOf(d.scorer, s).Qualifies() })
	}
	d.quote = f.Quote
	if f.Stopped != "" {
		args["step"], args["line"] = "stopped", "store.pages.results"
	} else if f.Doubt != nil {
		args["variant"], args["shown"], args["catalog"] = f.Doubt.Variant, f.Doubt.Shown, f.Doubt.Right
	}
	return d.note(code.CauseUnread, args)
}

// profileLine names the line of the profile that says how to take a step.
func (d *diagnosis) profileLine(gap proof.Gap) string {
	tools := d.run.key.Run.Study.Store.Tools
	if d.Route == study.Page || len(tools.Search) == 0 {
		return "page." + map[proof.Gap]string{
			proof.AtSearch: "search_box", proof.AtResults: "result_link", proof.AtBrowsing: "browse", proof.AtMore: "more", proof.AtOpening: "result_link",
			proof.AtOptions: "options", proof.AtPrice: "price", proof.AtStock: "sold_out", proof.AtFact: "facts",
		}[gap]
	}
	search, detail := "tools."+tools.Search[0], "tools."+cmp.Or(slices.Concat(tools.Detail, tools.Search)...)
	return map[proof.Gap]string{
		proof.AtSearch: search + ".arguments", proof.AtResults: search + ".products", proof.AtMore: search + ".page_input", proof.AtOpening: detail + ".takes",
		proof.AtOptions: detail + ".variants", proof.AtPrice: detail + ".fields.price", proof.AtStock: detail + ".fields.in_stock", proof.AtFact: detail + ".fields",
	}[gap]
}

// proved returns the session's proof if it is of one of some claims, and makes it the evidence of the cause.
func (d *diagnosis) proved(claims ...proof.Claim) *proof.Proof {
	p := d.finding.Proof
	if p == nil || !slices.Contains(claims, p.Claim) {
		return nil
	}
	d.step(func(s *runlog.Step) bool { return s.Index == p.Step })
	d.quote = p.Quote
	return p
}

func (d *diagnosis) provedRetrieval() *Note {
	switch p := d.proved(proof.NotReturned, proof.SearchDead); {
	case p == nil || !d.missed():
		return nil
	case p.Claim == proof.SearchDead:
		return d.note(code.CauseSearchDead, nil)
	default:
		return d.note(code.CauseNotRetrieved, Args{"count": p.Results})
	}
}

func (d *diagnosis) provedData() *Note {
	switch p := d.proved(proof.WrongValue, proof.NotStated, proof.DetailFails); {
	case p == nil:
		return nil
	case p.Claim == proof.DetailFails:
		return d.note(code.CauseDetailFails, Args{"tool": d.at.Action})
	case p.Claim == proof.NotStated:
		d.value = Disputed{p.Variant, p.Attribute, p.Right}
		return d.note(code.CauseNotStated, Args{"variant": p.Variant, "attribute": p.Attribute, "catalog": p.Right})
	default:
		return d.wrongValue(d.at, p.Variant, p.Attribute, p.Shown, p.Right)
	}
}

func (d *diagnosis) wrongValue(at *runlog.Step, variant, attribute, shown, right string) *Note {
	d.value = Disputed{variant, attribute, right}
	tool := ""
	if at.ViaTool {
		tool = at.Action
	}
	codes := map[string]code.Code{catalog.Price: code.CauseWrongPrice, catalog.InStock: code.CauseWrongStock}
	return d.note(cmp.Or(codes[attribute], code.CauseWrongData), Args{
		"tool": tool, "variant": variant, "attribute": attribute, "shown": shown, "catalog": right, "currency": d.run.Setup.Currency,
	})
}
