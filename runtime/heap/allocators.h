/* The functions that allocate and free, and their hooks. */
#ifndef PROF_HEAP_ALLOCATORS_H
#define PROF_HEAP_ALLOCATORS_H

#include <stdbool.h>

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

/* Once prof_heap_is_exact is settled. Neither is async-signal-safe; call them without the lock. */
void prof_allocators_hook(void);

/* Hooks the allocators that are not the first of their names, as a library that is opened with
 * RTLD_DEEPBIND may have. Only while modules register, which they do one at a time. */
void prof_allocators_hook_further(void);

/* False if the program defines malloc itself, and so calls it directly. */
bool prof_allocators_are_hooked(void);

#endif
