package catalog

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"strconv"
	"strings"

	"sameshelf/data/match"
	"sameshelf/data/table"
)

// A scalar is a JSON string, number or null, as text: tools that pass a
// products.json along do not keep them apart.
type scalar string

func (s *scalar) UnmarshalJSON(data []byte) error {
	text := string(data)
	if strings.Trim(text[:1], "-0123456789") != "" {
		text = ""
		if err := json.Unmarshal(data, &text); err != nil {
			return err
		}
	}
	*s = scalar(strings.TrimSpace(text))
	return nil
}

// An identifier is a scalar that may be a global ID, and must not be rounded.
type identifier string

func (i *identifier) UnmarshalJSON(data []byte) error {
	var s scalar
	if err := s.UnmarshalJSON(data); err != nil {
		return err
	}
	if strings.HasPrefix(string(s), "gid://") {
		s = s[strings.LastIndex(string(s), "/")+1:]
	}
	id, err := table.ID(string(s))
	if *i = identifier(id); err != nil {
		return fmt.Errorf("an ID %w", err)
	}
	return nil
}

// shopifyProduct covers both the public products.json and the Admin API's.
type shopifyProduct struct {
	ID                            identifier
	Title, Handle, Vendor, Status string
	Type                          string `json:"product_type"`
	Tags                          any
	Options                       []struct{ Name string }
	Variants                      []shopifyVariant
}

type shopifyVariant struct {
	ID, SKU                          identifier
	Price, Option1, Option2, Option3 scalar
	Available                        *bool
	Count                            scalar `json:"inventory_quantity"`
	Policy                           string `json:"inventory_policy"`
	Tracker                          string `json:"inventory_management"`
}

func (v *shopifyVariant) stock() string {
	if v.Available != nil {
		return strconv.FormatBool(*v.Available)
	} else if v.Count != "" && (v.Tracker == "" || v.Policy == "continue") {
		return "true"
	}
	return string(v.Count)
}

func decodeProducts(name string, text []byte) ([]shopifyProduct, error) {
	if bytes.Count(text, []byte("{")) > table.MaxRows {
		return nil, fmt.Errorf("%s is over the limit of %d objects; use the product CSV", name, table.MaxRows)
	}
	var page struct {
		Products []shopifyProduct
		Product  *shopifyProduct
	}
	var into any = &page
	if list, ok := bytes.CutPrefix(bytes.TrimSpace(text), []byte("[")); ok {
		if !bytes.HasPrefix(bytes.TrimSpace(list), []byte("{")) {
			return nil, fmt.Errorf("%s is not a Shopify products.json: it is not a list of products", name)
		}
		into = &page.Products
	}
	err := json.Unmarshal(text, into)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, fmt.Errorf("%s:%d: this is not JSON: %w", name, table.LineAt(text, syntax.Offset), err)
	} else if kind, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return nil, fmt.Errorf("%s is not a Shopify products.json: %q cannot be a JSON %s", name, kind.Field, kind.Value)
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if page.Product != nil {
		return []shopifyProduct{*page.Product}, nil
	} else if page.Products == nil {
		return nil, fmt.Errorf(`%s is not a Shopify products.json: it has no "products" list`, name)
	}
	return page.Products, nil
}

func readShopifyJSON(source Source, b *builder) error {
	text, err := table.Text(source.File, b.file.Data, source.Encoding)
	if err != nil {
		return err
	}
	products, err := decodeProducts(source.File, text)
	for _, p := range products {
		state, handle := match.Fold(p.Status), match.Fold(p.Handle)
		product := &entry{unpublished: state == "draft" || state == "archived"}
		tags, _ := p.Tags.(string)
		if list, ok := p.Tags.([]any); ok {
			words := make([]string, len(list))
			for i, tag := range list {
				words[i] = fmt.Sprint(tag)
			}
			tags = strings.Join(words, ", ")
		}
		b.set(product, ProductID, string(p.ID), Handle, handle, Name, strings.TrimSpace(p.Title),
			Category, strings.TrimSpace(p.Type), "brand", strings.TrimSpace(p.Vendor), "tags", tags)
		for _, v := range p.Variants {
			e := b.add(0, product)
			b.set(e, VariantID, string(v.ID), SKU, string(v.SKU), Price, string(v.Price), InStock, v.stock())
			if handle != "" {
				b.set(e, URL, strings.TrimSuffix("/products/"+handle+"?variant="+string(v.ID), "?variant="))
			}
			for n, value := range []scalar{v.Option1, v.Option2, v.Option3} {
				name := fmt.Sprint("option", n+1)
				if n < len(p.Options) {
					name = p.Options[n].Name
				}
				b.option(e, name, string(value))
			}
		}
	}
	return err
}

// fetchProducts gathers the pages of a store's products.json into one file.
// A URL that names any other file is fetched as it is.
func fetchProducts(u *url.URL, fetch Fetch) ([]byte, error) {
	const pageSize, lastPage = 250, 100 // Shopify serves no further
	if last := u.Path[strings.LastIndex(u.Path, "/")+1:]; !strings.Contains(last, ".") {
		u = u.JoinPath("products.json")
	} else if last != "products.json" {
		return fetch(u.String())
	}
	all := []json.RawMessage{}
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
		if err := json.Unmarshal(data, &page); err != nil || page.Products == nil {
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
