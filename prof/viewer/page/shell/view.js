// A view is a recipe: a profile, and the steps that lead from it to what is shown. So a reload has
// only to change the profile.

/** @import { Step } from "../analysis/steps.js" */
/** @import { Profile } from "../model/profile.js" */
/** @import { Unit } from "../model/tree.js" */
/** @import { Selected } from "../panels/panel.js" */
/** @import { Content } from "./contents.js" */

/**
 * @typedef {"flat" | "tree" | "hotspots" | "graph" | "classes" | "threads" | "timeline" |
 *   "collapse" | "outgoing" | "backtraces" | "given"} Kind
 */

/**
 * The positions of a view's switches.
 * @typedef {object} Settings
 * @property {Unit} unit
 * @property {boolean} collapse
 * @property {boolean} self
 * @property {boolean} flame
 * @property {boolean} statics
 */

/** @type {Settings} */
const USUAL_SETTINGS = { unit: "time", collapse: false, self: false, flame: false, statics: true };

export class View {
  /** @type {View | null} */
  parent = null;
  /** @type {View[]} */
  children = [];
  /** Which action opened it; another use of that action replaces it. */
  action = "";
  pinned = false;
  /** A snapshot keeps its profile through reloads, and so do the views under it. */
  isSnapshot = false;
  /** The key of the function that it is about. @type {string | undefined} */
  subject = undefined;
  /** What the view that it came from had done to the tree. @type {Step[]} */
  inherited = [];
  /** For the result of an analysis: what the first analysis began with. @type {Step[] | null} */
  origin = null;
  /** The user's removals and changes of root. @type {{step: Step, label: string}[]} */
  edits = [];
  /** @type {Selected | null} */
  selected = null;
  /** Made when first shown, and dropped when the recipe changes. @type {Content | null} */
  content = null;

  /** @param {Kind} kind @param {string} title @param {Profile} profile @param {Partial<Settings>} settings */
  constructor(kind, title, profile, settings = {}) {
    this.kind = kind;
    this.title = title;
    this.profile = profile;
    this.settings = { ...USUAL_SETTINGS, ...settings };
  }

  get isInverted() {
    return this.kind === "backtraces" || this.kind === "hotspots";
  }

  get showsTree() {
    return this.isInverted || ["tree", "collapse", "outgoing", "given"].includes(this.kind);
  }

  /** The command line has fixed the unit of its result. */
  get hasUnitSwitch() {
    const weighs = (this.showsTree || this.kind === "graph") && this.inherited[0]?.do !== "given";
    return weighs && this.profile.data.hasAllocations;
  }

  get hasCollapseSwitch() {
    return this.isInverted || this.kind === "outgoing";
  }

  /** They give the tree of calls that the view shows, inverts or sums up. @returns {Step[]} */
  get steps() {
    const steps = [...this.inherited];
    if (this.kind === "outgoing") steps.push({ do: "outgoing", key: this.subject });
    if (this.settings.collapse && !this.isInverted) steps.push({ do: "collapse" });
    return [...steps, ...this.edits.map((edit) => edit.step)];
  }

  /** This view, then all under it. @returns {View[]} */
  get family() {
    return [this, ...this.children.flatMap((child) => child.family)];
  }

  /** @returns {boolean} */
  get isFrozen() {
    return this.isSnapshot || Boolean(this.parent?.isFrozen);
  }

  /** Where new top-level analyses go: the nearest view that is not the result of one. */
  get home() {
    /** @type {View} */
    let view = this;
    while (view.origin && !view.isSnapshot && view.parent) view = view.parent;
    return view;
  }

  /** Nests a view, in place of an earlier one of its action unless that holds a pin. */
  adopt(/** @type {View} */ view) {
    const replaced = this.children.findIndex(
      (child) => child.action === view.action && !child.family.some((each) => each.pinned),
    );
    this.children[replaced < 0 ? this.children.length : replaced] = view;
    view.parent = this;
  }

  /** @param {View} view */
  disown(view) {
    this.children = this.children.filter((child) => child !== view);
  }
}

/** @param {Profile} profile */
export function standardViews(profile) {
  const views = [
    new View("flat", "Flat profile", profile),
    new View("tree", "Call tree", profile),
    new View("tree", "Flame graph", profile, { flame: true }),
    new View("hotspots", "Hot spots", profile, { self: true }),
    new View("graph", "Call graph", profile),
    new View("tree", "Allocations", profile, { unit: "bytes" }),
    new View("classes", "Classes", profile),
    new View("threads", "Threads", profile),
  ];
  return profile.timeline ? [...views, new View("timeline", "Timeline", profile)] : views;
}
