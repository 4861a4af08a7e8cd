// The timeline of a trace, and the analysis of one of its calls.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import test from "node:test";
import { prof, treeOf } from "./command_line.js";
import {
  analyse,
  open,
  page,
  press,
  readTable,
  readTree,
  refresh,
  selection,
  text,
  use,
  view,
} from "./page.js";

/** `walk(N)` calls `leaf` N times, then `walk(N - 1)`. */
writeFileSync(
  "traced.c",
  `void leaf(void) {}
   void walk(int n) { for (int i = 0; i < n; i++) leaf(); if (n > 1) walk(n - 1); }
   int main(void) { walk(4); }`,
);
execFileSync("profcc", ["-O0", "traced.c", "-o", "traced"]);
const PROFTRACE = "minimal=mt,methods={main,walk,leaf},output=calls.trc";
execFileSync("./traced", { env: { ...process.env, PROFTRACE } });
const INPUT = ["--trace", "calls.trc"];

/** In nanoseconds, from the outermost in. */
const WALKS = JSON.parse(prof(...INPUT, "--format=chrome"))
  .traceEvents.filter((event) => event.name === "walk" && event.ph === "X")
  .map((event) => Math.round(event.dur * 1000))
  .sort((left, right) => right - left);

await test("a trace has a timeline", () =>
  view(INPUT, async () => {
    assert.deepEqual(await readTree(), treeOf("-m", "calls.trc", "--tree"));
    await open("Timeline");
    assert.match(await text("#heading"), / 15 calls/);
    await page.fill("#search", "leaf");
    assert.equal(await text("#found"), "10 found");
    await press("Enter", "Escape", "ArrowUp", "Enter");
    assert.equal(await selection(), "walk");
    await press("ArrowDown");
    assert.equal(await selection(), "leaf");
    // The call of `walk` now fills the width, on the second row below the axis and the lane's title.
    await page.locator("canvas").click({ position: { x: 500, y: 82 } });
    assert.equal(await selection(), "walk");
    await use("Outgoing calls");
    assert.deepEqual(await readTree(), treeOf("-m", "calls.trc", "--outgoing=walk"));
  }));

await test("a function leads to its longest calls, and each of those to its own tree", () =>
  view(INPUT, async () => {
    await analyse("Call tree", "walk", "Longest calls");
    const rows = await readTable();
    assert.deepEqual(
      rows.map((row) => [Number(row.Duration), row.Caller]),
      WALKS.map((duration, level) => [duration, level ? "walk" : "main"]),
    );
    await press("ArrowDown", "ArrowDown");
    const duration = await text(".table:visible [aria-selected=true] > :nth-child(2)");
    await use("Show in timeline");
    await refresh();
    assert.ok((await text("#selection .call")).startsWith(`${duration}, from `));
    await use("Backtraces");
    const callers = (await readTable()).map((row) => [row.Function, Number(row.Time)]);
    assert.deepEqual(
      callers,
      ["walk", "walk", "walk", "main"].map((name) => [name, WALKS[2]]),
    );
    await press("[");
    await use("Outgoing calls");
    assert.equal(await text("h1"), `Outgoing calls of walk (${duration})`);
    const tree = await readTable();
    assert.equal(Number(tree[0].Total), WALKS[2]);
    assert.deepEqual(tree.map((row) => `${row.level} ${row.Function} ${row.Calls}`).sort(), [
      "1 walk 1",
      "2 leaf 2",
      "2 walk 1",
      "3 leaf 1",
    ]);
  }));
