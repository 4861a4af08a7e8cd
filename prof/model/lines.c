#include "model/lines.h"

#include "model/profile.h"

static bool same_key(const struct line_key *left, const struct line_key *right)
{
    return left->function == right->function && left->callee == right->callee &&
           left->file == right->file && left->number == right->number;
}

struct source_line *profile_line(struct profile *profile, struct line_key key)
{
    uint32_t hash = hash_pair((uint64_t)key.function << 32 | key.callee, key.number);
    struct hash_search search = hash_search(&profile->line_index, hash);
    for (uint32_t item; (item = hash_next(&search));)
        if (same_key(&profile->lines.items[item - 1].key, &key))
            return &profile->lines.items[item - 1];
    struct source_line *line = LIST_APPEND(&profile->lines);
    line->key = key;
    hash_insert(&profile->line_index, hash, (uint32_t)profile->lines.count);
    return line;
}

void line_add(struct source_line *sum, const struct source_line *part)
{
    sum->counted |= part->counted;
    sum->calls_incomplete |= part->calls_incomplete;
    sum->calls += part->calls;
    weight_add(&sum->self, part->self);
    weight_add(&sum->total, part->total);
    heap_use_add(&sum->self_heap, part->self_heap);
    heap_use_add(&sum->total_heap, part->total_heap);
}

void line_subtract(struct source_line *sum, const struct source_line *part)
{
    sum->counted |= part->counted;
    sum->calls_incomplete |= part->calls_incomplete;
    sum->calls -= part->calls;
    weight_subtract(&sum->self, part->self);
    weight_subtract(&sum->total, part->total);
    heap_use_add(&sum->self_heap, heap_use_negated(part->self_heap));
    heap_use_add(&sum->total_heap, heap_use_negated(part->total_heap));
}
