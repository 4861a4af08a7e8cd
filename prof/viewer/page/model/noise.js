// How much of a change in time sampling alone explains, as in prof/analysis/noise.c.

/** @import { Profile } from "./profile.js" */
/** @import { Unit } from "./units.js" */

/** @typedef {[period: number, total: number]} Side */
/** @typedef {{now: Side, before: Side}} Noise */

/** The 99th percentile of the normal distribution, in standard deviations. */
const DEVIATIONS = 2.33;

/** Null unless the unit's amounts are changes of time that compare. @param {Profile} profile @param {Unit} unit */
export function noiseOf(profile, unit) {
  return unit === "time" ? profile.data.noise : null;
}

/** @param {Side} side @param {number} time */
function variance([period, total], time) {
  const share = total > 0 ? Math.min(1, time / total) : 0;
  return period * (Math.max(0, time) * (1 - share) + period);
}

/** @param {Noise} noise @param {number} base @param {number} change */
export function noiseBound({ now, before }, base, change) {
  return Math.round(DEVIATIONS * Math.sqrt(variance(before, base) + variance(now, base + change)));
}
