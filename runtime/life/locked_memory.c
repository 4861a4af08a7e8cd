/* The runtime's megabytes, which are mostly untouched, would use up what the program may lock. */
#include "arch/system.h"
#include "base/memory.h"
#include "life/hooks.h"
#include "life/own_memory.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>

struct range {
    uintptr_t start, end;
};

static struct range own_pages(void)
{
    const uintptr_t pages = -(uintptr_t)PROF_PAGE_SIZE;
    return (struct range){((uintptr_t)prof_zeroed_variables[0] + PROF_PAGE_SIZE) & pages,
                          (uintptr_t)prof_zeroed_variables[1] & pages};
}

/* Returns its size. As in mlockall, it is no failure that some pages cannot be brought in. */
static size_t lock(uintptr_t start, uintptr_t end, int flags)
{
    if (start >= end)
        return 0;
    if (flags)
        PROF_SYSTEM(mlock2, start, end - start, flags & MCL_ONFAULT ? MLOCK_ONFAULT : 0);
    return end - start;
}

static size_t lock_unless_own(struct range mapping, int flags)
{
    struct range own = own_pages();
    return lock(mapping.start, mapping.end < own.start ? mapping.end : own.start, flags) +
           lock(mapping.start > own.end ? mapping.start : own.end, mapping.end, flags);
}

/* Returns the size of the other mappings, or SIZE_MAX. With no flags it only measures them. Each
 * line of the file begins with "START-END ". */
static size_t lock_others(int flags)
{
    long file = PROF_SYSTEM(openat, AT_FDCWD, "/proc/self/maps", O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return SIZE_MAX;
    char text[512];
    struct range mapping = {0};
    uintptr_t *field = &mapping.start;
    size_t total = 0;
    long size = 0;
    while ((size = PROF_SYSTEM(read, file, text, sizeof text)) > 0) {
        for (const char *next = text; next < text + size; next++) {
            if (*next == '\n') {
                total += lock_unless_own(mapping, flags);
                mapping = (struct range){0};
                field = &mapping.start;
            } else if (field && *next >= '0') {
                *field = *field * 16 + (uintptr_t)(*next <= '9' ? *next - '0' : *next - 'a' + 10);
            } else {
                field = field == &mapping.start ? &mapping.end : NULL;
            }
        }
    }
    PROF_SYSTEM(close, file);
    return size < 0 ? SIZE_MAX : total;
}

/* The kernel has refused, since it compares the whole address space with the limit. */
static bool lock_one_by_one(int flags)
{
    struct rlimit limit = {0};
    PROF_SYSTEM(prlimit64, 0, RLIMIT_MEMLOCK, NULL, &limit);
    return lock_others(0) <= limit.rlim_cur && lock_others(flags) != SIZE_MAX &&
           (!(flags & MCL_FUTURE) || PROF_SYSTEM(mlockall, flags & ~MCL_CURRENT) == 0);
}

static int replace_mlockall(int flags)
{
    int saved_errno = errno;
    if (PROF_ORIGINAL(mlockall)(flags) != 0 && (errno != ENOMEM || !lock_one_by_one(flags)))
        return -1;
    struct range own = own_pages();
    if (own.start < own.end)
        PROF_SYSTEM(munlock, own.start, own.end - own.start);
    prof_memory_stay_unlocked();
    errno = saved_errno;
    return 0;
}

PROF_HOOK(mlockall, replace_mlockall);
