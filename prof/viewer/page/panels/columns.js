// The kinds of column that tables share.

import { formatAmount, formatCount, formatShare } from "../model/format.js";
import { element } from "../shell/dom.js";
import { widthFor } from "./table.js";

/** @import { Column } from "./table.js" */
/** @import { Unit } from "../model/tree.js" */

/**
 * @param {string} title
 * @param {(item: number) => string} name
 * @param {(item: number) => string} shown
 * @returns {Column}
 */
export function nameColumn(title, name, shown = name) {
  const show = (/** @type {number} */ item) => element("span", { class: "code" }, shown(item));
  return { title, style: "text", show, value: name };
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

/** @param {number} whole @param {(item: number) => bigint | number} amount @returns {Column} */
export function shareColumn(whole, amount) {
  return {
    title: "Share",
    width: 96,
    style: "share",
    show: (item) => formatShare(Number(amount(item)), whole),
    share: (item) => Math.min(1, Math.abs(Number(amount(item)) / whole)),
  };
}
