// Applies analyses, each to the result of the one before.

import { readTree } from "../model/tree_data.js";
import { foldRecursion } from "./collapse.js";
import { keepReached } from "./invert.js";
import { mergeSubtrees, mergeThreads, removeCalls, weighTree } from "./narrow.js";

/** @import { Profile } from "../model/profile.js" */
/** @import { Tree, Unit } from "../model/tree.js" */

/**
 * Functions are named by key. "thread" and "given" can only come first; the second stands for what
 * the command line's analyses made.
 * @typedef {{do: "thread", label: string} | {do: "given"} | {do: "collapse"} |
 *   {do: "outgoing" | "remove", key: string | undefined} | {do: "root", path: string[]} |
 *   {do: "reached", path: string[], self: boolean, collapse: boolean} |
 *   {do: "type", name: string}} Step
 */

/** @param {Tree} tree @param {Step} step @returns {Tree} */
function applyStep(tree, step) {
  const { profile } = tree;
  switch (step.do) {
    case "collapse":
      return tree.collapsed ? tree : foldRecursion(tree).tree;
    case "outgoing": {
      const callee = profile.numberOf(step.key);
      const merged = mergeSubtrees(tree, (node) => tree.callee[node] === callee);
      return Object.assign(merged, { isOutgoing: true });
    }
    case "remove":
      return removeCalls(tree, profile.numberOf(step.key));
    case "root": {
      const root = tree.follow(step.path)[step.path.length - 1];
      return mergeSubtrees(tree, (node) => node === root);
    }
    case "reached":
      return keepReached(
        tree,
        step.path.map((key) => profile.numberOf(key)),
        step,
      );
    case "type":
      return weighTree(tree, tree.unit, (use) => tree.uses[use].type === step.name);
    default:
      return tree;
  }
}

/** The tree of all threads, which most views begin with. @type {WeakMap<Profile, Tree>} */
const mergedTrees = new WeakMap();

/** @param {Profile} profile @param {Step | undefined} step */
function firstTree(profile, step) {
  const { given } = profile.data.opening;
  if (step?.do === "given" && given) return readTree(profile, given);
  if (step?.do === "thread") return mergeThreads(profile.tree, step.label);
  const tree = mergedTrees.get(profile) ?? mergeThreads(profile.tree);
  mergedTrees.set(profile, tree);
  return tree;
}

/** @param {Profile} profile @param {Unit} unit @param {Step[]} steps */
export function applySteps(profile, unit, steps) {
  const first = firstTree(profile, steps[0]);
  return steps.reduce(applyStep, first.unit === unit ? first : weighTree(first, unit));
}
