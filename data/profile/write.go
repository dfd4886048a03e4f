package profile

import (
	"encoding/json"
	"strings"
	"unicode"

	"github.com/goccy/go-yaml"
)

// Heading is the comment at the top of a profile's file.
const Heading = `# What sameshelf learned of this store, for each language. Correct or delete any
# line: where one is missing, it goes on a first guess. The lines under "page"
# are mostly CSS selectors, and those under "tools" paths in a tool's answer.
# After a change, run "sameshelf check". The manual's profile.md has every line.
`

// YAML returns the profile as its file has it.
func (p Profile) YAML() []byte {
	data, _ := yaml.MarshalWithOptions(p, yaml.IndentSequence(true), yaml.CustomMarshaler(quote)) // it has only text, numbers and flags
	return data
}

// quote writes a store's text so that it stays one value. Single quotes leave a pattern's backslashes as they are.
func quote(text string) ([]byte, error) {
	if strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsPrint(r) }) {
		return json.Marshal(text)
	}
	return []byte("'" + strings.ReplaceAll(text, "'", "''") + "'"), nil
}
