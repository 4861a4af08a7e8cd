/* Runs are the arcs of a graph. Its vertices are the points between runs: the end of a run and the
 * starts of its successors are one vertex, and all open starts and ends are one vertex, OUTSIDE.
 * The dearest runs make a spanning forest. Each other run closes a cycle, and needs a counter if
 * going round that cycle changes any tally. */
#include "common/flow.h"

#include "common/memory.h"
#include "common/spanning.h"

#include <stdlib.h>

enum { OUTSIDE = 0 };

/* Trying a run costs as much as planning the whole function. This bounds runs times tries. */
enum { SEARCH_BUDGET = 200000 };

/* What a counter costs in code size, as a share of the mean frequency of a run. */
static const double SIZE_WEIGHT = 0.3;

struct entries {
    prof_tally tally;
    int32_t times;
};

struct run {
    double frequency;
    unsigned flags;
    bool candidate; /* it may get a counter */
    struct entries *entries;
    size_t entry_count;
};

struct edge {
    size_t from, to;
};

struct solution {
    size_t *runs;
    size_t counter_count;
    struct prof_plan_term *terms;
    size_t term_count;
    bool inherits;
    double cost;
};

struct prof_flow {
    struct run *runs;
    size_t run_count;
    struct edge *edges;
    size_t edge_count;

    struct prof_arc *arcs; /* one for each run */
    size_t *dearest_first;
    double size_cost;
    struct solution best;
    struct prof_plan plan;
};

struct prof_flow *prof_flow_create(void)
{
    return prof_allocate(1, sizeof(struct prof_flow));
}

static void discard(struct solution *solution)
{
    free(solution->runs);
    free(solution->terms);
}

void prof_flow_destroy(struct prof_flow *flow)
{
    for (size_t i = 0; i < flow->run_count; i++)
        free(flow->runs[i].entries);
    free(flow->runs);
    free(flow->edges);
    free(flow->arcs);
    free(flow->dearest_first);
    discard(&flow->best);
    free(flow);
}

size_t prof_flow_add_run(struct prof_flow *flow, double frequency, unsigned flags)
{
    if (flags & PROF_RUN_INHERITED)
        flags |= PROF_RUN_PINNED;
    struct run run = {.frequency = frequency, .flags = flags, .candidate = flags & PROF_RUN_PINNED};
    PROF_APPEND(flow->runs, flow->run_count, run);
    return flow->run_count - 1;
}

void prof_flow_add_edge(struct prof_flow *flow, size_t from, size_t to)
{
    PROF_APPEND(flow->edges, flow->edge_count, (struct edge){from, to});
}

void prof_flow_add_entries(struct prof_flow *flow, size_t run, prof_tally tally, int32_t times)
{
    struct run *holder = &flow->runs[run];
    holder->candidate = true;
    PROF_APPEND(holder->entries, holder->entry_count, (struct entries){tally, times});
}

static size_t start_of(size_t run)
{
    return 2 * run + 1;
}

static size_t end_of(size_t run)
{
    return 2 * run + 2;
}

static size_t vertex_count(const struct prof_flow *flow)
{
    return start_of(flow->run_count);
}

static void make_arcs(struct prof_flow *flow)
{
    size_t *points = prof_sets_create(vertex_count(flow));
    for (size_t i = 0; i < flow->edge_count; i++)
        prof_sets_join(points, end_of(flow->edges[i].from), start_of(flow->edges[i].to));
    for (size_t i = 0; i < flow->run_count; i++) {
        if (flow->runs[i].flags & PROF_RUN_OPEN_START)
            prof_sets_join(points, start_of(i), OUTSIDE);
        if (flow->runs[i].flags & PROF_RUN_OPEN_END)
            prof_sets_join(points, end_of(i), OUTSIDE);
    }
    flow->arcs = prof_allocate(flow->run_count, sizeof *flow->arcs);
    for (size_t i = 0; i < flow->run_count; i++) {
        flow->arcs[i].tail = prof_sets_find(points, start_of(i));
        flow->arcs[i].head = prof_sets_find(points, end_of(i));
    }
    free(points);
}

/* Among equals, the earlier run gets the counter. */
static int compare_dearest_first(const void *first, const void *second, void *runs)
{
    size_t a = *(const size_t *)first;
    size_t b = *(const size_t *)second;
    double difference = ((struct run *)runs)[b].frequency - ((struct run *)runs)[a].frequency;
    if (difference != 0)
        return difference > 0 ? 1 : -1;
    return (a < b) - (a > b);
}

static void weigh_runs(struct prof_flow *flow)
{
    flow->dearest_first = prof_allocate(flow->run_count, sizeof(size_t));
    for (size_t i = 0; i < flow->run_count; i++) {
        flow->dearest_first[i] = i;
        flow->size_cost += SIZE_WEIGHT * flow->runs[i].frequency / (double)flow->run_count;
    }
    qsort_r(flow->dearest_first, flow->run_count, sizeof(size_t), compare_dearest_first,
            flow->runs);
}

static void offer(struct prof_arc *arc, size_t *trees)
{
    arc->in_forest = prof_sets_join(trees, arc->tail, arc->head);
}

/* Runs that may not get a counter go first, so a cycle that one of them closes has no others, and
 * changes no tally. */
static void choose_forest(struct prof_flow *flow)
{
    size_t *trees = prof_sets_create(vertex_count(flow));
    for (size_t i = 0; i < flow->run_count; i++)
        if (!flow->runs[i].candidate)
            offer(&flow->arcs[i], trees);
    for (size_t i = 0; i < flow->run_count; i++) {
        size_t run = flow->dearest_first[i];
        if (flow->runs[run].candidate && !(flow->runs[run].flags & PROF_RUN_PINNED))
            offer(&flow->arcs[run], trees);
    }
    /* A pinned run on no cycle never runs, yet it must keep its counter: see add_counter. */
    for (size_t i = 0; i < flow->run_count; i++)
        if (flow->runs[i].flags & PROF_RUN_PINNED)
            offer(&flow->arcs[i], trees);
    free(trees);
}

struct cycle {
    const struct prof_flow *flow;
    struct entries *entries;
    size_t entry_count;
};

static void gather_entries(void *context, size_t arc, int sign)
{
    struct cycle *cycle = context;
    const struct run *run = &cycle->flow->runs[arc];
    for (size_t i = 0; i < run->entry_count; i++) {
        struct entries signed_entries = {run->entries[i].tally, sign * run->entries[i].times};
        PROF_APPEND(cycle->entries, cycle->entry_count, signed_entries);
    }
}

static int compare_tallies(const void *first, const void *second)
{
    size_t a = ((const struct entries *)first)->tally;
    size_t b = ((const struct entries *)second)->tally;
    return (a > b) - (a < b);
}

static void add_terms(struct solution *solution, struct cycle *cycle, uint32_t counter, int sign)
{
    if (cycle->entry_count > 1)
        qsort(cycle->entries, cycle->entry_count, sizeof *cycle->entries, compare_tallies);
    for (size_t i = 0; i < cycle->entry_count;) {
        struct prof_plan_term term = {cycle->entries[i].tally, counter, 0};
        for (; i < cycle->entry_count && cycle->entries[i].tally == term.tally; i++)
            term.factor += sign * cycle->entries[i].times;
        if (term.factor != 0)
            PROF_APPEND(solution->terms, solution->term_count, term);
    }
}

/* Gives the run a counter if it needs one. */
static void add_counter(const struct prof_flow *flow, const struct prof_forest *forest, size_t run,
                        struct solution *solution)
{
    unsigned flags = flow->runs[run].flags;
    size_t terms_before = solution->term_count;
    struct cycle cycle = {.flow = flow};
    if (!flow->arcs[run].in_forest)
        prof_forest_visit_cycle(forest, run, gather_entries, &cycle);
    uint32_t counter =
        flags & PROF_RUN_INHERITED ? PROF_INHERITED_COUNTER : solution->counter_count;
    add_terms(solution, &cycle, counter, flags & PROF_RUN_COUNTS_DOWN ? -1 : 1);
    free(cycle.entries);

    bool has_terms = solution->term_count != terms_before;
    if (flags & PROF_RUN_INHERITED) {
        solution->inherits = has_terms;
        return;
    }
    if (!has_terms && !(flags & PROF_RUN_PINNED))
        return;
    PROF_APPEND(solution->runs, solution->counter_count, run);
    solution->cost += flow->runs[run].frequency + flow->size_cost;
}

static struct solution solve(struct prof_flow *flow)
{
    choose_forest(flow);
    struct prof_forest *forest =
        prof_forest_create(flow->arcs, flow->run_count, vertex_count(flow));
    struct solution solution = {0};
    for (size_t run = 0; run < flow->run_count; run++)
        if (flow->runs[run].candidate)
            add_counter(flow, forest, run, &solution);
    prof_forest_destroy(forest);
    return solution;
}

static bool worth_trying(const struct prof_flow *flow, size_t run)
{
    return !flow->runs[run].candidate && !(flow->runs[run].flags & PROF_RUN_NO_ROOM) &&
           flow->arcs[run].tail != flow->arcs[run].head;
}

/* A counter in a rare run that changes no tally may spare one in a frequent run that does. */
static void try_empty_runs(struct prof_flow *flow)
{
    size_t spent = 0;
    for (size_t i = flow->run_count; i-- > 0 && spent < SEARCH_BUDGET;) {
        size_t run = flow->dearest_first[i];
        if (!worth_trying(flow, run))
            continue;
        spent += flow->run_count;
        flow->runs[run].candidate = true;
        struct solution trial = solve(flow);
        /* An equal cost keeps the candidate, since it may pay together with a later one. */
        flow->runs[run].candidate = trial.cost <= flow->best.cost;
        if (trial.cost < flow->best.cost) {
            discard(&flow->best);
            flow->best = trial;
        } else {
            discard(&trial);
        }
    }
}

const struct prof_plan *prof_flow_plan(struct prof_flow *flow)
{
    make_arcs(flow);
    weigh_runs(flow);
    flow->best = solve(flow);
    if (flow->best.counter_count + flow->best.inherits > 1)
        try_empty_runs(flow);
    flow->plan = (struct prof_plan){flow->best.runs, flow->best.counter_count, flow->best.terms,
                                    flow->best.term_count, flow->best.inherits};
    return &flow->plan;
}
