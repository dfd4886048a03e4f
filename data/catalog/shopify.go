package catalog

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/url"
	"regexp"
	"strconv"
	"strings"

	"sameshelf/data/match"
	"sameshelf/data/table"
)

func isShopify(t *table.Table) bool {
	return t.Has("Handle", "URL handle") && t.Has("Variant Price", "Option1 Value")
}

var metafield = regexp.MustCompile(`\(product\.metafields\.[^.]+\.([^)]+)\)`)

// readShopify reads the product CSV, under its old or its new headers. A
// product's own fields and its option names are on its first row only.
func readShopify(t *table.Table, b *builder) {
	col := t.Column
	handle, sku, price := col("Handle", "URL handle"), col("Variant SKU", "SKU"), col("Variant Price", "Price")
	tracker, count := col("Variant Inventory Tracker", "Inventory tracker"), col("Variant Inventory Qty", "Inventory quantity")
	policy := col("Variant Inventory Policy", "Continue selling when out of stock")
	title, kind, taxonomy, vendor, tags := col("Title"), col("Type"), col("Product Category"), col("Vendor"), col("Tags")
	published, status := col("Published", "Published on online store"), col("Status")
	var optionNames, optionValues [3]table.Column
	for i := range optionNames {
		optionNames[i], optionValues[i] = col(fmt.Sprintf("Option%d Name", i+1)), col(fmt.Sprintf("Option%d Value", i+1))
	}
	metafields := make([]string, len(t.Header))
	for i, header := range t.Header {
		if m := metafield.FindStringSubmatch(match.Fold(header)); m != nil {
			metafields[i] = m[1]
		}
	}
	type product struct {
		entry
		options [3]string
	}
	products := map[string]*product{}
	var rows []table.Row
	for row := range t.Rows() {
		id := row.Get(handle)
		if id == "" {
			row.Fail("this row has no handle, so it belongs to no product")
		}
		p := products[id]
		if p == nil {
			p = &product{}
			products[id] = p
		}
		// Gather from every row: a sort in a spreadsheet moves the first one.
		state := match.Fold(row.Get(status))
		p.unpublished = p.unpublished || isNo(row.Get(published)) || state == "draft" || state == "archived"
		b.set(&p.entry, Handle, id, URL, "/products/"+id, Name, row.Get(title),
			Category, cmp.Or(row.Get(kind), leaf(row.Get(taxonomy), ">", ";")), "brand", row.Get(vendor), "tags", row.Get(tags))
		for i, name := range metafields {
			if name != "" {
				b.attribute(&p.entry, name, row.Get(table.Column(i)))
			}
		}
		for i, name := range optionNames {
			p.options[i] = cmp.Or(p.options[i], row.Get(name))
		}
		if row.Get(optionValues[0])+row.Get(sku)+row.Get(price) != "" { // else only an image
			rows = append(rows, row)
		}
	}
	for _, row := range rows {
		p := products[row.Get(handle)]
		e := b.add(row.Line, &p.entry)
		stock := available(row.Get(count))
		oversell, _ := match.Bool(row.Get(policy))
		if tracker != table.Absent && row.Get(tracker) == "" || oversell || match.Same(row.Get(policy), "continue") {
			stock = "true"
		}
		b.set(e, SKU, row.ID(sku), Price, row.Get(price), InStock, stock)
		for i, value := range optionValues {
			b.option(e, p.options[i], row.Get(value))
		}
	}
}

func isShopifyTranslations(t *table.Table) bool {
	return t.Has("Identification") && t.Has("Translated content")
}

// readShopifyTranslations reads the translations CSV. Products join through
// their handle rows; option values name no parent, so they join by text.
func readShopifyTranslations(t *table.Table, b *builder) {
	kind, id, field, locale := t.Column("Type"), t.Column("Identification"), t.Column("Field"), t.Column("Locale")
	market, original, translated := t.Column("Market"), t.Column("Default content"), t.Column("Translated content")
	fields := map[string]string{"title": Name, "product_type": Category, "handle": Handle}
	handles := map[string]string{}
	var rows []table.Row
	for row := range t.Rows() {
		resource := strings.ToUpper(row.Get(kind))
		if resource == "PRODUCT" && match.Same(row.Get(field), "handle") {
			handles[row.ID(id)], b.productIDs[row.Get(original)] = row.Get(original), row.ID(id)
		}
		if row.Get(translated) != "" && row.Get(market) == "" && (strings.HasPrefix(resource, "PRODUCT") || resource == "METAFIELD") {
			rows = append(rows, row)
		}
	}
	words := glossary{}
	for _, row := range rows {
		switch resource, column := strings.ToUpper(row.Get(kind)), fields[match.Fold(row.Get(field))]; {
		case resource == "PRODUCT" && column != "":
			words.add(phrase{column, cmp.Or(handles[row.ID(id)], row.ID(id)), ""}, row.Get(locale), row.Get(translated))
		case resource == "PRODUCT_OPTION_VALUE" || resource == "METAFIELD":
			words.add(phrase{"", "", match.Fold(row.Get(original))}, row.Get(locale), row.Get(translated))
		}
	}
	b.translate(words)
}

// shopifyProduct covers both the public products.json and the Admin API's.
type shopifyProduct struct {
	ID                            json.Number
	Title, Handle, Vendor, Status string
	Type                          string `json:"product_type"`
	Tags                          any
	Options                       []struct{ Name string }
	Variants                      []struct {
		ID, Price                      json.Number
		SKU, Option1, Option2, Option3 string
		Available                      *bool
		Count                          json.Number `json:"inventory_quantity"`
		Policy                         string      `json:"inventory_policy"`
		Tracker                        string      `json:"inventory_management"`
	}
}

func readShopifyJSON(source Source, b *builder) error {
	text, err := table.Text(source.File, b.file.Data, source.Encoding)
	if err != nil {
		return err
	}
	var page struct{ Products []shopifyProduct }
	if strings.HasPrefix(strings.TrimSpace(string(text[:min(len(text), 256)])), "[") {
		err = json.Unmarshal(text, &page.Products)
	} else {
		err = json.Unmarshal(text, &page)
	}
	if err != nil {
		return fmt.Errorf("%s is not a Shopify products.json: %w", source.File, err)
	}
	for i, p := range page.Products {
		product := &entry{unpublished: match.Same(p.Status, "draft") || match.Same(p.Status, "archived")}
		tags, _ := p.Tags.(string)
		if list, ok := p.Tags.([]any); ok {
			for _, tag := range list {
				tags = strings.TrimPrefix(fmt.Sprint(tags, ", ", tag), ", ")
			}
		}
		b.set(product, ProductID, p.ID.String(), Handle, p.Handle, Name, p.Title, Category, p.Type, "brand", p.Vendor, "tags", tags)
		for _, v := range p.Variants {
			e := b.add(i+1, product)
			stock := available(v.Count.String())
			if v.Available != nil {
				stock = strconv.FormatBool(*v.Available)
			} else if v.Count != "" && (v.Tracker == "" || v.Policy == "continue") {
				stock = "true"
			}
			b.set(e, VariantID, v.ID.String(), SKU, v.SKU, URL, "/products/"+p.Handle+"?variant="+v.ID.String(), Price, v.Price.String(), InStock, stock)
			for n, value := range []string{v.Option1, v.Option2, v.Option3} {
				if n < len(p.Options) {
					b.option(e, p.Options[n].Name, value)
				}
			}
		}
	}
	return nil
}

// fetchProducts gathers the pages of a store's products.json into one file.
// A URL that names any other file is fetched as it is.
func fetchProducts(address string, fetch Fetch) ([]byte, error) {
	const pageSize, lastPage = 250, 100 // Shopify serves no further
	u, err := url.Parse(address)
	if err != nil {
		return nil, err
	}
	if last := u.Path[strings.LastIndex(u.Path, "/")+1:]; !strings.Contains(last, ".") {
		u = u.JoinPath("products.json")
	} else if last != "products.json" {
		return fetch(address)
	}
	var all []json.RawMessage
	size := 0
	for n := 1; n <= lastPage && size <= table.MaxBytes; n++ {
		query := u.Query()
		query.Set("limit", strconv.Itoa(pageSize))
		query.Set("page", strconv.Itoa(n))
		u.RawQuery = query.Encode()
		data, err := fetch(u.String())
		if err != nil {
			return nil, err
		}
		var page struct{ Products []json.RawMessage }
		if err := json.Unmarshal(data, &page); err != nil {
			return nil, fmt.Errorf("%s did not answer with a products.json; if the store has a password, use an export", u.Redacted())
		}
		// A plain file server gives the same page for every number.
		if len(page.Products) == 0 || n > 1 && string(page.Products[0]) == string(all[0]) {
			return json.Marshal(map[string]any{"products": all})
		}
		all, size = append(all, page.Products...), size+len(data)
	}
	return nil, fmt.Errorf("%s has more products than products.json can list; use the product CSV", u.Redacted())
}
