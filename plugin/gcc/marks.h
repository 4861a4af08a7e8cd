// MARK regions: see mark/prof.h, and prof_module.region_slot.
#ifndef PROF_PLUGIN_GCC_MARKS_H
#define PROF_PLUGIN_GCC_MARKS_H

#include "gcc/gcc.h"

#include "gcc/subjects.h"

namespace profpass {

// Reports a name that is used twice in one file.
void check_marks(function *body);

// A coroutine has no room to keep its current mark while it is suspended. Where that can only be
// one mark, this makes it current again on resumption. Call while suspensions are still calls.
void carry_marks_over_suspensions(function *body);

bool has_marks(function *body);

// Call before the function is in SSA form.
void instrument_marks(function *body, const Subject &subject);

void lower_marks(function *body);

} // namespace profpass

#endif
