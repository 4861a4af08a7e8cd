#include "wait/wait.h"

#include "arch/system.h"
#include "base/lock.h"
#include "base/memory.h"
#include "base/message.h"
#include "core/feature.h"
#include "core/helper.h"
#include "core/process.h"
#include "sample/clock.h"
#include "wait/futexes.h"
#include "wait/records.h"
#include "wait/watch.h"

#include <sys/prctl.h>

enum {
    SHORTEST_PERIOD = 200000,
    LONGEST_PAUSE = 100000000,
    /* Whatever the stacks cost, the watcher rests so many times as long as it has worked. */
    REST_FACTOR = 9,
};

/* A thread that has been steady is visited at a part of that time, so that the end of a long wait
 * is still placed to within a hundredth of it. In a large pool, those that have hardly done
 * anything yet get fewer visits. The longest gap is so many periods, or so long for each thread. */
enum {
    STEADY_DIVISOR = 64,
    DORMANT_DIVISOR = 2,
    DORMANT_CHANGES = 3,
    LARGE_POOL = 32,
    LONGEST_GAP_IN_PERIODS = 4,
    LONGEST_GAP_PER_THREAD = 400000,
};

/* These change under the lock. */
static bool switched_on;
static bool is_dozing; /* the watcher must be woken for a new thread */

static atomic_bool program_has_ended;

static struct prof_watch *watch_of(const struct prof_thread *thread)
{
    return switched_on && thread->local ? thread->watch : NULL;
}

static uint64_t between(uint64_t least, uint64_t value, uint64_t most)
{
    return value < least ? least : value > most ? most : value;
}

/* Visits the threads that are due, and returns the time until the next round. */
static uint64_t make_round(uint64_t period)
{
    static uint64_t thread_count;
    uint64_t short_gap = LONGEST_GAP_IN_PERIODS * period;
    uint64_t longest_gap = between(short_gap, thread_count * LONGEST_GAP_PER_THREAD, UINT64_MAX);
    uint64_t pause = between(period, LONGEST_PAUSE, UINT64_MAX);
    uint64_t now = prof_read_clock(CLOCK_MONOTONIC);
    thread_count = 0;
    for (struct prof_thread *thread = prof_threads(); thread; thread = thread->next) {
        struct prof_watch *watch = thread->watch;
        if (watch && !thread->local)
            prof_task_choose(&watch->lookout.task, 0);
        if (!watch_of(thread))
            continue;
        bool is_dormant = ++thread_count > LARGE_POOL && watch->changes < DORMANT_CHANGES;
        uint64_t steady = now - watch->steady_since;
        uint64_t gap =
            between(period, steady / (is_dormant ? DORMANT_DIVISOR : STEADY_DIVISOR), longest_gap);
        if (gap <= short_gap || now - watch->time >= gap * 3 / 4)
            prof_watch_visit(thread, period, gap <= short_gap);
        pause = between(0, watch->steady_since >= now ? period : gap, pause);
    }
    is_dozing = pause > short_gap;
    return pause;
}

/* Random pauses, without the slack by which the kernel joins timers, keep the visits from falling
 * into step with the program. */
static void keep_watch(struct prof_helper *helper)
{
    PROF_SYSTEM(prctl, PR_SET_TIMERSLACK, 1);
    prof_tasks_keep_files(!helper->shares_descriptors);
    uint64_t earlier_time = 0;
    uint64_t pause = 0;
    do {
        uint64_t period = prof_clock_period();
        prof_lock();
        pause = period ? make_round(between(SHORTEST_PERIOD, period, UINT64_MAX)) : LONGEST_PAUSE;
        prof_unlock();
        pause = between(pause, (helper->cpu_time - earlier_time) * REST_FACTOR, UINT64_MAX);
        earlier_time = helper->cpu_time;
    } while (prof_helper_wait(helper, pause / 2 + prof_random_below(pause)));
    prof_lock();
    for (struct prof_thread *thread = prof_threads(); thread; thread = thread->next)
        if (thread->watch)
            prof_task_choose(&((struct prof_watch *)thread->watch)->lookout.task, 0);
    prof_unlock();
}

static struct prof_helper watcher = {.run = keep_watch, .private_descriptors = true};

static void begin_watching(struct prof_thread *thread, bool is_new)
{
    if (!prof_watch_begin(thread, is_new))
        prof_note_loss(PROF_LOSS_UNSAMPLED_THREADS, 1, "there was no memory left for their waits");
}

static void catch_up(bool counts)
{
    for (struct prof_thread *thread = prof_threads(); thread; thread = thread->next)
        if (watch_of(thread))
            prof_watch_catch_up(thread, counts && prof_clock_period());
}

static void turn(bool on)
{
    prof_lock();
    catch_up(prof_process.recording);
    for (struct prof_thread *thread = prof_threads(); on && thread; thread = thread->next)
        if (thread->local)
            begin_watching(thread, false);
    switched_on = on;
    if (on)
        prof_process.options.clock = PROF_CLOCK_WALL;
    prof_unlock();
}

int prof_waits_switch(bool on)
{
    if (on == switched_on)
        return 0;
    int error = on ? prof_helper_start(&watcher) : 0;
    if (error)
        return error;
    prof_note_loss(PROF_LOSS_SWITCHES, 1, "times that waits were switched on or off in mid-run");
    turn(on);
    if (!on || program_has_ended)
        prof_helper_stop(&watcher);
    else
        prof_helper_wake(&watcher);
    return 0;
}

/* Without the watcher the time still counts, and the report says that it could not be placed. */
static void start_watcher(void)
{
    program_has_ended = false;
    if (switched_on)
        prof_helper_start(&watcher);
}

static void start(const struct prof_run_options *options)
{
    switched_on = options->clock == PROF_CLOCK_WALL && prof_clock_wanted();
    start_watcher();
}

static void stop(void)
{
    program_has_ended = true;
    prof_helper_stop(&watcher);
}

static void start_thread(struct prof_thread *thread)
{
    if (!switched_on)
        return;
    begin_watching(thread, !thread->found_late && thread->id != prof_process.id);
    if (is_dozing)
        prof_helper_wake(&watcher);
}

static void end_thread(struct prof_thread *thread)
{
    if (watch_of(thread))
        prof_watch_catch_up(thread, prof_process.recording && prof_clock_period());
}

static void fork_child(void)
{
    prof_futexes_fork_child();
    for (struct prof_thread *thread = prof_threads(); thread; thread = thread->next)
        if (thread->watch)
            prof_zero(thread->watch, sizeof(struct prof_watch));
    if (switched_on && prof_local.thread)
        begin_watching(prof_local.thread, true);
}

static void change_recording(bool recording)
{
    catch_up(!recording);
}

static void note_sample(uint32_t frame)
{
    struct prof_watch *watch = watch_of(prof_local.thread);
    if (!watch)
        return;
    watch->latest_frame = frame;
    prof_mutexes_note_sample(frame);
}

static unsigned settle(void)
{
    catch_up(prof_process.recording);
    for (struct prof_thread *thread = prof_threads(); thread; thread = thread->next)
        if (thread->watch)
            prof_watch_settle(thread->watch);
    return 0;
}

static void forget(void)
{
    settle();
    for (struct prof_thread *thread = prof_threads(); thread; thread = thread->next) {
        struct prof_watch *watch = thread->watch;
        if (!watch)
            continue;
        prof_sample_table_clear(&watch->waits);
        prof_sample_table_clear(&watch->queued);
        watch->hidden_time = watch->unplaced_time = 0;
    }
}

const struct prof_feature prof_wait_feature = {
    .start = start,
    .thread_start = start_thread,
    .thread_end = end_thread,
    .last_thread_end = stop,
    .fork_child = fork_child,
    .restart_helpers = start_watcher,
    .recording_changed = change_recording,
    .sampled = note_sample,
    .forget_time = forget,
    .before_write = settle,
    .write_records = prof_waits_write,
};
