// How long a keystroke takes to reach the screen, beside the same keystroke in a plain page that only echoes it.

import { setTimeout } from "node:timers/promises";
import { chromium } from "@playwright/test";
import { launchOptions } from "../tests/browser/support/chromium.js";
import { serve } from "../tests/browser/support/server.js";
import { percentile } from "./support/percentile.js";

/** The pages take turns, so that a change in the machine's speed falls on the baseline as on the rest. */
const [TURNS, KEYS_A_TURN] = [10, 20];
const FRAME_MS = 16;
const MOST_TIMES_PLAIN = 3;
const MOST_TIMES_LADDER = 2;
const TYPING_PAUSE_MS = 80;
/** Eight batches that end by month 120, and twelve contracts with prepayments, each ending before its batch. */
const LARGEST_PLAN = [
  "#/plan?batches=8&contracts=12",
  ...Array.from({ length: 8 }, (_, index) => `batch${index + 1}_start=${5 + 8 * index}`),
  ...Array.from({ length: 12 }, (_, index) => {
    const [row, batch] = [`contract${index + 1}`, index % 8];
    return `${row}_batch=${batch + 1}&${row}_start=${5 + 8 * batch}&${row}_gpus=48&${row}_prepaid=10`;
  }),
].join("&");
const PAGES = [
  ["plain page", "plain.html", "rate"],
  ["ladder", "#/ladder", "rate"],
  ["fleet", "#/fleet?reserved_offer=1", "rent_rate"],
  ["fee", "#/fee", "hourly_cost"],
  ["inference", "#/inference", "api_price"],
  ["inference, the working", "#/inference?view=working", "api_price"],
  ["the largest plan", LARGEST_PLAN, "batch1_rate"],
];

/**
 * Times each keystroke from its event to the end of the frame that shows its verdict, less the idle wait for that frame.
 * The views under the verdict follow in the next frame, so the work up to the end of that one is reported too.
 */
function record() {
  const endOfFrame = () =>
    new Promise((resolve) =>
      requestAnimationFrame(() => {
        const [start, channel] = [performance.now(), new MessageChannel()];
        channel.port1.onmessage = () => resolve(performance.now() - start);
        channel.port2.postMessage(0);
      }),
    );
  const sample = () => {
    const [pressed, before] = [performance.now(), document.querySelector("h1").textContent];
    // Asked for before the page asks, so that it runs first in the second frame.
    const secondFrame = new Promise((resolve) => requestAnimationFrame(() => resolve(endOfFrame())));
    // Views update in microtasks, which have all run by the time the event has bubbled up to here.
    const handled = async () => {
      const script = performance.now() - pressed;
      let changed;
      requestAnimationFrame(() => (changed = document.querySelector("h1").textContent !== before));
      const verdict = script + (await endOfFrame());
      const rest = await secondFrame;
      console.log(changed ? `${verdict} ${verdict + rest}` : "NaN NaN");
    };
    addEventListener("input", handled, { once: true });
  };
  addEventListener("input", sample, { capture: true });
}

const [site, browser] = [await serve(), await chromium.launch(launchOptions())];
site.extra["plain.html"] = '<h1>0</h1><input name="rate" oninput="document.querySelector(`h1`).textContent = value">';

/** @returns {Promise<number[][]>} For each key, the time to the verdict and to the views. */
async function typeIn(page) {
  const timings = [];
  await page.bringToFront();
  for (let count = 1; count <= KEYS_A_TURN; count++) {
    // The page reports by itself, since asking it would add work to the frame being timed.
    const key = count % 2 ? String(1 + (count % 9)) : "Backspace";
    const [message] = await Promise.all([page.waitForEvent("console"), page.keyboard.down(key)]);
    await page.keyboard.up(key);
    await setTimeout(TYPING_PAUSE_MS);
    timings.push(message.text().split(" ").map(Number));
  }
  return timings;
}

const opened = [];
for (const [name, address, input] of PAGES) {
  const page = await browser.newPage({ viewport: { width: 1320, height: 840 }, serviceWorkers: "block" });
  await page.goto(site.url + address);
  await page.locator(`input[name=${input}]`).fill("2.");
  await page.evaluate(record);
  // To warm up.
  await typeIn(page);
  opened.push({ name, address, page, timings: [] });
}
for (let turn = 0; turn < TURNS; turn++) {
  for (const { page, timings } of opened) timings.push(...(await typeIn(page)));
}

const rows = {};
for (const { name, address, timings } of opened) {
  const [times, totals] = [0, 1].map((place) => timings.map((timing) => timing[place]));
  const [median, p95] = [0.5, 0.95].map((share) => +percentile(times, share).toFixed(1));
  const ratio = median / (rows["plain page"]?.["median ms"] ?? median);
  rows[name] = { "median ms": median, "95th percentile ms": p95, "× plain page": +ratio.toFixed(1), "with the views, median ms": +percentile(totals, 0.5).toFixed(1) };
  const isMissed = address === LARGEST_PLAN ? median > MOST_TIMES_LADDER * rows.ladder["median ms"] : p95 > FRAME_MS || ratio > MOST_TIMES_PLAIN;
  if (times.some(Number.isNaN) || isMissed) process.exitCode = 1;
}
console.table(rows);
console.log(`Target: 95% of keystrokes within ${FRAME_MS} ms, and a median of at most ${MOST_TIMES_PLAIN} times the plain page's. ` +
  `For the largest plan, at most ${MOST_TIMES_LADDER} times the ladder's. ${process.exitCode ? "Missed" : "Met"}.`);
await browser.close();
site.close();
