package catalog

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"sameshelf/data/table"
)

// googleAttributes are the feed's fields that describe a variant to a shopper.
var googleAttributes = []string{"brand", "color", "size", "material", "pattern", "gender", "age_group", "condition"}

func isGoogle(t *table.Table) bool {
	return t.Has("id", "g:id") && t.Has("price", "g:price") && t.Has("availability", "g:availability", "link", "item_group_id") && !t.Has(VariantID)
}

func readGoogle(t *table.Table, b *builder) {
	columns := map[string]table.Column{}
	for row := range t.Rows() {
		b.addGoogle(row.Line, func(field string) string {
			column, ok := columns[field]
			if !ok {
				column = t.Column(field, "g:"+field)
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
	e.starts, e.ends, _ = strings.Cut(get("sale_price_effective_date"), "/")
	b.set(e, VariantID, get("id"), ProductID, get("item_group_id"), URL, get("link"), Name, get("title"), Price, get("price"), Currency, get("currency"),
		InStock, get("availability"), Category, taxonomyLeaf(get("google_product_category")))
	b.categories(e, get("product_type"), ";", ">")
	for _, field := range googleAttributes {
		b.set(e, field, get(field))
	}
}

const maxXMLDepth = 32

var declaredEncoding = regexp.MustCompile(`^\s*<\?xml[^>]*encoding=["']([\w-]+)`)

// readGoogleXML reads an RSS or Atom feed. Only an item's own children count:
// shipping nests a price of its own.
func readGoogleXML(source Source, b *builder) error {
	if m := declaredEncoding.FindSubmatch(b.file.Data); m != nil {
		source.Encoding = cmp.Or(source.Encoding, string(m[1]))
	}
	text, err := table.Text(source.File, b.file.Data, source.Encoding)
	if err != nil {
		return err
	}
	d := xml.NewDecoder(bytes.NewReader(text))
	d.Entity, d.Strict = xml.HTMLEntity, false                                         // links often hold a bare &
	d.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil } // already decoded
	var depth, itemDepth, itemLine int
	var value []byte
	own, google := map[string]string{}, map[string]string{} // Atom has an id of its own
	for {
		token, err := d.Token()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return fmt.Errorf("%s is not a readable feed: %w", source.File, err)
		}
		switch token := token.(type) {
		case xml.StartElement:
			line, _ := d.InputPos()
			depth++
			if depth > maxXMLDepth || len(b.pending) >= table.MaxRows {
				return fmt.Errorf("%s:%d: over the limit of %d levels or %d items", source.File, line, maxXMLDepth, table.MaxRows)
			}
			value = value[:0]
			if itemDepth == 0 && (token.Name.Local == "item" || token.Name.Local == "entry") {
				itemDepth, itemLine = depth, line
				clear(own)
				clear(google)
			} else if rel := xmlAttribute(token, "rel"); rel == "" || rel == "alternate" {
				value = append(value, xmlAttribute(token, "href")...)
			}
		case xml.CharData:
			value = append(value, token...)
		case xml.EndElement:
			if depth == itemDepth {
				itemDepth = 0
				if google["id"], err = table.ID(google["id"]); err != nil {
					return fmt.Errorf("%s:%d: id %w", source.File, itemLine, err)
				}
				b.addGoogle(itemLine, func(field string) string { return cmp.Or(google[field], own[field]) })
			} else if itemDepth > 0 && depth == itemDepth+1 {
				fields := own
				if token.Name.Space == "g" || strings.Contains(token.Name.Space, "base.google.com") {
					fields = google
				}
				fields[token.Name.Local] = cmp.Or(fields[token.Name.Local], string(bytes.TrimSpace(value)))
			}
			depth--
		}
	}
	if len(b.pending) == 0 {
		return fmt.Errorf("%s is markup with no item or entry in it, so it is not a Google feed", source.File)
	}
	return nil
}

func xmlAttribute(element xml.StartElement, name string) string {
	for _, a := range element.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}
