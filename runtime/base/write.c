#include "base/write.h"

#include "arch/filter.h"
#include "arch/system.h"

#include <errno.h>
#include <stdatomic.h>
#include <sys/resource.h>
#include <sys/stat.h>

static _Atomic uint32_t progress;

uint32_t prof_write_progress(void)
{
    return progress;
}

/* What may yet be written within the limit on a file's size. */
static _Atomic uint64_t room = RLIM_INFINITY;

void prof_write_note_limit(int descriptor)
{
    struct rlimit limit;
    struct stat status = {0};
    if (PROF_SYSTEM(prlimit64, 0, RLIMIT_FSIZE, NULL, &limit) < 0)
        return;
    if (descriptor >= 0)
        PROF_SYSTEM(fstat, descriptor, &status);
    uint64_t size = (uint64_t)status.st_size;
    room = limit.rlim_cur > size ? limit.rlim_cur - size : 0;
}

/* A filter may leave no way to take SIGXFSZ back, so it must not be raised. */
static bool may_write(size_t size)
{
    if (prof_filters_allow(SYS_rt_sigprocmask,
                           (const long[6]){SIG_BLOCK, 1, 1, sizeof(uint64_t)}) &&
        prof_filters_allow(SYS_rt_sigtimedwait, (const long[6]){1, 0, 1, sizeof(uint64_t)}))
        return true;
    if (size > room)
        return false;
    room -= size;
    return true;
}

static int write_blocked(int descriptor, const char *bytes, size_t size)
{
    while (size) {
        long written = PROF_SYSTEM(write, descriptor, bytes, size);
        if (written == -EINTR)
            continue;
        if (written <= 0)
            return written ? (int)written : -EIO;
        progress++;
        bytes += written;
        size -= (size_t)written;
    }
    return 0;
}

int prof_write_all(int descriptor, const void *bytes, size_t size)
{
    if (!may_write(size))
        return -EFBIG;
    uint64_t mask =
        prof_change_mask(SIG_BLOCK, prof_signal_bit(SIGPIPE) | prof_signal_bit(SIGXFSZ));
    int error = write_blocked(descriptor, bytes, size);
    if (error == -EPIPE || error == -EFBIG)
        prof_discard_signal(error == -EPIPE ? SIGPIPE : SIGXFSZ);
    prof_change_mask(SIG_SETMASK, mask);
    return error;
}
