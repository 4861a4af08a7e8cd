// The views that the page opens with: the standard ones, and what the command line asked for.

import { isTime } from "../model/units.js";
import { View } from "./view.js";

/** @import { Profile } from "../model/profile.js" */
/** @import { Unit } from "../model/units.js" */
/** @import { TreeData } from "../model/tree_data.js" */
/** @import { Outlined } from "./view.js" */

/**
 * @typedef {object} Opening
 * @property {"flat" | "tree" | "hotspots" | "graph" | "classes" | "locks"} kind
 * @property {Unit} unit
 * @property {boolean} statics
 * @property {boolean} byThread
 * @property {boolean} ownCode
 * @property {string} group
 * @property {[pattern: string, functions: number[]][]} folds
 * @property {TreeData | null} given the result of the command line's analyses, if it had any
 * @property {boolean} hasAllCalls that is for a graph, and the call sites apply to it
 * @property {number} subject the function at the centre of its graph, or 0
 */

/** @type {Outlined[]} */
const STANDARD_VIEWS = [
  { id: "flat", kind: "flat", title: "Flat profile" },
  { id: "tree", kind: "tree", title: "Call tree" },
  { id: "flames", kind: "tree", title: "Flame graph", settings: { flame: true } },
  { id: "hotspots", kind: "hotspots", title: "Hot spots", settings: { self: true } },
  { id: "graph", kind: "graph", title: "Call graph" },
  { id: "allocations", kind: "tree", title: "Allocations", settings: { unit: "bytes" } },
  { id: "classes", kind: "classes", title: "Classes", settings: { unit: "bytes" } },
  { id: "heap", kind: "tree", title: "Heap over time", settings: { unit: "peak", chart: true } },
  { id: "threads", kind: "threads", title: "Threads" },
  { id: "locks", kind: "locks", title: "Locks" },
  { id: "timeline", kind: "timeline", title: "Timeline" },
];

/** @param {Profile} profile */
function openingLens({ data, functions }) {
  const { ownCode, group } = data.opening;
  const folds = data.opening.folds.map(([label, numbers]) => {
    return { label, keys: numbers.map((number) => functions[number].key) };
  });
  return { folds, ownCode, group };
}

/** @param {Profile} profile @returns {{views: View[], first: View}} */
export function openingViews(profile) {
  const { kind, unit, statics, byThread, given, subject } = profile.data.opening;
  const lacks = {
    timeline: !profile.timeline,
    heap: !profile.data.heap.curves.length,
    locks: !profile.data.hasWaits && !profile.data.locks.length && kind !== "locks",
  };
  const views = STANDARD_VIEWS.filter(({ id = "" }) => !Reflect.get(lacks, id)).map(
    (outlined) => new View(profile, outlined),
  );
  const lens = openingLens(profile);
  for (const view of views) {
    view.settings.lens = lens;
    if (view.kind === "flat") view.settings.statics = statics;
    if (view.showsTree || view.kind === "graph") view.settings.byThread = byThread;
  }
  const candidates = views.filter((view) => view.kind === kind);
  const parent =
    candidates.find((view) => view.settings.unit === unit) ??
    candidates.find((view) => isTime(view.settings.unit) === isTime(unit)) ??
    candidates[0];
  parent.settings.unit = unit;
  if (!given) return { views, first: parent };
  const first = new View(profile, {
    id: "given",
    kind: kind === "tree" ? "given" : kind,
    title: "From the command line",
    inherited: [{ do: "given" }],
    origin: [],
    subject: subject ? profile.functions[subject].key : "",
    settings: { unit, lens },
  });
  return { views, first: parent.append(first) };
}
