// Above a view: its title, its switches, and what pins, renames and closes it.

import { bindKeys, button, element, part } from "./dom.js";

/** @import { Settings, View } from "./view.js" */
/** @import { Workspace } from "./workspace.js" */

/** @typedef {[label: string, position: Partial<Settings>][]} Switch */

/** @param {View} view */
function switchesOf(view) {
  const { kind } = view;
  /** @type {(Switch | false)[]} */
  const switches = [
    kind === "flat" && [["Static functions", { statics: true }]],
    view.hasCollapseSwitch && [["Collapse", { collapse: true }]],
    kind === "backtraces" && [
      ["Total", { self: false }],
      ["Self", { self: true }],
    ],
    view.hasUnitSwitch && [
      ["Time", { unit: "time" }],
      ["Bytes", { unit: "bytes" }],
      ["Live bytes", { unit: "live" }],
    ],
    view.showsTree && [
      ["Table", { flame: false }],
      ["Flames", { flame: true }],
    ],
  ];
  return switches.filter((each) => each !== false);
}

/**
 * A switch with one position is a toggle.
 * @param {Workspace} workspace
 * @param {Switch} positions
 */
function drawSwitch(workspace, positions) {
  /** @type {Record<string, unknown>} */
  const settings = workspace.current.settings;
  const buttons = positions.map(([label, position]) => {
    const [[name, value]] = Object.entries(position);
    const pressed = settings[name] === value;
    const press = () => {
      settings[name] = positions.length === 1 ? !pressed : value;
      workspace.recompute();
    };
    return button(press, { "aria-pressed": pressed }, label);
  });
  return element("div", { class: "switch", role: "group" }, ...buttons);
}

/** Later edits may depend on an earlier one, so they are undone with it. */
function drawEdits(/** @type {Workspace} */ workspace) {
  const { edits } = workspace.current;
  return edits.map(({ label }, index) => {
    const undo = () => {
      edits.length = index;
      workspace.recompute();
    };
    return button(undo, { class: "edit clipped", title: "Undo, with what followed" }, `× ${label}`);
  });
}

/** @param {Workspace} workspace */
export function startRenaming(workspace) {
  const view = workspace.current;
  if (!view.pinned) return;
  const input = element("input", { "aria-label": "Name of the view", value: view.title, size: 40 });
  part("heading").querySelector("h1")?.replaceChildren(input);
  input.focus();
  input.select();
  const finish = (/** @type {string} */ title) => {
    input.onblur = null;
    view.title = title.trim() || view.title;
    workspace.show(view);
  };
  input.onblur = () => finish(input.value);
  bindKeys(input, { Enter: () => finish(input.value), Escape: () => finish("") });
}

/** @param {Workspace} workspace */
function drawOwnership(workspace) {
  const { pinned, parent } = workspace.current;
  if (!parent) return [];
  const renaming = { disabled: pinned ? undefined : "", title: "Pinned views can be renamed (F2)" };
  return [
    button(() => workspace.togglePin(), { "aria-pressed": pinned, title: "Keep it (p)" }, "Pin"),
    button(() => startRenaming(workspace), renaming, "Rename"),
    button(() => workspace.close(), { title: "Close it and the views under it (x)" }, "Close"),
  ];
}

/** @param {Workspace} workspace @param {string} facts */
export function drawHeading(workspace, facts) {
  const view = workspace.current;
  const title = element("h1", { class: "clipped" }, view.title);
  part("heading").replaceChildren(
    element("div", { class: "titles" }, title, element("div", { class: "faint" }, facts)),
    ...drawEdits(workspace),
    ...switchesOf(view).map((each) => drawSwitch(workspace, each)),
    ...drawOwnership(workspace),
  );
}
