#include "tree/node.h"

#include "base/memory.h"

enum {
    NODE_LIMIT = 3 << 19,
    /* Neighbours are mostly hot together, so their successors lie far apart. */
    SCATTER = 5063,
};
static_assert(NODE_LIMIT <= PROF_SEGMENT_LIMIT * PROF_SEGMENT_LENGTH, "the segments hold them");

struct prof_pool prof_nodes;
struct prof_node *_Atomic *prof_node_buckets;
struct prof_node *_Atomic *prof_site_buckets __attribute__((visibility("hidden")));
struct prof_node prof_no_node = {.caller_shadow = &prof_no_shadow, .shadow = &prof_no_shadow};

bool prof_nodes_start(void)
{
    if (!prof_node_buckets)
        prof_node_buckets = prof_map(sizeof *prof_node_buckets << PROF_NODE_BUCKET_BITS);
    if (!prof_site_buckets)
        prof_site_buckets = prof_map(sizeof *prof_site_buckets << PROF_SITE_BUCKET_BITS);
    return prof_node_buckets && prof_site_buckets &&
           prof_pool_start(&prof_nodes, sizeof(struct prof_node_segment), NODE_LIMIT);
}

void prof_successors_prepare(prof_successor *successors, size_t count)
{
    for (size_t index = 0; index < count; index++)
        if (!successors[index])
            successors[index] = &prof_no_node;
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
    node->usual = &prof_no_node;
    struct prof_node_segment *segment = prof_pool_segment(&prof_nodes, index);
    prof_successor *successors = &segment->successors[index * SCATTER % PROF_SUCCESSOR_STARTS];
    node->successors = ((uintptr_t)successors - (uintptr_t)node) / sizeof *successors;
    if (key->shadow && !segment->has_successors) {
        prof_successors_prepare(segment->successors, PROF_SUCCESSOR_STARTS + PROF_SUCCESSOR_COUNT);
        segment->has_successors = true;
    }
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

static struct prof_node *_Atomic *site_bucket(uintptr_t site, const struct prof_shadow *shadow)
{
    return &prof_site_buckets[prof_tree_hash(shadow->slot + site, PROF_SITE_BUCKET_BITS)];
}

struct prof_node *prof_node_of_site(uintptr_t site, const struct prof_shadow *shadow,
                                    uintptr_t frame_pointer)
{
    struct prof_node *node = *site_bucket(site, shadow);
    while (node && (node->site != site || node->shadow != shadow || !node->open_entry ||
                    (node->condition && node->condition != frame_pointer)))
        node = node->next_site;
    return node;
}

/* Only the thread that runs on the node's stack gets here. */
static void tell_site(struct prof_node *node)
{
    if (node->tells_site || node->caller_shadow == &prof_no_shadow ||
        prof_node_of_site(node->site, node->shadow, node->condition))
        return;
    node->tells_site = true;
    struct prof_node *_Atomic *bucket = site_bucket(node->site, node->shadow);
    node->next_site = *bucket;
    while (!atomic_compare_exchange_weak(bucket, &node->next_site, node))
        continue;
}

static void close_node(struct prof_node *node)
{
    node->direct_site = node->open_entry = 0;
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
    tell_site(node);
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
    for (size_t index = 0, size = prof_pool_size(&prof_nodes); index < size; index++)
        close_node(prof_node_at(index));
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
