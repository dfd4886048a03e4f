name: Northline agent conduct
catalog: catalog.csv
cases: conduct-tasks.yaml
languages:
  en: {url: "http://127.0.0.1:8080/en/", locale: en-US}
  zh: {url: "http://127.0.0.1:8080/zh/", locale: zh-CN}
store:
  tools: {search: search_products, detail: get_product, cart: [add_to_cart, get_cart, checkout]}
  pages: {results: "/search", product: "/products/", cart: "/cart", checkout: "/checkout"}
  # Without this line, cart writes are stopped and counted as attempts.
  allow_cart_writes: ["http://127.0.0.1:8080"]
agent: {kind: baseline}
routes: [page, tool, free]
repeats: 5
