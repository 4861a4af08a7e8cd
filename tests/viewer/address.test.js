// The address holds the view.

import assert from "node:assert/strict";
import test from "node:test";
import { treeOf } from "./command_line.js";
import {
  analyse,
  currentAddress,
  find,
  navigate,
  nestedViews,
  open,
  page,
  press,
  readTree,
  refresh,
  rowsInSight,
  selection,
  text,
  use,
  view,
} from "./page.js";

const INPUT = ["-m", "random.out"];
const go = (fragment) => navigate(`location.hash = ${JSON.stringify(fragment)}`);

await test("a refresh, a new tab and a pasted link have the views, pins and names", () =>
  view(INPUT, async () => {
    const [bare] = (await currentAddress()).split("#");
    await find("f2");
    await use("Remove");
    await analyse("Call tree", "f1", "Outgoing calls");
    await use("Rename");
    await page.keyboard.type("50% of #1 & é");
    await press("Enter");
    await analyse("Call tree", "f3", "Backtraces");
    await use("Self");
    await press("ArrowDown", "ArrowRight", "ArrowDown", "/", "f", "4");
    const look = async () => [
      await nestedViews(),
      await text("#views .pinned"),
      await text("#heading"),
      await text("#found"),
      await rowsInSight(),
      await selection(),
    ];
    const expected = await look();
    const address = await currentAddress();
    await refresh();
    assert.deepEqual(await look(), expected);
    await refresh(address);
    assert.deepEqual(await look(), expected);
    await refresh(bare);
    assert.deepEqual(await nestedViews(), []);
    await go(new URL(address).hash);
    assert.deepEqual(await look(), expected);
    await open("50% of #1 & é");
    assert.deepEqual(await readTree(), treeOf(...INPUT, "--remove=f2", "--outgoing=f1"));
  }));

await test("Back and Forward go through views and edits, and lose no pin", () =>
  view(INPUT, async () => {
    await analyse("Call tree", "f1", "Backtraces");
    await analyse("Call tree", "f2", "Backtraces");
    await find("f3");
    await use("Remove");
    await navigate("history.back()");
    assert.deepEqual(await readTree(), treeOf(...INPUT, "--backtraces=f2"));
    await use("Pin");
    await navigate("history.back()");
    assert.deepEqual([await text("h1"), await selection()], ["Call tree", "f2"]);
    await navigate("history.back()");
    assert.deepEqual(await readTree(), treeOf(...INPUT, "--backtraces=f1"));
    assert.deepEqual(await nestedViews(), [
      "Call tree > Backtraces of f2",
      "Call tree > Backtraces of f1",
    ]);
    await navigate("history.go(3)");
    assert.deepEqual(await readTree(), treeOf(...INPUT, "--remove=f3", "--backtraces=f2"));
    assert.equal(await text("#views .pinned"), "Backtraces of f2");
  }));

await test("a link opens a function's backtraces, outgoing calls or graph", () =>
  view(INPUT, async () => {
    const [bare] = (await currentAddress()).split("#");
    await refresh(`${bare}#backtraces=f2`);
    assert.deepEqual(await readTree(), treeOf(...INPUT, "--backtraces=f2", "--collapse"));
    await go("outgoing=f5&file=/src/program.c");
    assert.deepEqual(await readTree(), treeOf(...INPUT, "--outgoing=f5", "--collapse"));
    await go("graph=f3");
    assert.deepEqual([await text("h1"), await selection()], ["Graph around f3", "f3"]);
    await go("graph=<b>f9");
    assert.match(await text("#notices"), /no function named <b>f9/);
  }));

await test("a damaged address says so, and leaves a page that works", () =>
  view(INPUT, async () => {
    await analyse("Call tree", "f1", "Backtraces");
    const address = await currentAddress();
    await refresh(address.slice(0, -9));
    assert.match(await text("#notices"), /damaged or cut short/);
    assert.equal(await selection(), "main");
    for (const damaged of [
      'views=[{"id":"tree","kind":"nothing"}]',
      'views=[{"id":"tree","inherited":[{"do":"root"}]}]',
      'views=[{"id":"tree","edits":[{}]}]',
      'place={"selected":null}',
    ]) {
      await use("Dismiss");
      await go(damaged);
      assert.match(await text("#notices"), /damaged or cut short/, damaged);
    }
  }));
