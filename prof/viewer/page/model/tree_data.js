// Trees as viewer/tree_data.c writes them.

import { Tree, WEIGHT_PARTS } from "./tree.js";
import { HEAP_AMOUNTS, isTime } from "./units.js";

/** @import { Integer, Profile } from "./profile.js" */
/** @import { Unit } from "./units.js" */

/**
 * @typedef {object} TreeData
 * @property {Unit} unit
 * @property {boolean} collapsed
 * @property {boolean} inverted
 * @property {number} stoppedAt the last level, if an inversion was too large; else 0
 * @property {Record<string, (Integer | null)[]>} columns named as in Tree; what is left out is zero
 * @property {[node: number, type: string, ...use: Integer[]][]} allocations
 */

const NUMBER_COLUMNS = /** @type {const} */ ([
  "parent",
  "callee",
  "incomplete",
  "inlined",
  "moved",
  "recursions",
  "mergedStacks",
]);

/** @param {Profile} profile @param {TreeData} data */
export function readTree(profile, data) {
  const { unit, collapsed, inverted, columns, allocations, stoppedAt } = data;
  const size = columns.calls.length;
  const tree = Object.assign(new Tree(profile, size), { size, unit, collapsed, inverted });
  tree.ofHeap = !isTime(unit);
  const weights = WEIGHT_PARTS.flatMap(
    (part) => /** @type {const} */ ([`self${part}`, `total${part}`]),
  );
  for (const name of [...NUMBER_COLUMNS, ...weights])
    tree[name].set(/** @type {number[]} */ (columns[name] ?? []));
  columns.calls.forEach((calls, node) => {
    tree.counted[node] = Number(calls !== null);
    tree.calls[node] = BigInt(calls ?? 0);
  });
  tree.sites = Int32Array.from(allocations, ([node]) => node);
  tree.uses = allocations.map(([, type, ...use]) => {
    const amounts = HEAP_AMOUNTS.map((name, at) => [name, BigInt(use[at])]);
    return { type, ...Object.fromEntries(amounts) };
  });
  if (stoppedAt) tree.noteStop(stoppedAt);
  return tree;
}
