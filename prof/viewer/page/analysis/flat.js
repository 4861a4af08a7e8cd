// The flat profile, as in prof/analysis/flat.c.

import { isIdle, Tree } from "../model/tree.js";
import { amountIn, partOfTime } from "../model/units.js";
import { passesOf, reshapeTree, shownAs } from "./reshape.js";
import { applySteps } from "./steps.js";

/** @import { Count, FunctionInfo, Profile } from "../model/profile.js" */
/** @import { Unit } from "../model/units.js" */
/** @import { Lens } from "./reshape.js" */

/** @typedef {Count & {info: FunctionInfo, time: number, kernel: number, waiting: number, base: number, idle: number}} Row */
/** @typedef {{rows: Row[], unit: Unit, total: number, whole: number, profile: Profile}} Flat */

/** @param {Profile} profile @param {Unit} unit @param {boolean} statics @returns {Row[]} */
function recordedRows({ data, functions }, unit, statics) {
  return data.flat[statics ? "statics" : "globals"].map(([callee, count, base, ...weight]) => {
    const [time, kernel, waiting, idle] = partOfTime(unit, ...weight);
    const info = functions[callee];
    const calls = count === null ? null : BigInt(count);
    return { info, time, kernel, waiting, base, idle, calls, incomplete: Boolean(info.incomplete) };
  });
}

/** Has every function on its first level, for what needs no stacks. @param {Profile} profile @param {Unit} unit */
export function treeOfRows(profile, unit) {
  const rows = recordedRows(profile, unit, true);
  const tree = new Tree(profile, rows.length + 1);
  for (const { info, time, kernel, waiting, base, idle } of rows) {
    const node = tree.child(0, profile.numberOf(info.key));
    [tree.self[node], tree.selfKernel[node], tree.selfWaiting[node]] = [time, kernel, waiting];
    [tree.selfBase[node], tree.selfIdle[node]] = [base, idle];
  }
  return tree.finish(tree, tree.parent);
}

/** @param {Profile} profile @param {Unit} unit @param {boolean} statics @param {Lens} lens */
function reshapedRows(profile, unit, statics, lens) {
  const recorded = recordedRows(profile, unit, true);
  const passes = passesOf(profile, lens);
  const folds = lens.ownCode || lens.folds.length > 0;
  const source = folds ? applySteps(profile, unit, []) : treeOfRows(profile, unit);
  const { tree } = reshapeTree(source, passes);
  /** @type {Row[]} */
  const rows = profile.functions.map((info) => {
    return {
      info,
      time: 0,
      kernel: 0,
      waiting: 0,
      base: 0,
      idle: 0,
      calls: null,
      incomplete: false,
    };
  });
  const globalCallers = new Int32Array(tree.size);
  for (let node = 1; node < tree.size; node++) {
    const { isStatic, counted } = tree.infoOf(node);
    const caller = globalCallers[tree.parent[node]];
    globalCallers[node] = counted && !isStatic ? tree.callee[node] : caller;
    const row = rows[!statics && isStatic && caller ? caller : tree.callee[node]];
    row.time += tree.self[node];
    row.kernel += tree.selfKernel[node];
    row.waiting += tree.selfWaiting[node];
    row.idle += tree.selfIdle[node];
    row.base += tree.selfBase[node];
  }
  for (const { info, calls, incomplete } of recorded) {
    const row = rows[shownAs(passes, profile.numberOf(info.key))];
    if (calls !== null) row.calls = (row.calls ?? 0n) + calls;
    row.incomplete ||= incomplete;
  }
  return rows.slice(1).filter((row) => statics || row.time || !row.info.isStatic);
}

/**
 * @param {Profile} profile
 * @param {{unit: Unit, statics: boolean, lens: Lens}} settings
 * @returns {Flat}
 */
export function buildFlat(profile, { unit, statics, lens }) {
  const { data } = profile;
  const idleness = (/** @type {Row} */ row) => Number(isIdle(row.time, row.idle));
  const isReshaped = passesOf(profile, lens).length > 0;
  let rows = isReshaped
    ? reshapedRows(profile, unit, statics || lens.group !== "", lens)
    : recordedRows(profile, unit, statics);
  if (isReshaped || unit !== "time")
    rows = rows
      .filter((row) => row.time || row.calls || row.incomplete)
      .sort(
        (left, right) =>
          idleness(left) - idleness(right) || Math.abs(right.time) - Math.abs(left.time),
      );
  const total = amountIn(data.wholes, unit);
  return { rows, unit, total, whole: profile.whole(unit), profile };
}
