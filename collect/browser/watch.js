// Runs in every document before the page's own scripts. It tells when the page
// has finished reacting, and keeps the session in one tab.

/** @param {{noTools: boolean}} settings */
function watchPage(settings) {
  const later = window.setTimeout.bind(window);

  // Work that the page has promised to do soon: short timers, animation frames
  // and response bodies. A callback that keeps coming back is a clock, not a
  // reaction, and stops counting.
  /** @type {Set<unknown>} */
  const pending = new Set();
  /** @type {Map<string, number>} */
  const fired = new Map();
  /** @type {Map<string, string>} the source of each callback that has yet to run */
  const scheduled = new Map();
  /** @type {(() => void)[]} */
  const waiting = [];
  /** @param {unknown} work */
  const done = (work) => {
    if (pending.delete(work) && pending.size === 0) for (const wake of waiting.splice(0)) wake();
  };

  /**
   * @param {"setTimeout" | "requestAnimationFrame"} start
   * @param {"clearTimeout" | "cancelAnimationFrame"} cancel
   */
  const count = (start, cancel) => {
    const scope = /** @type {any} */ (window);
    const [begin, end] = [scope[start].bind(window), scope[cancel].bind(window)];
    scope[start] = (/** @type {any} */ callback, delay = 0, /** @type {any[]} */ ...rest) => {
      if (typeof callback !== "function" || delay > 1000) return begin(callback, delay, ...rest);
      const source = delay + Function.prototype.toString.call(callback).slice(0, 200);
      const id = begin(
        (/** @type {any[]} */ ...values) => {
          fired.set(source, (fired.get(source) ?? 0) + 1);
          scheduled.delete(start + id);
          try {
            callback(...values);
          } finally {
            done(start + id);
          }
        },
        delay,
        ...rest,
      );
      scheduled.set(start + id, source);
      if ((fired.get(source) ?? 0) < (delay < 50 ? 10 : 2)) pending.add(start + id);
      return id;
    };
    scope[cancel] = (/** @type {number} */ id) => {
      end(id);
      scheduled.delete(start + id);
      done(start + id);
    };
  };
  count("setTimeout", "clearTimeout");
  count("requestAnimationFrame", "cancelAnimationFrame");

  for (const name of /** @type {const} */ (["json", "text"])) {
    const read = Response.prototype[name];
    Response.prototype[name] = function () {
      const body = read.call(this);
      pending.add(body);
      return body.finally(() => done(body));
    };
  }

  // A request for an answer that may not be stored never ends until its body is
  // read, so one that the page ignores, as analytics do, is drained here.
  const fetch = window.fetch.bind(window);
  window.fetch = async (...request) => {
    const response = await fetch(...request);
    const drain = () => response.bodyUsed || response.body?.locked || response.clone().arrayBuffer().catch(() => {});
    if (response.type === "opaque" || response.headers.get("cache-control")?.includes("no-store")) later(drain, 10);
    return response;
  };

  const nextTask = () =>
    new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = resolve;
      port2.postMessage(0);
    });

  let inputs = 0;
  for (const type of ["pointerdown", "keydown"]) {
    addEventListener(type, (event) => void (event.isTrusted && inputs++), true);
  }

  if (settings.noTools && document.modelContext) {
    // The page's script goes on as if its tools had been registered.
    Object.getPrototypeOf(document.modelContext).registerTool = async () => {};
  }

  // No request shows what goes over a WebSocket, so a message that a click may
  // have meant as a write is held back here.
  let holding = false;
  /** @type {string[]} */
  const held = [];
  const { send } = WebSocket.prototype;
  /** @param {string} address */
  const hold = (address) => holding && held.push(address) > 0;
  WebSocket.prototype.send = function (message) {
    /** @type {typeof hold} */
    let ask = hold;
    try {
      ask = /** @type {any} */ (top).__sameshelf.hold;
    } catch {
      // A frame from another origin decides for itself.
    }
    if (!ask(this.url)) send.call(this, message);
  };

  // A link or script that asks for a new tab gets this one.
  addEventListener(
    "click",
    (event) => {
      const link = event.composedPath().find((node) => node instanceof HTMLAnchorElement);
      if (link && window === top) link.target = "_self";
    },
    true,
  );
  addEventListener("submit", (event) => void (event.target instanceof HTMLFormElement && event.target.target === "_blank" && (event.target.target = "_self")), true);
  const open = window.open.bind(window);
  window.open = (address, ...rest) => {
    const asked = window.event?.type === "click" && address && window === top;
    if (!asked) return open(address, ...rest);
    location.assign(address);
    return null;
  };

  return {
    hold,
    /**
     * An action is coming, so its timers count afresh, all but the clocks that are still running.
     * @param {boolean} mayWrite whether it may send over a WebSocket
     */
    begin(mayWrite) {
      holding = !mayWrite;
      const ticking = new Set(scheduled.values());
      for (const source of fired.keys()) if (!ticking.has(source)) fired.delete(source);
    },
    /** Resolves, with the number of input events so far and the sockets that were held, once the page is quiet. */
    async quiet() {
      const limit = performance.now() + 3000;
      do {
        if (pending.size > 0) await new Promise((wake) => (waiting.push(() => wake(0)), later(wake, limit - performance.now())));
        await nextTask();
        await nextTask();
      } while (pending.size > 0 && performance.now() < limit);
      pending.clear();
      return { inputs, held: held.splice(0) };
    },
    /** Resolves once menus and drawers have finished opening. */
    async still() {
      const moving = document.getAnimations().filter((a) => Number(a.effect?.getComputedTiming().endTime) <= 700);
      if (moving.length > 0) await Promise.race([Promise.allSettled(moving.map((a) => a.finished)), new Promise((r) => later(r, 700))]);
    },
  };
}
