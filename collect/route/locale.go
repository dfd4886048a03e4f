package route

import "sameshelf/data/match"

// localeEvidence is the best evidence so far of the locale that a store answered in.
type localeEvidence struct {
	requested string

	locale string // "" until there is any
	source string
	stated bool // the store said it outright, and not just in a header
}

// add weighs new evidence. What the store says outright beats a header, and
// between equals a wrong locale, once seen, stands.
func (e *localeEvidence) add(locale, source string, stated bool) {
	if match.Language(locale) == "" {
		return
	}
	stronger := stated && !e.stated
	if e.locale == "" || stronger || stated == e.stated && !e.isWrong() {
		e.locale, e.source, e.stated = locale, source, stated
	}
}

func (e *localeEvidence) isWrong() bool { return !match.SameLanguage(e.locale, e.requested) }
