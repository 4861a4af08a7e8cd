// The call graph of a tree, as in prof/analysis/graph.c. Totals count a function's outermost
// occurrences only, so recursion is not counted twice.

import { isTime } from "../model/units.js";
import { outermostNodes } from "./walk.js";

/** @import { Count, FunctionInfo } from "../model/profile.js" */
/** @import { Tree } from "../model/tree.js" */
/** @import { Unit } from "../model/units.js" */

/** @typedef {Count & {total: number}} Measured */
/** @typedef {Measured & {caller: GraphNode, callee: GraphNode, recursive: boolean}} GraphEdge */
/** @typedef {Measured & {info: FunctionInfo, self: number, incoming: GraphEdge[], outgoing: GraphEdge[]}} GraphNode */

/**
 * Every list has the heaviest first.
 * @typedef {{nodes: GraphNode[], edges: GraphEdge[], unit: Unit, whole: number}} Graph
 */

/** @template {Measured} M @param {Iterable<M>} items */
function heaviestFirst(items) {
  return [...items].sort(
    (left, right) =>
      Math.abs(right.total) - Math.abs(left.total) || Number(right.calls) - Number(left.calls),
  );
}

/** @param {Tree} tree @returns {Graph} */
export function buildGraph(tree) {
  const outermost = outermostNodes(tree);
  /** By function. @type {GraphNode[]} */
  const nodes = [];
  /** @type {Map<number, GraphEdge>} */
  const edges = new Map();
  /** @param {Measured} sum @param {number} node */
  const add = (sum, node) => {
    if (tree.counted[node]) sum.calls = (sum.calls ?? 0n) + tree.calls[node];
    sum.incomplete ||= tree.incomplete[node] > 0;
    if (outermost[node]) sum.total += tree.total[node];
  };
  for (let node = 1; node < tree.size; node++) {
    const [from, to] = [tree.callee[tree.parent[node]], tree.callee[node]];
    const info = tree.infoOf(node);
    const callee = (nodes[to] ??= {
      info,
      calls: null,
      incomplete: false,
      total: 0,
      self: 0,
      incoming: [],
      outgoing: [],
    });
    callee.self += tree.self[node];
    add(callee, node);
    if (!tree.parent[node]) continue;
    const pair = from * tree.profile.functions.length + to;
    const edge = edges.get(pair) ?? {
      caller: nodes[from],
      callee,
      recursive: false,
      calls: null,
      incomplete: false,
      total: 0,
    };
    edges.set(pair, edge);
    edge.recursive ||= !outermost[node];
    add(edge, node);
  }
  const weighs = (/** @type {Measured} */ { total }) => isTime(tree.unit) || total !== 0;
  const sorted = heaviestFirst(edges.values()).filter((edge) =>
    edge.recursive ? weighs(edge.caller) && weighs(edge.callee) : weighs(edge),
  );
  for (const edge of sorted) {
    edge.caller.outgoing.push(edge);
    edge.callee.incoming.push(edge);
  }
  const isShown = (/** @type {GraphNode} */ node) =>
    weighs(node) || node.incoming.length || node.outgoing.length;
  const { unit, whole } = tree;
  return { nodes: heaviestFirst(nodes.filter(isShown)), edges: sorted, unit, whole };
}
