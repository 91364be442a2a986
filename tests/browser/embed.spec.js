import { serve } from "./support/server.js";
import { expect, expectAccessible, expectOutput, field, retype, test as base } from "./support/test.js";

const QUOTE = 'calculator="fee" inputs="fee=1800&gpus=128" lock="fee"';

/** `host(html)` opens a page of another origin with the script, that HTML, and the policy that the docs ask for. */
const test = base.extend({
  host: async ({ page, site }, use) => {
    const other = await serve("");
    const app = new URL(site.url).origin;
    await page.addInitScript(() => {
      window.results = [];
      addEventListener("result", (event) => window.results.push({ from: event.target.id, ...event.detail }));
    });
    await use(async (html, script = `<script src="${site.url}embed.js" async></script>`) => {
      const policy = `default-src 'none'; script-src ${app}; frame-src ${app}`;
      other.extra["index.html"] = `<!doctype html><html lang="en"><title>Host</title>
        <meta http-equiv="Content-Security-Policy" content="${policy}">${script}${html}`;
      await page.goto(other.url);
      return new URL(other.url).origin;
    });
    other.close();
  },
});

const inside = (page, index = 0) => page.locator("gpu-breakeven iframe").nth(index).contentFrame();
const lastResult = (page) => page.evaluate(() => window.results.at(-1));

test("it shows the preset quote, locks it, and tells the host each result", async ({ page, host, site }) => {
  await host(`<gpu-breakeven ${QUOTE} accent="#7a3cf0" cta-label="Talk to us" cta-href="/contact"></gpu-breakeven>`);
  const frame = inside(page);
  // 128 GPUs × (10% of 8,760 hours at $4, less $1,800).
  await expect(frame.locator("[data-verdict=yes]")).toContainText("$218,112 a year");
  await expect(field(frame, "fee")).toHaveValue("1,800");
  await expect(field(frame, "fee")).not.toBeEditable();
  await expect(frame.getByRole("slider", { name: "Fee per GPU" })).toHaveCount(0);
  await expect(frame.getByRole("link", { name: "Talk to us" })).toHaveCSS("background-color", "rgb(122, 60, 240)");
  await expect(frame.locator("input[type=file]")).toHaveCount(0);

  const entries = await page.evaluate(() => history.length);
  await field(frame, "expected_gain").fill("5");
  await expect.poll(async () => (await lastResult(page)).outputs.net_value).toBeCloseTo(128 * (1752 - 1800));
  const result = await lastResult(page);
  expect(result).toMatchObject({ calculator: "fee", inputs: { fee: 1800, gpus: 128, expected_gain: 5 } });
  await expect(frame.getByRole("link", { name: "Open the full calculator" })).toHaveAttribute("href", result.link);
  expect(await page.evaluate(() => history.length)).toBe(entries);
  expect(site.requests.filter(({ url }) => /sw\.js|worker/.test(url))).toEqual([]);

  await page.goto(result.link);
  await expectOutput(page, "net_value", -6144);
});

test("a locked cost stays as it is when the fleet's size changes", async ({ page, host }) => {
  await host('<gpu-breakeven calculator="ladder" inputs="monthly_cost=5000" lock="monthly_cost"></gpu-breakeven>');
  await field(inside(page), "gpus").fill("4");
  await expect.poll(async () => (await lastResult(page)).inputs).toMatchObject({ gpus: 4, monthly_cost: 5000 });
});

test("a switch cannot set a locked input aside", async ({ page, host }) => {
  await host('<gpu-breakeven calculator="fleet" lock="annual_cost"></gpu-breakeven>');
  await expect(field(inside(page), "itemised")).toBeDisabled();
  await expect(field(inside(page), "reserved_offer")).toBeEnabled();
});

test("it follows its content's height, up and down", async ({ page, host }) => {
  await host(`<gpu-breakeven ${QUOTE}></gpu-breakeven>`);
  const frame = inside(page);
  const spare = () => frame.locator("body").evaluate((body) => Math.abs(innerHeight - body.offsetHeight));
  const height = async () => (await page.locator("iframe").boundingBox()).height;
  await expect(frame.getByText("More inputs")).toBeVisible();
  await expect.poll(spare).toBeLessThanOrEqual(1);
  const folded = await height();
  await frame.getByText("More inputs").click();
  await expect.poll(height).toBeGreaterThan(folded + 50);
  await frame.getByText("More inputs").click();
  await expect.poll(height).toBe(folded);
  await expectAccessible(page);
});

test("the host's page stands still while the form is on its way", async ({ page, host }) => {
  const form = page.waitForRequest(/embed-form/);
  await page.route(/embed-form/, () => {});
  await host(`<gpu-breakeven ${QUOTE}></gpu-breakeven>`);
  await form;
  await expect(inside(page).locator("[data-verdict]")).toBeVisible();
  expect(await inside(page).locator("body").evaluate((body) => body.offsetHeight)).toBe(640);
  await expect(page.locator("iframe")).toHaveCSS("height", "640px");
});

test("several share a page, a far one waits its turn, and a changed attribute shows", async ({ page, host }) => {
  await host(`<gpu-breakeven id="a" ${QUOTE}></gpu-breakeven><svg height="9000"></svg>
    <gpu-breakeven id="b" calculator="ladder" lock="discount"></gpu-breakeven>`);
  await expect(inside(page).locator("[data-verdict]")).toBeVisible();
  expect(page.frames().filter((frame) => frame.url().includes("embed.html"))).toHaveLength(1);
  await page.locator("#b").scrollIntoViewIfNeeded();
  await expect(field(inside(page, 1), "discount")).toBeVisible();
  const heard = () => page.evaluate(() => [...new Set(window.results.map(({ from, calculator }) => `${from} ${calculator}`))]);
  await expect.poll(heard).toEqual(["a fee", "b ladder"]);

  await page.locator("#b").evaluate((element) => element.setAttribute("inputs", "rate=2.5"));
  await expect(inside(page, 1).locator("[data-verdict]")).toContainText("$1,610");
});

test("a forged message is ignored, by the element and by its frame", async ({ page, host, site }) => {
  site.extra["other.html"] = "<!doctype html><title>Another page of the calculator's origin</title>";
  await host(`<gpu-breakeven ${QUOTE}></gpu-breakeven><iframe name="other" src="${site.url}other.html"></iframe>`);
  await expect.poll(() => lastResult(page)).toBeTruthy();
  const forged = { height: 5, result: { calculator: "forged" }, inputs: { fee: 1 } };
  await page.frame("other").evaluate((message) => parent.postMessage(message, "*"), forged);
  await page.evaluate((message) => {
    const { contentWindow } = document.querySelector("gpu-breakeven iframe");
    postMessage(message, "*");
    contentWindow.postMessage(message, "*");
    dispatchEvent(new MessageEvent("message", { data: message, source: contentWindow, origin: "https://example.com" }));
  }, forged);

  await field(inside(page), "gpus").fill("10");
  await expect.poll(async () => (await lastResult(page)).inputs).toMatchObject({ gpus: 10, fee: 1800 });
  expect(await page.evaluate(() => window.results.filter((result) => result.calculator !== "fee"))).toEqual([]);
});

test("the call to action is resolved against the host's page, and must be a web or mail address", async ({ page, host, site }) => {
  const origin = await host(`<gpu-breakeven ${QUOTE} cta-label="<b>Go</b>" cta-href="/contact"></gpu-breakeven>
    <gpu-breakeven ${QUOTE} cta-label="Run" cta-href=" JavaScript:void(0)"></gpu-breakeven>`);
  await expect(inside(page).getByRole("link", { name: "<b>Go</b>" })).toHaveAttribute("href", `${origin}/contact`);
  await expect(inside(page, 1).getByRole("alert")).toContainText("cta-href");
  await expect(inside(page, 1).getByRole("link", { name: "Run" })).toHaveCount(0);

  await page.goto(`${site.url}embed.html#calculator=fee&cta-label=Run&cta-href=javascript:void(0)`);
  await expect(page.getByRole("alert")).toContainText("cta-href");
  await expect(page.getByRole("link", { name: "Run" })).toHaveCount(0);
});

test("the Embed action copies a snippet that shows the same scenario", async ({ page, context, host }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto("#/ladder?rate=2.5&currency=EUR");
  await page.locator("[data-action=embed]").click();
  await expect(page.getByRole("dialog")).toContainText("<gpu-breakeven");
  await host("", await page.evaluate(() => navigator.clipboard.readText()));
  await expect(inside(page).locator("[data-verdict]")).toHaveText("This node earns €1,610 a month.");
});

const SCHEDULER = 'calculator="fee" inputs="fee=1800&gpus=128&estimated=1&failed_share=0&idle_share=25&reclaimed=40&utilization=45"';
const [WHITE, DARK_CARD] = ["rgb(255, 255, 255)", "rgb(24, 30, 40)"];

/** The host's policy allows no style attribute. */
const restyle = (page, selector, style) => page.locator(selector).evaluate((element, style) => void Object.assign(element.style, style), style);

test("a vendor's page has its heading, one chart, and its hidden inputs listed under the verdict", async ({ page, host }) => {
  await host(`<gpu-breakeven ${SCHEDULER} heading="<i>Our</i> scheduler" hide="failed_share, reclaimed,hours,gpu"></gpu-breakeven>`);
  const frame = inside(page);
  await expect(frame.getByRole("heading", { name: "<i>Our</i> scheduler" })).toBeVisible();
  await expect(frame.locator("[data-verdict=yes]")).toContainText("$218,112 a year");
  await expect(frame.locator("[name=failed_share], [name=reclaimed], [name=hours], [name=gpu]")).toHaveCount(0);
  await expect(frame.locator(".summary")).toContainText("Idle hours it frees: 40%");
  await expect(frame.locator(".summary")).toContainText("Paid hours: 8,760 / year");

  await field(frame, "idle_share").fill("50");
  await expect(frame.getByRole("heading", { name: "Useful hours go from 45% to 65%" })).toBeVisible();
  await expect(frame.locator(".bars, svg.plot")).toHaveCount(1);
  await field(frame, "utilization").fill("90");
  await expect(frame.getByRole("alert")).toContainText("more than the 10% of paid hours that are not yet useful");
});

test("a mistake in hide or theme is named", async ({ page, host }) => {
  await host(`<gpu-breakeven ${QUOTE} hide="fees" theme="blue"></gpu-breakeven>`);
  await expect(inside(page).getByRole("alert")).toContainText(/theme.*hide names “.?fees/s);
});

test("its button carries the visitor's scenario", async ({ page, host }) => {
  await host(`<gpu-breakeven ${QUOTE} cta-href="/demo/{link}?scenario={link}&from=ad"></gpu-breakeven>`);
  await field(inside(page), "gpus").fill("10");
  await expect.poll(async () => (await lastResult(page)).inputs.gpus).toBe(10);
  const { link } = await lastResult(page);
  const href = new URL(await inside(page).getByRole("link", { name: "Get in touch" }).getAttribute("href"));
  expect([...href.searchParams]).toEqual([["scenario", link], ["from", "ad"]]);
  expect(decodeURIComponent(href.pathname)).toBe(`/demo/${link}`);
});

test("it takes the host's colour scheme and not the system's, unless it has a theme", async ({ page, host }) => {
  await page.emulateMedia({ colorScheme: "dark" });
  await host(["", 'theme="dark"', 'theme="light"'].map((theme) => `<gpu-breakeven ${QUOTE} ${theme}></gpu-breakeven>`).join(""));
  const expectCards = async (...colours) => {
    for (const [index, colour] of colours.entries()) {
      await page.locator("iframe").nth(index).scrollIntoViewIfNeeded();
      await expect(inside(page, index).locator("[data-verdict]")).toBeVisible();
      await expect(inside(page, index).locator("body")).toHaveCSS("background-color", colour);
    }
  };
  await expectCards(WHITE, DARK_CARD, WHITE);
  await field(inside(page), "gpus").fill("10");

  await restyle(page, "html", { colorScheme: "light dark" });
  await expectCards(DARK_CARD, DARK_CARD, WHITE);
  await page.emulateMedia({ colorScheme: "light" });
  await expectCards(WHITE);
  await restyle(page, "body", { background: "#111", color: "oklch(95% 0 0 / 87%)" });
  await expectCards(DARK_CARD);
  await expect(field(inside(page), "gpus")).toHaveValue("10");
});

test("it fills the rest of a flex row, and overflows no narrow page", async ({ page, host }) => {
  await host(`<main><svg width="200" height="10"></svg><gpu-breakeven ${QUOTE}></gpu-breakeven></main>`);
  await restyle(page, "main", { display: "flex", width: "1000px" });
  await restyle(page, "svg", { flex: "none" });
  await expect.poll(async () => (await page.locator("iframe").boundingBox()).width).toBe(800);
  await page.setViewportSize({ width: 360, height: 640 });
  await restyle(page, "main", { width: "", flexDirection: "column", alignItems: "center" });
  await expect.poll(async () => (await page.locator("iframe").boundingBox()).width).toBe(344);
});

test("on a phone the verdict stays in sight, below the host's fixed header", async ({ page, host }) => {
  await page.setViewportSize({ width: 360, height: 640 });
  await host(`<nav></nav><svg height="300"></svg><gpu-breakeven ${SCHEDULER}></gpu-breakeven><svg height="900"></svg>`);
  await restyle(page, "nav", { position: "fixed", inset: "0 0 auto", height: "56px", zIndex: "1" });
  const verdict = inside(page).locator("[data-verdict]");
  await field(inside(page), "utilization").evaluate((input) => input.scrollIntoView({ block: "center" }));
  await expect.poll(async () => Math.abs((await verdict.boundingBox()).y - 70)).toBeLessThan(14);
  await expect(field(inside(page), "utilization")).toBeInViewport();
  await page.evaluate(() => scrollTo(0, 0));
  await expect.poll(async () => (await verdict.boundingBox()).y).toBeGreaterThan(300);
});

test("a marketer builds a scheduler's embed, which outlasts a reload and works where it is pasted", async ({ page, context, host }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto("#/fee");
  await page.locator("[data-action=embed]").click();
  const builder = page.getByRole("dialog", { name: "Embed this calculator" });
  await builder.getByRole("button", { name: "Frees idle GPUs" }).click();
  await retype(page, "embed-fee", "1,2oo");
  await expect(builder.getByRole("alert")).toContainText("not a number");
  await retype(page, "embed-fee", "1200");
  await builder.getByLabel("Cost of an hour: asked").selectOption("Hidden");
  await builder.getByLabel("Heading").pressSequentially('Our "Packer" & you');
  await builder.getByLabel("Your colour", { exact: true }).fill("#7a3cf0");
  await builder.getByLabel("Its words").fill("Book a demo");
  await builder.getByLabel("Where it leads").fill("example.com/demo");
  await builder.getByLabel("Send the visitor’s figures").check();

  const expectTheEmbed = async () => {
    const frame = inside(page);
    await expect(frame.getByRole("heading", { name: 'Our "Packer" & you' })).toBeVisible();
    // 50 GPUs × (25% × 40% of 8,760 hours at $4, less $1,200).
    await expect(frame.locator("[data-verdict]")).toContainText("$115,200 a year");
    const button = frame.getByRole("link", { name: "Book a demo" });
    await expect(button).toHaveAttribute("href", /^https:\/\/example\.com\/demo\?scenario=http.*fee%3D1200/);
    await expect(button).toHaveCSS("background-color", "rgb(122, 60, 240)");
    await expect(field(frame, "reclaimed")).not.toBeEditable();
    await expect(field(frame, "idle_share")).toBeVisible();
    await expect(field(frame, "hourly_cost")).toHaveCount(0);
  };
  await expectTheEmbed();
  await expectAccessible(page);
  await page.keyboard.press("Escape");
  await expect(page.locator("[data-action=embed]")).toBeFocused();

  await page.reload();
  await page.locator("[data-action=embed]").click();
  await builder.getByRole("button", { name: "Copy the code" }).click();
  await expect(builder.getByRole("status")).toHaveText("Copied.");
  await host("", await page.evaluate(() => navigator.clipboard.readText()));
  await expectTheEmbed();
});

test("the example landing page shows the result that it is told", async ({ page }) => {
  await page.goto("example/index.html");
  await expect(page.locator("output")).toContainText("5.1");
  await expectAccessible(page);
});

test("it shows a deployment, with the host's model chosen and the best fleet a click away", async ({ page, host }) => {
  await host(`<gpu-breakeven calculator="serving" inputs="model=qwen3-32b&by_bill=1&monthly_bill=50000"></gpu-breakeven>`);
  const frame = inside(page);
  await expect(frame.locator("select[name=model]")).toHaveValue("qwen3-32b");
  await frame.getByRole("button", { name: "Try GPUs to own" }).click();
  await expect.poll(async () => (await lastResult(page)).inputs.gpus).toBe((await lastResult(page)).outputs.best_gpus);
  expect((await lastResult(page)).outputs.api_bill).toBeCloseTo(50_000);
});
