/* Stands in front of the runtime's system calls. Of those that can fail for want of something, the
 * FAIL_FIRST-th to the FAIL_LAST-th do, and the first of them creates the file "failed". */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>

long __real_prof_system_call(long number, long a, long b, long c, long d, long e, long f);

static long first = -1, last = -1;
static atomic_long count;

static void read_plan(int argc, char **argv, char **environment)
{
    (void)argc;
    (void)argv;
    for (; *environment; environment++) {
        if (strncmp(*environment, "FAIL_FIRST=", 11) == 0)
            first = atol(*environment + 11);
        if (strncmp(*environment, "FAIL_LAST=", 10) == 0)
            last = atol(*environment + 10);
    }
}

/* This object is linked before the runtime, so this runs before it starts. */
__attribute__((section(".preinit_array"), used)) static void (*early)(int, char **,
                                                                      char **) = read_plan;

static int error_for(long number)
{
    switch (number) {
    case SYS_mmap:
    case SYS_mprotect:
    case SYS_madvise:
    case SYS_sigaltstack:
        return ENOMEM;
    case SYS_open:
    case SYS_openat:
    case SYS_perf_event_open:
        return EMFILE;
    case SYS_write:
    case SYS_renameat:
    case SYS_renameat2:
        return ENOSPC;
    case SYS_timer_create:
    case SYS_timer_settime:
    case SYS_fcntl:
        return EAGAIN;
    case SYS_close:
    case SYS_read:
    case SYS_readlinkat:
    case SYS_getcwd:
    case SYS_newfstatat:
    case SYS_fstat:
        return EIO;
    default:
        return 0;
    }
}

long __wrap_prof_system_call(long number, long a, long b, long c, long d, long e, long f)
{
    long turn = error_for(number) ? count++ : -2;
    if (turn < first || turn > last)
        return __real_prof_system_call(number, a, b, c, d, e, f);
    if (turn == first)
        __real_prof_system_call(SYS_mknod, (long)"failed", S_IFREG | 0600, 0, 0, 0, 0);
    return -error_for(number);
}
