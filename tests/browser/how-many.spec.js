import { expect, expectOutput, retype, test } from "./support/test.js";

test("Own or rent? says how many to own, and how many to reserve under a cheaper offer", async ({ page }) => {
  await page.goto("#/fleet");
  const section = page.locator("section", { hasText: "How many to own" });
  await expect(section).toContainText("How many to own: 69 of the 100, renting the rest");
  await expect(section).toContainText("is assumed. A count on “Your data” is from your measured demand");
  await retype(page, "in_use", "50");
  await expectOutput(page, "best_gpus", 42);

  await page.goto("#/fleet?reserved_offer=1&reserved_rate=2");
  await expectOutput(page, "best_gpus", 0);
  await expect(section).toContainText("Reserve 74 of the 100");
});
