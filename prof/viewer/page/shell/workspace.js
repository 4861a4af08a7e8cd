// The open views, and which of them is shown.

import { compilePattern } from "../model/pattern.js";
import { formatCount } from "../model/format.js";
import { actionsOf } from "./actions.js";
import { makeContent } from "./contents.js";
import { part } from "./dom.js";
import { drawHeading } from "./heading.js";
import { drawSelectionBar } from "./selection_bar.js";
import { drawSidebar } from "./sidebar.js";
import { standardViews } from "./view.js";

/** @import { Profile } from "../model/profile.js" */
/** @import { View } from "./view.js" */

export class Workspace {
  searchText = "";

  /** @param {Profile} profile */
  constructor(profile) {
    this.views = standardViews(profile);
    this.current = this.views[0];
  }

  get allViews() {
    return this.views.flatMap((view) => view.family);
  }

  get panel() {
    return this.current.content?.panel;
  }

  /** @param {View} view */
  show(view) {
    this.current = view;
    const wanted = view.selected ?? {};
    const isNew = !view.content;
    view.content ??= makeContent(view, (selected) => {
      view.selected = selected;
      drawSelectionBar(this);
    });
    const { panel, facts } = view.content;
    if (isNew) view.selected = null;
    drawSidebar(this);
    drawHeading(this, facts);
    drawSelectionBar(this);
    this.stage(panel.root);
    this.search(this.searchText);
    if (isNew) panel.reveal(wanted);
    panel.focus();
  }

  /** Other panels stay in the document, unseen, so that they keep their scroll positions. */
  stage(/** @type {HTMLElement} */ shown) {
    const stage = part("stage");
    const inUse = new Set(this.allViews.map((view) => view.content?.panel.root));
    if (!shown.isConnected) stage.append(shown);
    for (const root of /** @type {HTMLElement[]} */ ([...stage.children])) {
      root.style.visibility = root === shown ? "" : "hidden";
      if (!inUse.has(root)) root.remove();
    }
  }

  /** After a change to the current view's recipe. */
  recompute() {
    this.current.content = null;
    this.show(this.current);
  }

  /** @param {string} key that of an action */
  act(key) {
    const view = this.current;
    const selected = view.selected ?? {};
    const action = actionsOf(view).find((each) => each.key === key);
    if (action?.applies(view, selected)) this.show(action.run(view, selected));
  }

  /** @param {string} text */
  search(text) {
    this.searchText = text;
    const count = this.panel?.search(text ? compilePattern(text) : null) ?? 0;
    part("found").textContent = text ? `${formatCount(count)} found` : "";
  }

  /** @param {number} direction */
  showNeighbour(direction) {
    const views = this.allViews;
    this.show(views[(views.indexOf(this.current) + direction + views.length) % views.length]);
  }

  togglePin() {
    const view = this.current;
    view.pinned = !view.pinned && view.parent !== null;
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
    for (const view of this.allViews.filter((each) => !each.isFrozen)) {
      view.profile = profile;
      view.content = null;
    }
    this.show(this.current);
  }
}
