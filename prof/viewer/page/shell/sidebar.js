// The list of views.

import { shorten } from "../model/names.js";
import { breakable, button, element, part } from "./dom.js";

/** @import { View } from "./view.js" */
/** @import { Workspace } from "./workspace.js" */

const TITLE_LIMIT = 90;

/** @param {Workspace} workspace @param {View[]} views @returns {HTMLElement} */
function viewList(workspace, views) {
  const items = views.map((view) => {
    const attributes = {
      class: view.recipe.pinned ? "pinned" : undefined,
      title: view.recipe.title,
      "aria-current": view === workspace.current,
    };
    const title = element("span", {}, ...breakable(shorten(view.recipe.title, TITLE_LIMIT)));
    const nested = view.children.length > 0 && viewList(workspace, view.children);
    const opener = button(() => workspace.show(view), attributes, title);
    return element("li", {}, opener, nested);
  });
  return element("ul", {}, ...items);
}

/** @param {Workspace} workspace */
export function drawSidebar(workspace) {
  part("views").replaceChildren(viewList(workspace, workspace.views));
}
