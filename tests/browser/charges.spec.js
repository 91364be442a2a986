import { readFileSync } from "node:fs";
import { choose, expectStage, file, open } from "./support/import.js";
import { expect, expectAccessible, expectOutput, field, retype, test } from "./support/test.js";

const HEADER = "JobID|Account|User|Partition|State|Start|End|AllocTRES";
const sacct = (name, rows) => file(name, `${[HEADER, ...rows].join("\n")}\n`);
const CROSSING = "4|bio|bob|gpu|COMPLETED|2026-03-31T12:00:00|2026-04-01T12:00:00|gres/gpu:h100=5,gres/gpu=5";

/** Physics holds 600 hours, bio 300 and chem 100. */
const MARCH = sacct("march.txt", [
  "1|physics|ada|gpu|COMPLETED|2026-03-01T00:00:00|2026-03-04T03:00:00|gres/gpu:a100=8,gres/gpu=8",
  "2|chem|ada|gpu|FAILED|2026-03-01T00:00:00|2026-03-05T04:00:00|gres/gpu:a100=1,gres/gpu=1",
  "3|bio|bob|gpu|COMPLETED|2026-03-01T00:00:00|2026-03-11T00:00:00|gres/gpu:h100=1,gres/gpu=1",
  "5|bio|bob|cpu|COMPLETED|2026-03-12T00:00:00|2026-03-13T00:00:00|cpu=1",
  ...[15, 20, 25, 30].map((day) => `${day}|bio|bob|gpu|COMPLETED|2026-03-${day}T00:00:00|2026-03-${day}T00:00:00|gres/gpu=1`),
  CROSSING,
]);
/** Physics holds 720 hours, and bio 60 of the job that began in March. */
const APRIL = sacct("april.txt", [CROSSING, "6|physics|ada|gpu|COMPLETED|2026-04-01T00:00:00|2026-05-01T00:00:00|gres/gpu:a100=1,gres/gpu=1"]);

const action = (page, hook) => page.locator(`[data-action=${hook}]`);
const row = (page, group) => page.locator(`[data-charge=${JSON.stringify(group)}]`);
const column = (page, name) => page.locator("[data-charge]").evaluateAll((rows, name) => Object.fromEntries(rows.map(({ dataset }) => [dataset.charge, Number(dataset[name])])), name);
const expectOwed = (page, owed) => expect.poll(() => column(page, "value")).toEqual(owed);

async function charge(page, files, cost) {
  await open(page, files);
  await action(page, "charges").click();
  await retype(page, "period_cost", cost);
}

async function download(page, hook) {
  const [saved] = await Promise.all([page.waitForEvent("download"), action(page, hook).click()]);
  return file(saved.suggestedFilename(), readFileSync(await saved.path()));
}

async function rename(page, group, name) {
  await row(page, group).locator("[data-action=rename]").click();
  await expect(field(page, "group_name")).toBeFocused();
  await page.keyboard.type(name);
  await page.keyboard.press("Enter");
}

test("a month of sacct and a cost give a statement for each account", async ({ page }) => {
  await open(page, MARCH);
  await action(page, "charges").click();
  await expect.poll(() => column(page, "hours")).toEqual({ physics: 600, bio: 300, chem: 100 });
  await expect(action(page, "statements"), "no statement on an example's cost").toBeDisabled();

  await retype(page, "period_cost", "5,000");
  await retype(page, "subsidy", "20");
  await expectOwed(page, { physics: 2400, bio: 1200, chem: 400 });
  await expect(row(page, "chem")).toContainText("100%");
  await expectAccessible(page);

  await action(page, "statements").click();
  await expect(page.locator("[data-statement=bio]")).toContainText("Amount due: $1,200.00");
  await expect(page.locator("[data-statement=bio]")).toContainText("Issued by GPU Break-even. Reference: 2026-03");
  await expect(page.locator("[data-statement=bio]")).not.toContainText("physics");
  await expectAccessible(page);
  expect((await page.pdf()).toString("latin1").match(/\/Type \/Page\b/g)).toHaveLength(3);

  await page.goBack();
  await page.locator("select[name=by]").selectOption("user");
  await expectOwed(page, { ada: 2800, bob: 1200 });
  await row(page, "ada").getByRole("button", { name: "ada", exact: true }).click();
  await expect(page.locator("[data-statement]")).toHaveCount(1);
  expect(page.url()).toMatch(/#\/import\?view=statements$/);
  await page.reload();
  await expect(page).toHaveURL(/view=charges$/);
});

test("telemetry is charged by namespace, and idle time is nobody's", async ({ page }) => {
  const series = (UUID, workload) => ({
    metric: { __name__: "DCGM_FI_DEV_GPU_UTIL", UUID, namespace: "gpu-operator", pod: "nvidia-dcgm-exporter-1", ...workload },
    values: Array.from({ length: 240 }, (_, hour) => [Date.UTC(2026, 2, 1, hour) / 1000, "50"]),
  });
  const pod = (name) => ({ exported_namespace: name, exported_pod: name });
  const result = [series("a", pod("search")), series("b", pod("search")), series("b", pod("ads")), series("c", {})];
  await charge(page, file("dcgm.json", JSON.stringify({ status: "success", data: { resultType: "matrix", result } })), "720");
  await expectOwed(page, { search: 540, ads: 180 });
  await expect(page.getByText("The files cover only part of March 2026: 1 to 10 Mar 2026")).toBeVisible();

  await page.locator("select[name=idle]").selectOption("centre");
  await expectOwed(page, { search: 360, ads: 120 });
  await expectOutput(page, "centre", 240);
  await retype(page, "charge_rate", "1.25");
  await expectOutput(page, "under_recovered", 120);
  await expectOutput(page, "breakeven_rate", 1.5);
});

test("a mistake withholds the charges, and nothing typed is lost to a reload", async ({ page }) => {
  await charge(page, MARCH, "10x");
  await expect(page.getByRole("alert")).toContainText("not a number");
  await expect(action(page, "charges-csv")).toBeDisabled();
  await retype(page, "period_cost", "1600");
  await page.getByText("GPU types").click();
  await retype(page, "weight_h100", "3");
  await rename(page, "chem", "physics");
  await expectOwed(page, { physics: 700, bio: 900 });
  await action(page, "undo").click();
  await expectOwed(page, { physics: 600, bio: 900, chem: 100 });
  await action(page, "redo").click();

  await page.reload();
  await choose(page, MARCH);
  await expectOwed(page, { physics: 700, bio: 900 });
});

test("next month, in a fresh browser, the saved file and one export give the year to date", async ({ page, browser, site }) => {
  await charge(page, MARCH, "7800");
  await rename(page, "bio", "Biology");
  await action(page, "close-month").click();
  const saved = await download(page, "save");

  const fresh = await browser.newPage({ baseURL: site.url });
  await open(fresh, [saved, APRIL]);
  await expectOwed(fresh, { physics: 7200, Biology: 600 });
  await expectOutput(fresh, "year_to_date", 15600);
  await expect(row(fresh, "Biology")).toContainText("$2,940.00");

  await action(fresh, "close-month").click();
  await retype(fresh, "period_cost", "3900");
  await action(fresh, "close-month").click();
  await expect(fresh.getByRole("alert")).toContainText("April 2026 was closed twice");
  await expectOutput(fresh, "year_to_date", 15600);
  await action(fresh, "replace-closed").click();
  await fresh.reload();
  await expectOutput(fresh, "year_to_date", 11700);
  await fresh.close();
});

test("a damaged file changes nothing", async ({ page }) => {
  await charge(page, MARCH, "1000");
  await choose(page, file("old.json", JSON.stringify({ format: "gpu-breakeven", version: 1, scenarios: [], charges: '{"subsidy":400}' })));
  await expect(page.getByRole("alert")).toContainText("Nothing has changed");
  await expectOwed(page, { physics: 600, bio: 300, chem: 100 });
});

test("names stay text, and the import's warnings reach the statements and the ledger", async ({ page }) => {
  const names = ["=1+1", "<img src=x onerror=alert(1)>"];
  const rows = names.map((name, id) => `${id}|${name}|u|p|COMPLETED|2026-03-01T00:00:00|2026-04-01T00:00:00|gres/gpu=1`);
  await charge(page, file("cut.txt", [HEADER, ...rows, "3|a|u|p|COMPL"].join("\n")), "100");
  await expectStage(page, "done");
  await expect(row(page, names[1])).toContainText(names[1]);
  const ledger = (await download(page, "charges-csv")).buffer.toString();
  expect(ledger).toContain(`"'=1+1",744,744,0.067204,50.00,USD,"cut.txt`);
  expect((await download(page, "charges-excel")).name).toBe("gpu-charges-2026-03.xlsx");
  await action(page, "statements").click();
  await expect(page.locator("[data-statement] [data-warning=cut-off]")).toHaveCount(2);
});

test("every row of a long table follows the cost, and its last can be renamed", async ({ page }) => {
  // Account n holds n hours, which is 7,260 in all.
  const sizes = Array.from({ length: 120 }, (_, index) => index + 1);
  const jobs = sizes.map((n) => `${n}|lab${n}|ada|gpu|COMPLETED|2026-03-01T00:00:00|2026-03-01T01:00:00|gres/gpu=${n}`);
  const atRate = (rate) => Object.fromEntries(sizes.map((n) => [`lab${n}`, n * rate]));
  await charge(page, sacct("labs.txt", jobs), "7260");
  await expectOwed(page, atRate(1));
  await retype(page, "period_cost", "14520");
  await expectOwed(page, atRate(2));

  await rename(page, "lab1", "lab2");
  await expect(row(page, "lab2")).toHaveAttribute("data-value", "6");
  await expect(page.locator("[data-charge]")).toHaveCount(119);
  await expect(page.locator(".groups")).toHaveAttribute("aria-busy", "false");
});
