#include "analysis/idle.h"

#include <fnmatch.h>

/* An idle thread is busy for less than such a part of its own time, and of the busiest one's work.
 */
enum { OWN_PART = 100, BUSIEST_PART = 10 };

/* Whether a thread that waits here has work to do. */
static bool holds_up(const struct function *function)
{
    static const char *const patterns[] = {
        "<runnable>", "*pthread_mutex_*", "*pthread_rwlock_*", "*sync",  "*write*",
        "*pread*",    "*send*",           "*connect",          "*flock", "*fcntl*",
    };
    for (size_t i = 0; i < COUNT_OF(patterns) && !function_is(function, FUNCTION_COUNTED); i++)
        if (fnmatch(patterns[i], function->key.name, 0) == 0)
            return true;
    return false;
}

/* For each node, the time at and below it in which its thread ran or was held up. */
static int64_t *find_busy_times(const struct profile *profile)
{
    const struct tree *tree = &profile->tree;
    bool *stalls = allocate(profile->functions.count, sizeof *stalls);
    for (uint32_t function = 1; function < profile->functions.count; function++)
        stalls[function] = holds_up(profile_function(profile, function));
    int64_t *busy = allocate(tree_size(tree), sizeof *busy);
    for (uint32_t number = tree_size(tree) - 1; number > TREE_ROOT; number--) {
        const struct node *node = tree_node(tree, number);
        busy[number] = stalls[node->function] && node->parent != TREE_ROOT
                           ? node->total.amount
                           : busy[number] + node->self.amount - node->self.waiting;
        busy[node->parent] += busy[number];
    }
    free(stalls);
    return busy;
}

void flag_idle_threads(struct profile *profile)
{
    struct tree *tree = &profile->tree;
    int64_t *busy = find_busy_times(profile);
    int64_t busiest = 0;
    for (uint32_t number = 1; number < tree_size(tree); number++)
        if (tree_node(tree, number)->parent == TREE_ROOT && busy[number] > busiest)
            busiest = busy[number];
    for (uint32_t number = 1; number < tree_size(tree); number++) {
        struct node *node = tree_node(tree, number);
        bool is_idle = node->parent != TREE_ROOT ? tree_node(tree, node->parent)->total.idle != 0
                                                 : busy[number] < node->total.amount / OWN_PART &&
                                                       busy[number] < busiest / BUSIEST_PART;
        node->self.idle = is_idle ? node->self.amount : 0;
        node->total.idle = is_idle ? node->total.amount : 0;
        if (node->parent == TREE_ROOT)
            tree_node(tree, TREE_ROOT)->total.idle += node->total.idle;
    }
    free(busy);
}
