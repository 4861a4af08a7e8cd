// Keeps the address and the workspace in step, so that Back, a refresh and a pasted link all work.

import { formatClock } from "../model/format.js";
import { readAddress, saveView, writeAddress } from "./address.js";
import { followLink } from "./links.js";
import { fetchEarlierProfile } from "./server.js";
import { showNotice } from "./top_bar.js";
import { completeRecipe, View } from "./view.js";

/** @import { Profile } from "../model/profile.js" */
/** @import { Address, SavedView } from "./address.js" */
/** @import { Workspace } from "./workspace.js" */

/** Each ends something that the user did. Browsers limit how often an address may change. */
const SETTLING_EVENTS = ["keyup", "input", "click", "dblclick", "blur"];

/** What Back undoes: all of a recipe but the pin and the name. @param {View} view */
function historyStepOf({ recipe }) {
  return JSON.stringify({ ...recipe, title: undefined, pinned: undefined });
}

export class Navigation {
  following = false;
  /** Those of snapshots, by when they were loaded. @type {Map<number, Profile>} */
  profiles = new Map();

  /** @param {Workspace} workspace as it opens */
  constructor(workspace) {
    this.workspace = workspace;
    this.firstId = workspace.current.recipe.id;
    /** An address has only what has changed in these. */
    this.opening = new Map(
      workspace.allViews.map(({ recipe }) => [recipe.id, completeRecipe(recipe)]),
    );
    this.openingParent = workspace.current.parent?.recipe.id;
    workspace.shown = () => this.record();
    for (const type of SETTLING_EVENTS) addEventListener(type, () => this.record());
    addEventListener("popstate", () => this.follow(history.state !== null));
  }

  /** @param {boolean} replacing whether the history must not grow */
  record(replacing = false) {
    if (this.following) return;
    const { current, searchText, allViews } = this.workspace;
    for (const { recipe, profile } of allViews)
      if (recipe.frozen) this.profiles.set(profile.data.loadedAt, profile);
    const views = allViews.flatMap(
      (view) => saveView(view, this.opening.get(view.recipe.id)) ?? [],
    );
    const { place, recipe } = current;
    const address = writeAddress({ view: recipe.id, search: searchText, place, views });
    const step = historyStepOf(current);
    if (step !== history.state && !replacing) history.pushState(step, "", address);
    else if (address !== location.hash || replacing) history.replaceState(step, "", address);
  }

  /**
   * Shows what the address says.
   * @param {boolean} returning by Back or Forward, which leave the other views as they now are
   */
  async follow(returning) {
    const { workspace } = this;
    const parameters = new URLSearchParams(location.hash.slice(1));
    let view;
    this.following = true;
    try {
      view = followLink(workspace, parameters);
      view ??= await this.restore(readAddress(parameters), returning);
    } catch (error) {
      const { message } = /** @type {Error} */ (error);
      showNotice(error instanceof SyntaxError ? "The address is damaged or cut short." : message);
    }
    workspace.show(view ?? workspace.current);
    this.following = false;
    this.record(true);
  }

  /** Gives the view to show. @param {Address} address @param {boolean} returning */
  async restore({ view, search, place, views }, returning) {
    /** @type {Map<string, SavedView>} */
    const saved = new Map(this.workspace.views.map(({ recipe: { id } }) => [id, { id }]));
    saved.set(this.firstId, { id: this.firstId, parent: this.openingParent });
    for (const each of views) saved.set(each.id ?? "", each);
    const id = view || this.firstId;
    for (const each of returning ? this.missingLine(saved, id) : saved.values())
      await this.restoreView(each, returning);
    this.workspace.searchText = search;
    return this.workspace.find(id)?.invalidate(place);
  }

  /**
   * A view, after those above it that have been closed.
   * @param {Map<string, SavedView>} saved
   * @param {string} id
   * @returns {SavedView[]}
   */
  missingLine(saved, id) {
    const view = saved.get(id);
    if (!view) return [];
    const { parent } = view;
    const hasPlace = !parent || this.workspace.find(id) || this.workspace.find(parent);
    return hasPlace ? [view] : [...this.missingLine(saved, parent), view];
  }

  /** @param {SavedView} saved @param {boolean} returning */
  async restoreView({ parent: parentId, loadedAt, ...outlined }, returning) {
    const { workspace } = this;
    const open = workspace.find(outlined.id);
    const recipe = completeRecipe(outlined, this.opening.get(outlined.id ?? ""));
    if (open) {
      const { title, pinned } = open.recipe;
      open.invalidate().recipe = returning ? { ...recipe, title, pinned } : recipe;
      return;
    }
    const parent = workspace.find(parentId);
    const profile = parent && (await this.profileAt(loadedAt));
    if (profile) parent[returning ? "adopt" : "append"](new View(profile, recipe));
  }

  /** Nothing, after a notice, if it is lost. @param {number | undefined} loadedAt */
  async profileAt(loadedAt) {
    const { profile } = this.workspace;
    if (!loadedAt || loadedAt === profile.data.loadedAt) return profile;
    try {
      const earlier = this.profiles.get(loadedAt) ?? (await fetchEarlierProfile(loadedAt));
      this.profiles.set(loadedAt, earlier);
      return earlier;
    } catch {
      showNotice(`The snapshot of ${formatClock(loadedAt)} is gone, as prof no longer holds it.`);
      return undefined;
    }
  }
}
