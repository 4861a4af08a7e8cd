// The order in which a tree is shown.

/** @import { Tree } from "./tree.js" */

/** Totals that add sizes, so that the gains and losses of a difference do not cancel. */
function bulkOf(/** @type {Tree} */ { size, parent, total }) {
  const own = total.slice(0, size);
  for (let node = 1; node < size; node++) own[parent[node]] -= total[node];
  const bulk = own.map(Math.abs);
  for (let node = size - 1; node > 0; node--) bulk[parent[node]] += bulk[node];
  return bulk;
}

/** A tree of the heap leaves out the calls that allocated nothing. @param {Tree} tree */
function shownNodes(tree) {
  const { size, parent, ofHeap } = tree;
  const shown = new Uint8Array(size);
  for (let node = size - 1; node > 0; node--) {
    if (!ofHeap || tree.allocates(node)) shown[node] = 1;
    shown[parent[node]] |= shown[node];
  }
  return shown;
}

export class Outline {
  /** @param {Tree} tree */
  constructor(tree) {
    const { size, parent } = tree;
    this.tree = tree;
    this.depth = new Int32Array(size);
    this.bulk = bulkOf(tree);
    this.firstChild = new Int32Array(size + 1);
    this.children = new Int32Array(size - 1);
    const shown = shownNodes(tree);
    for (let node = 1; node < size; node++) {
      this.depth[node] = this.depth[parent[node]] + 1;
      this.firstChild[parent[node]] += shown[node];
    }
    for (let node = 1; node <= size; node++) this.firstChild[node] += this.firstChild[node - 1];
    for (let node = size - 1; node > 0; node--)
      if (shown[node]) this.children[--this.firstChild[parent[node]]] = node;
    this.sortChildren();
  }

  sortChildren() {
    const { bulk, firstChild } = this;
    const { calls, size, totalIdle } = this.tree;
    const compare = (/** @type {number} */ left, /** @type {number} */ right) =>
      bulk[right] - totalIdle[right] - (bulk[left] - totalIdle[left]) ||
      bulk[right] - bulk[left] ||
      Number(calls[right] - calls[left]) ||
      left - right;
    for (let node = 0; node < size; node++)
      if (firstChild[node + 1] - firstChild[node] > 1) this.childrenOf(node).sort(compare);
  }

  /** The heaviest first, by the time that is not of idle threads. @param {number} node */
  childrenOf(node) {
    return this.children.subarray(this.firstChild[node], this.firstChild[node + 1]);
  }

  /**
   * The nodes below one, each followed by its own.
   * @param {number} top
   * @param {Uint8Array} [open] if given, leaves out what is below the nodes that have a 0
   */
  descendants(top, open) {
    const { children, firstChild } = this;
    const order = new Int32Array(this.tree.size);
    const pending = [top];
    let count = 0;
    for (let node; (node = pending.pop()) !== undefined; ) {
      order[count++] = node;
      if (open && node !== top && !open[node]) continue;
      for (let i = firstChild[node + 1] - 1; i >= firstChild[node]; i--) pending.push(children[i]);
    }
    return order.subarray(1, count);
  }

  /** In the order shown. @param {Uint8Array} functions 1 for each that is wanted */
  nodesOf(functions) {
    return Array.from(this.descendants(0).filter((node) => functions[this.tree.callee[node]]));
  }
}
