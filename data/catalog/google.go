package catalog

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"

	"sameshelf/data/table"
)

// googleAttributes are the feed's fields that describe a variant to a shopper.
var googleAttributes = []string{"brand", "color", "size", "material", "pattern", "gender", "age_group", "condition"}

func isGoogle(t *table.Table) bool {
	return t.Has("id") && t.Has("price") && t.Has("availability", "link", "item_group_id") && !t.Has(VariantID)
}

func readGoogle(t *table.Table, b *builder) {
	columns := map[string]table.Column{}
	for row := range t.Rows() {
		b.addGoogle(row.Line, func(field string) string {
			column, ok := columns[field]
			if !ok {
				column = t.Column(field)
				columns[field] = column
			}
			if strings.HasSuffix(field, "id") {
				return row.ID(column)
			}
			return row.Get(column)
		})
	}
}

func (b *builder) addGoogle(line int, get func(field string) string) {
	e := b.add(line, nil)
	e.salePrice = get("sale_price")
	b.set(e, VariantID, get("id"), ProductID, get("item_group_id"), URL, get("link"), Name, get("title"), Price, get("price"),
		InStock, get("availability"), Category, leaf(cmp.Or(get("product_type"), get("google_product_category")), ">", ";"))
	for _, field := range googleAttributes {
		b.set(e, field, get(field))
	}
}

// readGoogleXML reads an RSS or Atom feed. Only an item's own children count:
// shipping nests a price of its own.
func readGoogleXML(source Source, b *builder) error {
	text, err := table.Text(source.File, b.file.Data, source.Encoding)
	if err != nil {
		return err
	}
	d := xml.NewDecoder(bytes.NewReader(text))
	d.Entity = xml.HTMLEntity
	d.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil } // already decoded
	for {
		token, err := d.Token()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if start, ok := token.(xml.StartElement); ok && (start.Name.Local == "item" || start.Name.Local == "entry") {
			var item struct {
				Fields []struct {
					XMLName xml.Name
					Text    string `xml:",chardata"`
					Href    string `xml:"href,attr"`
				} `xml:",any"`
			}
			line, _ := d.InputPos()
			err = d.DecodeElement(&item, &start)
			fields := map[string]string{}
			for _, f := range item.Fields {
				// Atom has an id of its own; the feed's namespace wins.
				if name := f.XMLName.Local; fields[name] == "" || strings.Contains(f.XMLName.Space, "base.google.com") && name == "id" {
					fields[name] = cmp.Or(strings.TrimSpace(f.Text), f.Href)
				}
			}
			b.addGoogle(line, func(field string) string { return fields[field] })
		}
		if err != nil {
			return fmt.Errorf("%s is not a readable feed: %w", source.File, err)
		}
	}
}
