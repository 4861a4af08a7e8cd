// Numbers as people read them.

import { isTime } from "./units.js";

/** @import { Count } from "./profile.js" */
/** @import { Unit } from "./units.js" */

const GROUPED = new Intl.NumberFormat("en-US");

/** @param {bigint | number | null} count null if unknown */
export function formatCount(count) {
  return count === null ? "" : GROUPED.format(count);
}

/** @param {bigint | number} count @param {string} noun */
export function formatCountOf(count, noun) {
  return `${formatCount(count)} ${noun}${Number(count) === 1 ? "" : "s"}`;
}

/** @param {Count} count */
export function formatCalls({ calls, incomplete }) {
  return formatCount(calls) + (incomplete && calls !== null ? "+" : "");
}

/** Empty if they are unknown. @param {Count} count */
export function describeCalls(count) {
  if (count.calls === null) return "";
  return count.incomplete ? `${formatCalls(count)} calls` : formatCountOf(count.calls, "call");
}

/** @param {number} amount @param {number} base @param {string[]} units */
function formatScaled(amount, base, units) {
  if (amount === 0) return "0";
  let power = 0;
  for (; power < units.length - 1 && Math.abs(amount) >= base - 0.5; power++) amount /= base;
  const size = Math.abs(amount);
  const whole = size >= 99.95 || (power === 0 && Number.isInteger(amount));
  return `${amount.toFixed(whole ? 0 : size >= 9.995 ? 1 : 2)} ${units[power]}`;
}

/** @param {number} nanoseconds */
export function formatTime(nanoseconds) {
  return formatScaled(nanoseconds, 1000, ["ns", "µs", "ms", "s"]);
}

/** @param {number} milliseconds since the epoch */
export function formatClock(milliseconds) {
  return new Date(milliseconds).toLocaleTimeString("en-GB");
}

/** @param {bigint | number} bytes */
export function formatBytes(bytes) {
  return formatScaled(Number(bytes), 1024, ["B", "KiB", "MiB", "GiB", "TiB", "PiB"]);
}

/** @param {number} amount @param {Unit} unit */
export function formatAmount(amount, unit) {
  return isTime(unit) ? formatTime(amount) : formatBytes(amount);
}

/**
 * Blank where no stack has any, as for an edge from <indirect> or a recursive one.
 * @param {{total: number}} measured
 * @param {Unit} unit
 */
export function formatTotal({ total }, unit) {
  return total ? formatAmount(total, unit) : "";
}

/** @param {number} amount @param {number} whole */
export function formatShare(amount, whole) {
  return whole ? `${((100 * amount) / whole).toFixed(1)}%` : "";
}

/** The least whole step for an axis, of 1, 2 or 5 times a power of ten. @param {number} least */
export function roundStep(least) {
  const power = 10 ** Math.max(0, Math.floor(Math.log10(least)));
  return power * ([1, 2, 5].find((factor) => power * factor >= least) ?? 10);
}
