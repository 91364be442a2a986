// The commands and queries that the page offers, run against a real Prometheus that this test starts on loopback.

import { execFileSync, spawn, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, expectValue, test } from "./support/test.js";

const isInstalled = (program) => spawnSync(program, ["--version"]).status === 0;
test.skip(!["prometheus", "promtool", "curl"].every(isInstalled), "prometheus, promtool or curl is not installed");

/** A day that ended an hour ago. For a quarter of it, one of two GPUs works and the server has six requests. */
function day() {
  const start = Math.floor(Date.now() / 60_000) * 60 - 25 * 3600;
  const minutes = Array.from({ length: 1440 }, (_, minute) => minute);
  const works = (minute) => minute >= 540 && minute < 900;
  const lines = (series, when, value) => when.map((minute) => `${series} ${value(minute)} ${start + minute * 60}\n`).join("");
  return [
    lines('DCGM_FI_DEV_GPU_UTIL{UUID="a"}', minutes.filter((minute) => !works(minute)), () => 0),
    lines('DCGM_FI_DEV_GPU_UTIL{UUID="a",exported_pod="p"}', minutes.filter(works), () => 100),
    lines('DCGM_FI_DEV_GPU_UTIL{UUID="b"}', minutes, () => 0),
    lines('DCGM_FI_PROF_SM_ACTIVE{UUID="b"}', minutes, () => 0.25),
    lines('vllm:num_requests_running{engine="0"}', minutes, (minute) => (works(minute) ? 6 : 0)),
    lines('vllm:generation_tokens_total{engine="0"}', minutes, (minute) => 100 * Math.min(360, Math.max(0, minute - 540))),
    "# EOF\n",
  ].join("");
}

async function freeAddress() {
  const probe = createServer();
  await new Promise((listening) => probe.listen(0, "127.0.0.1", listening));
  const { port } = probe.address();
  await new Promise((closed) => probe.close(closed));
  return `127.0.0.1:${port}`;
}

let folder, address, server;

test.beforeAll(async () => {
  [folder, address] = [mkdtempSync(join(tmpdir(), "prometheus-")), await freeAddress()];
  writeFileSync(join(folder, "day.txt"), day());
  writeFileSync(join(folder, "prometheus.yml"), "");
  execFileSync("promtool", ["tsdb", "create-blocks-from", "openmetrics", "day.txt", "data"], { cwd: folder });
  const flags = ["--config.file=prometheus.yml", "--storage.tsdb.path=data", `--web.listen-address=${address}`];
  server = spawn("prometheus", flags, { cwd: folder, stdio: "ignore" });
  await expect.poll(() => fetch(`http://${address}/-/ready`).then((answer) => answer.ok, () => false)).toBe(true);
});

test.afterAll(async () => {
  if (server?.kill("SIGKILL")) await new Promise((ended) => server.once("exit", ended));
  if (folder) rmSync(folder, { recursive: true });
});

test("the offered commands and queries give the true figures", async ({ page }) => {
  await page.goto("#/import");
  const offered = (words) => page.locator("pre", { hasText: words }).textContent();
  const query = async (words) => {
    const answer = await fetch(`http://${address}/api/v1/query?query=${encodeURIComponent(await offered(words))}`);
    return (await answer.json()).data.result.map(({ value }) => Number(value[1])).sort();
  };

  // Prometheus repeats a series' last sample for five minutes, so shares are a few minutes a day off.
  expect(await query("> bool 5")).toEqual([0, expect.closeTo(0.25, 2)]);
  expect(await query("num_requests_running > 0")).toEqual([6]);

  for (const days of ["7", "90", "14"]) {
    await page.getByLabel("Period for the commands").selectOption(days);
    await expect(page.locator("pre", { hasText: "> gpu-metrics.json.gz" })).toContainText(`- ${days} * 86400`);
    for (const name of ["gpu-metrics.json.gz", "serving-metrics.json.gz"]) {
      const command = await offered(`> ${name}`);
      expect(command).toContain("localhost:9090");
      execFileSync("sh", ["-c", command.replace("localhost:9090", address)], { cwd: folder });
      await page.locator("input[type=file]").setInputFiles(join(folder, name));
    }
    const wanted = { gpus: 2, busy: 12.5, allocated: 12.5, sm_active: 25, serving_duty: 25, mean_running: 6, output_tokens: 36_000 };
    for (const [id, value] of Object.entries(wanted)) await expectValue(page.locator(`[data-measure=${id}]`), value, 0);
    await page.reload();
  }
});
