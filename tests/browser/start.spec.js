// The start page, the catalogue in a form, and one fleet.

import { readFileSync } from "node:fs";
import { LOG } from "./support/import.js";
import { BILL } from "./support/tasks.js";
import { around, expect, expectAccessible, expectOutput, field, go, retype, test } from "./support/test.js";

const GPUS = JSON.parse(readFileSync(new URL("../../catalogue/gpus.json", import.meta.url)));

/** Over 36 months, with the examples for power, space, staff and the rest. */
function saving(id, gpus, inUse) {
  const { price, rent, kw } = GPUS.find((gpu) => gpu.id === id);
  return gpus * (8760 * inUse * rent.value - price.value / 3 - kw.value * 8760 * 0.15 - 2400 - 180_000 / 64 - 160);
}

const live = (page) => page.locator("button[data-output=own_saving]").waitFor();

async function holdTheWasm(page) {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  await page.route("**/page.wasm", (route) => held.then(() => route.continue()));
  return release;
}

test("the example can be read before the wasm, and the app then says the same in the same place", async ({ page }) => {
  const release = await holdTheWasm(page);
  await page.goto("");
  await expectOutput(page, "own_saving", saving("h100-sxm", 64, 0.6));
  const look = async () => [await page.locator(".start").textContent(), (await page.locator(".questions").boundingBox()).y];
  const [words, place] = await look();
  release();
  await live(page);
  expect((await look())[0]).toBe(words);
  expect(Math.abs((await look())[1] - place)).toBeLessThan(4);
  await expectAccessible(page);
});

for (const id of ["ladder", "fleet", "fee", "inference", "plan"]) {
  test(`the example of ${id} can be read before the wasm, and the app then says the same`, async ({ page }) => {
    const release = await holdTheWasm(page);
    await page.goto(`#/${id}`);
    const read = () => page.locator(".headline h1, .summary > p:first-child").allTextContents();
    await expect(page.locator(".early")).toBeVisible();
    const early = await read();
    release();
    await expect(page.locator("[data-verdict]")).toBeVisible();
    expect(await read()).toEqual(early);
  });
}

test("no example is shown first where the link, the host or stored work has other figures", async ({ page, site }) => {
  const showsAnExample = async (address) => {
    const asked = page.waitForRequest("**/page.wasm");
    await page.route("**/page.wasm", () => {});
    await page.goto("about:blank");
    await page.goto(address);
    await asked;
    return page.locator(".early").isVisible();
  };
  await showsAnExample("#/ladder");
  await expect(page.locator(".early")).toBeVisible();
  expect(await showsAnExample("#/ladder?rate=2.5")).toBe(false);
  site.extra["config.json"] = '{ "currency": "EUR" }';
  expect(await showsAnExample("#/ladder")).toBe(false);
  delete site.extra["config.json"];

  await page.unrouteAll({ behavior: "ignoreErrors" });
  await page.reload();
  await retype(page, "rate", "2.5");
  await expect(page).toHaveURL(/rate=2.5/);
  expect(await showsAnExample("#/ladder")).toBe(false);
});

test("what is typed or followed before the app has loaded is kept", async ({ page }) => {
  const release = await holdTheWasm(page);
  await page.goto("");
  await page.locator("select[name=gpu]").selectOption("h200");
  await retype(page, "gpus", "12");
  await expect(page.locator("[data-verdict]")).toHaveCount(0);
  release();
  await live(page);
  await page.keyboard.type("8");
  await expectOutput(page, "own_saving", saving("h200", 128, 0.6));

  const hasty = await (await page.context().browser().newContext({ serviceWorkers: "block" })).newPage();
  const releaseThere = await holdTheWasm(hasty);
  await hasty.goto(page.url().split("#")[0]);
  await retype(hasty, "gpus", "7");
  await hasty.locator("[data-question=fee]").click();
  releaseThere();
  await expect(field(hasty, "fee")).toBeVisible();
  await expect(field(hasty, "gpus")).toHaveValue("7");
});

for (const [cause, address, config] of [
  ["a link", "#/start?gpus=8", {}],
  ["the host", "", { catalogue: { gpus: [{ id: "h100-sxm", rent: 9 }] } }],
]) {
  test(`a figure that ${cause} would change is never shown first`, async ({ page, site }) => {
    site.extra["config.json"] = JSON.stringify(config);
    await holdTheWasm(page);
    await Promise.all([page.waitForRequest("**/page.wasm"), page.goto(address)]);
    await expect(page.locator(".waiting")).toBeVisible();
    await expect(page.locator("[data-verdict]")).toHaveCount(0);
  });
}

test("from a GPU's name to a memo that says whose each figure is", async ({ page }) => {
  await page.goto("#/start?gpu=l40s&gpus=20&in_use=75");
  await expectOutput(page, "own_saving", saving("l40s", 20, 0.75));
  await retype(page, "in_use", "120");
  await expect(page.getByRole("alert")).toContainText("from 0 to 100");
  await retype(page, "in_use", "40");
  await go(page, "See the memo");
  const memo = page.locator(".memo");
  await expect(memo).toContainText("GPUs: 20 typed");
  await expect(memo).toContainText(/Rent on demand: .* catalogue/);
  await expect(memo).toContainText("This rests on the catalogue");
  await expectOutput(page, "own_saving", saving("l40s", 20, 0.4));
  await page.goBack();
  await expect(field(page, "in_use")).toHaveValue("40");
});

test("an hour costs the same in all three, and a returning user is offered their work", async ({ page }) => {
  await page.goto("#/ladder");
  await retype(page, "gpus", "4");
  await retype(page, "monthly_cost", "5840");
  await go(page, "Own or rent?");
  await expect(field(page, "annual_cost")).toHaveValue("70,080");
  await expect(around(page, "annual_cost")).toContainText("Came along from “Does my node pay?”");
  await go(page, "Is the fee worth it?");
  await expect(field(page, "hourly_cost")).toHaveValue("2.00");
  await page.goto("");
  await page.getByRole("button", { name: "Continue: Does my node pay?" }).click();
  await expect(field(page, "monthly_cost")).toHaveValue("5,840");
});

test("the catalogue loads when asked for, needs a rate in euros, and cannot change a copied link", async ({ page, site, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto("#/fleet");
  await page.locator("[data-verdict]").waitFor();
  expect(site.requests.filter(({ url }) => url.includes("gpus.json"))).toEqual([]);
  await page.locator("[data-action=catalogue]").click();
  await page.locator("select[name=gpu]").selectOption("h200");
  await expect(around(page, "rent_rate")).toContainText("catalogue");
  await page.locator("select[name=currency]").selectOption("EUR");
  await expect(around(page, "rent_rate")).toContainText("example");
  await retype(page, "exchange_rate", "2");
  const rent = (2 * GPUS.find(({ id }) => id === "h200").rent.value).toFixed(2);
  await expect(field(page, "rent_rate")).toHaveValue(new RegExp(`^${rent}`));
  await page.locator("[data-action=copy-link]").click();
  const link = await page.evaluate(() => navigator.clipboard.readText());

  site.extra["config.json"] = JSON.stringify({ catalogue: { gpus: [{ id: "h200", rent: 1 }, { id: "ours", like: "h200", name: "Ours", rent: 7 }] } });
  const later = await (await context.browser().newContext({ serviceWorkers: "block" })).newPage();
  await later.goto(link);
  await expect(later.locator("select[name=gpu]")).toHaveValue("h200");
  await expect(field(later, "rent_rate")).toHaveValue(new RegExp(`^${rent}`));
  await later.locator("select[name=gpu]").selectOption({ label: "Ours" });
  await expect(field(later, "rent_rate")).toHaveValue("14.00");
});

test("a host's faulty entry is reported, and the catalogue still works", async ({ page, site }) => {
  site.extra["config.json"] = JSON.stringify({ catalogue: { gpus: [{ id: "half-told" }] } });
  await page.goto("");
  await expect(page.getByRole("alert")).toContainText("“catalogue” in config.json was left out");
  await expectOutput(page, "own_saving", saving("h100-sxm", 64, 0.6));
});

test("a file dropped on the example is imported, and only once if the app is being drawn", async ({ page }) => {
  const release = await holdTheWasm(page);
  await page.goto("");
  await page.locator("[data-verdict]").waitFor();
  await page.evaluate(([bill, log]) => {
    const drop = (text, name) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    };
    drop(bill, "bill.csv");
    const listen = window.addEventListener;
    window.addEventListener = (type, ...rest) => {
      listen(type, ...rest);
      if (type === "drop") queueMicrotask(() => drop(log, "log.csv"));
    };
  }, [BILL.buffer.toString(), LOG]);
  release();
  await expect(page.locator("[data-import=done]")).toBeVisible();
  await expect(page.locator(".files li > b")).toHaveText(["bill.csv", "log.csv"]);
});

test("on a phone the header is one row, whose button unfolds the questions", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 640 });
  await page.goto("#/ladder");
  await expect(page.locator("[data-verdict]")).toBeInViewport();
  expect((await page.locator("header").boundingBox()).height).toBeLessThan(56);
  await page.getByRole("button", { name: "Questions" }).click();
  await go(page, "Is the fee worth it?");
  await expect(page.getByRole("link", { name: "Own or rent?" })).toBeHidden();
  await expect(field(page, "fee")).toBeVisible();
});
