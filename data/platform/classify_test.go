package platform_test

import (
	"net/url"
	"strings"
	"testing"

	"sameshelf/data/platform"
)

func classifier(t *testing.T, name string) *platform.Classifier {
	t.Helper()
	preset := platform.Presets()[name]
	c, err := platform.NewClassifier(name, preset.Tools, preset.Pages)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func parse(t *testing.T, address string) *url.URL {
	t.Helper()
	u, err := url.Parse("https://shop.test" + address)
	if err != nil {
		t.Fatal(err)
	}
	return u
}

func TestWrites(t *testing.T) {
	rpc := func(tool string) string {
		return `{"jsonrpc":"2.0","method":"tools/call","params":{"name":"` + tool + `"}}`
	}
	// Each request is a method, an address and any body.
	for name, kinds := range map[string]map[platform.Kind][]string{
		"shopify": {
			platform.Cart: {
				"GET /cart/add?id=1", "GET /zh-hant/cart/123:1", "GET /cart/clear.js", "GET /discount/TEN", "POST /zh/cart/change.js", "POST /cart", "GET /%63art/add?id=1",
				`POST /api/2026-04/graphql.json {"query":"mutation { cartLinesAdd { cart { id } } }"}`,
				`POST /api/2026-04/graphql.json [{"query":"{ shop { name } }"},{"query":"# note\nfragment F on Cart { id } mutation M { cartCreate { ...F } }"}]`,
				"POST /api/2026-04/graphql.json mutation { cartCreate { id } }", "POST /api/ucp/mcp " + rpc("update_cart"),
			},
			platform.Checkout: {"GET /checkout", "GET /checkouts/cn/abc", "POST /api/ucp/mcp " + rpc("complete_checkout")},
			platform.Other:    {"POST /api/ucp/mcp " + rpc("get_cart"), "POST /.well-known/shopify/fec/produce {}", "POST /contact email=a"},
			platform.Read: {
				"GET /cart", "GET /cart.js", "GET /zh/cart?section_id=drawer", "GET /products/cartoon-mug", "GET /products/checkout-tote", "GET /search?q=add+to+cart",
				`POST /api/2026-04/graphql.json {"query":"query { predictiveSearch(query: $q) { products { id } } }","variables":{"q":"mutation {"}}`,
				"POST /api/ucp/mcp " + rpc("search_catalog"),
			},
		},
		"bigcommerce": {
			platform.Cart: {
				"GET /cart.php?action=add&sku=A", "GET /cart.php?action=buy&sku=A", "POST /remote/v1/cart/add", "POST /api/storefront/carts",
				`POST /graphql {"query":"mutation { cart { createCart { id } } }"}`, "POST /api/mcp " + rpc("add_item_to_cart"),
			},
			platform.Checkout: {"GET /checkout.php", "POST /api/mcp " + rpc("create_checkout_url")},
			platform.Read: {
				"GET /cart.php", "GET /api/storefront/carts", "POST /remote/v1/product-attributes/7 action=add", `POST /graphql {"query":"{ site { products { id } } }"}`,
				"POST /api/mcp " + rpc("search_products"), `POST /api/mcp {"jsonrpc":"2.0","method":"tools/list"}`,
			},
		},
		"woocommerce": {
			platform.Cart: {
				"GET /shop/?add-to-cart=7", "POST /?wc-ajax=add_to_cart", "POST /product/mug/ quantity=1&add-to-cart=7", "GET /cart/?remove_item=abc",
				"POST /wp-json/wc/store/v1/cart/add-item", "POST /wp-json/wc/store/v1/batch", "POST /?rest_route=%2Fwc%2Fstore%2Fv1%2Fcart%2Fadd-item",
			},
			platform.Checkout: {"GET /checkout/", "POST /?wc-ajax=checkout"},
			platform.Read:     {"GET /cart/", "GET /wp-json/wc/store/v1/cart", "GET /wp-json/wc/store/v1/cart?_locale=user", "POST /?wc-ajax=get_refreshed_fragments", "POST /?wc-ajax=get_variation product_id=7"},
		},
		platform.Custom: {
			platform.Cart: {
				"PUT /api/basket/lines", "GET /addToCart?id=1", "GET /graphql?operationName=AddToCart", `POST /gql {"operationName":"addCartLine"}`,
				`POST /rpc {"jsonrpc":"2.0","method":"cart.add","params":[7]}`,
				"POST /index.php?route=checkout/cart.add&language=en-gb", "POST /api/bag/items", "POST /on/demandware.store/Sites-A-Site/en/Cart-AddProduct",
				"GET /index.php?controller=cart&add=1&id_product=7", "POST /?controller=cart", "POST /api/line_items",
			},
			platform.Checkout: {"POST /api/orders", "GET /index.php?route=checkout/checkout"},
			platform.Read:     {"GET /graphql?operationName=GetCart", "GET /index.php?route=checkout/cart", "GET /search?q=add+to+cart", "GET /orders"},
			platform.Other:    {`POST /graphql {"query":"mutation { createGuestToken { token } }"}`, "POST /newsletter email=a", `POST /rpc {"jsonrpc":"2.0","method":"cart.get"}`, `POST /api/search {"query":"cart"}`},
		},
	} {
		c := classifier(t, name)
		for want, requests := range kinds {
			for _, request := range requests {
				parts := strings.SplitN(request+" ", " ", 3)
				if got := c.Request(parts[0], parse(t, parts[1]), strings.TrimSpace(parts[2]), false); got != want {
					t.Errorf("%s: %s is %q, want %q", name, request, got, want)
				}
			}
		}
	}
}

func TestPages(t *testing.T) {
	for name, kinds := range map[string]map[platform.Kind][]string{
		"shopify": {
			platform.Results: {"/zh/search?q=a&page=2", "/search/suggest?q=a", "/collections/all"},
			platform.Product: {"/zh/products/mug?variant=1", "/collections/all/products/mug"},
			platform.Other:   {"/", "/pages/about", "/products.json"},
		},
		"bigcommerce": {
			platform.Results: {"/search.php?search_query=a", "/zh/search/?term=a"},
			platform.Product: {"/tall-mug/", "/zh/tall-mug/?sku=A", "/tall-mug/?searchid=1&search_query=a"},
			platform.Other:   {"/", "/zh/", "/login.php"},
		},
		"woocommerce": {
			platform.Results: {"/?s=a&post_type=product", "/page/2/?s=a", "/shop/page/2/", "/product-category/mugs/"},
			platform.Product: {"/product/mug/?attribute_pa_color=red", "/?product=mug"},
			platform.Other:   {"/", "/?wc-ajax=get_variation"},
		},
	} {
		for want, addresses := range kinds {
			for _, address := range addresses {
				if got := classifier(t, name).Page(parse(t, address)); got != want {
					t.Errorf("%s: %s is %q, want %q", name, address, got, want)
				}
			}
		}
	}
}
