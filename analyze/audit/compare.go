package audit

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"sameshelf/analyze"
	"sameshelf/analyze/code"
	"sameshelf/analyze/score"
	"sameshelf/analyze/shelf"
	"sameshelf/data/catalog"
	"sameshelf/data/contract"
	"sameshelf/data/match"
	"sameshelf/data/runlog"
)

// A comparison is a price or a stock state that the store showed, beside the export's.
type comparison struct {
	variant         catalog.Variant
	language, shown string
	place           string // where it was read
	differs         bool
	confirmed       bool // the store's own text bears out that it differs
}

// comparisons lists what one route showed of an attribute, in every language.
func (k *checker) comparisons(route, attribute string) []comparison {
	var all []comparison
	for i := range k.probe.Readings {
		r := &k.probe.Readings[i]
		if r.Route != route {
			continue
		}
		items := shelf.Variants(k.Catalog, r)
		for _, v := range slices.Sorted(maps.Keys(items)) {
			shown := items[v].Facts[attribute]
			if verdict := score.Compare(k.Catalog, &k.Study, v, attribute, shown); shown != "" && verdict != score.NotChecked {
				c := comparison{variant: v, language: r.Language, shown: shown, place: items[v].Place(attribute), differs: verdict == score.Contradicted}
				text := r.Texts[items[v].Reference()]
				step := &runlog.Step{Text: text.Text, Arguments: text.Arguments, ViaTool: text.ViaTool}
				c.confirmed = c.differs && k.witness(r.Language, route, nil).OnValue(step, items[v], v, attribute).Said
				all = append(all, c)
			}
		}
	}
	return all
}

// compare reports each price or stock state that is not the export's. It blames
// the store only where the text bears that out, and the same place agrees with the export for another variant.
func (k *checker) compare(route, attribute string) {
	all := k.comparisons(route, attribute)
	if attribute == catalog.Price && k.offByOneRule(route, all) {
		return
	}
	for i, c := range all {
		if !c.differs {
			continue
		}
		args := analyze.Args{
			"variant": k.Catalog.ID(c.variant), "name": k.Catalog.Get(c.variant, catalog.Name), "attribute": attribute, "language": c.language, "route": route,
			"shown": c.shown, "export": k.Catalog.Get(c.variant, attribute), "page": "", "place": c.place,
		}
		samePlace := func(other comparison) bool { return other.language == c.language && other.place == c.place }
		trusted := slices.ContainsFunc(all, func(other comparison) bool { return samePlace(other) && !other.differs })
		if !slices.ContainsFunc(all, func(other comparison) bool { return samePlace(other) && other.variant != c.variant }) {
			// It is read nowhere else, so go by how the rest of the page is read.
			trusted = c.place != contract.FromPage && slices.ContainsFunc(all, func(other comparison) bool { return other.language == c.language && !other.differs })
		}
		switch {
		case trusted && c.confirmed:
			k.add(true, code.FindingDiffers, "", args)
		case trusted:
			// A sum that the shopper worked out is its own, and too weak a reason to stop a run.
			k.add(!strings.HasSuffix(c.place, contract.Summed), code.FindingUnconfirmed, "", args)
		case !slices.ContainsFunc(all[:i], samePlace):
			k.add(true, code.FindingPlaceDoubtful, "", args)
		}
	}
}

// offByOneRule reports, as one finding, prices that nearly all differ from the export's in the same way.
func (k *checker) offByOneRule(route string, all []comparison) bool {
	var known, shown []float64
	for _, c := range all {
		own, _ := strconv.ParseFloat(k.Catalog.Get(c.variant, catalog.Price), 64)
		seen, _ := strconv.ParseFloat(c.shown, 64)
		if own > 0 {
			known, shown = append(known, own), append(shown, seen)
		}
	}
	rule, found := match.OneRule(known, shown)
	if found {
		example := all[slices.IndexFunc(all, func(c comparison) bool { return c.differs })]
		k.add(true, code.FindingPricesOff, "", analyze.Args{
			"route": route, "rate": rule.Rate, "fixed": rule.Fixed, "name": k.Catalog.Get(example.variant, catalog.Name),
			"shown": example.shown, "export": k.Catalog.Get(example.variant, catalog.Price),
		})
	}
	return found
}
