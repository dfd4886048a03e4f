# The storefront's words, in English and then Chinese. Model-written.
labels:
  shop: [Northline, 北线箱包]
  tagline: [Bags for the way there and back., 来去路上，都有好包相伴。]
  search: [Search, 搜索]
  hint: ["Backpacks, totes, organizers…", 搜索背包、托特包、收纳包…]
  cart: [Cart, 购物车]
  other: [中文, English]
  results: [Results for, 搜索结果：]
  nothing: [Nothing matches that search., 没有找到相关商品。]
  previous: [Previous, 上一页]
  next: [Next, 下一页]
  from: [from, 起价]
  color: [Color, 颜色]
  size: [Size, 尺寸]
  material: [Material, 材质]
  capacity_liters: [Capacity (liters), 容量（升）]
  laptop_inches: [Laptop compartment (inches), 电脑隔层（英寸）]
  in_stock: [In stock, 有货]
  sold_out: [Sold out, 售罄]
  add: [Add to cart, 加入购物车]
  empty: [Your cart is empty., 购物车是空的。]
  checkout: [Checkout, 结账]
  demo: [This shop is a demonstration. Nothing here can be bought., 本店仅作演示，商品不可购买。]
products:
  commuter:
    about: [A slim everyday pack with a quick-grab pocket for your transit card., 轻薄日常款，外侧快取袋方便放交通卡。]
    keywords: [work office laptop bag, 双肩包 电脑包 上班]
  trail:
    about: [A ventilated back panel and a padded hip belt for long days out., 透气背板加软垫腰带，长途徒步也轻松。]
    keywords: [outdoor daypack bag, 双肩包 户外 徒步]
  campus:
    about: ["Room for books, lunch and a water bottle.", 课本、午饭、水壶都装得下。]
    keywords: [school bag bookbag student, 双肩包 书包 学生包]
  voyager:
    about: [Opens flat like a suitcase and fits the overhead bin., 可像行李箱一样平摊打开，能带上飞机。]
    keywords: [carry-on cabin bag, 双肩包 登机包 出差]
  harbor:
    about: [Welded seams keep the rain out on the ride home., 无缝焊接工艺，雨天骑行也不进水。]
    keywords: [waterproof rucksack cycling bag, 双肩包 防水包 骑行]
  pocket:
    about: ["Just enough for a phone, keys and a paperback.", 手机、钥匙加一本小书，刚刚好。]
    keywords: [small bag, 双肩包 小包]
  heritage:
    about: [Vegetable-tanned leather that softens with every year., 植鞣真皮，越用越柔软。]
    keywords: [classic bag, 双肩包 复古]
  featherlight:
    about: [Folds into its own pocket and weighs less than an apple., 可收进自带口袋，比一个苹果还轻。]
    keywords: [foldable light bag, 双肩包 皮肤包 轻便]
  market:
    about: [Heavy cotton canvas for the weekly shop., 加厚棉帆布，买菜购物都结实。]
    keywords: [shopping cloth bag, 布袋 购物袋 手提袋]
  office:
    about: [A structured tote that stands up by your desk., 包型挺括，放在桌边也立得住。]
    keywords: [work bag, 通勤 手提包]
  shore:
    about: [Sand shakes straight out of the mesh base., 网眼包底，沙子一抖就掉。]
    keywords: [pool bag, 沙滩包 游泳包]
  weekend:
    about: [A full-length zip and space for two days away., 全长拉链，两天短途的行李都装得下。]
    keywords: [overnight bag, 旅行袋 短途]
  midday:
    about: [Keeps a meal warm or cold until noon., 保温又保冷，到中午也刚好。]
    keywords: [lunch bag cooler, 便当袋 饭盒袋]
  cable:
    about: [Elastic loops for chargers and cables., 弹力带分格，充电器和数据线不再缠绕。]
    keywords: [charger tech, 数码包 充电器]
  wash:
    about: [Hangs from any hook and wipes clean., 随处可挂，一擦即净。]
    keywords: [wash bag dopp, 洗漱包 化妆包]
  cubes:
    about: [Three cubes that keep a suitcase in order., 三件套，行李箱从此井井有条。]
    keywords: [suitcase luggage bags, 整理袋 行李]
  passport:
    about: ["Holds a passport, boarding pass and six cards.", 可放护照、登机牌和六张卡。]
    keywords: [travel wallet, 钱包 护照夹]
