// The view that the command line asked for.

import { View } from "./view.js";

/** @import { Profile } from "../model/profile.js" */
/** @import { Unit } from "../model/tree.js" */
/** @import { TreeData } from "../model/tree_data.js" */

/**
 * @typedef {object} Opening
 * @property {"flat" | "tree" | "hotspots" | "graph" | "classes"} kind
 * @property {Unit} unit
 * @property {boolean} statics
 * @property {TreeData | null} given the result of the command line's analyses, if it had any
 * @property {number} subject the function at the centre of its graph, or 0
 */

/** @param {View[]} views the standard ones @param {Profile} profile */
export function openingView(views, profile) {
  const { kind, unit, statics, given, subject } = profile.data.opening;
  const candidates = views.filter((view) => view.kind === kind);
  const parent = candidates[unit === "time" ? 0 : candidates.length - 1];
  views[0].settings.statics = statics;
  parent.settings.unit = unit;
  if (!given) return parent;
  const view = new View(kind === "tree" ? "given" : kind, "From the command line", profile, {
    unit,
  });
  view.inherited = [{ do: "given" }];
  view.origin = [];
  view.subject = subject ? profile.functions[subject].key : undefined;
  parent.adopt(view);
  return view;
}
