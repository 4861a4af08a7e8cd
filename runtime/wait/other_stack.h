/* Reads the memory of a thread that may wake, or unmap it, at any moment. Only for the watching
 * thread, under the lock. */
#ifndef PROF_WAIT_OTHER_STACK_H
#define PROF_WAIT_OTHER_STACK_H

#include "wait/task.h"

/* The frame of the call in which a thread is blocked; or 0 if the thread has run meanwhile, so that
 * its CPU clock no longer reads `cpu_time`. */
uint32_t prof_capture_blocked(int thread, uint64_t cpu_time, const struct prof_blocked_call *call);

#endif
