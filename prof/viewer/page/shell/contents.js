// Works out what a view shows.

import { sumClasses } from "../analysis/classes.js";
import { buildGraph } from "../analysis/graph.js";
import { invertTree } from "../analysis/invert.js";
import { applySteps } from "../analysis/steps.js";
import { formatAmount, formatBytes, formatCountOf, formatTime } from "../model/format.js";
import { FlamePanel } from "../panels/flame_panel.js";
import { GraphPanel } from "../panels/graph_panel.js";
import { ListPanel } from "../panels/list.js";
import { classListing, flatListing, threadListing } from "../panels/listings.js";
import { explanationPanel } from "../panels/panel.js";
import { TimelinePanel } from "../panels/timeline_panel.js";
import { TreePanel } from "../panels/tree_panel.js";

/** @import { Panel, SelectionListener } from "../panels/panel.js" */
/** @import { View } from "./view.js" */

/** @typedef {{panel: Panel, facts: string}} Content */
/** @typedef {(view: View, listener: SelectionListener) => Content} ContentMaker */

/** @param {Panel} panel @param {...(string | false)} facts @returns {Content} */
function contentOf(panel, ...facts) {
  return { panel, facts: facts.filter(Boolean).join(" · ") };
}

/** @param {string} text */
function explained(text) {
  return contentOf(explanationPanel(text));
}

/** @type {ContentMaker} */
function flatContent({ profile, settings }, listener) {
  const rows = profile.data.flat[settings.statics ? "statics" : "globals"];
  return contentOf(
    new ListPanel(flatListing(profile, rows), listener),
    formatTime(profile.data.totalTime),
    formatCountOf(rows.length, "function"),
    !settings.statics && "a static function's time goes to the global function before it",
  );
}

/** @type {ContentMaker} */
function treeContent(view, listener) {
  const { profile, settings, subject } = view;
  const calls = applySteps(profile, settings.unit, view.steps);
  const callee = view.kind === "backtraces" ? profile.numberOf(subject) : undefined;
  const tree = view.isInverted ? invertTree(calls, { ...settings, callee }) : calls;
  if (tree.size === 1) return explained("There are no such calls.");
  const recursions = tree.recursions.reduce((sum, count) => sum + count, 0);
  const closed = view.kind === "hotspots";
  return contentOf(
    settings.flame ? new FlamePanel(tree, listener) : new TreePanel(tree, closed, listener),
    formatAmount(tree.total[0], tree.unit),
    tree.unit !== "time" && formatCountOf(tree.totalCount[0], "allocation"),
    subject !== undefined && `merged from ${formatCountOf(tree.callSites, "call site")}`,
    tree.collapsed && formatCountOf(recursions, "recursion"),
    tree.omission,
  );
}

/** @type {ContentMaker} */
function graphContent({ profile, settings, steps, subject }, listener) {
  const graph = buildGraph(applySteps(profile, settings.unit, steps));
  if (!graph.nodes.length) return explained("There are no such calls.");
  const centre = graph.nodes.find((node) => node.info.key === subject);
  return contentOf(
    new GraphPanel(graph, centre, listener),
    formatCountOf(graph.nodes.length, "function"),
    formatCountOf(graph.edges.length, "edge"),
    `only the heaviest ${centre ? "neighbours " : ""}are drawn; a double click adds more`,
  );
}

/** @type {ContentMaker} */
function classesContent({ profile, steps }, listener) {
  const tree = applySteps(profile, "bytes", steps);
  const rows = sumClasses(tree);
  if (!rows.length) return explained("Nothing was allocated here.");
  return contentOf(
    new ListPanel(classListing(rows, tree.whole), listener),
    formatBytes(tree.total[0]),
    formatCountOf(tree.totalCount[0], "allocation"),
    formatCountOf(rows.length, "type"),
  );
}

/** @type {ContentMaker} */
function threadsContent({ profile }, listener) {
  const panel = new ListPanel(threadListing(profile), listener);
  return contentOf(panel, profile.isDifference && "these times are not differences");
}

/** @type {ContentMaker} */
function timelineContent({ profile }, listener) {
  const { timeline } = profile;
  if (!timeline) return explained("The trace has no calls.");
  return contentOf(
    new TimelinePanel(profile, timeline, listener),
    formatTime(timeline.duration),
    formatCountOf(timeline.callee.length, "call"),
    timeline.omitted > 0 && `${formatCountOf(timeline.omitted, "shorter call")} left out`,
    "drag to move; Ctrl+wheel or a double click zooms",
  );
}

/** @type {ContentMaker} */
export function makeContent(view, listener) {
  const { kind, settings } = view;
  const { hasTree, hasAllocations } = view.profile.data;
  if (kind === "flat") return flatContent(view, listener);
  if (kind === "threads") return threadsContent(view, listener);
  if (kind === "timeline") return timelineContent(view, listener);
  if (!hasAllocations && (kind === "classes" || settings.unit !== "time"))
    return explained("This profile has no allocations. Run the program with PROFOPTS=alloc.");
  if (!hasTree)
    return explained("This profile has no call tree. Run the program with PROFOPTS=tree.");
  if (kind === "classes") return classesContent(view, listener);
  return (kind === "graph" ? graphContent : treeContent)(view, listener);
}
