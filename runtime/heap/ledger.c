#include "heap/ledger.h"

#include "arch/probe/registers.h"
#include "base/memory.h"
#include "base/message.h"
#include "heap/site.h"

/* The most that one layer of an allocator adds to a request, such as a header or padding. Beyond
 * that, the inner block is taken for a pool, which is an allocation of its own. */
enum { LAYER_SLACK = 256 };

PROF_THREAD_LOCAL struct prof_ledger_thread prof_ledger_thread;

static void note_loss(void *phrase)
{
    prof_note_loss(PROF_LOSS_ALLOCATIONS, 1, phrase);
}

static void add_to_site(struct prof_allocation_site *site, int64_t count, uint64_t size)
{
    prof_add_to_word(&site->allocations, count);
    prof_add_to_word(&site->bytes, count * size);
}

static void add_to_freed(struct prof_live_block record, int64_t count)
{
    struct prof_allocation_site *site = prof_allocation_site_numbered(record.site);
    atomic_fetch_add_explicit(&site->freed_allocations, count, memory_order_relaxed);
    atomic_fetch_add_explicit(&site->freed_bytes, count * record.size, memory_order_relaxed);
}

/* The record of the latest block that this thread allocated, unless that has been freed. */
static struct prof_live_block *latest_record(void)
{
    struct prof_live_block *record = prof_block_find(prof_ledger_thread.latest);
    if (!record || !record->site || !prof_local.thread)
        return NULL;
    bool own = prof_allocation_site_numbered(record->site)->thread == prof_local.thread->number;
    return own ? record : NULL;
}

/* Takes back an inner layer's report of this request. */
static void retract_inner(uintptr_t block, size_t size)
{
    struct prof_live_block *inner = latest_record();
    size_t alignment = block & -block;
    size_t slack = LAYER_SLACK + (alignment < PROF_PAGE_SIZE ? alignment : PROF_PAGE_SIZE);
    if (!inner || block - prof_ledger_thread.latest > inner->size || inner->size > size + slack)
        return;
    add_to_site(prof_allocation_site_numbered(inner->site), -1, inner->size);
    inner->site = 0;
}

static struct prof_allocation_site *count_request(size_t size, struct prof_node *call)
{
    struct prof_allocation_site *site = prof_allocation_site_of(prof_local.thread, call, NULL);
    if (site)
        add_to_site(site, 1, size);
    else
        prof_probe_call_out(note_loss, "allocations that a full table of sites left out");
    prof_ledger_thread.serial++;
    return site;
}

static void count_as_freed(const struct prof_allocation_site *site, size_t size)
{
    add_to_freed((struct prof_live_block){.size = size, .site = site->number}, 1);
    prof_probe_call_out(note_loss, "allocations that are counted, but never shown as live");
}

void prof_ledger_allocated(uintptr_t block, size_t size, uint64_t serial, struct prof_node *call)
{
    if (!prof_ledger_is_open())
        return;
    if (serial != prof_ledger_serial())
        retract_inner(block, size);
    struct prof_allocation_site *site = count_request(size, call);
    if (!site)
        return;
    struct prof_live_block *record = size >> PROF_BLOCK_SIZE_BITS ? NULL : prof_block_make(block);
    if (!record) {
        count_as_freed(site, size);
        return;
    }
    /* What was here before has been freed by some other way. */
    if (record->site)
        add_to_freed(*record, 1);
    *record = (struct prof_live_block){.size = size, .site = site->number};
    prof_ledger_thread.latest = block;
}

void prof_ledger_requested(size_t size, uint64_t serial, struct prof_node *call)
{
    if (serial != prof_ledger_serial() || !prof_ledger_is_open())
        return;
    const struct prof_allocation_site *site = count_request(size, call);
    if (site)
        count_as_freed(site, size);
}

struct prof_live_block prof_ledger_freed(uintptr_t block)
{
    struct prof_live_block *record = prof_block_find(block);
    if (!record || !record->site)
        return (struct prof_live_block){0, 0};
    struct prof_live_block former = *record;
    record->site = 0;
    add_to_freed(former, 1);
    return former;
}

void prof_ledger_kept(uintptr_t block, struct prof_live_block record)
{
    if (!record.site)
        return;
    add_to_freed(record, -1);
    *prof_block_find(block) = record;
}

void prof_ledger_typed(const char *type, uintptr_t block)
{
    struct prof_live_block *record = latest_record();
    if (!record || block - prof_ledger_thread.latest > LAYER_SLACK ||
        block - prof_ledger_thread.latest >= (record->size ? record->size : 1))
        return;
    struct prof_allocation_site *from = prof_allocation_site_numbered(record->site);
    if (from->type)
        return;
    struct prof_allocation_site *to = prof_allocation_site_of(prof_local.thread, from->node, type);
    if (!to)
        return;
    add_to_site(to, 1, record->size);
    add_to_site(from, -1, record->size);
    record->site = to->number;
}
