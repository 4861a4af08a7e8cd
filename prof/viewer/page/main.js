// Starts the viewer on the profile that the page holds.

import { Profile } from "./model/profile.js";
import { actionKeys } from "./shell/actions.js";
import { bindKeys, ignoreDoubleClicksOnButtons, part } from "./shell/dom.js";
import { startRenaming } from "./shell/heading.js";
import { Navigation } from "./shell/navigation.js";
import { bindTopBar, describeProfile } from "./shell/top_bar.js";
import { Workspace } from "./shell/workspace.js";

function startViewer() {
  const profile = new Profile(JSON.parse(String(part("data").textContent)));
  const workspace = new Workspace(profile);
  describeProfile(profile);
  bindTopBar(workspace);
  ignoreDoubleClicksOnButtons();
  bindKeys(document.body, {
    ...Object.fromEntries(actionKeys().map((key) => [key, () => workspace.act(key)])),
    "/": () => /** @type {HTMLInputElement} */ (part("search")).select(),
    "?": () => part("about-button").click(),
    "[": () => workspace.showNeighbour(-1),
    "]": () => workspace.showNeighbour(1),
    p: () => workspace.pin(),
    x: () => workspace.close(),
    F2: () => startRenaming(workspace),
    R: () => part("reload").click(),
  });
  new Navigation(workspace).follow(false);
}

startViewer();
