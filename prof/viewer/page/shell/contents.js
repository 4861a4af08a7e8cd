// Works out what a view shows.

import { completeFirstLevels } from "../analysis/callers.js";
import { sumClasses } from "../analysis/classes.js";
import { buildFlat } from "../analysis/flat.js";
import { buildGraph } from "../analysis/graph.js";
import { invertTree } from "../analysis/invert.js";
import { formatAmount, formatBytes, formatCountOf, formatTime } from "../model/format.js";
import { isTime } from "../model/units.js";
import { amountColumn } from "../panels/columns.js";
import { FlamePanel } from "../panels/flame_panel.js";
import { GraphPanel } from "../panels/graph_panel.js";
import { heapChart } from "../panels/heap_chart.js";
import { ListPanel } from "../panels/list.js";
import { callListing, classListing, flatListing } from "../panels/listings.js";
import { lockListing, threadListing } from "../panels/thread_listings.js";
import { contentOf, explained } from "../panels/panel.js";
import { TimelinePanel } from "../panels/timeline_panel.js";
import { TreePanel } from "../panels/tree_panel.js";
import { element } from "./dom.js";
import { sourceContent } from "./source_content.js";

/** @import { Step } from "../analysis/steps.js" */
/** @import { Profile } from "../model/profile.js" */
/** @import { Unit } from "../model/units.js" */
/** @import { Tree } from "../model/tree.js" */
/** @import { Content, SelectionListener } from "../panels/panel.js" */
/** @import { Kind, View } from "./view.js" */

/**
 * @callback ContentMaker
 * @param {View} view
 * @param {SelectionListener} listener
 * @param {SelectionListener} visit follows a row that was entered, or a link
 * @returns {Content}
 */

/** How far the heaviest path is open at first. @type {Partial<Record<Kind, number>>} */
const OPEN_LEVELS = { hotspots: 0, backtraces: 1, outgoing: 1 };
const DEEP_OPEN_LEVELS = 12;

/** What a view is limited to, which a title further down may no longer say. @param {Step} step */
function describeScope(step) {
  if (step.do === "type") return `only where ${step.name} is allocated`;
  if (step.do === "thread") return `only ${step.label}`;
  if (step.do === "busy") return "without idle threads";
  if (step.do === "waiters") return "only waits for one lock";
  if (step.do === "holders") return "the time that others waited while these held one lock";
  return step.do === "call" && "within one call";
}

/** @param {Tree} tree */
function describeIdleTime({ totalIdle: [idle] }) {
  return idle > 0 && `${formatTime(idle)} in idle threads, which come last`;
}

/** @type {ContentMaker} */
function flatContent({ profile, settings }, ...listeners) {
  const flat = buildFlat(profile, settings);
  return contentOf(
    new ListPanel(flatListing(flat), ...listeners),
    formatAmount(flat.total, flat.unit),
    flat.rows.some((row) => row.idle) && "idle threads come last",
    formatCountOf(flat.rows.length, settings.lens.group ? "group" : "function"),
    !settings.statics && !settings.lens.group && "global functions have the time of static ones",
  );
}

/**
 * Folding moves time out of a callee that calls back. The graph's edge to it has that time too, so
 * where the two differ, outgoing calls show both.
 * @param {View} view
 * @param {Tree} tree
 */
function edgeColumns(view, tree) {
  const { kind, recipe } = view;
  if (kind !== "outgoing" || !tree.collapsed || recipe.edits.length) return [];
  const graph = buildGraph(view.callTree(recipe.inherited));
  const edges = graph.nodes.find((node) => node.info.key === recipe.subject)?.outgoing ?? [];
  const totals = new Map(edges.map((edge) => [edge.callee.info, edge.total]));
  const totalOf = (/** @type {number} */ node) =>
    tree.parent[node] === 1 ? (totals.get(tree.infoOf(node)) ?? null) : null;
  const agree = tree.total.every((total, node) => (totalOf(node) ?? total) === total);
  return agree ? [] : [amountColumn("Edge", tree.unit, totalOf)];
}

/** @param {View} view */
function shownTree(view) {
  const { profile, settings, kind } = view;
  const subject = profile.numberOf(view.recipe.subject);
  const calls = view.callTree();
  const callee = kind === "backtraces" ? subject : undefined;
  const tree = view.isInverted ? invertTree(calls, { ...settings, callee }) : calls;
  const callers = (kind === "backtraces" || kind === "outgoing") && view.callersIn(calls);
  return callers ? completeFirstLevels(tree, callers, subject) : tree;
}

/** @type {ContentMaker} */
function treeContent(view, listener) {
  const { settings, steps } = view;
  const { subject } = view.recipe;
  const tree = shownTree(view);
  if (tree.size === 1) return explained("There are no such calls.");
  if (!isTime(tree.unit) && !tree.total.some((_, node) => tree.allocates(node)))
    return explained("There are no such blocks here.");
  const recursions = tree.recursions.reduce((sum, count) => sum + count, 0);
  const levels = OPEN_LEVELS[view.kind] ?? (tree.inverted && !subject ? 1 : DEEP_OPEN_LEVELS);
  return contentOf(
    settings.flame
      ? new FlamePanel(tree, listener)
      : new TreePanel(tree, levels, edgeColumns(view, tree), listener),
    formatAmount(tree.total[0], tree.unit),
    describeIdleTime(tree),
    !isTime(tree.unit) && formatCountOf(tree.totalCount[0], "allocation"),
    view.hasCollapseSwitch &&
      subject &&
      tree.callSites > 0 &&
      `merged from ${formatCountOf(tree.callSites, "call site")}`,
    ...steps.map(describeScope),
    (recursions > 0 || view.kind === "collapse") && formatCountOf(recursions, "recursion"),
    tree.omission,
  );
}

/** @type {ContentMaker} */
function graphContent(view, listener) {
  const { steps, recipe } = view;
  const tree = view.callTree();
  const graph = buildGraph(tree, view.callersIn(tree));
  if (!graph.nodes.length) return explained("There are no such calls.");
  const centre = graph.nodes.find((node) => node.info.key === recipe.subject);
  return contentOf(
    new GraphPanel(graph, centre, listener),
    formatCountOf(graph.nodes.length, "function"),
    formatCountOf(graph.edges.length, "edge"),
    !view.profile.data.hasTree && "self time alone, as time was not measured along calls",
    ...steps.map(describeScope),
    `only the heaviest ${centre ? "neighbours " : ""}are drawn; a double click adds more`,
  );
}

/** @type {ContentMaker} */
function classesContent(view, ...listeners) {
  const tree = view.callTree();
  const rows = sumClasses(tree);
  if (!rows.length) return explained("There are no such blocks here.");
  return contentOf(
    new ListPanel(classListing(rows, tree), ...listeners),
    formatBytes(tree.total[0]),
    formatCountOf(tree.totalCount[0], "allocation"),
    formatCountOf(rows.length, "type"),
  );
}

/** @type {ContentMaker} */
function threadsContent({ profile }, ...listeners) {
  const panel = new ListPanel(threadListing(profile), ...listeners);
  return contentOf(
    panel,
    describeIdleTime(profile.tree),
    profile.isDifference && "these times are not differences",
  );
}

/** @type {ContentMaker} */
function locksContent({ profile }, ...listeners) {
  const { locks } = profile.data;
  if (!locks.length)
    return explained("No thread waited for a mutex, an rwlock or a condition variable.");
  const total = locks.reduce((sum, lock) => sum + lock.waited, 0);
  return contentOf(
    new ListPanel(lockListing(profile, total), ...listeners),
    `${formatTime(total)} of waiting`,
    formatCountOf(locks.length, "lock"),
    "condition variables come last, as idle threads wait for those",
  );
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
function callsContent({ profile, recipe }, ...listeners) {
  const { timeline } = profile;
  const calls = timeline?.longestCalls(profile.numberOf(recipe.subject)) ?? [];
  if (!timeline || !calls.length) return explained("There are no such calls.");
  return contentOf(
    new ListPanel(callListing(profile, timeline, calls), ...listeners),
    formatCountOf(calls.length, "call"),
    timeline.omitted > 0 && "the trace's shortest calls are left out",
  );
}

/** The views that are not made from a tree. @type {Partial<Record<Kind, ContentMaker>>} */
const TREELESS_CONTENTS = {
  flat: flatContent,
  threads: threadsContent,
  locks: locksContent,
  timeline: timelineContent,
  calls: callsContent,
  source: sourceContent,
};

/** @type {ContentMaker} */
function contentOfKind(view, ...listeners) {
  const { kind, settings } = view;
  const { hasTree, hasAllocations, callSites } = view.profile.data;
  const make = TREELESS_CONTENTS[kind];
  if (make) return make(view, ...listeners);
  if (!hasAllocations && !isTime(settings.unit))
    return explained(
      "This profile has no allocations. Run the program with PROFOPTS=alloc, or with PROFOPTS=heap.",
    );
  if (!hasTree && !(kind === "graph" && callSites))
    return explained(
      "This profile has no call stacks. Build the program with profcc, and run it again.",
    );
  if (kind === "classes") return classesContent(view, ...listeners);
  return (kind === "graph" ? graphContent : treeContent)(view, ...listeners);
}

/** @param {Profile} profile @param {Unit} unit */
function heapNotes({ data: { heap }, isDifference }, unit) {
  const peakWords =
    heap.curves.length > 1 ? "the processes' peaks add up to" : "the heap's peak was";
  return [
    heap.sampleInterval > 0 &&
      `estimated from one block in every ${formatBytes(heap.sampleInterval)}`,
    unit === "peak" && !isDifference && `${peakWords} ${formatBytes(heap.peakBytes)}`,
    unit === "live" &&
      heap.keptBytes > 0 &&
      `the C and C++ libraries keep another ${formatBytes(heap.keptBytes)}`,
    heap.unexplainedGrowth > 0 &&
      `the process grew by ${formatBytes(heap.unexplainedGrowth)}, far more than these blocks`,
  ];
}

/** @type {ContentMaker} */
export function makeContent(view, ...listeners) {
  const { profile, settings } = view;
  const { panel, facts } = contentOfKind(view, ...listeners);
  const notes = isTime(settings.unit) ? [] : heapNotes(profile, settings.unit);
  const content = contentOf(panel, facts, ...notes);
  const { curves } = profile.data.heap;
  if (!settings.chart || !curves.length) return content;
  return { ...content, root: element("div", { class: "charted" }, heapChart(curves), panel.root) };
}
