/* Accounts for blocks: at their sites, and in the size of the whole heap. Where a block's entry is
 * kept, and how many blocks it stands for, is up to heap/exact.h and heap/sampled.h.
 *
 * Threads would fight over one total. So a thread keeps what it frees as credit, up to a small
 * share of the peak, and pays for its next blocks from that. With one thread the peak is exact;
 * with more, it is a moment at which the heap lacked no more than their credits. */
#ifndef PROF_HEAP_ACCOUNT_H
#define PROF_HEAP_ACCOUNT_H

#include "core/process.h"
#include "heap/site.h"

/* A block's key is its address. One from a pool has a further bit, since the pool's own memory may
 * start at the same address. */
enum { PROF_KEY_BITS = 48 };
#define PROF_POOL_KEY (UINT64_C(1) << (PROF_KEY_BITS - 1))

enum { PROF_BLOCK_SIZE_BITS = 42, PROF_BLOCK_SITE_BITS = 22, PROF_CREDIT_SHARE_BITS = 12 };

/* The most that one layer of an allocator adds to a request, such as a header or padding. */
enum { PROF_LAYER_SLACK = 256 };

struct prof_live_block {
    uint64_t site : PROF_BLOCK_SITE_BITS; /* 0 if no recorded block is here */
    uint64_t size : PROF_BLOCK_SIZE_BITS;
};

/* What it takes to bring a block back, if realloc fails. */
struct prof_release {
    struct prof_live_block block; /* with no site if none was recorded */
    uint32_t count;
    bool was_temporary;
};

struct prof_heap_size {
    alignas(PROF_CACHE_LINE_SIZE) _Atomic int64_t peak;
    alignas(PROF_CACHE_LINE_SIZE) _Atomic int64_t now; /* with the threads' credits */
    _Atomic int64_t noted;                             /* in the history */
};

struct prof_account_thread {
    int64_t credit;
    /* The latest block that the thread allocated. There is none if `entry` is null, or if another
     * thread has freed it, and the entry's site is then not this one. */
    struct prof_live_block *entry;
    struct prof_allocation_site *site;
    uintptr_t address;
    int64_t count;
    int64_t peak_before;
};

extern struct prof_heap_size prof_heap_size __attribute__((visibility("hidden")));
extern PROF_THREAD_LOCAL struct prof_account_thread prof_account_thread
    __attribute__((visibility("hidden")));

/* PROFOPTS=alloc, as opposed to heap. It never changes. */
extern bool prof_heap_is_exact __attribute__((visibility("hidden")));

/* Whether the calling thread's requests count just now. */
static inline bool prof_account_is_open(void)
{
    return !prof_local.inside && prof_process.recording &&
           (prof_local.thread || prof_thread_attach());
}

/* Takes the thread's credit, which may be negative, off the heap's size. */
void prof_account_settle(void);

static inline struct prof_amount prof_amount_of(int64_t count, uint64_t size)
{
    return (struct prof_amount){count, count * (int64_t)size};
}

/* The entry must be empty, and the site the calling thread's. The site learns of a block before the
 * heap's size does, and here of its end after it, so that no peak lacks a block that made it. */
static inline void prof_account_add(struct prof_live_block *entry,
                                    struct prof_allocation_site *site, uintptr_t key, size_t size,
                                    int64_t count)
{
    struct prof_account_thread *own = &prof_account_thread;
    struct prof_amount amount = prof_amount_of(count, size);
    int64_t peak = prof_heap_size.peak;
    *entry = (struct prof_live_block){site->number, size};
    *own = (struct prof_account_thread){own->credit - amount.bytes, entry, site,
                                        key & ~PROF_POOL_KEY,       count, peak};
    prof_amount_add(&site->all, amount);
    prof_site_change(site, amount, peak);
    if (own->credit < 0)
        prof_account_settle();
}

/* Empties an entry that is in use. Call it before the allocator can give the block to another
 * thread. */
static inline struct prof_release prof_account_remove(struct prof_live_block *entry, uint32_t count)
{
    struct prof_account_thread *own = &prof_account_thread;
    struct prof_live_block block = *entry;
    struct prof_allocation_site *site = prof_site_numbered(block.site);
    struct prof_amount change = prof_amount_of(-(int64_t)count, block.size);
    const struct prof_thread *thread = prof_local.thread;
    *entry = (struct prof_live_block){0};
    own->credit -= change.bytes;
    if (own->credit > prof_heap_size.peak >> PROF_CREDIT_SHARE_BITS || !thread)
        prof_account_settle();
    if (!thread || site->thread != thread->number) {
        prof_site_change_foreign(site, change, prof_heap_size.peak);
        return (struct prof_release){block, count, false};
    }
    prof_site_change(site, change, prof_heap_size.peak);
    bool is_temporary = entry == own->entry;
    if (is_temporary)
        prof_amount_add(&site->temporary, prof_amount_of(count, block.size));
    return (struct prof_release){block, count, is_temporary};
}

/* Undoes that, into an empty entry. */
void prof_account_restore(struct prof_live_block *entry, struct prof_release release);

/* For a block that can have no entry. It never shows as live. */
void prof_account_add_untracked(struct prof_allocation_site *site, size_t size, int64_t count);

/* Whether the thread's latest block is still live. */
static inline bool prof_account_has_latest(void)
{
    const struct prof_account_thread *own = &prof_account_thread;
    return own->entry && own->entry->site == own->site->number;
}

/* Makes it as if the latest block, which is live, had always been this one. The entry is its own,
 * or empty. */
void prof_account_replace_latest(struct prof_live_block *entry, struct prof_allocation_site *site,
                                 uintptr_t key, size_t size);

/* PROF_EVENT_TYPE. */
void prof_account_give_type(const char *type, uintptr_t address);

/* In the child of a fork. */
void prof_account_clear(void);

#endif
