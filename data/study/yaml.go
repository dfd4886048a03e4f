package study

import (
	"bytes"
	"fmt"
	"strings"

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
	maxYAMLBytes  = 8 << 20
	maxStudyBytes = 256 << 10
	maxDepth      = 32
	maxMarks      = 1_000_000 // separators and brackets, each of which costs the parser some memory
	maxExpansion  = 1_000_000 // nodes, once aliases are expanded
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
	for _, mark := range ",:[{\n&!?" {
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
	ast.Walk(size, bodies[0])
	if size.nodes > maxExpansion {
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
