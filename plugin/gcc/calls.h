// Puts a marker before each direct call that the source makes.
#ifndef PROF_PLUGIN_GCC_CALLS_H
#define PROF_PLUGIN_GCC_CALLS_H

#include "gcc/gcc.h"

#include "common/options.h"

namespace profpass {

// Call right after choose_subjects, while the front end can still name what is called.
void mark_calls(const prof_options *options);

} // namespace profpass

#endif
