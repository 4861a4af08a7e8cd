// What the shell expects of the things that show a view.

import { element } from "../shell/dom.js";

/** @import { Pattern } from "../model/pattern.js" */

/**
 * What is selected. It names functions by key, so that it outlasts a reload.
 * @typedef {object} Selected
 * @property {string} [key] a function, if the selection is one
 * @property {string[]} [path] in a tree, the functions from the first level down to it
 * @property {number} [line] of its source
 * @property {string} [calling] in place of a line: a function that the line calls
 * @property {string} [thread] a thread, by its label
 * @property {string} [lock] a lock, by its key
 * @property {string} [type] a class
 * @property {string} [call] one call of a trace, as the timeline names it
 */

/**
 * Where the user is in a view. It too outlasts a reload, and each panel has its own fields.
 * @typedef {object} Place
 * @property {Selected} [selected]
 * @property {number} [firstRow] of a table
 * @property {string} [order] the title of the column that a list is sorted by
 * @property {boolean} [rising]
 * @property {string[]} [opened] a tree's open rows from the top, each as "DEPTH.KEY"
 * @property {string[]} [zoomed] the path to the flame that fills the width
 * @property {string[]} [drawn] the functions in the drawing of a graph
 * @property {number} [scale]
 * @property {number} [from] the time that a timeline shows
 * @property {number} [span]
 */

/**
 * @typedef {object} Panel
 * @property {HTMLElement} root
 * @property {() => void} draw after it is shown, or the colours have changed
 * @property {() => void} focus
 * @property {() => Place} place all but the selection, of which its listener knows
 * @property {(place: Place) => void} reveal goes there, or as near as it can
 * @property {number} [hiddenRows] by the search
 * @property {(matches: Pattern | null) => number} search how many match
 * @property {(direction: number) => void} stepToMatch
 */

/** @typedef {(selected: Selected) => void} SelectionListener */

/** @typedef {{panel: Panel, root: HTMLElement, facts: string}} Content its root holds the panel's */

/** @param {Panel} panel @param {...(string | false | undefined)} facts @returns {Content} */
export function contentOf(panel, ...facts) {
  return { panel, root: panel.root, facts: facts.filter(Boolean).join(" · ") };
}

/** Stands where there is nothing to show. @param {string} text */
export function explained(text) {
  const nothing = () => {};
  const root = element("div", { class: "explanation", tabindex: -1 }, text);
  return contentOf({
    root,
    draw: nothing,
    focus: () => root.focus(),
    place: () => ({}),
    reveal: nothing,
    search: () => 0,
    stepToMatch: nothing,
  });
}
