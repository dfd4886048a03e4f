package catalog

import (
	"bytes"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"sameshelf/data/table"
)

// A Source is one export: a file, or the address of a Shopify or WooCommerce store.
type Source struct {
	File     string `json:"file"`
	Encoding string `json:"encoding,omitempty"`
	// Columns maps native column names to the file's own, for a table that is
	// in no known format.
	Columns map[string]string `json:"columns,omitempty"`
}

// UnmarshalYAML reads a path alone, or the full form.
func (s *Source) UnmarshalYAML(unmarshal func(any) error) error {
	if unmarshal(&s.File) == nil {
		return nil
	}
	type full Source
	return unmarshal((*full)(s))
}

// IsURL reports whether the source is fetched.
func (s Source) IsURL() bool {
	return strings.HasPrefix(s.File, "http://") || strings.HasPrefix(s.File, "https://")
}

// Fetch gets one URL.
type Fetch func(url string) ([]byte, error)

// A File is what was made of one source.
type File struct {
	Name     string `json:"file"`
	Format   string `json:"format"`
	Products int    `json:"products"`
	Variants int    `json:"variants"` // sellable or not
	Skipped  []Skip `json:"skipped,omitempty"`
	// Translations counts the cells that a translation file filled.
	Translations int `json:"translations,omitempty"`
	// Notices say what was not read, or was settled by a rule that a person should check.
	Notices []string `json:"notices,omitempty"`
	Data    []byte   `json:"-"` // as given
}

// A Skip is a variant that is not sellable, or a row that is not a variant.
type Skip struct {
	Line   int    `json:"line,omitempty"`
	ID     string `json:"id"`
	Reason Reason `json:"reason"`
}

// A Reason says why a row was skipped.
type Reason string

const (
	noPrice            Reason = "no_price"
	noMarketPrice      Reason = "no_price_in_this_market"
	notInMarket        Reason = "not_in_this_market"
	unpublished        Reason = "unpublished"
	pending            Reason = "pending"
	hidden             Reason = "hidden"
	unlisted           Reason = "unlisted"
	notInSearch        Reason = "not_in_search"
	noProduct          Reason = "no_product"
	notAVariant        Reason = "not_a_variant"
	nothingToTranslate Reason = "nothing_to_translate"
)

// A format is a kind of table: how to know its header, and how to read it.
type format struct {
	name   string
	header func(*table.Table) bool
	read   func(*table.Table, *builder)
}

const nativeFormat, shopifyJSON, wooJSON = "native", "shopify-json", "woocommerce-json"

// structured are the exports whose rows depend on each other, so that no column map could read them.
var structured = []format{
	{"magento-csv", isMagento, readMagento},
	{"wix-csv", isWix, readWix},
	{"squarespace-csv", isSquarespace, readSquarespace},
	{"woocommerce-csv", isWooCommerce, readWooCommerce},
}

// formats are tried in order after those, the loosest last.
var formats = []format{
	{"shopify-translations", isShopifyTranslations, readShopifyTranslations},
	{"shopify-csv", isShopify, readShopify},
	{"bigcommerce-csv-modern", isBigCommerce, readBigCommerce},
	{"bigcommerce-csv-legacy", isBigCommerceLegacy, readBigCommerce},
	{"google-tsv", isGoogle, readGoogle},
	{nativeFormat, isNative, readNative},
	{"translations", isTranslations, readTranslations},
}

// Load reads and joins sources. The first file to give a cell wins; later
// ones add variants, IDs, stock and translations.
func Load(sources []Source, market Market, fetch Fetch) (*Catalog, []File, error) {
	b := newBuilder(market)
	files := make([]File, len(sources))
	for i, source := range sources {
		file := &files[i]
		var err error
		if source.IsURL() {
			var u *url.URL
			if u, err = url.Parse(source.File); err == nil {
				file.Name, source.File = u.Redacted(), u.Redacted()
				file.Data, err = download(u, fetch)
			}
		} else {
			file.Name = filepath.Base(source.File)
			file.Data, err = table.ReadFile(source.File, table.MaxBytes)
		}
		if err != nil {
			return nil, nil, err
		}
		b.begin(file, source.File)
		if err = b.read(source); err == nil {
			err = b.end()
		}
		if err != nil {
			return nil, nil, err
		}
	}
	c := b.catalog()
	if len(c.Rows) == 0 {
		return nil, nil, fmt.Errorf("%s has no sellable variant: none is both published and priced", files[0].Name)
	}
	return c, files, nil
}

func (b *builder) read(source Source) error {
	// The first mark tells markup from a table, whatever the encoding.
	switch head := bytes.TrimLeft(b.file.Data, "\ufeff\xff\xfe\x00 \t\r\n"); {
	case bytes.HasPrefix(head, []byte("<")):
		b.file.Format = "google-xml"
		return readGoogleXML(source, b)
	case bytes.HasPrefix(head, []byte("{")), bytes.HasPrefix(head, []byte("[")):
		return b.readJSON(source)
	}
	return b.readTable(source)
}

func (b *builder) readJSON(source Source) error {
	text, err := table.Text(source.File, b.file.Data, source.Encoding)
	switch {
	case err != nil:
		return err
	case bytes.Count(text, []byte("{")) > table.MaxRows:
		return fmt.Errorf("%s is over the limit of %d objects; use the product CSV", source.File, table.MaxRows)
	case isWooJSON(text):
		b.file.Format = wooJSON
		return readWooJSON(source.File, text, b)
	}
	b.file.Format = shopifyJSON
	return readShopifyJSON(source.File, text, b)
}

func (b *builder) readTable(source Source) error {
	b.mapped = source.Columns
	var chosen format
	var missing []string // from the row that comes nearest to the column map
	candidates := formats
	if len(source.Columns) > 0 {
		candidates = []format{{nativeFormat, isMapped, readNative}, formats[len(formats)-1]}
	}
	t, err := table.Parse(source.File, b.file.Data, source.Encoding, func(t *table.Table) bool {
		if i := slices.IndexFunc(structured, func(f format) bool { return f.header(t) }); i >= 0 {
			chosen = structured[i]
			return true
		}
		if lacks := t.Rename(source.Columns); lacks != nil {
			if missing == nil || len(lacks) < len(missing) {
				missing = lacks
			}
			return false
		}
		missing = []string{}
		i := slices.IndexFunc(candidates, func(f format) bool { return f.header(t) })
		if i >= 0 {
			chosen = candidates[i]
		}
		return i >= 0 || t.Err() != nil
	})
	if err == nil {
		err = t.Err()
	}
	switch {
	case errors.Is(err, table.ErrNoHeader) && len(missing) > 0:
		return fmt.Errorf("%w; the column map names %q, which the file lacks", err, missing[0])
	case errors.Is(err, table.ErrNoHeader):
		return fmt.Errorf("%w; a catalog is a Shopify, WooCommerce, BigCommerce, Magento, Wix, Squarespace or Google export, or has variant_id (or sku) and price columns: "+
			"name yours with a column map, such as --map variant_id=Code,price=Cost. A WooCommerce export with translated headers must keep its columns in their order", err)
	case err != nil:
		return err
	}
	b.file.Format = chosen.name
	if len(source.Columns) > 0 && slices.ContainsFunc(structured, func(f format) bool { return f.name == chosen.name }) {
		b.notice("it is read as %s, which needs no column map; the map was not used", chosen.name)
	}
	chosen.read(t, b)
	return t.Err()
}
