// What follows the "#" in the page's address: the views, and where the user is in one of them.
//
//     view=ID  search=TEXT  place=JSON  views=JSON

import { LENS_FIELDS, STEP_FIELDS } from "../analysis/steps.js";
import { UNITS } from "../model/units.js";
import { USUAL_RECIPE, VIEW_KINDS } from "./view.js";

/** @import { Place } from "../panels/panel.js" */
/** @import { Outlined, Recipe, View } from "./view.js" */

/**
 * @typedef {Outlined & {parent?: string, loadedAt?: number}} SavedView
 * @typedef {{view: string, search: string, place: Place, views: SavedView[]}} Address
 */

/** An address leaves out longer paths and lists of rows, so that it can still be passed on. */
const ADDRESS_LIST_LIMIT = 200;

/** @template {object} T @param {T} value @param {T} usual @returns {Partial<T>} */
function unusualPart(value, usual) {
  const entries = Object.entries(value).filter(
    ([name, item]) => JSON.stringify(item) !== JSON.stringify(Reflect.get(usual, name)),
  );
  return /** @type {Partial<T>} */ (Object.fromEntries(entries));
}

/**
 * Nothing if it is as it began.
 * @param {View} view
 * @param {Recipe} [first] that of a view which the page opens with
 * @returns {SavedView | undefined}
 */
export function saveView({ recipe, parent, profile }, first = USUAL_RECIPE) {
  const changes = unusualPart(recipe, first);
  if (!Object.keys(changes).length) return undefined;
  return {
    id: recipe.id,
    ...changes,
    settings: changes.settings && unusualPart(recipe.settings, first.settings),
    parent: parent?.recipe.id,
    loadedAt: recipe.frozen ? profile.data.loadedAt : undefined,
  };
}

/** @param {Address} address */
export function writeAddress({ view, search, place, views }) {
  const parameters = new URLSearchParams({ view });
  const shortPlace = JSON.stringify(place, (_, value) =>
    Array.isArray(value) && value.length > ADDRESS_LIST_LIMIT ? undefined : value,
  );
  if (search) parameters.set("search", search);
  if (views.length) parameters.set("views", JSON.stringify(views));
  parameters.set("place", shortPlace);
  return `#${parameters}`;
}

/**
 * Whether a value has a shape: the name of a type, a test, a list of one shape, or an object of
 * shapes.
 * @param {any} value
 * @param {any} shape
 * @returns {boolean}
 */
function conforms(value, shape) {
  if (typeof shape === "string") return typeof value === shape;
  if (typeof shape === "function") return shape(value);
  if (Array.isArray(shape))
    return Array.isArray(value) && value.every((item) => conforms(item, shape[0]));
  return someOf(shape)(value) && Object.keys(shape).every((name) => name in value);
}

/** The shape of an object whose fields may be missing. @param {Record<string, unknown>} fields */
function someOf(fields) {
  return (/** @type {any} */ value) =>
    value?.constructor === Object &&
    Object.keys(value).every(
      (name) => Object.hasOwn(fields, name) && conforms(value[name], fields[name]),
    );
}

/** @param {readonly unknown[]} choices */
function oneOf(choices) {
  return (/** @type {unknown} */ value) => choices.includes(value);
}

/** @param {any} step */
function isStep(step) {
  return (
    Object.hasOwn(STEP_FIELDS, step?.do) &&
    conforms(step, { do: "string", ...STEP_FIELDS[step.do] })
  );
}

/** @param {object} example */
function shapeOf(example) {
  return Object.fromEntries(Object.entries(example).map(([name, value]) => [name, typeof value]));
}

function addressShape() {
  const unit = oneOf(Object.keys(UNITS));
  const view = someOf({
    ...shapeOf(USUAL_RECIPE),
    kind: oneOf(VIEW_KINDS),
    inherited: [isStep],
    origin: [isStep],
    edits: [{ step: isStep, label: "string", collapsed: "boolean" }],
    settings: someOf({ ...shapeOf(USUAL_RECIPE.settings), unit, lens: LENS_FIELDS }),
    parent: "string",
    loadedAt: "number",
  });
  const place = someOf({
    selected: someOf({
      ...shapeOf({ key: "", thread: "", lock: "", type: "", call: "", line: 0, calling: "" }),
      path: ["string"],
    }),
    ...shapeOf({ firstRow: 0, order: "", rising: true, scale: 0, from: 0, span: 0 }),
    opened: ["string"],
    zoomed: ["string"],
    drawn: ["string"],
  });
  return { view: "string", search: "string", place, views: [view] };
}

/** Throws if it is damaged. @param {URLSearchParams} parameters @returns {Address} */
export function readAddress(parameters) {
  const address = {
    view: parameters.get("view") ?? "",
    search: parameters.get("search") ?? "",
    place: JSON.parse(parameters.get("place") ?? "{}"),
    views: JSON.parse(parameters.get("views") ?? "[]"),
  };
  if (!conforms(address, addressShape())) throw new SyntaxError();
  return address;
}
