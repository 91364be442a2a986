/** @type {(values: number[], share: number) => number} */
export const percentile = (values, share) => values.toSorted((a, b) => a - b)[Math.floor(share * values.length)];

/** @type {(values: number[]) => number} */
export const median = (values) => percentile(values, 0.5);
