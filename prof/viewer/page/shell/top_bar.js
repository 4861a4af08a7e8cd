// The bar across the top: the profile's name, the search, Reload and the theme.

import { formatCountOf, formatTime } from "../model/format.js";
import { Profile } from "../model/profile.js";
import { bindKeys, element, part } from "./dom.js";

/** @import { Workspace } from "./workspace.js" */

/** @param {string[]} texts */
function showNotices(texts) {
  part("notices").replaceChildren(...texts.map((text) => element("div", {}, text)));
}

/** @param {Profile} profile */
export function describeProfile({ data, loadedAt, isDifference }) {
  const threadCount = data.threads.reduce((sum, thread) => sum + thread.standsFor, 0);
  const facts = [
    formatTime(data.totalTime) + (isDifference ? " more than the base" : ""),
    formatCountOf(threadCount, "thread"),
    data.served && `loaded at ${loadedAt.toLocaleTimeString("en-GB")}`,
  ];
  document.title = `${data.program} – profpass`;
  part("program").textContent = data.program;
  part("facts").textContent = facts.filter(Boolean).join(" · ");
  part("summary").textContent = data.summary;
  part("reload").hidden = !data.served;
  showNotices(data.warnings);
}

/** @param {Workspace} workspace */
async function reloadProfile(workspace) {
  const control = /** @type {HTMLButtonElement} */ (part("reload"));
  if (control.hidden) return;
  control.disabled = true;
  try {
    const response = await fetch("reload", { method: "POST" });
    if (!response.ok) throw new Error(await response.text());
    const profile = new Profile(await response.json());
    describeProfile(profile);
    workspace.replaceProfile(profile);
  } catch (error) {
    const cause = /** @type {Error} */ (error).message;
    showNotices([`Reload failed, so the views are as they were: ${cause}`]);
  } finally {
    control.disabled = false;
  }
}

/** Follows the system until the user chooses. @param {Workspace} workspace */
function bindTheme(workspace) {
  const { dataset } = document.documentElement;
  const choose = (/** @type {boolean} */ dark) => {
    dataset.theme = dark ? "dark" : "light";
    part("theme").textContent = dark ? "Light" : "Dark";
    workspace.panel?.draw();
  };
  const system = matchMedia("(prefers-color-scheme: dark)");
  system.onchange = () => choose(system.matches);
  part("theme").onclick = () => {
    system.onchange = null;
    choose(dataset.theme !== "dark");
  };
  choose(system.matches);
}

/** @param {Workspace} workspace */
function bindSearch(workspace) {
  const input = /** @type {HTMLInputElement} */ (part("search"));
  input.oninput = () => workspace.search(input.value);
  bindKeys(input, {
    Enter: (event) => workspace.panel?.stepToMatch(event.shiftKey ? -1 : 1),
    ArrowDown: () => workspace.panel?.focus(),
    Escape: () => {
      workspace.search((input.value = ""));
      workspace.panel?.focus();
    },
  });
}

/** @param {Workspace} workspace */
export function bindTopBar(workspace) {
  bindTheme(workspace);
  bindSearch(workspace);
  part("reload").onclick = () => reloadProfile(workspace);
  part("about-button").onclick = () => /** @type {HTMLDialogElement} */ (part("about")).showModal();
}
