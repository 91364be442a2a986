addEventListener("result", (event) => {
  const { outputs } = /** @type {CustomEvent} */ (event).detail;
  document.querySelector("output")?.replaceChildren(outputs.breakeven_points?.toFixed(1) ?? "more than any number of");
});
