/* Probes, as seen by the one observer that wants to hear of calls: the trace engine.
 *
 * The observer gives each function that it wants a tag. It then hears of that function's calls,
 * properly nested in each thread: every enter is followed by one leave, also after longjmp, an
 * exception, a switch of stacks or the end of the thread. */
#ifndef PROF_PROBE_PROBE_H
#define PROF_PROBE_PROBE_H

#include "abi/module.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A chain of tail calls needs no stack, so it must not need records without end either. Past so
 * many calls, each takes the place of the one before. */
enum { PROF_TAIL_CALL_LIMIT = 7 };

enum prof_probed_flag {
    PROF_PROBED_MACHINE = 1, /* it has a body of its own, with entry and exit probes */
    PROF_PROBED_SOURCE = 2,  /* it reports every call, inlined or not, with values */
    PROF_PROBED_MARK = 4,
};

/* A function or a mark. It is never freed, but `function` goes when its module does. */
struct prof_probed {
    const struct prof_function *function;
    uint32_t module; /* the number that a profile gives it */
    uint32_t index;  /* in the module's table */
    uint32_t flags;
    volatile uint32_t tag; /* the observer's; 0 while not selected */
    /* Its calls get activations: it has a tag, or holds an inlined copy of a function that has. */
    volatile bool is_followed;
    volatile bool is_counted; /* each call of each of its bodies reaches the counter */

    /* What its sites say about its machine code. */
    bool preserves_all;    /* PROF_SITE_PRESERVE_ALL */
    bool hides_tail_calls; /* some jump has no probe */
    bool hides_entries;    /* some entry was not dormant, such as under a breakpoint */
    bool holds_marks;      /* its own or inlined ones */
};

struct prof_values {
    const char *signature; /* see enum prof_event: the result's letter, then one for each value */
    const uint64_t *values;
};

enum prof_passage {
    PROF_PASSAGE_NORMAL,
    /* Leave only: it ends in a jump to a function that is not observed. */
    PROF_PASSAGE_TAIL,
    /* Leave only: it was found to be over, after longjmp, an exception or its thread's end. */
    PROF_PASSAGE_UNWOUND,
    /* Its stack was switched away from, or back to. Such an enter is not a new call. */
    PROF_PASSAGE_SWITCH,
};

/* One call. The two words of `data` are the observer's from enter to leave; they start unset. */
struct prof_call {
    const struct prof_probed *probed;
    uint32_t tag; /* as it was on entry */
    enum prof_passage passage;
    uint64_t *data;
};

/* The functions run inside probes, in the thread concerned, which the core already knows. Only the
 * general registers have been saved: compile them with -mgeneral-regs-only, keep errno, and reach
 * libc through prof_call_out. A signal handler may interrupt one and call it again. */
struct prof_observer {
    /* `arguments` is null unless the function is PROF_PROBED_SOURCE. */
    void (*enter)(const struct prof_call *call, const struct prof_values *arguments);
    /* `result` is null if it is not known; else it has one value, of the signature's first letter.
     */
    void (*leave)(const struct prof_call *call, const struct prof_values *result);
    void (*mark)(const struct prof_probed *mark);

    /* Trampolines written with arch/probe/activation.inc, which most probes reach directly
     * unless the tree is being recorded. They may hand any call on to the functions above. */
    prof_code fast_entry;
    prof_code fast_return;
};

/* Call once, before anything is selected. The observer must last. */
void prof_probe_observe(const struct prof_observer *observer);

/* Returns the function's tag: 0 to leave it alone. Runs under the probes' lock; may call libc. */
typedef uint32_t prof_probe_selector(const struct prof_probed *probed, void *context);

/* Asks the selector about everything that has a probe in the loaded modules, and patches to match.
 * It is kept, and asked about modules that are loaded later, until the next call replaces it.
 * Threads may be running: calls already under way are not reported if they were not selected when
 * they began, and still get their leave if they were. Not for probes or signal handlers. */
void prof_probe_select(prof_probe_selector *selector, void *context);

struct prof_thread;

/* Stores the innermost of the selected functions on a thread's stack, innermost first, and returns
 * how many it stored. Safe anywhere; for a thread that is running, the answer may mix two moments.
 */
size_t prof_probe_stack(const struct prof_thread *thread, const struct prof_probed **stack,
                        size_t capacity);

#endif
