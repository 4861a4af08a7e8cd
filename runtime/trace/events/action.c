#include "trace/events/action.h"

#include "arch/call_out.h"
#include "arch/system.h"
#include "arch/trace/machine.h"
#include "base/text.h"
#include "core/process.h"
#include "life/save.h"
#include "probe/probe.h"
#include "trace/dumps/core_file.h"
#include "trace/dumps/dump.h"
#include "trace/files/snap.h"

#include <errno.h>
#include <stdlib.h>
#include <time.h>

enum { REASON_SIZE = 256 };

static _Atomic uint64_t sleep_time;
static _Atomic size_t stack_depth;

struct occasion {
    enum prof_action action;
    const char *trigger;
    const struct prof_hit *hit;
};

void prof_actions_configure(const struct prof_trace_options *options)
{
    PROF_STORE(sleep_time, options->sleep_time);
    PROF_STORE(stack_depth, options->stack_depth);
}

static void sleep_through_signals(void)
{
    struct timespec left = prof_timespec(PROF_LOAD(sleep_time));
    while (PROF_SYSTEM(nanosleep, &left, &left) == -EINTR)
        continue;
}

static void run_heavy_action(void *argument)
{
    const struct occasion *occasion = argument;
    const struct prof_hit *hit = occasion->hit;
    char reason[REASON_SIZE];
    prof_format(reason, sizeof reason, "trigger=%s at %s", occasion->trigger,
                hit->definition->label.text);
    struct prof_dump dump = {reason, PROF_LOAD(stack_depth)};
    switch (occasion->action) {
    case PROF_ACTION_STACKTRACE:
        prof_dump_own_stack(&dump);
        break;
    case PROF_ACTION_THREADDUMP:
        prof_dump_threads(&dump);
        break;
    case PROF_ACTION_HEAPDUMP:
        prof_dump_heap(&dump);
        break;
    case PROF_ACTION_SNAP:
        prof_trace_snap(reason);
        break;
    case PROF_ACTION_SYSDUMP:
        prof_write_core_file();
        break;
    case PROF_ACTION_PROFILE:
        prof_save_snapshot(NULL);
        break;
    case PROF_ACTION_SLEEP:
        sleep_through_signals();
        break;
    case PROF_ACTION_SEGV:
        prof_store_to_null();
        break;
    case PROF_ACTION_ABORT:
        abort();
    default:
        break;
    }
}

void prof_action_run(enum prof_action action, const char *trigger, const struct prof_hit *hit)
{
    if (action == PROF_ACTION_SUSPEND)
        prof_trace_suspend();
    else if (action == PROF_ACTION_RESUME)
        prof_trace_resume();
    else if (action == PROF_ACTION_SUSPEND_THIS)
        prof_trace_suspend_this();
    else if (action == PROF_ACTION_RESUME_THIS)
        prof_trace_resume_this();
    else
        prof_call_out(run_heavy_action, &(struct occasion){action, trigger, hit});
}
