/* What machine probes do when no fast path applies. */
#ifndef PROF_PROBE_CALLS_H
#define PROF_PROBE_CALLS_H

#include <stdint.h>

/* In trampolines.S: where probes lead. The second is jumped to, and the others are called. */
void prof_probe_entry(void);
void prof_probe_return(void);
void prof_probe_leave(void);
void prof_probe_tail(void);
void prof_probe_resume(void);

/* What those call, with the slot and the general registers: see arch/probe/registers.h. */
void prof_call_begin(const uintptr_t *slot, const uint64_t *registers);
void prof_call_end(const uintptr_t *slot);
void prof_call_jump(const uintptr_t *slot, const uint64_t *registers);
void prof_call_resume(const uintptr_t *slot);

#endif
