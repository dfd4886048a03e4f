package study

import (
	"net/url"
	"slices"
	"strings"

	"sameshelf/data/match"
	"sameshelf/data/platform"
)

// Redacted stands where a secret was.
const Redacted = "REDACTED"

// WithoutSecrets returns the study with every value taken out that could be a
// credential by where it stands: in the query of an address, or among a
// program's arguments. It also returns those values, in the forms to look for in other text.
func (s Study) WithoutSecrets() (Study, []string) {
	var secrets []string
	address := func(text *string) {
		clean, found := CleanAddress(*text, s.Languages)
		*text, secrets = clean, append(secrets, found...)
	}
	s.Languages, s.Catalog, s.Store.LiveCatalog = slices.Clone(s.Languages), slices.Clone(s.Catalog), slices.Clone(s.Store.LiveCatalog)
	for i := range s.Languages {
		address(&s.Languages[i].URL)
	}
	for _, sources := range []Sources{s.Catalog, s.Store.LiveCatalog} {
		for i := range sources {
			if sources[i].IsURL() {
				address(&sources[i].File)
			}
		}
	}
	address(&s.Agent.BaseURL)
	given := s.Agent.Run
	s.Agent.Run = slices.Clone(given)
	for i := 1; i < len(given); i++ {
		name, value := splitArgument(given[i])
		if value == "" || isPlaceholder(value) {
			continue
		}
		// A few digits of its hash show when it changes, and say next to nothing of it.
		s.Agent.Run[i] = name + Redacted + "-" + Hash(value)[:3]
		if isAFlagsValue := name != "" || strings.HasPrefix(given[i-1], "-"); isAFlagsValue || len(value) >= 12 {
			secrets = append(secrets, value)
			secrets = append(secrets, opaqueWords(value)...)
		}
	}
	return s, secrets
}

// splitArgument parts "--key=value" into its name, with the equals sign, and its value. A flag alone has no value.
func splitArgument(argument string) (name, value string) {
	before, after, named := strings.Cut(argument, "=")
	switch {
	case named && !strings.ContainsAny(before, " \"'/{\n") && strings.Trim(after, "=") != "":
		return before + "=", after
	case strings.HasPrefix(argument, "--") && !strings.Contains(argument, " "), strings.HasPrefix(argument, "-") && len(argument) <= 3:
		return argument, ""
	}
	return "", argument
}

func isPlaceholder(value string) bool {
	return slices.Contains([]string{"{mcp_url}", "{mcp_config}", "{prompt}"}, value)
}

// opaqueWords returns the parts of an argument that could be a key by themselves, as in "Authorization: Bearer k3y".
func opaqueWords(value string) []string {
	words := strings.FieldsFunc(value, func(r rune) bool { return strings.ContainsRune(" \t\n\"'=:,;&?{}[]", r) })
	return slices.DeleteFunc(words, func(word string) bool {
		return len(word) < 12 || !strings.ContainsAny(word, "0123456789") || strings.ContainsAny(word, `/\`)
	})
}

// CleanAddress returns an address without the values of its query, and those
// values. One that picks a page or one of some languages stays.
func CleanAddress(address string, languages Languages) (clean string, secrets []string) {
	u, err := url.Parse(address)
	if err != nil || u.RawQuery == "" && u.User == nil {
		return address, nil
	}
	if u.User != nil {
		password, _ := u.User.Password()
		secrets, u.User = append(secrets, password), url.User(Redacted)
	}
	pairs := strings.Split(u.RawQuery, "&")
	for i, pair := range pairs {
		name, written, _ := strings.Cut(pair, "=")
		value, _ := url.QueryUnescape(written)
		if written == "" || platform.IsRouting(name) || languages.Include(value) {
			continue
		}
		pairs[i], secrets = name+"="+Redacted, append(secrets, value, written, pair)
	}
	u.RawQuery = strings.Join(pairs, "&")
	return u.String(), secrets
}

// Include reports whether a value is a locale of one of the languages, however it is spelt.
func (ls Languages) Include(value string) bool {
	return len(value) <= 10 && match.Language(value) != "" && slices.ContainsFunc(ls, func(l Language) bool {
		return strings.HasPrefix(strings.ToLower(value)+"-", match.Language(l.Locale)+"-") || strings.HasPrefix(strings.ToLower(value), match.Language(l.Locale)+"_")
	})
}
