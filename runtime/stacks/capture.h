/* Turns a thread's stack into a frame of the trie, without the runtime's own frames.
 *
 *     prof_unwind_from_here(&unwinder);
 *     uint32_t frame = prof_capture_stack(&capture, &unwinder);
 *
 * Async-signal-safe. */
#ifndef PROF_STACKS_CAPTURE_H
#define PROF_STACKS_CAPTURE_H

#include "stacks/frames.h"
#include "stacks/unwind.h"

/* Further out, a stack counts as truncated. */
enum { PROF_DEPTH_LIMIT = 1 << 20 };

/* Room for one stack at a time, which grows as needed and is kept for the next. All zero at first.
 * A signal handler must not use one that the code it interrupted may be using. */
struct prof_capture {
    struct prof_location *locations; /* the innermost first */
    size_t count, capacity;
    enum prof_step step; /* the last; PROF_STEP_CALLER while there is more */
};

/* Never 0. */
uint32_t prof_capture_stack(struct prof_capture *capture, struct prof_unwinder *unwinder);

/* The same in parts. The second follows the stack until it ends, or has `depth` levels. */
void prof_capture_begin(struct prof_capture *capture);
void prof_capture_follow(struct prof_capture *capture, struct prof_unwinder *unwinder,
                         size_t depth);
uint32_t prof_capture_intern(const struct prof_capture *capture);

/* Right after prof_capture_begin: if the stack ends in the runtime, a frame says so. Otherwise the
 * time of probes and hooks would look like the program's own. */
void prof_capture_keep_runtime(struct prof_capture *capture, const struct prof_unwinder *unwinder);

/* Where the unwinder stands. */
struct prof_location prof_unwinder_location(const struct prof_unwinder *unwinder);
bool prof_unwinder_is_in_runtime(const struct prof_unwinder *unwinder);

#endif
