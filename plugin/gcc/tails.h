// Keeps tail calls in functions that have marks or events.
#ifndef PROF_PLUGIN_GCC_TAILS_H
#define PROF_PLUGIN_GCC_TAILS_H

#include "gcc/gcc.h"

namespace profpass {

// Call right after GCC has looked for tail calls.
void find_hidden_tail_calls(function *body);

} // namespace profpass

#endif
