/* The main thread has the task clock from its start. Others take it up at one of their first ticks:
 * setting it up costs more than an idle or brief thread does. */
#include "sample/clock.h"

#include "arch/system.h"
#include "base/lock.h"
#include "base/message.h"
#include "core/process.h"
#include "sample/sampler.h"

/* Any shorter, and a thread would do little but take samples. */
enum { SHORTEST_PERIOD = 25000 };

/* Shorter than any tick, so that the timer fires at each. */
enum { TIMER_INTERVAL = 1000 };

/* A thread changes to the task clock after so many ticks, on average. Were it always the same, the
 * seam would show in a sum of like threads. */
enum { TICKS_BEFORE_TASK_CLOCK = 4 };

/* Its address marks the timers' signals. */
static atomic_uint engines_used;

bool prof_clock_wanted(void)
{
    return prof_process.writes_profile && (prof_process.options.rate || prof_process.options.live);
}

/* A little short of the period asked for, by a fraction that is far from any simple ratio, so that
 * samples drift through a program's round cycles instead of locking onto them. */
uint64_t prof_clock_period(void)
{
    uint32_t rate = prof_process.options.rate;
    if (!rate)
        return 0;
    uint64_t period = UINT64_C(990983006) / rate;
    return period > SHORTEST_PERIOD ? period : SHORTEST_PERIOD;
}

/* Emulators claim a finer coarse clock than any kernel has, and tick at 100 Hz. */
uint64_t prof_scheduler_period(void)
{
    static _Atomic uint64_t period;
    struct timespec coarse = {0};
    if (!period) {
        PROF_SYSTEM(clock_getres, CLOCK_MONOTONIC_COARSE, &coarse);
        uint64_t claimed = (uint64_t)coarse.tv_nsec;
        period = claimed >= PROF_SECOND / 2000 ? claimed : PROF_SECOND / 100;
    }
    return period;
}

uint64_t prof_random_below(uint64_t limit)
{
    uint64_t bits = prof_read_clock(CLOCK_MONOTONIC) * 0x9e3779b97f4a7c15;
    return ((bits ^ bits >> 32) * 0x9e3779b97f4a7c15 >> 16) % limit;
}

enum prof_engine prof_clock_engine(void)
{
    if (engines_used)
        return (enum prof_engine)engines_used;
    return prof_clock_wanted() && prof_clock_period() ? PROF_ENGINE_TIMER : PROF_ENGINE_NONE;
}

static void stop_timer(struct prof_sample_clock *clock)
{
    if (clock->has_timer)
        PROF_SYSTEM(timer_delete, clock->timer);
    clock->has_timer = false;
}

/* Gives the time that the scheduler has charged to the thread since the last call. */
static struct prof_tick read_charges(struct prof_sample_clock *clock)
{
    uint64_t user = prof_read_clock(prof_thread_clock(0, PROF_CHARGED_USER_TIME));
    uint64_t all = prof_read_clock(prof_thread_clock(0, PROF_CHARGED_TIME));
    /* A sandbox has forbidden the call. */
    if (!all && (clock->charged_user || prof_system_is_filtered()))
        return (struct prof_tick){.user = prof_scheduler_period()};
    struct prof_tick news = {0};
    if (user > clock->charged_user)
        news.user = user - clock->charged_user;
    if (all > user + clock->charged_kernel)
        news.kernel = all - user - clock->charged_kernel;
    clock->charged_user += news.user;
    clock->charged_kernel += news.kernel;
    return news;
}

static bool start_timer(struct prof_sample_clock *clock)
{
    struct prof_timer_event notification = {.value = &engines_used,
                                            .signal = PROF_SAMPLE_SIGNAL,
                                            .method = SIGEV_THREAD_ID,
                                            .thread = (int)PROF_SYSTEM(gettid)};
    clock->has_timer = PROF_SYSTEM(timer_create, prof_thread_clock(0, PROF_CHARGED_TIME),
                                   &notification, &clock->timer) == 0;
    clock->charged_user = clock->charged_kernel = 0;
    read_charges(clock);
    struct itimerspec schedule = {{.tv_nsec = TIMER_INTERVAL}, {.tv_nsec = TIMER_INTERVAL}};
    if (clock->has_timer && PROF_SYSTEM(timer_settime, clock->timer, 0, &schedule, NULL) < 0)
        stop_timer(clock);
    return clock->has_timer;
}

static bool start_task_clock(struct prof_sample_clock *clock, uint64_t period)
{
    static atomic_flag reported = ATOMIC_FLAG_INIT;
    bool forced = prof_process.options.engine == PROF_ENGINE_PERF;
    clock->tries_task_clock = false;
    if (!forced && !prof_task_clock_is_safe())
        return false;
    int error = prof_task_clock_start(&clock->task, period, PROF_SAMPLE_SIGNAL);
    if (!error)
        engines_used |= PROF_ENGINE_PERF;
    else if (forced && !atomic_flag_test_and_set(&reported))
        prof_message("engine=perf: cannot use the task clock: %s; using timers",
                     prof_error_text(error));
    return !error;
}

/* The first sample comes at a random point of its period, or the start of every short run would go
 * unseen. The task clock has no setting for that, so it starts with a period of that length. */
void prof_clock_start(struct prof_sample_clock *clock)
{
    if (!prof_clock_wanted())
        return;
    enum prof_engine engine = prof_process.options.engine;
    uint64_t period = prof_clock_period();
    uint64_t first = period ? prof_random_below(period) : 0;
    clock->resting = false;
    clock->switching = (struct prof_switching){0};
    clock->user_left = clock->kernel_left = (int64_t)first;
    clock->tries_task_clock = engine != PROF_ENGINE_TIMER;
    bool has_timer = start_timer(clock);
    if (period && clock->tries_task_clock &&
        (engine == PROF_ENGINE_PERF || !has_timer || PROF_SYSTEM(gettid) == prof_process.id))
        start_task_clock(clock, first > SHORTEST_PERIOD ? first : SHORTEST_PERIOD);
    if (!has_timer && !clock->task.page)
        prof_note_loss(PROF_LOSS_UNSAMPLED_THREADS, 1, "the system had no timer left for a thread");
}

void prof_clock_stop(struct prof_sample_clock *clock)
{
    stop_timer(clock);
    prof_task_clock_stop(&clock->task);
}

static void discard_ticks(void)
{
    uint64_t signals = prof_signal_bit(PROF_SAMPLE_SIGNAL);
    siginfo_t information;
    while (PROF_SYSTEM(rt_sigtimedwait, &signals, &information, &(struct timespec){0},
                       sizeof signals) > 0) {
        if (!prof_clock_sent(&information)) {
            prof_send_again(&information);
            return;
        }
    }
}

void prof_clock_rest(void)
{
    struct prof_sampler *sampler = prof_own_sampler();
    if (!sampler || sampler->clock.resting || !prof_clock_wanted() || !prof_process_is_own())
        return;
    prof_lock();
    sampler->clock.resting = true;
    prof_clock_stop(&sampler->clock);
    discard_ticks();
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
           (!sampler || information->si_fd == sampler->clock.task.descriptor);
}

static void change_period(struct prof_sample_clock *clock, uint64_t period)
{
    prof_task_clock_stop(&clock->task);
    discard_ticks();
    clock->tries_task_clock = true;
    if (period)
        start_task_clock(clock, period);
}

/* At a low rate, only some ticks become samples, and those stand for a whole period. */
static uint64_t thin_out(int64_t *left, uint64_t time, uint64_t period)
{
    if (period <= prof_scheduler_period())
        return period ? time : 0;
    *left -= (int64_t)time;
    uint64_t due = *left < 0 ? ((uint64_t)(-*left - 1) / period + 1) * period : 0;
    *left += (int64_t)due;
    return due;
}

static bool suits_task_clock(struct prof_sample_clock *clock)
{
    return (clock->task.page || clock->tries_task_clock) &&
           (prof_process.options.engine == PROF_ENGINE_PERF ||
            !prof_switching_is_frequent(&clock->switching));
}

static void choose_engine(struct prof_sample_clock *clock, uint64_t period)
{
    if (suits_task_clock(clock)) {
        if (!clock->task.page && !prof_random_below(TICKS_BEFORE_TASK_CLOCK))
            start_task_clock(clock, period);
        return;
    }
    if (clock->task.page) {
        prof_task_clock_stop(&clock->task);
        clock->tries_task_clock = true;
    }
    if (!(engines_used & PROF_ENGINE_TIMER))
        engines_used |= PROF_ENGINE_TIMER;
}

static struct prof_tick take_timer_tick(struct prof_sample_clock *clock, uint64_t period,
                                        bool held_up)
{
    struct prof_tick news = read_charges(clock);
    /* A tick in user mode is heard of at once. So if there are more, or the program has just let
     * the signal in, they were not spent here. */
    if (news.user + (held_up ? news.kernel : 0) > prof_scheduler_period() * 3 / 2)
        return (struct prof_tick){0};
    struct prof_tick tick = {.kernel = thin_out(&clock->kernel_left, news.kernel, period),
                             .charged = news.user + news.kernel};
    if (!period)
        return tick;
    bool had_task_clock = clock->task.page;
    choose_engine(clock, period);
    if (!had_task_clock || !clock->task.page)
        tick.user = thin_out(&clock->user_left, news.user, period);
    /* At a change, the half of the tick on the other side of it is the task clock's. */
    if (had_task_clock || clock->task.page)
        tick.user /= 2;
    return tick;
}

struct prof_tick prof_clock_tick(struct prof_sample_clock *clock, const siginfo_t *information,
                                 bool held_up)
{
    uint64_t period = prof_clock_period();
    if (information->si_code == SI_TIMER)
        return take_timer_tick(clock, period, held_up);
    if (clock->task.page && clock->task.period != period)
        change_period(clock, period);
    return (struct prof_tick){.user = period, .from_task_clock = true};
}
