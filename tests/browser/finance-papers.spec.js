import { readFileSync } from "node:fs";
import { inflateRawSync } from "node:zlib";
import { expect, expectAccessible, expectOutput, field, test } from "./support/test.js";

const LINKS_V1 = readFileSync(new URL("../fixtures/v1/links.txt", import.meta.url), "utf8").trim().split("\n");
/** One GPU, bought for 12,000, that brings in 1,000 a month for two years. */
const BOUGHT =
  "#/ladder?itemised=1&gpus=1&price_per_gpu=12000&life_months=24&colo_per_gpu=0&other_cost=0&hours=500&billable=100&allocated=100&rate=2";

/** Presses Excel, and gives the file's name and the text of each of its parts. */
async function workbook(page) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.locator("[data-action=excel]").click()]);
  const zip = readFileSync(await download.path());
  const parts = {};
  // The zip's last record points to its directory, and each entry there to a part.
  for (let at = zip.readUInt32LE(zip.length - 6); zip.readUInt32LE(at) === 0x02014b50; ) {
    const [nameEnd, header] = [at + 46 + zip.readUInt16LE(at + 28), zip.readUInt32LE(at + 42)];
    const start = header + 30 + zip.readUInt16LE(header + 26) + zip.readUInt16LE(header + 28);
    parts[zip.toString("utf8", at + 46, nameEnd)] = inflateRawSync(zip.subarray(start)).toString();
    at = nameEnd + zip.readUInt16LE(at + 30);
  }
  return { name: download.suggestedFilename(), parts, summary: parts["xl/worksheets/sheet1.xml"] };
}

async function expectOnePage(page) {
  for (const format of ["A4", "Letter"]) {
    const pdf = await page.pdf({ format });
    expect(pdf.toString("latin1").match(/\/Type \/Page\b/g), format).toHaveLength(1);
  }
}

test("the life view follows the inputs, and explains a none", async ({ page }) => {
  await page.goto(`${BOUGHT}&view=life`);
  await expectOutput(page, "npv", 12_000);
  await expectOutput(page, "payback_month", 12);
  await expect(page.locator(".view")).toContainText("before tax and debt");
  await expectAccessible(page);
  await field(page, "rate").fill("0.5");
  await expect(page.locator("[data-output=payback_month]")).toHaveAttribute("data-value", "none");
  await expect(page.locator(".view")).toContainText("Because cumulative cash ends its life below zero");
});

test("the writer loads at the first press, and gives a workbook with a chart and no macros", async ({ page, site }) => {
  await page.goto("#/ladder?view=compare");
  await page.getByLabel("Name", { exact: true }).fill("Plan B");
  expect(site.requests.filter(({ url }) => url.includes("export_worker"))).toEqual([]);
  const { name, parts, summary } = await workbook(page);
  expect(name).toBe("gpu-breakeven-Plan-B.xlsx");
  expect(summary).toContain("<v>This node loses $1,894 a month.</v>");
  expect(parts["xl/workbook.xml"]).toContain('name="out_profit"');
  expect(Object.keys(parts).filter((part) => /chart1\.xml|vba/i.test(part))).toEqual(["xl/charts/chart1.xml"]);
});

test("imported months go into the workbook as numbers, after a reload too", async ({ page }) => {
  const bill = "Date,GPU hours,Amount\n2026-03-31,2920,6001\n2026-04-30,3000,6502\n";
  await page.goto("#/import");
  await page.locator("input[type=file]").setInputFiles({ name: "bill.csv", mimeType: "text/csv", buffer: Buffer.from(bill) });
  await page.locator("[data-apply=ladder]").click();
  await page.reload();
  const { parts } = await workbook(page);
  const [, number] = parts["xl/workbook.xml"].match(/name="Measured" sheetId="(\d+)"/);
  for (const hours of [2920, 3000]) expect(parts[`xl/worksheets/sheet${number}.xml`]).toContain(`<v>${hours}</v>`);
  expect(parts["xl/sharedStrings.xml"]).toContain("Measured: bill.csv");
});

test("a writer that cannot load says so, and is tried again", async ({ page, site }) => {
  await page.goto("#/fee");
  await expect(page.locator(".view .bars").first()).toBeVisible();
  site.down = true;
  await page.locator("[data-action=excel]").click();
  await expect(page.getByRole("alert")).toContainText("could not be loaded");
  site.down = false;
  expect((await workbook(page)).name).toBe("gpu-breakeven-fee.xlsx");
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("the memo holds what a signer needs, and prints alone", async ({ page }) => {
  await page.clock.setFixedTime("2027-05-01T12:00:00Z");
  await page.goto("#/ladder?monthly_cost=5256&monthly_cost.low=4256&monthly_cost.high=6256&rate.source=typed");
  await page.locator("[data-action=memo]").click();
  const memo = page.locator(".memo");
  for (const words of [
    "Does my node pay?",
    "just breaks even",
    "The answer flips at",
    "the chance that it pays is 50%",
    "Rate: $1.50 / GPU-h typed",
    "What is left out",
    "May 1, 2027 with GPU Break-even 1.",
  ]) {
    await expect(memo).toContainText(words);
  }
  await expect(memo.getByRole("link")).toHaveAttribute("href", /#\/ladder\?v=1&.*monthly_cost=5256&.*currency=USD$/);
  await expectAccessible(page);
  await page.emulateMedia({ media: "print" });
  expect(await page.locator("body").innerText()).toBe(await memo.innerText());
});

test("a right-to-left file name leaves the memo's words in order, and a long name wraps", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await page.goto(`#/ladder?view=memo&billable=70&billable.measured=${encodeURIComponent("דוח, 31 days")}`);
  await page.getByLabel("Name", { exact: true }).fill("W".repeat(80));
  await expect(page.locator(".memo")).toContainText("WWWW");
  const isInOrder = await page.locator(".memo bdi").first().evaluate((name) => {
    const after = new Range();
    after.selectNodeContents(name.parentNode);
    after.setStartAfter(name);
    return [...after.getClientRects()].every(({ left, top, width }) => !width || left >= name.getBoundingClientRect().right - 1 || top > name.getBoundingClientRect().top + 5);
  });
  expect(isInOrder).toBe(true);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
});

for (const link of LINKS_V1) {
  const everyInputInUse = link.replaceAll(/=0(?=&)/g, "=1");
  const values = [...everyInputInUse.matchAll(/&(\w+)=(-?[\d.]+)/g)];
  const ranges = values.map(([, id, value]) => `&${id}.low=${value}&${id}.high=${value}`).join("");
  const sources = values.slice(0, 6).map(([, id]) => `&${id}.measured=${`${id}-export.csv, `.repeat(9)}`);

  test(`a memo for ${link.split(/[/?]/)[1]} is one page, however full, in a wide font`, async ({ page }) => {
    await page.goto("#/ladder");
    await page.evaluate(() => (document.body.style.fontFamily = "DejaVu Sans"));
    for (const [address, notes] of [
      [link, "Short"],
      [everyInputInUse, "Every input"],
      [everyInputInUse, "Long notes. ".repeat(60)],
      [everyInputInUse + ranges, "Every range"],
      [everyInputInUse + ranges + sources.join(""), "Notes that run on and on.\n".repeat(40)],
    ]) {
      await page.goto(`${address}&view=memo`);
      await page.getByLabel("Notes").fill(notes);
      await expect(page.locator(".memo")).toContainText(notes.slice(0, 20));
      await expectOnePage(page);
    }
  });
}

test.describe("in a German browser", () => {
  test.use({ locale: "de-DE" });

  test("the page, the memo and the workbook say the same", async ({ page }) => {
    await page.goto("#/ladder?currency=EUR&rate.low=1.2&rate.high=2.6&view=whatif");
    await field(page, "monthly_cost").fill("7.250,40");
    const verdict = "This node loses 1.994\u00a0€ a month.";
    await expect(page.locator("[data-verdict]")).toHaveText(verdict);
    await page.locator("[data-action=memo]").click();
    const { summary } = await workbook(page);
    expect(summary).toContain(`<v>${verdict}</v>`);
    for (const words of [verdict, "2,07\u00a0€"]) {
      await expect(page.locator(".memo")).toContainText(words);
      expect(summary).toContain(words);
    }
    // Above 2.069, the triangle from 1.2 to 2.6 that peaks at 1.5 holds 0.531² / (1.4 × 1.1) of its area.
    await expect(page.locator(".memo")).toContainText(/that it pays is 18,3\s%/);
    expect(summary).toMatch(/that it pays is 18,3\s?%/);
  });
});
