// The runtime's threads start again in a child only after the program's handlers have unlocked its
// allocator.
// REQUIRES: primary
// RUN: %fresh && profcc -O2 -fno-builtin %s -o dynamic && profcc -O2 -fno-builtin -static %s -o static
// RUN: for program in ./dynamic ./static; do                                                      \
// RUN:   PROFOPTS=flush=100,live PROFTRACE=output=t.trc $program || exit 1;                       \
// RUN: done
#include "scenario.h"

static _Alignas(16) char pool[1 << 20];
static size_t used;
static int forking;

static void lock(void)
{
    forking = 1;
}

static void unlock(void)
{
    forking = 0;
}

/* Where a real allocator would wait for ever, this one fails the test. */
void *malloc(size_t size)
{
    REQUIRE(!forking);
    return pool + __atomic_fetch_add(&used, (size + 15) & -16, __ATOMIC_RELAXED);
}

void *calloc(size_t count, size_t size)
{
    return malloc(count * size);
}

void *realloc(void *block, size_t size)
{
    return block ? memmove(malloc(size), block, size) : malloc(size);
}

void free(void *block)
{
    REQUIRE(!forking);
}

int main(void)
{
    pthread_atfork(lock, unlock, unlock);
    pid_t child = fork();
    REQUIRE(status_number("Threads:", 10) == 1 + 3);
    REQUIRE(child == 0 || wait_for(child) == 0);
    return 0;
}
