// Names stay text, and large trees stay usable.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import {
  currentAddress,
  open,
  page,
  press,
  readTable,
  selection,
  text,
  use,
  view,
} from "./page.js";

await test("names stay text in every view", () =>
  view(["-m", "hostile.out"], async () => {
    const names = JSON.parse(readFileSync("hostile.json", "utf8"));
    const shown = async (title) => (await readTable()).map((row) => row[title]).sort();
    assert.deepEqual(await shown("Function"), names.sort());
    for (const title of await page.locator("#views button").allTextContents()) await open(title);
    await open("Classes");
    assert.deepEqual(await shown("Type"), names);
    await open("Call graph");
    for (const name of names) {
      await page
        .locator(".drawing:visible")
        .getByLabel(name, { exact: true })
        .dispatchEvent("click");
      assert.equal(await selection(), name);
      await press("o", "[");
    }
    assert.equal(await page.locator("img, script").count(), 2);
  }));

const rowCount = async () => (await page.getAttribute(".table:visible", "aria-rowcount")) - 1;
const elementCount = () => page.locator("*").count();

await test("a tree of 200,000 nodes needs no more elements than fit the window", () =>
  view(["-m", "wide.out"], async () => {
    await press("*");
    assert.equal(await rowCount(), 200_000);
    await page.locator(".table").evaluate((table) => (table.scrollTop = 24 * 123_456));
    await page.locator("[aria-rowindex='123458']").waitFor();
    assert.ok((await elementCount()) < 1000);
    await press("End");
    assert.equal(await page.getAttribute("[aria-selected=true]", "aria-rowindex"), "200001");
    await press("Home", "ArrowLeft");
    await page.fill("#search", "NEED*E");
    assert.equal(await text("#found"), "1 found");
    await press("Enter");
    assert.equal(await selection(), "needle");
    await press("Escape", "b");
    assert.equal((await readTable()).at(-1).Function, "main");
    await open("Flame graph");
    await open("Hot spots");
    assert.ok((await elementCount()) < 2000);
  }));

await test("recursion 100,000 deep is shown, folded and inverted", () =>
  view(["-m", "deep.out"], async () => {
    await press("*", "End", "ArrowUp");
    assert.equal(await page.getAttribute("[aria-selected=true]", "aria-level"), "100000");
    const name = await page.locator("[aria-selected=true] .code").boundingBox();
    assert.ok(name.x < 1000, "the indentation has pushed the name out of sight");
    assert.ok((await currentAddress()).length < 1000);
    await press("Home");
    await use("Collapse recursion");
    assert.match(await text("#heading"), /99,999 recursions/);
    await open("Hot spots");
    assert.match(await text("#heading"), /too large to show callers past level \d+/);
    await open("Flame graph");
    await open("Call graph");
    assert.match(await text("#heading"), /2 functions · 2 edges/);
  }));
