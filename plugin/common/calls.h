/* Which calls of functions without a record have their call sites counted. */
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

bool prof_counts_calls_of(const struct prof_options *options, const struct prof_callee *callee);

#ifdef __cplusplus
}
#endif

#endif
