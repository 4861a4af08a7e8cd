// One profile, as viewer/data.c writes it.

import { Timeline } from "./timeline.js";
import { readTree } from "./tree_data.js";
import { amountIn } from "./units.js";

/** @import { Opening } from "../shell/opening.js" */
/** @import { Noise } from "./noise.js" */
/** @import { Pattern } from "./pattern.js" */
/** @import { SourcesData } from "./sources.js" */
/** @import { TreeData } from "./tree_data.js" */
/** @import { Amounts, Unit } from "./units.js" */

/** @typedef {number | string} Integer a string if a number could not hold it */
/** @typedef {{calls: bigint | null, incomplete: boolean}} Count null if unknown; incomplete if short */
/** @typedef {[callee: number, calls: Integer | null, base: number, time: number, kernel: number, waiting: number, idle: number]} FlatRow */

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
 * @property {number} loadedAt by the server, in milliseconds since the epoch; 0 in a file
 * @property {boolean} hasTree
 * @property {boolean} hasAllocations
 * @property {boolean} hasPeak and temporary blocks
 * @property {HeapData} heap
 * @property {boolean} hasWaits its time is split into running and waiting
 * @property {string} timeName what its time is: CPU time, waiting and so on
 * @property {Amounts} wholes
 * @property {Amounts | null} baseWholes if it is a difference
 * @property {{name: string, mode: string, ownMode: string} | null} base with how each was recorded
 * @property {Noise | null} noise if they were recorded alike
 * @property {number} interval its length, if the profile is of one; else 0
 * @property {FunctionData[]} functions
 * @property {Record<string, number[]>} groupings for each function, its group, or 0 for none
 * @property {{statics: FlatRow[], globals: FlatRow[]}} flat
 * @property {[caller: number, callee: number, calls: Integer, incomplete: number][] | null} callSites
 * @property {Thread[]} threads
 * @property {TreeData} tree
 * @property {Lock[]} locks
 * @property {{calls: number[], omitted: number} | null} timeline
 * @property {SourcesData} sources
 * @property {Opening} opening
 */

/**
 * Empty strings, zeros and false are left out.
 * @typedef {object} FunctionData
 * @property {string} name
 * @property {string} [linkage] if it is not the name
 * @property {string} [brief] no more than it takes to tell it from the others
 * @property {string} [scope] its library
 * @property {string} [file]
 * @property {number} [line]
 * @property {number} [owner] the function that holds this mark
 * @property {number} [twin] tells apart functions that agree in all else
 * @property {boolean} [local] others of its name may be in other files
 * @property {boolean} [isStatic] a flat profile of global functions gives its time to another
 * @property {boolean} [foreign] it is from a system header, or a library that was not instrumented
 * @property {boolean} [remark] it is no code, but a fact about the run
 * @property {boolean} [isGroup] it stands for several functions
 * @property {boolean} [counted]
 * @property {boolean} [incomplete] its count is known to be short
 * @property {boolean} [isThread] it stands for the threads with one label
 */

/**
 * Its key tells it from all others, and stays the same after a reload. Its source is its file and
 * line, or its library.
 * @typedef {FunctionData & {key: string, brief: string, source: string}} FunctionInfo
 */

/**
 * A lock is a function, so that it has a name and a key.
 * @typedef {{callee: number, kind: string, waited: number, waiters: TreeData, holders: TreeData}} Lock
 */

/**
 * The heap of one process. `bytes` hold from a time on, and `highest` is since the time before.
 * @typedef {{process: number, end: number, sizes: [time: number, bytes: number, highest: number][]}} HeapCurve
 */

/**
 * @typedef {object} HeapData
 * @property {number} peakBytes
 * @property {number} keptBytes by the C and C++ libraries, for themselves
 * @property {number} sampleInterval 0 if every block was recorded
 * @property {number} unexplainedGrowth of the process, if its blocks are far too few for it; else 0
 * @property {HeapCurve[]} curves
 */

/** What stands in place of a source, for the rows that are no function. */
const MEANINGS = new Map([
  ["<profpass>", "the cost of recording"],
  ["<kernel>", "system time without samples"],
  ["<unsampled>", "user time without samples"],
  ["<lost>", "samples that could not be kept"],
  ["<truncated>", "callers that could not be found"],
  ["<overflow>", "callers that a full tree had no room for"],
  ["<overwritten>", "what a full trace buffer has lost"],
  ["<runnable>", "waiting for a processor"],
  ["<indirect>", "calls by pointer, or from code not shown"],
]);

/** 52 bits of a hash, since an address holds many keys. @param {string} text */
function digest(text) {
  let [high, low] = [0x811c9dc5, 0x1b873593];
  for (let i = 0; i < text.length; i++) {
    high = Math.imul(high ^ (high >>> 15) ^ text.charCodeAt(i), 0x2c1b3c6d);
    low = Math.imul(low ^ (low >>> 13) ^ high, 0x297a2d39);
  }
  return ((high >>> 12) * 2 ** 32 + (low >>> 0)).toString(36);
}

/** @param {FunctionData} data @returns {FunctionInfo} */
function readFunction(data) {
  const { name, linkage = name, brief = name, scope, file = "", line, twin, local } = data;
  const place = file.slice(file.lastIndexOf("/") + 1) + (file && line ? `:${line}` : "");
  const key = digest(JSON.stringify([scope, local && file, twin, linkage]));
  return { ...data, key, brief, source: place || scope || (MEANINGS.get(name) ?? "") };
}

export class Profile {
  /** @param {ProfileData} data */
  constructor(data) {
    this.data = data;
    this.isDifference = data.baseWholes !== null;
    this.threads = data.threads;
    this.functions = data.functions.map(readFunction);
    this.numbers = new Map(this.functions.map((info, number) => [info.key, number]));
    /** The caller of what no call site explains, or 0. */
    this.indirect = Math.max(
      0,
      data.functions.findIndex((each) => each.remark && each.name === "<indirect>"),
    );
    /** Its first level is the threads. */
    this.tree = readTree(this, data.tree);
    this.timeline = data.timeline && new Timeline(data.timeline);
  }

  /** What shares are shares of, in a view that weighs this much. @param {Unit} unit */
  whole(unit, own = amountIn(this.data.wholes, unit)) {
    const { baseWholes } = this.data;
    return baseWholes ? amountIn(baseWholes, unit) : own;
  }

  /** -1 if there is no such function. @param {string | undefined} key */
  numberOf(key) {
    return key === undefined ? -1 : (this.numbers.get(key) ?? -1);
  }

  /** @param {string | undefined} key @returns {FunctionInfo | undefined} */
  infoOf(key) {
    return this.functions[this.numberOf(key)];
  }

  /** Flags the functions that have these keys, or are in a group that has. @param {...string} keys */
  membersOf(...keys) {
    const chosen = new Uint8Array(this.functions.length);
    for (const key of keys) chosen[this.numberOf(key)] = 1;
    const groupings = Object.values(this.data.groupings);
    return chosen.map(
      (own, callee) => own || Number(groupings.some((groups) => chosen[groups[callee]])),
    );
  }

  /** @param {Pattern} matches */
  functionsMatching(matches) {
    return Uint8Array.from(this.functions, (info) => Number(matches(info)));
  }
}
