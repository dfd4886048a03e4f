// Draws the charts, if ECharts loaded, and filters the sessions. The page is
// whole without it.

/** Draws each chart that the page has an option for. */
function drawCharts() {
  const echarts = window.echarts;
  if (!echarts) return;
  const plots = [...document.querySelectorAll(".plot")].filter((plot) => plot instanceof HTMLElement);
  // All take their places first: one that was drawn alone would keep the width of its whole row.
  for (const plot of plots) {
    plot.hidden = false;
    plot.style.height = `${plot.dataset.height}px`;
  }
  const theme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : null;
  for (const plot of plots) {
    try {
      const chart = echarts.init(plot, theme, { renderer: "svg" });
      const option = JSON.parse(plot.dataset.option ?? "{}");
      // Rich-text tooltips are drawn, so no label is ever parsed as HTML.
      chart.setOption({ ...option, backgroundColor: "transparent", animation: false, tooltip: { renderMode: "richText" } });
      new ResizeObserver(() => chart.resize()).observe(plot);
    } catch (error) {
      // Its table still shows, and the other charts and the filters still work.
      plot.hidden = true;
      console.error(error);
    }
  }
}

/**
 * Returns what a session can be filtered by, such as "route:tool".
 * @param {Element} session
 */
const tagsOf = (session) => session.getAttribute("data-tags")?.split(" ") ?? [];

/**
 * Returns the filters' fields.
 * @param {HTMLFormElement} form
 */
const fieldsOf = (form) => [...form.elements].filter((field) => field instanceof HTMLSelectElement || field instanceof HTMLInputElement);

/**
 * Shows the pairs that have a session which passes every filter, and counts those sessions.
 * @param {HTMLFormElement} form
 */
function applyFilters(form) {
  const { words, ...chosen } = Object.fromEntries(new FormData(form));
  const wanted = Object.entries(chosen).filter(([, value]) => value !== "").map(([name, value]) => `${name}:${value}`);
  const text = String(words).trim().toLowerCase();
  const count = { n: 0, of: 0, found: 0, positive: 0 };
  for (const pair of document.querySelectorAll("details.pair")) {
    const mentions = text === "" || pair.textContent?.toLowerCase().includes(text);
    let shown = false;
    for (const session of pair.querySelectorAll(".session")) {
      const tags = tagsOf(session);
      count.of += Number(tags.includes(`run:${chosen.run}`));
      if (mentions && wanted.every((tag) => tags.includes(tag))) {
        shown = true;
        count.n++;
        count.positive += Number(tags.includes("positive"));
        count.found += Number(tags.includes("outcome:found"));
      }
    }
    pair.toggleAttribute("hidden", !shown);
  }
  const output = form.querySelector("output");
  if (!output) return;
  const wording = (output.dataset.count ?? "") + (count.positive > 0 && !chosen.outcome ? (output.dataset.found ?? "") : "");
  output.value = Object.entries(count).reduce((line, [name, value]) => line.replace(`{${name}}`, String(value)), wording);
}

/**
 * Writes the filters into the page's address, so that a link brings the same view.
 * @param {HTMLFormElement} form
 */
function keepInAddress(form) {
  const query = new URLSearchParams(fieldsOf(form).filter((field) => field.value !== "").map((field) => [field.name, field.value]));
  history.replaceState(null, "", `?${query}`);
}

/**
 * Opens the session that the address names, and drops any filter that would hide it.
 * @param {HTMLFormElement} form
 */
function reveal(form) {
  const session = document.getElementById(location.hash.slice(1));
  const pair = session?.closest("details");
  if (!session || !pair) return;
  if (pair.hidden) {
    const run = tagsOf(session).find((tag) => tag.startsWith("run:")) ?? "";
    for (const field of fieldsOf(form)) field.value = field.name === "run" ? run.slice("run:".length) : "";
    applyFilters(form);
  }
  pair.open = true;
  session.scrollIntoView();
}

addEventListener("DOMContentLoaded", () => {
  drawCharts();
  const form = document.querySelector("form.filters");
  if (!(form instanceof HTMLFormElement)) return;
  const query = new URLSearchParams(location.search);
  for (const field of fieldsOf(form)) {
    const first = field.value;
    field.value = query.get(field.name) ?? first;
    field.value ||= first; // the address may name a value that this report lacks
  }
  form.hidden = false;
  form.addEventListener("input", () => {
    applyFilters(form);
    keepInAddress(form);
  });
  form.addEventListener("submit", (event) => event.preventDefault());
  addEventListener("hashchange", () => reveal(form));
  applyFilters(form);
  if (location.search && !location.hash) form.scrollIntoView();
  reveal(form);
});
