// The exact calls between functions, as in prof/analysis/callers.c. They come from the call sites,
// and a tree that has calls adds who made those that the sites can only ascribe to <indirect>.

import { shownAs } from "./reshape.js";

/** @import { Tree } from "../model/tree.js" */
/** @import { Pass } from "./reshape.js" */

/** @typedef {{caller: number, callee: number, calls: bigint, incomplete: boolean}} CallEdge */

/** The edges into a counted function add up to its calls. The edge from caller 0 is their sum. */
export class Callers {
  /** @type {Map<number, CallEdge>} */
  all = new Map();

  /** @param {number} bound on the numbers of functions */
  constructor(bound) {
    this.bound = bound;
  }

  /** @param {number} caller @param {number} callee */
  at(caller, callee) {
    return this.all.get(caller * this.bound + callee);
  }

  /** Nothing if the calls are not known. @param {number} caller @param {number} callee */
  find(caller, callee) {
    const edge = this.at(caller, callee);
    return edge && (edge.calls || edge.incomplete || !caller) ? edge : undefined;
  }

  get known() {
    return [...this.all.values()].filter(({ caller, callee }) => this.find(caller, callee));
  }

  /** @param {number} caller @param {number} callee @param {bigint} calls @param {boolean} incomplete */
  add(caller, callee, calls, incomplete) {
    const edge = this.at(caller, callee) ?? { caller, callee, calls: 0n, incomplete };
    edge.calls += calls;
    edge.incomplete ||= incomplete;
    this.all.set(caller * this.bound + callee, edge);
  }
}

/** Which caller of a folded function led to its calls, the sites do not say. */
function sumSites(/** @type {Tree} */ { profile }, /** @type {Pass[]} */ passes) {
  const { functions, indirect, data } = profile;
  const callers = new Callers(functions.length);
  const joins = passes.some((pass) => pass.joins);
  for (const [from, to, calls, incomplete] of data.callSites ?? []) {
    const [caller, callee] = [
      from === indirect ? from : shownAs(passes, from),
      shownAs(passes, to),
    ];
    if (!callee || (joins && caller === callee)) continue;
    if (caller || indirect) callers.add(caller || indirect, callee, BigInt(calls), !!incomplete);
    if (functions[to].counted) callers.add(0, callee, BigInt(calls), !!functions[to].incomplete);
  }
  return callers;
}

/**
 * Nothing if the profile has no call sites.
 * @param {Tree} tree not inverted
 * @param {Pass[]} passes that have reshaped it
 */
export function findCallers(tree, passes) {
  const { functions, indirect, isDifference, data } = tree.profile;
  if (!data.callSites) return undefined;
  const callers = sumSites(tree, passes);
  const seen = new Callers(functions.length);
  for (let node = 1; node < tree.size; node++) {
    const [caller, callee] = [tree.callee[tree.parent[node]], tree.callee[node]];
    if (caller && tree.counted[node])
      seen.add(caller, callee, tree.calls[node], tree.incomplete[node] > 0);
  }
  /** @param {number} caller @param {number} callee @param {bigint} wanted */
  const take = (caller, callee, wanted) => {
    const edge = caller && callers.at(caller, callee);
    if (!edge) return 0n;
    const taken = isDifference || wanted < edge.calls ? wanted : edge.calls;
    edge.calls -= taken;
    return taken;
  };
  // What the tree saw beyond the sites was called from a mark, or else through a pointer.
  for (const { caller, callee, calls, incomplete } of seen.all.values()) {
    const direct = callers.find(caller, callee);
    if (direct && (isDifference || direct.calls >= calls)) continue;
    const wanted = calls - (direct?.calls ?? 0n);
    let taken = take(functions[caller].owner ?? 0, callee, wanted);
    taken += take(indirect, callee, wanted - taken);
    if (taken) callers.add(caller, callee, taken, incomplete || taken !== wanted);
  }
  return callers;
}

/**
 * Copies backtraces or outgoing calls, and gives their first two levels these calls and the nodes
 * that no stack has shown.
 * @param {Tree} source
 * @param {Callers} callers
 * @param {number} subject the first level, if no stack has shown even that
 */
export function completeFirstLevels(source, callers, subject) {
  const { inverted } = source;
  const subjects = new Set(source.size === 1 ? [subject] : []);
  for (let node = 1; node < source.size; node++)
    if (!source.parent[node]) subjects.add(source.callee[node]);
  const edges = callers.known.filter((edge) => subjects.has(inverted ? edge.callee : edge.caller));
  const tree = source.copy(edges.length + 1);
  if (subjects.has(subject) && callers.find(0, subject)?.calls) tree.child(0, subject);
  for (const { caller, callee } of edges) {
    const [near, far] = inverted ? [callee, caller] : [caller, callee];
    if (far) tree.child(tree.child(0, near), far);
  }
  for (let node = 1; node < tree.size; node++) {
    const parent = tree.parent[node];
    if (tree.parent[parent]) continue;
    const [above, own] = [tree.callee[parent], tree.callee[node]];
    const edge = inverted && parent ? callers.find(own, above) : callers.find(above, own);
    tree.counted[node] = Number(edge !== undefined);
    tree.calls[node] = edge?.calls ?? 0n;
    tree.foldedCalls[node] = 0n;
    tree.incomplete[node] = Number(edge?.incomplete ?? 0);
  }
  return tree;
}
