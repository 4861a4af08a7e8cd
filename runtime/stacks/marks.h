/* Finds the marks and scopes that a machine frame is in: see abi/marks.h. Async-signal-safe. */
#ifndef PROF_STACKS_MARKS_H
#define PROF_STACKS_MARKS_H

#include "stacks/unwind.h"

/* For one frame. Scopes further out are left out. */
enum { PROF_MARK_LIMIT = 32 };

struct prof_frame_extent {
    const struct prof_image *image; /* that holds the code; may be null */
    uintptr_t code;                 /* where the frame is running, or will go on */
    uintptr_t low, high;            /* its stack pointer, and its caller's */
    bool interrupted;               /* so it may use the stack just below `low` too */
};

/* Stores the marks' indexes in the image's table, and returns how many. Those of one source
 * function come together, the innermost first. */
size_t prof_marks_in_frame(const struct prof_frame_extent *frame, struct prof_window *window,
                           uint32_t marks[PROF_MARK_LIMIT]);

#endif
