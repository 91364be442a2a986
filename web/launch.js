// What starting the page and the embed have in common: checking the browser, loading the wasm, and saying what went wrong.

import init from "wasm-glue";
import { applyAccent } from "./accent.js";
import { addToCatalogue } from "./catalogue.js";
import { asQuery } from "./config.js";

const DAY_MS = 86_400_000;
/** A module that only declares a function type with a vector in it. SIMD is the newest feature that the app needs. */
const NEEDS_SIMD = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123]);
const NOT_LOADED = "The calculator could not be loaded. Check your connection, then reload the page.";
const SLOW = "The calculator is slow to arrive. If this stays, check your connection and reload the page.";
const PATIENCE_MS = 20_000;

/** @type {(words: string, className: string, role: string) => void} It does nothing once the app has taken the page. */
function say(words, className, role) {
  const message = Object.assign(document.createElement("p"), { className, textContent: words });
  message.setAttribute("role", role);
  document.getElementById("obstacle")?.replaceChildren(message);
}

/** @param {string} words */
const showObstacle = (words) => say(words, "warning", "alert");

/** @returns {string | undefined} */
function findObstacle() {
  if (location.protocol === "file:") {
    return (
      "A browser cannot run this calculator straight from a file. Put its folder on a web server, or run " +
      "“python3 -m http.server” in the folder and open http://localhost:8000."
    );
  }
  if (typeof WebAssembly === "undefined") return "This calculator needs WebAssembly, which is missing or turned off in this browser.";
  if (!WebAssembly.validate(NEEDS_SIMD)) {
    return "This browser is too old for the calculator. It needs Chrome 111, Firefox 113, Safari 16.4 or later.";
  }
}

/** @type {(name: string) => Promise<void>} */
export async function loadWasm(name) {
  const url = `${document.documentElement.dataset.release}/${name}.wasm`;
  // A copy that was cut short may have been cached on its way.
  await init({ module_or_path: url }).catch(() => init({ module_or_path: fetch(url, { cache: "reload" }) }));
}

/** @type {(host: import("./config.js").Host) => string} Takes the settings that are the browser's, and gives the wasm's. */
export function applyHost({ accent, catalogue, ...settings }) {
  if (accent) applyAccent(accent);
  if (catalogue) addToCatalogue(catalogue);
  return asQuery({ ...settings, today: Math.floor(Date.now() / DAY_MS) });
}

/** @type {(boot: () => Promise<boolean>) => Promise<void>} `boot` says whether the app has started. */
export async function launch(boot) {
  const obstacle = findObstacle();
  if (obstacle) return showObstacle(obstacle);
  say("Loading the calculator…", "note", "status");
  const patience = setTimeout(() => showObstacle(SLOW), PATIENCE_MS);
  try {
    if (!(await boot())) showObstacle(NOT_LOADED);
  } catch (error) {
    const damaged = "The calculator's file arrived damaged. Reload the page, and tell whoever hosts it if this stays.";
    showObstacle(error instanceof WebAssembly.CompileError ? damaged : NOT_LOADED);
    throw error;
  } finally {
    clearTimeout(patience);
  }
}
