// Starts the inside of an embed's frame.

import { start } from "wasm-glue";
import { loadConfig } from "./config.js";
import { watchForCrashes } from "./crash.js";
import { connectToHost, readEmbed, setting } from "./frame.js";
import { applyHost, launch, loadWasm } from "./launch.js";
import { fetchAhead } from "./parts.js";

const report = connectToHost();

launch(async () => {
  fetchAhead(`embed-${setting("calculator")}`);
  const [config] = await Promise.all([loadConfig(), loadWasm("embed")]);
  watchForCrashes(true);
  return start(applyHost(readEmbed(config)), report);
});
