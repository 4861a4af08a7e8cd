/* Switches recording on and off, and keeps the CPU time used while it was on. All of this is
 * async-signal-safe and needs the lock. */
#ifndef PROF_CORE_RECORDING_H
#define PROF_CORE_RECORDING_H

#include <stdbool.h>
#include <stdint.h>

struct prof_cpu_time {
    uint64_t user, system;
};

void prof_recording_set(bool recording);
bool prof_recording_was_resumed(void);

struct prof_cpu_time prof_recording_time(void);
void prof_recording_reset_time(void);

#endif
