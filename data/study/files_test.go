package study

import (
	"bytes"
	"encoding/json"
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/goccy/go-yaml"
	"github.com/google/go-cmp/cmp"
	"github.com/santhosh-tekuri/jsonschema/v6"
)

func savedFixture(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile("../../cmd/sameshelf/testdata/catalogs/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// schemaKeys gathers the dotted keys that a schema allows, each with its types.
func schemaKeys(node any, parent string, defs map[string]any, keys map[string]any) {
	object, _ := node.(map[string]any)
	if object == nil {
		return
	}
	if ref, ok := object["$ref"].(string); ok {
		schemaKeys(defs[strings.TrimPrefix(ref, "#/$defs/")], parent, defs, keys)
	}
	choices, _ := object["anyOf"].([]any)
	for _, inner := range append(choices, object["items"], object["additionalProperties"]) {
		schemaKeys(inner, parent, defs, keys)
	}
	properties, _ := object["properties"].(map[string]any)
	for name, inner := range properties {
		key := strings.TrimPrefix(parent+"."+name, ".")
		property, _ := inner.(map[string]any)
		keys[key] = property["type"]
		schemaKeys(inner, key, defs, keys)
	}
}

func TestSchemasAgreeWithTheTypes(t *testing.T) {
	kinds := map[reflect.Kind]string{reflect.String: "string", reflect.Int: "integer", reflect.Float64: "number", reflect.Bool: "boolean", reflect.Struct: "object", reflect.Map: "object"}
	for file, c := range map[string]struct {
		schema []byte
		of     reflect.Type
	}{"study.yaml": {StudySchema, reflect.TypeFor[Study]()}, "cases.yaml": {CasesSchema, reflect.TypeFor[[]Need]()}} {
		var schema map[string]any
		if err := json.Unmarshal(c.schema, &schema); err != nil {
			t.Fatal(err)
		}
		defs, _ := schema["$defs"].(map[string]any)
		allowed := map[string]any{}
		schemaKeys(schema, "", defs, allowed)
		var fields []string
		eachKey(c.of, "", func(parent, name string, field reflect.Type) {
			key := strings.TrimPrefix(parent+"."+name, ".")
			fields = append(fields, key)
			if field.Kind() == reflect.Pointer {
				field = field.Elem()
			}
			if types, _ := json.Marshal(allowed[key]); !bytes.Contains(types, []byte(kinds[field.Kind()])) {
				t.Errorf("%s: %s is a %s, but the schema says %s", file, key, field, types)
			}
		})
		slices.Sort(fields)
		if diff := cmp.Diff(fields, slices.Sorted(maps.Keys(allowed))); diff != "" {
			t.Errorf("%s (-types +schema):\n%s", file, diff)
		}

		compiler := jsonschema.NewCompiler()
		var example any
		if err := compiler.AddResource("schema.json", schema); err != nil {
			t.Fatal(err)
		} else if err := yaml.Unmarshal(savedFixture(t, file), &example); err != nil {
			t.Fatal(err)
		} else if err := compiler.MustCompile("schema.json").Validate(example); err != nil {
			t.Errorf("%s: %v", file, err)
		}
	}
}

func FuzzStudy(f *testing.F) {
	f.Add(savedFixture(f, "study.yaml"))
	f.Add([]byte("catalog: [a, {file: b, columns: {sku: c}}]\nstore: {tools: {search: &s [a], detail: *s}}\ngate: {<<: {coverage: 85%}}"))
	f.Fuzz(func(t *testing.T, data []byte) {
		s := Default()
		if _, err := decodeYAML("study.yaml", data, "", &s); err != nil {
			if !strings.HasPrefix(err.Error(), "study.yaml") {
				t.Fatalf("the message does not name the file: %v", err)
			}
		} else if s.complete("."); s.validate() == nil && (s.Repeats < 1 || len(s.Gate.Routes) > 0 && len(s.Routes) == 0) {
			t.Fatalf("accepted %+v", s)
		}
	})
}

func FuzzCases(f *testing.F) {
	f.Add(savedFixture(f, "cases.yaml"), "cases.yaml")
	f.Add(savedFixture(f, "cases.csv"), "cases.csv")
	f.Fuzz(func(t *testing.T, data []byte, name string) {
		needs, err := parseCases(name, data, &Study{Languages: Languages{{Code: "en"}}})
		if err != nil && !strings.HasPrefix(err.Error(), name) {
			t.Fatalf("the message does not name the file: %v", err)
		}
		for _, n := range needs {
			if n.ID == "" || n.Request["en"] == "" {
				t.Fatalf("accepted %+v", n)
			}
		}
	})
}
