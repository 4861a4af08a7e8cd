// Draws part of a call graph as SVG.

import {
  describeCalls,
  formatAmount,
  formatCountOf,
  formatShare,
  formatTotal,
} from "../model/format.js";
import { fitName, ownWordAt } from "../model/names.js";
import { shape } from "../shell/dom.js";
import { BOX_HEIGHT, layOutGraph, routePath } from "./graph_layout.js";

/** @import { Graph, GraphEdge, GraphNode, Measured } from "../analysis/graph.js" */
/** @import { Spot } from "./graph_layout.js" */

/** @typedef {GraphEdge & {skipped?: number}} DrawnEdge it may stand for a path through others */

const BOX_NAME_LIMIT = 64;

/** A longer name has its class on a line above, so that more boxes fit side by side. */
const ONE_LINE_LIMIT = 16;

/** Each drawing has its own arrowhead, since that of a hidden drawing is hidden too. */
let drawingCount = 0;

/** @param {Graph} graph @param {GraphNode} node */
function boxLabels(graph, node) {
  const amount = `${formatAmount(node.total, graph.unit)} · ${formatShare(node.total, graph.whole)}`;
  const name = fitName({ name: node.info.brief }, BOX_NAME_LIMIT);
  const split = name.length > ONE_LINE_LIMIT ? ownWordAt(name) : 0;
  return [name.slice(0, split), name.slice(split), amount];
}

/** @param {Graph} graph @param {Measured} measured */
function measurements(graph, measured) {
  return [formatTotal(measured, graph.unit), describeCalls(measured)].filter(Boolean).join(", ");
}

/** From 0 to 1, and generous to small amounts. @param {Graph} graph @param {number} amount */
function prominence(graph, amount) {
  return Math.sqrt(Math.min(1, Math.abs(amount / graph.whole) || 0));
}

/** @param {Graph} graph @param {GraphNode} node @param {Spot} spot */
function drawBox(graph, node, { x, y, width }) {
  const [scope, name, amount] = boxLabels(graph, node);
  const lines = [
    scope && shape("tspan", { x: 0, y: -10 }, scope),
    shape("tspan", { x: 0, y: scope ? 4 : -3 }, name),
  ];
  const self = `${formatAmount(node.self, graph.unit)} self`;
  const box = shape(
    "g",
    { transform: `translate(${x} ${y})`, role: "button", "aria-label": node.info.name },
    shape("title", {}, `${node.info.name}\n${measurements(graph, node)}, ${self}`),
    shape("rect", { x: -width / 2, y: -BOX_HEIGHT / 2, width, height: BOX_HEIGHT, rx: 6 }),
    shape("text", { class: "code" }, ...lines),
    shape("text", { y: scope ? 18 : 12 }, amount),
  );
  box.style.setProperty("--warmth", `${Math.round(70 * prominence(graph, node.self))}%`);
  return box;
}

/** @param {Graph} graph @param {DrawnEdge} edge @param {Spot[]} route */
function drawEdge(graph, edge, route) {
  const thickness = 1 + 3.5 * prominence(graph, edge.total);
  const facts = edge.skipped
    ? `through ${formatCountOf(edge.skipped, "other function")}`
    : measurements(graph, edge);
  const title = `${edge.caller.info.name} → ${edge.callee.info.name}\n${facts}`;
  const dashes = edge.skipped ? "5 4" : undefined;
  const attributes = { d: routePath(route), "stroke-width": thickness, "stroke-dasharray": dashes };
  return shape("path", attributes, shape("title", {}, title));
}

/** @param {string} id */
function arrowHead(id) {
  const size = { markerWidth: 10, markerHeight: 10, markerUnits: "userSpaceOnUse" };
  const attributes = { id, refX: 9, refY: 5, orient: "auto", ...size };
  return shape("marker", attributes, shape("path", { d: "M0 0L10 5L0 10z" }));
}

/**
 * An edge for a node whose heaviest caller is not drawn, from the nearest that is along the heaviest
 * edges. Without it a busy function would seem to be called by no one.
 * @param {GraphNode} node
 * @param {Map<GraphNode, unknown>} drawn
 * @returns {DrawnEdge[]}
 */
function shortcutTo(node, drawn) {
  if (node.incoming.some((edge) => edge.total && drawn.has(edge.caller))) return [];
  const passed = new Set([node]);
  for (let at = node, total = node.total; ; ) {
    const edge = at.incoming.find((each) => each.total && !passed.has(each.caller));
    if (!edge) return [];
    total = Math.min(total, edge.total);
    if (drawn.has(edge.caller)) return [{ ...edge, callee: node, total, skipped: passed.size - 1 }];
    passed.add((at = edge.caller));
  }
}

/** @param {Graph} graph @param {GraphNode[]} nodes at least one */
export function drawGraph(graph, nodes) {
  const places = new Map(nodes.map((node, place) => [node, place]));
  const edges = graph.edges.filter((edge) => places.has(edge.caller) && places.has(edge.callee));
  edges.push(...nodes.flatMap((node) => shortcutTo(node, places)));
  const { boxes, routes, width, height } = layOutGraph(
    nodes.map((node) => 18 + 7.3 * Math.max(...boxLabels(graph, node).map((text) => text.length))),
    edges.map((edge) => [Number(places.get(edge.caller)), Number(places.get(edge.callee))]),
  );
  const lines = new Map(edges.map((edge, at) => [edge, drawEdge(graph, edge, routes[at])]));
  const shapes = new Map(nodes.map((node, at) => [node, drawBox(graph, node, boxes[at])]));
  const head = `head${++drawingCount}`;
  const frame = { viewBox: `0 0 ${width} ${height}`, "marker-end": `url(#${head})` };
  const svg = shape("svg", frame, arrowHead(head), ...lines.values(), ...shapes.values());
  return { svg, lines, shapes, boxes, width, height };
}
