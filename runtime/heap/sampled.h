/* PROFOPTS=heap: the blocks that heap/byte_sampler.h chooses, each with its stack.
 *
 * One request can pass several layers, as from `new` to malloc. The innermost counts, so that the
 * others can jump to their allocator and need not come back. */
#ifndef PROF_HEAP_SAMPLED_H
#define PROF_HEAP_SAMPLED_H

#include "heap/byte_sampler.h"
#include "heap/sampled_blocks.h"

struct prof_sampled_thread {
    uint64_t countdown;
    uint64_t interval;        /* with which its sampler was started, or 0 */
    uint64_t stops;           /* requests that were not skipped, in the top bits */
    uint64_t latest_progress; /* after the latest sample */
};

extern PROF_THREAD_LOCAL struct prof_sampled_thread prof_sampled_thread
    __attribute__((visibility("hidden")));

/* In bytes, or 0 to sample no more. Each thread follows at its next stop. Needs the lock, and
 * returns false if there is no memory. */
bool prof_sampled_set_interval(uint64_t interval);

/* Changes with each request. If it does during a call, an inner layer has seen the request. */
static inline uint64_t prof_sampled_progress(void)
{
    return prof_sampled_thread.countdown + prof_sampled_thread.stops;
}

/* Most requests need no more than this, which then returns true. */
static inline bool prof_sampled_skip(size_t size)
{
    if (size >= prof_sampled_thread.countdown)
        return false;
    prof_bytes_skip(&prof_sampled_thread.countdown, size);
    return true;
}

/* For the others: how many blocks the request stands for. */
uint32_t prof_sampled_stop(size_t size);

/* For a count other than 0. */
void prof_sampled_allocated(uintptr_t key, size_t size, uint32_t count);

struct prof_release prof_sampled_freed(uintptr_t key);
void prof_sampled_kept(uintptr_t key, struct prof_release release);

/* Whether the account's latest block is also the thread's latest request. */
static inline bool prof_sampled_was_latest(void)
{
    return prof_sampled_thread.latest_progress == prof_sampled_progress();
}

/* In the child of a fork. */
void prof_sampled_clear(void);

#endif
