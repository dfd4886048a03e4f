package catalog

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"sameshelf/data/table"
)

// A Source is one export: a file, or the URL of a store's products.json.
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
	Translations int    `json:"translations,omitempty"`
	Data         []byte `json:"-"` // as given
}

// A Skip is a variant that is not sellable, or a row that is not a variant.
type Skip struct {
	Line   int    `json:"line,omitempty"`
	ID     string `json:"id"`
	Reason string `json:"reason"` // no_price, unpublished or not_a_variant
}

// A format is a kind of table: how to know its header, and how to read it.
type format struct {
	name   string
	header func(*table.Table) bool
	read   func(*table.Table, *builder)
}

// formats are tried in order, the loosest last.
var formats = []format{
	{"shopify-translations", isShopifyTranslations, readShopifyTranslations},
	{"shopify-csv", isShopify, readShopify},
	{"bigcommerce-csv-modern", isBigCommerce, readBigCommerce},
	{"bigcommerce-csv-legacy", isBigCommerceLegacy, readBigCommerce},
	{"woocommerce-csv", isWooCommerce, readWooCommerce},
	{"google-tsv", isGoogle, readGoogle},
	{"native", isNative, readNative},
	{"translations", isTranslations, readTranslations},
}

// Load reads and joins sources. The first file to give a cell wins; later
// ones add variants, IDs, stock and translations.
func Load(sources []Source, fetch Fetch) (*Catalog, []File, error) {
	b := newBuilder()
	files := make([]File, len(sources))
	for i, source := range sources {
		file := &files[i]
		file.Name = source.File
		var err error
		if source.IsURL() {
			file.Data, err = fetchProducts(source.File, fetch)
		} else {
			file.Name = filepath.Base(source.File)
			file.Data, err = table.ReadFile(source.File, table.MaxBytes)
		}
		if err != nil {
			return nil, nil, err
		}
		b.begin(file, source.File)
		if err := cmp.Or(b.read(source), b.end()); err != nil {
			return nil, nil, err
		}
	}
	c, err := b.catalog()
	if err == nil && len(c.Rows) == 0 {
		err = fmt.Errorf("%s has no sellable variant: none is both published and priced", sources[0].File)
	}
	return c, files, err
}

func (b *builder) read(source Source) error {
	// The first mark tells markup from a table, whatever the encoding.
	switch head := bytes.TrimLeft(b.file.Data, "\ufeff\xff\xfe\x00 \t\r\n"); {
	case bytes.HasPrefix(head, []byte("<")):
		b.file.Format = "google-xml"
		return readGoogleXML(source, b)
	case bytes.HasPrefix(head, []byte("{")), bytes.HasPrefix(head, []byte("[")):
		b.file.Format = "shopify-json"
		return readShopifyJSON(source, b)
	}
	var chosen format
	t, err := table.Parse(source.File, b.file.Data, source.Encoding, func(t *table.Table) bool {
		for _, name := range slices.Sorted(maps.Keys(source.Columns)) {
			if !t.Rename(source.Columns[name], name) {
				return false
			}
		}
		candidates := formats
		if len(source.Columns) > 0 {
			candidates = formats[len(formats)-2:]
		}
		i := slices.IndexFunc(candidates, func(f format) bool { return f.header(t) })
		if i >= 0 {
			chosen = candidates[i]
		}
		return i >= 0
	})
	if errors.Is(err, table.ErrNoHeader) {
		return fmt.Errorf("%w; a catalog is a Shopify, BigCommerce, WooCommerce or Google export, or has variant_id (or sku) and price columns: "+
			"name yours with a column map, such as --map variant_id=Code,price=Cost", err)
	} else if err != nil {
		return err
	}
	b.file.Format = chosen.name
	chosen.read(t, b)
	return t.Err()
}
