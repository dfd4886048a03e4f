package catalog

import (
	"maps"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"sameshelf/data/contract"
	"sameshelf/data/link"
	"sameshelf/data/match"
)

// references are the ways to name a variant, each folded.
type references struct {
	ids, skus, products, paths, names, slugs map[string][]Variant
	links                                    []url.Values // by variant: the query of its own link
}

func (c *Catalog) buildReferences() *references {
	sized := func(keys int) map[string][]Variant { return make(map[string][]Variant, keys) }
	r := &references{
		ids: sized(len(c.Rows)), skus: sized(len(c.Rows)), products: sized(len(c.products)), paths: sized(len(c.products)), names: sized(len(c.products)),
		slugs: sized(0), links: make([]url.Values, len(c.Rows)),
	}
	ends := map[string][]Variant{}
	for _, v := range c.All() {
		add := func(m map[string][]Variant, keys ...string) {
			for _, key := range keys {
				key = match.Fold(key)
				if key != "" && (len(m[key]) == 0 || m[key][len(m[key])-1] != v) {
					m[key] = append(m[key], v)
				}
			}
		}
		add(r.ids, c.ID(v))
		add(r.skus, c.Get(v, SKU))
		add(r.products, append(c.Values(v, Handle), c.Get(v, ProductID), c.Get(v, ProductSKU))...)
		add(r.names, c.Values(v, Name)...)
		if c.Get(v, URL) == "" && c.Get(v, Handle) == "" { // WooCommerce exports no link
			add(r.slugs, match.Slug(c.Get(v, Name)), match.Handle(c.Get(v, Name)))
		}
		for _, address := range c.Values(v, URL) {
			place, query := locate(address)
			add(r.paths, place)
			add(ends, path.Base(place))
			r.links[v] = query
		}
	}
	// A translated storefront may change the rest of a link, as in /de/produkt/tee.
	for end, variants := range ends {
		if !c.Varies(variants, ProductID) && r.slugs[end] == nil {
			r.slugs[end] = variants
		}
	}
	return r
}

var (
	withOptions  = regexp.MustCompile(`^(.+?)\s*[\[(（]([^\[\]]+)[\])）]$`)
	optionBreak  = regexp.MustCompile(`\s*\|\s*|\s+/\s+|[,，]\s*`)
	globalID     = regexp.MustCompile(`^gid://[^/]+/(\w+)/([^?]+)`)
	localePrefix = regexp.MustCompile(`^/[a-z]{2}([-_][a-z]{2,4}){0,2}(/|$)`)
	variantParam = regexp.MustCompile(`^(variant|variation)?_?(id)?$|^(v|vid|sku)$`)
	tracking     = regexp.MustCompile(`^(_|utm_|fbclid|gclid|ref$|from$|lang|locale|q$|search|page$)`)
)

// Resolve returns the variants that a reference names: one for a variant's
// ID, SKU or link, all of a product's for its ID, link or name, and none if it
// is unknown. Option values in brackets narrow a product: "/products/tote [Black
// | Large]", as do those after a dash or a comma. What stays ambiguous stays a set; nothing is guessed.
func (c *Catalog) Resolve(reference string) []Variant {
	c.index()
	r := c.references()
	if v, ok := c.exactly(r, reference); ok {
		return []Variant{v}
	}
	reference = match.Fold(reference)
	var m []string
	if strings.HasSuffix(reference, "]") || strings.HasSuffix(reference, ")") {
		m = withOptions.FindStringSubmatch(reference)
	}
	// Read whole, a link would take the options for the end of its query.
	if m == nil || !strings.Contains(m[1], "?") {
		if found := c.resolve(r, reference); found != nil {
			return found
		}
	}
	if m == nil {
		return c.described(r, reference)
	}
	product := c.resolve(r, m[1])
	if len(product) == 1 {
		return product
	}
	if whole := c.having(product, m[2]); len(whole) > 0 { // one value, with a comma or slash of its own
		return whole
	}
	found := product
	for _, option := range optionBreak.Split(m[2], -1) {
		found = c.having(found, option)
	}
	if len(found) == 0 { // several values with only spaces between them
		found = slices.DeleteFunc(slices.Clone(product), func(v Variant) bool { return !c.accountsFor(v, m[2]) })
	}
	if len(found) == 0 {
		return c.described(r, reference)
	}
	return found
}

// ResolveShown resolves a reference with a link that the catalog does not have,
// such as one whose slug was edited. shown has what the store showed at each [Place].
func (c *Catalog) ResolveShown(reference string, shown map[string]contract.Item) []Variant {
	address := ownLink.FindString(reference)
	product := c.Seen(shown[Place(address)])
	if len(product) == 0 || address == "" {
		return nil
	}
	known := "/" + url.PathEscape(c.Get(product[0], ProductID))
	if _, query, ok := strings.Cut(address, "?"); ok {
		known += "?" + query
	}
	siblings := c.Siblings(product[0])
	return slices.DeleteFunc(slices.Clone(c.Resolve(strings.Replace(reference, address, known, 1))), func(v Variant) bool { return !slices.Contains(siblings, v) })
}

// Place returns what names a product in a link, whatever its host, locale prefix, escaping or other parameters.
func Place(address string) string {
	place, query := locate(address)
	return link.Place(&url.URL{Path: place, RawQuery: query.Encode()})
}

// exactly finds a variant by its ID as written, where IDs differ only in case.
func (c *Catalog) exactly(r *references, id string) (Variant, bool) {
	for _, v := range r.ids[match.Fold(id)] {
		if c.ID(v) == id {
			return v, true
		}
	}
	return 0, false
}

// Seen returns the variants that something a store showed stands for. It tries
// each of the item's identifiers, and narrows a product by the options that the
// export knows: a store may offer others, such as gift wrap.
func (c *Catalog) Seen(item contract.Item) []Variant {
	found := c.Resolve(item.Reference())
	for _, identifier := range []string{item.SKU, item.URL, item.Handle, item.Name, item.ID} {
		if len(found) == 0 && identifier != "" {
			found = c.Resolve(identifier)
		}
	}
	if len(found) == 0 || !item.Variant {
		return found
	}
	siblings := c.Siblings(found[0])
	for _, option := range item.Options {
		if len(found) > 1 && len(c.having(siblings, option)) > 0 {
			found = c.having(found, option)
		}
	}
	return found
}

func (c *Catalog) resolve(r *references, reference string) []Variant {
	if m := globalID.FindStringSubmatch(reference); m != nil {
		if m[1] == "product" {
			return r.products[m[2]]
		}
		return r.ids[m[2]]
	}
	for _, names := range []map[string][]Variant{r.ids, r.skus, r.products} {
		if found := names[reference]; found != nil {
			return found
		}
	}
	if found := r.names[reference]; found != nil || !strings.ContainsAny(reference, "/?") {
		return found
	}
	place, query := locate(reference)
	found := r.paths[place]
	for _, names := range []map[string][]Variant{r.products, r.ids, r.skus, r.slugs} {
		if found == nil {
			found = names[strings.TrimSuffix(path.Base(place), ".html")]
		}
	}
	if found == nil {
		found = c.namedBy(r, query)
	}
	for _, name := range slices.Sorted(maps.Keys(query)) {
		if len(found) > 0 && !tracking.MatchString(name) {
			found = c.narrow(r, found, name, match.Fold(query.Get(name)))
		}
	}
	return found
}

// namedBy returns the variants that a link's query names: by a variant's parameter, or else by a product's.
func (c *Catalog) namedBy(r *references, query url.Values) []Variant {
	value := func(name string) string { return match.Fold(strings.ReplaceAll(query.Get(name), "?", "")) }
	for _, name := range []string{"variant", "variation_id", "sku"} {
		if found := c.resolve(r, value(name)); found != nil {
			return found
		}
	}
	for _, name := range slices.Sorted(maps.Keys(query)) {
		if !link.NamesProduct(name) {
			continue
		} else if found := r.products[value(name)]; found != nil { // a product and another's variant may have one number
			return found
		} else if found := c.resolve(r, value(name)); found != nil {
			return found
		}
	}
	return nil
}

// narrow applies one query parameter of a link to the variants at its path.
func (c *Catalog) narrow(r *references, found []Variant, name, value string) []Variant {
	keep := func(test func(Variant) bool) []Variant {
		return slices.DeleteFunc(slices.Clone(found), func(v Variant) bool { return !test(v) })
	}
	if slices.ContainsFunc(found, func(v Variant) bool { return r.links[v].Has(name) }) { // one whose link lacks it is sold with any value
		return keep(func(v Variant) bool {
			return match.Fold(r.links[v].Get(name)) == value || !r.links[v].Has(name) && r.links[v] != nil
		})
	}
	if named := slices.Concat(r.ids[value], r.skus[value]); len(named) > 0 && variantParam.MatchString(name) {
		return keep(func(v Variant) bool { return slices.Contains(named, v) })
	}
	attribute := match.Attribute(strings.TrimPrefix(strings.TrimPrefix(name, "attribute_"), "pa_"))
	if c.Has(attribute) && value != "" {
		return keep(func(v Variant) bool {
			return slices.ContainsFunc(c.Values(v, attribute), func(have string) bool { return match.Attribute(have) == match.Attribute(value) })
		})
	}
	return found // such as a variant ID that the export does not carry
}

// having keeps the variants that have an option value, given alone or as
// "name: value".
func (c *Catalog) having(variants []Variant, option string) []Variant {
	attributes := c.Attributes()
	if name, value, named := strings.Cut(strings.Replace(option, "=", ":", 1), ":"); named && c.Has(match.Attribute(name)) {
		attributes, option = []string{match.Attribute(name)}, strings.TrimSpace(value)
	}
	return slices.DeleteFunc(slices.Clone(variants), func(v Variant) bool {
		return !slices.ContainsFunc(attributes, func(attribute string) bool {
			return attribute != Price && attribute != InStock &&
				slices.ContainsFunc(c.Values(v, attribute), func(value string) bool { return c.Kind(attribute).Same(value, option) })
		})
	})
}

// locate reduces a link to what names a product, whatever its host, locale
// prefix or escaping.
func locate(address string) (place string, query url.Values) {
	u, err := url.Parse(strings.ToLower(address))
	if err != nil {
		return address, nil
	}
	u = link.Route(u)
	if name := link.PathParameter(u); name != "" {
		query = u.Query()
		u.Path = query.Get(name)
		query.Del(name)
		u.RawQuery = query.Encode()
	}
	place = localePrefix.ReplaceAllString(path.Join("/", match.Fold(u.Path)), "/")
	if u.RawQuery == "" {
		return place, nil
	}
	return place, u.Query()
}
