/* The nodes of all threads' call trees, in one hash table. All of this may run in a probe.
 *
 * A node stands for the calls of one function from one site, below one parent and with one slot. So
 * only the thread that runs on that slot's stack counts in it. Several nodes may stand for the same
 * path, as on different stacks or after a race; readers add them up. */
#ifndef PROF_TREE_NODE_H
#define PROF_TREE_NODE_H

#include "abi/profile.h"
#include "probe/probe.h"
#include "tree/pool.h"
#include "tree/shadow.h"

/* A node's successors are the nodes of the calls that came right after its own, by the lowest bits
 * of their return address. They are the fast paths' guesses. The tables of a segment overlap, since
 * few entries are used. */
enum { PROF_SUCCESSOR_STARTS = 8 * PROF_SEGMENT_LENGTH };
typedef struct prof_node *volatile prof_successor;

struct prof_node_key {
    struct prof_node *parent;
    uintptr_t site;  /* the return address, or the jump of a tail call */
    uintptr_t entry; /* the return address of the callee's probe, or else where the callee starts */
    struct prof_shadow *shadow; /* of the call's slot; null if no fast path is to find the node */
    /* What else must be the same: the frame pointer if it locates the caller's frame, the target of
     * a tail call, or the frame if it has marks. Otherwise 0. */
    uintptr_t condition;
    const struct prof_probed *probed; /* null for code without probes */
};

/* The fast paths check as little as they can. The two fields that let them take a node are 0
 * while it is closed to them, and also unless the comment holds. */
struct prof_node {
    /* The site, if it can call nothing else, and the node has no condition and is its stand-in. */
    alignas(PROF_CACHE_LINE_SIZE) volatile uintptr_t direct_site;
    /* The successor with the most calls. It is tried first, which spares the table's cache line. */
    struct prof_node *volatile usual;
    uintptr_t site;
    /* Where the parent is while it makes this call; prof_no_shadow if only unwinding can tell. */
    struct prof_shadow *volatile caller_shadow;
    struct prof_node *parent;
    struct prof_shadow *shadow;
    volatile uint64_t calls;
    uint16_t successors; /* how many entries after the node they start */
    uint8_t tail_calls;  /* that led to it in a row, up to PROF_TAIL_CALL_LIMIT */
    uint8_t kind : 2;    /* enum prof_path_kind */
    bool is_jump : 1, is_recursive : 1, is_overflow : 1, tells_site : 1;
    bool is_silent : 1; /* its calls are none of the source's, or are counted in another node */
    uint32_t frame;     /* of the site */

    volatile uintptr_t open_entry; /* the entry */
    uintptr_t condition;
    struct prof_node *next;
    struct prof_node *next_site;         /* see prof_node_of_site */
    struct prof_node *volatile stand_in; /* the parent of what it calls: itself, or a sibling */
    uintptr_t entry;
    const struct prof_probed *probed;
    _Atomic uint32_t thread; /* 0 until the node is complete */
    uint32_t index;
};

static_assert(sizeof(struct prof_node) == 2 * (size_t)PROF_CACHE_LINE_SIZE, "two cache lines");
#define PROF_CHECK_FIELD(field, offset)                                                            \
    static_assert(offsetof(struct prof_node, field) == (offset), "layout.h")
PROF_CHECK_FIELD(direct_site, PROF_NODE_DIRECT_SITE);
PROF_CHECK_FIELD(site, PROF_NODE_SITE);
PROF_CHECK_FIELD(successors, PROF_NODE_SUCCESSORS);
PROF_CHECK_FIELD(caller_shadow, PROF_NODE_CALLER_SHADOW);
PROF_CHECK_FIELD(parent, PROF_NODE_PARENT);
PROF_CHECK_FIELD(shadow, PROF_NODE_SHADOW);
PROF_CHECK_FIELD(calls, PROF_NODE_CALLS);
PROF_CHECK_FIELD(usual, PROF_NODE_USUAL);
PROF_CHECK_FIELD(stand_in, PROF_NODE_STAND_IN);
PROF_CHECK_FIELD(open_entry, PROF_NODE_OPEN_ENTRY);
PROF_CHECK_FIELD(condition, PROF_NODE_CONDITION);
PROF_CHECK_FIELD(next, PROF_NODE_NEXT);
PROF_CHECK_FIELD(next_site, PROF_NODE_NEXT_SITE);

/* What probes do not need of a node. A forked child changes these, and need not copy the nodes. */
struct prof_node_notes {
    uint64_t correction; /* added to its calls, to leave out pauses and a parent process's */
    void *volatile heap; /* see heap/site.h */
};

struct prof_node_segment {
    struct prof_node nodes[PROF_SEGMENT_LENGTH];
    struct prof_node_notes notes[PROF_SEGMENT_LENGTH];
    prof_successor successors[PROF_SUCCESSOR_STARTS + PROF_SUCCESSOR_COUNT];
    _Atomic bool has_successors;
};

static_assert(sizeof(struct prof_node_segment) / sizeof(prof_successor) <= UINT16_MAX,
              "successors");

extern struct prof_pool prof_nodes __attribute__((visibility("hidden")));
extern struct prof_node *_Atomic *prof_node_buckets __attribute__((visibility("hidden")));

/* Matches no call. */
extern struct prof_node prof_no_node __attribute__((visibility("hidden")));

/* Fills the entries that are still null. Several threads may do so at once. */
void prof_successors_prepare(prof_successor *successors, size_t count);

/* Returns false if there is no memory. A second call does nothing more. */
bool prof_nodes_start(void);

static inline struct prof_node *prof_node_at(size_t index)
{
    struct prof_node_segment *segment = prof_pool_segment(&prof_nodes, index);
    return &segment->nodes[index % PROF_SEGMENT_LENGTH];
}

static inline struct prof_node_notes *prof_notes_at(size_t index)
{
    struct prof_node_segment *segment = prof_pool_segment(&prof_nodes, index);
    return &segment->notes[index % PROF_SEGMENT_LENGTH];
}

static inline struct prof_node *_Atomic *prof_node_bucket(const struct prof_node_key *key)
{
    uintptr_t above = key->parent ? (uintptr_t)key->parent : key->condition * 0x9e3779b1;
    uintptr_t slot = key->shadow ? key->shadow->slot : 0;
    return &prof_node_buckets[prof_tree_hash(above + slot + key->site + key->entry,
                                             PROF_NODE_BUCKET_BITS)];
}

static inline struct prof_node *prof_node_find(const struct prof_node_key *key)
{
    struct prof_node *node = *prof_node_bucket(key);
    while (node && (node->parent != key->parent || node->site != key->site ||
                    node->entry != key->entry || node->shadow != key->shadow ||
                    node->condition != key->condition || node->probed != key->probed))
        node = node->next;
    return node;
}

/* An open node, below any parent, for calls from this site with this slot and frame pointer; or
 * null. Its caller_shadow says where the parent of such a call is. */
struct prof_node *prof_node_of_site(uintptr_t site, const struct prof_shadow *shadow,
                                    uintptr_t frame_pointer);

/* A node for the caller to fill in and add, or null if that would leave less than one in so many of
 * all nodes free. */
struct prof_node *prof_node_create(const struct prof_node_key *key, size_t kept_share);
void prof_node_add(struct prof_node *node, const struct prof_node_key *key, uint32_t thread);

/* Lets the fast paths take a node that has a shadow, unless its function is followed. */
void prof_node_open(struct prof_node *node, bool is_direct);

/* Sends the next call of every node to the C code. */
void prof_nodes_close(void);

/* Stores the probed functions that led to the node's calls, innermost first, and returns how many.
 */
size_t prof_node_callers(const struct prof_node *node, const struct prof_probed **stack,
                         size_t capacity);

#endif
