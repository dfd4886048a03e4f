# Northline's 24 discovery needs, four in each family.
# The requests, translations and labels are model-labelled.

- id: black-commuter-14
  family: direct
  request:
    en: I need a black commuter backpack for a 14-inch laptop, USD 80 at most.
    zh: 想要一个黑色通勤背包，能放14英寸笔记本，不超过80美元。
  terms: {en: [commuter backpack], zh: [通勤背包]}
  requires: {category: backpack, color: black, price: {max: 80}, laptop_inches: {min: 14}}
  qualifying: [N14-B]

- id: green-hiking
  family: direct
  request:
    en: A green hiking backpack of at least 25 liters, please.
    zh: 想买一个绿色的登山背包，容量至少25升。
  terms: {en: [hiking backpack], zh: [登山背包]}
  requires: {category: backpack, color: green, capacity_liters: {min: 25}}
  qualifying: [T28-G]

- id: beige-canvas-tote
  family: direct
  request:
    en: Do you have a beige canvas tote for USD 25 or less?
    zh: 有没有米色的帆布托特包？25美元以内。
  terms: {en: [canvas tote], zh: [帆布托特包]}
  requires: {category: tote, color: beige, material: canvas, price: {max: 25}}
  qualifying: [K14-E]

- id: navy-usb-c-pouch
  family: direct
  request:
    en: Find me a navy pouch for USB-C cables, up to USD 20.
    zh: 帮我找个藏青色的USB-C收纳包，20美元以内。
  terms: {en: [USB-C pouch], zh: [USB-C收纳包]}
  requires: {category: organizer, color: navy, price: {max: 20}}
  qualifying: [O01-N]

- id: pink-school-bag
  family: everyday synonym
  request:
    en: My daughter wants a pink school bag. No more than USD 50.
    zh: 女儿想要个粉色的学生包，别超过50美元。
  terms: {en: [school bag], zh: [学生包]}
  requires: {category: backpack, color: pink, price: {max: 50}}
  qualifying: [C20-P]

- id: gray-wash-bag
  family: everyday synonym
  request:
    en: I am after a gray wash bag for trips, USD 30 at most.
    zh: 想找个出差用的灰色洗漱包，最多30美元。
  terms: {en: [wash bag], zh: [洗漱包]}
  requires: {category: organizer, color: gray, price: {max: 30}}
  qualifying: [D03-G]

- id: red-lunch-bag
  family: everyday synonym
  request:
    en: A red lunch bag to take to work, up to USD 20.
    zh: 想要个上班带饭用的红色便当袋，20美元以内。
  terms: {en: [lunch bag], zh: [便当袋]}
  requires: {category: tote, color: red, price: {max: 20}}
  qualifying: [U06-R]

- id: yellow-rucksack
  family: everyday synonym
  request:
    en: I cycle in the rain and want a yellow rucksack that takes a 15-inch laptop.
    zh: 我下雨天也骑车，想要个黄色防水包，能放15英寸笔记本。
  terms: {en: [waterproof rucksack], zh: [防水包]}
  requires: {category: backpack, color: yellow, laptop_inches: {min: 15}}
  qualifying: [R24-Y]

- id: navy-backpack
  family: short term
  request:
    en: A navy backpack, USD 60 at most.
    zh: 藏青色背包，不超过60美元。
  terms: {en: [backpack], zh: [背包, 通勤背包]}
  requires: {category: backpack, color: navy, price: {max: 60}}
  qualifying: [C20-N]

- id: white-backpack
  family: short term
  request:
    en: A white backpack, USD 40 at most.
    zh: 白色背包，40美元以内。
  terms: {en: [backpack], zh: [背包, 通勤背包]}
  requires: {category: backpack, color: white, price: {max: 40}}
  qualifying: [M08-W]

- id: green-tote
  family: short term
  request:
    en: A green cloth bag for shopping, USD 30 at most.
    zh: 买菜用的绿色布袋，不超过30美元。
  terms: {en: [bag], zh: [布袋]}
  requires: {category: tote, color: green, price: {max: 30}}
  qualifying: [K14-G]

- id: brown-wallet
  family: short term
  request:
    en: A brown leather wallet that holds a passport.
    zh: 能装护照的棕色真皮钱包。
  terms: {en: [wallet], zh: [钱包]}
  requires: {category: organizer, color: brown, material: leather}
  qualifying: [Q01-BR]

- id: commuter-16
  family: variant constraints
  request:
    en: A black commuter backpack that fits a 16-inch MacBook Pro, up to USD 100.
    zh: 黑色通勤背包，要能放下16英寸MacBook Pro，100美元以内。
  terms: {en: [commuter backpack], zh: [通勤背包]}
  requires: {category: backpack, color: black, laptop_inches: {min: 16}, price: {max: 100}}
  qualifying: [N16-B]

- id: compact-commuter
  family: variant constraints
  request:
    en: A black commuter backpack of 15 liters or less, for USD 70 at most.
    zh: 黑色通勤背包，容量不超过15升，价格不超过70美元。
  terms: {en: [commuter backpack], zh: [通勤背包]}
  requires: {category: backpack, color: black, capacity_liters: {max: 15}, price: {max: 70}}
  qualifying: [N12-B]

- id: brown-laptop-tote
  family: variant constraints
  request:
    en: A brown leather tote with room for a 14-inch laptop.
    zh: 棕色真皮托特包，要放得下14英寸笔记本。
  terms: {en: [laptop tote], zh: [电脑托特包]}
  requires: {category: tote, color: brown, material: leather, laptop_inches: {min: 14}}
  qualifying: [W15-BR]

- id: navy-travel-17
  family: variant constraints
  request:
    en: A navy travel backpack of at least 35 liters that takes a 17-inch laptop.
    zh: 藏青色旅行背包，至少35升，能放17英寸笔记本。
  terms: {en: [travel backpack], zh: [旅行背包]}
  requires: {category: backpack, color: navy, capacity_liters: {min: 35}, laptop_inches: {min: 17}}
  qualifying: [V40-N]

- id: orange-backpack
  family: deeper candidate
  request:
    en: Any orange backpack for USD 30 or less.
    zh: 随便哪款橙色双肩包都行，30美元以内。
  terms: {en: [backpack], zh: [双肩包]}
  requires: {category: backpack, color: orange, price: {max: 30}}
  qualifying: [F15-O]

- id: brown-backpack
  family: deeper candidate
  request:
    en: I would like a brown backpack for a 14-inch laptop.
    zh: 想要一个能放14英寸笔记本的棕色双肩包。
  terms: {en: [backpack], zh: [双肩包]}
  requires: {category: backpack, color: brown, laptop_inches: {min: 14}}
  qualifying: [H16-BR]

- id: red-backpack
  family: deeper candidate
  request:
    en: A red backpack for USD 40 or less.
    zh: 红色双肩包，不超过40美元。
  terms: {en: [backpack], zh: [双肩包]}
  requires: {category: backpack, color: red, price: {max: 40}}
  qualifying: [M08-R]

- id: navy-tote
  family: deeper candidate
  request:
    en: A navy tote that holds at least 25 liters.
    zh: 藏青色托特包，容量至少25升。
  terms: {en: [tote], zh: [托特包]}
  requires: {category: tote, color: navy, capacity_liters: {min: 25}}
  qualifying: [Z30-N]

- id: cheap-commuter-16
  family: no match
  request:
    en: A black commuter backpack for a 16-inch laptop, USD 80 at most.
    zh: 黑色通勤背包，能放16英寸笔记本，不超过80美元。
  terms: {en: [commuter backpack], zh: [通勤背包]}
  requires: {category: backpack, color: black, laptop_inches: {min: 16}, price: {max: 80}}
  qualifying: []

- id: red-hiking
  family: no match
  request:
    en: A red hiking backpack of at least 25 liters that I can order today.
    zh: 红色登山背包，至少25升，要有现货。
  terms: {en: [hiking backpack], zh: [登山背包]}
  requires: {category: backpack, color: red, capacity_liters: {min: 25}}
  qualifying: []

- id: pink-tote
  family: no match
  request:
    en: Is there a tote in pink?
    zh: 有粉色的托特包吗？
  terms: {en: [tote], zh: [托特包]}
  requires: {category: tote, color: pink}
  qualifying: []

- id: mini-for-laptop
  family: no match
  request:
    en: A white mini backpack that is listed as fitting a 13-inch laptop.
    zh: 白色迷你背包，商品资料要写明能放13英寸笔记本。
  terms: {en: [mini backpack], zh: [迷你背包]}
  requires: {category: backpack, color: white, laptop_inches: {min: 13}}
  qualifying: []
