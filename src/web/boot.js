// Starts the page or the embed: checks the browser, reads the host's settings, and hands them to the wasm.

import init, { start } from "wasm-glue";
import { applyAccent } from "./accent.js";
import { asQuery, loadConfig } from "./config.js";
import { connectToHost, readEmbed } from "./frame.js";

const root = document.documentElement;
const isEmbed = root.classList.contains("embedded");

/** @param {string} words */
function showObstacle(words) {
  const message = Object.assign(document.createElement("p"), { className: "warning", textContent: words });
  message.setAttribute("role", "alert");
  document.getElementById("obstacle")?.replaceChildren(message);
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

  const [config] = await Promise.all([loadConfig(), init({ module_or_path: `${root.dataset.release}/page.wasm` })]);
  const host = isEmbed ? readEmbed(config) : config;
  if (host.accent) applyAccent(host.accent);
  start(asQuery(host), report);

  // The offline copy waits for the first verdict, and a host's visitors are not asked to store it.
  if (!isEmbed) setTimeout(() => navigator.serviceWorker?.register("sw.js").catch(() => {}), 500);
}

boot().catch((error) => {
  showObstacle(
    error instanceof WebAssembly.CompileError
      ? "This browser could not run the calculator's WebAssembly. It needs Chrome 111, Firefox 113, Safari 16.4 or later."
      : "The calculator could not be loaded. Check your connection, then reload the page.",
  );
  throw error;
});
