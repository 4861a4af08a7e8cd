#include "heap/history.h"

#include "core/cycles.h"
#include "core/process.h"

enum { PERIOD_COUNT = 512, FIRST_PERIOD_BITS = 16 };

static struct period {
    int64_t last, highest;
} periods[PERIOD_COUNT];

static size_t current;
static unsigned period_bits;
static uint64_t first_ticks, first_time;
static atomic_bool is_busy;

void prof_heap_history_start(void)
{
    periods[current = 0] = (struct period){0};
    period_bits = FIRST_PERIOD_BITS;
    first_ticks = prof_read_cycles();
    first_time = prof_process_age();
    is_busy = false;
}

static void extend(struct period *period, struct period later)
{
    period->last = later.last;
    if (later.highest > period->highest)
        period->highest = later.highest;
}

static void double_periods(void)
{
    for (size_t index = 1; index <= current; index++) {
        if (index % 2)
            extend(&periods[index / 2], periods[index]);
        else
            periods[index / 2] = periods[index];
    }
    current /= 2;
    period_bits++;
}

/* Processors' ticks may differ a little. */
static uint64_t elapsed_ticks(void)
{
    int64_t ticks = (int64_t)(prof_read_cycles() - first_ticks);
    return ticks > 0 ? (uint64_t)ticks : 1;
}

static void add_size(uint64_t ticks, int64_t size)
{
    while (ticks >> period_bits >= PERIOD_COUNT)
        double_periods();
    for (; current < ticks >> period_bits; current++)
        periods[current + 1] = (struct period){periods[current].last, periods[current].last};
    extend(&periods[current], (struct period){size, size});
}

bool prof_heap_history_note(int64_t size)
{
    if (atomic_exchange_explicit(&is_busy, true, memory_order_acquire))
        return false;
    add_size(elapsed_ticks(), size);
    atomic_store_explicit(&is_busy, false, memory_order_release);
    return true;
}

static uint64_t unsigned_size(int64_t size)
{
    return size > 0 ? (uint64_t)size : 0;
}

/* A crash may have stopped a thread in the midst of a note, so this cannot wait for one. */
void prof_heap_history_write(struct prof_writer *writer, int64_t size)
{
    bool is_held = !atomic_exchange(&is_busy, true);
    uint64_t ticks = elapsed_ticks(), now = prof_process_age();
    if (is_held)
        add_size(ticks, size);
    double period_time =
        (double)(now - first_time) / (double)ticks * (double)(UINT64_C(1) << period_bits);
    PROF_WRITE_NUMBERS(writer, first_time, 0, 0);
    prof_writer_end_record(writer);
    for (size_t index = 0, last = current; index <= last; index++) {
        uint64_t time = first_time + (uint64_t)(period_time * (double)(index + 1));
        PROF_WRITE_NUMBERS(writer, index == last || time > now ? now : time,
                           unsigned_size(periods[index].last),
                           unsigned_size(periods[index].highest));
        prof_writer_end_record(writer);
    }
    if (is_held)
        is_busy = false;
}
