import { readFileSync } from "node:fs";
import { around, expect, expectAccessible, expectOutput, field, retype, test } from "./support/test.js";

const CASES = JSON.parse(readFileSync(new URL("../../crates/testing/fixtures/serving.json", import.meta.url), "utf8"));

const verdict = (page) => page.locator("[data-verdict]");
const summary = (page) => page.locator(".summary");
const press = (page, name) => page.getByRole("button", { name }).first().click();
const unfold = (page, title) => page.locator("summary", { hasText: title }).click();
const output = async (page, id) => Number(await page.locator(`[data-output=${id}]`).first().getAttribute("data-value"));
const readConfig = (page, text) =>
  page.locator("[data-action=read-config]").setInputFiles({ name: "config.json", mimeType: "application/json", buffer: Buffer.from(text) });

test("every worked case holds in the page", async ({ page }) => {
  for (const { name, inputs, outputs } of CASES) {
    await page.goto(`#/serving?view=working&${new URLSearchParams(inputs)}`);
    await expectOutput(page, "own_saving", outputs.own_saving, 1);
    for (const [id, expected] of Object.entries(outputs)) {
      const shown = await page.locator(`[data-output=${id}]`).first().getAttribute("data-value");
      if (expected === null) expect(shown, `${name}: ${id}`).toBe("none");
      else expect(Number(shown), `${name}: ${id}`).toBeCloseTo(expected, 2);
    }
  }
});

test("it opens on six inputs and an estimate, with its error", async ({ page }) => {
  await page.goto("#/serving");
  await expect(page.getByRole("heading", { name: "Of the catalogue’s GPUs" })).toBeVisible();
  await expect(page.locator(".inputs :is(.field input[name], .picker select):visible")).toHaveCount(6);
  await expect(summary(page)).toContainText(/an estimate, with a median error of \d+%/);
  await expectAccessible(page);
});

test("a model, an API and a bill give the GPUs, the cheapest way and the volume at which it changes", async ({ page }) => {
  await page.goto("#/serving");
  await page.locator("select[name=model]").selectOption("qwen3-32b");
  await page.locator("select[name=api]").selectOption("gpt-4o");
  await field(page, "by_bill").check();
  await retype(page, "monthly_bill", "$120k");
  await expectOutput(page, "api_bill", 120_000, 2);
  // $10 out, and ten tokens in for each: four at $2.50 and six at $1.25.
  await expect(around(page, "monthly_bill")).toContainText("4,364 million output tokens");
  await expect(summary(page)).toContainText(/Today’s peak needs \d+ GPUs/);
  await expect(page.locator(".views")).toContainText(/the cheapest way changes to .* million tokens a month \(an API bill of \$/);

  const before = await output(page, "owned_cost");
  await press(page, "Try GPUs to own");
  await expect(field(page, "gpus")).toHaveValue(String(await output(page, "best_gpus")));
  expect(await output(page, "owned_cost")).toBeLessThan(before);
  await press(page, "Count a host’s offer");
  await expect(verdict(page)).toContainText("The cheapest way is the host");

  const said = await verdict(page).textContent();
  await page.reload();
  await expect(verdict(page)).toHaveText(said);
  await expect(page.locator("select[name=model]")).toHaveValue("qwen3-32b");
});

test("no fit, no speed and no demand each get a sentence and a way forward", async ({ page }) => {
  await page.goto("#/serving");
  await page.locator("select[name=model]").selectOption("qwen3-235b-a22b");
  await expect(verdict(page)).toHaveText("This model does not fit on 2 GPUs.");
  await press(page, "Try GPUs for a copy: 4");
  await expect(verdict(page)).toContainText("The cheapest way is");

  await unfold(page, "The speed of one copy");
  await retype(page, "user_speed", "400");
  await expect(verdict(page)).toHaveText("A copy cannot give a user 400 tokens a second on 4 GPUs.");
  await press(page, "Try Speed for each user");
  await expect(verdict(page)).toContainText("The cheapest way is");

  await retype(page, "monthly_mtok", "0");
  await expect(verdict(page)).toHaveText("With no demand, there is nothing to serve.");
  await expect(summary(page)).toContainText("Type the tokens that you expect");
});

test("a row of the ranking becomes the set-up, in one step that can be undone", async ({ page }) => {
  await page.goto("#/serving");
  const row = page.locator(".ranking tr", { hasText: "MI300X" }).first();
  const speed = await row.locator("td").nth(2).textContent();
  await row.getByRole("button").click();
  await expect(page.locator("select[name=gpu]")).toHaveValue("mi300x");
  await expect(page.locator("[data-output=replica_speed]").first()).toHaveText(speed);
  await expect(verdict(page)).toContainText("no measurement covers");
  await page.locator("[data-action=undo]").click();
  await expect(page.locator("select[name=gpu]")).toHaveValue("h100-sxm");
});

test("a config.json gives the shape, a wrong file changes nothing, and the menu can take over again", async ({ page }) => {
  await page.goto("#/serving");
  await readConfig(page, "<html>Sign in</html>");
  await expect(page.getByRole("alert")).toContainText("“config.json” is not a model’s config.json");
  await expect(field(page, "params")).toHaveValue("70.55");

  const shape = { num_hidden_layers: 32, hidden_size: 4096, num_attention_heads: 32, num_key_value_heads: 8 };
  await readConfig(page, `\ufeff${JSON.stringify({ ...shape, intermediate_size: 14336, vocab_size: 128256, head_dim: null })}`);
  await expect(field(page, "params")).toHaveValue("8.03");
  await expect(page.getByRole("alert")).toHaveCount(0);
  await page.locator("select[name=model]").selectOption("qwen3-32b");
  await press(page, "Use the menu’s model");
  await expect(field(page, "params")).toHaveValue("32.76");
});

test("What if starts with a range on tuning, and the two questions about serving lead to each other", async ({ page }) => {
  await page.goto("#/serving?view=whatif&grid=16&samples=1024");
  await expect(page.locator('input[name="tuning.low"]')).toBeVisible();
  await expect(page.locator("[data-sweep]")).toHaveAttribute("data-sweep", "done");
  await summary(page).getByRole("link", { name: "One server" }).click();
  await expect(verdict(page)).toContainText("Self-hosting");
  await summary(page).getByRole("link", { name: "How many GPUs" }).click();
  await expect(verdict(page)).toContainText("The cheapest way is");
});

test("a request log gives the demand, its shape and its peak", async ({ page }) => {
  const row = (minute) => `${new Date(Date.UTC(2026, 9, 1, 0, minute)).toISOString()},900,${minute === 32 ? 1600 : 100},450`;
  const log = ["timestamp,input_tokens,output_tokens,cached_tokens", ...Array.from({ length: 120 }, (_, minute) => row(minute))];
  await page.goto("#/import");
  await page.locator("input[type=file]").setInputFiles({ name: "log.csv", mimeType: "text/csv", buffer: Buffer.from(log.join("\n")) });
  await page.locator("[data-apply=serving]").click();
  await expect(field(page, "input_tokens")).toHaveValue("900");
  await expect(field(page, "output_tokens")).toHaveValue("112.5");
  await expect(field(page, "cached")).toHaveValue("50");
  await expect(field(page, "peak_ratio")).toHaveValue(/^3\.55/);
});

test("the memo names what was chosen", async ({ page }) => {
  await page.goto("#/serving?view=memo&model=qwen3-32b&measured_speed=1500");
  await expect(page.locator(".view")).toContainText("Open model: Qwen3 32B; Closed API: Claude Sonnet 5; GPU: H100 SXM", { timeout: 60_000 });
});
