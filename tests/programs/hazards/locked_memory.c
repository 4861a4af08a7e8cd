// A program may lock as much memory as it could before, and all of its own is locked.
// RUN: %fresh && %cc -O2 %s -o plain && profcc -O2 %s -o profiled
// RUN: every-mode --modes=flat,timer --calls leaf=10 ./plain ./profiled
#include "scenario.h"

#include <sys/mman.h>

enum { NOBODY = 65534, MEBIBYTE = 1 << 20 };

static char secret[MEBIBYTE] __attribute__((aligned(4096)));

/* The kernel refuses to drop locked pages. */
static int is_locked(void *pages, size_t size)
{
    for (size_t offset = 0; offset < size; offset += 4096)
        if (madvise((char *)pages + offset, 4096, MADV_DONTNEED) == 0)
            return 0;
    return 1;
}

static void set_limit(rlim_t size)
{
    struct rlimit limit;
    REQUIRE(getrlimit(RLIMIT_MEMLOCK, &limit) == 0);
    limit.rlim_cur = size;
    REQUIRE(setrlimit(RLIMIT_MEMLOCK, &limit) == 0);
}

int main(void)
{
    REQUIRE(geteuid() != 0 || setuid(NOBODY) == 0);
    set_limit(MEBIBYTE);
    REQUIRE(mlockall(MCL_CURRENT) == -1 && errno == ENOMEM && status_number("VmLck:", 10) == 0);
    set_limit(6 * MEBIBYTE);
    REQUIRE(mlockall(MCL_CURRENT | MCL_FUTURE) == 0 && is_locked(secret, sizeof secret));
    void *later = mmap(NULL, MEBIBYTE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    REQUIRE(later != MAP_FAILED && is_locked(later, MEBIBYTE));
    call_leaf(10);
    return 0;
}
