#include "common/threads.h"

/* Any other inline function may be started as a thread by a unit that this one cannot see, but an
 * inline method can be reached only from C++ code that has a copy of its own. Libraries take no
 * such chance, as they do get called from code that was not instrumented. */
bool prof_has_unknown_callers(struct prof_exposure exposure, enum prof_counter_form form)
{
    if (exposure.address_taken)
        return true;
    return exposure.has_external_linkage &&
           !(exposure.is_inline_method && form == PROF_COUNTERS_DIRECT);
}
