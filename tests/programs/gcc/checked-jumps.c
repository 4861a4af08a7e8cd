// Callers of setjmp, and calls that must be jumps, pass GCC's own checks with marks and events
// around.
// RUN: %fresh
// RUN: for flags in -O0 -Og -O2 '-O2 -fPIC' '-O0 --prof-probes=all' '-O2 --prof-probes=all'; do \
// RUN:   profcc $flags -fchecking %s && ./a.out && prof -g --format=json \
// RUN:   | expect-calls resumes=1 ping=100 pong=100 M.down=100 allocate=1 || exit; done

#define MARK
#include <prof.h>
#include <setjmp.h>
#include <stdlib.h>

#if __has_attribute(musttail)
#define MUST_TAIL __attribute__((musttail))
#else
#define MUST_TAIL
#endif

static jmp_buf back;
static char *frames[2];

__attribute__((noipa)) static int resumes(void)
{
    if (setjmp(back))
        return 0;
    MARK(jumping);
    longjmp(back, 1);
}

static int pong(int left);

__attribute__((noipa)) static int ping(int left)
{
    MARK(down);
    frames[left == 1] = __builtin_frame_address(0);
    MUST_TAIL return pong(left);
}

__attribute__((noipa)) static int pong(int left)
{
    if (left == 1)
        return 0;
    MUST_TAIL return ping(left - 1);
}

__attribute__((noipa)) static void *allocate(size_t size)
{
    MUST_TAIL return malloc(size);
}

int main(void)
{
    free(allocate(8));
    int status = resumes() + ping(100);
    return status || (__has_attribute(musttail) && frames[0] != frames[1]);
}
