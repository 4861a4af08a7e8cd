// The addresses by which other programs open a view of one function.
//
//     backtraces=NAME | outgoing=NAME | graph=NAME | source=NAME    [file=PATH]  [group=KIND]

import { actionsOf } from "./actions.js";

/** @import { Profile } from "../model/profile.js" */
/** @import { View } from "./view.js" */
/** @import { Workspace } from "./workspace.js" */

/** The key of each link's action. */
const LINKED_ACTIONS = { backtraces: "b", outgoing: "o", graph: "g", source: "v" };

/** Either may be relative. @param {string} left @param {string} right */
function sameFile(left, right) {
  const [one, other] = [left, right].map((path) => `/${path.replace(/^(\.{0,2}\/)+/, "")}`);
  return one.endsWith(other) || other.endsWith(one);
}

/** @param {Profile} profile @param {string} wanted @param {string | null} file */
function linkedFunction({ functions }, wanted, file) {
  const named = functions.filter(({ linkage, name, brief }) =>
    [linkage, name, brief].includes(wanted),
  );
  const info = named.find((each) => file && sameFile(each.file ?? "", file)) ?? named[0];
  if (!info?.name) throw new Error(`This profile has no function named ${wanted}.`);
  return info;
}

/**
 * Opens what the call graph would for that function, whose first level is its edges.
 * @param {Workspace} workspace
 * @param {URLSearchParams} parameters
 * @returns {View | undefined} nothing if the address is no link
 */
export function followLink(workspace, parameters) {
  const link = Object.entries(LINKED_ACTIONS).find(([name]) => parameters.has(name));
  const graph = workspace.find("graph");
  if (!link || !graph) return undefined;
  const [name, actionKey] = link;
  const { profile } = graph;
  const info = linkedFunction(profile, parameters.get(name) ?? "", parameters.get("file"));
  const lens = { ...graph.settings.lens, group: parameters.get("group") ?? "" };
  const groups = Object.hasOwn(profile.data.groupings, lens.group)
    ? profile.data.groupings[lens.group]
    : [];
  const { key } = profile.functions[groups[profile.numberOf(info.key)] || -1] ?? info;
  const action = actionsOf(graph).find((each) => each.key === actionKey);
  return action?.run(graph, { key }).change({ lens });
}
