// The scenarios that this browser keeps. Each has a key of its own, so two tabs never write over each other's.

const APP = "gpu-breakeven";
const SCENARIO = `${APP}/scenario/`;

/** @type {Map<string, string>} What blocked or full storage has refused. It lasts as long as the tab. */
const refused = new Map();
let latest = 0;

/** @type {(area: "localStorage" | "sessionStorage", prefix: string) => [string, string][]} */
function stored(area, prefix) {
  try {
    return Object.entries(window[area]).filter(([key]) => key.startsWith(prefix));
  } catch {
    return [];
  }
}

/** @param {Event} event */
const askBeforeLeaving = (event) => event.preventDefault();

function storeRefused() {
  for (const [key, value] of refused) {
    try {
      localStorage.setItem(key, value);
      refused.delete(key);
    } catch {
      // It stays in the tab, and the page says so.
    }
  }
  if (refused.size > 0) addEventListener("beforeunload", askBeforeLeaving);
  else removeEventListener("beforeunload", askBeforeLeaving);
}

/** @type {() => string[]} Each key and then its value, the oldest first. */
export const entries = () => [...stored("localStorage", SCENARIO), ...refused].sort().flat();

/** @type {(key: string) => boolean} */
export const isRefused = (key) => refused.has(key);

/** A key that sorts after this tab's others, and that no other tab will pick. */
export function newKey() {
  latest = Math.max(Date.now(), latest + 1);
  return `${SCENARIO}${latest}-${Math.random().toString(36).slice(2)}`;
}

/** @type {(key: string, value: string) => void} */
export function put(key, value) {
  refused.set(key, value);
  storeRefused();
}

/** @param {string} key */
export function remove(key) {
  if (!refused.delete(key)) localStorage.removeItem(key);
  storeRefused();
}

/** Erases all that any part of the app has stored, and nothing of the host's. */
export function erase() {
  for (const area of /** @type {const} */ (["localStorage", "sessionStorage"])) {
    for (const [key] of stored(area, APP)) window[area].removeItem(key);
  }
  refused.clear();
  storeRefused();
}
