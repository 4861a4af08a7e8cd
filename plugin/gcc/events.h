// The events of abi/module.h.
#ifndef PROF_PLUGIN_GCC_EVENTS_H
#define PROF_PLUGIN_GCC_EVENTS_H

#include "gcc/gcc.h"

namespace profpass {

// These make a source function report events. Call them before it is in SSA form.
void report_entry_and_exit(function *body, tree description);
void report_resumptions(function *body, tree description);

// Turns each event's placeholder into a conditional call. Returns whether there was one.
bool lower_events(function *body);

} // namespace profpass

#endif
