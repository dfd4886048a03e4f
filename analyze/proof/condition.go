package proof

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"sameshelf/analyze/score"
	"sameshelf/data/catalog"
	"sameshelf/data/contract"
	"sameshelf/data/match"
	"sameshelf/data/runlog"
	"sameshelf/data/study"
)

// A set holds variants.
type set map[catalog.Variant]bool

// A condition is what a run's sessions and controls showed of one language and route.
type condition struct {
	*Examiner

	language study.Language
	route    string

	nonsense       map[string]int // the shapes in the answer to nonsense; nil if none was asked
	noResults      []string       // those of them that an answer with results lacks
	opening        map[string]int // the shapes on the opening page
	alive          bool           // some search brought a known product
	dead           string         // if exact names got the same answer as nonsense, that answer
	pageSize       int            // the most products that one answer brought
	refusesPlainly bool
	detailed       bool // a detail tool has answered

	trust   Trust
	counted map[sourced]bool // in trust

	nativeNames, foreignNames set
}

// A sourced is one variant's attribute, as read at one source.
type sourced struct {
	Source

	variant catalog.Variant
	agrees  bool
}

func (e *Examiner) newCondition(language, route string, controls []runlog.Control) *condition {
	c := &condition{
		Examiner: e, language: e.key.Run.Study.Languages.Find(language), route: route,
		trust: NewTrust(), counted: map[sourced]bool{}, nativeNames: set{}, foreignNames: set{},
	}
	var learned, plain []runlog.Control
	for _, control := range controls {
		if isOwn := control.Language == language && control.Route == route; isOwn && control.Plain {
			plain = append(plain, control)
		} else if isOwn {
			learned = append(learned, control)
		}
	}
	c.refusesPlainly = len(plain) > 0 && !slices.ContainsFunc(plain, func(control runlog.Control) bool {
		return control.Term != contract.Nonsense && (len(control.Steps) < 2 || control.Steps[1].Outcome != runlog.Refused)
	})
	// A wrong line in the profile can make any search look dead, so it must be dead on first guesses too.
	deadWithout := len(plain) == 0 || c.readControls(plain) != ""
	c.alive, c.pageSize = false, 0
	if answer := c.readControls(learned); deadWithout {
		c.dead = answer
	}
	return c
}

// fewestNames is how many exact names must fail for a search to be called dead.
const fewestNames = 2

// readControls takes in a search for nonsense and some for exact names. If they all got one answer, it returns that.
func (c *condition) readControls(controls []runlog.Control) (sameAnswer string) {
	c.nonsense, c.noResults = nil, nil
	for _, control := range controls {
		if answer := firstAnswer(control.Steps); control.Term == contract.Nonsense && answer != nil {
			c.nonsense, c.opening = shapes(answer, control.Term), shapes(&control.Steps[0], "")
			c.noResults = slices.DeleteFunc(slices.Sorted(maps.Keys(c.nonsense)), func(shape string) bool { return len(c.index.find(shape)) > 0 })
		}
	}
	same, other := 0, 0
	for _, control := range controls {
		answer := firstAnswer(control.Steps)
		if control.Term == contract.Nonsense {
			continue
		}
		if answer != nil && len(c.results(answer, control.Term)) > 0 {
			with := shapes(answer, control.Term)
			c.noResults = slices.DeleteFunc(c.noResults, func(shape string) bool { return with[shape] > 0 })
		}
		c.survey(control.Steps)
		if answer != nil && c.nonsense != nil && c.isEmpty(answer, control.Term) && !c.leftAToolUnasked(control) {
			same, sameAnswer = same+1, cmp.Or(sameAnswer, c.quoteAnswer(answer, control.Term))
		} else {
			other++
		}
	}
	if same < fewestNames || other > 0 {
		return ""
	}
	return sameAnswer
}

// firstAnswer returns the step that answered a session's first search, or nil.
func firstAnswer(steps []runlog.Step) *runlog.Step {
	lists := splitLists(steps)
	if len(lists) == 0 || lists[0].term == "" {
		return nil
	}
	return lists[0].pages[0]
}

// leftAToolUnasked reports whether a search brought up a tool that was never called, which may be the one that lists.
func (c *condition) leftAToolUnasked(control runlog.Control) bool {
	return slices.ContainsFunc(control.Tools, func(name string) bool {
		_, atOpening := contract.Find(c.key.Run.Tools[c.language.Code], name)
		return !atOpening && !slices.ContainsFunc(control.Steps, func(s runlog.Step) bool { return s.Action == name })
	})
}

func (c *condition) survey(steps []runlog.Step) {
	if c.opening == nil {
		c.opening = shapes(&steps[0], "")
	}
	for _, l := range c.listsOf(steps) {
		c.alive = c.alive || l.term != "" && l.brought[0] > 0
		c.pageSize = max(c.pageSize, slices.Max(l.brought))
	}
	for _, s := range steps {
		c.detailed = c.detailed || s.ViaTool && s.Kind == runlog.Detail && s.Outcome == runlog.OK
		for _, item := range s.Shown {
			c.surveyFacts(item)
		}
	}
}

func (c *condition) surveyFacts(item contract.Item) {
	v, ok := c.variantOf(item)
	if !ok {
		return
	}
	for attribute, value := range item.Facts {
		verdict := c.compare(v, attribute, value)
		read := sourced{sourceOf(item, attribute), v, verdict == score.Supported}
		if (read.agrees || verdict == score.Contradicted) && !c.counted[read] {
			c.counted[read] = true
			c.trust.Count(read.Source, read.agrees)
		}
	}
}

// variantOf returns the one variant that the reader took an item for.
func (c *condition) variantOf(item contract.Item) (catalog.Variant, bool) {
	if item.Variant {
		if found := c.catalog.Seen(item); len(found) == 1 {
			return found[0], true
		}
	}
	return 0, false
}

func (c *condition) compare(v catalog.Variant, attribute, value string) score.Verdict {
	return score.Compare(c.catalog, &c.key.Run.Study, v, attribute, value)
}

// native returns a variant's attribute in this language, or "" if the catalog may not have it so.
func (c *condition) native(v catalog.Variant, attribute string) string {
	if value := c.catalog.In(v, attribute, c.language.Locale); value != "" {
		return value
	}
	// The plain columns are in the study's first language, unless the catalog translates into that.
	translated := slices.ContainsFunc(c.catalog.Locales(), func(locale string) bool { return match.SameLanguage(locale, c.language.Locale) })
	if c.language.Code == c.key.Run.Study.Languages[0].Code && !translated {
		return c.catalog.Get(v, attribute)
	}
	return ""
}

// surveyNames returns another locale if a session's products were all named in that, though the catalog has this one.
func (c *condition) surveyNames(steps []runlog.Step) (foreign string) {
	if len(c.catalog.Locales()) == 0 {
		return ""
	}
	native, others := set{}, map[catalog.Variant]string{}
	for i := range steps {
		if s := &steps[i]; s.Kind != "" && s.Outcome == runlog.OK {
			for _, m := range c.marksIn(withoutEcho(s, s.Term)) {
				if own := fold(c.native(m.variant, catalog.Name)); m.isName && own == m.text {
					native[m.variant] = true
				} else if m.isName && own != "" && !strings.Contains(own, m.text) {
					others[m.variant] = c.localeOfName(m)
				}
			}
		}
	}
	maps.Copy(c.nativeNames, native)
	for _, v := range slices.Sorted(maps.Keys(others)) {
		if !native[v] {
			c.foreignNames[v], foreign = true, others[v]
		}
	}
	if len(native) > 0 {
		return ""
	}
	return foreign
}

func (c *condition) localeOfName(m mark) string {
	for _, locale := range c.catalog.Locales() {
		if fold(c.catalog.In(m.variant, catalog.Name, locale)) == m.text {
			return locale
		}
	}
	if first := c.key.Run.Study.Languages[0]; first.Code != c.language.Code {
		return first.Locale
	}
	return "und" // the tag for an undetermined language
}

func (c *condition) marksIn(lines []line) []mark {
	var marks []mark
	for _, l := range lines {
		marks = append(marks, c.index.find(l.folded)...)
	}
	return marks
}

// productsIn returns the products that some lines name.
func (c *condition) productsIn(lines []line) set {
	products := set{}
	for _, m := range c.marksIn(lines) {
		products[c.productOf(m.variant)] = true
	}
	return products
}

// resultLines returns a step's lines without the echo of the term, and without whatever nonsense brings too.
func (c *condition) resultLines(s *runlog.Step, term string) []line {
	common := maps.Clone(c.nonsense)
	var kept []line
	for _, l := range linesOf(s) {
		if shape := l.shape(term); common[shape] > 0 {
			common[shape]--
		} else if !l.isAddress() {
			l.folded = typedText.ReplaceAllString(l.folded, "")
			for _, quoted := range []string{"“" + fold(term) + "”", "„" + fold(term) + "“", "«" + fold(term) + "»", "「" + fold(term) + "」"} {
				l.folded = strings.ReplaceAll(l.folded, quoted, "")
			}
			kept = append(kept, l)
		}
	}
	return kept
}

func (c *condition) results(s *runlog.Step, term string) set {
	return c.productsIn(c.resultLines(s, term))
}

// isEmpty reports whether an answer plainly has no results: it is like the answer to nonsense.
func (c *condition) isEmpty(s *runlog.Step, term string) bool {
	if isCut(s) || len(c.results(s, term)) > 0 {
		return false
	} else if c.nonsense == nil {
		return s.Shown != nil && len(s.Shown) == 0
	}
	own := shapes(s, term)
	added, lacking := 0, 0
	for shape, n := range own {
		added += max(0, n-c.nonsense[shape])
	}
	for _, shape := range c.noResults {
		if own[shape] == 0 {
			lacking++
		}
	}
	// A line may suggest another spelling, but several could be products by names that we do not know.
	understood := s.Shown != nil && len(s.Shown) == 0
	return added+lacking == 0 || understood && added <= 2 || added == 1 && lacking == 0 && len(s.Shown) == 0 && c.alive && len(c.noResults) > 0
}

// quoteAnswer returns what an answer shows beyond the page that it was asked from.
func (c *condition) quoteAnswer(s *runlog.Step, term string) string {
	lines := linesOf(s)
	if news := slices.DeleteFunc(slices.Clone(lines), func(l line) bool { return l.isAddress() || c.opening[l.shape(term)] > 0 }); !s.ViaTool && len(news) > 0 {
		lines = news
	}
	return quote(lines, s.ViaTool)
}
