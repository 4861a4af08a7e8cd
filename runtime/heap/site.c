#include "heap/site.h"

#include "base/memory.h"
#include "base/writer.h"
#include "core/image.h"
#include "heap/blocks.h"
#include "heap/heap.h"
#include "stacks/frames.h"

enum { SITE_LIMIT = PROF_SEGMENT_LIMIT * PROF_SEGMENT_LENGTH, REPORTED_DEPTH = 32 };
static_assert(SITE_LIMIT < 1 << PROF_BLOCK_SITE_BITS, "a block holds its site's number");

static struct prof_pool sites;

bool prof_allocation_sites_start(void)
{
    size_t size = PROF_SEGMENT_LENGTH * sizeof(struct prof_allocation_site);
    return prof_pool_start(&sites, size, SITE_LIMIT);
}

static struct prof_allocation_site *site_at(size_t index)
{
    struct prof_allocation_site *segment = prof_pool_segment(&sites, index);
    return &segment[index % PROF_SEGMENT_LENGTH];
}

struct prof_allocation_site *prof_allocation_site_numbered(uint32_t number)
{
    return site_at(number - 1);
}

struct prof_allocation_site *prof_allocation_site_of(struct prof_thread *thread,
                                                     struct prof_node *node, const char *type)
{
    static void *volatile without_node;
    void *volatile *first = node ? &prof_notes_at(node->index)->heap : &without_node;
    for (struct prof_allocation_site *site = *first; site; site = site->next)
        if (site->type == type && site->thread == thread->number)
            return site;

    size_t index;
    if (!prof_pool_claim(&sites, 0, &index))
        return NULL;
    struct prof_allocation_site *site = site_at(index);
    site->type = type;
    site->node = node;
    site->next = *first;
    site->number = (uint32_t)index + 1;
    site->thread = thread->number;
    *first = site;
    return site;
}

void prof_allocation_sites_save_types(struct prof_image *image)
{
    for (size_t index = 0, size = prof_pool_size(&sites); index < size; index++) {
        struct prof_allocation_site *site = site_at(index);
        const char *type = site->type;
        if ((uintptr_t)type < image->start || (uintptr_t)type >= image->end)
            continue;
        site->type = prof_keep_text(type);
    }
}

void prof_allocation_sites_clear(void)
{
    for (size_t index = 0, size = prof_pool_size(&sites); index < size; index++) {
        struct prof_allocation_site *site = site_at(index);
        site->allocations = site->bytes = 0;
        site->freed_allocations = 0;
        site->freed_bytes = 0;
    }
}

struct totals {
    uint64_t allocations, bytes, live_allocations, live_bytes;
};

/* Threads run on, so the frees are read first, and a total that was just moved stops at zero. */
static struct totals totals_of(const struct prof_allocation_site *site)
{
    uint64_t freed_allocations = site->freed_allocations, freed_bytes = site->freed_bytes;
    struct totals totals = {.allocations = site->allocations, .bytes = site->bytes};
    if (totals.allocations > freed_allocations)
        totals.live_allocations = totals.allocations - freed_allocations;
    if (totals.bytes > freed_bytes)
        totals.live_bytes = totals.bytes - freed_bytes;
    return totals;
}

static uint32_t frame_of(const struct prof_allocation_site *site)
{
    return site->node ? site->node->frame : PROF_FRAME_OF_TRUNCATED;
}

void prof_allocation_sites_keep_frames(void)
{
    for (size_t index = 0, size = prof_pool_size(&sites); index < size; index++)
        if (site_at(index)->thread && site_at(index)->allocations)
            prof_frame_keep(frame_of(site_at(index)));
}

void prof_allocation_sites_write(struct prof_writer *writer)
{
    for (size_t index = 0, size = prof_pool_size(&sites); index < size; index++) {
        const struct prof_allocation_site *site = site_at(index);
        struct totals totals = totals_of(site);
        if (!site->thread || !totals.allocations || !prof_frame_is_kept(frame_of(site)))
            continue;
        PROF_WRITE_NUMBERS(writer, site->thread, frame_of(site));
        prof_writer_string(writer, site->type);
        PROF_WRITE_NUMBERS(writer, totals.allocations, totals.bytes, totals.live_allocations,
                           totals.live_bytes);
        prof_writer_end_record(writer);
    }
}

bool prof_heap_each_live(void (*visit)(const struct prof_heap_site *site, void *context),
                         void *context)
{
    for (size_t index = 0, size = prof_pool_size(&sites); index < size; index++) {
        const struct prof_allocation_site *site = site_at(index);
        struct totals totals = totals_of(site);
        if (!site->thread || !totals.live_allocations)
            continue;
        const struct prof_probed *stack[REPORTED_DEPTH];
        size_t depth = site->node ? prof_node_callers(site->node, stack, REPORTED_DEPTH) : 0;
        visit(&(struct prof_heap_site){site->type, stack, depth, totals.live_allocations,
                                       totals.live_bytes},
              context);
    }
    return sites.capacity;
}
