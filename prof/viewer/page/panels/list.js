// A table that sorts by any column and that a search filters.

import { button } from "../shell/dom.js";
import { Table } from "./table.js";

/** @import { Column } from "./table.js" */
/** @import { Panel, Selected, SelectionListener } from "./panel.js" */

/**
 * @typedef {object} Listing
 * @property {number} count its items are numbered from 0, in their first order
 * @property {Column[]} columns
 * @property {(item: number) => string} name
 * @property {(item: number) => Selected} selected
 */

/** @implements {Panel} */
export class ListPanel {
  /** @type {((name: string) => boolean) | null} */
  filter = null;

  /** @param {Listing} listing @param {SelectionListener} listener */
  constructor(listing, listener) {
    this.listing = listing;
    this.order = Int32Array.from({ length: listing.count }, (_, item) => item);
    this.table = new Table("grid", listing.columns, (item) => listener(listing.selected(item)));
    this.root = this.table.root;
    listing.columns.forEach((column, index) => {
      const sort = () => this.sortBy(index);
      if (column.value) this.table.titles[index].replaceChildren(button(sort, {}, column.title));
    });
    this.applyFilter();
  }

  /** Numbers fall and names rise, until the title is pressed again. @param {number} index */
  sortBy(index) {
    const column = this.listing.columns[index];
    const title = this.table.titles[index];
    const isText = column.style?.includes("text");
    const rising = title.ariaSort ? title.ariaSort === "descending" : isText;
    for (const other of this.table.titles) other.ariaSort = null;
    title.ariaSort = rising ? "ascending" : "descending";
    const values = Array.from(this.order, (_, item) => column.value?.(item) ?? -Infinity);
    const sign = rising ? 1 : -1;
    this.order.sort(
      (left, right) =>
        sign * (Number(values[left] > values[right]) - Number(values[left] < values[right])) ||
        left - right,
    );
    this.table.firstRow = 0;
    this.applyFilter();
  }

  applyFilter() {
    this.table.setItems(
      this.order.filter((item) => this.filter?.(this.listing.name(item)) ?? true),
    );
  }

  draw() {
    this.table.draw();
  }

  focus() {
    this.root.focus();
  }

  /** @param {Selected} wanted */
  reveal({ key, thread, type }) {
    const item = this.order.find((each) => {
      const selected = this.listing.selected(each);
      return selected.key === key && selected.thread === thread && selected.type === type;
    });
    this.table.selectItem(item ?? this.table.items[0]);
  }

  /** @param {((name: string) => boolean) | null} matches */
  search(matches) {
    this.filter = matches;
    this.applyFilter();
    return this.table.items.length;
  }

  /** @param {number} direction */
  stepToMatch(direction) {
    const count = this.table.items.length;
    this.table.selectRow((this.table.selectedRow + direction + count) % count);
  }
}
