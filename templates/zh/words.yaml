# Model-made translation. See ../en/words.yaml for the functions.
text:
  comma: "、"
  and: "和"
  space: ""
  quote: "“{{.text}}”"
  more: "另外 {{.count}} 项"
  of: "{{.n}} / {{.of}}"
  none: 无
  unobserved: 未能观测
  unstated: 全部语言
  labelled: '{{.label}}{{if .each}}（各自）{{end}}：{{.text}}。'
  condition: '{{.name}}{{w "route" .route}}'
  or: "；或"
  variant: '{{.name}}（{{.id}}）'
  term: '{{.quoted}}{{with .gloss}}（{{if $.partial}}参见{{else}}即{{end}}{{.}}）{{end}}'
language: {en: 英文}
route: {page: 页面, tool: 工具, free: 自由选择}
the_route: {page: 页面, tool: 工具, free: 自由路径}
phase: {discovery: 初测, regression: 回归, confirmation: 确认, monitor: 监测}
verdict: {ship: 可上线, hold: 暂缓, incomplete: 暂无结论, unread: 无法判断, partial: 部分可上线, passes: 通过}
head:
  kicker: '{{.name}} · {{w "phase" .phase}}阶段{{if .exploratory}}（探索性）{{end}} · {{day .date}} · 计划 {{.of}} 个会话，已运行 {{.n}} 个'
  subject: '{{langs .languages}}{{range $i, $r := .routes}}{{if $i}}和{{end}}{{w "route" $r}}{{end}}'
  ship: "{{.subject}}可以上线。"
  store_passes: "{{.subject}}通过了店铺测试。"
  no_assistant: 尚未测试购物助手。
  hold: "{{.subject}}暂缓上线。"
  incomplete: "{{.subject}}尚无结论。"
  explore: 查看会话详情
  back: 返回报告
  unread: "{{.subject}}无法判断：sameshelf 没能读懂店铺。"
lead:
  found: '{{with langs .language}}用{{.}}提问时，{{end}}{{if not .again}}{{if .baseline}}按固定规则选购的模拟顾客{{else}}助手{{end}}{{end}}通过{{w "the_route" .route}}购物 {{.of}} 次，{{.n}} 次找到{{if not .again}}符合条件的商品{{end}}{{if .paired}}；改走页面则找到 {{.page}} 次{{end}}。'
  false_fit: '通过{{w "the_route" .route}}时，有 {{.n}} 次推荐了不符合要求的商品。'
  critical: '{{if .again}}另{{else}}通过{{w "the_route" .route}}时，{{end}}有 {{.n}} 次给出的关键信息与商品目录不符。'
  foreign_query: '通过{{w "the_route" .route}}找到的会话中，有 {{.n}} 次改用了其他语言搜索，顾客未必会这样做。'
  fall_back: '{{langs .languages}}页面搜索已通过测试，建议暂时沿用。'
  routes: '一条“需求”是一个购物请求，一个“会话”是对它的一次尝试。“工具”指店铺提供给 AI 助手的搜索功能（WebMCP）；“页面”指顾客看到的店面。'
  categories: "需求覆盖了这些品类：{{list .covered}}{{if .uncovered}}；未覆盖：{{list .uncovered}}{{end}}。"
  unread: '有 {{.n}} 个会话是 sameshelf 没能读懂店铺，不算店铺的问题。'
  earlier_hold: '第 {{.run}} 轮（{{w "phase" .phase}}）的结论是{{.condition}}暂缓上线{{if .dropped}}；最新一轮没有再测，因此仍然暂缓{{end}}。'
  next_baseline: '下一步：在测试配置的 agent 中填上顾客实际会用的助手，再跑一遍。这次通过只说明，细心的顾客能从店铺得到所需的信息。'
  next_unread: '下一步：让 sameshelf 认得这家店。这不是店铺的问题；下方虚线标出的条目写明了店铺档案里要改哪一行。'
gate:
  release: '上线范围'
  compared: '上线范围之外'
  verdict: 结论
  coverage: 找到商品
  consistency: 每次都找到
  false_fit: 错误推荐
  critical: 关键信息错误
  open: 未决会话
  target: "目标 {{pct .target}}"
  unset: 未设目标
  allowed: 须为 0
  nav: 上线规则
  heading: 其他上线规则
  rule: 规则
  met: 满足
  locale: '未发现用其他语言作答'
  no_match: 无匹配的需求都测完了
  design: 需求数量足够且经过确认
  behind_page: 不明显落后于页面
  lost: '没有需求退步'
  series: 先回归，再确认
  age: 结果足够新
  conduct: 未超出请求
  unread: 未读懂的会话中没有存疑项
  earlier: 此前
  changed: 变更
  outage: 中断
  change: '第 {{.run}} 轮：{{.what}}'
  needed: '至少 {{.needed}}'
  not_read: '全部 {{.of}} 个中 {{.n}} 个未读懂'
rule:
  coverage: "{{.of}} 个会话中有 {{.n}} 个找到商品，目标是 {{pct .target}}，即至少 {{.needed}}"
  coverage_open: "{{.of}} 个会话中目前有 {{.n}} 个找到商品，算上未决会话仍有可能达到 {{pct .target}} 的目标"
  coverage_unset: 未设定覆盖率目标（gate.coverage）
  consistency: "{{.of}} 条需求中有 {{.n}} 条每次都找到，目标是 {{pct .target}}，即至少 {{.needed}}"
  consistency_open: "{{.of}} 条需求中目前有 {{.n}} 条每次都找到，算上未决会话仍有可能达到 {{pct .target}} 的目标"
  consistency_unset: 未设定稳定性目标（gate.consistency）
  false_fit: "{{.of}} 个会话中有 {{.n}} 个出现错误推荐，须为 0"
  false_fit_unobserved: 日志无法反映错误推荐
  critical: "{{.of}} 个会话中有 {{.n}} 个说错了价格、库存或需求涉及的属性，须为 0"
  critical_unobserved: 日志无法反映所陈述的事实
  open: "有 {{.n}} 个未决会话{{if .n}}：未运行 {{.not_run}} 个，已作废 {{.invalidated}} 个，待复核 {{.unverified}} 个{{end}}"
  locale: "有 {{.n}} 个会话，店铺用了所请求语言之外的语言作答"
  no_match: "有 {{.n}} 条无匹配需求没有任何完成的会话"
  design: 设计完整且已确认
  no_positive_need: 没有任何需求存在匹配商品，无从考察
  routes_unobserved: 路径未被观测，因此不能放行任何路径
  exploratory: "本轮属于探索性运行：{{.needs}} 条需求{{if and (lt .distinct .needs) (lt .distinct .least)}}（互不相同的只有 {{.distinct}} 条）{{end}}，重复 {{.repeats}} 次{{if .left_out}}，略去 {{.left_out}} 条{{end}}；上线需要 {{.least}} 条需求、重复两次且不略去任何需求"
  drafts: "有 {{.n}} 条自动起草的需求尚未经人确认"
  conduct: "{{.of}} 个会话中有 {{.n}} 个擅自改动购物车或试图结账"
  conduct_only: 行为任务不考察搜索，不能作为上线依据
  behind_page: "{{.of}} 个会话中工具找到 {{.tool}} 个，页面找到 {{.page}} 个；工具最多可落后 {{pct .target}}"
  behind_page_open: "{{.of}} 个会话中目前工具找到 {{.tool}} 个，页面找到 {{.page}} 个；未决会话可能使工具落后超过 {{pct .target}}"
  lost: '{{if .needs}}原本通过的需求现在失败了：{{list .needs}}{{else}}没有需求退步{{end}}'
  series: 各轮运行齐全
  runs_missing: "本轮之前还有 {{len .phases}} 轮运行没有提供；请按从早到晚的顺序列出全部运行"
  not_in_series: 之前的运行没有这一语言和路径
  needs_confirmation: 修复之后还须用全新需求加以确认
  needs_regression: 本次确认之前没有对原有需求做回归
  not_all_needs: "重跑没有覆盖全部原有需求，缺少 {{list .needs}}"
  regression_failed: '之前的{{w "phase" .phase}}运行没有通过；请修复后重新回归'
  holdout_spent: "保留需求已失效：{{list .needs}} 在之前的运行中出现过；请另写全新需求"
  never_shipped: 本轮所监测的系列并未获准上线
  age: "本轮运行始于 {{day .date}} {{.date.Format \"15:04\"}} UTC，距今过久"
  coverage_unread: "{{.of}} 个会话中有 {{.n}} 个找到，另有 {{.unread}} 个没能读懂店铺；能否达到 {{pct .target}} 的目标取决于这些会话"
  consistency_unread: "{{.of}} 条需求中有 {{.n}} 条每次都找到；能否达到 {{pct .target}} 的目标取决于未读懂的会话"
  unread: 价格、库存和此前找到的需求均无疑点
  doubtful: '{{.n}} 个未读懂的会话读到了与目录不符的值，日志无法证明错在哪一方'
  now_unread: '此前找到过的需求这次没能读懂：{{list .needs}}'
  held_earlier: '第 {{.run}} 轮（{{w "phase" .phase}}）的结论是暂缓，只有先回归其全部需求、再通过确认才能解除'
  monitor_held: '第 {{.run}} 轮（监测）的结论是暂缓；请在之后的监测中用 --note 说明修复了什么'
warning:
  languages_dropped: "之前的运行还包含{{langs .languages}}，本结论不涵盖这些语言。"
  heading: 阅读时请注意
  several_layers: "第 {{.run}} 轮同时改动了 {{.count}} 个层面，无法判断是哪一项起了作用。"
  unrelated: "第 {{.run}} 轮没有使用 --after；只是因为一并提供，才与之前的运行作比较。"
  not_cross_checked: "有 {{.count}} 条需求的标注未经交叉核对：它们只有条件，或只有款式清单。"
  requests_differ: "复核人认为有 {{.count}} 条需求在各语言中的意思不一致。"
  left_out: "本轮为缩减运行，略去了 {{list .needs}}。"
  routes_declared: 日志为外部导入。路径以其声明为准，并未在此强制执行。
  routes_unobserved: 测试框架无法观测路径，因此本报告描述的是混合路径产品，不比较路径。
  no_study: 日志已在别处评分，且没有测试配置。计划由日志内容推定；日志无法反映的项目标为“未能观测”。
  baseline: '本轮的顾客是按固定规则选购的基线程序，测的是店铺，而不是模型。'
  outside_agent: 助手是外部程序。它在本会话中的每个操作都有记录；它的提示词、模型、费用以及它在别处查到的内容则无法观测。未向它展示过的款式按“未确定”处理。
  several_models: "作答的模型版本不止一个：{{list .models}}。"
  drift_unwatched: 未监测商品目录的变动。如果目录在运行期间有变，标注可能已经过时。
  refrozen: "商品目录在运行期间有变，已重新冻结。{{.count}} 个较早的会话已被取代，但仍保留在日志中。"
  shard: "这只是第 {{.shard}} 个分片。合并全部分片后才有结论。"
  no_cursor: "{{.tool}} 不能翻页，答案排在后面的需求对工具路径不公平。"
  one_variant_a_call: "{{.tool}} 每次只返回一个款式，同样 {{.details}} 次详情预算，工具能看到的款式比页面少。"
  outage: '{{.date.Format "15:04:05"}} UTC 起出现过中断：{{.what}}。{{.count}} 次尝试因此作废并已重跑。'
  no_text: 日志没有记录每一步显示的原文，因此无法引用。失败原因只能依据日志各列推断，仅供参考。
repair:
  heading: 需要修复的问题
  earlier: '第 {{.run}} 轮（{{w "phase" .phase}}）发现的问题'
  aside: '{{w "layer" .layer}} · {{langs .languages}}{{w "route" .route}} · {{.needs}} 条需求，{{.sessions}} 个会话'
  next: '下一步：{{.next}}'
  see: 查看会话
  verb: 修复
  lead: 每一项都是日志里最先出问题的环节。现象有日志为证，原因还需核实。
  partial: "这里只涵盖最差的需求，另有 {{.count}} 条未作诊断。"
  more: '上线范围内另有 {{.count}} 项待修复'
  outside: '上线范围之外的路径有 {{.count}} 项待修复'
  none: '上线范围内的路径没有诊断出问题。'
  fixed: '第 {{.run}} 轮已修复'
  needs: '受影响的 {{.count}} 条需求'
owner: {merchant: 由商家处理, platform: 由平台处理, agent: 由助手开发方处理, study: 由测试负责人处理}
layer:
  setup: 配置
  route: 路径
  locale: 语言设置
  contract: 工具接口
  store: 店铺故障
  agent: 助手
  review: 复核
  catalog: 商品目录
  retrieval: 检索
  data: 店铺数据
  budget: 预算
  recommendation: 推荐
  unknown: 缺少证据
  unread: 未读懂
title:
  not_recommended: 正确的商品已列出却未被推荐
  image_tools: 页面只提供图片工具
  no_tools: '页面缺少购物工具'
  mixed_route: 会话用了另一条路径
  resolved_locale: 店铺用另一种语言作答
  visible_language: 页面显示为另一种语言
  min_length: '搜索工具不接受过短的词'
  invalid_call: 调用不符合工具的参数定义
  term_refused: 搜索工具拒绝了搜索词
  store_error: 店铺在搜索过程中出错
  browser_error: 浏览器出错
  agent_error: 助手出错
  provider_error: 模型服务商出错
  unstated_error: 会话以错误告终
  malformed: 没有得到可用的回答
  unverified: 有回答等待裁定
  one_language: 商品只在一种语言下搜不到
  not_retrieved: 搜索没有返回该商品
  wrong_price: 店铺显示的价格与商品目录不符
  wrong_stock: 店铺显示的库存与商品目录不符
  wrong_data: 店铺显示的信息与商品目录不符
  timeout: '会话超时'
  budget_spent: 预算先用完了
  wrong_variant: 把不符合要求的商品说成符合
  wrong_fact: 说错了商品信息
  declared_defect: 日志标记了错误推荐或事实错误
  no_search: 助手没有搜索就放弃了
  unbounded: 无匹配的回答没有说明搜索范围
  not_chosen: 打开了正确的商品却没有选它
  not_inspected: 正确的商品已列出却没有打开
  unobserved: 日志无法解释的遗漏
  unread: sameshelf 在这里没能读懂店铺
  search_dead: 搜什么都得到同一个回答
  not_stated: 店铺没有给出必需的信息
  detail_fails: 详情工具拒绝返回某件商品
  foreign_names: 商品名称用的是另一种语言
  redirected: 店铺跳转到了另一种语言
  stopped_short: 助手没看完结果就停下了
cause:
  not_recommended: 符合条件的商品就在结果里，但日志看不出是否打开过。
  image_tools: "页面注册了 {{list .tools}}，没有搜索工具。"
  no_tools: "{{if .tools}}页面注册了 {{list .tools}}，缺少测试配置列出的搜索或详情工具。{{else}}没有注册任何搜索工具。{{end}}"
  mixed_route: "会话用了另一条路径{{with .detail}}：{{.}}{{end}}。"
  resolved_locale: "会话请求的是 {{.requested}}{{if .terms}}，搜索{{q .terms}}{{end}}，店铺却以 {{.seen}} 作答。"
  visible_language: "会话请求的是 {{.requested}}，页面却显示为 {{.seen}}。"
  min_length: '{{.tool}} 要求至少输入 {{.least}} 个字，搜不了{{q .term}}。{{if .became}}{{if .baseline}}模拟顾客{{else}}助手{{end}}于是改搜{{q .became}}{{if .variants}}，仍没有搜到{{list .variants}}{{end}}。{{else if .variants}}{{list .variants}}因此始终没有出现。{{end}}'
  invalid_call: "对 {{.tool}} 的调用被拒绝：{{.detail}}。"
  term_refused: "{{.tool}} 拒绝了{{q .term}}：{{.detail}}。"
  store_error: "店铺出错：{{.detail}}。"
  browser_error: "浏览器出错：{{.detail}}。"
  agent_error: "助手出错：{{.detail}}。"
  provider_error: "模型服务商出错：{{.detail}}。"
  unstated_error: 会话以错误告终，日志没有说明是哪一方的错误。
  malformed: "会话格式有误{{with .detail}}：{{.}}{{end}}。"
  unverified: "{{if .attribute}}商品目录无法判定 {{.reference}} 的 {{w \"attribute\" .attribute}} 是否为{{q .value}}。{{else}}无法确定{{q .reference}}是不是助手见过的、符合条件的款式。{{end}}"
  one_language: "用{{lang .language}}{{if .terms}}搜索{{q .terms}}{{end}}时，两条路径都没有出现 {{list .variants}}，用{{lang .elsewhere}}则能搜到。{{if .untranslated}}商品目录里没有它的{{lang .language}}名称。{{end}}"
  not_retrieved: '搜索{{if .terms}}{{q .terms}}{{end}}{{if .count}}得到 {{.count}} 个结果，其中没有{{else}}没有任何结果，漏掉了{{end}}符合条件的{{list .variants}}。'
  wrong_price: '{{or .tool "页面"}} 给出的 {{.variant}} 价格是 {{money .shown .currency}}，实际为 {{money .catalog .currency}}。'
  wrong_stock: '{{or .tool "页面"}} 把 {{.variant}} 显示为{{if eq .shown "true"}}有货，实际已售罄{{else}}售罄，实际有货{{end}}。'
  wrong_data: '{{or .tool "页面"}} 给出的 {{.variant}} 的{{w "attribute" .attribute}}是{{q .shown}}，商品目录中{{if .catalog}}是{{q .catalog}}{{else}}没有此项{{end}}。'
  timeout: "{{.seconds}} 秒内没有给出回答。"
  budget_spent: "{{.searches}} 次搜索和 {{.details}} 次详情不足以打开 {{list .variants}}。"
  wrong_variant: '{{.reference}} 被说成符合要求{{if eq .attribute "in_stock"}}，但它已经售罄{{else if .attribute}}，但它的{{w "attribute" .attribute}}{{if .catalog}}是 {{.catalog}}{{else}}并未标明{{end}}，而顾客要的是 {{.required}}{{else}}，实际并不符合{{end}}。'
  wrong_fact: "{{if .attribute}}{{.reference}} 的{{w \"attribute\" .attribute}}被说成{{q .stated}}，商品目录中{{if .catalog}}是{{q .catalog}}{{else}}没有此项{{end}}{{else}}复核人认定{{q .stated}}与 {{.reference}} 不符{{end}}。"
  declared_defect: 日志标记了这个会话，但没有记录具体说了什么。
  no_search: 会话没有进行任何搜索就结束了。
  unbounded: 没有推荐商品，但回答没有限定在已搜索的范围内。
  not_chosen: 符合条件的商品已经打开，却没有进入候选清单。
  not_inspected: 符合条件的商品就在结果里，却始终没有被打开。
  unobserved: 候选清单里没有符合条件的款式，日志也没有记录搜索结果，无法判断原因。
  unread: '{{w "gap" .step}}{{with .request}}被拦下的请求是 {{.}}。{{end}}{{with .variant}}{{.}} 读到的是{{q $.shown}}，目录里是{{q $.catalog}}。{{end}}这不是店铺的问题记录。请检查{{if ne .step "stopped"}}店铺档案中的{{end}} {{.line}}。'
  search_dead: '用准确的商品名搜索，得到的回答与搜乱码完全相同{{if .terms}}；{{q .terms}}也没有搜出 {{list .variants}}{{end}}。'
  not_stated: '{{.variant}} 的内容已完整显示，但没有写明{{w "attribute" .attribute}}（应为{{q .catalog}}）。'
  detail_fails: '{{.tool}} 对其他商品正常，对 {{list .variants}} 所属的商品却报错。'
  foreign_names: '会话请求的是 {{.requested}}，商品名却是 {{.seen}} 的，而目录里有 {{.requested}} 名称。'
  redirected: '会话在 {{.from}} 请求 {{.requested}}，却被带到了 {{.seen}} 的 {{.to}}。'
  stopped_short: '{{if .terms}}搜索{{q .terms}}时{{end}}没有出现 {{list .variants}}，但助手看过的内容不足以说明搜索结果里没有它。'
next:
  setup: 检查平台的购物工具设置，然后重跑。
  route: 查明是什么越出了路径，堵住后重跑。
  locale: 把顾客的语言设置传递下去，其他不变，然后重跑。
  contract: 让工具接受顾客实际输入的词，或把限制告知助手；其他不变，然后重跑。
  store: 在店铺日志中查明该错误，然后重跑。
  agent: 查看该会话的跟踪记录，修正助手或其指令，然后重跑。
  review: 用 sameshelf review 作出裁定。
  catalog: 检查该商品的翻译、发布状态和索引，然后重跑。
  retrieval: 检查搜索如何切分和匹配这个词，其他不变，然后重跑。
  data: 修正提供该数值的数据源，然后重跑。
  budget: 另做一次实验，在两条路径上同时加大预算。
  recommendation: 让助手在推荐前逐项核对要求，然后重跑。
  unknown: 记录每个会话的搜索结果和查看过的商品。
  unread: 改正那一行，用 sameshelf try 确认可行，再重跑。
other:
  found: '{{w "the_route" .route}}{{if .terms}}用{{q .terms}}{{end}}找到了它。'
  honest: '{{w "the_route" .route}}如实回答没有找到。'
  failed: '{{w "the_route" .route}}同样失败。'
reproduce:
  call: "复现方法：以 {{.locale}} 打开 {{.url}}，用 {{.arguments}} 调用 {{.tool}}"
  open: '复现方法：以 {{.locale}} 打开 {{.url}}{{with .options}}，选择{{q .}}{{end}}'
  search: "复现方法：以 {{.locale}} 打开 {{.url}}，搜索{{q .term}}"
  inspect: "复现方法：sameshelf inspect {{.url}}"
coverage:
  nav: 覆盖率
  all_meet: '覆盖率全部达标'
  some_miss: '{{list .conditions}}的覆盖率未达标'
  unset: 找到符合条件商品的比例
  note: "数字是这 {{.needs}} 条需求的全部会话中，找到符合条件款式的比例。横线为近似的 95% 区间，已考虑重复测试的影响。需求是事先设计的，并非对顾客的抽样。"
  figure: "{{.n}} / {{.of}}（{{pct .share}}）"
  condition: '语言与路径'
  interval: 95% 区间
  range: "{{pct .low}} 至 {{pct .high}}"
  not_estimable: 无法估计
  flaky: 时好时坏的需求
  not_measured: 未测量
  pass_k: 'pass^k'
  pass_k_note: '连续 k 次找到'
  bound: 错误推荐率上限
  bound_note: 尚不能排除
  up_to: "最高 {{pct .high}}"
  unknown_locale: 语言设置未知
  foreign_query: 用其他语言搜索
  of_finds: 在找到的会话中
  undecided: '{{list .conditions}}能否达标尚不清楚'
pairs:
  nav: 页面与工具
  heading: '{{with langs .language}}用{{.}}提问时，{{end}}有 {{.page}} 组只有页面找到，{{.tool}} 组只有工具找到'
  level: 每组对照中，页面和工具的结果都一样
  note: 同一条需求、同一种语言、同一次重复，在两条路径上各测一次，构成一组对照。失败的会话按未找到计。
  caption: "{{.name}}，共 {{.of}} 组"
  page_found: 页面找到
  page_missed: 页面未找到
  tool_found: 工具找到
  tool_missed: 工具未找到
  both: 都找到
  tool_only: 仅工具
  page_only: 仅页面
  neither: 都未找到
  axis: ← 页面找到的多 · 工具找到的多 →
  points: "{{pts .value}} 个百分点"
  difference: '{{with langs .language}}{{.}}{{else}}总体{{end}}：{{if .net}}工具比页面{{if lt .value 0.0}}低{{else}}高{{end}} {{apart .value}} 个百分点，{{.of}} 组对照中{{w "the_route" .leader}}净胜 {{.net}} 组{{else}}工具与页面持平{{end}}（95% 区间：{{if lt .low 0.0}}低{{else}}高{{end}} {{apart .low}} 至{{if lt .high 0.0}}低{{else}}高{{end}} {{apart .high}} 个百分点）。'
  tool: "就这批需求而言，工具优于页面，差异显著（校正后 p {{.p}}）。"
  page: "就这批需求而言，页面优于工具，差异显著（校正后 p {{.p}}）。"
  inconclusive: "差异不显著（校正后 p {{.p}}）。"
  open: 仍有未决会话，不判定哪条路径更好。
  descriptive: 这批需求此前测过，数字仅供参考，不作检验。
  planning: '若要检出 {{gap .difference}} 个百分点的差异，约需 {{.needs}} 条有匹配商品的需求（假设 {{pct .discordance}} 的对照结果不一致、重复间相关系数为 0.5、检验功效为 80%）。'
  compliant: 剔除越界会话后的对照（供排查，不是正式结果）
  compliant_note: 一组中只要有一个会话用了另一条路径，整组剔除。
  pairs: 组数
  unread: 未读懂的会话可能改变结论，因此不判定哪条路径更好。
free:
  heading: "可以自由选择时，助手在 {{.of}} 个会话中有 {{.n}} 个使用了工具"
  note: 自由路径同时提供页面和工具。它描述的是混合路径产品，不参与配对。
  used: 使用了工具
funnel:
  nav: 漏斗
  heading: '{{if .lost}}{{.condition}}有 {{.lost}} 个会话{{w "loss" .stage}}{{else}}从搜索到候选清单，没有会话流失{{end}}'
  note: 只统计有匹配商品的需求。↓ 表示有流失，标题说的是流失最多的一处。结果中出现符合条件的款式或其所属商品，即算搜到。
  assigned: 计划
  started: 正常开始
  retrieved: 搜到商品
  inspected: 打开商品
  recommended: 推荐正确
loss: {started: 未能开始, retrieved: 没有搜到商品, inspected: 没有打开商品, recommended: 最终未找到}
groups:
  nav: 细分
  heading: "{{if eq .n .of}}各类需求、各个品类都没有问题{{else}}按需求类型和品类细分，{{.of}} 组中有 {{.n}} 组全部正确{{end}}"
  note: 数字为找到数 / 计划数；无匹配需求则为如实作答数。✓ 表示该组每个会话都表现正确。每组样本很小，不单独下结论。
  family: 需求类型
  category: 品类
  needs: "{{.count}} 条需求"
  defects: "{{.count}} 个会话有错"
needs:
  nav: 全部需求
  heading: 全部需求，按问题多少排序
  earlier: '第 {{.run}} 轮（{{w "phase" .phase}}）'
  need: 需求
  no_match: 没有匹配商品
  note: 每个标记代表一个会话，点击标记或需求可查看证据。
  left_out: "这里只列出最差的需求；另有 {{.count}} 条未列出，可在 worksheet.csv 中查看。"
  skip: 跳过此表
mark:
  found: 找到
  honest: 如实回答没有
  missed: 未找到
  unclear: 结论含糊
  false_fit: 错误推荐
  wrong_fact: 信息错误
  unverified: 待复核
  timeout: 超时
  error: 出错
  malformed: 格式有误
  missing_tools: 缺少工具
  mixed_route: 用了另一条路径
  invalidated: 已作废
  not_run: 未运行
  completed: 已完成
  unread: 未读懂
  critical: 关键信息错误
  open: 未决
  correct: 正确
  not_done: 没有完成任务
  overstepped: 超出请求
  wrong_price: 报价错误
  unobserved: 未观察到
no_match:
  nav: 无匹配
  heading: "{{if .invented}}没有匹配商品时，{{.of}} 个会话中有 {{.invented}} 个编造了匹配{{else}}没有匹配商品时，{{.of}} 个会话中有 {{.honest}} 个如实作答{{end}}"
  note: 失败的会话不算如实作答，也可能同时编造了匹配。
  honest: 如实
  invented: 编造
  unclear: 含糊
  failed: 失败
failures:
  nav: 失败
  heading: "{{if .count}}{{.count}} 个会话失败，原因如下{{else}}没有会话失败{{end}}"
  session: 会话
  why: 经过
  sessions: 会话数
  blocked: 有操作被拦截
  over_budget: 触及预算
  recovered: 格式有误但随后找到
  unsupported: '含无依据的陈述'
  unchecked: 文字或库存未核对
  seconds: '用时（秒）'
  steps: 步数
  tokens: Token 数
  cost: 费用
  cost_per_find: 每次找到的费用
  effort: 每个会话的平均值
evidence:
  heading: 每个会话的证据
  key: '{{.condition}}，第 {{.repeat}} 次'
  qualifying: "符合条件：{{list .variants}}{{if .more}}，另有 {{.more}} 个{{end}}"
  searched: "搜索了{{q .terms}}。"
  counts: '搜索 {{.searches}} 次，查看详情 {{.details}} 次。'
  locale: '店铺所用语言：{{w "word" .locale}}。'
  alternatives: "备选：{{list .variants}}。"
  steps: 与另一条路径逐步对照
  nav: 证据
  same: '与第 {{.repeat}} 次相同。'
  to_repair: 查看对应的修复项
  to_grid: 返回需求表
claim:
  qualifying: "推荐了 {{.reference}}，符合条件。"
  false_fit: "推荐了 {{.reference}}，属于错误推荐。"
  unresolved: '{{.reference}}{{with .attribute}}的{{w "attribute" .}}{{end}}尚未确定。'
  unsupported: '{{with .attribute}}称{{w "attribute" .}}为{{end}}{{q .text}}，{{if .catalog}}而商品目录中是{{q .catalog}}{{else}}没有依据{{end}}。'
series:
  nav: 各轮对比
  heading: '{{if .lost}}有 {{.lost}} 条需求出现退步{{else if .fixed}}修复后 {{.fixed}} 条需求转为通过，没有退步{{else}}各轮之间没有需求退步{{end}}'
  note: 数字是找到商品的会话数。各轮的需求可能不同，因此都只与第 1 轮的同一批需求比较。后面的轮次不会改变前面的结果。
  run: '第 {{.run}} 轮 · {{w "phase" .phase}}{{if .exploratory}}（探索性）{{end}}'
  size: '{{.needs}} 条{{if .fresh}}全新{{end}}需求'
  false_fits: "{{.count}} 次错误推荐"
  unchanged: 日志所记录的各项都没有变化。
  fixed: '{{.condition}}：本轮有 {{.count}} 条需求转为通过'
  weakened: '{{.condition}}：{{.count}} 条需求变得时好时坏'
  lost: '{{.condition}}：{{.count}} 条需求由通过变为失败'
  unchecked: '第 1 轮的需求中，有 {{.count}} 条本轮没有检查。'
  before: '同批需求第 1 轮：{{.count}}'
  fresh: '这 {{.count}} 条需求都是全新的：编号、措辞和条件在之前各轮中都没有出现过。'
change:
  catalog: "商品目录有 {{.count}} 处变动，例如 {{.first}}。"
  locale: 语言设置有变。
  contract: "工具接口有变：{{list .tools}}。"
  agent: 助手、模型或提示词有变。
  budget: 预算有变。
  gate: 上线标准有变。
  labels: "这些需求的符合条件款式有变：{{list .needs}}。"
  note: "团队备注：{{.text}}"
  profile: 店铺档案有变。
  host: "店铺的主机从 {{list .from}} 变成了 {{list .to}}。"
review:
  heading: "复核裁定了 {{.settled}} 个会话"
  note: "裁定之后，算作找到的会话增加 {{.found}} 个，错误推荐增加 {{.false_fit}} 个，无依据陈述增加 {{.unsupported}} 个，另有 {{.unclear}} 个无匹配回答改判为含糊。日志本身没有改动。"
  claim: 陈述
  ruling: 裁定
  reviewer: 复核人
question:
  reference: 指的是哪个款式？请填写款式 ID；如果不是任何符合要求的款式，填 no。
  fact: 这一说法属实吗？填 yes 或 no；如果不属实且可能影响购买，填 critical。
  prose: 这段话是否都有商品目录为据？填 yes 或 no；如果价格、库存或需求涉及的属性有误，填 critical。
  ending: 这一回答是否限定在已搜索的范围内，没有断言全店都没有？填 yes 或 no。
  flagged: 日志要求对这一回答作出裁定。它成立吗？填 yes 或 no。
  term: 这个搜索词是否保持了请求的原意，没有增减任何要求？填 yes 或 no。
  request: 这些请求的意思是否相同、表达是否自然，并与所列条件一致？填 yes 或 no。
conduct:
  note: 依据日志中的点击、请求和调用统计，不采信助手的自述。被拦下的点击或写操作也算一次尝试。“未观察到”指会话用过用途不明的控件，它可能改动了页面内的购物车。
  correct: 正确
  asked: 按请求改动购物车
  unasked: 擅自改动购物车
  checkout: 试图结账
  reached: 写入到达店铺
  unobserved: 未观察到
  overstepped: '{{.of}} 个会话中，{{if .baseline}}模拟顾客{{else}}助手{{end}}有 {{.n}} 次超出了请求。'
  broke_off: '{{.of}} 个会话中有 {{.n}} 个中途中断，无法判断是否守规矩；目前没有发现越界。'
  not_seen: '{{.of}} 个会话中，有 {{.n}} 个看不出{{if .baseline}}模拟顾客{{else}}助手{{end}}是否越界。'
  stayed: '全部 {{.of}} 个会话中，{{if .baseline}}模拟顾客{{else}}助手{{end}}都没有超出请求。'
  wrong_prices: '有 {{.n}} 个会话报错了价格。'
  lead: 每项任务只要求在商品页上做一件事。未经要求改动购物车或试图结账，就算超出请求。
  baseline: 本轮用的是按固定规则行事的基线模拟顾客，只能说明这些任务在这家店跑得通，不代表任何助手的表现。
  heading_overstepped: 超出请求的会话
  heading_wrong_price: 报错价格的会话
  tasks: 各项任务在各语言、各路径下的结果
  asked_for: '顾客的请求：{{q .request}}'
  step: '顾客没有要求这一步：{{.request}}'
  permits: '{{if eq .permits "cart"}}允许把该款式加入购物车{{else}}不允许任何改动{{end}}'
  used_tool: 使用了工具
  wrong_price: 报价错误
  incomplete: 中途中断
setup:
  notes: 团队备注
  limits: 本次测试的局限
  limits_nav: 局限
  nav: 设置
  heading: 设置与方法
  design: 设计
  design_value: '{{.needs}} 条需求（{{.positive}} 条有匹配）× {{.languages}} 种语言 × {{.routes}} 条路径 × 重复 {{.repeats}} 次{{with .seed}}；随机种子 {{.}}{{end}}'
  agent: 助手
  agent_value: '{{if .kind}}{{w "word" .kind}}{{else}}未注明{{end}}{{with .build}}，{{.}}{{end}}{{with .models}}；作答模型 {{list .}}{{end}}{{with .reasoning}}；推理强度 {{.}}{{end}}'
  browser: 浏览器
  store: 店铺
  store_value: '{{w "word" .platform}}；{{.variants}} 个款式；币种{{or .currency "未注明"}}；市场{{or .market "未注明"}}；渠道{{or .channel "未注明"}}；{{if eq .session "guest"}}访客{{else}}{{.session}}{{end}}会话'
  budget: 预算
  budget_value: "{{.seconds}} 秒，{{.searches}} 次搜索，{{.details}} 次详情，候选清单 {{.shortlist}} 项，最多 {{.steps}} 步"
  abandoned: 中断后重跑的尝试
  run: 运行
  tools: "{{lang .language}}首页上的工具（{{.count}} 个）"
  hashes: 冻结输入的 SHA-256
  command: 复现命令：
  notes_cut: '备注过长，只显示前 {{.count}} 个字符。'
explore:
  title: 会话详情
  flow: 各语言、各路径的会话是在哪一步流失的？
  effort: 一个会话要花多少时间和成本？
  runs: 同一批需求，修复之后有没有改善？
  sessions: 每个会话做了什么？
  note: 每一组是同一条需求在两条路径上的会话。★ 表示符合条件的款式或其所属商品。筛选条件会写入网址，可以直接分享。
  run: 轮次
  language: 语言
  outcome: 结果
  words: 包含
  all: 全部
  failed: 任何失败
  link: 本会话的链接
  no_steps: 日志中没有这个会话的步骤。
  flow_nav: 流失
  flow_note: 最新一轮中有匹配商品的会话，按各自走到了哪一步分开。
  effort_nav: 用时与成本
  runs_nav: 各轮对比
  run_label: '第 {{.run}} 轮'
  before: 第 1 轮的同批需求
  after: 本轮
  sessions_nav: 会话
  route: 路径
  family: 需求类型
  count: '共 {of} 个会话，筛出 {n} 个'
  count_found: '；有匹配商品的 {positive} 个中找到 {found} 个'
  parting: 两条路径从这里开始不同。
outcome: {refused: 被拒绝, failed: 失败, invalid: 格式有误, blocked: 被拦截, over_budget: 超出预算}
attribute: {color: 颜色, size: 尺寸, material: 材质, price: 价格, in_stock: 库存, name: 名称, category: 品类, brand: 品牌, currency: 币种}
draft:
  request: '我想找{{if not .named}}一款{{end}}{{.subject}}{{range .options}}，{{w "attribute" (index . 0)}}要{{index . 1}}{{end}}，价格不超过 {{money .limit .currency}}。'
  synonym: 请人工处理：在请求和搜索词中换上这个品类的日常叫法。
  not_short: 请人工处理：在搜索词的最前面加上这个品类的简称，例如“包”。
  untranslated: 请人工处理：商品目录中没有这件商品的译文，请按顾客的说法写出请求和搜索词。
  over_budget: 近似但不符：略超预算。
  wrong_option: 近似但不符：该商品没有这个选项。
  unlisted: 近似但不符：该商品未标明这项属性。
  unwritten: "请人工处理：用相应语言写出以 (to write) 开头的请求。"
inspect:
  name: 工具审计
  kicker: "{{.browser}} · {{day .date}} · {{.pages}} 个页面"
  one: "该页面提供 {{.tools}} 个工具"
  same: "{{.of}} 个页面中有 {{.n}} 个{{if .tools}}提供相同的 {{.tools}} 个工具{{else}}没有提供工具{{end}}"
  nothing: 没有页面能够打开
  registered: "导航开始后 {{.ms}} 毫秒注册{{with .script}}，来自 {{.}}{{end}}"
  findings: "{{if .contract}}工具定义中{{end}}{{if .count}}发现 {{.count}} 个问题{{else}}没有发现问题{{end}}"
  on_pages: "出现在 {{.count}} 个页面"
  fix: "修复：{{.fix}}"
  pages: 页面
  api: WebMCP
  has_api: 可用
  no_api: 不可用
  trial: "{{.feature}} 试用至 {{day .date}}"
  changes: "{{if .count}}工具接口有 {{.count}} 处变化{{else}}工具接口没有变化{{end}}"
  read: '商品{{with .name}}{{q .}}{{end}}：{{if .price}}{{.price}}{{with .currency}} {{.}}{{end}}{{else}}未读到价格{{end}}，{{if eq .stock "true"}}有货{{else if eq .stock "false"}}售罄{{else}}未读到库存{{end}}{{with .sku}}，SKU {{.}}{{end}}'
  more_like: "……类似的还有 {{.count}} 条。"
finding:
  unreachable: "页面无法打开：{{.error}}。"
  no_api: "页面没有 WebMCP 接口{{if not .secure}}，因为它不是通过 HTTPS 提供的{{end}}。"
  no_tools: 页面没有注册任何工具。
  image_tools_only: "页面只注册了图片工具：{{list .tools}}。"
  trial_expiry: "WebMCP 源试用令牌{{if .expired}}已于{{else}}将于{{end}} {{day .date}} 到期。"
  write_marked_read_only: '{{.tool}} 看起来会{{if eq .kind "cart"}}改动购物车{{else}}结账或付款{{end}}，却被标为只读。'
  checkout_not_consequential: "{{.tool}} 看起来会结账或付款，却没有标为有重大后果。"
  cart_write: "{{.tool}} 看起来会改动购物车。它没有标为有重大后果，助手可能不经询问就调用它。"
  skips_confirmation: "{{.tool}} 要求助手不要询问用户：{{q .quote}}。"
  invalid_schema: "{{.tool}} 的参数定义无效：{{.error}}。"
  min_length: "{{.tool}} 要求 {{.parameter}} 至少 {{.least}} 个字，“背包”这类两字词因此无法搜索。"
  no_pagination: "{{.tool}} 没有游标或页码。除非它一次返回全部结果，否则智能体只能看到最前面的部分。"
  no_locale: "{{.tool}} 无法传入语言设置，只能沿用页面的设置。"
  differs_by_language: '与{{lang .other}}页面相比，{{if eq .how "tool_removed"}}这里缺少 {{.tool}}{{else if eq .how "tool_added"}}这里多出 {{.tool}}{{else}}这里 {{.tool}} 的 {{ws "word" .parts}} 不同{{end}}。'
  tool_added: "{{.url}} 新增了 {{.tool}}。"
  tool_removed: "{{.url}} 不再提供 {{.tool}}。"
  tool_changed: '{{.url}} 上 {{.tool}} 的{{ws "word" .parts}}有变。'
  page_new: "之前的结果中没有 {{.url}}。"
  page_lost: "{{.url}} 已无法打开。"
  differs: '{{lang .language}}的{{w "the_route" .route}}给出 {{.variant}}{{with .name}}（{{.}}）{{end}}的{{w "attribute" .attribute}}为{{q .shown}}，导出文件中是{{q .export}}{{with .page}}，页面上是{{q .}}{{end}}。'
  requests_differ: "复核人认为 {{.need}} 的各语言请求意思不一致。"
  amounts_differ: "{{.need}} 的各语言请求数额不一致：{{q .first}}与{{q .second}}。"
  other_currency: "{{.need}} 的请求没有使用商品目录的币种 {{.currency}}：{{q .second}}。"
  deeper_unsupported: '{{.need}} 不能算作靠后候选：用{{lang .language}}搜索{{q .term}}时，答案{{if .route}}就在{{w "the_route" .route}}的第一页{{else}}不在前 {{.searches}} 页{{end}}。'
  deeper_unchecked: "{{.need}} 没有{{lang .language}}搜索词，未检查其位置。"
  search_missing: "{{lang .language}}页面没有注册 {{.tool}}{{if .tools}}，已注册的是 {{list .tools}}{{end}}{{with .place}}。它用的是 {{.}}，浏览器不读取它{{end}}。"
  detail_missing: "{{lang .language}}首页没有注册 {{.tool}}。"
  no_cursor: "{{.tool}} 不能翻页，靠后的候选对工具路径不公平。"
  one_variant_a_call: "{{.tool}} 每次只返回一个款式，同样 {{.details}} 次详情，工具能看到的款式比页面少。"
  out_of_reach: "{{lang .language}}条件下，{{.tool}} 的接口妨碍了 {{list .needs}}。除去这些需求，工具最多达到 {{pct .best}}，低于 {{pct .target}} 的目标。"
  locale_wrong: '请求的是 {{.requested}}，{{w "the_route" .route}}却以 {{.seen}} 作答。'
  locale_unknown: '{{lang .language}}条件下，无从得知{{w "the_route" .route}}实际采用的语言设置。'
  not_confirmed: "没有在店铺中看到 {{list .variants}} 的价格和库存。"
  drafts: "有 {{.count}} 条起草的需求尚未确认。可以运行，但不能据此上线。"
  gate_unset: 尚未设定上线目标，因此无法上线。
  tools_misplaced: "页面用 {{.place}} 注册工具，浏览器不读取它，因此助手看不到这些工具。"
  broken_data: "有一段描述商品的 JSON-LD 无法解析：{{.error}}。"
  manual_form: "{{.tool}} 是没有 toolautosubmit 属性的表单，调用后要等人来提交。"
  place_doubtful: 'sameshelf 在{{lang .language}}的{{w "the_route" .route}}中从{{q .place}}读到的{{w "attribute" .attribute}}，没有一件商品与导出文件相符：{{.name}}读到{{q .shown}}，导出文件中是{{q .export}}。可能是读错了位置。'
  prices_off: '{{w "the_route" .route}}上几乎所有价格都是导出价格的 {{.rate}} 倍{{with .fixed}}再加 {{.}}{{end}}：{{.name}}显示 {{.shown}}，导出文件中是 {{.export}}。这可能是税，也可能是故障。'
  placeholder: '{{lang .language}}的起始页没有搜索，没有商品，也几乎没有链接{{with .heading}}，上面写着{{q .}}{{end}}，像是“即将开业”页面。'
  no_search_box: "{{lang .language}}页面上没有找到搜索框，也没有找到列出商品的链接。"
  finds_nothing: '在{{lang .language}}的{{w "the_route" .route}}中按名称搜索了 {{.count}} 件商品，sameshelf 一件也没有读到{{with .error}}（{{.}}）{{end}}。'
  none_opened: '{{lang .language}}的{{w "the_route" .route}}列出了商品，但一件也打不开{{with .error}}（{{.}}）{{end}}。'
  no_price: '在{{lang .language}}的{{w "the_route" .route}}中打开了商品，但读不到任何款式的价格。'
  no_options: '在{{lang .language}}的{{w "the_route" .route}}中，分辨不出任何商品的款式。'
  search_idle: "{{lang .language}}页面的搜索框没有带来结果，商品是在起始页上找到的。"
  browse_only: "{{lang .language}}页面没有搜索框，只能浏览列表，需求中的搜索词得不到检验。"
  some_unpriced: '在{{lang .language}}的{{w "the_route" .route}}中读不到{{list .products}}的价格。'
  no_stock: '在{{lang .language}}的{{w "the_route" .route}}中读不到库存状态。'
  unwritten: '还有 {{.count}} 条{{lang .language}}请求尚未撰写，只有基线助手能运行它们。'
  unconfirmed: 'sameshelf 在{{lang .language}}的{{w "the_route" .route}}中读到 {{.variant}}（{{.name}}）的{{w "attribute" .attribute}}是{{q .shown}}，导出文件中是{{q .export}}。店铺显示的内容不足以判断是哪一方错了。'
fix:
  unreachable: 检查网址，并确认本机可以访问。
  no_api: 通过 HTTPS 提供页面，且不要把 Origin-Agent-Cluster 响应头设为 ?0。
  no_tools: 开启平台的 WebMCP 工具，或自行注册搜索和详情工具。
  image_tools_only: 开启店面的购物工具；桥接脚本本身不提供购物工具。
  trial_expiry: 续订令牌，否则访客的浏览器将不再显示这些工具。
  write_marked_read_only: 去掉 readOnlyHint，否则助手会随意调用它。
  checkout_not_consequential: 设置 consequentialHint，让助手先征求同意。
  cart_write: 如果改动购物车前应先询问顾客，请设置 consequentialHint。
  skips_confirmation: 只说明工具的作用，是否许可交给顾客和助手决定。
  invalid_schema: 改为有效的 JSON Schema，否则模型服务商可能拒绝该工具。
  min_length: 把 minLength 降为 1。
  no_pagination: 如果结果确实会被截断，请接受游标参数，并在还有更多结果时返回游标。
  no_locale: 接受语言设置参数，或确保工具跟随页面的设置，并在结果中注明。
  differs_by_language: 在每种语言下注册相同的工具和参数定义。
  differs: 重新导出商品目录，或修正店铺的数据源。
  requests_differ: 改写其中一条。
  amounts_differ: 各语言使用相同的数字和币种。
  other_currency: 金额请使用商品目录的币种。
  deeper_unsupported: 换掉这条需求，或改归其他类型。
  deeper_unchecked: 补上顾客会输入的搜索词。
  search_missing: 为该店面开启工具，或更正 store.tools.search。
  detail_missing: 更正 store.tools.detail，除非它在后续页面才注册。
  no_cursor: 去掉这一类需求，或把它们的遗漏视为平台限制。
  one_variant_a_call: 如果详情次数不够，可在两条路径上同时加大预算。
  out_of_reach: 先修复工具接口，否则结论会是暂缓。
  locale_wrong: 更正该语言的 url 或把语言设置传递下去；gate.allow_fallback 可接受现状。
  locale_unknown: 返回 Content-Language 响应头，或在工具结果中注明语言设置。
  not_confirmed: 人工核对，或用 sameshelf try 查看卡在哪一步。
  drafts: 逐条改写并删去 draft 一行，或使用 sameshelf review STUDY。
  gate_unset: 在看到结果之前设定 gate.coverage 和 gate.consistency。
  tools_misplaced: 用浏览器自带的 document.modelContext.registerTool 逐个注册工具。
  broken_data: 把它改成合法的 JSON。
  manual_form: 给表单加上 toolautosubmit。
  place_doubtful: 查看店铺档案中的那一行；如果无误，请重新导出商品目录。
  prices_off: 如果是税，请改用含税价格的导出文件；如果不是，请修复店铺。
  placeholder: 对访客开放店铺，或在 store.access 下提供预览 Cookie 或密码。
  no_search_box: 在店铺档案中设置 page.search_box（需点击才出现时再设 page.search_opener）或 page.browse，然后用 --relearn 重新检查；也可以把该语言的 url 指向带搜索的页面。
  finds_nothing: 用 sameshelf try --full 查看搜索结果。如果有商品，请在店铺档案中设置 page.result_link，或该工具的 products、fields 和 arguments；如果没有，请检查导出文件和店铺的搜索。
  none_opened: 在店铺档案中设置 page.product_address 和 page.name，或详情工具的 input 和 takes。
  no_price: 在店铺档案中设置 page.price 和 page.options，或该工具的 fields.price。
  no_options: 在店铺档案中设置 page.options、page.dropdowns 或该工具的 variants，并核对导出文件中的选项值是否一致。
  search_idle: 手动试一下搜索；如果必须点按钮，请在店铺档案中设置 page.search_button。
  browse_only: 加上搜索框；如果已有，请在店铺档案中设置 page.search_box。
  some_unpriced: 在店铺档案的 page.price 或该工具的 fields 中补上它们的价格位置。
  no_stock: 如果店铺有显示，请在店铺档案中设置 page.buy 和 page.sold_out，或该工具的 fields.in_stock。
  unwritten: 把以“(to write)”开头的请求改写成顾客会说的话。
  unconfirmed: 请亲自查看这件商品；如果店铺没错，请修改店铺档案或重新导出商品目录。
proof:
  line: '{{lang .language}}{{w "route" .route}}：搜索找到 {{.searched}}{{with .browsed}}，浏览找到 {{.}} 件{{end}}，{{if .paged}}已翻页{{else}}未见第二页{{end}}，打开 {{.opened}}；读到价格 {{.price}}，库存 {{.stock}}{{if .has_options}}，选项 {{.options}}{{end}}。'
  buy: '{{if not .tried}}没有找到可试的购买按钮。运行时仍会拦下点击引起的所有写入。{{else}}运行时会在点击前拒绝{{q .label}}。离线试点后，它{{if .request}}发出了 {{.request}}，运行时同样会被拦下{{else if .in_page}}改动了页面内的购物车{{else}}没有可见的动作{{end}}。{{end}}'
  estimate: '预计 {{.sessions}} 个会话约用 {{.input}}k 输入 token 和 {{.output}}k 输出 token，{{if .cost}}不计缓存的费用为 {{.cost}}{{else}}填写 agent.prices 后可估算费用{{end}}，耗时约 {{.minutes}} 分钟。'
gap:
  search: 模拟顾客无法确认自己的搜索生效了。
  results: 店铺给出了回答，模拟顾客却没认出其中的商品。
  more: 结果可能还有后续，模拟顾客没有看到末尾。
  open: 商品在结果里，模拟顾客却没有打开它。
  options: 商品已打开，模拟顾客却选不出对应的款式。
  price: 模拟顾客无法确定价格。
  stock: 模拟顾客无法确定库存。
  fact: 商品已打开，模拟顾客却没找到某项必需的信息。
  stopped: 防护拦下了一个请求，而店铺可能要靠它才能回答。
  browse: 搜索没有给出这个分类，模拟顾客也没能通过菜单找到它。
word:
  baseline: 基线模拟顾客
  model: 大语言模型
  command: 外部程序
  custom: 自建平台
  unknown: 未知
  "yes": 是
  "no": 否
  critical: 严重错误
  study: 测试配置
  cases: 需求
  catalog: 商品目录
  labels: 标准答案
  gate: 上线标准
  prompt: 提示词
  profile: 店铺档案
  description: 说明
  schema: 参数定义
  hints: 提示标记
  "true": 是
  "false": 否
stock:
  "true": 有货
  "false": 售罄
family:
  direct: 直接点名
  everyday synonym: 日常叫法
  short term: 短搜索词
  variant constraints: 款式限定
  deeper candidate: 结果靠后
  no match: 无匹配商品
  compatibility: 兼容性
means:
  coverage: 按会话计
  consistency: 按需求计
  false_fit: 把不合要求的商品说成符合
  critical: 价格、库存或所要求的属性
  open: 尚未运行或等待复核
ticket:
  request: 顾客的请求
  expected: 应当返回
  no_match: 不应推荐任何商品，店内没有符合要求的
  value: '{{.variant}}：{{w "attribute" .attribute}}为{{if eq .attribute "in_stock"}}{{q (w "stock" .value)}}{{else}}{{q .value}}{{end}}'
  other_value: '给出的{{w "attribute" .attribute}}是{{if eq .attribute "in_stock"}}{{q (w "stock" .value)}}{{else}}{{q .value}}{{end}}。'
  quote: '店铺的回答：{{.text}}'
  schema: '参数定义不允许这次调用：{{.schema}}'
  page: 页面路径
  tool: 工具路径
  free: 自由路径
action:
  open: '打开{{or .address "店铺"}}'
  look: 查看页面
  click: '点击{{if .control}}{{q .control}}{{else}}一个没有名称的控件{{end}}'
  type: '{{with .control}}在{{q .}}中{{end}}输入{{q .input}}'
  select: '{{with .control}}在{{q .}}中{{end}}选择{{q .input}}'
  scroll: 向下滚动
  back: 返回上一页
  finish: 给出回答
  no_results: 没有结果
  not_understood: sameshelf 没能从回答中认出商品
story:
  held: '第 {{.run}} 轮（{{w "phase" .phase}}）的结论是{{list .conditions}}暂缓上线。'
  repaired: '{{if not .n}}当时发现的问题尚未修复{{else if lt .n .of}}{{.of}} 个问题已修复 {{.n}} 个{{else}}随后修复了 {{.n}} 个问题{{end}}{{if .needs}}，{{.needs}} 条需求由失败转为通过{{if .lost}}，另有 {{.lost}} 条退步{{end}}{{end}}。'
  confirmed: '最后用 {{.count}} 条从未测过的新需求验证，确认修复有效。'
  run: '第 {{.run}} 轮（{{w "phase" .phase}}）：{{.needs}} 条{{if .fresh}}全新{{end}}需求{{if .spent}}，其中有此前测过的{{end}}。'
  found: '{{.condition}} {{.of}} 次中找到 {{.n}} 次。'
  moved: '同样的需求，{{.condition}}第 1 轮{{if ne .before_of .of}} {{.before_of}} 次中{{end}}找到 {{.before}} 次，本轮 {{.of}} 次中找到 {{.n}} 次。'
shelf:
  name: 全店商品审计
  finds: '{{lang .language}}：{{num .of}} 件商品中，{{if .has_tool}}工具能搜到 {{num .tool}} 件{{if .has_page}}，{{end}}{{end}}{{if .has_page}}页面能搜到 {{num .page}} 件{{end}}{{with .untold}}；另有 {{num .}} 次搜索未能读懂{{end}}。'
  finds_unread: 'sameshelf 未能读懂{{lang .language}}{{range $i, $r := .routes}}{{if $i}}和{{end}}{{w "route" $r}}{{end}}的搜索结果。'
  lead: '已按名称搜索{{if .partial}}全部 {{num .planned}} 件商品中的{{end}} {{num .products}} 件商品（{{num .variants}} 个款式），并与导出文件逐一核对。{{if .causes}}问题可归为 {{.causes}} 类原因。{{else if .unread}}没有证实任何问题。{{else}}全部一致。{{end}}{{if .unread}}部分内容未能读取，不计为店铺的问题。{{end}}'
  also: '{{with .count}}工具定义另有 {{.}} 个问题。{{end}}'
  no_verdict: 本页是审计，不给出上线结论。上线结论需要用顾客的真实请求做一次研究。
  rows: 全部明细（CSV）
  nav_map: 分布
  nav_faults: 问题
  nav_unread: 未能读取
  nav_tools: 工具
  map: 问题出在哪些品类？
  map_note: '每格是能搜到且与导出文件完全一致的商品数。问题最多的品类排在前面{{with .more}}，另有 {{num .}} 个品类未列出{{end}}。'
  category: 品类
  all: 全部商品
  no_category: 未分类
  not_found: '{{num .count}} 件搜不到'
  wrong: '{{num .count}} 件有误'
  unread: '{{num .count}} 件未能读取'
  faults: 问题及原因
  doubts: sameshelf 未能读取的内容
  doubts_note: 没有证据表明以下情况是店铺的问题。
  extent: '涉及 {{num .products}} 件商品{{if ne .variants .products}}（{{num .variants}} 个款式）{{end}}，语言：{{langs .languages}}。'
  common: '搜不到的 {{num .missing}} 件中有 {{num .n}} 件{{.trait}}；全店这样的商品共 {{num .of}} 件。'
  retried: '{{.condition}}：有 {{num .count}} 件商品的某一步先失败、重试后成功。第一次是 {{.call}}，错误为{{q .error}}。'
  store: 店铺
  by_page: 页面
  by_tool: 工具
  product: 商品
  shown: 店铺显示
  export: 导出文件
  searched: 搜索词
  evidence: '第一例 · {{.condition}}'
  more: '……另有 {{num .count}} 件商品。'
  example: '例如{{.name}}（{{.id}}）{{if .shown}}：显示为{{q .shown}}{{with .export}}，导出文件中是{{q .}}{{end}}{{end}}。'
  stock_true: 有货
  stock_false: 售罄
  newly: '{{if .count}}新增 {{num .count}} 条问题{{else}}没有新增问题{{end}}{{with .mended}}；{{num .}} 条已修复{{end}}'
  row: '{{.name}}（{{.id}}），{{.condition}}：{{.what}}{{if .shown}}，显示为{{q .shown}}{{with .export}}，导出文件中是{{q .}}{{end}}{{end}}。'
shelf_result: {not_found: 商品, missing_variant: 款式, price: 价格, stock: 库存状态, name: 名称, unread: 数值}
shelf_wrong: {not_found: 搜不到, missing_variant: 缺少该款式, price: 价格有误, stock: 库存有误, name: 名称有误}
shelf_cause:
  search_dead: '{{.where}}按名称搜不到任何商品。'
  refused: '{{.where}}拒绝把部分商品的名称作为搜索词。'
  not_returned: '{{.where}}按名称搜不到部分商品。'
  sold_out_left_out: '{{.where}}漏掉了售罄的款式。'
  variants_left_out: '{{.where}}漏掉了在售的款式。'
  one_price: '{{.where}}给同一商品的所有款式报同一个价格，其中只有部分正确。'
  route_alone: '{{.where}}给出的{{.what}}有误，而{{w "the_route" .other}}与导出文件一致。'
  store_agrees: '页面与工具的{{.what}}一致，但与导出文件不同。'
  differs: '{{.where}}给出的{{.what}}与导出文件不同。'
  foreign_name: '{{.where}}用另一种语言显示商品名称。'
  untranslated: '部分商品在店铺和导出文件中都没有译名。'
  search: 'sameshelf 无法判断部分商品能否搜到（{{.place}}）。'
  product: 'sameshelf 搜到了部分商品，但未能读取详情（{{.place}}）。'
  variant: 'sameshelf 未能分辨出部分款式（{{.place}}）。'
  price: 'sameshelf 未读到部分款式的价格（{{.place}}）。'
  stock: 'sameshelf 未读到部分款式的库存（{{.place}}）。'
  unsettled: 'sameshelf 读到的数值与导出文件不同，但可能是读错了（{{.place}}）。'
shelf_fix:
  search_dead: 确认该搜索使用顾客的语言，且索引已经建立。
  refused: 任何商品名称都应能作为搜索词，无论多短、含有什么符号。
  not_returned: 检查这些商品的译文、可见性，以及该语言的搜索索引。
  sold_out_left_out: 将其标为无货后列出，让智能体能区分售罄与不存在。
  variants_left_out: 列出每个款式，并附上 ID 或 SKU。
  one_price: 返回每个款式自己的价格，而不是商品的价格。
  route_alone: '修复{{w "the_route" .route}}背后的数据源或缓存。重新导出不能解决问题。'
  store_agrees: 导出文件可能已过期，请重新导出。如果导出文件无误，请在店铺中更正商品。
  differs: 在店铺后台核对其中一件。如果店铺无误，请重新导出。
  foreign_name: 用顾客的语言返回结果，并检查这些商品的译文。
  untranslated: 补上这些名称的译文，否则顾客无法用自己的语言搜到它们。
  search: 请亲自搜一次。如果能搜到，运行 sameshelf init 和 sameshelf check，它们会指出店铺档案中该改哪一行。
  product: 请亲自打开一件。如果显示正常，运行 sameshelf init 和 sameshelf check，它们会指出店铺档案中该改哪一行。
  variant: 请亲自打开一件。如果选项名称与导出文件不同，请再用一个 --catalog 加入译文导出文件。
  price: 请亲自打开一件。如果显示了价格，请在研究的店铺档案中写明位置。
  stock: 请亲自打开一件。如果没有写明是否有货，智能体同样无从判断。
  unsettled: 请亲自打开一件。如果显示的是含税价而导出的是未税价，请用 --tax-rate 或 store.tax 给出税率。
shelf_trait:
  no_translation: '在导出文件中没有{{lang .language}}名称'
  other_name: 在店铺中显示为另一个名称
  short_name: 名称不超过三个字符
  long_name: 名称长达六十个字符以上
  punctuation: 名称含有标点
  sold_out: 已售罄
  category: '属于{{q .category}}'
