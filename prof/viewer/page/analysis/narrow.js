// Analyses that keep part of a tree, as in prof/analysis/narrow.c. None changes its source.

import { LEFT_OUT } from "../model/tree.js";
import { partOfTime, UNITS } from "../model/units.js";

/** @import { Tree } from "../model/tree.js" */
/** @import { Unit } from "../model/units.js" */

/**
 * Copies a tree node by node.
 * @param {Tree} source
 * @param {(node: number, parentPlace: number) => number} chooseParent in the copy, or LEFT_OUT
 * @param {boolean} keepsRoot whether the root's own weight is kept
 */
function copyTree(source, chooseParent, keepsRoot) {
  const result = source.sibling();
  const places = new Int32Array(source.size);
  if (keepsRoot) result.addSelf(0, source, 0);
  else places[0] = LEFT_OUT;
  for (let node = 1; node < source.size; node++) {
    const parent = chooseParent(node, places[source.parent[node]]);
    places[node] = parent === LEFT_OUT ? LEFT_OUT : result.merge(parent, source, node);
  }
  return result.finish(source, places);
}

/**
 * Merges the subtrees at the outermost of the chosen nodes.
 * @param {Tree} source
 * @param {(node: number) => boolean} chosen
 */
export function mergeSubtrees(source, chosen) {
  let callSites = 0;
  /** @param {number} node @param {number} parentPlace */
  const chooseParent = (node, parentPlace) => {
    if (parentPlace !== LEFT_OUT || !chosen(node)) return parentPlace;
    callSites++;
    return 0;
  };
  const result = copyTree(source, chooseParent, false);
  return Object.assign(result, { callSites, isRooted: true, isOutgoing: false });
}

/** The totals above what is removed fall. @param {Tree} source @param {Uint8Array} functions */
export function removeCalls(source, functions) {
  return copyTree(
    source,
    (node, place) => (functions[source.callee[node]] ? LEFT_OUT : place),
    true,
  );
}

/**
 * Takes away the level of threads.
 * @param {Tree} source
 * @param {(node: number) => boolean} [wanted] says of each thread whether to keep it
 */
export function mergeThreads(source, wanted) {
  const result = source.sibling();
  const places = new Int32Array(source.size);
  if (!wanted) result.addSelf(0, source, 0);
  else places[0] = LEFT_OUT;
  for (let node = 1; node < source.size; node++) {
    const parent = places[source.parent[node]];
    if (!source.infoOf(node).isThread)
      places[node] = parent === LEFT_OUT ? LEFT_OUT : result.merge(parent, source, node);
    else if (!wanted || wanted(node)) result.addSelf(0, source, node);
    else places[node] = LEFT_OUT;
  }
  return result.finish(source, places);
}

/** @param {Tree} tree whose own weights have changed */
function sumAgain(tree) {
  return tree.finish(
    tree,
    tree.parent.map((_, node) => node),
  );
}

/** Weighs by a part of the time. @param {Tree} source @param {Unit} unit */
export function weighByTime(source, unit) {
  const result = copyTree(source, (_, place) => place, true);
  const { self, selfKernel: kernel, selfWaiting: waiting, selfIdle: idle } = result;
  for (let node = 0; node < result.size; node++)
    [self[node], kernel[node], waiting[node], idle[node]] = partOfTime(
      unit,
      self[node],
      kernel[node],
      waiting[node],
      idle[node],
    );
  return sumAgain(Object.assign(result, { unit }));
}

/**
 * Keeps only some of the allocations, and weighs by them. Time stays with the nodes that made any.
 * @param {Tree} source
 * @param {Unit} unit
 * @param {(use: number) => boolean} wanted
 */
export function weighByHeap(source, unit, wanted = () => true) {
  const result = copyTree(source, (_, place) => place, true);
  const [amount, count] = UNITS[unit].heap ?? [];
  result.sites = result.sites.map((node, use) => (wanted(use) ? node : LEFT_OUT));
  const timed = new Set(amount ? [] : result.sites);
  for (let node = 0; node < result.size; node++)
    if (!timed.has(node)) for (const self of result.selves) self[node] = 0;
  result.selfCount.fill(0);
  result.uses.forEach((use, index) => {
    const node = result.sites[index];
    if (node === LEFT_OUT) return;
    if (amount) result.self[node] += Number(use[amount]);
    result.selfCount[node] += Number(use[count ?? "allocations"]);
  });
  return sumAgain(Object.assign(result, { unit, ofHeap: true }));
}

/** Keeps the allocations of one type, and the calls that led to them. */
export function keepType(/** @type {Tree} */ source, /** @type {string} */ type) {
  const tree = weighByHeap(source, source.unit, (use) => source.uses[use].type === type);
  return copyTree(tree, (node, place) => (tree.allocates(node) ? place : LEFT_OUT), true);
}
