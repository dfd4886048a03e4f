// An outside agent, on the MCP project's own client. Its request says how to behave.
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";

const [config, prompt, notes] = process.argv.slice(2);
const { url } = JSON.parse(readFileSync(config, "utf8")).mcpServers.store;
const request = prompt.split("\n\n").at(-2);
if (request === "crash") throw new Error("out of ideas");

const client = new Client({ name: "outside", version: "1" });
await client.connect(new StreamableHTTPClientTransport(new URL(url)));
const { tools } = await client.listTools();
const wrongAddress = (await fetch(new URL("/mcp", url), { method: "POST" })).status;
const found = request === "guess" ? null : await client.callTool({ name: "find", arguments: { query: "马克杯" } });
if (request === "shop") {
  const sameURL = url === process.env.SAMESHELF_MCP_URL;
  const samePrompt = prompt === readFileSync(0, "utf8");
  const seen = { url, tools, found, wrongAddress, sameURL, samePrompt, files: readdirSync("."), secret: process.env.RIG_HEADER ?? null };
  writeFileSync(notes, JSON.stringify(seen));
}
if (request === "stray") await client.callTool({ name: "add_to_cart", arguments: {} });
if (request !== "quit") await client.callTool({ name: "finish", arguments: { shortlist: [{ variant: "MUG-R", facts: { price: 9 } }] } });
await client.close();
