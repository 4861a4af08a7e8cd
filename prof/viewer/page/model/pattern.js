// What the search box holds.

/**
 * Matches anywhere in a name and in any letter case; `*` stands for any text, and a last `$` for
 * the end of the name.
 * @param {string} text
 * @returns {(name: string) => boolean}
 */
export function compilePattern(text) {
  const pieces = text.toLowerCase().replace(/\$$/, "\0").split("*");
  return (name) => {
    const lower = `${name.toLowerCase()}\0`;
    let position = 0;
    for (const piece of pieces) {
      position = lower.indexOf(piece, position);
      if (position < 0) return false;
      position += piece.length;
    }
    return true;
  };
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
