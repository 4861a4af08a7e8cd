#include "heap/account.h"

#include "base/message.h"
#include "heap/history.h"

#include <sys/single_threaded.h>

/* The history hears of changes by this much, and by this share of the peak. */
enum { LEAST_STEP = 64, STEP_SHARE_BITS = 8 };

struct prof_heap_size prof_heap_size;
PROF_THREAD_LOCAL struct prof_account_thread prof_account_thread;
bool prof_heap_is_exact;

void prof_account_settle(void)
{
    struct prof_heap_size *size = &prof_heap_size;
    int64_t credit = prof_account_thread.credit;
    int64_t now = size->now - credit;
    /* A locked instruction would cost more than all the rest. */
    if (__libc_single_threaded)
        atomic_store_explicit(&size->now, now, memory_order_relaxed);
    else
        now = atomic_fetch_sub(&size->now, credit) - credit;
    prof_account_thread.credit = 0;
    int64_t peak = size->peak;
    if (now > peak && __libc_single_threaded)
        atomic_store_explicit(&size->peak, peak = now, memory_order_relaxed);
    while (now > peak && !atomic_compare_exchange_weak(&size->peak, &peak, now))
        continue;
    int64_t change = now - size->noted, step = LEAST_STEP + (peak >> STEP_SHARE_BITS);
    if ((change >= step || change <= -step) && prof_heap_history_note(now))
        atomic_store_explicit(&size->noted, now, memory_order_relaxed);
}

void prof_account_restore(struct prof_live_block *entry, struct prof_release release)
{
    struct prof_allocation_site *site = prof_site_numbered(release.block.site);
    struct prof_amount amount = prof_amount_of(release.count, release.block.size);
    *entry = release.block;
    if (release.was_temporary)
        prof_amount_add(&site->temporary, prof_amount_of(-amount.blocks, release.block.size));
    prof_site_change_foreign(site, amount, prof_heap_size.peak);
    prof_account_thread.credit -= amount.bytes;
    prof_account_settle();
}

void prof_account_add_untracked(struct prof_allocation_site *site, size_t size, int64_t count)
{
    prof_account_thread.entry = NULL;
    prof_amount_add(&site->all, prof_amount_of(count, size));
    prof_note_loss(PROF_LOSS_ALLOCATIONS, 1,
                   "allocations that are counted, but never shown as live");
}

static inline void amend(struct prof_allocation_site *site, struct prof_amount change, int64_t peak)
{
    prof_amount_add(&site->all, change);
    prof_site_change(site, change, peak);
    if (peak != prof_account_thread.peak_before)
        prof_amount_add(&site->own.at_peak, change);
}

static inline void move_latest(struct prof_allocation_site *site, size_t size)
{
    struct prof_account_thread *own = &prof_account_thread;
    int64_t peak = prof_heap_size.peak;
    amend(site, prof_amount_of(own->count, size), peak);
    amend(own->site, prof_amount_of(-own->count, own->entry->size), peak);
    own->site = site;
}

void prof_account_replace_latest(struct prof_live_block *entry, struct prof_allocation_site *site,
                                 uintptr_t key, size_t size)
{
    struct prof_account_thread *own = &prof_account_thread;
    move_latest(site, size);
    own->credit += own->count * ((int64_t)own->entry->size - (int64_t)size);
    *own->entry = (struct prof_live_block){0};
    *entry = (struct prof_live_block){site->number, size};
    own->entry = entry;
    own->address = key;
}

/* A wrapper may hand out a block behind a header of its own. */
void prof_account_give_type(const char *type, uintptr_t address)
{
    struct prof_account_thread *own = &prof_account_thread;
    uintptr_t offset = address - own->address;
    if (offset > PROF_LAYER_SLACK || !prof_account_has_latest() || own->site->type ||
        (offset && offset >= own->entry->size) || !prof_local.thread)
        return;
    struct prof_allocation_site *site = prof_site_of_type(own->site, type);
    if (!site)
        return;
    move_latest(site, own->entry->size);
    own->entry->site = site->number;
}

void prof_account_clear(void)
{
    prof_account_thread = (struct prof_account_thread){0};
    prof_heap_size.peak = prof_heap_size.now = prof_heap_size.noted = 0;
    prof_heap_sites_clear();
}
