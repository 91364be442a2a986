import { expect } from "./test.js";
import { finished } from "./whatif.js";

/** Half of October's 5,952 paid hours on eight GPUs, at $2.50. The names are marked, so that a leak can be searched for. */
export const BILL = {
  name: "PRIVATE-bill.csv",
  mimeType: "text/csv",
  buffer: Buffer.from("Date,Tier,GPU hours,Amount\n2026-10-31,PRIVATE-tier,2976,7440.00\n"),
};

/** Imports, maps, compares and exports, which between them start every worker. */
export async function useEverything(page) {
  await page.getByRole("link", { name: "Your data" }).click();
  await page.locator("input[type=file]").setInputFiles(BILL);
  await expect(page.locator("[data-import=done], [data-import=asking]")).toBeVisible();
  if (await page.locator("[data-import=asking]").count()) await page.locator("[data-action=confirm]").click();
  await page.locator("[data-apply=ladder]").click();
  await expect(page.locator("input[name=rate]")).toHaveValue("2.50");

  await page.getByRole("link", { name: "What if" }).click();
  await finished(page);
  await page.getByRole("link", { name: "Over its life" }).click();
  await expect(page.locator(".view [data-output=npv]").first()).toBeVisible();
  await page.getByRole("link", { name: "Compare" }).click();
  await page.getByLabel("Name", { exact: true }).fill("PRIVATE plan");
  await page.locator("[data-action=keep]").click();
  await page.locator("[data-action=memo]").click();
  await expect(page.locator(".memo")).toContainText("PRIVATE plan");
  const [download] = await Promise.all([page.waitForEvent("download"), page.locator("[data-action=excel]").click()]);
  expect(download.suggestedFilename()).toMatch(/\.xlsx$/);
}
