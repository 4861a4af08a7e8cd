#include "heap/sampled.h"

#include "base/memory.h"
#include "core/cycles.h"
#include "stacks/capture.h"

#define ONE_STOP (UINT64_C(1) << 40)

/* A thread that does not sample looks again after so many bytes. */
enum { IDLE_COUNTDOWN = 16 << 10, SITE_BUCKET_COUNT = 1 << 13 };

/* In prof_thread.heap. */
struct workspace {
    struct prof_byte_sampler sampler;
    struct prof_capture capture;
};

PROF_THREAD_LOCAL struct prof_sampled_thread prof_sampled_thread;

static _Atomic uint64_t current_interval;
static void *volatile *site_buckets;

bool prof_sampled_set_interval(uint64_t interval)
{
    if (!site_buckets)
        site_buckets = prof_map(SITE_BUCKET_COUNT * sizeof *site_buckets);
    if (!site_buckets || !prof_sampled_blocks_start())
        return false;
    current_interval = interval;
    return true;
}

static struct workspace *own_workspace(void)
{
    struct prof_thread *thread = prof_local.thread;
    if (!thread->heap)
        thread->heap = prof_allocate(sizeof(struct workspace));
    return thread->heap;
}

uint32_t prof_sampled_stop(size_t size)
{
    struct prof_sampled_thread *own = &prof_sampled_thread;
    own->stops += ONE_STOP;
    uint64_t interval = current_interval;
    struct workspace *workspace = interval && prof_account_is_open() ? own_workspace() : NULL;
    if (!workspace) {
        own->interval = 0;
        own->countdown = interval ? 0 : IDLE_COUNTDOWN;
        return 0;
    }
    if (own->interval != interval)
        own->countdown = prof_bytes_start(&workspace->sampler, interval, prof_read_cycles());
    own->interval = interval;
    return prof_bytes_sample(&workspace->sampler, &own->countdown, size);
}

static uint32_t find_own_frame(void)
{
    struct prof_unwinder unwinder;
    prof_local.inside++;
    prof_unwind_from_here(&unwinder);
    uint32_t frame = prof_capture_stack(&own_workspace()->capture, &unwinder);
    prof_local.inside--;
    return frame;
}

void prof_sampled_allocated(uintptr_t key, size_t size, uint32_t count)
{
    uint32_t frame = find_own_frame();
    size_t bucket = (frame * 31 + prof_local.thread->number) % SITE_BUCKET_COUNT;
    struct prof_allocation_site *site = prof_site_of(&site_buckets[bucket], frame, NULL);
    if (!site)
        return;
    /* What was here before has been freed by some other way, as when a pool is reset. */
    prof_sampled_freed(key);
    struct prof_sampled_block *block =
        size >> PROF_BLOCK_SIZE_BITS ? NULL : prof_sampled_block_add(key, count);
    if (block)
        prof_account_add(&block->entry, site, key, size, count);
    else
        prof_account_add_untracked(site, size, count);
    prof_sampled_thread.latest_progress = prof_sampled_progress();
}

struct prof_release prof_sampled_freed(uintptr_t key)
{
    struct prof_sampled_block *block = prof_sampled_block_find(key);
    if (!block)
        return (struct prof_release){0};
    if (!prof_sampled_was_latest())
        prof_account_thread.entry = NULL;
    struct prof_release release = prof_account_remove(&block->entry, block->count);
    prof_sampled_block_remove(block);
    return release;
}

void prof_sampled_kept(uintptr_t key, struct prof_release release)
{
    struct prof_sampled_block *block = prof_sampled_block_add(key, release.count);
    if (block)
        prof_account_restore(&block->entry, release);
}

/* Children that went on with their parent's points would all err alike. */
void prof_sampled_clear(void)
{
    prof_sampled_blocks_clear();
    prof_sampled_thread = (struct prof_sampled_thread){0};
}
