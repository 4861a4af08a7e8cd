/* PROFOPTS=alloc and heap: ties the account to modules, threads, forks and profiles. */
#include "core/feature.h"
#include "base/lock.h"
#include "base/message.h"
#include "base/text.h"
#include "core/image.h"
#include "heap/allocators.h"
#include "heap/blocks.h"
#include "heap/events.h"
#include "heap/growth.h"
#include "heap/heap.h"
#include "heap/history.h"
#include "heap/sampled.h"
#include "tree/count.h"

static bool has_hooks, has_begun;
static uint64_t largest_interval;

/* Its events then report it. */
static bool instruments_malloc(const struct prof_image *image)
{
    for (size_t index = 0; index < image->function_count; index++) {
        const struct prof_function *function = &image->functions[index];
        const char *name = prof_follow(&function->name);
        if (name && !(function->flags & PROF_FUNCTION_STATIC) && prof_equal(name, "malloc"))
            return true;
    }
    return false;
}

static void add_module(struct prof_image *image)
{
    if (!has_begun || !image->module)
        return;
    prof_heap_events_enable(image->module);
    if (image->flags & PROF_MODULE_PROGRAM && !prof_allocators_are_hooked() &&
        !instruments_malloc(image)) {
        prof_message("the program's own calls of malloc cannot be recorded: compile its allocator "
                     "with profcc, or link it as a shared library");
        prof_note_loss(PROF_LOSS_ALLOCATIONS, 1, "allocator whose direct calls were not seen");
    }
}

/* Needs the lock. Every free must be heard of before the first block is recorded. */
static bool begin(void)
{
    if (has_begun)
        return true;
    if (!prof_heap_sites_start())
        return false;
    has_begun = true;
    prof_heap_history_start();
    prof_growth_start();
    for (struct prof_image *image = prof_images(); image; image = image->next)
        add_module(image);
    return true;
}

const char *prof_heap_sample(uint64_t interval)
{
    if (prof_heap_is_exact)
        return "every allocation is being recorded, throughout the run";
    prof_lock();
    bool done = (!interval || begin()) && prof_sampled_set_interval(interval);
    if (done && interval > largest_interval)
        largest_interval = interval;
    prof_unlock();
    return done ? NULL : "there is not enough memory to record allocations";
}

static bool record_everything(void)
{
    prof_lock();
    prof_heap_is_exact = prof_tree_is_on && begin();
    prof_unlock();
    return prof_heap_is_exact;
}

/* A process that may be told to sample gets its hooks now. Later it might hold pointers to free
 * that pass them by, and its blocks would seem to leak. */
static void start(const struct prof_run_options *options)
{
    prof_heap_events_start();
    if (options->alloc ? !record_everything()
                       : options->heap_interval && prof_heap_sample(options->heap_interval)) {
        prof_message("there is not enough memory to record allocations");
        prof_note_loss(PROF_LOSS_ALLOCATIONS, 1, "record of allocations, for lack of memory");
    }
    has_hooks = has_begun || options->live;
    if (has_hooks)
        prof_allocators_hook();
}

static void hook_further(void)
{
    if (has_hooks)
        prof_allocators_hook_further();
}

static void return_credit(struct prof_thread *thread)
{
    (void)thread;
    if (prof_account_thread.credit)
        prof_account_settle();
}

static void forget_parent(void)
{
    if (!has_begun)
        return;
    if (prof_heap_is_exact)
        prof_blocks_clear();
    else
        prof_sampled_clear();
    prof_account_clear();
    prof_heap_history_start();
    prof_growth_start();
}

static unsigned keep_frames(void)
{
    prof_heap_sites_keep_frames();
    return has_begun ? PROF_RECORDED_ALLOCATIONS | PROF_RECORDED_PEAK : 0;
}

static void write_records(struct prof_writer *writer, enum prof_profile_chunk chunk)
{
    if (!has_begun)
        return;
    if (chunk == PROF_CHUNK_ALLOCATIONS) {
        prof_heap_sites_write(writer);
    } else if (chunk == PROF_CHUNK_HEAP) {
        PROF_WRITE_NUMBERS(writer, largest_interval, prof_growth());
        prof_writer_end_record(writer);
    } else if (chunk == PROF_CHUNK_HEAP_SIZES) {
        prof_heap_history_write(writer, prof_heap_size.now - prof_account_thread.credit);
    }
}

const struct prof_feature prof_heap_feature = {
    .start = start,
    .thread_end = return_credit,
    .module_coming = hook_further,
    .module_added = add_module,
    .module_removed = prof_heap_sites_save_types,
    .fork_child = forget_parent,
    .before_write = keep_frames,
    .write_records = write_records,
};
