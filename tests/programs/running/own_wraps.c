// A static program may wrap the functions that the runtime wraps. Its wraps win, and the user is told
// if that hides its allocations.
// REQUIRES: primary
// RUN: %fresh && for linker in bfd gold lld; do                                                   \
// RUN:   profcc -O2 -static -fuse-ld=$linker -Wl,--wrap=malloc,--wrap=execv %s &&                 \
// RUN:   PROFOPTS=alloc ./a.out 2> errors && FileCheck %s < errors &&                             \
// RUN:   prof -g --format=json | expect-calls __wrap_execv=1 || exit 1;                           \
// RUN: done
// CHECK: profpass: the program's own calls of malloc cannot be recorded
#include "scenario.h"

void *__real_malloc(size_t size);

static volatile size_t latest_size;

void *__wrap_malloc(size_t size)
{
    latest_size = size;
    return __real_malloc(size);
}

int __wrap_execv(const char *path, char *const *arguments)
{
    return path && arguments ? 42 : 0;
}

int main(int argc, char **argv)
{
    void *volatile block = malloc(123);
    REQUIRE(block && latest_size == 123 && execv("absent", argv) == 42);
    _exit(argc - 1);
}
