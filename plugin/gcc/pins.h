// Keeps arithmetic on its own side of a mark. Nothing else ties it there, as it touches no memory.
#ifndef PROF_PLUGIN_GCC_PINS_H
#define PROF_PLUGIN_GCC_PINS_H

#include "gcc/gcc.h"

namespace profpass {

// Call once constants have been propagated, since none gets past a pin.
void pin_values_at_marks(function *body);

} // namespace profpass

#endif
