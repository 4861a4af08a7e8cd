// Below a view: what is selected, and what can be done with it.

import { actionsOf } from "./actions.js";
import { button, element, part } from "./dom.js";

/** @import { Workspace } from "./workspace.js" */

/** @param {Workspace} workspace */
export function drawSelectionBar(workspace) {
  const view = workspace.current;
  const { selected, profile } = view;
  const { timeline } = profile;
  const info = profile.infoOf(selected.key ?? selected.lock);
  const name = info?.name ?? selected.thread ?? selected.type ?? "";
  const buttons = actionsOf(view).map((action) => {
    const disabled = action.applies(view, selected) ? undefined : "";
    const hint = element("kbd", { "aria-hidden": true }, action.key.slice(0, 3));
    const attributes = { disabled, "aria-keyshortcuts": action.key };
    return button(() => workspace.act(action.key), attributes, action.label, hint);
  });
  const call = selected.call && timeline ? timeline.describe(timeline.find(selected.call)) : "";
  const subject = element("div", { class: "subject code clipped", title: name }, name);
  const source = element("div", { class: "faint", title: info?.file }, info?.source ?? "");
  part("selection").replaceChildren(
    element("div", {}, subject, source, element("div", { class: "call" }, call)),
    element("div", { class: "actions" }, ...buttons),
  );
}
