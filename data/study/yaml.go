package study

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"

	"sameshelf/data/match"
	"sameshelf/data/table"
)

// Limits on a YAML file. Larger sets of cases go in a sheet.
const (
	maxYAMLBytes = 8 << 20
	maxDepth     = 32
	maxMarks     = 1_000_000 // separators and brackets, each of which costs the parser some memory
	maxExpansion = 1_000_000 // nodes, once aliases are expanded
)

// retyped undoes what editors and web pages do to line ends and spaces.
var retyped = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u00a0", " ", "\u3000", " ")

// decodeYAML decodes strictly, and returns the tree for finding lines. Every
// scalar stays as it was typed, so an ID such as 007 or 1e5 is not a number.
func decodeYAML(name string, data []byte, encoding string, into any) (ast.Node, error) {
	if len(data) > maxYAMLBytes {
		return nil, fmt.Errorf("%s is over the limit of %d MB for YAML; put many cases in a CSV sheet", name, maxYAMLBytes>>20)
	}
	text, err := table.Text(name, data, encoding)
	if err != nil {
		return nil, err
	}
	marks := 0
	for _, mark := range ",:[{\n" {
		marks += bytes.Count(text, []byte{byte(mark)})
	}
	if marks+bytes.Count(text, []byte("- ")) > maxMarks {
		return nil, fmt.Errorf("%s is over the limit of %d values for YAML; put many cases in a CSV sheet", name, maxMarks)
	}
	source := retyped.Replace(string(text))
	tokens := lexer.Tokenize(source)
	depth := 0
	for _, t := range tokens {
		switch t.Type {
		case token.IntegerType, token.FloatType, token.OctetIntegerType, token.HexIntegerType, token.BinaryIntegerType, token.InfinityType, token.NanType:
			t.Type = token.StringType
		case token.SequenceStartType, token.MappingStartType:
			depth++
		case token.SequenceEndType, token.MappingEndType:
			depth--
		default:
		}
		// A block's depth shows in how far in its entries start.
		starts := t.Type == token.SequenceEntryType || t.Type == token.MappingKeyType || t.Next != nil && t.Next.Type == token.MappingValueType
		if depth > maxDepth || depth == 0 && starts && t.Position.Column > 8*maxDepth {
			return nil, fmt.Errorf("%s:%d: nested deeper than the limit of %d levels", name, t.Position.Line, maxDepth)
		}
	}
	file, err := parser.Parse(tokens, 0)
	if err != nil {
		return nil, yamlError(name, source, err, into)
	}
	var bodies []ast.Node
	for _, doc := range file.Docs {
		if _, directive := doc.Body.(*ast.DirectiveNode); doc.Body != nil && !directive {
			bodies = append(bodies, doc.Body)
		}
	}
	if len(bodies) == 0 {
		return nil, fmt.Errorf("%s is empty", name)
	} else if len(bodies) > 1 {
		return nil, fmt.Errorf("%s must hold one YAML document; it has %d", name, len(bodies))
	}
	size := &expansion{anchors: map[string]int{}}
	if ast.Walk(size, bodies[0]); size.nodes > maxExpansion {
		return nil, fmt.Errorf("%s: its aliases expand past the limit of %d values", name, maxExpansion)
	}
	err = yaml.NodeToValue(bodies[0], into, yaml.Strict(), yaml.CustomUnmarshaler(typedNumber), yaml.CustomUnmarshaler(typedCount), yaml.CustomUnmarshaler(typedFlag))
	return bodies[0], yamlError(name, source, err, into)
}

func scalar(text []byte) string { return strings.Trim(string(text), "\"' \n") }

// A badValue is a scalar of the wrong kind. The decoder gives it no position.
type badValue struct{ text, want string }

func (b *badValue) Error() string { return fmt.Sprintf("%q is not %s", b.text, b.want) }

// typedNumber reads a number as people type it: 0,85 and 85% are both 0.85.
func typedNumber(into *float64, text []byte) error {
	q, ok := match.Number(scalar(text))
	if !ok || q.Unit != "" && q.Unit != "%" && !match.IsCurrency(q.Unit) {
		return &badValue{scalar(text), "a plain number"}
	}
	if q.Unit == "%" {
		q.Amount = q.Amount.Shift(-2)
	}
	*into = q.Amount.InexactFloat64()
	return nil
}

func typedCount(into *int, text []byte) error {
	var n float64
	if err := typedNumber(&n, text); err != nil || n != float64(int32(n)) {
		return &badValue{scalar(text), "a whole number within range"}
	}
	*into = int(n)
	return nil
}

func typedFlag(into *bool, text []byte) error {
	var ok bool
	if *into, ok = match.Bool(scalar(text)); !ok {
		return &badValue{scalar(text), "yes or no"}
	}
	return nil
}

// expansion counts the nodes that a tree would have with its aliases written out.
type expansion struct {
	nodes   int
	anchors map[string]int
}

func (e *expansion) Visit(node ast.Node) ast.Visitor {
	switch node := node.(type) {
	case *ast.AnchorNode:
		name, before := node.Name.GetToken().Value, e.nodes
		e.anchors[name] = maxExpansion // an anchor that holds itself
		ast.Walk(e, node.Value)
		e.anchors[name] = e.nodes - before
		return nil
	case *ast.AliasNode:
		e.nodes = min(e.nodes+e.anchors[node.Value.GetToken().Value], maxExpansion)
	}
	e.nodes++
	return e
}

var goType = regexp.MustCompile(`cannot unmarshal .* of type .*|\S+ was used where \S+ is expected`)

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
	at, message := located.GetToken(), goType.ReplaceAllString(located.GetMessage(), "this value is not of the kind that belongs here")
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

var slips = []struct {
	pattern *regexp.Regexp
	advice  string
}{
	{regexp.MustCompile(`(?m)(^|[{,])[ -]*\w+：`), `a key ends with ": ", not the full-width "："`},
	{regexp.MustCompile(`(?m)^ *\t`), "indent with spaces, not tabs"},
	{regexp.MustCompile(`(?m)^[ -]*\w+:[^\s/]`), "a key's colon needs a space after it"},
	{regexp.MustCompile(`"[^"\n]*\\[^"\n]*"`), "put a path or pattern with backslashes in single quotes"},
	{regexp.MustCompile(`\{[^{}"\n]*: *\d+,\d`), "inside { }, a comma ends the value: write 0.85 or 1299"},
}

func unknownKey(key string, t reflect.Type) string {
	var names, places []string
	eachKey(t, "", func(parent, name string, _ reflect.Type) {
		if names = append(names, name); name == key {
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

// lineOf returns the line of a dotted key, or of the nearest key above it.
func lineOf(root ast.Node, key string) int {
	for key != "" {
		if path, err := yaml.PathString("$." + key); err == nil {
			if node, err := path.FilterNode(root); err == nil && node != nil {
				return node.GetToken().Position.Line
			}
		}
		key = key[:max(strings.LastIndex(key, "."), 0)]
	}
	return 1
}
