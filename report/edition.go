package report

import (
	"io"
	"path"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/language/display"

	"sameshelf/data/owned"
	"sameshelf/templates"
)

// An edition is one language of a set of pages. The language that was asked
// for has the plain names, such as index.html, and each other has index.zh.html.
type edition struct {
	*Words

	opening string // the language that was asked for
}

// editionsOf returns an edition for each language, the one of some words first.
func editionsOf(first *Words) ([]edition, error) {
	editions := []edition{{first, first.Language}}
	for _, code := range templates.Languages() {
		if code == first.Language {
			continue
		}
		words, err := NewWords(code)
		if err != nil {
			return nil, err
		}
		editions = append(editions, edition{words, first.Language})
	}
	return editions, nil
}

func withLanguage(name, code string) string {
	return strings.TrimSuffix(name, path.Ext(name)) + "." + code + path.Ext(name)
}

func (e edition) fileIn(code, name string) string {
	if code == e.opening {
		return name
	}
	return withLanguage(name, code)
}

// file returns this edition's name for a file.
func (e edition) file(name string) string { return e.fileIn(e.Language, name) }

// add puts one of this edition's files among some outputs.
func (e edition) add(outputs owned.Files, name string, write func(io.Writer) error) {
	outputs[withLanguage(name, e.Language)] = nil // from a time when another language was asked for
	outputs[e.file(name)] = write
}

// translations links to a page in each other language, by that language's own name.
func (e edition) translations(name string) []cell {
	var links []cell
	for _, code := range templates.Languages() {
		if code != e.Language {
			links = append(links, cell{Text: display.Self.Name(language.Make(code)), Href: e.fileIn(code, name)})
		}
	}
	return links
}
