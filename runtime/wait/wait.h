/* clock=wall. A thread of the runtime's visits the others, and sends them no signal. */
#ifndef PROF_WAIT_WAIT_H
#define PROF_WAIT_WAIT_H

#include <stdbool.h>

/* Starts or stops recording waits. Returns 0 or a negated errno. Call it without the lock. */
int prof_waits_switch(bool on);

#endif
