package study

import (
	"errors"
	"fmt"
	"reflect"
	"regexp"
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
	maxExpansion = 1_000_000 // nodes, once aliases are expanded
)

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
	tokens := lexer.Tokenize(strings.ReplaceAll(string(text), "\r\n", "\n"))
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
		if depth > maxDepth || t.Type == token.SequenceEntryType && t.Position.Column > 8*maxDepth {
			return nil, fmt.Errorf("%s:%d: nested deeper than the limit of %d levels", name, t.Position.Line, maxDepth)
		}
	}
	file, err := parser.Parse(tokens, 0)
	if err != nil {
		return nil, yamlError(name, err, into)
	}
	var bodies []ast.Node
	for _, doc := range file.Docs {
		if _, directive := doc.Body.(*ast.DirectiveNode); doc.Body != nil && !directive {
			bodies = append(bodies, doc.Body)
		}
	}
	if len(bodies) != 1 {
		return nil, fmt.Errorf("%s must hold one YAML document; it has %d", name, len(bodies))
	}
	size := &expansion{anchors: map[string]int{}}
	if ast.Walk(size, bodies[0]); size.nodes > maxExpansion {
		return nil, fmt.Errorf("%s: its aliases expand past the limit of %d values", name, maxExpansion)
	}
	err = yaml.NodeToValue(bodies[0], into, yaml.Strict(), yaml.CustomUnmarshaler(typedNumber), yaml.CustomUnmarshaler(typedCount), yaml.CustomUnmarshaler(typedFlag))
	return bodies[0], yamlError(name, err, into)
}

// typedNumber reads a number as people type it: 0,85 and 85% are both 0.85.
func typedNumber(into *float64, text []byte) error {
	q, ok := match.Number(strings.Trim(string(text), "\"' \n"))
	if !ok {
		return fmt.Errorf("%s is not a number", strings.TrimSpace(string(text)))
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
		return fmt.Errorf("%s is not a whole number within range", strings.TrimSpace(string(text)))
	}
	*into = int(n)
	return nil
}

func typedFlag(into *bool, text []byte) error {
	var ok bool
	if *into, ok = match.Bool(strings.Trim(string(text), "\"' \n")); !ok {
		return fmt.Errorf("%s is not yes or no", strings.TrimSpace(string(text)))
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

func yamlError(name string, err error, into any) error {
	located, ok := errors.AsType[yaml.Error](err)
	if !ok || located.GetToken() == nil {
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		return nil
	}
	at, message := located.GetToken(), goType.ReplaceAllString(located.GetMessage(), "this value is not of the kind that belongs here")
	if _, unknown := errors.AsType[*yaml.UnknownFieldError](err); unknown {
		message = fmt.Sprintf("unknown key %q; the nearest known key is %q", at.Value, Nearest(at.Value, keys(reflect.TypeOf(into))))
	} else if strings.Contains(at.Origin, "：") {
		message += `; a key ends with ": ", not the full-width "："`
	}
	return fmt.Errorf("%s:%d: %s", name, at.Position.Line, message)
}

// keys lists the keys that a type and the types within it accept.
func keys(t reflect.Type) []string {
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Map:
		return keys(t.Elem())
	case reflect.Struct:
		var names []string
		for field := range t.Fields() {
			if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); field.Tag.Get("yaml") != "-" && name != "" && name != "-" {
				names = append(append(names, name), keys(field.Type)...)
			}
		}
		return names
	default:
		return nil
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
