// Reports the blocks of a program's own allocators: see common/allocators.h.
#ifndef PROF_PLUGIN_GCC_ALLOCATORS_H
#define PROF_PLUGIN_GCC_ALLOCATORS_H

#include "gcc/gcc.h"

#include "common/options.h"

namespace profpass {

// Until this is called, no function is taken for one.
void choose_allocators(const prof_options *options);

// Adds placeholders, before the function is in SSA form. Call it after follow_wrapper_calls, so
// that a block is reported before its type.
void report_allocators(function *body);

} // namespace profpass

#endif
