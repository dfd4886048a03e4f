// Draws the charts, if ECharts loaded, and filters the sessions. The page is
// whole without it.

addEventListener("DOMContentLoaded", () => {
  const dark = matchMedia("(prefers-color-scheme: dark)").matches;
  for (const plot of document.querySelectorAll(".plot")) {
    if (!(plot instanceof HTMLElement) || !window.echarts) break;
    plot.hidden = false;
    plot.style.height = `${plot.dataset.height}px`;
    try {
      const chart = window.echarts.init(plot, dark ? "dark" : null, { renderer: "svg" });
      const option = JSON.parse(plot.dataset.option ?? "{}");
      // go-echarts has no option for this: a loss stays at the stage where it happened.
      for (const series of option.series) {
        if (series.type === "sankey") Object.assign(series, { nodeAlign: "left", layoutIterations: 0, left: 0, nodeGap: 14 });
      }
      // Rich-text tooltips are drawn, so no label is ever parsed as HTML.
      chart.setOption({ ...option, backgroundColor: "transparent", animation: false, tooltip: { renderMode: "richText" } });
      addEventListener("resize", () => chart.resize());
    } catch (error) {
      // Its table still shows, and the other charts and the filters still work.
      plot.hidden = true;
      console.error(error);
    }
  }

  const form = document.querySelector("form.filters");
  if (!(form instanceof HTMLFormElement)) return;
  const pairs = [...document.querySelectorAll("details[data-tags]")].filter((pair) => pair instanceof HTMLElement);
  const filter = () => {
    const { words, ...chosen } = Object.fromEntries(new FormData(form));
    const wanted = Object.values(chosen).filter((tag) => tag !== "");
    for (const pair of pairs) {
      const tags = pair.dataset.tags?.split(" ") ?? [];
      const mentions = pair.textContent?.toLowerCase().includes(String(words).trim().toLowerCase());
      pair.hidden = !mentions || !wanted.every((tag) => tags.includes(String(tag)));
    }
    const count = form.querySelector("output");
    if (count) count.value = `${pairs.filter((pair) => !pair.hidden).length} / ${pairs.length}`;
  };
  const reveal = () => {
    const target = document.getElementById(location.hash.slice(1));
    const pair = target?.closest("details");
    if (!pair) return;
    pair.hidden = false;
    pair.open = true;
    target?.scrollIntoView();
  };
  form.hidden = false;
  form.addEventListener("input", filter);
  form.addEventListener("submit", (event) => event.preventDefault());
  addEventListener("hashchange", reveal);
  filter();
  reveal();
});
