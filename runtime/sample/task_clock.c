#include "sample/task_clock.h"

#include "arch/calls.h"
#include "arch/system.h"
#include "base/memory.h"
#include "base/text.h"

#include <fcntl.h>
#include <linux/close_range.h>
#include <linux/perf_event.h>
#include <sched.h>
#include <stdatomic.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/single_threaded.h>
#include <sys/wait.h>

static long open_event(uint64_t period, long thread)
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
    return PROF_SYSTEM(perf_event_open, &event, thread, -1, -1, PERF_FLAG_FD_CLOEXEC);
}

/* Spares a system on which the answer is no the record of a killed process in its log. */
static bool is_closed_to_users(void)
{
    char level = 0;
    long descriptor =
        PROF_SYSTEM(openat, AT_FDCWD, "/proc/sys/kernel/perf_event_paranoid", O_RDONLY | O_CLOEXEC);
    if (descriptor >= 0) {
        PROF_SYSTEM(read, descriptor, &level, 1);
        PROF_SYSTEM(close, descriptor);
    }
    return level > '2' && PROF_SYSTEM(geteuid) != 0;
}

/* The child sends no SIGCHLD, and neither the program's waits nor a debugger see it. */
static bool works_in_child(void)
{
    long child = PROF_SYSTEM(clone, CLONE_UNTRACED);
    if (child == 0) {
        PROF_SYSTEM(prctl, PR_SET_DUMPABLE, 0);
        PROF_SYSTEM(exit_group, open_event(PROF_SECOND, 0) < 0);
    }
    int status = 0;
    return child > 0 && PROF_SYSTEM(wait4, child, &status, __WCLONE, NULL) == child && status == 0;
}

bool prof_task_clock_is_safe(void)
{
    static bool asked;
    static bool filter_allows;
    bool filtered = PROF_SYSTEM(prctl, PR_GET_SECCOMP) > 0;
    if (!asked)
        filter_allows = filtered && !is_closed_to_users() && works_in_child();
    asked = true;
    return !filtered || filter_allows;
}

struct request {
    struct prof_task_clock *clock;
    uint64_t period;
    int thread, signal;
    long server; /* the thread that serves it */
    long result; /* 0 until it has been served */
};

static long direct_signal(long descriptor, const struct request *request)
{
    struct f_owner_ex owner = {.type = F_OWNER_TID, .pid = request->thread};
    long result = PROF_SYSTEM(fcntl, descriptor, F_SETOWN_EX, &owner);
    if (result == 0)
        result = PROF_SYSTEM(fcntl, descriptor, F_SETSIG, request->signal);
    if (result == 0)
        result = PROF_SYSTEM(fcntl, descriptor, F_SETFL, O_ASYNC);
    return result;
}

/* The mapping keeps the event alive. Unlike a descriptor, the program can neither close it nor run
 * short for it, and neither fork nor exec passes it on. */
static long map_event(const struct request *request)
{
    long descriptor = open_event(request->period, request->thread);
    if (descriptor < 0)
        return descriptor;
    request->clock->descriptor = (int)descriptor;
    request->clock->period = request->period;
    long result = direct_signal(descriptor, request);
    if (result == 0)
        result = PROF_SYSTEM(mmap, NULL, PROF_PAGE_SIZE, PROT_READ, MAP_SHARED, descriptor, 0);
    PROF_SYSTEM(close, descriptor);
    return result;
}

static void serve_in_own_table(void *pointer)
{
    struct request *request = pointer;
    request->server = PROF_SYSTEM(gettid);
    if (PROF_SYSTEM(close_range, 0, UINT32_MAX, CLOSE_RANGE_UNSHARE) == 0)
        request->result = map_event(request);
}

/* The kernel counts the thread for a moment after its end, which would fail an unshare. */
static void serve_in_thread(struct request *request)
{
    enum { PAUSE = 20000, PAUSE_LIMIT = 10000 };
    const long as_thread = CLONE_VM | CLONE_FS | CLONE_FILES | CLONE_SIGHAND | CLONE_THREAD |
                           CLONE_SYSVSEM | CLONE_UNTRACED;
    if (prof_call_in_clone(request, serve_in_own_table, as_thread) < 0)
        return;
    long process = PROF_SYSTEM(getpid);
    for (int pauses = 0;
         pauses < PAUSE_LIMIT && PROF_SYSTEM(tgkill, process, request->server, 0) == 0; pauses++)
        PROF_SYSTEM(nanosleep, &(struct timespec){.tv_nsec = PAUSE}, NULL);
}

/* Another thread may be about to get the lowest free descriptor, so a brief thread with a table of
 * its own opens the event. Where the event is refused, no descriptor is at stake. */
int prof_task_clock_start(struct prof_task_clock *clock, uint64_t period, int signal)
{
    static atomic_bool was_refused;
    struct request request = {clock, period, (int)PROF_SYSTEM(gettid), signal, 0, 0};
    if (!__libc_single_threaded && !was_refused && !prof_system_is_filtered())
        serve_in_thread(&request);
    long result = request.result ? request.result : map_event(&request);
    was_refused = result < 0;
    if (result < 0)
        return (int)result;
    clock->page = (void *)result;
    return 0;
}

void prof_task_clock_stop(struct prof_task_clock *clock)
{
    prof_unmap(clock->page, PROF_PAGE_SIZE);
    clock->page = NULL;
}
