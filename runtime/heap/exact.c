#include "heap/exact.h"

#include "heap/blocks.h"
#include "stacks/frames.h"

PROF_THREAD_LOCAL uint64_t prof_exact_serial;

/* A larger block that an inner layer got is a pool, and so an allocation of its own. */
static bool is_latest_block(uintptr_t key, size_t size)
{
    const struct prof_account_thread *own = &prof_account_thread;
    size_t alignment = key & -key;
    size_t slack = PROF_LAYER_SLACK + (alignment < PROF_PAGE_SIZE ? alignment : PROF_PAGE_SIZE);
    return prof_account_has_latest() && key - own->address <= own->entry->size &&
           own->entry->size <= size + slack;
}

static struct prof_allocation_site *site_of(struct prof_node *call)
{
    static void *volatile without_node;
    return call ? prof_site_of(&prof_notes_at(call->index)->heap, call->frame, call)
                : prof_site_of(&without_node, PROF_FRAME_OF_TRUNCATED, NULL);
}

static __attribute__((noinline)) void add_rarely(uintptr_t key, size_t size, struct prof_node *call,
                                                 bool is_outer_layer)
{
    struct prof_allocation_site *site = prof_account_is_open() ? site_of(call) : NULL;
    if (!site)
        return;
    prof_exact_serial++;
    const struct prof_account_thread *own = &prof_account_thread;
    struct prof_live_block *entry = size >> PROF_BLOCK_SIZE_BITS ? NULL : prof_block_make(key);
    if (!entry) {
        prof_account_add_untracked(site, size, 1);
        return;
    }
    bool replaces = is_outer_layer && is_latest_block(key, size);
    /* What was here before has been freed by some other way, as when a pool is reset. */
    if (entry->site && !(replaces && entry == own->entry)) {
        if (entry == own->entry)
            prof_account_thread.entry = NULL;
        prof_account_remove(entry, 1);
    }
    if (replaces)
        prof_account_replace_latest(entry, site, key, size);
    else
        prof_account_add(entry, site, key, size, 1);
}

void prof_exact_add_outer(uintptr_t key, size_t size, struct prof_node *call)
{
    add_rarely(key, size, call, true);
}

__attribute__((flatten)) void prof_exact_add(uintptr_t key, size_t size, struct prof_node *call)
{
    const struct prof_thread *thread = prof_local.thread;
    struct prof_allocation_site *site = call ? prof_notes_at(call->index)->heap : NULL;
    struct prof_live_block *entry = prof_block_find(key);
    if (entry)
        prof_touch_word(entry);
    if (!thread || !prof_account_is_open() || !site || site->thread != thread->number || !entry ||
        entry->site || size >> PROF_BLOCK_SIZE_BITS) {
        add_rarely(key, size, call, false);
        return;
    }
    prof_exact_serial++;
    prof_account_add(entry, site, key, size, 1);
}

__attribute__((flatten)) void prof_exact_freed(uintptr_t key)
{
    prof_exact_resizing(key);
}

struct prof_release prof_exact_resizing(uintptr_t key)
{
    struct prof_live_block *entry = prof_block_find(key);
    return entry && entry->site ? prof_account_remove(entry, 1) : (struct prof_release){0};
}

void prof_exact_kept(uintptr_t key, struct prof_release release)
{
    prof_account_restore(prof_block_find(key), release);
}
