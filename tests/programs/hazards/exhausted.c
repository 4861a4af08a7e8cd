// A program that has leaked all its descriptors or memory has a profile, however it then ends.
// RUN: %fresh && %cc -O2 %s -o plain && profcc -O2 %s -o profiled
// RUN: every-mode --in-place --profiles=1 --calls 'leaf=10' ./plain ./profiled descriptors
// RUN: every-mode --profiles=1 --calls 'leaf=10' ./plain ./profiled memory
// RUN: prof --alloc --tree -m modes/alloc profiled | grep leak_memory
// RUN: every-mode --status=SIGABRT --profiles=1 --calls 'leaf=10' ./plain ./profiled both
//
// So has one that allows itself none.
// RUN: every-mode --profiles=1 --calls 'leaf=10' ./plain ./profiled none
// RUN: every-mode --modes=timer --profiles=1 --calls 'leaf=10' ./plain ./profiled none by-prlimit
//
// One that allows itself no bytes keeps what it did before, and is told of the rest.
// RUN: ./profiled no-bytes 2>&1 | grep 'cannot write .*mon.out: File too large'
// RUN: prof -g --format=json profiled 2> said | expect-calls leaf=10 && grep 'nothing later' said
#include "scenario.h"

static void *volatile kept;

static void limit(int resource, rlim_t value)
{
    REQUIRE(setrlimit(resource, &(struct rlimit){value, value}) == 0);
}

APART static void leak_memory(rlim_t used)
{
    limit(RLIMIT_AS, used + (16 << 20));
    while ((kept = malloc(1000)))
        continue;
}

int main(int argc, char **argv)
{
    rlim_t used = (rlim_t)status_number("VmSize:", 10) << 10;
    if (SCENARIO("no-bytes")) {
        call_leaf(10);
        limit(RLIMIT_FSIZE, 0);
        return 0;
    }
    if (argc > 2)
        REQUIRE(prlimit(0, RLIMIT_NOFILE, &(struct rlimit){0, 0}, NULL) == 0);
    limit(RLIMIT_NOFILE, SCENARIO("none") ? 0 : 50);
    while (!SCENARIO("memory") && dup(0) >= 0)
        continue;
    if (SCENARIO("memory") || SCENARIO("both"))
        leak_memory(used);
    call_leaf(10);
    if (SCENARIO("both"))
        abort();
    /* Exit flushes this after the profile is written. */
    printf("done\n");
    return 0;
}
