#include "base/write.h"

#include "arch/system.h"

#include <errno.h>
#include <stdatomic.h>

static _Atomic uint32_t progress;

uint32_t prof_write_progress(void)
{
    return progress;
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
    uint64_t mask =
        prof_change_mask(SIG_BLOCK, prof_signal_bit(SIGPIPE) | prof_signal_bit(SIGXFSZ));
    int error = write_blocked(descriptor, bytes, size);
    if (error == -EPIPE || error == -EFBIG)
        prof_discard_signal(error == -EPIPE ? SIGPIPE : SIGXFSZ);
    prof_change_mask(SIG_SETMASK, mask);
    return error;
}
