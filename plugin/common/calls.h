/* Rules for the calls of functions that have no record. */
#ifndef PROF_PLUGIN_CALLS_H
#define PROF_PLUGIN_CALLS_H

#include "common/options.h"

#ifdef __cplusplus
extern "C" {
#endif

struct prof_callee {
    struct prof_names names;
    const char *identifier; /* as the source spells it, without any scope */
    bool is_library;        /* declared by a system header, or by the compiler itself */
    bool is_const;          /* it depends on nothing but its arguments' values */
    bool returns_twice;
};

/* Whether its call sites are counted. */
bool prof_counts_calls_of(const struct prof_options *options, const struct prof_callee *callee);

/* Whether the linkage name is that of free or of a global operator delete. */
bool prof_is_deallocator(const char *name);

/* Whether it is that of a standard function which comes back soon, unless it faults as any access
 * to memory may. A call of one need not end a run. */
bool prof_surely_returns(const char *name);

#ifdef __cplusplus
}
#endif

#endif
