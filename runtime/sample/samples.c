#include "sample/samples.h"

#include "arch/machine.h"
#include "arch/system.h"
#include "base/memory.h"
#include "base/message.h"
#include "core/feature.h"
#include "core/process.h"
#include "sample/ledger.h"
#include "sample/sampler.h"

/* The frames that a sample may follow, on average: some 15 microseconds' worth. */
enum { FRAME_BUDGET = 512 };

static _Atomic uintptr_t range_start;
static _Atomic uintptr_t range_end;

bool prof_samples_cover_all(void)
{
    return !range_end;
}

bool prof_samples_cover(uintptr_t address)
{
    return !range_end || (address >= range_start && address < range_end);
}

/* A stack that is deeper than the budget stands in for the next such ones, until its cost is made
 * up for. So the time in deep stacks is still right, and sampling cannot take over the program. */
static uint32_t capture_stack(struct prof_sampler *sampler, struct prof_unwinder *unwinder)
{
    struct prof_capture *capture = &sampler->capture;
    prof_capture_begin(capture);
    prof_capture_keep_runtime(capture, unwinder);
    prof_capture_follow(capture, unwinder, FRAME_BUDGET);
    if (sampler->deep_debt > 0)
        sampler->deep_debt -= FRAME_BUDGET;
    if (capture->step != PROF_STEP_CALLER)
        return prof_capture_intern(capture);
    if (sampler->deep_debt <= 0) {
        prof_capture_follow(capture, unwinder, PROF_DEPTH_LIMIT);
        sampler->deep_frame = prof_capture_intern(capture);
        sampler->deep_debt = (int64_t)capture->count - FRAME_BUDGET;
    }
    return sampler->deep_frame;
}

static void record(struct prof_sampler *sampler, struct prof_tick tick, const ucontext_t *context)
{
    struct prof_unwinder unwinder;
    prof_unwind_from_signal(&unwinder, context);
    /* What follows a system call may belong to another function of the source. */
    if (tick.kernel && prof_context_follows_system_call(context))
        unwinder.registers[PROF_REGISTER_ADDRESS] -= PROF_SYSTEM_CALL_SIZE;
    uint32_t frame = capture_stack(sampler, &unwinder);
    prof_sample_table_add(&sampler->samples, (struct prof_sample_key){.frame = frame}, tick.user,
                          tick.kernel);
    PROF_NOTIFY(sampled, frame);
}

void prof_take_sample(const siginfo_t *information, const ucontext_t *context)
{
    /* The context has the mask that the thread returns to. If that blocks the signal, a call such
     * as ppoll has let it in. */
    bool let_in = prof_signal_word(&context->uc_sigmask) & prof_signal_bit(PROF_SAMPLE_SIGNAL);
    prof_local.tick_ended_wait |= let_in;
    struct prof_sampler *sampler = prof_own_sampler();
    if (!sampler)
        return;
    struct prof_tick tick = prof_clock_tick(&sampler->clock, information,
                                            let_in || prof_local.unblocking_sample_signal);
    if (let_in)
        return;
    sampler->seen += tick.charged;
    sampler->kernel += tick.kernel;
    *(tick.from_task_clock ? &sampler->task_clock_user : &sampler->timer_user) += tick.user;
    if (tick.charged && !sampler->clock.task.page)
        prof_pacing_note_tick(&sampler->pacing, prof_scheduler_period());
    if ((tick.user || tick.kernel) && prof_process.recording &&
        prof_samples_cover(prof_context_register(context, PROF_REGISTER_ADDRESS)))
        record(sampler, tick, context);
}

void prof_samples_restart(uintptr_t start, uintptr_t end)
{
    range_start = start;
    range_end = end > start ? end : 0;
    PROF_NOTIFY(forget_time, );
}

static void start_thread(struct prof_thread *thread)
{
    if (!thread->sampler)
        thread->sampler = prof_allocate(sizeof(struct prof_sampler));
    struct prof_sampler *sampler = thread->sampler;
    if (!sampler) {
        prof_note_loss(PROF_LOSS_UNSAMPLED_THREADS, 1, "there was no memory left for them");
        return;
    }
    prof_clock_start(&sampler->clock);
    prof_ledger_open_thread(thread);
}

static void end_thread(struct prof_thread *thread)
{
    struct prof_sampler *sampler = thread->sampler;
    if (!sampler)
        return;
    prof_clock_stop(&sampler->clock);
    prof_pacing_end_window(&sampler->pacing);
    prof_ledger_read_thread(thread);
}

/* A child inherits neither timers nor the task clock's page. */
static void fork_child(void)
{
    for (struct prof_thread *thread = prof_threads(); thread; thread = thread->next)
        if (thread->sampler)
            prof_zero(thread->sampler, sizeof(struct prof_sampler));
    prof_ledger_reset_totals();
    if (prof_local.thread)
        start_thread(prof_local.thread);
}

static unsigned before_write(void)
{
    prof_ledger_settle(!range_end);
    return PROF_RECORDED_STACKS | (range_end ? PROF_RECORDED_RANGE : 0);
}

const struct prof_feature prof_sample_feature = {
    .thread_start = start_thread,
    .thread_end = end_thread,
    .thread_vanished = end_thread,
    .fork_child = fork_child,
    .forget_time = prof_ledger_forget,
    .before_write = before_write,
    .write_records = prof_ledger_write,
};
