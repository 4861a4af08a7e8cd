// Samples follow the stack by the unwind tables, so every function gets them. One that would have
// had none still stops an exception or a thread's cancellation, as it did.
#ifndef PROF_PLUGIN_GCC_UNWINDING_H
#define PROF_PLUGIN_GCC_UNWINDING_H

#include "gcc/gcc.h"

namespace profpass {

// Call it before GCC settles its options.
void require_unwind_tables();

// Works on the final instructions.
void bar_unwinding(function *body);

} // namespace profpass

#endif
