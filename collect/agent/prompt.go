package agent

import (
	"cmp"
	_ "embed"
	"regexp"
	"slices"
	"strings"
)

// DefaultPrompt is the instruction that a study gets unless it supplies its own.
//
//go:embed prompt.md
var DefaultPrompt string

var section = regexp.MustCompile(`(?m)^## ([a-z]{2,3}(?: conduct)?)\s*$`)

// Instruction picks a prompt's section for one of a study's languages, and fills
// its {names}. Unless every language has a section, all get the first, so that
// none is favoured. A prompt with no sections is used whole.
func Instruction(prompt, language string, all []string, conduct bool, values map[string]string) string {
	sections := map[string]string{}
	headings, bodies := section.FindAllStringSubmatch(prompt, -1), section.Split(prompt, -1)
	for i, heading := range headings {
		sections[heading[1]] = bodies[i+1]
	}
	if len(headings) > 0 && slices.ContainsFunc(all, func(other string) bool { return sections[other] == "" }) {
		language = headings[0][1]
	}
	text := cmp.Or(sections[language], bodies[min(1, len(bodies)-1)])
	if conduct {
		text = cmp.Or(sections[language+" conduct"], sections["en conduct"], text)
	}
	var pairs []string
	for name, value := range values {
		pairs = append(pairs, "{"+name+"}", value)
	}
	return strings.NewReplacer(pairs...).Replace(strings.TrimSpace(text))
}
