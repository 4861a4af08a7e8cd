#include "wait/records.h"

#include "base/message.h"
#include "wait/futexes.h"
#include "wait/watch.h"

/* Less than this part of the time, and what a busy machine can take at the start, is not worth a
 * warning. The report shows it all the same. */
enum { UNPLACED_DIVISOR = 50, UNPLACED_AT_START = 100000000 };

static const struct prof_futex *futex_of(const struct prof_sample *wait)
{
    return wait->key.subject >= PROF_SUBJECT_FIRST_FUTEX ? prof_futex_of(wait->key.subject) : NULL;
}

static uint64_t time_of(const struct prof_sample *wait)
{
    return wait->settled[0] + wait->settled[1];
}

static bool is_holder(const struct prof_sample *wait)
{
    return futex_of(wait) && futex_of(wait)->holder;
}

static void write_stacks(struct prof_writer *writer, uint32_t thread,
                         const struct prof_watch *watch)
{
    for (const struct prof_sample *wait = watch->waits.newest; wait; wait = wait->older) {
        uint64_t time = time_of(wait);
        if (!time || is_holder(wait))
            continue;
        /* Each visit has added the halves of two gaps. */
        PROF_WRITE_NUMBERS(writer, thread, wait->key.frame, (wait->count + 1) / 2, time, 0, time);
        prof_writer_end_record(writer);
    }
    for (const struct prof_sample *wait = watch->queued.newest; wait; wait = wait->older) {
        uint64_t time = time_of(wait);
        if (!time)
            continue;
        PROF_WRITE_NUMBERS(writer, thread, wait->key.frame, wait->count, time, 0, 0, time);
        prof_writer_end_record(writer);
    }
    uint64_t unplaced = watch->hidden_time + watch->unplaced_time;
    if (unplaced) {
        PROF_WRITE_NUMBERS(writer, thread, 0, 0, unplaced, 0, unplaced);
        prof_writer_end_record(writer);
    }
}

static void write_futexes(struct prof_writer *writer, uint32_t thread,
                          const struct prof_watch *watch)
{
    for (const struct prof_sample *wait = watch->waits.newest; wait; wait = wait->older) {
        const struct prof_futex *futex = futex_of(wait);
        if (!futex || !time_of(wait))
            continue;
        PROF_WRITE_NUMBERS(writer, futex->holder ? futex->holder : thread, wait->key.frame,
                           futex->module, futex->address,
                           futex->holder ? PROF_FUTEX_HOLDER : PROF_FUTEX_WAITER, time_of(wait));
        prof_writer_end_record(writer);
    }
}

static void write_losses(struct prof_writer *writer)
{
    uint64_t placed = 0, hidden = 0, missed = 0;
    for (const struct prof_thread *thread = prof_threads(); thread; thread = thread->next) {
        const struct prof_watch *watch = thread->watch;
        if (!watch)
            continue;
        hidden += watch->hidden_time;
        missed += watch->unplaced_time;
        placed += thread->cpu_time;
        for (const struct prof_sample *wait = watch->waits.newest; wait; wait = wait->older)
            placed += is_holder(wait) ? 0 : time_of(wait);
        for (const struct prof_sample *wait = watch->queued.newest; wait; wait = wait->older)
            placed += time_of(wait);
    }
    uint64_t least = (placed + hidden + missed) / UNPLACED_DIVISOR + UNPLACED_AT_START;
    if (hidden > least)
        prof_loss_write(writer, PROF_LOSS_UNPLACED_WAITS, hidden,
                        "waits could not be placed, since /proc/self/task/*/syscall was closed to "
                        "the process, as it is after a change of user or root");
    if (missed > least)
        prof_loss_write(writer, PROF_LOSS_UNPLACED_WAITS, missed,
                        "waits could not be placed, since they were too brief to be seen, or the "
                        "runtime's thread could not run meanwhile");
}

void prof_waits_write(struct prof_writer *writer, enum prof_profile_chunk chunk)
{
    if (chunk == PROF_CHUNK_LOSSES)
        write_losses(writer);
    for (const struct prof_thread *thread = prof_threads(); thread; thread = thread->next) {
        if (thread->watch && chunk == PROF_CHUNK_STACKS)
            write_stacks(writer, thread->number, thread->watch);
        if (thread->watch && chunk == PROF_CHUNK_FUTEXES)
            write_futexes(writer, thread->number, thread->watch);
    }
}
