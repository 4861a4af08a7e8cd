// Folding, own code and groups give what the command line does, and names stay apart.

import assert from "node:assert/strict";
import test from "node:test";
import { flatOf, neighboursOf, treeOf } from "./command_line.js";
import {
  analyse,
  control,
  currentAddress,
  find,
  group,
  open,
  page,
  press,
  readFlat,
  readNeighbours,
  readTree,
  refresh,
  selection,
  text,
  use,
  view,
} from "./page.js";

const INPUT = ["-m", "random.out"];

async function expectTree(...options) {
  assert.deepEqual(await readTree(), treeOf(...INPUT, ...options), options.join(" "));
}

async function expectStandardViews(name, ...options) {
  await open("Flat profile");
  assert.deepEqual((await readFlat()).sort(), flatOf(...INPUT, "-g", ...options).sort());
  await open("Allocations");
  await expectTree(...options, "--alloc");
  await open("Call graph");
  await find(name);
  assert.deepEqual(await readNeighbours(), neighboursOf(name, ...INPUT, ...options));
  await open("Call tree");
  await expectTree(...options, "--tree");
}

await test("the standard views fold and group together", () =>
  view(INPUT, async () => {
    await find("main");
    await use("Fold");
    await use("Own code");
    await expectStandardViews("f1", "--fold=main", "--own-code");
    await use("× main folded");
    await group("directory");
    await refresh();
    await expectStandardViews("a", "--own-code", "--group=directory");
  }));

await test("a result keeps its subject and its root as the switches change", () =>
  view(INPUT, async () => {
    await analyse("Call tree", "f4", "Backtraces");
    await use("Own code");
    await expectTree("--backtraces=f4", "--own-code");
    await group("file");
    await use("Collapse");
    await expectTree("--backtraces=f4", "--own-code", "--group=file", "--collapse");
    await analyse("Call tree", "f4", "Outgoing calls");
    await use("Own code");
    await expectTree("--outgoing=f4", "--own-code");
    await open("Call tree");
    await group("file");
    await press("Home", "ArrowDown");
    const root = await selection();
    await use("Make root");
    await expectTree("--group=file", `--root=*program.c/*${root.split("/").pop()}`);
    const facts = await text("#heading .titles");
    await group("");
    assert.equal(await text("#heading .titles"), facts);
  }));

await test("the command line and a link set the switches", () =>
  view([...INPUT, "--hotspots", "--fold=f[23]", "--own-code"], async () => {
    assert.equal(await control("Own code").getAttribute("aria-pressed"), "true");
    await expectTree("--hotspots", "--fold=f[23]", "--own-code");
    await use("× f[23] folded");
    await use("Own code");
    const [bare] = (await currentAddress()).split("#");
    await refresh(`${bare}#outgoing=f1&group=directory`);
    await expectTree(
      "--fold=f[23]",
      "--own-code",
      "--group=directory",
      "--outgoing=a",
      "--collapse",
    );
  }));

await test("long C++ names look different, and are found as they are shown", () =>
  view(["-m", "templates.out"], async () => {
    for (const [title, selector] of [
      ["Call graph", ".drawing:visible text.code"],
      ["Call tree", ".table:visible .code"],
      ["Flat profile", ".table:visible .code"],
    ]) {
      await open(title);
      const names = await page.locator(selector).allTextContents();
      assert.equal(new Set(names).size, 10, title);
      assert.equal(names.filter((name) => /^lexer.*::scan/.test(name)).length, 9, title);
    }
    const cells = page.locator(".table:visible .text:has(.code)");
    const clipped = (all) => all.filter((cell) => cell.scrollWidth > cell.clientWidth).length;
    assert.equal(await cells.evaluateAll(clipped), 0);
    await page.fill("#search", await cells.filter({ hasText: "scan" }).first().textContent());
    assert.equal(await text("#found"), "1 found");
    await press("Enter");
    assert.match(await selection(), /^outer::.*lexer<std::map<.*>::scan\(.*\)$/);
  }));
