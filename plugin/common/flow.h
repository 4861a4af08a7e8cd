/* Chooses where a machine function needs counters.
 *
 * The function is given as runs: stretches of code that, once entered, are left only at their end.
 * What flows into a point flows out of it, so the counts of some runs follow from those of others.
 * The plan puts counters in the cheapest runs that still give every tally. */
#ifndef PROF_PLUGIN_FLOW_H
#define PROF_PLUGIN_FLOW_H

#include "abi/tables.h"
#include "common/tally.h"

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

struct prof_flow;

struct prof_flow *prof_flow_create(void);
void prof_flow_destroy(struct prof_flow *flow);

enum prof_run_flag {
    /* Control may also arrive from elsewhere, or stay here for long: the function's entry, a
     * landing pad, the code after a call that may not return, and every loop header. The last keeps
     * counts right for a thread that is stopped inside a loop. */
    PROF_RUN_OPEN_START = 1,
    /* Control may fail to reach a successor: a return, or anything that may not return. */
    PROF_RUN_OPEN_END = 2,
    /* It has a counter in any case, such as one that adds a loop's total or finds new threads. */
    PROF_RUN_PINNED = 4,
    /* Its counter subtracts. */
    PROF_RUN_COUNTS_DOWN = 8,
    /* It has no room for a counter. It must hold no entries. */
    PROF_RUN_NO_ROOM = 16,
    /* It is the entry, and its count is to be had for nothing, as PROF_INHERITED_COUNTER. */
    PROF_RUN_INHERITED = 32,
};

/* Returns the run's number; they count from 0. The frequency is an estimate, in any one unit. */
size_t prof_flow_add_run(struct prof_flow *flow, double frequency, unsigned flags);

/* Control may pass from the end of one run to the start of another. */
void prof_flow_add_edge(struct prof_flow *flow, size_t from, size_t to);

/* Each pass through the run adds to the tally, so many times. */
void prof_flow_add_entries(struct prof_flow *flow, size_t run, prof_tally tally, int32_t times);

struct prof_plan_term {
    prof_tally tally;
    uint32_t counter;
    int32_t factor;
};

/* Counter N belongs in run runs[N]. */
struct prof_plan {
    const size_t *runs;
    size_t counter_count;
    const struct prof_plan_term *terms;
    size_t term_count;
    bool inherits; /* a term needs PROF_INHERITED_COUNTER */
};

/* Call once. The plan lasts as long as the flow. */
const struct prof_plan *prof_flow_plan(struct prof_flow *flow);

#ifdef __cplusplus
}
#endif

#endif
