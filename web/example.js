// Shows a page's example, which the build wrote into the HTML, until the app takes over.

import { followTheUser } from "./early-start.js";
import { painted } from "./paint.js";
import { keys } from "./storage.js";

/** The settings with which a site opens on something else, or on other figures. */
const CHANGE_THE_EXAMPLE = ["calculators", "currency", "defaults", "references", "catalogue"];

/** @returns {HTMLElement | null} None if the address or stored work has figures of its own. */
export function findTheExample() {
  const page = location.hash.replace(/^#\/?/, "") || "start";
  return keys().length === 0 ? document.getElementById(`example-${page}`) : null;
}

/**
 * @param {HTMLElement} example
 * @param {import("./config.js").Host} host
 * @returns {Promise<(() => void) | undefined>} Once it is drawn: what passes all that the user did on to the app.
 */
export async function showTheExample(example, host) {
  const waiting = document.querySelector(".waiting");
  if (!waiting || CHANGE_THE_EXAMPLE.some((key) => key in host)) return undefined;
  // Both a template and, with scripts on, a noscript keep their markup where nobody can mistake it for a result.
  waiting.insertAdjacentHTML("beforebegin", example.innerHTML);
  const obstacle = /** @type {Element} */ (document.getElementById("obstacle"));
  waiting.replaceWith(obstacle);
  document.querySelector(".early .summary")?.append(obstacle);
  const start = /** @type {HTMLElement | null} */ (document.querySelector(".start"));
  const handOver = start ? followTheUser(start) : undefined;
  await painted();
  return handOver;
}
