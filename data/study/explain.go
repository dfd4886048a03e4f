package study

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/goccy/go-yaml"
)

// A hint is advice for what a pattern finds.
type hint struct {
	pattern *regexp.Regexp
	advice  string
}

// wordings restate the parser's messages for someone who does not know it.
var wordings = []hint{
	{regexp.MustCompile(`.* was used where sequence is expected`), "a list belongs here, as in [a, b]"},
	{regexp.MustCompile(`.* was used where mapping is expected`), "keys with values belong here, as in {key: value}"},
	{regexp.MustCompile(`cannot unmarshal .*|.* was used where .*`), "a single value belongs here"},
	{regexp.MustCompile(`.*value is not allowed in this context.*`), `check the indentation here, and put quotes around text that holds ": "`},
}

func yamlError(name, source string, err error, into any) error {
	if err == nil {
		return nil
	}
	lines := strings.Split(source, "\n")
	if bad, ok := errors.AsType[*badValue](err); ok {
		value := regexp.MustCompile(`(` + strings.Join(typedKeys(reflect.TypeOf(into)), "|") + `)["']?:\s*["']?` + regexp.QuoteMeta(strings.ToValidUTF8(bad.text, "")) + `["']?\s*([,}#]|$)`)
		if i := slices.IndexFunc(lines, value.MatchString); i >= 0 {
			return fmt.Errorf("%s:%d: %s: %w", name, i+1, value.FindStringSubmatch(lines[i])[1], bad)
		}
	}
	located, ok := errors.AsType[yaml.Error](err)
	if !ok || located.GetToken() == nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	at, message := located.GetToken(), located.GetMessage()
	for _, w := range wordings {
		message = w.pattern.ReplaceAllString(message, w.advice)
	}
	if _, unknown := errors.AsType[*yaml.UnknownFieldError](err); unknown {
		message = unknownKey(at.Value, reflect.TypeOf(into))
	}
	// A slip often shows only on the next line that the parser cannot place.
	near := strings.Join(lines[min(max(at.Position.Line-2, 0), len(lines)):min(at.Position.Line+1, len(lines))], "\n")
	for _, slip := range slips {
		if slip.pattern.MatchString(near) {
			message += "; " + slip.advice
		}
	}
	return fmt.Errorf("%s:%d: %s", name, at.Position.Line, message)
}

// slips are found in the lines around a fault.
var slips = []hint{
	{regexp.MustCompile(`(?m)(^|[{,])[ -]*\w+：`), `a key ends with ": ", not the full-width "："`},
	{regexp.MustCompile(`(?m)^ *\t`), "indent with spaces, not tabs"},
	{regexp.MustCompile(`(?m)^[ -]*\w+:[^\s/]`), "a key's colon needs a space after it"},
	{regexp.MustCompile(`"[^"\n]*\\[^"\n]*"`), "put a path or pattern with backslashes in single quotes"},
	{regexp.MustCompile(`\{[^{}"\n]*: *\d+,\d`), "inside { }, a comma ends the value: write 0.85 or 1299"},
}

func unknownKey(key string, t reflect.Type) string {
	var names, places []string
	eachKey(t, "", func(parent, name string, _ reflect.Type) {
		names = append(names, name)
		if name == key {
			places = append(places, cmp.Or(parent, "the top level"))
		}
	})
	if places != nil {
		return fmt.Sprintf("unknown key %q here; it belongs under %s: check its indentation", key, strings.Join(places, " or "))
	}
	return fmt.Sprintf("unknown key %q; the nearest known key is %q", key, Nearest(key, names))
}

// typedKeys lists the keys that take a number or a flag.
func typedKeys(t reflect.Type) []string {
	var names []string
	eachKey(t, "", func(_, name string, t reflect.Type) {
		if t.Kind() == reflect.Pointer {
			t = t.Elem()
		}
		if kind := t.Kind(); kind == reflect.Int || kind == reflect.Float64 || kind == reflect.Bool {
			names = append(names, name)
		}
	})
	return names
}

// eachKey visits the keys that a type and the types within it accept.
func eachKey(t reflect.Type, parent string, visit func(parent, name string, t reflect.Type)) {
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Map:
		eachKey(t.Elem(), parent, visit)
	case reflect.Struct:
		for field := range t.Fields() {
			if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); field.Tag.Get("yaml") != "-" && name != "" && name != "-" {
				visit(parent, name, field.Type)
				eachKey(field.Type, strings.TrimPrefix(parent+"."+name, "."), visit)
			}
		}
	default:
	}
}

// Nearest returns the known word that a mistyped one most resembles.
func Nearest(word string, known []string) string {
	nearest, least := "", 0
	for _, candidate := range known {
		if d := levenshtein.ComputeDistance(strings.ToLower(word), strings.ToLower(candidate)); nearest == "" || d < least {
			nearest, least = candidate, d
		}
	}
	return nearest
}
