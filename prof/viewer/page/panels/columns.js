// The kinds of column that tables share.

import { formatAmount, formatCalls, formatCount, formatShare } from "../model/format.js";
import { fitName } from "../model/names.js";
import { noiseBound } from "../model/noise.js";
import { isTime } from "../model/units.js";
import { element } from "../shell/dom.js";
import { roomIn, widthFor } from "./table.js";

/** @import { Noise } from "../model/noise.js" */
/** @import { Named } from "../model/pattern.js" */
/** @import { Count } from "../model/profile.js" */
/** @import { Column } from "./table.js" */
/** @import { Unit } from "../model/units.js" */

/** What is not the program's own is fainter. @param {Named} named @param {number} width */
export function nameIn(named, width) {
  const style = named.foreign ? "code foreign" : "code";
  return element("span", { class: style }, fitName(named, roomIn(width)));
}

/** @param {string} title @param {(item: number) => Named} named @returns {Column} */
export function nameColumn(title, named) {
  return {
    title,
    style: "text",
    show: (item, width) => nameIn(named(item), width),
    value: (item) => named(item).name,
  };
}

/** @param {string} title @param {(item: number) => string} text @returns {Column} */
export function remarkColumn(title, text) {
  return { title, width: 200, style: "text minor", show: text, value: text };
}

/**
 * @param {string} title
 * @param {number} itemCount
 * @param {(item: number) => bigint | number | null} value
 * @returns {Column}
 */
export function countColumn(title, itemCount, value) {
  let largest = 0;
  for (let item = 0; item < itemCount; item++)
    largest = Math.max(largest, Math.abs(Number(value(item))));
  const width = widthFor(title, formatCount(-largest));
  return { title, width, show: (item) => formatCount(value(item)), value };
}

/** None if no item has a count. @param {number} itemCount @param {(item: number) => Count} count */
export function callsColumns(itemCount, count) {
  const column = countColumn("Calls", itemCount, (item) => count(item).calls);
  const show = (/** @type {number} */ item) => formatCalls(count(item));
  return anyItem(itemCount, (item) => count(item).calls !== null) ? [{ ...column, show }] : [];
}

/** @param {number} itemCount @param {(item: number) => unknown} test */
export function anyItem(itemCount, test) {
  for (let item = 0; item < itemCount; item++) if (test(item)) return true;
  return false;
}

/**
 * The parts of a time, as far as they say more than it does.
 * @param {Unit} unit
 * @param {number} itemCount
 * @param {(item: number) => number} kernel
 * @param {(item: number) => number} waiting
 * @returns {Column[]}
 */
export function partColumns(unit, itemCount, kernel, waiting) {
  const parts = Object.entries({ Kernel: kernel, Waiting: waiting });
  return parts
    .filter(([, part]) => isTime(unit) && unit !== "waiting" && anyItem(itemCount, part))
    .map(([title, part]) => ({
      ...amountColumn(title, unit, (item) => part(item) || null),
      style: "faint",
    }));
}

/**
 * @param {string} title
 * @param {Unit} unit
 * @param {(item: number) => bigint | number | null} value
 * @returns {Column}
 */
export function amountColumn(title, unit, value) {
  const show = (/** @type {number} */ item) =>
    value(item) === null ? "" : formatAmount(Number(value(item)), unit);
  return { title, width: widthFor(title, "1000 MiB"), show, value };
}

/**
 * How far sampling alone can move a change of time. None if there is no such noise.
 * @param {Noise | null} noise
 * @param {(item: number) => [base: number, change: number]} times
 * @returns {Column[]}
 */
export function noiseColumns(noise, times) {
  if (!noise) return [];
  const value = (/** @type {number} */ item) => noiseBound(noise, ...times(item));
  const show = (/** @type {number} */ item) =>
    Math.abs(times(item)[1]) > value(item)
      ? element("span", { class: "beyond" }, "beyond")
      : `±${formatAmount(value(item), "time")}`;
  return [{ title: "Noise", width: widthFor("±1000 ms"), style: "faint", show, value }];
}

/** @param {number} whole @param {(item: number) => bigint | number | null} amount @returns {Column} */
export function shareColumn(whole, amount) {
  return {
    title: "Share",
    width: 96,
    style: "share",
    show: (item) => (amount(item) === null ? "" : formatShare(Number(amount(item)), whole)),
    share: (item) => Math.min(1, whole && Math.abs(Number(amount(item)) / whole)),
  };
}
