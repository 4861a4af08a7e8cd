// Marks and scopes. A function that has any keeps the record of abi/marks.h up to date.
#ifndef PROF_PLUGIN_GCC_MARKS_H
#define PROF_PLUGIN_GCC_MARKS_H

#include "gcc/gcc.h"

#include "gcc/subjects.h"

namespace profpass {

bool has_marks(function *body);

// Call before the function is in SSA form, once it has its resume events.
void instrument_marks(function *body, const Subject &subject);

// For PLUGIN_OVERRIDE_GATE. A part that GCC split off a function could not reach its record.
void keep_marks_together(void *runs, void *);

void lower_marks(function *body);

} // namespace profpass

#endif
