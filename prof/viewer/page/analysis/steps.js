// Applies analyses, each to the result of the one before.

import { Tree } from "../model/tree.js";
import { readTree } from "../model/tree_data.js";
import { isTime } from "../model/units.js";
import { foldRecursion } from "./collapse.js";
import { treeOfRows } from "./flat.js";
import { keepReached } from "./invert.js";
import {
  keepType,
  mergeSubtrees,
  mergeThreads,
  removeCalls,
  weighByHeap,
  weighByTime,
} from "./narrow.js";
import { stackOfCall, treeOfCall } from "./one_call.js";
import { passesOf, reshapeTree } from "./reshape.js";

/** @import { Profile } from "../model/profile.js" */
/** @import { Unit } from "../model/units.js" */
/** @import { Lens } from "./reshape.js" */

/**
 * Functions are named by key. Those of the first two lines give a tree, so they come first:
 * "threads" one with a level of threads, and "given" what the command line's analyses made.
 * @typedef {{do: "threads"} | {do: "thread", label: string} | {do: "busy"} | {do: "given"} |
 *   {do: "call" | "stack", call: string} | {do: "waiters" | "holders", lock: string} |
 *   {do: "collapse"} | {do: "outgoing" | "remove", key: string} |
 *   {do: "root", path: string[], collapsed: boolean, lens: Lens} |
 *   {do: "reshape", lens: Lens, spared: string} |
 *   {do: "reached", path: string[], self: boolean, collapse: boolean} |
 *   {do: "type", name: string}} Step
 */

/** As shell/address.js checks them. */
export const LENS_FIELDS = {
  folds: [{ label: "string", keys: ["string"] }],
  ownCode: "boolean",
  group: "string",
};

/** Likewise. @type {Record<string, object>} */
export const STEP_FIELDS = {
  threads: {},
  thread: { label: "string" },
  busy: {},
  given: {},
  waiters: { lock: "string" },
  holders: { lock: "string" },
  call: { call: "string" },
  stack: { call: "string" },
  collapse: {},
  outgoing: { key: "string" },
  remove: { key: "string" },
  root: { path: ["string"], collapsed: "boolean", lens: LENS_FIELDS },
  reshape: { lens: LENS_FIELDS, spared: "string" },
  reached: { path: ["string"], self: "boolean", collapse: "boolean" },
  type: { name: "string" },
};

/**
 * A path was chosen in the tree as it then looked. It stands for all the nodes that made up its end,
 * so it holds when that look changes. A collapsed tree still has that look.
 * @param {Tree} tree
 * @param {{path: string[], collapsed: boolean, lens: Lens}} step
 */
function keepPath(tree, { path, collapsed, lens }) {
  const shaped = reshapeTree(tree, tree.collapsed ? [] : passesOf(tree.profile, lens));
  const folded = collapsed && !tree.collapsed ? foldRecursion(shaped.tree) : undefined;
  const root = (folded ?? shaped).tree.follow(path)[path.length - 1];
  const placeOf = (/** @type {number} */ node) => folded?.places[node] ?? node;
  return mergeSubtrees(tree, (node) => placeOf(shaped.places[node]) === root);
}

/** @param {Tree} tree @param {Step} step @returns {Tree} */
function applyStep(tree, step) {
  const { profile } = tree;
  switch (step.do) {
    case "collapse":
      return tree.collapsed ? tree : foldRecursion(tree).tree;
    case "outgoing": {
      const members = profile.membersOf(step.key);
      const merged = mergeSubtrees(tree, (node) => members[tree.callee[node]] > 0);
      return Object.assign(merged, { isOutgoing: true });
    }
    case "remove":
      return removeCalls(tree, profile.membersOf(step.key));
    case "reshape":
      return reshapeTree(tree, passesOf(profile, step.lens, step.spared)).tree;
    case "root":
      return keepPath(tree, step);
    case "reached":
      return keepReached(
        tree,
        step.path.map((key) => profile.numberOf(key)),
        step,
      );
    case "type":
      return keepType(tree, step.name);
    default:
      return tree;
  }
}

/** @param {Profile} profile @param {string} key @param {"waiters" | "holders"} role */
function treeOfLock(profile, key, role) {
  const lock = profile.data.locks.find(({ callee }) => callee === profile.numberOf(key));
  return lock ? readTree(profile, { ...lock[role], unit: "waiting" }) : new Tree(profile, 1);
}

/** The tree of all threads, which most views begin with. @type {WeakMap<Profile, Tree>} */
const mergedTrees = new WeakMap();

/** @param {Profile} profile @param {Step | undefined} step */
function firstTree(profile, step) {
  const { given } = profile.data.opening;
  if (!profile.data.hasTree) return treeOfRows(profile, "time");
  if (step?.do === "given" && given) return readTree(profile, given);
  if (step?.do === "call") return treeOfCall(profile, step.call);
  if (step?.do === "stack") return stackOfCall(profile, step.call);
  if (step?.do === "threads") return profile.tree;
  if (step?.do === "thread")
    return mergeThreads(
      profile.tree,
      (node) => profile.tree.infoOf(node).name === `<${step.label}>`,
    );
  if (step?.do === "busy")
    return mergeThreads(profile.tree, (node) => !profile.tree.totalIdle[node]);
  if (step?.do === "waiters" || step?.do === "holders")
    return treeOfLock(profile, step.lock, step.do);
  const tree = mergedTrees.get(profile) ?? mergeThreads(profile.tree);
  mergedTrees.set(profile, tree);
  return tree;
}

/** @param {Profile} profile @param {Unit} unit @param {Step[]} steps */
export function applySteps(profile, unit, steps) {
  const first = firstTree(profile, steps[0]);
  const weigh = isTime(unit) ? weighByTime : weighByHeap;
  return steps.reduce(applyStep, first.unit === unit ? first : weigh(first, unit));
}
