#include "heap/growth.h"

#include "arch/system.h"
#include "base/memory.h"
#include "base/text.h"

#include <fcntl.h>

struct residence {
    int64_t highest; /* of all kinds of pages */
    int64_t private, shared;
    int64_t runtime; /* no less than our part of the private pages */
};

static struct residence first;

/* The status has lines such as "RssAnon:     120 kB". */
static int64_t find_size(const char *status, const char *name)
{
    size_t length = prof_length(name);
    while (*status && !prof_equal_bytes(status, name, length))
        status++;
    int64_t kibibytes = 0;
    for (; *status && *status != 'B'; status++)
        if (*status >= '0' && *status <= '9')
            kibibytes = kibibytes * 10 + (*status - '0');
    return kibibytes << 10;
}

static struct residence read_residence(void)
{
    static char status[PROF_PAGE_SIZE];
    long file = PROF_SYSTEM(openat, AT_FDCWD, "/proc/thread-self/status", O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return (struct residence){0};
    prof_zero(status, sizeof status);
    PROF_SYSTEM(read, file, status, sizeof status - sizeof "\nRssShmem:");
    PROF_SYSTEM(close, file);
    return (struct residence){
        .highest = find_size(status, "\nVmHWM:"),
        .private = find_size(status, "\nRssAnon:"),
        .shared = find_size(status, "\nRssFile:") + find_size(status, "\nRssShmem:"),
        .runtime = (int64_t)prof_mapped_size(),
    };
}

void prof_growth_start(void)
{
    first = read_residence();
}

uint64_t prof_growth(void)
{
    struct residence now = read_residence();
    int64_t most = now.highest > first.highest ? now.highest - now.shared : now.private;
    int64_t growth = most - first.private - now.runtime;
    return first.highest && growth > 0 ? (uint64_t)growth : 0;
}
