/* The functions that allocate and free, and the two ways to hear of their calls. */
#ifndef PROF_HEAP_ALLOCATORS_H
#define PROF_HEAP_ALLOCATORS_H

#include "probe/watch.h"

/* X(name, shape). The names of `new` and `delete` are also in CMakeLists.txt. A shape tells which
 * arguments matter; the functions have at most three, all of them integers or pointers. */
#define PROF_ALLOCATORS(X)                                                                         \
    X(malloc, SIZE)                                                                                \
    X(valloc, SIZE)                                                                                \
    X(pvalloc, SIZE)                                                                               \
    X(calloc, COUNT_SIZE)                                                                          \
    X(memalign, ALIGNMENT_SIZE)                                                                    \
    X(aligned_alloc, ALIGNMENT_SIZE)                                                               \
    X(posix_memalign, RESULT_ALIGNMENT_SIZE)                                                       \
    X(realloc, BLOCK_SIZE)                                                                         \
    X(reallocarray, BLOCK_COUNT_SIZE)                                                              \
    X(free, BLOCK)                                                                                 \
    X(free_sized, BLOCK)                                                                           \
    X(free_aligned_sized, BLOCK)                                                                   \
    PROF_OPERATORS(X, _Znw, _Zdl)                                                                  \
    PROF_OPERATORS(X, _Zna, _Zda)

#define PROF_OPERATORS(X, new, delete)                                                             \
    X(new##m, SIZE)                                                                                \
    X(new##mRKSt9nothrow_t, SIZE)                                                                  \
    X(new##mSt11align_val_t, SIZE)                                                                 \
    X(new##mSt11align_val_tRKSt9nothrow_t, SIZE)                                                   \
    X(delete##Pv, BLOCK)                                                                           \
    X(delete##Pvm, BLOCK)                                                                          \
    X(delete##PvRKSt9nothrow_t, BLOCK)                                                             \
    X(delete##PvSt11align_val_t, BLOCK)                                                            \
    X(delete##PvmSt11align_val_t, BLOCK)                                                           \
    X(delete##PvSt11align_val_tRKSt9nothrow_t, BLOCK)

/* Not async-signal-safe. */
void prof_allocators_hook(void);

/* Watches the allocators that an instrumented module defines, whose own calls of them are direct.
 * For the program, it also reports a malloc that can be neither hooked nor watched. */
void prof_allocators_watch(struct prof_image *image);

#endif
