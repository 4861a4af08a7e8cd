// An action does what its place in the page leads one to expect.

import assert from "node:assert/strict";
import test from "node:test";
import { nanoseconds, report, treeOf } from "./command_line.js";
import {
  analyse,
  control,
  find,
  nestedViews,
  open,
  page,
  press,
  readTable,
  readTree,
  rowsInSight,
  selection,
  text,
  use,
  view,
} from "./page.js";

const INPUT = ["-m", "random.out"];

await test("the backtraces of a flat row have its self time and all its calls", () =>
  view(INPUT, async () => {
    await analyse("Flat profile", "f1", "Backtraces");
    const row = report(...INPUT, "-g").rows.find(({ name }) => name === "f1");
    const [top] = await readTable();
    assert.deepEqual([Number(top.Time), top.Calls], [nanoseconds(row.seconds), row.calls]);
  }));

await test("from the graph, a recursive function's first level is its edges, in view", () =>
  view(INPUT, async () => {
    const { edges } = report(...INPUT, "--graph=f1");
    assert.ok(edges.some((edge) => edge.recursive));
    for (const [action, near, far] of [
      ["Outgoing calls", "caller", "callee"],
      ["Backtraces", "callee", "caller"],
    ]) {
      await analyse("Call graph", "f1", action);
      const own = edges.filter((edge) => edge[near] === "f1");
      const names = own.map((edge) => `2 ${edge[far]}`);
      assert.deepEqual((await rowsInSight()).sort(), ["1 f1", ...names.sort()]);
      const level = (await readTable()).filter((row) => row.level === 2);
      assert.deepEqual(
        level
          .map((row) => [row.Function, row.Calls, Number(row.Edge ?? row.Total ?? row.Time)])
          .sort(),
        own.map((edge) => [edge[far], edge.calls, nanoseconds(edge.total_seconds)]).sort(),
      );
    }
  }));

await test("F2 pins and renames, and a pinned view outlives the one above it", () =>
  view(INPUT, async () => {
    await analyse("Call tree", "f1", "Outgoing calls");
    await use("Show classes");
    await analyse("Outgoing calls of f1", "f2", "Show in graph");
    await press("F2");
    await page.keyboard.type("box");
    await press("Enter");
    assert.equal(await text("#views .pinned"), "box");
    const facts = await text("#heading .titles");
    await open("Outgoing calls of f1");
    await use("Close");
    assert.deepEqual(await nestedViews(), ["Call tree > box"]);
    await open("box");
    assert.equal(await text("#heading .titles"), facts);
  }));

await test("a row that the search hides is not acted on, and the search says what it hides", () =>
  view(INPUT, async () => {
    await open("Flat profile");
    await find("f1");
    await page.fill("#search", "f3");
    await use("Backtraces");
    assert.equal(await text("h1"), "Backtraces of f3");
    await open("Classes");
    assert.match(await text("#filter"), /“f3” hides 3 rows/);
    assert.ok(await control("Show allocators").isDisabled());
    await use("Show all");
    assert.equal((await rowsInSight()).length, 3);
    assert.ok(await page.locator("#filter").isHidden());
  }));

await test("the allocators of a type stay with that type", () =>
  view(["-m", "types.out", "--classes"], async () => {
    await analyse("Classes", "apple", "Show allocators");
    await use("Time");
    assert.deepEqual(await readTree(), [
      "f1 2 10000000   ",
      "f1/main 2 10000000   ",
      "f3 1 5000000   ",
      "f3/f1 1 5000000   ",
      "f3/f1/main 1 5000000   ",
    ]);
    await use("Bytes");
    await analyse("Allocators of apple", "f3", "Backtraces");
    assert.deepEqual(await readTree(), ["f3 1 30  1 ", "f3/f1 1 30  1 ", "f3/f1/main 1 30  1 "]);
    assert.match(await text("#heading"), /only where apple is allocated/);
  }));

await test("a root stays as Collapse goes on and off", () =>
  view(INPUT, async () => {
    await analyse("Call tree", "f1", "Outgoing calls");
    await press("ArrowDown", "ArrowRight");
    const second = await selection();
    await press("ArrowDown");
    const options = [...INPUT, "--outgoing=f1", `--root=f1/${second}/${await selection()}`];
    await use("Make root");
    await use("Collapse");
    assert.deepEqual(await readTree(), treeOf(...options, "--collapse"));
    await press("Home", "ArrowDown");
    const root = await selection();
    await use("Make root");
    await use("Collapse");
    assert.equal((await rowsInSight())[0], `1 ${root}`);
  }));

await test("Collapse recursion folds from the parent of the selected node", () =>
  view(INPUT, async () => {
    await press("ArrowDown");
    const parent = await selection();
    await press("ArrowDown");
    await use("Collapse recursion");
    assert.deepEqual(await readTree(), treeOf(...INPUT, `--root=main/${parent}`, "--collapse"));
    await use(`× from ${parent}`);
    assert.deepEqual(await readTree(), treeOf(...INPUT, "--collapse"));
  }));

await test("a double click on a button is one action", () =>
  view(INPUT, async () => {
    await find("f2");
    await control("Remove").dblclick();
    assert.deepEqual(await page.locator("#heading .edit").allTextContents(), ["× without f2"]);
    await open("Flat profile");
    await find("f1");
    await control("Outgoing calls").dblclick();
    assert.deepEqual(await nestedViews(), ["Flat profile > Outgoing calls of f1"]);
    assert.equal(await page.locator("#heading .edit").count(), 0);
    await press("ArrowDown");
    assert.notEqual(await selection(), "f1");
  }));

await test("Home, End and the page keys move in flames", () =>
  view(["-m", "small.out"], async () => {
    await open("Flame graph");
    const names = [];
    for (const key of ["End", "Home", "PageDown", "PageUp"])
      names.push((await press(key), await selection()));
    assert.deepEqual(names, ["f2", "main", "f2", "main"]);
  }));
