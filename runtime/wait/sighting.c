#include "wait/sighting.h"

#include "arch/system.h"
#include "core/discovery.h"
#include "sample/samples.h"
#include "stacks/frames.h"
#include "wait/futexes.h"
#include "wait/other_stack.h"

static void locate(struct prof_sighting *sighting, int thread, const struct prof_blocked_call *call)
{
    /* The tables of a library that is being closed may vanish while they are read. */
    sighting->place.frame = prof_images_closing
                                ? PROF_FRAME_OF_TRUNCATED
                                : prof_capture_blocked(thread, sighting->cpu_time, call);
    if (!sighting->place.frame) {
        sighting->activity = PROF_RUNNING;
        return;
    }
    sighting->is_wanted = prof_samples_cover(call->address);
    uintptr_t futex = prof_futex_awaited(call);
    sighting->place.subject = futex ? prof_futex_subject(futex, 0) : PROF_SUBJECT_BLOCKED;
    sighting->mutex = prof_futex_may_be_mutex(call) ? futex : 0;
}

struct prof_sighting prof_sight(struct prof_lookout *lookout, int thread, bool thorough)
{
    struct prof_sighting *latest = &lookout->latest;
    uint64_t cpu_time = prof_read_clock(prof_thread_clock(thread, PROF_EXACT_TIME));
    bool stood_still = lookout->task.id == thread && latest->cpu_time == cpu_time &&
                       latest->activity != PROF_RUNNING &&
                       latest->place.frame != PROF_FRAME_OF_TRUNCATED;
    if (stood_still && !thorough)
        return *latest;
    struct prof_blocked_call call;
    prof_task_choose(&lookout->task, thread);
    enum prof_activity activity = prof_task_read_activity(&lookout->task, &call);
    if (stood_still && activity == latest->activity)
        return *latest;
    *latest = (struct prof_sighting){.activity = activity, .cpu_time = cpu_time};
    if (activity == PROF_BLOCKED)
        locate(latest, thread, &call);
    return *latest;
}
