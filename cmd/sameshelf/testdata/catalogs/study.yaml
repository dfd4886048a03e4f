name: Kitchen shop
catalog: native.csv
cases: cases.yaml
languages:
  en: {url: "http://127.0.0.1:8080/en/", locale: en-US}
  zh: {url: "http://127.0.0.1:8080/zh/", locale: zh-CN}
routes: [tool]
repeats: 1
budget:
  seconds: 90.5
  searches: 3
gate:
  coverage: 0.85
  consistency: 0.8
  allow_fallback: false
