// Package contract describes what a store offers an agent and what it showed:
// tool lists, products as they were seen, and the records of a probe.
//
// These are observations. Nothing here knows the catalog or the right answer,
// so agents may import it.
package contract

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// A Tool is a WebMCP tool as a page registered it.
type Tool struct {
	Name        string          `json:"name"`
	Description string          `json:"description"`
	Schema      json.RawMessage `json:"input_schema,omitempty"`
	Hints       Hints           `json:"hints"`
	Script      string          `json:"script,omitempty"`        // the script that registered it
	Millis      int             `json:"registered_ms,omitempty"` // after navigation began
	// Manual marks a form that waits for a person to submit it, which no agent can call alone.
	Manual bool `json:"manual,omitempty"`
}

// Hints are what a page claims about a tool. They never grant anything.
type Hints struct {
	ReadOnly         bool `json:"read_only"`
	UntrustedContent bool `json:"untrusted_content"`
	Consequential    bool `json:"consequential"`
	Debugging        bool `json:"debugging"`
}

// Names lists the tools' names.
func Names(tools []Tool) []string {
	names := make([]string, len(tools))
	for i, tool := range tools {
		names[i] = tool.Name
	}
	return names
}

// Find returns the first of the named tools that is in the list.
func Find(tools []Tool, names ...string) (Tool, bool) {
	for _, name := range names {
		if i := slices.IndexFunc(tools, func(t Tool) bool { return t.Name == name }); i >= 0 {
			return tools[i], true
		}
	}
	return Tool{}, false
}

// Differences names the parts in which two tools offer a different contract.
func (t Tool) Differences(other Tool) []string {
	var parts []string
	if t.Description != other.Description {
		parts = append(parts, "description")
	}
	if t.CanonicalSchema() != other.CanonicalSchema() {
		parts = append(parts, "schema")
	}
	if t.Hints != other.Hints {
		parts = append(parts, "hints")
	}
	return parts
}

// CanonicalSchema is the schema with its keys in order and no spacing.
func (t Tool) CanonicalSchema() string {
	var schema any
	_ = json.Unmarshal(t.Schema, &schema)
	sorted, _ := json.Marshal(schema)
	return string(sorted)
}

// Signature is equal for lists that offer the same contract, in any order.
func Signature(tools []Tool) string {
	lines := make([]string, len(tools))
	for i, t := range tools {
		lines[i] = fmt.Sprintf("%q %q %s %v", t.Name, t.Description, t.CanonicalSchema(), t.Hints)
	}
	slices.Sort(lines)
	return strings.Join(lines, "\n")
}

// Validator compiles a JSON Schema and returns a check for arguments. The
// browser validates nothing, so this is the only check that a call meets. A
// schema cannot refer to any file or URL.
func Validator(schema json.RawMessage) (func(arguments []byte) error, error) {
	if len(schema) == 0 {
		schema = []byte(`{}`)
	}
	doc, err := jsonschema.UnmarshalJSON(bytes.NewReader(schema))
	if err != nil {
		return nil, err
	}
	compiler := jsonschema.NewCompiler()
	compiler.UseLoader(jsonschema.SchemeURLLoader{})
	if err := compiler.AddResource("urn:tool", doc); err != nil {
		return nil, err
	}
	compiled, err := compiler.Compile("urn:tool")
	if invalid, ok := errors.AsType[*jsonschema.SchemaValidationError](err); ok {
		return nil, firstCause(invalid.Err)
	} else if err != nil {
		return nil, err
	}
	return func(arguments []byte) error {
		value, err := jsonschema.UnmarshalJSON(bytes.NewReader(arguments))
		if err != nil {
			return fmt.Errorf("not JSON: %w", err)
		}
		if _, ok := value.(map[string]any); !ok {
			return errors.New("the arguments must be a JSON object")
		}
		return firstCause(compiled.Validate(value))
	}, nil
}

func firstCause(err error) error {
	cause, ok := errors.AsType[*jsonschema.ValidationError](err)
	if !ok {
		return err
	}
	for len(cause.Causes) > 0 {
		cause = cause.Causes[0]
	}
	text := cause.ErrorKind.LocalizedString(message.NewPrinter(language.English))
	return errors.New(strings.TrimPrefix(strings.Join(cause.InstanceLocation, ".")+": "+text, ": "))
}

// A Parameter is a leaf of a tool's input schema.
type Parameter struct {
	Path      []string
	Required  bool // it and every object above it
	Type      string
	MinLength int
	Maximum   float64
	Default   any
	Enum      []any // its values, or for a list those of its items
}

// Name is the parameter's own name.
func (p Parameter) Name() string { return p.Path[len(p.Path)-1] }

// String is the parameter's whole path.
func (p Parameter) String() string { return strings.Join(p.Path, ".") }

// Typed gives a value the type that the parameter declares.
func (p Parameter) Typed(value string) any {
	switch {
	case strings.Contains(p.Type, "array"):
		return []string{value}
	case strings.Contains(p.Type, "string") || p.Type == "<nil>" || !json.Valid([]byte(value)):
		return value
	}
	return json.RawMessage(value)
}

type schemaNode struct {
	Type       any
	Properties map[string]*schemaNode
	Required   []string
	MinLength  int
	Maximum    float64
	Default    any
	Enum       []any
	Items      struct{ Enum []any }
}

// Parameters flattens the input schema, required parameters first.
func (t Tool) Parameters() []Parameter {
	var root schemaNode
	_ = json.Unmarshal(t.Schema, &root) // what does not fit is left out
	var required, optional []Parameter
	var walk func(node *schemaNode, path []string, needed bool)
	walk = func(node *schemaNode, path []string, needed bool) {
		for _, name := range slices.Sorted(maps.Keys(node.Properties)) {
			child := node.Properties[name]
			if child == nil {
				continue
			}
			p := Parameter{
				Path: append(slices.Clone(path), name), Required: needed && slices.Contains(node.Required, name),
				Type: fmt.Sprint(child.Type), MinLength: child.MinLength, Maximum: child.Maximum, Default: child.Default, Enum: append(child.Enum, child.Items.Enum...),
			}
			switch {
			case len(child.Properties) > 0:
				walk(child, p.Path, p.Required)
			case p.Required:
				required = append(required, p)
			default:
				optional = append(optional, p)
			}
		}
	}
	walk(&root, nil, true)
	return append(required, optional...)
}

// The conventional names of parameters, by the part that they play.
var (
	Term     = regexp.MustCompile(`(?i)^(q|(search_?)?(query|terms?|text|keywords?|phrase|string|words?)|search|kw)$`)
	Cursor   = regexp.MustCompile(`(?i)(cursor|^after$|token$|^next$|^continuation$)`)
	Page     = regexp.MustCompile(`(?i)^(p|page(_?(number|no|num|index))?)$`)
	Offset   = regexp.MustCompile(`(?i)^(offset|skip|start|from)$`)
	Limit    = regexp.MustCompile(`(?i)^(limit|first|per_?page|page_?size|max_?results|count)$`)
	Locale   = regexp.MustCompile(`(?i)^(locale|lang(uage)?)(_?code)?$`)
	Subject  = regexp.MustCompile(`(?i)(^|_|product|item|variant|entity)(id|handle|slug|sku|code|url|ref)$|^(product|item)$`)
	Options  = regexp.MustCompile(`(?i)^(selected_?)?options$|^selected$`)
	Kind     = regexp.MustCompile(`(?i)categor|collection|department|type|sort|order|brand`)
	Quantify = regexp.MustCompile(`(?i)^(quantity|qty)$`)
)

// Parameter returns the first parameter whose name fits a convention.
func (t Tool) Parameter(convention *regexp.Regexp) (Parameter, bool) {
	parameters := t.Parameters()
	i := slices.IndexFunc(parameters, func(p Parameter) bool { return convention.MatchString(p.Name()) })
	if i < 0 {
		return Parameter{}, false
	}
	return parameters[i], true
}

// Named returns the parameter with a name, or with a path such as catalog.query.
func (t Tool) Named(name string) (Parameter, bool) {
	parameters := t.Parameters()
	i := slices.IndexFunc(parameters, func(p Parameter) bool { return p.String() == name })
	if i < 0 {
		return Parameter{}, false
	}
	return parameters[i], true
}

// Main returns the parameter that fits a convention or, failing that, the
// first free text parameter: the one that a tool is about.
func (t Tool) Main(convention *regexp.Regexp) (Parameter, bool) {
	if p, ok := t.Parameter(convention); ok {
		return p, true
	}
	for _, p := range t.Parameters() {
		if strings.Contains(p.Type, "string") && p.Enum == nil && !Cursor.MatchString(p.Name()) && !Locale.MatchString(p.Name()) {
			return p, true
		}
	}
	return Parameter{}, false
}

// Input returns the parameter that a profile names, or else the [Tool.Main] one.
// A tool that needs nothing and follows no convention, as one that lists all does, has none.
func (t Tool) Input(named string, convention *regexp.Regexp) (Parameter, bool) {
	if p, ok := t.Named(named); ok {
		return p, true
	}
	p, ok := t.Main(convention)
	return p, ok && (p.Required || convention.MatchString(p.Name()) || !Kind.MatchString(p.Name()))
}

// Paged reports whether the tool takes a cursor, a page or an offset.
func (t Tool) Paged() bool {
	return slices.ContainsFunc([]*regexp.Regexp{Cursor, Page, Offset}, func(c *regexp.Regexp) bool { _, ok := t.Parameter(c); return ok })
}

// Arguments are a call's input under construction.
type Arguments map[string]any

// Set puts a value at a parameter's place, making the objects above it.
func (a Arguments) Set(p Parameter, value any) {
	for _, name := range p.Path[:len(p.Path)-1] {
		if a[name] == nil {
			a[name] = map[string]any{}
		}
		a, _ = a[name].(map[string]any)
	}
	a[p.Name()] = value
}

// Get returns the value at a parameter's place, or nil.
func (a Arguments) Get(p Parameter) any {
	for _, name := range p.Path[:len(p.Path)-1] {
		a, _ = a[name].(map[string]any)
	}
	return a[p.Name()]
}
