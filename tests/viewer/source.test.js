// The source view has the figures of --annotate, and leads to callers and callees.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, renameSync } from "node:fs";
import test from "node:test";
import { compile, nanoseconds, record, report } from "./command_line.js";
import {
  analyse,
  currentAddress,
  find,
  group,
  navigate,
  open,
  page,
  press,
  readTable,
  refresh,
  text,
  use,
  view,
} from "./page.js";

const LINES = `#include <cstdlib>
#include <ctime>
void *volatile kept;
__attribute__((noinline)) void spin(clock_t ticks) {
\tfor (clock_t end = clock() + ticks; clock() < end;)
\t\tfor (volatile int i = 0; i < 20000; i = i + 1) {}
}
template <class T> __attribute__((noinline)) void keep() {
    kept = new T[10];
}
int main() {
    // </script><b>secret</b>
    spin(CLOCKS_PER_SEC / 10);
    for (int i = 0; i < 3; i++) { keep<char>(); keep<int>(); }
}`.split("\n");
compile("listed.cc", LINES.join("\n"));
const INPUT = record("listed", "alloc");

const selectedLine = () => text(".table:visible [aria-selected=true] .code");
const link = (name) => page.locator(".links:visible button", { hasText: name }).first().click();

async function expectAnnotation(name, ...options) {
  const [{ lines }] = report(...INPUT, ...options, `--annotate=${name}`).functions;
  const rows = (await readTable()).filter((row) => row.Line);
  assert.deepEqual(
    rows.map((row) => [row.Line, row.Total, row.Self, row.Calls ?? ""].map(Number)),
    lines.map((line) => [
      line.line,
      line.total_bytes ?? nanoseconds(line.total_seconds),
      line.bytes ?? nanoseconds(line.seconds),
      Number(line.calls),
    ]),
  );
  assert.deepEqual(
    rows.map((row) => row.Source),
    LINES.slice(lines[0].line - 1, lines.at(-1).line),
  );
}

await test("lines have their time, calls and bytes, and lead to callees and back to callers", () =>
  view(INPUT, async () => {
    await open("Flat profile");
    await find("main");
    await press("Enter");
    await expectAnnotation("main");
    const loop = (await readTable())[3];
    assert.deepEqual([loop.Calls, loop.Bytes].map(Number), [6, 3 * 10 * (1 + 4)]);
    assert.equal(await selectedLine(), LINES[12]);
    await press("Enter");
    assert.equal(await text("h1"), "Source of spin");
    await expectAnnotation("spin");
    await navigate("history.back()");
    await use("Bytes");
    await expectAnnotation("main", "--alloc");
    await press("Home", "n");
    assert.equal(await selectedLine(), LINES[13]);
    await use("Time");
    await link("keep<int>");
    await link("main");
    await refresh();
    assert.equal(await selectedLine(), LINES[13]);
    const [bare] = (await currentAddress()).split("#");
    await refresh(`${bare}#source=spin`);
    await link("clock");
    assert.match(await text(".explanation:visible"), /own sources only/);
  }));

await test("the instantiations of a template share their lines", () =>
  view(INPUT, async () => {
    await open("Flat profile");
    await group("function");
    await page.fill("#search", "keep");
    await press("Enter", "Escape", "v");
    assert.equal((await readTable())[1].Calls, "6");
  }));

await test("prof says that a page holds source code, and can leave it out", async () => {
  const write = (...options) => {
    const { stderr } = spawnSync("prof", [
      ...INPUT,
      ...options,
      "--format=html",
      "--output=a.html",
    ]);
    return [/source code from 1 file/.test(stderr), readFileSync("a.html").includes("secret")];
  };
  assert.deepEqual(write(), [true, true]);
  assert.deepEqual(write("--no-source"), [false, false]);
  renameSync("listed.cc", "moved.cc");
  await view(INPUT, async () => {
    await analyse("Call tree", "main", "Source");
    assert.match(await text("#heading"), /No such file.*--source-dir/);
    assert.ok((await readTable()).some((row) => row.Line === "13" && Number(row.Total)));
  });
});
