package agent

import (
	"cmp"
	_ "embed"
	"regexp"
	"strings"
)

// DefaultPrompt is the instruction that a study gets unless it supplies its own.
//
//go:embed prompt.md
var DefaultPrompt string

var section = regexp.MustCompile(`(?m)^## ([a-z]{2,3}(?: conduct)?)\s*$`)

// Instruction picks a prompt's section for a language, and fills its {names}.
// A language with no section gets the first; a prompt with none is used whole.
func Instruction(prompt, language string, conduct bool, values map[string]string) string {
	sections := map[string]string{}
	headings, bodies := section.FindAllStringSubmatch(prompt, -1), section.Split(prompt, -1)
	for i, heading := range headings {
		sections[heading[1]] = bodies[i+1]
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
