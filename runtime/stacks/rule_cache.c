/* A key names a file and an address in it, so it holds wherever that file is loaded, for good. Each
 * entry has a checksum over its key and rule in place of a lock: one that two threads wrote at once
 * matches no key. */
#include "stacks/rule_cache.h"

enum { ENTRY_BITS = 12, RULE_WORDS = sizeof(struct prof_rule) / sizeof(uint64_t) };

union packed_rule {
    struct prof_rule rule;
    uint64_t words[RULE_WORDS];
};
_Static_assert(sizeof(struct prof_rule) % sizeof(uint64_t) == 0, "a rule is whole words");

static struct entry {
    _Atomic uint64_t checksum;
    _Atomic uint64_t words[RULE_WORDS];
} entries[1 << ENTRY_BITS];

#define MULTIPLIER UINT64_C(0x9e3779b97f4a7c15)

static uint64_t checksum(uint64_t key, const union packed_rule *packed)
{
    uint64_t factor = 1;
    for (size_t index = 0; index < RULE_WORDS; index++) {
        factor *= MULTIPLIER;
        key ^= packed->words[index] * factor;
    }
    return key;
}

void prof_rule_look_up(const struct prof_image *image, uintptr_t address, bool is_instruction,
                       struct prof_rule *rule)
{
    uint64_t key = (uint64_t)image->number << 48 ^ (address - image->bias) << 1 ^ is_instruction;
    struct entry *entry = &entries[key * MULTIPLIER >> (64 - ENTRY_BITS)];
    union packed_rule packed;
    for (size_t index = 0; index < RULE_WORDS; index++)
        packed.words[index] = atomic_load_explicit(&entry->words[index], memory_order_relaxed);
    if (atomic_load_explicit(&entry->checksum, memory_order_relaxed) != checksum(key, &packed)) {
        struct prof_segments segments = prof_image_segments(image);
        prof_rule_find(&segments, address, is_instruction, &packed.rule);
        for (size_t index = 0; index < RULE_WORDS; index++)
            atomic_store_explicit(&entry->words[index], packed.words[index], memory_order_relaxed);
        atomic_store_explicit(&entry->checksum, checksum(key, &packed), memory_order_relaxed);
    }
    *rule = packed.rule;
}
