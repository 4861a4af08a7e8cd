/* What one node of the call tree has allocated of one type. */
#ifndef PROF_HEAP_SITE_H
#define PROF_HEAP_SITE_H

#include "core/thread.h"
#include "tree/node.h"

struct prof_image;
struct prof_writer;

struct prof_allocation_site {
    alignas(64) const char *volatile type; /* null if unknown */
    struct prof_node *node;                /* of the call; null if the tree had no room */
    struct prof_allocation_site *next;     /* of the same node */
    _Atomic uint32_t thread;               /* 0 until the site is complete */
    uint32_t number;                       /* from 1 */
    volatile uint64_t allocations, bytes;  /* only its thread changes these */
    _Atomic uint64_t freed_allocations, freed_bytes;
};

bool prof_allocation_sites_start(void);

/* For the calling thread. Returns null if there is no room. */
struct prof_allocation_site *prof_allocation_site_of(struct prof_thread *thread,
                                                     struct prof_node *node, const char *type);

struct prof_allocation_site *prof_allocation_site_numbered(uint32_t number);

/* The rest needs the lock. */

/* Copies the names of types that are about to be unloaded. */
void prof_allocation_sites_save_types(struct prof_image *image);
void prof_allocation_sites_clear(void);
void prof_allocation_sites_keep_frames(void);
void prof_allocation_sites_write(struct prof_writer *writer);

#endif
