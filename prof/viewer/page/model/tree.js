// A call tree in typed arrays. As in prof/model/tree.h, node 0 is the nameless root and parents
// come before their children, so that work on a tree is a loop, however deep it is.

/** @import { Count, Profile } from "./profile.js" */
/** @import { Selected } from "../panels/panel.js" */
/** @import { HeapUse, Unit } from "./units.js" */

/** In arrays that give each node's place in another tree. */
export const LEFT_OUT = -1;

/** Each has a column of self weights and one of totals. */
export const WEIGHT_PARTS = /** @type {const} */ ([
  "",
  "Count",
  "Kernel",
  "Waiting",
  "Base",
  "Idle",
]);

/** As weight_is_idle. @param {number} time @param {number} idle the part of it */
export function isIdle(time, idle) {
  return idle > 0 && time - idle <= time / 10;
}

/** @param {Float64Array[]} sums @param {number} node @param {Float64Array[]} parts @param {number} from */
export function addWeights(sums, node, parts, from) {
  for (let index = 0; index < sums.length; index++) sums[index][node] += parts[index][from];
}

export class Tree {
  size = 1;
  /** @type {Unit} */
  unit = "time";
  collapsed = false;
  /** Children are callers, and totals are those of the first level's functions by that path. */
  inverted = false;
  /** The user chose its first level, so folding leaves that alone. */
  isRooted = false;
  /** The second level shows the calls that the first made, even if they were folded away. */
  isOutgoing = false;
  /** It is about allocations, even if it weighs time, so calls that made none are not shown. */
  ofHeap = false;
  /** What was allocated, and by which node. @type {HeapUse[]} */
  uses = [];
  sites = new Int32Array(0);
  /** For the heading: how many nodes the last analysis merged, and what it had to leave out. */
  callSites = 0;
  omission = "";

  /** @param {Profile} profile @param {number} capacity the most nodes that it will have */
  constructor(profile, capacity) {
    this.profile = profile;
    this.parent = new Int32Array(capacity);
    this.callee = new Int32Array(capacity);
    this.counted = new Uint8Array(capacity);
    /** There were calls besides those that were counted. */
    this.incomplete = new Uint8Array(capacity);
    this.inlined = new Uint8Array(capacity);
    this.calls = new BigInt64Array(capacity);
    /** Recursive calls folded into a node, less those folded out of it. */
    this.foldedCalls = new BigInt64Array(capacity);
    this.self = new Float64Array(capacity);
    this.total = new Float64Array(capacity);
    /** Allocations, in a tree of the heap. */
    this.selfCount = new Float64Array(capacity);
    this.totalCount = new Float64Array(capacity);
    /** The parts of a time. */
    this.selfKernel = new Float64Array(capacity);
    this.totalKernel = new Float64Array(capacity);
    this.selfWaiting = new Float64Array(capacity);
    this.totalWaiting = new Float64Array(capacity);
    /** In a difference, the time that the base had. */
    this.selfBase = new Float64Array(capacity);
    this.totalBase = new Float64Array(capacity);
    /** The time of threads that hardly ever ran or were held up. */
    this.selfIdle = new Float64Array(capacity);
    this.totalIdle = new Float64Array(capacity);
    this.selves = WEIGHT_PARTS.map((part) => this[`self${part}`]);
    this.totals = WEIGHT_PARTS.map((part) => this[`total${part}`]);
    this.moved = new Uint8Array(capacity);
    this.recursions = new Int32Array(capacity);
    this.mergedStacks = new Int32Array(capacity);
    /** A hash table of nodes, by parent and function. */
    this.index = new Int32Array(2 ** Math.ceil(Math.log2(capacity * 1.5 + 1)));
  }

  /** An empty tree with this one's properties. */
  sibling(capacity = this.size) {
    const { unit, collapsed, inverted, isRooted, isOutgoing, ofHeap, uses, callSites, omission } =
      this;
    const shape = { unit, collapsed, inverted, isRooted, isOutgoing, ofHeap };
    return Object.assign(new Tree(this.profile, capacity), shape, { uses, callSites, omission });
  }

  /** @param {number} room for more nodes */
  copy(room) {
    const tree = Object.assign(this.sibling(this.size + room), { sites: this.sites });
    tree.addSelf(0, this, 0);
    for (let node = 1; node < this.size; node++) tree.merge(this.parent[node], this, node);
    tree.totals.forEach((total, index) => total.set(this.totals[index].subarray(0, this.size)));
    return tree;
  }

  /** Finds or adds the child. @param {number} parent @param {number} callee */
  child(parent, callee) {
    const { index } = this;
    const mask = index.length - 1;
    const hash = Math.imul(parent ^ Math.imul(callee, 0x2c1b3c6d), 0x9e3779b1);
    let slot = (hash ^ (hash >>> 15)) & mask;
    for (let node; (node = index[slot]); slot = (slot + 1) & mask)
      if (this.parent[node] === parent && this.callee[node] === callee) return node;
    this.parent[this.size] = parent;
    this.callee[this.size] = callee;
    return (index[slot] = this.size++);
  }

  /** @param {number} node @param {Tree} source @param {number} original */
  addCalls(node, source, original) {
    this.calls[node] += source.calls[original];
    this.counted[node] |= source.counted[original];
    this.incomplete[node] |= source.incomplete[original];
  }

  /** @param {number} node @param {Tree} source @param {number} original */
  addSelf(node, source, original) {
    addWeights(this.selves, node, source.selves, original);
  }

  /**
   * Adds all of another tree's node to a child of `parent`, and gives that child.
   * @param {number} parent
   * @param {Tree} source
   * @param {number} original
   * @param {number} callee the child's function
   */
  merge(parent, source, original, callee = source.callee[original]) {
    const firstNew = this.size;
    const node = this.child(parent, callee);
    this.moved[node] = source.moved[original] & (node === firstNew ? 1 : this.moved[node]);
    this.inlined[node] |= source.inlined[original];
    this.addCalls(node, source, original);
    this.addSelf(node, source, original);
    if (source.collapsed) {
      this.foldedCalls[node] += source.foldedCalls[original];
      this.recursions[node] += source.recursions[original];
      this.mergedStacks[node] += source.mergedStacks[original];
    }
    return node;
  }

  /**
   * Works out the totals, and moves the source's allocations here.
   * @param {Tree} source
   * @param {Int32Array} places for each of its nodes, which of ours took its own weight
   */
  finish(source, places) {
    this.sites = source.sites.map((node) => (node === LEFT_OUT ? LEFT_OUT : places[node]));
    this.totals.forEach((total, index) => total.set(this.selves[index]));
    for (let node = this.size - 1; node > 0; node--) this.addToParent(node);
    return this;
  }

  /** @param {number} node */
  addToParent(node) {
    addWeights(this.totals, this.parent[node], this.totals, node);
  }

  /** @param {number} level the last of an inversion that was too large */
  noteStop(level) {
    this.omission = `too large to show callers past level ${level}`;
  }

  /** What shares are shares of. */
  get whole() {
    return this.profile.whole(this.unit, this.total[0]);
  }

  /** Whether a node of a tree of the heap has any of it. @param {number} node */
  allocates(node) {
    return this.total[node] !== 0 || this.totalCount[node] !== 0;
  }

  /** Null if unknown. @param {number} node */
  callsOf(node) {
    if (!this.counted[node]) return null;
    const parent = this.parent[node];
    const isEdge = this.isOutgoing && parent > 0 && this.parent[parent] === 0;
    return isEdge ? this.calls[node] : this.calls[node] + this.foldedCalls[node];
  }

  /** @param {number} node @returns {Count} */
  countOf(node) {
    return { calls: this.callsOf(node), incomplete: this.incomplete[node] > 0 };
  }

  /** @param {number} node */
  infoOf(node) {
    return this.profile.functions[this.callee[node]];
  }

  /** @param {number} node @returns {Selected} */
  selectionOf(node) {
    const path = [];
    for (let each = node; each; each = this.parent[each]) path.push(this.infoOf(each).key);
    return { key: path[0], path: path.reverse() };
  }

  /** The nodes along a path from the first level, as far as it leads. @param {string[]} path */
  follow(path) {
    const nodes = [];
    let wanted = this.profile.numberOf(path[0]);
    for (let node = 1, last = 0; node < this.size; node++) {
      if (this.parent[node] !== last || this.callee[node] !== wanted) continue;
      nodes.push((last = node));
      wanted = this.profile.numberOf(path[nodes.length]);
    }
    return nodes;
  }

  /** The node at the path, or else the function's heaviest, or 0. @param {Selected} selected */
  nodeNearest({ key, path = [] }) {
    const callee = this.profile.numberOf(key);
    const last = this.follow(path).at(-1) ?? 0;
    if (this.callee[last] === callee) return last;
    let best = 0;
    for (let node = 1; node < this.size; node++)
      if (this.callee[node] === callee && (!best || this.total[node] > this.total[best]))
        best = node;
    return best || last;
  }
}
