// A function's lines with their figures, above its callers and callees.

import { formatCalls } from "../model/format.js";
import { Matches } from "../model/pattern.js";
import { amountIn, isTime } from "../model/units.js";
import { bindKeys, element } from "../shell/dom.js";
import { amountColumn, anyItem, callsColumns, shareColumn } from "./columns.js";
import { neighbourRows } from "./neighbours.js";
import { Table, widthFor } from "./table.js";

/** @import { GraphNode, Measured } from "../analysis/graph.js" */
/** @import { Pattern } from "../model/pattern.js" */
/** @import { FunctionInfo, Profile } from "../model/profile.js" */
/** @import { Line } from "../model/sources.js" */
/** @import { Amounts, Unit } from "../model/units.js" */
/** @import { Column } from "./table.js" */
/** @import { Panel, Place, SelectionListener } from "./panel.js" */

/**
 * @typedef {object} Listed
 * @property {Profile} profile
 * @property {FunctionInfo} info
 * @property {Unit} unit
 * @property {Line[]} lines
 * @property {string} lack what stands in place of the lines, if there are none
 * @property {GraphNode | undefined} node
 */

/** @param {Listed} listed @returns {Column[]} */
function figureColumns({ profile, unit, lines }) {
  const { sources, hasAllocations } = profile.data;
  /** @param {"self" | "total"} part @param {Unit} shown */
  const amountOf = (part, shown) => (/** @type {number} */ row) =>
    amountIn(lines[row][part], shown) || null;
  const [self, total] = [amountOf("self", unit), amountOf("total", unit)];
  const bytes = amountOf(sources.hasTotals ? "total" : "self", "bytes");
  const showsBytes = hasAllocations && isTime(unit) && anyItem(lines.length, bytes);
  const showCalls = (/** @type {number} */ row) =>
    lines[row].calls || lines[row].incomplete ? formatCalls(lines[row]) : "";
  return [
    shareColumn(profile.whole(unit), sources.hasTotals ? total : self),
    ...(sources.hasTotals ? [amountColumn("Total", unit, total)] : []),
    amountColumn("Self", unit, self),
    ...(showsBytes ? [amountColumn("Bytes", "bytes", bytes)] : []),
    ...callsColumns(lines.length, (row) => lines[row]).map((each) => ({
      ...each,
      show: showCalls,
    })),
  ];
}

/** @implements {Panel} */
export class SourcePanel {
  matches = new Matches();

  /**
   * @param {Listed} listed
   * @param {SelectionListener} listener
   * @param {SelectionListener} visit opens another function's source
   */
  constructor(listed, listener, visit) {
    const { info, unit, lines, lack, node } = listed;
    this.listed = listed;
    this.listener = listener;
    this.visit = visit;
    this.table = new Table("grid", this.columns(), (row) => this.select(lines[row]));
    this.table.setItems(Int32Array.from(lines.keys()));
    this.table.pressed = (_, event) => event.detail === 2 && this.enterCallee();
    bindKeys(this.table.root, {
      Enter: () => this.enterCallee(),
      n: () => this.stepByWeight(1),
      N: () => this.stepByWeight(-1),
    });
    this.upper = lines.length
      ? this.table.root
      : element("div", { class: "explanation", tabindex: -1 }, lack);
    const callers = (node?.incoming ?? []).map((edge) =>
      this.neighbour(edge.caller.info, edge, info.key),
    );
    const callerList = element("div", { class: "neighbours", role: "table" });
    callerList.append(neighbourRows("Called by", callers, unit));
    this.calleeList = element("div", { class: "neighbours", role: "table" });
    const lower = element("div", { class: "links" }, callerList, this.calleeList);
    this.root = element("div", { class: "source" }, this.upper, lower);
  }

  /** @returns {Column[]} */
  columns() {
    const { lines } = this.listed;
    const number = (/** @type {number} */ row) => String(lines[row].number || "");
    const show = (/** @type {number} */ row) => {
      if (!lines[row].number)
        return element("span", { class: "faint" }, "in code with no line of this function");
      const style = this.matches.items.includes(row) ? "code matched" : "code";
      return element("span", { class: style }, lines[row].text);
    };
    return [
      ...figureColumns(this.listed),
      { title: "Line", width: widthFor("10000"), style: "faint", show: number, value: number },
      { title: "Source", style: "text", show, value: (row) => lines[row].text },
    ];
  }

  /** @param {FunctionInfo} info @param {Measured} measured @param {string} [calling] */
  neighbour(info, measured, calling) {
    return { info, measured, visit: () => this.visit({ key: info.key, calling }) };
  }

  /** The heaviest first. @param {Line | undefined} line */
  calleesOf(line) {
    return Array.from(line?.made ?? [], ([info, { total, ...count }]) =>
      this.neighbour(info, { ...count, total: amountIn(total, this.listed.unit) }),
    ).sort((left, right) => Math.abs(right.measured.total) - Math.abs(left.measured.total));
  }

  enterCallee() {
    this.calleesOf(this.listed.lines[this.table.selectedRow])[0]?.visit();
  }

  /** The rows that weigh anything, the heaviest first. @param {(line: Line) => Amounts} amounts */
  rowsByWeight(amounts) {
    const { lines, unit } = this.listed;
    const weights = lines.map((line) => line.number && Math.abs(amountIn(amounts(line), unit)));
    const rows = [...weights.keys()].filter((row) => weights[row]);
    return rows.sort((left, right) => weights[right] - weights[left]);
  }

  get heaviestRows() {
    const { hasTotals } = this.listed.profile.data.sources;
    return this.rowsByWeight((line) => (hasTotals ? line.total : line.self));
  }

  /** Goes round the lines from the heaviest to the lightest. @param {number} direction */
  stepByWeight(direction) {
    const order = new Matches(this.heaviestRows);
    order.index = order.items.indexOf(this.table.selectedRow);
    this.table.selectRow(order.step(direction) ?? this.table.selectedRow);
  }

  /** @param {Line | undefined} line */
  select(line) {
    const { info, unit, node } = this.listed;
    const callees = (node?.outgoing ?? []).map((edge) => this.neighbour(edge.callee.info, edge));
    this.listener({ key: info.key, line: line?.number });
    this.calleeList.replaceChildren(
      neighbourRows(`Line ${line?.number} calls`, this.calleesOf(line), unit),
      neighbourRows("The function calls", callees, unit),
    );
  }

  draw() {
    this.table.draw();
  }

  focus() {
    this.upper.focus();
  }

  place() {
    return { firstRow: this.table.firstRow };
  }

  /** Without a line it goes to the heaviest, of those that call a function if one is named. */
  reveal(/** @type {Place} */ { selected: { line: number, calling } = {}, firstRow }) {
    const { lines, profile } = this.listed;
    if (!lines.length) return this.select(undefined);
    const callee = profile.infoOf(calling);
    const [heaviest] = callee
      ? this.rowsByWeight((line) => line.made.get(callee)?.total ?? {})
      : this.heaviestRows;
    const row = lines.findIndex((line) => line.number === number);
    const caller = lines.findIndex((line) => callee && line.made.has(callee));
    this.table.selectRow(row < 0 ? (heaviest ?? caller) : row);
    this.table.scrollNear(firstRow);
  }

  /** @param {Pattern | null} matches */
  search(matches) {
    const { lines } = this.listed;
    this.matches = new Matches(
      lines.flatMap(({ text }, row) => (text && matches?.({ name: text }) ? row : [])),
    );
    this.draw();
    return this.matches.items.length;
  }

  /** @param {number} direction */
  stepToMatch(direction) {
    const row = this.matches.step(direction);
    if (row !== undefined) this.table.selectRow(row);
  }
}
