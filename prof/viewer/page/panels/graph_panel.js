// The call graph: a drawing of part of it, and all the callers and callees of one function.

import { Matches } from "../model/pattern.js";
import { bindKeys, element } from "../shell/dom.js";
import { drawGraph } from "./graph_drawing.js";
import { neighbourRows } from "./neighbours.js";

/** @import { Pattern } from "../model/pattern.js" */
/** @import { Graph, GraphNode, Measured } from "../analysis/graph.js" */
/** @import { Panel, Place, SelectionListener } from "./panel.js" */

/** How many functions are drawn at first, and how many of each side's neighbours are added. */
const DRAWN_AT_FIRST = 24;
const DRAWN_NEIGHBOURS = 6;

/** At first the drawing shrinks to fit, but not past being legible. */
const SMALLEST_FIT = 0.75;

/** Every function leads to the probes, so their edges would bury the program's own. */
const isDrawnUnasked = (/** @type {GraphNode} */ node) => node.info.name !== "<profpass>";

/** @param {GraphNode[]} nodes the heaviest first @param {number} count */
function heaviest(nodes, count) {
  return nodes.filter(isDrawnUnasked).slice(0, count);
}

/** @implements {Panel} */
export class GraphPanel {
  /** @type {GraphNode | undefined} */
  selected = undefined;
  matches = new Matches();
  /** @type {Pattern | null} */
  matched = null;
  scale = 0;
  /** By the user. @type {number | undefined} */
  chosenScale = undefined;
  /** To what was drawn at first. @type {GraphNode[]} */
  added = [];

  /**
   * @param {Graph} graph with at least one node
   * @param {GraphNode | undefined} centre if given, only its neighbours are drawn
   * @param {SelectionListener} listener
   */
  constructor(graph, centre, listener) {
    this.graph = graph;
    this.listener = listener;
    this.drawn = centre ? this.neighbourhood(centre) : heaviest(graph.nodes, DRAWN_AT_FIRST);
    if (!this.drawn.length) this.drawn = graph.nodes;
    this.area = element("div", { class: "drawing", tabindex: 0 });
    this.neighbours = element("div", { class: "neighbours", role: "table" });
    this.root = element("div", { class: "graph" }, this.area, this.neighbours);
    this.drawing = this.layOut();
    this.bindPointer();
    bindKeys(this.area, {
      ArrowUp: () => this.move(0, -1),
      ArrowDown: () => this.move(0, 1),
      ArrowLeft: () => this.move(-1, 0),
      ArrowRight: () => this.move(1, 0),
      Home: () => this.moveToEnd(-1),
      End: () => this.moveToEnd(1),
      PageUp: () => this.moveToEnd(-1),
      PageDown: () => this.moveToEnd(1),
      Enter: () => this.selected && this.add(this.neighbourhood(this.selected)),
      "+": () => this.magnify(1.25),
      "-": () => this.magnify(1 / 1.25),
    });
  }

  bindPointer() {
    const { area } = this;
    area.addEventListener("mousemove", (event) => {
      if (event.buttons === 1) area.scrollBy(-event.movementX, -event.movementY);
    });
    area.addEventListener("wheel", (event) => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      this.magnify(Math.exp(-event.deltaY / 400));
    });
  }

  /** @param {GraphNode} node */
  neighbourhood(node) {
    const callers = node.incoming.map((edge) => edge.caller);
    const callees = node.outgoing.map((edge) => edge.callee);
    const others = [callers, callees].flatMap((side) => heaviest(side, DRAWN_NEIGHBOURS));
    return [...new Set([node, ...others])];
  }

  layOut() {
    const drawing = drawGraph(this.graph, this.drawn);
    for (const [node, box] of drawing.shapes) {
      box.addEventListener("click", () => this.select(node));
      box.addEventListener("dblclick", () => this.add(this.neighbourhood(node)));
    }
    this.area.replaceChildren(drawing.svg);
    return drawing;
  }

  /** Draws these too, and selects the first. @param {GraphNode[]} nodes */
  add(nodes) {
    const missing = [...new Set(nodes)].filter((node) => !this.drawn.includes(node));
    if (missing.length) {
      this.added.push(...missing);
      this.drawn = [...this.drawn, ...missing];
      this.drawing = this.layOut();
    }
    this.select(nodes[0]);
    this.drawing.shapes.get(nodes[0])?.scrollIntoView({ block: "nearest", inline: "center" });
  }

  /** Selects the nearest box in a direction. @param {number} right @param {number} down */
  move(right, down) {
    const { boxes } = this.drawing;
    const from = boxes[this.selected ? this.drawn.indexOf(this.selected) : 0];
    const distances = boxes.map(({ x, y }) => {
      const ahead = right * (x - from.x) + down * (y - from.y) > 0 && (down || y === from.y);
      return ahead ? Math.hypot(x - from.x, 4 * (y - from.y)) : Infinity;
    });
    const least = Math.min(...distances);
    if (least < Infinity) this.add([this.drawn[distances.indexOf(least)]]);
  }

  /** Selects a box of the first or the last layer. @param {number} down */
  moveToEnd(down) {
    const heights = this.drawing.boxes.map(({ y }) => down * y);
    this.add([this.drawn[heights.indexOf(Math.max(...heights))]]);
  }

  /** @param {number} factor */
  magnify(factor) {
    this.scale = this.chosenScale = Math.max(0.1, Math.min(3, this.scale * factor));
    this.draw();
  }

  /** @param {GraphNode} node */
  select(node) {
    this.selected = node;
    this.listener({ key: node.info.key });
    const { unit } = this.graph;
    const callers = node.incoming.map((edge) => this.neighbour(edge.caller, edge));
    const callees = node.outgoing.map((edge) => this.neighbour(edge.callee, edge));
    this.neighbours.replaceChildren(
      neighbourRows("Function", [this.neighbour(node, node)], unit),
      neighbourRows("Called by", callers, unit),
      neighbourRows("Calls", callees, unit),
    );
    this.draw();
  }

  /** @param {GraphNode} node @param {Measured} measured */
  neighbour(node, measured) {
    const visit = () => {
      this.add([node]);
      this.focus();
    };
    return { info: node.info, measured, visit };
  }

  draw() {
    const { svg, shapes, lines, width, height } = this.drawing;
    this.scale ||= Math.max(SMALLEST_FIT, Math.min(1, (this.area.clientWidth - 20) / width));
    svg.style.width = `${width * this.scale}px`;
    svg.style.height = `${height * this.scale}px`;
    for (const [node, box] of shapes) {
      box.classList.toggle("chosen", node === this.selected);
      box.classList.toggle("matched", Boolean(this.matched?.(node.info)));
    }
    for (const [{ caller, callee }, line] of lines)
      line.classList.toggle("chosen", caller === this.selected || callee === this.selected);
  }

  focus() {
    this.area.focus();
  }

  place() {
    return { drawn: this.added.map((node) => node.info.key), scale: this.chosenScale };
  }

  /** @param {Place} place */
  reveal({ selected = {}, drawn = [], scale }) {
    const nodes = new Map(this.graph.nodes.map((node) => [node.info.key, node]));
    if (scale) this.magnify(scale / this.scale);
    const chosen = nodes.get(selected.key ?? "") ?? this.drawn[0];
    this.add([chosen, ...drawn.flatMap((key) => nodes.get(key) ?? [])]);
  }

  /** @param {Pattern | null} matches */
  search(matches) {
    this.matched = matches;
    const { nodes } = this.graph;
    this.matches = new Matches(nodes.flatMap((node, at) => (matches?.(node.info) ? at : [])));
    this.draw();
    return this.matches.items.length;
  }

  /** @param {number} direction */
  stepToMatch(direction) {
    const index = this.matches.step(direction);
    if (index !== undefined) this.add([this.graph.nodes[index]]);
  }
}
