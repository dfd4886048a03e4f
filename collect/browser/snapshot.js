// Returns the page's structure as it is drawn, and finds an element of it again
// for an action. It knows nothing of shops: Go reads the structure.

/**
 * An element or a run of text. The names are those of dom.Node's JSON.
 * @typedef {object} Drawn
 * @property {number} p the index of its parent
 * @property {string} [t] tag
 * @property {string} [x] text, or a field's value
 * @property {Record<string, string>} [a] attributes
 * @property {number} [f] flags
 * @property {number} [s] font size
 * @property {string} [l] label
 * @property {number} [i] ID
 * @property {number} [o] the ID of the control that a label is for
 */

function readPage() {
  const MAX_NODES = 60000;
  const [BLOCK, SPACED, CELL, STRUCK, POINTER, CHECKED, DISABLED, CLIPPED, COVERING, INERT, FOREIGN] = Array.from({ length: 11 }, (_, i) => 1 << i);
  const UNDRAWN = new Set(["script", "style", "noscript", "template", "head", "datalist", "canvas", "video"]);
  const BULKY = new Set(["style", "srcset", "sizes", "d", "srcdoc"]);
  const { groupBy } = Map; // before a page can name something of its own Map

  /** @type {WeakMap<Element, number>} */
  const ids = new WeakMap();
  /** @type {Map<number, HTMLElement>} those of the latest snapshot */
  const elements = new Map();
  /** @type {Map<Node, Map<Element | null, HTMLLabelElement[]>>} */
  const labels = new Map();

  // An element in a frame is no instance of this window's classes, so tags are tested instead.
  /** @param {Element} el */
  const isToggle = (el) => el.localName === "input" && /^(radio|checkbox)$/.test(/** @type {HTMLInputElement} */ (el).type);
  /** @param {Element} el */
  const rootOf = (el) => /** @type {Document | ShadowRoot} */ (el.getRootNode());
  /** @param {string | null | undefined} text */
  const tidy = (text) => (text ?? "").replace(/\s+/g, " ").trim();
  /** @param {Element} el */
  const visible = (el) => el.checkVisibility({ visibilityProperty: true });

  /**
   * A control's labels. Its own list of them would search the whole page for each control.
   * @param {Element} el
   */
  function labelsOf(el) {
    const root = rootOf(el);
    if (!labels.has(root)) labels.set(root, groupBy(root.querySelectorAll("label"), (label) => label.control));
    return labels.get(root)?.get(el) ?? [];
  }

  /** @param {Element} el */
  function nameOf(el) {
    const by = el.getAttribute("aria-labelledby")?.split(" ")[0];
    /** @param {Element} label */
    const ownText = (label) => [...label.childNodes].map((n) => (/** @type {Element} */ (n).matches?.("select,input,textarea,.visually-hidden,.sr-only") ? "" : n.textContent)).join(" ");
    const own = el.getAttribute("aria-label") || (by && rootOf(el).getElementById?.(by)?.textContent);
    return tidy(own || ("labels" in el ? labelsOf(el).map(ownText).join(" ") : ""));
  }

  /**
   * A link's whole address, or just its fragment if it stays in this document. Under a base element it may not.
   * @param {HTMLAnchorElement} a
   */
  function addressOf(a) {
    const written = a.getAttribute("href") ?? "";
    const stays = written === "#" || (written.startsWith("#") && a.pathname === a.ownerDocument.location.pathname);
    return stays ? written : String(a.href);
  }

  /**
   * An element's children as they are drawn, through shadow roots, slots and frames of this origin.
   * @param {Element} el
   * @returns {Iterable<Node>}
   */
  function childrenOf(el) {
    if (el.localName === "slot") return /** @type {HTMLSlotElement} */ (el).assignedNodes({ flatten: true });
    if (el.localName === "details" && !el.hasAttribute("open")) return el.querySelectorAll(":scope>summary");
    if (el.localName === "svg" || el.localName === "textarea") return [];
    if (el.localName === "iframe") {
      const body = /** @type {HTMLIFrameElement} */ (el).contentDocument?.body;
      return body ? [body] : [];
    }
    const children = [];
    for (let child = (el.shadowRoot ?? el).firstChild; child; child = child.nextSibling) children.push(child);
    return children;
  }

  /**
   * How an element is drawn, or -1 if it is not.
   * @param {HTMLElement} el
   * @param {CSSStyleDeclaration} style
   */
  function flagsOf(el, style) {
    const { display, position } = style;
    if (display === "contents") return 0;
    // A radio button is often hidden behind its label.
    if (!visible(el)) return isToggle(el) && labelsOf(el).some(visible) ? SPACED : -1;
    let flags = display === "inline" ? 0 : display === "table-cell" ? CELL : display.startsWith("inline") ? SPACED : BLOCK;
    if (position === "fixed") {
      const box = el.getBoundingClientRect();
      const { clientWidth } = document.documentElement;
      if (box.width > 0 && (box.left >= clientWidth || box.right <= 0)) return -1; // a closed drawer
      if (box.left < clientWidth / 2 && box.right > clientWidth / 2 && box.top < innerHeight / 2 && box.bottom > innerHeight / 2) flags |= COVERING;
    }
    if (el.localName === "iframe" && el.clientHeight < 40) return -1;
    if (flags && style.overflowY !== "visible" && el.localName !== "body" && !isToggle(el)) {
      const side = Math.min(el.clientHeight, el.clientWidth);
      // No image is loaded, so a box around one may be flat here and not for a shopper.
      if (side === 0 && !el.querySelector("img") && el.localName !== "img") return -1;
      if (side === 1) flags |= CLIPPED;
    }
    if (style.textDecorationLine.includes("line-through")) flags |= STRUCK;
    return flags;
  }

  /**
   * Microdata, in the shape of JSON-LD.
   * @param {Element} scope
   */
  function microdata(scope) {
    /** @type {Record<string, any>} */
    const item = { "@type": scope.getAttribute("itemtype")?.replace(/\/$/, "").split("/").pop() };
    for (const el of scope.querySelectorAll("[itemprop]")) {
      if (el.parentElement?.closest("[itemscope]") !== scope) continue;
      const name = el.getAttribute("itemprop") ?? "";
      const value = el.hasAttribute("itemscope") ? microdata(el) : (el.getAttribute("content") ?? el.getAttribute("href") ?? tidy(el.textContent));
      item[name] = name in item ? [item[name], value].flat() : value;
    }
    return item;
  }

  // The page keeps count too, since a snapshot that is taken again has already given out IDs.
  let nextID = 0;

  /** @param {number} unused the first ID that this tab has not used */
  function snapshot(unused) {
    nextID = Math.max(nextID, unused);
    /** @type {Drawn[]} */
    const nodes = [];
    /** @type {Document[]} */
    const documents = [document];
    elements.clear();
    labels.clear();

    /** @param {HTMLElement} el */
    function idOf(el) {
      const id = ids.get(el) ?? nextID++;
      ids.set(el, id);
      elements.set(id, el);
      return id;
    }

    /**
     * @param {Node} node
     * @param {number} p
     * @param {boolean} pointing whether an element above it shows a pointer
     */
    function walk(node, p, pointing) {
      if (nodes.length >= MAX_NODES) return;
      if (node.nodeType === Node.TEXT_NODE) {
        // A no-break space stays, since it may separate thousands.
        const x = /** @type {Text} */ (node).data.replace(/[ \t\r\n]+/g, " ");
        const last = nodes.at(-1);
        if (last && !last.t && last.p === p) last.x += x;
        else if (x && (x !== " " || nodes.length - 1 > p || !((nodes[p].f ?? 0) & BLOCK))) nodes.push({ p, x });
        return;
      }
      const el = /** @type {HTMLElement & HTMLInputElement} */ (node);
      if (node.nodeType !== Node.ELEMENT_NODE || UNDRAWN.has(el.localName)) return;
      const style = getComputedStyle(el);
      const inList = el.localName === "option" || el.localName === "optgroup";
      let f = inList ? 0 : flagsOf(el, style);
      if (f < 0) return;
      const pointer = style.cursor === "pointer";
      if ((pointer && !pointing) || el.onclick) f |= POINTER;
      if (el.checked === true || /** @type {any} */ (el).selected === true) f |= CHECKED;
      if (el.disabled === true) f |= DISABLED;
      if (el.inert === true) f |= INERT;
      /** @type {Drawn} */
      const drawn = { p, t: el.localName, s: parseFloat(style.fontSize), i: idOf(el) };
      if (el.hasAttributes()) {
        const a = (drawn.a = /** @type {Record<string, string>} */ ({}));
        for (const { name, value } of el.attributes) if (!BULKY.has(name)) a[name] = value.slice(0, name === "class" ? 1000 : 200);
        if (el.localName === "a" && "href" in a) a.href = addressOf(/** @type {any} */ (el));
        if (el.localName === "iframe") a.src = el.src;
      }
      if (drawn.a || "labels" in el) drawn.l = nameOf(el) || undefined;
      if (el.matches("input:not([type=password]),textarea")) drawn.x = el.value;
      const control = el.localName === "label" && /** @type {any} */ (el).control;
      if (control && (visible(control) || isToggle(control))) drawn.o = idOf(control);
      if (el.localName === "iframe") {
        const inner = /** @type {any} */ (el).contentDocument;
        if (inner) documents.push(inner);
        else f |= FOREIGN;
      }
      if (f) drawn.f = f;
      const index = nodes.push(drawn) - 1;
      for (const child of childrenOf(el)) walk(child, index, pointer);
    }

    walk(document.body ?? document.documentElement, 0, false);
    /** @param {string} selector */
    const all = (selector) => documents.flatMap((d) => [...d.querySelectorAll(selector)]);
    return {
      url: location.href,
      title: document.title,
      language: document.documentElement.lang,
      nodes,
      cut: nodes.length >= MAX_NODES,
      scripts: all('script[type="application/ld+json" i]').map((script) => script.textContent),
      microdata: all("[itemscope]:not([itemscope] [itemprop])").map(microdata),
      meta: Object.fromEntries(all("meta[content]:is([property],[name])").reverse().map((m) => [m.getAttribute("property") ?? m.getAttribute("name"), m.getAttribute("content")?.slice(0, 300)])),
      nextID,
    };
  }

  /** @param {number} id */
  function element(id) {
    const el = elements.get(id);
    if (!el?.isConnected) throw new Error("That control is not on this page any more; look again.");
    return el;
  }

  /**
   * The element that has the focus, inside any shadow root or frame.
   * @param {Document | ShadowRoot | null | undefined} root
   * @returns {Element | null | undefined}
   */
  function focused(root) {
    const el = root?.activeElement;
    return el && (focused(el.shadowRoot ?? /** @type {HTMLIFrameElement} */ (el).contentDocument) ?? el);
  }

  /** @param {Element} el */
  function clickFromHere(el) {
    el.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true, composed: true }));
  }

  let aiming = new AbortController();

  /**
   * Scrolling can move the layout before the mouse arrives, as lazy pictures do.
   * A click that then misses reaches nothing else, and is given to the element.
   * @param {Element} el
   */
  function keepAimOn(el) {
    aiming.abort();
    aiming = new AbortController();
    let missed = false;
    /** @param {Event} event */
    const correct = (event) => {
      const isElsewhere = el.isConnected && !event.composedPath().includes(el);
      // A menu may open over its button on the press, so only a link must also be there for the release.
      missed ||= isElsewhere && (event.type === "pointerdown" || (event.type === "click" && el.matches("a[href]")));
      if (!missed) return;
      event.stopImmediatePropagation();
      if (event.type !== "click") return;
      event.preventDefault();
      aiming.abort();
      clickFromHere(el);
    };
    for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup", "click"]) {
      addEventListener(type, correct, { capture: true, once: true, signal: aiming.signal });
    }
  }

  return {
    snapshot,
    /**
     * Scrolls to an element and returns where to click it. One that has no free
     * spot, such as one under a banner or in a frame, is clicked from here instead.
     * @param {number} id
     */
    aim(id) {
      const control = element(id);
      labels.clear();
      const el = (isToggle(control) && labelsOf(control).find(visible)) || control;
      el.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
      const box = el.getClientRects()[0] ?? el.getBoundingClientRect();
      const point = { x: box.left + box.width / 2, y: box.top + box.height / 2 };
      const hit = el.ownerDocument.defaultView === top && rootOf(el).elementFromPoint(point.x, point.y);
      if (hit && el.contains(hit) && (hit.closest("a[href],button") ?? el).contains(el)) {
        keepAimOn(el);
        return point;
      }
      clickFromHere(el);
      return null;
    },
    /**
     * Focuses a field with its text selected, so that typing replaces it.
     * @param {number} id
     */
    focus(id) {
      const el = /** @type {HTMLInputElement} */ (element(id));
      el.focus();
      // A box may hand the focus on to another, as in a search overlay.
      const field = /** @type {HTMLInputElement | undefined} */ (focused(el.ownerDocument));
      if (!field?.matches(":read-write")) throw new Error("The typing would reach no field: that control takes no text now.");
      field.select?.();
    },
    /**
     * @param {number} id of an option of a list
     */
    choose(id) {
      const option = /** @type {HTMLOptionElement} */ (element(id));
      option.selected = true;
      for (const type of ["input", "change"]) option.closest("select")?.dispatchEvent(new Event(type, { bubbles: true, composed: true }));
    },
    /** Scrolls to the end of the page a screen at a time, so that whatever waits to be seen is seen. */
    async scroll() {
      const page = document.scrollingElement ?? document.documentElement;
      /** @param {Element} el */
      const room = (el) => (el === page || /auto|scroll/.test(getComputedStyle(el).overflowY) ? el.scrollHeight - el.clientHeight : 0);
      const box = room(page) > 0 ? page : [...elements.values()].reduce((most, el) => (room(el) > room(most) ? el : most), page);
      const end = room(box);
      for (let screens = 0; screens < 40; screens++) {
        box.scrollBy({ top: box.clientHeight * 0.9, behavior: "instant" });
        await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
        if (box.scrollTop >= end - 1) break;
      }
    },
  };
}
