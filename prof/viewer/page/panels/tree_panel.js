// A tree as a table whose rows open and close.

import { formatCountOf } from "../model/format.js";
import { noiseOf } from "../model/noise.js";
import { Outline } from "../model/outline.js";
import { Matches } from "../model/pattern.js";
import { isIdle } from "../model/tree.js";
import { isTime } from "../model/units.js";
import { bindKeys, element } from "../shell/dom.js";
import {
  amountColumn,
  callsColumns,
  countColumn,
  nameIn,
  noiseColumns,
  partColumns,
  remarkColumn,
  shareColumn,
} from "./columns.js";
import { Table } from "./table.js";

/** @import { Pattern } from "../model/pattern.js" */
/** @import { Tree } from "../model/tree.js" */
/** @import { Column } from "./table.js" */
/** @import { Panel, Place, SelectionListener } from "./panel.js" */

/** To leave names this much room, a deep tree slides to the left, and then indents less. */
const NAME_ROOM = 420;
const WIDEST_INDENT = 14;
const NARROWEST_INDENT = 4;
const TWISTY_WIDTH = 16;

/** The callees of a lighter node would push heavier rows out of sight. */
const LEAST_OPEN_SHARE = 0.08;

/** @implements {Panel} */
export class TreePanel {
  matches = new Matches();
  /** @type {Uint8Array | null} */
  matched = null;
  indents = { from: 1, step: WIDEST_INDENT, limit: 0 };

  /**
   * @param {Tree} tree
   * @param {number} levels how far the heaviest path is open at first
   * @param {Column[]} besideTotal
   * @param {SelectionListener} listener
   */
  constructor(tree, levels, besideTotal, listener) {
    this.tree = tree;
    this.outline = new Outline(tree);
    this.open = new Uint8Array(tree.size);
    this.table = new Table("treegrid", this.columns(besideTotal), (node) =>
      listener(tree.selectionOf(node)),
    );
    this.root = this.table.root;
    this.table.beforeDraw = (nodes) => this.slide(nodes);
    this.table.decorate = (row, node) => {
      row.ariaLevel = String(this.outline.depth[node]);
      if (this.hasChildren(node)) row.ariaExpanded = String(Boolean(this.open[node]));
    };
    this.table.pressed = (node, event) => {
      const onTwisty = /** @type {Element} */ (event.target).classList.contains("twisty");
      if (onTwisty || event.detail === 2) this.setOpen(node, !this.open[node]);
    };
    this.bindKeys();
    this.openHeaviestPath(levels);
    this.refresh();
  }

  /** @param {Column[]} besideTotal */
  columns(besideTotal) {
    const { tree } = this;
    const { size, unit } = tree;
    // What an inverted tree weighs may be a total or self weight.
    const invertedTitle = isTime(unit) ? "Time" : "Bytes";
    return [
      shareColumn(tree.whole, (node) => tree.total[node]),
      amountColumn(tree.inverted ? invertedTitle : "Total", unit, (node) => tree.total[node]),
      ...noiseColumns(tree.ofHeap ? null : noiseOf(tree.profile, unit), (node) => [
        tree.totalBase[node],
        tree.total[node],
      ]),
      ...besideTotal,
      ...(tree.inverted ? [] : [amountColumn("Self", unit, (node) => tree.self[node])]),
      ...partColumns(
        unit,
        size,
        (node) => tree.totalKernel[node],
        (node) => tree.totalWaiting[node],
      ),
      ...(isTime(unit) ? [] : [countColumn("Allocations", size, (at) => tree.totalCount[at])]),
      ...callsColumns(size, (node) => tree.countOf(node)),
      {
        title: tree.inverted ? "Function, and its callers" : "Function",
        style: "text",
        show: (/** @type {number} */ node, /** @type {number} */ width) => this.label(node, width),
        value: (/** @type {number} */ node) => tree.infoOf(node).name,
      },
      remarkColumn("Source", (node) => tree.infoOf(node).source),
    ];
  }

  bindKeys() {
    /** @param {(node: number) => void} action */
    const onSelected = (action) => () => {
      const node = this.table.selectedItem;
      if (node !== undefined) action(node);
    };
    bindKeys(this.root, {
      ArrowRight: onSelected((node) => {
        if (!this.open[node]) this.setOpen(node, true);
        else if (this.hasChildren(node)) this.table.selectRow(this.table.selectedRow + 1);
      }),
      ArrowLeft: onSelected((node) => {
        if (this.open[node] && this.hasChildren(node)) this.setOpen(node, false);
        else this.table.selectItem(this.tree.parent[node]);
      }),
      Enter: onSelected((node) => this.setOpen(node, !this.open[node])),
      "*": onSelected((node) => {
        for (const below of this.outline.descendants(node)) this.open[below] = 1;
        this.setOpen(node, true);
      }),
    });
  }

  /** @param {number} node */
  hasChildren(node) {
    return this.outline.childrenOf(node).length > 0;
  }

  /** @param {Int32Array} nodes those in sight */
  slide(nodes) {
    const depths = nodes.map((node) => this.outline.depth[node]);
    const column = this.table.columns.findIndex(({ style }) => style === "text");
    const limit = Math.max(NAME_ROOM / 4, this.table.titles[column].clientWidth - NAME_ROOM);
    const deepest = Math.max(...depths);
    const from = Math.max(1, Math.min(deepest - Math.floor(limit / WIDEST_INDENT), ...depths));
    const step = Math.max(NARROWEST_INDENT, Math.min(WIDEST_INDENT, limit / (deepest - from)));
    this.indents = { from, step, limit };
  }

  /** @param {number} node @param {number} width */
  label(node, width) {
    const { tree } = this;
    const state = this.hasChildren(node) ? (this.open[node] ? "open" : "closed") : "";
    const twisty = element("span", { class: `twisty ${state}` });
    const { from, step, limit } = this.indents;
    const indent = Math.min(limit, (this.outline.depth[node] - from) * step);
    twisty.style.marginLeft = `${indent}px`;
    const name = nameIn(tree.infoOf(node), width - indent - TWISTY_WIDTH);
    name.classList.toggle("matched", Boolean(this.matched?.[tree.callee[node]]));
    name.classList.toggle("faint", Boolean(tree.moved[node]));
    const badges = this.badges(node).map((text) => element("span", { class: "badge" }, text));
    const inlined = tree.inlined[node] > 0 && element("span", { class: "inlined" }, "inlined");
    return element("div", { class: "label" }, twisty, name, inlined, ...badges);
  }

  /** @param {number} node */
  badges(node) {
    const { moved, recursions, mergedStacks, total, totalIdle } = this.tree;
    if (isIdle(total[node], totalIdle[node])) return ["idle"];
    if (moved[node]) return ["moved"];
    if (recursions[node]) return [formatCountOf(recursions[node], "recursion")];
    return mergedStacks[node] > 1 ? [formatCountOf(mergedStacks[node], "merged stack")] : [];
  }

  /** It stops where the path stays in a library. @param {number} levels */
  openHeaviestPath(levels) {
    const { bulk } = this.outline;
    const least = LEAST_OPEN_SHARE * (bulk[0] - this.tree.totalIdle[0]);
    const path = [];
    for (let node = 0; path.length < levels && this.hasChildren(node); path.push(node)) {
      node = this.outline.childrenOf(node)[0];
      if (path.length && bulk[node] < least) break;
    }
    const isLibrary = (/** @type {number} */ node) =>
      this.tree.infoOf(node).foreign && !this.tree.infoOf(node).counted;
    while (path.length > 1 && isLibrary(path[path.length - 1])) path.pop();
    for (const node of path) this.open[node] = 1;
  }

  /** @param {number} node @param {boolean} open */
  setOpen(node, open) {
    this.open[node] = Number(open);
    this.refresh();
  }

  refresh() {
    this.table.setItems(this.outline.descendants(0, this.open));
  }

  /** @param {number} node */
  show(node) {
    const { parent } = this.tree;
    for (let above = parent[node]; above; above = parent[above]) this.open[above] = 1;
    this.refresh();
    this.table.selectItem(node);
  }

  draw() {
    this.table.draw();
  }

  focus() {
    this.root.focus();
  }

  place() {
    const { items, firstRow } = this.table;
    const opened = Array.from(
      items.filter((node) => this.open[node] && this.hasChildren(node)),
      (node) => `${this.outline.depth[node]}.${this.tree.infoOf(node).key}`,
    );
    return { opened, firstRow };
  }

  /** Leaves the rows as they are if the tree has none of these. @param {string[]} opened */
  reopen(opened) {
    const { tree } = this;
    const open = new Uint8Array(tree.size);
    /** @type {(number | undefined)[]} */
    const path = [0];
    for (const [depth, key] of opened.map((row) => row.split("."))) {
      const parent = path[Number(depth) - 1];
      const siblings = parent === undefined ? undefined : this.outline.childrenOf(parent);
      const node = siblings?.find((each) => tree.infoOf(each).key === key);
      path[Number(depth)] = node;
      if (node) open[node] = 1;
    }
    if (!opened.length || open.includes(1)) this.open = open;
  }

  /** @param {Place} place */
  reveal({ selected = {}, opened, firstRow }) {
    if (opened) this.reopen(opened);
    this.show(this.tree.nodeNearest(selected) || this.table.items[0]);
    this.table.scrollNear(firstRow);
  }

  /** @param {Pattern | null} matches */
  search(matches) {
    this.matched = matches && this.tree.profile.functionsMatching(matches);
    this.matches = new Matches(this.matched ? this.outline.nodesOf(this.matched) : []);
    this.draw();
    return this.matches.items.length;
  }

  /** @param {number} direction */
  stepToMatch(direction) {
    const node = this.matches.step(direction);
    if (node) this.show(node);
  }
}
