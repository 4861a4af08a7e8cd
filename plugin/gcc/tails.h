// Keeps tail calls in functions that have marks or events.
#ifndef PROF_PLUGIN_GCC_TAILS_H
#define PROF_PLUGIN_GCC_TAILS_H

#include "gcc/gcc.h"

namespace profpass {

// Call right before GCC looks for tail calls, since it would refuse a musttail call that a way out
// follows. Call one of the other two right after.
void excuse_required_tail_calls(function *body);

void find_hidden_tail_calls(function *body);
// Only those marked musttail, for a function that gets no others.
void find_required_tail_calls(function *body);

} // namespace profpass

#endif
