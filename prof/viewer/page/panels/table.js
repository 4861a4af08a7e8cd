// A table that has elements only for the rows in sight.

import { bindKeys, element } from "../shell/dom.js";

/** @import { Content } from "../shell/dom.js" */

/**
 * @typedef {object} Column
 * @property {string} title
 * @property {number} [width] in pixels; without one it takes what is left
 * @property {string} [style] classes of table.css
 * @property {(item: number, width: number) => Content} show
 * @property {(item: number) => number | bigint | string | null} [value] exact; shown on hovering
 * @property {(item: number) => number} [share] the length of a bar, from 0 to 1
 */

const ROW_HEIGHT = 24;
const TEXT_PADDING = 22;

/** Of a character, in the widest of the usual fonts. */
export const CODE_WIDTH = 7.25;

/** Browsers cannot scroll much further, so longer tables move more than a pixel for a pixel. */
const SCROLL_HEIGHT_LIMIT = 8e6;

/** @param {Column} column @param {string} role @param {Content} content */
function tableCell(column, role, content) {
  const cell = element("div", { role, class: column.style }, content);
  if (column.width) cell.style.width = `${column.width}px`;
  return cell;
}

/** Fits the longest of some texts. @param {string} title @param {...string} texts */
export function widthFor(title, ...texts) {
  return 20 + 8.3 * Math.max(title.length, ...texts.map((text) => text.length));
}

/** How many characters of code fit in a cell of text. @param {number} width */
export function roomIn(width) {
  return Math.floor((width - TEXT_PADDING) / CODE_WIDTH);
}

export class Table {
  /** What the rows stand for. @type {Int32Array} */
  items = new Int32Array(0);
  selectedRow = -1;
  firstRow = 0;
  /** Where we last put the scroll bar, which may be too coarse to say which row is first. */
  placedAt = 0;

  /** @type {(items: Int32Array) => void} */
  beforeDraw = () => {};
  /** @type {(row: HTMLElement, item: number) => void} */
  decorate = () => {};
  /** @type {(item: number, event: MouseEvent) => void} */
  pressed = () => {};

  /**
   * @param {string} role
   * @param {Column[]} columns
   * @param {(item: number) => void} selected
   */
  constructor(role, columns, selected) {
    this.columns = columns;
    this.selected = selected;
    this.titles = columns.map((column) => tableCell(column, "columnheader", column.title));
    this.body = element("div", { role: "rowgroup" });
    const head = element("div", { class: "row head", role: "row" }, ...this.titles);
    this.window = element("div", { class: "window" }, head, this.body);
    this.extent = element("div", {}, this.window);
    this.root = element("div", { class: "table", role, tabindex: 0 }, this.extent);
    this.root.addEventListener("scroll", () => this.followScroll());
    this.body.addEventListener("mousedown", (event) => this.press(event));
    new ResizeObserver(() => this.draw()).observe(this.root);
    bindKeys(this.root, {
      ArrowDown: () => this.selectRow(this.selectedRow + 1),
      ArrowUp: () => this.selectRow(this.selectedRow - 1),
      PageDown: () => this.selectRow(this.selectedRow + this.rowsInSight),
      PageUp: () => this.selectRow(this.selectedRow - this.rowsInSight),
      Home: () => this.selectRow(0),
      End: () => this.selectRow(this.items.length - 1),
    });
  }

  get rowsInSight() {
    return Math.max(1, Math.floor(this.root.clientHeight / ROW_HEIGHT) - 1);
  }

  get lastFirstRow() {
    return Math.max(0, this.items.length - this.rowsInSight);
  }

  get pixelsPerRow() {
    return Math.min(ROW_HEIGHT, SCROLL_HEIGHT_LIMIT / this.lastFirstRow);
  }

  /** @returns {number | undefined} */
  get selectedItem() {
    return this.items[this.selectedRow];
  }

  /** @param {Int32Array} items */
  setItems(items) {
    this.selectedRow = items.indexOf(this.selectedItem ?? -1);
    this.items = items;
    this.root.ariaRowCount = String(items.length + 1);
    this.draw();
  }

  /** @param {number} row */
  selectRow(row) {
    if (!this.items.length) return;
    this.selectedRow = row = Math.max(0, Math.min(row, this.items.length - 1));
    const count = this.rowsInSight;
    const far = row < this.firstRow - 1 || row > this.firstRow + count;
    if (far) this.firstRow = Math.max(0, row - (count >> 1));
    else this.firstRow = Math.min(row, Math.max(this.firstRow, row - count + 1));
    this.draw();
    this.selected(this.items[row]);
  }

  /** @param {number} item */
  selectItem(item) {
    const row = this.items.indexOf(item);
    if (row >= 0) this.selectRow(row);
  }

  /** Scrolls as far towards a row as leaves the selected one in sight. @param {number} row */
  scrollNear(row = this.firstRow) {
    const least = this.selectedRow - this.rowsInSight + 1;
    this.firstRow = Math.max(0, least, Math.min(Math.floor(row), this.selectedRow));
    this.draw();
  }

  /** @param {MouseEvent} event */
  press(event) {
    const index = Math.floor((event.clientY - this.body.getBoundingClientRect().top) / ROW_HEIGHT);
    event.preventDefault();
    this.root.focus();
    this.selectRow(this.firstRow + index);
    this.pressed(this.items[this.selectedRow], event);
  }

  followScroll() {
    if (this.root.scrollTop === this.placedAt) return;
    this.placedAt = this.root.scrollTop;
    this.firstRow = Math.min(this.lastFirstRow, Math.round(this.placedAt / this.pixelsPerRow));
    this.drawRows();
  }

  draw() {
    const height = this.root.clientHeight;
    if (!height) return;
    this.firstRow = Math.min(this.firstRow, this.lastFirstRow);
    this.window.style.height = `${height}px`;
    this.extent.style.height = `${height + this.lastFirstRow * this.pixelsPerRow}px`;
    this.root.scrollTop = this.firstRow * this.pixelsPerRow;
    this.placedAt = this.root.scrollTop;
    this.drawRows();
  }

  drawRows() {
    const items = this.items.subarray(this.firstRow, this.firstRow + this.rowsInSight + 1);
    this.beforeDraw(items);
    const widths = this.titles.map((title) => title.clientWidth);
    this.body.replaceChildren(
      ...Array.from(items, (_, at) => this.row(this.firstRow + at, widths)),
    );
  }

  /** @param {number} index @param {number[]} widths */
  row(index, widths) {
    const item = this.items[index];
    const chosen = index === this.selectedRow;
    const row = element("div", { class: "row", role: "row", "aria-selected": chosen });
    row.ariaRowIndex = String(index + 2);
    for (const [at, column] of this.columns.entries()) {
      const cell = tableCell(column, "gridcell", column.show(item, widths[at]));
      cell.title = String(column.value?.(item) ?? "");
      if (column.share) cell.style.setProperty("--share", String(column.share(item) || 0));
      row.append(cell);
    }
    this.decorate(row, item);
    return row;
  }
}
