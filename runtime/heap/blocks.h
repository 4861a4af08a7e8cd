/* The live blocks, by address.
 *
 * It is a sparse array with a word for each 16 bytes of the heap. A block's word belongs to whoever
 * holds the block, so threads and signal handlers need no lock and nothing is ever rehashed. */
#ifndef PROF_HEAP_BLOCKS_H
#define PROF_HEAP_BLOCKS_H

#include <stdbool.h>
#include <stdint.h>

enum { PROF_BLOCK_SIZE_BITS = 42, PROF_BLOCK_SITE_BITS = 22 };

struct prof_live_block {
    uint64_t size : PROF_BLOCK_SIZE_BITS;
    uint64_t site : PROF_BLOCK_SITE_BITS; /* 0 if no recorded block starts here */
};

/* Returns null if no block near the address was ever recorded. */
struct prof_live_block *prof_block_find(uintptr_t address);

/* Returns null if there is no memory, or the address has over 47 bits. */
struct prof_live_block *prof_block_make(uintptr_t address);

/* Only while no other thread runs. */
void prof_blocks_clear(void);

#endif
