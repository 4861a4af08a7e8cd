#include "core/recording.h"

#include "arch/system.h"
#include "core/feature.h"
#include "core/process.h"
#include "core/tallies.h"
#include "core/thread.h"

#include <sys/resource.h>

/* As with calls, the process's own times are added to these while recording. */
static struct prof_cpu_time offset;
static bool was_resumed;

static uint64_t nanoseconds(struct timeval time)
{
    return (uint64_t)time.tv_sec * PROF_SECOND + (uint64_t)time.tv_usec * 1000;
}

static struct prof_cpu_time add_usage(struct prof_cpu_time time, int sign)
{
    struct rusage usage;
    if (PROF_SYSTEM(getrusage, RUSAGE_SELF, &usage) < 0)
        return time;
    time.user += (uint64_t)sign * nanoseconds(usage.ru_utime);
    time.system += (uint64_t)sign * nanoseconds(usage.ru_stime);
    return time;
}

void prof_recording_set(bool recording)
{
    if (recording == prof_process.recording)
        return;
    prof_tallies_set_recording(recording);
    for (struct prof_thread *thread = prof_threads(); thread; thread = thread->next)
        prof_thread_read_time(thread);
    offset = add_usage(offset, recording ? -1 : 1);
    was_resumed |= recording;
    prof_process.recording = recording;
    PROF_NOTIFY(recording_changed, recording);
}

bool prof_recording_was_resumed(void)
{
    return was_resumed;
}

struct prof_cpu_time prof_recording_time(void)
{
    struct prof_cpu_time time = prof_process.recording ? add_usage(offset, 1) : offset;
    bool known = (int64_t)time.user >= 0 && (int64_t)time.system >= 0;
    return known ? time : (struct prof_cpu_time){0};
}

void prof_recording_reset_time(void)
{
    offset = (struct prof_cpu_time){0};
    if (prof_process.recording)
        offset = add_usage(offset, -1);
}
