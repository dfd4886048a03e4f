# What each platform's storefront looks like. A study's own tools and pages
# replace the preset's; writes always apply, along with those under "custom".
#
# marker:  a JavaScript expression that is true on the platform's pages
# locale:  an expression for the locale that served the page
# writes:  requests that change a cart or start a checkout. url is matched
#          against path and query, body against the request body; a rule with
#          "unsafe: true" leaves GET and HEAD alone.
# reads:   requests other than GET that are known to change nothing
custom:
  writes:
    - {kind: cart, url: '(?i)[?&](add[-_]?to[-_]?(cart|basket|bag)|remove_item|empty[-_]?cart)(=|&|$)'}
    - {kind: cart, url: '(?i)/(add[-_]?to[-_]?(cart|basket|bag)(/|\?|$)|(cart|basket)s?/(add|change|update|clear|remove)\b)'}
    - {kind: checkout, url: '(?i)/checkouts?(\.php|\.html)?(/|\?|$)'}

shopify:
  marker: "window.Shopify"
  locale: "window.Shopify?.locale"
  tools:
    search: [search_catalog, browse_store]
    detail: [get_product, show_variant]
    cart: [add_to_cart, update_cart, update_cart_lines, cancel_cart, get_cart]
  pages:
    results: '/search(/suggest)?(\.json)?(\?|$)|/collections/[^/?]+/?(\?|$)'
    product: '/products/[^/?]+'
    cart: '^(/[\w-]+)?/cart(\.js|\.json)?(/|\?|$)'
    checkout: '^(/[\w-]+)?/checkouts?(/|\?|$)'
  writes:
    - {kind: cart, url: '^(/[\w-]+)?/(discount/|buy(/|\?|$))'}
    - {kind: checkout, unsafe: true, url: '/wallets/checkouts'}

bigcommerce:
  marker: "window.BCData || window.stencilBootstrap || document.querySelector('link[href*=\"bigcommerce.com\"], img[src*=\"bigcommerce.com\"]')"
  tools:
    search: [search_products]
    detail: [get_product_details]
    cart: [add_item_to_cart, update_cart_item, remove_item_from_cart]
  pages:
    results: '/search(\.php)?/?\?'
    # Product URLs are free-form, so any one-level page but these is a product.
    product: '^(/[a-z]{2}(-[A-Za-z]{2,4})?)?/[\w%-]{4,}/(\?(sku|searchid|search_query)=.*)?$|/products\.php\?productId='
    cart: '/cart(\.php)?(/|\?|$)'
    checkout: '/checkout(\.php)?(/|\?|$)'
  writes:
    - {kind: cart, url: '/remote/v1/cart/'}
    - {kind: cart, unsafe: true, url: '/api/storefront/carts'}
    - {kind: checkout, url: '/api/storefront/checkouts'}
    # A Catalyst server action posts to the page's own URL.
    - {kind: cart, unsafe: true, body: 'name="\d+_quantity"'}
  reads:
    - {url: '/remote/v1/product-attributes/'}

woocommerce:
  marker: "window.woocommerce_params || window.wc_add_to_cart_params || document.querySelector('body[class*=\"woocommerce\"]')"
  tools:
    search: [wp_search]
    detail: [wp_get_post]
    cart: [woo_cart_add, woo_cart_view]
  pages:
    results: '[?&]s=|/product-(category|tag)/|/shop/?(page/\d+/?)?(\?|$)|/wc/store/v1/products/?\?'
    product: '/product/[^/?]+|[?&]product=[^&]+'
    cart: '/(cart|basket)/?(\?|$)'
    checkout: '/checkout(/|\?|$)'
  writes:
    - {kind: cart, url: '[?&]wc-ajax=(add_to_cart|remove_from_cart|apply_coupon|remove_coupon|update_\w+)'}
    - {kind: checkout, url: '[?&]wc-ajax=checkout'}
    - {kind: cart, unsafe: true, url: '(/|%2F)wc(/|%2F)store(/|%2F)(v1(/|%2F))?(cart|batch)'}
    # The product form posts to the product's own URL.
    - {kind: cart, unsafe: true, body: '(^|&)add-to-cart=|name="add-to-cart"|action=woocommerce_add_to_cart'}
  reads:
    - {url: '[?&]wc-ajax=get_(refreshed_fragments|variation)(&|$)'}
