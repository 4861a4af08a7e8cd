// Backtraces and hot spots, as in prof/analysis/invert.c.

import { addWeights, LEFT_OUT } from "../model/tree.js";
import { foldRecursion } from "./collapse.js";
import { weighByHeap } from "./narrow.js";
import { outermostNodes } from "./walk.js";

/** @import { Tree } from "../model/tree.js" */

/**
 * @typedef {object} Inversion
 * @property {number} [callee] by default all functions
 * @property {boolean} self the self weight of every occurrence, not the totals of the outermost
 * @property {boolean} collapse
 */

// An inverted tree can have the square of its source's nodes. Past a fifth of a limit, the callers
// of nodes that weigh nothing are left out; past all of it, all further callers.
const INVERSION_NODE_LIMIT = 1_000_000;
const INVERSION_STEP_LIMIT = 10_000_000;

/** The occurrences of a function, on their way up through their callers. */
class Climb {
  /** @param {Tree} source @param {Inversion} inversion */
  constructor(source, { callee, self, collapse }) {
    const folded = collapse && !source.collapsed ? foldRecursion(source) : undefined;
    const nodes = source.parent.subarray(0, source.size).map((_, node) => node);
    this.source = source;
    this.self = self;
    this.paths = folded?.tree ?? source;
    this.outermost = outermostNodes(source);
    /** By node of the source: the node of `paths` that it comes to next. */
    this.next = folded?.places ?? nodes;
    /** The nodes of the source that are still climbing. */
    this.climbers = nodes.filter(
      (node) =>
        node > 0 &&
        (callee === undefined || source.callee[node] === callee) &&
        (this.outermost[node] || self || this.paths.collapsed),
    );
  }

  /** @param {Tree} result @param {Int32Array} places by node of the source, where it has got to */
  addLevel(result, places) {
    const { source, paths, next } = this;
    const weights = this.self ? source.selves : source.totals;
    for (const node of this.climbers) {
      const isFirstLevel = places[node] === 0;
      const place = (places[node] = result.child(places[node], paths.callee[next[node]]));
      result.addCalls(place, source, node);
      if (this.self || this.outermost[node]) addWeights(result.totals, place, weights, node);
      if (paths.collapsed) result.mergedStacks[place]++;
      if (isFirstLevel) result.recursions[place] += paths.moved[next[node]];
      next[node] = paths.parent[next[node]];
    }
    this.keep((node) => next[node] > 0);
  }

  /** Gives whether any were dropped. @param {(node: number) => boolean} wanted */
  keep(wanted) {
    const { climbers } = this;
    let kept = 0;
    for (const node of climbers) if (wanted(node)) climbers[kept++] = node;
    this.climbers = climbers.subarray(0, kept);
    return kept < climbers.length;
  }

  /** The most nodes that the result can come to have. */
  capacity() {
    const { parent, size } = this.paths;
    const depths = new Int32Array(size);
    for (let node = 1; node < size; node++) depths[node] = depths[parent[node]] + 1;
    const steps = this.climbers.reduce((sum, node) => sum + depths[this.next[node]], 0);
    return 1 + Math.min(steps, INVERSION_NODE_LIMIT + this.climbers.length);
  }
}

/** @param {Tree} source @param {Inversion} inversion */
export function invertTree(source, inversion) {
  const climb = new Climb(source, inversion);
  const result = Object.assign(climb.paths.sibling(climb.capacity()), {
    inverted: true,
    isOutgoing: false,
    callSites: climb.climbers.length,
  });
  const places = new Int32Array(source.size);
  const weighs = (/** @type {number} */ node) => result.total[places[node]] !== 0;
  for (let level = 0, steps = 0; climb.climbers.length; level++) {
    steps += climb.climbers.length;
    if (result.size > INVERSION_NODE_LIMIT || steps > INVERSION_STEP_LIMIT) {
      result.noteStop(level);
      break;
    }
    climb.addLevel(result, places);
    if (
      (result.size > INVERSION_NODE_LIMIT / 5 || steps > INVERSION_STEP_LIMIT / 5) &&
      climb.keep(weighs)
    )
      result.omission ||= `past level ${level + 1}, only what has weight shows its callers`;
  }
  for (let node = 1; node < result.size && !result.parent[node]; node++) result.addToParent(node);
  return result;
}

/**
 * Keeps the allocations that a node of an inverted tree stands for.
 * @param {Tree} source not inverted
 * @param {number[]} path the node's function, then its callers
 * @param {Omit<Inversion, "callee">} inversion
 */
export function keepReached(source, path, inversion) {
  const climb = new Climb(source, { ...inversion, callee: path[0] });
  const { paths, next, outermost } = climb;
  for (const callee of path) {
    climb.keep((node) => next[node] > 0 && paths.callee[next[node]] === callee);
    for (const node of climb.climbers) next[node] = paths.parent[next[node]];
  }
  const reached = new Uint8Array(source.size);
  for (const node of climb.climbers) reached[node] = inversion.self ? 1 : outermost[node];
  if (!inversion.self)
    for (let node = 1; node < source.size; node++) reached[node] |= reached[source.parent[node]];
  const { sites } = source;
  return weighByHeap(
    source,
    source.unit,
    (use) => sites[use] !== LEFT_OUT && reached[sites[use]] > 0,
  );
}
