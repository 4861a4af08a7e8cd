/* What the innermost functions of an allocation's stack say about it. All take an activation. */
#ifndef PROF_READ_ALLOCATORS_H
#define PROF_READ_ALLOCATORS_H

#include "read/activations.h"

/* The activation that asked for a block: the same, unless that is an allocator itself, as `new` is
 * when it calls malloc. */
uint32_t allocator_client(const struct activations *activations, uint32_t number);

/* Whether a C or C++ library allocates here for itself, and keeps the block to the end. */
bool library_keeps_blocks(const struct activations *activations, uint32_t number);

/* The type of what a C++ library's own code allocates here, or NULL. */
const char *library_block_type(const struct activations *activations, uint32_t number);

#endif
