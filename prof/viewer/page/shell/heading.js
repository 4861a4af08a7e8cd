// Above a view: its title, its switches, and what pins, renames and closes it.

import { UNITS } from "../model/units.js";
import { bindKeys, button, element, part } from "./dom.js";

/** @import { Lens } from "../analysis/reshape.js" */
/** @import { Settings, View } from "./view.js" */
/** @import { Workspace } from "./workspace.js" */

/** @typedef {[label: string, position: Partial<Settings>][]} Switch */

/** @param {View} view */
function switchesOf(view) {
  const { kind } = view;
  /** @type {(Switch | false)[]} */
  const switches = [
    kind === "flat" && !view.settings.lens.group && [["Static functions", { statics: true }]],
    view.hasThreadSwitch && [["By thread", { byThread: true }]],
    view.hasCollapseSwitch && [["Collapse", { collapse: true }]],
    kind === "backtraces" && [
      ["Total", { self: false }],
      ["Self", { self: true }],
    ],
    view.units.length > 1 && view.units.map((unit) => [UNITS[unit].label, { unit }]),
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
  const view = workspace.current;
  const buttons = positions.map(([label, position]) => {
    const [[name, value]] = Object.entries(position);
    const pressed = Reflect.get(view.settings, name) === value;
    const press = () =>
      workspace.show(view.change({ [name]: positions.length === 1 ? !pressed : value }));
    return button(press, { "aria-pressed": pressed }, label);
  });
  return element("div", { class: "switch", role: "group" }, ...buttons);
}

/** The switches for own code and groups, and what undoes each fold. @param {Workspace} workspace */
function drawLens(workspace) {
  const view = workspace.current;
  const { lens } = view.settings;
  const { groupings, hasTree } = view.profile.data;
  if (!view.hasLens) return [];
  const change = (/** @type {Partial<Lens>} */ part) =>
    workspace.show(view.change({ lens: { ...lens, ...part } }));
  const folds = lens.folds.map((fold) => {
    const undo = () => change({ folds: lens.folds.filter((each) => each !== fold) });
    return button(undo, { class: "edit clipped", title: "Undo" }, `× ${fold.label} folded`);
  });
  const ownCode = button(
    () => change({ ownCode: !lens.ownCode }),
    { "aria-pressed": lens.ownCode, title: "Fold system headers and libraries into their callers" },
    "Own code",
  );
  const choices = ["", ...Object.keys(groupings)].map((value) =>
    element("option", { value }, value ? `By ${value}` : "Not grouped"),
  );
  const group = element("select", { "aria-label": "Grouping" }, ...choices);
  group.value = lens.group;
  group.disabled = Boolean(view.profile.infoOf(view.recipe.subject)?.isGroup);
  group.onchange = () => change({ group: group.value });
  return [...folds, ...(hasTree ? [ownCode] : []), group];
}

/** Later edits may depend on an earlier one, so they are undone with it. */
function drawEdits(/** @type {Workspace} */ workspace) {
  const view = workspace.current;
  const { edits } = view.recipe;
  return edits.map(({ label }, index) => {
    const undo = () => {
      edits.length = index;
      workspace.show(view.invalidate());
    };
    return button(undo, { class: "edit clipped", title: "Undo, with what followed" }, `× ${label}`);
  });
}

/** A view that is worth a name is worth keeping, so this pins it. @param {Workspace} workspace */
export function startRenaming(workspace) {
  const view = workspace.current;
  const { recipe } = view;
  workspace.pin(true);
  const input = element("input", {
    "aria-label": "Name of the view",
    value: recipe.title,
    size: 40,
  });
  part("heading").querySelector("h1")?.replaceChildren(input);
  input.focus();
  input.select();
  const finish = (/** @type {string} */ title) => {
    input.onblur = null;
    recipe.title = title.trim() || recipe.title;
    workspace.show(view);
  };
  input.onblur = () => finish(input.value);
  bindKeys(input, { Enter: () => finish(input.value), Escape: () => finish("") });
}

/** @param {Workspace} workspace */
function drawOwnership(workspace) {
  const { recipe, parent } = workspace.current;
  if (!parent) return [];
  return [
    button(() => workspace.pin(), { "aria-pressed": recipe.pinned, title: "Keep it (p)" }, "Pin"),
    button(() => startRenaming(workspace), { title: "Pin it, under a new name (F2)" }, "Rename"),
    button(
      () => workspace.close(),
      { title: "Close it and the unpinned views under it (x)" },
      "Close",
    ),
  ];
}

/** @param {Workspace} workspace @param {string} facts */
export function drawHeading(workspace, facts) {
  const view = workspace.current;
  const title = element("h1", { class: "clipped" }, view.recipe.title);
  const controls = [
    ...drawEdits(workspace),
    ...drawLens(workspace),
    ...switchesOf(view).map((each) => drawSwitch(workspace, each)),
  ];
  part("heading").replaceChildren(
    element("div", { class: "titles" }, title, element("div", { class: "faint" }, facts)),
    ...drawOwnership(workspace),
    element("div", { class: view.parent ? "controls below" : "controls" }, ...controls),
  );
}
