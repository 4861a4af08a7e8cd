// What prof's JSON says, in the form in which page.js reads the page.

import { execFileSync, spawnSync } from "node:child_process";
import { renameSync, writeFileSync } from "node:fs";

/** Builds FILE.c or FILE.cc as FILE. */
export function compile(file, source) {
  writeFileSync(file, source);
  const [program, suffix] = file.split(".");
  execFileSync(suffix === "c" ? "profcc" : "profc++", [
    "-O2",
    "-g",
    "-pthread",
    file,
    "-o",
    program,
  ]);
}

/** Runs a program, however it ends. Gives the options that read its profile. */
export function record(program, PROFOPTS = "") {
  const path = `${program}.${PROFOPTS.replace(/\W/g, "_")}.out`;
  spawnSync(`./${program}`, { env: { ...process.env, PROFOPTS } });
  renameSync("mon.out", path);
  return ["-m", path];
}

export function prof(...options) {
  return execFileSync("prof", options, { encoding: "utf8", maxBuffer: 2 ** 28, stdio: "pipe" });
}

/** Counts stay text, so that none is rounded, and end in "+" if they are short. */
export function report(...options) {
  const json = prof(...options, "--format=json");
  return JSON.parse(json.replace(/"calls": (-?\d+)/g, '"calls": "$1"'), (_, item) =>
    item?.calls_incomplete ? { ...item, calls: `${item.calls}+` } : item,
  );
}

export const nanoseconds = (seconds) => Math.round(seconds * 1e9);

function badgeOf(node) {
  const countOf = (count, noun) =>
    `${count.toLocaleString("en-US")} ${noun}${count === 1 ? "" : "s"}`;
  if (node.moved) return "moved";
  if (node.recursions) return countOf(node.recursions, "recursion");
  return node.merged_stacks > 1 ? countOf(node.merged_stacks, "merged stack") : "";
}

/** A sorted line for each node. */
export function treeOf(...options) {
  const inverted = options.some((option) => /^--(backtraces|hotspots)/.test(option));
  return linesOf(report(...options).roots, inverted);
}

export function linesOf(roots, inverted = false) {
  const lines = [];
  const pending = roots.map((node) => ["", node]);
  for (const [prefix, node] of pending) {
    if (node.total_allocations === 0 && node.total_bytes === 0) continue;
    const total = node.total_bytes ?? nanoseconds(node.total_seconds);
    const self = inverted ? "" : (node.self_bytes ?? nanoseconds(node.self_seconds));
    const path = prefix + node.name;
    lines.push([path, node.calls, total, self, node.total_allocations, badgeOf(node)].join(" "));
    for (const child of node.children) pending.push([`${path}/`, child]);
  }
  return lines.sort();
}

export function neighboursOf(name, ...options) {
  const { nodes, edges } = report(...options, "--graph");
  const line = (heading, other, item) =>
    [heading, other, item.total_bytes ?? nanoseconds(item.total_seconds), item.calls].join(" ");
  return [
    line(
      "Function",
      name,
      nodes.find((node) => node.name === name),
    ),
    ...edges
      .filter((edge) => edge.callee === name)
      .map((edge) => line("Called by", edge.caller, edge)),
    ...edges.filter((edge) => edge.caller === name).map((edge) => line("Calls", edge.callee, edge)),
  ].sort();
}

export function classesOf(...options) {
  const kind = options.join(" ").match(/--alloc=(\w+)/)?.[1];
  const count = kind ? `${kind}_allocations` : "allocations";
  const amounts = [count, "bytes", "live_bytes", "peak_bytes", "temporary_bytes"];
  const { classes } = report(...options);
  return classes.map((row) => [row.name, ...amounts.map((amount) => row[amount])].join(" ")).sort();
}

export function flatOf(...options) {
  return report("-C", ...options).rows.map((row) =>
    [row.name, nanoseconds(row.seconds), row.calls].join(" "),
  );
}
