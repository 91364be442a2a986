// Starts the page or the embed: checks the browser, reads the host's settings, and hands them to the wasm.

import init, { start } from "wasm-glue";
import { applyAccent } from "./accent.js";
import { asQuery, loadConfig } from "./config.js";
import { watchForCrashes } from "./crash.js";
import { connectToHost, readEmbed } from "./frame.js";
import { fitMemoToPaper } from "./paper.js";
import { keepWorkOverReload } from "./reload.js";

const root = document.documentElement;
const isEmbed = root.classList.contains("embedded");
/** A module that only declares a function type with a vector in it. SIMD is the newest feature that the app needs. */
const NEEDS_SIMD = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123]);

/** @param {string} words */
function showObstacle(words) {
  const message = Object.assign(document.createElement("p"), { className: "warning", textContent: words });
  message.setAttribute("role", "alert");
  document.getElementById("obstacle")?.replaceChildren(message);
}

async function loadWasm() {
  const url = `${root.dataset.release}/page.wasm`;
  // A copy that was cut short may have been cached on its way.
  await init({ module_or_path: url }).catch(() => init({ module_or_path: fetch(url, { cache: "reload" }) }));
}

async function boot() {
  const report = isEmbed ? connectToHost() : () => {};
  if (location.protocol === "file:") {
    return showObstacle(
      "A browser cannot run this calculator straight from a file. Put its folder on a web server, or run " +
        "“python3 -m http.server” in the folder and open http://localhost:8000.",
    );
  }
  if (typeof WebAssembly === "undefined") {
    return showObstacle("This calculator needs WebAssembly, which is missing or turned off in this browser.");
  }

  if (!WebAssembly.validate(NEEDS_SIMD)) {
    return showObstacle("This browser is too old for the calculator. It needs Chrome 111, Firefox 113, Safari 16.4 or later.");
  }

  document.getElementById("obstacle")?.replaceChildren();
  const [config] = await Promise.all([loadConfig(), loadWasm()]);
  const host = isEmbed ? readEmbed(config) : config;
  if (host.accent) applyAccent(host.accent);
  watchForCrashes(isEmbed);
  fitMemoToPaper();
  if (!isEmbed) keepWorkOverReload();
  start(asQuery(host), report);

  // The offline copy waits for the first verdict, and a host's visitors are not asked to store it.
  if (!isEmbed) setTimeout(() => navigator.serviceWorker?.register("sw.js").catch(() => {}), 500);
}

boot().catch((error) => {
  showObstacle(
    error instanceof WebAssembly.CompileError
      ? "The calculator's file arrived damaged. Reload the page, and tell whoever hosts it if this stays."
      : "The calculator could not be loaded. Check your connection, then reload the page.",
  );
  throw error;
});
