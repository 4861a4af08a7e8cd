/* Which functions must look out for a new thread. The runtime meets most threads where they are
 * created, but not those that libc starts for itself, or that are older than the runtime. */
#ifndef PROF_PLUGIN_THREADS_H
#define PROF_PLUGIN_THREADS_H

#include "abi/tables.h"

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

struct prof_exposure {
    /* Or it is otherwise called by what the unit does not show, as a constructor is. */
    bool address_taken;
    bool has_external_linkage;
    /* An inline or template member function that is neither static nor virtual. */
    bool is_inline_method;
};

/* If not, a function can be a thread's first only through a caller that has no counters. */
bool prof_has_unknown_callers(struct prof_exposure exposure, enum prof_counter_form form);

#ifdef __cplusplus
}
#endif

#endif
