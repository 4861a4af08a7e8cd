// Builds elements. Strings only ever become text nodes, never markup.

/** @typedef {Node | string | null | false} Content */
/** @typedef {Record<string, string | number | boolean | undefined>} Attributes */

/**
 * @template {Element} E
 * @param {E} made
 * @param {Attributes} attributes those that are undefined are left out
 * @param {Content[]} contents
 */
function fill(made, attributes, contents) {
  for (const [name, value] of Object.entries(attributes))
    if (value !== undefined) made.setAttribute(name, String(value));
  for (const content of contents) if (content) made.append(content);
  return made;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {...Content} contents
 */
export function element(tag, attributes = {}, ...contents) {
  return fill(document.createElement(tag), attributes, contents);
}

/** @param {string} tag @param {Attributes} attributes @param {...Content} contents */
export function shape(tag, attributes = {}, ...contents) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, contents);
}

/** @param {() => void} press @param {Attributes} attributes @param {...Content} contents */
export function button(press, attributes, ...contents) {
  const made = element("button", attributes, ...contents);
  made.addEventListener("click", press);
  return made;
}

/**
 * A button changes what is under the pointer, so the rest of a double click on one would press
 * something else. Only the titles of columns stay where they are.
 */
export function ignoreDoubleClicksOnButtons() {
  let onButton = false;
  const filter = (/** @type {MouseEvent} */ event) => {
    const target = /** @type {Element} */ (event.target);
    if (event.detail === 1) onButton = Boolean(target.closest("button:not(.head *)"));
    if (event.detail < 2 || !onButton) return;
    event.preventDefault();
    event.stopPropagation();
  };
  for (const type of /** @type {const} */ (["mousedown", "click", "dblclick"]))
    addEventListener(type, filter, { capture: true });
}

/** An element of index.html. @param {string} id */
export function part(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {HTMLElement} target
 * @param {Record<string, (event: KeyboardEvent) => void>} handlers by the key's name
 */
export function bindKeys(target, handlers) {
  target.addEventListener("keydown", (event) => {
    const field = /** @type {Element} */ (event.target).closest("input, select");
    const typing = field && field !== target;
    if (typing || event.ctrlKey || event.metaKey || event.altKey) return;
    if (!Object.hasOwn(handlers, event.key) || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    handlers[event.key](event);
  });
}

/** Lets a name wrap between its parts. @param {string} name */
export function breakable(name) {
  return name.split(/(?<=::)|(?=[(<])/).flatMap((piece) => [element("wbr"), piece]);
}
