/* PROFOPTS=tree: ties the nodes to probes, pauses, forks and profiles. */
#include "arch/tree/probes.h"
#include "base/lock.h"
#include "base/message.h"
#include "base/writer.h"
#include "core/feature.h"
#include "core/image.h"
#include "core/process.h"
#include "core/thread.h"
#include "probe/counter.h"
#include "tree/count.h"
#include "tree/descent.h"
#include "tree/memo.h"
#include "tree/thread.h"
#include "tree/tree.h"

/* A node's calls are its correction, plus its counter while this is set. */
static bool counting;
static bool has_recorded;

static uint64_t overflow_reported;

static uint64_t calls_of(size_t index)
{
    const struct prof_node *node = prof_node_at(index);
    return node->is_silent ? 0 : prof_notes_at(index)->correction + (counting ? node->calls : 0);
}

static void change_recording(bool recording)
{
    recording &= prof_tree_is_on;
    if (recording == counting)
        return;
    for (size_t index = 0, size = prof_pool_size(&prof_nodes); index < size; index++) {
        uint64_t calls = prof_node_at(index)->calls;
        prof_notes_at(index)->correction += recording ? -calls : calls;
    }
    counting = recording;
}

/* Needs the lock. */
static const char *prepare(void)
{
    static const struct prof_counter counter = {
        .enter = prof_tree_enter,
        .jump = prof_tree_jump,
        .review = prof_tree_review,
        .fast_paths = PROF_TREE_FAST_PATHS,
    };
    if (prof_probe_counter)
        return NULL;
    if (!prof_descent_start() || !prof_memos_start())
        return "there is not enough memory for a call tree";
    prof_tree_threads_start();
    if (!prof_probe_set_counter(&counter))
        return "there was no memory for a call tree when tracing began";
    return NULL;
}

void prof_tree_keep_possible(void)
{
    prof_lock();
    prepare();
    prof_unlock();
}

/* Needs the lock. Shadows can be trusted only once all probes keep them. */
static const char *turn(bool on, bool recording)
{
    const char *error = prepare();
    if (error)
        return error;
    has_recorded = true;
    change_recording(false);
    prof_tree_is_on = false;
    prof_probe_everything(on);
    prof_tree_is_on = on;
    prof_shadows_forget();
    change_recording(recording);
    return NULL;
}

static void start(const struct prof_run_options *options)
{
    if (!options->tree)
        return;
    prof_lock();
    const char *error = turn(true, !options->paused);
    prof_unlock();
    if (!error)
        return;
    prof_message("%s", error);
    prof_note_loss(PROF_LOSS_TREE, 1, "call tree, for lack of memory");
}

const char *prof_tree_switch(bool on)
{
    if (on == prof_tree_is_on)
        return NULL;
    if (prof_process.options.alloc)
        return "allocations are being recorded, and they need the tree throughout";
    prof_lock();
    const char *error = turn(on, prof_process.recording);
    prof_unlock();
    if (!error)
        prof_note_loss(PROF_LOSS_SWITCHES, 1,
                       "times that the call tree was switched on or off in mid-run");
    return error;
}

/* The nodes stay, for the calls that are under way. */
static void forget_parent(void)
{
    for (size_t index = 0, size = prof_pool_size(&prof_nodes); index < size; index++)
        prof_notes_at(index)->correction -= calls_of(index);
    overflow_reported = 0;
    prof_tree_lost_calls = 0;
}

/* 0 if the node's callees are recorded below its own frame. */
static uint32_t stand_in_of(const struct prof_node *node)
{
    uint32_t frame = node->stand_in->frame;
    return frame == node->frame ? 0 : frame;
}

static bool has_record(size_t index)
{
    const struct prof_node *node = prof_node_at(index);
    return node->thread && (calls_of(index) || stand_in_of(node));
}

static struct prof_image *image_of(const struct prof_probed *probed)
{
    static struct prof_image *image;
    if (!image || image->number > probed->module)
        image = prof_images();
    while (image->number != probed->module)
        image = image->next;
    return image;
}

static unsigned keep_paths(void)
{
    uint64_t overflow = prof_tree_lost_calls;
    for (size_t index = 0, size = prof_pool_size(&prof_nodes); index < size; index++) {
        const struct prof_node *node = prof_node_at(index);
        if (!has_record(index))
            continue;
        prof_frame_keep(node->frame);
        prof_frame_keep(stand_in_of(node));
        if (node->probed)
            prof_image_keep_function(image_of(node->probed), node->probed->index);
        if (node->is_overflow)
            overflow += calls_of(index);
    }
    if (overflow > overflow_reported)
        prof_note_loss(PROF_LOSS_TREE, overflow - overflow_reported,
                       "calls that a full call tree shows only as overflow");
    overflow_reported = overflow;
    return (has_recorded ? PROF_RECORDED_TREE : 0) | PROF_RECORDED_PATHS;
}

/* A forked child lacks its parent's other threads, on whose stacks it may yet run. */
static uint32_t thread_of(const struct prof_node *node)
{
    if (!prof_process.forked)
        return node->thread;
    uint32_t present = 0;
    for (const struct prof_thread *thread = prof_threads(); thread; thread = thread->next)
        if (thread->thread_count && (!present || thread->number == node->thread))
            present = thread->number;
    return present;
}

/* Threads have run on since the frames and functions were chosen. */
static bool was_kept(const struct prof_node *node, uint32_t stand_in)
{
    return prof_frame_is_kept(node->frame) && prof_frame_is_kept(stand_in) &&
           (!node->probed || image_of(node->probed)->kept[node->probed->index]);
}

static void write_paths(struct prof_writer *writer, enum prof_profile_chunk chunk)
{
    if (chunk != PROF_CHUNK_PATHS)
        return;
    for (size_t index = 0, size = prof_pool_size(&prof_nodes); index < size; index++) {
        const struct prof_node *node = prof_node_at(index);
        if (!has_record(index))
            continue;
        uint32_t stand_in = stand_in_of(node);
        if (!was_kept(node, stand_in))
            continue;
        const struct prof_probed *probed = node->probed;
        PROF_WRITE_NUMBERS(writer, thread_of(node), node->frame, node->kind,
                           probed ? probed->module : 0, probed ? probed->index : 0, calls_of(index),
                           stand_in);
        prof_writer_end_record(writer);
    }
}

const struct prof_feature prof_tree_feature = {
    .start = start,
    .fork_child = forget_parent,
    .recording_changed = change_recording,
    .before_write = keep_paths,
    .write_records = write_paths,
};
