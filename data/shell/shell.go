// Package shell writes command lines that a person can paste.
package shell

import (
	"regexp"
	"strings"
)

var plainWord = regexp.MustCompile(`^[\pL\pN_@%+=:,./\\-]+$`)

// Quote returns a word as a POSIX shell needs it.
func Quote(word string) string {
	if plainWord.MatchString(word) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

// Command writes a sameshelf command with some arguments.
func Command(arguments ...string) string {
	line := "sameshelf"
	for _, word := range arguments {
		line += " " + Quote(word)
	}
	return line
}
