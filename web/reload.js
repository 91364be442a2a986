// Chromium drops an entry's state when the address is rewritten just as a reload begins. That state is the key of the work on
// screen, and without it the address, which lags the last keystrokes, would rule.

const KEY = "gpu-breakeven/before-reload";

/** @param {() => void} use */
function unlessBlocked(use) {
  try {
    use();
  } catch {
    // Where storage is blocked there is no stored work to return to.
  }
}

export function keepWorkOverReload() {
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  unlessBlocked(() => {
    const left = sessionStorage.getItem(KEY);
    sessionStorage.removeItem(KEY);
    if (left && visit?.type === "reload" && history.state === null) history.replaceState(left, "");
  });
  addEventListener("pagehide", () => unlessBlocked(() => sessionStorage.setItem(KEY, history.state ?? "")));
}
