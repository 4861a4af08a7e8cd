// One profile, as viewer/data.c writes it.

import { Timeline } from "./timeline.js";
import { readTree } from "./tree_data.js";

/** @import { Opening } from "../shell/opening.js" */
/** @import { TreeData } from "./tree_data.js" */

/** @typedef {number | string} Integer a string if a number could not hold it */
/** @typedef {[callee: number, time: number, calls: Integer | null]} FlatRow */

/**
 * @typedef {object} Thread
 * @property {string} label
 * @property {boolean} selected by --thread
 * @property {number} process
 * @property {number} id
 * @property {number} standsFor
 * @property {number} cpuTime
 * @property {number} time
 */

/**
 * @typedef {object} ProfileData
 * @property {string} program
 * @property {string} summary
 * @property {string[]} warnings
 * @property {boolean} served
 * @property {boolean} hasTree
 * @property {boolean} hasAllocations
 * @property {number} totalTime
 * @property {{time: number, bytes: number, live: number} | null} baseWholes if it is a difference
 * @property {[name: string, brief: string, key: string, source: string, counted: boolean, isThread: boolean][]} functions
 * @property {{statics: FlatRow[], globals: FlatRow[]}} flat
 * @property {Thread[]} threads
 * @property {TreeData} tree
 * @property {{calls: number[], omitted: number} | null} timeline
 * @property {Opening} opening
 */

/**
 * @typedef {object} FunctionInfo
 * @property {string} name
 * @property {string} brief without template arguments and parameters
 * @property {string} key tells it from all others, and stays the same after a reload
 * @property {string} source its file and line, or its library
 * @property {boolean} counted
 * @property {boolean} isThread it stands for the threads with one label
 */

/**
 * @typedef {object} HeapUse
 * @property {string} type
 * @property {bigint} allocations
 * @property {bigint} bytes
 * @property {bigint} liveAllocations
 * @property {bigint} liveBytes
 */

/** What stands in place of a source, for the rows that are no function. */
const MEANINGS = new Map([
  ["<profpass>", "the cost of recording"],
  ["<kernel>", "system time without samples"],
  ["<unsampled>", "user time without samples"],
]);

export class Profile {
  /** @param {ProfileData} data */
  constructor(data) {
    this.data = data;
    this.loadedAt = new Date();
    this.isDifference = data.baseWholes !== null;
    this.threads = data.threads;
    /** @type {FunctionInfo[]} */
    this.functions = data.functions.map(([name, brief, key, source, counted, isThread]) => {
      source ||= MEANINGS.get(name) ?? "";
      return { name, brief: brief || name, key, source, counted, isThread };
    });
    this.numbers = new Map(this.functions.map((info, number) => [info.key, number]));
    /** Its first level is the threads. */
    this.tree = readTree(this, data.tree);
    this.timeline = data.timeline && new Timeline(data.timeline);
  }

  /** -1 if there is no such function. @param {string | undefined} key */
  numberOf(key) {
    return key === undefined ? -1 : (this.numbers.get(key) ?? -1);
  }

  /** @param {(name: string) => boolean} matches */
  functionsMatching(matches) {
    return Uint8Array.from(this.functions, (info) => Number(matches(info.name)));
  }
}
