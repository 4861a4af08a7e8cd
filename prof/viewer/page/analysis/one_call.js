// Trees of one call of a trace. They are empty if the trace has no such call.

import { LEFT_OUT, Tree } from "../model/tree.js";

/** @import { Profile } from "../model/profile.js" */

/** The call, and all that it called. @param {Profile} profile @param {string} name */
export function treeOfCall(profile, name) {
  const { timeline } = profile;
  const top = timeline?.find(name) ?? -1;
  if (!timeline || top < 0) return new Tree(profile, 1);
  const count = timeline.callee.length;
  const tree = new Tree(profile, count - top + 1);
  const places = new Int32Array(count).fill(LEFT_OUT);
  for (let call = top; call < count; call++) {
    const parent = call === top ? 0 : (places[timeline.caller[call]] ?? LEFT_OUT);
    if (parent === LEFT_OUT) continue;
    const node = (places[call] = tree.child(parent, timeline.callee[call]));
    tree.counted[node] = Number(call === top || !timeline.omitted);
    tree.calls[node]++;
    tree.self[node] += timeline.self[call];
  }
  if (timeline.omitted)
    tree.omission = "the trace's shortest calls are left out, so none is counted";
  return tree.finish(tree, places);
}

/** The call and its callers, inverted. @param {Profile} profile @param {string} name */
export function stackOfCall(profile, name) {
  const { timeline } = profile;
  const top = timeline?.find(name) ?? -1;
  if (!timeline || top < 0) return new Tree(profile, 1);
  const tree = Object.assign(new Tree(profile, timeline.tracks.length + 1), { inverted: true });
  for (let call = top, node = 0; call >= 0; call = timeline.caller[call])
    node = tree.child(node, timeline.callee[call]);
  tree.total.fill(timeline.durationOf(top));
  tree.counted.fill(1, 1);
  tree.calls.fill(1n, 1);
  return tree;
}
