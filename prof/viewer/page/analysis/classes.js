// A tree's allocations by type, as in prof/analysis/classes.c.

import { LEFT_OUT } from "../model/tree.js";
import { HEAP_AMOUNTS, heapWeight } from "../model/units.js";

/** @import { Tree } from "../model/tree.js" */
/** @import { HeapUse } from "../model/units.js" */

/** The heaviest first. @param {Tree} tree */
export function sumClasses({ uses, sites, unit }) {
  /** @type {Map<string, HeapUse>} */
  const sums = new Map();
  uses.forEach((use, index) => {
    if (sites[index] === LEFT_OUT) return;
    const sum = sums.get(use.type);
    if (!sum) sums.set(use.type, { ...use });
    else for (const amount of HEAP_AMOUNTS) sum[amount] += use[amount];
  });
  const weighs = (/** @type {HeapUse} */ sum) =>
    unit === "bytes"
      ? HEAP_AMOUNTS.some((amount) => sum[amount])
      : Object.values(heapWeight(sum, unit)).some(Boolean);
  const size = (/** @type {HeapUse} */ sum) => Math.abs(Number(heapWeight(sum, unit).amount));
  return [...sums.values()].filter(weighs).sort((left, right) => size(right) - size(left));
}
