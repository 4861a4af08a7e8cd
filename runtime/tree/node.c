#include "tree/node.h"

#include "base/memory.h"

enum {
    NODE_LIMIT = 5 << 18,
    /* One node in so many is kept for overflow nodes, and one of those in so many for roots. */
    OVERFLOW_SHARE = 16,
    TABLE_BYTES_PER_NODE = 64,
    SMALLEST_TABLE = 8,
    /* A table grows after a collision while it has fewer chains than this for each child. Aligned
     * functions use only every other chain. */
    CHAINS_PER_CHILD = 4,
    /* In child_count, while the table is being rebuilt. */
    GROWING = 1 << 30,
};

static_assert(NODE_LIMIT <= PROF_SEGMENT_LIMIT * PROF_SEGMENT_LENGTH, "the segments hold them");

struct prof_segments prof_forest;

static _Atomic size_t table_bytes;

bool prof_forest_start(void)
{
    return prof_forest.capacity ||
           prof_segments_start(&prof_forest, sizeof(struct prof_node_segment), NODE_LIMIT);
}

/* Returns null if no more than `reserve` nodes are left. */
static struct prof_frame *new_node(struct prof_frame *parent, const struct prof_probed *probed,
                                   size_t reserve)
{
    size_t index;
    if (!prof_segments_claim(&prof_forest, reserve, &index))
        return NULL;
    struct prof_frame *node = prof_node_at(index);
    prof_frame_prepare(node);
    node->segment = (uint16_t)(index / PROF_SEGMENT_LENGTH + 1);
    node->parent = parent;
    node->probed = probed;
    uint32_t thread = prof_frame_is_node(parent) ? prof_node_notes(parent)->thread : parent->tag;
    atomic_store_explicit(&prof_notes_at(index)->thread, thread, memory_order_release);
    return node;
}

static struct prof_frame *volatile *chain_of(const struct prof_frame *parent, uintptr_t key)
{
    /* The mask is read first and written last, so it never exceeds the table. */
    size_t index = (key & parent->mask) / sizeof(uintptr_t);
    return &parent->children[index];
}

struct table_request {
    size_t bytes;
    void *memory;
};

static void allocate_table(void *context)
{
    struct table_request *request = context;
    request->memory = prof_allocate(request->bytes);
}

/* Without one, chains only get longer. */
static void *new_table(size_t size)
{
    struct table_request request = {size * sizeof(uintptr_t), NULL};
    if (table_bytes + request.bytes > prof_forest.capacity * TABLE_BYTES_PER_NODE)
        return NULL;
    table_bytes += request.bytes;
    prof_probe_call_out(allocate_table, &request);
    return request.memory;
}

static void rebuild_table(struct prof_frame *parent, size_t old_size, size_t size)
{
    struct prof_frame *volatile *table = new_table(size);
    if (!table)
        return;
    for (size_t index = 0; index < size; index++)
        table[index] = &prof_no_frame;
    for (size_t index = 0; index < old_size; index++) {
        struct prof_frame *node = parent->children[index];
        parent->children[index] = &prof_no_frame;
        for (struct prof_frame *next; node != &prof_no_frame; node = next) {
            struct prof_frame *volatile *chain = &table[node->key / sizeof(uintptr_t) & (size - 1)];
            next = node->sibling;
            node->sibling = *chain;
            *chain = node;
        }
    }
    parent->children = table;
    parent->mask = (uint32_t)((size - 1) * sizeof(uintptr_t));
}

static void grow_table(struct prof_frame *parent)
{
    uint32_t count = __atomic_fetch_or(&parent->child_count, GROWING, __ATOMIC_ACQUIRE);
    if (count & GROWING)
        return;
    size_t size = parent->mask / sizeof(uintptr_t) + 1;
    if (size < (size_t)count * CHAINS_PER_CHILD)
        rebuild_table(parent, size, size < SMALLEST_TABLE ? SMALLEST_TABLE : 2 * size);
    __atomic_fetch_and(&parent->child_count, ~GROWING, __ATOMIC_RELEASE);
}

static struct prof_frame *add_child(struct prof_frame *parent, const struct prof_descent *descent)
{
    struct prof_frame *node =
        new_node(parent, descent->probed, prof_forest.capacity / OVERFLOW_SHARE);
    if (!node)
        return NULL;
    node->key = descent->key | PROF_KEY_SLOW;
    struct prof_frame *volatile *chain;
    do {
        chain = chain_of(parent, descent->key);
        node->sibling = *chain;
    } while (!prof_swap_word(chain, (uintptr_t)node->sibling, (uintptr_t)node));
    parent->child_count++;
    if (node->sibling != &prof_no_frame)
        grow_table(parent);
    return node;
}

static struct prof_frame *find_child(const struct prof_frame *parent,
                                     const struct prof_descent *descent)
{
    struct prof_frame *node = *chain_of(parent, descent->key);
    while (node && (node->probed != descent->probed || (node->key ^ descent->key) & ~PROF_KEY_SLOW))
        node = node->sibling;
    return node;
}

/* Opens the fast path to the node, unless another thread is selecting its function just now. */
static void quicken(struct prof_frame *node, uintptr_t key)
{
    node->key = key;
    atomic_thread_fence(memory_order_seq_cst);
    if (!prof_probed_is_plain(node->probed))
        node->key = key | PROF_KEY_SLOW;
}

void prof_nodes_review_keys(void)
{
    atomic_thread_fence(memory_order_seq_cst);
    for (size_t index = 0, size = prof_segments_size(&prof_forest); index < size; index++) {
        struct prof_frame *node = prof_node_at(index);
        uintptr_t key = node->key;
        if (key && !(key & PROF_KEY_SLOW) && !prof_probed_is_plain(node->probed))
            node->key = key | PROF_KEY_SLOW;
    }
}

/* The parent's own overflow node, or if there is no room even for that, the closest ancestor's. */
static struct prof_frame *overflow_below(struct prof_frame *parent)
{
    size_t reserve = prof_forest.capacity / OVERFLOW_SHARE / OVERFLOW_SHARE;
    for (struct prof_frame *above = parent; above && !parent->overflow; above = above->parent) {
        if (!above->overflow)
            above->overflow = new_node(above, NULL, prof_frame_is_node(above) ? reserve : 0);
        parent->overflow = above->overflow;
    }
    return parent->overflow;
}

struct prof_frame *prof_node_descend(struct prof_frame *parent, const struct prof_descent *descent)
{
    struct prof_frame *node = NULL;
    if (!prof_frame_is_node(parent) && parent->parent)
        node = parent->overflow;
    else if (!(node = find_child(parent, descent)) && !(node = add_child(parent, descent)))
        node = overflow_below(parent);
    if (!node)
        return NULL;
    if (node->probed && node->key != descent->key && prof_probed_is_plain(node->probed))
        quicken(node, descent->key);
    prof_add_to_word(&node->calls, descent->calls);
    return node;
}
