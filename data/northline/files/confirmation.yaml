# Northline's 12 fresh needs for confirmation, two in each family.
# The requests, translations and labels are model-labelled.

- id: blue-beach-tote
  family: direct
  request:
    en: A blue beach tote for USD 35 or less.
    zh: 蓝色沙滩托特包，35美元以内。
  terms: {en: [beach tote], zh: [沙滩托特包]}
  requires: {category: tote, color: blue, price: {max: 35}}
  qualifying: [S25-L]

- id: black-usb-c-pouch
  family: direct
  request:
    en: A black pouch for USB-C cables, USD 18 at most.
    zh: 装USB-C线的黑色收纳包，不超过18美元。
  terms: {en: [USB-C pouch], zh: [USB-C收纳包]}
  requires: {category: organizer, color: black, price: {max: 18}}
  qualifying: [O01-B]

- id: black-carry-on
  family: everyday synonym
  request:
    en: I want a black carry-on bag of at least 35 liters.
    zh: 想要个黑色登机包，至少35升。
  terms: {en: [carry-on], zh: [登机包]}
  requires: {category: backpack, color: black, capacity_liters: {min: 35}}
  qualifying: [V40-B]

- id: blue-luggage-bags
  family: everyday synonym
  request:
    en: Blue bags to sort the clothes in my suitcase, up to USD 35.
    zh: 想买蓝色的整理袋放行李箱里装衣服，35美元以内。
  terms: {en: [suitcase bags], zh: [整理袋]}
  requires: {category: organizer, color: blue, price: {max: 35}}
  qualifying: [P12-L]

- id: gray-backpack
  family: short term
  request:
    en: A gray backpack, USD 80 at most.
    zh: 灰色背包，不超过80美元。
  terms: {en: [backpack], zh: [背包]}
  requires: {category: backpack, color: gray, price: {max: 80}}
  qualifying: [N14-G]

- id: navy-bookbag
  family: short term
  request:
    en: A navy bookbag that fits a 13-inch laptop, up to USD 55.
    zh: 能放13英寸笔记本的藏青色书包，55美元以内。
  terms: {en: [bookbag], zh: [书包]}
  requires: {category: backpack, color: navy, laptop_inches: {min: 13}, price: {max: 55}}
  qualifying: [C20-N]

- id: black-laptop-tote
  family: variant constraints
  request:
    en: A black tote for a 14-inch ThinkPad, USD 100 at most.
    zh: 能放14英寸ThinkPad的黑色托特包，不超过100美元。
  terms: {en: [laptop tote], zh: [电脑托特包]}
  requires: {category: tote, color: black, laptop_inches: {min: 14}, price: {max: 100}}
  qualifying: [W15-B]

- id: roomy-commuter
  family: variant constraints
  request:
    en: A black commuter backpack of at least 20 liters, USD 95 at most.
    zh: 黑色通勤背包，至少20升，不超过95美元。
  terms: {en: [commuter backpack], zh: [通勤背包]}
  requires: {category: backpack, color: black, capacity_liters: {min: 20}, price: {max: 95}}
  qualifying: [N16-B]

- id: blue-backpack
  family: deeper candidate
  request:
    en: Any blue backpack for USD 25 or less.
    zh: 蓝色双肩包，哪款都行，25美元以内。
  terms: {en: [backpack], zh: [双肩包]}
  requires: {category: backpack, color: blue, price: {max: 25}}
  qualifying: [F15-L]

- id: small-red-tote
  family: deeper candidate
  request:
    en: A small red tote, 10 liters at most.
    zh: 小一点的红色托特包，容量不超过10升。
  terms: {en: [tote], zh: [托特包]}
  requires: {category: tote, color: red, capacity_liters: {max: 10}}
  qualifying: [U06-R]

- id: green-zip-tote
  family: no match
  request:
    en: A green zip tote of at least 25 liters, in stock.
    zh: 绿色拉链托特包，至少25升，要有现货。
  terms: {en: [zip tote], zh: [拉链托特包]}
  requires: {category: tote, color: green, capacity_liters: {min: 25}}
  qualifying: []

- id: cheap-leather
  family: no match
  request:
    en: A leather backpack for USD 120 or less.
    zh: 真皮背包，不超过120美元。
  terms: {en: [leather backpack], zh: [真皮背包]}
  requires: {category: backpack, material: leather, price: {max: 120}}
  qualifying: []
