// The peak, temporary blocks, the chart of the heap, and a sampled heap.

import assert from "node:assert/strict";
import test from "node:test";
import { classesOf, compile, neighboursOf, record, treeOf } from "./command_line.js";
import {
  find,
  open,
  page,
  readClasses,
  readNeighbours,
  readTable,
  readTree,
  text,
  use,
  view,
} from "./page.js";

/** The peak is the 64 blocks of `fill`, each of 1 MiB, while the `char` blocks are temporary. */
compile(
  "grown.c",
  `#include <stdlib.h>
   #include <unistd.h>
   struct page { char bytes[1 << 20]; };
   struct page *volatile pages[64];
   char *volatile scratch;
   __attribute__((noinline)) void churn(void) {
       for (int i = 0; i < 1000; i++) { scratch = malloc(100); free(scratch); }
   }
   __attribute__((noinline)) void fill(void) {
       for (int i = 0; i < 64; i++) { pages[i] = malloc(sizeof(struct page)); usleep(1000); }
   }
   int main(void) {
       churn();
       fill();
       for (int i = 0; i < 63; i++) free(pages[i]);
       usleep(30000);
   }`,
);

await test("the chart and the calls below it show the peak", () => {
  const input = record("grown", "alloc");
  return view([...input, "--alloc=peak"], async () => {
    assert.equal(await text("h1"), "Heap over time");
    assert.match(await text(".chart > div"), /^The largest heap was 64.0 MiB/);
    assert.equal(
      (await readTable()).find((row) => row.Function === "fill").Total,
      String(64 << 20),
    );
    assert.deepEqual(await readTree(), treeOf(...input, "--alloc=peak"));
    const [curve, peak] = await Promise.all(
      [".chart .highest", ".chart circle"].map((part) => page.locator(part).boundingBox()),
    );
    assert.ok(Math.abs(curve.y - (peak.y + peak.height / 2)) < 2);
    await page.mouse.move(curve.x + curve.width - 3, curve.y + 20);
    assert.match(await text(".chart > div"), /^At .* · 1.00 MiB/);
    await use("Temporary");
    assert.deepEqual(await readTree(), treeOf(...input, "--alloc=temporary"));
    await open("Call graph");
    await use("At peak");
    await find("main");
    assert.deepEqual(await readNeighbours(), neighboursOf("main", ...input, "--alloc=peak"));
    await open("Classes");
    for (const [unit, kind] of [
      ["At peak", "peak"],
      ["Temporary", "temporary"],
    ]) {
      await use(unit);
      assert.deepEqual(await readClasses(), classesOf(...input, "--classes", `--alloc=${kind}`));
    }
  });
});

await test("a sampled heap says that it estimates", () => {
  const input = record("grown", "heap");
  return view([...input, "--alloc"], async () => {
    assert.deepEqual(await readTree(), treeOf(...input, "--alloc"));
    for (const title of ["Allocations", "Classes", "Heap over time"]) {
      await open(title);
      assert.match(await text("#heading"), /estimated from one block in every 512 KiB/);
    }
  });
});
