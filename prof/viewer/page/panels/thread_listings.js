// The columns of the threads, and of the locks that they waited for.

import { whereaboutsIn } from "../analysis/whereabouts.js";
import { readTree } from "../model/tree_data.js";
import { element } from "../shell/dom.js";
import { amountColumn, countColumn, nameColumn, shareColumn } from "./columns.js";
import { widthFor } from "./table.js";

/** @import { Profile } from "../model/profile.js" */
/** @import { Listing } from "./list.js" */
/** @import { Column } from "./table.js" */

/** @param {string} title @param {string} longest @param {(row: number) => string} text @returns {Column} */
function wordColumn(title, longest, text) {
  return { title, width: widthFor(title, longest), style: "faint", show: text, value: text };
}

/** Its first level has a node for each label, which the threads of several processes may share. */
function threadNodes(/** @type {Profile} */ { tree }) {
  const nodes = new Map();
  for (let node = 1; node < tree.size; node++)
    if (tree.infoOf(node).isThread) nodes.set(tree.infoOf(node).name.slice(1, -1), node);
  return nodes;
}

/** The busiest come first. @param {Profile} profile @returns {Listing} */
export function threadListing(profile) {
  const { tree, data } = profile;
  const nodes = threadNodes(profile);
  const whereabouts = whereaboutsIn(tree);
  const threads = profile.threads
    .filter((thread) => thread.selected)
    .map((thread) => ({ ...thread, idle: tree.totalIdle[nodes.get(thread.label)] > 0 }))
    .sort(
      (left, right) =>
        Number(left.idle) - Number(right.idle) ||
        (data.hasWaits ? right.cpuTime - left.cpuTime : right.time - left.time),
    );
  const named = (/** @type {number} */ row) => ({ name: threads[row].label });
  const whole = threads.reduce((sum, thread) => sum + thread.time, 0);
  const place = (/** @type {number} */ row) => {
    const node = nodes.get(threads[row].label);
    return node
      ? Object.values(whereabouts(node))
          .map((info) => info.brief)
          .filter(Boolean)
          .join(" › ")
      : "";
  };
  /** @param {string} title @param {(row: number) => number} value */
  const idColumn = (title, value) => ({
    title,
    width: widthFor(title, "1000000"),
    value,
    show: (/** @type {number} */ row) => String(value(row)),
  });
  const standsFor = countColumn("Threads", threads.length, (row) => threads[row].standsFor);
  const columns = [
    shareColumn(whole, (row) => threads[row].time),
    amountColumn("Time", "time", (row) => threads[row].time),
    amountColumn("CPU time", "time", (row) => threads[row].cpuTime || null),
    ...(data.hasWaits
      ? [wordColumn("State", "busy", (row) => (threads[row].idle ? "idle" : "busy"))]
      : []),
    idColumn("Process", (row) => threads[row].process),
    idColumn("Id", (row) => threads[row].id),
    ...(threads.some((thread) => thread.standsFor > 1) ? [standsFor] : []),
    { ...nameColumn("Thread", named), style: "text narrow" },
    {
      title: "Mostly in",
      style: "text",
      show: (/** @type {number} */ row) => element("span", { class: "code" }, place(row)),
      value: place,
    },
  ];
  const selected = (/** @type {number} */ row) => ({ thread: threads[row].label });
  return { count: threads.length, columns, named, selected };
}

/** @param {Profile} profile @param {number} total of their waits @returns {Listing} */
export function lockListing(profile, total) {
  const { locks } = profile.data;
  const named = (/** @type {number} */ row) => profile.functions[locks[row].callee];
  /** @param {string} title @param {"waiters" | "holders"} role */
  const roleColumn = (title, role) =>
    nameColumn(title, (row) => whereaboutsIn(readTree(profile, locks[row][role]))(0).own);
  const columns = [
    shareColumn(profile.isDifference ? 0 : total, (row) => locks[row].waited),
    amountColumn("Waited", "time", (row) => locks[row].waited),
    wordColumn("Kind", "condition variable", (row) => locks[row].kind),
    nameColumn("Lock", named),
    roleColumn("Main waiter", "waiters"),
    roleColumn("Main holder", "holders"),
  ];
  return { count: locks.length, columns, named, selected: (row) => ({ lock: named(row).key }) };
}
