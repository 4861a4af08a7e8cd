#include "read/futexes.h"

#include "model/locks.h"
#include "read/stacks.h"
#include "symbols/variables.h"

#include <pthread.h>
#include <string.h>

/* glibc's layouts, which change between its releases. A condition variable and an rwlock each have
 * two words, side by side. */
enum { PAIR_SIZE = 8, LARGEST_LOCK_SIZE = 56 };
static const uint64_t word_offsets[LOCK_KIND_COUNT] = {
    [LOCK_RWLOCK] = offsetof(pthread_rwlock_t, __data.__wrphase_futex),
    [LOCK_CONDITION] = offsetof(pthread_cond_t, __data.__g_signals),
};

/* What the waits for one word show it to be. */
enum { HELD = 1 << LOCK_KIND_COUNT };

bool read_futex(struct reading *reading, struct cursor *record, struct error *error)
{
    uint64_t thread = field_number(record);
    uint64_t frame = field_number(record);
    uint64_t module = field_number(record);
    struct futex_wait wait = {.address = field_number(record)};
    uint64_t role = field_number(record);
    wait.time = field_amount(record);
    struct context context;
    if (!well_formed(record, error) || !find_context(reading, thread, &context, error) ||
        !find_frame(reading, frame, &wait.frame, error) ||
        !find_module(reading, module, &wait.module, error))
        return false;
    wait.holds = role == PROF_FUTEX_HOLDER;
    wait.selected = context.selected || wait.holds;
    if (role <= PROF_FUTEX_HOLDER)
        *LIST_APPEND(&reading->futex_waits) = wait;
    return true;
}

/* LOCK_KIND_COUNT if it takes no lock. Names vary in their prefixes, as ___pthread_mutex_lock. */
static enum lock_kind kind_taken_by(const struct function *function)
{
    static const struct {
        const char *part;
        enum lock_kind kind;
    } families[] = {{"pthread_mutex_", LOCK_MUTEX},
                    {"pthread_rwlock_", LOCK_RWLOCK},
                    {"pthread_cond_", LOCK_CONDITION}};
    for (size_t i = 0; i < COUNT_OF(families) && !function_is(function, FUNCTION_COUNTED); i++)
        if (strstr(function->key.name, families[i].part))
            return families[i].kind;
    return LOCK_KIND_COUNT;
}

/* The innermost kind on a stack that ends in `*node`, which becomes the call that the program made.
 * All below that is libc's business. */
static enum lock_kind find_call(const struct profile *profile, const struct tree *stacks,
                                uint32_t *node)
{
    enum lock_kind innermost = LOCK_KIND_COUNT;
    for (uint32_t at = *node; at != TREE_ROOT; at = tree_node(stacks, at)->parent) {
        const struct function *function =
            profile_function(profile, tree_node(stacks, at)->function);
        enum lock_kind kind = kind_taken_by(function);
        if (function_is(function, FUNCTION_COUNTED))
            break;
        if (kind != LOCK_KIND_COUNT)
            *node = at;
        if (innermost == LOCK_KIND_COUNT)
            innermost = kind;
    }
    return innermost;
}

/* A thread that is woken in pthread_cond_wait goes on to wait for the mutex there. */
static enum lock_kind kind_of_word(uint32_t evidence)
{
    if (evidence & 1 << LOCK_RWLOCK)
        return LOCK_RWLOCK;
    if (evidence & 1 << LOCK_MUTEX || (evidence & 1 << LOCK_CONDITION && evidence & HELD))
        return LOCK_MUTEX;
    return evidence & 1 << LOCK_CONDITION ? LOCK_CONDITION : LOCK_KIND_COUNT;
}

static uint32_t find_lock(struct reading *reading, const struct futex_wait *wait,
                          enum lock_kind kind)
{
    uint64_t word = kind == LOCK_MUTEX ? wait->address : wait->address / PAIR_SIZE * PAIR_SIZE;
    uint64_t address = word - word_offsets[kind];
    struct variable variable = images_find_variable(reading->loader->images, wait->module, word);
    struct lock_place place = {wait->module, variable.name, variable.file, address};
    if (variable.name)
        place.offset = variable.size > LARGEST_LOCK_SIZE && address > variable.address
                           ? address - variable.address
                           : 0;
    return profile_lock(reading->profile, kind, &place);
}

static void add_stack(struct tree *locks, uint32_t root, const struct tree *stacks,
                      const struct futex_wait *wait)
{
    LIST(uint32_t) path = {0};
    for (uint32_t node = wait->node; node != TREE_ROOT; node = tree_node(stacks, node)->parent)
        *LIST_APPEND(&path) = node;
    while (path.count)
        root = tree_merge(locks, root, stacks, path.items[--path.count]);
    free(path.items);
    weight_add(&tree_node(locks, root)->self,
               (struct weight){.amount = wait->time, .waiting = wait->time});
}

void add_locks(struct reading *reading)
{
    struct profile *profile = reading->profile;
    struct tree stacks;
    tree_init(&stacks);
    struct map evidence = {0};
    struct map locks = {0};
    for (size_t i = 0; i < reading->futex_waits.count; i++) {
        struct futex_wait *wait = &reading->futex_waits.items[i];
        wait->node = wait->frame
                         ? stacks_node_in(reading->stacks, &stacks, TREE_ROOT, wait->frame)
                         : tree_child(&stacks, TREE_ROOT, profile_stand_in(profile, "unsampled"));
        enum lock_kind kind =
            wait->holds ? LOCK_KIND_COUNT : find_call(profile, &stacks, &wait->node);
        if (wait->holds || kind != LOCK_KIND_COUNT)
            *map_at(&evidence, wait->address, wait->module) |= wait->holds ? HELD : 1U << kind;
    }
    for (size_t i = 0; i < reading->futex_waits.count; i++) {
        const struct futex_wait *wait = &reading->futex_waits.items[i];
        enum lock_kind kind = kind_of_word(map_get(&evidence, wait->address, wait->module));
        if (!wait->selected || kind == LOCK_KIND_COUNT || (wait->holds && kind != LOCK_MUTEX))
            continue;
        uint32_t *lock = map_at(&locks, wait->address, wait->module);
        if (!*lock)
            *lock = find_lock(reading, wait, kind);
        add_stack(&profile->locks,
                  profile_lock_root(profile, *lock, wait->holds ? ROLE_HOLDER : ROLE_WAITER),
                  &stacks, wait);
    }
    map_free(&locks);
    map_free(&evidence);
    tree_free(&stacks);
}
