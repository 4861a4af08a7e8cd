// What the shell expects of the things that show a view.

import { element } from "../shell/dom.js";

/**
 * What is selected. It names functions by key, so that it outlasts a reload.
 * @typedef {object} Selected
 * @property {string} [key] a function, if the selection is one
 * @property {string[]} [path] in a tree, the functions from the first level down to it
 * @property {string} [thread] a thread, by its label
 * @property {string} [type] a class
 */

/**
 * @typedef {object} Panel
 * @property {HTMLElement} root
 * @property {() => void} draw after it is shown, or the colours have changed
 * @property {() => void} focus
 * @property {(selected: Selected) => void} reveal selects that, or the nearest thing
 * @property {(matches: ((name: string) => boolean) | null) => number} search how many match
 * @property {(direction: number) => void} stepToMatch
 */

/** @typedef {(selected: Selected | null) => void} SelectionListener */

/** Stands where there is nothing to show. @param {string} text @returns {Panel} */
export function explanationPanel(text) {
  const nothing = () => {};
  const root = element("div", { class: "explanation", tabindex: -1 }, text);
  return {
    root,
    draw: nothing,
    focus: () => root.focus(),
    reveal: nothing,
    search: () => 0,
    stepToMatch: nothing,
  };
}
