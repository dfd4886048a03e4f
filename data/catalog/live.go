package catalog

import (
	"encoding/json"
	"fmt"
	"net/url"
	"path"
	"strconv"
	"strings"

	"sameshelf/data/table"
)

// Where each platform lists its products, below a store's address.
const (
	ShopifyFeed = "products.json"
	WooFeed     = "wp-json/" + wooRoute
	wooRoute    = "wc/store/v1/products"
)

// download gathers the pages of a store's product feed into one file. An
// address that names any other file is fetched as it is.
func download(u *url.URL, fetch Fetch) ([]byte, error) {
	last := u.Path[strings.LastIndex(u.Path, "/")+1:]
	switch {
	case strings.HasSuffix(strings.TrimSuffix(u.Path, "/"), wooRoute):
		return downloadWoo(u, fetch)
	case last == ShopifyFeed:
		return downloadShopify(u, fetch)
	case strings.Contains(last, "."):
		return fetch(u.String())
	}
	data, notShopify := downloadShopify(u.JoinPath(ShopifyFeed), fetch)
	if notShopify == nil {
		return data, nil
	}
	data, notWoo := downloadWoo(u.JoinPath(WooFeed), fetch)
	if notWoo != nil {
		return nil, fmt.Errorf("%w\nNor is it a WooCommerce store: %w", notShopify, notWoo)
	}
	return data, nil
}

// A feed is a list that comes in numbered pages.
type feed struct {
	address  *url.URL
	query    url.Values
	lastPage int
	size     int // a page with fewer is the last; 0 if only an empty one is
	list     func(page []byte) ([]json.RawMessage, bool)
	name     string
}

func (f feed) all(fetch Fetch) ([]json.RawMessage, error) {
	all, size := []json.RawMessage{}, 0
	for n := 1; n <= f.lastPage && size <= table.MaxBytes; n++ {
		u, query := *f.address, f.address.Query()
		for name := range f.query {
			query.Set(name, f.query.Get(name))
		}
		query.Set("page", strconv.Itoa(n))
		u.RawQuery = query.Encode()
		data, err := fetch(u.String())
		if err != nil {
			return nil, err
		}
		page, ok := f.list(data)
		if !ok {
			return nil, fmt.Errorf("%s did not answer with %s; if the store has a password, use an export", u.Redacted(), f.name)
		}
		// A plain file server gives the same page for every number.
		if len(page) == 0 || n > 1 && string(page[0]) == string(all[0]) {
			return all, nil
		}
		all, size = append(all, page...), size+len(data)
		if len(page) < f.size {
			return all, nil
		}
	}
	return nil, fmt.Errorf("%s has more products than %s can list; use an export", f.address.Redacted(), f.name)
}

func downloadShopify(u *url.URL, fetch Fetch) ([]byte, error) {
	products, err := feed{
		address: u, query: url.Values{"limit": {"250"}}, lastPage: 100, name: "a products.json", // Shopify serves no further
		list: func(data []byte) ([]json.RawMessage, bool) {
			var page struct{ Products []json.RawMessage }
			err := json.Unmarshal(data, &page)
			return page.Products, err == nil && page.Products != nil
		},
	}.all(fetch)
	if err != nil {
		return nil, err
	}
	return json.Marshal(map[string]any{"products": products})
}

// downloadWoo lists the products that search can return, and then their variations.
func downloadWoo(u *url.URL, fetch Fetch) ([]byte, error) {
	f := feed{
		address: u, query: url.Values{"per_page": {"100"}, "catalog_visibility": {"search"}, "orderby": {"id"}}, lastPage: 2000, size: 100, name: "the Store API's products",
		list: func(data []byte) (page []json.RawMessage, ok bool) {
			err := json.Unmarshal(data, &page)
			return page, err == nil && page != nil
		},
	}
	products, err := f.all(fetch)
	if err != nil && strings.Contains(u.Path, WooFeed) { // without pretty links, WordPress has its API at the root
		plain := *u
		plain.Path, _, _ = strings.Cut(u.Path, WooFeed)
		plain.RawQuery = "rest_route=/" + wooRoute
		f.address = &plain
		if found, again := f.all(fetch); again == nil {
			products, err = found, nil
		}
	}
	if err != nil {
		return nil, err
	}
	missing := wooVariationIDs(products)
	if len(missing) > 0 {
		f.query = url.Values{"per_page": {"100"}, "type": {"variation"}, "orderby": {"id"}}
		variations, err := f.all(fetch)
		if err != nil {
			return nil, err
		}
		for _, variation := range variations {
			if id := decodeWooIDs(variation).ID; missing[id] {
				products = append(products, variation)
				delete(missing, id)
			}
		}
	}
	return fetchWooEach(u, fetch, products, missing)
}

// maxWooSingles bounds the variations that are asked for one by one, of a store that does not list them.
const maxWooSingles = 500

func fetchWooEach(u *url.URL, fetch Fetch, products []json.RawMessage, missing map[identifier]bool) ([]byte, error) {
	if len(missing) > maxWooSingles {
		return nil, fmt.Errorf("%s does not list %d of its variations; use an export", u.Redacted(), len(missing))
	}
	for _, product := range products {
		for _, variation := range decodeWooIDs(product).Variations {
			if !missing[variation.ID] {
				continue
			}
			data, err := fetch(u.JoinPath(path.Base("/" + string(variation.ID))).String())
			if err != nil {
				return nil, err
			}
			products = append(products, data)
		}
	}
	return json.Marshal(products)
}

type wooIDs struct {
	ID         identifier
	Variations []struct{ ID identifier }
}

func decodeWooIDs(product json.RawMessage) (ids wooIDs) {
	_ = json.Unmarshal(product, &ids) // the reader names what is wrong with it
	return ids
}

func wooVariationIDs(products []json.RawMessage) map[identifier]bool {
	ids := map[identifier]bool{}
	for _, product := range products {
		for _, variation := range decodeWooIDs(product).Variations {
			ids[variation.ID] = true
		}
	}
	return ids
}
