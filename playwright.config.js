import { defineConfig } from "@playwright/test";
import { launchOptions } from "./tests/browser/support/chromium.js";

export default defineConfig({
  testDir: "tests/browser",
  fullyParallel: true,
  workers: 2,
  timeout: 90_000,
  expect: { timeout: 15_000 },
  reporter: process.stdout.isTTY ? "line" : "dot",
  use: { launchOptions: launchOptions(), viewport: { width: 1320, height: 840 }, locale: "en-US", serviceWorkers: "block" },
});
