// Starts the full page.

import { start } from "wasm-glue";
import { loadConfig } from "./config.js";
import { watchForCrashes } from "./crash.js";
import { findTheExample, showTheExample } from "./example.js";
import { applyHost, launch, loadWasm } from "./launch.js";
import { fitMemoToPaper } from "./paper.js";
import { fetchAhead } from "./parts.js";
import { keepWorkOverReload } from "./reload.js";

/** An example can be read without the wasm, whose download would slow it down. */
const HEAD_START_MS = 400;

launch(async () => {
  const [example, host] = [findTheExample(), loadConfig()];
  const settings = host.then(applyHost);
  const shown = example && settings.then(async () => showTheExample(example, await host));
  await Promise.race([shown, new Promise((resolve) => setTimeout(resolve, HEAD_START_MS))]);
  const program = loadWasm("page");
  fetchAhead(/\w+/.exec(location.hash)?.[0] ?? "start");
  const [handOver] = await Promise.all([shown, program]);
  watchForCrashes(false);
  fitMemoToPaper();
  keepWorkOverReload();
  if (!(await start(await settings))) return false;
  handOver?.();

  // The offline copy waits for the first verdict.
  setTimeout(() => navigator.serviceWorker?.register("sw.js").catch(() => {}), 500);
  return true;
});
