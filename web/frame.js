// The inside of an embed's iframe. It takes its settings from its address. Messages tell it only how the host's page looks.

import { parseColour } from "./accent.js";
import { safeHref } from "./call-to-action.js";

const THEMES = ["light", "dark"];
const root = document.documentElement;
const settings = new URLSearchParams(location.hash.slice(1));

/** @type {(name: string) => string} */
export const setting = (name) => settings.get(name)?.trim() ?? "";
/** @type {(name: string) => string[]} */
const ids = (name) => setting(name).match(/[^,\s]+/g) ?? [];
const theme = setting("theme").toLowerCase();

/** @type {(config: import("./config.js").Host) => import("./config.js").Host} */
export function readEmbed(config) {
  /** @type {import("./config.js").Host} */
  const host = { ...config, embed: `/${setting("calculator")}?${setting("inputs")}`, lock: ids("lock"), hide: ids("hide") };
  // Each of these would load a calculator that the embed does not show.
  delete host.references;
  if (setting("calculator")) host.defaults = { [setting("calculator")]: Object(config.defaults)[setting("calculator")] };

  if (setting("heading")) host.heading = setting("heading");
  if (![...THEMES, "auto", ""].includes(theme)) host.problems.push("The embed's theme was left out. It must be light or dark.");
  if (setting("accent")) {
    host.accent = parseColour(setting("accent"));
    if (!host.accent) host.problems.push("The embed's accent was left out. It must be a colour such as #7a3cf0.");
  }
  if (setting("cta-href")) {
    const href = safeHref(setting("cta-href"));
    Object.assign(host, { "cta-href": href, "cta-label": setting("cta-label") || "Get in touch" });
    if (!href) host.problems.push("The embed's cta-href was left out. It must be an http, https or mailto address.");
  }
  return host;
}

/** @param {string} hostScheme */
function showScheme(hostScheme) {
  root.classList.toggle("dark", (THEMES.includes(theme) ? theme : hostScheme) === "dark");
}

/**
 * Follows the host's colour scheme and scrolling, and keeps it told of the content's height.
 *
 * @returns {(result: object) => void} Tells the host of a result.
 */
export function connectToHost() {
  // A page opened from a file has no origin to address.
  const origin = /^https?:\/\/[^/]+$/.test(setting("origin")) ? setting("origin") : "*";
  showScheme(setting("scheme"));
  addEventListener("message", ({ source, origin: sender, data }) => {
    if (source !== parent || (origin !== "*" && sender !== origin)) return;
    if (THEMES.includes(data?.scheme)) showScheme(data.scheme);
    if (Number.isFinite(data?.outOfSight)) root.style.setProperty("--out-of-sight", `${data.outOfSight}px`);
  });

  const tellHeight = () => parent.postMessage({ height: Math.ceil(document.body.getBoundingClientRect().height) }, origin);
  new ResizeObserver(tellHeight).observe(document.body);
  return (result) => {
    // A frame that is out of sight is not laid out, so its observer stays silent.
    tellHeight();
    parent.postMessage({ result }, origin);
  };
}
