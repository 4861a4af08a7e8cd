// After a plain run, the graph and the first levels have the exact calls of the call sites.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import test from "node:test";
import { compile, flatOf, neighboursOf, record, treeOf } from "./command_line.js";
import {
  analyse,
  find,
  group,
  open,
  readFlat,
  readNeighbours,
  readTable,
  readTree,
  use,
  view,
} from "./page.js";

/** `tiny` is too short for a sample, and a signal ends the loop in which `step` is counted. */
compile(
  "called.c",
  `#include <stdlib.h>
   #include <sys/time.h>
   volatile unsigned long sink, endless = -1;
   static inline void tiny(void) { sink++; }
   void (*volatile pointer)(void) = tiny;
   static int order(const void *a, const void *b) { return *(int *)a - *(int *)b; }
   static inline unsigned long step(unsigned long n) { return n * n + (n >> 17) + 1; }
   __attribute__((noinline)) void descend(int n) {
       tiny();
       for (int i = 0; i < 3000000; i++) sink++;
       if (n) descend(n - 1);
       sink++;
   }
   int main(void) {
       int pair[] = {2, 1};
       qsort(pair, 2, sizeof *pair, order);
       descend(4);
       pointer(); pointer(); tiny();
       setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_value = {0, 30000}}, 0);
       unsigned long value = 1;
       for (unsigned long i = 0, end = endless; i < end; i++) value = step(value);
       sink = value;
   }`,
);

const FOR_GPROF = "void leaf(void) {} int main(void) { for (int i = 0; i < 7; i++) leaf(); }";

async function expectCallers(input, name) {
  await open("Call graph");
  await find(name);
  assert.deepEqual(await readNeighbours(), neighboursOf(name, ...input));
  for (const [action, option] of [
    ["Backtraces", `--backtraces=${name}`],
    ["Outgoing calls", `--outgoing=${name}`],
  ]) {
    await open("Call graph");
    await use(action);
    assert.deepEqual(await readTree(), treeOf(...input, option, "--collapse"), option);
  }
}

await test("a plain run has exact edges, <indirect> for the rest, and + for a short count", () => {
  const input = record("called");
  return view(input, async () => {
    await open("Flat profile");
    assert.deepEqual(await readFlat(), flatOf(...input, "-g"));
    assert.match((await readTable()).find((row) => row.Function === "step").Calls, /\+$/);
    await analyse("Flat profile", "tiny", "Backtraces");
    const rows = (await readTable()).filter((row) => row.level < 3 && row.Calls);
    assert.deepEqual(rows.map((row) => `${row.Function} ${row.Calls}`).sort(), [
      "<indirect> 2",
      "descend 5",
      "main 1",
      "tiny 8",
    ]);
    for (const name of ["main", "descend", "step"]) await expectCallers(input, name);
    await open("Call graph");
    await find("descend");
    await use("Fold");
    await expectCallers([...input, "--fold=descend"], "tiny");
    await use("× descend folded");
    await open("Call graph");
    await group("module");
    await find("called");
    const grouped = [...input, "--fold=descend", "--group=module"];
    assert.deepEqual(await readNeighbours(), neighboursOf("called", ...grouped));
  });
});

await test("a graph from the command line has them too", () => {
  const input = record("called");
  return view([...input, "--graph=tiny"], async () => {
    assert.deepEqual(await readNeighbours(), neighboursOf("tiny", ...input));
  });
});

await test("with a tree, calls through pointers have their callers", () => {
  const input = record("called", "tree");
  return view(input, async () => {
    for (const name of ["order", "tiny", "descend"]) await expectCallers(input, name);
  });
});

await test("a gmon.out has no stacks, but a graph", () => {
  execFileSync("sh", ["-c", `echo '${FOR_GPROF}' | gcc -pg -x c - -o old && ./old`]);
  return view(["-m", "gmon.out", "old", "--graph"], async () => {
    await find("leaf");
    assert.ok((await readNeighbours()).includes("Called by main 0 7"));
  });
});
