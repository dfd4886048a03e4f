package job

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/shopspring/decimal"

	"sameshelf/collect/access"
	"sameshelf/data/catalog"
	"sameshelf/data/owned"
	"sameshelf/data/shell"
	"sameshelf/report"
)

// Exports are catalog files as a command line names them.
type Exports struct {
	Files    []string
	Encoding string
	Columns  map[string]string // for the first file
	Market   catalog.Market
}

func (x Exports) sources() []catalog.Source {
	sources := make([]catalog.Source, len(x.Files))
	for i, file := range x.Files {
		sources[i] = catalog.Source{File: file, Encoding: x.Encoding}
	}
	sources[0].Columns = x.Columns
	return sources
}

// flags repeats how the files were read, for the next command.
func (x Exports) flags() []string {
	var words []string
	if x.Encoding != "" {
		words = append(words, "--encoding", x.Encoding)
	}
	for _, name := range slices.Sorted(maps.Keys(x.Columns)) {
		words = append(words, "--map", name+"="+x.Columns[name])
	}
	for _, flag := range [][2]string{{"--market", x.Market.Name}, {"--tax-rate", fmt.Sprint(x.Market.Tax.Rate)}, {"--tax-fixed", fmt.Sprint(x.Market.Tax.Fixed)}} {
		if flag[1] != "" && flag[1] != "0" {
			words = append(words, flag[:]...)
		}
	}
	return words
}

// read loads the files, and says what a person should know of them.
func (x Exports) read(e *Env, fetch catalog.Fetch) (*catalog.Catalog, []catalog.File, error) {
	if problem := x.Market.Tax.Problem(); problem != "" {
		return nil, nil, errors.New("the tax " + problem)
	}
	c, files, err := catalog.Load(x.sources(), x.Market, fetch)
	for _, file := range files {
		e.notify(file.Notices)
	}
	return c, files, err
}

// Catalog shows how exports were understood.
type Catalog struct {
	Exports

	JSON      bool
	Languages []string
	Blanks    string
}

// Run does the job.
func (c Catalog) Run(ctx context.Context, e *Env) error {
	all, files, err := c.read(e, (&access.Credentials{}).Fetch(ctx))
	if err != nil {
		return err
	}
	if c.Languages == nil {
		c.Languages = all.Locales()
		if c.Languages == nil && c.Blanks != "" {
			return errors.New("--blanks needs a language to translate into, such as --language zh")
		}
	}
	gaps := []catalog.Gap{}
	for _, locale := range c.Languages {
		gaps = append(gaps, all.Gaps(locale)...)
	}
	switch {
	case c.Blanks != "" && len(gaps) == 0:
		defer e.Err.Printf("No translation is missing, so %s was not written.", c.Blanks)
	case c.Blanks != "":
		if err := owned.Create(filepath.Dir(c.Blanks), owned.Files{filepath.Base(c.Blanks): func(w io.Writer) error { return catalog.WriteGaps(w, gaps) }}); err != nil {
			return err
		}
		defer e.Err.Printf("Fill in %s, then: %s", c.Blanks, shell.Command(slices.Concat([]string{"catalog"}, c.Files, []string{c.Blanks}, c.flags())...))
	default:
		words := []string{"init", "my-study", "--store", "URL"}
		for i, file := range c.Files {
			if (catalog.Source{File: file}).IsURL() {
				file = files[i].Name // without its password
			}
			words = append(words, "--catalog", file)
		}
		defer e.next(append(words, c.flags()...)...)
	}
	if c.JSON {
		return report.JSON(e.Out.Out, map[string]any{"files": files, "missing_translations": gaps, "variants": all.Objects()})
	}
	for _, file := range files {
		describeFile(e.Out, file)
	}
	describeCatalog(e.Out, all)
	for _, locale := range c.Languages {
		var texts []string
		for _, gap := range gaps {
			if gap.Locale == locale {
				texts = append(texts, fmt.Sprintf("%s %q", gap.Attribute, gap.Text))
			}
		}
		e.Out.Printf("Missing in %s: %d%s", locale, len(texts), some(texts))
	}
	return nil
}

// some lists the first few items, in brackets.
func some(items []string) string {
	if len(items) == 0 {
		return ""
	} else if len(items) > 5 {
		items = append(items[:5:5], "…")
	}
	return " (" + strings.Join(items, ", ") + ")"
}

func describeFile(out report.Terminal, file catalog.File) {
	if strings.HasSuffix(file.Format, "translations") {
		out.Printf("%s: %s, %d cells translated", file.Name, file.Format, file.Translations)
	} else {
		out.Printf("%s: %s, with %d products and %d variants in the file", file.Name, file.Format, file.Products, file.Variants)
	}
	skipped := map[string][]string{}
	for _, skip := range file.Skipped {
		if skip.Line > 0 {
			skip.ID += fmt.Sprint(" on line ", skip.Line)
		}
		skipped[string(skip.Reason)] = append(skipped[string(skip.Reason)], skip.ID)
	}
	for _, reason := range slices.Sorted(maps.Keys(skipped)) {
		out.Printf("  skipped %d, %s%s", len(skipped[reason]), strings.ReplaceAll(reason, "_", " "), some(skipped[reason]))
	}
}

func describeCatalog(out report.Terminal, c *catalog.Catalog) {
	stock, prices := map[string]int{}, make([]decimal.Decimal, len(c.Rows))
	for _, v := range c.All() {
		stock[c.Get(v, catalog.InStock)]++
		prices[v], _ = decimal.NewFromString(c.Get(v, catalog.Price))
	}
	out.Printf("Sellable: %d variants of %d products, from %s to %s", len(c.Rows), len(c.Products()),
		decimal.Min(prices[0], prices...).StringFixed(2), strings.TrimSpace(decimal.Max(prices[0], prices...).StringFixed(2)+" "+c.Currency()))
	out.Printf("Stock: %d in stock, %d sold out, %d unknown", stock["true"], stock["false"], stock[""])
	out.Printf("Attributes: %s", strings.Join(c.Attributes(), ", "))
}
