/* Probes, as seen by what counts every call: the call tree. It hears of entries and tail calls, and
 * never of returns. */
#ifndef PROF_PROBE_COUNTER_H
#define PROF_PROBE_COUNTER_H

#include "probe/body.h"
#include "probe/patch.h"

/* The first two run inside probes, as the functions of struct prof_observer do. */
struct prof_counter {
    /* A probe of any role but PROF_BODY_COLD has been reached. */
    void (*enter)(const struct prof_body *body, const uintptr_t *slot, const uint64_t *registers);
    /* The jump at slot[0] is about to make a tail call. */
    void (*jump)(const uintptr_t *slot, const uint64_t *registers);

    /* Some functions have become followed, or have been loaded or unloaded. Runs under the lock. */
    void (*review)(void);

    /* Where probes of each kind lead; null for those that have no fast path. One may hand any call
     * on to the trampolines of probe/calls.h, and must do so if its function is followed. */
    prof_code fast_paths[PROF_TARGET_COUNT];
};

/* Null until it is set, and then it stays. */
extern const struct prof_counter *prof_probe_counter __attribute__((visibility("hidden")));

/* Returns false if it is too late, because probes already lead to the observer. Needs the lock. */
bool prof_probe_set_counter(const struct prof_counter *counter);

/* Whether to probe every function, or only those that are followed. Needs the lock and a counter.
 */
void prof_probe_everything(bool everything);

#endif
