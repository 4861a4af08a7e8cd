// Analyses that keep part of a tree, as in prof/analysis/narrow.c. None changes its source.

import { LEFT_OUT } from "../model/tree.js";

/** @import { Tree, Unit } from "../model/tree.js" */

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
  return Object.assign(result, { callSites, isOutgoing: false });
}

/** The totals above what is removed fall. @param {Tree} source @param {number} callee */
export function removeCalls(source, callee) {
  return copyTree(
    source,
    (node, place) => (source.callee[node] === callee ? LEFT_OUT : place),
    true,
  );
}

/**
 * Takes away the level of threads.
 * @param {Tree} source
 * @param {string} [label] of the only threads to keep
 */
export function mergeThreads(source, label) {
  const result = source.sibling();
  const places = new Int32Array(source.size);
  if (label === undefined) result.addSelf(0, source, 0);
  else places[0] = LEFT_OUT;
  for (let node = 1; node < source.size; node++) {
    const parent = places[source.parent[node]];
    const { name, isThread } = source.infoOf(node);
    if (!isThread)
      places[node] = parent === LEFT_OUT ? LEFT_OUT : result.merge(parent, source, node);
    else if (label === undefined || name === `<${label}>`) result.addSelf(0, source, node);
    else places[node] = LEFT_OUT;
  }
  return result.finish(source, places);
}

/**
 * Keeps only some of the allocations, and weighs by them. Time stays with the nodes that made any.
 * @param {Tree} source
 * @param {Unit} unit
 * @param {(use: number) => boolean} wanted
 */
export function weighTree(source, unit, wanted = () => true) {
  const result = copyTree(source, (_, place) => place, true);
  const times = result.self.slice();
  result.sites = result.sites.map((node, use) => (wanted(use) ? node : LEFT_OUT));
  Object.assign(result, { unit, ofHeap: true });
  result.self.fill(0);
  result.selfCount.fill(0);
  result.uses.forEach((use, index) => {
    const node = result.sites[index];
    if (node === LEFT_OUT) return;
    if (unit === "time") result.self[node] = times[node];
    else result.self[node] += Number(unit === "live" ? use.liveBytes : use.bytes);
    result.selfCount[node] += Number(unit === "live" ? use.liveAllocations : use.allocations);
  });
  return result.finish(
    result,
    result.parent.map((_, node) => node),
  );
}

/** Keeps the allocations of one type, and the calls that led to them. */
export function keepType(/** @type {Tree} */ source, /** @type {string} */ type) {
  const tree = weighTree(source, source.unit, (use) => source.uses[use].type === type);
  return copyTree(tree, (node, place) => (tree.allocates(node) ? place : LEFT_OUT), true);
}
