package catalog

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"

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
	*i = identifier(id)
	if err != nil {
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

func readShopifyJSON(name string, text []byte, b *builder) error {
	products, err := decodeProducts(name, text)
	for _, p := range products {
		handle, product := strings.ToLower(strings.TrimSpace(p.Handle)), &entry{withheld: shopifyWithheld(p.Status)}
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
		for i, v := range p.Variants {
			e := b.add(0, product)
			e.position = fmt.Sprint(i, " of ", len(p.Variants))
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
