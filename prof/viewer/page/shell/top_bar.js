// The bar across the top: the profile's name, the search, Reload and the theme.

import { formatClock, formatCount, formatCountOf, formatTime } from "../model/format.js";
import { bindKeys, button, element, part } from "./dom.js";
import { fetchFreshProfile } from "./server.js";

/** @import { Profile } from "../model/profile.js" */
/** @import { Workspace } from "./workspace.js" */

/** It stays until it is dismissed, or the profile is reloaded. @param {string} text */
export function showNotice(text) {
  const notices = part("notices");
  if ([...notices.children].some((each) => each.firstChild?.textContent === text)) return;
  const dismiss = button(() => notice.remove(), { "aria-label": "Dismiss" }, "×");
  const notice = element("div", {}, element("span", {}, text), dismiss);
  notices.append(notice);
}

/** @param {Profile} profile */
export function describeProfile({ data }) {
  const { base } = data;
  const { time = 0 } = data.wholes;
  const threadCount = data.threads.reduce((sum, thread) => sum + thread.standsFor, 0);
  const facts = [
    base
      ? `${formatTime(Math.abs(time))} ${time < 0 ? "less" : "more"} than ${base.name}`
      : `${formatTime(time)} of ${data.timeName}`,
    data.interval > 0 && `in an interval of ${formatTime(data.interval)}`,
    formatCountOf(threadCount, "thread"),
    data.loadedAt > 0 && `loaded at ${formatClock(data.loadedAt)}`,
  ];
  document.title = `${data.program} – profpass`;
  part("program").textContent = data.program;
  part("facts").textContent = facts.filter(Boolean).join(" · ");
  part("summary").textContent = data.summary;
  part("reload").hidden = !data.loadedAt;
  part("notices").replaceChildren();
  data.warnings.forEach(showNotice);
  if (base && !data.noise)
    showNotice(
      `The times of ${base.ownMode} do not compare with the base's, which are of ${base.mode}; calls and bytes do.`,
    );
}

/** @param {Workspace} workspace */
async function reloadProfile(workspace) {
  const control = /** @type {HTMLButtonElement} */ (part("reload"));
  if (control.hidden) return;
  control.disabled = true;
  try {
    const profile = await fetchFreshProfile();
    describeProfile(profile);
    workspace.replaceProfile(profile);
  } catch (error) {
    const cause = /** @type {Error} */ (error).message;
    showNotice(`Reload failed, so the views are as they were: ${cause}`);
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
function endSearch(workspace) {
  workspace.search("");
  workspace.panel?.focus();
}

/** @param {Workspace} workspace @param {number} found */
export function drawSearch(workspace, found) {
  const { searchText, panel } = workspace;
  const hidden = panel?.hiddenRows ?? 0;
  /** @type {HTMLInputElement} */ (part("search")).value = searchText;
  part("found").textContent = searchText && `${formatCount(found)} found`;
  part("filter").hidden = !hidden;
  part("filter").replaceChildren(
    element("span", {}, `The search for “${searchText}” hides ${formatCountOf(hidden, "row")}.`),
    button(() => endSearch(workspace), {}, "Show all"),
  );
}

/** @param {Workspace} workspace */
function bindSearch(workspace) {
  const input = /** @type {HTMLInputElement} */ (part("search"));
  input.oninput = () => workspace.search(input.value);
  bindKeys(input, {
    Enter: (event) => workspace.panel?.stepToMatch(event.shiftKey ? -1 : 1),
    ArrowDown: () => workspace.panel?.focus(),
    Escape: () => endSearch(workspace),
  });
}

/** @param {Workspace} workspace */
export function bindTopBar(workspace) {
  bindTheme(workspace);
  bindSearch(workspace);
  part("reload").onclick = () => reloadProfile(workspace);
  part("about-button").onclick = () => /** @type {HTMLDialogElement} */ (part("about")).showModal();
}
