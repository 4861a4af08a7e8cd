// What a view can be weighed by.

/** @import { HeapUse, ProfileData } from "./profile.js" */

/** @typedef {"time" | "cpu" | "waiting" | "bytes" | "live"} Unit */
/** @typedef {Partial<Record<Unit, number>>} Amounts as `amountIn` reads them */
/** @typedef {Exclude<keyof HeapUse, "type">} HeapAmount */

/**
 * @typedef {object} UnitFacts
 * @property {string} label
 * @property {keyof ProfileData} [needs] what the profile must have
 * @property {[amount: HeapAmount, count: HeapAmount]} [heap] none if it is time
 */

/** @type {Record<Unit, UnitFacts>} */
export const UNITS = {
  time: { label: "Time" },
  cpu: { label: "Running", needs: "hasWaits" },
  waiting: { label: "Waiting", needs: "hasWaits" },
  bytes: { label: "Bytes", needs: "hasAllocations", heap: ["bytes", "allocations"] },
  live: { label: "Live bytes", needs: "hasAllocations", heap: ["liveBytes", "liveAllocations"] },
};

/** @param {Unit} unit */
export function isTime(unit) {
  return !UNITS[unit].heap;
}

/** @param {Amounts} amounts @param {Unit} unit */
export function amountIn(amounts, unit) {
  return unit === "cpu" ? (amounts.time ?? 0) - (amounts.waiting ?? 0) : (amounts[unit] ?? 0);
}

/** @param {ProfileData} data */
export function unitsOf(data) {
  const units = /** @type {Unit[]} */ (Object.keys(UNITS));
  return units.filter((unit) => !UNITS[unit].needs || data[UNITS[unit].needs]);
}

/**
 * One part of a time, as weight_part gives it.
 * @param {Unit} unit
 * @param {number} time
 * @param {number} kernel
 * @param {number} waiting
 */
export function partOfTime(unit, time, kernel, waiting) {
  if (unit === "cpu") return [time - waiting, kernel, 0];
  return unit === "waiting" ? [waiting, 0, waiting] : [time, kernel, waiting];
}
