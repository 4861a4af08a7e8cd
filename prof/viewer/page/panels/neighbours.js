// A list beside a graph or a source, whose rows lead to other functions.

import { formatCalls, formatTotal } from "../model/format.js";
import { breakable, button, element } from "../shell/dom.js";

/** @import { Measured } from "../analysis/graph.js" */
/** @import { FunctionInfo } from "../model/profile.js" */
/** @import { Unit } from "../model/units.js" */

/** @typedef {{info: FunctionInfo, measured: Measured, visit: () => void}} Neighbour */

/** @param {Neighbour} neighbour @param {Unit} unit */
function neighbourRow({ info, measured, visit }, unit) {
  const { total, calls } = measured;
  const cells = [
    element(
      "div",
      { role: "cell", class: info.foreign ? "text foreign" : "text", title: info.name },
      ...breakable(info.brief),
    ),
    element("div", { role: "cell", title: total }, formatTotal(measured, unit)),
    element("div", { role: "cell", title: String(calls ?? "") }, formatCalls(measured)),
  ];
  return button(visit, { class: "row", role: "row" }, ...cells);
}

/** Nothing if there are none. @param {string} title @param {Neighbour[]} neighbours @param {Unit} unit */
export function neighbourRows(title, neighbours, unit) {
  const cells = [title, "Total", "Calls"].map((text, column) =>
    element("div", { role: "columnheader", class: column ? undefined : "text" }, text),
  );
  const heading = element("div", { class: "row head", role: "row" }, ...cells);
  const rows = new DocumentFragment();
  if (neighbours.length) rows.append(heading);
  for (const neighbour of neighbours) rows.append(neighbourRow(neighbour, unit));
  return rows;
}
