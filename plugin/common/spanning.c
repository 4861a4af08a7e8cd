#include "common/spanning.h"

#include "common/memory.h"

#include <stdlib.h>

size_t *prof_sets_create(size_t count)
{
    size_t *sets = prof_allocate(count, sizeof *sets);
    for (size_t i = 0; i < count; i++)
        sets[i] = i;
    return sets;
}

size_t prof_sets_find(size_t *sets, size_t member)
{
    while (sets[member] != member)
        member = sets[member] = sets[sets[member]];
    return member;
}

bool prof_sets_join(size_t *sets, size_t first, size_t second)
{
    first = prof_sets_find(sets, first);
    second = prof_sets_find(sets, second);
    sets[first] = second;
    return first != second;
}

struct vertex {
    size_t degree;
    size_t arc;  /* the exclusive or of its remaining arcs; in the end, the arc to its parent */
    size_t rank; /* below that of its parent */
};

struct prof_forest {
    const struct prof_arc *arcs;
    struct vertex *vertices;
};

static size_t other_end(const struct prof_arc *arc, size_t vertex)
{
    return arc->tail == vertex ? arc->head : arc->tail;
}

/* Gives every vertex its parent by plucking leaves until only the roots are left. */
static void find_parents(struct prof_forest *forest, size_t vertex_count)
{
    struct vertex *vertices = forest->vertices;
    size_t plucked = 0;
    for (size_t start = 0; start < vertex_count; start++) {
        for (size_t leaf = start; vertices[leaf].degree == 1;) {
            size_t parent = other_end(&forest->arcs[vertices[leaf].arc], leaf);
            vertices[leaf].degree = 0;
            vertices[leaf].rank = plucked++;
            vertices[parent].degree--;
            vertices[parent].arc ^= vertices[leaf].arc;
            leaf = parent;
        }
    }
}

static void add_end(struct vertex *vertex, size_t arc)
{
    vertex->degree++;
    vertex->arc ^= arc;
}

struct prof_forest *prof_forest_create(const struct prof_arc *arcs, size_t arc_count,
                                       size_t vertex_count)
{
    struct prof_forest *forest = prof_allocate(1, sizeof *forest);
    forest->arcs = arcs;
    forest->vertices = prof_allocate(vertex_count, sizeof *forest->vertices);
    for (size_t i = 0; i < vertex_count; i++)
        forest->vertices[i].rank = vertex_count;
    for (size_t i = 0; i < arc_count; i++) {
        if (!arcs[i].in_forest)
            continue;
        add_end(&forest->vertices[arcs[i].tail], i);
        add_end(&forest->vertices[arcs[i].head], i);
    }
    find_parents(forest, vertex_count);
    return forest;
}

void prof_forest_destroy(struct prof_forest *forest)
{
    free(forest->vertices);
    free(forest);
}

void prof_forest_visit_cycle(const struct prof_forest *forest, size_t closing,
                             prof_arc_visitor *visit, void *context)
{
    visit(context, closing, 1);

    /* The cycle goes up from the closing arc's head, and comes down to its tail. */
    size_t up = forest->arcs[closing].head;
    size_t down = forest->arcs[closing].tail;
    while (up != down) {
        bool going_up = forest->vertices[up].rank < forest->vertices[down].rank;
        size_t *vertex = going_up ? &up : &down;
        size_t arc = forest->vertices[*vertex].arc;
        bool points_up = forest->arcs[arc].tail == *vertex;
        visit(context, arc, points_up == going_up ? 1 : -1);
        *vertex = other_end(&forest->arcs[arc], *vertex);
    }
}
