/* PROFOPTS=tree: ties the nodes to samples, pauses, forks and profiles. */
#include "base/lock.h"
#include "base/message.h"
#include "base/writer.h"
#include "core/feature.h"
#include "core/image.h"
#include "core/process.h"
#include "tree/node.h"
#include "tree/tree.h"

/* In trampolines.S. */
void prof_tree_entry(void);
void prof_tree_return(void);
void prof_tree_lean_return(void);
void prof_tree_lean_entry(void);
void prof_tree_near_tail(void);
void prof_tree_short_tail(void);
void prof_tree_simple_tail(void);

/* Probes count even during a pause, so that they need no test. A node's calls are its correction,
 * plus its counter while this is set. */
static bool counting;
static bool switched_on, has_recorded;

static size_t written_count; /* the nodes that the profile being written may hold */
static uint64_t overflow_reported;

static uint64_t calls_of(size_t index)
{
    return prof_notes_at(index)->correction + (counting ? prof_node_at(index)->calls : 0);
}

static void change_recording(bool recording)
{
    recording &= switched_on;
    if (recording == counting)
        return;
    for (size_t index = 0, size = prof_segments_size(&prof_forest); index < size; index++) {
        uint64_t calls = prof_node_at(index)->calls;
        prof_notes_at(index)->correction += recording ? -calls : calls;
    }
    counting = recording;
}

static const char *prepare(void)
{
    static const struct prof_builder builder = {
        .descend = prof_node_descend,
        .review_keys = prof_nodes_review_keys,
        .fast_paths = {[PROF_TARGET_ENTRY] = prof_tree_entry,
                       [PROF_TARGET_RETURN] = prof_tree_return,
                       [PROF_TARGET_LEAN_ENTRY] = prof_tree_lean_entry,
                       [PROF_TARGET_LEAN_RETURN] = prof_tree_lean_return,
                       [PROF_TARGET_NEAR_TAIL] = prof_tree_near_tail,
                       [PROF_TARGET_SHORT_TAIL] = prof_tree_short_tail,
                       [PROF_TARGET_SIMPLE_TAIL] = prof_tree_simple_tail},
    };
    prof_lock();
    bool has_room = prof_forest_start();
    prof_unlock();
    if (!has_room)
        return "there is not enough memory for a call tree";
    if (!prof_probe_build(&builder))
        return "there was no memory for a call tree when tracing began";
    return NULL;
}

void prof_tree_keep_possible(void)
{
    prepare();
}

static void turn(bool on, bool recording)
{
    prof_lock();
    switched_on = on;
    has_recorded = true;
    change_recording(recording);
    prof_probe_everything(on);
    prof_unlock();
}

static void start(const struct prof_run_options *options)
{
    if (!options->tree)
        return;
    const char *error = prepare();
    if (!error) {
        turn(true, !options->paused);
        return;
    }
    prof_message("%s", error);
    prof_note_loss(PROF_LOSS_TREE, 1, "call tree, for lack of memory");
}

const char *prof_tree_switch(bool on)
{
    if (on == switched_on)
        return NULL;
    if (prof_process.options.alloc)
        return "allocations are being recorded, and they need the tree throughout";
    const char *error = prepare();
    if (error)
        return error;
    prof_note_loss(PROF_LOSS_TREE, 1, "times that the call tree was switched on or off in mid-run");
    prof_lock();
    turn(on, prof_process.recording);
    prof_unlock();
    return NULL;
}

/* The nodes stay, for the calls that are under way. Only reading them spares the copying. */
static void forget_parent(void)
{
    for (size_t index = 0, size = prof_segments_size(&prof_forest); index < size; index++) {
        prof_notes_at(index)->correction -= calls_of(index);
        prof_notes_at(index)->charged = false;
    }
    overflow_reported = 0;
}

uint64_t prof_node_number(const struct prof_frame *node)
{
    for (; node && prof_frame_is_node(node); node = node->parent)
        if (prof_node_notes(node)->number)
            return prof_node_notes(node)->number;
    return 0;
}

/* Gives the number 1 to each node that has something to show, or leads to one that has. */
static void choose_nodes(void)
{
    for (size_t index = 0; index < written_count; index++)
        prof_notes_at(index)->number = 0;
    for (size_t index = written_count; index-- > 0;) {
        struct prof_node_notes *notes = prof_notes_at(index);
        if (!notes->thread || !(notes->number || notes->charged || calls_of(index)))
            continue;
        notes->number = 1;
        const struct prof_frame *parent = prof_node_at(index)->parent;
        if (prof_frame_is_node(parent))
            prof_node_notes(parent)->number = 1;
    }
}

static void keep_function(const struct prof_probed *probed)
{
    static struct prof_image *image;
    if (!image || image->number > probed->module)
        image = prof_images();
    while (image->number != probed->module)
        image = image->next;
    prof_image_keep_function(image, probed->index);
}

static unsigned number_nodes(void)
{
    if (!has_recorded)
        return 0;
    written_count = prof_segments_size(&prof_forest);
    choose_nodes();
    uint32_t number = 0;
    uint64_t overflow = 0;
    for (size_t index = 0; index < written_count; index++) {
        if (!prof_notes_at(index)->number)
            continue;
        prof_notes_at(index)->number = ++number;
        if (prof_node_at(index)->probed)
            keep_function(prof_node_at(index)->probed);
        else
            overflow += calls_of(index);
    }
    if (overflow > overflow_reported)
        prof_note_loss(PROF_LOSS_TREE, overflow - overflow_reported,
                       "calls that a full call tree shows only as overflow");
    overflow_reported = overflow;
    return PROF_RECORDED_TREE;
}

static void write_nodes(struct prof_writer *writer, enum prof_profile_chunk chunk)
{
    for (size_t index = 0; chunk == PROF_CHUNK_NODES && index < written_count; index++) {
        const struct prof_node_notes *notes = prof_notes_at(index);
        if (!notes->number)
            continue;
        const struct prof_frame *node = prof_node_at(index);
        const struct prof_probed *probed = node->probed;
        PROF_WRITE_NUMBERS(writer, notes->number, prof_node_number(node->parent), notes->thread,
                           probed ? PROF_NODE_FUNCTION : PROF_NODE_OVERFLOW,
                           probed ? probed->module : 0, probed ? probed->index : 0,
                           calls_of(index));
        prof_writer_end_record(writer);
    }
}

const struct prof_feature prof_tree_feature = {
    .start = start,
    .fork_child = forget_parent,
    .recording_changed = change_recording,
    .before_write = number_nodes,
    .write_records = write_nodes,
};
