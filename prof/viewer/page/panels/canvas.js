// A canvas that fills a scrolling area, for the flame graph and the timeline.

import { fitName, shorten } from "../model/names.js";
import { element } from "../shell/dom.js";

/** @import { Named } from "../model/pattern.js" */
/** @import { FunctionInfo } from "../model/profile.js" */

export const BLOCK_HEIGHT = 20;
const BLOCK_PADDING = 4;
const LEAST_LABEL_ROOM = 4;
const BLOCK_INK = "#14171d";

/**
 * @typedef {object} Block
 * @property {number} item
 * @property {number} x
 * @property {number} y in the whole picture, however it is scrolled
 * @property {number} width
 */

/** Warm for the program's functions, green for system headers, and blue for what was not counted. */
export function hueOf(/** @type {FunctionInfo} */ info) {
  let hash = 0;
  for (let i = 0; i < info.name.length; i++) hash = (hash * 31 + info.name.charCodeAt(i)) % 9973;
  if (!info.counted) return 190 + (hash % 30);
  return info.foreign ? 75 + (hash % 50) : 6 + (hash % 40);
}

export class Picture {
  /** Those in sight. @type {Block[]} */
  blocks = [];
  /** @type {{block: Block, named: Named, ink: string, text: string}[]} */
  labels = [];
  width = 0;
  top = 0;
  bottom = 0;
  characterWidth = 1;
  colours = { ink: "", faint: "", line: "", chrome: "", accent: "", hover: "", tone: "" };

  /**
   * @param {string} label
   * @param {object} owner
   * @param {() => void} owner.draw
   * @param {(item: number) => void} owner.select
   * @param {(item: number) => void} owner.zoom
   * @param {(item: number) => [name: string, facts: string]} owner.describe
   */
  constructor(label, owner) {
    this.canvas = element("canvas", { role: "img", "aria-label": label });
    this.pen = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
    this.tip = element("div", { class: "tip", role: "tooltip", hidden: true });
    this.extent = element("div", {}, this.canvas);
    this.root = element("div", { class: "picture", tabindex: 0 }, this.extent, this.tip);
    this.root.addEventListener("scroll", () => owner.draw());
    new ResizeObserver(() => owner.draw()).observe(this.root);
    this.onBlock("mousedown", (item) => owner.select(item));
    this.onBlock("dblclick", (item) => owner.zoom(item));
    for (const type of ["mousemove", "mouseleave"])
      this.canvas.addEventListener(type, () => (this.tip.hidden = true));
    this.onBlock("mousemove", (item, event) => this.showTip(event, ...owner.describe(item)));
  }

  /**
   * @param {"mousedown" | "dblclick" | "mousemove"} type
   * @param {(item: number, event: MouseEvent) => void} handle
   */
  onBlock(type, handle) {
    this.canvas.addEventListener(type, (event) => {
      const [x, y] = [event.offsetX, event.offsetY + this.top];
      const block = this.blocks.find(
        (each) =>
          x >= each.x && x < each.x + each.width && y >= each.y && y < each.y + BLOCK_HEIGHT,
      );
      if (block) handle(block.item, event);
    });
  }

  /** @param {MouseEvent} event @param {string} name @param {string} facts */
  showTip(event, name, facts) {
    const { tip } = this;
    tip.replaceChildren(element("div", { class: "code" }, shorten(name, 400)), facts);
    tip.hidden = false;
    tip.style.left = "0";
    tip.style.left = `${Math.min(event.clientX + 12, innerWidth - tip.offsetWidth - 8)}px`;
    tip.style.top = `${Math.min(event.clientY + 16, innerHeight - tip.offsetHeight - 8)}px`;
  }

  /** Clears the canvas. @param {number} height of the whole picture */
  begin(height) {
    const { root, canvas, pen } = this;
    this.extent.style.height = `${height}px`;
    this.width = root.clientWidth;
    this.top = root.scrollTop;
    this.bottom = this.top + root.clientHeight;
    this.blocks = [];
    this.labels = [];
    canvas.style.width = `${this.width}px`;
    canvas.style.height = `${root.clientHeight}px`;
    canvas.width = this.width * devicePixelRatio;
    canvas.height = root.clientHeight * devicePixelRatio;
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.translate(0, -this.top);
    const style = getComputedStyle(document.documentElement);
    const read = (/** @type {string} */ name) => style.getPropertyValue(`--${name}`);
    for (const name of Object.keys(this.colours))
      Object.assign(this.colours, { [name]: read(name) });
    this.colours.tone = `${read("block-saturation")} ${read("block-lightness")}`;
    pen.font = `11px ${read("code")}`;
    pen.textBaseline = "middle";
    this.characterWidth = pen.measureText("m").width || 1;
  }

  get levelsInSight() {
    return Math.max(1, Math.floor(this.root.clientHeight / BLOCK_HEIGHT) - 1);
  }

  /** @param {number} y */
  inSight(y) {
    return y + BLOCK_HEIGHT > this.top && y < this.bottom;
  }

  /** @param {number} y @param {number} covered the height of what lies over the top */
  scrollTo(y, covered = 0) {
    const { root } = this;
    const least = y + BLOCK_HEIGHT - root.clientHeight;
    root.scrollTop = Math.min(y - covered, Math.max(root.scrollTop, least));
  }

  /**
   * @param {Block} block
   * @param {Named} named
   * @param {number | null} hue null for grey
   * @param {boolean} selected
   */
  drawBlock(block, named, hue, selected) {
    const { pen, colours } = this;
    const { x, y, width } = block;
    this.blocks.push(block);
    pen.fillStyle = hue === null ? colours.hover : `hsl(${hue} ${colours.tone})`;
    pen.fillRect(x, y, width > 3 ? width - 1 : width, BLOCK_HEIGHT - 1);
    if (selected) {
      pen.strokeStyle = colours.accent;
      pen.lineWidth = 2;
      pen.strokeRect(x + 1, y + 1, Math.max(1, width - 3), BLOCK_HEIGHT - 3);
    }
    const room = Math.floor((width - 2 * BLOCK_PADDING) / this.characterWidth);
    const ink = hue === null ? colours.ink : BLOCK_INK;
    if (room >= LEAST_LABEL_ROOM)
      this.labels.push({ block, named, ink, text: fitName(named, room) });
  }

  /** Ends a drawing. A name that is cut so short that it looks like another's is left out. */
  drawLabels() {
    /** @type {Map<string, Named | null>} */
    const owners = new Map();
    for (const { text, named } of this.labels)
      owners.set(text, !owners.has(text) || owners.get(text) === named ? named : null);
    for (const { block, named, ink, text } of this.labels) {
      if (!owners.get(text) && text !== named.brief && text !== named.name) continue;
      this.pen.fillStyle = ink;
      this.pen.fillText(text, block.x + BLOCK_PADDING, block.y + BLOCK_HEIGHT / 2);
    }
  }
}
