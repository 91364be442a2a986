import { expect, expectOutput, field, retype, test } from "./support/test.js";
import { finished } from "./support/whatif.js";

/** Presses Tab until the focus is on `target`, and then any further keys. */
async function tabTo(target, ...keys) {
  const { keyboard } = target.page();
  await expect(target).toBeAttached();
  for (let presses = 0; !(await target.evaluate((element) => element === document.activeElement)); presses++) {
    expect(presses, "presses of Tab").toBeLessThan(200);
    await keyboard.press("Tab");
  }
  for (const key of keys) await keyboard.press(key);
}

test("the verdict and the inputs are each one skip away", async ({ page }) => {
  await page.goto("#/ladder");
  await expect(page.locator("[data-verdict]")).toBeVisible();
  for (const key of ["Tab", "Enter"]) await page.keyboard.press(key);
  await expect(page.locator(".headline")).toBeFocused();
  await page.reload();
  await expect(page.locator("[data-verdict]")).toBeVisible();
  for (const key of ["Tab", "Tab", "Enter"]) await page.keyboard.press(key);
  await expect(page.locator(".inputs input").first()).toBeFocused();
});

test("Enter in a form's only field sends nothing", async ({ page }) => {
  await page.goto("embed.html#calculator=ladder&hide=gpus,monthly_cost,price_per_gpu,billable,allocated,busy");
  await expect(page.locator("form", { has: field(page, "rate") }).locator("input[type=text]")).toHaveCount(1);
  await retype(page, "rate", "2\n5");
  await expect(field(page, "rate")).toHaveValue("25");
});

test("arrow keys on the worked examples replace nothing", async ({ page }) => {
  await page.goto("#/ladder?billable=70");
  await tabTo(page.locator("summary", { hasText: "Worked examples" }), "ArrowDown", "Enter", "Tab", "ArrowDown");
  await expect(field(page, "billable")).toHaveValue("70");
});

test("from sample data to a map, a kept scenario and the workbook, by keyboard alone", async ({ page }) => {
  await page.goto("#/ladder");
  await tabTo(page.getByRole("link", { name: "Your data" }), "Enter");
  await tabTo(page.locator("[data-action=sample]"), "Enter");
  await tabTo(page.locator("[data-apply=ladder]"), "Enter");
  await tabTo(field(page, "billable"), "0");
  await tabTo(field(page, "monthly_cost"), "9", "k");
  await expectOutput(page, "profit", -9000);

  await tabTo(page.getByRole("link", { name: "What if" }), "Enter");
  await finished(page);
  await tabTo(page.getByRole("application"), "Shift+ArrowUp");
  await expect(page.locator("#map-reading")).toContainText("$");
  await page.keyboard.press("Enter");
  await expect(field(page, "billable")).not.toHaveValue("0");

  await tabTo(page.getByRole("link", { name: "Compare" }), "Enter");
  await tabTo(page.locator("[data-action=keep]"), "Enter");
  await expect(page.locator(".kept li")).toHaveCount(2);
  const download = page.waitForEvent("download");
  await tabTo(page.locator("[data-action=excel]"), "Enter");
  expect((await download).suggestedFilename()).toMatch(/\.xlsx$/);
});
