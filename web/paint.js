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

/** @returns {Promise<unknown>} Once the browser has had a chance to answer the user. A timer would wait a second in a hidden frame. */
export const pause = () =>
  new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = resolve;
    port2.postMessage(null);
  });
