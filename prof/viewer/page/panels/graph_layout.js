// Places a small directed graph in layers, callers above callees (Sugiyama's method).

export const BOX_HEIGHT = 50;
const LAYER_GAP = 32;
const BOX_GAP = 16;
const WAYPOINT_GAP = 9;
const DRAWING_MARGIN = 24;
const LAYOUT_SWEEPS = 8;

/**
 * A box, or, with no width, a waypoint at which an edge crosses a layer.
 * @typedef {object} Spot
 * @property {number} width
 * @property {number} layer
 * @property {number} x of its centre
 * @property {number} y
 * @property {Spot[]} above
 * @property {Spot[]} below
 */

/** @typedef {[from: number, to: number]} Link */

/** @param {number} width @param {number} layer @returns {Spot} */
function newSpot(width, layer) {
  return { width, layer, x: 0, y: 0, above: [], below: [] };
}

/**
 * Gives each box's layer. A link that would close a cycle is left out, so the later ones go first.
 * @param {number} count
 * @param {Link[]} links
 */
function assignLayers(count, links) {
  const reaches = Array.from({ length: count }, (_, box) => 1n << BigInt(box));
  const downward = links.filter(([from, to]) => {
    const bit = 1n << BigInt(from);
    if (reaches[to] & bit) return false;
    for (let box = 0; box < count; box++) if (reaches[box] & bit) reaches[box] |= reaches[to];
    return true;
  });
  const layers = new Array(count).fill(0);
  for (let changed = true; changed; ) {
    changed = false;
    for (const [from, to] of downward) {
      if (layers[to] > layers[from]) continue;
      layers[to] = layers[from] + 1;
      changed = true;
    }
  }
  return layers;
}

/** Adds an edge's waypoints. @param {Spot} from @param {Spot} to @param {Spot[][]} layers */
function routeBetween(from, to, layers) {
  if (from === to) return [from];
  const [top, bottom] = from.layer < to.layer ? [from, to] : [to, from];
  const route = [top];
  for (let layer = top.layer + 1; layer <= bottom.layer; layer++) {
    const spot = layer === bottom.layer ? bottom : newSpot(0, layer);
    if (spot !== bottom) layers[layer].push(spot);
    spot.above.push(route[route.length - 1]);
    route[route.length - 1].below.push(spot);
    route.push(spot);
  }
  return top === from ? route : route.reverse();
}

/** Puts each spot as near its `x` as order and spacing allow. @param {Spot[]} layer */
function spreadLayer(layer) {
  layer.sort((left, right) => left.x - right.x);
  /** Runs of spots that touch, and so move as one. @type {{sum: number, count: number}[]} */
  const runs = [];
  let packed = 0;
  const offsets = layer.map((spot) => {
    const room = spot.width ? spot.width + BOX_GAP : WAYPOINT_GAP;
    return (packed += room) - room / 2;
  });
  layer.forEach((spot, index) => {
    let run = { sum: spot.x - offsets[index], count: 1 };
    for (let last; (last = runs.at(-1)) && last.sum / last.count > run.sum / run.count; runs.pop())
      run = { sum: last.sum + run.sum, count: last.count + run.count };
    runs.push(run);
  });
  const shifts = runs.flatMap((run) => new Array(run.count).fill(run.sum / run.count));
  layer.forEach((spot, index) => (spot.x = offsets[index] + shifts[index]));
}

/** Moves spots towards their neighbours, which also undoes crossings. @param {Spot[][]} layers */
function straighten(layers) {
  for (let sweep = 0; sweep <= LAYOUT_SWEEPS; sweep++) {
    const upward = sweep % 2 === 1;
    for (const layer of upward ? [...layers].reverse() : layers) {
      for (const spot of layer) {
        const near = upward ? spot.below : spot.above;
        if (near.length) spot.x = near.reduce((sum, other) => sum + other.x, 0) / near.length;
      }
      spreadLayer(layer);
    }
  }
}

/**
 * @param {number[]} widths of the boxes; at least one
 * @param {Link[]} links the most important first
 */
export function layOutGraph(widths, links) {
  const boxes = assignLayers(widths.length, links).map((layer, at) => newSpot(widths[at], layer));
  /** @type {Spot[][]} */
  const layers = [];
  for (const box of boxes) (layers[box.layer] ??= []).push(box);
  const routes = links.map(([from, to]) => routeBetween(boxes[from], boxes[to], layers));
  straighten(layers);
  const spots = layers.flat();
  const left = spots.reduce((least, spot) => Math.min(least, spot.x - spot.width / 2), Infinity);
  let [width, height] = [0, 0];
  for (const spot of spots) {
    spot.x += DRAWING_MARGIN - left;
    spot.y = DRAWING_MARGIN + BOX_HEIGHT / 2 + spot.layer * (BOX_HEIGHT + LAYER_GAP);
    width = Math.max(width, spot.x + spot.width / 2 + DRAWING_MARGIN);
    height = Math.max(height, spot.y + BOX_HEIGHT / 2 + DRAWING_MARGIN);
  }
  return { boxes, routes, width, height };
}

/** An SVG path along a route. @param {Spot[]} route */
export function routePath(route) {
  const [first] = route;
  if (route.length === 1) return `M${first.x + first.width / 2} ${first.y - 9}c24 -8 24 26 1 18`;
  const half = (Math.sign(route[1].y - first.y) * BOX_HEIGHT) / 2;
  /** Edges meet a box on the side that they come from. @param {Spot} spot @param {Spot} other */
  const port = (spot, other) =>
    spot.x + (spot.width / 3) * Math.tanh((other.x - spot.x) / 250) + (half < 0 ? 8 : 0);
  let path = `M${port(first, route[1])} ${first.y + half}`;
  for (let i = 1; i < route.length; i++) {
    const [from, to] = [route[i - 1], route[i]];
    const [x, middle] = [port(to, from), (from.y + to.y) / 2];
    path += `C${port(from, to)} ${middle} ${x} ${middle} ${x} ${to.y - half}`;
    if (!to.width) path += `V${to.y + half}`;
  }
  return path;
}
