#include "analysis/collapse.h"

#include "model/walk.h"

/* What entering a node overwrote, so that leaving it can put that back. */
struct undo {
    uint32_t top;
    uint32_t path_node;
    uint32_t position;
};

struct collapsing {
    struct tree *result;
    const struct tree *source;
    uint32_t *path; /* the result's nodes from its root; entries past `top` are stale */
    uint32_t top;
    uint32_t *positions; /* by function: where in the path it was last put */
    LIST(struct undo) undos;
};

static bool is_on_path(const struct collapsing *state, uint32_t function)
{
    uint32_t position = state->positions[function];
    return position && position <= state->top &&
           tree_node(state->result, state->path[position])->function == function;
}

static uint32_t fold(struct collapsing *state, uint32_t original)
{
    struct tree *result = state->result;
    const struct node *from = tree_node(state->source, original);
    uint32_t placeholder = tree_child(result, state->path[state->top], from->function);
    tree_node(result, placeholder)->moved = true;
    tree_node(result, placeholder)->counted |= from->counted;
    tree_node(result, placeholder)->calls += from->calls;
    result->foldings.items[placeholder].calls_out += from->calls;
    state->top = state->positions[from->function];
    uint32_t first = state->path[state->top];
    tree_add_own(result, first, state->source, original);
    result->foldings.items[first].calls_in += from->calls;
    result->foldings.items[first].recursions++;
    result->foldings.items[first].merged_stacks++;
    result->foldings.items[placeholder].merged_stacks++;
    return placeholder;
}

static uint32_t enter(struct collapsing *state, uint32_t original)
{
    uint32_t function = tree_node(state->source, original)->function;
    *LIST_APPEND(&state->undos) =
        (struct undo){state->top, state->path[state->top + 1], state->positions[function]};
    if (is_on_path(state, function))
        return fold(state, original);
    uint32_t node = tree_merge(state->result, state->path[state->top], state->source, original);
    state->result->foldings.items[node].merged_stacks++;
    state->path[++state->top] = node;
    state->positions[function] = state->top;
    return node;
}

static void leave(struct collapsing *state, uint32_t original)
{
    /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): each leave follows its enter. */
    struct undo undo = state->undos.items[--state->undos.count];
    state->top = undo.top;
    state->path[undo.top + 1] = undo.path_node;
    state->positions[tree_node(state->source, original)->function] = undo.position;
}

uint32_t *collapse_recursion(struct tree *result, const struct tree *source)
{
    struct tree properties = *source;
    properties.collapsed = true;
    tree_init_like(result, &properties);
    tree_add_own(result, TREE_ROOT, source, TREE_ROOT);
    uint32_t function_bound = tree_function_bound(source);
    struct collapsing state = {
        .result = result,
        .source = source,
        .path = allocate((size_t)function_bound + 2, sizeof(uint32_t)),
        .positions = allocate(function_bound, sizeof(uint32_t)),
    };
    uint32_t *places = allocate(tree_size(source), sizeof *places);
    struct walk walk;
    for (walk_start(&walk, source, WALK_ANY_ORDER); walk_next(&walk);) {
        if (walk.leaving)
            leave(&state, walk.node);
        else
            places[walk.node] = enter(&state, walk.node);
    }
    walk_free(&walk);
    free(state.path);
    free(state.positions);
    free(state.undos.items);
    tree_finish(result);
    return places;
}
