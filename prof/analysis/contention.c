#include "analysis/contention.h"

#include "base/number.h"

#include <math.h>

/* Where a node of the locks' tree went. */
struct place {
    uint32_t row; /* index + 1; 0 if nowhere */
    enum lock_role role;
    uint32_t node;
};

static uint32_t row_of(struct contention *contention, struct map *rows, struct profile *profile,
                       uint32_t lock)
{
    enum lock_kind kind = lock_kind_of(profile_function(profile, lock));
    if (profile->base && !lock_has_name(profile_function(profile, lock)))
        lock = profile_nameless_locks(profile, kind);
    uint32_t *row = map_at(rows, lock, 0);
    if (*row)
        return *row;
    struct lock_row *added = LIST_APPEND(&contention->rows);
    *added = (struct lock_row){.lock = lock, .kind = kind};
    for (int role = 0; role < ROLE_COUNT; role++)
        tree_init(&added->stacks[role]);
    return *row = (uint32_t)contention->rows.count;
}

static void take_apart(struct contention *contention, struct profile *profile,
                       const struct tree *locks)
{
    struct place *places = allocate(tree_size(locks), sizeof *places);
    struct map rows = {0};
    for (uint32_t number = 1; number < tree_size(locks); number++) {
        const struct node *node = tree_node(locks, number);
        const struct function *function = profile_function(profile, node->function);
        struct place place = places[node->parent];
        if (node->parent == TREE_ROOT && function_is(function, FUNCTION_LOCK)) {
            place =
                (struct place){row_of(contention, &rows, profile, node->function), ROLE_COUNT, 0};
        } else if (place.row && place.role == ROLE_COUNT) {
            place.role = lock_role_of(function);
        } else if (place.row) {
            struct tree *stacks = &contention->rows.items[place.row - 1].stacks[place.role];
            place.node = tree_merge(stacks, place.node, locks, number);
        }
        places[number] = place;
    }
    map_free(&rows);
    free(places);
}

static int compare_rows(const void *left_item, const void *right_item)
{
    const struct lock_row *left = left_item;
    const struct lock_row *right = right_item;
    int order = COMPARE(left->kind == LOCK_CONDITION, right->kind == LOCK_CONDITION);
    if (!order)
        order =
            COMPARE(magnitude(lock_waiting(right).amount), magnitude(lock_waiting(left).amount));
    return order ? order : COMPARE(left->lock, right->lock);
}

static void free_row(struct lock_row *row)
{
    for (int role = 0; role < ROLE_COUNT; role++)
        tree_free(&row->stacks[role]);
}

void contention_build(struct contention *contention, struct profile *profile,
                      const struct tree *locks, double min_percent)
{
    *contention = (struct contention){0};
    take_apart(contention, profile, locks);
    struct lock_row *rows = contention->rows.items;
    for (size_t i = 0; i < contention->rows.count; i++) {
        for (int role = 0; role < ROLE_COUNT; role++)
            tree_finish(&rows[i].stacks[role]);
        weight_add(&contention->total, lock_waiting(&rows[i]));
    }
    size_t kept = 0;
    for (size_t i = 0; i < contention->rows.count; i++) {
        int64_t time = lock_waiting(&rows[i]).amount;
        if (time && fabs(percent_of(time, contention->total.amount)) >= min_percent)
            rows[kept++] = rows[i];
        else
            free_row(&rows[i]);
    }
    contention->rows.count = kept;
    LIST_SORT(&contention->rows, compare_rows);
}

void contention_free(struct contention *contention)
{
    for (size_t i = 0; i < contention->rows.count; i++)
        free_row(&contention->rows.items[i]);
    free(contention->rows.items);
}

int64_t waiting_for_locks(const struct profile *profile)
{
    int64_t sum = 0;
    for (uint32_t number = 1; number < tree_size(&profile->locks); number++) {
        const struct node *node = tree_node(&profile->locks, number);
        if (lock_role_of(profile_function(profile, node->function)) == ROLE_WAITER)
            sum += node->total.amount;
    }
    return sum;
}
