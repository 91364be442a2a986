// Takes the README's screenshot and the social card from the built site.

import { chromium } from "@playwright/test";

// Loaded by address, since the tests' helpers carry no types.
const support = new URL("../../tests/browser/support/", import.meta.url);
const [{ launchOptions }, { serve }] = await Promise.all(["chromium.js", "server.js"].map((name) => import(support + name)));

const PICTURES = { "docs/screen.png": { width: 1320, height: 960 }, "public/social.png": { width: 1200, height: 630 } };

const [site, browser] = [await serve(), await chromium.launch(launchOptions())];
for (const [path, viewport] of Object.entries(PICTURES)) {
  const page = await browser.newPage({ viewport, locale: "en-US" });
  await page.goto(site.url);
  await page.locator("[data-verdict]").waitFor();
  await page.screenshot({ path });
}
await browser.close();
site.close();
