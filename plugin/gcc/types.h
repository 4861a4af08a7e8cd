// Tells the runtime the source type of each block. An allocator's call keeps its tag until late, so
// that the optimiser can still remove the allocation. A wrapper's call may vanish by inlining, so a
// placeholder follows its value instead, until it is known where that comes from.
#ifndef PROF_PLUGIN_GCC_TYPES_H
#define PROF_PLUGIN_GCC_TYPES_H

#include "gcc/gcc.h"

namespace profpass {

// Call before any inlining.
void follow_wrapper_calls(function *body);

// Call after inlining. Hands each placeholder's type to the allocators that its block comes from,
// and drops it unless another call may be the source.
void settle_types(function *body);

// Adds an event after each tagged call that the optimiser has left, once.
void add_type_events(function *body);

// Whether it is a type's placeholder that must not keep a call from becoming a jump.
bool yields_to_tail_call(const gimple *statement);

} // namespace profpass

#endif
