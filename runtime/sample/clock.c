/* The main thread starts on the task clock, since a busy machine can keep a thread clear of the
 * scheduler's ticks, and so of timers, for a long time. Others start on a timer and move at their
 * first sample: setting up a task clock costs more than an idle or brief thread does, and for a
 * moment takes a descriptor that the thread's creator may be about to get. */
#include "sample/clock.h"

#include "arch/system.h"
#include "base/lock.h"
#include "base/message.h"
#include "core/process.h"
#include "sample/sampler.h"
#include "sample/task_clock.h"

#include <sys/prctl.h>

/* Any shorter, and a thread would do little but take samples. */
enum { SHORTEST_CPU_PERIOD = 25000, SHORTEST_WALL_PERIOD = 100000 };

/* The kernel's struct sigevent. */
struct notification {
    void *value;
    int signal;
    int method;
    int thread;
    int padding[11];
};

/* Its address marks the timers' signals. */
static atomic_uint engines_used;

bool prof_clock_wanted(void)
{
    return prof_process.writes_profile && prof_process.options.rate;
}

/* A little short of the period asked for, by a fraction that is far from any simple ratio, so that
 * samples drift through a program's round cycles instead of locking onto them. */
uint64_t prof_clock_period(void)
{
    bool wall = prof_process.options.clock == PROF_CLOCK_WALL;
    uint64_t shortest = wall ? SHORTEST_WALL_PERIOD : SHORTEST_CPU_PERIOD;
    uint64_t period = UINT64_C(990983006) / prof_process.options.rate;
    return period > shortest ? period : shortest;
}

enum prof_engine prof_clock_engine(void)
{
    if (!prof_clock_wanted())
        return PROF_ENGINE_NONE;
    return engines_used ? (enum prof_engine)engines_used : PROF_ENGINE_TIMER;
}

static void stop_timer(struct prof_sample_clock *clock)
{
    if (clock->has_timer)
        PROF_SYSTEM(timer_delete, clock->timer);
    clock->has_timer = false;
}

static bool start_timer(struct prof_sample_clock *clock)
{
    bool wall = prof_process.options.clock == PROF_CLOCK_WALL;
    struct notification notification = {.value = &engines_used,
                                        .signal = PROF_SAMPLE_SIGNAL,
                                        .method = SIGEV_THREAD_ID,
                                        .thread = (int)PROF_SYSTEM(gettid)};
    clock->has_timer = PROF_SYSTEM(timer_create, wall ? CLOCK_MONOTONIC : CLOCK_THREAD_CPUTIME_ID,
                                   &notification, &clock->timer) == 0;
    struct timespec period = prof_timespec(prof_clock_period());
    /* So the scheduler's first tick interrupts even a brief thread; see brief.h. */
    clock->starts_at_once = !wall;
    struct itimerspec schedule = {.it_interval = period,
                                  .it_value = wall ? period : (struct timespec){.tv_nsec = 1}};
    if (clock->has_timer && PROF_SYSTEM(timer_settime, clock->timer, 0, &schedule, NULL) < 0)
        stop_timer(clock);
    return clock->has_timer;
}

static bool start_task_clock(struct prof_sample_clock *clock)
{
    static atomic_flag reported = ATOMIC_FLAG_INIT;
    bool forced = prof_process.options.engine == PROF_ENGINE_PERF;
    clock->tries_task_clock = false;
    /* Some filters, systemd's among them, answer a forbidden call by killing the process. */
    if (!forced && PROF_SYSTEM(prctl, PR_GET_SECCOMP) > 0)
        return false;
    int error = prof_task_clock_start(clock, prof_clock_period());
    if (!error)
        engines_used |= PROF_ENGINE_PERF;
    else if (forced && !atomic_flag_test_and_set(&reported))
        prof_message("engine=perf: cannot use the task clock: %s; using timers",
                     prof_error_text(error));
    return !error;
}

void prof_clock_start(struct prof_sample_clock *clock)
{
    const struct prof_run_options *options = &prof_process.options;
    if (!prof_clock_wanted())
        return;
    clock->resting = false;
    clock->tries_task_clock =
        options->clock == PROF_CLOCK_CPU && options->engine != PROF_ENGINE_TIMER;
    bool at_once = options->engine == PROF_ENGINE_PERF || PROF_SYSTEM(gettid) == prof_process.id;
    if (at_once && clock->tries_task_clock && start_task_clock(clock))
        return;
    if (start_timer(clock) || (clock->tries_task_clock && start_task_clock(clock)))
        return;
    prof_note_loss(PROF_LOSS_UNSAMPLED_THREADS, 1, "the system had no timer left for a thread");
}

void prof_clock_stop(struct prof_sample_clock *clock)
{
    stop_timer(clock);
    prof_task_clock_stop(clock);
}

static void discard_tick(void)
{
    uint64_t signals = prof_signal_bit(PROF_SAMPLE_SIGNAL);
    siginfo_t information;
    if (PROF_SYSTEM(rt_sigtimedwait, &signals, &information, &(struct timespec){0},
                    sizeof signals) > 0 &&
        !prof_clock_sent(&information))
        prof_send_again(&information);
}

void prof_clock_rest(void)
{
    struct prof_sampler *sampler = prof_own_sampler();
    if (!sampler || sampler->clock.resting || !prof_clock_wanted() || !prof_process_is_own())
        return;
    prof_lock();
    sampler->clock.resting = true;
    prof_clock_stop(&sampler->clock);
    discard_tick();
    prof_unlock();
}

void prof_clock_wake(void)
{
    struct prof_sampler *sampler = prof_own_sampler();
    if (!sampler || !sampler->clock.resting || !prof_process_is_own())
        return;
    prof_lock();
    if (sampler->clock.resting)
        prof_clock_start(&sampler->clock);
    prof_unlock();
}

bool prof_clock_sent(const siginfo_t *information)
{
    if (information->si_signo != PROF_SAMPLE_SIGNAL)
        return false;
    if (information->si_code == SI_TIMER)
        return information->si_value.sival_ptr == &engines_used;
    const struct prof_sampler *sampler = prof_own_sampler();
    return information->si_code == POLL_IN &&
           (!sampler || information->si_fd == sampler->clock.event_descriptor);
}

uint64_t prof_clock_tick(struct prof_sample_clock *clock, const siginfo_t *information)
{
    if (information->si_code != SI_TIMER)
        return prof_clock_period();
    uint64_t periods = (uint64_t)information->si_overrun + !clock->starts_at_once;
    clock->starts_at_once = false;
    if (!periods)
        return 0;
    if (clock->tries_task_clock && start_task_clock(clock))
        stop_timer(clock);
    else if (clock->has_timer && !(engines_used & PROF_ENGINE_TIMER))
        engines_used |= PROF_ENGINE_TIMER;
    return prof_clock_period() * periods;
}
