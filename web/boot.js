// Starts the full page.

import { start } from "wasm-glue";
import { loadConfig } from "./config.js";
import { watchForCrashes } from "./crash.js";
import { findTheExample, showTheExample } from "./example.js";
import { applyHost, launch, loadWasm } from "./launch.js";
import { fitMemoToPaper } from "./paper.js";
import { fetchAhead } from "./parts.js";
import { keepWorkOverReload } from "./reload.js";

launch(async () => {
  const loadTheProgram = () => {
    const program = loadWasm("page");
    fetchAhead(/\w+/.exec(location.hash)?.[0] ?? "start");
    return program;
  };
  // An example can be read without the wasm, which must not slow it down.
  const example = findTheExample();
  const [host] = await Promise.all([loadConfig(), example ?? loadTheProgram()]);
  const settings = applyHost(host);
  const handOver = example && (await showTheExample(example, host));
  if (example) await loadTheProgram();
  watchForCrashes(false);
  fitMemoToPaper();
  keepWorkOverReload();
  if (!(await start(settings))) return false;
  handOver?.();

  // The offline copy waits for the first verdict.
  setTimeout(() => navigator.serviceWorker?.register("sw.js").catch(() => {}), 500);
  return true;
});
