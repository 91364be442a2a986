// Lighthouse's mobile scores for a first visit, from a server that gzips. Each figure is the median of three runs.

import { once } from "node:events";
import { createServer } from "node:net";
import { chromium } from "@playwright/test";
import lighthouse from "lighthouse";
import { launchOptions } from "../tests/browser/support/chromium.js";
import { DIST, serve } from "../tests/browser/support/server.js";
import { median } from "./support/percentile.js";

const TARGETS = { performance: 95, accessibility: 100 };
const METRICS = ["first-contentful-paint", "largest-contentful-paint", "total-blocking-time", "cumulative-layout-shift"];
const PAGES = { "start page": "index.html", calculator: "index.html#/ladder", embed: "embed.html#calculator=fee&lock=fee" };
/** These can show nothing until the program has loaded. They are reported, with no target. */
const OTHER_PAGES = { "link with figures": "index.html#/ladder?rate=2.5" };

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

async function audit(url) {
  const port = await freePort();
  const browser = await chromium.launch(launchOptions([`--remote-debugging-port=${port}`]));
  const { lhr } = await lighthouse(url, { port, onlyCategories: Object.keys(TARGETS), logLevel: "error" });
  await browser.close();
  return Object.fromEntries([
    ...Object.keys(TARGETS).map((id) => [id, Math.round(lhr.categories[id].score * 100)]),
    ...METRICS.map((id) => [id, +lhr.audits[id].numericValue.toFixed(id.includes("shift") ? 3 : 0)]),
    ["CPU index", Math.round(lhr.environment.benchmarkIndex)],
  ]);
}

const site = await serve(DIST, { gzip: true });
const rows = {};
for (const [name, address] of Object.entries({ ...PAGES, ...OTHER_PAGES })) {
  const runs = [await audit(site.url + address), await audit(site.url + address), await audit(site.url + address)];
  rows[name] = Object.fromEntries(Object.keys(runs[0]).map((id) => [id, median(runs.map((run) => run[id]))]));
  if (name in PAGES && Object.entries(TARGETS).some(([id, least]) => rows[name][id] < least)) process.exitCode = 1;
}
console.table(rows);
console.log(`Targets: ${JSON.stringify(TARGETS)}. ${process.exitCode ? "Missed" : "Met"}.`);
site.close();
