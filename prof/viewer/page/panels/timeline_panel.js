// The calls of a trace along an axis of time, with a lane for each thread.

import { formatCount, roundStep } from "../model/format.js";
import { Matches } from "../model/pattern.js";
import { bindKeys } from "../shell/dom.js";
import { BLOCK_HEIGHT, hueOf, Picture } from "./canvas.js";

/** @import { Pattern } from "../model/pattern.js" */
/** @import { Profile } from "../model/profile.js" */
/** @import { Timeline } from "../model/timeline.js" */
/** @import { Panel, Place, SelectionListener } from "./panel.js" */

const AXIS_HEIGHT = 24;
const LANE_TITLE_HEIGHT = 28;
const TICK_SPACING = 130;
const SHORTEST_SPAN = 50;

/** @implements {Panel} */
export class TimelinePanel {
  from = 0;
  selected = -1;
  matches = new Matches();
  /** @type {Uint8Array | null} */
  matched = null;

  /** @param {Profile} profile @param {Timeline} timeline @param {SelectionListener} listener */
  constructor(profile, timeline, listener) {
    this.profile = profile;
    this.timeline = timeline;
    this.listener = listener;
    this.span = timeline.duration;
    let y = AXIS_HEIGHT - BLOCK_HEIGHT;
    this.trackTops = timeline.tracks.map(
      (_, track) => (y += BLOCK_HEIGHT + (this.startsLane(track) ? LANE_TITLE_HEIGHT : 0)),
    );
    this.height = y + 2 * BLOCK_HEIGHT;
    this.picture = new Picture("Timeline", this);
    this.root = this.picture.root;
    this.bindPointer();
    bindKeys(this.root, {
      ArrowLeft: () => this.moveAlong(-1),
      ArrowRight: () => this.moveAlong(1),
      ArrowUp: () => this.moveAcross(-1),
      ArrowDown: () => this.moveAcross(1),
      PageUp: () => this.moveAcross(-this.picture.levelsInSight),
      PageDown: () => this.moveAcross(this.picture.levelsInSight),
      Home: () => this.show(this.track.first),
      End: () => this.show(this.track.end - 1),
      "+": () => this.magnify(2),
      "-": () => this.magnify(1 / 2),
      Enter: () => this.zoom(this.selected),
      Escape: () => this.frame(0, timeline.duration),
    });
  }

  bindPointer() {
    const { canvas } = this.picture;
    const pan = (/** @type {number} */ pixels) =>
      this.frame(this.from + (pixels * this.span) / this.picture.width, this.span);
    canvas.addEventListener("mousemove", (event) => event.buttons === 1 && pan(-event.movementX));
    canvas.addEventListener("wheel", (event) => {
      if (event.ctrlKey || event.metaKey) {
        const time = this.from + (event.offsetX / this.picture.width) * this.span;
        this.magnify(Math.exp(-event.deltaY / 200), time);
      } else if (Math.abs(event.deltaX) > Math.abs(event.deltaY)) pan(event.deltaX);
      else return;
      event.preventDefault();
    });
  }

  /** That of the selected call, or the first. */
  get track() {
    return this.timeline.tracks[this.timeline.trackOf[this.selected] ?? 0];
  }

  /** @param {number} track */
  startsLane(track) {
    const { tracks } = this.timeline;
    return tracks[track].thread !== tracks[track - 1]?.thread;
  }

  /** @param {number} from @param {number} span */
  frame(from, span) {
    const { duration } = this.timeline;
    this.span = Math.min(duration, Math.max(SHORTEST_SPAN, span));
    this.from = Math.max(0, Math.min(from, duration - this.span));
    this.draw();
  }

  /** @param {number} factor @param {number} fixed the time that stays where it is */
  magnify(factor, fixed = this.from + this.span / 2) {
    const span = Math.max(SHORTEST_SPAN, this.span / factor);
    this.frame(fixed - ((fixed - this.from) * span) / this.span, span);
  }

  /** @param {number} call */
  zoom(call) {
    if (call < 0) return;
    const duration = this.timeline.durationOf(call);
    this.frame(this.timeline.start[call] - duration * 0.05, duration * 1.1);
  }

  /** @param {number} time */
  xOf(time) {
    return ((time - this.from) / this.span) * this.picture.width;
  }

  draw() {
    const { picture } = this;
    picture.begin(this.height);
    if (!picture.width) return;
    this.trackTops.forEach((y, track) => {
      if (this.startsLane(track) && picture.inSight(y - BLOCK_HEIGHT)) this.drawTitle(track, y);
      if (picture.inSight(y)) this.drawTrack(track, y);
    });
    picture.drawLabels();
    this.drawAxis();
  }

  /** @param {number} track @param {number} y */
  drawTitle(track, y) {
    const { pen, colours } = this.picture;
    pen.fillStyle = colours.faint;
    pen.fillText(this.profile.threads[this.timeline.tracks[track].thread].label, 6, y - 11);
  }

  /** Of the calls that share a pixel, only the first is drawn. */
  drawTrack(/** @type {number} */ index, /** @type {number} */ y) {
    const { timeline, picture, matched } = this;
    const track = timeline.tracks[index];
    let call = timeline.firstEndingAfter(track, this.from);
    while (call < track.end && timeline.start[call] < this.from + this.span) {
      const x = Math.max(0, this.xOf(timeline.start[call]));
      const width = Math.max(1, Math.min(picture.width, this.xOf(timeline.end[call])) - x);
      const info = this.infoOf(call);
      const hue = matched && !matched[timeline.callee[call]] ? null : hueOf(info);
      picture.drawBlock({ item: call, x, y, width }, info, hue, call === this.selected);
      const drawnUntil = this.from + ((x + width) / picture.width) * this.span;
      call = timeline.firstEndingAfter(track, drawnUntil, call + 1);
    }
  }

  drawAxis() {
    const { pen, colours, top, width } = this.picture;
    const step = roundStep((this.span * TICK_SPACING) / width);
    const [unit, name] = step >= 1e6 ? [1e6, "ms"] : step >= 1e3 ? [1e3, "µs"] : [1, "ns"];
    pen.fillStyle = colours.chrome;
    pen.fillRect(0, top, width, AXIS_HEIGHT);
    for (let tick = Math.floor(this.from / step); this.xOf(tick * step) < width; tick++) {
      const x = Math.round(this.xOf(tick * step));
      pen.fillStyle = colours.line;
      pen.fillRect(x, top, 1, AXIS_HEIGHT);
      pen.fillStyle = colours.faint;
      pen.fillText(`${formatCount((tick * step) / unit)} ${name}`, x + 6, top + AXIS_HEIGHT / 2);
    }
  }

  /** @param {number} call */
  infoOf(call) {
    return this.profile.functions[this.timeline.callee[call]];
  }

  /** @param {number} call @returns {[string, string]} */
  describe(call) {
    return [this.infoOf(call).name, this.timeline.describe(call)];
  }

  /** @param {number} call */
  select(call) {
    this.selected = call;
    this.listener({ key: this.infoOf(call).key, call: this.timeline.nameOf(call) });
    this.draw();
  }

  /** Selects a call, and moves and zooms as far as it takes to see it. @param {number} call */
  show(call) {
    const { start, end, trackOf } = this.timeline;
    this.picture.scrollTo(this.trackTops[trackOf[call]], AXIS_HEIGHT + LANE_TITLE_HEIGHT);
    const span = Math.min(this.span, Math.max(1, end[call] - start[call]) * 100);
    if (span < this.span || end[call] < this.from || start[call] > this.from + span)
      this.frame(start[call] - span / 2, span);
    this.select(call);
  }

  /** @param {number} direction */
  moveAlong(direction) {
    const { trackOf } = this.timeline;
    if (this.selected < 0) this.show(0);
    else if (trackOf[this.selected + direction] === trackOf[this.selected])
      this.show(this.selected + direction);
  }

  /** @param {number} count of tracks, downwards */
  moveAcross(count) {
    const { timeline, selected } = this;
    const index = selected < 0 ? 0 : timeline.trackOf[selected] + count;
    const track = timeline.tracks[Math.max(0, Math.min(index, timeline.tracks.length - 1))];
    const call = timeline.firstEndingAfter(track, timeline.start[selected] ?? 0);
    this.show(Math.min(call, track.end - 1));
  }

  focus() {
    this.root.focus();
  }

  /** A timeline that shows all of the trace goes on doing so. */
  place() {
    const { from, span } = this;
    return { from, span: span < this.timeline.duration ? span : 0 };
  }

  /** @param {Place} place */
  reveal({ selected = {}, from, span }) {
    const call = this.timeline.find(selected.call);
    if (call >= 0) this.show(call);
    if (from === undefined) this.zoom(call);
    else this.frame(from, span || this.timeline.duration);
  }

  /** @param {Pattern | null} matches */
  search(matches) {
    this.matched = matches && this.profile.functionsMatching(matches);
    this.matches = new Matches(this.matched ? this.timeline.callsOf(this.matched) : []);
    this.draw();
    return this.matches.items.length;
  }

  /** @param {number} direction */
  stepToMatch(direction) {
    const call = this.matches.step(direction);
    if (call !== undefined) this.show(call);
  }
}
