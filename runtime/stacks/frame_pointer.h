/* /proc does not give a blocked thread's frame pointer. Unless a callee has saved it, it must be
 * found on the stack: it points just below the return address. Async-signal-safe. */
#ifndef PROF_STACKS_FRAME_POINTER_H
#define PROF_STACKS_FRAME_POINTER_H

#include "stacks/unwind.h"

/* Makes the frame pointer known, if it can be found. */
void prof_unwinder_seek_frame_pointer(struct prof_unwinder *unwinder);

#endif
