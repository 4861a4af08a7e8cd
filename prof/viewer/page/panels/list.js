// A table that sorts by any column and that a search filters.

import { bindKeys, button } from "../shell/dom.js";
import { Table } from "./table.js";

/** @import { Named, Pattern } from "../model/pattern.js" */
/** @import { Column } from "./table.js" */
/** @import { Panel, Place, Selected, SelectionListener } from "./panel.js" */

/**
 * @typedef {object} Listing
 * @property {number} count its items are numbered from 0, in their first order
 * @property {Column[]} columns
 * @property {(item: number) => Named} named
 * @property {(item: number) => Selected} selected
 */

/** @implements {Panel} */
export class ListPanel {
  /** @type {Pattern | null} */
  filter = null;
  hiddenRows = 0;
  /** Whether the user has gone to a match yet. */
  stepped = false;
  /** @type {Pick<Place, "order" | "rising">} */
  sorting = {};

  /** @param {Listing} listing @param {SelectionListener} listener @param {SelectionListener} visit */
  constructor(listing, listener, visit) {
    this.listing = listing;
    this.listener = listener;
    this.order = Int32Array.from({ length: listing.count }, (_, item) => item);
    this.table = new Table("grid", listing.columns, (item) => listener(listing.selected(item)));
    this.root = this.table.root;
    const enter = () => {
      const item = this.table.selectedItem;
      if (item !== undefined) visit(listing.selected(item));
    };
    this.table.pressed = (_, event) => event.detail === 2 && enter();
    bindKeys(this.root, { Enter: enter });
    listing.columns.forEach((column, index) => {
      const sort = () => this.sortBy(column, this.risesNext(column));
      if (column.value) this.table.titles[index].replaceChildren(button(sort, {}, column.title));
    });
  }

  /** Numbers fall and names rise, until the title is pressed again. @param {Column} column */
  risesNext({ title, style = "" }) {
    return title === this.sorting.order ? !this.sorting.rising : style.includes("text");
  }

  /** @param {Column} column */
  sortBy(column, rising = false) {
    this.sorting = { order: column.title, rising };
    this.table.titles.forEach((title, index) => {
      const direction = rising ? "ascending" : "descending";
      title.ariaSort = this.listing.columns[index] === column ? direction : null;
    });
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

  /** A row that the search hides cannot stay selected. */
  applyFilter() {
    const { table } = this;
    table.setItems(this.order.filter((item) => this.filter?.(this.listing.named(item)) ?? true));
    this.hiddenRows = this.order.length - table.items.length;
    this.stepped = false;
    if (!table.items.length) this.listener({});
    else if (table.selectedRow < 0) table.selectRow(0);
  }

  draw() {
    this.table.draw();
  }

  focus() {
    this.root.focus();
  }

  place() {
    return { ...this.sorting, firstRow: this.table.firstRow };
  }

  /** @param {Place} place */
  reveal({ selected: wanted = {}, order, rising, firstRow }) {
    const column = this.listing.columns.find(({ title }) => title === order);
    if (column) this.sortBy(column, rising);
    const row = this.table.items.findIndex((item) =>
      Object.entries(this.listing.selected(item)).every(
        ([name, value]) => Reflect.get(wanted, name) === value,
      ),
    );
    this.table.selectRow(row);
    this.table.scrollNear(firstRow);
  }

  /** @param {Pattern | null} matches */
  search(matches) {
    this.filter = matches;
    this.applyFilter();
    return this.table.items.length;
  }

  /** @param {number} direction */
  stepToMatch(direction) {
    const count = this.table.items.length;
    const from = this.stepped ? this.table.selectedRow : direction > 0 ? -1 : 0;
    this.stepped = true;
    this.table.selectRow((from + direction + count) % count);
  }
}
