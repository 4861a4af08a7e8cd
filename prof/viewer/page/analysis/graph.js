// The call graph of a tree, as in prof/analysis/graph.c. Totals count a function's outermost
// occurrences only, so recursion is not counted twice.

import { isTime } from "../model/units.js";
import { outermostNodes } from "./walk.js";

/** @import { Count, FunctionInfo } from "../model/profile.js" */
/** @import { Tree } from "../model/tree.js" */
/** @import { Unit } from "../model/units.js" */
/** @import { Callers } from "./callers.js" */

/** @typedef {Count & {total: number, idle?: number}} Measured */
/** @typedef {Measured & {caller: GraphNode, callee: GraphNode, recursive: boolean}} GraphEdge */
/** @typedef {Measured & {info: FunctionInfo, self: number, incoming: GraphEdge[], outgoing: GraphEdge[]}} GraphNode */

/**
 * Every list has the heaviest first, by the time that is not of idle threads.
 * @typedef {{nodes: GraphNode[], edges: GraphEdge[], unit: Unit, whole: number}} Graph
 */

/** @param {Measured} measured */
function rankOf({ total, idle = 0 }) {
  return Math.abs(total - idle);
}

/** @template {Measured} M @param {Iterable<M>} items */
function heaviestFirst(items) {
  return [...items].sort(
    (left, right) =>
      rankOf(right) - rankOf(left) ||
      Math.abs(right.total) - Math.abs(left.total) ||
      Number(right.calls) - Number(left.calls),
  );
}

/** @param {Measured} sum @param {bigint} calls @param {boolean} incomplete */
function addCount(sum, calls, incomplete) {
  sum.calls = (sum.calls ?? 0n) + calls;
  sum.incomplete ||= incomplete;
}

/** @param {Tree} tree @param {Callers} [callers] if given, all calls come from these */
function sumGraph(tree, callers) {
  const { functions } = tree.profile;
  const outermost = outermostNodes(tree);
  const nothing = { calls: null, incomplete: false, total: 0, idle: 0 };
  /** By function. @type {GraphNode[]} */
  const nodes = [];
  /** @type {Map<number, GraphEdge>} */
  const edges = new Map();
  const nodeAt = (/** @type {number} */ at) =>
    (nodes[at] ??= { ...nothing, info: functions[at], self: 0, incoming: [], outgoing: [] });
  /** @param {number} from @param {number} to */
  const edgeAt = (from, to) => {
    const pair = from * functions.length + to;
    if (!edges.has(pair))
      edges.set(pair, {
        ...nothing,
        caller: nodeAt(from),
        callee: nodeAt(to),
        recursive: from === to,
      });
    return /** @type {GraphEdge} */ (edges.get(pair));
  };
  /** @param {Measured} sum @param {number} node */
  const add = (sum, node) => {
    if (!callers && tree.counted[node]) addCount(sum, tree.calls[node], tree.incomplete[node] > 0);
    if (!outermost[node]) return;
    sum.total += tree.total[node];
    sum.idle = (sum.idle ?? 0) + tree.totalIdle[node];
  };
  for (let node = 1; node < tree.size; node++) {
    const [from, to] = [tree.callee[tree.parent[node]], tree.callee[node]];
    nodeAt(to).self += tree.self[node];
    add(nodes[to], node);
    if (!from) continue;
    const edge = edgeAt(from, to);
    edge.recursive ||= !outermost[node];
    add(edge, node);
  }
  const known = callers?.known ?? [];
  for (const { caller, callee, calls, incomplete } of known)
    if (caller) addCount(edgeAt(caller, callee), calls, incomplete);
  for (const { caller, callee, calls, incomplete } of known)
    if (!caller && nodes[callee]) addCount(nodes[callee], calls, incomplete);
  return { nodes, edges };
}

/** A graph of the heap leaves out what has none of it. @param {Tree} tree @param {Callers} [callers] @returns {Graph} */
export function buildGraph(tree, callers) {
  const { nodes, edges } = sumGraph(tree, callers);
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
