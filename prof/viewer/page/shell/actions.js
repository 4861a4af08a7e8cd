// What can be done with a selection.

import { listedFunction } from "../model/sources.js";
import {
  collapseRecursion,
  foldFunction,
  makeRoot,
  removeFunction,
  showAllocators,
  showBacktraces,
  showBusyThreads,
  showClasses,
  showHolders,
  showInGraph,
  showInTimeline,
  showLongestCalls,
  showOutgoing,
  showSource,
  showThread,
  showWaiters,
  takeSnapshot,
} from "./results.js";

/** @import { Selected } from "../panels/panel.js" */
/** @import { Result } from "./results.js" */
/** @import { Kind, View } from "./view.js" */

/**
 * @typedef {object} Action
 * @property {string} label
 * @property {string} key
 * @property {Kind[]} [only] the views that offer it, or none for all; by default those of functions
 * @property {"hasAllocations" | "hasWaits" | "timeline"} [needs] what the profile must have, for it to be offered
 * @property {(view: View, selected: Selected) => boolean} applies
 * @property {Result} run
 */

/** @type {Action["applies"]} */
const onFunction = (view, { key }) => view.profile.data.hasTree && key !== undefined;

/** @type {Action["applies"]} */
const onOneFunction = ({ profile }, { key }) => key !== undefined && !profile.infoOf(key)?.isGroup;

/** A given tree may be inverted or cut, so it cannot be analysed further. */
const onWholeTree = (/** @type {View} */ view) =>
  view.profile.data.hasTree && view.kind !== "given";

/** @type {Action[]} */
const ACTIONS = [
  {
    label: "Collapse recursion",
    key: "c",
    applies: (view) => onWholeTree(view) && !view.settings.collapse,
    run: collapseRecursion,
  },
  {
    label: "Outgoing calls",
    key: "o",
    applies: onFunction,
    run: showOutgoing,
  },
  {
    label: "Backtraces",
    key: "b",
    applies: onFunction,
    run: showBacktraces,
  },
  {
    label: "Show in graph",
    key: "g",
    applies: (view, selected) => onWholeTree(view) && onFunction(view, selected),
    run: showInGraph,
  },
  {
    label: "Source",
    key: "v",
    applies: (view, { key }) =>
      (view.kind !== "source" || key !== view.recipe.subject) &&
      !!listedFunction(view.profile, key),
    run: showSource,
  },
  {
    label: "Show classes",
    key: "a",
    needs: "hasAllocations",
    applies: (view, selected) => onWholeTree(view) && onFunction(view, selected),
    run: showClasses,
  },
  {
    label: "Longest calls",
    key: "l",
    needs: "timeline",
    applies: onOneFunction,
    run: showLongestCalls,
  },
  {
    label: "Show in timeline",
    key: "t",
    only: ["calls"],
    applies: (_, { call }) => call !== undefined,
    run: showInTimeline,
  },
  {
    label: "Show calls",
    key: "o",
    only: ["threads"],
    applies: (view, { thread }) => view.profile.data.hasTree && thread !== undefined,
    run: showThread,
  },
  {
    label: "Show all busy threads",
    key: "a",
    only: ["threads"],
    needs: "hasWaits",
    applies: ({ profile }) => profile.tree.totalIdle[0] > 0,
    run: showBusyThreads,
  },
  {
    label: "Show waiters",
    key: "w",
    only: ["locks"],
    applies: (_, { lock }) => lock !== undefined,
    run: showWaiters,
  },
  {
    label: "Show holders",
    key: "h",
    only: ["locks"],
    applies: ({ profile }, { lock }) =>
      profile.data.locks.some(
        ({ callee, holders }) =>
          callee === profile.numberOf(lock) && holders.columns.calls.length > 1,
      ),
    run: showHolders,
  },
  {
    label: "Show allocators",
    key: "b",
    only: ["classes"],
    applies: (_, { type }) => type !== undefined,
    run: showAllocators,
  },
  { label: "Snapshot", key: "s", only: [], applies: () => true, run: takeSnapshot },
  {
    label: "Make root",
    key: "r",
    only: ["tree", "collapse", "outgoing"],
    applies: (_, { path }) => path !== undefined,
    run: makeRoot,
  },
  {
    label: "Fold",
    key: "f",
    only: ["flat", "tree", "collapse", "outgoing", "backtraces", "hotspots", "graph"],
    applies: (view, selected) =>
      view.hasLens && onFunction(view, selected) && selected.key !== view.recipe.subject,
    run: foldFunction,
  },
  {
    label: "Remove",
    key: "Delete",
    only: ["tree", "collapse", "outgoing", "backtraces", "hotspots", "graph"],
    applies: onFunction,
    run: removeFunction,
  },
];

/** The key of the action that a row of each list leads to. @type {Partial<Record<Kind, string>>} */
export const ROW_ACTIONS = {
  flat: "v",
  classes: "b",
  threads: "o",
  locks: "w",
  calls: "t",
  source: "v",
};

/** @param {View} view */
export function actionsOf({ kind, profile }) {
  const listsFunctions = !["threads", "locks", "classes"].includes(kind);
  return ACTIONS.filter(({ needs }) => !needs || profile.data[needs]).filter(({ only }) =>
    only ? !only.length || only.includes(kind) : listsFunctions,
  );
}

export function actionKeys() {
  return ACTIONS.map((action) => action.key);
}
