import { readFileSync } from "node:fs";
import { BILL, LOG, PANEL, choose, endless, expectStage, file, measure, open } from "./support/import.js";
import { expect, expectAccessible, expectOutput, expectValue, field, sharedFile, test } from "./support/test.js";

test("every reference export ends as expected", async ({ page }) => {
  test.slow();
  const expected = JSON.parse(readFileSync(sharedFile("exports/expected.json"), "utf8"));
  for (const [name, { state, measures, after_answer: answered }] of Object.entries(expected)) {
    await test.step(name, async () => {
      await page.goto("about:blank");
      await open(page, sharedFile(`exports/${name}`), state);
      if (answered) await page.locator("[data-action=confirm]").click();
      for (const [id, value] of Object.entries(measures ?? answered ?? {})) {
        await expectValue(measure(page, id), value, 3);
      }
      await page.evaluate(() => localStorage.clear());
    });
  }
});

test("a month of telemetry and billing gives the worked loss", async ({ page }) => {
  const names = ["node-month-dcgm.json.gz", "node-month-billing.csv"];
  await open(page, names.map((name) => sharedFile(`exports/generated/${name}`)));
  await page.locator("[data-apply=ladder]").click();
  await expect(page.locator("[data-verdict]")).toContainText("loses $1,894 a month");
  await expect(field(page, "allocated")).toHaveValue("80");
  await expect(field(page, "billable")).toHaveValue("60");
  await expect(field(page, "allocated")).toHaveAccessibleDescription(/node-month-dcgm.json.gz, 1 to 31 Oct 2026, 100% covered/);
});

test("a week of serving gives its utilization", async ({ page }) => {
  await open(page, sharedFile("exports/generated/vllm-week.json"));
  await page.locator("[data-apply=inference]").click();
  await expectOutput(page, "utilization", 3.64, 2);
});

test("one click applies the measures and one undoes them, and the import outlasts both", async ({ page }) => {
  await page.goto("#/ladder?monthly_cost=5000&billable=70");
  await page.getByRole("link", { name: "Your data" }).click();
  await choose(page, file("bill.csv", BILL));
  await page.locator("[data-apply=ladder]").click();
  await expectOutput(page, "profit", 1000);
  await expect(field(page, "billable")).toHaveValue("50");
  await expect(page.locator(".field", { has: field(page, "billable") })).toContainText("measured");

  await page.locator("[data-action=undo]").first().click();
  await expect(field(page, "billable")).toHaveValue("70");
  await page.getByRole("link", { name: "Your data" }).click();
  await expectValue(measure(page, "revenue"), 6000);
});

test("a file dropped on a calculator opens the import, whose code loads only then", async ({ page, site }) => {
  await page.goto("#/fee");
  await expect(page.locator("[data-verdict]")).toBeVisible();
  expect(site.requests.filter(({ url }) => url.includes("import"))).toEqual([]);
  const dataTransfer = await page.evaluateHandle((text) => {
    const data = new DataTransfer();
    data.items.add(new File([text], "gpus.csv"));
    return data;
  }, LOG);
  await page.locator(".drop").dispatchEvent("drop", { dataTransfer });
  await expectValue(measure(page, "busy"), 30);
  expect(site.requests.filter(({ method, url }) => method !== "GET" || url.includes("?"))).toEqual([]);
});

test("cells are pasted, or typed", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto("#/import");
  await page.locator("textarea").click();
  await page.evaluate((text) => navigator.clipboard.writeText(text), BILL.replaceAll(",", "\t"));
  await page.keyboard.press("ControlOrMeta+V");
  await expectValue(measure(page, "revenue"), 6000);

  await page.locator("textarea").fill(LOG);
  await page.locator("[data-action=read]").click();
  await expectValue(measure(page, "busy"), 30);
});

test("a corrected answer is used, and remembered after a reload", async ({ page }) => {
  await open(page, file("panel.csv", PANEL), "asking");
  await expectAccessible(page);
  await page.getByLabel("What do the values measure?").selectOption("busy_ratio");
  await page.locator("[data-action=confirm]").click();
  await expectValue(measure(page, "busy"), 30);

  await page.reload();
  await choose(page, file("next.csv", PANEL));
  await expectValue(measure(page, "busy"), 30);
});

test("a setting takes effect, and keeps the focus when it is refused", async ({ page }) => {
  await open(page, file("gpus.csv", LOG));
  await field(page, "threshold").fill("20");
  await page.keyboard.press("Enter");
  await expectValue(measure(page, "duty"), 50);
  await field(page, "threshold").fill("lots");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toContainText("not a number");
  await expect(field(page, "threshold")).toBeFocused();
});

test("an error names the file and leaves earlier imports, and HTML stays text", async ({ page }) => {
  const html = "<img src=x onerror=alert(1)>";
  await open(page, file("bill.csv", BILL.replace("reserved", html)));
  await page.getByText("Realized rate by tier").click();
  await expect(page.getByRole("rowheader", { name: html }).first()).toBeVisible();
  await choose(page, file("<b>cut.json", '{"status":"success","data":{"result":[{"met'));
  await expectStage(page, "error");
  await expect(page.getByRole("alert")).toContainText(/<b>cut\.json.*cut off/);
  await expectValue(measure(page, "revenue"), 6000);
  await expect(page.locator("main img")).toHaveCount(0);
  await expectAccessible(page);
});

test("a long read shows its progress and can be cancelled, at no cost to earlier files", async ({ page }) => {
  await open(page, file("bill.csv", BILL));
  await choose(page, endless());
  await expect.poll(() => page.getByRole("progressbar").evaluate((bar) => bar.value)).toBeGreaterThan(0);
  await page.locator("[data-action=cancel]").click();
  await expectStage(page, "done");
  await choose(page, file("gpus.csv", LOG));
  await expectValue(measure(page, "busy"), 30);
  await expectValue(measure(page, "revenue"), 6000);
  await expect(page.locator(".files li")).toHaveCount(2);
});

test("a file stops at 4 GB unpacked", async ({ page }) => {
  test.slow();
  await open(page, endless(), "reading");
  await expectStage(page, "error", { timeout: 240_000 });
  await expect(page.getByRole("alert")).toContainText("limit of 4 GB");
});

test("a crashed worker is replaced, and earlier files come back", async ({ page, faults }) => {
  await open(page, file("bill.csv", BILL));
  const worker = page.workers().find((each) => each.url().includes("import_worker"));
  await worker.evaluate(() => {
    Object.defineProperty(Blob.prototype, "size", {
      get() {
        throw new RangeError("out of memory");
      },
    });
  });
  await choose(page, file("gpus.csv", LOG));
  await expect(page.getByRole("alert")).toContainText(/gpus\.csv.*stopped unexpectedly/);
  faults.length = 0;

  await choose(page, file("gpus.csv", LOG));
  await expectStage(page, "done");
  await expectValue(measure(page, "busy"), 30);
  await expectValue(measure(page, "revenue"), 6000);
});

test("the empty screen gives commands for a chosen period, and the sample is labelled", async ({ page }) => {
  await page.goto("#/import");
  await page.getByText("GPU use, from Prometheus").click();
  await page.getByLabel("Period for the commands").selectOption("30");
  await expect(page.getByText(/30 \* 86400.*step=240/s).first()).toBeVisible();
  await expectAccessible(page);

  await page.locator("[data-action=sample]").click();
  await expect(page.getByText("Synthetic sample data")).toBeVisible();
  await expect(page.getByText(/GPUs were wanted at once/)).toBeVisible();
  await expect(page.locator("[data-apply]")).toHaveCount(5);
  await expectAccessible(page);
});

test.describe("in a German browser", () => {
  test.use({ locale: "de-DE" });

  test("a German bill is read, and shown in its own currency", async ({ page }) => {
    const bill = "Abrechnung März\n\nDatum;Tarif;GPU-Stunden;Betrag\n31.03.2026;Vertrag;2.920;7.300,50 €\nSumme;;2.920;7.300,50 €\n";
    await open(page, file("März.csv", bill), "asking");
    await page.locator("[data-action=confirm]").click();
    await expect(measure(page, "revenue")).toHaveText(/7\.301\s€/);
    await page.locator("[data-apply=ladder]").click();
    await expect(page.locator("[data-verdict]")).toContainText(/151\s€/);
  });
});

test("a saved scenario that is chosen here opens in its calculator", async ({ page }) => {
  await page.goto("#/fleet?in_use=33&view=compare");
  const [download] = await Promise.all([page.waitForEvent("download"), page.locator("[data-action=save]").click()]);
  await page.goto("#/ladder");
  await page.getByRole("link", { name: "Your data" }).click();
  await choose(page, file("fleet.json", readFileSync(await download.path())));
  await expect(field(page, "in_use")).toHaveValue("33");
});

test("the next step is the calculator that the user came from, if the measures fit it", async ({ page }) => {
  await open(page, file("gpus.csv", LOG));
  await expect(page.locator(".next [data-apply]")).toHaveAttribute("data-apply", "fleet");

  await page.goto("#/ladder");
  await page.reload();
  await page.getByRole("link", { name: "Drop a Prometheus or CSV export" }).click();
  await expectStage(page, "empty");
  await choose(page, file("gpus.csv", LOG));
  await expect(page.locator(".next [data-apply]")).toHaveAttribute("data-apply", "ladder");
});
