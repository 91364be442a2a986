import { readFileSync } from "node:fs";
import { expect, expectAccessible, expectOutput, field, test } from "./support/test.js";

const FILE_V1 = readFileSync(new URL("../fixtures/v1/scenarios.json", import.meta.url), "utf8");
const COMPARE = "#/ladder?view=compare";

const press = (page, action) => page.locator(`[data-action=${action}]`).click();
const listed = (page) => page.locator(".kept label");
const row = (page, heading) => page.getByRole("row").filter({ has: page.getByRole("rowheader", { name: heading }) });
const stored = (page) => page.evaluate(() => ({ ...localStorage }));
const openFile = (page, content) =>
  page.getByLabel("Open a file").setInputFiles({ name: "plans.json", mimeType: "application/json", buffer: Buffer.from(content) });

async function keep(page, name, rate) {
  if (rate) await field(page, "rate").fill(rate);
  await page.getByLabel("Name", { exact: true }).fill(name);
  await press(page, "keep");
}

async function saved(page, action) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, action)]);
  return { name: download.suggestedFilename(), text: readFileSync(await download.path(), "utf8") };
}

test("a kept plan is compared and bridged with what is on screen", async ({ page }) => {
  await page.goto(COMPARE);
  await keep(page, "Plan <b>A</b>");
  await field(page, "rate").fill("2.5");
  await field(page, "billable").fill("70");
  await expect(row(page, "Profit a month").first().getByRole("cell")).toHaveText(["-$1,894", "$3,070"]);
  await expect(row(page, /^Rate$/).getByRole("cell")).toHaveText(["$1.50 / GPU-h", "≠ $2.50 / GPU-h"]);
  const bridge = page.locator(".bridge tbody .number");
  await expect(bridge).toHaveText(["-$1,894", "+$876", "+$4,088", "$3,070"]);
  await expectAccessible(page);

  await page.getByLabel("Bridge from").selectOption({ label: "On screen" });
  await page.getByLabel("Bridge to").selectOption({ label: "Plan <b>A</b>" });
  await expect(bridge).toHaveText(["$3,070", "-$1,460", "-$3,504", "-$1,894"]);

  await page.reload();
  await page.getByRole("button", { name: "Open Plan <b>A</b>" }).click();
  await expectOutput(page, "profit", -1894);
  await page.goBack();
  await expectOutput(page, "profit", 3070);
});

test("at most four are compared, and the user picks which", async ({ page }) => {
  await page.goto(COMPARE);
  for (const rate of ["1", "2", "3", "4"]) await keep(page, "Plan", rate);
  const heads = page.locator(".compare table").first().getByRole("columnheader");
  await expect(heads).toHaveText(["Result", "Plan 2", "Plan 3", "Plan 4", "On screen"]);
  const first = page.getByRole("checkbox", { name: "Plan", exact: true });
  await expect(first).toBeDisabled();
  await page.getByRole("checkbox", { name: "On screen" }).uncheck();
  await first.check();
  await expect(heads).toHaveText(["Result", "Plan", "Plan 2", "Plan 3", "Plan 4"]);
  await expect(first).toBeFocused();
});

test("the version 1 file opens, and is saved again as it was", async ({ page }) => {
  await page.goto("#/fee?view=compare");
  await openFile(page, FILE_V1);
  await expectOutput(page, "profit", 3070);
  await expect(page.getByLabel("Notes")).toHaveValue("Quoted on the phone.\nCheck the rate.");
  const byId = (key, value) => (key === "inputs" ? Object.fromEntries(value.map((input) => [input.id, input])) : value);
  const original = JSON.parse(FILE_V1, byId);
  expect(JSON.parse((await saved(page, "save-all")).text, byId)).toMatchObject(original);
  const one = await saved(page, "save");
  expect(one.name).toBe("gpu-breakeven-Autumn-plan.json");
  expect(JSON.parse(one.text, byId).scenarios).toMatchObject([original.scenarios[0]]);
});

test("what version 1 stored in the browser opens whole", async ({ page }) => {
  const storage = JSON.parse(readFileSync(new URL("../fixtures/v1/storage.json", import.meta.url)));
  await page.goto(COMPARE);
  await page.evaluate((storage) => Object.assign(localStorage, storage), storage);
  await page.reload();
  await expect(listed(page)).toHaveText(["Autumn plan", "Half idle", "The quote", "Always on", "On screen"]);
  const byId = (key, value) => (key === "inputs" ? Object.fromEntries(value.map((input) => [input.id, input])) : value);
  expect(JSON.parse((await saved(page, "save-all")).text, byId)).toMatchObject(JSON.parse(FILE_V1, byId));
});

test("all that Save all writes opens again, however large", async ({ page }) => {
  const file = JSON.parse(FILE_V1);
  file.scenarios[0].notes = "x".repeat(6e6);
  await page.goto(COMPARE);
  await openFile(page, JSON.stringify({ ...file, scenarios: [...file.scenarios.slice(1), file.scenarios[0]] }));
  await expect(listed(page)).toHaveCount(5);
  const { text } = await saved(page, "save-all");
  expect(text.length).toBeGreaterThan(6e6);
  page.once("dialog", (question) => question.accept());
  await press(page, "erase");
  await openFile(page, text);
  await expect(listed(page)).toHaveCount(5);
});

test("a file opens as editors save it", async ({ page }) => {
  await page.goto(COMPARE);
  page.on("dialog", (question) => question.accept());
  const windows = `\uFEFF${FILE_V1.replaceAll("\n", "\r\n")}`;
  for (const content of [windows, Buffer.from(windows, "utf16le")]) {
    await press(page, "erase");
    await expect(listed(page)).toHaveCount(1);
    await openFile(page, content);
    await expect(listed(page)).toHaveCount(5);
  }
});

test("a damaged or newer file is explained and changes nothing", async ({ page }) => {
  await page.goto(COMPARE);
  await keep(page, "Mine", "1.75");
  const before = await stored(page);
  for (const [content, why] of [
    [FILE_V1.slice(0, 900), "cut short"],
    ["", "not JSON"],
    ['{"status": "success"}', "not a scenario file"],
    ["null", "not a scenario file"],
    [FILE_V1.replace('"version": 1', '"version": 2'), "newer version"],
    [FILE_V1.replace('"duty", "value": 100', '"duty", "value": 101'), "“duty” is unknown, repeated or outside"],
    [FILE_V1.replace('"value": 8,', '"value": "8",'), "of the wrong kind"],
    [" ".repeat(6e6), "no scenario file"],
  ]) {
    await openFile(page, content);
    await expect(page.getByRole("alert")).toContainText(why);
  }
  expect(await stored(page)).toEqual(before);
  await expect(field(page, "rate")).toHaveValue("1.75");
});

test("two tabs see each other's scenarios and lose none", async ({ page, context }) => {
  const other = await context.newPage();
  await Promise.all([page.goto(`${COMPARE}&busy=1`), other.goto(`${COMPARE}&busy=2`)]);
  await keep(page, "Here", "2");
  await keep(other, "There", "3");
  for (const tab of [page, other]) await expect(listed(tab)).toHaveText(["Here", "There", "On screen"]);
  await Promise.all([keep(page, "Both", "4"), keep(other, "Both", "5")]);
  for (const tab of [page, other]) await expect.poll(async () => (await listed(tab).allTextContents()).sort()).toEqual(["Both", "Both 2", "Here", "On screen", "There"]);
});

test("with blocked storage a scenario stays in the tab, which asks before it closes", async ({ page }) => {
  await page.addInitScript(() => {
    const get = () => {
      throw new DOMException("Blocked", "SecurityError");
    };
    for (const area of ["localStorage", "sessionStorage"]) Object.defineProperty(window, area, { get });
  });
  await page.goto(COMPARE);
  await keep(page, "Plan", "2");
  await expect(page.getByRole("alert")).toContainText("blocked or full");
  await expect(listed(page)).toHaveText(["Plan (this tab only)", "On screen"]);
  expect(JSON.parse((await saved(page, "save-all")).text).scenarios[0].name).toBe("Plan");
  const [dialog] = await Promise.all([page.waitForEvent("dialog"), page.close({ runBeforeUnload: true })]);
  expect(dialog.type()).toBe("beforeunload");
  await dialog.accept();
});

test("full storage takes a scenario once there is room", async ({ page }) => {
  await page.goto(COMPARE);
  await keep(page, "An older plan");
  await page.evaluate(() => {
    for (let size = 2 ** 23; size >= 1; size /= 2) {
      try {
        localStorage.setItem("host", (localStorage.getItem("host") ?? "") + "x".repeat(size));
      } catch {
        // A smaller piece may still fit.
      }
    }
  });
  await keep(page, "New", "2");
  await expect(listed(page)).toHaveText(["An older plan", "New (this tab only)", "On screen"]);
  await page.getByRole("button", { name: "Delete An older plan" }).click();
  await page.reload();
  await expect(listed(page)).toHaveText(["New", "On screen"]);
});

test("erasing asks first, removes all that the app stored, and can be undone", async ({ page }) => {
  await page.goto(COMPARE);
  const others = { host: "theirs", "gpu-breakeven/other": "ours", "gpu-breakeven/scenario/0": "/ladder?v=2" };
  await page.evaluate((others) => Object.assign(localStorage, others), others);
  await page.reload();
  await keep(page, "Plan");
  const all = ["Damaged, or from a newer version", "Plan", "On screen"];
  await expect(listed(page)).toHaveText(all);
  page.once("dialog", (question) => question.dismiss());
  await press(page, "erase");
  await expect(listed(page)).toHaveText(all);
  page.once("dialog", (question) => question.accept());
  await press(page, "erase");
  expect(await stored(page)).toEqual({ host: "theirs" });
  await expect(page.locator("[data-action=erase]")).toBeFocused();
  await press(page, "bring-back");
  await expect(listed(page)).toHaveText(all);
});

test("a fleet is carried to another calculator", async ({ page }) => {
  await page.goto("#/ladder?gpus=16&monthly_cost=15000&currency=EUR&view=compare");
  await page.getByRole("button", { name: "Own or rent?" }).click();
  await expect(field(page, "gpus")).toHaveValue("16");
  await expectOutput(page, "own_saving", 16 * 8760 * 0.7 * 3.99 - 180_000);
  await expect(page.locator("[data-verdict]")).toContainText("€");
});
