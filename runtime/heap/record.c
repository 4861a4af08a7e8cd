/* PROFOPTS=alloc. */
#include "base/message.h"
#include "base/options.h"
#include "core/feature.h"
#include "heap/allocators.h"
#include "heap/ledger.h"
#include "heap/site.h"
#include "probe/events.h"
#include "probe/transfers.h"
#include "tree/count.h"

static bool started;

static void start(const struct prof_run_options *options)
{
    if (!options->alloc || !prof_tree_is_on)
        return;
    if (!prof_allocation_sites_start()) {
        prof_message("there is not enough memory to record allocations");
        prof_note_loss(PROF_LOSS_ALLOCATIONS, 1, "record of allocations, for lack of memory");
        return;
    }
    started = true;
    prof_probe_hear_types(prof_ledger_typed);
    prof_transfers_hook();
    prof_allocators_hook();
}

static void add_module(struct prof_image *image)
{
    if (started)
        prof_allocators_watch(image);
}

static void forget_parent(void)
{
    if (!started)
        return;
    prof_blocks_clear();
    prof_allocation_sites_clear();
}

static unsigned keep_frames(void)
{
    prof_allocation_sites_keep_frames();
    return started ? PROF_RECORDED_ALLOCATIONS : 0;
}

static void write_sites(struct prof_writer *writer, enum prof_profile_chunk chunk)
{
    if (chunk == PROF_CHUNK_ALLOCATIONS)
        prof_allocation_sites_write(writer);
}

const struct prof_feature prof_heap_feature = {
    .start = start,
    .module_added = add_module,
    .module_removed = prof_allocation_sites_save_types,
    .fork_child = forget_parent,
    .before_write = keep_frames,
    .write_records = write_sites,
};
