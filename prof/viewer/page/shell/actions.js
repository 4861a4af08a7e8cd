// What can be done with a selection.

import { View } from "./view.js";

/** @import { Selected } from "../panels/panel.js" */
/** @import { Kind, Settings } from "./view.js" */

/**
 * @typedef {object} Action
 * @property {string} label
 * @property {string} key
 * @property {Kind[]} [only] the views that offer it, or none for all; by default those of functions
 * @property {(view: View, selected: Selected) => boolean} applies
 * @property {(view: View, selected: Selected) => View} run gives the view to show next
 */

/** @param {View} view @param {Selected} selected */
function selectedName({ profile }, { key }) {
  return profile.functions[profile.numberOf(key)].brief;
}

/**
 * Opens an analysis of what a view shows, nested under it.
 * @param {View} source
 * @param {Kind} kind
 * @param {string} title
 * @param {Partial<Settings>} settings
 * @param {View} parent
 */
function openResult(source, kind, title, settings = {}, parent = source) {
  const { unit } = source.settings;
  const view = new View(kind, title, source.profile, { unit, ...settings });
  view.action = kind;
  view.inherited = source.steps;
  view.origin = source.origin ?? source.steps;
  view.selected = source.selected;
  parent.adopt(view);
  return view;
}

/**
 * These look at all of a function's calls, so from a result they start afresh.
 * @param {"outgoing" | "backtraces"} kind
 * @param {string} title
 * @returns {Action["run"]}
 */
function aboutFunction(kind, title) {
  return (source, selected) => {
    const { collapse, self } = source.settings;
    const name = selectedName(source, selected);
    const view = openResult(source, kind, `${title} ${name}`, { collapse, self }, source.home);
    view.inherited = view.origin ?? [];
    view.subject = selected.key;
    view.selected = { key: selected.key, path: [String(selected.key)] };
    return view;
  };
}

/** @type {Action["run"]} */
function collapseRecursion(source) {
  if (!source.hasCollapseSwitch) {
    const { flame } = source.settings;
    return openResult(source, "collapse", "Collapsed recursion", { collapse: true, flame });
  }
  source.settings.collapse = true;
  source.content = null;
  return source;
}

/** @type {Action["run"]} */
function showInGraph(source, selected) {
  const view = openResult(source, "graph", `Graph around ${selectedName(source, selected)}`);
  view.subject = selected.key;
  // The graph has its own way with recursion; only a path in the folded tree needs the folding.
  if (!view.inherited.some((step) => step.do === "root"))
    view.inherited = view.inherited.filter((step) => step.do !== "collapse");
  return view;
}

/** @type {Action["run"]} */
function showClasses(source, selected) {
  const view = openResult(source, "classes", `Classes in ${selectedName(source, selected)}`);
  const { key, path } = selected;
  const { collapse, self } = source.settings;
  if (!path) view.inherited.push({ do: "outgoing", key });
  else if (source.isInverted) view.inherited.push({ do: "reached", path, collapse, self });
  else view.inherited.push({ do: "root", path });
  return view;
}

/** @type {Action["run"]} */
function takeSnapshot(source) {
  const time = source.profile.loadedAt.toLocaleTimeString("en-GB");
  const view = new View(source.kind, `Snapshot of ${time}`, source.profile, source.settings);
  const { subject, inherited, origin, selected } = source;
  Object.assign(view, { subject, inherited, origin, selected, edits: [...source.edits] });
  view.action = "snapshot";
  view.isSnapshot = true;
  source.adopt(view);
  return view;
}

/** @type {Action["run"]} */
function removeFunction(view, selected) {
  const label = `without ${selectedName(view, selected)}`;
  view.edits.push({ step: { do: "remove", key: selected.key }, label });
  view.content = null;
  return view;
}

/** @type {Action["run"]} */
function makeRoot(view, selected) {
  const label = `from ${selectedName(view, selected)}`;
  view.edits.push({ step: { do: "root", path: selected.path ?? [] }, label });
  view.selected = { key: selected.key, path: selected.path?.slice(-1) };
  view.content = null;
  return view;
}

/** @type {Action["run"]} */
function showThread(source, { thread }) {
  const view = openResult(source, "tree", `Calls of ${thread}`);
  view.inherited = [{ do: "thread", label: String(thread) }];
  view.origin = null;
  return view;
}

/** @type {Action["run"]} */
function showAllocators(source, { type }) {
  const view = openResult(source, "hotspots", `Allocators of ${type}`, {
    unit: "bytes",
    self: true,
  });
  view.inherited.push({ do: "type", name: String(type) });
  return view;
}

/** @type {Action["applies"]} */
const onFunction = (view, { key }) => view.profile.data.hasTree && key !== undefined;

/** What the command line made may be inverted or cut, so it cannot be analysed further. */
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
    run: aboutFunction("outgoing", "Outgoing calls of"),
  },
  {
    label: "Backtraces",
    key: "b",
    applies: onFunction,
    run: aboutFunction("backtraces", "Backtraces of"),
  },
  {
    label: "Show in graph",
    key: "g",
    applies: (view, selected) => onWholeTree(view) && onFunction(view, selected),
    run: showInGraph,
  },
  {
    label: "Show classes",
    key: "a",
    applies: (view, selected) =>
      onWholeTree(view) && onFunction(view, selected) && view.profile.data.hasAllocations,
    run: showClasses,
  },
  {
    label: "Show calls",
    key: "o",
    only: ["threads"],
    applies: (view, { thread }) => view.profile.data.hasTree && thread !== undefined,
    run: showThread,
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
    label: "Remove",
    key: "Delete",
    only: ["tree", "collapse", "outgoing", "backtraces", "hotspots", "graph"],
    applies: onFunction,
    run: removeFunction,
  },
];

/** @param {View} view */
export function actionsOf({ kind }) {
  const listsFunctions = kind !== "threads" && kind !== "classes";
  return ACTIONS.filter(({ only }) =>
    only ? !only.length || only.includes(kind) : listsFunctions,
  );
}

export function actionKeys() {
  return ACTIONS.map((action) => action.key);
}
