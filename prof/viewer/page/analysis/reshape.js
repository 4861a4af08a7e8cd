// Folding and grouping, as in prof/analysis/reshape.c. They move weight, and lose none.

/** @import { Profile } from "../model/profile.js" */
/** @import { Tree } from "../model/tree.js" */

/**
 * @typedef {object} Lens
 * @property {{label: string, keys: string[]}[]} folds
 * @property {boolean} ownCode
 * @property {string} group a key of the profile's groupings, or empty
 */

/**
 * @typedef {object} Pass
 * @property {Int32Array} map for each function, the one that takes its place, or FOLDED
 * @property {boolean} joins whether a node dissolves in a parent of the same function
 */

const FOLDED = 0;

/** @type {Lens} */
export const PLAIN_LENS = { folds: [], ownCode: false, group: "" };

/** @param {Profile} profile @param {Lens} lens @param {string} spared a key @returns {Pass[]} */
export function passesOf(profile, { folds, ownCode, group }, spared = "") {
  const { functions, data } = profile;
  const kept = profile.numberOf(spared);
  /** @param {(callee: number) => number} choose */
  const passBy = (choose, joins = false) => ({
    map: Int32Array.from(functions, (_, callee) => (callee === kept ? callee : choose(callee))),
    joins,
  });
  const passes = folds.map(({ keys }) => {
    const folded = profile.membersOf(...keys);
    return passBy((callee) => (folded[callee] ? FOLDED : callee));
  });
  if (ownCode) passes.push(passBy((callee) => (functions[callee].foreign ? FOLDED : callee)));
  if (Object.hasOwn(data.groupings, group))
    passes.push(passBy((callee) => data.groupings[group][callee] || callee, group !== "function"));
  return passes;
}

/** 0 if it is folded. @param {Pass[]} passes @param {number} callee */
export function shownAs(passes, callee) {
  return passes.reduce((shown, { map }) => map[shown], callee);
}

/** Gives also each node's place in the result, or 0 if it was folded. */
function applyPass(/** @type {Tree} */ source, /** @type {Pass} */ { map, joins }) {
  const tree = source.sibling();
  const places = new Int32Array(source.size);
  const owners = new Int32Array(source.size);
  /** By node: the parent of its children. */
  const parents = new Int32Array(source.size);
  /** Where no caller can take folded weight: the outermost folded function, which keeps it. */
  const orphans = new Int32Array(source.size);
  const allocating = new Set(source.sites);
  tree.addSelf(0, source, 0);
  for (let node = 1; node < source.size; node++) {
    const [above, own] = [source.parent[node], source.callee[node]];
    const parent = parents[above];
    const callee = map[own] || (source.isRooted && !above ? own : FOLDED);
    const hasHeir = parent > 0 && !tree.infoOf(parent).remark;
    if (callee !== FOLDED && !(joins && hasHeir && tree.callee[parent] === callee)) {
      owners[node] = parents[node] = places[node] = tree.merge(parent, source, node, callee);
      continue;
    }
    parents[node] = parent;
    orphans[node] = orphans[above] || own;
    if (!source.self[node] && !allocating.has(node)) continue;
    owners[node] = hasHeir ? parent : tree.child(parent, orphans[node]);
    tree.addSelf(owners[node], source, node);
  }
  return { tree: tree.finish(source, owners), places };
}

/**
 * @param {Tree} source neither collapsed nor inverted
 * @param {Pass[]} passes
 */
export function reshapeTree(source, passes) {
  let tree = source;
  /** For each node of the source, that which stands for the call to it, or 0. */
  let places = source.parent.map((_, node) => node);
  for (const pass of passes) {
    const next = applyPass(tree, pass);
    tree = next.tree;
    places = places.map((place) => next.places[place]);
  }
  return { tree, places };
}
