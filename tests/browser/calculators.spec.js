import { readFileSync } from "node:fs";
import { expect, expectAccessible, expectOutput, field, test, usePreset } from "./support/test.js";

const verdict = (page) => page.locator("[data-verdict]");

test("each calculator opens on its answer", async ({ page }) => {
  await page.goto("#/ladder");
  await expect(verdict(page)).toHaveText("This node loses $1,894 a month.");
  await expect(verdict(page)).toHaveAttribute("data-verdict", "no");
  await expect(page.locator(".summary")).toContainText("charge $2.05 or bill 81.7%");
  await expect(page.locator(".inputs input[type=text]:visible")).toHaveCount(6);

  for (const [question, id, shown] of [
    ["Is the fee worth it?", "breakeven_points", "5.7 points"],
    ["One server: self-host or API?", "breakeven_utilization", "18.8%"],
    ["Own or rent?", "cost_per_useful_hour", "$3.26"],
  ]) {
    await page.getByRole("link", { name: question }).click();
    await expect(page.locator(`.figures [data-output=${id}]`)).toHaveText(shown);
    await expect(page).toHaveTitle(`${question} · GPU Break-even`);
  }
});

test("the working lists every output of every worked case", async ({ page }) => {
  const cases = JSON.parse(readFileSync(new URL("../../crates/testing/fixtures/cases.json", import.meta.url)));
  for (const { name, calculator, inputs, outputs } of cases) {
    await page.goto(`#/${calculator}?${new URLSearchParams({ ...inputs, view: "working" })}`);
    const wrong = async () => {
      const hooks = page.locator(".working [data-output]");
      const shown = Object.fromEntries(await hooks.evaluateAll((all) => all.map(({ dataset }) => [dataset.output, dataset.value])));
      const holds = (got, want) => (want === null ? got === "none" : Math.abs(got - want) <= 1e-6 * Math.max(1, Math.abs(want)));
      return Object.keys(outputs).filter((id) => !holds(shown[id], outputs[id]));
    };
    await expect.poll(wrong, name).toEqual([]);
  }
});

test("a figure opens its working, which leads on to the figures in it", async ({ page }) => {
  await page.goto("#/ladder");
  await page.locator(".figures [data-output=base_cost]").press("Enter");
  const dialog = page.getByRole("dialog");
  await expect(dialog).toContainText("Fixed cost a month ÷ Paid GPU-hours");
  await expect(dialog).toContainText("$7,150 ÷ 5,840 = $1.22432");
  await expectAccessible(page);
  await dialog.getByRole("button", { name: "5,840" }).click();
  await expect(dialog).toContainText("8 × 730 = 5,840");
  await page.keyboard.press("Escape");
  await expect(dialog).toBeHidden();
  await expect(page.locator(".figures [data-output=base_cost]")).toBeFocused();
});

test("a chart's data opens as a table", async ({ page }) => {
  await page.goto("#/ladder");
  await page.getByRole("button", { name: "Show as a table" }).click();
  await expect(page.getByRole("dialog").getByRole("row", { name: "60% $2.04", exact: true })).toHaveCount(1);
});

test("a worked example loads, and Undo brings the user's figures back", async ({ page }) => {
  await page.goto("#/ladder?billable=70");
  await usePreset(page, "The same node at a higher rate");
  await expectOutput(page, "profit", 1610);
  await page.getByRole("status").getByRole("button", { name: "Undo" }).click();
  await expect(field(page, "billable")).toHaveValue("70");
});

test("published figures come with their source, and an ended price is marked", async ({ page }) => {
  await page.clock.setFixedTime("2026-10-15");
  await page.goto("#/fleet");
  await page.locator(".field", { has: field(page, "rent_rate") }).getByRole("button", { name: "What others report" }).click();
  await expect(page.getByRole("dialog")).toContainText("Cedana, September 2026. This price has ended.");
  await expect(page.getByRole("dialog")).not.toContainText("six months");
});

test("on a phone the verdict stays in sight while an input changes", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 640 });
  await page.goto("#/ladder");
  await page.getByText("Future prices").click();
  await field(page, "price_change").fill("40");
  await expect(verdict(page)).toContainText("over its life");
  await expect(verdict(page)).toBeInViewport({ ratio: 1 });
  await expect(field(page, "price_change")).toBeInViewport();
});

test("on a phone, the largest values stay within the screen and their own boxes", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  const large = ["ladder?gpus=100000&monthly_cost=987654321", "fleet?gpus=100000&annual_cost=98765432100", "fee?gpus=100000&fee=98765", "inference?annual_cost=9876543210"];
  for (const link of large) {
    for (const view of link.startsWith("fee") ? ["overview", "working"] : ["overview", "working", "life"]) {
      await page.goto(`#/${link}&view=${view}`);
      await expect(page.locator(".view h2").first()).toBeVisible();
      await expect(page.locator(".alerts")).toHaveCount(0);
      const spilling = await page.locator("html, .figures dd, .field").evaluateAll((all) => all.filter((box) => box.scrollWidth > box.clientWidth + 1).map((box) => box.textContent.slice(0, 40)));
      expect(spilling, `${link} ${view}`).toEqual([]);
    }
  }
});

for (const calculator of ["ladder", "fleet", "fee", "inference"]) {
  test(`${calculator} meets WCAG 2.2 AA, with everything unfolded`, async ({ page }) => {
    await page.goto(`#/${calculator}?itemised=1`);
    await expect(verdict(page)).toBeVisible();
    await page.locator("details").evaluateAll((all) => all.forEach((details) => (details.open = true)));
    await expectAccessible(page);
  });
}

test("at no width does a figure leave its full stop on the next line", async ({ page }) => {
  await page.goto("#/fee");
  await page.locator(".summary > p button.figure").first().waitFor();
  const stranded = await page.locator(".summary > p").first().evaluate((sentence) => {
    const texts = document.createTreeWalker(sentence, NodeFilter.SHOW_TEXT);
    while (texts.nextNode() && texts.currentNode.data !== ".");
    const [stop, figure] = [new Range(), [...sentence.querySelectorAll("button")].at(-1)];
    stop.selectNode(texts.currentNode);
    return Array.from({ length: 500 }, (_, step) => 200 + step).filter((width) => {
      sentence.style.width = `${width}px`;
      return stop.getBoundingClientRect().left < figure.getBoundingClientRect().left;
    });
  });
  expect(stranded).toEqual([]);
});

test("the working and a link's notices meet WCAG 2.2 AA", async ({ page }) => {
  await page.goto("#/ladder?view=working&colour=red&billable=90");
  await expect(page.getByRole("alert")).toHaveCount(2);
  await expectAccessible(page);
});
