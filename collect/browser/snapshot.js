// Turns the page into compact text with numbered controls, and finds a
// numbered control again for an action.

/**
 * @typedef {object} Control
 * @property {number} ref
 * @property {string} role
 * @property {string} name
 * @property {string} [href]
 * @property {string} [hint]
 * @property {string} [context]
 * @property {string} [group]
 * @property {string} [value]
 * @property {string[]} [options]
 * @property {boolean} [checked]
 * @property {boolean} [disabled]
 * @property {boolean} [search]
 * @property {boolean} [overlay]
 * @property {boolean} [menu]
 */

function readPage() {
  const MAX_TEXT = 60000;
  const MONEY = /(?:[$€£¥￥₹₩]|\b(?:USD|EUR|GBP|CNY|RMB|JPY|TWD|HKD|CAD|AUD)\b)\s?\d[\d.,]*\d?|\d[\d.,]*\s?(?:[€元円]|美元|USD|EUR)/;
  const SEARCH = /search|搜索|搜尋|查找|検索|검색|suche|recherche|buscar/i;
  const SOLD_OUT = /sold out|out of stock|unavailable|售罄|缺货|缺貨|无货|售完/i;
  const IN_STOCK = /(?<!(not|back) )\bin stock|\b[1-9]\d*\+? (left|available)\b|(?<![没沒])有[货貨]|现货|現貨/i;
  // What is not the price of the chosen variant: a range, a lowest or former price, or a threshold.
  const NOT_PRICE = new RegExp(`(${MONEY.source})( [A-Z]{3})? ?([–—~-]|to) ?(${MONEY.source})|(${MONEY.source}) ?起|(\\b(from|starting at|was|msrp|rrp|save|over|payments of)|原[价價]|[满滿]):? ?(${MONEY.source})`, "gi");
  // What a shop adds to the name of an option's value.
  const REMARK = /\s*([(（[]|\s[–—-])\s*([+-]?\s?[$€£¥￥]|sold out|out of stock|unavailable|已?售[罄完]|缺[货貨]).*/i;
  const OVERLAY = "dialog,[role=dialog],[role=alertdialog],:is([class*=cookie i],[id*=cookie i],[class*=consent i],[id*=consent i]):not(html,body)";
  const MENU = "nav,[role=navigation],[role=search],:is(header,footer):not(main *,article *,li *,section *)";
  const NOT_OPTION = /sort|order|qty|quantity|countr|currenc|locale|lang|rating|排序|数量|语言/i;
  const SKIPPED = new Set(["SCRIPT", "STYLE", "NOSCRIPT", "TEMPLATE", "HEAD", "IFRAME", "DATALIST", "CANVAS", "VIDEO"]);

  /** @type {WeakMap<Element, number>} */
  const refs = new WeakMap();
  /** @type {Map<number, HTMLElement>} */
  const elements = new Map();

  /** @param {string | null | undefined} text */
  const tidy = (text) => (text ?? "").replace(/\s+/g, " ").trim();
  /** @param {Element} el */
  const visible = (el) => el.checkVisibility({ visibilityProperty: true });
  /** @param {Element} el */
  function offScreen(el) {
    const box = el.getBoundingClientRect();
    return box.width > 0 && (box.left >= document.documentElement.clientWidth || box.right <= 0);
  }

  // What a snapshot works out once. The page may have changed by the next.
  /** @type {Map<Node, string>} */
  const texts = new Map();
  /** @type {Map<Node, string>} */
  const tidied = new Map();
  /** @type {Map<Node, Map<Element | null, HTMLLabelElement[]>>} */
  const labels = new Map();
  const { groupBy } = Map; // before a page can name something of its own Map
  const forget = () => [texts, tidied, labels].forEach((known) => known.clear());
  /**
   * @template T
   * @param {Map<Node, T>} known
   * @param {Node} node
   * @param {() => T} work
   */
  const once = (known, node, work) => known.get(node) ?? /** @type {T} */ (known.set(node, work()).get(node));

  /**
   * A control's labels. Its own list of them would search the whole page for each control.
   * @param {Element} el
   */
  function labelsOf(el) {
    const root = /** @type {Document | ShadowRoot} */ (el.getRootNode());
    return once(labels, root, () => groupBy(root.querySelectorAll("label"), (label) => label.control)).get(el) ?? [];
  }
  /** @param {Element} el */
  const ownText = (el) => tidy([...el.childNodes].map((n) => (n instanceof Element && n.matches("select,input,textarea,.visually-hidden,.sr-only") ? "" : n.textContent)).join(" "));
  /** @param {HTMLOptionElement | undefined} option */
  const valueOf = (option) => tidy(option?.text).replace(REMARK, "");

  // Parents and children as they are drawn, through shadow roots and slots.
  /** @param {Element} el */
  const parentOf = (el) => el.assignedSlot ?? el.parentElement ?? /** @type {ShadowRoot} */ (el.getRootNode()).host;
  /** @param {Element} el */
  function childrenOf(el) {
    if (el instanceof HTMLSlotElement) return el.assignedNodes({ flatten: true });
    const children = [];
    for (let child = (el.shadowRoot ?? el).firstChild; child; child = child.nextSibling) children.push(child);
    return children;
  }
  /**
   * @param {Element | undefined} el
   * @param {string} selector
   * @returns {Element | undefined}
   */
  const above = (el, selector) => el && (el.closest(selector) ?? above(/** @type {ShadowRoot} */ (el.getRootNode()).host, selector));

  /**
   * The text that a node draws. Unlike innerText, it enters shadow roots.
   * @param {Node} node
   * @returns {string}
   */
  function drawn(node) {
    if (!(node instanceof HTMLElement) || SKIPPED.has(node.tagName)) return node instanceof Text ? node.data : "";
    return once(texts, node, () => {
      const { display } = getComputedStyle(node);
      const inner = display === "contents" || visible(node) ? childrenOf(node).map(drawn).join("") : "";
      return display === "inline" && node.tagName !== "BR" ? inner : ` ${inner} `;
    });
  }
  /** @param {Node | null | undefined} node */
  const textOf = (node) => (node ? once(tidied, node, () => tidy(drawn(node))) : "");

  /**
   * The text of the card that a link is in: the nearest box around it with a price.
   * @param {Element} el
   */
  function cardText(el) {
    for (let box = el, depth = 0; box && depth < 6 && !box.matches("ul,ol,main,body") && drawn(box).length < 2000; box = parentOf(box), depth++) {
      if (MONEY.test(drawn(box)) || box.matches(`li,article,tr,${MENU}`)) return textOf(box);
    }
    return textOf(el);
  }

  /** @param {Element} el */
  function labelOf(el) {
    const root = /** @type {Document | ShadowRoot} */ (el.getRootNode());
    const by = el.getAttribute("aria-labelledby");
    return tidy(el.getAttribute("aria-label") || (by && root.getElementById?.(by)?.textContent) || labelsOf(el).map(ownText).join(" "));
  }

  /** @param {HTMLElement} el */
  function roleOf(el) {
    const role = el.getAttribute("role") ?? "";
    if (el instanceof HTMLInputElement) {
      if (el.type === "radio" || el.type === "checkbox") return el.type;
      return /^(submit|button|image|reset)$/.test(el.type) ? "button" : el.type === "hidden" ? "" : "input";
    }
    if (el instanceof HTMLSelectElement) return "select";
    if (el instanceof HTMLTextAreaElement || role === "searchbox" || role === "textbox") return "input";
    const clickable = el.matches("a[href],button,[onclick],[tabindex],li,span");
    if (role === "radio" || role === "option" || (clickable && el.matches("[aria-pressed],[aria-checked],[class*=swatch i]:not(:has(*[class*=swatch i],input))"))) return "radio";
    if (el.matches("a[href]")) return "link";
    if (role === "link" || el.matches(":is(button,[role=button]):has(h2,h3,h4)")) return "card";
    if (el.matches("button,summary") || /^(button|tab|menuitem|switch|checkbox|combobox)$/.test(role)) return "button";
    return "";
  }

  /**
   * The name of the product option that a control picks a value of, or "".
   * @param {HTMLElement} el
   */
  function groupOf(el) {
    if (above(el, MENU)) return "";
    const box = above(el, "fieldset,[role=radiogroup],[role=listbox],[role=group],[data-option-name],[data-option]");
    const named = box && (labelOf(box) || textOf(box.querySelector("legend")) || box.getAttribute("data-option-name") || box.getAttribute("data-option"));
    const caption = () => {
      const first = el.parentElement?.firstElementChild;
      return textOf(first instanceof HTMLElement && first !== el && !roleOf(first) ? first : el.parentElement?.previousElementSibling).slice(0, 30);
    };
    const name = (el instanceof HTMLSelectElement && labelOf(el)) || named || el.getAttribute("name") || caption() || "option";
    return NOT_OPTION.test(`${name} ${el.getAttribute("name")}`) ? "" : tidy(name.split(/[:：]/)[0]);
  }

  /**
   * @param {HTMLElement} el
   * @param {string} role
   * @param {number} ref
   * @returns {Control}
   */
  function describe(el, role, ref) {
    const field = /** @type {HTMLInputElement} */ (el);
    const typed = role === "input" || role === "select" || el instanceof HTMLInputElement;
    const heading = role === "card" ? textOf(el.querySelector("h1,h2,h3,h4,h5,h6") ?? el.querySelector("[class*=title i],[class*=name i]")) : "";
    const inner = typed ? "" : heading || textOf(el);
    const title = labelsOf(el).map((label) => label.title || label.querySelector("[title]")?.getAttribute("title"))[0];
    const fallback = el.title || title || el.querySelector("img[alt]")?.getAttribute("alt") || el.getAttribute("placeholder") || el.dataset.value || (role === "input" || role === "select" ? field.name : field.value);
    /** @type {Control} */
    const control = { ref, role, name: ((role === "link" || role === "radio") && inner) || labelOf(el) || inner || tidy(fallback) };
    control.hint = `${el.getAttribute("rel") ?? ""} ${el.id} ${el.getAttribute("class") ?? ""} ${inner && labelOf(el)}`.trim().slice(0, 120);
    if (field.disabled || el.ariaDisabled === "true") control.disabled = true;
    if (above(el, OVERLAY)) control.overlay = true;
    if (role === "link" && above(el, `${MENU},aside`)) control.menu = true;
    if (el instanceof HTMLAnchorElement) control.href = el.href.startsWith(location.origin + "/") ? el.href.slice(location.origin.length) : el.href;
    if (role === "link" || role === "card") control.context = (role === "card" ? textOf(el) : cardText(el)).slice(0, 300);
    if (role === "input") {
      control.value = field.type === "password" ? "" : field.value;
      control.search = field.type === "search" || /^(q|s|query|term|keywords?)$/.test(field.name) || !!above(el, "[role=search],search") || SEARCH.test(`${control.name} ${field.name} ${field.placeholder} ${control.hint}`);
    } else if (el instanceof HTMLSelectElement) {
      control.options = [...el.options].filter((o) => o.value !== "" && !o.disabled).map(valueOf);
      control.value = el.value === "" ? "" : valueOf(el.selectedOptions[0]);
      control.group = groupOf(el);
      control.name ||= control.group;
    } else if (role === "radio" || role === "checkbox") {
      control.checked = field.checked || el.matches("[aria-checked=true],[aria-pressed=true],[aria-selected=true],[aria-current],.selected,.active,.is-selected,.is-active");
      if (role === "radio") control.group = groupOf(el);
    }
    return control;
  }

  /**
   * @param {Control} c
   * @param {HTMLElement} el
   */
  function mark(c, el) {
    const state = (c.checked ? " ✓" : "") + (c.disabled ? " disabled" : "");
    if (c.role === "link" || c.role === "card") return `[${c.ref}]`;
    if (c.role === "input") return `[${c.ref} input${state}: ${c.name}${c.value ? ` = ${c.value}` : ""}]`;
    if (el instanceof HTMLSelectElement) {
      const options = [...el.options].filter((o) => o.value !== "").map((o) => tidy(o.text) + (o.selected ? " ✓" : o.disabled ? " (disabled)" : ""));
      return `[${c.ref} select${state}: ${c.name} = ${options.slice(0, 100).join(" | ")}]`;
    }
    // A name given for screen readers can leave out what is drawn, such as a price or "sold out".
    const text = textOf(labelsOf(el)[0] ?? el);
    const more = /[\p{L}\p{N}]/u.test(text) && !c.name.includes(text) ? ` (${tidy(text.replace(c.name, ""))})` : "";
    return `[${c.ref} ${c.role}${state}: ${c.name}${more}]`;
  }

  /**
   * Microdata, in the shape of JSON-LD.
   * @param {Element} scope
   */
  function microdata(scope) {
    /** @type {Record<string, any>} */
    const item = { "@type": scope.getAttribute("itemtype")?.split("/").pop() };
    for (const el of scope.querySelectorAll("[itemprop]")) {
      if (el.parentElement?.closest("[itemscope]") !== scope) continue;
      const name = el.getAttribute("itemprop") ?? "";
      const value = el.hasAttribute("itemscope") ? microdata(el) : (el.getAttribute("content") ?? el.getAttribute("href") ?? tidy(el.textContent));
      item[name] = name in item ? [item[name], value].flat() : value;
    }
    return item;
  }

  /**
   * What the page displays of its main product, for shops with no schema.org data.
   * @param {Element[]} specs
   * @param {string[]} lines the page's text, from its main heading on
   * @param {Control[]} controls
   */
  function shown(specs, lines, controls) {
    // The product's own lines end at the first heading after a price; other products may follow.
    const priced = lines.findIndex((line) => MONEY.test(line));
    const end = lines.findIndex((line, i) => i > Math.max(priced, 0) && line.startsWith("# "));
    const own = lines.slice(0, end < 0 ? 30 : Math.min(end, 30)).join("\n");
    const near = own.replace(/~~.*?~~|\[\d+ (select|radio)[^\]]*\]|\[\d+\]/g, "");
    const stock = near.replace(/(pick-?up|delivery|shipping)[^.\n]{0,30}unavailable|unavailable for/gi, ""); // a service is, not the product
    const buttons = controls.filter((c) => c.role === "button" && own.includes(`[${c.ref} `));
    /** @type {Record<string, string>} */
    const facts = {};
    for (const [, name, value] of near.matchAll(/^([\p{L} ]{2,24})[:：] *([^\n:：[|]{1,60})$/gmu)) facts[name] = tidy(value);
    for (const term of specs.slice(0, 40)) {
      const [name, value] = [textOf(term).replace(/[:：]$/, ""), textOf(term.nextElementSibling)];
      if (name && value && value.length < 80 && !term.nextElementSibling?.querySelector("select,input,button")) facts[name] = value;
    }
    return {
      Name: tidy(lines[0]?.replace(/^# |\[\d+\]/g, "")),
      Price: near.replace(NOT_PRICE, "").match(MONEY)?.[0].replace(/[.,]$/, "") ?? "",
      Priced: MONEY.test(near),
      SKU: lines.join("\n").match(/(?:SKU|货号|貨號)\s*[:：#]?\s*([A-Za-z0-9][\w.-]*\w)/)?.[1] ?? "",
      SoldOut: SOLD_OUT.test(stock) || buttons.some((c) => c.disabled && /cart|bag|basket|购物|購物/i.test(c.name)),
      InStock: IN_STOCK.test(near),
      Facts: facts,
    };
  }

  /** @param {number} nextRef the first number that this session has not used */
  function snapshot(nextRef) {
    /** @type {Control[]} */
    const controls = [];
    /** @type {string[]} */
    const lines = [];
    /** @type {unknown[]} */
    const data = [];
    /** @type {Element[]} */
    const specs = [];
    forget();
    let line = "";
    let heading = -1;
    let password = false;
    const endLine = () => {
      // A mark with no text yet belongs to the block that follows.
      if (/^(\s|#|\[\d+\])*$/.test(line) && line.trim()) return;
      if ((line = tidy(line).replace(/ \|$/, "")) && line !== lines.at(-1)) lines.push(line);
      line = "";
    };

    /**
     * @param {Node} node
     * @param {HTMLElement} [owner] the element above it that already takes the click
     */
    function walk(node, owner) {
      if (node instanceof Text) return void (line += node.data);
      if (node instanceof SVGElement) return void (line += node.getAttribute("aria-label") ?? "");
      if (!(node instanceof HTMLElement)) return;
      if (SKIPPED.has(node.tagName)) return;
      const style = getComputedStyle(node);
      const boxless = style.display === "contents";
      // A radio button is often hidden behind its label.
      if (!boxless && !visible(node) && !(node instanceof HTMLInputElement && /radio|checkbox/.test(node.type) && labelsOf(node).some(visible))) return;
      if (style.position === "fixed" && offScreen(node)) return; // a closed drawer
      if (node instanceof HTMLLabelElement && node.control && (visible(node.control) || /radio|checkbox/.test(/** @type {HTMLInputElement} */ (node.control).type))) {
        if (node.contains(node.control)) walk(node.control, owner);
        return;
      }
      const block = !boxless && !style.display.startsWith("inline") && style.display !== "table-cell" && !node.matches("dd,input,select,button,a");
      if (node.tagName === "BR") line += " ";
      if (block || (node.tagName === "BR" && !line.startsWith("#"))) endLine();
      if (node.tagName === "H1" && heading < 0 && !node.closest("header a, a[href='/']")) heading = lines.length;
      if (/^H[1-6]$/.test(node.tagName)) line = `# ${line}`;
      if (node.matches("dt,tr>:first-child:nth-last-child(2)")) specs.push(node);
      if (node.hasAttribute("itemscope") && !node.hasAttribute("itemprop")) data.push(microdata(node));
      password ||= node instanceof HTMLInputElement && node.type === "password";

      const role = roleOf(node) || (!owner && node.tagName !== "LABEL" && (style.cursor === "pointer" || node.onclick) ? "card" : "");
      /** @type {Control | undefined} */
      let control;
      if (role) {
        const ref = refs.get(node) ?? nextRef++;
        refs.set(node, ref);
        elements.set(ref, node);
        control = describe(node, role, ref);
        const previous = controls.at(-1);
        controls.push(control);
        // A card often links its picture and then its title to the same page.
        if (control.href && control.href === previous?.href) line = line.replace(`[${previous.ref}]`, "");
        line += ` ${mark(control, node)}`;
        if (role !== "link" && role !== "card") return void (line += " ");
      }
      if (node instanceof HTMLImageElement && node.alt && !(owner ? cardText(owner) + textOf(owner) : textOf(node.closest("li,article,main") ?? node.parentElement)).includes(node.alt)) line += ` (${node.alt}) `;
      const struck = style.textDecorationLine.includes("line-through");
      const before = line.length + lines.length;
      if (struck) line += "~~";
      for (const child of node instanceof HTMLDetailsElement && !node.open ? node.querySelectorAll(":scope>summary") : childrenOf(node)) walk(child, role ? node : owner);
      if (struck) line += "~~";
      if (control && before === line.length + lines.length) line += control.name;
      if (style.display === "table-cell") line += " | ";
      else if (node.tagName === "DT") line = line.replace(/[:：]?\s*$/, ": ");
      else if (block || node.tagName === "DD") endLine();
      else if (style.display !== "inline") line += " ";
    }

    for (const script of document.querySelectorAll('script[type="application/ld+json"]')) {
      try {
        data.push(JSON.parse(script.textContent ?? ""));
      } catch {
        // Broken data tells a shopper nothing.
      }
    }
    walk(document.body ?? document.documentElement);
    line += ".";
    endLine();
    const text = lines.join("\n").slice(0, -1).trimEnd();
    const challenge = /just a moment|attention required|verify you are|are you a (human|robot)|captcha/i.test(document.title + text.slice(0, 300));
    return {
      url: location.href,
      title: document.title,
      language: document.documentElement.lang,
      text: text.length > MAX_TEXT ? `${text.slice(0, MAX_TEXT)}\n(The page goes on; the rest is left out.)` : text,
      controls: controls.slice(0, 3000),
      data,
      shown: shown(specs, heading < 0 ? [] : lines.slice(heading), controls),
      wall: (password || challenge) && controls.length < 12 && !controls.some((c) => c.search),
      nextRef,
    };
  }

  /** @param {number} ref */
  function element(ref) {
    const el = elements.get(ref);
    if (!el?.isConnected) throw new Error(`There is no control ${ref} on this page any more; look again.`);
    return el;
  }

  return {
    snapshot,
    /**
     * Scrolls to a control and returns where to click it. One that has no free
     * spot, such as one under a banner, is clicked from here instead.
     * @param {number} ref
     */
    aim(ref) {
      const control = element(ref);
      forget();
      const el = labelsOf(control).find((label) => control.matches("[type=radio],[type=checkbox]") && visible(label)) ?? control;
      el.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
      const box = el.getClientRects()[0] ?? el.getBoundingClientRect();
      const point = { x: box.left + box.width / 2, y: box.top + box.height / 2 };
      const root = /** @type {Document | ShadowRoot} */ (el.getRootNode());
      const hit = root.elementFromPoint(point.x, point.y);
      if (hit && el.contains(hit) && (hit.closest("a[href],button") ?? el).contains(el)) return point;
      el.click();
      return null;
    },
    /**
     * Focuses a field with its text selected, so that typing replaces it.
     * @param {number} ref
     */
    focus(ref) {
      const el = /** @type {HTMLInputElement} */ (element(ref));
      if (roleOf(el) !== "input") throw new Error(`Control ${ref} is not a text field.`);
      el.focus();
      el.select?.();
    },
    /**
     * @param {number} ref
     * @param {string} text
     */
    select(ref, text) {
      const el = element(ref);
      if (!(el instanceof HTMLSelectElement)) throw new Error(`Control ${ref} is not a list; click it instead.`);
      const want = tidy(text).replace(/ ✓$/, "").toLowerCase();
      const option = [...el.options].find((o) => [tidy(o.text), valueOf(o)].some((name) => name.toLowerCase() === want)) ?? [...el.options].find((o) => o.value === text);
      if (!option || option.disabled) throw new Error(`Control ${ref} does not offer “${text}”.`);
      option.selected = true;
      for (const type of ["input", "change"]) el.dispatchEvent(new Event(type, { bubbles: true, composed: true }));
    },
  };
}
