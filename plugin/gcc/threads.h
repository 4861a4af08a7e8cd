// What follows for a function from who may call it, and whom it calls.
#ifndef PROF_PLUGIN_GCC_THREADS_H
#define PROF_PLUGIN_GCC_THREADS_H

#include "gcc/gcc.h"

#include "abi/tables.h"

namespace profpass {

// Notes the ifunc resolvers and all that they call, which run before threads have storage.
void find_resolvers();

// Call once small functions have been inlined: find_thread_switches cannot see into bodies.
void note_assembly(function *body);

// Call these after inlining has been decided and before the first function is compiled.
void find_thread_starts();
void find_thread_switches();

prof_counter_form counter_form(tree declaration);

// Whether it could be the first function with counters to run on a thread.
bool may_start_thread(tree declaration);

// Whether the statement could end on another thread than it began on, as swapcontext can.
bool may_switch_threads(const gimple *statement);

} // namespace profpass

#endif
