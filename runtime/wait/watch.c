#include "wait/watch.h"

#include "arch/system.h"
#include "base/memory.h"
#include "core/process.h"
#include "sample/samples.h"
#include "wait/futexes.h"

enum { CERTAIN, ESTIMATED };

/* Past this factor, the waits that were seen say too little of the others. */
#define LARGEST_FACTOR 2.0

#define LONGEST_UNWATCHED (PROF_SECOND / 20)

static uint64_t read_cpu_time(const struct prof_thread *thread)
{
    return prof_read_clock(prof_thread_clock(thread->id, PROF_EXACT_TIME));
}

bool prof_watch_begin(struct prof_thread *thread, bool is_new)
{
    if (!thread->watch)
        thread->watch = prof_allocate(sizeof(struct prof_watch));
    struct prof_watch *watch = thread->watch;
    if (!watch)
        return false;
    watch->time = watch->steady_since = prof_read_clock(CLOCK_MONOTONIC);
    watch->sighting = (struct prof_sighting){.cpu_time = read_cpu_time(thread)};
    watch->holder = (struct prof_sample_key){0};
    watch->latest_frame = 0;
    watch->queueing = (struct prof_queueing){0};
    watch->knows_queueing = is_new;
    watch->queued_ahead = 0;
    return true;
}

static void add(struct prof_watch *watch, struct prof_sample_key key, size_t part, uint64_t time)
{
    prof_sample_table_add(&watch->waits, key, part == CERTAIN ? time : 0,
                          part == CERTAIN ? 0 : time);
}

/* A holder's entry lies in the waiter's table, so that both are scaled alike. */
static void add_sighting(struct prof_watch *watch, size_t part, uint64_t time)
{
    if (watch->sighting.activity != PROF_BLOCKED)
        return;
    watch->pending[part] += time;
    if (!watch->sighting.is_wanted)
        return;
    add(watch, watch->sighting.place, part, time);
    if (watch->holder.subject)
        add(watch, watch->holder, part, time);
}

/* A holder that runs cannot be unwound from here, but its own samples have noted where it is while
 * it has the mutex. */
static struct prof_sample_key find_holder(uintptr_t mutex, uint64_t now)
{
    struct prof_holder holder;
    struct prof_thread *owner = prof_mutex_find_owner(mutex, now, &holder);
    struct prof_watch *watch = owner ? owner->watch : NULL;
    if (watch) {
        struct prof_sighting sighting = prof_sight(&watch->lookout, owner->id, false);
        if (sighting.activity == PROF_BLOCKED && sighting.mutex != mutex)
            holder = (struct prof_holder){owner->number, sighting.place.frame};
        else if (!holder.thread)
            holder.thread = owner->number;
    }
    if (!holder.thread)
        return (struct prof_sample_key){0};
    return (struct prof_sample_key){holder.frame, prof_futex_subject(mutex, holder.thread)};
}

/* The time since the latest visit that the thread has spent waiting for a processor. The kernel
 * adds a wait to its figure only at the end, and never the time that a hypervisor takes. */
static uint64_t read_queued(struct prof_watch *watch, bool stayed_awake, uint64_t idle,
                            bool *switched)
{
    struct prof_queueing earlier = watch->queueing;
    bool knew = watch->knows_queueing;
    watch->knows_queueing = prof_task_read_queueing(&watch->lookout.task, &watch->queueing);
    if (!knew || !watch->knows_queueing)
        return stayed_awake ? idle : 0;
    *switched = watch->queueing.turns != earlier.turns;
    if (stayed_awake && !*switched) {
        watch->queued_ahead += idle;
        return idle;
    }
    uint64_t queued = watch->queueing.time - earlier.time;
    uint64_t counted = queued < watch->queued_ahead ? queued : watch->queued_ahead;
    watch->queued_ahead = *switched ? 0 : watch->queued_ahead - counted;
    return queued - counted;
}

static void add_queued(struct prof_watch *watch, uint64_t least)
{
    if (watch->queued_left < least || !watch->queued_left)
        return;
    if (prof_samples_cover_all())
        prof_sample_table_add(&watch->queued,
                              (struct prof_sample_key){.frame = watch->latest_frame},
                              watch->queued_left, 0);
    watch->queued_left = 0;
}

struct visit {
    uint64_t time;
    struct prof_sighting sighting;
    struct prof_sample_key holder;
    uint64_t queued;
};

static bool stood_still(const struct prof_watch *watch, const struct prof_sighting *sighting)
{
    return sighting->cpu_time == watch->sighting.cpu_time && sighting->activity != PROF_RUNNING &&
           sighting->activity == watch->sighting.activity;
}

/* Slightly negative at times, since the two clocks are not read at once. */
static int64_t idle_time(const struct prof_watch *watch, const struct visit *visit)
{
    return (int64_t)(visit->time - watch->time) -
           (int64_t)(visit->sighting.cpu_time - watch->sighting.cpu_time);
}

static void account(struct prof_watch *watch, const struct visit *visit, bool counts)
{
    size_t part = stood_still(watch, &visit->sighting) ? CERTAIN : ESTIMATED;
    uint64_t elapsed = visit->time - watch->time;
    if (counts) {
        int64_t blocked = idle_time(watch, visit) - (int64_t)visit->queued;
        watch->queued_left += visit->queued;
        watch->blocked += blocked;
        if (visit->sighting.activity == PROF_HIDDEN && blocked > 0) {
            watch->pending[CERTAIN] += (uint64_t)blocked;
            watch->hidden_time += prof_samples_cover_all() ? (uint64_t)blocked : 0;
        }
        add_sighting(watch, part, elapsed / 2);
    }
    watch->time = visit->time;
    watch->sighting = visit->sighting;
    watch->holder = visit->holder;
    if (counts)
        add_sighting(watch, part, elapsed - elapsed / 2);
}

void prof_watch_visit(struct prof_thread *thread, uint64_t period, bool thorough)
{
    struct prof_watch *watch = thread->watch;
    struct visit visit = {.time = prof_read_clock(CLOCK_MONOTONIC)};
    visit.sighting = prof_sight(&watch->lookout, thread->id, thorough);
    if (visit.sighting.cpu_time < watch->sighting.cpu_time)
        return;
    if (visit.sighting.mutex)
        visit.holder = find_holder(visit.sighting.mutex, visit.time);
    if (!stood_still(watch, &visit.sighting)) {
        bool awake =
            watch->sighting.activity == PROF_RUNNING && visit.sighting.activity == PROF_RUNNING;
        int64_t idle = idle_time(watch, &visit);
        bool switched = false;
        visit.queued = read_queued(watch, awake, idle > 0 ? (uint64_t)idle : 0, &switched);
        /* To be preempted is no change, nor is a pause so long that the watcher has shared it. */
        int64_t unseen = switched ? idle - (int64_t)visit.queued : 0;
        if (!awake || (unseen > (int64_t)period / 16 && unseen < (int64_t)period * 16)) {
            watch->steady_since = visit.time;
            watch->changes++;
        }
    }
    account(watch, &visit, prof_process.recording);
    if (visit.sighting.activity == PROF_BLOCKED && !watch->latest_frame)
        watch->latest_frame = visit.sighting.place.frame;
    if (watch->latest_frame || visit.sighting.activity == PROF_HIDDEN)
        add_queued(watch, period);
    if (visit.sighting.activity == PROF_BLOCKED)
        watch->latest_frame = visit.sighting.place.frame;
}

void prof_watch_catch_up(struct prof_thread *thread, bool counts)
{
    struct prof_watch *watch = thread->watch;
    struct visit visit = {prof_read_clock(CLOCK_MONOTONIC), watch->sighting, watch->holder, 0};
    uint64_t cpu_time = read_cpu_time(thread);
    if (cpu_time < watch->sighting.cpu_time)
        return;
    if (cpu_time > watch->sighting.cpu_time) {
        bool hidden = watch->sighting.activity == PROF_HIDDEN;
        visit.sighting = (struct prof_sighting){.activity = hidden ? PROF_HIDDEN : PROF_RUNNING,
                                                .cpu_time = cpu_time};
    }
    /* What was not seen to block has more likely been preempted, unless nobody was watching. */
    if (watch->sighting.activity == PROF_RUNNING && watch->latest_frame &&
        idle_time(watch, &visit) > 0 && visit.time - watch->time < LONGEST_UNWATCHED) {
        visit.queued = (uint64_t)idle_time(watch, &visit);
        watch->queued_ahead += visit.queued;
    }
    account(watch, &visit, counts);
    add_queued(watch, 0);
}

void prof_watch_settle(struct prof_watch *watch)
{
    double exact = watch->blocked > 0 ? (double)watch->blocked : 0;
    double certain = (double)watch->pending[CERTAIN];
    double estimated = (double)watch->pending[ESTIMATED];
    double factor = estimated > 0 ? (exact - certain) / estimated : 1;
    if (factor > LARGEST_FACTOR)
        factor = LARGEST_FACTOR;
    if (factor < 1 / LARGEST_FACTOR)
        factor = 1 / LARGEST_FACTOR;
    /* Even a certain wait may have ended unseen, in a wait for a processor. */
    double placed = certain + estimated * factor;
    double shrink = placed > exact ? exact / placed : 1;
    prof_sample_table_settle(&watch->waits, shrink, shrink * factor);
    prof_sample_table_settle(&watch->queued, 1, 1);
    if (placed < exact && prof_samples_cover_all())
        watch->unplaced_time += (uint64_t)(exact - placed);
    watch->blocked -= (int64_t)exact;
    watch->pending[CERTAIN] = watch->pending[ESTIMATED] = 0;
}
