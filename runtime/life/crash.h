/* Faults and aborts that the program handles. Its handler may be a crash reporter that never lets
 * the runtime see the end, or a garbage collector that takes a million faults. All of this is
 * async-signal-safe. */
#ifndef PROF_LIFE_CRASH_H
#define PROF_LIFE_CRASH_H

#include <signal.h>
#include <stdbool.h>
#include <stdint.h>

/* Saves everything in case the process does not survive the signal, unless that seems routine. */
void prof_crash_expect(const siginfo_t *information, const ucontext_t *context);

/* Lies on the stack while the program's handler runs. */
struct prof_handler_frame {
    volatile uintptr_t seal;
    bool was_crashing;
};

void prof_crash_enter_handler(struct prof_handler_frame *frame, const ucontext_t *context);
void prof_crash_leave_handler(struct prof_handler_frame *frame);

/* Whether the process is ending in consequence of the signal last saved for. The first takes an
 * address in the exiting function's frame. Both need the lock. */
bool prof_crash_causes_exit(const void *stack);
bool prof_crash_causes_signal(const siginfo_t *information, const ucontext_t *context);

#endif
