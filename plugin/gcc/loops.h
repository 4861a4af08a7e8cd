// Takes markers out of loops that are sure to end soon, so that GCC may still vectorise or remove
// these loops. Any other loop counts in memory, where a signal or a snapshot finds all its calls.
// While a loop owes its totals, their pending tallies say so.
#ifndef PROF_PLUGIN_GCC_LOOPS_H
#define PROF_PLUGIN_GCC_LOOPS_H

#include "gcc/gcc.h"

namespace profpass {

void hoist_markers(function *body);

} // namespace profpass

#endif
