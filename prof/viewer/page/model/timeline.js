// The calls of a trace, arranged by thread and depth.

import { formatTime } from "./format.js";

/** The numbers of a call in the page's data. */
const CALL_FIELDS = 5;

/**
 * The calls at one depth of one thread, which follow each other: `first` up to but not `end`.
 * @typedef {{thread: number, depth: number, first: number, end: number}} Track
 */

export class Timeline {
  /** @param {{calls: number[], omitted: number}} data sorted by thread, depth and start */
  constructor({ calls, omitted }) {
    const count = calls.length / CALL_FIELDS;
    this.omitted = omitted;
    this.callee = new Int32Array(count);
    this.start = new Float64Array(count);
    this.end = new Float64Array(count);
    this.trackOf = new Int32Array(count);
    /** @type {Track[]} */
    this.tracks = [];
    this.duration = 1;
    for (let call = 0; call < count; call++) {
      const at = call * CALL_FIELDS;
      const [thread, depth] = [calls[at], calls[at + 1]];
      const last = this.tracks.at(-1);
      if (last?.thread === thread && last.depth === depth) last.end++;
      else this.tracks.push({ thread, depth, first: call, end: call + 1 });
      this.trackOf[call] = this.tracks.length - 1;
      this.callee[call] = calls[at + 2];
      this.start[call] = calls[at + 3];
      this.end[call] = calls[at + 3] + calls[at + 4];
      this.duration = Math.max(this.duration, this.end[call]);
    }
    /** -1 for none. Callers come first. */
    this.caller = new Int32Array(count).fill(-1);
    this.self = this.end.map((end, call) => end - this.start[call]);
    this.tracks.forEach((track, index) => this.findCallers(track, this.tracks[index - 1]));
  }

  /** @param {Track} track @param {Track | undefined} above */
  findCallers(track, above) {
    if (above?.thread !== track.thread || above.depth !== track.depth - 1) return;
    const { start, end } = this;
    for (let call = track.first, caller = above.first; call < track.end; call++) {
      while (caller < above.end && end[caller] < end[call]) caller++;
      if (caller === above.end || start[caller] > start[call]) continue;
      this.caller[call] = caller;
      this.self[caller] -= end[call] - start[call];
    }
  }

  /** A name for a call that outlasts a reload. @param {number} call */
  nameOf(call) {
    const { thread, depth } = this.tracks[this.trackOf[call]];
    return `${thread}.${depth}.${this.start[call]}`;
  }

  /** -1 if there is no such call. @param {string | undefined} name */
  find(name = "") {
    const [thread, depth, start] = name.split(".").map(Number);
    const track = this.tracks.find((each) => each.thread === thread && each.depth === depth);
    if (!track) return -1;
    let call = this.firstEndingAfter(track, start - 1);
    while (call < track.end && this.start[call] < start) call++;
    return call < track.end && this.start[call] === start ? call : -1;
  }

  /** @param {number} call */
  durationOf(call) {
    return this.end[call] - this.start[call];
  }

  /** @param {number} call */
  describe(call) {
    return `${formatTime(this.durationOf(call))}, from ${formatTime(this.start[call])}`;
  }

  /** The longest first. @param {number} callee */
  longestCalls(callee) {
    const found = [...this.callee.keys()].filter((call) => this.callee[call] === callee);
    return found.sort((left, right) => this.durationOf(right) - this.durationOf(left));
  }

  /**
   * The first of a track's calls, from `from` on, that ends after a time; or the track's end.
   * @param {Track} track
   * @param {number} time
   */
  firstEndingAfter(track, time, from = track.first) {
    let to = track.end;
    while (from < to) {
      const middle = (from + to) >> 1;
      if (this.end[middle] > time) to = middle;
      else from = middle + 1;
    }
    return from;
  }

  /** In order of time. @param {Uint8Array} functions 1 for each that is wanted */
  callsOf(functions) {
    const found = [];
    for (let call = 0; call < this.callee.length; call++)
      if (functions[this.callee[call]]) found.push(call);
    return found.sort((left, right) => this.start[left] - this.start[right]);
  }
}
