// How views nest, replace each other and are kept, and the keys.

import assert from "node:assert/strict";
import test from "node:test";
import { classesOf, treeOf } from "./command_line.js";
import {
  analyse,
  control,
  find,
  nestedViews,
  open,
  page,
  press,
  readClasses,
  readTree,
  selection,
  text,
  use,
  view,
} from "./page.js";

const INPUT = ["-m", "random.out"];

await test("an analysis replaces its earlier view, unless that is pinned", () =>
  view(INPUT, async () => {
    await analyse("Call tree", "f1", "Outgoing calls");
    await analyse("Call tree", "f1", "Backtraces");
    await analyse("Call tree", "f2", "Outgoing calls");
    assert.deepEqual(await nestedViews(), [
      "Call tree > Outgoing calls of f2",
      "Call tree > Backtraces of f1",
    ]);
    await use("Rename");
    await page.keyboard.type("<b>box</b>");
    await press("Enter");
    await analyse("Call tree", "f3", "Outgoing calls");
    assert.deepEqual(await nestedViews(), [
      "Call tree > <b>box</b>",
      "Call tree > Backtraces of f1",
      "Call tree > Outgoing calls of f3",
    ]);
    await use("Close");
    await open("<b>box</b>");
    assert.deepEqual(await readTree(), treeOf(...INPUT, "--outgoing=f2"));
    await press("F2", "z", "Escape", "p");
    assert.equal(await text("h1"), "<b>box</b>");
    await analyse("Call tree", "f4", "Outgoing calls");
    assert.deepEqual(await nestedViews(), [
      "Call tree > Outgoing calls of f4",
      "Call tree > Backtraces of f1",
    ]);
  }));

await test("from a result, classes stay nested and backtraces start afresh", () =>
  view(INPUT, async () => {
    await analyse("Call tree", "f1", "Outgoing calls");
    await find("f2");
    await use("Remove");
    await press("Home");
    await use("Show classes");
    assert.deepEqual(
      await readClasses(),
      classesOf(...INPUT, "--outgoing=f1", "--remove=f2", "--classes"),
    );
    await analyse("Outgoing calls of f1", "f3", "Backtraces");
    assert.deepEqual(await readTree(), treeOf(...INPUT, "--backtraces=f3"));
    assert.deepEqual(await nestedViews(), [
      "Call tree > Outgoing calls of f1",
      "Call tree > Outgoing calls of f1 > Classes in f1",
      "Call tree > Backtraces of f3",
    ]);
  }));

await test("the keyboard reaches everything", () =>
  view(["-m", "small.out"], async () => {
    const after = async (...keys) => (await press(...keys), selection());
    assert.equal(await selection(), "main");
    assert.equal(await after("ArrowDown", "ArrowRight"), "f2");
    assert.equal(await after("ArrowLeft", "ArrowLeft", "ArrowDown"), "f3");
    assert.equal(await after("/", "F", "2", "Enter", "Escape"), "f2");
    await press("b");
    assert.equal(await text("h1"), "Backtraces of f2");
    await press("x", "]");
    assert.equal(await text("h1"), "Flame graph");
    assert.equal(await after("ArrowDown", "ArrowRight"), "f3");
    await press("]", "]");
    assert.equal(await text("h1"), "Call graph");
    assert.equal(await after("ArrowDown", "ArrowUp"), "main");
    await press("?");
    assert.match(await text("dialog[open]"), /1000 Hz asked/);
  }));

await test("flames are as wide as their time, and zoom", () =>
  view(["-m", "small.out"], async () => {
    await open("Flame graph");
    const canvas = page.locator("canvas");
    const { width } = await canvas.boundingBox();
    const at = (share, level) => ({ position: { x: share * width, y: 20 * level + 10 } });
    const nameAt = async (...place) => (await canvas.click(at(...place)), selection());
    assert.deepEqual(
      [await nameAt(0.59, 2), await nameAt(0.61, 2), await nameAt(0.49, 3)],
      ["f1", "f3", "f2"],
    );
    assert.match(await text("[role=tooltip]"), /50.0 ms \(50.0%\).*6 calls/);
    await canvas.dblclick(at(0.1, 2));
    assert.equal(await nameAt(0.8, 3), "f2");
  }));

await test("light and dark follow the system, then the button", () =>
  view(["-m", "small.out"], async () => {
    const paper = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    const light = await paper();
    await page.emulateMedia({ colorScheme: "dark" });
    await control("Light").waitFor();
    assert.notEqual(await paper(), light);
    await use("Light");
    assert.equal(await paper(), light);
    await page.emulateMedia({ colorScheme: "light" });
  }));

await test("a view without data says what records it", () =>
  view(["-m", "flat.out"], async () => {
    assert.equal(await text("h1"), "Flat profile");
    assert.ok(await control("Backtraces").isDisabled());
    assert.match(await text("#notices"), /samples were dropped/);
    await open("Hot spots");
    assert.match(await text(".explanation:visible"), /no call stacks/);
    await open("Classes");
    assert.match(await text(".explanation:visible"), /PROFOPTS=alloc/);
  }));
