/* The runtime's thread-local block. Assembly reaches it by the offsets below.
 *
 * It must stay small, because libprofrt.so takes it from the little that dlopen has to spare. */
#ifndef PROF_BASE_LOCAL_H
#define PROF_BASE_LOCAL_H

#define PROF_LOCAL_THREAD 0
#define PROF_LOCAL_INSIDE 16
#define PROF_LOCAL_EXIT_ROUNDS 28
#define PROF_LOCAL_TRACE 32

/* At this many exit_rounds the runtime takes no more notice of a thread. */
#define PROF_EXIT_ROUND_LIMIT 20

#ifndef __ASSEMBLER__

#include "arch/machine.h"

struct prof_local {
    struct prof_thread *thread; /* null until the thread is known, and after it has ended */
    uint64_t held_calls;        /* see prof_module.held_call_slot */
    /* Not zero while the runtime works for itself: what is called or allocated then is not the
     * program's doing. Whoever raises it lowers it again. */
    uint32_t inside;
    uint32_t lock_depth;
    uint32_t closing_depth; /* calls of dlclose under way */
    uint8_t exit_rounds;
    bool ended;
    bool unblocking_sample_signal;
    bool tick_ended_wait; /* see life/waits.c */
    /* Each feature's own; zero in a new thread. */
    uintptr_t trace[8];

    bool crashing;           /* see base/lock.h */
    uint64_t hidden_signals; /* see life/masks.c */
};

_Static_assert(offsetof(struct prof_local, thread) == PROF_LOCAL_THREAD, "offset");
_Static_assert(offsetof(struct prof_local, inside) == PROF_LOCAL_INSIDE, "offset");
_Static_assert(offsetof(struct prof_local, exit_rounds) == PROF_LOCAL_EXIT_ROUNDS, "offset");
_Static_assert(offsetof(struct prof_local, trace) == PROF_LOCAL_TRACE, "offset");

#define PROF_THREAD_LOCAL __attribute__((tls_model("initial-exec"))) _Thread_local

extern PROF_THREAD_LOCAL struct prof_local prof_local __attribute__((visibility("hidden")));

#endif
#endif
