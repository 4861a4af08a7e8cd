// What each action does. All give the view to show next.

import { formatClock, formatTime } from "../model/format.js";
import { listedFunction } from "../model/sources.js";
import { isTime } from "../model/units.js";
import { View } from "./view.js";

/** @import { Step } from "../analysis/steps.js" */
/** @import { Selected } from "../panels/panel.js" */
/** @import { Kind, Outlined } from "./view.js" */

/** @typedef {(view: View, selected: Selected) => View} Result */

/** @param {View} view @param {Selected} selected */
function selectedName({ profile }, { key, call }) {
  const brief = profile.infoOf(key)?.brief ?? "";
  const { timeline } = profile;
  if (!call || !timeline) return brief;
  return `${brief} (${formatTime(timeline.durationOf(timeline.find(call)))})`;
}

/**
 * Opens an analysis of what a view shows, nested under it.
 * @param {View} source
 * @param {Selected} selected
 * @param {Outlined & {kind: Kind}} outlined
 * @param {View} parent
 */
function openResult(source, selected, outlined, parent = source) {
  const { frozen, origin } = source.recipe;
  const view = new View(source.profile, {
    action: outlined.kind,
    inherited: source.steps,
    origin: origin ?? source.steps,
    frozen,
    ...outlined,
    settings: { unit: source.settings.unit, lens: source.settings.lens, ...outlined.settings },
  });
  return parent.adopt(view.invalidate({ selected }));
}

/**
 * These look at all of a function's calls, so from a result they start afresh. Their first level
 * has the figures that the source shows: self weight from a flat profile, and from a graph the
 * edges, which takes folding.
 * @param {View} source
 * @param {Selected} selected
 * @param {Outlined & {kind: Kind}} outlined
 */
function openAboutFunction(source, { key = "" }, outlined) {
  const fresh = source.recipe.origin ?? source.steps;
  const settings = {
    self: source.kind === "flat" || source.settings.self,
    collapse: ["graph", "source"].includes(source.kind) || source.settings.collapse,
  };
  const usual = { subject: key, inherited: fresh, origin: fresh, settings };
  return openResult(source, { key, path: [key] }, { ...usual, ...outlined }, source.home);
}

/** Limits a result, and those that are started from it, to one call of a trace. */
function withinCall(/** @type {Selected} */ { call }) {
  /** @type {Step[]} */
  const steps = [{ do: "call", call: call ?? "" }];
  return call ? { inherited: steps, origin: steps } : {};
}

/** @type {Result} */
export function showOutgoing(source, selected) {
  const title = `Outgoing calls of ${selectedName(source, selected)}`;
  return openAboutFunction(source, selected, { kind: "outgoing", title, ...withinCall(selected) });
}

/** @type {Result} */
export function showBacktraces(source, selected) {
  const title = `Backtraces of ${selectedName(source, selected)}`;
  const { call } = selected;
  if (!call) return openAboutFunction(source, selected, { kind: "backtraces", title });
  return openAboutFunction(source, selected, {
    kind: "given",
    action: "backtraces",
    title,
    inherited: [{ do: "stack", call }],
  });
}

/** Folds from the parent of the selected node, or the whole tree if it has none. @type {Result} */
export function collapseRecursion(source, selected) {
  const { path = [] } = selected;
  const above = source.isInverted ? [] : path.slice(0, -1);
  if (source.hasCollapseSwitch && above.length < 2) {
    source.settings.collapse = true;
    return source.invalidate();
  }
  const settings = { collapse: true, flame: source.settings.flame };
  const view = openResult(
    source,
    { ...selected, path: path.slice(-2) },
    {
      kind: "collapse",
      title: "Collapsed recursion",
      settings,
      ...withinCall(selected),
    },
  );
  const label = above.length > 0 && `from ${selectedName(source, { key: above.at(-1) })}`;
  if (label) view.recipe.edits.push({ step: rootStep(source, above), label, collapsed: false });
  return view;
}

/** @type {Result} */
export function showInGraph(source, selected) {
  // The graph has its own way with recursion; only a path in the folded tree needs the folding.
  const { steps } = source;
  const hasPath = steps.some((step) => step.do === "root" && step.collapsed);
  return openResult(source, selected, {
    kind: "graph",
    title: `Graph around ${selectedName(source, selected)}`,
    subject: selected.key,
    inherited: steps.filter((step) => hasPath || step.do !== "collapse"),
    ...withinCall(selected),
  });
}

/** @type {Result} */
export function showClasses(source, selected) {
  const unit = isTime(source.settings.unit) ? "bytes" : source.settings.unit;
  const title = `Classes in ${selectedName(source, selected)}`;
  const view = openResult(source, {}, { kind: "classes", title, settings: { unit } });
  const { key = "", path } = selected;
  const { collapse, self } = source.settings;
  const { inherited } = view.recipe;
  if (!path) inherited.push({ do: "outgoing", key });
  else if (source.isInverted) inherited.push({ do: "reached", path, collapse, self });
  else inherited.push(rootStep(source, path));
  return view;
}

/** From an inverted tree it opens at the line that made the call. @type {Result} */
export function showSource(source, { key, path = [], calling }) {
  const subject = listedFunction(source.profile, key)?.key;
  const title = `Source of ${selectedName(source, { key: subject })}`;
  const selected = { key: subject, calling: source.isInverted ? path.at(-2) : calling };
  const outlined = { title, subject, inherited: [], origin: [] };
  return openResult(source, selected, { kind: "source", ...outlined }, source.home);
}

/** @type {Result} */
export function showLongestCalls(source, { key }) {
  const title = `Longest calls of ${selectedName(source, { key })}`;
  const outlined = { title, subject: key, inherited: [], origin: [] };
  return openResult(source, {}, { kind: "calls", ...outlined }, source.home);
}

/** @type {Result} */
export function showInTimeline(source, selected) {
  const title = `Timeline at ${selectedName(source, selected)}`;
  return openResult(source, selected, { kind: "timeline", title });
}

/** It is pinned, as it cannot be taken again. @type {Result} */
export function takeSnapshot(source) {
  const { loadedAt } = source.profile.data;
  const view = new View(source.profile, {
    ...source.recipe,
    id: "",
    title: loadedAt ? `Snapshot of ${formatClock(loadedAt)}` : "Snapshot",
    action: "snapshot",
    pinned: true,
    frozen: true,
  });
  return source.append(view.invalidate(source.place));
}

/** @param {View} view @param {string[]} path in what that shows @returns {Step} */
function rootStep({ settings }, path) {
  return { do: "root", path, collapsed: settings.collapse, lens: settings.lens };
}

/** @param {View} view @param {Step} step @param {string} label */
function addEdit(view, step, label) {
  view.recipe.edits.push({ step, label, collapsed: view.settings.collapse });
  return view;
}

/** @type {Result} */
export function removeFunction(view, { key = "" }) {
  const label = `without ${selectedName(view, { key })}`;
  return addEdit(view, { do: "remove", key }, label).invalidate();
}

/** @type {Result} */
export function foldFunction(view, { key = "" }) {
  const { lens } = view.settings;
  const fold = { label: selectedName(view, { key }), keys: [key] };
  return view.change({ lens: { ...lens, folds: [...lens.folds, fold] } });
}

/** @type {Result} */
export function makeRoot(view, { key, path = [] }) {
  addEdit(view, rootStep(view, path), `from ${selectedName(view, { key })}`);
  return view.invalidate({ selected: { key, path: path.slice(-1) } });
}

/** @type {Result} */
export function showThread(source, { thread = "" }) {
  return openResult(
    source,
    {},
    {
      kind: "tree",
      title: `Calls of ${thread}`,
      inherited: [{ do: "thread", label: thread }],
      origin: null,
    },
  );
}

/** @type {Result} */
export function showBusyThreads(source) {
  const title = "Calls of the busy threads";
  return openResult(
    source,
    {},
    { kind: "tree", action: "busy", title, inherited: [{ do: "busy" }], origin: null },
  );
}

/** @param {View} source @param {string} lock @param {"waiters" | "holders"} role @param {string} who */
function openLock(source, lock, role, who) {
  return openResult(
    source,
    {},
    {
      kind: "tree",
      action: role,
      title: `${who} ${selectedName(source, { key: lock })}`,
      inherited: [{ do: role, lock }],
      origin: null,
      settings: { unit: "waiting" },
    },
  );
}

/** @type {Result} */
export function showWaiters(source, { lock = "" }) {
  return openLock(source, lock, "waiters", "Who waited for");
}

/** @type {Result} */
export function showHolders(source, { lock = "" }) {
  return openLock(source, lock, "holders", "Who meanwhile held");
}

/** @type {Result} */
export function showAllocators(source, { type = "" }) {
  /** @type {Step} */
  const step = { do: "type", name: type };
  return openResult(
    source,
    {},
    {
      kind: "hotspots",
      title: `Allocators of ${type}`,
      inherited: [...source.steps, step],
      origin: [...(source.recipe.origin ?? source.steps), step],
      settings: { self: true },
    },
  );
}
