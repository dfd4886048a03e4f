package catalog

import (
	"cmp"
	"io"
	"maps"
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
	words, lines := glossary{}, map[phrase]int{}
	attribute, text := t.Column("attribute"), t.Column("text")
	owners := []table.Column{t.Column(VariantID), t.Column(SKU), t.Column(ProductID), t.Column(Handle)}
	for row := range t.Rows() {
		for i, name := range names {
			target, locale, translated := strings.Cut(name, "@")
			value := row.Get(table.Column(i))
			if !translated || value == "" {
				continue
			}
			p := phrase{match.Attribute(row.Get(attribute)), "", match.Fold(row.Get(text))}
			if text == table.Absent {
				p.attribute = target
				for _, owner := range owners {
					p.owner = cmp.Or(p.owner, match.Fold(row.ID(owner)))
				}
			}
			words.add(p, locale, value)
			lines[p] = row.Line
		}
	}
	b.translate(words, lines)
}

// A phrase is what a translation applies to. An empty attribute means any;
// then either the owner's ID or the text is set, folded.
type phrase struct{ attribute, owner, text string }

// A glossary gives translations by phrase, then by locale.
type glossary map[phrase][][2]string

// add keeps a phrase's first translation into a locale. Shopify repeats a value
// such as Black for every product that has it.
func (g glossary) add(p phrase, locale, text string) {
	locale = strings.ReplaceAll(match.Fold(locale), "_", "-")
	if !slices.ContainsFunc(g[p], func(word [2]string) bool { return word[0] == locale }) {
		g[p] = append(g[p], [2]string{locale, text})
	}
}

// translate applies a glossary once every file has been read. A phrase in
// lines that fits nothing is reported as skipped.
func (b *builder) translate(words glossary, lines map[phrase]int) {
	file := b.file
	b.late = append(b.late, func() {
		apply := func(e *entry, column string, p phrase) {
			for _, word := range words[p] {
				delete(lines, p)
				if b.get(e, column+"@"+word[0]) == "" {
					b.set(e, column+"@"+word[0], word[1])
					file.Translations++
				}
			}
		}
		// A row for a variant may give what the export has no column for.
		columns, owned := slices.Clone(b.columns), map[string]bool{}
		for p := range words {
			owned[p.attribute] = owned[p.attribute] || p.owner != ""
		}
		for _, attribute := range slices.Sorted(maps.Keys(owned)) {
			if owned[attribute] && !slices.Contains(columns, attribute) {
				columns = append(columns, attribute)
			}
		}
		for _, e := range b.entries {
			owners := []string{match.Fold(b.get(e, VariantID)), match.Fold(b.get(e, SKU)), match.Fold(b.get(e, ProductID)), match.Fold(b.get(e, Handle))}
			for _, column := range columns {
				for _, owner := range owners {
					if owned[column] && owner != "" {
						apply(e, column, phrase{column, owner, ""})
					}
				}
				if column != Name && (slices.Contains(native, column) || slices.Contains(identifiers, column) || strings.Contains(column, "@")) {
					continue
				}
				if strings.HasSuffix(column, alsoSuffix) {
					b.translateFurther(e, column, words, lines)
				} else if text := match.Fold(b.get(e, column)); text != "" {
					apply(e, column, phrase{column, "", text})
					apply(e, column, phrase{"", "", text})
				}
			}
		}
		for p, line := range lines {
			file.Skipped = append(file.Skipped, Skip{line, p.owner + p.text, nothingToTranslate})
		}
		slices.SortFunc(file.Skipped, func(a, b Skip) int { return a.Line - b.Line })
	})
}

// translateFurther translates a column of further values, line by line.
func (b *builder) translateFurther(e *entry, column string, words glossary, lines map[phrase]int) {
	values := strings.Split(b.get(e, column), "\n")
	for i, value := range values {
		for _, p := range []phrase{{strings.TrimSuffix(column, alsoSuffix), "", match.Fold(value)}, {"", "", match.Fold(value)}} {
			for _, word := range words[p] {
				delete(lines, p)
				translated := make([]string, len(values))
				copy(translated, strings.Split(b.get(e, column+"@"+word[0]), "\n"))
				translated[i] = cmp.Or(translated[i], strings.Join(strings.Fields(word[1]), " "))
				b.set(e, column+"@"+word[0], strings.Join(translated, "\n"))
			}
		}
	}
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
	script := match.ScriptOf(locale)
	for _, attribute := range c.Attributes() {
		if slices.Contains([]string{Price, Currency, InStock, "brand", "tags"}, attribute) {
			continue
		}
		at := map[string]int{}
		for _, g := range c.grouping(attribute).groups {
			for _, text := range c.untranslated(g.variants[0], attribute, locale) {
				if written := script != "Latn" && match.Script(text) == script; written || !Wordy(text) {
					continue
				}
				if _, seen := at[text]; !seen {
					at[text], gaps = len(gaps), append(gaps, Gap{locale, attribute, text, 0})
				}
				gaps[at[text]].Variants += len(g.variants)
			}
		}
	}
	return gaps
}

// untranslated lists a variant's values of an attribute that have no translation into a locale.
func (c *Catalog) untranslated(v Variant, attribute, locale string) []string {
	var texts []string
	if c.In(v, attribute, locale) == "" {
		texts = append(texts, c.Get(v, attribute))
	}
	translated := strings.Split(c.In(v, attribute+alsoSuffix, locale), "\n")
	for i, text := range strings.Split(c.Get(v, attribute+alsoSuffix), "\n") {
		if i >= len(translated) || translated[i] == "" {
			texts = append(texts, text)
		}
	}
	return texts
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
