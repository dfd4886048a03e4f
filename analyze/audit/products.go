package audit

import (
	"slices"

	"sameshelf/analyze"
	"sameshelf/analyze/code"
	"sameshelf/analyze/shelf"
	"sameshelf/data/catalog"
	"sameshelf/data/contract"
	"sameshelf/data/match"
)

// AddShelf adds a check of products to an audit, with a finding for each of its causes.
// listsAll names the search tools that were seen to need no second page.
func (a *Audit) AddShelf(s *shelf.Summary, listsAll []string) {
	a.Shelf = s
	for _, cause := range s.Causes {
		f := Finding{Rule: code.FindingDiffers, Tool: cause.Tool, Args: analyze.Args{
			"reason": cause.Reason, "result": cause.Result, "route": cause.Route, "languages": cause.Languages,
			"products": cause.Products, "variants": cause.Variants, "examples": cause.Examples,
		}}
		switch cause.Result {
		case shelf.NotFound:
			f.Rule = code.ShelfNotFindable
		case shelf.Unread:
			f.Rule = code.ShelfUnreadable
		case shelf.MissingVariant:
			f.Rule = code.Code(cause.Reason)
		default:
		}
		a.Data = append(a.Data, f)
	}
	for i := range a.Pages {
		a.Pages[i].Findings = slices.DeleteFunc(a.Pages[i].Findings, func(f Finding) bool { return f.Rule == code.FindingNoPagination && slices.Contains(listsAll, f.Tool) })
	}
}

// IsNewlyWrong reports whether a check of the shelf found a fault that the earlier one did not.
func (a *Audit) IsNewlyWrong() bool {
	return a.Shelf != nil && a.Shelf.Against != nil && a.Shelf.Against.NewlyWrong > 0
}

// HasEveryHit reports whether the first answer to a search has every product with the term in its name.
func HasEveryHit(c *catalog.Catalog, locale string, l *contract.Lookup) bool {
	if len(l.Pages) == 0 {
		return false
	}
	listed := map[string]bool{}
	for _, item := range l.Pages[0] {
		for _, v := range c.Seen(item) {
			listed[c.Get(v, catalog.ProductID)] = true
		}
	}
	return !slices.ContainsFunc(c.Products(), func(v catalog.Variant) bool {
		return match.Mentions(match.Fold(c.Localized(v, catalog.Name, locale)), match.Fold(l.Term)) && !listed[c.Get(v, catalog.ProductID)]
	})
}
