#include "tree/shadow.h"

#include "base/memory.h"
#include "tree/pool.h"

enum { SHADOW_LIMIT = 1 << 20 };

struct prof_shadow prof_no_shadow;

static struct prof_pool shadows;
struct prof_shadow *_Atomic *prof_shadow_buckets __attribute__((visibility("hidden")));

bool prof_shadows_start(void)
{
    if (!prof_shadow_buckets)
        prof_shadow_buckets = prof_map(sizeof *prof_shadow_buckets << PROF_SHADOW_BUCKET_BITS);
    return prof_shadow_buckets &&
           prof_pool_start(&shadows, PROF_SEGMENT_LENGTH * sizeof(struct prof_shadow),
                           SHADOW_LIMIT);
}

static struct prof_shadow *shadow_at(size_t index)
{
    struct prof_shadow *segment = prof_pool_segment(&shadows, index);
    return &segment[index % PROF_SEGMENT_LENGTH];
}

static struct prof_shadow *_Atomic *bucket_of(uintptr_t slot)
{
    return &prof_shadow_buckets[prof_tree_hash(slot, PROF_SHADOW_BUCKET_BITS)];
}

static struct prof_shadow *find_from(struct prof_shadow *shadow, uintptr_t slot)
{
    while (shadow && shadow->slot != slot)
        shadow = shadow->next;
    return shadow;
}

struct prof_shadow *prof_shadow_find(uintptr_t slot)
{
    return find_from(*bucket_of(slot), slot);
}

static __attribute__((noinline)) struct prof_shadow *add(uintptr_t slot)
{
    size_t index;
    if (!prof_pool_claim(&shadows, 0, &index))
        return NULL;
    struct prof_shadow *shadow = shadow_at(index);
    shadow->state = shadow->slot = slot;
    struct prof_shadow *_Atomic *bucket = bucket_of(slot);
    for (;;) {
        /* A signal handler may have added it meanwhile. */
        struct prof_shadow *first = *bucket, *present = find_from(first, slot);
        if (present)
            return present;
        shadow->next = first;
        if (atomic_compare_exchange_weak(bucket, &first, shadow))
            return shadow;
    }
}

struct prof_shadow *prof_shadow_of(uintptr_t slot)
{
    struct prof_shadow *shadow = prof_shadow_find(slot);
    return shadow ? shadow : add(slot);
}

void prof_shadows_forget(void)
{
    for (size_t index = 0, size = prof_pool_size(&shadows); index < size; index++)
        shadow_at(index)->node = NULL;
}
