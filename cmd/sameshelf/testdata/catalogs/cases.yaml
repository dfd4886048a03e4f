- id: kettle
  family: budget
  request:
    en: A black kettle, USD 1300 at most.
    zh: 黑色水壶，不超过1300美元。
  terms: {en: [kettle], zh: [水壶]}
  requires:
    color: black
    liters: {min: 1.5}
    price: {max: 1300.5}
  qualifying: [K1-B]
- id: green
  family: no match
  request:
    en: Anything green or red.
    zh: 绿色或红色的都可以。
  requires:
    color: [green, red]
  qualifying: []
