package report

import (
	"go/ast"
	"go/parser"
	"go/token"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"sameshelf/analyze/shelf"
	"sameshelf/templates"
)

// constants returns the string constants of a type that a file declares, by name.
func constants(t *testing.T, path, kind string) map[string]string {
	t.Helper()
	file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
	if err != nil {
		t.Fatal(err)
	}
	found := map[string]string{}
	for node := range ast.Preorder(file) {
		spec, isSpec := node.(*ast.ValueSpec)
		if !isSpec || len(spec.Values) != 1 {
			continue
		}
		declared, _ := spec.Type.(*ast.Ident)
		if value, isLiteral := spec.Values[0].(*ast.BasicLit); isLiteral && declared != nil && declared.Name == kind {
			found[spec.Names[0].Name], _ = strconv.Unquote(value.Value)
		}
	}
	if len(found) == 0 {
		t.Fatalf("%s declares no %s", path, kind)
	}
	return found
}

func TestEveryCodeHasWordsInEveryLanguage(t *testing.T) {
	var keys []string
	firstWord := regexp.MustCompile(`^[A-Z][a-z]+`)
	for name, value := range constants(t, "../analyze/code/code.go", "Code") {
		if group := strings.ToLower(firstWord.FindString(name)); group != "shelf" {
			keys = append(keys, group+"."+value)
		}
	}
	for _, rule := range constants(t, "../analyze/result.go", "RuleName") {
		keys = append(keys, "rule."+rule, "gate."+rule)
	}
	for _, layer := range constants(t, "../analyze/diagnose.go", "Layer") {
		keys = append(keys, "layer."+layer)
	}
	for _, owner := range constants(t, "../analyze/diagnose.go", "Owner") {
		keys = append(keys, "owner."+owner)
	}
	for _, reason := range constants(t, "../analyze/shelf/entry.go", "Reason") {
		keys = append(keys, "shelf_cause."+reason, "shelf_fix."+reason)
	}
	for _, trait := range shelf.Traits {
		keys = append(keys, "shelf_trait."+string(trait))
	}
	for _, language := range templates.Languages() {
		w := load(t, language)
		for _, key := range keys {
			if group, name, _ := strings.Cut(key, "."); w.entries[group][name] == "" {
				t.Errorf("%s has no words for %s", language, key)
			}
		}
	}
}
