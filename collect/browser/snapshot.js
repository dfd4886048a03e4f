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
 */

function readPage() {
  const MAX_TEXT = 60000;
  const MONEY = /(?:[$€£¥￥₹₩]|\b(?:USD|EUR|GBP|CNY|RMB|JPY|TWD|HKD|CAD|AUD)\b)\s?\d[\d.,]*\d?|\d[\d.,]*\s?(?:[€元円]|美元|USD|EUR)/;
  const SEARCH = /search|搜索|搜尋|查找|検索|검색|suche|recherche|buscar/i;
  const SOLD_OUT = /sold out|out of stock|unavailable|售罄|缺货|缺貨|无货|售完/i;
  const NOT_OPTION = /sort|order|qty|quantity|countr|currenc|locale|lang|rating|排序|数量|语言/i;
  const SKIPPED = new Set(["SCRIPT", "STYLE", "NOSCRIPT", "TEMPLATE", "HEAD", "IFRAME", "DATALIST", "CANVAS", "VIDEO"]);

  /** @type {WeakMap<Element, number>} */
  const refs = new WeakMap();
  /** @type {Map<number, HTMLElement>} */
  const elements = new Map();

  /** @param {string | null | undefined} text */
  const tidy = (text) => (text ?? "").replace(/\s+/g, " ").trim();
  /** @param {Element | null | undefined} el */
  const textOf = (el) => tidy(el instanceof HTMLElement ? el.innerText : el?.textContent);
  /** @param {Element} el */
  const visible = (el) => el.checkVisibility({ visibilityProperty: true });
  /** @param {Element} el */
  const labelsOf = (el) => [...(/** @type {HTMLInputElement} */ (el).labels ?? [])];
  /** @param {Element} el */
  const ownText = (el) => tidy([...el.childNodes].map((n) => (n instanceof Element && n.matches("select,input,textarea,.visually-hidden,.sr-only") ? "" : n.textContent)).join(" "));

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
    if (el.matches("a[href]") || role === "link") return "link";
    if (el.matches("button,summary") || /^(button|tab|menuitem|switch|checkbox|combobox)$/.test(role)) return "button";
    return "";
  }

  /**
   * The name of the product option that a control picks a value of, or "".
   * @param {HTMLElement} el
   */
  function groupOf(el) {
    if (el.closest("header,footer,nav,[role=search]")) return "";
    const box = el.closest("fieldset,[role=radiogroup],[role=listbox],[role=group],[data-option-name],[data-option]");
    const named = box && (labelOf(box) || textOf(box.querySelector("legend")) || box.getAttribute("data-option-name") || box.getAttribute("data-option"));
    const before = () => textOf(el.parentElement?.previousElementSibling).slice(0, 30);
    const name = el instanceof HTMLSelectElement ? labelOf(el) || named || el.name : named || el.getAttribute("name") || before() || "option";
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
    const heading = role === "card" ? textOf(el.querySelector("h1,h2,h3,h4,h5,h6")) : "";
    const inner = typed ? "" : heading || textOf(el);
    const fallback = el.title || el.querySelector("img[alt]")?.getAttribute("alt") || el.getAttribute("placeholder") || el.dataset.value || (role === "input" ? field.name : field.value);
    /** @type {Control} */
    const control = { ref, role, name: ((role === "link" || role === "radio") && inner) || labelOf(el) || inner || tidy(fallback) };
    control.hint = `${el.getAttribute("rel") ?? ""} ${el.id} ${el.getAttribute("class") ?? ""} ${inner && labelOf(el)}`.trim().slice(0, 120);
    if (field.disabled || el.ariaDisabled === "true") control.disabled = true;
    if (el.closest("dialog,[role=dialog],[role=alertdialog],[class*=cookie i],[id*=cookie i],[class*=consent i],[id*=consent i]")) control.overlay = true;
    if (el instanceof HTMLAnchorElement) control.href = el.href.startsWith(location.origin + "/") ? el.href.slice(location.origin.length) : el.href;
    if (role === "link" || role === "card") control.context = textOf(el.closest("li,article,[class*=card i]") ?? (role === "card" ? el : el.parentElement)).slice(0, 300);
    if (role === "input") {
      control.value = field.type === "password" ? "" : field.value;
      control.search = field.type === "search" || /^(q|s|query|term|keywords?)$/.test(field.name) || !!el.closest("[role=search],search") || SEARCH.test(`${control.name} ${field.name} ${field.placeholder} ${control.hint}`);
    } else if (el instanceof HTMLSelectElement) {
      control.options = [...el.options].filter((o) => o.value !== "" && !o.disabled).map((o) => tidy(o.text));
      control.value = el.value === "" ? "" : tidy(el.selectedOptions[0]?.text);
      control.group = groupOf(el);
    } else if (role === "radio" || role === "checkbox") {
      control.checked = field.checked || el.matches("[aria-checked=true],[aria-pressed=true],[aria-selected=true],[aria-current],.selected,.active,.is-selected,.is-active");
      if (role === "radio") control.group = groupOf(el);
    }
    return control;
  }

  /** @param {Control} c */
  function mark(c) {
    const state = (c.checked ? " ✓" : "") + (c.disabled ? " disabled" : "");
    if (c.role === "link" || c.role === "card") return `[${c.ref}]`;
    if (c.role === "input") return `[${c.ref} input${state}: ${c.name}${c.value ? ` = ${c.value}` : ""}]`;
    if (c.role === "select") return `[${c.ref} select${state}: ${c.name} = ${c.options?.slice(0, 100).map((o) => (o === c.value ? `${o} ✓` : o)).join(" | ")}]`;
    return `[${c.ref} ${c.role}${state}: ${c.name}]`;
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
    const near = lines.slice(0, 14).join("\n").replace(/~~.*?~~|\[\d+ (select|radio)[^\]]*\]/g, "");
    /** @type {Record<string, string>} */
    const facts = {};
    for (const term of specs.slice(0, 40)) {
      const [name, value] = [textOf(term).replace(/[:：]$/, ""), textOf(term.nextElementSibling)];
      if (name && value && value.length < 80 && !term.nextElementSibling?.querySelector("select,input,button")) facts[name] = value;
    }
    return {
      Name: tidy(lines[0]?.replace(/^# |\[\d+\]/g, "")),
      Price: near.match(MONEY)?.[0].replace(/[.,]$/, "") ?? "",
      SKU: lines.join("\n").match(/(?:SKU|货号|貨號)\s*[:：#]?\s*([A-Za-z0-9][\w.-]*\w)/)?.[1] ?? "",
      SoldOut: SOLD_OUT.test(near) || controls.some((c) => c.role === "button" && c.disabled && /cart|bag|basket|购物|購物/i.test(c.name)),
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
     * @param {boolean} pointer whether an element above it already takes the click
     */
    function walk(node, pointer) {
      if (node instanceof Text) return void (line += node.data);
      if (node instanceof SVGElement) return void (line += node.getAttribute("aria-label") ?? "");
      if (!(node instanceof HTMLElement)) return;
      if (node instanceof HTMLScriptElement && node.type === "application/ld+json") return;
      if (SKIPPED.has(node.tagName)) return;
      const style = getComputedStyle(node);
      const boxless = style.display === "contents";
      // A radio button is often hidden behind its label.
      if (!boxless && !visible(node) && !(node instanceof HTMLInputElement && /radio|checkbox/.test(node.type) && labelsOf(node).some(visible))) return;
      if (node instanceof HTMLLabelElement && node.control && (visible(node.control) || /radio|checkbox/.test(/** @type {HTMLInputElement} */ (node.control).type))) {
        if (node.contains(node.control)) walk(node.control, pointer);
        return void (line += [...node.querySelectorAll(".visually-hidden,.sr-only")].filter(visible).map(textOf).join(" "));
      }
      const block = !boxless && !style.display.startsWith("inline") && style.display !== "table-cell" && !node.matches("dd,input,select,button,a");
      if (block || node.tagName === "BR") endLine();
      if (node.tagName === "H1" && heading < 0 && !node.closest("header a, a[href='/']")) heading = lines.length;
      if (/^H[1-6]$/.test(node.tagName)) line = `# ${line}`;
      if (node.matches("dt,tr>:first-child:nth-last-child(2)")) specs.push(node);
      if (node.hasAttribute("itemscope") && !node.hasAttribute("itemprop")) data.push(microdata(node));
      password ||= node instanceof HTMLInputElement && node.type === "password";

      const role = roleOf(node) || (!pointer && node.tagName !== "LABEL" && (style.cursor === "pointer" || node.onclick) ? "card" : "");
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
        line += ` ${mark(control)}`;
        if (role !== "link" && role !== "card") return void (line += " ");
      }
      if (node instanceof HTMLImageElement && node.alt && !textOf(node.closest("li,article,a") ?? node.parentElement).includes(node.alt)) line += ` (${node.alt}) `;
      const struck = style.textDecorationLine.includes("line-through");
      const before = line.length + lines.length;
      if (struck) line += "~~";
      const children = node instanceof HTMLSlotElement ? node.assignedNodes({ flatten: true }) : (node.shadowRoot ?? node).childNodes;
      for (const child of node instanceof HTMLDetailsElement && !node.open ? node.querySelectorAll(":scope>summary") : children) walk(child, pointer || !!role);
      if (struck) line += "~~";
      if (control && before === line.length + lines.length) line += control.name;
      if (style.display === "table-cell") line += " | ";
      else if (node.tagName === "DT") line += ": ";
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
    walk(document.body ?? document.documentElement, false);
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
      const option = [...el.options].find((o) => tidy(o.text).toLowerCase() === want) ?? [...el.options].find((o) => o.value === text);
      if (!option || option.disabled) throw new Error(`Control ${ref} does not offer “${text}”.`);
      option.selected = true;
      for (const type of ["input", "change"]) el.dispatchEvent(new Event(type, { bubbles: true, composed: true }));
    },
  };
}
