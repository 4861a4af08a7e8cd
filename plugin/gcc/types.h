// Tells the runtime what type each allocation is for.
#ifndef PROF_PLUGIN_GCC_TYPES_H
#define PROF_PLUGIN_GCC_TYPES_H

#include "gcc/gcc.h"

namespace profpass {

// Notes the types in a function just parsed. Later, conversions between pointers are gone.
void tag_allocations(tree declaration);

// Adds an event after each tagged call that the optimiser has left, once.
void add_type_events(function *body);

} // namespace profpass

#endif
