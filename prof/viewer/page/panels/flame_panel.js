// A tree as a flame graph, with its root at the top.

import { describeCalls, formatAmount, formatShare } from "../model/format.js";
import { Outline } from "../model/outline.js";
import { Matches } from "../model/pattern.js";
import { isIdle } from "../model/tree.js";
import { isTime } from "../model/units.js";
import { bindKeys } from "../shell/dom.js";
import { BLOCK_HEIGHT, hueOf, Picture } from "./canvas.js";

/** @import { Pattern } from "../model/pattern.js" */
/** @import { Tree } from "../model/tree.js" */
/** @import { Panel, Place, SelectionListener } from "./panel.js" */

const NARROWEST_FLAME = 0.4;
const GAIN_HUE = 5;
const LOSS_HUE = 210;

/** @implements {Panel} */
export class FlamePanel {
  /** The node that fills the width. */
  zoomed = 0;
  selected = 0;
  matches = new Matches();
  /** @type {Uint8Array | null} */
  matched = null;

  /** @param {Tree} tree @param {SelectionListener} listener */
  constructor(tree, listener) {
    this.tree = tree;
    this.listener = listener;
    this.outline = new Outline(tree);
    const { bulk, depth } = this.outline;
    this.levels =
      1 + depth.reduce((most, each, node) => (bulk[node] ? Math.max(most, each) : most));
    this.picture = new Picture("Flame graph", this);
    this.root = this.picture.root;
    bindKeys(this.root, {
      ArrowUp: () => this.climb(1),
      ArrowDown: () => this.descend(1),
      PageUp: () => this.climb(this.picture.levelsInSight),
      PageDown: () => this.descend(this.picture.levelsInSight),
      Home: () => this.climb(Infinity),
      End: () => this.descend(Infinity),
      ArrowLeft: () => this.show(this.sibling(-1)),
      ArrowRight: () => this.show(this.sibling(1)),
      Enter: () => this.zoom(this.selected),
      Escape: () => this.zoom(0),
    });
  }

  /** @param {number} levels */
  climb(levels) {
    const { parent } = this.tree;
    let node = this.selected;
    for (; levels > 0 && parent[node]; levels--) node = parent[node];
    this.show(node);
  }

  /** Along the heaviest path. @param {number} levels */
  descend(levels) {
    const { outline } = this;
    let node = this.selected;
    for (; levels > 0 && outline.bulk[outline.childrenOf(node)[0]]; levels--)
      node = outline.childrenOf(node)[0];
    this.show(node);
  }

  /** @param {number} offset */
  sibling(offset) {
    const siblings = this.outline.childrenOf(this.tree.parent[this.selected]);
    return siblings[siblings.indexOf(this.selected) + offset];
  }

  draw() {
    const { picture, zoomed } = this;
    const { bulk, depth } = this.outline;
    picture.begin(this.levels * BLOCK_HEIGHT);
    for (let above = zoomed; above; ) {
      above = this.tree.parent[above];
      this.drawNode(above, 0, picture.width);
    }
    const scale = bulk[zoomed] ? picture.width / bulk[zoomed] : 0;
    const pending = [{ node: zoomed, x: 0 }];
    for (let next; (next = pending.pop()); ) {
      let { x } = next;
      this.drawNode(next.node, x, bulk[next.node] * scale);
      if (depth[next.node] * BLOCK_HEIGHT > picture.bottom) continue;
      for (const child of this.outline.childrenOf(next.node)) {
        if (bulk[child] * scale >= NARROWEST_FLAME) pending.push({ node: child, x });
        x += bulk[child] * scale;
      }
    }
    picture.drawLabels();
  }

  /** @param {number} node @param {number} x @param {number} width */
  drawNode(node, x, width) {
    const y = this.outline.depth[node] * BLOCK_HEIGHT;
    if (!this.picture.inSight(y)) return;
    const block = { item: node, x, y, width };
    const names = node ? this.tree.infoOf(node) : { name: this.describe(node).join(": ") };
    this.picture.drawBlock(block, names, this.hue(node), node > 0 && node === this.selected);
  }

  /** @param {number} node */
  hue(node) {
    const { tree, matched } = this;
    const { depth } = this.outline;
    if (!node || depth[node] < depth[this.zoomed]) return null;
    if (matched && !matched[tree.callee[node]]) return null;
    if (isIdle(tree.total[node], tree.totalIdle[node])) return null;
    if (tree.profile.isDifference) return tree.total[node] < 0 ? LOSS_HUE : GAIN_HUE;
    return hueOf(tree.infoOf(node));
  }

  /** @param {number} node @returns {[string, string]} */
  describe(node) {
    const { tree } = this;
    const facts = [
      `${formatAmount(tree.total[node], tree.unit)} (${formatShare(tree.total[node], tree.whole)})`,
      node && !tree.inverted && `${formatAmount(tree.self[node], tree.unit)} self`,
      isTime(tree.unit) &&
        tree.totalKernel[node] &&
        `${formatAmount(tree.totalKernel[node], "time")} in the kernel`,
      tree.unit === "time" &&
        tree.totalWaiting[node] &&
        `${formatAmount(tree.totalWaiting[node], "time")} waiting`,
      describeCalls(tree.countOf(node)),
      isIdle(tree.total[node], tree.totalIdle[node]) && "idle",
      tree.inlined[node] && "inlined",
    ];
    return [node ? tree.infoOf(node).name : "all", facts.filter(Boolean).join(", ")];
  }

  /** @param {number} node */
  select(node) {
    this.selected = node;
    this.listener(node ? this.tree.selectionOf(node) : {});
    this.draw();
  }

  /** @param {number} node */
  zoom(node) {
    this.zoomed = node;
    this.draw();
  }

  /** Selects a node, and zooms as far as it takes to see it. @param {number | undefined} node */
  show(node) {
    if (node === undefined || !this.outline.bulk[node]) return;
    const { bulk, depth } = this.outline;
    this.picture.scrollTo(depth[node] * BLOCK_HEIGHT);
    this.select(node);
    if (this.picture.blocks.some((block) => block.item === node && block.width > 3)) return;
    let top = node;
    while (top && bulk[this.tree.parent[top]] < 50 * bulk[node]) top = this.tree.parent[top];
    this.zoom(top);
  }

  focus() {
    this.root.focus();
  }

  place() {
    return { zoomed: this.tree.selectionOf(this.zoomed).path };
  }

  /** @param {Place} place */
  reveal({ selected = {}, zoomed = [] }) {
    const { bulk } = this.outline;
    const node = this.tree.nodeNearest(selected);
    this.zoom(
      this.tree
        .follow(zoomed)
        .filter((each) => bulk[each])
        .pop() ?? 0,
    );
    this.show(node && bulk[node] ? node : this.outline.childrenOf(0)[0]);
  }

  /** @param {Pattern | null} matches */
  search(matches) {
    this.matched = matches && this.tree.profile.functionsMatching(matches);
    const nodes = this.matched ? this.outline.nodesOf(this.matched) : [];
    this.matches = new Matches(nodes.filter((node) => this.outline.bulk[node]));
    this.draw();
    return this.matches.items.length;
  }

  /** @param {number} direction */
  stepToMatch(direction) {
    this.show(this.matches.step(direction));
  }
}
