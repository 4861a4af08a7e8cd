// Where the weight below a node mostly is, in a few words.

/** @import { Tree } from "../model/tree.js" */

/** By node; 0 if its own weight is more than any child's. @param {Tree} tree */
function heaviestChildren({ size, parent, total, self }) {
  const heaviest = new Int32Array(size);
  for (let node = 1; node < size; node++) {
    const best = heaviest[parent[node]];
    const least = best ? total[best] : parent[node] && self[parent[node]];
    if (Math.abs(total[node]) > Math.abs(least)) heaviest[parent[node]] = node;
  }
  return heaviest;
}

/**
 * Gives, for the heaviest path below a node, the last of the program's own functions and what that
 * called.
 * @param {Tree} tree
 */
export function whereaboutsIn(tree) {
  const heaviest = heaviestChildren(tree);
  return (/** @type {number} */ top) => {
    let last = heaviest[top];
    for (let node = last; node; node = heaviest[node])
      if (!tree.infoOf(node).foreign && !tree.infoOf(node).remark) last = node;
    return { own: tree.infoOf(last), callee: tree.infoOf(last && heaviest[last]) };
  };
}
