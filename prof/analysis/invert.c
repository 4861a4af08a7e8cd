#include "analysis/invert.h"

#include "analysis/collapse.h"
#include "analysis/narrow.h"
#include "base/number.h"

/* One occurrence, on its way up through its callers. */
struct climber {
    uint32_t origin; /* in the source */
    uint32_t next;   /* the rung to add next */
    uint32_t place;  /* the last node that it reached in the result */
    bool has_total;  /* it is outermost, so its total is counted nowhere else */
    bool folded;
};

/* All that is needed of a node above an occurrence. */
struct rung {
    uint32_t parent;
    uint32_t function;
};

struct climb {
    struct tree *result;
    const struct tree *source;
    struct rung *rungs; /* of the source, or of its collapsed form */
    const struct inversion *inversion;
    LIST(struct climber) climbers;
};

static void find_climbers(struct climb *climb, const struct tree *paths, const uint32_t *places)
{
    const struct tree *source = climb->source;
    const struct inversion *inversion = climb->inversion;
    bool *outermost =
        inversion->functions ? outermost_occurrences(source, inversion->functions) : NULL;
    bool takes_nested = inversion->self || paths->collapsed;
    for (uint32_t node = 1; node < tree_size(source); node++) {
        if (outermost && (!inversion->functions[tree_node(source, node)->function] ||
                          (!outermost[node] && !takes_nested)))
            continue;
        uint32_t start = places ? places[node] : node;
        *LIST_APPEND(&climb->climbers) = (struct climber){
            .origin = node,
            .next = start,
            .has_total = outermost && outermost[node],
            .folded = tree_node(paths, start)->moved,
        };
    }
    free(outermost);
}

static void add_climber(const struct climb *climb, const struct climber *climber)
{
    const struct node *from = tree_node(climb->source, climber->origin);
    struct node *to = tree_node(climb->result, climber->place);
    to->calls += from->calls;
    to->counted |= from->counted;
    to->calls_incomplete |= from->calls_incomplete;
    weight_add(&to->self, from->self);
    if (climb->inversion->self)
        weight_add(&to->total, from->self);
    else if (climber->has_total)
        weight_add(&to->total, from->total);
    if (!climb->result->collapsed)
        return;
    struct folding *folding = &climb->result->foldings.items[climber->place];
    folding->merged_stacks++;
    folding->recursions += climber->folded && to->parent == TREE_ROOT;
}

static void climb_one_level(struct climb *climb)
{
    uint32_t last = TREE_ROOT;
    for (size_t i = 0; i < climb->climbers.count; i++) {
        struct climber *climber = &climb->climbers.items[i];
        const struct rung *next = &climb->rungs[climber->next];
        /* In deep recursion neighbours take the same step, which then needs no search. */
        const struct node *previous = tree_node(climb->result, last);
        if (previous->parent != climber->place || previous->function != next->function)
            last = tree_child(climb->result, climber->place, next->function);
        climber->place = last;
        climber->next = next->parent;
        add_climber(climb, climber);
    }
}

static void drop_finished(struct climb *climb)
{
    size_t kept = 0;
    for (size_t i = 0; i < climb->climbers.count; i++) {
        struct climber climber = climb->climbers.items[i];
        int64_t amount = tree_node(climb->result, climber.place)->total.amount;
        if (climber.next != TREE_ROOT && magnitude(amount) >= climb->inversion->amount)
            climb->climbers.items[kept++] = climber;
    }
    climb->climbers.count = kept;
}

static uint32_t climb_all(struct climb *climb)
{
    size_t node_limit = 2 * (size_t)tree_size(climb->source);
    if (node_limit < INVERSION_NODE_LIMIT)
        node_limit = INVERSION_NODE_LIMIT;
    size_t step_limit = node_limit * (INVERSION_STEP_LIMIT / INVERSION_NODE_LIMIT);
    size_t steps = 0;
    for (uint32_t level = 0; climb->climbers.count && level < climb->inversion->depth; level++) {
        steps += climb->climbers.count;
        if (steps > step_limit || tree_size(climb->result) + climb->climbers.count > node_limit)
            return level;
        climb_one_level(climb);
        drop_finished(climb);
    }
    return 0;
}

static void prepare(struct climb *climb)
{
    const struct tree *paths = climb->source;
    struct tree collapsed = {0};
    uint32_t *places = NULL;
    if (climb->inversion->collapse && !paths->collapsed) {
        places = collapse_recursion(&collapsed, paths);
        paths = &collapsed;
    }
    find_climbers(climb, paths, places);
    climb->rungs = allocate(tree_size(paths), sizeof *climb->rungs);
    for (uint32_t node = 0; node < tree_size(paths); node++)
        climb->rungs[node] =
            (struct rung){tree_node(paths, node)->parent, tree_node(paths, node)->function};
    struct tree properties = {.unit = paths->unit, .collapsed = paths->collapsed, .inverted = true};
    tree_init_like(climb->result, &properties);
    free(places);
    tree_free(&collapsed);
}

struct inversion_result invert_tree(struct tree *result, const struct tree *source,
                                    const struct inversion *inversion)
{
    struct climb climb = {.result = result, .source = source, .inversion = inversion};
    prepare(&climb);
    struct inversion_result outcome = {.occurrences = climb.climbers.count};
    outcome.stopped_at = climb_all(&climb);
    free(climb.climbers.items);
    free(climb.rungs);
    tree_finish(result);
    return outcome;
}
