#include "sample/task_clock.h"

#include "arch/system.h"
#include "base/memory.h"
#include "base/text.h"

#include <fcntl.h>
#include <linux/perf_event.h>
#include <sys/mman.h>

static long open_event(uint64_t period)
{
    struct perf_event_attr event;
    prof_zero(&event, sizeof event);
    event.size = sizeof event;
    event.type = PERF_TYPE_SOFTWARE;
    event.config = PERF_COUNT_SW_TASK_CLOCK;
    event.sample_period = period;
    /* This needs no privilege, and no signal can then interrupt a system call. */
    event.exclude_kernel = 1;
    event.exclude_hv = 1;
    return PROF_SYSTEM(perf_event_open, &event, 0, -1, -1, PERF_FLAG_FD_CLOEXEC);
}

static long direct_signal(long descriptor)
{
    struct f_owner_ex owner = {.type = F_OWNER_TID, .pid = (pid_t)PROF_SYSTEM(gettid)};
    long result = PROF_SYSTEM(fcntl, descriptor, F_SETOWN_EX, &owner);
    if (result == 0)
        result = PROF_SYSTEM(fcntl, descriptor, F_SETSIG, PROF_SAMPLE_SIGNAL);
    if (result == 0)
        result = PROF_SYSTEM(fcntl, descriptor, F_SETFL, O_ASYNC);
    return result;
}

/* The mapping keeps the event alive. Unlike a descriptor, the program can neither close it nor run
 * short for it, and neither fork nor exec passes it on. */
int prof_task_clock_start(struct prof_sample_clock *clock, uint64_t period)
{
    long descriptor = open_event(period);
    if (descriptor < 0)
        return (int)descriptor;
    clock->event_descriptor = (int)descriptor;
    long result = direct_signal(descriptor);
    if (result == 0)
        result = PROF_SYSTEM(mmap, NULL, PROF_PAGE_SIZE, PROT_READ, MAP_SHARED, descriptor, 0);
    PROF_SYSTEM(close, descriptor);
    if (result < 0)
        return (int)result;
    clock->event_page = (void *)result;
    return 0;
}

void prof_task_clock_stop(struct prof_sample_clock *clock)
{
    prof_unmap(clock->event_page, PROF_PAGE_SIZE);
    clock->event_page = NULL;
}
