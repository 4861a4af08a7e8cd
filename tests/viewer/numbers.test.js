// Every view and analysis shows the numbers that the command line does.

import assert from "node:assert/strict";
import test from "node:test";
import { classesOf, flatOf, nanoseconds, neighboursOf, report, treeOf } from "./command_line.js";
import {
  analyse,
  find,
  open,
  page,
  press,
  readClasses,
  readFlat,
  readNeighbours,
  readTable,
  readTree,
  text,
  use,
  view,
} from "./page.js";

const INPUT = ["-m", "random.out"];

async function expectTree(...options) {
  const expected = treeOf(...INPUT, ...options);
  assert.ok(expected.length > 1, `${options} is too small to test anything`);
  assert.deepEqual(await readTree(), expected, options.join(" "));
}

await test("the standard views", () =>
  view(INPUT, async () => {
    await expectTree("--tree");
    await open("Flat profile");
    assert.deepEqual(await readFlat(), flatOf(...INPUT, "-g"));
    await use("Static functions");
    assert.deepEqual(await readFlat(), flatOf(...INPUT));
    await open("Hot spots");
    await expectTree("--hotspots");
    await use("Collapse");
    await expectTree("--collapse", "--hotspots");
    await open("Allocations");
    await expectTree("--alloc");
    await use("Live bytes");
    await expectTree("--alloc=live");
    await open("Classes");
    assert.deepEqual(await readClasses(), classesOf(...INPUT, "--classes"));
    await use("Live bytes");
    assert.deepEqual(await readClasses(), classesOf(...INPUT, "--classes", "--alloc=live"));
    await open("Call graph");
    for (const { name } of report(...INPUT, "--graph").nodes) {
      await page.locator(".drawing").getByLabel(name, { exact: true }).dispatchEvent("click");
      assert.deepEqual(await readNeighbours(), neighboursOf(name, ...INPUT));
    }
  }));

await test("a count past 2^53 is exact, and sorting goes both ways", () =>
  view(INPUT, async () => {
    await open("Flat profile");
    await use("Calls");
    assert.match(await text(".table:visible [aria-rowindex='2']"), /4,611,686,018,427,387,905/);
    await use("Calls");
    assert.equal((await readTable()).at(-1).Calls, String(2n ** 62n + 1n));
  }));

await test("collapse, outgoing calls and backtraces, with their switches", () =>
  view(INPUT, async () => {
    await use("Collapse recursion");
    await expectTree("--collapse");
    const { recursions } = report(...INPUT, "--collapse");
    assert.match(await text("#heading"), new RegExp(` ${recursions} recursions`));
    for (const name of ["f1", "f4"]) {
      await open("Call tree");
      await find(name);
      await use("Outgoing calls");
      await expectTree(`--outgoing=${name}`);
      const sites = report(...INPUT, `--outgoing=${name}`).call_sites;
      assert.match(await text("#heading"), new RegExp(`from ${sites} call sites`));
      await use("Collapse");
      await expectTree(`--outgoing=${name}`, "--collapse");
      await analyse("Call tree", name, "Backtraces");
      await expectTree(`--backtraces=${name}`);
      await use("Self");
      await expectTree(`--backtraces=${name}`, "--self");
      await use("Collapse");
      await expectTree(`--backtraces=${name}`, "--self", "--collapse");
      await use("Total");
      await expectTree(`--backtraces=${name}`, "--collapse");
      await use("Bytes");
      await expectTree(`--backtraces=${name}`, "--collapse", "--alloc");
    }
  }));

await test("analyses see the removals and the root of their source", () =>
  view(INPUT, async () => {
    await find("f2");
    await use("Remove");
    await expectTree("--remove=f2");
    await find("f3");
    await use("Show in graph");
    assert.deepEqual(await readNeighbours(), neighboursOf("f3", ...INPUT, "--remove=f2"));
    await use("Show classes");
    assert.deepEqual(await readClasses(), classesOf(...INPUT, "--remove=f2", "--classes=f3"));
    await open("Call tree");
    await use("× without f2");
    await press("Home", "ArrowDown");
    const root = `--root=main/${await text("#selection .subject")}`;
    await use("Show classes");
    assert.deepEqual(await readClasses(), classesOf(...INPUT, root, "--classes"));
    await open("Call tree");
    await use("Make root");
    await expectTree(root);
  }));

await test("the classes of a backtrace add up to its bytes", () =>
  view([...INPUT, "--alloc"], async () => {
    await find("f1");
    await use("Backtraces");
    await press("Home", "ArrowDown");
    const caller = await text("#selection .subject");
    await use("Show classes");
    const [top] = report(...INPUT, "--alloc", "--backtraces=f1").roots;
    const expected = top.children.find((child) => child.name === caller).total_bytes;
    const bytes = (await readTable()).reduce((sum, row) => sum + Number(row.Bytes), 0);
    assert.ok(expected < top.total_bytes);
    assert.equal(bytes, expected);
  }));

await test("a class leads to its allocators, and a thread to its calls", () =>
  view([...INPUT, "--classes"], async () => {
    await find("node");
    await use("Show allocators");
    const spots = (await readTable()).filter((row) => row.level === 1);
    const { bytes } = report(...INPUT, "--classes").classes.find((row) => row.name === "node");
    assert.equal(
      spots.reduce((sum, row) => sum + Number(row.Bytes), 0),
      bytes,
    );
    await open("Threads");
    await find("thread 2 worker");
    await use("Show calls");
    await expectTree("--tree", "--thread=worker");
  }));

await test("the page opens with what the command line asked for", async () => {
  for (const options of [
    ["--hotspots"],
    ["--tree", "--thread=1"],
    ["--tree", "-l"],
    ["--tree", "--by-thread"],
    ["--hotspots", "--by-thread"],
    ["--backtraces=f2", "--by-thread"],
    ["--outgoing=f[12]", "--collapse", "--depth=3"],
    ["--backtraces=f3", "--alloc"],
    ["--tree", "--diff=other.out"],
  ])
    await view([...INPUT, ...options], () => expectTree(...options));
  await view([...INPUT, "--remove=f1", "--graph=f2"], async () => {
    assert.deepEqual(await readNeighbours(), neighboursOf("f2", ...INPUT, "--remove=f1"));
  });
});

await test("a difference has the command line's noise, unless its runs were recorded differently", async () => {
  const options = [...INPUT, "--diff=other.out"];
  const noiseOf = (row) => [row.name, String(nanoseconds(row.noise_seconds))];
  const shown = (row) => [row.Function, row.Noise];
  await view(options, async () => {
    assert.match(await text("#facts"), /(more|less) than other.out/);
    await open("Hot spots");
    const spots = (await readTable()).filter((row) => row.level === 1);
    assert.deepEqual(
      spots.map(shown).sort(),
      report(...options, "--hotspots")
        .roots.map(noiseOf)
        .sort(),
    );
    await open("Flat profile");
    const { rows } = report(...options, "-g");
    assert.deepEqual((await readTable()).map(shown), rows.map(noiseOf));
    const beyond = rows.filter((row) => row.beyond_noise).length;
    assert.ok(beyond > 0 && beyond < rows.length);
    assert.equal(await page.locator(".beyond:visible").count(), beyond);
  });
  await view([...INPUT, "--diff=small.out"], async () => {
    assert.match(await text("#notices"), /PROFOPTS=alloc do not compare .* of PROFOPTS=tree/);
    assert.equal(await page.getByText("Noise").count(), 0);
  });
});
