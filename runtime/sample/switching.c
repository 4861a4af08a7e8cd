#include "sample/switching.h"

#include "arch/system.h"

#include <sys/resource.h>

enum {
    /* With runs as long as this, in nanoseconds, the switches cost a few percent. */
    SHORTEST_RUN = 100000,
    /* The answer changes only when the debt has gone all the way between this and nothing. */
    LARGEST_DEBT = 500 * SHORTEST_RUN,
};

static uint64_t nanoseconds(struct timeval time)
{
    return (uint64_t)time.tv_sec * PROF_SECOND + (uint64_t)time.tv_usec * 1000;
}

bool prof_switching_is_frequent(struct prof_switching *switching)
{
    struct rusage usage;
    if (PROF_SYSTEM(getrusage, RUSAGE_THREAD, &usage) < 0)
        return switching->is_frequent;
    uint64_t switches = (uint64_t)(usage.ru_nvcsw + usage.ru_nivcsw);
    uint64_t cpu_time = nanoseconds(usage.ru_utime) + nanoseconds(usage.ru_stime);
    uint64_t owed = switching->debt + (switches - switching->switches) * SHORTEST_RUN;
    uint64_t paid = cpu_time - switching->cpu_time;
    switching->switches = switches;
    switching->cpu_time = cpu_time;
    switching->debt = owed > paid ? owed - paid : 0;
    if (switching->debt >= LARGEST_DEBT) {
        switching->debt = LARGEST_DEBT;
        switching->is_frequent = true;
    } else if (!switching->debt) {
        switching->is_frequent = false;
    }
    return switching->is_frequent;
}
