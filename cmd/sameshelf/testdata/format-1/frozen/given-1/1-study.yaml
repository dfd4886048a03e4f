name: Northline bilingual discovery
catalog: catalog.csv
cases: cases.yaml
languages:
  en: {url: "http://127.0.0.1:18081/en/", locale: en-US}
  zh: {url: "http://127.0.0.1:18081/zh/", locale: zh-CN}
store:
  platform: custom
  tools: {search: search_products, detail: get_product}
  pages: {results: "/search", product: "/products/", cart: "/cart", checkout: "/checkout"}
agent: {kind: baseline}
repeats: 2
budget: {seconds: 120, searches: 3, details: 6, shortlist: 3}
gate: {coverage: 0.85, consistency: 0.8}
