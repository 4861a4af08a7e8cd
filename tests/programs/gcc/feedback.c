// A profile from a plain -fprofile-generate build guides a profiled one, and the reverse. Counts
// stay exact in functions that the plain compiler takes for pure.
// RUN: %fresh
// RUN: %cc -O2 -fprofile-generate -c %s && %cc -fprofile-generate feedback.o && ./a.out
// RUN: profcc -O2 -fchecking -fprofile-use -Werror=coverage-mismatch -Werror -c %s
// RUN: counted() { ./a.out && prof -g --format=json | \
// RUN:   expect-calls step=1000 inferred=1000 declared=1000 start=1; }
// RUN: profcc feedback.o && counted

// Only the profile can tell the compiler that this function is cold.
// RUN: objdump -t feedback.o | grep 'text.unlikely.* never$'

// RUN: rm feedback.gcda && profcc -O2 -fchecking -fprofile-generate -c %s
// RUN: profcc -fprofile-generate feedback.o && counted
// RUN: %cc -O2 -fprofile-use -Werror -c %s

// A function whose profile does not fit does without it.
// RUN: profcc -O2 -fprofile-use -Werror -DCHANGED -c %s 2>&1 | FileCheck %s
// CHECK: warning: {{.*}}main{{.*}}coverage-mismatch

volatile unsigned sink;

static inline void step(unsigned value)
{
    if (value % 3)
        sink += value;
}

__attribute__((noinline)) static unsigned inferred(unsigned value)
{
    return value > 500 ? value / 7 : value * value;
}

__attribute__((noinline, pure)) unsigned declared(unsigned value)
{
    return value + sink;
}

__attribute__((noinline)) void never(void)
{
    sink = 0;
}

__attribute__((constructor)) static void start(void)
{
}

int main(int argc, char **argv)
{
    (void)argv;
    for (unsigned i = 0; i < 1000; i++)
        step(inferred(i) + declared(i));
    if (argc > 5)
        never();
#ifdef CHANGED
    while (sink == 1)
        never();
#endif
    return 0;
}
