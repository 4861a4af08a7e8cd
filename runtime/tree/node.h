/* The nodes of all threads' call trees.
 *
 * A node is a struct prof_frame that lasts. Only its thread changes it, but a signal handler may do
 * so at any moment, and any thread may read it. A race can at worst give a parent two children for
 * one function, which readers add up. A parent finds its children in a table of chains, by the bits
 * of their keys under its mask. */
#ifndef PROF_TREE_NODE_H
#define PROF_TREE_NODE_H

#include "probe/builder.h"

#include <stdatomic.h>

enum { PROF_NODE_LIMIT = 5 << 18 };

/* What probes do not need of a node. */
struct prof_node_notes {
    _Atomic uint32_t thread; /* 0 until the node is complete */
    uint32_t number;         /* in the profile being written; 0 if it is left out */
    uint64_t correction;     /* added to its calls, to leave out pauses and a parent process's */
    void *heap;              /* see heap/site.h */
    bool charged;            /* with samples or allocations */
};

struct prof_forest {
    struct prof_frame *nodes; /* parents come before their children */
    struct prof_node_notes *notes;
    size_t capacity;
    _Atomic size_t claimed; /* may pass the capacity */
};

extern struct prof_forest prof_forest __attribute__((visibility("hidden")));

/* Sets aside addresses for so many nodes, or fewer if addresses are short. */
bool prof_forest_start(size_t capacity);

static inline size_t prof_forest_size(void)
{
    size_t claimed = prof_forest.claimed;
    return claimed < prof_forest.capacity ? claimed : prof_forest.capacity;
}

static inline struct prof_node_notes *prof_node_notes(const struct prof_frame *node)
{
    return &prof_forest.notes[node - prof_forest.nodes];
}

/* The node that stands for a frame of the stack, or null. */
static inline struct prof_frame *prof_node_of(struct prof_frame *frame)
{
    if (frame->is_node)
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
