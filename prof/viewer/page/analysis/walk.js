// Visits a tree depth first, without recursion.

/** @import { Tree } from "../model/tree.js" */

/** @param {Tree} tree @param {(node: number) => void} enter @param {(node: number) => void} leave */
export function walkTree({ size, parent }, enter, leave) {
  const firstChild = new Int32Array(size);
  const nextSibling = new Int32Array(size);
  for (let node = size - 1; node > 0; node--) {
    nextSibling[node] = firstChild[parent[node]];
    firstChild[parent[node]] = node;
  }
  for (let node = firstChild[0]; node; ) {
    enter(node);
    let next = firstChild[node];
    for (; !next && node; node = parent[node]) {
      leave(node);
      next = nextSibling[node];
    }
    node = next;
  }
}

/** Flags the nodes whose function is not already running above them. @param {Tree} tree */
export function outermostNodes(tree) {
  const outermost = new Uint8Array(tree.size);
  const running = new Int32Array(tree.profile.functions.length);
  walkTree(
    tree,
    (node) => (outermost[node] = Number(running[tree.callee[node]]++ === 0)),
    (node) => running[tree.callee[node]]--,
  );
  return outermost;
}
