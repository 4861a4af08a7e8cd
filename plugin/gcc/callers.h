// What follows for a function from who may call it.
#ifndef PROF_PLUGIN_GCC_CALLERS_H
#define PROF_PLUGIN_GCC_CALLERS_H

#include "gcc/gcc.h"

#include "abi/tables.h"

namespace profpass {

// Notes the ifunc resolvers and all that they call, which run before threads have storage.
void find_resolvers();

// Call after inlining has been decided and before the first function is compiled.
void find_thread_starts();

prof_counter_form counter_form(tree declaration);

// Whether it could be the first function with counters to run on a thread.
bool may_start_thread(tree declaration);

} // namespace profpass

#endif
