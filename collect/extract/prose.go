package extract

import (
	"regexp"
	"strconv"
	"strings"

	"sameshelf/data/match"
)

var (
	bullet       = regexp.MustCompile(`^(\s*(#+|[-*•·]\s|\[\d+\]|\d{1,3}[.)]\s))+\s*`)
	markdownLink = regexp.MustCompile(`\[([^\]]+)\]\(([^)\s]+)\)`)
	labelled     = regexp.MustCompile(`^(\pL[\pL\pM _/]{0,24}?)\s*(?:: |：)\s*(.+)$`)
	introduction = regexp.MustCompile(`^[^:：]*\d[^:：]*\pL[:：] +`) // as in "Found 1 result: "
	partBreak    = regexp.MustCompile(`\s+[-–—·]\s+|\s*[|\t]\s*|:\s+`)
	aside        = regexp.MustCompile(`\s*[(（]([^()（）]*)[)）]`)
	listBreak    = regexp.MustCompile(`\s*(?:, |[，、])\s*`)
	address      = regexp.MustCompile(`^(https?://|/)\S+$`)
	code         = regexp.MustCompile(`^#?[\pL\pN._-]*\d[\pL\pN._-]*$`)
	anyAddress   = regexp.MustCompile(`https?://[^\s"'<>)\]]+`)
)

// A passage is one product in an answer in prose.
type passage struct {
	fields map[string]any
	priced bool
}

// proseRecords turns prose into the records that JSON would have given. A
// product is a line, with any "Label: value" lines below it. The parts of that
// first line are under the keys 1, 2, 3…, and also under a first guess at what each is.
func proseRecords(text string, notation match.Notation) []any {
	var passages []*passage
	var open *passage
	for _, line := range proseLines(text, notation) {
		m, priced := labelled.FindStringSubmatch(line), len(notation.Amounts(line)) > 0
		if m != nil && (open == nil || open.fields[m[1]] != nil) && !priced { // a record of labels alone
			open = &passage{fields: map[string]any{}}
			passages = append(passages, open)
		}
		// "Desk lamp: $49" is a product and not a label, if no product is waiting for its price.
		startsWithPrice := m != nil && startsWithAmount(m[2], notation)
		switch {
		case m != nil && open != nil && (!startsWithPrice || !open.priced && open.isNamed()):
			open.label(m[1], m[2], startsWithPrice)
		case strings.Trim(line, "-=_* ") == "":
			open = nil
		default:
			open = headline(line, notation)
			passages = append(passages, open)
		}
	}
	var records []any
	for _, p := range passages {
		if p.priced || p.fields["url"] != nil || len(p.fields) > 1 && p.fields["1"] == nil {
			records = append(records, p.fields)
		}
	}
	if records == nil {
		for _, found := range anyAddress.FindAllString(text, maxItems) {
			records = append(records, map[string]any{"url": strings.TrimRight(found, ".,;")})
		}
	}
	return records
}

// proseLines splits an answer into lines with no bullets or emphasis, a product at most to each.
func proseLines(text string, notation match.Notation) []string {
	var lines []string
	for line := range strings.Lines(strings.ReplaceAll(text, "**", "")) {
		line = strings.TrimSpace(markdownLink.ReplaceAllString(bullet.ReplaceAllString(line, ""), "$1 | $2"))
		if lead := introduction.FindString(line); len(notation.Amounts(lead)) == 0 && !startsWithAmount(line[len(lead):], notation) {
			line = line[len(lead):]
		}
		if parts := strings.Split(line, "; "); len(parts) > 1 && len(notation.Amounts(line)) >= len(parts) {
			lines = append(lines, parts...)
		} else {
			lines = append(lines, line)
		}
	}
	return lines
}

func startsWithAmount(text string, notation match.Notation) bool {
	amounts := notation.Amounts(text)
	return len(amounts) > 0 && amounts[0].Start == 0
}

// isNamed reports whether a passage has more than a line that introduces a list.
func (p *passage) isNamed() bool {
	first, _ := p.fields["1"].(string)
	return !strings.HasSuffix(first, ":") && !strings.HasSuffix(first, "：")
}

func (p *passage) label(name, value string, isPrice bool) {
	p.fields[name] = value
	if values := listBreak.Split(value, -1); len(values) > 1 && !isPrice && len(value) < 30*len(values) {
		list := make([]any, len(values))
		for i := range values {
			list[i] = values[i]
		}
		p.fields[name] = list
	}
	if isPrice && !p.priced {
		p.fields[Price], p.priced = value, true
	}
}

// headline reads the first line of a product.
func headline(line string, notation match.Notation) *passage {
	p := &passage{fields: map[string]any{}}
	guess := func(field, value string) {
		if p.fields[field] == nil {
			p.fields[field] = value
		}
	}
	for i, part := range headlineParts(line, notation) {
		p.fields[strconv.Itoa(i+1)] = part
		m := labelled.FindStringSubmatch(part)
		switch amounts := notation.Amounts(part); {
		case len(amounts) > 0:
			if name := strings.Trim(part[:amounts[0].Start], " ,"); i == 0 && name != "" {
				guess("name", name)
			}
			guess(Price, part)
			p.priced = true
		case address.MatchString(part):
			guess("url", part)
		case m != nil:
			p.label(m[1], m[2], false)
		case code.MatchString(part):
			guess("id", strings.TrimPrefix(part, "#"))
		default:
			if _, isStock := match.StockPhrase(part); isStock {
				guess(InStock, part)
			} else {
				guess("name", part)
			}
		}
	}
	return p
}

// headlineParts splits a line at its dashes and bars, with what is in brackets last. A range stays whole.
func headlineParts(line string, notation match.Notation) []string {
	var parts, asides []string
	for _, m := range aside.FindAllStringSubmatch(line, -1) {
		asides = append(asides, listBreak.Split(m[1], -1)...)
	}
	for _, part := range partBreak.Split(aside.ReplaceAllString(line, ""), -1) {
		if last := len(parts) - 1; last >= 0 && startsWithAmount(part, notation) && startsWithAmount(parts[last], notation) {
			parts[last] += " – " + part
		} else if part = strings.TrimSpace(part); part != "" {
			parts = append(parts, part)
		}
	}
	return append(parts, asides...)
}
