// A view is a recipe, which leads from a profile to what is shown. So a reload has only to change
// the profile, and an address has only to hold the recipe.

import { findCallers } from "../analysis/callers.js";
import { passesOf, PLAIN_LENS } from "../analysis/reshape.js";
import { applySteps } from "../analysis/steps.js";
import { isTime, unitsOf } from "../model/units.js";

/** @import { Lens } from "../analysis/reshape.js" */
/** @import { Step } from "../analysis/steps.js" */
/** @import { Profile } from "../model/profile.js" */
/** @import { Tree } from "../model/tree.js" */
/** @import { Unit } from "../model/units.js" */
/** @import { Content, Place } from "../panels/panel.js" */

/** A "given" tree is shown as its first step gives it, which may be inverted or cut. */
export const VIEW_KINDS = /** @type {const} */ ([
  "flat",
  "tree",
  "hotspots",
  "graph",
  "classes",
  "threads",
  "locks",
  "timeline",
  "calls",
  "source",
  "collapse",
  "outgoing",
  "backtraces",
  "given",
]);

/** @typedef {typeof VIEW_KINDS[number]} Kind */

/**
 * The positions of a view's switches.
 * @typedef {object} Settings
 * @property {Unit} unit
 * @property {boolean} collapse
 * @property {boolean} self
 * @property {boolean} flame
 * @property {boolean} chart of the heap over time, above the rest
 * @property {boolean} statics
 * @property {boolean} byThread
 * @property {Lens} lens
 */

/**
 * A removal or a change of root.
 * @typedef {object} Edit
 * @property {Step} step
 * @property {string} label
 * @property {boolean} collapsed whether recursion was folded when it was made
 */

/**
 * @typedef {object} Recipe
 * @property {string} id
 * @property {Kind} kind
 * @property {string} title
 * @property {string} action which opened it; another use of that action replaces it
 * @property {boolean} pinned
 * @property {boolean} frozen it keeps its profile through reloads, as a snapshot and its results do
 * @property {string} subject the key of the function that it is about, if any
 * @property {Step[]} inherited what the view that it came from had done to the tree
 * @property {Step[] | null} origin for the result of an analysis: what the first one began with
 * @property {Edit[]} edits
 * @property {Settings} settings
 */

/** @typedef {Partial<Omit<Recipe, "settings">> & {settings?: Partial<Settings>}} Outlined */

/** @type {Recipe} */
export const USUAL_RECIPE = {
  id: "",
  kind: "tree",
  title: "",
  action: "",
  pinned: false,
  frozen: false,
  subject: "",
  inherited: [],
  origin: null,
  edits: [],
  settings: {
    unit: "time",
    collapse: false,
    self: false,
    flame: false,
    chart: false,
    statics: true,
    byThread: false,
    lens: PLAIN_LENS,
  },
};

/** Shares nothing with its arguments. @param {Outlined} outlined @returns {Recipe} */
export function completeRecipe(outlined, usual = USUAL_RECIPE) {
  const settings = { ...usual.settings, ...outlined.settings };
  // At random, since views from another tab's address can join ours.
  const id = outlined.id || Math.random().toString(36).slice(2, 8);
  return structuredClone({ ...usual, ...outlined, id, settings });
}

export class View {
  /** @type {View | null} */
  parent = null;
  /** @type {View[]} */
  children = [];
  /** Where the user was, when the content was last dropped. @type {Place} */
  lastPlace = {};
  /** Made when first shown, and dropped when the recipe changes. @type {Content | null} */
  content = null;

  /** @param {Profile} profile @param {Outlined} outlined */
  constructor(profile, outlined) {
    this.profile = profile;
    this.recipe = completeRecipe(outlined);
  }

  get kind() {
    return this.recipe.kind;
  }

  get settings() {
    return this.recipe.settings;
  }

  /** @returns {Place} */
  get place() {
    return { ...this.lastPlace, ...this.content?.panel.place() };
  }

  get selected() {
    return this.lastPlace.selected ?? {};
  }

  /** Has the view made afresh when it is next shown. @param {Place} place */
  invalidate(place = this.place) {
    this.lastPlace = place;
    this.content = null;
    return this;
  }

  /** @param {Partial<Settings>} settings */
  change(settings) {
    const { recipe } = this;
    Object.assign(recipe.settings, settings);
    // The path to a root leads nowhere once the first level is another.
    if ("byThread" in settings)
      recipe.edits = recipe.edits.filter(({ step }) => step.do !== "root");
    // A tree is reshaped before it is collapsed, so no step may depend on the old collapsed tree.
    if ("lens" in settings) {
      recipe.inherited = recipe.inherited.filter((step) => step.do !== "collapse");
      for (const edit of recipe.edits) edit.collapsed = false;
    }
    return this.invalidate();
  }

  get isInverted() {
    return this.kind === "backtraces" || this.kind === "hotspots";
  }

  get showsTree() {
    return this.isInverted || ["tree", "collapse", "outgoing", "given"].includes(this.kind);
  }

  /** It shows a tree that the page did not make, and cannot make in another way. */
  get isGiven() {
    return ["given", "stack"].includes(this.recipe.inherited[0]?.do);
  }

  get hasLens() {
    return (this.showsTree || this.kind === "graph" || this.kind === "flat") && !this.isGiven;
  }

  /** Those that it can be weighed by. */
  get units() {
    if (this.recipe.inherited.some((step) => "lock" in step)) return [];
    const units = unitsOf(this.profile.data);
    if (this.kind === "flat") return units.filter(isTime);
    if (this.kind === "classes") return this.isGiven ? [] : units.filter((unit) => !isTime(unit));
    return this.hasLens || this.kind === "source" ? units : [];
  }

  get hasCollapseSwitch() {
    return this.isInverted || this.kind === "outgoing";
  }

  get hasThreadSwitch() {
    const offered = this.settings.byThread || this.profile.threads.length > 1;
    return offered && !this.parent && (this.showsTree || this.kind === "graph");
  }

  /** They choose the calls that the view is about. @returns {Step[]} */
  get steps() {
    const { inherited, subject, edits, settings } = this.recipe;
    const edited = edits.map((edit) => edit.step);
    // An edit names what was in sight when it was made, so folding must not overtake it.
    const unfolded = edits.map((edit) => edit.collapsed).lastIndexOf(false) + 1;
    if (settings.collapse && !this.isInverted) edited.splice(unfolded, 0, { do: "collapse" });
    if (this.kind === "outgoing") edited.unshift({ do: "outgoing", key: subject });
    const steps = [...inherited, ...edited];
    return settings.byThread ? [{ do: "threads" }, ...steps] : steps;
  }

  /** The key of the function that its lens leaves alone. */
  get spared() {
    return this.kind === "outgoing" ? "" : this.recipe.subject;
  }

  /**
   * The exact calls, unless the view is about only some of them.
   * @param {Tree} tree as `callTree` gave it
   */
  callersIn(tree) {
    const { profile, settings } = this;
    const harmless = ["collapse", profile.data.opening.hasAllCalls && "given"];
    const narrowings = this.steps.filter((step) => !harmless.includes(step.do)).length;
    if (narrowings > Number(this.kind === "outgoing")) return undefined;
    return findCallers(tree, passesOf(profile, settings.lens, this.spared));
  }

  /** The tree of calls that it shows, inverts or sums up. @param {Step[]} steps */
  callTree(steps = this.steps, unit = this.settings.unit) {
    const needsShape = steps.findIndex((step) => step.do === "collapse" || step.do === "reached");
    const { spared } = this;
    const all = [...steps];
    const { lens } = this.settings;
    if (!this.isGiven)
      all.splice(needsShape < 0 ? all.length : needsShape, 0, { do: "reshape", lens, spared });
    // A group has no part in the calls that a folded member made for others.
    const ofGroup = all.findIndex(
      (step) => step.do === "outgoing" && this.profile.infoOf(step.key)?.isGroup,
    );
    if (ofGroup >= 0)
      all.splice(ofGroup, 0, { do: "reshape", lens: { ...lens, group: "" }, spared: "" });
    return applySteps(this.profile, unit, all);
  }

  /** This view, then all under it. @returns {View[]} */
  get family() {
    return [this, ...this.children.flatMap((child) => child.family)];
  }

  /** Where new top-level analyses go: the nearest view that is not the result of one. */
  get home() {
    /** @type {View} */
    let view = this;
    while (view.recipe.origin && view.recipe.action !== "snapshot" && view.parent)
      view = view.parent;
    return view;
  }

  /** @param {View} view */
  append(view) {
    this.children.push(view);
    view.parent = this;
    return view;
  }

  /** Nests a view, in place of an earlier one of its action unless that holds a pin. */
  adopt(/** @type {View} */ view) {
    const replaced = this.children.findIndex(
      ({ recipe, family }) =>
        recipe.action === view.recipe.action && !family.some((each) => each.recipe.pinned),
    );
    if (replaced < 0) return this.append(view);
    this.children[replaced] = view;
    view.parent = this;
    return view;
  }

  /** The pinned views under it take its place. @param {View} view */
  disown(view) {
    /** @param {View} gone @returns {View[]} */
    const heirsOf = (gone) => gone.children.flatMap((on) => (on.recipe.pinned ? on : heirsOf(on)));
    const heirs = heirsOf(view);
    for (const heir of heirs) heir.parent = this;
    this.children.splice(this.children.indexOf(view), 1, ...heirs);
  }
}
