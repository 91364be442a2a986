import { readFile } from "node:fs/promises";
import { expect } from "./test.js";

export const sweep = (page) => page.locator("[data-sweep]");
export const menu = (page, key) => page.locator(`select[name=map-${key}]`);

export async function finished(page) {
  await expect(sweep(page)).toHaveAttribute("data-sweep", "done", { timeout: 80_000 });
  return { engine: await sweep(page).getAttribute("data-engine"), value: Number(await sweep(page).getAttribute("data-value")) };
}

/** Opens `ladder?x=…` in the "What if" view, and waits for its map. */
export async function openMap(page, link) {
  await page.goto(`#/${link}&view=whatif`);
  // The page hears of a new address only in a later task.
  await page.evaluate(() => new Promise(requestAnimationFrame));
  return finished(page);
}

export async function save(page, format) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name: `Save as ${format}` }).click()]);
  return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
}

/** The saved map: its axes' centres, and its rows from the lowest, with null for no result. */
export async function savedCells(page) {
  const [header, ...lines] = (await save(page, "CSV")).bytes.toString().trim().split("\r\n").map((line) => line.split(","));
  const numbers = (cells) => cells.slice(1).map((cell) => (cell === "" ? null : Number(cell)));
  return { xs: numbers(header), ys: lines.map((line) => Number(line[0])), rows: lines.map(numbers) };
}

/** For each cell on the canvas, from the lowest row: the limits of the legend's band that has its colour, or null. */
export const paintedBands = (page) =>
  page.evaluate(() => {
    const bands = new Map();
    let from = -Infinity;
    for (const band of document.querySelectorAll(".legend li")) {
      const to = Number(band.dataset.value ?? Infinity);
      bands.set(getComputedStyle(band).backgroundColor, [from, to]);
      from = to;
    }
    const canvas = document.querySelector("canvas");
    const { data, width } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const at = (start) => (data[start + 3] ? bands.get(`rgb(${data.slice(start, start + 3).join(", ")})`) : null);
    const row = (_, up) => Array.from({ length: width }, (_, across) => at(4 * ((width - 1 - up) * width + across)));
    return Array.from({ length: width }, row);
  });

/** Runs `prepare` in the sweep worker before any of its own code. */
export async function prepareWorker(page, prepare) {
  await page.context().route("**/sweep_worker.js", async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: `(${prepare})();\n${await response.text()}` });
  });
}

/** The % of the ladder's map, over rates of 1 to 4 and 20% to 100% billable, that lies beyond its hyperbola. */
export function payingShare(cost = 7150) {
  const k = cost / 5840;
  return (100 * (4 - k - k * Math.log(4 / k))) / (3 * 0.8);
}
export const LADDER = "ladder?x=rate:1:4&y=billable:20:100";
