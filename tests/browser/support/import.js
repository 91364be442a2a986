import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { expect } from "./test.js";

export const BILL = "Date,Tier,GPU hours,Amount\n2026-03-31,reserved,1000,1500.00\n2026-03-31,on-demand,1920,4500.00\n";
export const PANEL = '"Time","GPU 0","GPU 1"\n2026-01-01 00:00:00,0.8,0\n2026-01-01 01:00:00,0.4,0\n';
export const LOG = "timestamp, index, utilization.gpu [%]\n2026/01/01 00:00:00, 0, 10 %\n2026/01/01 01:00:00, 0, 50 %\n";

export const fixture = (path) => fileURLToPath(new URL(`../../../crates/import/tests/fixtures/${path}`, import.meta.url));
export const file = (name, content) => ({ name, mimeType: "application/octet-stream", buffer: Buffer.from(content) });
export const choose = (page, files) => page.locator("input[type=file]").setInputFiles(files);
export const expectStage = (page, stage, options) => expect(page.locator("[data-import]")).toHaveAttribute("data-import", stage, options);
export const measure = (page, id) => page.locator(`[data-measure=${id}]`);

export async function open(page, files, stage = "done") {
  await page.goto("#/import");
  await expectStage(page, "empty");
  await choose(page, files);
  await expectStage(page, stage);
}

/** A few megabytes that unpack to a little over 4 GB of comments. */
export function endless() {
  const comments = gzipSync(`# ${"x".repeat(2 ** 19)}\n`.repeat(16));
  return file("endless.gz", Buffer.concat([gzipSync("# TYPE up gauge\nup 1\n"), ...Array(520).fill(comments)]));
}
