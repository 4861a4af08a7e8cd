#include "trace/buffers/clock.h"

#include "arch/system.h"
#include "arch/trace/machine.h"
#include "core/cycles.h"
#include "core/process.h"
#include "hooks/hook.h"
#include "trace/buffers/state.h"

#include <time.h>

enum { READING_ATTEMPTS = 3, RATE_SHIFT = 32 };

struct prof_trace_origin prof_trace_origin;

/* The kernel's own, which unlike libc's no program replaces, and which uses no vector register. */
static int (*read_time_quickly)(clockid_t clock, struct timespec *time);

static _Atomic uint64_t rate; /* nanoseconds a tick, shifted */
static _Atomic uint64_t rate_expiry;

static uint64_t monotonic_time(void)
{
    struct timespec time;
    int (*read_time)(clockid_t, struct timespec *) = read_time_quickly;
    if (!read_time || read_time(CLOCK_MONOTONIC, &time) != 0)
        return prof_process.start_time + prof_process_age();
    return (uint64_t)time.tv_sec * PROF_SECOND + (uint64_t)time.tv_nsec;
}

uint64_t prof_trace_ticks(void)
{
    return prof_trace_origin.counts_cycles ? prof_read_cycles() : monotonic_time();
}

/* The tightest of several readings, as the thread may be interrupted between the two clocks. */
struct prof_trace_moment prof_trace_moment(void)
{
    struct prof_trace_moment best = {0, 0};
    uint64_t best_width = UINT64_MAX;
    for (int i = 0; i < READING_ATTEMPTS; i++) {
        uint64_t before = prof_trace_ticks();
        uint64_t time = monotonic_time();
        uint64_t width = prof_trace_ticks() - before;
        if (width > best_width)
            continue;
        best_width = width;
        best.ticks = prof_trace_origin.counts_cycles ? before + width / 2 : time;
        best.elapsed = time - prof_trace_origin.monotonic_time;
    }
    return best;
}

static void choose_clock(enum prof_trace_clock choice)
{
    if (prof_cycles_are_forbidden())
        return;
    prof_trace_origin.counts_cycles =
        choice == PROF_TRACE_CLOCK_BEST ? prof_ticks_are_even() : choice == PROF_TRACE_CLOCK_CYCLES;
    if (!prof_trace_origin.counts_cycles)
        read_time_quickly =
            (int (*)(clockid_t, struct timespec *))prof_find_function("__vdso_clock_gettime");
}

void prof_trace_clock_give_up(void)
{
    read_time_quickly = NULL;
    PROF_STORE(prof_trace_local()->block, NULL);
}

void prof_trace_clock_start(enum prof_trace_clock choice)
{
    choose_clock(choice);
    struct prof_trace_moment start = prof_trace_moment();
    prof_trace_origin.ticks = start.ticks;
    prof_trace_origin.monotonic_time = start.elapsed;
    prof_trace_origin.real_time = prof_read_clock(CLOCK_REALTIME);
}

/* Measured again whenever the process has doubled its age, so it is as exact as it can be used. */
static uint64_t rate_at(uint64_t ticks)
{
    if (ticks < PROF_LOAD(rate_expiry))
        return PROF_LOAD(rate);
    struct prof_trace_moment now = prof_trace_moment();
    uint64_t age = now.ticks - prof_trace_origin.ticks;
    uint64_t expiry = now.ticks + age;
    for (; now.elapsed >> RATE_SHIFT; now.elapsed >>= 1)
        age >>= 1;
    uint64_t measured = (now.elapsed << RATE_SHIFT) / (age ? age : 1);
    PROF_STORE(rate, measured);
    PROF_STORE(rate_expiry, expiry);
    return measured;
}

uint64_t prof_trace_duration(uint64_t from, uint64_t to)
{
    if (to <= from)
        return 0;
    return (uint64_t)((unsigned __int128)(to - from) * rate_at(to) >> RATE_SHIFT);
}
