// Package link reads a store's addresses: the route that a single-page app
// keeps in the fragment, and which parts of an address name a page.
package link

import (
	"maps"
	"net/netip"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// IsWeb reports whether a URL is a whole http or https address.
func IsWeb(u *url.URL) bool { return u.Host != "" && (u.Scheme == "http" || u.Scheme == "https") }

// Origin returns a URL's scheme, host and port, without a port that is the default.
func Origin(u *url.URL) string {
	defaultPort := ":80"
	if u.Scheme == "https" {
		defaultPort = ":443"
	}
	return u.Scheme + "://" + strings.TrimSuffix(strings.ToLower(u.Host), defaultPort)
}

// Resolve returns a link as an absolute URL. One that cannot be read is empty.
func Resolve(base, link string) *url.URL {
	from, err := url.Parse(base)
	if err != nil {
		from = &url.URL{}
	}
	u, err := from.Parse(link)
	if err != nil {
		return &url.URL{}
	}
	return u
}

// hashRoute returns the route in a fragment such as #/search?q=mug or #!/item/7, or "".
func hashRoute(u *url.URL) string {
	route := strings.TrimPrefix(u.EscapedFragment(), "!")
	if !strings.HasPrefix(route, "/") {
		return ""
	}
	return route
}

// Route returns the address that the store's own router sees: the hash route
// if there is one, and otherwise a copy of u.
func Route(u *url.URL) *url.URL {
	if route := hashRoute(u); route != "" {
		if inner, err := url.Parse(route); err == nil {
			return inner
		}
	}
	return new(*u)
}

// Target is the text that address patterns are matched against: the path, the
// query and any hash route.
func Target(u *url.URL) string {
	if route := hashRoute(u); route != "" {
		return u.RequestURI() + "#" + route
	}
	return u.RequestURI()
}

var (
	collection  = regexp.MustCompile(`/collections/.*/products/`)
	frontScript = regexp.MustCompile(`^/?$|/(index|default)\.\w+$`)
	subject     = regexp.MustCompile(`(?i)^(id|pid|p|handle|slug|code|(id_?)?(products?|item|goods|article)(_?(id|no))?)$`)
)

// NamesProduct reports whether a query parameter is one that usually says which product a page is about.
func NamesProduct(parameter string) bool { return subject.MatchString(parameter) }

// PathParameter returns the name of the parameter that holds a page's path, on a site
// that serves every page from one script, as /?s=goods/11.html does. It returns "" for any
// other address, and for one in which another parameter names the product.
func PathParameter(u *url.URL) string {
	if u.RawQuery == "" || !frontScript.MatchString(u.Path) {
		return ""
	}
	query := u.Query()
	names := slices.Sorted(maps.Keys(query))
	if slices.ContainsFunc(names, NamesProduct) {
		return ""
	}
	for _, name := range names {
		if value := query.Get(name); strings.Contains(value, "/") && !strings.Contains(value, "//") {
			return name
		}
	}
	return ""
}

// naming returns the parameters of an address that say which product it is about.
func naming(u *url.URL) url.Values {
	query, path := u.Query(), PathParameter(u)
	maps.DeleteFunc(query, func(name string, _ []string) bool { return !NamesProduct(name) && (path == "" || name != path) })
	return query
}

// Place identifies the product at a URL: its path and any parameter that names
// a product, but not a variant's or a tracker's.
func Place(u *url.URL) string {
	u = Route(u)
	place := strings.TrimSuffix(u.Path, "/")
	if strings.Contains(place, "/collections/") {
		place = collection.ReplaceAllString(place, "/products/")
	}
	if u.RawQuery == "" {
		return place
	}
	named := naming(u)
	for _, name := range slices.Sorted(maps.Keys(named)) {
		place += "?" + named.Get(name)
	}
	return place
}

// Bare returns a product's address without the parameters that do not name it.
func Bare(u *url.URL) *url.URL {
	bare := *u
	bare.RawQuery = strings.ReplaceAll(naming(u).Encode(), "%2F", "/")
	if hashRoute(u) == "" {
		bare.Fragment, bare.RawFragment = "", ""
	}
	return &bare
}

// Slug returns the last part of an address's path, such as "tall-mug".
func Slug(u *url.URL) string {
	path := strings.TrimSuffix(Route(u).Path, "/")
	return path[strings.LastIndex(path, "/")+1:]
}

// IsLoopback reports whether an address is on this machine.
func IsLoopback(u *url.URL) bool {
	ip, err := netip.ParseAddr(u.Hostname())
	return err == nil && ip.IsLoopback() || strings.EqualFold(u.Hostname(), "localhost")
}
