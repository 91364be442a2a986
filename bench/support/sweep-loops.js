// Maps of chances written by hand: typed arrays, every invariant hoisted, and no branch in the innermost loop.
// Each is sent to the page as text, so it stands alone.

/**
 * The ladder, over the rate and the billable hours.
 * @param {number} grid
 * @param {Float64Array[]} columns
 */
export function ladder(grid, [cost, discount, variable, committed]) {
  const samples = cost.length;
  const cells = new Float32Array(grid * grid);
  const margin = new Float64Array(samples);
  for (let column = 0; column < grid; column++) {
    const rate = 1 + (3 * (column + 0.5)) / grid;
    for (let s = 0; s < samples; s++) {
      margin[s] = (rate * (1 - committed[s] / 100) + 0.012 * committed[s]) * (1 - discount[s] / 100) - variable[s];
    }
    for (let row = 0; row < grid; row++) {
      const hours = 5840 * (0.2 + (0.8 * (row + 0.5)) / grid);
      let paying = 0;
      for (let s = 0; s < samples; s++) paying += +(hours * margin[s] > cost[s]);
      cells[row * grid + column] = (100 * paying) / samples;
    }
  }
  return cells;
}

/**
 * The fleet, over the hours in use and the rent.
 * @param {number} grid
 * @param {Float64Array[]} columns
 */
export function fleet(grid, [cost, fill, resale]) {
  const samples = cost.length;
  const cells = new Float32Array(grid * grid);
  const owning = new Float64Array(samples);
  for (let column = 0; column < grid; column++) {
    const inUse = 0.2 + (0.8 * (column + 0.5)) / grid;
    for (let s = 0; s < samples; s++) owning[s] = cost[s] - 8760 * (1 - inUse) * fill[s] * resale[s];
    for (let row = 0; row < grid; row++) {
      const renting = 876000 * inUse * (1 + (5 * (row + 0.5)) / grid);
      let paying = 0;
      for (let s = 0; s < samples; s++) paying += +(renting > owning[s]);
      cells[row * grid + column] = (100 * paying) / samples;
    }
  }
  return cells;
}
