/* The nodes of all threads' call trees.
 *
 * A node is a struct prof_frame that lasts. Only its thread changes it, but a signal handler may do
 * so at any moment, and any thread may read it. A race can at worst give a parent two children for
 * one function, which readers add up. A parent finds its children in a table of chains, by the bits
 * of their keys under its mask. */
#ifndef PROF_TREE_NODE_H
#define PROF_TREE_NODE_H

#include "probe/builder.h"
#include "tree/segments.h"

/* What probes do not need of a node. */
struct prof_node_notes {
    _Atomic uint32_t thread; /* 0 until the node is complete */
    uint32_t number;         /* in the profile being written; 0 if it is left out */
    uint64_t correction;     /* added to its calls, to leave out pauses and a parent process's */
    void *heap;              /* see heap/site.h */
    bool charged;            /* with samples or allocations */
};

struct prof_node_segment {
    struct prof_frame nodes[PROF_SEGMENT_LENGTH];
    struct prof_node_notes notes[PROF_SEGMENT_LENGTH];
};

/* Parents come before their children. */
extern struct prof_segments prof_forest __attribute__((visibility("hidden")));

/* Returns false if there is no memory. A second call does nothing more. */
bool prof_forest_start(void);

static inline struct prof_frame *prof_node_at(size_t index)
{
    struct prof_node_segment *segment = prof_segment_of(&prof_forest, index);
    return &segment->nodes[index % PROF_SEGMENT_LENGTH];
}

static inline struct prof_node_notes *prof_notes_at(size_t index)
{
    struct prof_node_segment *segment = prof_segment_of(&prof_forest, index);
    return &segment->notes[index % PROF_SEGMENT_LENGTH];
}

static inline struct prof_node_notes *prof_node_notes(const struct prof_frame *node)
{
    struct prof_node_segment *segment = prof_forest.memory[node->segment - 1];
    return &segment->notes[node - segment->nodes];
}

/* The node that stands for a frame of the stack, or null. */
static inline struct prof_frame *prof_node_of(struct prof_frame *frame)
{
    if (prof_frame_is_node(frame))
        return frame;
    return frame->parent ? frame->overflow : NULL;
}

/* Says that a sample or an allocation refers to the node, which may be null. */
static inline void prof_node_charge(const struct prof_frame *node)
{
    if (node)
        prof_node_notes(node)->charged = true;
}

/* The number, in the profile being written, of the node or of its closest ancestor that has one. */
uint64_t prof_node_number(const struct prof_frame *node);

/* The members of struct prof_builder. */
struct prof_frame *prof_node_descend(struct prof_frame *parent, const struct prof_descent *descent);
void prof_nodes_review_keys(void);

#endif
