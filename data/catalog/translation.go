package catalog

import (
	"io"
	"slices"
	"strings"

	"sameshelf/data/match"
	"sameshelf/data/table"
)

func isTranslations(t *table.Table) bool {
	return t.Has(VariantID, SKU, ProductID, Handle, "text") &&
		slices.ContainsFunc(t.Header, func(header string) bool { return strings.Contains(columnName(header), "@") })
}

// readTranslations reads a plain translation sheet. Its rows are either words
// (attribute, text, text@zh) or variants and products (an ID, name@zh).
func readTranslations(t *table.Table, b *builder) {
	names := columnNames(t)
	words := glossary{}
	attribute, text := t.Column("attribute"), t.Column("text")
	for row := range t.Rows() {
		for i, name := range names {
			target, locale, translated := strings.Cut(name, "@")
			if value := row.Get(table.Column(i)); !translated || value == "" {
				continue
			} else if text != table.Absent {
				words.add(phrase{match.Attribute(row.Get(attribute)), "", match.Fold(row.Get(text))}, locale, value)
			} else {
				for _, key := range []string{VariantID, SKU, ProductID, Handle} {
					if id := row.ID(t.Column(key)); id != "" {
						words.add(phrase{target, id, ""}, locale, value)
						break
					}
				}
			}
		}
	}
	b.translate(words)
}

// A phrase is what a translation applies to. An empty attribute means any;
// then either the owner's ID or the folded text is set.
type phrase struct{ attribute, owner, text string }

// A glossary gives translations by phrase, then by locale.
type glossary map[phrase][][2]string

func (g glossary) add(p phrase, locale, text string) {
	g[p] = append(g[p], [2]string{strings.ToLower(locale), text})
}

// translate applies a glossary once every file has been read.
func (b *builder) translate(words glossary) {
	file := b.file
	b.late = append(b.late, func() {
		columns := slices.Clone(b.columns)
		for _, e := range b.entries {
			owners := []string{b.get(e, VariantID), b.get(e, SKU), b.get(e, ProductID), b.get(e, Handle)}
			for _, column := range columns {
				value := b.get(e, column)
				if value == "" || strings.Contains(column, "@") {
					continue
				}
				var found [][2]string
				for _, owner := range owners {
					if owner != "" {
						found = append(found, words[phrase{column, owner, ""}]...)
					}
				}
				value = match.Fold(value)
				found = append(found, words[phrase{column, "", value}]...)
				if !slices.Contains(native, column) && column != Handle || column == Name {
					found = append(found, words[phrase{"", "", value}]...)
				}
				for _, f := range found {
					if b.get(e, column+"@"+f[0]) == "" {
						b.set(e, column+"@"+f[0], f[1])
						file.Translations++
					}
				}
			}
		}
	})
}

// A Gap is a text that has no translation into a language.
type Gap struct {
	Locale    string `json:"locale"`
	Attribute string `json:"attribute"`
	Text      string `json:"text"`
	Variants  int    `json:"variants"`
}

// Locales lists the locales that the catalog has any translation for.
func (c *Catalog) Locales() []string {
	var locales []string
	for _, column := range c.Columns {
		if _, locale, ok := strings.Cut(column, "@"); ok && !slices.Contains(locales, locale) {
			locales = append(locales, locale)
		}
	}
	return locales
}

// Wordy reports whether a value is words, which a translator would change.
func Wordy(value string) bool {
	_, isNumber := match.Number(value)
	_, isFlag := match.Bool(value)
	return !isNumber && !isFlag && match.Script(value) != "" && (len(value) > 3 || value != strings.ToUpper(value))
}

// Gaps lists the texts that lack a translation into a locale, each once.
func (c *Catalog) Gaps(locale string) []Gap {
	var gaps []Gap
	for _, attribute := range c.Attributes() {
		if slices.Contains([]string{Price, Currency, InStock, "brand", "tags"}, attribute) {
			continue
		}
		for _, g := range c.groups(attribute) {
			text := c.Get(g.variants[0], attribute)
			written := match.Script(text) != "Latn" && match.Script(text) == match.ScriptOf(locale)
			if Wordy(text) && !written && c.In(g.variants[0], attribute, locale) == "" {
				gaps = append(gaps, Gap{locale, attribute, text, len(g.variants)})
			}
		}
	}
	return gaps
}

// WriteGaps writes a translation sheet with a blank to fill for each gap.
func WriteGaps(w io.Writer, gaps []Gap) error {
	header := []string{"attribute", "text"}
	for _, gap := range gaps {
		if !slices.Contains(header, "text@"+gap.Locale) {
			header = append(header, "text@"+gap.Locale)
		}
	}
	sheet := table.NewWriter(w, header...)
	written := map[[2]string]bool{}
	for _, gap := range gaps {
		if key := [2]string{gap.Attribute, gap.Text}; !written[key] {
			written[key] = true
			sheet.Write(append(key[:], make([]string, len(header)-2)...)...)
		}
	}
	return sheet.Flush()
}
