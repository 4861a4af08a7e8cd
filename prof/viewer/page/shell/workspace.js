// The open views, and which of them is shown.

import { compilePattern } from "../model/pattern.js";
import { actionsOf, ROW_ACTIONS } from "./actions.js";
import { makeContent } from "./contents.js";
import { part } from "./dom.js";
import { drawHeading } from "./heading.js";
import { openingViews } from "./opening.js";
import { drawSelectionBar } from "./selection_bar.js";
import { drawSidebar } from "./sidebar.js";
import { drawSearch } from "./top_bar.js";

/** @import { Lens } from "../analysis/reshape.js" */
/** @import { Profile } from "../model/profile.js" */
/** @import { View } from "./view.js" */

export class Workspace {
  searchText = "";
  /** Called when a view has been shown. */
  shown = () => {};

  /** @param {Profile} profile */
  constructor(profile) {
    const { views, first } = openingViews(profile);
    this.profile = profile;
    this.views = views;
    this.current = first;
  }

  get allViews() {
    return this.views.flatMap((view) => view.family);
  }

  get panel() {
    return this.current.content?.panel;
  }

  /** @param {string | undefined} id */
  find(id) {
    return this.allViews.find((view) => view.recipe.id === id);
  }

  /** @param {View} view */
  show(view) {
    this.current = view;
    if (!view.parent) this.shareLens(view.settings.lens);
    const wanted = view.lastPlace;
    const isNew = !view.content;
    view.content ??= makeContent(
      view,
      (selected) => {
        view.lastPlace = { ...view.lastPlace, selected };
        drawSelectionBar(this);
      },
      (selected) => this.act(ROW_ACTIONS[view.kind], selected),
    );
    const { panel, root, facts } = view.content;
    if (isNew) view.lastPlace = { ...wanted, selected: {} };
    drawSidebar(this);
    drawHeading(this, facts);
    drawSelectionBar(this);
    this.stage(root);
    this.search(this.searchText);
    if (isNew) panel.reveal(wanted);
    panel.focus();
    this.shown();
  }

  /** The standard views fold and group alike. @param {Lens} lens */
  shareLens(lens) {
    for (const view of this.views)
      if (JSON.stringify(view.settings.lens) !== JSON.stringify(lens)) view.change({ lens });
  }

  /** Other panels stay in the document, unseen, so that they keep their scroll positions. */
  stage(/** @type {HTMLElement} */ shown) {
    const stage = part("stage");
    const inUse = new Set(this.allViews.map((view) => view.content?.root));
    if (!shown.isConnected) stage.append(shown);
    for (const root of /** @type {HTMLElement[]} */ ([...stage.children])) {
      root.style.visibility = root === shown ? "" : "hidden";
      if (!inUse.has(root)) root.remove();
    }
  }

  /** @param {string | undefined} key that of an action */
  act(key, selected = this.current.selected) {
    const view = this.current;
    const action = actionsOf(view).find((each) => each.key === key);
    if (action?.applies(view, selected)) this.show(action.run(view, selected));
  }

  /** @param {string} text */
  search(text) {
    this.searchText = text;
    drawSearch(this, this.panel?.search(text ? compilePattern(text) : null) ?? 0);
  }

  /** @param {number} direction */
  showNeighbour(direction) {
    const views = this.allViews;
    this.show(views[(views.indexOf(this.current) + direction + views.length) % views.length]);
  }

  /** @param {boolean} pinned */
  pin(pinned = !this.current.recipe.pinned) {
    const view = this.current;
    view.recipe.pinned = pinned && view.parent !== null;
    this.show(view);
  }

  close() {
    const { parent } = this.current;
    if (!parent) return;
    parent.disown(this.current);
    this.show(parent);
  }

  /** @param {Profile} profile */
  replaceProfile(profile) {
    this.profile = profile;
    // A running process may have begun to record its heap or its waits.
    for (const view of openingViews(profile).views)
      if (!this.find(view.recipe.id))
        this.views.push(view.change({ lens: this.views[0].settings.lens }));
    for (const view of this.allViews) if (!view.recipe.frozen) view.invalidate().profile = profile;
    this.show(this.current);
  }
}
