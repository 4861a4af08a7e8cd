// Turns a function's markers into as few counters as will do.
#ifndef PROF_PLUGIN_GCC_COUNTERS_H
#define PROF_PLUGIN_GCC_COUNTERS_H

#include "gcc/gcc.h"

namespace profpass {

void lower_markers(function *body);

// Returns, once, the assembly that the function just lowered needs before its prologue. There the
// red zone is still empty, so the test for a new thread can call without a frame.
std::string take_entry_counter();

} // namespace profpass

#endif
