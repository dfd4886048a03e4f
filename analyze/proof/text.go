package proof

import (
	"html"
	"regexp"
	"slices"
	"strings"

	"sameshelf/data/contract"
	"sameshelf/data/runlog"
)

// A line is a piece of what a step showed.
type line struct {
	raw    string
	folded string // without its controls' numbers
}

var (
	// betweenValues matches where one value of a JSON text ends and the next begins.
	betweenValues = regexp.MustCompile(`("|\d|true|false|null|[}\]]),\s*(["{\[])`)
	controlNumber = regexp.MustCompile(`\[\d+\] ?|(\[)\d+ `)
	typedText     = regexp.MustCompile(`\[input[^\]]*\]`)
	digits        = regexp.MustCompile(`\d+`)
)

// linesOf splits a step's text: a page by its lines, and JSON by its values.
func linesOf(s *runlog.Step) []line {
	text := html.UnescapeString(s.Text)
	if s.ViaTool {
		text = betweenValues.ReplaceAllString(strings.ReplaceAll(text, `\n`, "\n"), "$1,\n$2")
	}
	var lines []line
	for raw := range strings.Lines(text) {
		bare := raw
		if !s.ViaTool {
			bare = controlNumber.ReplaceAllString(raw, "$1")
		}
		if folded := fold(bare); folded != "" {
			lines = append(lines, line{strings.TrimSpace(raw), folded})
		}
	}
	return lines
}

func (l line) isAddress() bool { return strings.HasPrefix(l.raw, "URL: ") }

// shape is the same for two lines that differ only in the term that was searched for, and in their numbers.
func (l line) shape(term string) string {
	text := typedText.ReplaceAllString(l.folded, "")
	term = fold(term)
	if term != "" {
		text = strings.ReplaceAll(text, term, "{}")
	}
	return digits.ReplaceAllString(text, "0")
}

// shapes counts the lines of each shape in a step.
func shapes(s *runlog.Step, term string) map[string]int {
	counts := map[string]int{}
	for _, l := range linesOf(s) {
		if !l.isAddress() {
			counts[l.shape(term)]++
		}
	}
	return counts
}

func isCut(s *runlog.Step) bool { return strings.HasSuffix(s.Text, contract.CutShort) }

// maxQuote is the most characters that are quoted.
const maxQuote = 400

// quote joins some lines for a report, without their controls' numbers.
func quote(lines []line, viaTool bool) string {
	parts, joint := make([]string, len(lines)), " · "
	for i, l := range lines {
		parts[i] = l.raw
		switch {
		case l.isAddress():
			parts[i] = ""
		case !viaTool:
			parts[i] = strings.TrimPrefix(controlNumber.ReplaceAllString(l.raw, "$1"), "# ")
		case strings.HasSuffix(l.raw, ","):
			joint = " "
		}
	}
	return clip(strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), joint))
}

func clip(text string) string {
	if runes := []rune(text); len(runes) > maxQuote {
		return string(runes[:maxQuote]) + "…"
	}
	return text
}

// around returns the first line that passes a test, with those beside it; or all the lines if none does.
func around(lines []line, test func(line) bool) []line {
	i := slices.IndexFunc(lines, test)
	if i < 0 {
		return lines
	}
	return lines[max(i-1, 0):min(i+3, len(lines))]
}

// withoutEcho returns the lines of a step that do not have the term in them.
func withoutEcho(s *runlog.Step, term string) []line {
	return slices.DeleteFunc(linesOf(s), func(l line) bool { return term != "" && strings.Contains(l.folded, fold(term)) })
}
