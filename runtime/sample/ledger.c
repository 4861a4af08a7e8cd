#include "sample/ledger.h"

#include "arch/system.h"
#include "base/message.h"
#include "core/helper.h"
#include "core/recording.h"
#include "sample/sampler.h"

/* Less than these parts of the CPU time, or than a few ticks, are not worth a warning. */
enum { UNSAMPLED_TICKS = 5, UNSAMPLED_DIVISOR = 50, PACED_DIVISOR = 20 };

static struct {
    uint64_t recorded; /* by known threads, up to the last settlement */
    uint64_t pooled_unplaced;
    uint64_t unknown;
    uint64_t skewed;
    uint64_t helpers_mark;
} totals;

void prof_ledger_open_thread(struct prof_thread *thread)
{
    struct prof_sampler *sampler = thread->sampler;
    sampler->exact_mark = thread->cpu_time_end;
    sampler->charged_mark = sampler->clock.charged_user + sampler->clock.charged_kernel;
}

static double advance(uint64_t *mark, uint64_t now)
{
    uint64_t progress = now > *mark ? now - *mark : 0;
    *mark += progress;
    return (double)progress;
}

void prof_ledger_read_thread(struct prof_thread *thread)
{
    struct prof_sampler *sampler = thread->sampler;
    prof_thread_read_time(thread);
    uint64_t charged = prof_read_clock(prof_thread_clock(thread->id, PROF_CHARGED_TIME));
    if (charged || thread->cpu_time_end > sampler->exact_mark) {
        sampler->account.exact += advance(&sampler->exact_mark, thread->cpu_time_end);
        sampler->account.charged += advance(&sampler->charged_mark, charged);
        return;
    }
    /* The thread is gone, or a sandbox forbids reading clocks. */
    double seen = (double)sampler->seen - sampler->account.charged;
    sampler->account.exact += seen > 0 ? seen : 0;
    sampler->account.charged += seen > 0 ? seen : 0;
}

static void close_account(struct prof_thread *thread)
{
    struct prof_sampler *sampler = thread->sampler;
    if (thread->local)
        prof_ledger_read_thread(thread);
    sampler->account.seen = (double)atomic_exchange(&sampler->seen, 0);
    sampler->account.task_clock_user = (double)atomic_exchange(&sampler->task_clock_user, 0);
    sampler->account.timer_user = (double)atomic_exchange(&sampler->timer_user, 0);
    sampler->account.kernel = (double)atomic_exchange(&sampler->kernel, 0);
}

static struct prof_scale scale_of(const struct prof_account *account)
{
    return prof_account_scale(account, (double)prof_scheduler_period(),
                              (double)prof_clock_period());
}

static bool is_pooled(const struct prof_account *account)
{
    return account->exact < (double)(PROF_TICKS_TO_SCALE * prof_scheduler_period());
}

static void apply(struct prof_sampler *sampler, const struct prof_scale *scale)
{
    const struct prof_account *account = &sampler->account;
    double weight = account->task_clock_user + account->timer_user;
    double user =
        account->task_clock_user * scale->task_clock_user + account->timer_user * scale->timer_user;
    prof_sample_table_settle(&sampler->samples, weight > 0 ? user / weight : 1, scale->kernel);
    sampler->account = (struct prof_account){0};
}

/* Accounts cover pauses too. */
static uint64_t recorded_part(double time, double recorded, double exact)
{
    return (uint64_t)(recorded < exact ? time * recorded / exact : time);
}

/* Threads that the runtime never met, and the first and last moments of the others. */
static uint64_t unknown_time(struct prof_cpu_time used)
{
    uint64_t known = totals.recorded + prof_helpers_time() - totals.helpers_mark;
    uint64_t all = used.user + used.system;
    return all > known + prof_scheduler_period() ? all - known : 0;
}

static void note_skew(const struct prof_account *account, double recorded)
{
    if (prof_clock_engine() & PROF_ENGINE_TIMER &&
        prof_account_is_skewed(account, (double)prof_scheduler_period()))
        totals.skewed += (uint64_t)recorded;
}

void prof_ledger_settle(bool whole)
{
    /* First, or what the threads use meanwhile would be unknown now, and count again later. */
    struct prof_cpu_time used = prof_recording_time();
    struct prof_account pool = {0};
    for (struct prof_thread *thread = prof_threads(); thread; thread = thread->next) {
        struct prof_sampler *sampler = thread->sampler;
        if (sampler)
            close_account(thread);
        if (sampler && is_pooled(&sampler->account))
            prof_account_add(&pool, &sampler->account);
    }
    struct prof_scale pool_scale = scale_of(&pool);
    double pool_recorded = 0;
    for (struct prof_thread *thread = prof_threads(); thread; thread = thread->next) {
        struct prof_sampler *sampler = thread->sampler;
        if (!sampler)
            continue;
        double recorded = advance(&sampler->recorded_mark, thread->cpu_time);
        totals.recorded += (uint64_t)recorded;
        bool pooled = is_pooled(&sampler->account);
        struct prof_scale scale = pooled ? pool_scale : scale_of(&sampler->account);
        if (pooled)
            pool_recorded += recorded;
        else if (whole)
            sampler->unplaced_time +=
                recorded_part(scale.unplaced, recorded, sampler->account.exact);
        if (!pooled)
            note_skew(&sampler->account, recorded);
        apply(sampler, &scale);
    }
    note_skew(&pool, pool_recorded);
    if (!whole)
        return;
    totals.pooled_unplaced += recorded_part(pool_scale.unplaced, pool_recorded, pool.exact);
    uint64_t unknown = unknown_time(used);
    totals.unknown = unknown > totals.unknown ? unknown : totals.unknown;
}

static void write_unplaced(struct prof_writer *writer, uint32_t thread, uint64_t time)
{
    if (!time || prof_clock_engine() == PROF_ENGINE_NONE)
        return;
    PROF_WRITE_NUMBERS(writer, thread, 0, 0, time);
    prof_writer_end_record(writer);
}

static void write_stacks(struct prof_writer *writer)
{
    for (const struct prof_thread *thread = prof_threads(); thread; thread = thread->next) {
        const struct prof_sampler *sampler = thread->sampler;
        if (!sampler)
            continue;
        for (const struct prof_sample *each = sampler->samples.newest; each; each = each->older) {
            if (!prof_sample_is_settled(each))
                continue;
            PROF_WRITE_NUMBERS(writer, thread->number, each->key.frame, each->count,
                               each->settled[0] + each->settled[1], each->settled[1]);
            prof_writer_end_record(writer);
        }
        write_unplaced(writer, thread->number, sampler->unplaced_time);
    }
    write_unplaced(writer, 0, totals.pooled_unplaced + totals.unknown);
}

static void write_losses(struct prof_writer *writer)
{
    uint64_t unplaced = 0;
    uint64_t paced = 0;
    for (const struct prof_thread *thread = prof_threads(); thread; thread = thread->next) {
        const struct prof_sampler *sampler = thread->sampler;
        unplaced += sampler ? sampler->unplaced_time : 0;
        paced += sampler ? prof_pacing_time(&sampler->pacing) : 0;
    }
    uint64_t all = totals.recorded + totals.unknown;
    uint64_t least = all / UNSAMPLED_DIVISOR + UNSAMPLED_TICKS * prof_scheduler_period();
    if (unplaced > least)
        prof_loss_write(writer, PROF_LOSS_UNSAMPLED_TIME, unplaced,
                        "threads had SIGURG blocked, or ran only between the scheduler's ticks");
    if (totals.pooled_unplaced + totals.unknown > least)
        prof_loss_write(writer, PROF_LOSS_UNSAMPLED_TIME, totals.pooled_unplaced + totals.unknown,
                        "no sample could be taken as threads started and ended, in very brief "
                        "ones, or in those that the runtime never met");
    paced = paced > totals.skewed ? paced : totals.skewed;
    if (paced > all / PACED_DIVISOR)
        prof_loss_write(writer, PROF_LOSS_PACED, paced,
                        "the program kept step with the scheduler's tick, so the shares of that "
                        "time cannot be trusted; allow perf_event_open and set "
                        "PROFOPTS=engine=perf for right ones");
}

void prof_ledger_write(struct prof_writer *writer, enum prof_profile_chunk chunk)
{
    if (chunk == PROF_CHUNK_STACKS)
        write_stacks(writer);
    else if (chunk == PROF_CHUNK_LOSSES && prof_clock_engine() != PROF_ENGINE_NONE)
        write_losses(writer);
}

void prof_ledger_forget(void)
{
    prof_ledger_settle(false);
    for (struct prof_thread *thread = prof_threads(); thread; thread = thread->next) {
        struct prof_sampler *sampler = thread->sampler;
        if (!sampler)
            continue;
        prof_sample_table_clear(&sampler->samples);
        sampler->unplaced_time = 0;
    }
    prof_ledger_reset_totals();
}

void prof_ledger_reset_totals(void)
{
    totals.recorded = totals.pooled_unplaced = totals.unknown = totals.skewed = 0;
    totals.helpers_mark = prof_helpers_time();
}
