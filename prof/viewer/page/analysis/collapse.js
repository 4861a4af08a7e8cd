// Folds recursion, as prof/analysis/collapse.c does.

import { walkTree } from "./walk.js";

/** @import { Tree } from "../model/tree.js" */

/**
 * Gives the folded tree and, for each node of the source, the node that stands for the call to it:
 * a placeholder if it was folded.
 * @param {Tree} source
 */
export function foldRecursion(source) {
  const tree = Object.assign(source.sibling(), { collapsed: true });
  const places = new Int32Array(source.size);
  const owners = new Int32Array(source.size);
  /** The result's nodes from its root; entries past `top` are stale. */
  const path = new Int32Array(source.profile.functions.length + 2);
  /** By function: where in the path it was last put. */
  const positions = new Int32Array(source.profile.functions.length);
  /** @type {number[]} */
  const overwritten = [];
  let top = 0;

  const fold = (/** @type {number} */ node) => {
    const placeholder = (places[node] = tree.child(path[top], source.callee[node]));
    tree.moved[placeholder] = 1;
    tree.addCalls(placeholder, source, node);
    tree.foldedCalls[placeholder] -= source.calls[node];
    tree.mergedStacks[placeholder]++;
    top = positions[source.callee[node]];
    tree.addSelf(path[top], source, node);
    tree.foldedCalls[path[top]] += source.calls[node];
    tree.recursions[path[top]]++;
  };
  const enter = (/** @type {number} */ node) => {
    const callee = source.callee[node];
    const position = positions[callee];
    overwritten.push(top, path[top + 1], position);
    if (position && position <= top && tree.callee[path[position]] === callee) fold(node);
    else {
      places[node] = tree.merge(path[top], source, node);
      path[++top] = places[node];
      positions[callee] = top;
    }
    owners[node] = path[top];
    tree.mergedStacks[path[top]]++;
  };
  const leave = (/** @type {number} */ node) => {
    positions[source.callee[node]] = Number(overwritten.pop());
    const next = Number(overwritten.pop());
    top = Number(overwritten.pop());
    path[top + 1] = next;
  };

  tree.addSelf(0, source, 0);
  walkTree(source, enter, leave);
  return { tree: tree.finish(source, owners), places };
}
