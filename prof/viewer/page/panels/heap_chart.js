// The size of the heap over time, with a curve for each process.

import { formatBytes, formatTime, roundStep } from "../model/format.js";
import { element, shape } from "../shell/dom.js";

/** @import { HeapCurve } from "../model/profile.js" */

const CHART_MARGINS = { left: 76, right: 24, top: 28, bottom: 24 };
const CHART_TICK_SPACING = { across: 130, down: 24 };

/** @typedef {{x: (time: number) => number, y: (bytes: number) => number}} Scales */

/** @param {number} step @param {number} last */
function ticksUpTo(step, last) {
  return Array.from({ length: Math.floor(last / step) + 1 }, (_, tick) => tick * step);
}

/** @param {Scales} scales @param {number} end @param {number} most */
function drawGrid({ x, y }, end, most) {
  const timeStep = roundStep((end * CHART_TICK_SPACING.across) / (x(end) - x(0)));
  const sizeStep = (most * CHART_TICK_SPACING.down) / (y(0) - y(most));
  return [
    ...ticksUpTo(2 ** Math.max(0, Math.ceil(Math.log2(sizeStep))), most).flatMap((bytes) => [
      shape("line", { x1: x(0), x2: x(end), y1: y(bytes), y2: y(bytes) }),
      shape("text", { x: x(0) - 8, y: y(bytes) + 4, "text-anchor": "end" }, formatBytes(bytes)),
    ]),
    ...ticksUpTo(timeStep, end).map((time) =>
      shape("text", { x: x(time), y: y(0) + 16, "text-anchor": "middle" }, formatTime(time)),
    ),
  ];
}

/** The area reaches the most that was live between two points, and the line joins the points. */
function drawCurve(/** @type {Scales} */ { x, y }, /** @type {HeapCurve} */ { sizes, end }) {
  const [[first], [last, final]] = [sizes[0], sizes[sizes.length - 1]];
  const until = `H${x(Math.max(end, last))}`;
  const highs = sizes.map(([time, , highest]) => `V${y(highest)}H${x(time)}`).join("");
  const levels = sizes.map(([time, bytes]) => `H${x(time)}V${y(bytes)}`).join("");
  const start = `M${x(first)} ${y(0)}`;
  return [
    shape("path", { class: "highest", d: `${start}${highs}V${y(final)}${until}V${y(0)}z` }),
    shape("path", { class: "level", d: start + levels + until }),
  ];
}

/** @param {HeapCurve[]} curves @param {number} time */
function describeMoment(curves, time) {
  const parts = curves.flatMap(({ process, end, sizes }) => {
    const next = sizes.findIndex(([at]) => at > time);
    if (next === 0 || time > end) return [];
    const [, bytes] = sizes[(next < 0 ? sizes.length : next) - 1];
    const highest = sizes[next]?.[2] ?? bytes;
    const range = formatBytes(bytes) + (highest > bytes ? `, up to ${formatBytes(highest)}` : "");
    return curves.length > 1 ? `${range} in process ${process}` : range;
  });
  return [`At ${formatTime(time)}`, ...parts].join(" · ");
}

/** @param {HeapCurve[]} curves at least one */
export function heapChart(curves) {
  const points = curves.flatMap(({ sizes }) => sizes);
  const [peakTime, , peak] = points.reduce((best, each) => (each[2] > best[2] ? each : best));
  const end = curves.reduce((latest, curve) => Math.max(latest, curve.end), peakTime || 1);
  const most = Math.max(1, peak);
  const summary = `The largest heap was ${formatBytes(peak)}, at ${formatTime(peakTime)}`;
  const caption = element("div", { class: "faint clipped" }, summary);
  const svg = shape("svg", { role: "img", "aria-label": "The size of the heap over time" });
  const root = element("div", { class: "chart" }, svg, caption);
  const { left, right, top, bottom } = CHART_MARGINS;
  const span = () => Math.max(1, root.clientWidth - left - right);
  new ResizeObserver(() => {
    const height = Math.max(1, root.clientHeight - top - bottom);
    /** @type {Scales} */
    const scales = {
      x: (time) => left + (time / end) * span(),
      y: (bytes) => top + (1 - bytes / most) * height,
    };
    svg.replaceChildren(
      ...drawGrid(scales, end, most),
      ...curves.flatMap((curve) => drawCurve(scales, curve)),
      shape("circle", { cx: scales.x(peakTime), cy: scales.y(peak), r: 4 }),
    );
  }).observe(root);
  root.onmousemove = ({ clientX }) => {
    const share = (clientX - root.getBoundingClientRect().left - left) / span();
    caption.textContent = share < 0 || share > 1 ? summary : describeMoment(curves, share * end);
  };
  root.onmouseleave = () => (caption.textContent = summary);
  return root;
}
