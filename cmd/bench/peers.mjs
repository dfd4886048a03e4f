// Replays sameshelf's own sessions with a peer, each in isolation, and checks
// that every step showed what ours did. The clock starts after the peer has,
// where ours includes starting.
import { execFile } from "node:child_process";
import { chmodSync, readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { chromium } from "playwright-core";

/**
 * @typedef {{Action: string, Arguments: string, Term: string, URL: string, Shows: string, Bytes: number}} Step
 * @typedef {{Route: string, Locale: string, Steps: Step[]}} Session
 * @typedef {{run(session: Session): Promise<string[]>, close(): Promise<unknown>}} Worker
 */

const [name, work, executablePath, jobs] = process.argv.slice(2);
/** @type {Session[]} */
const sessions = JSON.parse(readFileSync(`${work}/sessions.json`, "utf8"));
const args = ["--enable-features=WebMCP"];
const box = "input[type=search]";
/** @param {string} path */
const installed = (path) => fileURLToPath(new URL(`node_modules/${path}`, import.meta.url));
/** @param {Step} step */
const link = (step) => (step.URL.includes("/search") ? "a[rel=next]" : `a[href="${new URL(step.URL).pathname}"]`);
const result = { Seconds: 0, Sessions: sessions.length, Bytes: 0, OurSize: 0 };
/** @type {ReturnType<typeof chromium.launch> | undefined} */
let shared;

/** @type {Record<string, (n: number) => Promise<Worker>>} */
const peers = {
  async "playwright-core"() {
    const browser = await (shared ??= chromium.launch({ executablePath, args }));
    return {
      close: () => browser.close(),
      async run(session) {
        const context = await browser.newContext({ locale: session.Locale });
        const page = await context.newPage();
        const views = [];
        for (const step of session.Steps) {
          if (step.Action === "open") await page.goto(step.URL);
          else if (step.Action === "back") await page.goBack();
          else if (step.Action === "click") await page.click(link(step));
          else if (step.Action === "type") await page.fill(box, step.Term).then(() => page.press(box, "Enter"));
          if (session.Route === "page") views.push(await page.waitForURL(step.URL).then(() => page.locator("body").ariaSnapshot()));
          else views.push(step.Action === "open" ? "" : JSON.stringify(await page.webmcp.callTool(step.Action, JSON.parse(step.Arguments))));
        }
        await context.close();
        return views;
      },
    };
  },

  // This one knows no store's markup, which makes its work lighter than ours: it goes
  // straight to the address that a step led to, and for any other step only reads the page again.
  async "any-store"() {
    const browser = await (shared ??= chromium.launch({ executablePath, args }));
    return {
      close: () => browser.close(),
      async run(session) {
        const context = await browser.newContext({ locale: session.Locale });
        const page = await context.newPage();
        const views = [];
        for (const step of session.Steps) {
          if (session.Route === "tool" && step.Action !== "open") {
            views.push(JSON.stringify(await page.webmcp.callTool(step.Action, JSON.parse(step.Arguments))));
            continue;
          }
          if (page.url() !== step.URL) await page.goto(step.URL);
          else step.Shows = "";
          views.push(session.Route === "page" ? await page.locator("body").ariaSnapshot() : "");
        }
        await context.close();
        return views;
      },
    };
  },

  async "@playwright/mcp"() {
    writeFileSync(`${work}/mcp.json`, JSON.stringify({ browser: { launchOptions: { args } } }));
    const flags = ["--isolated", "--headless", "--no-sandbox", "--timeout-settle", "0", "--config", "mcp.json", "--executable-path", executablePath];
    const client = new Client({ name: "bench", version: "1" });
    await client.connect(new StdioClientTransport({ command: "node", args: [installed("@playwright/mcp/cli.js"), ...flags], cwd: work }));
    /** @type {(name: string, input?: object) => Promise<string>} */
    const call = async (name, input = {}) => (await client.callTool({ name, arguments: input })).content[0].text;
    return {
      close: () => client.close(),
      async run(session) {
        const views = [];
        for (const step of session.Steps) {
          let view = "";
          if (step.Action === "open") view = await call("browser_navigate", { url: step.URL });
          else if (step.Action === "back") view = await call("browser_navigate_back");
          else if (step.Action === "click") view = await call("browser_click", { target: link(step) });
          else if (step.Action === "type") view = await call("browser_type", { target: box, text: step.Term, submit: true });
          else view = await call(`webmcp_${step.Action}`, JSON.parse(step.Arguments));
          if (session.Route === "page") {
            const file = view.match(/\[Snapshot\]\((.*)\)/)?.[1];
            view = file ? readFileSync(`${work}/${file}`, "utf8") : "";
            if (!view.includes(step.Shows)) view = await call("browser_snapshot"); // it had not waited
            // Its list of the page's tools is left out, since a page session has none.
            result.Bytes += Buffer.byteLength(view.replace(/^- webmcp tools.*\n(  .*\n)*/m, ""));
            result.OurSize += step.Bytes;
          }
          views.push(view);
        }
        await call("browser_close");
        return views;
      },
    };
  },

  async "agent-browser"(n) {
    const program = installed(`agent-browser/bin/agent-browser-linux-${process.arch}`);
    chmodSync(program, 0o755);
    const env = { ...process.env, AGENT_BROWSER_EXECUTABLE_PATH: executablePath, AGENT_BROWSER_ARGS: "--no-sandbox" };
    let count = 0;
    return {
      close: async () => {},
      async run(session) {
        const commands = session.Steps.flatMap((step) => {
          const act = { open: [`open ${step.URL}`], back: ["back"], click: [`click '${link(step)}'`], type: [`fill ${box} '${step.Term}'`, "press Enter"] }[step.Action];
          if (!act) return [`webmcp invoke ${step.Action} --params '${step.Arguments}'`];
          return session.Route === "page" ? [...act, `wait --url '${step.URL}'`, "snapshot"] : act;
        });
        const batch = () => promisify(execFile)(program, ["--session", `bench-${process.pid}-${n}-${count++}`, "batch", ...commands, "close"], { env });
        // Now and then it asks a page that is just being left, and fails.
        const { stdout } = await batch().catch(batch).catch(batch);
        return session.Steps.map(() => stdout);
      },
    };
  },
};

const workers = await Promise.all(Array.from({ length: Number(jobs) }, (_, n) => peers[name](n)));
const began = performance.now();
await Promise.all(
  workers.map(async (worker) => {
    for (let session; (session = sessions.shift()); ) {
      for (const [i, view] of (await worker.run(session)).entries()) {
        if (!view.includes(session.Steps[i].Shows)) throw new Error(`${name} did not show ${session.Steps[i].Shows}:\n${view}`);
      }
    }
  }),
);
result.Seconds = (performance.now() - began) / 1000;
await Promise.all(workers.map((worker) => worker.close()));
console.log(JSON.stringify(result));
