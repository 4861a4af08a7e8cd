// The flat profile, as in prof/analysis/flat.c.

import { partOfTime } from "../model/units.js";

/** @import { Count, FunctionInfo, Profile } from "../model/profile.js" */
/** @import { Unit } from "../model/units.js" */

/** @typedef {Count & {info: FunctionInfo, time: number, kernel: number, waiting: number}} Row */
/** @typedef {{rows: Row[], unit: Unit, total: number, whole: number, isDifference: boolean}} Flat */

/** @param {Profile} profile @param {Unit} unit @param {boolean} statics @returns {Flat} */
export function buildFlat({ data, functions, isDifference }, unit, statics) {
  let rows = data.flat[statics ? "statics" : "globals"].map(([callee, count, ...weight]) => {
    const [time, kernel, waiting] = partOfTime(unit, ...weight);
    const info = functions[callee];
    const calls = count === null ? null : BigInt(count);
    return { info, time, kernel, waiting, calls, incomplete: Boolean(info.incomplete) };
  });
  if (unit !== "time")
    rows = rows
      .filter((row) => row.time || row.calls)
      .sort((left, right) => Math.abs(right.time) - Math.abs(left.time));
  const total = data.wholes[unit];
  return { rows, unit, total, whole: data.baseWholes?.[unit] ?? total, isDifference };
}
