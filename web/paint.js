/** A frame that is out of sight is never painted, and not every browser says when a page is. */
const PATIENCE_MS = 200;

/** @returns {Promise<unknown>} Once what was just put in the page is on screen, so that the next download does not hold it up. */
export const painted = () =>
  new Promise((resolve) => {
    // The header may be reported after it was drawn alone.
    const isInMain = (/** @type {PerformanceEntry & { element?: Element | null }} */ entry) => entry.element?.closest("main");
    new PerformanceObserver((list) => list.getEntries().some(isInMain) && resolve(undefined)).observe({ type: "largest-contentful-paint" });
    setTimeout(resolve, PATIENCE_MS);
  });
