// Package templates holds the report's pages, styles and wording.
//
// Each report language is a folder named by its code: words.yaml has its
// sentences, and the Markdown files its prose. To add a language, copy en and
// translate it; no Go changes. Templates lay figures out and compute none.
package templates

import (
	"embed"
	"io/fs"
	"path"
)

//go:embed *.html *.md *.svg *.css *.js *.yaml */*
var files embed.FS

// Read returns a file, or "" if there is none.
func Read(name string) string {
	data, _ := files.ReadFile(name)
	return string(data)
}

// Languages lists the codes of the report languages.
func Languages() []string {
	paths, _ := fs.Glob(files, "*/words.yaml")
	for i := range paths {
		paths[i] = path.Dir(paths[i])
	}
	return paths
}
