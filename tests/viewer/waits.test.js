// Under clock=wall the page leads to the threads that matter, and to the locks that hold them up.

import assert from "node:assert/strict";
import test from "node:test";
import { compile, flatOf, linesOf, nanoseconds, record, report, treeOf } from "./command_line.js";
import { open, press, readFlat, readTable, readTree, refresh, use, view } from "./page.js";

compile(
  "served.c",
  `#include <pthread.h>
   #include <time.h>
   #include <unistd.h>
   pthread_mutex_t table_lock = PTHREAD_MUTEX_INITIALIZER, queue_lock = PTHREAD_MUTEX_INITIALIZER;
   pthread_cond_t work_came = PTHREAD_COND_INITIALIZER;
   void *pool(void *unused) {
       pthread_mutex_lock(&queue_lock);
       for (;;) pthread_cond_wait(&work_came, &queue_lock);
   }
   void *look_up(void *unused) {
       pthread_mutex_lock(&table_lock);
       pthread_mutex_unlock(&table_lock);
       return unused;
   }
   __attribute__((noinline)) void rebuild(void) {
       while (clock() < CLOCKS_PER_SEC / 10) continue;
       usleep(600000);
       pthread_mutex_unlock(&table_lock);
   }
   int main(void) {
       pthread_t thread;
       for (int i = 0; i < 3; i++) pthread_create(&thread, 0, pool, 0);
       pthread_mutex_lock(&table_lock);
       pthread_create(&thread, 0, look_up, 0);
       rebuild();
       pthread_join(thread, 0);
   }`,
);
const INPUT = record("served", "clock=wall");

await test("running and waiting weigh as --cpu and --waiting do", () =>
  view(INPUT, async () => {
    for (const [unit, option] of [
      ["Running", "--cpu"],
      ["Waiting", "--waiting"],
    ]) {
      await open("Call tree");
      await use(unit);
      const weighs = (line) => !/ 0 0 +$/.test(line);
      const shown = (await readTree()).map((line) => line.replace(/idle$/, ""));
      const expected = treeOf(...INPUT, "--tree", option);
      assert.deepEqual(shown.filter(weighs), expected.filter(weighs));
      await open("Flat profile");
      await use(unit);
      assert.deepEqual((await readFlat()).sort(), flatOf(...INPUT, "-g", option).sort());
    }
  }));

await test("a lock leads to its waiters and its holders", () =>
  view([...INPUT, "--locks"], async () => {
    const { locks } = report(...INPUT, "--locks");
    const rows = await readTable();
    assert.deepEqual(
      rows.map((row) => [row.Lock, Number(row.Waited)]),
      locks.map((lock) => [lock.name, nanoseconds(lock.waiting_seconds)]),
    );
    const [{ Lock: name, "Main waiter": waiter, "Main holder": holder }] = rows;
    assert.deepEqual([name, waiter, holder], ["table_lock", "look_up", "rebuild"]);
    await press("Enter");
    assert.deepEqual(await readTree(), linesOf(locks[0].waiters));
    await open("Locks");
    await use("Show holders");
    await use("Own code");
    await refresh();
    const [folded] = report(...INPUT, "--locks", "--own-code").locks;
    assert.deepEqual(await readTree(), linesOf(folded.holders));
  }));

// On a loaded machine a pool thread may wait so long for a processor that it is not idle.
await test("idle threads come last, and can be left out", () =>
  view(["-m", "pool.out"], async () => {
    const firstLevel = async () =>
      (await readTable())
        .filter((row) => row.level === 1)
        .map((row) => `${row.Function} ${row.badge}`);
    assert.deepEqual(await firstLevel(), ["main ", "f1 idle"]);
    await open("Flat profile");
    assert.equal((await readTable())[0].Function, "main");
    await open("Threads");
    assert.deepEqual(
      (await readTable()).map((row) => `${row.State} ${row["Mostly in"]}`),
      ["busy main", "idle f1", "idle f1"],
    );
    await use("Show all busy threads");
    assert.deepEqual(await firstLevel(), ["main "]);
  }));
