// Opens three reports in Chromium. No request leaves the browser.
//
//   node browser.mjs CHROMIUM PINNED SERIES HOSTILE
//
// PINNED is one run in English that links to ECharts. SERIES is two runs in
// Chinese, and HOSTILE is full of markup; both inline it.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import { chromium } from "playwright-core";

const [executablePath, pinned, series, hostile] = process.argv.slice(2);
const require = createRequire(import.meta.url);
const echarts = readFileSync(require.resolve("echarts/dist/echarts.min.js"), "utf8");
const release = `https://cdn.jsdelivr.net/npm/echarts@${require("echarts/package.json").version}/dist/echarts.min.js`;
const browser = await chromium.launch({ executablePath });
after(() => browser.close());

// open loads a page. `served` is the answer to a request for the pinned release.
async function open(t, dir, file, { served = echarts, ...options } = {}) {
  const page = await browser.newPage({ viewport: { width: 1100, height: 800 }, ...options });
  page.setDefaultTimeout(60_000);
  t.after(() => page.close());
  const requests = [];
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  await page.route(/^https?:/, (route) => {
    requests.push(route.request().url());
    if (route.request().url() !== release) return route.abort();
    return route.fulfill({ body: served, contentType: "text/javascript", headers: { "access-control-allow-origin": "*" } });
  });
  await page.goto(pathToFileURL(join(dir, file)).href);
  return { page, requests, errors };
}

for (const [name, dir] of Object.entries({ pinned, series, hostile })) {
  for (const file of ["index.html", "explore.html"]) {
    test(`${name} ${file} is accessible, fits any screen and has no dead link`, async (t) => {
      const { page, requests, errors } = await open(t, dir, file);
      assert.deepEqual(errors, []);
      assert.deepEqual(requests, dir === pinned && file === "explore.html" ? [release] : []);
      assert.equal(await page.locator("evil, img").count(), 0);

      const { links, ids } = await page.evaluate(() => ({
        links: [...document.querySelectorAll("a[href^='#']")].map((a) => a.hash.slice(1)),
        ids: [...document.querySelectorAll("[id]")].map((e) => e.id),
      }));
      assert.ok(links.length > 3);
      assert.deepEqual(links.filter((link) => !ids.includes(link)), []);
      assert.equal(new Set(ids).size, ids.length);

      // The first few folds of each section stand for the rest.
      await page.evaluate(() => document.querySelectorAll("details:nth-of-type(-n+3)").forEach((d) => (d.open = true)));
      await page.evaluate(axe.source);
      for (const [colorScheme, width] of [["light", 1100], ["dark", 360]]) {
        await page.emulateMedia({ colorScheme });
        await page.setViewportSize({ width, height: 800 });
        const found = await page.evaluate(() => axe.run({ resultTypes: ["violations"] }).then((r) => r.violations));
        assert.deepEqual(found.map((v) => `${colorScheme}: ${v.id}: ${v.nodes[0].html}`), []);
      }

      await page.evaluate(() => document.querySelectorAll("details").forEach((d) => (d.open = true)));
      for (const width of [768, 320]) {
        await page.setViewportSize({ width, height: 800 });
        const widest = await page.evaluate(async () => {
          for (let i = 0; i < 2; i++) await new Promise(requestAnimationFrame); // the charts resize
          return document.documentElement.scrollWidth;
        });
        assert.equal(widest, width);
      }
    });
  }
}

test("a chart's words keep clear of its lines and of each other", async (t) => {
  const { page } = await open(t, pinned, "index.html");
  for (const width of [1100, 768, 360]) {
    await page.setViewportSize({ width, height: 800 });
    assert.equal(await page.locator(".chart:visible").count(), 2);
    const collisions = await page.evaluate(() => {
      const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
      const parts = [...document.querySelectorAll(".chart :is(text, circle, .goal)")];
      return parts
        .filter((a) => a.matches("text") && parts.some((b) => a !== b && meet(a.getBoundingClientRect(), b.getBoundingClientRect())))
        .map((a) => a.textContent);
    });
    assert.deepEqual(collisions, []);
  }
});

test("print shows what is folded, and the failing sessions", async (t) => {
  const { page } = await open(t, pinned, "index.html");
  await page.emulateMedia({ media: "print" });
  const shown = (selector) => page.locator(selector).first().evaluate((e) => e.checkVisibility());
  assert.deepEqual([await shown("#setup details table"), await shown("#evidence")], [true, true]);
});

test("with scripts off, each chart has its table, and a mark opens its session", async (t) => {
  const explorer = (await open(t, series, "explore.html", { javaScriptEnabled: false })).page;
  assert.equal(await explorer.locator(".plot:visible, form:visible").count(), 0);
  assert.equal(await explorer.locator("section:has(.plot):not(:has(table:visible))").count(), 0);
  const { page } = await open(t, pinned, "index.html", { javaScriptEnabled: false });
  const mark = page.locator("a.m[href^='#']").first();
  const session = page.locator(await mark.getAttribute("href"));
  await mark.click();
  await session.waitFor();
});

for (const [name, dir, labels] of [
  ["the pinned release", pinned, [/Chinese.*tools/s, /Seconds/]],
  ["an inlined script", series, [/中文/, /中文/, /用时/]],
  ["hostile labels", hostile, [/English/, /Seconds/]],
]) {
  test(`explore.html draws its charts with ${name}`, async (t) => {
    const { page } = await open(t, dir, "explore.html");
    const drawn = await page.locator(".plot:visible svg").allTextContents();
    assert.equal(drawn.length, labels.length);
    labels.forEach((label, i) => assert.match(drawn[i], label));
    // On a fresh load, with no resize to set them right.
    const boxes = await Promise.all((await page.locator(".plot:visible svg").all()).map((svg) => svg.boundingBox()));
    const meet = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
    assert.deepEqual(boxes.filter((a) => boxes.some((b) => a !== b && meet(a, b))), []);
  });
}

test("a script that fails the integrity check does not run, and the filters still work", async (t) => {
  const { page } = await open(t, pinned, "explore.html", { served: `${echarts};` });
  assert.equal(await page.evaluate(() => typeof window.echarts), "undefined");
  const left = async () => [await page.locator("details.pair:visible").count(), (await page.locator("output").textContent()).match(/\d+/g).map(Number)];
  assert.deepEqual((await left())[0], 96);
  await page.selectOption("[name=outcome]", "timeout");
  assert.deepEqual(await left(), [12, [12, 192]]);
  await page.fill("[name=words]", "MUG-11");
  await page.reload(); // the address keeps the view
  assert.deepEqual(await left(), [2, [2, 192]]);
  await page.selectOption("[name=route]", "page");
  await page.selectOption("[name=language]", "en");
  assert.deepEqual(await left(), [0, [0, 192]]);
  await page.evaluate(() => (location.hash = "r1_mug-1_zh_tool_1"));
  await page.locator("#r1_mug-1_zh_tool_1").waitFor();
});

test("a pair opens side by side, with the qualifying variant marked at its step", async (t) => {
  const { page } = await open(t, hostile, "explore.html");
  const pair = page.locator("details.pair").first();
  await pair.locator("summary").click();
  const [left, right] = await Promise.all((await pair.locator(".session").all()).map((s) => s.boundingBox()));
  assert.ok(left.y === right.y && left.x + left.width <= right.x);
  const steps = await pair.locator(".steps li").allTextContents();
  assert.deepEqual(steps.map((step) => step.includes("★ ")), [false, true]);
});
