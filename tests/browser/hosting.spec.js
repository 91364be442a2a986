import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { DIST } from "./support/server.js";
import { expect, expectAccessible, field, test, usePreset } from "./support/test.js";

const zippedSize = (path) => gzipSync(readFileSync(join(DIST, path))).length;

/** What the browser has asked the site for, and its size gzipped. */
function downloaded(site) {
  const paths = [...new Set(["icon.svg", ...site.requests.map(({ url }) => url.replace(new URL(site.url).pathname, ""))])];
  return { paths, total: paths.reduce((sum, path) => sum + zippedSize(path), 0) };
}

const [SMALL, LARGE] = [["ladder", "fleet", "fee", "inference"], ["serving", "plan"]];

for (const [address, most] of [
  ...SMALL.map((id) => [`index.html#/${id}`, 300_000]),
  ...LARGE.map((id) => [`index.html#/${id}`, 400_000]),
  ...[...SMALL, ...LARGE].map((id) => [`embed.html#calculator=${id}`, 200_000]),
]) {
  test(`the first verdict of ${address} takes at most ${most} bytes gzipped, with no worker`, async ({ page, site }) => {
    // What is asked for once there is a verdict, as an embed's form is, never arrives.
    await page.route("**/*.wasm", async (route) => {
      if ((await page.locator("[data-verdict]").count()) === 0) await route.continue();
    });
    await page.goto(address);
    await expect(page.locator("[data-verdict]")).toBeVisible();
    const { paths, total } = downloaded(site);
    console.log(`To the first verdict of ${address}: ${total} bytes gzipped.`);
    expect(paths.filter((path) => path.includes("worker"))).toEqual([]);
    expect(total).toBeLessThanOrEqual(most);
  });
}

test("the start page's answer takes at most 30 KB gzipped, and embed.js under 3 KB", async ({ page, site }) => {
  await page.route("**/*.wasm", () => {});
  await page.goto("index.html");
  await expect(page.locator("[data-verdict]")).toBeVisible();
  console.log(`To the start page's answer: ${downloaded(site).total} bytes gzipped. embed.js: ${zippedSize("embed.js")}.`);
  expect(downloaded(site).total).toBeLessThanOrEqual(30_000);
  expect(zippedSize("embed.js")).toBeLessThan(3000);
});

test("the archive runs from wherever it is unpacked, and holds the licences", async ({ page, site }, { outputDir }) => {
  execFileSync("mkdir", ["-p", outputDir]);
  execFileSync("tar", ["-xzf", join(DIST, "../gpu-breakeven.tar.gz"), "-C", outputDir]);
  site.folder = join(outputDir, "gpu-breakeven");
  await page.goto("#/ladder");
  await expect(page.locator("[data-verdict]")).toContainText("$1,894");
  const licences = readFileSync(join(site.folder, "THIRD-PARTY-LICENCES.txt"), "utf8");
  for (const part of ["leptos 0.8", "wgpu ", "calamine ", "rust_xlsxwriter ", "Apache License", "Permission is hereby granted"]) {
    expect(licences).toContain(part);
  }
});

test("real content shows before the wasm arrives, and nothing jumps when it does", async ({ page }) => {
  let deliver;
  const held = new Promise((resolve) => (deliver = resolve));
  await page.route("**/page.wasm", (route) => held.then(() => route.continue()));
  await page.goto("#/ladder?rate=2.5", { waitUntil: "domcontentloaded" });
  await expect(page.getByRole("heading", { name: "Do your GPUs pay?" })).toBeVisible();
  deliver();
  await expect(page.locator("[data-verdict]")).toBeVisible();
  const shift = await page.evaluate(async () => {
    await new Promise((painted) => requestAnimationFrame(() => requestAnimationFrame(painted)));
    const observer = new PerformanceObserver(() => {});
    observer.observe({ type: "layout-shift", buffered: true });
    return observer.takeRecords().reduce((sum, entry) => sum + entry.value, 0);
  });
  expect(shift).toBe(0);
});

test("a slow download says that it is loading, and later what to do, and an example stays marked as one", async ({ page }) => {
  await page.clock.install();
  await page.route("**/page.wasm", () => {});
  await page.goto("#/ladder");
  await expect(page.locator(".early").getByRole("status")).toHaveText("Loading the calculator…");
  await page.clock.fastForward(21_000);
  await expect(page.getByRole("alert")).toContainText("check your connection");
  await expect(page.getByText("This is a worked example")).toBeVisible();
});

test("the page has a description, an icon and a social card", async ({ page, request }) => {
  await page.goto("");
  await expect(page.locator("meta[name=description]")).toHaveAttribute("content", /Own or rent/);
  for (const [selector, attribute] of [["link[rel=icon]", "href"], ["meta[property='og:image']", "content"]]) {
    const response = await request.get((await page.locator(selector).getAttribute(attribute)).split("/").pop());
    expect(response.headers()["content-type"]).toMatch(/^image/);
  }
});

test.describe("when it cannot run, the page says why", () => {
  test("from a file", async ({ page }) => {
    await page.goto(pathToFileURL(join(DIST, "index.html")).href);
    await expect(page.getByRole("alert")).toContainText("straight from a file");
  });

  test("without WebAssembly", async ({ page }) => {
    await page.addInitScript(() => delete window.WebAssembly);
    await page.goto("");
    await expect(page.getByRole("alert")).toContainText("needs WebAssembly");
  });

  test("without its wasm file", async ({ page, faults }) => {
    await page.route("**/page.wasm", (route) => route.fulfill({ status: 404 }));
    await page.goto("");
    await expect(page.getByRole("alert")).toContainText("could not be loaded");
    await expect.poll(() => faults.length).toBe(1);
    faults.length = 0;
  });

  test("with half of its wasm file, for which it does not blame the browser", async ({ page, site, faults }) => {
    const path = `${readdirSync(DIST).find((name) => name.startsWith("release-"))}/page.wasm`;
    site.extra[path] = readFileSync(join(DIST, path)).subarray(0, 200_000);
    await page.goto("");
    await expect(page.getByRole("alert")).toContainText("arrived damaged");
    await expect.poll(() => faults.length).toBe(1);
    faults.length = 0;
  });

  test("without its script", async ({ page }) => {
    await page.route("**/boot.js", (route) => route.fulfill({ status: 404 }));
    await page.goto("");
    await expect(page.getByRole("alert")).toContainText("has not started");
  });

  test("without JavaScript", async ({ browser, site }) => {
    const page = await browser.newPage({ javaScriptEnabled: false });
    await page.goto(site.url);
    await expect(page.getByRole("alert")).toContainText("needs JavaScript");
    await page.close();
  });
});

test.describe("config.json", () => {
  test("brands the page, as the docs' example shows", async ({ page, site }) => {
    const docs = readFileSync(join(DIST, "../docs/hosting.md"), "utf8");
    site.extra["config.json"] = /```json\n([^`]*)```/.exec(docs)[1];
    site.extra["logo.svg"] = readFileSync(join(DIST, "icon.svg"));
    await page.goto("");
    await expect(page).toHaveTitle("Own or rent? · Example Cloud");
    await expect(page.getByRole("navigation", { name: "Questions" }).getByRole("link")).toHaveCount(3);
    await expect(page.locator(".brand img")).toHaveJSProperty("complete", true);
    await expect(page.locator("[data-action=excel]")).toHaveCSS("background-color", "rgb(122, 60, 240)");
    await expect(page.getByRole("link", { name: "Talk to us" })).toHaveAttribute("href", /\/contact$/);
    // 613,200 hours at 2.90, against 2,000,000.
    await expect(page.locator("[data-verdict]")).toContainText("€221,720");
    await page.locator(".field", { has: field(page, "rent_rate") }).getByRole("button", { name: "What others report" }).click();
    await expect(page.getByRole("dialog")).toContainText("Our price list");
    await expect(page.getByRole("dialog")).not.toContainText("Lambda");
    await expect(page.getByRole("alert")).toHaveCount(0);
  });

  test("with a pale accent, still reads well", async ({ page, site }) => {
    site.extra["config.json"] = '{ "accent": "yellow" }';
    await page.goto("#/ladder");
    await expect(page.locator("[data-action=excel]")).toHaveCSS("background-color", "rgb(255, 255, 0)");
    await expectAccessible(page);
  });

  test("takes an accent in any CSS notation", async ({ page, site }) => {
    site.extra["config.json"] = '{ "accent": "oklch(0.62796 0.25768 29.234)" }';
    await page.goto("#/ladder");
    await expect(page.locator("[data-action=excel]")).toHaveCSS("background-color", "rgb(255, 0, 0)");
  });

  test("has defaults that lie under every worked example", async ({ page, site }) => {
    site.extra["config.json"] = '{ "defaults": { "ladder": { "monthly_cost": 9000 } } }';
    await page.goto("");
    await usePreset(page, "The same node at a higher rate");
    await expect(field(page, "rate")).toHaveValue("2.50");
    await expect(field(page, "monthly_cost")).toHaveValue("9,000");
  });

  for (const [fault, answer, words] of [
    ["never answers", () => {}, "did not answer in time"],
    ["gives a server error", (route) => route.fulfill({ status: 500 }), "the server answered 500"],
  ]) {
    test(`that ${fault} is reported, and the defaults load`, async ({ page }) => {
      await page.route("**/config.json", answer);
      await page.goto("#/ladder");
      await expect(page.locator("[data-verdict]")).toContainText("$1,894");
      await expect(page.getByRole("alert")).toContainText(words);
    });
  }

  test("that is not JSON is reported, and the defaults load", async ({ page, site }) => {
    site.extra["config.json"] = '{ "name": "Example", }';
    await page.goto("#/ladder");
    await expect(page.getByRole("alert")).toContainText("config.json could not be read");
    await expect(page.locator("[data-verdict]")).toContainText("$1,894");
  });

  test("with faulty settings names each, and keeps the sound ones", async ({ page, site }) => {
    site.extra["config.json"] = JSON.stringify({
      name: "<i>Example</i>",
      accent: 7,
      colour: "red",
      logo: "https://example.com/logo.png",
      cta: { label: "Run", href: "javascript:void(0)" },
      calculators: ["lader"],
      defaults: { ladder: { billable: 140, rate: 2.5 } },
      references: [{ inputs: ["rate"] }],
    });
    await page.goto("");
    for (const named of ["accent", "colour", "logo", "cta", "lader", "billable", "references"]) {
      await expect(page.getByRole("alert")).toContainText(`“${named}”`);
    }
    await expect(page.locator(".brand")).toHaveText("<i>Example</i>");
    await expect(page.locator("[data-verdict]")).toContainText("$1,610");
  });
});
