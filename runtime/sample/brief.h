/* Threads that end within one tick of the scheduler, which is when CPU timers fire.
 *
 * Most of them are never interrupted. Those that are form a fair sample of all, so they are given
 * the time of the others. No more is handed out than was used, and totals stay true. All of this is
 * async-signal-safe. */
#ifndef PROF_SAMPLE_BRIEF_H
#define PROF_SAMPLE_BRIEF_H

#include "sample/table.h"

/* All zero as a thread starts. */
struct prof_brief_life {
    struct prof_sample_key place; /* where it was first interrupted */
    bool has_place;
    uint64_t sampled_time;
};

void prof_brief_note(struct prof_brief_life *life, const struct prof_sample_key *place,
                     uint64_t time);

/* The calling thread is ending. Returns the time to add at its place, or 0. Needs the lock. */
uint64_t prof_brief_settle(const struct prof_brief_life *life);

/* Drops the time that has yet to be handed out. Needs the lock. */
void prof_brief_forget(void);

#endif
