// From version 2.44, glibc's secret for a jmp_buf is no longer in the thread's control block. Here
// that word is zero from a call of longjmp until glibc's own code starts.
// RUN: %fresh && %cc -DLIBRARY -shared -fPIC %s -o libguard.so
// RUN: check-flow %s -O2 -U_FORTIFY_SOURCE -L. -lguard -Wl,-rpath,%t
// TREE: main=1 ^guarded=10 ^fail=10 ^^after=10
// TRACE: likewise

#define _GNU_SOURCE
#include "Inputs/flow.h"

void hide_secret(void);

#ifdef LIBRARY
#include <dlfcn.h>

static void (*original)(void *, int);
static long secret;

void hide_secret(void)
{
    original = (void (*)(void *, int))dlsym(RTLD_NEXT, "longjmp");
    secret = 0;
    __asm__ volatile("xchg %0, %%fs:0x30" : "+r"(secret));
}

void longjmp(void *buffer, int value)
{
    __asm__ volatile("mov %0, %%fs:0x30" ::"r"(secret));
    original(buffer, value);
    __builtin_trap();
}
#else
#include <setjmp.h>

static jmp_buf target;

KEPT void fail(void)
{
    hide_secret();
    longjmp(target, 1);
}

KEPT void after(void)
{
    WORK();
}

KEPT void guarded(void)
{
    if (!setjmp(target))
        fail();
    after();
    WORK();
}

int main(void)
{
    for (int round = 0; round < 10; round++)
        guarded();
    return 0;
}
#endif
