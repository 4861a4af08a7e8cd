/* What one thread has allocated of one type from one stack.
 *
 * A new peak must not have to visit every site. So a tally notes its figures when it first changes
 * after a peak, and one that has not changed since still has them. */
#ifndef PROF_HEAP_SITE_H
#define PROF_HEAP_SITE_H

#include "core/thread.h"
#include "tree/node.h"

struct prof_image;
struct prof_writer;

struct prof_amount {
    int64_t blocks, bytes;
};

struct prof_tally {
    struct prof_amount live, at_peak;
    int64_t peak; /* the size of the peak to which `at_peak` belongs, which tells peaks apart */
};

struct prof_allocation_site {
    /* Only its thread changes these. */
    alignas(PROF_CACHE_LINE_SIZE) struct prof_tally own;
    struct prof_amount all;
    _Atomic uint32_t thread; /* 0 until the site is complete */
    uint32_t number;         /* from 1 */
    struct prof_amount temporary;
    const char *volatile type; /* null if unknown */
    struct prof_allocation_site
        *typed; /* a list of the sites that differ from an untyped one in type alone */
    struct prof_allocation_site *next; /* in the list that it was found in */
    struct prof_node *node;            /* of the call, if there is a tree */
    uint32_t frame;
    /* What other threads have freed, as negative amounts. */
    alignas(PROF_CACHE_LINE_SIZE) struct prof_tally foreign;
};

extern struct prof_pool prof_heap_sites __attribute__((visibility("hidden")));

/* Returns false if there is no memory. A second call does nothing more. */
bool prof_heap_sites_start(void);

static inline struct prof_allocation_site *prof_site_numbered(uint32_t number)
{
    struct prof_allocation_site *segment = prof_pool_segment(&prof_heap_sites, number);
    return &segment[number % PROF_SEGMENT_LENGTH];
}

/* These are for the calling thread, which must be known, and return null if there is no room. The
 * first adds an untyped site to a list, which starts as null and which threads may share. */
struct prof_allocation_site *prof_site_add(void *volatile *list, uint32_t frame,
                                           struct prof_node *node);
struct prof_allocation_site *prof_site_add_typed(struct prof_allocation_site *untyped,
                                                 const char *type);

static inline struct prof_allocation_site *prof_site_of(void *volatile *list, uint32_t frame,
                                                        struct prof_node *node)
{
    for (struct prof_allocation_site *site = *list; site; site = site->next)
        if (site->frame == frame && site->thread == prof_local.thread->number)
            return site;
    return prof_site_add(list, frame, node);
}

static inline struct prof_allocation_site *prof_site_of_type(struct prof_allocation_site *untyped,
                                                             const char *type)
{
    for (struct prof_allocation_site *site = untyped->typed; site; site = site->typed)
        if (site->type == type)
            return site;
    return prof_site_add_typed(untyped, type);
}

static inline void prof_amount_add(struct prof_amount *sum, struct prof_amount part)
{
    sum->blocks += part.blocks;
    sum->bytes += part.bytes;
}

/* These change what is live, given the size of the latest peak: by the site's thread, and by
 * another. */
static inline void prof_site_change(struct prof_allocation_site *site, struct prof_amount change,
                                    int64_t peak)
{
    if (site->own.peak != peak) {
        site->own.at_peak = site->own.live;
        site->own.peak = peak;
    }
    prof_amount_add(&site->own.live, change);
}

void prof_site_change_foreign(struct prof_allocation_site *site, struct prof_amount change,
                              int64_t peak);

/* The rest needs the lock. */

/* Copies the names of types that are about to be unloaded. */
void prof_heap_sites_save_types(struct prof_image *image);
void prof_heap_sites_clear(void);
void prof_heap_sites_keep_frames(void);
void prof_heap_sites_write(struct prof_writer *writer);

#endif
