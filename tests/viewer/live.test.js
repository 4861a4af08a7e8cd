// The viewer on a running process.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import test from "node:test";
import { prof, treeOf } from "./command_line.js";
import {
  find,
  nestedViews,
  open,
  page,
  press,
  readTable,
  readTree,
  refresh,
  rowsInSight,
  text,
  use,
  visit,
} from "./page.js";

/** Each "work" that it is told calls `leaf` ten times. */
const SOURCE = new URL("../programs/live/Inputs/obedient.c", import.meta.url).pathname;
execFileSync("profcc", ["-O2", SOURCE, "-o", "obedient"]);

function start(context, program, options, variables = {}) {
  const child = spawn(program, options, { env: { ...process.env, ...variables } });
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  context.after(() => child.kill());
  return Object.assign(child, { nextLine: async () => (await lines.next()).value });
}

async function leafCalls(title) {
  if (title) await open(title);
  return Number((await readTable()).find((row) => row.Function === "leaf").Calls);
}

async function reload() {
  await use("Reload");
  await page.locator("#reload:enabled").waitFor();
}

async function serveLive(context) {
  const program = start(context, "./obedient", [], { PROFOPTS: "live,tree,rate=0" });
  const work = () => (program.stdin.write("work\n"), program.nextLine());
  await program.nextLine();
  await work();
  const server = start(context, "prof", [`--pid=${program.pid}`, "--serve"]);
  return { program, server, work };
}

await test("results stay frozen until Reload, and snapshots even then", async (context) => {
  const { program, server, work } = await serveLive(context);
  await visit(await server.nextLine(), async () => {
    await find("leaf");
    await use("Backtraces");
    await use("Pin");
    await press("F2", "m", "e", "Enter");
    await open("Call tree");
    await use("Snapshot");
    await work();
    assert.deepEqual([await leafCalls("Flat profile"), await leafCalls("me")], [10, 10]);

    await reload();
    assert.deepEqual([await leafCalls("Flat profile"), await leafCalls("me")], [20, 20]);
    assert.deepEqual(await readTree(), treeOf(`--pid=${program.pid}`, "--backtraces=leaf"));
    await press("]");
    await find("work");
    await use("Outgoing calls");
    await reload();
    assert.equal(await leafCalls("Outgoing calls of work"), 10);
    assert.deepEqual(await nestedViews(), [
      "Call tree > me",
      "Call tree > Snapshot",
      "Call tree > Snapshot > Outgoing calls of work",
    ]);

    program.stdin.end();
    await once(program, "exit");
    await reload();
    assert.match(await text("#notices"), /Reload failed/);
    assert.equal(await leafCalls("me"), 20);
  });
});

await test("a refresh keeps the time of the data, and every snapshot", async (context) => {
  const { server, work } = await serveLive(context);
  await visit(await server.nextLine(), async () => {
    await use("Snapshot");
    await work();
    await open("Call tree");
    await reload();
    await use("Snapshot");
    await work();
    await reload();
    const facts = await text("#facts");
    const loadedAt = Date.now();
    await page.waitForFunction((then) => Date.now() > then + 1000, loadedAt);
    await refresh();
    assert.equal(await text("#facts"), facts);
    assert.deepEqual(await nestedViews(), ["Call tree > Snapshot", "Call tree > Snapshot"]);
    const calls = [await leafCalls("Call tree")];
    for (let i = 0; i < 2; i++) calls.push((await press("]"), await leafCalls()));
    assert.deepEqual(calls, [30, 10, 20]);

    server.kill();
    await once(server, "exit");
    await reload();
    assert.match(await text("#notices"), /prof --serve has ended/);
  });
});

await test("Reload keeps the opened rows, the order and the zoom", async (context) => {
  const server = start(context, "prof", ["-m", "random.out", "--serve"]);
  await visit(await server.nextLine(), async () => {
    await press("ArrowDown", "ArrowLeft", "ArrowDown", "ArrowRight", "Home");
    const opened = await rowsInSight();
    await open("Flat profile");
    const unsorted = await rowsInSight();
    await use("Function");
    const sorted = await rowsInSight();
    assert.notDeepEqual(sorted, unsorted);
    await open("Flame graph");
    const flames = () => page.locator("canvas:visible").evaluate((canvas) => canvas.toDataURL());
    await press("ArrowDown", "ArrowDown");
    const whole = await flames();
    await press("Enter");
    const zoomed = await flames();
    assert.ok(zoomed !== whole);
    await open("Call graph");
    await press("-", "-");
    const width = async () => (await page.locator(".drawing svg:visible").boundingBox()).width;
    const shrunk = await width();

    await reload();
    assert.equal(await width(), shrunk);
    await open("Flame graph");
    assert.ok((await flames()) === zoomed);
    await open("Flat profile");
    assert.deepEqual(await rowsInSight(), sorted);
    await open("Call tree");
    assert.deepEqual(await rowsInSight(), opened);
  });
});

await test("Reload adds the views of what a process has begun to record", async (context) => {
  const { program, server, work } = await serveLive(context);
  await visit(await server.nextLine(), async () => {
    const locks = page.locator("#views").getByTitle("Locks");
    assert.equal(await locks.count(), 0);
    prof(`--pid=${program.pid}`, "--set=clock=wall,rate=100");
    await work();
    await reload();
    await open("Locks");
    await refresh();
    assert.deepEqual([await text("h1"), await locks.count()], ["Locks", 1]);
  });
});
