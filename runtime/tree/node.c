#include "tree/node.h"

#include "base/memory.h"

enum { NODE_LIMIT = 3 << 19 };
static_assert(NODE_LIMIT <= PROF_SEGMENT_LIMIT * PROF_SEGMENT_LENGTH, "the segments hold them");

struct prof_pool prof_nodes;
struct prof_node *_Atomic *prof_node_buckets;
struct prof_node prof_no_node = {.caller_shadow = &prof_no_shadow, .shadow = &prof_no_shadow};

bool prof_nodes_start(void)
{
    if (!prof_node_buckets)
        prof_node_buckets = prof_map(PROF_NODE_BUCKET_COUNT * sizeof *prof_node_buckets);
    return prof_node_buckets &&
           prof_pool_start(&prof_nodes, sizeof(struct prof_node_segment), NODE_LIMIT);
}

struct prof_node *prof_node_create(const struct prof_node_key *key, size_t kept_share)
{
    size_t index;
    if (!prof_pool_claim(&prof_nodes, prof_nodes.capacity / kept_share, &index))
        return NULL;
    struct prof_node *node = prof_node_at(index);
    node->index = (uint32_t)index;
    node->parent = key->parent;
    node->site = key->site;
    node->entry = key->entry;
    node->shadow = key->shadow;
    node->condition = key->condition;
    node->probed = key->probed;
    node->caller_shadow = &prof_no_shadow;
    node->stand_in = node;
    return node;
}

void prof_node_add(struct prof_node *node, const struct prof_node_key *key, uint32_t thread)
{
    atomic_store_explicit(&node->thread, thread, memory_order_release);
    struct prof_node *_Atomic *bucket = prof_node_bucket(key);
    node->next = *bucket;
    while (!atomic_compare_exchange_weak(bucket, &node->next, node))
        continue;
}

static void close_node(struct prof_node *node)
{
    node->direct_site = node->plain_entry = node->open_entry = 0;
}

static bool is_followed(const struct prof_node *node)
{
    return node->probed && node->probed->is_followed && node->kind == PROF_PATH_CALL;
}

void prof_node_open(struct prof_node *node, bool is_direct)
{
    if (is_followed(node))
        return;
    node->open_entry = node->entry;
    if (!node->condition)
        node->plain_entry = node->entry;
    if (!node->condition && is_direct && node->stand_in == node)
        node->direct_site = node->site;
    /* Another thread may be selecting the function just now. */
    atomic_thread_fence(memory_order_seq_cst);
    if (is_followed(node))
        close_node(node);
}

void prof_nodes_close(void)
{
    atomic_thread_fence(memory_order_seq_cst);
    for (size_t index = 0, size = prof_pool_size(&prof_nodes); index < size; index++) {
        close_node(prof_node_at(index));
        prof_node_at(index)->dead_end = 0;
    }
}

size_t prof_node_callers(const struct prof_node *node, const struct prof_probed **stack,
                         size_t capacity)
{
    size_t count = 0;
    for (node = node->parent; node && count < capacity; node = node->parent)
        if (node->probed && node->probed->function)
            stack[count++] = node->probed;
    return count;
}
