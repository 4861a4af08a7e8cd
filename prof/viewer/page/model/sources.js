// The lines of a function, from the listings that viewer/source_data.c writes.

/** @import { Count, FunctionInfo, Integer, Profile } from "./profile.js" */
/** @import { Amounts, Unit } from "./units.js" */

/**
 * Line 0 is the code that is on none of the function's lines.
 * @typedef {[calls: Integer | null, incomplete: number, total: Amounts]} FiguresData
 * @typedef {[callee: number, figures: FiguresData]} CallData
 * @typedef {[number: number, figures: FiguresData, self: Amounts, ...made: CallData[]]} LineData
 * @typedef {{callee: number, first: number, last: number, lines: LineData[]}} ListingData
 */

/**
 * @typedef {object} SourceFile
 * @property {string} path
 * @property {string} error why it could not be read, or empty
 * @property {boolean} isNewer than the program
 * @property {Record<number, string>} texts by line
 * @property {ListingData[]} listings
 */

/** @typedef {{files: SourceFile[], leftOut: boolean, hasTotals: boolean}} SourcesData */
/** @typedef {Count & {total: Amounts}} Figures */

/**
 * @typedef {Figures & {number: number, text: string, self: Amounts, made: Map<FunctionInfo, Figures>}} Line
 * @typedef {{file: SourceFile, lines: Line[]}} Source
 */

/** @param {Amounts} sum @param {Amounts} part */
function addAmounts(sum, part) {
  for (const [unit, amount] of /** @type {[Unit, number][]} */ (Object.entries(part)))
    sum[unit] = (sum[unit] ?? 0) + amount;
}

/** @returns {Figures} */
function noFigures() {
  return { calls: null, incomplete: false, total: {} };
}

/** @param {Figures} sum @param {FiguresData} part */
function addFigures(sum, [calls, incomplete, total]) {
  sum.incomplete ||= incomplete > 0;
  if (calls !== null) sum.calls = (sum.calls ?? 0n) + BigInt(calls);
  addAmounts(sum.total, total);
  return sum;
}

/**
 * The function whose lines stand for this one's: a mark's owner, or else itself. Nothing for a group
 * other than a template's instantiations.
 * @param {Profile} profile
 * @param {string | undefined} key
 */
export function listedFunction(profile, key) {
  const info = profile.infoOf(key);
  if (info?.isGroup && !profile.data.groupings.function.includes(profile.numberOf(key))) return;
  return info?.owner ? profile.functions[info.owner] : info;
}

/**
 * A group has the sums of its members' lines, in the file of the first.
 * @param {Profile} profile
 * @param {FunctionInfo} info
 * @returns {Source | undefined} nothing if the page has no listing of it
 */
export function sourceOf(profile, info) {
  const { functions, data } = profile;
  const members = profile.membersOf(info.key);
  const isWanted = (/** @type {ListingData} */ listing) => members[listing.callee];
  const file = data.sources.files.find(({ listings }) => listings.some(isWanted));
  if (!file) return undefined;
  /** @type {Map<number, Line>} */
  const lines = new Map();
  const lineAt = (/** @type {number} */ number) => {
    const text = file.texts[number] ?? "";
    const line = lines.get(number) ?? { ...noFigures(), number, text, self: {}, made: new Map() };
    lines.set(number, line);
    return line;
  };
  for (const { first, last, lines: measured } of file.listings.filter(isWanted)) {
    for (let number = first; number <= last && number in file.texts; number++) lineAt(number);
    for (const [number, figures, self, ...made] of measured) {
      if (!number && !Object.keys({ ...figures[2], ...self }).length) continue;
      const line = lineAt(number);
      addFigures(line, figures);
      addAmounts(line.self, self);
      for (const [callee, part] of made) {
        const shown = functions[(info.isGroup && data.groupings.function[callee]) || callee];
        line.made.set(shown, addFigures(line.made.get(shown) ?? noFigures(), part));
      }
    }
  }
  const place = (/** @type {Line} */ line) => line.number || Infinity;
  return { file, lines: [...lines.values()].sort((left, right) => place(left) - place(right)) };
}
