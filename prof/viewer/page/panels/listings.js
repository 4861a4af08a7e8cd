// The columns of the flat profile, the classes and a function's calls.

import { noiseOf } from "../model/noise.js";
import { heapWeight, isTime, UNITS, unitsOf } from "../model/units.js";
import {
  amountColumn,
  callsColumns,
  countColumn,
  nameColumn,
  noiseColumns,
  partColumns,
  remarkColumn,
  shareColumn,
} from "./columns.js";

/** @import { Flat } from "../analysis/flat.js" */
/** @import { Profile } from "../model/profile.js" */
/** @import { Timeline } from "../model/timeline.js" */
/** @import { Tree } from "../model/tree.js" */
/** @import { HeapUse } from "../model/units.js" */
/** @import { Listing } from "./list.js" */

/** @param {Flat} flat @returns {Listing} */
export function flatListing({ rows, unit, whole, profile }) {
  const named = (/** @type {number} */ row) => rows[row].info;
  const time = (/** @type {number} */ row) => rows[row].time;
  // A difference of times over a difference of calls means nothing.
  const each = (/** @type {number} */ row) => {
    const { calls, incomplete } = rows[row];
    return calls && !incomplete && !profile.isDifference ? time(row) / Number(calls) : null;
  };
  const columns = [
    shareColumn(whole, time),
    amountColumn("Self", unit, time),
    ...noiseColumns(noiseOf(profile, unit), (row) => [rows[row].base, time(row)]),
    ...partColumns(
      unit,
      rows.length,
      (row) => rows[row].kernel,
      (row) => rows[row].waiting,
    ),
    ...callsColumns(rows.length, (row) => rows[row]),
    amountColumn("Per call", unit, each),
    nameColumn("Function", named),
    remarkColumn("Source", (row) => rows[row].info.source),
  ];
  return { count: rows.length, columns, named, selected: (row) => ({ key: rows[row].info.key }) };
}

/**
 * To leave the types their room, it counts the blocks of only one kind.
 * @param {HeapUse[]} rows
 * @param {Tree} tree that they sum up
 * @returns {Listing}
 */
export function classListing(rows, { unit, whole, profile }) {
  const named = (/** @type {number} */ row) => ({ name: rows[row].type });
  const columns = [
    shareColumn(whole, (row) => heapWeight(rows[row], unit).amount),
    ...unitsOf(profile.data)
      .filter((each) => !isTime(each))
      .flatMap((each) => [
        amountColumn(UNITS[each].label, each, (row) => heapWeight(rows[row], each).amount),
        ...(each === unit
          ? [countColumn("Allocations", rows.length, (row) => heapWeight(rows[row], each).count)]
          : []),
      ]),
    nameColumn("Type", named),
  ];
  return { count: rows.length, columns, named, selected: (row) => ({ type: rows[row].type }) };
}

/** @param {Profile} profile @param {Timeline} timeline @param {number[]} calls @returns {Listing} */
export function callListing({ functions, threads }, timeline, calls) {
  const { callee, caller, tracks, trackOf } = timeline;
  const duration = (/** @type {number} */ row) => timeline.durationOf(calls[row]);
  const named = (/** @type {number} */ row) => functions[callee[caller[calls[row]]] ?? 0];
  const columns = [
    shareColumn(timeline.duration, duration),
    amountColumn("Duration", "time", duration),
    amountColumn("Self", "time", (row) => (timeline.omitted ? null : timeline.self[calls[row]])),
    amountColumn("Start", "time", (row) => timeline.start[calls[row]]),
    nameColumn("Caller", named),
    remarkColumn("Thread", (row) => threads[tracks[trackOf[calls[row]]].thread].label),
  ];
  const { key } = functions[callee[calls[0]]];
  const selected = (/** @type {number} */ row) => ({ key, call: timeline.nameOf(calls[row]) });
  return { count: calls.length, columns, named, selected };
}
