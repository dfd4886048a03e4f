package report

import (
	"io"
	"strings"
	"text/template"

	"github.com/goccy/go-yaml"

	"sameshelf/templates"
)

// Starter returns a writer of one of the commented YAML files that `init`
// makes: study.yaml for a study, or cases.yaml for drafted needs.
func (w *Words) Starter(name string, data any) func(io.Writer) error {
	return func(out io.Writer) error {
		t, err := template.New(name).Funcs(template.FuncMap{
			"say": w.word,
			// In the style of JSON, where any text from a store stays one quoted value.
			"yaml": func(v any) (string, error) {
				text, err := yaml.MarshalWithOptions(v, yaml.JSON())
				return strings.TrimSpace(string(text)), err
			},
		}).Parse(templates.Read(name))
		if err != nil {
			return err
		}
		return t.Execute(out, data)
	}
}
