// Starts the full page.

import { start } from "wasm-glue";
import { loadConfig } from "./config.js";
import { watchForCrashes } from "./crash.js";
import { mayShowTheExample, showTheExample } from "./example.js";
import { applyHost, launch, loadWasm } from "./launch.js";
import { fitMemoToPaper } from "./paper.js";
import { fetchAhead } from "./parts.js";
import { keepWorkOverReload } from "./reload.js";

launch(async () => {
  // The example can be read without the wasm, which must not slow it down.
  const wasm = mayShowTheExample() ? undefined : loadWasm("page");
  if (wasm) fetchAhead(/\w+/.exec(location.hash)?.[0] ?? "start");
  const [host] = await Promise.all([loadConfig(), wasm]);
  const settings = applyHost(host);
  const handOver = wasm ? undefined : await showTheExample(host);
  await (wasm ?? loadWasm("page"));
  watchForCrashes(false);
  fitMemoToPaper();
  keepWorkOverReload();
  if (!(await start(settings))) return false;
  handOver?.();

  // The offline copy waits for the first verdict.
  setTimeout(() => navigator.serviceWorker?.register("sw.js").catch(() => {}), 500);
  return true;
});
