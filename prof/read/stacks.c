#include "read/stacks.h"

#include "read/activations.h"
#include "read/allocators.h"
#include "read/line_totals.h"

#include <string.h>

/* How many marks one machine frame may be in; any further ones are passed over. */
enum { MARK_LIMIT = 256 };

struct expanded_frame {
    const struct location *location; /* of the closest machine frame; NULL for a bare function */
    enum prof_frame_kind kind;       /* likewise */
    uint32_t base;                   /* the activation that called that one's machine function */
    uint32_t activation;             /* the innermost */
    uint32_t mark;                   /* 0 if it is the machine frame itself */
    uint32_t before_mark;            /* the frame without this mark */
    uint32_t mark_count;
};

/* What an input did to a node. */
enum { NODE_SEEN = 1, NODE_INLINED = 2, NODE_COUNTED = 4, NODE_ALL_COUNTED = 8, NODE_SHARED = 16 };

struct stacks {
    struct profile *profile;
    struct images *images;
    struct tail_calls *tail_calls;
    bool may_fill_tree;
    struct activations activations;
    LIST(struct expanded_frame) frames; /* item 0 is all zeros */
    struct map nodes;                   /* activation, root -> node of profile.tree */
    struct map node_notes;              /* node, 0 -> NODE_ flags */
    bool has_shared_calls;
    LIST(uint32_t) pending;
};

struct stacks *stacks_create(const struct loader *loader, bool may_fill_tree)
{
    struct stacks *stacks = allocate(1, sizeof *stacks);
    *stacks = (struct stacks){loader->profile, loader->images, loader->tail_calls,
                              .may_fill_tree = may_fill_tree};
    activations_init(&stacks->activations, loader->profile);
    *LIST_APPEND(&stacks->frames) = (struct expanded_frame){0};
    return stacks;
}

static bool fills_tree(const struct stacks *stacks)
{
    return stacks->may_fill_tree && !stacks->profile->selection.no_tree;
}

static uint32_t add_frame(struct stacks *stacks, struct expanded_frame frame)
{
    if (stacks->frames.count == UINT32_MAX)
        out_of_memory();
    *LIST_APPEND(&stacks->frames) = frame;
    return (uint32_t)stacks->frames.count - 1;
}

static const struct activation *innermost(const struct stacks *stacks, uint32_t frame)
{
    return activation_at(&stacks->activations, stacks->frames.items[frame].activation);
}

static uint32_t enter_chain(struct stacks *stacks, uint32_t caller, const frame_chain *chain)
{
    for (size_t i = 0; i < chain->count; i++)
        caller = activations_enter(&stacks->activations, caller, &chain->items[i]);
    return caller;
}

/* Gives the activation that called `callee`, with any that left by tail calls put back. Sets the
 * callee's layer, if the call tells it. */
static uint32_t leave_frame(struct stacks *stacks, uint32_t frame, struct source_frame *callee)
{
    const struct expanded_frame *from = &stacks->frames.items[frame];
    if (!from->location || from->kind == PROF_FRAME_INSTRUCTION)
        return from->activation;
    struct departure departure = {from->location, from->kind == PROF_FRAME_JUMP, callee->function,
                                  callee->module};
    const struct route *route = tail_calls_route(stacks->tail_calls, departure);
    callee->layer = route->layer;
    return enter_chain(stacks, from->activation, &route->chain);
}

static bool is_named(const struct stacks *stacks, uint32_t function, const char *name)
{
    return strcmp(profile_function(stacks->profile, function)->key.name, name) == 0;
}

/* A stack starts in _start even if the program has lost that name. */
static bool is_nameless_start(const struct stacks *stacks, struct frame frame, uint32_t function)
{
    return !frame.caller &&
           profile_module(stacks->profile, frame.module)->flags & PROF_MODULE_PROGRAM &&
           function_is(profile_function(stacks->profile, function), FUNCTION_STAND_IN);
}

static uint32_t add_machine_frame(struct stacks *stacks, struct frame frame)
{
    bool returns = frame.kind == PROF_FRAME_RETURN;
    if (frame.caller && images_returns_from_signal(stacks->images, frame.module, frame.address))
        return frame.caller;
    const struct location *location =
        images_locate(stacks->images, frame.module, frame.address - returns);
    struct source_frame outermost = location->chain.items[0];
    if (returns && frame.caller && is_named(stacks, outermost.function, "<profpass>"))
        return frame.caller;
    struct expanded_frame added = {.location = location, .kind = frame.kind};
    added.base = leave_frame(stacks, frame.caller, &outermost);
    added.activation = enter_chain(stacks, added.base, &location->chain);
    if (returns && is_nameless_start(stacks, frame, outermost.function))
        stacks->activations.list.items[added.activation].standing = STANDING_STARTER;
    return add_frame(stacks, added);
}

static bool is_in_chain(const frame_chain *chain, uint32_t function)
{
    for (size_t i = 0; i < chain->count; i++)
        if (chain->items[i].function == function)
            return true;
    return false;
}

/* Where nothing is known of inlining, a mark that the code holds goes below the innermost function.
 */
static bool mark_follows(const struct stacks *stacks, const struct location *location, size_t level,
                         uint32_t mark)
{
    const frame_chain *chain = &location->chain;
    uint32_t owner = profile_function(stacks->profile, mark)->owner;
    if (is_in_chain(chain, owner))
        return chain->items[level].function == owner &&
               (!level || chain->items[level - 1].function != owner);
    return level == chain->count - 1 && !location->inlining_known &&
           images_holds_mark(stacks->images, location, mark);
}

/* A mark lies amid the inlined functions of its frame, so these are entered anew. */
static uint32_t add_mark_frame(struct stacks *stacks, struct frame frame)
{
    struct expanded_frame added = stacks->frames.items[frame.caller];
    if (!added.location || added.mark_count == MARK_LIMIT)
        return frame.caller;
    added.mark = frame.mark;
    added.before_mark = frame.caller;
    added.mark_count++;
    uint32_t marks[MARK_LIMIT];
    size_t count = 0;
    for (const struct expanded_frame *next = &added; count < added.mark_count;
         next = &stacks->frames.items[next->before_mark])
        marks[count++] = next->mark;

    const frame_chain *chain = &added.location->chain;
    uint32_t last = added.base;
    for (size_t level = 0; level < chain->count; level++) {
        last = activations_enter(&stacks->activations, last, &chain->items[level]);
        for (size_t i = count; i--;)
            if (mark_follows(stacks, added.location, level, marks[i]))
                last = activations_enter_mark(&stacks->activations, last, marks[i]);
    }
    added.activation = last;
    return add_frame(stacks, added);
}

uint32_t stacks_add_frame(struct stacks *stacks, struct frame frame)
{
    switch (frame.kind) {
    case PROF_FRAME_MARK:
        return add_mark_frame(stacks, frame);
    case PROF_FRAME_TRUNCATED:
        stacks->activations.truncated = profile_stand_in(stacks->profile, "truncated");
        return stacks_add_callee(stacks, 0, stacks->activations.truncated);
    case PROF_FRAME_OVERFLOW:
        stacks->activations.overflow = profile_stand_in(stacks->profile, "overflow");
        return stacks_add_callee(stacks, 0, stacks->activations.overflow);
    default:
        return add_machine_frame(stacks, frame);
    }
}

static struct source_frame frame_of_function(const struct stacks *stacks, uint32_t function)
{
    return (struct source_frame){function, profile_function(stacks->profile, function)->module,
                                 stacks->profile->empty, .layer = LAYER_BODY};
}

static uint32_t add_bare_frame(struct stacks *stacks, uint32_t activation)
{
    return add_frame(stacks, (struct expanded_frame){.activation = activation});
}

uint32_t stacks_add_callee(struct stacks *stacks, uint32_t caller, uint32_t function)
{
    struct source_frame callee = frame_of_function(stacks, function);
    bool is_code = !function_is(profile_function(stacks->profile, function), FUNCTION_STAND_IN);
    uint32_t base =
        is_code ? leave_frame(stacks, caller, &callee) : stacks->frames.items[caller].activation;
    return add_bare_frame(stacks, activations_enter(&stacks->activations, base, &callee));
}

uint32_t stacks_add_start(struct stacks *stacks, uint32_t frame, uint32_t function)
{
    struct activations *activations = &stacks->activations;
    struct expanded_frame at = stacks->frames.items[frame];
    for (uint32_t found = at.activation; at.location && found > at.base;
         found = activation_at(activations, found)->caller)
        if (activation_at(activations, found)->function == function)
            return add_bare_frame(stacks, found);
    if (at.activation && function_is(profile_function(stacks->profile, function), FUNCTION_MARK))
        return add_bare_frame(stacks, activations_enter_mark(activations, at.activation, function));
    struct source_frame started = frame_of_function(stacks, function);
    started.inlined = true;
    return add_bare_frame(stacks, activations_enter(activations, at.activation, &started));
}

uint32_t stacks_add_allocator_caller(struct stacks *stacks, uint32_t frame)
{
    uint32_t last = leave_frame(stacks, frame, &(struct source_frame){0});
    last = allocator_client(&stacks->activations, last);
    return last == stacks->frames.items[frame].activation ? frame : add_bare_frame(stacks, last);
}

bool stacks_library_keeps_blocks(const struct stacks *stacks, uint32_t frame)
{
    return library_keeps_blocks(&stacks->activations, stacks->frames.items[frame].activation);
}

/* Lists the activations from a frame's own outwards, up to one that `known` has a node for. Gives
 * that node, or `root`. */
static uint32_t find_pending(struct stacks *stacks, const struct map *known, uint32_t root,
                             uint32_t frame)
{
    stacks->pending.count = 0;
    for (uint32_t number = stacks->frames.items[frame].activation; number;
         number = activation_at(&stacks->activations, number)->caller) {
        uint32_t node = map_get(known, number, root);
        if (node)
            return node;
        *LIST_APPEND(&stacks->pending) = number;
    }
    return root;
}

static uint32_t add_node(struct tree *tree, uint32_t parent, const struct activation *activation)
{
    uint32_t node = tree_child(tree, parent, activation->function);
    tree_node(tree, node)->inlined |= activation->inlined;
    return node;
}

uint32_t stacks_node_in(struct stacks *stacks, struct tree *tree, uint32_t root, uint32_t frame)
{
    uint32_t node = find_pending(stacks, &(struct map){0}, root, frame);
    for (size_t i = stacks->pending.count; i--;)
        node = add_node(tree, node, activation_at(&stacks->activations, stacks->pending.items[i]));
    return node;
}

/* Nodes are made only for the frames that something refers to. */
static uint32_t node_of(struct stacks *stacks, uint32_t root, uint32_t frame)
{
    uint32_t node = find_pending(stacks, &stacks->nodes, root, frame);
    for (size_t i = stacks->pending.count; i--;) {
        uint32_t number = stacks->pending.items[i];
        const struct activation *activation = activation_at(&stacks->activations, number);
        node = add_node(&stacks->profile->tree, node, activation);
        *map_at(&stacks->nodes, number, root) = node;
        *map_at(&stacks->node_notes, node, 0) |= activation->inlined ? NODE_INLINED : NODE_SEEN;
    }
    return node;
}

void stacks_note_samples(struct stacks *stacks, uint32_t frame, int64_t count, int64_t time)
{
    struct profile *profile = stacks->profile;
    struct process *process = profile_current_process(profile);
    process->samples += count;
    process->sampled_time += time;
    if (innermost(stacks, frame)->truncated)
        process->truncated_time += time;
}

void stacks_add_time(struct stacks *stacks, uint32_t root, uint32_t frame, struct weight time)
{
    struct profile *profile = stacks->profile;
    time = weight_part(time, profile->selection.part);
    const struct activation *activation = innermost(stacks, frame);
    const struct location *location = stacks->frames.items[frame].location;
    if (!time.amount)
        return;
    struct rows rows = {{
        [RULE_CALLER] = activation->row,
        [RULE_SELF] = activation->function,
        [RULE_NEIGHBOUR] = location ? location->neighbour_row : activation->function,
    }};
    profile_add_time(profile, rows, time);
    if (location && location->displaced)
        profile->displaced_time += time.amount;
    if (location && profile->selection.samples)
        profile_sample(profile, location->module, location->address, activation->function)->time +=
            time.amount;
    weight_add(&tree_node(&stacks->activations.lines, activation->line)->self, time);
    if (!fills_tree(stacks))
        return;
    uint32_t node = node_of(stacks, root, frame);
    weight_add(&tree_node(&profile->tree, node)->self, time);
}

void stacks_add_allocation(struct stacks *stacks, uint32_t root, uint32_t frame, const char *type,
                           struct heap_use use)
{
    const char *known =
        *type ? NULL
              : library_block_type(&stacks->activations, stacks->frames.items[frame].activation);
    if (known)
        type = pool_add(&stacks->profile->strings, known);
    tree_add_allocation(&stacks->activations.lines, innermost(stacks, frame)->line,
                        stacks->profile->empty, use);
    if (fills_tree(stacks))
        tree_add_allocation(&stacks->profile->tree, node_of(stacks, root, frame), type, use);
}

static bool is_call(const struct activation *activation, bool with_inlined)
{
    return activation->standing == STANDING_PROGRAM && (!activation->continued || with_inlined);
}

void stacks_add_calls(struct stacks *stacks, uint32_t root, uint32_t frame, int64_t calls,
                      bool with_inlined)
{
    if (!fills_tree(stacks) || !is_call(innermost(stacks, frame), with_inlined))
        return;
    uint32_t node = node_of(stacks, root, frame);
    tree_add_calls(&stacks->profile->tree, node, calls);
    *map_at(&stacks->node_notes, node, 0) |= with_inlined ? NODE_ALL_COUNTED : NODE_COUNTED;
}

bool stacks_find_call(const struct stacks *stacks, uint32_t frame, bool with_inlined,
                      uint32_t *caller, uint32_t *callee)
{
    const struct activation *activation = innermost(stacks, frame);
    *caller = activation_at(&stacks->activations, activation->caller)->code;
    *callee = activation->function;
    return is_call(activation, with_inlined) && !activation->adrift;
}

void stacks_doubt_calls(struct stacks *stacks,
                        bool (*is_short)(const void *context, uint32_t caller, uint32_t callee),
                        const void *context)
{
    for (size_t i = 0; i < stacks->nodes.entries.count; i++) {
        const struct map_entry *entry = &stacks->nodes.entries.items[i];
        const struct activation *callee =
            activation_at(&stacks->activations, (uint32_t)entry->first);
        uint32_t caller = activation_at(&stacks->activations, callee->caller)->code;
        if (!callee->adrift && is_short(context, caller, callee->function))
            tree_node(&stacks->profile->tree, entry->value)->calls_incomplete = true;
    }
}

void stacks_share_calls(struct stacks *stacks, uint32_t root, uint32_t frame, uint32_t other)
{
    if (!fills_tree(stacks))
        return;
    uint32_t nodes[] = {node_of(stacks, root, frame), node_of(stacks, root, other)};
    for (size_t i = 0; nodes[0] != nodes[1] && i < COUNT_OF(nodes); i++) {
        *map_at(&stacks->node_notes, nodes[i], 0) |= NODE_SHARED;
        stacks->has_shared_calls = true;
    }
}

static void forget_shared_calls(struct stacks *stacks)
{
    struct tree *tree = &stacks->profile->tree;
    bool *hides = allocate(tree_size(tree), sizeof *hides);
    for (uint32_t number = 1; number < tree_size(tree); number++) {
        struct node *node = tree_node(tree, number);
        hides[number] =
            hides[node->parent] || map_get(&stacks->node_notes, number, 0) & NODE_SHARED;
        if (!hides[node->parent])
            continue;
        node->calls = 0;
        node->counted = false;
        node->calls_incomplete = true;
    }
    free(hides);
}

/* This shows once a node has calls, or is merged with one that has. */
static void flag_incomplete_calls(struct stacks *stacks)
{
    for (size_t i = 0; i < stacks->node_notes.entries.count; i++) {
        const struct map_entry *note = &stacks->node_notes.entries.items[i];
        bool is_complete = note->value & NODE_ALL_COUNTED ||
                           (note->value & (NODE_COUNTED | NODE_INLINED)) == NODE_COUNTED;
        tree_node(&stacks->profile->tree, (uint32_t)note->first)->calls_incomplete |= !is_complete;
    }
}

void stacks_finish(struct stacks *stacks)
{
    flag_incomplete_calls(stacks);
    if (stacks->has_shared_calls)
        forget_shared_calls(stacks);
    add_line_totals(stacks->profile, &stacks->activations.lines);
    activations_free(&stacks->activations);
    free(stacks->frames.items);
    free(stacks->pending.items);
    map_free(&stacks->nodes);
    map_free(&stacks->node_notes);
    free(stacks);
}
