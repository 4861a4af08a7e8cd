// Options, outputs and listeners change, and snaps are taken, while threads run.
// RUN: %fresh && profcc -O2 -pthread %s -o app && PROFTRACE=buffers=8k ./app
// RUN: for file in Snap.*.trc t.trc; do \
// RUN:     prof --trace $file --tree --format=json > tree 2> errors && \
// RUN:     not grep -E 'corrupt|truncated|skipped' errors && \
// RUN:     not grep -E '"name": *"inner"[^]]*"name": *"outer"' tree || exit 1; done
// RUN: prof --trace t.trc - | grep -c '> inner'

#include <proftrace.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>

enum { THREADS = 3, ROUNDS = 8 };

static atomic_bool stopping, may_hear;
static atomic_long calls;

__attribute__((noinline)) void inner(void)
{
    PROFTRACE(app, 1, event, "%s", "inner");
    calls++;
}

__attribute__((noinline)) void outer(void)
{
    inner();
    __asm__ volatile("");
}

static void *work(void *unused)
{
    while (!stopping) {
        outer();
        if (calls % 64 == 0)
            sched_yield();
    }
    return unused;
}

static void hear(const struct proftrace_event *event, void *context)
{
    if (!may_hear)
        abort();
}

static void set_and_wait(const char *options)
{
    if (proftrace_set(options) != 0)
        abort();
    for (long until = calls + 100; calls < until;)
        sched_yield();
}

int main(void)
{
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++)
        pthread_create(&threads[i], 0, work, 0);
    for (int round = 0; round < ROUNDS; round++) {
        set_and_wait("minimal=mt,methods={outer,inner}");
        set_and_wait(round == ROUNDS / 2 ? "output=t.trc" : "maximal=all,count=mt");
        may_hear = 1;
        proftrace_listen(hear, 0);
        set_and_wait("external=app,trigger=method{inner,suspendthis,resumethis}");
        proftrace_unlisten(hear, 0);
        may_hear = 0;
        if (round % 4 == 0 && proftrace_snap() != 0)
            abort();
        set_and_wait("none,trigger=none");
    }
    stopping = 1;
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], 0);
    return 0;
}
