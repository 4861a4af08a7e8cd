// Names in the room that there is.

/** @import { Named } from "./pattern.js" */

/** Past this, parameters and template arguments hide more than they tell. */
const WHOLE_NAME_LIMIT = 72;

/** Less of a class than this says nothing. */
const LEAST_CLASS_ROOM = 6;

/** Leaves out the middle of a text that is too long. @param {string} text @param {number} room */
export function shorten(text, room) {
  if (text.length <= room) return text;
  const tail = Math.max(0, Math.floor((room - 1) / 2));
  return `${text.slice(0, Math.max(0, room - 1 - tail))}…${text.slice(text.length - tail)}`;
}

/** Where the function's own word begins, behind its class. @param {string} name */
export function ownWordAt(name) {
  let start = 0;
  for (let at = 0, depth = 0; at < name.length && !name.startsWith("operator", start); at++) {
    depth += Number("<(".includes(name[at])) - Number(">)".includes(name[at]));
    if (!depth && name.startsWith("::", at)) start = at + 2;
  }
  return start;
}

/**
 * The whole name or the brief one. If neither fits, what is on each side of the function's own word
 * gives way first.
 * @param {Named} named
 * @param {number} room in characters
 */
export function fitName({ name, brief = name }, room) {
  if (name.length <= Math.min(room, WHOLE_NAME_LIMIT)) return name;
  if (brief.length <= room) return brief;
  const start = ownWordAt(brief);
  const word = /^(operator(\(\)|[^(\w]*)|.[^(<]*)/.exec(brief.slice(start))?.[0] ?? "";
  const [before, after] = [brief.slice(0, start), brief.slice(start + word.length)];
  const spare = room - word.length;
  // In C a name's prefix does the work of a class, and so it goes first.
  if (spare < 0 && !before && word.includes("_")) return `…${word.slice(1 - room)}`;
  if (spare < 0) return `${word.slice(0, room - 1)}…`;
  if (spare < LEAST_CLASS_ROOM) return word;
  const ahead = Math.min(
    before.length,
    Math.max(spare - after.length, LEAST_CLASS_ROOM, spare >> 1),
  );
  const scope = ahead < before.length ? `${shorten(before.slice(0, -2), ahead - 2)}::` : before;
  return scope + word + (spare > ahead ? shorten(after, spare - ahead) : "");
}
