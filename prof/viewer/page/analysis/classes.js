// A tree's allocations by type, as in prof/analysis/classes.c.

import { LEFT_OUT } from "../model/tree.js";

/** @import { HeapUse } from "../model/profile.js" */
/** @import { Tree } from "../model/tree.js" */

const HEAP_AMOUNTS = /** @type {const} */ ([
  "allocations",
  "bytes",
  "liveAllocations",
  "liveBytes",
]);

/** Those with the most bytes first. @param {Tree} tree */
export function sumClasses({ uses, sites }) {
  /** @type {Map<string, HeapUse>} */
  const sums = new Map();
  uses.forEach((use, index) => {
    if (sites[index] === LEFT_OUT) return;
    const sum = sums.get(use.type);
    if (!sum) sums.set(use.type, { ...use });
    else for (const amount of HEAP_AMOUNTS) sum[amount] += use[amount];
  });
  return [...sums.values()]
    .filter((sum) => HEAP_AMOUNTS.some((amount) => sum[amount]))
    .sort((left, right) => Math.abs(Number(right.bytes)) - Math.abs(Number(left.bytes)));
}
