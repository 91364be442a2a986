import { expect, expectAccessible, expectOutput, expectValue, field, go, retype, test } from "./support/test.js";
import { finished } from "./support/whatif.js";

const verdict = (page) => page.locator("[data-verdict]");
const solved = (page, id) => page.locator(`[data-solvers=done] [data-solved=${id}]`);
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

async function paste(page, id, text) {
  await field(page, id).focus();
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await page.keyboard.press("ControlOrMeta+v");
}

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

test("a new user types two batches, a contract and a loan, and learns the renewal that keeps the covenant", async ({ page }) => {
  await page.goto("#/plan?batches=1&contracts=0&tax_rate=0");
  const along = async (...cells) => {
    for (const cell of cells) {
      await page.keyboard.type(cell);
      await page.keyboard.press("Tab");
    }
  };
  await field(page, "batch1_name").focus();
  await along("Oslo", "512", "32k", "1.4", "-17", "60", "10", "55", "2.90", "-15", "70", "0", "70", "12", "48");
  await press(page, "Add a batch");
  await expect(field(page, "batch2_name")).toBeFocused();
  await along("Luleå", "256", "$55,000", "1.8", "4");
  await press(page, "Add a contract");
  await expect(field(page, "contract1_name")).toBeFocused();
  await along("Acme", "1", "384", "2.35", "-5", "24", "10");

  await press(page, "Add a contract");
  await expect(field(page, "contract2_name")).toBeFocused();
  await along("", "1", "384", "1.8", "19", "24");
  // The worked case "the same with a renewal".
  await expectOutput(page, "npv", 15_383_130.18, 1);
  await expect(verdict(page)).toContainText("but breaks its covenant in Dec 2030");

  await page.goto("#/plan");
  await expect(verdict(page)).toContainText("breaks its covenant in Jun 2030");
  const renewal = solved(page, "contract1_covenant_rate");
  const rate = Number(await renewal.getAttribute("data-value"));
  await renewal.getByRole("button").click();
  await expect(field(page, "contract2_start")).toHaveValue("25");
  await expect(verdict(page)).not.toContainText("covenant");
  await retype(page, "contract2_rate", (rate - 0.01).toFixed(2));
  await expect(verdict(page)).toContainText("breaks its covenant");
});

test("a paste fills rows, keeps a faulty cell in place, and is one step to undo", async ({ page }) => {
  await page.goto("#/plan");
  await paste(page, "batch2_name", "Oslo\t64\t$30,000\r\n<b>Hall</b>\t32\tcall us\t1.2\tMar 2028\r\n");
  await expect(field(page, "batch3_start")).toHaveValue("15");
  await expect(field(page, "batch3_price_per_gpu")).toHaveValue("call us");
  await expect(page.locator("#fault-batch3_price_per_gpu")).toContainText("not a number");
  await expect(verdict(page)).toHaveCount(0);
  await expect(page.locator(".timeline")).toContainText("<b>Hall</b>");

  await press(page, "Remove Batch 2");
  await expect(field(page, "batch2_price_per_gpu")).toHaveValue("call us");
  await retype(page, "batch2_price_per_gpu", "41k");
  await expect(verdict(page)).toBeVisible();
  for (let step = 0; step < 3; step++) await page.keyboard.press("ControlOrMeta+z");
  await expectOutput(page, "npv", 3_809_681.97, 1);

  await retype(page, "contract1_batch", "3");
  await expect(page.locator("#fault-contract1_batch")).toContainText("There is no batch 3");
  await expect(page.locator("[data-action=excel]")).toBeDisabled();
});

test("undo straight after a key goes by that key, though the cell has not yet been drawn again", async ({ page }) => {
  await page.goto("#/plan");
  await retype(page, "batch1_gpus", "300");
  await field(page, "batch2_gpus").focus();
  await field(page, "batch2_gpus").evaluate((input) => {
    input.value = "many";
    input.dispatchEvent(new Event("input", { bubbles: true }));
    input.dispatchEvent(new KeyboardEvent("keydown", { key: "z", ctrlKey: true, bubbles: true }));
  });
  await expect(page.locator("[data-action=excel]")).toBeEnabled();
  await expect(page.locator("[data-action=undo]")).toBeEnabled();
  await expect(field(page, "batch1_gpus")).toHaveValue("300");
  await retype(page, "batch2_gpus", "64");
  await page.keyboard.press("ControlOrMeta+z");
  await expect(field(page, "batch2_gpus")).toHaveValue("128");
});

test("names and the start date survive a reload and a link, which holds only the rows in use", async ({ page, browser }) => {
  await page.goto("#/plan");
  await retype(page, "contract1_name", "A & B = 100%");
  await page.locator("select[name=start_year]").selectOption("2030");
  await press(page, "Copy Batch 1");
  await page.reload();
  await expect(field(page, "contract1_name")).toHaveValue("A & B = 100%");
  await page.locator("[data-action=copy-link]").click();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  expect(link).toContain("batch3_balloon=0");
  expect(link).not.toMatch(/batch4|contract2/);

  const other = await browser.newPage();
  await other.goto(link);
  await expect(field(other, "contract1_name")).toHaveValue("A & B = 100%");
  await expect(other.locator(".timeline")).toContainText("Jan 2030");
  expect(await verdict(other).textContent()).toBe(await verdict(page).textContent());
  await other.close();
});

test("a batch is filled from the catalogue, or from the fleet", async ({ page }) => {
  await page.goto("#/ladder");
  await retype(page, "gpus", "40");
  await go(page, "Does the business pay?");
  await page.locator("[data-action=take-fleet]").click();
  await expect(field(page, "batch1_gpus")).toHaveValue("40");

  await retype(page, "batch2_rate", "7");
  await page.locator("[data-action=catalogue]").click();
  await page.locator("select[name=batch2_gpu]").selectOption("h100-sxm");
  await expect(page.locator(".cell.catalogue input")).toHaveCount(2);
  await expect(field(page, "batch2_rate")).toHaveValue("7.00");
  await press(page, "Remove Batch 1");
  await expect(page.locator("select[name=batch1_gpu]")).toHaveValue("h100-sxm");
});

test("the statements, the chance of a breach, the memo and the workbook follow", async ({ page }) => {
  // The lowest cover is 1.069, and the covenant a right triangle that falls from 1 to 1.2.
  await page.goto("#/plan?covenant=1&covenant.high=1.2&view=whatif&z=min_cover&grid=16");
  await finished(page);
  await expectValue(page.locator("[data-output=breach_chance]"), 42.9, 0);

  await go(page, "Statements");
  await page.getByLabel("Month", { exact: true }).check();
  await expect(page.getByRole("row", { name: /^Revenue/ })).toContainText("$402,174$439,133");
  await page.locator("[data-action=memo]").click();
  await expect(page.locator(".memo")).toContainText("What keeps the covenant");
  expect((await page.pdf({ format: "A4" })).toString("latin1").match(/\/Type \/Page\b/g)).toHaveLength(1);
  const [download] = await Promise.all([page.waitForEvent("download"), page.locator("[data-action=excel]").click()]);
  expect(download.suggestedFilename()).toBe("gpu-breakeven-plan.xlsx");
});

test("a bill fills a batch's rate and billable share", async ({ page }) => {
  await page.goto("#/import");
  await page.getByRole("button", { name: /sample/i }).click();
  await page.locator("[data-apply=plan]").click();
  await expect(page.locator(".cell.measured input")).toHaveCount(2);
  await field(page, "batch1_rate").focus();
  await expect(page.locator("#help-batch1_rate")).toContainText("Source:");
});

test("on a phone every input is within reach, with the verdict in sight", async ({ page }) => {
  await page.goto("#/plan");
  await expect(solved(page, "debt_share")).toBeVisible();
  await expectAccessible(page);
  await page.setViewportSize({ width: 360, height: 740 });
  await page.getByRole("button", { name: /^128 GPUs/ }).click();
  await expect(page.getByRole("group", { name: "Batch 2" }).locator("input:visible")).toHaveCount(17);
  await retype(page, "batch2_balloon", "20");
  await expect(verdict(page)).toContainText("lump sum");
  await expect(verdict(page)).toBeInViewport();
  await expect(field(page, "batch2_balloon")).toBeInViewport();
});

test("a fleet earns as batch 1 what it did on the ladder, and the page says how", async ({ page }) => {
  await page.goto("#/ladder?gpus=16&itemised=1&price_per_gpu=29000&rate=2.49&billable=71&committed_share=70&committed_rate=1.85&variable_cost=0.2&discount=10");
  await go(page, "Does the business pay?");
  await page.locator("[data-action=take-fleet]").click();
  await expect(page.locator(".account")).toContainText("$15,241 a month");
  await expect(field(page, "batch1_rate")).toHaveValue("1.8378");
  await expect(field(page, "contracts")).toHaveValue("0");
  await expect(field(page, "space_per_kw")).toHaveValue("160");
  await page.keyboard.press("ControlOrMeta+z");
  await expect(page.locator(".account")).toBeEmpty();
});

test("a cell takes a date, a batch's name or a multiple, or says once what to type", async ({ page }) => {
  await page.goto("#/plan?batch2_name=Oslo");
  for (const [id, words, number] of [["batch1_start", "Jan 2026", "-11"], ["contract1_batch", "oslo", "2"], ["covenant", "1.2x", "1.2"]]) {
    await field(page, id).selectText();
    await page.keyboard.type(words, { delay: 60 });
    await expect(field(page, id)).toHaveValue(words);
    await expect(verdict(page)).toBeVisible();
    await field(page, id).blur();
    await expect(field(page, id)).toHaveValue(number);
  }
  const left = async () => (await field(page, "covenant_from").boundingBox()).x;
  const before = await left();
  await field(page, "covenant_from").fill("soon");
  await expect(page.getByText("Type a month from Jan 2027")).toHaveCount(1);
  expect(await left()).toBe(before);
});

test("What if calls rows by their names", async ({ page }) => {
  await page.goto("#/plan?batch1_name=Oslo&view=whatif&grid=16");
  await finished(page);
  await expect(page.locator(".view")).toContainText("Batch 1 (Oslo): On-demand rate");
  await expect(page.locator(".view")).not.toContainText("Batch 1:");
});

test("the Memo button brings the memo into sight, though it loads after the scroll", async ({ page }) => {
  await page.goto("#/plan");
  await expect(page.locator(".views")).toBeAttached();
  await page.locator("[data-action=memo]").click();
  await expect(page.getByText("Prepared on")).toBeInViewport();
});
