/* How instrumented code reaches the runtime.
 *
 * Every instrumented object file carries the same stub, of which the linker keeps one for each
 * executable or shared library. The stub holds a struct prof_module. Its constructor finds the
 * process's runtime, or loads libprofrt.so, and registers. Instrumented code refers only to the
 * stub's hidden symbols, so it links without the runtime and runs before or without it. */
#ifndef PROF_ABI_MODULE_H
#define PROF_ABI_MODULE_H

#include "abi/tables.h"

#include <stdint.h>

/* The version is part of every name, so an object never binds to a runtime that would misread it.
 */
#define PROF_ABI_VERSION 2
#define PROF_MODULE_SYMBOL "__prof_module_v2"
#define PROF_ATTACH_SYMBOL "__prof_attach_v2"
#define PROF_BAR_SYMBOL "__prof_bar_v2"
#define PROF_EVENT_SYMBOL "__prof_event_v2"
#define PROF_REGISTER_SYMBOL "__prof_register_v2"
#define PROF_RUNTIME_SONAME "libprofrt.so.2"

/* Each stub also leaves an ELF note of this owner, whose type is its ABI version. */
#define PROF_NOTE_OWNER "profpass"

/* Until a module has registered, its slots name two words of glibc's thread control block that
 * glibc leaves zero and never reads. Code can therefore use the slots without a test. */
enum { PROF_IDLE_COUNTER_SLOT = 0x38, PROF_IDLE_HELD_CALL_SLOT = 0x40 };

/* Calls of PROF_EVENT_SYMBOL, which is `void (uint32_t kind, const void *subject, ...)` and whose
 * further arguments are all 64-bit integers or pointers. Code calls it only while
 * prof_module.events is not zero.
 *
 * A signature has a letter for the result and one for each value: v (none), b (bool), i (signed),
 * u (unsigned), p (pointer), d (the bits of a double), ? (not shown; the value is 0). */
enum prof_event {
    /* (function, signature, values...): a source function starts, inlined or not. If it is also a
     * machine function, its entry probe has just run. */
    PROF_EVENT_ENTER = 0,
    /* (function, result): it returns. Left out after a tail call and when unwinding. */
    PROF_EVENT_LEAVE = 1,
    /* (function): it goes on in a landing pad, or after a call that returns twice. If a scope is
     * open there, that is named instead. A scope has the two events above too, without values. */
    PROF_EVENT_RESUME = 2,
    /* (mark): control passes a mark. A function with marks always has the three events above. */
    PROF_EVENT_MARK = 3,

    /* From here on they concern the heap, and no function. */

    /* (type name, block): a call has returned this address, which becomes a pointer to that
     * type. If it is a new block, the first such type is the block's. */
    PROF_EVENT_TYPE = 4,
    /* (block): an allocator is about to free it. */
    PROF_EVENT_FREE = 5,
    /* (block): an allocator is about to resize it or, if it is null, to allocate. */
    PROF_EVENT_REQUEST = 6,
    /* (block, size): that has given this block, or failed if it is null. */
    PROF_EVENT_ALLOCATION = 7,
};

enum { PROF_EVENT_VALUE_LIMIT = 8 };

/* The public functions. An object that calls one gets a weak forwarder through prof_module.api,
 * so that it links with -fplugin alone. Without a runtime the forwarder returns -1. <mon.h> renames
 * monitor to prof_monitor, as programs have functions of that name. Append only. */
#define PROF_API_FUNCTIONS(X)                                                                      \
    X(prof_monitor)                                                                                \
    X(moncontrol)                                                                                  \
    X(prof_snapshot)                                                                               \
    X(proftrace_set)                                                                               \
    X(proftrace_snap)                                                                              \
    X(proftrace_suspend)                                                                           \
    X(proftrace_resume)                                                                            \
    X(proftrace_suspend_this)                                                                      \
    X(proftrace_resume_this)                                                                       \
    X(proftrace_listen)                                                                            \
    X(proftrace_unlisten)                                                                          \
    X(proftrace_hit)                                                                               \
    X(prof_allocated)                                                                              \
    X(prof_freed)

typedef void (*prof_code)(void);

enum { PROF_RELAY_COUNT = 16, PROF_RELAY_SIZE = 8 };

struct prof_module {
    /* Set by the runtime. */

    /* The offset from the thread pointer of a word that holds the distance from this module's
     * DISPLACED counters to the thread's own copy. While that word is 0, the thread counts in the
     * module's copy. */
    int64_t counter_slot;
    /* The same, of a word in which the thread counts its held calls: see PROF_HELD_CALL_LIMIT. */
    int64_t held_call_slot;
    /* Not zero while the runtime wants events. Code tests its lowest byte. */
    uint64_t events;
    /* Makes the calling thread known and gives it its own counters. Code calls PROF_ATTACH_SYMBOL,
     * which calls this with the module in %rdi, from each function that could be the first to run
     * on a thread: when a DIRECT counter that counts down borrows, or when the distance is 0.
     * Both keep every register but the flags and take any stack alignment. The caller protects
     * its red zone. */
    prof_code attach;
    prof_code event;
    const prof_code *api;
    /* Called by the module's last destructor, at exit and on dlclose. */
    void (*finish)(struct prof_module *module);
    void *state;
    /* Relay N jumps to relay_targets[N]: a probe reaches only 2 GiB, and the runtime may be
     * further away. */
    prof_code relay_targets[PROF_RELAY_COUNT];

    /* Set by the linker. */

    const unsigned char *relays; /* PROF_RELAY_SIZE bytes apart */
    const struct prof_function *functions, *functions_end;
    const struct prof_block *blocks, *blocks_end;
    uint64_t *counters, *counters_end;
    void *tracepoints, *tracepoints_end;
    const struct prof_call_site *call_sites, *call_sites_end;
};

/* PROF_REGISTER_SYMBOL. The arguments after the module are those that glibc gives a constructor. */
typedef void prof_register_function(struct prof_module *module, int argc, char **argv,
                                    char **environment);

#endif
