// An ifunc resolver runs before the runtime, in a static program even before threads have storage.
// It may still call instrumented code in another file.
// RUN: %fresh && profcc -O2 -c -DCALLEE %s -o callee.o
// RUN: profcc -O2 %s callee.o && ./a.out && prof -g --format=json | expect-calls chosen=1
// RUN: for link in -static -static-pie; do                                                   \
// RUN:   profcc -O2 $link %s callee.o && ./a.out && prof -g --format=json | expect-calls chosen=1 is_fast=1 || exit 1; \
// RUN: done

#ifdef CALLEE

int is_fast(void)
{
    return 1;
}

#else

int is_fast(void);

static int chosen(void)
{
    return 0;
}

static int (*resolve(void))(void)
{
    return is_fast() ? chosen : 0;
}

int dispatched(void) __attribute__((ifunc("resolve")));

int main(void)
{
    return dispatched();
}

#endif
