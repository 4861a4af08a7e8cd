// What a view can be weighed by.

/** @import { ProfileData } from "./profile.js" */

/** @typedef {"time" | "cpu" | "waiting" | "bytes" | "live" | "peak" | "temporary"} Unit */
/** @typedef {Partial<Record<Unit, number>>} Amounts as `amountIn` reads them */
/** @typedef {typeof HEAP_AMOUNTS[number]} HeapAmount */
/** @typedef {{type: string} & Record<HeapAmount, bigint>} HeapUse */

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
  peak: { label: "At peak", needs: "hasPeak", heap: ["peakBytes", "peakAllocations"] },
  temporary: {
    label: "Temporary",
    needs: "hasPeak",
    heap: ["temporaryBytes", "temporaryAllocations"],
  },
};

/** In the order of the page's data. */
export const HEAP_AMOUNTS = /** @type {const} */ ([
  "allocations",
  "bytes",
  "liveAllocations",
  "liveBytes",
  "peakAllocations",
  "peakBytes",
  "temporaryAllocations",
  "temporaryBytes",
]);

/** @param {Unit} unit */
export function isTime(unit) {
  return !UNITS[unit].heap;
}

/** The bytes and the blocks that a unit of the heap weighs. @param {HeapUse} use @param {Unit} unit */
export function heapWeight(use, unit) {
  const [amount, count] = UNITS[unit].heap ?? ["bytes", "allocations"];
  return { amount: use[amount], count: use[count] };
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
 * @param {number} idle
 */
export function partOfTime(unit, time, kernel, waiting, idle) {
  if (unit === "cpu") return [time - waiting, kernel, 0, 0];
  if (unit === "waiting") return [waiting, 0, waiting, Math.min(idle, waiting)];
  return [time, kernel, waiting, idle];
}
