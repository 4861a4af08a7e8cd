/* A call tree. Nodes are numbered so that parents come before children, which lets most work be a
 * plain loop; nothing may recurse over a tree, as it can be millions of levels deep. */
#ifndef PROF_MODEL_TREE_H
#define PROF_MODEL_TREE_H

#include "base/hash.h"
#include "base/memory.h"
#include "model/weight.h"

/* The nameless parent of the outermost calls. */
enum { TREE_ROOT = 0 };

enum tree_unit {
    UNIT_TIME,            /* amounts are nanoseconds */
    UNIT_BYTES,           /* amounts are bytes allocated, and counts are allocations */
    UNIT_LIVE_BYTES,      /* the same, of what was not freed */
    UNIT_PEAK_BYTES,      /* of what was live when the heap was largest */
    UNIT_TEMPORARY_BYTES, /* of what was freed before its thread allocated again */
};

struct node {
    uint32_t parent;
    uint32_t function;
    uint32_t first_allocation; /* index + 1 in tree.allocations */
    bool counted;              /* `calls` is known */
    bool calls_incomplete;     /* there were calls besides `calls` */
    bool inlined;              /* the function was inlined here, in some of its calls at least */
    bool moved;                /* only a placeholder for recursion that was folded away */
    int64_t calls;             /* from the parent */
    struct weight self;
    struct weight total; /* set by tree_finish */
};

/* What --collapse did to a node. */
struct folding {
    int64_t calls_in;  /* recursive calls that were folded into it */
    int64_t calls_out; /* those of its own calls that were folded into a node above */
    uint32_t recursions;
    uint32_t merged_stacks;
};

/* What one node's own code allocated of one type. */
struct allocation {
    uint32_t node;
    uint32_t next;    /* of the same node, as node.first_allocation */
    const char *type; /* in the profile's pool; empty if unknown */
    struct heap_use use;
};

/* Finds a node's first few children while the tree is built. */
struct kin {
    uint32_t first_child;
    uint32_t next_sibling;
};

struct tree {
    LIST(struct node) nodes;
    LIST(struct allocation) allocations;
    LIST(struct folding) foldings; /* one for each node, if `collapsed` */
    LIST(struct weight) hidden; /* one for each node, if `cut`: the children that were left out */
    enum tree_unit unit;
    bool collapsed;
    bool cut;
    /* Children are callers. A node's calls, self and total are those of the first-level function
     * above it, as far as they came by this path; so they include those of its children. */
    bool inverted;
    LIST(struct kin) kin;
    struct hash_index node_index;
    struct hash_index allocation_index;
};

void tree_init(struct tree *tree);
/* An empty tree with the unit and properties of another. */
void tree_init_like(struct tree *tree, const struct tree *model);
void tree_free(struct tree *tree);

static inline struct node *tree_node(const struct tree *tree, uint32_t node)
{
    return &tree->nodes.items[node];
}

static inline uint32_t tree_size(const struct tree *tree)
{
    return (uint32_t)tree->nodes.count;
}

/* Finds or adds the child. Nodes may move in memory, but keep their numbers. */
uint32_t tree_child(struct tree *tree, uint32_t parent, uint32_t function);

void tree_add_calls(struct tree *tree, uint32_t node, int64_t calls);
void tree_add_allocation(struct tree *tree, uint32_t node, const char *type, struct heap_use use);

/* Adds the self weight and the allocations of another tree's node. */
void tree_add_own(struct tree *tree, uint32_t node, const struct tree *source, uint32_t original);

/* Adds all of another tree's node to a child of `parent`, and gives that child. */
uint32_t tree_merge(struct tree *tree, uint32_t parent, const struct tree *source,
                    uint32_t original);
/* The same, for a child that has another function. */
uint32_t tree_merge_as(struct tree *tree, uint32_t parent, uint32_t function,
                       const struct tree *source, uint32_t original);

/* Works out the totals. Nothing may be added afterwards. */
void tree_finish(struct tree *tree);

/* The calls that a node stands for, once recursion has been folded into it and out of it. */
int64_t tree_merged_calls(const struct tree *tree, uint32_t node);

/* How many nodes --collapse folded. */
uint64_t tree_recursions(const struct tree *tree);

/* In a unit other than UNIT_TIME. */
struct weight heap_weight(struct heap_use use, enum tree_unit unit);

static inline int64_t weight_time(const struct tree *tree, struct weight weight)
{
    return tree->unit == UNIT_TIME ? weight.amount : weight.time;
}

#endif
