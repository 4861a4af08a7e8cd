// The viewer on a running process, and on a trace.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import test from "node:test";
import { treeOf } from "./command_line.js";
import {
  find,
  nestedViews,
  open,
  page,
  press,
  readTable,
  readTree,
  selection,
  text,
  use,
  view,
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
  await open(title);
  return Number((await readTable()).find((row) => row.Function === "leaf").Calls);
}

async function reload() {
  await use("Reload");
  await page.locator("#reload:enabled").waitFor();
}

await test("results stay frozen until Reload, and snapshots even then", async (context) => {
  const program = start(context, "./obedient", [], { PROFOPTS: "live,tree,rate=0" });
  const work = () => (program.stdin.write("work\n"), program.nextLine());
  await program.nextLine();
  await work();
  const server = start(context, "prof", [`--pid=${program.pid}`, "--serve"]);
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

await test("a trace has a timeline", () => {
  const env = { ...process.env, PROFTRACE: "minimal=mt,methods={work,leaf},output=calls.trc" };
  execFileSync("./obedient", { env, input: "work\n".repeat(3) });
  return view(["--trace", "calls.trc"], async () => {
    assert.deepEqual(await readTree(), treeOf("-m", "calls.trc", "--tree"));
    await open("Timeline");
    assert.match(await text("#heading"), / 33 calls/);
    await page.fill("#search", "leaf");
    assert.equal(await text("#found"), "30 found");
    await press("Enter", "Escape", "ArrowUp", "Enter");
    assert.equal(await selection(), "work");
    await press("ArrowDown");
    assert.equal(await selection(), "leaf");
    // The call of `work` now fills the width, on the first row below the axis and the lane's title.
    await page.locator("canvas").click({ position: { x: 500, y: 62 } });
    assert.equal(await selection(), "work");
    await use("Outgoing calls");
    assert.deepEqual(await readTree(), treeOf("-m", "calls.trc", "--outgoing=work"));
  });
});
