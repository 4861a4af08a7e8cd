#include "heap/site.h"

#include "base/memory.h"
#include "base/message.h"
#include "base/writer.h"
#include "core/image.h"
#include "heap/account.h"
#include "heap/heap.h"
#include "stacks/frames.h"

enum { SITE_LIMIT = PROF_SEGMENT_LIMIT * PROF_SEGMENT_LENGTH, REPORTED_DEPTH = 32 };
static_assert(SITE_LIMIT <= 1 << PROF_BLOCK_SITE_BITS, "a block holds its site's number");

#define EACH_SITE(site)                                                                            \
    for (size_t number = 1, end = prof_pool_size(&prof_heap_sites);                                \
         number < end && ((site) = prof_site_numbered((uint32_t)number)); number++)

struct prof_pool prof_heap_sites;

bool prof_heap_sites_start(void)
{
    size_t unused;
    return prof_heap_sites.capacity ||
           (prof_pool_start(&prof_heap_sites,
                            PROF_SEGMENT_LENGTH * sizeof(struct prof_allocation_site),
                            SITE_LIMIT) &&
            prof_pool_claim(&prof_heap_sites, 0, &unused));
}

static struct prof_allocation_site *create(uint32_t frame, struct prof_node *node, const char *type)
{
    size_t number;
    if (!prof_pool_claim(&prof_heap_sites, 0, &number))
        return NULL;
    struct prof_allocation_site *site = prof_site_numbered((uint32_t)number);
    site->type = type;
    site->node = node;
    site->frame = frame;
    site->number = (uint32_t)number;
    site->thread = prof_local.thread->number;
    return site;
}

struct prof_allocation_site *prof_site_add(void *volatile *list, uint32_t frame,
                                           struct prof_node *node)
{
    struct prof_allocation_site *site = create(frame, node, NULL);
    if (!site) {
        prof_note_loss(PROF_LOSS_ALLOCATIONS, 1, "allocations that a full table of sites left out");
        return NULL;
    }
    do
        site->next = *list;
    while (!__sync_bool_compare_and_swap(list, site->next, site));
    return site;
}

struct prof_allocation_site *prof_site_add_typed(struct prof_allocation_site *untyped,
                                                 const char *type)
{
    struct prof_allocation_site *site = create(untyped->frame, untyped->node, type);
    if (site) {
        site->typed = untyped->typed;
        untyped->typed = site;
    }
    return site;
}

/* Whoever moves the tally on to a peak has read it before anyone could change it for that peak. */
void prof_site_change_foreign(struct prof_allocation_site *site, struct prof_amount change,
                              int64_t peak)
{
    struct prof_tally *tally = &site->foreign;
    int64_t noted = __atomic_load_n(&tally->peak, __ATOMIC_ACQUIRE);
    if (noted < peak) {
        struct prof_amount before = tally->live;
        if (__sync_bool_compare_and_swap(&tally->peak, noted, peak))
            tally->at_peak = before;
    }
    __atomic_fetch_add(&tally->live.blocks, change.blocks, __ATOMIC_RELAXED);
    __atomic_fetch_add(&tally->live.bytes, change.bytes, __ATOMIC_RELAXED);
}

void prof_heap_sites_save_types(struct prof_image *image)
{
    struct prof_allocation_site *site;
    EACH_SITE(site)
    {
        const char *type = site->type;
        if ((uintptr_t)type >= image->start && (uintptr_t)type < image->end)
            site->type = prof_keep_text(type);
    }
}

void prof_heap_sites_clear(void)
{
    struct prof_allocation_site *site;
    EACH_SITE(site)
    {
        site->own = site->foreign = (struct prof_tally){0};
        site->all = site->temporary = (struct prof_amount){0};
    }
}

/* Threads run on, so a figure that is being moved stops at zero. */
static struct prof_amount sum_of(struct prof_amount own, struct prof_amount foreign)
{
    prof_amount_add(&own, foreign);
    return own.blocks > 0 && own.bytes >= 0 ? own : (struct prof_amount){0};
}

static struct prof_amount at_peak(const struct prof_tally *tally, int64_t peak)
{
    return tally->peak >= peak ? tally->at_peak : tally->live;
}

static bool has_blocks(const struct prof_allocation_site *site)
{
    return site->thread && site->all.blocks > 0;
}

void prof_heap_sites_keep_frames(void)
{
    const struct prof_allocation_site *site;
    EACH_SITE(site)
    {
        if (has_blocks(site))
            prof_frame_keep(site->frame);
    }
}

static void write_amount(struct prof_writer *writer, struct prof_amount own,
                         struct prof_amount foreign)
{
    struct prof_amount sum = sum_of(own, foreign);
    PROF_WRITE_NUMBERS(writer, (uint64_t)sum.blocks, (uint64_t)sum.bytes);
}

void prof_heap_sites_write(struct prof_writer *writer)
{
    const struct prof_amount none = {0};
    const struct prof_allocation_site *site;
    EACH_SITE(site)
    {
        if (!has_blocks(site) || !prof_frame_is_kept(site->frame))
            continue;
        int64_t peak = prof_heap_size.peak;
        PROF_WRITE_NUMBERS(writer, site->thread, site->frame);
        prof_writer_string(writer, site->type);
        write_amount(writer, site->all, none);
        write_amount(writer, site->own.live, site->foreign.live);
        write_amount(writer, at_peak(&site->own, peak), at_peak(&site->foreign, peak));
        write_amount(writer, site->temporary, none);
        prof_writer_end_record(writer);
    }
}

bool prof_heap_each_live(void (*visit)(const struct prof_heap_site *site, void *context),
                         void *context)
{
    const struct prof_allocation_site *site;
    EACH_SITE(site)
    {
        struct prof_amount live = sum_of(site->own.live, site->foreign.live);
        if (!site->thread || !live.blocks || !prof_heap_is_exact)
            continue;
        const struct prof_probed *stack[REPORTED_DEPTH];
        size_t depth = site->node ? prof_node_callers(site->node, stack, REPORTED_DEPTH) : 0;
        visit(&(struct prof_heap_site){site->type, stack, depth, (uint64_t)live.blocks,
                                       (uint64_t)live.bytes},
              context);
    }
    return prof_heap_is_exact;
}
