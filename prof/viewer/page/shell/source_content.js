// Works out what a source view shows. As with --annotate, its figures are those of the whole run.

import { findCallers } from "../analysis/callers.js";
import { buildGraph } from "../analysis/graph.js";
import { passesOf, PLAIN_LENS } from "../analysis/reshape.js";
import { applySteps } from "../analysis/steps.js";
import { describeCalls, formatAmount } from "../model/format.js";
import { sourceOf } from "../model/sources.js";
import { contentOf, explained } from "../panels/panel.js";
import { SourcePanel } from "../panels/source_panel.js";

/** @import { Graph } from "../analysis/graph.js" */
/** @import { FunctionInfo, Profile } from "../model/profile.js" */
/** @import { SourceFile } from "../model/sources.js" */
/** @import { Unit } from "../model/units.js" */
/** @import { ContentMaker } from "./contents.js" */

/** A function of more lines does not fit the window. */
const LONG_SOURCE = 20;

/** Going from function to function needs the same graph each time. */
const lastGraph = { profile: {}, made: "", graph: /** @type {Graph | null} */ (null) };

/** @param {Profile} profile @param {Unit} unit @param {string} group */
function wholeGraph(profile, unit, group) {
  const made = `${unit} ${group}`;
  if (lastGraph.graph && lastGraph.profile === profile && lastGraph.made === made)
    return lastGraph.graph;
  const lens = { ...PLAIN_LENS, group };
  const tree = applySteps(profile, unit, [{ do: "reshape", lens, spared: "" }]);
  const graph = buildGraph(tree, findCallers(tree, passesOf(profile, lens)));
  return Object.assign(lastGraph, { profile, made, graph }).graph;
}

/** @param {FunctionInfo} info */
function whyNoLines({ remark, foreign, source }) {
  if (remark) return `This is no code${source && `, but ${source}`}.`;
  if (!foreign)
    return "The lines of this function are not known. Build it with profcc, or with -g.";
  return `The page has the program's own sources only${source && `, and this is from ${source}`}.`;
}

/** @param {SourceFile} file @param {boolean} leftOut */
function describeFile({ path, error, isNewer }, leftOut) {
  if (leftOut) return `${path}, whose text --no-source left out`;
  if (error) return `${path}: ${error}; name its directory with --source-dir`;
  return isNewer ? `${path} is newer than the program, so its lines may have moved` : path;
}

/** @type {ContentMaker} */
export function sourceContent({ profile, recipe, settings: { unit } }, listener, visit) {
  const info = profile.infoOf(recipe.subject);
  if (!info) return explained("This profile has no such function.");
  const { file, lines = [] } = sourceOf(profile, info) ?? {};
  const graph = wholeGraph(profile, unit, info.isGroup ? "function" : "");
  const node = graph.nodes.find((each) => each.info === info);
  const listed = { profile, info, unit, lines, node, lack: whyNoLines(info) };
  return contentOf(
    new SourcePanel(listed, listener, visit),
    profile.data.hasTree && node && `${formatAmount(node.total, unit)} in the whole run`,
    node && `${formatAmount(node.self, unit)} self`,
    node && describeCalls(node),
    file && describeFile(file, profile.data.sources.leftOut),
    lines.length > LONG_SOURCE && "n goes to the next heaviest line",
  );
}
