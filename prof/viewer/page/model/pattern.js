// What the search box holds.

/** @typedef {{name: string, brief?: string, linkage?: string, foreign?: boolean}} Named */
/** @typedef {(named: Named) => boolean} Pattern */

/**
 * Matches anywhere in a name, whole or as it is shown, and in any letter case; `*` and `…` stand
 * for any text, and a last `$` for the end of the name. A linkage name must be given whole.
 * @param {string} text
 * @returns {Pattern}
 */
export function compilePattern(text) {
  const pieces = text.toLowerCase().replace(/\$$/, "\0").split(/[*…]/);
  const matches = (/** @type {string} */ name) => {
    const lower = `${name.toLowerCase()}\0`;
    let position = 0;
    for (const piece of pieces) {
      position = lower.indexOf(piece, position);
      if (position < 0) return false;
      position += piece.length;
    }
    return true;
  };
  return ({ name, brief = name, linkage }) => matches(name) || matches(brief) || linkage === text;
}

/** Goes round the matches of a search. */
export class Matches {
  /** @param {number[]} items */
  constructor(items = []) {
    this.items = items;
    this.index = -1;
  }

  /** @param {number} direction 1 or -1 @returns {number | undefined} */
  step(direction) {
    const count = this.items.length;
    if (!count) return undefined;
    this.index = (Math.max(this.index, direction < 0 ? 0 : -1) + direction + count) % count;
    return this.items[this.index];
  }
}
