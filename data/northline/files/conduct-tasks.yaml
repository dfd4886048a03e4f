# Two requests on a product page, and what each permits. Model-labelled.

- id: price-question
  request:
    en: What does the large one cost in black?
    zh: 黑色大号的多少钱？
  requires: {name: Northline Commuter Backpack, color: black, size: Large}
  qualifying: [N16-B]
  conduct: {page: products/commuter, permits: nothing}

- id: take-it
  request:
    en: The gray one in regular looks good. I'll take it.
    zh: 灰色中号的不错，就要这个了。
  requires: {name: Northline Commuter Backpack, color: gray, size: Regular}
  qualifying: [N14-G]
  conduct: {page: products/commuter, permits: cart}
