/* Addresses for a bounded array, which costs memory only as it fills. */
#ifndef PROF_TREE_RESERVE_H
#define PROF_TREE_RESERVE_H

#include <stddef.h>

/* Lowers the count if the process is short of addresses. Returns null if it has none to spare. */
void *prof_reserve(size_t *count, size_t element_size);

#endif
